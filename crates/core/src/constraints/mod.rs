//! Rules on the code itself, checked on its syntax tree without running anything.
//!
//! [`scopes`] finds where names are bound, [`meanings`] follows them through aliases, [`facts`]
//! lists what a file has, and a [`target`] picks from that list.

mod facts;
mod meanings;
mod rule;
mod scopes;
mod target;

use facts::Facts;
use rule::Rule;

use crate::exercise::{Constraint, Exercise, Files};
use crate::phrase;
use crate::phrase::Phrase;
use crate::python::Module;
use crate::result::{ConstraintResult, Place};

/// One result for each constraint that is switched on. Syntax errors are read past.
pub fn check(exercise: &Exercise, files: &Files) -> Vec<ConstraintResult> {
    let active: Vec<_> = exercise.constraints.iter().filter(|constraint| constraint.is_active()).collect();
    if active.is_empty() {
        return Vec::new();
    }
    let sources: Vec<_> = files.iter().filter(|(path, _)| path.ends_with(".py")).collect();
    let Ok(modules) = sources.iter().map(|(_, source)| Module::parse_leniently(source)).collect::<Result<Vec<_>, _>>()
    else {
        return active.iter().map(|constraint| unchecked(constraint, phrase!("constraint-too-deep"))).collect();
    };
    let facts: Vec<_> = modules.iter().map(Facts::of).collect();
    let own_files = files.keys().chain(exercise.fixtures.iter().map(|fixture| &fixture.path));
    // The entry file's folder is on the path too.
    let beside_entry = exercise.entry_file.trim_end_matches(|character| character != '/');
    let own_files = own_files.flat_map(|path| [path, path.strip_prefix(beside_entry).unwrap_or(path)]);
    let own_modules: Vec<_> = own_files.filter_map(|path| path.strip_suffix(".py")?.split('/').next()).collect();
    let judge = |constraint: &Constraint| {
        // A rule that cannot be read is among the exercise's `code_problems`.
        let rule = Rule::new(constraint).ok()?;
        let breach = rule.breach(&facts, &own_modules);
        let mut places: Vec<_> = breach
            .iter()
            .flatten()
            .map(|&(file, at)| Place { file: sources[file].0.clone(), line: modules[file].lines.line(at) })
            .collect();
        places.dedup();
        let hint = constraint.message.clone().filter(|message| breach.is_some() && !message.is_empty());
        let phrase = rule.phrase();
        Some(ConstraintResult {
            passed: breach.is_none(),
            weight: constraint.weight,
            message: breach
                .map(|_| hint.as_ref().map_or_else(|| phrase.english(), |hint| hint.in_language("en").into())),
            rule: phrase,
            hint,
            line: places.first().map(|place| place.line),
            places,
        })
    };
    active.into_iter().filter_map(judge).collect()
}

/// For files that Python does not compile: the rules that carry marks, all lost.
pub fn unreadable(exercise: &Exercise) -> Vec<ConstraintResult> {
    let weighted =
        exercise.constraints.iter().filter(|constraint| constraint.is_active() && constraint.weight.is_some());
    weighted.map(|constraint| unchecked(constraint, phrase!("constraint-syntax-error"))).collect()
}

/// What is wrong with a constraint as its author wrote it.
pub(crate) fn check_rule(constraint: &Constraint) -> Result<(), String> {
    Rule::new(constraint).map(drop)
}

fn unchecked(constraint: &Constraint, why: Phrase) -> ConstraintResult {
    ConstraintResult {
        passed: false,
        weight: constraint.weight,
        message: Some(why.english()),
        rule: why,
        hint: None,
        line: None,
        places: Vec::new(),
    }
}
