//! A value of one type where another is needed.

use crate::explain::case::{Case, quoted};
use crate::explain::outline::Operation;
use crate::phrase;
use crate::phrase::Phrase;

/// Whether Python blames a value of this type.
pub(super) fn involves(case: &Case, kind: &str) -> Option<()> {
    let [message] = case.any_error(&["TypeError: {}", "AttributeError: {}"])?;
    // What follows "attribute" is a name, and may well be `method`.
    let message = message.split(" attribute ").next()?;
    let forms = [format!("'{kind}'"), format!("\"{kind}\""), format!("non-iterable {kind} ")];
    forms.iter().any(|form| message.contains(form)).then_some(())
}

/// The types on the left and right of an operator that refused them.
fn operands<'c>(case: &Case<'c, '_>) -> Option<[&'c str; 3]> {
    let joined =
        || case.error("TypeError: can only concatenate {} (not \"{}\")").map(|[left, right]| ["+", left, right]);
    let repeated =
        || case.error("TypeError: can't multiply sequence by non-int of type '{}'").map(|[right]| ["*", "str", right]);
    let patterns = [
        "TypeError: unsupported operand type(s) for {}: '{}' and '{}'",
        "TypeError: '{}' not supported between instances of '{}' and '{}'",
    ];
    case.any_error(&patterns).or_else(joined).or_else(|| repeated().filter(|_| case.source().contains("input(")))
}

fn not_iterable<'c>(case: &Case<'c, '_>) -> Option<&'c str> {
    case.error("TypeError: '{}' object is not iterable").map(|[kind]| kind)
}

fn iterated<'a>(case: &Case<'_, 'a>) -> Option<&'a str> {
    case.operations().find_map(|operation| match operation {
        Operation::Iterate { over } => Some(*over),
        _ => None,
    })
}

pub fn none_as_value(case: &Case) -> Option<Phrase> {
    involves(case, "NoneType").map(|()| phrase!("explain-none-as-value"))
}

pub fn loop_over_number(case: &Case) -> Option<Phrase> {
    not_iterable(case).filter(|kind| *kind == "int")?;
    let over = iterated(case).filter(|over| over.starts_with("len(") || !over.contains('('))?;
    Some(phrase!("explain-loop-over-number", over = quoted(over)))
}

pub fn loop_over_type(case: &Case) -> Option<Phrase> {
    not_iterable(case).filter(|kind| *kind == "type")?;
    Some(phrase!("explain-loop-over-type", over = quoted(iterated(case)?)))
}

pub fn item_added_to_list(case: &Case) -> Option<Phrase> {
    let increase =
        |operation: &Operation| matches!(operation, Operation::Increase { value, .. } if !value.contains('('));
    let by_increase = not_iterable(case).is_some() && case.operations().any(increase);
    let by_plus = || matches!(operands(case), Some(["+", "list", _] | ["+", "int" | "float", "list"]));
    (by_increase || by_plus()).then(|| phrase!("explain-item-added-to-list"))
}

pub fn item_added_to_tuple(case: &Case) -> Option<Phrase> {
    let ["+", "tuple", kind] = operands(case)? else { return None };
    Some(phrase!("explain-item-added-to-tuple", kind = quoted(kind)))
}

pub fn text_with_number(case: &Case) -> Option<Phrase> {
    let [operator, left, right] = operands(case)?;
    let is_number = |kind| matches!(kind, "int" | "float");
    let is_mixed = (left == "str" && is_number(right)) || (is_number(left) && right == "str");
    let is_arithmetic_on_text = left == "str" && right == "str";
    (is_mixed || is_arithmetic_on_text).then(|| match operator {
        "+" | "+=" => phrase!("explain-text-plus-number"),
        _ => phrase!("explain-text-as-number", operator = quoted(operator)),
    })
}

pub fn mismatched_operands(case: &Case) -> Option<Phrase> {
    let [operator, left, right] = operands(case)?.map(quoted);
    Some(phrase!("explain-mismatched-operands", operator = operator, left = left, right = right))
}

pub fn not_a_collection(case: &Case) -> Option<Phrase> {
    let [kind] = case.any_error(&[
        "TypeError: '{}' object is not iterable",
        "TypeError: '{}' object is not subscriptable",
        "TypeError: argument of type '{}' is not ",
        "TypeError: object of type '{}' has no len()",
        "TypeError: cannot unpack non-iterable {} object",
    ])?;
    let is_single = matches!(kind, "int" | "float" | "bool");
    is_single.then(|| phrase!("explain-not-a-collection", kind = kind))
}

pub fn not_a_whole_number(case: &Case) -> Option<Phrase> {
    let [kind] = case.any_error(&[
        "TypeError: '{}' object cannot be interpreted as an integer",
        "TypeError: can't multiply sequence by non-int of type '{}'",
    ])?;
    let is_range = case.line_text()?.contains("range(");
    Some(match kind {
        "float" => phrase!("explain-float-for-whole-number"),
        "list" | "tuple" if is_range => phrase!("explain-range-of-collection", kind = kind),
        _ => phrase!("explain-not-a-whole-number", kind = quoted(kind)),
    })
}

pub fn immutable_changed(case: &Case) -> Option<Phrase> {
    let [kind] = case.error("TypeError: '{}' object does not support item assignment")?;
    Some(phrase!("explain-immutable-changed", kind = quoted(kind)))
}

pub fn unhashable_key(case: &Case) -> Option<Phrase> {
    let [_, kind] = case.error("TypeError: {}unhashable type: '{}'")?;
    Some(phrase!("explain-unhashable-key", kind = quoted(kind)))
}

pub fn join_of_numbers(case: &Case) -> Option<Phrase> {
    let [_, kind] = case.error("TypeError: sequence item {}: expected str instance, {} found")?;
    Some(phrase!("explain-join-of-numbers", kind = quoted(kind)))
}
