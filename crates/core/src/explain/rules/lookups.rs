//! Items, keys and attributes that are not there.

use crate::explain::case::{Case, quoted};
use crate::explain::outline::Operation;
use crate::phrase;
use crate::phrase::Phrase;

const LIST_ONLY_METHODS: [&str; 9] =
    ["append", "clear", "copy", "extend", "insert", "pop", "remove", "reverse", "sort"];

/// Each `sequence[index]` on the line of an `IndexError`, the index without its spaces.
fn indexings<'a>(case: &Case<'_, 'a>) -> Option<Vec<(&'a str, String)>> {
    let [kind] = case.error("IndexError: {} index out of range")?;
    let all = case.operations().filter_map(|operation| match operation {
        Operation::Index { sequence, index } => Some((*sequence, index.replace(' ', ""))),
        _ => None,
    });
    (kind != "pop").then(|| all.collect())
}

pub fn index_is_length(case: &Case) -> Option<Phrase> {
    let (sequence, _) = indexings(case)?.into_iter().find(|(sequence, index)| *index == format!("len({sequence})"))?;
    Some(phrase!("explain-index-is-length", sequence = quoted(sequence)))
}

pub fn index_into_empty(case: &Case) -> Option<Phrase> {
    let all = indexings(case)?;
    let (sequence, index) = all.first()?;
    let ends = ["0", "-1", &format!("len({sequence})-1")];
    let only_ends = all.iter().all(|(other, index)| other == sequence && ends.contains(&index.as_str()));
    only_ends.then(|| phrase!("explain-index-into-empty", sequence = quoted(sequence), index = quoted(index)))
}

pub fn index_into_shrunk(case: &Case) -> Option<Phrase> {
    let (all, line, outline) = (indexings(case)?, case.line()?, case.outline());
    let around = outline.loops.iter().find(|each| each.lines.contains(&line) && !each.is_while)?;
    let (sequence, _) = all.first()?;
    let removal = outline.removal_from(sequence, &around.lines)?;
    Some(phrase!("explain-index-into-shrunk", sequence = quoted(sequence), line = removal))
}

pub fn index_looks_ahead(case: &Case) -> Option<Phrase> {
    let (sequence, index) = indexings(case)?.into_iter().find(|(_, index)| index.ends_with("+1"))?;
    Some(phrase!("explain-index-looks-ahead", sequence = quoted(sequence), index = quoted(&index)))
}

pub fn index_past_end(case: &Case) -> Option<Phrase> {
    let all = indexings(case)?;
    let (sequence, _) = all.first()?;
    let is_only_one = all.iter().all(|(other, _)| other == sequence);
    is_only_one.then(|| phrase!("explain-index-past-end", sequence = quoted(sequence)))
}

pub fn empty_collection(case: &Case) -> Option<Phrase> {
    let [function] = case.any_error(&["ValueError: {}() iterable argument is empty", "IndexError: {} from empty "])?;
    Some(phrase!("explain-empty-collection", function = quoted(function)))
}

pub fn index_out_of_range(case: &Case) -> Option<Phrase> {
    let [_] = case.error("IndexError: {} out of range")?;
    Some(phrase!("explain-index-out-of-range"))
}

pub fn index_not_whole(case: &Case) -> Option<Phrase> {
    let [_, kind] = case.any_error(&[
        "TypeError: {} indices must be integers or slices, not {}",
        "TypeError: {} indices must be integers, not '{}'",
    ])?;
    Some(match kind {
        "float" => phrase!("explain-float-for-whole-number"),
        _ => phrase!("explain-index-not-whole", kind = quoted(kind)),
    })
}

pub fn missing_key(case: &Case) -> Option<Phrase> {
    let [key] = case.error("KeyError: {}")?;
    let is_lookup = case.operations().any(|operation| matches!(operation, Operation::Index { .. }));
    is_lookup.then(|| phrase!("explain-missing-key", key = quoted(key)))
}

pub fn missing_item(case: &Case) -> Option<Phrase> {
    let [_, method] = case.error("ValueError: {}.{}(x): x not in ")?;
    Some(phrase!("explain-missing-item", method = quoted(method)))
}

pub fn missing_file(case: &Case) -> Option<Phrase> {
    let [_, path] = case.error("FileNotFoundError: {} No such file or directory: {}")?;
    Some(phrase!("explain-missing-file", path = quoted(path)))
}

pub fn list_method_on_tuple(case: &Case) -> Option<Phrase> {
    let [method] = case.error("AttributeError: 'tuple' object has no attribute '{}'")?;
    LIST_ONLY_METHODS.contains(&method).then(|| phrase!("explain-list-method-on-tuple", method = method))
}

pub fn missing_attribute(case: &Case) -> Option<Phrase> {
    let [owner, name] = case.any_error(&[
        "AttributeError: '{}' object has no attribute '{}'",
        "AttributeError: module '{}' has no attribute '{}'",
    ])?;
    let (owner, name) = (quoted(owner), quoted(name));
    Some(match case.suggestion() {
        Some(meant) => {
            phrase!("explain-misspelt-attribute", owner = owner, name = name, meant = quoted(meant))
        }
        None => phrase!("explain-missing-attribute", owner = owner, name = name),
    })
}
