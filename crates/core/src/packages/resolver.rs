//! Follows dependencies until every requirement has a wheel.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::try_join_all;
use pep440_rs::{Version, VersionSpecifier};
use percent_encoding::percent_decode_str;

use super::distribution::{Distribution, Locked};
use super::requirement::{Requirement, normalize};
use super::target::{Target, WheelName};
use super::{Download, Fetch, Sources, Wheel, fault, in_folder, index, is_wheel_url, join_url, marker, without_query};
use crate::result::{Fault, FaultKind};

const MAX_PACKAGES: usize = 200;

/// The wheels for `requirements`, each after those that it depends on.
///
/// A name is looked for among the wheels given by URL, then in Pyodide's distribution, then in the index.
pub async fn resolve(requirements: &[String], sources: &Sources, fetch: &impl Fetch) -> Result<Vec<Wheel>, Fault> {
    if requirements.is_empty() {
        return Ok(Vec::new());
    }
    if requirements.len() > MAX_PACKAGES {
        return Err(too_many());
    }
    let distribution: Distribution = serde_json::from_str(&sources.lock_json)
        .map_err(|error| Fault::new(FaultKind::Infrastructure, format!("pyodide-lock.json is damaged: {error}")))?;
    let resolver = Resolver { target: Target::new(&distribution.info), distribution, sources, fetch };

    let (urls, named): (Vec<_>, Vec<_>) =
        requirements.iter().map(|line| line.trim()).partition(|line| is_wheel_url(line));
    let mut chosen = BTreeMap::new();
    let mut roots = Vec::new();
    for package in try_join_all(urls.into_iter().map(|url| resolver.listed(url))).await? {
        let name = package.wheel.name.clone();
        if chosen.insert(name.clone(), package).is_some() {
            return Err(fault(FaultKind::Exercise, &name, "two of its wheels are listed; keep one"));
        }
        roots.push(name);
    }
    roots.extend(named.into_iter().map(String::from));

    // Bounds only ever tighten, so each round either ends or rules a wheel out.
    let mut bounds: BTreeMap<String, Vec<VersionSpecifier>> = BTreeMap::new();
    loop {
        let mut walk = Walk {
            target: &resolver.target,
            chosen: &chosen,
            extras: BTreeMap::new(),
            order: Vec::new(),
            unmet: Vec::new(),
        };
        walk.follow("packages", &roots, &BTreeSet::new())?;
        let Walk { order, unmet, .. } = walk;
        if unmet.is_empty() {
            return Ok(order.iter().filter_map(|name| Some(chosen.remove(name)?.wheel)).collect());
        }
        let names: BTreeSet<String> = unmet.iter().map(|wanted| wanted.name.clone()).collect();
        if chosen.len() + names.len() > MAX_PACKAGES {
            return Err(too_many());
        }
        for wanted in unmet {
            bounds.entry(wanted.name).or_default().extend(wanted.versions.iter().cloned());
        }
        let found = try_join_all(names.iter().map(|name| resolver.named(name, &bounds[name]))).await?;
        chosen.extend(names.into_iter().zip(found));
    }
}

fn too_many() -> Fault {
    Fault::new(FaultKind::Exercise, format!("packages: with their dependencies there are over {MAX_PACKAGES}"))
}

struct Package {
    wheel: Wheel,
    version: Option<Version>,
    requires: Vec<String>,
    /// Given by URL, so no other version can take its place.
    listed: bool,
}

fn fits(version: Option<&Version>, bounds: &[VersionSpecifier]) -> bool {
    version.is_none_or(|version| bounds.iter().all(|bound| bound.contains(version)))
}

/// One pass over the packages chosen so far.
struct Walk<'a> {
    target: &'a Target,
    chosen: &'a BTreeMap<String, Package>,
    /// The extras that each visited package was followed with.
    extras: BTreeMap<String, BTreeSet<String>>,
    order: Vec<String>,
    unmet: Vec<Requirement>,
}

impl Walk<'_> {
    fn follow(&mut self, owner: &str, lines: &[String], extras: &BTreeSet<String>) -> Result<(), Fault> {
        let malformed = |cause| Fault::new(FaultKind::Exercise, format!("{owner}: {cause}"));
        for line in lines {
            // The marker comes first, so that a line for another platform may have any form.
            let (wanted, condition) = line.split_once(';').unwrap_or((line, ""));
            if !condition.trim().is_empty()
                && !marker::holds(condition, self.target, extras)
                    .ok_or_else(|| malformed(format!("`{line}` has a malformed marker")))?
            {
                continue;
            }
            let wanted = Requirement::parse(wanted).map_err(malformed)?;
            match self.chosen.get(&wanted.name) {
                Some(package) if fits(package.version.as_ref(), &wanted.versions) => {
                    self.visit(package, wanted.extras)?
                }
                Some(package) if package.listed => {
                    return Err(malformed(format!("`{line}` is needed, but {} is listed", package.wheel.file_name)));
                }
                _ => self.unmet.push(wanted),
            }
        }
        Ok(())
    }

    fn visit(&mut self, package: &Package, extras: BTreeSet<String>) -> Result<(), Fault> {
        let name = &package.wheel.name;
        if self.extras.get(name).is_some_and(|followed| extras.is_subset(followed)) {
            return Ok(());
        }
        self.extras.entry(name.clone()).or_default().extend(extras.iter().cloned());
        self.follow(&format!("package `{name}`"), &package.requires, &extras)?;
        if !self.order.contains(name) {
            self.order.push(name.clone());
        }
        Ok(())
    }
}

struct Resolver<'a, F> {
    distribution: Distribution,
    target: Target,
    sources: &'a Sources,
    fetch: &'a F,
}

impl<F: Fetch> Resolver<'_, F> {
    async fn listed(&self, url: &str) -> Result<Package, Fault> {
        let file_name = percent_decode_str(without_query(url).rsplit('/').next().unwrap_or(url)).decode_utf8_lossy();
        let (address, sha256) = url.split_once("#sha256=").map_or((url, None), |(url, hash)| (url, Some(hash.into())));
        let download =
            Download { url: join_url(&self.sources.base_url, address), sha256, if_missing: FaultKind::Exercise };
        let package = match self.distribution.with_file(&file_name) {
            Some(locked) => self.locked(locked, download).await?,
            None => self.wheel(&file_name, download).await?,
        };
        Ok(Package { listed: true, ..package })
    }

    async fn named(&self, name: &str, bounds: &[VersionSpecifier]) -> Result<Package, Fault> {
        if let Some(locked) =
            self.distribution.named(name).filter(|locked| fits(locked.version.parse().ok().as_ref(), bounds))
        {
            let url = in_folder(&self.sources.distribution_url, &locked.file_name);
            let download = Download { url, sha256: Some(locked.sha256.clone()), if_missing: FaultKind::Infrastructure };
            return self.locked(locked, download).await;
        }
        let (file_name, download) =
            index::find(name, bounds, &self.sources.index_url, &self.target, self.fetch).await?;
        let mut package = self.wheel(&file_name, download).await?;
        package.wheel.name = name.into();
        Ok(package)
    }

    async fn locked(&self, locked: &Locked, download: Download) -> Result<Package, Fault> {
        let name = normalize(&locked.name);
        let is_library = locked.install_dir == "dynlib";
        let root = if is_library { "/usr/lib".into() } else { self.target.site_packages() };
        let mut wheel = Wheel::open(&name, &locked.file_name, download.bytes(&name, self.fetch).await?, root)?;
        let mut requires = locked.depends.clone();
        if is_library {
            wheel.imports.clone_from(&locked.imports);
        } else if locked.file_name.ends_with(".whl") {
            // The lock has the dependencies that work in a browser, but says nothing of extras.
            let always = |line: &String| {
                line.split_once(';').is_none_or(|(_, condition)| {
                    marker::holds(condition, &self.target, &BTreeSet::new()) != Some(false)
                })
            };
            requires.extend(wheel.requirements()?.into_iter().filter(|line| !always(line)));
        }
        Ok(Package { wheel, version: locked.version.parse().ok(), requires, listed: false })
    }

    async fn wheel(&self, file_name: &str, download: Download) -> Result<Package, Fault> {
        let refused = |cause: String| fault(FaultKind::Exercise, file_name, cause);
        let parts = WheelName::parse(file_name)
            .ok_or_else(|| refused("a wheel must keep its name, such as `demo-1.0-py3-none-any.whl`".into()))?;
        if !self.target.runs(&parts) {
            let (python, platform) = (&self.target.python, self.target.platform());
            return Err(refused(format!("it must be for Python {python}, and pure Python or built for {platform}")));
        }
        let bytes = download.bytes(&parts.name, self.fetch).await?;
        let wheel = Wheel::open(&parts.name, file_name, bytes, self.target.site_packages())?;
        Ok(Package { requires: wheel.requirements()?, wheel, version: Some(parts.version), listed: false })
    }
}
