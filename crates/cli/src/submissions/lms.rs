//! The names that Moodle and Canvas give to what they pack into a teacher's zip.

use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub learner: String,
    pub id: String,
    /// The file's name; empty for a folder.
    file: String,
    /// The same without the count that Canvas adds where a name was taken.
    uncounted: String,
}

impl Entry {
    /// The name that the learner gave the file. `is_expected` tells `ex-1.py` from a second `ex.py`.
    pub fn file(self, is_expected: impl Fn(&str) -> bool) -> Option<String> {
        Some(if is_expected(&self.file) { self.file } else { self.uncounted }).filter(|name| !name.is_empty())
    }
}

/// `Ada Lovelace_123_assignsubmission_file`, as a folder or before a file's name.
const MOODLE: &str = r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$";
/// `lovelaceada_LATE_123_4567_main-1.py`: the user's id, the attachment's, and the count.
const CANVAS: &str = r"^([^_]+)_(?:LATE_|late_)?(\d{2,})_\d{3,}_(.+?)(-\d+)?(\.\w+)$";
static PATTERNS: LazyLock<[Regex; 2]> =
    LazyLock::new(|| [MOODLE, CANVAS].map(|pattern| Regex::new(pattern).expect("a valid pattern")));

pub fn parse(name: &str) -> Option<Entry> {
    let parts = PATTERNS.iter().find_map(|pattern| pattern.captures(name))?;
    let [learner, id, stem, count, ending] =
        [1, 2, 3, 4, 5].map(|index| parts.get(index).map_or("", |part| part.as_str()));
    Some(Entry {
        learner: learner.into(),
        id: id.into(),
        file: [stem, count, ending].concat(),
        uncounted: [stem, ending].concat(),
    })
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn names_give_the_learner_their_id_and_their_own_file_name() {
        for (name, learner, id, file) in [
            ("Zoë de Wit_71_assignsubmission_file_", "Zoë de Wit", "71", None),
            ("Ada L_8_assignsubmission_file", "Ada L", "8", None),
            ("Ada L_8_assignsubmission_file_my_main.py", "Ada L", "8", Some("my_main.py")),
            ("lovelaceada_123_4567_two_fer.py", "lovelaceada", "123", Some("two_fer.py")),
            ("lovelaceada_LATE_123_4567_main-2.py", "lovelaceada", "123", Some("main.py")),
            ("lovelaceada_123_4567_ex-2.py", "lovelaceada", "123", Some("ex-2.py")),
        ] {
            let entry = parse(name).unwrap();
            assert_eq!((entry.learner.as_str(), entry.id.as_str()), (learner, id));
            assert_eq!(entry.file(|name| name == "ex-2.py").as_deref(), file);
        }
    }

    #[test]
    fn other_numbered_names_are_left_alone() {
        for name in ["wrong_1_001.py", "week_1_2_ada.py", "ada_2024_10_final.py"] {
            assert_eq!(parse(name), None, "{name}");
        }
    }
}
