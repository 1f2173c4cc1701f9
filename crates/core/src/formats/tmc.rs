//! The Python exercises of TMC, Test My Code.

use yaml_rust2::{Yaml, YamlLoader};

use super::manifest::Manifest;
use super::markers::Marked;
use super::reader::{Reader, fixture, has_cases, suite, title_from};
use super::{Imported, is_clutter};
use crate::exercise::{Exercise, Files, Fixture, Framework, Solution, Test};

pub const PROJECT: &str = ".tmcproject.yml";
/// For each test, where the project sets no limit.
const TIMEOUT_MS: u32 = 10_000;

/// What `.tmcproject.yml` says.
#[derive(Clone, Debug, Default)]
pub struct Project {
    timeout_ms: Option<u32>,
    extra_student_files: Vec<String>,
    extra_exercise_files: Vec<String>,
    no_tests: bool,
}

impl Project {
    fn read(reader: &mut Reader) -> Option<Self> {
        let documents = YamlLoader::load_from_str(&reader.optional_text(PROJECT).unwrap_or_default())
            .map_err(|error| reader.flag(PROJECT, Some(error.marker().line() as u32), error.info()))
            .ok()?;
        let settings = documents.first().unwrap_or(&Yaml::Null);
        let paths = |key: &str| {
            let listed = settings[key].as_vec().into_iter().flatten().filter_map(Yaml::as_str);
            listed.map(|path| path.trim_start_matches("./").trim_end_matches('/').to_owned()).collect()
        };
        let timeout = &settings["tests_timeout_ms"];
        let timeout_ms = timeout.as_i64().and_then(|limit| limit.try_into().ok());
        if timeout_ms.is_none() && !matches!(timeout, Yaml::BadValue | Yaml::Null) {
            reader.flag(PROJECT, None, "tests_timeout_ms: give a whole number of milliseconds");
        }
        Some(Self {
            timeout_ms,
            extra_student_files: paths("extra_student_files"),
            extra_exercise_files: paths("extra_exercise_files"),
            no_tests: !matches!(settings["no-tests"], Yaml::BadValue | Yaml::Null | Yaml::Boolean(false)),
        })
    }

    pub fn is_student_file(&self, path: &str) -> bool {
        let within =
            |folder: &str| path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let listed = |paths: &[String]| paths.iter().any(|listed| within(listed));
        let by_default = if path.contains('/') { !within("test") && !within("tmc") } else { path.ends_with(".py") };
        !is_clutter(path) && (listed(&self.extra_student_files) || by_default && !listed(&self.extra_exercise_files))
    }
}

pub fn read(name: &str, reader: &mut Reader) -> Option<Imported> {
    let project = Project::read(reader)?;
    let requirements = reader.optional_text("requirements.txt").unwrap_or_default();
    let requirements = requirements.lines().filter_map(|line| line.split('#').next()).map(str::trim);
    let mut exercise = Exercise {
        id: name.into(),
        title: title_from(name).into(),
        instructions: reader.optional_text("README.md").unwrap_or_default().into(),
        packages: requirements.filter(|line| !line.is_empty()).map(String::from).collect(),
        timeout_ms: project.timeout_ms.unwrap_or(TIMEOUT_MS),
        total_timeout_ms: project.timeout_ms,
        ..Exercise::default()
    };
    let (mut starter, mut solved, mut has_solution) = (Files::new(), Files::new(), false);
    for path in reader.unread("") {
        if !path.ends_with(".py") || path.starts_with("tmc/") {
            exercise.fixtures.push(reader.fixture(&path));
            continue;
        }
        let marked = Marked::new(&reader.code(&path));
        let is_empty_package = path.ends_with("__init__.py") && marked.solution().trim().is_empty();
        if project.is_student_file(&path) && !marked.is_hidden_file && !is_empty_package {
            has_solution |= marked.has_solution();
            starter.extend((!marked.is_solution_file).then(|| (path.clone(), marked.starter())));
            solved.insert(path, marked.solution());
        } else if is_discovered(&path) && has_cases(&marked.solution()) {
            if !project.no_tests {
                add_suites(&mut exercise, &path, &marked);
            }
        } else {
            let source = if marked.is_hidden_file { marked.solution() } else { marked.visible_cases() };
            exercise.fixtures.push(Fixture { hidden: marked.is_hidden_file, ..fixture(&path, source.into_bytes()) });
        }
    }
    let Some(entry_file) = entry_file(&solved, &exercise) else {
        reader.flag("src", None, "there is no Python file for the student to edit; add one, even if empty");
        return None;
    };
    exercise.starter_code = starter.remove(&entry_file).unwrap_or_default();
    exercise.starter_files = starter;
    exercise.solution = has_solution.then_some(Solution::Files(solved));
    exercise.entry_file = entry_file.clone();

    let mut imported = Imported::new(exercise, Manifest::opaque(if reader.has(PROJECT) { PROJECT } else { "test" }));
    imported.origins.extend(["starterCode", "solution"].map(|field| (field.into(), entry_file.clone())));
    Some(Imported { project: Some(project), ..imported })
}

/// unittest's discovery takes `test*.py`.
fn is_discovered(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| name.starts_with("test"))
}

fn add_suites(exercise: &mut Exercise, path: &str, marked: &Marked) {
    let unittest = |source: String| {
        has_cases(&source).then(|| Test { framework: Some(Framework::Unittest), ..suite(path, source) })
    };
    if marked.is_hidden_file {
        exercise.hidden_tests.extend(unittest(marked.solution()));
    } else {
        exercise.visible_tests.extend(unittest(marked.visible_cases()));
        exercise.hidden_tests.extend(marked.hidden_cases().and_then(unittest));
    }
}

/// The student's module that the tests name, or else the first under `src/`.
fn entry_file(files: &Files, exercise: &Exercise) -> Option<String> {
    let is_named = |path: &str| {
        let module = path.trim_end_matches(".py").replace('/', ".");
        exercise.tests().any(|listed| listed.test.source.as_ref().is_some_and(|source| source.contains(&module)))
    };
    files.keys().min_by_key(|path| (!path.starts_with("src/"), !is_named(path))).cloned()
}
