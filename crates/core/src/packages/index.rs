//! Chooses a wheel from a package index, through its JSON simple API.

use pep440_rs::{Operator, Version, VersionSpecifier, VersionSpecifiers};
use serde::Deserialize;
use serde_json::Value;

use super::target::{Target, WheelName};
use super::{Download, Fetch, FetchError, fault, in_folder, join_url};
use crate::result::{Fault, FaultKind};

const SIMPLE_JSON: &str = "application/vnd.pypi.simple.v1+json";

#[derive(Deserialize)]
struct Project {
    files: Vec<File>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct File {
    filename: String,
    url: String,
    hashes: Hashes,
    requires_python: Option<String>,
    /// `true`, or the reason.
    #[serde(default)]
    yanked: Value,
}

#[derive(Deserialize)]
struct Hashes {
    sha256: Option<String>,
}

/// The name and place of the best wheel that fits `versions`.
pub async fn find(
    name: &str,
    versions: &[VersionSpecifier],
    index_url: &str,
    target: &Target,
    fetch: &impl Fetch,
) -> Result<(String, Download), Fault> {
    let url = in_folder(index_url, &format!("{name}/"));
    let failed = |cause| fault(FaultKind::Infrastructure, name, cause);
    let page = fetch.fetch(&url, Some(SIMPLE_JSON)).await.map_err(|error| match error {
        FetchError::NotFound => {
            fault(FaultKind::Exercise, name, "neither Pyodide nor the package index has it; check its spelling")
        }
        FetchError::Failed(cause) => failed(format!("{url} did not load: {cause}")),
    })?;
    let project: Project = serde_json::from_slice(&page)
        .map_err(|error| failed(format!("{url} is not a page of a JSON simple API: {error}")))?;
    let file = choose(&project.files, versions, target).map_err(|cause| fault(FaultKind::Exercise, name, cause))?;
    let download = Download {
        url: join_url(&url, &file.url),
        sha256: file.hashes.sha256.clone(),
        if_missing: FaultKind::Infrastructure,
    };
    Ok((file.filename.clone(), download))
}

fn choose<'a>(files: &'a [File], versions: &[VersionSpecifier], target: &Target) -> Result<&'a File, String> {
    let runnable: Vec<(&File, WheelName)> = files
        .iter()
        .filter_map(|file| Some((file, WheelName::parse(&file.filename)?)))
        .filter(|(file, wheel)| target.runs(wheel) && file.accepts_python(&target.python))
        .collect();
    let Some(newest) = runnable.iter().map(|(_, wheel)| &wheel.version).max() else {
        let (python, platform) = (&target.python, target.platform());
        return Err(format!("it has no wheel for Python {python} that is pure Python or built for {platform}"));
    };
    // As with pip, only an exact pin takes a yanked file, and a pre-release is a last resort.
    let pinned = versions.iter().any(|wanted| matches!(wanted.operator(), Operator::Equal | Operator::ExactEqual));
    let wants_prerelease = versions.iter().any(VersionSpecifier::any_prerelease);
    let fitting = runnable.iter().filter(|(file, wheel)| {
        (pinned || !file.is_yanked()) && versions.iter().all(|wanted| wanted.contains(&wheel.version))
    });
    let best = fitting.max_by_key(|(file, wheel)| {
        (!file.is_yanked(), wants_prerelease || !wheel.version.any_prerelease(), &wheel.version, !wheel.is_pure())
    });
    best.map(|(file, _)| *file).ok_or_else(|| {
        let wanted = VersionSpecifiers::from_iter(versions.iter().cloned());
        format!("no wheel that runs in a browser fits `{wanted}`; the newest is {newest}")
    })
}

impl File {
    fn is_yanked(&self) -> bool {
        !matches!(self.yanked, Value::Null | Value::Bool(false))
    }

    /// As with pip, a malformed bound is no bound.
    fn accepts_python(&self, python: &Version) -> bool {
        let bound = self.requires_python.as_ref().and_then(|bound| bound.parse::<VersionSpecifiers>().ok());
        bound.is_none_or(|bound| bound.contains(python))
    }
}
