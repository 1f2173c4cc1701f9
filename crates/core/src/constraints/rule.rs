//! One constraint: whether it is kept, and how to say it.

use std::collections::BTreeSet;

use ruff_text_size::TextSize;

use super::facts::{Construct, Definition, Facts, external_paths};
use super::meanings::is_builtin;
use super::target::{Target, is_within};
use crate::exercise::{Constraint, ConstraintKind};
use crate::phrase;
use crate::phrase::Phrase;

/// Offsets, each with the index of its file.
pub(super) type Spots = BTreeSet<(usize, TextSize)>;

/// An editor cannot usefully mark more, and hosts store the result.
const MAX_SPOTS: usize = 50;

pub(super) struct Rule<'a> {
    constraint: &'a Constraint,
    demand: Demand<'a>,
}

enum Demand<'a> {
    AtMost(usize, Vec<Target>),
    AtLeast(usize, Vec<Target>),
    Each(Vec<Target>),
    /// On these functions and classes, or on all.
    Docstrings(Option<&'a [String]>),
    OnlyLibraries(&'a [String]),
    OnlyBuiltins(&'a [String]),
}

impl<'a> Rule<'a> {
    pub fn new(constraint: &'a Constraint) -> Result<Self, String> {
        let (words, names) = (constraint.target.as_slice(), constraint.names());
        let whole = || words.iter().map(|word| Target::parse(word)).collect::<Result<Vec<_>, _>>();
        let named = |names: &[String], is_forbidden| {
            let pairs = words.iter().flat_map(|word| names.iter().map(move |name| (word, name)));
            pairs.map(|(word, name)| Target::named(word, name, is_forbidden)).collect::<Result<Vec<_>, _>>()
        };
        let count = constraint.count().unwrap_or(0) as usize;
        let demand = match (constraint.kind, names) {
            (ConstraintKind::Max, _) => Demand::AtMost(count, whole()?),
            (ConstraintKind::Min, _) => Demand::AtLeast(count, whole()?),
            (ConstraintKind::Forbidden, None) => Demand::AtMost(0, whole()?),
            (ConstraintKind::Forbidden, Some(names)) => Demand::AtMost(0, named(names, true)?),
            (ConstraintKind::Required, _) if words == ["docstring"] => Demand::Docstrings(names),
            (ConstraintKind::Required, None) => Demand::AtLeast(1, whole()?),
            (ConstraintKind::Required, Some(names)) => Demand::Each(named(names, false)?),
            (ConstraintKind::Allowed, _) if words == ["builtin"] => Demand::OnlyBuiltins(names.unwrap_or_default()),
            (ConstraintKind::Allowed, _) => Demand::OnlyLibraries(names.unwrap_or_default()),
        };
        let unknown = names
            .into_iter()
            .flatten()
            .find(|name| words == ["builtin"] && !is_builtin(name.trim_end_matches(['(', ')'])));
        match unknown {
            Some(name) => Err(format!("`{name}` is not one of Python's built-in functions or types")),
            None => Ok(Self { constraint, demand }),
        }
    }

    /// `None` if the rule is kept; otherwise where it is broken, which is nowhere if something is missing.
    pub fn breach(&self, files: &[Facts], own_modules: &[&str]) -> Option<Spots> {
        let spots = |find: &dyn Fn(&Facts) -> BTreeSet<TextSize>| -> Spots {
            files
                .iter()
                .enumerate()
                .flat_map(|(file, facts)| find(facts).into_iter().map(move |at| (file, at)))
                .collect()
        };
        // Kept apart for each target, since two of a sum may start at one offset.
        let all = |targets: &[Target], strictly| {
            let mut found: Vec<_> =
                targets.iter().flat_map(|target| spots(&|facts| target.find(facts, strictly))).collect();
            found.sort();
            found
        };
        let is_missing = |target| all(std::slice::from_ref(target), false).is_empty();
        let (lacks_something, excess) = match &self.demand {
            Demand::AtMost(most, targets) => (false, all(targets, *most == 0).into_iter().skip(*most).collect()),
            Demand::AtLeast(least, targets) => (all(targets, false).len() < *least, Spots::new()),
            Demand::Each(targets) => (targets.iter().any(is_missing), Spots::new()),
            Demand::Docstrings(names) => {
                let is_defined =
                    |name: &String| files.iter().flat_map(|facts| &facts.definitions).any(|found| found.name == name);
                let lacks = match names {
                    Some(names) => !names.iter().all(is_defined),
                    None => is_missing(&Target::Constructs(&[Construct::Docstring])),
                };
                let is_meant = |found: &Definition| {
                    names.map_or(!found.name.starts_with("__"), |names| names.iter().any(|name| name == found.name))
                };
                (
                    lacks,
                    spots(&|facts| {
                        facts
                            .definitions
                            .iter()
                            .filter(|found| is_meant(found) && !found.has_docstring)
                            .map(|found| found.at)
                            .collect()
                    }),
                )
            }
            Demand::OnlyLibraries(names) => (false, spots(&|facts| other_libraries(facts, names, own_modules))),
            Demand::OnlyBuiltins(names) => (false, spots(&|facts| other_builtins(facts, names))),
        };
        (lacks_something || !excess.is_empty()).then(|| excess.into_iter().take(MAX_SPOTS).collect())
    }

    pub fn phrase(&self) -> Phrase {
        let constraint = self.constraint;
        let quoted = |words: &[String]| words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ");
        let is_counted = matches!(constraint.kind, ConstraintKind::Max | ConstraintKind::Min);
        let names = constraint.names().filter(|_| !is_counted);
        let code = quoted(names.unwrap_or(constraint.target.as_slice()));
        // Lets a translation put a word of its own in place of `loop` or `recursion`.
        let target = match (constraint.target.as_slice(), names) {
            ([only], None) => only.as_str(),
            _ => "",
        };
        let id = match &self.demand {
            Demand::AtMost(0, _) => "constraint-forbidden",
            Demand::AtMost(..) => "constraint-max",
            Demand::AtLeast(2.., _) => "constraint-min",
            Demand::Each(targets)
                if targets.iter().all(|target| matches!(target, Target::Defined(_, name) if !is_builtin(name))) =>
            {
                "constraint-define"
            }
            Demand::Each(_) => "constraint-required-each",
            Demand::AtLeast(..) => "constraint-required",
            Demand::Docstrings(None) => "constraint-docstrings",
            Demand::Docstrings(Some(_)) => "constraint-docstrings-on",
            Demand::OnlyLibraries([]) => "constraint-no-libraries",
            Demand::OnlyLibraries(_) => "constraint-only-libraries",
            Demand::OnlyBuiltins([]) => "constraint-no-builtins",
            Demand::OnlyBuiltins(_) => "constraint-only-builtins",
        };
        phrase!(id, target = target, code = code, count = constraint.count().unwrap_or(0))
    }
}

/// With `os.path` allowed, `import os` is fine and `os.remove` is not.
fn other_libraries(facts: &Facts, allowed: &[String], own_modules: &[&str]) -> BTreeSet<TextSize> {
    let is_allowed = |path: &str| {
        let package = path.trim_end_matches(".*");
        allowed.iter().any(|name| is_within(path, name) || is_within(name, package))
            || own_modules.iter().chain(&["__future__"]).any(|name| is_within(path, name))
    };
    let is_in_part = |path: &str| {
        allowed.iter().filter_map(|name| name.split_once('.')).any(|(package, _)| is_within(path, package))
    };
    let imported = facts.imports.iter().filter(|(path, _)| !is_allowed(path)).map(|&(_, at)| at);
    let reached = facts
        .mentions
        .iter()
        .filter(|mention| external_paths(&mention.meanings).any(|path| is_in_part(path) && !is_allowed(path)));
    imported.chain(reached.map(|mention| mention.at)).collect()
}

fn other_builtins(facts: &Facts, allowed: &[String]) -> BTreeSet<TextSize> {
    let is_other =
        |name: &str| is_builtin(name) && !allowed.iter().any(|allowed| allowed.trim_end_matches(['(', ')']) == name);
    let others = facts.mentions.iter().filter(|mention| {
        external_paths(&mention.meanings).filter_map(|path| path.strip_prefix("builtins.")).any(is_other)
    });
    others.map(|mention| mention.at).collect()
}
