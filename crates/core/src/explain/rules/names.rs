//! Names that have no value where they are used.

use crate::explain::case::{Case, quoted};
use crate::explain::outline::{Binding, Operation};
use crate::phrase;
use crate::phrase::Phrase;

const FOREIGN_NAMES: [(&str, &str); 6] =
    [("true", "True"), ("false", "False"), ("none", "None"), ("null", "None"), ("nil", "None"), ("this", "self")];
const METHODS: [&str; 12] =
    ["append", "count", "extend", "index", "insert", "join", "lower", "pop", "remove", "split", "strip", "upper"];
/// Comparing names takes the product of their lengths.
const MAX_COMPARED_BYTES: usize = 64;

/// How many slips of the finger lie between two names, if they are few enough to be slips.
pub(super) fn slips(written: &str, meant: &str) -> Option<usize> {
    let longest = written.len().max(meant.len());
    if written == meant || longest > MAX_COMPARED_BYTES {
        return None;
    }
    let [written, meant] = [written, meant].map(|name| name.to_lowercase().replace('_', ""));
    let allowed = match longest {
        0..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    Some(strsim::osa_distance(&written, &meant)).filter(|distance| *distance <= allowed)
}

fn nearest<'b, 'a>(name: &str, bindings: impl Iterator<Item = &'b Binding<'a>>) -> Option<&'b Binding<'a>> {
    let near = bindings.filter_map(|binding| Some((slips(name, binding.name)?, binding)));
    near.min_by_key(|(distance, _)| *distance).map(|(_, binding)| binding)
}

/// A name that a test looked for in the learner's entry file.
fn wanted<'c>(case: &Case<'c, '_>) -> Option<&'c str> {
    let entry = case.program.entry_file.strip_suffix(".py")?;
    let imported = || case.error("ImportError: cannot import name '{}' from '{}'");
    let read = || case.error("AttributeError: module '{}' has no attribute '{}'").map(|[module, name]| [name, module]);
    let used = || case.error("NameError: name '{}' is not defined").map(|[name]| [name, entry]);
    let [name, module] = imported().or_else(read).or_else(used)?;
    (case.line().is_none() && module == entry).then_some(name)
}

/// A name that the learner's own code used.
fn undefined<'c>(case: &Case<'c, '_>) -> Option<&'c str> {
    let [name] = case.line().and(case.error("NameError: name '{}' is not defined"))?;
    Some(name)
}

/// A local variable that was read too early, and the places that give it a value.
fn unbound<'c, 'a>(case: &Case<'c, 'a>) -> Option<(&'c str, Vec<&'c Binding<'a>>)> {
    let [name] = case.error("UnboundLocalError: cannot access local variable '{}'")?;
    let locals = case.outline().bindings_of(Some(case.function()?));
    Some((name, locals.filter(|binding| binding.name == name).collect()))
}

pub fn wanted_name_nested(case: &Case) -> Option<Phrase> {
    let name = wanted(case)?;
    let parent = case.outline().functions.iter().find(|function| function.name == name)?.parent?;
    Some(phrase!("explain-wanted-name-nested", name = name, parent = parent))
}

pub fn wanted_name_misspelt(case: &Case) -> Option<Phrase> {
    let name = wanted(case)?;
    let written = nearest(name, case.outline().bindings_of(None))?;
    Some(phrase!("explain-wanted-name-misspelt", name = name, written = written.name, line = written.line))
}

pub fn wanted_name_missing(case: &Case) -> Option<Phrase> {
    Some(phrase!("explain-wanted-name-missing", name = quoted(wanted(case)?)))
}

pub fn foreign_name(case: &Case) -> Option<Phrase> {
    let name = undefined(case)?;
    let (written, meant) = FOREIGN_NAMES.into_iter().find(|(written, _)| name.eq_ignore_ascii_case(written))?;
    Some(phrase!("explain-foreign-spelling", written = &name[..written.len()], meant = meant))
}

pub fn missing_import(case: &Case) -> Option<Phrase> {
    let name = undefined(case)?;
    let [_] = case.error("{}id you forget to import")?;
    let is_used_as_module = case.line_text()?.contains(&format!("{name}."));
    is_used_as_module.then(|| phrase!("explain-missing-import", name = name))
}

pub fn missing_self(case: &Case) -> Option<Phrase> {
    let name = undefined(case)?;
    let is_attribute = case.suggestion()?.strip_prefix("self.")? == name;
    is_attribute.then(|| phrase!("explain-missing-self", name = name))
}

pub fn defined_later(case: &Case) -> Option<Phrase> {
    let name = undefined(case)?;
    let first = case.outline().bindings_of(None).find(|binding| binding.name == name)?;
    let top_level =
        case.fault?.traceback.iter().find(|frame| frame.function == "<module>" && frame.file == case.path());
    let reached = top_level.map(|frame| frame.line).or(case.line().filter(|_| case.function().is_none()))?;
    (first.line > reached).then(|| phrase!("explain-defined-later", name = name, line = first.line))
}

pub fn misspelt_name(case: &Case) -> Option<Phrase> {
    let name = undefined(case)?;
    let outline = case.outline();
    // A short name is one slip away from many, so only a parameter or a change of case is a fair guess.
    let is_parameter = |other| case.function().is_some_and(|function| function.parameters.contains(&other));
    let in_reach = outline.bindings_of(case.function()).chain(outline.bindings_of(None));
    let fair =
        in_reach.filter(|other| name.len() > 3 || other.name.eq_ignore_ascii_case(name) || is_parameter(other.name));
    let own = nearest(name, fair);
    // Python's guesses at built-in names are often far off: `id` for `i`, `set` for `seq`.
    let built_in = || case.suggestion().filter(|meant| name.len().min(meant.len()) > 3 && slips(name, meant).is_some());
    let meant = own.map(|binding| binding.name).or_else(built_in)?;
    Some(phrase!("explain-misspelt-name", name = name, meant = meant))
}

pub fn method_as_function(case: &Case) -> Option<Phrase> {
    let name = undefined(case).filter(|name| METHODS.contains(name))?;
    let is_called = |operation: &Operation| matches!(operation, Operation::Call(callee) if callee.name == name);
    case.operations().any(is_called).then(|| phrase!("explain-method-as-function", name = name))
}

pub fn local_to_another_function(case: &Case) -> Option<Phrase> {
    let name = undefined(case)?;
    let outline = case.outline();
    let mut bindings = outline.bindings.iter().filter(|binding| binding.name == name);
    let scope = bindings.next()?.scope.filter(|_| bindings.all(|binding| binding.scope.is_some()))?;
    let owner = outline.functions.iter().find(|function| *function.lines.start() == scope)?;
    let is_elsewhere = !owner.lines.contains(&case.line()?);
    is_elsewhere.then(|| phrase!("explain-local-to-another-function", name = name, function = owner.name))
}

pub fn not_a_parameter(case: &Case) -> Option<Phrase> {
    let name = quoted(undefined(case)?);
    let function = case.function().filter(|function| !function.parameters.is_empty())?;
    let parameters = quoted(&function.parameters.join(", "));
    Some(phrase!("explain-not-a-parameter", name = name, function = function.name, parameters = parameters))
}

pub fn undefined_name(case: &Case) -> Option<Phrase> {
    Some(phrase!("explain-undefined-name", name = quoted(undefined(case)?)))
}

pub fn loop_never_ran(case: &Case) -> Option<Phrase> {
    let ((name, bindings), line) = (unbound(case)?, case.line()?);
    let first = bindings.first()?.line;
    let skipped = case.outline().loops.iter().find(|each| *each.lines.start() == first && !each.is_while)?;
    (*skipped.lines.end() < line)
        .then(|| phrase!("explain-loop-never-ran", name = name, line = first, over = quoted(skipped.head)))
}

pub fn global_assigned_locally(case: &Case) -> Option<Phrase> {
    let (name, _) = unbound(case)?;
    let is_global = case.outline().bindings_of(None).any(|binding| binding.name == name);
    is_global.then(|| phrase!("explain-global-assigned-locally", name = name))
}

pub fn assignment_skipped(case: &Case) -> Option<Phrase> {
    let ((name, bindings), line) = (unbound(case)?, case.line()?);
    // `count += 1` could not have given the first value either.
    let is_increase = |at: u32| {
        let lines = at..=at;
        case.outline().operations_in(&lines).any(|(_, operation)| matches!(operation, Operation::Increase { .. }))
    };
    let first = bindings
        .iter()
        .take_while(|binding| binding.line < line)
        .take(100)
        .find(|binding| !is_increase(binding.line))?;
    Some(phrase!("explain-assignment-skipped", name = name, line = first.line))
}

pub fn misspelt_local(case: &Case) -> Option<Phrase> {
    let ((name, bindings), line) = (unbound(case)?, case.line()?);
    // `conter += 1` makes a local variable of the slip, so Python suggests nothing.
    let earlier = case.outline().bindings_of(case.function()).filter(|binding| binding.line < line);
    let meant = nearest(name, earlier).filter(|_| bindings.len() == 1 && name.len() > 3)?.name;
    Some(phrase!("explain-misspelt-name", name = name, meant = meant))
}

pub fn no_starting_value(case: &Case) -> Option<Phrase> {
    Some(phrase!("explain-no-starting-value", name = unbound(case)?.0))
}

pub fn unknown_module(case: &Case) -> Option<Phrase> {
    let [name] = case.error("ModuleNotFoundError: No module named '{}'")?;
    Some(phrase!("explain-unknown-module", name = quoted(name)))
}
