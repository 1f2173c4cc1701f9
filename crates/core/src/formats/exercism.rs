//! Exercism's layout, as in its track's repository or as its own client downloads it.

use serde::Deserialize;

use super::Imported;
use super::manifest::Manifest;
use super::reader::{Reader, has_cases, suite, title_from};
use crate::exercise::{Exercise, Files, Solution, Text};

/// The slowest model solution of the Python track needs about 4 s.
const TIMEOUT_MS: u32 = 30_000;
const MEMORY_LIMIT_MB: u32 = 512;

#[derive(Deserialize)]
struct Config {
    files: Listed,
    #[serde(default)]
    blurb: String,
}

#[derive(Deserialize)]
struct Listed {
    solution: Vec<String>,
    test: Vec<String>,
    #[serde(default, alias = "exemplar")]
    example: Vec<String>,
    #[serde(default)]
    editor: Vec<String>,
}

pub fn read(name: &str, reader: &mut Reader) -> Option<Imported> {
    let config_file = if reader.has(".meta/config.json") { ".meta/config.json" } else { ".exercism/config.json" };
    let config = serde_json::from_value(reader.json(config_file)?.1);
    let Config { files, blurb } = config.map_err(|error| reader.flag(config_file, None, error.to_string())).ok()?;
    let Some((entry_file, further)) = files.solution.split_first() else {
        reader.flag(config_file, None, "`files.solution` names no file");
        return None;
    };
    let examples: Vec<&String> =
        files.example.iter().filter(|path| config_file.starts_with(".meta") || reader.has(path)).collect();
    let solved: Files =
        files.solution.iter().zip(&examples).map(|(path, example)| (path.clone(), reader.code(example))).collect();
    let mut exercise = Exercise {
        id: name.into(),
        title: title_from(name).into(),
        instructions: instructions(reader).into(),
        hints: hints(
            &reader.optional_text(".docs/hints.md").or_else(|| reader.optional_text("HINTS.md")).unwrap_or_default(),
        ),
        entry_file: entry_file.clone(),
        starter_code: reader.code(entry_file),
        starter_files: further.iter().map(|path| (path.clone(), reader.code(path))).collect(),
        solution: (!solved.is_empty()).then_some(Solution::Files(solved)),
        timeout_ms: TIMEOUT_MS,
        memory_limit_mb: MEMORY_LIMIT_MB,
        // The blurb is the only place that marks an exercise whose stub already works.
        starter_passes: blurb.starts_with("Refactor"),
        ..Exercise::default()
    };
    for path in &files.test {
        match reader.code(path) {
            source if has_cases(&source) => exercise.visible_tests.push(suite(path, source)),
            _ => exercise.fixtures.push(reader.fixture(path)),
        }
    }
    exercise.fixtures.extend(files.editor.iter().map(|path| reader.fixture(path)));
    // Not every helper is listed.
    let helpers = reader.unread("").into_iter().filter(|path| !path.ends_with(".md"));
    exercise.fixtures.extend(helpers.map(|path| reader.fixture(&path)));

    let mut imported = Imported::new(exercise, Manifest::opaque(config_file));
    imported.origins.insert("starterCode".into(), entry_file.clone());
    imported.origins.extend(examples.first().map(|&path| ("solution".into(), path.clone())));
    Some(imported)
}

fn instructions(reader: &mut Reader) -> String {
    let parts = [".docs/introduction.md", ".docs/instructions.md", ".docs/instructions.append.md", "README.md"];
    let texts: Vec<String> = parts.iter().filter_map(|path| reader.optional_text(path)).collect();
    // Exercism hides an appendix's heading, too.
    texts.iter().map(|text| text.trim_start_matches("# Instructions append").trim()).collect::<Vec<_>>().join("\n\n")
}

/// One hint for each section. Every one gets the link definitions that it uses, which sit at the file's end.
fn hints(markdown: &str) -> Vec<Text> {
    let (links, prose): (Vec<&str>, Vec<&str>) =
        markdown.lines().partition(|line| line.starts_with('[') && line.contains("]: "));
    let prose = format!("\n{}", prose.join("\n"));
    let sections = prose.split("\n## ").enumerate().filter_map(|(index, section)| {
        let (heading, body) = section.trim_start().split_once('\n')?;
        let hint =
            if index == 0 { body.trim().to_owned() } else { format!("**{}**\n\n{}", heading.trim(), body.trim()) };
        let lowered = hint.to_lowercase();
        let used = links
            .iter()
            .filter(|link| link.split_once(": ").is_some_and(|(label, _)| lowered.contains(&label.to_lowercase())));
        let definitions: String = used.flat_map(|link| ["\n\n", link]).collect();
        (!body.trim().is_empty()).then(|| Text::from(hint + &definitions))
    });
    sections.collect()
}
