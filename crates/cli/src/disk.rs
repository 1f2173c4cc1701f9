//! Files on disk, named by relative paths with `/`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use exercise_core::formats::{Tree, is_clutter};
use exercise_core::limits::MAX_EXERCISE_BYTES;
use walkdir::{DirEntry, WalkDir};

/// Whether a file or folder can be part of an exercise. Layouts keep settings and texts in a few dot-files.
pub fn belongs_to_exercise(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0
        || [".meta", ".docs", ".exercism", ".tmcproject.yml"].contains(&&*name)
        || !is_clutter(&name) && !crate::site::is_built(entry.path())
}

pub fn relative_name(path: &Path, root: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The last part of a path, also of one such as `.`.
pub fn own_name(path: &Path) -> String {
    let whole = if path.file_name().is_some() { path.into() } else { path.canonicalize().unwrap_or_default() };
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Fails with [`io::ErrorKind::FileTooLarge`] past `limit`, without reading on.
pub fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over {} MB", limit >> 20)));
    }
    Ok(bytes)
}

/// An exercise's folder.
#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    /// Canonical. Links and `..` may lead only into these, so that someone else's exercise cannot publish private files.
    pub bounds: Vec<PathBuf>,
}

impl Folder {
    pub fn read_file(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        let real = self.path.join(path).canonicalize()?;
        if !self.bounds.iter().any(|bound| real.starts_with(bound)) {
            return Err(io::Error::other(
                "it lies outside the folder that was named; name a folder that holds both, or copy it in",
            ));
        }
        if !real.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        read_up_to(File::open(real)?, limit)
    }
}

impl Tree for Folder {
    fn paths(&self) -> Vec<String> {
        let walk =
            WalkDir::new(&self.path).follow_links(true).min_depth(1).into_iter().filter_entry(belongs_to_exercise);
        // What cannot be visited is listed, so that reading it reports the cause.
        let files = walk.filter_map(|entry| match entry {
            Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
            Err(error) => error.path().map(PathBuf::from),
        });
        let mut paths: Vec<String> = files.map(|path| relative_name(&path, &self.path)).collect();
        paths.sort();
        paths
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read_file(path, MAX_EXERCISE_BYTES).map_err(|error| format!("cannot be read: {error}"))
    }
}

/// A folder of which only one file counts, so that it is never listed.
pub struct SingleFile<'a>(pub &'a Folder);

impl Tree for SingleFile<'_> {
    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.read(path)
    }
}
