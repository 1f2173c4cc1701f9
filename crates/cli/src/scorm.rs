//! A site as a SCORM package: one zip file, with a manifest at its top.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, bail};
use exercise_core::hosting::scorm::Version;
use minijinja::context;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::commands::WrongCall;
use crate::site::{Site, write_file};
use crate::templates;

/// The zip's comment, by which a later build knows that it may replace the file.
const SIGNATURE: &str = "python-exercise build --scorm";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn write(site: &Site, title: &str, version: Version, path: &Path) -> Result<()> {
    if path.exists() && !is_ours(path) {
        bail!(WrongCall(format!(
            "{} exists, and `build --scorm` did not write it; move it or give --out another .zip file",
            path.display()
        )));
    }
    let paths = site.paths();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(SIGNATURE)?;
    zip.start_file("imsmanifest.xml", SimpleFileOptions::default())?;
    zip.write_all(manifest(title, version, &paths)?.as_bytes())?;
    for path in &paths {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(&site.file(path)?)?;
    }
    write_file(path, zip.finish()?.get_ref())
}

fn is_ours(path: &Path) -> bool {
    let archive = std::fs::File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.comment() == SIGNATURE.as_bytes())
}

/// The identifier follows the title, so that a platform takes a rebuilt package as an update and keeps learners' data.
fn manifest(title: &str, version: Version, paths: &[String]) -> Result<String> {
    let identifier = format!("python-exercise-{:.16x}", Sha256::digest(title));
    let paths: Vec<String> = paths.iter().map(|path| utf8_percent_encode(path, ESCAPED).to_string()).collect();
    templates::render("imsmanifest.xml", context! { identifier, title, paths, version => version.name() })
}
