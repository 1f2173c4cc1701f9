//! The one `PythonRuntime` of a page: it loads each thing once, and lends out workers.

use std::pin::pin;
use std::rc::Rc;

use exercise_core::grader::Listener;
use exercise_core::packages::{Fetch, Sources, is_wheel_url, join_url};
use exercise_core::result::Fault;
use exercise_core::task::{Download, Progress};
use futures::FutureExt;
use futures::future::{Either, OptionFuture, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::Function;
use wasm_bindgen::JsValue;

use crate::download::{Manifest, OwnFiles, PackageFiles};
use crate::environment::{Environment, Packages};
use crate::exercises::Prepared;
use crate::once::Once;
use crate::pool::Pool;
use crate::python::{self, Python};
use crate::worker::Recipe;

const PROGRESS_INTERVAL_MS: u32 = 100;

/// The requirements, with URLs made absolute, then the distribution's URL and the index's.
type PackagesKey = (Vec<String>, String, String);
/// Whether it has pytest, then its packages and the modules to import from them.
type EnvironmentKey = (bool, Option<PackagesKey>, Vec<String>);

pub struct PythonRuntime {
    files: Rc<OwnFiles>,
    open_frame: Function,
    package_files: Rc<PackageFiles>,
    python: Once<(), Rc<Python>, Fault>,
    pytest: Once<(), JsValue, Fault>,
    lock: Once<(), String, Fault>,
    packages: Once<PackagesKey, Rc<Packages>, Fault>,
    environments: Once<EnvironmentKey, Rc<Environment>, Fault>,
    pub pool: Rc<Pool>,
}

impl PythonRuntime {
    pub fn new(file_url: Function, open_frame: Function, manifest: Manifest, workers: usize) -> Self {
        Self {
            files: Rc::new(OwnFiles::new(file_url, manifest)),
            open_frame,
            package_files: Rc::default(),
            python: Once::default(),
            pytest: Once::default(),
            lock: Once::default(),
            packages: Once::default(),
            environments: Once::default(),
            pool: Rc::new(Pool::new(workers)),
        }
    }

    /// Loads all that a worker for this exercise is made from.
    pub async fn recipe(&self, exercise: &Prepared, listener: Listener<'_>) -> Result<Recipe, Fault> {
        let needs = &exercise.grader.needs;
        let python = self.python.get((), Python::load(self.files.clone(), self.open_frame.clone()));
        let files = self.files.clone();
        let pytest =
            needs.pytest.then(|| self.pytest.get((), async move { python::snapshot(&files, "pytest.snapshot").await }));
        let key = (!needs.packages.is_empty()).then(|| self.packages_key(exercise));
        let packages = key.clone().map(|key| self.load_packages(key));

        let own_files = async { Ok::<_, Fault>((python.await?, OptionFuture::from(pytest).await.transpose()?)) };
        let fraction = || Some(self.files.fraction_loaded());
        let (python, pytest_snapshot) = with_progress(own_files, Download::Python, fraction, listener).await?;
        let packages =
            with_progress(OptionFuture::from(packages), Download::Packages, || None, listener).await.transpose()?;

        let preload = packages.as_ref().map(|packages| packages.preload(&needs.imports)).unwrap_or_default();
        let key = (needs.pytest, key, preload.clone());
        let made =
            async { Ok(Rc::new(Environment { pytest_snapshot, packages, preload, packages_snapshot: None.into() })) };
        Ok(Recipe {
            python,
            environment: self.environments.get(key, made).await?,
            entry_points: self.files.manifest.entry_points.clone(),
            memory_limit_mb: exercise.grader.exercise.memory_limit_mb,
        })
    }

    /// For when the frame is gone: the next task loads Python anew.
    pub fn forget(&self, lost: &Rc<Python>) {
        self.python.forget_if(|python| Rc::ptr_eq(python, lost));
    }

    fn packages_key(&self, exercise: &Prepared) -> PackagesKey {
        let (hosting, manifest) = (&exercise.hosting, &self.files.manifest);
        let absolute = |package: &String| {
            if is_wheel_url(package) { join_url(&hosting.base_url, package) } else { package.clone() }
        };
        let mut requirements: Vec<String> = exercise.grader.needs.packages.iter().map(absolute).collect();
        requirements.sort();
        let distribution_url = hosting.package_base_url.as_ref().unwrap_or(&manifest.distribution_url);
        (
            requirements,
            distribution_url.clone(),
            hosting.package_index_url.as_ref().unwrap_or(&manifest.index_url).clone(),
        )
    }

    fn load_packages(&self, key: PackagesKey) -> impl Future<Output = Result<Rc<Packages>, Fault>> + use<> {
        let (files, package_files) = (self.files.clone(), self.package_files.clone());
        let ours = self.lock.get((), async move { files.text("pyodide-lock.json").await });
        let (requirements, distribution_url, index_url) = key.clone();
        let is_self_hosted = distribution_url != self.files.manifest.distribution_url;
        self.packages.get(key, async move {
            // A host's folder may be a distribution of its own making, with its own list.
            let url = format!("{}/pyodide-lock.json", distribution_url.trim_end_matches('/'));
            let theirs = if is_self_hosted { package_files.fetch(&url, None).await.ok() } else { None };
            let lock_json = match theirs {
                Some(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
                None => ours.await?,
            };
            let sources = Sources { lock_json, base_url: distribution_url.clone(), distribution_url, index_url };
            Packages::load(&requirements, &sources, &package_files)
                .await
                .map(Rc::new)
                .inspect_err(|_| package_files.distrust())
        })
    }
}

/// Tells the listener what is loading for as long as `work` takes; nothing if it is already done.
pub async fn with_progress<T>(
    work: impl Future<Output = T>,
    what: Download,
    fraction: impl Fn() -> Option<f64>,
    listener: Listener<'_>,
) -> T {
    let mut work = pin!(work);
    if let Some(done) = work.as_mut().now_or_never() {
        return done;
    }
    loop {
        listener(Progress::Loading { what, fraction: fraction() });
        if let Either::Left((done, _)) = select(work.as_mut(), TimeoutFuture::new(PROGRESS_INTERVAL_MS)).await {
            return done;
        }
    }
}
