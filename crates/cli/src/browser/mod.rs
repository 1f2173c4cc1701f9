//! Runs the widget's engine in a headless browser.

mod contention;
mod locate;
mod page;
mod process;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use anyhow::{Result, bail};
use exercise_core::exercise::{Exercise, Files};
use exercise_core::limits::MAX_TIMEOUT_MS;
use exercise_core::result::{CheckResult, Fault, FaultKind, Status};
use exercise_core::task::{Action, Outcome, PlannedTest};

use crate::portable::Attachments;
use contention::Watch;
use page::{Page, PageHost};

/// Each worker holds an interpreter of its own, and one thread in the page serves them all.
const MOST_DEFAULT_JOBS: usize = 8;
/// How often work is graded while load keeps rising under it.
const LOADED_ATTEMPTS: usize = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Browser")]
pub struct BrowserOptions {
    /// Chrome, Chromium or Edge [default: the first one found]
    #[arg(long, value_name = "PROGRAM", env = "PYTHON_EXERCISE_BROWSER")]
    browser: Option<PathBuf>,
    /// How many checks run at once [default: one for each core, up to 8]
    #[arg(short, long, value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: Option<u8>,
}

/// The engine. Its methods block, and [`Self::jobs`] threads may call them at once.
pub struct Engine {
    pub jobs: usize,
    program: PathBuf,
    host: Arc<PageHost>,
    page: Mutex<Arc<Page>>,
    /// Shared by ordinary tasks. One that was running when the browser died takes it alone.
    turn: RwLock<()>,
}

impl Engine {
    /// Returns while the browser is still starting. `tasks` is how many there are to do.
    pub fn start(options: &BrowserOptions, tasks: usize, online: bool) -> Result<Self> {
        // Two threads of one core slow each other down in a way that no clock shows.
        let cores = num_cpus::get().min(num_cpus::get_physical()).min(MOST_DEFAULT_JOBS);
        let jobs = options.jobs.map_or(cores, usize::from).min(tasks).max(1);
        let program = locate::browser(options.browser.as_deref())?;
        let host = PageHost::start(online)?;
        let page = Mutex::new(Arc::new(Page::open(&program, &host, jobs)?));
        Ok(Self { jobs, program, host, page, turn: RwLock::default() })
    }

    /// Makes the files that exercises refer to available to the page.
    pub fn attach(&self, attachments: Attachments) {
        self.host.attach(attachments);
    }

    /// Grades, with hidden tests in full. A timeout on a loaded machine is graded again, with limits stretched to match.
    pub fn check(&self, exercise: &Exercise, files: &Files) -> Result<CheckResult> {
        let ungraded = |fault| {
            CheckResult::ungraded(&exercise.id, files.get(&exercise.entry_file).map_or("", String::as_str), fault)
        };
        let (mut stretched, mut stretch) = (None, 1.0);
        for _ in 0..LOADED_ATTEMPTS {
            let watch = Watch::start();
            let result =
                match self.run(stretched.as_ref().unwrap_or(exercise), files, Action::Check { reveal_hidden: true })? {
                    Ok(Outcome::Checked { result }) => *result,
                    Ok(other) => bail!("the engine answered a check with {other:?}"),
                    Err(fault) => return Ok(ungraded(fault)),
                };
            match has_timeout(&result).then(|| watch.fair_stretch(stretch, stretched.is_none())).flatten() {
                Some(fair) => stretch = fair,
                None => return Ok(result),
            }
            let longer = |limit: u32| ((f64::from(limit) * stretch) as u32).min(MAX_TIMEOUT_MS);
            stretched = Some(Exercise {
                timeout_ms: longer(exercise.timeout_ms),
                total_timeout_ms: exercise.total_timeout_ms.map(longer),
                ..exercise.clone()
            });
        }
        Ok(ungraded(Fault::new(
            FaultKind::Infrastructure,
            "the machine was too busy to judge a time limit; grade again when it is idle",
        )))
    }

    pub fn scan(&self, exercise: &Exercise) -> Result<Result<Vec<PlannedTest>, Fault>> {
        Ok(match self.run(exercise, &exercise.starter(), Action::Scan)? {
            Ok(Outcome::Scanned { tests, error }) => error.map_or(Ok(tests), Err),
            Ok(other) => bail!("the engine answered a scan with {other:?}"),
            Err(fault) => Err(fault),
        })
    }

    /// Fails only if no browser starts. One that dies is replaced, and the task is run again by
    /// itself, so that work which kills browsers costs its neighbours nothing.
    fn run(&self, exercise: &Exercise, files: &Files, action: Action) -> Result<Result<Outcome, Fault>> {
        let shared = self.turn.read();
        if let Ok(outcome) = self.live_page()?.run(exercise, files, action.clone())? {
            return Ok(Ok(outcome));
        }
        drop(shared);
        let _alone = self.turn.write();
        let outcome = self.live_page()?.run(exercise, files, action)?;
        Ok(outcome.map_err(|cause| {
            Fault::new(FaultKind::Infrastructure, format!("the browser stopped twice on this work: {cause}"))
        }))
    }

    fn live_page(&self) -> Result<Arc<Page>> {
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        if page.is_dead() {
            *page = Arc::new(Page::open(&self.program, &self.host, self.jobs)?);
        }
        Ok(page.clone())
    }
}

fn has_timeout(result: &CheckResult) -> bool {
    result.tests.iter().any(|test| test.status == Status::Timeout)
        || result.error.as_ref().is_some_and(|fault| fault.kind == FaultKind::Timeout)
}
