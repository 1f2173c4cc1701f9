//! Faults that the types alone do not rule out.

use std::collections::BTreeSet;

use super::validate_rules::check_rules;
use super::validate_tests::check_test;
use super::{Exercise, Fixture, Problem};
use crate::limits::{MAX_MEMORY_MB, MAX_TESTS, MAX_TIMEOUT_MS};

/// Accepts a relative path that stays inside its folder.
pub fn check_path(path: &str) -> Result<(), String> {
    let parts = || path.split(['/', '\\']);
    if path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") || parts().any(|part| part == "..") {
        Err(format!("`{path}` leaves the exercise's folder; use a relative path without `..`"))
    } else if path.contains(['\\', '\0']) || parts().any(|part| matches!(part, "" | ".")) {
        Err(format!("`{path}` is not a plain file path; write it like `data/scores.csv`"))
    } else {
        Ok(())
    }
}

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

/// Whether Python takes it as a name. Any character beyond ASCII but white space counts as a letter,
/// which saves the element Unicode's tables.
pub(crate) fn is_identifier(name: &str) -> bool {
    let is_letter =
        |letter: char| letter == '_' || letter.is_ascii_alphabetic() || !(letter.is_ascii() || letter.is_whitespace());
    name.starts_with(is_letter)
        && name.chars().all(|character| is_letter(character) || character.is_ascii_digit())
        && !KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// Collects every fault, so that an author can mend them all at once.
#[derive(Default)]
pub(super) struct Problems(Vec<Problem>);

impl Problems {
    pub(super) fn require(&mut self, holds: bool, path: impl Into<String>, message: impl Into<String>) {
        if !holds {
            self.0.push(Problem::new(path, message));
        }
    }

    pub(super) fn weight(&mut self, weight: Option<f64>, owner: &str) {
        let holds = weight.is_none_or(|weight| (0.0..=1e9).contains(&weight));
        self.require(holds, format!("{owner}.weight"), "a weight cannot be negative or over 1,000,000,000");
    }

    fn path(&mut self, file: &str, field: String) {
        self.0.extend(check_path(file).err().map(|message| Problem::new(field, message)));
    }
}

impl Exercise {
    /// Every fault that shows without parsing or running Python.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems::default();
        problems.require(!self.id.trim().is_empty(), "id", "every exercise needs an id");
        for (index, allowed) in self.allowed_origins.iter().enumerate() {
            let advice = "write an origin, such as `https://api.example.org`, with no path or wildcard";
            problems.require(crate::network::origin(allowed).is_some(), format!("allowedOrigins[{index}]"), advice);
        }
        self.check_limits(&mut problems);
        self.check_files(&mut problems);
        for listed in self.tests() {
            check_test(listed, &mut problems);
        }
        check_rules(self, &mut problems);
        problems.0
    }

    fn check_limits(&self, problems: &mut Problems) {
        for (field, value, most) in [
            ("timeoutMs", self.timeout_ms, MAX_TIMEOUT_MS),
            ("totalTimeoutMs", self.total_timeout_ms.unwrap_or(1), MAX_TIMEOUT_MS),
            ("memoryLimitMb", self.memory_limit_mb, MAX_MEMORY_MB),
        ] {
            problems.require((1..=most).contains(&value), field, format!("must be from 1 to {most}"));
        }
        let message = format!("an exercise can have at most {MAX_TESTS} tests");
        let count: usize = self.tests().map(|listed| listed.test.cases.as_ref().map_or(1, Vec::len)).sum();
        problems.require(count <= MAX_TESTS, "visibleTests", message);
    }

    fn check_files(&self, problems: &mut Problems) {
        problems.require(self.entry_file.ends_with(".py"), "entryFile", "must end in `.py`");
        let mut files = vec![(&self.entry_file, "entryFile".to_owned())];
        files.extend(self.starter_files.keys().map(|path| (path, "starterFiles".to_owned())));
        for (index, fixture) in self.fixtures.iter().enumerate() {
            let Fixture { path, content, url, .. } = fixture;
            let field = format!("fixtures[{index}]");
            problems.require(content.is_some() != url.is_some(), &field, "give either `content` or `url`");
            files.push((path, format!("{field}.path")));
        }
        let shared: BTreeSet<&str> = files.iter().map(|(path, _)| path.as_str()).collect();
        let mut seen = BTreeSet::new();
        for (path, field) in &files {
            problems.require(seen.insert(path), field, format!("`{path}` is given twice"));
        }
        for listed in self.tests() {
            if let Some(path) = &listed.test.file {
                let field = format!("{}.file", listed.path());
                problems.require(path.ends_with(".py"), &field, "must end in `.py`");
                problems.require(!shared.contains(path.as_str()), &field, "a fixture or learner's file has this path");
                files.push((path, field));
            }
        }
        for (path, field) in files {
            let under_a_file = path.match_indices('/').any(|(end, _)| shared.contains(&path[..end]));
            problems.require(!under_a_file, &field, format!("a folder of `{path}` is also a file"));
            problems.path(path, field);
        }
    }
}
