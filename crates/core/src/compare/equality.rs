//! Deep, typed equality.

use super::{Value, is_close};

const DEFAULT_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Equality {
    /// The author's. Only when it is given does it apply between whole numbers.
    pub tolerance: Option<f64>,
    /// JSON cannot say which of the arrays inside a tuple are tuples too.
    pub lists_match_tuples: bool,
}

/// The first place at which two values part.
pub(super) struct Difference<'a> {
    /// Such as `[1]['name']`; empty for the values as a whole.
    pub path: String,
    pub expected: &'a Value,
    pub actual: &'a Value,
}

impl Difference<'_> {
    fn under(mut self, key: impl std::fmt::Display) -> Self {
        self.path.insert_str(0, &format!("[{key}]"));
        self
    }
}

impl Equality {
    pub fn difference<'a>(self, expected: &'a Value, actual: &'a Value) -> Option<Difference<'a>> {
        use Value::*;
        let is_equal = match (expected, actual) {
            (List(ours), List(theirs)) | (Tuple(ours), Tuple(theirs)) if ours.len() == theirs.len() => {
                return self.among_items(ours, theirs);
            }
            (List(ours), Tuple(theirs)) if self.lists_match_tuples && ours.len() == theirs.len() => {
                return self.among_items(ours, theirs);
            }
            (Set { items: ours, .. }, Set { items: theirs, .. }) => {
                ours.len() == theirs.len() && self.among_items(ours, theirs).is_none()
            }
            (Dict(ours), Dict(theirs)) if ours.len() == theirs.len() => {
                let pairs: Vec<_> = by_key(ours).into_iter().zip(by_key(theirs)).collect();
                if pairs.iter().all(|(ours, theirs)| self.difference(&ours.0, &theirs.0).is_none()) {
                    return pairs
                        .iter()
                        .find_map(|(ours, theirs)| Some(self.difference(&ours.1, &theirs.1)?.under(&ours.0)));
                }
                false
            }
            (Int(_) | Float(_), Int(_) | Float(_)) => self.numbers_agree(expected, actual),
            (Complex(a, b), Complex(c, d)) => {
                (a - c).hypot(b - d) <= self.tolerance.unwrap_or(DEFAULT_TOLERANCE) * a.hypot(*b)
            }
            (None | Bool(_) | Str(_) | Bytes(_), _) => expected == actual,
            _ => false,
        };
        (!is_equal).then(|| Difference { path: String::new(), expected, actual })
    }

    fn among_items<'a>(self, expected: &'a [Value], actual: &'a [Value]) -> Option<Difference<'a>> {
        let mut pairs = expected.iter().zip(actual).enumerate();
        pairs.find_map(|(index, (expected, actual))| Some(self.difference(expected, actual)?.under(index)))
    }

    fn numbers_agree(self, expected: &Value, actual: &Value) -> bool {
        let Some((ours, theirs)) = expected.as_float().zip(actual.as_float()) else { return false };
        let is_int = |value: &Value| matches!(value, Value::Int(_));
        // A relative tolerance would let a large integer be off by one, or rounded through a float.
        let must_be_exact = match self.tolerance {
            // One that a float spells alike may be `1e20` after a trip through JavaScript.
            None => is_int(expected) && (is_int(actual) || expected.digits() != Some(ours.to_string())),
            Some(tolerance) => tolerance == 0.0 && (is_int(expected) || is_int(actual)),
        };
        let overflows = (is_int(expected) && ours.is_infinite()) || (is_int(actual) && theirs.is_infinite());
        if must_be_exact || overflows {
            expected.digits() == actual.digits()
        } else {
            is_close(ours, theirs, self.tolerance.unwrap_or(DEFAULT_TOLERANCE))
        }
    }
}

fn by_key(entries: &[(Value, Value)]) -> Vec<&(Value, Value)> {
    let mut sorted: Vec<_> = entries.iter().collect();
    sorted.sort_by(|a, b| a.0.order(&b.0));
    sorted
}
