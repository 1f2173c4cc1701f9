//! A static workbook: one page, the widget, and a JSON file for each exercise.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use exercise_core::exercise::{Exercise, check_path};
use exercise_core::hosting::{Listing, requirement_faults, scorm, splice};
use minijinja::context;

use crate::catalog::{self, Found};
use crate::commands::WrongCall;
use crate::disk::own_name;
use crate::downloads::Downloads;
use crate::portable::{Attachments, plain_name};
use crate::{templates, widget};

/// Lists what `build` wrote, so that the next one can remove that and nothing else.
const RECORD: &str = ".python-exercise-site";
const WIDGET_FOLDER: &str = "python-exercise/";

pub fn is_built(folder: &Path) -> bool {
    folder.join(RECORD).exists()
}

#[derive(clap::Args)]
pub struct WorkbookOptions {
    /// Exercises, or folders that hold them
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// The page's heading, and the name under which learners' progress is kept [default: the first path's name]
    #[arg(long)]
    title: Option<String>,
    /// The page's language, such as `de`
    #[arg(long, default_value = "en")]
    lang: String,
}

impl WorkbookOptions {
    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| own_name(&self.paths[0]).trim_end_matches(".json").into())
    }
}

/// How the page reports to a learning platform.
#[derive(clap::Args, Default)]
pub struct PlatformOptions {
    /// Make a SCORM package of version 1.2 or 2004, as in --scorm=2004
    #[arg(long, value_name = "VERSION", num_args = 0..=1, default_missing_value = "1.2")]
    pub scorm: Option<scorm::Version>,
    /// Let a page of this origin frame the workbook and receive scores and work by SPLICE; repeat for more
    #[arg(long, value_name = "ORIGIN", value_parser = splice::allowed_origin, conflicts_with = "scorm")]
    splice_origin: Vec<String>,
    /// Which check of each exercise counts [default: best]
    #[arg(long, value_parser = ["best", "latest"])]
    scoring: Option<String>,
}

/// The files of a site, apart from the widget's.
#[derive(Default)]
pub struct Site {
    files: BTreeMap<String, Vec<u8>>,
    exercises: Vec<minijinja::Value>,
    /// What keeps an exercise from being published, for its author.
    pub faults: Vec<String>,
}

impl Site {
    /// `revise` changes each exercise before its files are gathered. Solutions are always left out.
    pub fn gather(
        exercises: &[Found],
        downloads: &Downloads,
        mut revise: impl FnMut(&mut Exercise, &Found) -> Result<()>,
    ) -> Result<Self> {
        let (mut site, mut attachments, mut taken) = (Self::default(), Attachments::default(), BTreeSet::new());
        let mut listings = Vec::new();
        let repeated = catalog::repeated_ids(exercises);
        for (index, found) in exercises.iter().enumerate() {
            let imported = match &found.imported {
                Ok(imported) => imported,
                Err(flaws) => {
                    site.faults.push(found.describe(flaws));
                    continue;
                }
            };
            let mut exercise = Exercise { solution: None, schema: None, ..imported.exercise.clone() };
            let mut problems = exercise.code_problems();
            if problems.is_empty() {
                revise(&mut exercise, found)?;
                problems = attachments.gather(&mut exercise, &found.folder, downloads)?;
            }
            let flaws: Vec<_> =
                problems.iter().map(|problem| imported.locate(problem)).chain(repeated.get(&index).cloned()).collect();
            if !flaws.is_empty() {
                site.faults.push(found.describe(&flaws));
                continue;
            }
            attachments.gather_pictures(&mut exercise, &found.folder, downloads)?;
            let mut name = plain_name(&exercise.id);
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            let src = format!("exercises/{name}.json");
            site.exercises.push(context! { id => exercise.id, src });
            let json = serde_json::to_vec(&exercise)?;
            listings.push(Listing::from_json(&json)?);
            site.files.insert(src, json);
        }
        site.files.extend(attachments.0.into_iter().map(|(path, bytes)| (format!("exercises/{path}"), bytes.to_vec())));
        let unmet = requirement_faults(&Vec::from_iter(&listings), listings.len() == exercises.len());
        site.faults.extend(unmet.into_iter().map(|fault| fault.message));
        Ok(site)
    }

    pub fn failed(error: &anyhow::Error) -> Self {
        Self { faults: vec![format!("{error:#}")], ..Self::default() }
    }

    /// `preview` is the revision, from 1, of a page that reloads itself when there is a newer one.
    pub fn add_page(
        &mut self,
        options: &WorkbookOptions,
        platform: &PlatformOptions,
        preview: Option<u64>,
    ) -> Result<()> {
        let platform = context! {
            scorm => platform.scorm.map(scorm::Version::name),
            origins => platform.splice_origin,
            scoring => platform.scoring,
        };
        let values = context! { title => options.title(), lang => options.lang, exercises => self.exercises, faults => self.faults, preview, ..platform };
        self.files.insert("index.html".into(), templates::render("workbook.html", values)?.into());
        Ok(())
    }

    pub fn paths(&self) -> Vec<String> {
        widget::published_paths()
            .map(|path| format!("{WIDGET_FOLDER}{path}"))
            .chain(self.files.keys().cloned())
            .collect()
    }

    pub fn file(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        match path.strip_prefix(WIDGET_FOLDER) {
            Some(path) => widget::file(path),
            None => Ok(self.files.get(path).with_context(|| format!("the site has no {path}"))?.clone().into()),
        }
    }

    /// Replaces an earlier build in `folder`, and leaves other files there alone.
    pub fn write(&self, folder: &Path) -> Result<()> {
        widget::file("python-exercise.js")?;
        let paths = self.paths();
        let earlier = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
        let earlier: BTreeSet<&str> = earlier.lines().filter(|path| check_path(path).is_ok()).collect();
        if let Some(path) = paths.iter().find(|path| !earlier.contains(path.as_str()) && folder.join(path).exists()) {
            bail!(WrongCall(format!(
                "{} exists, and `build` did not write it; move it or choose another --out",
                folder.join(path).display()
            )));
        }
        for stale in earlier.iter().map(|path| folder.join(path)).filter(|path| path.exists()) {
            fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
        }
        write_file(&folder.join(RECORD), paths.join("\n").as_bytes())?;
        paths.iter().try_for_each(|path| write_file(&folder.join(path), &self.file(path)?))
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
