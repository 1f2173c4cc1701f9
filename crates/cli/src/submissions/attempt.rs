//! Picks one exercise's files out of a submission. Nothing else is taken, so replacing the tests gains nothing.

use std::collections::BTreeSet;
use std::io::ErrorKind;

use exercise_core::exercise::{Files, Fixture};
use exercise_core::formats::{Imported, decode_source, decode_text, fixture};
use exercise_core::hosting::was_solved;
use exercise_core::limits::MAX_CODE_BYTES;
use exercise_core::result::{Fault, FaultKind};
use exercise_core::work::{ExerciseWork, Work};

use super::handed_in::{HandedIn, MAX_FILE_BYTES, may_hold_code};
use super::search::{Paths, Search, under};
use super::{Course, Submission};
use crate::catalog::Found;

/// More than anyone writes by hand; past it, a folder holds a library or the like.
const MAX_EXTRA_FILES: usize = 1000;

pub enum Attempt {
    /// `fixtures` are the learner's files that the starter lacks, where they differ from the exercise's own.
    Code { files: Files, fixtures: Vec<Fixture> },
    /// Earns nothing, through the learner's own doing.
    Worthless { code: String, fault: Fault },
    /// Needs a person to look at it.
    Unclear(String),
}

fn not_attempted() -> Attempt {
    Attempt::Worthless {
        code: String::new(),
        fault: Fault::new(FaultKind::Runtime, "nothing was handed in for this exercise"),
    }
}

impl Submission {
    pub fn attempt(&self, found: &Found, imported: &Imported, course: &Course) -> Attempt {
        self.try_attempt(found, imported, course).unwrap_or_else(Attempt::Unclear)
    }

    fn try_attempt(&self, found: &Found, imported: &Imported, course: &Course) -> Result<Attempt, String> {
        let handed_in = self.files.as_ref()?;
        if self.is_in_place {
            return take(handed_in, imported, under(handed_in, imported, ""));
        }
        let (handed_in, broken_zip) = handed_in.unpacked();
        let saved = handed_in.saved_work().collect::<Result<Vec<_>, _>>()?;
        let search = |found, imported| Search { handed_in: &handed_in, found, imported, course }.run();
        let loose =
            search(found, imported).and_then(|paths| paths.map(|paths| take(&handed_in, imported, paths)).transpose());
        if !saved.is_empty() {
            return reconcile(from_saved_work(&saved, imported, course)?, loose, imported);
        }
        if let Some(attempt) = loose? {
            return Ok(attempt);
        }
        if let Some(cause) = broken_zip {
            return Err(cause);
        }
        // A file that no exercise takes may be this one's, under another name.
        let taken: BTreeSet<String> = course
            .0
            .iter()
            .filter_map(|&(found, imported)| search(found, imported).ok()?)
            .flat_map(Paths::into_values)
            .collect();
        let is_stray = |path: &&str| may_hold_code(path) && !taken.contains(*path) && !course.has_authors_file(path);
        let held: Vec<&str> = handed_in.paths().filter(|path| taken.is_empty() || is_stray(path)).take(5).collect();
        if held.is_empty() && !taken.is_empty() {
            return Ok(not_attempted());
        }
        let held = if held.is_empty() { "nothing".into() } else { held.join(", ") };
        Err(format!(
            "no file is plainly this exercise's; name it `{}.py`. The submission has {held}",
            imported.exercise.id
        ))
    }
}

/// For a learner who handed in both a file of work and code of its own.
fn reconcile(saved: Attempt, loose: Result<Option<Attempt>, String>, imported: &Imported) -> Result<Attempt, String> {
    let starter = imported.exercise.starter();
    let is_edited = matches!(&saved, Attempt::Code { files, .. } if *files != starter);
    // Files that nobody could choose among matter only where the saved work has no answer.
    let loose = if is_edited { loose.unwrap_or_default() } else { loose? };
    match (&saved, loose) {
        (_, None) => Ok(saved),
        (Attempt::Code { files, .. }, Some(Attempt::Code { files: other, .. }))
            if other == *files || other == starter =>
        {
            Ok(saved)
        }
        _ if is_edited => Err("the saved work and the code beside it differ; keep one".into()),
        (_, Some(loose)) => Ok(loose),
    }
}

fn from_saved_work(saved: &[Work], imported: &Imported, course: &Course) -> Result<Attempt, String> {
    let mut versions = saved.iter().filter_map(|work| work.exercises.get(&imported.exercise.id));
    let Some(entry @ ExerciseWork { files: given, .. }) = versions.next() else {
        let is_ours = |work: &Work| {
            work.exercises.is_empty()
                || course.0.iter().any(|(_, imported)| work.exercises.contains_key(&imported.exercise.id))
        };
        return if saved.iter().any(is_ours) {
            Ok(not_attempted())
        } else {
            Err(format!(
                "the work was saved from the workbook `{}`, and has no exercise `{}`",
                saved[0].workbook, imported.exercise.id
            ))
        };
    };
    if versions.any(|other| other.files != *given) {
        return Err("there are several files of saved work, and they differ; keep one".into());
    }
    let mut files = imported.exercise.starter();
    if !given.is_empty() && !given.keys().any(|path| files.contains_key(path)) {
        return Err(format!("the saved work has no `{}`; was the file renamed since?", imported.exercise.entry_file));
    }
    files.extend(given.clone().into_iter().filter(|(path, _)| {
        imported.exercise.starter_files.contains_key(path) || *path == imported.exercise.entry_file
    }));
    // After Reset, or if the exercise had not loaded when the work was saved.
    if was_solved(entry) && files == imported.exercise.starter() && !imported.exercise.starter_passes {
        return Err("the saved work says that this was solved, but holds only the starter; ask for the code".into());
    }
    Ok(Attempt::Code { files, fixtures: Vec::new() })
}

/// Files that the submission lacks stay as in the starter.
fn take(handed_in: &HandedIn, imported: &Imported, paths: Paths) -> Result<Attempt, String> {
    let (mut files, mut fixtures) = (imported.exercise.starter(), Vec::new());
    if paths.len() > files.len() + MAX_EXTRA_FILES {
        return Err(format!("it has over {MAX_EXTRA_FILES} files"));
    }
    let mut room = MAX_FILE_BYTES;
    for (own, path) in paths {
        let is_edited = files.contains_key(&own);
        let bytes = match handed_in.read(&path, if is_edited { MAX_CODE_BYTES } else { room }) {
            Ok(bytes) => bytes,
            Err(error) if is_edited && error.kind() == ErrorKind::FileTooLarge => {
                return Ok(Attempt::Worthless {
                    code: String::new(),
                    fault: Fault::new(FaultKind::Memory, format!("{path}: {error}")),
                });
            }
            Err(error) => return Err(format!("{path} cannot be read: {error}")),
        };
        if !is_edited {
            room -= bytes.len();
            fixtures.extend(Some(fixture(&own, bytes)).filter(|fixture| !imported.exercise.fixtures.contains(fixture)));
            continue;
        }
        if !own.ends_with(".py") {
            files.insert(own, decode_text(&bytes).map_err(|undecodable| format!("{path}: {}", undecodable.message))?);
            continue;
        }
        match decode_source(&bytes) {
            Ok(code) => files.insert(own, code),
            Err(undecodable) => {
                let fault = Fault::new(FaultKind::Syntax, format!("SyntaxError: {}", undecodable.message));
                let fault = Fault { line: Some(undecodable.line), file: Some(own), ..fault };
                return Ok(Attempt::Worthless { code: String::from_utf8_lossy(&bytes).into(), fault });
            }
        };
    }
    Ok(Attempt::Code { files, fixtures })
}
