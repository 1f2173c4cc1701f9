//! Input/output tests.

use regex_lite::{Regex, RegexBuilder};

use super::diff::{diff, reveal};
use super::{BRIEF, FULL, Mismatch, is_close, shorten};
use crate::exercise::{Matching, Problem, Test};
use crate::phrase;
use crate::phrase::Phrase;
use crate::result::Comparison;

#[derive(Clone, Debug)]
pub struct OutputCheck {
    pub input: String,
    /// Whether the output to judge includes what `input()` printed.
    pub include_prompts: bool,
    expected: String,
    matching: Matching,
    pattern: Option<Regex>,
    ignore_case: bool,
    tolerance: Option<f64>,
}

impl OutputCheck {
    /// A problem's path is the field's name alone.
    pub fn new(test: &Test) -> Result<Self, Problem> {
        let expected = test.expected_output.clone().unwrap_or_default();
        let matching = test.matching.unwrap_or_default();
        let ignore_case = test.ignore_case.unwrap_or(false);
        let pattern = (matching == Matching::Regex)
            .then(|| {
                RegexBuilder::new(&fold_beyond_ascii(&expected, ignore_case)).case_insensitive(ignore_case).build()
            })
            .transpose()
            .map_err(|error| {
                Problem::new("expectedOutput", format!("not a regular expression that can be used: {error}"))
            })?;
        Ok(Self {
            input: unify_line_ends(test.input.as_deref().unwrap_or("")),
            include_prompts: test.include_prompts.unwrap_or(false),
            expected,
            matching,
            pattern,
            ignore_case,
            tolerance: test.tolerance,
        })
    }

    /// The input and both outputs, without a diff.
    pub fn comparison(&self, output: &str) -> Comparison {
        Comparison {
            input: Some(shorten(&self.input, FULL)).filter(|input| !input.is_empty()),
            expected: shorten(&self.expected, FULL),
            actual: shorten(output, FULL),
            ..Comparison::default()
        }
    }

    /// `None` for a right answer.
    pub fn judge(&self, output: &str) -> Option<Mismatch> {
        let (expected, actual) = (self.normalise(&self.expected), self.normalise(output));
        let searched_in_vain = |id: &str| Mismatch {
            phrase: phrase!(id, expected = shorten(&expected, BRIEF)),
            comparison: self.comparison(output),
        };
        if let Some(pattern) = &self.pattern {
            // Like Python's, `$` may come before the last line end, and a pattern may spell it out.
            let text = fold_beyond_ascii(&actual, self.ignore_case);
            return (!pattern.is_match(&text) && !pattern.is_match(&(text + "\n")))
                .then(|| searched_in_vain("output-unlike-pattern"));
        }
        if self.matching == Matching::Contains {
            return (!self.fold(&actual).contains(&self.fold(&expected)))
                .then(|| searched_in_vain("output-lacks-text"));
        }
        let (expected, actual) = (self.lines(&expected), self.lines(&actual));
        let agreeing = expected.iter().zip(&actual).take_while(|(ours, theirs)| self.lines_agree(ours, theirs)).count();
        let phrase = first_difference(expected.get(agreeing), actual.get(agreeing), agreeing + 1)?;
        let diff = diff(&expected, &actual, agreeing, |ours, theirs| self.lines_agree(ours, theirs));
        Some(Mismatch { phrase, comparison: Comparison { diff, ..self.comparison(output) } })
    }

    fn normalise(&self, text: &str) -> String {
        match self.matching {
            Matching::Exact => text.to_owned(),
            Matching::Trimmed => unify_line_ends(text.trim()),
            _ => unify_line_ends(text.trim_end()).lines().map(str::trim_end).collect::<Vec<_>>().join("\n"),
        }
    }

    fn lines<'a>(&self, text: &'a str) -> Vec<&'a str> {
        match self.matching {
            Matching::Exact => text.split_inclusive('\n').collect(),
            _ => text.lines().collect(),
        }
    }

    fn fold(&self, text: &str) -> String {
        if self.ignore_case { text.to_lowercase() } else { text.to_owned() }
    }

    fn lines_agree(&self, expected: &str, actual: &str) -> bool {
        let (expected, actual) = (self.fold(expected), self.fold(actual));
        expected == actual
            || self.tolerance.is_some_and(|tolerance| {
                let ((our_words, ours), (their_words, theirs)) = (split_numbers(&expected), split_numbers(&actual));
                our_words == their_words
                    && ours
                        .iter()
                        .zip(theirs)
                        .all(|(&ours, theirs)| ours.is_finite() && is_close(ours, theirs, tolerance))
            })
    }
}

fn first_difference(expected: Option<&&str>, actual: Option<&&str>, line: usize) -> Option<Phrase> {
    let show = |text: &str| reveal(&shorten(text, BRIEF));
    Some(match (expected, actual) {
        (None, None) => return None,
        (Some(_), None) if line == 1 => phrase!("output-empty"),
        (Some(expected), None) => phrase!("output-too-short", line = line, expected = show(expected)),
        (None, Some(actual)) => phrase!("output-too-long", line = line, actual = show(actual)),
        (Some(expected), Some(actual)) => {
            phrase!("output-wrong-line", line = line, expected = show(expected), actual = show(actual))
        }
    })
}

pub(crate) fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `regex_lite` ignores the case of ASCII letters only; those must stay, since `\D` is not `\d`.
fn fold_beyond_ascii(text: &str, ignore_case: bool) -> String {
    let fold = |letter: char| {
        if ignore_case && !letter.is_ascii() { letter.to_lowercase().next().unwrap_or(letter) } else { letter }
    };
    text.chars().map(fold).collect()
}

/// The text between a line's numbers, and the numbers.
fn split_numbers(line: &str) -> (Vec<&str>, Vec<f64>) {
    thread_local! {
        static NUMBER: Regex = Regex::new(r"-?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?").expect("the pattern is valid");
    }
    NUMBER.with(|number| {
        (number.split(line).collect(), number.find_iter(line).filter_map(|found| found.as_str().parse().ok()).collect())
    })
}
