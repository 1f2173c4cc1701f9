//! A requirement such as `rich[jupyter]>=13`, without its marker.

use std::collections::BTreeSet;

use pep440_rs::VersionSpecifiers;

#[derive(Clone, Debug)]
pub struct Requirement {
    /// Normalized.
    pub name: String,
    pub extras: BTreeSet<String>,
    pub versions: VersionSpecifiers,
}

/// The form in which package names are compared.
pub fn normalize(name: &str) -> String {
    let words: Vec<&str> = name.split(['-', '_', '.']).filter(|word| !word.is_empty()).collect();
    words.join("-").to_ascii_lowercase()
}

impl Requirement {
    pub fn parse(line: &str) -> Result<Self, String> {
        let wanted = line.trim();
        let rest = wanted.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'));
        let name = normalize(&wanted[..wanted.len() - rest.len()]);
        let rest = rest.trim_start();
        let (extras, rest) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or(("", rest));
        let extras = extras.split(',').map(|extra| normalize(extra.trim())).filter(|extra| !extra.is_empty()).collect();
        match rest.trim_matches([' ', '(', ')', ',']).parse() {
            Ok(versions) if !name.is_empty() => Ok(Self { name, extras, versions }),
            _ => Err(format!("`{line}` is not a name, a requirement such as `rich>=13`, or the URL of a `.whl` file")),
        }
    }
}
