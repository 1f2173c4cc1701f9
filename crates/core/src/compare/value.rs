//! Python values as plain data.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use serde_json::Value as Json;

use super::is_invisible;
use crate::exercise::big_integer;

/// Displays as Python source.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    /// Decimal digits, after a `-` if it is negative.
    Int(String),
    Float(f64),
    Complex(f64, f64),
    Str(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    /// Sorted by [`Value::order`], with no item twice.
    Set {
        items: Vec<Value>,
        frozen: bool,
    },
    Dict(Vec<(Value, Value)>),
    /// Any other object, by the name of its type. It equals nothing.
    Opaque(String),
    /// A part that contains itself, or is too deep or too large. It equals nothing.
    Omitted,
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        if let Some(digits) = big_integer(json) {
            return Self::Int(digits.into());
        }
        match json {
            Json::Null => Self::None,
            Json::Bool(truth) => Self::Bool(*truth),
            Json::Number(number) => match number.as_f64() {
                Some(float) if number.is_f64() => Self::Float(float),
                _ => Self::Int(number.to_string()),
            },
            Json::String(text) => Self::Str(text.clone()),
            Json::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Json::Object(entries) => {
                Self::Dict(entries.iter().map(|(key, value)| (Self::Str(key.clone()), value.into())).collect())
            }
        }
    }
}

impl Value {
    pub(super) fn set(mut items: Vec<Value>, frozen: bool) -> Self {
        items.sort_by(Self::order);
        items.dedup();
        Self::Set { items, frozen }
    }

    pub(super) fn as_float(&self) -> Option<f64> {
        match self {
            Self::Int(digits) => digits.parse().ok(),
            Self::Float(float) => Some(*float),
            _ => None,
        }
    }

    /// A total order on what can be a key, in which numbers that are close lie side by side.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value {
            Self::None => 0,
            Self::Bool(_) => 1,
            Self::Int(_) | Self::Float(_) => 2,
            Self::Str(_) => 3,
            Self::Tuple(_) => 4,
            Self::Set { .. } => 5,
            _ => 6,
        };
        rank(self).cmp(&rank(other)).then_with(|| match (self, other) {
            (Self::Str(ours), Self::Str(theirs)) => ours.cmp(theirs),
            (Self::Tuple(ours), Self::Tuple(theirs))
            | (Self::Set { items: ours, .. }, Self::Set { items: theirs, .. }) => {
                let mut orders = ours.iter().zip(theirs).map(|(ours, theirs)| ours.order(theirs));
                orders.find(|order| order.is_ne()).unwrap_or(ours.len().cmp(&theirs.len()))
            }
            _ => match self.as_float().zip(other.as_float()) {
                // Adding 0 turns -0.0 into 0.0. Big integers that round alike differ in their digits.
                Some((ours, theirs)) => {
                    (ours + 0.0).total_cmp(&(theirs + 0.0)).then_with(|| self.digits().cmp(&other.digits()))
                }
                None => self.to_string().cmp(&other.to_string()),
            },
        })
    }

    /// The exact digits of a whole number of either type.
    pub(super) fn digits(&self) -> Option<String> {
        match self {
            Self::Int(digits) => Some(digits.clone()),
            Self::Float(float) if float.fract() == 0.0 => Some(format!("{:.0}", float + 0.0)),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(digits) => out.write_str(digits),
            Self::Float(float) if float.is_finite() => write!(out, "{float:?}"),
            Self::Float(float) => write!(out, "float('{}')", float.to_string().to_lowercase()),
            Self::Complex(real, imaginary) => {
                write!(out, "complex({}, {})", Self::Float(*real), Self::Float(*imaginary))
            }
            Self::Str(text) => write_string(out, text),
            Self::Bytes(bytes) => write!(out, "b'{}'", bytes.escape_ascii()),
            Self::List(items) => write_items(out, "[", items, "]"),
            Self::Tuple(items) => write_items(out, "(", items, if items.len() == 1 { ",)" } else { ")" }),
            Self::Set { items, frozen: false } if items.is_empty() => out.write_str("set()"),
            Self::Set { items, frozen: false } => write_items(out, "{", items, "}"),
            Self::Set { items, frozen: true } => write_items(out, "frozenset([", items, "])"),
            Self::Dict(entries) => {
                write_items(out, "{", entries.iter().map(|(key, value)| format!("{key}: {value}")), "}")
            }
            Self::Opaque(type_name) => write!(out, "<{type_name} object>"),
            Self::Omitted => out.write_str("..."),
        }
    }
}

fn write_items(
    out: &mut fmt::Formatter<'_>,
    open: &str,
    items: impl IntoIterator<Item: fmt::Display>,
    close: &str,
) -> fmt::Result {
    out.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    out.write_str(close)
}

fn write_string(out: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.write_char(quote)?;
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' => write!(out, "{}", character.escape_default())?,
            _ if character == quote => write!(out, "\\{quote}")?,
            ..='\u{ff}' if is_invisible(character) => write!(out, "\\x{:02x}", u32::from(character))?,
            _ if is_invisible(character) => write!(out, "\\u{:04x}", u32::from(character))?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char(quote)
}
