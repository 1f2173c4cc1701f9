//! The packages built for this release of Pyodide, as its lock file lists them.

use std::collections::BTreeMap;

use pep440_rs::Version;
use serde::Deserialize;

use super::requirement::normalize;

#[derive(Deserialize)]
pub struct Distribution {
    pub info: Info,
    packages: BTreeMap<String, Locked>,
}

#[derive(Deserialize)]
pub struct Info {
    /// Such as `2026_0`.
    pub abi_version: String,
    /// Such as `3.14.2`.
    pub python: Version,
}

#[derive(Deserialize)]
pub struct Locked {
    pub name: String,
    /// Not every shared library's is a Python version.
    pub version: String,
    pub file_name: String,
    pub sha256: String,
    pub install_dir: String,
    pub depends: Vec<String>,
    pub imports: Vec<String>,
}

impl Distribution {
    pub fn named(&self, name: &str) -> Option<&Locked> {
        self.packages.get(&normalize(name))
    }

    pub fn with_file(&self, file_name: &str) -> Option<&Locked> {
        self.packages.values().find(|locked| locked.file_name == file_name)
    }
}
