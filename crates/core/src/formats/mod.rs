//! Reads exercises from the files that authors keep: our own, and those of other systems as they are.

mod exercism;
mod folder;
mod ics3;
mod manifest;
mod markers;
mod reader;
mod source;
mod tmc;

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::exercise::{Exercise, Problem};
use manifest::Manifest;
use reader::Reader;

pub use reader::fixture;
pub use source::{Undecodable, decode_source, decode_text};

/// The files under one folder. Paths are relative and use `/`.
pub trait Tree {
    /// Sorted.
    fn paths(&self) -> Vec<String>;
    /// The error gives the cause, without the path.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;
}

/// Whether a file is one that an editor, an archiver or Python left behind.
pub fn is_clutter(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with('.')
            || part.ends_with('~')
            || part.ends_with(".pyc")
            || matches!(part, "__pycache__" | "__MACOSX" | "Thumbs.db" | "desktop.ini" | "node_modules" | "venv")
    })
}

/// A fault in one of an exercise's files.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flaw {
    /// Relative to the exercise's folder.
    pub file: String,
    /// From 1.
    pub line: Option<u32>,
    pub message: String,
}

impl Flaw {
    pub fn new(file: impl Into<String>, line: Option<u32>, message: impl Into<String>) -> Self {
        Self { file: file.into(), line, message: message.into() }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(formatter, "{}{line}: {}", self.file, self.message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Our own, around an `exercise.toml`.
    Folder,
    Exercism,
    Tmc,
    Ics3,
}

impl Layout {
    /// `exists` tells whether the folder has a file or folder at a path.
    pub fn recognise(exists: impl Fn(&str) -> bool) -> Option<Self> {
        if exists(folder::MANIFEST) {
            Some(Self::Folder)
        } else if exists(".meta/config.json") && exists(".docs") || exists(".exercism/config.json") {
            Some(Self::Exercism)
        } else if exists("tmc/__main__.py") || exists(tmc::PROJECT) && exists("src") {
            Some(Self::Tmc)
        } else if exists(ics3::CONFIG) || exists(ics3::PROGRAM) && exists(ics3::INSTRUCTIONS) {
            Some(Self::Ics3)
        } else {
            None
        }
    }

    /// `name` is the folder's, which is the exercise's id unless it gives one.
    pub fn read(self, name: &str, tree: &dyn Tree) -> Result<Imported, Vec<Flaw>> {
        let mut reader = Reader::new(tree);
        let imported = match self {
            Self::Folder => folder::read(name, &mut reader),
            Self::Exercism => exercism::read(name, &mut reader),
            Self::Tmc => tmc::read(name, &mut reader),
            Self::Ics3 => ics3::read(name, &mut reader),
        };
        reader.finish(imported)
    }
}

/// Reads the exercise in the JSON file at `path`.
pub fn read_json(path: &str, tree: &dyn Tree) -> Result<Imported, Vec<Flaw>> {
    let mut reader = Reader::new(tree);
    let imported = reader.json(path).and_then(|(manifest, value)| reader.import(manifest, value, BTreeMap::new()));
    reader.finish(imported)
}

/// An exercise, and how it relates to the files that it was read from.
#[derive(Clone, Debug)]
pub struct Imported {
    pub exercise: Exercise,
    /// Files that look meant for the exercise but are no part of it.
    pub unused: Vec<String>,
    manifest: Manifest,
    /// The file that filled a field, by the field's path.
    origins: BTreeMap<String, String>,
    project: Option<tmc::Project>,
}

impl Imported {
    fn new(exercise: Exercise, manifest: Manifest) -> Self {
        Self { exercise, unused: Vec::new(), manifest, origins: BTreeMap::new(), project: None }
    }

    /// Whether a submission's file at this path is the learner's to give.
    pub fn is_learner_file(&self, path: &str) -> bool {
        let Exercise { entry_file, starter_files, .. } = &self.exercise;
        match &self.project {
            Some(project) => project.is_student_file(path),
            None => path == entry_file || starter_files.contains_key(path),
        }
    }

    /// The file, and if possible the line, that a problem's field came from.
    pub fn locate(&self, problem: &Problem) -> Flaw {
        locate(problem, &self.manifest, &self.origins, &self.exercise)
    }

    /// The file that holds the field at `path`, where it has one to itself.
    pub fn origin(&self, path: &str) -> Option<&str> {
        self.origins.get(path).map(String::as_str)
    }
}

fn locate(problem: &Problem, manifest: &Manifest, origins: &BTreeMap<String, String>, exercise: &Exercise) -> Flaw {
    let suite = || {
        let listed = exercise.tests().find(|listed| problem.path == format!("{}.source", listed.path()))?;
        listed.test.file.as_ref().filter(|_| !manifest.has(&problem.path))
    };
    match origins.get(&problem.path).or_else(suite) {
        Some(file) => Flaw::new(file, line_named_in(&problem.message), &problem.message),
        None => Flaw::new(&manifest.file, manifest.line_of(&problem.path), problem.to_string()),
    }
}

/// The line that a message such as "line 3: SyntaxError" gives.
fn line_named_in(message: &str) -> Option<u32> {
    message.split_once("line ")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
