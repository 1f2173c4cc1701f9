//! Gathers all that an exercise would download, so that it runs with no internet.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use exercise_core::exercise::{Exercise, Problem, Text};
use exercise_core::grader::is_pytest;
use exercise_core::packages::FetchError;
use percent_encoding::percent_decode_str;
use regex_lite::{Captures, Regex};

use crate::disk::Folder;
use crate::downloads::{Downloads, sha256};

/// Files by their path beside an exercise's JSON. Equal files get equal paths, so exercises share them.
#[derive(Default)]
pub struct Attachments(pub BTreeMap<String, Arc<[u8]>>);

impl Attachments {
    /// Returns the file's relative URL.
    fn add(&mut self, url: &str, bytes: &[u8]) -> String {
        let name = percent_decode_str(url.split(['?', '#']).next().unwrap_or(url).rsplit('/').next().unwrap_or(url))
            .decode_utf8_lossy();
        let path = format!("files/{}/{}", &sha256(bytes)[..16], plain_name(&name));
        self.0.entry(path.clone()).or_insert_with(|| bytes.into());
        path
    }

    /// Points the exercise's fixtures and packages at copies kept here.
    pub fn gather(&mut self, exercise: &mut Exercise, folder: &Folder, downloads: &Downloads) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        for (index, fixture) in exercise.fixtures.iter_mut().enumerate() {
            let Some(url) = &mut fixture.url else { continue };
            let mut flag = |message| problems.push(Problem::new(format!("fixtures[{index}].url"), message));
            match downloads.get(url, None, folder) {
                Ok(bytes) => *url = self.add(url, &bytes),
                Err(FetchError::NotFound) => {
                    flag(format!("`{url}` was not found; a relative URL starts from the exercise's folder"))
                }
                Err(FetchError::Failed(cause)) => flag(format!("`{url}` did not load: {cause}")),
            }
        }
        // The widget has a pytest of its own.
        let (mut kept, wanted): (Vec<_>, Vec<_>) = exercise.packages.drain(..).partition(|package| is_pytest(package));
        if !wanted.is_empty() {
            match downloads.wheels(&wanted, folder)? {
                Ok(wheels) => kept.extend(wheels.iter().map(|wheel| self.add(&wheel.file_name, &wheel.bytes))),
                Err(fault) => problems.push(Problem::new("packages", fault.message)),
            }
        }
        exercise.packages = kept;
        Ok(problems)
    }

    /// Does the same for the pictures that instructions and hints show from the exercise's folder.
    pub fn gather_pictures(&mut self, exercise: &mut Exercise, folder: &Folder, downloads: &Downloads) -> Result<()> {
        let target = Regex::new(r"(?i)(\]\(|\]: +)([^\s():]+\.(?:png|jpe?g|gif|svg|webp|avif|pdf))\b")?;
        for text in exercise.hints.iter_mut().chain([&mut exercise.instructions]) {
            let versions = match text {
                Text::Plain(markdown) => vec![markdown],
                Text::Translated(versions) => versions.values_mut().collect(),
            };
            for markdown in versions {
                let relinked =
                    target.replace_all(markdown, |link: &Captures| match downloads.get(&link[2], None, folder) {
                        Ok(bytes) => format!("{}{}", &link[1], self.add(&link[2], &bytes)),
                        Err(_) => link[0].to_owned(),
                    });
                *markdown = relinked.into_owned();
            }
        }
        Ok(())
    }
}

/// A name that is the same in a URL and on every file system.
pub fn plain_name(name: &str) -> String {
    let plain: String =
        name.chars().take(150).map(|c| if c.is_ascii_alphanumeric() || "._-+".contains(c) { c } else { '_' }).collect();
    if plain.starts_with('.') || plain.is_empty() { format!("_{plain}") } else { plain }
}
