//! Lints and tests. Both need a built `dist/`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools::{checking_python, program};

/// Crates that exist only as WebAssembly.
const BROWSER_CRATES: [&str; 3] = ["python-exercise-element", "python-exercise-engine", "python-exercise-workbook"];

fn each_browser_crate(flag: &str) -> impl Iterator<Item = String> {
    BROWSER_CRATES.iter().map(move |name| format!("{flag}={name}"))
}

/// Says how to get a browser before the long build, not after it.
pub fn require_browser(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "node playwright.config.mjs").run()?)
}

pub fn lint(sh: &Shell) -> Result<()> {
    let (python, biome, tsc) = (checking_python(sh)?, program(sh, "biome")?, program(sh, "tsc")?);
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "{biome} ci --error-on-warnings").run()?;
    cmd!(sh, "{python} -m ruff format --check").run()?;
    cmd!(sh, "{python} -m ruff check").run()?;

    let schema =
        cmd!(sh, "cargo run --quiet --package exercise-core --all-features --example protocol_types").read()?;
    let as_typed_dicts = [
        "--input-file-type=jsonschema",
        "--output-model-type=typing.TypedDict",
        "--target-python-version=3.11",
        "--use-title-as-name",
        "--formatters=ruff-format",
        "--output=assets/generated/protocol.py",
    ];
    cmd!(sh, "{python} -W ignore -m datamodel_code_generator {as_typed_dicts...}").stdin(schema).run()?;
    cmd!(sh, "{python} -m mypy").run()?;
    cmd!(sh, "{tsc}").run()?;

    let (native, browser) = (each_browser_crate("--exclude"), each_browser_crate("--package"));
    cmd!(sh, "cargo clippy --locked --workspace {native...} --all-targets --all-features -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --locked {browser...} --target wasm32-unknown-unknown -- -D warnings").run()?;
    Ok(())
}

pub fn test(sh: &Shell) -> Result<()> {
    let (python, playwright) = (checking_python(sh)?, program(sh, "playwright")?);
    let native = each_browser_crate("--exclude");
    cmd!(sh, "cargo test --locked --workspace {native...} --all-features").run()?;
    cmd!(sh, "{python} -m pytest --quiet -p no:cacheprovider tests/python").run()?;
    Ok(cmd!(sh, "{playwright} test").run()?)
}
