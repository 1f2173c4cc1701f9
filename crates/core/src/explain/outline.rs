//! The few facts about a file that rules ask for, gathered in one walk of its tree.

use std::ops::RangeInclusive;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::python::Module;

/// Every list is in the order of the source. A file that cannot be parsed has an empty outline.
#[derive(Default)]
pub struct Outline<'a> {
    pub functions: Vec<Function<'a>>,
    pub bindings: Vec<Binding<'a>>,
    pub loops: Vec<Loop<'a>>,
    /// Each with the line that it starts on.
    pub operations: Vec<(u32, Operation<'a>)>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub lines: RangeInclusive<u32>,
    pub parameters: Vec<&'a str>,
    /// The function or class that it is defined in.
    pub parent: Option<&'a str>,
    /// Each `return` of a value, with its line.
    pub returns: Vec<(u32, Value<'a>)>,
    /// Every way through it ends in `return` or `raise`.
    pub always_leaves: bool,
}

/// A name being given a value.
pub struct Binding<'a> {
    pub name: &'a str,
    pub line: u32,
    /// The first line of the function that the name is local to.
    pub scope: Option<u32>,
    /// Only for `name = value`.
    pub value: Option<Value<'a>>,
}

pub struct Loop<'a> {
    pub lines: RangeInclusive<u32>,
    pub is_while: bool,
    /// What it goes through, or its condition.
    pub head: &'a str,
    /// Every way through its body returns, so there is no second pass.
    pub runs_once: bool,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Call(Callee<'a>),
    /// `owner.name`, not called.
    Attribute(&'a str),
    Other,
}

/// `owner.name` or `name`.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub owner: Option<&'a str>,
    pub name: &'a str,
}

pub enum Operation<'a> {
    Call(Callee<'a>),
    /// `sequence[index]`, but not a slice.
    Index {
        sequence: &'a str,
        index: &'a str,
    },
    /// `del sequence[…]`
    Delete {
        sequence: &'a str,
    },
    /// `target += value`
    Increase {
        value: &'a str,
    },
    /// The head of a `for` loop or a comprehension.
    Iterate {
        over: &'a str,
    },
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str) -> Self {
        let Ok(module) = Module::parse(source) else { return Self::default() };
        let mut walk = Walk { module: &module, outline: Self::default(), function: None, parent: None };
        walk.visit_body(module.body());
        walk.outline
    }

    /// The bindings of a function, or of the top level.
    pub fn bindings_of(&self, function: Option<&Function>) -> impl Iterator<Item = &Binding<'a>> + use<'_, 'a> {
        let scope = function.map(|function| *function.lines.start());
        self.bindings.iter().filter(move |binding| binding.scope == scope)
    }

    pub fn operations_in(&self, lines: &RangeInclusive<u32>) -> impl Iterator<Item = &(u32, Operation<'a>)> {
        self.operations.iter().filter(|(line, _)| lines.contains(line))
    }

    /// The first of these lines that takes an item out of `sequence`.
    pub fn removal_from(&self, sequence: &str, lines: &RangeInclusive<u32>) -> Option<u32> {
        let removal = self.operations_in(lines).find(|(_, operation)| match operation {
            Operation::Call(Callee { owner: Some(from), name: "remove" | "pop" })
            | Operation::Delete { sequence: from } => *from == sequence,
            _ => false,
        });
        removal.map(|(line, _)| *line)
    }
}

struct Walk<'m, 'a> {
    module: &'m Module<'a>,
    outline: Outline<'a>,
    /// An index into the outline's functions.
    function: Option<usize>,
    parent: Option<&'a str>,
}

impl<'a> Walk<'_, 'a> {
    fn text(&self, node: &impl Ranged) -> &'a str {
        &self.module.source[node.range()]
    }

    fn line(&self, node: &impl Ranged) -> u32 {
        self.module.lines.line(node.start())
    }

    fn lines(&self, node: &impl Ranged) -> RangeInclusive<u32> {
        self.line(node)..=self.module.lines.line(node.end())
    }

    fn bind(&mut self, name: &impl Ranged, value: Option<Value<'a>>) {
        // A name in a class body is an attribute, which no other code sees as a variable.
        let function = self.function.map(|index| &self.outline.functions[index]);
        if self.parent == function.map(|function| function.name) {
            let scope = function.map(|function| *function.lines.start());
            self.outline.bindings.push(Binding { name: self.text(name), line: self.line(name), scope, value });
        }
    }

    fn note(&mut self, node: &impl Ranged, operation: Operation<'a>) {
        self.outline.operations.push((self.line(node), operation));
    }

    fn callee(&self, call: &ast::ExprCall) -> Callee<'a> {
        match &*call.func {
            Expr::Attribute(method) => Callee { owner: Some(self.text(&*method.value)), name: self.text(&method.attr) },
            function => Callee { owner: None, name: self.text(function) },
        }
    }

    fn value(&self, expression: &Expr) -> Value<'a> {
        match expression {
            Expr::Call(call) => Value::Call(self.callee(call)),
            Expr::Attribute(_) => Value::Attribute(self.text(expression)),
            _ => Value::Other,
        }
    }

    fn note_loop(&mut self, statement: &Stmt, head: &Expr, body: &[Stmt]) {
        let (lines, head) = (self.lines(statement), self.text(head));
        let runs_once = always_leaves(body) && !may_continue(body);
        self.outline.loops.push(Loop { lines, is_while: statement.is_while_stmt(), head, runs_once });
    }

    fn visit_function(&mut self, definition: &ast::StmtFunctionDef) {
        self.bind(&definition.name, None);
        let name = self.text(&definition.name);
        self.outline.functions.push(Function {
            name,
            lines: self.line(&definition.name)..=*self.lines(definition).end(),
            parameters: definition.parameters.iter().map(|each| self.text(each.name())).collect(),
            parent: self.parent,
            returns: Vec::new(),
            always_leaves: always_leaves(&definition.body),
        });
        let outer = (self.function, self.parent);
        (self.function, self.parent) = (Some(self.outline.functions.len() - 1), Some(name));
        definition.parameters.iter().for_each(|each| self.bind(each.name(), None));
        self.visit_body(&definition.body);
        (self.function, self.parent) = outer;
    }
}

impl<'t> Visitor<'t> for Walk<'_, '_> {
    fn visit_stmt(&mut self, statement: &'t Stmt) {
        match statement {
            Stmt::FunctionDef(definition) => return self.visit_function(definition),
            Stmt::ClassDef(class) => {
                self.bind(&class.name, None);
                let outer = self.parent.replace(self.text(&class.name));
                self.visit_body(&class.body);
                self.parent = outer;
                return;
            }
            Stmt::Assign(ast::StmtAssign { targets, value, .. }) => {
                if let [name @ Expr::Name(_)] = &targets[..] {
                    self.bind(name, Some(self.value(value)));
                    return self.visit_expr(value);
                }
            }
            Stmt::AugAssign(ast::StmtAugAssign { op: ast::Operator::Add, value, .. }) => {
                self.note(statement, Operation::Increase { value: self.text(&**value) });
            }
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                let returned = (self.line(statement), self.value(value));
                if let Some(index) = self.function {
                    self.outline.functions[index].returns.push(returned);
                }
            }
            Stmt::For(each) => {
                self.note(&*each.iter, Operation::Iterate { over: self.text(&*each.iter) });
                self.note_loop(statement, &each.iter, &each.body);
            }
            Stmt::While(repeat) => self.note_loop(statement, &repeat.test, &repeat.body),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'t Expr) {
        match expression {
            Expr::Name(name) if name.ctx.is_store() => self.bind(name, None),
            Expr::Call(call) => self.note(call, Operation::Call(self.callee(call))),
            Expr::Subscript(item) => {
                let (sequence, index) = (self.text(&*item.value), self.text(&*item.slice));
                if !item.slice.is_slice_expr() {
                    self.note(item, Operation::Index { sequence, index });
                }
                if item.ctx.is_del() {
                    self.note(item, Operation::Delete { sequence });
                }
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_alias(&mut self, alias: &'t ast::Alias) {
        self.bind(alias.asname.as_ref().unwrap_or(&alias.name), None);
    }

    /// Leaves out the target, which exists only inside the comprehension.
    fn visit_comprehension(&mut self, comprehension: &'t ast::Comprehension) {
        self.note(&comprehension.iter, Operation::Iterate { over: self.text(&comprehension.iter) });
        self.visit_expr(&comprehension.iter);
        comprehension.ifs.iter().for_each(|condition| self.visit_expr(condition));
    }
}

fn branches(choice: &ast::StmtIf) -> impl Iterator<Item = &[Stmt]> {
    let others = choice.elif_else_clauses.iter().map(|clause| &clause.body[..]);
    std::iter::once(&choice.body[..]).chain(others)
}

fn always_leaves(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match statement {
        Stmt::Return(_) | Stmt::Raise(_) => true,
        Stmt::If(choice) => {
            let has_else = choice.elif_else_clauses.last().is_some_and(|last| last.test.is_none());
            has_else && branches(choice).all(always_leaves)
        }
        _ => false,
    })
}

fn may_continue(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match statement {
        Stmt::If(choice) => branches(choice).any(may_continue),
        Stmt::Continue(_) | Stmt::Try(_) | Stmt::With(_) | Stmt::Match(_) => true,
        _ => false,
    })
}
