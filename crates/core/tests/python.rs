#![cfg(test)]

use exercise_core::python::{Module, Unparsable, parse_expression};
use ruff_python_ast::visitor::Visitor;

struct Walk;
impl Visitor<'_> for Walk {}

#[test]
fn no_kind_of_nesting_overflows_a_wasm_sized_stack() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("{1:", "}"),
        ("[)", ""),
        ("f(", ")"),
        ("-", ""),
        ("not ", ""),
        ("", "+1"),
        ("2**", ""),
        ("", ".a"),
        ("", "()"),
        ("", "[0,1]"),
        ("lambda a,b:", ""),
        ("a if b else ", ""),
        ("yield a,", ""),
        ("f'{", "}'"),
        ("async ", ""),
        ("(", "+1+1+1,2)"),
        ("await ", ""),
        ("*", ""),
    ];
    let parse_all = move || {
        for (before, after) in shapes {
            for depth in [20, 100, 149, 199, 299, 599, 100_000] {
                let source = format!("{}x{}", before.repeat(depth), after.repeat(depth));
                match Module::parse_leniently(&source) {
                    Ok(module) if depth < 100_000 => Walk.visit_body(module.body()),
                    Ok(_) => panic!("accepted {before}x{after}"),
                    Err(fault) => assert!(fault == Unparsable::TooDeep && depth > 20, "{before}x{after}"),
                }
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(parse_all).unwrap().join().unwrap();
}

#[test]
fn long_flat_code_is_not_too_deep() {
    let table = format!("table = [{}]", "(-1, lambda a, b: a + b, {'k': f(2)}),\n".repeat(5000));
    let branches = format!("if a:\n  b\n{}", "elif a == 1:\n  b += 1\n".repeat(5000));
    assert!(Module::parse(&table).is_ok());
    assert!(Module::parse(&branches).is_ok());
}

#[test]
fn a_syntax_error_gives_its_line() {
    assert!(matches!(Module::parse("a = 1\r\nb = = 2"), Err(Unparsable::Syntax { line: 2, .. })));
    assert!(matches!(parse_expression("1 +"), Err(Unparsable::Syntax { line: 1, .. })));
}
