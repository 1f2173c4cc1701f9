//! Holds what the learner's code returned or printed against what the author expects.
//! Expected values stay here; the sandbox never sees them.

mod diff;
mod equality;
mod function;
mod literal;
mod output;
mod value;

pub use function::{FunctionCheck, Returned};
pub use output::OutputCheck;
#[cfg(feature = "formats")]
pub(crate) use output::unify_line_ends;
pub use value::Value;

use crate::phrase::Phrase;
use crate::result::Comparison;

/// A wrong answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    pub phrase: Phrase,
    pub comparison: Comparison,
}

/// Characters of a value or a line inside a sentence.
const BRIEF: usize = 120;
/// Characters of a value or an output in a result, which hosts store.
const FULL: usize = 10_000;

fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether a reader would miss the character, or take it for a plain space.
fn is_invisible(character: char) -> bool {
    let zero_width = matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    character != ' ' && (character.is_control() || character.is_whitespace() || zero_width)
}

/// Relative, except beside an expected 0, where no other number is relatively close.
fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    if !expected.is_finite() || !actual.is_finite() {
        return expected == actual || (expected.is_nan() && actual.is_nan());
    }
    let allowed = if expected == 0.0 { tolerance.min(1e-12) } else { tolerance * expected.abs() };
    (expected - actual).abs() <= allowed
}
