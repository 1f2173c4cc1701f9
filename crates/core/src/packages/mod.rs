//! Turns an exercise's `packages` into the wheels to install, with all that they depend on.

mod distribution;
mod index;
mod marker;
mod requirement;
mod resolver;
mod target;
mod wheel;

use std::rc::Rc;

use sha2::{Digest, Sha256};

use crate::result::{Fault, FaultKind};

pub use resolver::resolve;
pub use wheel::{Entries, Wheel};

/// Downloads. [`resolve`] may ask for one URL several times, so keep what was fetched.
#[allow(async_fn_in_trait, reason = "everything runs on one thread")]
pub trait Fetch {
    /// `accept` is the request's `Accept` header.
    async fn fetch(&self, url: &str, accept: Option<&str>) -> Result<Rc<[u8]>, FetchError>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum FetchError {
    /// The server answered that it has no such file.
    NotFound,
    /// The cause, without the URL.
    Failed(String),
}

/// Where packages come from. All URLs are absolute.
#[derive(Clone, Debug)]
pub struct Sources {
    /// The text of `pyodide-lock.json`.
    pub lock_json: String,
    /// The folder that holds the files which the lock names.
    pub distribution_url: String,
    /// The root of a JSON simple API.
    pub index_url: String,
    /// What relative wheel URLs start from.
    pub base_url: String,
}

/// Resolves `reference` as a link in the page at `base` would be.
pub fn join_url(base: &str, reference: &str) -> String {
    oxiri::IriRef::parse_unchecked(base).resolve_unchecked(reference).into_inner()
}

/// Whether an entry of `packages` gives a file's URL and not a name.
pub fn is_wheel_url(package: &str) -> bool {
    let path = without_query(package.trim());
    path.ends_with(".whl") || path.ends_with(".zip")
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

fn in_folder(folder: &str, name: &str) -> String {
    format!("{}/{name}", folder.trim_end_matches('/'))
}

fn fault(kind: FaultKind, package: &str, cause: impl std::fmt::Display) -> Fault {
    Fault::new(kind, format!("package `{package}`: {cause}"))
}

/// A file to download.
struct Download {
    url: String,
    sha256: Option<String>,
    /// Whose fault it is when there is no such file.
    if_missing: FaultKind,
}

impl Download {
    async fn bytes(&self, package: &str, fetch: &impl Fetch) -> Result<Rc<[u8]>, Fault> {
        let url = &self.url;
        let failed = |cause| fault(FaultKind::Infrastructure, package, cause);
        let bytes = fetch.fetch(url, None).await.map_err(|error| match error {
            FetchError::NotFound => fault(self.if_missing, package, format!("{url} was not found")),
            FetchError::Failed(cause) => failed(format!("{url} did not load: {cause}")),
        })?;
        match &self.sha256 {
            Some(wanted) if !wanted.eq_ignore_ascii_case(&format!("{:x}", Sha256::digest(&bytes))) => {
                Err(failed(format!("{url} is damaged or cut short: its SHA-256 is not {wanted}")))
            }
            _ => Ok(bytes),
        }
    }
}
