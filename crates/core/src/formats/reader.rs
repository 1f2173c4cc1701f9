//! What every layout needs: files as text, code or fixtures, with each fault noted and none fatal.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::manifest::Manifest;
use super::source::{Undecodable, decode_source, decode_text};
use super::{Flaw, Imported, Tree, is_clutter, locate};
use crate::exercise::{Exercise, Fixture, Problem, Test, check_path, parse_json};

pub struct Reader<'a> {
    tree: &'a dyn Tree,
    paths: Vec<String>,
    used: BTreeSet<String>,
    flaws: Vec<Flaw>,
}

impl<'a> Reader<'a> {
    pub fn new(tree: &'a dyn Tree) -> Self {
        Self { tree, paths: tree.paths(), used: BTreeSet::new(), flaws: Vec::new() }
    }

    pub fn flag(&mut self, file: &str, line: Option<u32>, message: impl Into<String>) {
        self.flaws.push(Flaw::new(file, line, message));
    }

    pub fn has(&self, path: &str) -> bool {
        self.paths.iter().any(|known| known == path)
    }

    /// The files that were not read yet and whose paths start with `prefix`.
    pub fn unread(&self, prefix: &str) -> Vec<String> {
        let wanted = |path: &&String| path.starts_with(prefix) && !is_clutter(path) && !self.used.contains(*path);
        self.paths.iter().filter(wanted).cloned().collect()
    }

    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        self.used.insert(path.into());
        let read = check_path(path).and_then(|()| self.tree.read(path));
        read.map_err(|cause| self.flag(path, None, cause)).ok()
    }

    fn decoded(&mut self, path: &str, decode: fn(&[u8]) -> Result<String, Undecodable>) -> Option<String> {
        decode(&self.bytes(path)?).map_err(|fault| self.flag(path, Some(fault.line), fault.message)).ok()
    }

    pub fn text(&mut self, path: &str) -> Option<String> {
        self.decoded(path, decode_text)
    }

    /// As [`Self::text`], for a file that need not exist.
    pub fn optional_text(&mut self, path: &str) -> Option<String> {
        self.has(path).then(|| self.text(path)).flatten()
    }

    /// A file that the learner edits, or a test. Empty if it cannot be read.
    pub fn code(&mut self, path: &str) -> String {
        self.decoded(path, if path.ends_with(".py") { decode_source } else { decode_text }).unwrap_or_default()
    }

    pub fn fixture(&mut self, path: &str) -> Fixture {
        fixture(path, self.bytes(path).unwrap_or_default())
    }

    pub fn json(&mut self, path: &str) -> Option<(Manifest, Value)> {
        let text = self.text(path)?;
        let value = parse_json(&text)
            .map_err(|error| self.flag(path, Some(error.line() as u32), format!("not valid JSON: {error}")));
        Some((Manifest { file: path.into(), text }, value.ok()?))
    }

    /// Makes an exercise of data in our own format.
    pub fn import(&mut self, manifest: Manifest, value: Value, origins: BTreeMap<String, String>) -> Option<Imported> {
        match Exercise::from_value(value) {
            Ok(exercise) => Some(Imported { origins, ..Imported::new(exercise, manifest) }),
            Err(problems) => {
                self.flag_all(&problems, |problem| locate(problem, &manifest, &origins, &Exercise::default()));
                None
            }
        }
    }

    /// Finding a line reads the manifest again, and one mistake in a table is a problem for each of its rows.
    fn flag_all(&mut self, problems: &[Problem], locate: impl Fn(&Problem) -> Flaw) {
        const MOST_LISTED: usize = 100;
        self.flaws.extend(problems.iter().take(MOST_LISTED).map(&locate));
        if problems.len() > MOST_LISTED {
            let rest = format!("and {} more problems", problems.len() - MOST_LISTED);
            self.flaws.push(locate(&Problem::new("", rest)));
        }
    }

    pub fn finish(mut self, imported: Option<Imported>) -> Result<Imported, Vec<Flaw>> {
        let Some(imported) = imported.filter(|_| self.flaws.is_empty()) else {
            return Err(self.flaws);
        };
        self.flag_all(&imported.exercise.problems(), |problem| imported.locate(problem));
        if self.flaws.is_empty() { Ok(imported) } else { Err(self.flaws) }
    }
}

/// A fixture with exactly these bytes.
pub fn fixture(path: &str, bytes: Vec<u8>) -> Fixture {
    let (content, is_binary) = match String::from_utf8(bytes) {
        Ok(text) => (text, false),
        Err(error) => (BASE64_STANDARD.encode(error.as_bytes()), true),
    };
    Fixture { path: path.into(), content: Some(content), is_binary, ..Fixture::default() }
}

pub fn suite(path: &str, source: String) -> Test {
    Test { file: Some(path.into()), source: Some(source), ..Test::default() }
}

/// Whether unittest's or pytest's discovery would look into a file of this name.
pub fn is_test_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.ends_with("_test.py") || name.starts_with("test") && name.ends_with(".py")
}

/// Tells a suite from a helper such as `test_utils.py`, which other suites must be able to import.
pub fn has_cases(source: &str) -> bool {
    source.lines().map(str::trim_start).any(|line| {
        line.starts_with("def test")
            || line.starts_with("async def test")
            || line.starts_with("class ") && line.contains("TestCase")
    })
}

/// `two-fer` becomes `Two fer`.
pub fn title_from(name: &str) -> String {
    let words = name.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
