//! Tells code from strings and comments in source that no lexer accepts, such as `print(“hi”)`.

pub enum Piece<'a> {
    Code(&'a str),
    Comment(&'a str),
    /// The quotes may be curly. `close` is empty where the string never ends.
    String {
        open: &'a str,
        body: &'a str,
        close: &'a str,
    },
}

/// The straight quote that a character is, or was meant to be.
pub fn straightened(character: char) -> Option<char> {
    match character {
        '"' | '“' | '”' | '„' | '«' | '»' => Some('"'),
        '\'' | '‘' | '’' | '‚' | '´' => Some('\''),
        _ => None,
    }
}

/// Joined again, the pieces are exactly `source`.
pub fn pieces(mut source: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = source.chars().next()?;
        let mut take = |length: usize| {
            let taken;
            (taken, source) = source.split_at(length.min(source.len()));
            (taken, source)
        };
        let (_, rest) = take(0);
        let Some(quote) = straightened(first) else {
            let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
            return Some(match first {
                '#' => Piece::Comment(take(until(|c| c == '\n')).0),
                _ => Piece::Code(take(until(|c| c == '#' || straightened(c).is_some())).0),
            });
        };
        let count = if quotes(rest, quote, 3).is_some() { 3 } else { 1 };
        let (open, rest) = take(quotes(rest, quote, count)?.len());
        let (body, close) = string_end(rest, open, quote, count);
        Some(Piece::String { open, body: take(body).0, close: take(close).0 })
    })
}

/// The start of `text`, if that is `count` quotes of one kind.
fn quotes(text: &str, quote: char, count: usize) -> Option<&str> {
    let run = text.char_indices().take_while(|(_, c)| straightened(*c) == Some(quote));
    let (at, last) = { run }.nth(count - 1)?;
    Some(&text[..at + last.len_utf8()])
}

/// The lengths of a string's body and of its closing quotes.
fn string_end(text: &str, open: &str, quote: char, count: usize) -> (usize, usize) {
    // A real string ends at a curly quote only if nothing else ends it.
    let mut last_resort = None;
    let mut characters = text.char_indices().peekable();
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next_if(|(_, next)| *next == '\r');
            characters.next();
        } else if character == '\n' && count == 1 {
            return last_resort.unwrap_or((at, 0));
        } else if let Some(close) = quotes(&text[at..], quote, count) {
            let is_apostrophe = quote == '\'' && text[at + close.len()..].starts_with(char::is_alphanumeric);
            if close.is_ascii() || !(open.is_ascii() || is_apostrophe) {
                return (at, close.len());
            } else if !is_apostrophe {
                last_resort = Some((at, close.len()));
            }
        }
    }
    last_resort.unwrap_or((text.len(), 0))
}
