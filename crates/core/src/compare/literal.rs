//! Reads Python literals: an author's, and those in which `values.py` reports what was returned.

use ruff_python_ast::{Expr, ExprCall, Number, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::Value;
use crate::python::parse_expression;

impl Value {
    /// Besides literals, accepts `set()`, `frozenset(…)`, `complex(…)` and `float('nan')`.
    pub fn parse(literal: &str) -> Result<Self, String> {
        read(literal.trim(), false)
    }

    /// Also accepts `opaque('Type')` and `...`. What cannot be read equals nothing.
    pub(super) fn reported(literal: &str) -> Self {
        read(literal, true).unwrap_or(Self::Omitted)
    }
}

fn read(source: &str, reported: bool) -> Result<Value, String> {
    let expression = parse_expression(source).map_err(|fault| fault.to_string())?;
    Reader { source, reported }.value(&expression)
}

/// Checks what goes between a call's brackets, and gives each argument in its plain form.
pub(super) fn arguments(literals: &str) -> Result<Vec<String>, String> {
    let source = format!("f({literals}\n)");
    let reader = Reader { source: &source, reported: false };
    let arguments = match parse_expression(&source).map_err(|fault| fault.to_string())? {
        Expr::Call(call) if call.func.is_name_expr() => call.arguments,
        _ => return Err("write the arguments as between a call's brackets, such as `(1, 2), key=3`".into()),
    };
    let positional = arguments.args.iter().map(|argument| Ok(reader.value(argument)?.to_string()));
    let named = arguments.keywords.iter().map(|keyword| {
        let name = keyword.arg.as_ref().ok_or("write each keyword argument as `name=value`")?;
        Ok(format!("{name}={}", reader.value(&keyword.value)?))
    });
    positional.chain(named).collect()
}

struct Reader<'a> {
    source: &'a str,
    reported: bool,
}

impl Reader<'_> {
    fn value(&self, expression: &Expr) -> Result<Value, String> {
        let value = match expression {
            Expr::NoneLiteral(_) => Some(Value::None),
            Expr::EllipsisLiteral(_) if self.reported => Some(Value::Omitted),
            Expr::BooleanLiteral(literal) => Some(Value::Bool(literal.value)),
            Expr::NumberLiteral(literal) => number(&literal.value),
            Expr::StringLiteral(literal) => Some(Value::Str(literal.value.to_str().into())),
            Expr::BytesLiteral(literal) => Some(Value::Bytes(literal.value.bytes().collect())),
            Expr::List(list) => Some(Value::List(self.values(&list.elts)?)),
            Expr::Tuple(tuple) => Some(Value::Tuple(self.values(&tuple.elts)?)),
            Expr::Set(set) => Some(Value::set(self.values(&set.elts)?, false)),
            Expr::Dict(dict) if dict.items.iter().all(|item| item.key.is_some()) => {
                let entries = dict.items.iter().filter_map(|item| Some((item.key.as_ref()?, &item.value)));
                let entries = entries.map(|(key, value)| Ok((self.value(key)?, self.value(value)?)));
                Some(Value::Dict(entries.collect::<Result<_, String>>()?))
            }
            Expr::UnaryOp(unary) if unary.op == UnaryOp::USub => negated(self.value(&unary.operand)?),
            Expr::BinOp(sum) => match (self.value(&sum.left)?.as_float(), sum.op, self.value(&sum.right)?) {
                (Some(left), Operator::Add, Value::Complex(real, imaginary)) => {
                    Some(Value::Complex(left + real, imaginary))
                }
                (Some(left), Operator::Sub, Value::Complex(real, imaginary)) => {
                    Some(Value::Complex(left - real, -imaginary))
                }
                _ => None,
            },
            Expr::Call(call) if call.arguments.keywords.is_empty() => self.constructed(call)?,
            _ => None,
        };
        // The code is not quoted, since it may be a hidden test's and the page shows this.
        value.ok_or_else(|| {
            "not a literal; write values out, without names or arithmetic, and big numbers in decimal".into()
        })
    }

    fn values(&self, expressions: &[Expr]) -> Result<Vec<Value>, String> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn constructed(&self, call: &ExprCall) -> Result<Option<Value>, String> {
        let mut arguments = self.values(&call.arguments.args)?;
        Ok(match (&self.source[call.func.range()], arguments.as_mut_slice()) {
            (name @ ("set" | "frozenset"), []) => Some(Value::set(Vec::new(), name != "set")),
            (name @ ("set" | "frozenset"), [Value::List(items) | Value::Tuple(items) | Value::Set { items, .. }]) => {
                Some(Value::set(std::mem::take(items), name != "set"))
            }
            ("float", [Value::Str(text)]) => text.parse().ok().map(Value::Float),
            ("complex", [real, imaginary]) => {
                real.as_float().zip(imaginary.as_float()).map(|(real, imaginary)| Value::Complex(real, imaginary))
            }
            ("opaque", [Value::Str(type_name)]) if self.reported => Some(Value::Opaque(std::mem::take(type_name))),
            _ => None,
        })
    }
}

fn number(number: &Number) -> Option<Value> {
    match number {
        // Past 64 bits, ruff keeps the token as it was written.
        Number::Int(int) => {
            let digits = int.to_string().replace('_', "");
            digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(Value::Int(digits))
        }
        Number::Float(float) => Some(Value::Float(*float)),
        Number::Complex { real, imag } => Some(Value::Complex(*real, *imag)),
    }
}

fn negated(value: Value) -> Option<Value> {
    match value {
        Value::Int(digits) if digits == "0" => Some(Value::Int(digits)),
        Value::Int(digits) if !digits.starts_with('-') => Some(Value::Int(format!("-{digits}"))),
        Value::Float(float) => Some(Value::Float(-float)),
        Value::Complex(real, imaginary) => Some(Value::Complex(-real, -imaginary)),
        _ => None,
    }
}
