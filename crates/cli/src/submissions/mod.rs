//! Sorts what learners handed in into one submission each, and finds their files in it.

mod attempt;
mod handed_in;
mod lms;
mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use exercise_core::formats::{Imported, Layout};

use crate::catalog::Found;
use crate::commands::require_existing;
use crate::disk::own_name;
use handed_in::{HandedIn, Source};

pub use attempt::Attempt;

/// One learner's work, on one exercise or several.
pub struct Submission {
    /// Inside a zip, the zip's path and then the path in it.
    pub path: String,
    pub learner: String,
    /// The number by which Moodle or Canvas knows the learner.
    pub learner_id: Option<String>,
    /// The error is why they could not be listed.
    files: Result<HandedIn, String>,
    is_in_place: bool,
}

impl Submission {
    fn new(path: String, files: Result<HandedIn, String>) -> Self {
        let name = own_name(Path::new(&path));
        let stem = [".py", ".json", ".zip"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
        let (learner, learner_id) = match lms::parse(&name) {
            Some(entry) => (entry.learner, Some(entry.id)),
            None => (files.as_ref().ok().and_then(HandedIn::signed_name).unwrap_or_else(|| stem.into()), None),
        };
        Self { path, learner, learner_id, files, is_in_place: false }
    }
}

/// The exercises being graded, as far as they help to tell whose file is whose.
pub struct Course<'a>(Vec<(&'a Found, &'a Imported)>);

impl<'a> Course<'a> {
    pub fn new(exercises: &'a [Found]) -> Self {
        Self(exercises.iter().filter_map(|found| Some((found, found.imported.as_ref().ok()?))).collect())
    }

    /// Whether a file at this path shows that the folder is one learner's.
    fn expects(&self, path: &str) -> bool {
        let first = stem(path.split('/').next().unwrap_or(path));
        self.0.iter().any(|(found, imported)| {
            imported.exercise.entry_file.eq_ignore_ascii_case(path)
                || self.0.len() > 1 && is_name_of(first, found, imported)
        })
    }

    /// Whether an exercise, or one of its files, has this name.
    fn knows(&self, name: &str) -> bool {
        self.0.iter().any(|(found, imported)| {
            let mut own = imported.exercise.starter_files.keys().chain([&imported.exercise.entry_file]);
            is_name_of(stem(name), found, imported) || own.any(|path| search::file_name(path) == name)
        }) || self.has_authors_file(name)
    }

    fn has_file(&self, path: &str) -> bool {
        self.0.iter().any(|(_, imported)| imported.is_learner_file(path)) || self.has_authors_file(path)
    }

    fn has_authors_file(&self, path: &str) -> bool {
        self.0.iter().any(|(_, imported)| search::is_authors_file(imported, path))
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("py")).map_or(name, |(stem, _)| stem)
}

fn is_name_of(name: &str, found: &Found, imported: &Imported) -> bool {
    name.eq_ignore_ascii_case(&imported.exercise.id) || name.eq_ignore_ascii_case(&own_name(&found.path))
}

/// The learner's files in an exercise's own folder.
pub fn in_place(found: &Found) -> Submission {
    let files = match (&found.imported, found.layout) {
        // Beside a JSON file there may be anything at all.
        (Ok(imported), None | Some(Layout::Folder)) => {
            Ok(HandedIn::of_files(&found.folder.path, imported.exercise.starter().into_keys()))
        }
        _ => HandedIn::of_folder(&found.folder.path),
    };
    Submission { is_in_place: true, ..Submission::new(found.shown(), files) }
}

pub fn find(paths: &[PathBuf], course: &Course) -> Result<Vec<Submission>> {
    let mut submissions = Vec::new();
    for path in paths {
        require_existing(path)?;
        let (shown, name) = (path.display().to_string(), own_name(path));
        let files = if path.is_dir() {
            HandedIn::of_folder(path)
        } else if handed_in::is_zip(&name) {
            HandedIn::of_zip_file(path)
        } else {
            // Whoever names a plain text file means it as code.
            let name = if !name.contains('.') || handed_in::has_ending(&name, ".txt") { name + ".py" } else { name };
            submissions.push(of_file(shown, &name, Source::Disk(path.clone()), course));
            continue;
        };
        match files {
            Ok(files) => submissions.extend(split(&shown, files, course, paths.len() == 1)),
            Err(cause) => submissions.push(Submission::new(shown, Err(cause))),
        }
    }
    // A class's folder may hold the exercise, too.
    let is_exercise = |path: &Path| {
        let is_same = |found: &Found| {
            found.path.file_name() == path.file_name() && found.path.canonicalize().ok() == path.canonicalize().ok()
        };
        course.0.iter().any(|(found, _)| is_same(found)) && !paths.iter().any(|named| named == path)
    };
    submissions.retain(|submission| !is_exercise(Path::new(&submission.path)));
    Ok(submissions)
}

fn of_file(path: String, name: &str, source: Source, course: &Course) -> Submission {
    let name = lms::parse(name).and_then(|entry| entry.file(|name| course.knows(name))).unwrap_or_else(|| name.into());
    Submission::new(path, Ok(HandedIn::single(name, source)))
}

/// Takes a folder or zip as one learner's if it has the files that the exercises expect, and otherwise as a class.
fn split(path: &str, files: HandedIn, course: &Course, is_only_path: bool) -> Vec<Submission> {
    let within = |name: &str| Path::new(path).join(name).display().to_string();
    let mut children = files.clone().children();
    if children.keys().any(|name| lms::parse(name).is_some()) && !is_one_learners(&files, course) {
        return by_lms_names(children, within, course);
    }
    if is_one_learners(&files, course) {
        let strays =
            files.paths().filter(|file| file.ends_with(".py") && !course.expects(file) && !course.has_file(file));
        warn_of_left_out(&format!("{path} is graded as one submission"), strays);
        return vec![Submission::new(path.into(), Ok(files))];
    }
    let others: BTreeMap<_, _> =
        children.extract_if(.., |name, child| child.as_file().is_some() && !handed_in::may_be_work(name)).collect();
    if children.len() == 1
        && let Some((name, child)) = children.first_key_value()
    {
        // Either a learner's one file under a name of their own, or the folder that an archiver wrapped around everything.
        let inner = if child.as_file().is_none() {
            split(&within(name), child.clone(), course, is_only_path)
        } else {
            Vec::new()
        };
        let is_named_alone = inner.len() > 1 || inner.iter().any(|only| only.learner_id.is_some());
        return match child.as_file() {
            Some(source) if is_only_path => vec![of_file(within(name), name, source, course)],
            None if is_named_alone || is_only_path && !handed_in::is_zip(path) && !inner.is_empty() => inner,
            _ => vec![Submission::new(path.into(), Ok(files))],
        };
    }
    if children.is_empty() && !is_only_path {
        return vec![Submission::new(path.into(), Ok(files))];
    }
    warn_of_left_out(&format!("{path} is graded as a class"), others.keys().map(String::as_str));
    let submissions = children.into_iter().map(|(name, child)| match child.as_file() {
        Some(source) => of_file(within(&name), &name, source, course),
        None => Submission::new(within(&name), Ok(child)),
    });
    sorted(submissions.collect())
}

fn is_one_learners(files: &HandedIn, course: &Course) -> bool {
    // A class in which one learner's file lies loose has that file in other learners' folders, too.
    let deeper: BTreeSet<&str> = files
        .paths()
        .filter_map(|path| path.split_once('/'))
        .filter(|(_, rest)| course.expects(rest))
        .map(|(folder, _)| folder)
        .collect();
    let entry_file = course.0.first().map_or("", |(_, imported)| &imported.exercise.entry_file);
    files.paths().any(|path| course.expects(path))
        && !files.is_several_peoples(entry_file)
        && deeper.iter().filter(|folder| !course.expects(folder)).count() < 2
}

fn warn_of_left_out<'a>(decision: &str, files: impl Iterator<Item = &'a str>) {
    let files: Vec<&str> = files.collect();
    if !files.is_empty() {
        let (named, rest) = files.split_at(files.len().min(5));
        let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        let warning = format!("{decision}, without {}{rest}; to grade a file, name it", named.join(", "));
        eprintln!("warning: {}", crate::terminal::printable(&warning));
    }
}

fn by_lms_names(
    children: BTreeMap<String, HandedIn>,
    within: impl Fn(&str) -> String,
    course: &Course,
) -> Vec<Submission> {
    let mut learners: BTreeMap<(String, String), (String, HandedIn)> = BTreeMap::new();
    let mut submissions = Vec::new();
    for (name, child) in children {
        match (lms::parse(&name), child.as_file()) {
            (Some(entry), source) => {
                let (_, files) = learners
                    .entry((entry.learner.clone(), entry.id.clone()))
                    .or_insert_with(|| (within(&name), HandedIn::default()));
                let name = entry.file(|name| course.knows(name)).unwrap_or(name);
                files.merge(source.map_or(child, |source| HandedIn::single(name, source)));
            }
            (None, None) => submissions.push(Submission::new(within(&name), Ok(child))),
            (None, Some(source)) => submissions.push(of_file(within(&name), &name, source, course)),
        }
    }
    submissions.extend(learners.into_values().map(|(path, files)| Submission::new(path, Ok(files))));
    sorted(submissions)
}

fn sorted(mut submissions: Vec<Submission>) -> Vec<Submission> {
    submissions.sort_by(|a, b| alphanumeric_sort::compare_str(&a.path, &b.path));
    submissions
}
