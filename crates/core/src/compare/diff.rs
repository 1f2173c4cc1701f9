//! Two outputs line by line.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::{is_invisible, shorten};
use crate::result::{DiffLine, Side};

/// Lines shown before the first difference.
const CONTEXT: usize = 10;
/// Lines compared of each side. A diff costs their square, and nobody reads more.
const WINDOW: usize = 100;
const MAX_LINE_LENGTH: usize = 500;

/// The part around `first_difference`. Lines that `agree` at the same place count as the same.
pub(super) fn diff(
    expected: &[&str],
    actual: &[&str],
    first_difference: usize,
    agree: impl Fn(&str, &str) -> bool,
) -> Vec<DiffLine> {
    let start = first_difference.saturating_sub(CONTEXT);
    let is_cut = expected.len().max(actual.len()) > start + WINDOW;
    let [expected, actual] = [expected, actual].map(|lines| &lines[start..lines.len().min(start + WINDOW)]);
    let mut aligned = expected.to_vec();
    for (ours, theirs) in aligned.iter_mut().zip(actual).filter(|(ours, theirs)| agree(ours, theirs)) {
        *ours = theirs;
    }
    let operations = capture_diff_slices(Algorithm::Myers, &aligned, actual);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(expected, actual));
    let lines = changes.map(|change| {
        let text = shorten(change.value(), MAX_LINE_LENGTH);
        match change.tag() {
            ChangeTag::Equal => DiffLine { side: Side::Both, text: text.trim_end().into() },
            ChangeTag::Delete => DiffLine { side: Side::Expected, text: reveal(&text) },
            ChangeTag::Insert => DiffLine { side: Side::Actual, text: reveal(&text) },
        }
    });
    let gap = |is_there: bool| is_there.then(|| DiffLine { side: Side::Both, text: "…".into() });
    gap(start > 0).into_iter().chain(lines).chain(gap(is_cut)).collect()
}

/// Makes visible all white space but a single space between words, and an empty line.
pub(super) fn reveal(line: &str) -> String {
    if line.is_empty() {
        return "↵".into();
    }
    let characters: Vec<char> = line.chars().collect();
    let is_ink = |index: usize| characters.get(index).is_some_and(|character| !character.is_whitespace());
    let show = |(index, &character): (usize, &char)| match character {
        ' ' if !(is_ink(index.wrapping_sub(1)) && is_ink(index + 1)) => "·".into(),
        '\t' => "→".into(),
        '\n' => "↵".into(),
        '\r' => "␍".into(),
        _ if is_invisible(character) => format!("‹U+{:04X}›", u32::from(character)),
        _ => character.to_string(),
    };
    characters.iter().enumerate().map(show).collect()
}
