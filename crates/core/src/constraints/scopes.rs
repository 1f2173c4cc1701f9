//! Where each name of a file is bound, and where names are read.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

/// An index into [`Scopes::all`]. A function or class is known by the scope of its body.
pub(super) type ScopeId = usize;
pub(super) const MODULE: ScopeId = 0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScopeKind {
    Module,
    Class,
    Function,
    Comprehension,
}

pub(super) struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: ScopeId,
    /// Each binding with the offset from which it holds.
    pub bindings: BTreeMap<&'a str, Vec<(TextSize, Binding<'a>)>>,
    /// Names that `global` or `nonlocal` hands to another scope.
    handed_over: BTreeMap<&'a str, ScopeId>,
}

pub(super) enum Binding<'a> {
    /// By its dotted path.
    Import(String),
    Value(&'a Expr, ScopeId),
    Function(ScopeId),
    Class(ScopeId),
    /// A method's first parameter.
    Instance(ScopeId),
    Unknown,
}

/// An expression that may stand for a function or a module.
pub(super) struct Reading<'a> {
    pub expression: &'a Expr,
    pub scope: ScopeId,
    /// It is called here, or handed to something that may call it.
    pub is_used: bool,
}

/// Builtins that look at a function without calling it.
const INSPECTORS: [&str; 10] =
    ["print", "id", "type", "str", "repr", "help", "callable", "getattr", "hasattr", "setattr"];

#[derive(Default)]
pub(super) struct Scopes<'a> {
    pub all: Vec<Scope<'a>>,
    pub readings: Vec<Reading<'a>>,
    /// What is assigned to attributes of each name, on whatever object.
    pub attributes: BTreeMap<&'a str, Vec<Binding<'a>>>,
    pub methods: BTreeMap<&'a str, Vec<ScopeId>>,
    pub lambdas: BTreeMap<TextSize, ScopeId>,
    pub star_imports: BTreeSet<&'a str>,
    current: ScopeId,
    next_is_used: bool,
}

impl<'a> Scopes<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut scopes = Self::default();
        scopes.inside(ScopeKind::Module, |scopes| scopes.visit_body(body));
        scopes
    }

    /// The scope itself, then those around it, out to the module.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| (scope != MODULE).then(|| self.all[scope].parent))
    }

    pub fn enclosing_function(&self, scope: ScopeId) -> Option<ScopeId> {
        self.outwards(scope).find(|&scope| self.all[scope].kind == ScopeKind::Function)
    }

    fn inside(&mut self, kind: ScopeKind, visit: impl FnOnce(&mut Self)) -> ScopeId {
        let (parent, scope) = (self.current, self.all.len());
        self.all.push(Scope { kind, parent, bindings: BTreeMap::new(), handed_over: BTreeMap::new() });
        self.current = scope;
        visit(self);
        self.current = parent;
        scope
    }

    fn bind(&mut self, name: &'a str, from: TextSize, binding: Binding<'a>) {
        let scope = self.all[self.current].handed_over.get(name).copied().unwrap_or(self.current);
        self.all[scope].bindings.entry(name).or_default().push((from, binding));
    }

    fn assign(&mut self, target: &'a Expr, value: &'a Expr) {
        match (target, value) {
            (Expr::Name(name), _) => self.bind(&name.id, value.end(), Binding::Value(value, self.current)),
            (Expr::Tuple(targets), Expr::Tuple(values)) if targets.len() == values.len() => {
                targets.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            (Expr::Attribute(attribute), _) => {
                self.attributes.entry(&attribute.attr).or_default().push(Binding::Value(value, self.current));
                self.visit_expr(&attribute.value);
            }
            _ => self.visit_expr(target),
        }
    }

    fn function(
        &mut self,
        parameters: Option<&'a ast::Parameters>,
        class: Option<ScopeId>,
        visit_body: impl FnOnce(&mut Self),
    ) -> ScopeId {
        let parameters = || parameters.into_iter().flatten();
        parameters().filter_map(|parameter| parameter.default()).for_each(|default| self.visit_expr(default));
        self.inside(ScopeKind::Function, |scopes| {
            for (index, parameter) in parameters().enumerate() {
                let binding = class.filter(|_| index == 0).map_or(Binding::Unknown, Binding::Instance);
                scopes.bind(parameter.name(), parameter.start(), binding);
            }
            visit_body(scopes);
        })
    }

    fn define_function(&mut self, function: &'a ast::StmtFunctionDef) {
        function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        let class = (self.all[self.current].kind == ScopeKind::Class).then_some(self.current);
        let is_static = function
            .decorator_list
            .iter()
            .any(|decorator| decorator.expression.as_name_expr().is_some_and(|name| name.id == "staticmethod"));
        let scope = self.function(Some(&function.parameters), class.filter(|_| !is_static), |scopes| {
            scopes.visit_body(&function.body)
        });
        if class.is_some() {
            self.methods.entry(&function.name).or_default().push(scope);
        }
        self.bind(&function.name, function.end(), Binding::Function(scope));
    }

    fn import_from(&mut self, import: &'a ast::StmtImportFrom) {
        let module = import.module.as_deref().unwrap_or("");
        for alias in &import.names {
            if alias.name.as_str() == "*" {
                self.star_imports.insert(module);
            } else {
                let path = format!("{}{module}.{}", ".".repeat(import.level as usize), alias.name);
                self.bind(alias.asname.as_ref().unwrap_or(&alias.name), import.end(), Binding::Import(path));
            }
        }
    }

    fn hand_over(&mut self, names: &'a [ast::Identifier], owner: ScopeId) {
        self.all[self.current].handed_over.extend(names.iter().map(|name| (name.as_str(), owner)));
    }

    fn visit_used(&mut self, expression: &'a Expr, is_used: bool) {
        self.next_is_used = is_used;
        self.visit_expr(expression);
    }
}

impl<'a> Visitor<'a> for Scopes<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.define_function(function),
            Stmt::ClassDef(class) => {
                let scope = self.inside(ScopeKind::Class, |scopes| visitor::walk_stmt(scopes, statement));
                self.bind(&class.name, class.end(), Binding::Class(scope));
            }
            Stmt::Import(import) => {
                for alias in &import.names {
                    let package = alias.name.split('.').next().unwrap_or("");
                    let (name, path) = alias.asname.as_ref().map_or((package, package), |name| (name, &alias.name));
                    self.bind(name, import.end(), Binding::Import(path.into()));
                }
            }
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Assign(assignment) => {
                self.visit_expr(&assignment.value);
                assignment.targets.iter().for_each(|target| self.assign(target, &assignment.value));
            }
            Stmt::AnnAssign(assignment) => {
                if let Some(value) = &assignment.value {
                    self.visit_expr(value);
                    self.assign(&assignment.target, value);
                }
            }
            Stmt::Global(global) => self.hand_over(&global.names, MODULE),
            Stmt::Nonlocal(nonlocal) => {
                let owner = self.enclosing_function(self.all[self.current].parent).unwrap_or(MODULE);
                self.hand_over(&nonlocal.names, owner);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let reading = Reading { expression, scope: self.current, is_used: std::mem::take(&mut self.next_is_used) };
        match expression {
            Expr::Name(name) if name.ctx.is_store() => self.bind(&name.id, name.end(), Binding::Unknown),
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) => {
                self.readings.push(reading);
                visitor::walk_expr(self, expression);
            }
            Expr::Call(call) => {
                self.readings.push(reading);
                self.visit_used(&call.func, true);
                let inspects = call.func.as_name_expr().is_some_and(|name| INSPECTORS.contains(&name.id.as_str()));
                let keywords = call.arguments.keywords.iter().map(|keyword| &keyword.value);
                call.arguments.args.iter().chain(keywords).for_each(|argument| self.visit_used(argument, !inspects));
            }
            Expr::Lambda(lambda) => {
                self.readings.push(reading);
                let scope = self.function(lambda.parameters.as_deref(), None, |scopes| scopes.visit_expr(&lambda.body));
                self.lambdas.insert(lambda.start(), scope);
            }
            Expr::Named(named) => {
                self.visit_expr(&named.value);
                self.assign(&named.target, &named.value);
            }
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                self.inside(ScopeKind::Comprehension, |scopes| visitor::walk_expr(scopes, expression));
            }
            _ => visitor::walk_expr(self, expression),
        }
    }

    fn visit_decorator(&mut self, decorator: &'a ast::Decorator) {
        self.visit_used(&decorator.expression, true);
    }

    /// `n: int` is no use of `int`.
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        if let Some(name) = &clause.name {
            self.bind(name, name.end(), Binding::Unknown);
        }
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        if let ast::Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | ast::Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. }) = pattern
        {
            self.bind(name, name.end(), Binding::Unknown);
        }
        visitor::walk_pattern(self, pattern);
    }
}
