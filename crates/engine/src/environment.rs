//! What a worker has installed. Exercises share a worker only if they need the very same.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::Read;
use std::rc::Rc;

use exercise_core::packages::{Sources, Wheel, resolve};
use exercise_core::result::Fault;
use wasm_bindgen::JsValue;

use crate::archive::Archive;
use crate::bridge::Opaque;
use crate::download::PackageFiles;

/// Submodules that nearly every user of their package needs, and that it does not import itself.
const USUAL_SUBMODULES: [&str; 2] = ["numpy.random", "matplotlib.pyplot"];

pub struct Environment {
    pub pytest_snapshot: Option<JsValue>,
    pub packages: Option<Rc<Packages>>,
    /// Imported before the checkpoint, so that no test pays for them.
    pub preload: Vec<String>,
    /// From the first worker that imported them.
    pub packages_snapshot: RefCell<Option<Opaque>>,
}

/// Unpacked wheels.
pub struct Packages {
    pub archive: JsValue,
    /// The top-level modules of the packages that were asked for by name or URL.
    listed: Vec<String>,
    modules: BTreeSet<String>,
}

impl Packages {
    pub async fn load(requirements: &[String], sources: &Sources, files: &PackageFiles) -> Result<Self, Fault> {
        let wheels = resolve(requirements, sources, files).await?;
        let mut archive = Archive::default();
        for wheel in &wheels {
            unpack(wheel, &mut archive).await?;
        }
        let spellings: Vec<String> =
            requirements.iter().map(|name| name.to_lowercase().replace(['_', '.'], "-")).collect();
        let is_listed = |wheel: &&Wheel| spellings.iter().any(|requirement| requirement.contains(&wheel.name));
        let listed = wheels.iter().filter(is_listed).flat_map(|wheel| wheel.imports.clone()).collect();
        Ok(Self { archive: archive.pack(), listed, modules: archive.paths().filter_map(module_name).collect() })
    }

    /// What to import ahead of an exercise whose own code imports `imports`.
    pub fn preload(&self, imports: &BTreeSet<String>) -> Vec<String> {
        let wanted = self.listed.iter().chain(imports).map(String::as_str).chain(USUAL_SUBMODULES);
        let present: BTreeSet<&str> = wanted.filter(|module| self.modules.contains(*module)).collect();
        present.into_iter().map(String::from).collect()
    }
}

fn module_name(path: &str) -> Option<String> {
    let (_, inside) = path.split_once("/site-packages/")?;
    let (module, _extension) = inside.split_once('.').filter(|_| path.ends_with(".py") || path.ends_with(".so"))?;
    Some(module.trim_end_matches("/__init__").replace('/', "."))
}

async fn unpack(wheel: &Wheel, archive: &mut Archive) -> Result<(), Fault> {
    let (mut entries, mut buffer) = (wheel.entries(), vec![0; 256 << 10]);
    while let Some((path, mut contents)) = entries.next_entry()? {
        archive.start_file(path);
        while let length @ 1.. = contents.read(&mut buffer).map_err(|error| wheel.damaged(error))? {
            archive.write(&buffer[..length].into()).await;
        }
    }
    Ok(())
}
