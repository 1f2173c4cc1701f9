//! Installs the tools that the build needs, inside the checkout.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const TOOLS: &str = "target/tools";
const TRUNK_VERSION: &str = "0.21.14";
/// Must equal the library's version in `Cargo.toml`.
const WASM_BINDGEN_VERSION: &str = "0.2.132";

pub fn install_for_build(sh: &Shell) -> Result<()> {
    let own = [format!("{TOOLS}/bin"), "node_modules/.bin".into()].map(|dir| sh.current_dir().join(dir));
    let inherited = env::var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths(own.into_iter().chain(env::split_paths(&inherited)))?);

    let wasm_libraries = cmd!(sh, "rustc --print target-libdir --target wasm32-unknown-unknown").read()?;
    if !Path::new(&wasm_libraries).exists() {
        cmd!(sh, "rustup target add wasm32-unknown-unknown").run()?;
    }
    cargo_tool(sh, "trunk", "trunk", TRUNK_VERSION)?;
    cargo_tool(sh, "wasm-bindgen", "wasm-bindgen-cli", WASM_BINDGEN_VERSION)?;
    // Trunk runs offline, and so does the cargo that it starts.
    cmd!(sh, "cargo fetch --locked --quiet").run()?;
    let npm = program(sh, "npm").context("install Node.js 20 or later")?;
    once(sh, "node_modules", &sh.read_file("package-lock.json")?, || Ok(cmd!(sh, "{npm} ci").run()?))
}

/// Finds a program on our PATH, with the `.cmd` or `.exe` that Windows needs.
pub fn program(sh: &Shell, name: &str) -> Result<PathBuf> {
    which::which_in(name, sh.var_os("PATH"), sh.current_dir()).with_context(|| format!("`{name}` was not found"))
}

fn cargo_tool(sh: &Shell, name: &str, package: &str, version: &str) -> Result<()> {
    let found = cmd!(sh, "{name} --version").read().unwrap_or_default();
    if !found.split_whitespace().any(|word| word == version) {
        cmd!(sh, "cargo install --locked --root {TOOLS} --version {version} {package}").run()?;
    }
    Ok(())
}

/// The machine's Python, whose pip downloads wheels and installs the Python linters.
pub fn python(sh: &Shell) -> Result<PathBuf> {
    let works = |python: &PathBuf| cmd!(sh, "{python} -m pip --version").read().is_ok();
    let found = ["python3", "python"].into_iter().filter_map(|name| program(sh, name).ok()).find(works);
    found.context("install Python 3.11 or later with pip (Debian: `apt-get install python3-pip python3-venv`)")
}

/// The Python of an environment that has the Python linters and pytest.
pub fn checking_python(sh: &Shell) -> Result<PathBuf> {
    let folder = format!("{TOOLS}/venv");
    let inside = sh.current_dir().join(&folder).join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    once(sh, &folder, &sh.read_file("xtask/requirements.txt")?, || {
        let python = python(sh)?;
        cmd!(sh, "{python} -m venv --clear {folder}").run()?;
        Ok(cmd!(sh, "{inside} -m pip install --quiet -r xtask/requirements.txt").run()?)
    })?;
    Ok(inside)
}

/// Runs `fill` unless `folder` was already filled from the same `inputs`.
pub fn once(sh: &Shell, folder: &str, inputs: &str, fill: impl FnOnce() -> Result<()>) -> Result<()> {
    let stamp = format!("{folder}/.installed-from");
    if sh.read_file(&stamp).ok().as_deref() != Some(inputs) {
        fill()?;
        sh.write_file(stamp, inputs)?;
    }
    Ok(())
}
