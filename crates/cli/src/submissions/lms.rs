//! The names that Moodle and Canvas give to what they pack into a teacher's zip.

use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub learner: String,
    pub id: String,
    /// The name that the learner gave the file; `None` for a folder.
    pub file: Option<String>,
}

/// `Ada Lovelace_123_assignsubmission_file`, as a folder or before a file's name.
static MOODLE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$").ok());
/// `lovelaceada_LATE_123_4567_main-1.py`: the user's id, the attachment's, and a count where the name was taken.
static CANVAS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^([^_]+)_(?:LATE_|late_)?(\d{2,})_\d{3,}_(.+?)(?:-\d+)?(\.\w+)$").ok());

pub fn parse(name: &str) -> Option<Entry> {
    let parts = [&MOODLE, &CANVAS].into_iter().find_map(|pattern| pattern.as_ref()?.captures(name))?;
    let file: String = parts.iter().skip(3).flatten().map(|part| part.as_str()).collect();
    Some(Entry { learner: parts[1].into(), id: parts[2].into(), file: (!file.is_empty()).then_some(file) })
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
        ] {
            let entry = parse(name).unwrap();
            assert_eq!((entry.learner.as_str(), entry.id.as_str(), entry.file.as_deref()), (learner, id, file));
        }
    }

    #[test]
    fn other_numbered_names_are_left_alone() {
        for name in ["wrong_1_001.py", "week_1_2_ada.py", "ada_2024_10_final.py"] {
            assert_eq!(parse(name), None, "{name}");
        }
    }
}
