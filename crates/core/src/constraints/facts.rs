//! Everything about one file that a constraint can ask for, by offset.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::meanings::{Meaning, Meanings, Resolver, imports};
use super::scopes::{Reading, Scopes};
use crate::python::Module;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Construct {
    If,
    For,
    While,
    Function,
    Class,
    Import,
    Comprehension,
    Try,
    /// One for each function on a cycle of calls.
    Recursion,
    /// The same, also through calls that may be to a built-in container's method instead.
    PossibleRecursion,
    Docstring,
}

pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub construct: Construct,
    pub has_docstring: bool,
    pub at: TextSize,
}

pub(super) struct Mention<'a> {
    /// As written, where it is a plain name.
    pub name: Option<&'a str>,
    pub meanings: Meanings<'a>,
    pub is_used: bool,
    pub at: TextSize,
}

#[derive(Default)]
pub(super) struct Facts<'a> {
    pub constructs: Vec<(Construct, TextSize)>,
    pub definitions: Vec<Definition<'a>>,
    /// Dotted paths: `from os import path` gives `os.path`.
    pub imports: Vec<(String, TextSize)>,
    pub mentions: Vec<Mention<'a>>,
    pub assigned_attributes: BTreeSet<&'a str>,
    pub words: Vec<(&'a str, TextSize)>,
}

impl<'a> Facts<'a> {
    pub fn of(module: &'a Module) -> Self {
        let mut facts = Self { words: words(module).collect(), ..Self::default() };
        facts.note_docstring(module.body());
        facts.visit_body(module.body());
        let scopes = Scopes::of(module.body());
        let mut resolver = Resolver::new(&scopes);
        for reading in &scopes.readings {
            facts.note_reading(reading, &mut resolver);
        }
        facts.note_recursion(&scopes, Construct::Recursion);
        facts.note_recursion(&scopes, Construct::PossibleRecursion);
        facts.assigned_attributes = scopes.attributes.keys().copied().collect();
        facts
    }

    fn note_docstring(&mut self, body: &[Stmt]) -> bool {
        let first = body.first().and_then(Stmt::as_expr_stmt).and_then(|first| first.value.as_string_literal_expr());
        let docstring = first.filter(|text| !text.value.to_str().trim().is_empty());
        self.constructs.extend(docstring.map(|text| (Construct::Docstring, text.start())));
        docstring.is_some()
    }

    fn note_definition(&mut self, construct: Construct, name: &'a ast::Identifier, body: &[Stmt]) {
        let has_docstring = self.note_docstring(body);
        self.constructs.push((construct, name.start()));
        self.definitions.push(Definition { name, construct, has_docstring, at: name.start() });
    }

    fn note_reading(&mut self, &Reading { expression, scope, is_used }: &Reading<'a>, resolver: &mut Resolver<'_, 'a>) {
        let meanings = resolver.meanings(expression, scope);
        let (at, source) = match expression {
            Expr::Attribute(attribute) => (attribute.attr.start(), None),
            Expr::Call(call) => (call.arguments.start(), Some(&*call.func)),
            Expr::Subscript(subscript) => (subscript.slice.start(), Some(&*subscript.value)),
            _ => (expression.start(), None),
        };
        let is_importer = |meaning: &Meaning| matches!(meaning, Meaning::External(path) if imports(path));
        if source.is_some_and(|source| resolver.meanings(source, scope).iter().any(is_importer)) {
            self.constructs.push((Construct::Import, at));
            self.imports.extend(external_paths(&meanings).map(|path| (path.to_owned(), at)));
        }
        let name = expression.as_name_expr().map(|name| name.id.as_str());
        self.mentions.push(Mention { name, meanings, is_used, at });
    }

    fn note_recursion(&mut self, scopes: &Scopes, construct: Construct) {
        let mut calls = Vec::new();
        for (reading, mention) in scopes.readings.iter().zip(&self.mentions).filter(|(reading, _)| reading.is_used) {
            let Some(caller) = scopes.enclosing_function(reading.scope) else { continue };
            for meaning in &mention.meanings {
                if let (Meaning::Function(callee), _) | (Meaning::PerhapsMethod(callee), Construct::PossibleRecursion) =
                    (meaning, construct)
                {
                    calls.push((caller, *callee, mention.at));
                }
            }
        }
        let graph = DiGraph::<(), (), usize>::from_edges(calls.iter().map(|&(caller, callee, _)| (caller, callee)));
        let mut component_of = vec![0; graph.node_count()];
        for (component, functions) in kosaraju_scc(&graph).iter().enumerate() {
            functions.iter().for_each(|function| component_of[function.index()] = component);
        }
        let on_cycles = calls.iter().rev().filter(|&&(caller, callee, _)| component_of[caller] == component_of[callee]);
        let first_calls: BTreeMap<_, _> = on_cycles.map(|&(caller, _, at)| (caller, at)).collect();
        self.constructs.extend(first_calls.into_values().map(|at| (construct, at)));
    }
}

pub(super) fn external_paths<'m>(meanings: &'m Meanings) -> impl Iterator<Item = &'m str> {
    meanings.iter().filter_map(|meaning| match meaning {
        Meaning::External(path) => Some(path.as_str()),
        _ => None,
    })
}

/// The tokens that are code. A string is one token, quotes and all, so no word inside it is found.
pub(super) fn words<'a>(module: &'a Module) -> impl Iterator<Item = (&'a str, TextSize)> {
    use TokenKind::*;
    let is_code = |kind| {
        !matches!(kind, Comment | Newline | NonLogicalNewline | Indent | FStringMiddle | TStringMiddle | Unknown)
    };
    let tokens = module.tokens().iter().filter(move |token| is_code(token.kind()) && !token.range().is_empty());
    tokens.map(|token| (&module.source[token.range()], token.start()))
}

impl<'a> Visitor<'a> for Facts<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let at = statement.start();
        match statement {
            Stmt::If(_) => self.constructs.push((Construct::If, at)),
            Stmt::For(_) => self.constructs.push((Construct::For, at)),
            Stmt::While(_) => self.constructs.push((Construct::While, at)),
            Stmt::Try(_) => self.constructs.push((Construct::Try, at)),
            Stmt::FunctionDef(function) => self.note_definition(Construct::Function, &function.name, &function.body),
            Stmt::ClassDef(class) => self.note_definition(Construct::Class, &class.name, &class.body),
            Stmt::Import(import) => {
                self.constructs.push((Construct::Import, at));
                self.imports.extend(import.names.iter().map(|alias| (alias.name.to_string(), at)));
            }
            Stmt::ImportFrom(import) => {
                self.constructs.push((Construct::Import, at));
                if let Some(module) = import.module.as_ref().filter(|_| import.level == 0) {
                    self.imports.extend(import.names.iter().map(|alias| (format!("{module}.{}", alias.name), at)));
                }
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::If(choice) => self.constructs.push((Construct::If, choice.test.start())),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                self.constructs.push((Construct::Comprehension, expression.start()));
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.constructs.push((Construct::For, clause.start()));
        self.constructs.extend(clause.ifs.iter().map(|filter| (Construct::If, filter.start())));
        visitor::walk_comprehension(self, clause);
    }

    fn visit_match_case(&mut self, case: &'a ast::MatchCase) {
        self.constructs.extend(case.guard.as_ref().map(|guard| (Construct::If, guard.start())));
        visitor::walk_match_case(self, case);
    }
}
