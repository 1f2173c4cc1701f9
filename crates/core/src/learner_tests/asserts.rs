//! Finds the learner's own asserts, and rewrites their file so that at most one of them runs.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::python::{Module, Unparsable};

/// The name under which `probes.py` takes what a rewritten assert hands it.
const HOOK: &str = "__probe__";

/// Every `assert` of a file that is outside its functions and classes.
pub(super) struct Asserts<'a> {
    source: &'a str,
    pub all: Vec<Assert>,
}

pub(super) struct Assert {
    /// From 1.
    pub line: u32,
    /// It is reached only when the file runs as a program.
    pub needs_main: bool,
    /// For each call to the function, an expression that hands the hook its arguments instead.
    pub calls: Vec<String>,
    /// An expression that hands the hook the assert's condition, as a function of the function.
    pub condition: String,
    range: TextRange,
}

impl<'a> Asserts<'a> {
    pub fn find(source: &'a str, function: &str) -> Result<Self, Unparsable> {
        let module = Module::parse(source)?;
        let mut finder = Finder { module: &module, function, needs_main: false, found: Vec::new() };
        finder.visit_body(module.body());
        Ok(Self { source, all: finder.found })
    }

    /// The file with no assert in it, but for an expression in place of the one at this index.
    pub fn rewrite(&self, kept: Option<(usize, &str)>) -> String {
        let mut rewritten = String::new();
        let mut copied = 0;
        for (index, assert) in self.all.iter().enumerate() {
            rewritten += &self.source[copied..assert.range.start().into()];
            let expression = kept.filter(|&(kept, _)| kept == index).map_or("", |(_, expression)| expression);
            // Brackets hold the line ends, so that every other statement keeps its line.
            let line_ends: String = self.source[assert.range].matches(['\r', '\n']).collect();
            rewritten += &format!("({expression}{line_ends})");
            copied = assert.range.end().into();
        }
        rewritten + &self.source[copied..]
    }
}

struct Finder<'a> {
    module: &'a Module<'a>,
    function: &'a str,
    needs_main: bool,
    found: Vec<Assert>,
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let (source, function) = (self.module.source, self.function);
        match statement {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
            Stmt::Assert(assert) => {
                let mut calls = Calls { source, function, clauses: Vec::new(), found: Vec::new() };
                calls.visit_expr(&assert.test);
                self.found.push(Assert {
                    line: self.module.lines.line(assert.start()),
                    needs_main: self.needs_main,
                    calls: calls.found,
                    condition: format!("{HOOK}(lambda {function}: ({}))", &source[assert.test.range()]),
                    range: assert.range,
                });
            }
            _ => {
                let outer = self.needs_main;
                self.needs_main |=
                    statement.as_if_stmt().is_some_and(|branch| source[branch.test.range()].contains("__main__"));
                visitor::walk_stmt(self, statement);
                self.needs_main = outer;
            }
        }
    }
}

struct Calls<'a> {
    source: &'a str,
    function: &'a str,
    /// The `for` clauses around the expression being visited, which its arguments may need.
    clauses: Vec<&'a Comprehension>,
    found: Vec<String>,
}

impl<'a> Visitor<'a> for Calls<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        let (clauses, element) = match expression {
            Expr::Generator(comprehension) => (&comprehension.generators, &comprehension.elt),
            Expr::ListComp(comprehension) => (&comprehension.generators, &comprehension.elt),
            Expr::SetComp(comprehension) => (&comprehension.generators, &comprehension.elt),
            Expr::DictComp(comprehension) => (&comprehension.generators, &comprehension.value),
            _ => {
                let call = expression
                    .as_call_expr()
                    .filter(|call| call.func.as_name_expr().is_some_and(|name| name.id == self.function));
                if let Some(call) = call {
                    let clauses: String =
                        self.clauses.iter().map(|clause| format!(" {}", &self.source[clause.range])).collect();
                    self.found.push(format!("[{HOOK}{}{clauses}]", &self.source[call.arguments.range]));
                }
                return visitor::walk_expr(self, expression);
            }
        };
        let outer = self.clauses.len();
        for clause in clauses {
            self.visit_expr(&clause.iter);
            self.clauses.push(clause);
        }
        self.visit_expr(element);
        self.clauses.truncate(outer);
    }
}
