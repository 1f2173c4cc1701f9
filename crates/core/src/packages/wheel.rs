//! A downloaded package, and where each of its files is installed.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use zip::ZipArchive;

use super::fault;
use crate::exercise::check_path;
use crate::result::{Fault, FaultKind};

const MAX_UNPACKED_BYTES: u64 = 512 << 20;
const MAX_FILES: usize = 50_000;
const MAX_METADATA_BYTES: u64 = 1 << 20;

type Archive = ZipArchive<Cursor<Rc<[u8]>>>;

/// A wheel, or one of the distribution's zips of shared libraries.
#[derive(Clone, Debug)]
pub struct Wheel {
    /// Normalized, such as `python-dateutil`.
    pub name: String,
    pub file_name: String,
    pub bytes: Rc<[u8]>,
    /// Its top-level modules and packages.
    pub imports: Vec<String>,
    archive: Archive,
    root: String,
    /// Each file's index in the archive, and its path under `root`.
    files: Vec<(usize, String)>,
}

impl Wheel {
    pub(super) fn open(name: &str, file_name: &str, bytes: Rc<[u8]>, root: String) -> Result<Self, Fault> {
        let refused = |cause: String| fault(FaultKind::Exercise, name, format!("{file_name} {cause}"));
        let mut archive =
            ZipArchive::new(Cursor::new(bytes.clone())).map_err(|error| damaged(name, file_name, error))?;
        if archive.len() > MAX_FILES {
            return Err(refused(format!("has over {MAX_FILES} files")));
        }
        let (mut files, mut unpacked) = (Vec::new(), 0u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|error| damaged(name, file_name, error))?;
            let path = String::from_utf8_lossy(entry.name_raw());
            unpacked = unpacked.saturating_add(entry.size());
            if !entry.is_dir() {
                check_path(&path).map_err(|_| refused(format!("has a file outside its folder: `{path}`")))?;
                files.extend(installed_path(&path).map(|path| (index, path.to_owned())));
            }
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(refused(format!("unpacks to over {} MB", MAX_UNPACKED_BYTES >> 20)));
        }
        let imports: BTreeSet<&str> = files.iter().filter_map(|(_, path)| import_name(path)).collect();
        let imports = imports.into_iter().map(String::from).collect();
        Ok(Self { name: name.into(), file_name: file_name.into(), bytes, imports, archive, root, files })
    }

    pub fn entries(&self) -> Entries<'_> {
        Entries { wheel: self, archive: self.archive.clone(), files: self.files.iter() }
    }

    /// The `Requires-Dist` lines of its metadata.
    pub(super) fn requirements(&self) -> Result<Vec<String>, Fault> {
        let is_metadata =
            |path: &str| path.strip_suffix(".dist-info/METADATA").is_some_and(|folder| !folder.contains('/'));
        let Some((index, _)) = self.files.iter().find(|(_, path)| is_metadata(path)) else {
            return Err(fault(
                FaultKind::Exercise,
                &self.name,
                format!("{} is not a wheel: it has no METADATA", self.file_name),
            ));
        };
        let mut bytes = Vec::new();
        (self.archive.clone().by_index(*index).map_err(io::Error::from))
            .and_then(|entry| entry.take(MAX_METADATA_BYTES).read_to_end(&mut bytes))
            .map_err(|error| self.damaged(error))?;
        let metadata = String::from_utf8_lossy(&bytes);
        let headers = metadata.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split_once(':'));
        Ok(headers
            .filter(|(key, _)| key.eq_ignore_ascii_case("Requires-Dist"))
            .map(|(_, line)| line.trim().into())
            .collect())
    }

    /// The fault to report when one of [`Self::entries`] cannot be read.
    pub fn damaged(&self, cause: impl std::fmt::Display) -> Fault {
        damaged(&self.name, &self.file_name, cause)
    }
}

fn damaged(name: &str, file_name: &str, cause: impl std::fmt::Display) -> Fault {
    fault(FaultKind::Infrastructure, name, format!("{file_name} is damaged or cut short: {cause}"))
}

/// A wheel's files, one at a time.
pub struct Entries<'a> {
    wheel: &'a Wheel,
    archive: Archive,
    files: std::slice::Iter<'a, (usize, String)>,
}

impl Entries<'_> {
    /// The next file's absolute path, and its contents. The reader's `limit()` is the file's size.
    pub fn next_entry(&mut self) -> Result<Option<(String, io::Take<impl Read + '_>)>, Fault> {
        let Some((index, path)) = self.files.next() else {
            return Ok(None);
        };
        let entry = self.archive.by_index(*index).map_err(|error| self.wheel.damaged(error))?;
        // The stated sizes were added up when the wheel was opened; a bomb understates them.
        let size = entry.size();
        Ok(Some((format!("{}/{path}", self.wheel.root), entry.take(size))))
    }
}

/// Of a wheel's `.data` folder, only libraries are installed: scripts and headers are of no use here.
fn installed_path(path: &str) -> Option<&str> {
    match path.split_once('/') {
        Some((folder, rest)) if folder.ends_with(".data") => {
            rest.strip_prefix("purelib/").or(rest.strip_prefix("platlib/"))
        }
        _ => Some(path),
    }
}

fn import_name(path: &str) -> Option<&str> {
    let is_module = path.ends_with(".py") || path.ends_with(".pyc") || path.ends_with(".so");
    let name = path.split_once('/').or(path.split_once('.'))?.0;
    (is_module && name != "__pycache__" && name.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some(name)
}
