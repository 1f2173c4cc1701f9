//! Finds and reads every exercise under some paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use exercise_core::exercise::Problem;
use exercise_core::formats::{Flaw, Imported, Layout, Tree, read_json};
use serde_json::Value;
use walkdir::WalkDir;

use crate::commands::{WrongCall, require_existing};
use crate::disk::{Folder, SingleFile, belongs_to_exercise, own_name};
use crate::terminal::printable;

/// Beside any of these, a JSON file is meant as an exercise.
const TELLING_FIELDS: [&str; 5] = ["starterCode", "visibleTests", "hiddenTests", "starterFiles", "entryFile"];

/// An exercise, or why it could not be read.
pub struct Found {
    /// Its folder, or its JSON file.
    pub path: PathBuf,
    pub folder: Folder,
    /// `None` for a JSON file.
    pub layout: Option<Layout>,
    pub imported: Result<Imported, Vec<Flaw>>,
}

impl Found {
    pub fn shown(&self) -> String {
        self.path.display().to_string()
    }

    /// A flaw whose file can be opened from where the command was run.
    pub fn placed(&self, flaw: &Flaw) -> Flaw {
        Flaw { file: self.folder.path.join(&flaw.file).display().to_string(), ..flaw.clone() }
    }

    pub fn describe(&self, flaws: &[Flaw]) -> String {
        flaws.iter().map(|flaw| self.placed(flaw).to_string()).collect::<Vec<_>>().join("\n")
    }

    /// The exercise, or an error that lists its flaws.
    pub fn require(&self) -> Result<&Imported> {
        self.imported.as_ref().map_err(|flaws| anyhow::Error::msg(self.describe(flaws)))
    }
}

/// In the order of `paths`, and under each in the order of names, with `2` before `10`.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Found>> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for path in paths {
        require_existing(path)?;
        let is_manifest = ["exercise.toml", "test-config.json"].contains(&own_name(path).as_str());
        let root = if is_manifest { parent(path) } else { path };
        let under = find_under(root)?;
        if under.is_empty() {
            bail!(WrongCall(format!(
                "there is no exercise in {}; `python-exercise new NAME` makes one",
                path.display()
            )));
        }
        found.extend(under.into_iter().filter(|found| seen.insert(found.path.canonicalize().ok())));
    }
    Ok(found)
}

/// For each exercise whose id an earlier one has, its index and the flaw.
pub fn repeated_ids(exercises: &[Found]) -> BTreeMap<usize, Flaw> {
    let mut owners = BTreeMap::new();
    let repeated = exercises.iter().enumerate().filter_map(|(index, found)| {
        let imported = found.imported.as_ref().ok()?;
        let id = &imported.exercise.id;
        let first = *owners.entry(id).or_insert(index);
        let message = format!("`{id}` is also the id of {}; give each exercise its own", exercises[first].shown());
        (first != index).then(|| (index, imported.locate(&Problem::new("id", message))))
    });
    repeated.collect()
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

fn find_under(root: &Path) -> Result<Vec<Found>> {
    let top = if root.is_dir() { root } else { parent(root) };
    let bounds = vec![top.canonicalize()?, Path::new(".").canonicalize()?];
    let mut found = Vec::new();
    let by_name = WalkDir::new(root)
        .follow_links(true)
        .sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()));
    let mut walk = by_name.into_iter().filter_entry(belongs_to_exercise);
    while let Some(entry) = walk.next() {
        let entry = match entry {
            // A link that leads nowhere, or in a circle, hides no exercise.
            Err(error) if error.io_error().is_none_or(|error| error.kind() == std::io::ErrorKind::NotFound) => continue,
            entry => entry?,
        };
        let (path, name) = (entry.path(), own_name(entry.path()));
        if entry.file_type().is_dir() {
            if let Some(layout) = Layout::recognise(|file| path.join(file).exists()) {
                walk.skip_current_dir();
                let folder = Folder { path: path.into(), bounds: bounds.clone() };
                found.push(Found {
                    path: path.into(),
                    layout: Some(layout),
                    imported: layout.read(&name, &folder),
                    folder,
                });
            } else if ["starter.py", "exercise.toml.txt"].iter().any(|file| path.join(file).is_file()) {
                eprintln!(
                    "warning: {} is left out, because it has no exercise.toml",
                    printable(&path.display().to_string())
                );
            }
        } else if name.to_lowercase().ends_with(".json") {
            let folder = Folder { path: parent(path).into(), bounds: bounds.clone() };
            if entry.depth() == 0
                || folder.read(&name).is_ok_and(|bytes| is_meant_as_exercise(&String::from_utf8_lossy(&bytes)))
            {
                found.push(Found {
                    path: path.into(),
                    layout: None,
                    imported: read_json(&name, &SingleFile(&folder)),
                    folder,
                });
            }
        }
    }
    Ok(found)
}

/// Tells an exercise, even a broken one, from the data and settings that lie beside exercises.
fn is_meant_as_exercise(json: &str) -> bool {
    match serde_json::from_str::<Value>(json.trim_start_matches('\u{feff}')) {
        Ok(value) => {
            let has = |field: &str| value.get(field).is_some();
            TELLING_FIELDS.into_iter().any(has)
                || has("id") && ["instructions", "solution", "formatVersion"].into_iter().any(has)
        }
        // UTF-16 has a zero byte beside each letter.
        Err(_) => TELLING_FIELDS.iter().chain(&["\"id\""]).any(|field| json.replace('\0', "").contains(field)),
    }
}
