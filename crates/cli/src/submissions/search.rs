//! Finds where in a submission one exercise's files are.

use std::collections::BTreeMap;

use exercise_core::formats::Imported;

use super::handed_in::{HandedIn, has_ending, is_numbered_copy};
use super::{Course, is_name_of, stem};
use crate::catalog::Found;

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether the exercise has a test or fixture of this name, of which the learner may have a copy.
pub fn is_authors_file(imported: &Imported, path: &str) -> bool {
    let exercise = &imported.exercise;
    let suites = exercise.tests().filter_map(|listed| listed.test.file.as_ref());
    suites.chain(exercise.fixtures.iter().map(|fixture| &fixture.path)).any(|own| file_name(own) == file_name(path))
}

/// For each of the learner's files, where it is in the submission.
pub type Paths = BTreeMap<String, String>;

/// The learner's files, where the exercise's folder is at `root` in the submission.
pub fn under(handed_in: &HandedIn, imported: &Imported, root: &str) -> Paths {
    let inside = handed_in.paths().filter_map(|path| Some((path.strip_prefix(root)?, path)));
    inside.filter(|(own, _)| imported.is_learner_file(own)).map(|(own, path)| (own.into(), path.into())).collect()
}

pub struct Search<'a> {
    pub handed_in: &'a HandedIn,
    pub found: &'a Found,
    pub imported: &'a Imported,
    pub course: &'a Course<'a>,
}

impl Search<'_> {
    /// The entry file is the one with its name; else one named after the exercise; else the only Python file.
    pub fn run(&self) -> Result<Option<Paths>, String> {
        let exercise = &self.imported.exercise;
        let wanted = file_name(&exercise.entry_file);
        let is_alone = self.course.0.len() == 1;
        // Asked only of a file that has the name, since a search runs for every exercise of the course.
        let is_unique = || {
            let entry_names = self.course.0.iter().map(|(_, other)| file_name(&other.exercise.entry_file));
            entry_names.filter(|name| name.eq_ignore_ascii_case(wanted)).count() == 1
        };
        let is_named = |path: &str| path.split('/').any(|part| is_name_of(stem(part), self.found, self.imported));
        let is_program = |path: &str| {
            (has_ending(path, ".py") || has_ending(path, ".py.txt"))
                && !is_authors_file(self.imported, path)
                && !exercise.starter_files.keys().any(|other| file_name(other).eq_ignore_ascii_case(file_name(path)))
        };
        let ends_with_entry =
            |path: &str| has_ending(&format!("/{path}"), &format!("/{}", exercise.entry_file.to_lowercase()));
        let rules: [&dyn Fn(&str) -> bool; 4] = [
            &|path| ends_with_entry(path) && is_named(path),
            &|path| ends_with_entry(path) && is_unique(),
            &|path| file_name(path).eq_ignore_ascii_case(wanted) && (is_unique() || is_named(path)),
            &|path| is_program(path) && is_named(path),
        ];
        for rule in rules {
            if let Some(entry) = self.shallowest(rule, wanted)? {
                let copies = self.handed_in.paths().filter(|path| is_numbered_copy(path, entry));
                only([entry].into_iter().chain(copies), wanted)?;
                return self.around(entry).map(Some);
            }
        }
        let programs = self.handed_in.paths().filter(|path| is_program(path) && is_alone);
        only(programs, wanted)?.map(|entry| self.around(entry)).transpose()
    }

    fn shallowest(&self, fits: impl Fn(&str) -> bool, wanted: &str) -> Result<Option<&str>, String> {
        let depth = |path: &&str| path.matches('/').count();
        let fitting: Vec<&str> = self.handed_in.paths().filter(|path| fits(path)).collect();
        let least = fitting.iter().map(depth).min();
        only(fitting.into_iter().filter(|path| Some(depth(path)) == least), wanted)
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

fn only<'a>(paths: impl Iterator<Item = &'a str>, wanted: &str) -> Result<Option<&'a str>, String> {
    match paths.take(5).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => Err(format!("any of {} could be `{wanted}`; keep one, or grade it by name", several.join(", "))),
    }
}
