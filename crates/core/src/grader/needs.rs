//! What an exercise's own code needs from the sandbox, read from its source.

use std::collections::BTreeSet;

use ruff_python_ast::Stmt;
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};

use crate::exercise::{Exercise, Framework, Test};
use crate::python::Module;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs {
    pub pytest: bool,
    /// The exercise's packages, but for pytest, which we ship.
    pub packages: Vec<String>,
    /// Modules that the setup, the starter or a test imports, other than the exercise's own files.
    pub imports: BTreeSet<String>,
    /// Those of them that code tests import.
    pub test_imports: BTreeSet<String>,
}

impl Needs {
    pub fn of(exercise: &Exercise) -> Self {
        let tests = || exercise.tests().map(|listed| listed.test);
        let starter = exercise.starter();
        let paths = starter.keys().chain(exercise.fixtures.iter().map(|fixture| &fixture.path));
        let local: BTreeSet<&str> = paths.flat_map(|path| path.split(['/', '.'])).chain(["student_solution"]).collect();
        let imports_of = |sources: &mut dyn Iterator<Item = &String>| -> BTreeSet<String> {
            let is_local = |module: &String| module.split('.').next().is_some_and(|top| local.contains(top));
            sources.flat_map(|source| imports(source)).filter(|module| !is_local(module)).collect()
        };
        let test_imports = imports_of(&mut tests().filter_map(|test| test.code.as_ref()));
        let suites = tests().filter_map(|test| test.source.as_ref());
        let mut imports = imports_of(&mut suites.chain(starter.values()).chain([&exercise.setup_code]));
        imports.extend(test_imports.iter().cloned());

        let pytest = imports.contains("pytest")
            || exercise.packages.iter().any(|name| is_pytest(name))
            || tests().any(|test| test.file.is_some() && framework(test) == Framework::Pytest);
        let packages = exercise.packages.iter().filter(|name| !is_pytest(name)).cloned().collect();
        Self { pytest, packages, imports, test_imports }
    }
}

/// Whether a requirement is met by the pytest that we ship.
pub fn is_pytest(requirement: &str) -> bool {
    requirement.trim().split(['=', '>', '<', '~', ' ']).next().is_some_and(|name| name.eq_ignore_ascii_case("pytest"))
}

/// unittest, unless the suite imports pytest or has tests that only pytest would find.
pub(super) fn framework(suite: &Test) -> Framework {
    let source = suite.source.as_deref().unwrap_or_default();
    // A helper that the file calls, or a mixin that it inherits from, is no test.
    let is_helper = |name: &str| {
        let words = source.split(|character: char| !character.is_alphanumeric() && character != '_');
        source.contains("TestCase") && words.filter(|word| *word == name).count() > 1
    };
    let only_pytest_finds = |statement: &Stmt| match statement {
        Stmt::FunctionDef(function) => function.name.starts_with("test") && !is_helper(&function.name),
        Stmt::ClassDef(class) => class.name.starts_with("Test") && class.bases().is_empty() && !is_helper(&class.name),
        _ => false,
    };
    suite.framework.unwrap_or_else(|| {
        let plain_tests =
            Module::parse_leniently(source).is_ok_and(|module| module.body().iter().any(only_pytest_finds));
        if plain_tests || imports(source).contains("pytest") { Framework::Pytest } else { Framework::Unittest }
    })
}

/// For `from a import b`, both `a` and `a.b`, which may be a module.
fn imports(source: &str) -> BTreeSet<String> {
    struct Imports(BTreeSet<String>);

    impl StatementVisitor<'_> for Imports {
        fn visit_stmt(&mut self, statement: &Stmt) {
            match statement {
                Stmt::Import(import) => self.0.extend(import.names.iter().map(|alias| alias.name.to_string())),
                Stmt::ImportFrom(from) if from.level == 0 => {
                    if let Some(module) = &from.module {
                        self.0.insert(module.to_string());
                        self.0.extend(from.names.iter().map(|alias| format!("{module}.{}", alias.name)));
                    }
                }
                _ => walk_stmt(self, statement),
            }
        }
    }

    let mut found = Imports(BTreeSet::new());
    if source.contains("import")
        && let Ok(module) = Module::parse_leniently(source)
    {
        found.visit_body(module.body());
    }
    found.0
}
