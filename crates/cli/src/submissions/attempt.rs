//! Picks one exercise's files out of a submission. Nothing else is taken, so replacing the tests gains nothing.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use exercise_core::exercise::{Files, Fixture};
use exercise_core::formats::{Imported, decode_source, fixture};
use exercise_core::limits::MAX_CODE_BYTES;
use exercise_core::result::{Fault, FaultKind};
use exercise_core::work::Work;

use super::handed_in::{HandedIn, MAX_FILE_BYTES, has_ending};
use super::{Course, Submission, is_name_of, stem};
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

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether the exercise has a test or fixture of this name, of which the learner may have a copy.
pub fn is_authors_file(imported: &Imported, path: &str) -> bool {
    let exercise = &imported.exercise;
    let suites = exercise.tests().filter_map(|listed| listed.test.file.as_ref());
    suites.chain(exercise.fixtures.iter().map(|fixture| &fixture.path)).any(|own| file_name(own) == file_name(path))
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
        if !saved.is_empty() {
            return from_saved_work(&saved, imported, course);
        }
        if let Some(paths) = (Search { handed_in: &handed_in, found, imported, course }).run()? {
            return take(&handed_in, imported, paths);
        }
        let tried_another = || {
            course.0.iter().any(|&(found, imported)| {
                matches!(Search { handed_in: &handed_in, found, imported, course }.run(), Ok(Some(_)))
            })
        };
        match broken_zip {
            Some(cause) => Err(cause),
            None if tried_another() => Ok(not_attempted()),
            None => {
                let held: Vec<&str> = handed_in.paths().take(5).collect();
                let held = if held.is_empty() { "nothing".into() } else { held.join(", ") };
                Err(format!("no `{}` was found; the submission has {held}", imported.exercise.entry_file))
            }
        }
    }
}

fn from_saved_work(saved: &[Work], imported: &Imported, course: &Course) -> Result<Attempt, String> {
    let mut versions =
        saved.iter().filter_map(|work| work.exercises.get(&imported.exercise.id)).map(|exercise| &exercise.files);
    let Some(given) = versions.next() else {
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
    if versions.any(|other| other != given) {
        return Err("there are several files of saved work, and they differ; keep one".into());
    }
    let mut files = imported.exercise.starter();
    if !given.is_empty() && !given.keys().any(|path| files.contains_key(path)) {
        return Err(format!("the saved work has no `{}`; was the file renamed since?", imported.exercise.entry_file));
    }
    files.extend(given.clone().into_iter().filter(|(path, _)| {
        imported.exercise.starter_files.contains_key(path) || *path == imported.exercise.entry_file
    }));
    Ok(Attempt::Code { files, fixtures: Vec::new() })
}

/// For each of the learner's files, where it is in the submission.
type Paths = BTreeMap<String, String>;

/// The learner's files, where the exercise's folder is at `root` in the submission.
fn under(handed_in: &HandedIn, imported: &Imported, root: &str) -> Paths {
    let inside = handed_in.paths().filter_map(|path| Some((path.strip_prefix(root)?, path)));
    inside.filter(|(own, _)| imported.is_learner_file(own)).map(|(own, path)| (own.into(), path.into())).collect()
}

struct Search<'a> {
    handed_in: &'a HandedIn,
    found: &'a Found,
    imported: &'a Imported,
    course: &'a Course<'a>,
}

impl Search<'_> {
    /// The entry file is the one with its name; else one named after the exercise; else the only Python file.
    fn run(&self) -> Result<Option<Paths>, String> {
        let exercise = &self.imported.exercise;
        let wanted = file_name(&exercise.entry_file);
        let is_alone = self.course.0.len() == 1;
        let is_unique = self
            .course
            .0
            .iter()
            .filter(|(_, other)| file_name(&other.exercise.entry_file).eq_ignore_ascii_case(wanted))
            .count()
            == 1;
        let is_named = |path: &str| path.split('/').any(|part| is_name_of(stem(part), self.found, self.imported));
        let is_program = |path: &str| {
            (has_ending(path, ".py") || has_ending(path, ".py.txt"))
                && !is_authors_file(self.imported, path)
                && !exercise.starter_files.keys().any(|other| file_name(other).eq_ignore_ascii_case(file_name(path)))
        };
        let ends_with_entry =
            |path: &str| has_ending(&format!("/{path}"), &format!("/{}", exercise.entry_file.to_lowercase()));
        let rules: [&dyn Fn(&str) -> bool; 5] = [
            &|path| ends_with_entry(path) && !is_alone && is_named(path),
            &|path| ends_with_entry(path) && is_unique,
            &|path| file_name(path).eq_ignore_ascii_case(wanted) && (is_unique || is_named(path)),
            &|path| is_program(path) && is_named(path),
            &|path| is_program(path) && is_alone,
        ];
        for rule in rules {
            if let Some(entry) = self.shallowest(rule, wanted)? {
                return self.around(entry).map(Some);
            }
        }
        Ok(None)
    }

    fn shallowest(&self, fits: impl Fn(&str) -> bool, wanted: &str) -> Result<Option<&str>, String> {
        let depth = |path: &&str| path.matches('/').count();
        let fitting: Vec<&str> = self.handed_in.paths().filter(|path| fits(path)).collect();
        let least = fitting.iter().map(depth).min();
        match fitting.into_iter().filter(|path| Some(depth(path)) == least).take(5).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            ref several => {
                Err(format!("any of {} could be `{wanted}`; keep one, or grade it by name", several.join(", ")))
            }
        }
    }

    /// The other files lie around the entry file as in the exercise, or else beside it.
    fn around(&self, entry: &str) -> Result<Paths, String> {
        let exercise = &self.imported.exercise;
        let folder = &entry[..entry.len() - file_name(entry).len()];
        let own_folder = &exercise.entry_file[..exercise.entry_file.len() - file_name(&exercise.entry_file).len()];
        let root = folder.strip_suffix(own_folder).filter(|root| root.is_empty() || root.ends_with('/'));
        let mut paths = root.map(|root| under(self.handed_in, self.imported, root)).unwrap_or_default();
        paths.insert(exercise.entry_file.clone(), entry.into());
        for own in exercise.starter_files.keys() {
            let beside = format!("{folder}{}", file_name(own));
            if !paths.contains_key(own) && !paths.values().any(|taken| *taken == beside) {
                paths.extend(
                    self.shallowest(|path| path.eq_ignore_ascii_case(&beside), own)?
                        .map(|path| (own.clone(), path.into())),
                );
            }
        }
        Ok(paths)
    }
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
