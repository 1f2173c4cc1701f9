//! Fetches what exercises need from elsewhere: wheels, and fixtures given by URL.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use exercise_core::limits::MAX_DOWNLOAD_BYTES;
use exercise_core::packages::{Fetch, FetchError, Sources, Wheel, resolve};
use exercise_core::result::{Fault, FaultKind};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::disk::{Folder, read_up_to};
use crate::widget;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Packages")]
pub struct PackageOptions {
    /// A copy of the folder with the wheels of Pyodide's distribution, in place of its CDN
    #[arg(long, value_name = "URL", env = "PYTHON_EXERCISE_PACKAGE_BASE_URL")]
    package_base_url: Option<String>,
    /// A JSON simple-API index, in place of PyPI
    #[arg(long, value_name = "URL", env = "PYTHON_EXERCISE_PACKAGE_INDEX_URL")]
    package_index_url: Option<String>,
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

type Answer = Result<Rc<[u8]>, FetchError>;

/// Remembers each answer from the web, so that it is asked once for all exercises.
pub struct Downloads {
    options: PackageOptions,
    agent: OnceCell<ureq::Agent>,
    answers: RefCell<BTreeMap<String, Answer>>,
}

impl Downloads {
    pub fn new(options: &PackageOptions) -> Self {
        Self { options: options.clone(), agent: OnceCell::new(), answers: RefCell::default() }
    }

    /// `url` is on the web, or relative to `folder`.
    pub fn get(&self, url: &str, accept: Option<&str>, folder: &Folder) -> Answer {
        if url.starts_with("https://") || url.starts_with("http://") {
            return self.answers.borrow_mut().entry(url.into()).or_insert_with(|| self.download(url, accept)).clone();
        }
        let path = percent_decode_str(url.split(['?', '#']).next().unwrap_or(url)).decode_utf8_lossy();
        folder.read_file(&path, MAX_DOWNLOAD_BYTES).map(Rc::from).map_err(|error| match error.kind() {
            ErrorKind::NotFound => FetchError::NotFound,
            _ => FetchError::Failed(error.to_string()),
        })
    }

    fn download(&self, url: &str, accept: Option<&str>) -> Answer {
        if let Some(bytes) = cache_path(url).and_then(|path| std::fs::read(path).ok()) {
            return Ok(bytes.into());
        }
        match self.agent.get_or_init(agent).get(url).header("Accept", accept.unwrap_or("*/*")).call() {
            Ok(response) => {
                let bytes = read_up_to(response.into_body().into_reader(), MAX_DOWNLOAD_BYTES);
                bytes.map(Rc::from).map_err(|error| FetchError::Failed(error.to_string()))
            }
            Err(ureq::Error::StatusCode(404 | 410)) => Err(FetchError::NotFound),
            Err(error) => Err(FetchError::Failed(error.to_string())),
        }
    }

    pub fn wheels(&self, packages: &[String], folder: &Folder) -> Result<Result<Vec<Wheel>, Fault>> {
        let defaults: Value = serde_json::from_slice(&widget::file("pyodide/manifest.json")?)?;
        let url = |given: &Option<String>, key: &str| {
            given.clone().unwrap_or_else(|| defaults[key].as_str().unwrap_or_default().into())
        };
        let mut sources = Sources {
            lock_json: String::from_utf8(widget::file("pyodide/pyodide-lock.json")?.into())?,
            distribution_url: url(&self.options.package_base_url, "distributionUrl"),
            index_url: url(&self.options.package_index_url, "indexUrl"),
            base_url: String::new(),
        };
        let fetch = Beside { downloads: self, folder };
        let mut wheels = futures::executor::block_on(resolve(packages, &sources, &fetch));
        // School networks that let pip through often block CDNs.
        if let Err(fault) = &wheels
            && fault.kind == FaultKind::Infrastructure
            && fault.message.contains(&sources.distribution_url)
        {
            let mut lock: Value = serde_json::from_str(&sources.lock_json)?;
            lock["packages"] = serde_json::json!({});
            sources.lock_json = lock.to_string();
            if let Ok(others) = futures::executor::block_on(resolve(packages, &sources, &fetch)) {
                eprintln!("warning: {}; using the package index, whose versions may differ", fault.message);
                wheels = Ok(others);
            }
        }
        for wheel in
            wheels.iter().flatten().filter(|wheel| !packages.iter().any(|listed| listed.contains(&wheel.file_name)))
        {
            self.keep(wheel);
        }
        Ok(wheels)
    }

    /// Keeps a released wheel, which never changes, for later commands. They work without it, too.
    fn keep(&self, wheel: &Wheel) -> Option<()> {
        let answers = self.answers.borrow();
        let (url, _) =
            answers.iter().find(|(_, answer)| answer.as_ref().is_ok_and(|bytes| Rc::ptr_eq(bytes, &wheel.bytes)))?;
        let path = cache_path(url).filter(|path| !path.exists())?;
        std::fs::create_dir_all(path.parent()?).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent()?).ok()?;
        file.write_all(&wheel.bytes).ok()?;
        file.persist(path).ok().map(drop)
    }
}

fn cache_path(url: &str) -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("python-exercise/wheels").join(sha256(url.as_bytes())))
}

#[allow(deprecated, reason = "the other provider takes minutes to build, and these downloads hold no secrets")]
fn agent() -> ureq::Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(60)))
        .timeout_recv_body(Some(Duration::from_secs(900)));
    config.build().into()
}

struct Beside<'a> {
    downloads: &'a Downloads,
    folder: &'a Folder,
}

impl Fetch for Beside<'_> {
    async fn fetch(&self, url: &str, accept: Option<&str>) -> Answer {
        self.downloads.get(url, accept, self.folder)
    }
}
