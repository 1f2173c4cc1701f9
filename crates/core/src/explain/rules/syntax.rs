//! Code that Python cannot read.

use super::names::slips;
use crate::explain::case::Case;
use crate::explain::pieces::{Piece, pieces};
use crate::phrase;
use crate::phrase::Phrase;
use crate::result::FaultKind;

const FOREIGN_SYNTAX: [(&str, &str); 10] = [
    ("else if ", "elif"),
    ("elseif ", "elif"),
    ("elsif ", "elif"),
    ("&&", "and"),
    ("||", "or"),
    ("++", "+= 1"),
    ("===", "=="),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
];

const KEYWORDS: [&str; 12] =
    ["and", "break", "class", "def", "for", "from", "global", "in", "is", "lambda", "pass", "return"];

/// The line of a syntax error, without its indentation, strings and comment.
fn code(case: &Case) -> Option<String> {
    let line = case.line_text().filter(|_| case.is(FaultKind::Syntax))?;
    let code = pieces(line.trim_start_matches('\u{feff}').trim())
        .map(|piece| if let Piece::Code(code) = piece { code } else { " " });
    Some(code.collect())
}

pub fn unclosed_string(case: &Case) -> Option<Phrase> {
    let [_] = case.error("SyntaxError: unterminated {}")?;
    Some(phrase!("explain-unclosed-string"))
}

pub fn unclosed_bracket(case: &Case) -> Option<Phrase> {
    let [bracket] = case.error("SyntaxError: '{}' was never closed")?;
    Some(phrase!("explain-unclosed-bracket", bracket = bracket))
}

pub fn stray_bracket(case: &Case) -> Option<Phrase> {
    let [bracket] = case.any_error(&["SyntaxError: unmatched '{}'", "SyntaxError: closing parenthesis '{}'"])?;
    Some(phrase!("explain-stray-bracket", bracket = bracket))
}

pub fn missing_indent(case: &Case) -> Option<Phrase> {
    let [_, line] = case.error("IndentationError: expected an indented block {} on line {}")?;
    Some(phrase!("explain-missing-indent", line = line))
}

pub fn uneven_indent(case: &Case) -> Option<Phrase> {
    let [] = case.error("IndentationError: un")?;
    Some(phrase!("explain-uneven-indent"))
}

pub fn foreign_syntax(case: &Case) -> Option<Phrase> {
    let code = code(case)?;
    let (written, meant) = FOREIGN_SYNTAX.into_iter().find(|(written, _)| code.contains(written))?;
    Some(phrase!("explain-foreign-spelling", written = written.trim(), meant = meant))
}

pub fn else_with_condition(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: expected ':'")?;
    let is_conditional = !code(case)?.strip_prefix("else")?.trim().is_empty();
    is_conditional.then(|| phrase!("explain-else-with-condition"))
}

pub fn missing_colon(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: expected ':'")?;
    Some(phrase!("explain-missing-colon"))
}

pub fn stray_else(case: &Case) -> Option<Phrase> {
    let is_else = code(case)?.replace(' ', "") == "else:";
    is_else.then(|| phrase!("explain-stray-else"))
}

pub fn assignment_as_condition(case: &Case) -> Option<Phrase> {
    let [_] = case.error("SyntaxError: {}Maybe you meant '=='")?;
    let code = code(case)?;
    let is_condition = ["if", "elif", "while", "assert", "return"].contains(&code.split([' ', '(']).next()?);
    is_condition.then(|| phrase!("explain-assignment-as-condition"))
}

pub fn assignment_backwards(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: cannot assign to ")?;
    Some(phrase!("explain-assignment-backwards"))
}

pub fn keyword_as_name(case: &Case) -> Option<Phrase> {
    let code = code(case)?;
    let name = code.split_once('=')?.0.trim();
    KEYWORDS.contains(&name).then(|| phrase!("explain-keyword-as-name", name = name))
}

pub fn misspelt_keyword(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: invalid syntax")?;
    let code = code(case)?;
    let word = code.split([' ', ':']).next()?;
    let keywords: &[&str] = match code.trim_end().ends_with(':') {
        true => &["if", "elif", "else", "for", "while", "def", "class", "try", "except"],
        false => &["return", "import"],
    };
    let meant = keywords.iter().find(|keyword| slips(word, keyword).is_some())?;
    (!keywords.contains(&word)).then(|| phrase!("explain-misspelt-keyword", meant = *meant))
}

pub fn print_without_parentheses(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: Missing parentheses in call to 'print'")?;
    Some(phrase!("explain-print-without-parentheses"))
}

pub fn missing_comma(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: invalid syntax. Perhaps you forgot a comma")?;
    Some(phrase!("explain-missing-comma"))
}

pub fn return_outside_function(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: 'return' outside function")?;
    Some(phrase!("explain-return-outside-function"))
}

pub fn jump_outside_loop(case: &Case) -> Option<Phrase> {
    let [keyword] = case.any_error(&["SyntaxError: '{}' outside loop", "SyntaxError: '{}' not properly in loop"])?;
    Some(phrase!("explain-jump-outside-loop", keyword = keyword))
}

pub fn digit_before_name(case: &Case) -> Option<Phrase> {
    let [] = case.error("SyntaxError: invalid decimal literal")?;
    Some(phrase!("explain-digit-before-name"))
}
