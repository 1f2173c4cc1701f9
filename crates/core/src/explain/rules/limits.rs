//! Code that does not stop.

use crate::explain::case::{Case, quoted};
use crate::phrase;
use crate::phrase::Phrase;
use crate::result::FaultKind;

pub fn endless_recursion(case: &Case) -> Option<Phrase> {
    let [] = case.error("RecursionError")?;
    // The innermost frames may be helpers that happened to be called last.
    let frames = &case.fault?.traceback;
    let repeated = frames.windows(2).find(|pair| pair[0].function == pair[1].function);
    Some(match repeated {
        Some(pair) => phrase!("explain-endless-self-call", function = quoted(&pair[0].function)),
        None => phrase!("explain-endless-recursion"),
    })
}

pub fn endless_while(case: &Case) -> Option<Phrase> {
    let line = case.line().filter(|_| case.is(FaultKind::Timeout))?;
    let around = case.outline().loops.iter().rfind(|each| each.is_while && each.lines.contains(&line))?;
    let line = *around.lines.start();
    Some(match around.head {
        "True" | "1" => phrase!("explain-endless-while-true", line = line),
        condition => phrase!("explain-endless-while", line = line, condition = quoted(condition)),
    })
}

pub fn too_slow(case: &Case) -> Option<Phrase> {
    case.is(FaultKind::Timeout).then(|| phrase!("explain-timeout"))
}

pub fn out_of_memory(case: &Case) -> Option<Phrase> {
    case.is(FaultKind::Memory).then(|| phrase!("explain-memory"))
}
