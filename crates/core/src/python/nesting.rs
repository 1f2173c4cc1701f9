//! An upper bound on the depth of a tree, from its tokens alone.
//!
//! It has to come before the parser: `1+1+1+…` parses in a loop, yet the tree that it makes
//! cannot even be dropped without one stack frame for each term.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};

use super::Unparsable;

/// About as many levels as an unoptimised walk fits in half of a 1 MB stack.
const MAX_DEPTH: usize = 600;
/// A bracket or a block takes several frames where an operator takes one.
const GROUP_DEPTH: usize = 2;

/// What lies between a pair of brackets, or on a logical line.
#[derive(Default)]
struct Group {
    closer: Option<TokenKind>,
    /// The depth that was open around the group.
    outside: usize,
    /// Since the last comma: each may put all that follows, or all before it, one level down.
    operators: usize,
    /// The deepest closed group since the last comma.
    inner: usize,
    deepest: usize,
    /// While above 0, a comma lies inside a `lambda`'s parameters or a `yield` and ends nothing.
    open_lambdas: usize,
}

pub(super) fn check(source: &str) -> Result<(), Unparsable> {
    use TokenKind::*;
    let mut tokens = lexer::lex(source, Mode::Module);
    let mut enclosing: Vec<Group> = Vec::new();
    let mut group = Group::default();
    let mut blocks = 0;
    loop {
        match tokens.next_token() {
            EndOfFile => return Ok(()),
            Name | Int | Float | Complex | String | FStringMiddle | True | False | None | Comment
            | NonLogicalNewline => {}
            Indent => blocks += GROUP_DEPTH,
            Dedent => blocks = blocks.saturating_sub(GROUP_DEPTH),
            Newline | Semi if enclosing.is_empty() => group = Group::default(),
            Comma if group.open_lambdas == 0 => (group.operators, group.inner) = (0, 0),
            opener @ (Lpar | Lsqb | Lbrace) => {
                group.operators += 1;
                let closer = Some(if opener == Lpar {
                    Rpar
                } else if opener == Lsqb {
                    Rsqb
                } else {
                    Rbrace
                });
                let outside = group.outside + group.operators + GROUP_DEPTH;
                enclosing.push(std::mem::replace(&mut group, Group { closer, outside, ..Group::default() }));
            }
            closer if group.closer == Some(closer) => {
                let closed = std::mem::replace(&mut group, enclosing.pop().unwrap_or_default());
                group.inner = group.inner.max(closed.deepest + GROUP_DEPTH);
            }
            operator => {
                group.operators += 1;
                match operator {
                    Lambda | Yield => group.open_lambdas += 1,
                    Colon => group.open_lambdas = group.open_lambdas.saturating_sub(1),
                    _ => {}
                }
            }
        }
        group.deepest = group.deepest.max(group.operators + group.inner);
        if blocks + group.outside + group.deepest > MAX_DEPTH {
            return Err(Unparsable::TooDeep);
        }
    }
}
