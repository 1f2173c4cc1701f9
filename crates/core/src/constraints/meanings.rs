//! What an expression may stand for, seen through imports and assignments.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{Expr, ExprCall, ExprName};
use ruff_text_size::Ranged;

use super::scopes::{Binding, ScopeId, ScopeKind, Scopes};

/// Python 3.14's built-in functions and types, without exceptions and constants.
const BUILTINS: &str = "__import__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr \
    classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr \
    globals hasattr hash help hex id input int isinstance issubclass iter len list locals map max memoryview min next \
    object oct open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum \
    super tuple type vars zip";

/// The methods of lists, dicts, sets and strings that a class of the learner's is likely to have too.
const CONTAINER_METHODS: &str = "add append clear copy count discard extend find get index insert items join keys pop \
    remove replace reverse sort split update values";

pub(super) fn is_builtin(name: &str) -> bool {
    BUILTINS.split(' ').any(|builtin| builtin == name)
}

/// The path of a module whose name is computed at run time.
pub(super) const COMPUTED_MODULE: &str = "?";

/// These keep the work for one expression bounded, whatever the file.
const MAX_STEPS: usize = 40;
const MAX_MEANINGS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning<'a> {
    /// Such as `random.choice` or `builtins.sorted`.
    External(String),
    Function(ScopeId),
    /// This method, unless the object is a built-in container.
    PerhapsMethod(ScopeId),
    Class(ScopeId),
    Instance(ScopeId),
    /// An attribute of an object, such as `sort` in `items.sort`.
    Member(&'a str),
    /// A literal, or what a library or builtin made: its methods are not the learner's.
    Data,
    Unknown,
}

pub(super) type Meanings<'a> = BTreeSet<Meaning<'a>>;

pub(super) struct Resolver<'s, 'a> {
    scopes: &'s Scopes<'a>,
    /// By scope and name; an attribute has no scope.
    known: BTreeMap<(Option<ScopeId>, &'a str), Meanings<'a>>,
    steps: usize,
}

impl<'s, 'a> Resolver<'s, 'a> {
    pub fn new(scopes: &'s Scopes<'a>) -> Self {
        Self { scopes, known: BTreeMap::new(), steps: 0 }
    }

    pub fn meanings(&mut self, expression: &'a Expr, scope: ScopeId) -> Meanings<'a> {
        if self.steps == MAX_STEPS {
            return [Meaning::Unknown].into();
        }
        self.steps += 1;
        let meanings = match expression {
            Expr::Name(name) => self.of_name(name, scope),
            Expr::Attribute(attribute) => self.of_member(&attribute.value, &attribute.attr, scope),
            Expr::Call(call) => self.of_result(call, scope),
            Expr::Subscript(subscript) => {
                let is_modules =
                    self.meanings(&subscript.value, scope).contains(&Meaning::External("sys.modules".into()));
                [if is_modules { module_named(Some(&subscript.slice)) } else { Meaning::Unknown }].into()
            }
            Expr::Lambda(lambda) => {
                self.scopes.lambdas.get(&lambda.start()).map(|&scope| Meaning::Function(scope)).into_iter().collect()
            }
            Expr::Named(named) => self.meanings(&named.value, scope),
            Expr::If(choice) => &self.meanings(&choice.body, scope) | &self.meanings(&choice.orelse, scope),
            Expr::List(_)
            | Expr::Tuple(_)
            | Expr::Dict(_)
            | Expr::Set(_)
            | Expr::ListComp(_)
            | Expr::DictComp(_)
            | Expr::SetComp(_)
            | Expr::FString(_) => [Meaning::Data].into(),
            _ if expression.is_literal_expr() => [Meaning::Data].into(),
            _ => [Meaning::Unknown].into(),
        };
        self.steps -= 1;
        meanings.into_iter().take(MAX_MEANINGS).collect()
    }

    fn of_name(&mut self, name: &'a ExprName, reader: ScopeId) -> Meanings<'a> {
        let (scopes, id) = (self.scopes, name.id.as_str());
        for scope in scopes.outwards(reader) {
            let kind = scopes.all[scope].kind;
            let Some(bindings) = scopes.all[scope].bindings.get(id) else { continue };
            // Outside functions a name has its outer meaning until it is bound, as in `sum = sum(xs)`.
            let runs_in_order = matches!(kind, ScopeKind::Module | ScopeKind::Class)
                && scopes.enclosing_function(reader) == scopes.enclosing_function(scope);
            let is_bound_later =
                runs_in_order && is_builtin(id) && bindings.first().is_some_and(|(from, _)| name.start() < *from);
            if !is_bound_later && (kind != ScopeKind::Class || runs_in_order) {
                return self.of_bindings((Some(scope), id), bindings.iter().map(|(_, binding)| binding));
            }
        }
        let builtin = match id {
            "__builtins__" => Meaning::External("builtins".into()),
            _ if is_builtin(id) => Meaning::External(format!("builtins.{id}")),
            _ => {
                let starred = scopes
                    .star_imports
                    .iter()
                    .take(MAX_MEANINGS)
                    .map(|module| Meaning::External(format!("{module}.{id}")));
                return starred.chain([Meaning::Unknown]).collect();
            }
        };
        [builtin].into()
    }

    fn of_bindings(
        &mut self,
        key: (Option<ScopeId>, &'a str),
        bindings: impl Iterator<Item = &'s Binding<'a>>,
    ) -> Meanings<'a> {
        if let Some(meanings) = self.known.get(&key) {
            return meanings.clone();
        }
        // Stands in while the bindings are followed, since one of them may lead back here.
        self.known.insert(key, Meanings::new());
        let mut meanings = Meanings::new();
        for binding in bindings {
            match binding {
                Binding::Value(value, scope) => meanings.extend(self.meanings(value, *scope)),
                Binding::Import(path) => meanings.extend([Meaning::External(path.clone())]),
                Binding::Function(scope) => meanings.extend([Meaning::Function(*scope)]),
                Binding::Class(scope) => meanings.extend([Meaning::Class(*scope)]),
                Binding::Instance(class) => meanings.extend([Meaning::Instance(*class)]),
                Binding::Unknown => meanings.extend([Meaning::Unknown]),
            }
        }
        let meanings: Meanings = meanings.into_iter().take(MAX_MEANINGS).collect();
        self.known.insert(key, meanings.clone());
        meanings
    }

    fn of_member(&mut self, object: &'a Expr, name: &'a str, scope: ScopeId) -> Meanings<'a> {
        let scopes = self.scopes;
        let mut meanings = Meanings::new();
        for owner in self.meanings(object, scope) {
            let own = match owner {
                Meaning::External(path) => {
                    meanings.extend(is_object(&path).then_some(Meaning::Member(name)));
                    meanings.insert(Meaning::External(format!("{path}.{name}")));
                    continue;
                }
                Meaning::Member(_) => continue,
                Meaning::Data | Meaning::Function(_) | Meaning::PerhapsMethod(_) => {
                    meanings.insert(Meaning::Member(name));
                    continue;
                }
                Meaning::Class(class) | Meaning::Instance(class) => {
                    scopes.all[class].bindings.get(name).map(|bindings| (class, bindings))
                }
                Meaning::Unknown => None,
            };
            meanings.insert(Meaning::Member(name));
            meanings.extend(match (own, scopes.attributes.get(name), scopes.methods.get(name).map(Vec::as_slice)) {
                (Some((class, bindings)), ..) => {
                    self.of_bindings((Some(class), name), bindings.iter().map(|(_, binding)| binding))
                }
                (None, Some(bindings), _) => self.of_bindings((None, name), bindings.iter()),
                // On an object of unknown type, a method that only one class has is taken to be that one.
                (None, None, Some(&[method])) if CONTAINER_METHODS.split(' ').any(|known| known == name) => {
                    [Meaning::PerhapsMethod(method)].into()
                }
                (None, None, Some(&[method])) => [Meaning::Function(method)].into(),
                _ => [Meaning::Unknown].into(),
            });
        }
        if meanings.is_empty() { [Meaning::Member(name), Meaning::Unknown].into() } else { meanings }
    }

    fn of_result(&mut self, call: &'a ExprCall, scope: ScopeId) -> Meanings<'a> {
        let arguments = &call.arguments;
        let mut meanings = Meanings::new();
        for callee in self.meanings(&call.func, scope) {
            match (callee, &*arguments.args) {
                (Meaning::External(path), [object, Expr::StringLiteral(name), ..]) if path == "builtins.getattr" => {
                    meanings.extend(self.of_member(object, name.value.to_str(), scope));
                }
                (Meaning::External(path), _) if imports(&path) => {
                    meanings.extend([module_named(arguments.find_argument_value("name", 0))])
                }
                (Meaning::External(_), _) => meanings.extend([Meaning::Data]),
                (Meaning::Class(class), _) => meanings.extend([Meaning::Instance(class)]),
                _ => meanings.extend([Meaning::Unknown]),
            }
        }
        meanings
    }
}

/// Whether this is a thing in a module, as `builtins.list` and `sys.stdin` are, and not a module.
/// Other submodules cannot be told from the path, but these have functions named like common methods.
fn is_object(path: &str) -> bool {
    path.contains('.') && path != "os.path" && !path.starts_with("numpy.")
}

/// Whether this function, or table, gives a module for its name.
pub(super) fn imports(path: &str) -> bool {
    matches!(path, "builtins.__import__" | "importlib.__import__" | "importlib.import_module" | "sys.modules")
}

fn module_named<'a>(name: Option<&Expr>) -> Meaning<'a> {
    Meaning::External(
        name.and_then(Expr::as_string_literal_expr).map_or(COMPUTED_MODULE, |name| name.value.to_str()).into(),
    )
}
