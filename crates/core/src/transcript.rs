//! What a program has printed, with a tail that is small enough to redraw at once.

use crate::task::Stream;

const TAIL_BYTES: usize = 40_000;
const TAIL_LINES: usize = 1_000;

/// Who wrote a piece of a transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Program(Stream),
    /// An answer to `input()`.
    Learner,
}

#[derive(Debug, Default)]
pub struct Transcript {
    text: String,
    /// The byte at which each change of voice happens.
    turns: Vec<(usize, Voice)>,
}

/// The end of a transcript.
#[derive(Debug, PartialEq)]
pub struct Tail<'a> {
    pub pieces: Vec<(Voice, &'a str)>,
    /// Earlier text was left out.
    pub clipped: bool,
}

impl Transcript {
    pub fn push(&mut self, voice: Voice, text: &str) {
        if !text.is_empty() && self.turns.last().is_none_or(|(_, last)| *last != voice) {
            self.turns.push((self.text.len(), voice));
        }
        self.text.push_str(text);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tail(&self) -> Tail<'_> {
        let start = self.text.len() - tail_of(&self.text).len();
        let mut pieces = Vec::new();
        let mut end = self.text.len();
        // Every piece becomes an element, so their number is bounded as the lines are.
        for &(turn, voice) in self.turns.iter().rev().take(TAIL_LINES) {
            if end > start {
                pieces.push((voice, &self.text[turn.max(start)..end]));
                end = turn.max(start);
            }
        }
        pieces.reverse();
        Tail { pieces, clipped: end > 0 }
    }
}

/// As much of the end of `text` as a page can lay out without a pause.
pub fn tail_of(text: &str) -> &str {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(TAIL_BYTES))..];
    tail.rmatch_indices('\n').nth(TAIL_LINES).map_or(tail, |(line_end, _)| &tail[line_end + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUT: Voice = Voice::Program(Stream::Stdout);

    #[test]
    fn neighbouring_pieces_of_one_voice_join() {
        let mut transcript = Transcript::default();
        for (voice, text) in [(OUT, "a"), (Voice::Learner, ""), (OUT, "b"), (Voice::Learner, "c")] {
            transcript.push(voice, text);
        }
        assert_eq!(transcript.tail(), Tail { pieces: vec![(OUT, "ab"), (Voice::Learner, "c")], clipped: false });
    }

    #[test]
    fn the_tail_is_a_bounded_end_of_the_text() {
        for (piece, alternate) in [("€€€€€€€", false), ("\n", false), ("x", true), ("línea\n", true)] {
            let mut transcript = Transcript::default();
            for index in 0..10_000 {
                transcript.push(if alternate && index % 2 == 0 { Voice::Learner } else { OUT }, piece);
            }
            let Tail { pieces, clipped } = transcript.tail();
            let shown: String = pieces.iter().map(|(_, text)| *text).collect();
            assert!(clipped && !shown.is_empty() && transcript.text().ends_with(&shown));
            assert!(shown.len() <= TAIL_BYTES && shown.lines().count() <= TAIL_LINES && pieces.len() <= TAIL_LINES);
        }
    }
}
