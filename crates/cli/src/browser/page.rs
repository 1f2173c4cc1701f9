//! The page that holds the engine. It opens a WebSocket for each task that may run at once; see `assets/cli/grader.ts`.

use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use exercise_core::exercise::{Exercise, Files};
use exercise_core::task::{Action, Hosting, Outcome, Task};
use tungstenite::Message;

use super::process::Browser;
use crate::http::{self, Host, Socket};
use crate::portable::Attachments;
use crate::widget;

const PAGE: &[u8] = include_bytes!("../../../../assets/cli/grader.html");
/// How long a browser may take to start, or stay silent beyond a test's own limit.
const PATIENCE: Duration = Duration::from_secs(120);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn secret() -> Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

/// Serves the page behind a path that other users of this machine cannot guess.
pub struct PageHost {
    prefix: String,
    port: Mutex<u16>,
    online: bool,
    attachments: Mutex<Attachments>,
    /// Each with the name of the page that opened it.
    idle: Mutex<Vec<(String, Socket)>>,
}

impl PageHost {
    pub fn start(online: bool) -> Result<Arc<Self>> {
        widget::file("cli-grader.js")?;
        let host = Arc::new(Self {
            prefix: secret()? + "/",
            port: Mutex::new(0),
            online,
            attachments: Mutex::default(),
            idle: Mutex::default(),
        });
        *lock(&host.port) = http::serve(0, host.clone())?;
        Ok(host)
    }

    pub fn attach(&self, attachments: Attachments) {
        lock(&self.attachments).0.extend(attachments.0);
    }

    fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}", lock(&self.port), self.prefix)
    }
}

impl Host for PageHost {
    fn file(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        match path.strip_prefix(&self.prefix)? {
            "grader.html" => Some(PAGE.into()),
            path => widget::file(path).ok().or_else(|| Some(lock(&self.attachments).0.get(path)?.to_vec().into())),
        }
    }

    fn accept(&self, path: &str, socket: Socket) {
        lock(&self.idle).extend(path.strip_prefix(&self.prefix).map(|page| (page.into(), socket)));
    }
}

pub struct Page {
    name: String,
    host: Arc<PageHost>,
    browser: Browser,
    has_connected: AtomicBool,
    is_dead: AtomicBool,
}

impl Page {
    pub fn open(program: &Path, host: &Arc<PageHost>, jobs: usize) -> Result<Self> {
        lock(&host.idle).clear();
        let name = secret()?;
        let browser =
            Browser::launch(program, &format!("{}grader.html?page={name}&jobs={jobs}", host.url()), host.online)?;
        Ok(Self {
            name,
            host: host.clone(),
            browser,
            has_connected: AtomicBool::new(false),
            is_dead: AtomicBool::new(false),
        })
    }

    pub fn is_dead(&self) -> bool {
        self.is_dead.load(Ordering::SeqCst)
    }

    /// The outer error is for a browser that never started, the inner for one that died.
    pub fn run(&self, exercise: &Exercise, files: &Files, action: Action) -> Result<Result<Outcome>> {
        let hosting = Hosting { base_url: self.host.url(), ..Hosting::default() };
        let task = Task { hosting, files: files.clone(), action };
        let message = [serde_json::to_string(exercise)?, serde_json::to_string(&task)?].join("\n");
        let patience = PATIENCE + 2 * Duration::from_millis(exercise.timeout_ms.into());
        let outcome = match self.idle_socket() {
            Err(cause) if !self.has_connected.load(Ordering::SeqCst) => bail!("the browser did not start: {cause}"),
            Err(cause) => Err(cause),
            Ok(mut socket) => {
                ask(&mut socket, message, patience).inspect(|_| lock(&self.host.idle).push((self.name.clone(), socket)))
            }
        };
        if outcome.is_err() {
            self.is_dead.store(true, Ordering::SeqCst);
            self.browser.stop();
        }
        Ok(outcome)
    }

    fn idle_socket(&self) -> Result<Socket> {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            if let Some((_, socket)) = lock(&self.host.idle).extract_if(.., |(page, _)| *page == self.name).next() {
                self.has_connected.store(true, Ordering::SeqCst);
                return Ok(socket);
            }
            if let Some(ending) = self.browser.ending() {
                bail!(ending);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        bail!("it did not load its page within {} s", PATIENCE.as_secs())
    }
}

fn ask(socket: &mut Socket, message: String, patience: Duration) -> Result<Outcome> {
    socket.get_ref().set_read_timeout(Some(patience))?;
    socket.send(message.into())?;
    loop {
        match socket.read()? {
            // A sign of life.
            Message::Text(text) if text.is_empty() => {}
            Message::Text(text) if text.starts_with('{') => return Ok(serde_json::from_str(&text)?),
            Message::Text(failure) => bail!(failure.to_string()),
            _ => {}
        }
    }
}
