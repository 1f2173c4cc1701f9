//! The learner's files as the sandbox gets them, and jobs on those files.

use crate::exercise::{Exercise, Files, check_path};
use crate::limits::{MAX_CODE_BYTES, MAX_OUTPUT_BYTES};
use crate::phrase;
use crate::protocol::{Job, Program, Request, Start};
use crate::result::{Fault, FaultKind};

pub struct Workspace<'a> {
    pub exercise: &'a Exercise,
    pub files: Files,
}

impl<'a> Workspace<'a> {
    /// Lays `edited` over the starter. A file that would take the place of one of the author's is left out.
    pub fn new(exercise: &'a Exercise, edited: &Files) -> Self {
        let mut files = exercise.starter();
        let suites = exercise.tests().filter_map(|listed| listed.test.file.as_ref());
        let authors: Vec<&String> = exercise.fixtures.iter().map(|fixture| &fixture.path).chain(suites).collect();
        for (path, text) in edited {
            let clashes = |other: &String| other == path || is_inside(other, path) || is_inside(path, other);
            // pytest would run a `conftest.py` as part of the author's suite.
            let is_allowed = || {
                check_path(path).is_ok()
                    && path.rsplit('/').next() != Some("conftest.py")
                    && !authors.iter().copied().chain(files.keys()).any(clashes)
            };
            if files.contains_key(path) || is_allowed() {
                files.insert(path.clone(), text.clone());
            }
        }
        for (path, text) in &mut files {
            if path.ends_with(".py") {
                *text = as_utf8_source(text);
            }
        }
        Self { exercise, files }
    }

    /// The learner's fault, if their files are past the limit.
    pub fn too_large(&self) -> Option<Fault> {
        let size: usize = self.files.iter().map(|(path, text)| path.len() + text.len()).sum();
        let phrase = || phrase!("fault-code-too-large", megabytes = MAX_CODE_BYTES >> 20);
        (size > MAX_CODE_BYTES).then(|| Fault::phrased(FaultKind::Syntax, phrase()))
    }

    pub fn program(&self) -> Program {
        Program {
            entry: self.exercise.entry_file.clone(),
            files: self.files.keys().filter(|path| path.ends_with(".py")).cloned().collect(),
            setup: self.exercise.setup_code.trim_start_matches('\u{feff}').into(),
        }
    }

    /// A job from a clean interpreter, with the exercise's time limit and an empty stdin.
    pub fn job(&self, request: Request) -> Job {
        Job::new(request, self.exercise.timeout_ms)
    }

    /// A job that goes on from where the learner's import ended.
    pub fn job_after_import(&self, request: Request) -> Job {
        // Another seed, or a test would draw the very bytes that the import drew.
        Job { start: Start::Kept, seed: [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344], ..self.job(request) }
    }

    /// A job that runs only the author's code, and so is given time to spare.
    pub fn authors_job(&self, request: Request) -> Job {
        Job { timeout_ms: self.exercise.timeout_ms.max(20_000), with_hidden_fixtures: true, ..self.job(request) }
    }
}

impl Job {
    pub fn new(request: Request, timeout_ms: u32) -> Self {
        Self {
            request,
            start: Start::Clean,
            files: Files::new(),
            with_hidden_fixtures: false,
            stdin: Some(String::new()),
            seed: [0x9e37_79b9, 0x7f4a_7c15, 0xf39c_c060, 0x5ced_c834],
            timeout_ms,
            laps: 0,
            total_timeout_ms: None,
            max_output_bytes: MAX_OUTPUT_BYTES,
            flat_recursion: false,
        }
    }
}

fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The text is written out as UTF-8, so a `coding` line that says otherwise is switched off.
pub(super) fn as_utf8_source(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').split_inclusive('\n').enumerate();
    lines.fold(String::with_capacity(text.len()), |mut source, (index, line)| {
        if index < 2 && line.trim_start().starts_with('#') {
            source.push_str(&line.replace("coding:", "Coding:").replace("coding=", "Coding="));
        } else {
            source.push_str(line);
        }
        source
    })
}
