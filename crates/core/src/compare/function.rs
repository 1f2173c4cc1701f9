//! Function tests.

use serde::Deserialize;

use super::equality::Equality;
use super::{BRIEF, FULL, Mismatch, Value, literal, shorten};
use crate::exercise::{Problem, Test};
use crate::phrase;
use crate::result::Comparison;

/// A third of what `values.py` reports in full, since it may spell the same value at more length.
const MAX_EXPECTED_BYTES: usize = 1 << 20;

/// What a function returned, as `values.py` describes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Returned {
    /// The value as a Python literal.
    pub literal: String,
    /// The name of its type, then those of the type's bases.
    pub type_names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct FunctionCheck {
    pub function: String,
    /// Python source for what goes between the call's brackets.
    pub arguments: String,
    expected: Option<Value>,
    expected_type: Option<String>,
    equality: Equality,
}

impl FunctionCheck {
    /// A problem's path is the field's name alone.
    pub fn new(test: &Test) -> Result<Self, Problem> {
        let arguments = match &test.args_literal {
            Some(literals) => literal::arguments(literals).map_err(|message| Problem::new("argsLiteral", message))?,
            None => test.args.iter().flatten().map(|argument| Value::from(argument).to_string()).collect(),
        };
        let type_name = test.expected_type.as_deref().unwrap_or("").to_lowercase();
        let expected = match (&test.expected_literal, test.expected_result.as_ref().map(Value::from)) {
            (Some(literal), _) => {
                Some(Value::parse(literal).map_err(|message| Problem::new("expectedLiteral", message))?)
            }
            (None, Some(Value::List(items))) => Some(match type_name.as_str() {
                "tuple" => Value::Tuple(items),
                "set" | "frozenset" => Value::set(items, type_name != "set"),
                _ => Value::List(items),
            }),
            (None, value) => value,
        };
        if expected.as_ref().is_some_and(|value| value.to_string().len() > MAX_EXPECTED_BYTES) {
            let message =
                format!("the expected value is over {} MB; check it with a code test", MAX_EXPECTED_BYTES >> 20);
            return Err(Problem::new("expectedResult", message));
        }
        Ok(Self {
            function: test.function_name.clone().unwrap_or_default(),
            arguments: arguments.join(", "),
            expected,
            expected_type: test.expected_type.clone(),
            equality: Equality {
                tolerance: test.tolerance,
                lists_match_tuples: type_name == "tuple" && test.expected_literal.is_none(),
            },
        })
    }

    /// The call and what it should give, for a test that ended without a value.
    pub fn comparison(&self) -> Comparison {
        let expected = self.expected.as_ref().map(Value::to_string).or_else(|| self.expected_type.clone());
        Comparison {
            call: Some(format!("{}({})", self.function, shorten(&self.arguments, FULL))),
            expected: shorten(&expected.unwrap_or_default(), FULL),
            ..Comparison::default()
        }
    }

    /// `None` for a right answer.
    pub fn judge(&self, returned: &Returned) -> Option<Mismatch> {
        let actual = Value::reported(&returned.literal);
        let brief = |value: &Value| shorten(&value.to_string(), BRIEF);
        let call = format!("{}({})", self.function, shorten(&self.arguments, BRIEF));
        let phrase = match self.expected.as_ref().and_then(|expected| self.equality.difference(expected, &actual)) {
            Some(found) if found.path.is_empty() => {
                phrase!("result-wrong", call = call, actual = brief(found.actual), expected = brief(found.expected))
            }
            Some(found) => phrase!(
                "result-wrong-part",
                call = call,
                path = shorten(&found.path, BRIEF),
                actual = brief(found.actual),
                expected = brief(found.expected)
            ),
            None => {
                let wanted = self.expected_type.as_ref().filter(|wanted| !returned.has_type(wanted))?;
                let found = shorten(returned.type_names.first().map_or("", String::as_str), BRIEF);
                phrase!("result-wrong-type", call = call, actual = found, expected = wanted)
            }
        };
        Some(Mismatch {
            phrase,
            comparison: Comparison { actual: shorten(&actual.to_string(), FULL), ..self.comparison() },
        })
    }
}

impl Returned {
    /// A `Counter` is a `dict`, but `True` is not the `int` that an author means.
    fn has_type(&self, wanted: &str) -> bool {
        let wanted = if wanted.eq_ignore_ascii_case("none") { "nonetype".into() } else { wanted.to_lowercase() };
        let is_bool = self.type_names.first().is_some_and(|name| name == "bool");
        !(is_bool && wanted == "int") && self.type_names.iter().any(|name| name.to_lowercase() == wanted)
    }
}
