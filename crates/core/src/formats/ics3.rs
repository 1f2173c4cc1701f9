//! The folders of the ICS3 Student Tester.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Imported;
use super::manifest::Manifest;
use super::reader::{Reader, title_from};

pub const CONFIG: &str = "test-config.json";
pub const PROGRAM: &str = "main.py";
pub const INSTRUCTIONS: &str = "instructions.md";

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Config {
    test_type: Option<String>,
    constraints: Vec<Value>,
    tests: Vec<Map<String, Value>>,
}

pub fn read(name: &str, reader: &mut Reader) -> Option<Imported> {
    let (manifest, value) =
        if reader.has(CONFIG) { reader.json(CONFIG)? } else { (Manifest::opaque(PROGRAM), json!({})) };
    let config: Config = serde_path_to_error::deserialize(value)
        .map_err(|error| reader.flag(CONFIG, manifest.line_of(&error.path().to_string()), error.to_string()))
        .ok()?;
    let (needed, fields, settings) = match config.test_type.unwrap_or_else(|| "io".into()).to_lowercase().as_str() {
        "io" => {
            ("expectedOutput", &["input", "expectedOutput"][..], json!({ "match": "trimmed", "includePrompts": true }))
        }
        "function" => {
            ("functionName", &["functionName", "args", "expectedResult", "expectedType"][..], json!({ "args": [] }))
        }
        other => {
            reader.flag(
                CONFIG,
                manifest.line_of("testType"),
                format!("testType: `{other}` is neither `io` nor `function`"),
            );
            return None;
        }
    };
    let mut tests = Vec::new();
    for (index, given) in config.tests.into_iter().enumerate() {
        if !given.contains_key(needed) {
            let path = format!("tests[{index}]");
            reader.flag(
                CONFIG,
                manifest.line_of(&path),
                format!("{path}: it has no `{needed}`; add it, or change `testType`"),
            );
            continue;
        }
        let mut test = settings.clone();
        test["name"] = format!("Test {}", index + 1).into();
        for (field, value) in given.into_iter().filter(|(field, _)| fields.contains(&field.as_str())) {
            test[field] = value;
        }
        tests.push(test);
    }
    let mut exercise = json!({
        "id": name,
        "title": title_from(name),
        "instructions": reader.optional_text(INSTRUCTIONS).unwrap_or_default(),
        "entryFile": PROGRAM,
        "starterCode": if reader.has(PROGRAM) { reader.code(PROGRAM) } else { String::new() },
        "visibleTests": tests,
        "constraints": config.constraints,
    });
    // The program can open whatever lies in its folder. A module that nothing names may be the teacher's answer.
    let mentions = format!("{} {}", exercise["starterCode"], exercise["instructions"]);
    let is_given = |path: &String| {
        path.strip_suffix(".py").is_none_or(|module| {
            [format!("import {module}"), format!("from {module} "), path.clone()]
                .iter()
                .any(|form| mentions.contains(form))
        })
    };
    exercise["fixtures"] =
        reader.unread("").into_iter().filter(is_given).map(|path| json!(reader.fixture(&path))).collect();
    // Under our name for the list, a fault in a test is found on its own line.
    let manifest = Manifest { text: manifest.text.replacen("\"tests\"", "\"visibleTests\"", 1), ..manifest };
    reader.import(manifest, exercise, [("starterCode".into(), PROGRAM.into())].into())
}
