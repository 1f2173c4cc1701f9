//! A browser's processes and profile, which never outlive this program.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

const FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    // Even a headless browser starts renderers for its own toolbar and address bar.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
    // Otherwise a wild pointer in Python crashes the headless shell's whole page.
    "--js-flags=--wasm-enforce-bounds-checks",
    // On Windows the browser would otherwise start itself anew, and seem to have ended.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    "--password-store=basic",
    "--use-mock-keychain",
];
const LOOPBACK_ONLY: &str = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
const LOG: &str = "browser.log";

/// By process id. Kept here so that the handler of Ctrl-C can end them.
static RUNNING: Mutex<BTreeMap<u32, Running>> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, BTreeMap<u32, Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Running {
    child: Child,
    leash: Option<platform::Leash>,
    profile: TempDir,
}

impl Drop for Running {
    fn drop(&mut self) {
        platform::kill(&self.child, self.leash.take());
        self.child.wait().ok();
        // Its other processes may write for a moment longer.
        for _ in 0..40 {
            if fs::remove_dir_all(self.profile.path()).is_ok() {
                break;
            }
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}

pub struct Browser(u32);

impl Browser {
    /// Unless `online`, the browser can reach nothing but this machine.
    pub fn launch(program: &Path, url: &str, online: bool) -> Result<Self> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without the handler, the leash still ends the browser.
            ctrlc::set_handler(|| {
                let mut running = running();
                running.clear();
                std::process::exit(130);
            })
            .ok();
        });
        let mut running = running();
        let profile =
            TempDir::with_prefix("python-exercise-").context("cannot make a temporary folder for the browser")?;
        let mut command = Command::new(program);
        command
            .args(FLAGS)
            .args((!online).then_some(LOOPBACK_ONLY))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg(url);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join(LOG))?);
        let (child, leash) =
            platform::spawn(command, profile.path()).with_context(|| format!("cannot start {}", program.display()))?;
        let id = child.id();
        running.insert(id, Running { child, leash: Some(leash), profile });
        Ok(Self(id))
    }

    /// If it has ended: how, and its last words.
    pub fn ending(&self) -> Option<String> {
        let mut running = running();
        let Some(Running { child, profile, .. }) = running.get_mut(&self.0) else {
            return Some("it was stopped".into());
        };
        let status = child.try_wait().ok()??;
        let log = fs::read_to_string(profile.path().join(LOG)).unwrap_or_default();
        let lines: Vec<&str> = log.lines().collect();
        Some(format!("it ended with {status}\n{}", lines[lines.len().saturating_sub(5)..].join("\n")))
    }

    pub fn stop(&self) {
        running().remove(&self.0);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(unix)]
mod platform {
    use std::io::{PipeReader, PipeWriter, pipe};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};

    use command_fds::{CommandFdExt, FdMapping};
    use rustix::process::{Pid, Signal, geteuid, kill_process_group};

    /// Our ends of the DevTools pipes. Nothing is sent: the browser quits when they close, even if we are killed.
    pub type Leash = (PipeWriter, PipeReader);

    /// The longest path under which the browser can still make its Unix socket.
    const MAX_TEMP_PATH: usize = 50;

    pub fn spawn(mut command: Command, profile: &Path) -> anyhow::Result<(Child, Leash)> {
        let ((commands, to_browser), (from_browser, replies)) = (pipe()?, pipe()?);
        let pipes = vec![
            FdMapping { parent_fd: commands.into(), child_fd: 3 },
            FdMapping { parent_fd: replies.into(), child_fd: 4 },
        ];
        command.arg("--remote-debugging-pipe").fd_mappings(pipes)?.process_group(0);
        // Chromium refuses to start as root with its own sandbox on.
        command.args(geteuid().is_root().then_some("--no-sandbox"));
        // A killed browser leaves its temporary files; there they go with the profile.
        command.env("TMPDIR", if profile.as_os_str().len() <= MAX_TEMP_PATH { profile } else { Path::new("/tmp") });
        Ok((command.spawn()?, (to_browser, from_browser)))
    }

    pub fn kill(child: &Child, _leash: Option<Leash>) {
        kill_process_group(Pid::from_child(child), Signal::KILL).ok();
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::io::AsRawHandle;
    use std::path::Path;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Windows ends a job's processes when its handle closes, even if we are killed.
    pub type Leash = Job;

    pub fn spawn(mut command: Command, _profile: &Path) -> anyhow::Result<(Child, Leash)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        Ok((child, job))
    }

    pub fn kill(_child: &Child, leash: Option<Leash>) {
        drop(leash);
    }
}
