//! Python files as text, by CPython's rules: UTF-8 unless a `coding` line says otherwise.

use encoding_rs::Encoding;
use regex_lite::Regex;

use super::manifest::line_at;
use crate::compare::unify_line_ends;

/// Why CPython would refuse the file with a `SyntaxError`.
#[derive(Clone, Debug, PartialEq)]
pub struct Undecodable {
    /// From 1.
    pub line: u32,
    pub message: String,
}

thread_local! {
    /// PEP 263: on the first line, or on the second after a comment or blank line.
    static CODING: Regex = Regex::new(r"\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)").expect("a valid pattern");
}

/// The text has `\n` line ends, no byte-order mark, and `utf-8` in its `coding` line if it has one.
pub fn decode_source(bytes: &[u8]) -> Result<String, Undecodable> {
    let head: Vec<u8> = bytes.split_inclusive(|&byte| byte == b'\n').take(2).flatten().copied().collect();
    let head = unix_lines(&String::from_utf8_lossy(&head));
    let declared = coding_range(&head).map(|range| head[range].to_ascii_lowercase().replace('_', "-"));
    let mut text = match declared.as_deref() {
        None => decode_text(bytes)?,
        Some(name) if name.starts_with("utf-8") || name == "utf8" => decode_text(bytes)?,
        // The web's `latin1` is Windows-1252; Python's is not.
        Some("latin-1" | "latin1" | "iso-8859-1" | "iso8859-1" | "l1") => {
            unix_lines(&encoding_rs::mem::decode_latin1(bytes))
        }
        Some(name) => match encoding_named(name) {
            Some(encoding) => unix_lines(&decode_as(encoding, name, bytes)?),
            // A comment such as "Run-length encoding: count repeats", which the page runs too.
            None => {
                let message = format!("unknown encoding `{name}`; save the file as UTF-8");
                return decode_text(bytes).map_err(|_| Undecodable { line: 1, message });
            }
        },
    };
    if let Some(range) = coding_range(&text) {
        text.replace_range(range, "utf-8");
    }
    Ok(text)
}

/// UTF-8, with `\n` line ends and no byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, Undecodable> {
    str::from_utf8(bytes).map(unix_lines).map_err(|error| Undecodable {
        line: line_at(bytes, error.valid_up_to()),
        message: "the file is not UTF-8 text; save it as UTF-8".into(),
    })
}

fn unix_lines(text: &str) -> String {
    unify_line_ends(text.trim_start_matches('\u{feff}'))
}

fn coding_range(text: &str) -> Option<std::ops::Range<usize>> {
    CODING.with(|pattern| Some(pattern.captures(text)?.get(1)?.range()))
}

fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let label = match name {
        "cp932" | "shiftjis" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "cp874" => "windows-874",
        "mac-roman" | "macroman" => "macintosh",
        "latin9" | "latin-9" => "iso-8859-15",
        "latin-2" => "latin2",
        name => name,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

fn decode_as(encoding: &'static Encoding, name: &str, bytes: &[u8]) -> Result<String, Undecodable> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.filter(|_| !name.ends_with("ascii") || bytes.is_ascii());
    let message = format!("the file is not in `{name}`, as its coding line says; save it as UTF-8");
    text.map(String::from).ok_or(Undecodable { line: 1, message })
}
