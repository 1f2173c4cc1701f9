//! Files from a folder or a zip, listed now and read only when their turn comes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use exercise_core::exercise::check_path;
use exercise_core::formats::is_clutter;
use exercise_core::limits::MAX_EXERCISE_BYTES;
use exercise_core::work::{UnreadableWork, Work};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::disk::{read_up_to, relative_name};

/// For a file of work, a learner's own zip, or all their data files together.
pub const MAX_FILE_BYTES: usize = MAX_EXERCISE_BYTES;
/// How many zips of one learner are opened. Zips inside those are not.
const MAX_INNER_ZIPS: usize = 8;

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

#[derive(Clone)]
pub struct Zipped {
    archive: Arc<Mutex<ZipArchive<Box<dyn Seekable>>>>,
    index: usize,
}

#[derive(Clone)]
pub enum Source {
    Disk(PathBuf),
    Zip(Zipped),
    /// With the reason.
    Unreadable(String),
}

impl Source {
    pub fn read(&self, limit: usize) -> io::Result<Vec<u8>> {
        match self {
            Self::Disk(path) => read_up_to(File::open(path)?, limit),
            Self::Zip(Zipped { archive, index }) => {
                read_up_to(archive.lock().unwrap_or_else(PoisonError::into_inner).by_index(*index)?, limit)
            }
            Self::Unreadable(reason) => Err(io::Error::other(reason.clone())),
        }
    }
}

pub fn has_ending(name: &str, ending: &str) -> bool {
    name.to_lowercase().ends_with(ending)
}

/// Browsers save a second `main.py` as `main (1).py`.
pub fn is_numbered_copy(path: &str, original: &str) -> bool {
    let number =
        || path.strip_prefix(original.strip_suffix(".py")?)?.trim_start().strip_prefix('(')?.strip_suffix(").py");
    number().is_some_and(|number| number.parse::<u32>().is_ok())
}

pub fn is_zip(name: &str) -> bool {
    has_ending(name, ".zip")
}

/// Whether a loose file in a class's folder can be a learner's work.
pub fn may_be_work(name: &str) -> bool {
    is_code(name) || is_zip(name) || has_ending(name, ".json")
}

/// Also what an editor saves when no ending is chosen.
pub fn may_hold_code(path: &str) -> bool {
    is_code(path) || has_ending(path, ".txt") || Path::new(path).extension().is_none()
}

fn is_code(name: &str) -> bool {
    [".py", ".py.txt", ".ipynb"].iter().any(|ending| has_ending(name, ending))
}

#[derive(Clone, Default)]
pub struct HandedIn {
    /// A file taken out of its folder by [`Self::children`] has the empty path.
    files: BTreeMap<String, Source>,
    /// The top-level folders, so that a learner with an empty one is not overlooked.
    folders: BTreeSet<String>,
}

impl HandedIn {
    pub fn single(name: String, source: Source) -> Self {
        Self { files: [(name, source)].into(), ..Self::default() }
    }

    /// Those of `paths` that exist in `folder`.
    pub fn of_files(folder: &Path, paths: impl Iterator<Item = String>) -> Self {
        let existing = paths.filter(|path| folder.join(path).is_file());
        Self {
            files: existing.map(|path| (path.clone(), Source::Disk(folder.join(path)))).collect(),
            ..Self::default()
        }
    }

    pub fn of_folder(folder: &Path) -> Result<Self, String> {
        let mut handed_in = Self::default();
        for entry in WalkDir::new(folder)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy()))
        {
            let (path, source) = match entry {
                Ok(entry) if entry.file_type().is_dir() => (entry.into_path(), None),
                Ok(entry) if entry.file_type().is_file() => {
                    (entry.path().into(), Some(Source::Disk(entry.into_path())))
                }
                // A link could lead to the solution, or to another learner's work.
                Ok(entry) => {
                    (entry.into_path(), Some(Source::Unreadable("it is a link or a device, not a file".into())))
                }
                Err(error) => match error.path().filter(|_| error.depth() > 0) {
                    Some(path) => (path.into(), Some(Source::Unreadable(error.to_string()))),
                    None => return Err(error.to_string()),
                },
            };
            handed_in.add(&relative_name(&path, folder), source);
        }
        Ok(handed_in)
    }

    pub fn of_zip_file(path: &Path) -> Result<Self, String> {
        Self::of_zip(File::open(path).map(BufReader::new))
    }

    fn of_zip(reader: io::Result<impl Seekable + 'static>) -> Result<Self, String> {
        let list = || -> io::Result<Self> {
            let mut archive = ZipArchive::new(Box::new(reader?) as Box<dyn Seekable>)?;
            let mut entries = Vec::new();
            for index in 0..archive.len() {
                let entry = archive.by_index_raw(index)?;
                // macOS writes UTF-8 without saying so, and old Windows tools write backslashes.
                let name = match str::from_utf8(entry.name_raw()) {
                    Ok(name) => name.replace('\\', "/"),
                    Err(_) => entry.name()?.replace('\\', "/"),
                };
                entries.push((name, entry.is_dir()));
            }
            let (archive, mut handed_in) = (Arc::new(Mutex::new(archive)), Self::default());
            for (index, (name, is_folder)) in entries.iter().enumerate() {
                let name = name.trim_start_matches("./").trim_matches('/');
                if check_path(name).is_ok() && !is_clutter(name) {
                    handed_in.add(name, (!is_folder).then(|| Source::Zip(Zipped { archive: archive.clone(), index })));
                }
            }
            Ok(handed_in)
        };
        list().map_err(|error| format!("the zip cannot be opened: {error}"))
    }

    /// Without a source, `path` is a folder.
    fn add(&mut self, path: &str, source: Option<Source>) {
        match source {
            Some(source) => self.files.extend([(path.into(), source)]),
            None => self.folders.extend((!path.contains('/')).then(|| path.into())),
        }
    }

    /// Of two files with one name, both are kept, so that neither is graded by chance.
    pub fn merge(&mut self, other: Self) {
        for (path, source) in other.files {
            let upload = |count: usize| format!("upload {count}/{path}");
            if self.files.contains_key(&path) || self.files.contains_key(&upload(1)) {
                let first_free = (1..).take_while(|&count| self.files.contains_key(&upload(count))).count() + 1;
                let sources = self.files.remove(&path).into_iter().chain([source]);
                self.files.extend((first_free..).map(upload).zip(sources));
            } else {
                self.files.insert(path, source);
            }
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.files.get(path).ok_or(io::ErrorKind::NotFound)?.read(limit)
    }

    /// The top-level files and folders, by name.
    pub fn children(self) -> BTreeMap<String, Self> {
        let mut children: BTreeMap<String, Self> =
            self.folders.into_iter().map(|name| (name, Self::default())).collect();
        for (path, source) in self.files {
            let (name, rest) = path.split_once('/').unwrap_or((&path, ""));
            children.entry(name.into()).or_default().files.insert(rest.into(), source);
        }
        children
    }

    /// For one of [`Self::children`] that is a file.
    pub fn as_file(&self) -> Option<Source> {
        self.files.get("").cloned()
    }

    /// With the learner's own zips opened as folders, and why any could not be.
    pub fn unpacked(&self) -> (Self, Option<String>) {
        let (mut unpacked, mut failure) = (self.clone(), None);
        for (path, source) in self.files.iter().filter(|(path, _)| is_zip(path)).take(MAX_INNER_ZIPS) {
            match Self::of_zip(source.read(MAX_FILE_BYTES).map(Cursor::new)) {
                Ok(inner) => unpacked.files.extend(
                    inner
                        .files
                        .into_iter()
                        .map(|(name, source)| (format!("{}/{name}", &path[..path.len() - ".zip".len()]), source)),
                ),
                Err(cause) => failure = Some(format!("{path}: {cause}")),
            }
        }
        (unpacked, failure)
    }

    /// Each file that was saved from a workbook, or why it cannot be read.
    pub fn saved_work(&self) -> impl Iterator<Item = Result<Work, String>> {
        self.files.iter().filter(|(path, _)| has_ending(path, ".json")).filter_map(|(path, source)| {
            match Work::from_json(&String::from_utf8_lossy(&source.read(MAX_FILE_BYTES).ok()?)) {
                Err(UnreadableWork::NotWork) => None,
                work => Some(work.map_err(|reason| format!("{path}: {reason}"))),
            }
        })
    }

    /// Whether the top level has the work of several people: files of work that differ, or numbered copies of `name`.
    pub fn is_several_peoples(&self, name: &str) -> bool {
        let top = self.files.iter().filter(|(path, _)| !path.contains('/'));
        let top = Self { files: top.map(|(path, source)| (path.clone(), source.clone())).collect(), ..Self::default() };
        let saved: Vec<Work> = top.saved_work().flatten().take(2).collect();
        matches!(&saved[..], [one, other] if one != other) || top.paths().any(|path| is_numbered_copy(path, name))
    }

    /// The name that a learner typed into the one file that they handed in.
    pub fn signed_name(&self) -> Option<String> {
        (self.files.len() == 1).then(|| self.saved_work().next()?.ok()?.learner)?.filter(|name| !name.trim().is_empty())
    }
}
