//! What a constraint's `target` and `value` point at, and where a file has it.

use std::collections::BTreeSet;

use ruff_text_size::TextSize;

use super::facts::{Construct, Facts, Mention, external_paths, words};
use super::meanings::{COMPUTED_MODULE, Meaning, is_builtin};
use crate::exercise::is_identifier;
use crate::python::Module;

#[derive(Debug)]
pub(super) enum Target {
    Constructs(&'static [Construct]),
    /// A function or class of this name.
    Defined(Construct, String),
    /// A module, or something in one.
    Library(String),
    Call(String),
    Method(String),
    /// Tokens in a row.
    Code(Vec<String>),
}

impl Target {
    /// A target that no `value` narrows.
    pub fn parse(target: &str) -> Result<Self, String> {
        if let Some(constructs) = constructs_named(target) {
            return Ok(Self::Constructs(constructs));
        }
        if ["call", "method", "builtin"].contains(&target) {
            return Err(format!(
                "`{target}` needs names in `value`; to count calls, use a target such as `print()` or `.append()`"
            ));
        }
        // Read as code, `loops` would forbid a variable of that name, and no loop.
        let lowered = target.to_lowercase();
        let mut singulars = ["", "s", "es"].into_iter().filter_map(|ending| lowered.strip_suffix(ending));
        match singulars.find(|name| constructs_named(name).is_some()) {
            Some(meant) => Err(format!("`{target}` is not a target; did you mean `{meant}`?")),
            None => Self::from_code(target),
        }
    }

    /// `value` is a name of the target's kind, or else any piece of code.
    pub fn named(target: &str, value: &str, is_forbidden: bool) -> Result<Self, String> {
        let name = value.trim().trim_end_matches(['(', ')']).trim_start_matches('.');
        if !name.split('.').all(is_identifier) {
            return Self::from_code(value);
        }
        Ok(match target {
            "library" | "import" => Self::Library(name.into()),
            "method" => Self::Method(name.into()),
            "call" | "builtin" | "function" if value.starts_with('.') => Self::Method(name.into()),
            "call" | "builtin" => Self::Call(name.into()),
            "function" if is_forbidden => Self::Call(name.into()),
            "function" => Self::Defined(Construct::Function, name.into()),
            "class" => Self::Defined(Construct::Class, name.into()),
            _ if value == target => Self::parse(target)?,
            _ => Self::from_code(value)?,
        })
    }

    /// Imports and calls are found however they are spelt.
    fn from_code(code: &str) -> Result<Self, String> {
        let module = Module::parse_leniently(code.trim()).map_err(|fault| fault.to_string())?;
        let tokens: Vec<&str> = words(&module).map(|(word, _)| word).collect();
        let path = |tokens: &[&str]| {
            Some(tokens.concat()).filter(|path| {
                path.split('.').eq(tokens.iter().step_by(2).copied()) && path.split('.').all(is_identifier)
            })
        };
        let understood = match tokens.as_slice() {
            [] => return Err(format!("`{code}` holds no code; comments are never searched")),
            ["import", rest @ ..] | ["from", rest @ .., "import"] | ["from", rest @ .., "import", "*"] => {
                path(rest).map(Self::Library)
            }
            ["from", rest @ .., "import", name] => path(rest).map(|module| Self::Library(format!("{module}.{name}"))),
            [".", name, "("] | [".", name, "(", ")"] => Some(Self::Method((*name).into())),
            [rest @ .., "("] | [rest @ .., "(", ")"] if matches!(rest, [name] if is_identifier(name)) => {
                path(rest).map(Self::Call)
            }
            _ => None,
        };
        Ok(understood.unwrap_or_else(|| Self::Code(tokens.into_iter().map(String::from).collect())))
    }

    /// `strictly` also finds what is only mentioned, as in `s = sorted`, or cannot be ruled out.
    pub fn find(&self, facts: &Facts, strictly: bool) -> BTreeSet<TextSize> {
        let mentions = |fits: &dyn Fn(&Mention) -> bool| -> BTreeSet<TextSize> {
            facts
                .mentions
                .iter()
                .filter(|mention| (strictly || mention.is_used) && fits(mention))
                .map(|mention| mention.at)
                .collect()
        };
        match self {
            // Where it cannot be told, the learner has the benefit of the doubt.
            Self::Constructs([Construct::Recursion]) if !strictly => {
                Self::Constructs(&[Construct::PossibleRecursion]).find(facts, strictly)
            }
            Self::Constructs(wanted) => {
                facts.constructs.iter().filter(|(construct, _)| wanted.contains(construct)).map(|&(_, at)| at).collect()
            }
            Self::Defined(construct, name) => {
                let defined =
                    facts.definitions.iter().filter(|found| found.construct == *construct && found.name == name);
                // ICS3 authors require the "function" `len` and mean that it is used.
                defined
                    .map(|found| found.at)
                    .chain(mentions(&|mention| is_builtin(name) && calls(mention, name)))
                    .collect()
            }
            Self::Library(name) => {
                let imported = facts
                    .imports
                    .iter()
                    .filter(|(path, _)| is_within(path, name) || (strictly && path == COMPUTED_MODULE));
                let imported: BTreeSet<_> = imported.map(|&(_, at)| at).collect();
                let reached =
                    facts.mentions.iter().filter(|mention| external_paths(&mention.meanings).any(|path| path == name));
                if imported.is_empty() { reached.map(|mention| mention.at).collect() } else { imported }
            }
            Self::Call(name) => mentions(&|mention| calls(mention, name)),
            Self::Method(name) => {
                let name = name.rsplit('.').next().unwrap_or(name);
                // After `self.count = 0`, an uncalled `self.count` is that number.
                let is_data = facts.assigned_attributes.contains(name);
                mentions(&|mention| (mention.is_used || !is_data) && mention.meanings.contains(&Meaning::Member(name)))
            }
            Self::Code(tokens) => {
                let spelt = facts.words.windows(tokens.len()).filter(|run| run.iter().map(|(word, _)| word).eq(tokens));
                let path = tokens.concat();
                let aliased = mentions(&|mention| tokens.len() == 1 && is_builtin(&path) && calls(mention, &path));
                let mut found: BTreeSet<_> = spelt.map(|run| run[0].1).chain(aliased).collect();
                if found.is_empty() && path.contains('.') {
                    found = mentions(&|mention| calls(mention, path.trim_end_matches(['(', ')'])));
                }
                found
            }
        }
    }
}

fn constructs_named(target: &str) -> Option<&'static [Construct]> {
    use Construct::*;
    Some(match target {
        "if" => &[If],
        "for" => &[For],
        "while" => &[While],
        "loop" => &[For, While],
        "function" => &[Function],
        "class" => &[Class],
        "import" | "library" => &[Import],
        "comprehension" => &[Comprehension],
        "try" => &[Try],
        "recursion" => &[Recursion],
        "docstring" => &[Docstring],
        _ => return None,
    })
}

/// A builtin's name means the builtin alone, and not a function or variable of the learner's.
fn calls(mention: &Mention, name: &str) -> bool {
    let mut paths = external_paths(&mention.meanings);
    if is_builtin(name) {
        return paths.any(|path| path.strip_prefix("builtins.") == Some(name));
    }
    let is_own = mention.name == Some(name)
        && mention.meanings.iter().any(|meaning| matches!(meaning, Meaning::Function(_) | Meaning::Class(_)));
    is_own || paths.any(|path| path.strip_suffix(name).is_some_and(|owner| owner.is_empty() || owner.ends_with('.')))
}

/// Whether a dotted path is `owner` or lies under it.
pub(super) fn is_within(path: &str, owner: &str) -> bool {
    path.strip_prefix(owner).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
