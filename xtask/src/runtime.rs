//! Builds what the sandbox runs, whenever its sources have changed.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::tools::{self, once};

const SOURCES: [&str; 6] = [
    "assets/harness",
    "assets/python",
    "assets/sandbox",
    "xtask/scripts/runtime",
    "xtask/wheels.txt",
    "package-lock.json",
];

pub fn build(sh: &Shell) -> Result<()> {
    let python = tools::python(sh)?;
    once(sh, "target/wheels", &sh.read_file("xtask/wheels.txt")?, || {
        sh.remove_path("target/wheels")?;
        let target = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32", "--only-binary", ":all:"];
        Ok(cmd!(sh, "{python} -m pip download --quiet --no-deps {target...} -r xtask/wheels.txt -d target/wheels")
            .run()?)
    })?;
    once(sh, "target/runtime", &fingerprint(sh)?, || {
        let index = cmd!(sh, "{python} xtask/scripts/default_index.py").read()?;
        cmd!(sh, "node xtask/scripts/runtime/build.mjs {index}").run()?;
        let demo_wheels = sh.create_dir("target/runtime/site/exercises/wheels")?;
        for wheel in sh.read_dir("target/wheels")? {
            if wheel.file_name().is_some_and(|name| name.to_string_lossy().starts_with("numpy-")) {
                sh.copy_file(wheel, &demo_wheels)?;
            }
        }
        Ok(())
    })
}

fn fingerprint(sh: &Shell) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        for entry in WalkDir::new(sh.current_dir().join(source)).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                (entry.file_name(), sh.read_binary_file(entry.path())?).hash(&mut hasher);
            }
        }
    }
    Ok(format!("{:x}", hasher.finish()))
}
