//! The right type with a value that cannot work.

use crate::explain::case::{Case, quoted};
use crate::phrase;
use crate::phrase::Phrase;

pub fn division_by_zero(case: &Case) -> Option<Phrase> {
    let [] = case.error("ZeroDivisionError")?;
    Some(phrase!("explain-division-by-zero"))
}

pub fn text_is_not_a_number(case: &Case) -> Option<Phrase> {
    let whole = || case.error("ValueError: invalid literal for int() with base 10: {}");
    let decimal = || case.error("ValueError: could not convert string to float: {}");
    let whole = whole().map(|[text]| phrase!("explain-not-whole-number-text", text = quoted(text)));
    whole.or_else(|| decimal().map(|[text]| phrase!("explain-not-number-text", text = quoted(text))))
}

pub fn input_on_import(case: &Case) -> Option<Phrase> {
    let [] = case.error("EOFError: EOF when reading a line")?;
    case.on_import.then(|| phrase!("explain-input-on-import"))
}

pub fn unpacking_mismatch(case: &Case) -> Option<Phrase> {
    let [_] = case.error("ValueError: {} values to unpack")?;
    Some(phrase!("explain-unpacking-mismatch"))
}

pub fn resized_while_looping(case: &Case) -> Option<Phrase> {
    let [_] = case.error("RuntimeError: {} changed size during iteration")?;
    Some(phrase!("explain-resized-while-looping"))
}
