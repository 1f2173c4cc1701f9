//! Characters that look right and are not. These mistakes come with a fix.

use super::case::Case;
use super::pieces::{Piece, pieces, straightened};
use crate::exercise::Files;
use crate::phrase;
use crate::phrase::Phrase;
use crate::python::Module;
use crate::result::FaultKind;

/// The editor's own width first, so that the fix keeps what the learner sees.
const TAB_WIDTHS: [usize; 3] = [4, 8, 2];

/// The sentence for a syntax error of this kind, and the learner's files without any such error.
pub fn mistake(case: &Case) -> Option<(Phrase, Files)> {
    if !case.is(FaultKind::Syntax) {
        return None;
    }
    let plain = mend(case.source(), None);
    let mended_line = plain.lines().nth(case.line()?.checked_sub(1)? as usize).unwrap_or_default();
    let mut kept = mended_line.chars();
    let changed = case.line_text()?.chars().find(|c| kept.next() != Some(*c));
    let untabbed = without_mixed_tabs(&plain);
    let phrase = match changed {
        Some(quote) if straightened(quote).is_some() => phrase!("explain-curly-quotes"),
        Some(dash) if plain_character(dash) == Some('-') => phrase!("explain-long-dash"),
        Some(_) => phrase!("explain-invisible-character"),
        None => {
            let is_tab_error = case.error::<0>("TabError").is_some();
            let is_cured = case.error::<0>("IndentationError").is_some() && parses(untabbed.as_ref()?);
            (is_tab_error || is_cured).then(|| phrase!("explain-mixed-tabs"))?
        }
    };
    let mut files = case.program.files.clone();
    files.insert(case.path().into(), untabbed.unwrap_or(plain));
    Some((phrase, files))
}

fn parses(source: &str) -> bool {
    Module::parse(source).is_ok()
}

/// `None` unless some lines are indented with tabs and some with spaces.
fn without_mixed_tabs(source: &str) -> Option<String> {
    let widened = TAB_WIDTHS.map(|width| mend(source, Some(width)));
    let has_spaces = source.lines().any(|line| line.trim_start_matches('\t').starts_with(' '));
    let fitting = || widened.iter().find(|text| parses(text)).unwrap_or(&widened[0]).clone();
    (has_spaces && widened[0] != source).then(fitting)
}

/// What belongs in code in place of a character; `None` for one that has no width.
fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '‐'..='—' | '−' => Some('-'),
        space if space.is_whitespace() && !space.is_ascii() => Some(' '),
        other => Some(other),
    }
}

/// Comments and the insides of strings stay as they are.
fn mend(source: &str, tab_width: Option<usize>) -> String {
    let body = source.trim_start_matches('\u{feff}');
    let mut mended = source[..source.len() - body.len()].to_owned();
    // The width of the indentation so far, until something else comes on the line.
    let mut indentation = Some(0);
    for piece in pieces(body) {
        match piece {
            Piece::Code(code) => {
                for character in code.chars().filter_map(plain_character) {
                    let (character, count) = match (character, indentation, tab_width) {
                        ('\t', Some(column), Some(width)) => (' ', width - column % width),
                        _ => (character, 1),
                    };
                    mended.extend(std::iter::repeat_n(character, count));
                    indentation = match character {
                        '\n' => Some(0),
                        ' ' => indentation.map(|column| column + count),
                        _ => None,
                    };
                }
                continue;
            }
            Piece::Comment(comment) => mended.push_str(comment),
            Piece::String { open, body, close } => {
                mended.extend(open.chars().filter_map(straightened));
                mended.push_str(body);
                mended.extend(close.chars().filter_map(straightened));
            }
        }
        indentation = None;
    }
    mended
}
