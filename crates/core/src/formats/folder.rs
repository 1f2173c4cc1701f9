//! Our own layout: a TOML manifest with the fields of the JSON format, and ordinary files for the long ones.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::Imported;
use super::manifest::{Manifest, line_at};
use super::reader::{Reader, has_cases, is_test_file, suite};
use crate::exercise::{DEFAULT_ENTRY_FILE, Exercise, Files, Fixture};
use crate::learner_tests::has_asserts;

pub const MANIFEST: &str = "exercise.toml";

pub fn read(name: &str, reader: &mut Reader) -> Option<Imported> {
    let text = reader.text(MANIFEST)?;
    let table: toml::Table = toml::from_str(&text)
        .map_err(|error| {
            reader.flag(MANIFEST, error.span().map(|span| line_at(text.as_bytes(), span.start)), error.message())
        })
        .ok()?;
    if let Some((field, _)) = table.iter().find(|(_, value)| !is_finite(value)) {
        let advice = "write a test's values as Python, in `argsLiteral` or `expectedLiteral`";
        reader.flag(MANIFEST, None, format!("`{field}` has `inf` or `nan`, which JSON cannot hold; {advice}"));
        return None;
    }
    let mut folder = Folder {
        fields: table.into_iter().map(|(key, value)| (key, to_json(value))).collect(),
        manifest: Manifest { file: MANIFEST.into(), text },
        origins: BTreeMap::new(),
        reader,
    };
    folder.fields.entry("id").or_insert(name.into());
    folder.add_instructions();
    folder.add_code();
    folder.fill_in_listed_files();
    folder.add_tests("hidden_tests/", "hiddenTests");
    folder.add_tests("tests/", "visibleTests");
    for path in folder.reader.unread("data/") {
        let fixture = folder.reader.fixture(&path);
        folder.push("fixtures", json!(fixture));
    }
    let Folder { fields, manifest, origins, reader } = folder;
    let imported = reader.import(manifest, Value::Object(fields), origins)?;
    let unused = reader.unread("").into_iter().filter(|path| !is_accounted_for(path, &imported)).collect();
    Some(Imported { unused, ..imported })
}

fn is_accounted_for(path: &str, imported: &Imported) -> bool {
    let Exercise { fixtures, packages, .. } = &imported.exercise;
    let mut urls = fixtures.iter().filter_map(|fixture| fixture.url.as_ref()).chain(packages);
    let is_linked = || imported.exercise.instructions.in_language("en").contains(path);
    imported.is_learner_file(path) || path.starts_with("README") || urls.any(|url| url.ends_with(path)) || is_linked()
}

fn is_finite(value: &toml::Value) -> bool {
    match value {
        toml::Value::Float(number) => number.is_finite(),
        toml::Value::Array(items) => items.iter().all(is_finite),
        toml::Value::Table(table) => table.values().all(is_finite),
        _ => true,
    }
}

fn to_json(value: toml::Value) -> Value {
    match value {
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(to_json).collect(),
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, to_json(value))).collect(),
        plain => json!(plain),
    }
}

struct Folder<'a, 'b> {
    fields: Map<String, Value>,
    manifest: Manifest,
    origins: BTreeMap<String, String>,
    reader: &'a mut Reader<'b>,
}

impl Folder<'_, '_> {
    fn set(&mut self, field: &str, file: &str, value: Value) {
        if self.fields.insert(field.into(), value).is_some() {
            let message = format!("`{field}` is given twice, once by `{file}`; keep one");
            self.reader.flag(MANIFEST, self.manifest.line_of(field), message);
        }
        self.origins.insert(field.into(), file.into());
    }

    /// Returns the new item's index. A field that is no list is reported with the manifest's other faults.
    fn push(&mut self, list: &str, item: Value) -> Option<usize> {
        let items = self.fields.entry(list).or_insert(json!([])).as_array_mut()?;
        items.push(item);
        Some(items.len() - 1)
    }

    fn add_instructions(&mut self) {
        let mut texts = BTreeMap::new();
        for path in self.reader.unread("") {
            let lowered = path.to_lowercase();
            if lowered.starts_with("instructions.") && lowered.ends_with(".md") {
                let language = path.get("instructions.".len()..path.len() - ".md".len()).unwrap_or_default();
                texts.insert(language.to_owned(), self.reader.text(&path).unwrap_or_default());
            }
        }
        let value = match texts.remove("") {
            None if texts.is_empty() => return,
            Some(text) if texts.is_empty() => json!(text),
            default => {
                // Beside `instructions.en.md`, the plain file is in some other, undetermined language.
                let language = if texts.contains_key("en") { "und" } else { "en" };
                texts.extend(default.map(|text| (language.to_owned(), text)));
                json!(texts)
            }
        };
        self.set("instructions", "instructions.md", value);
    }

    fn add_code(&mut self) {
        for (field, file) in [("starterCode", "starter.py"), ("solution", "solution.py")] {
            if self.reader.has(file) {
                let code = self.reader.code(file);
                self.set(field, file, code.into());
            }
        }
        let entry_file = self.fields.get("entryFile").and_then(Value::as_str).unwrap_or(DEFAULT_ENTRY_FILE).to_owned();
        let mut starter = self.files_in("starter/");
        if let Some(code) = starter.remove(&entry_file) {
            self.set("starterCode", &format!("starter/{entry_file}"), code.into());
        } else if !starter.is_empty() && !self.fields.contains_key("starterCode") {
            self.reader.flag(
                MANIFEST,
                None,
                format!("`starter/` has no `{entry_file}`; set `entryFile` to the file that Run runs"),
            );
        }
        if !starter.is_empty() {
            self.set("starterFiles", "starter", json!(starter));
        }
        let solved = self.files_in("solution/");
        if !solved.is_empty() {
            self.set("solution", &format!("solution/{entry_file}"), json!(solved));
        }
    }

    fn files_in(&mut self, folder: &str) -> Files {
        self.reader
            .unread(folder)
            .iter()
            .map(|path| (path[folder.len()..].to_owned(), self.reader.code(path)))
            .collect()
    }

    /// A suite without `source`, or a fixture without `content` or `url`, means the file at its path.
    fn fill_in_listed_files(&mut self) {
        for (list, key, contents) in
            [("visibleTests", "file", "source"), ("hiddenTests", "file", "source"), ("fixtures", "path", "content")]
        {
            let items = self.fields.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
            for (index, item) in items.enumerate().filter(|(_, item)| item[contents].is_null() && item["url"].is_null())
            {
                let Some(path) = item[key].as_str().map(String::from) else {
                    continue;
                };
                item[contents] = "".into();
                if !self.reader.has(&path) {
                    let field = format!("{list}[{index}].{key}");
                    self.reader.flag(
                        MANIFEST,
                        self.manifest.line_of(&field),
                        format!("{field}: the folder has no file `{path}`"),
                    );
                } else if list == "fixtures" {
                    let Fixture { content, is_binary, .. } = self.reader.fixture(&path);
                    (item["content"], item["isBinary"]) = (json!(content), json!(is_binary));
                    if path.starts_with("hidden_tests/") {
                        item["hidden"] = true.into();
                    }
                } else {
                    item["source"] = self.reader.code(&path).into();
                    self.origins.insert(format!("{list}[{index}].source"), path);
                }
            }
        }
    }

    fn add_tests(&mut self, folder: &str, list: &str) {
        for path in self.reader.unread(folder) {
            let source = if path.ends_with(".py") { self.reader.code(&path) } else { String::new() };
            let asserts = has_asserts(&source);
            let holds_tests = asserts || source.lines().any(|line| line.trim_start().starts_with("def test_"));
            if holds_tests && !is_test_file(&path) {
                let message = "its tests would never run; start its name with `test_`, or list it under `[[fixtures]]`";
                self.reader.flag(&path, None, message);
            }
            let test = if is_test_file(&path) && has_cases(&source) {
                Some(("source", json!(suite(&path, source))))
            } else {
                asserts
                    .then(|| ("code", json!({ "name": path[folder.len()..].trim_end_matches(".py"), "code": source })))
            };
            if let Some((field, test)) = test {
                let index = self.push(list, test);
                self.origins.extend(index.map(|index| (format!("{list}[{index}].{field}"), path)));
            } else {
                let fixture = Fixture { hidden: list == "hiddenTests", ..self.reader.fixture(&path) };
                self.push("fixtures", json!(fixture));
            }
        }
    }
}
