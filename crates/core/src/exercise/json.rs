//! JSON whose integers stay exact. `serde_json` rounds one past 64 bits to a float, which would
//! let a wrong `factorial(25)` pass; its `arbitrary_precision` breaks flattened and tagged types.

use serde::de::IgnoredAny;
use serde_json::Value;

const BIG_INTEGER_KEY: &str = "$integer";

/// Reads JSON, with or without a byte-order mark. An integer past 64 bits becomes
/// `{"$integer": "digits"}`, which survives being written out and read again.
pub fn parse_json(json: &str) -> serde_json::Result<Value> {
    let json = json.trim_start_matches('\u{feff}');
    if let Some(value) = serde_json::from_str(json).ok().filter(|value| !may_be_rounded(value)) {
        return Ok(value);
    }
    // Checked as given first, so that a fault's column is the author's.
    serde_json::from_str::<IgnoredAny>(json)?;
    let mut wrapped = String::new();
    let mut copied = 0;
    for (start, digits) in numbers(json).filter(|(_, number)| is_big_integer(number)) {
        wrapped += &json[copied..start];
        wrapped += &format!(r#"{{"{BIG_INTEGER_KEY}":"{digits}"}}"#);
        copied = start + digits.len();
    }
    serde_json::from_str(&(wrapped + &json[copied..]))
}

/// The digits, with their sign, of an integer that [`parse_json`] kept exact.
pub fn big_integer(value: &Value) -> Option<&str> {
    let object = value.as_object().filter(|object| object.len() == 1)?;
    object.get(BIG_INTEGER_KEY)?.as_str().filter(|digits| is_big_integer(digits))
}

fn may_be_rounded(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.abs() >= i64::MAX as f64),
        Value::Array(items) => items.iter().any(may_be_rounded),
        Value::Object(fields) => fields.values().any(may_be_rounded),
        _ => false,
    }
}

fn is_big_integer(number: &str) -> bool {
    let digits = number.strip_prefix('-').unwrap_or(number);
    digits.starts_with(|first| matches!(first, '1'..='9'))
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && number.parse::<i64>().is_err()
        && number.parse::<u64>().is_err()
}

/// Each number in valid JSON, with its offset.
fn numbers(json: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = json.as_bytes();
    let (mut at, mut in_string) = (0, false);
    std::iter::from_fn(move || {
        loop {
            match bytes.get(at)? {
                b'"' => in_string = !in_string,
                b'\\' => at += 1,
                b'-' | b'0'..=b'9' if !in_string => {
                    let start = at;
                    at += bytes[at..].iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
                    return Some((start, &json[start..at]));
                }
                _ => {}
            }
            at += 1;
        }
    })
}
