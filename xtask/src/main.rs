//! Builds, serves, checks and measures the project. Each command installs what it lacks.

mod archive;
mod checks;
mod runtime;
mod tools;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask COMMAND

  serve          build the demo workbook, open it, and rebuild on change
  build          release build: dist/ and target/release/python-exercise
  build --dev    a quick, large dist/
  dist           release build of dist/ alone
  archive        release build, packed as target/archive/*.tar.gz
  lint           formatters, linters and type checks, on the dist/ that is there
  test           build, lint, and run every test
  bench [ROW…]   the benchmarks, beside the peers";

fn main() -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => trunk(sh, &["serve", "--release", "--open"]),
        ["build"] => build(sh),
        ["build", "--dev"] => trunk(sh, &["build"]),
        ["dist"] => dist(sh),
        ["archive"] => build(sh).and_then(|()| archive::pack(sh)),
        ["lint"] => tools::install_for_build(sh).and_then(|()| checks::lint(sh)),
        ["test"] => {
            tools::install_for_build(sh)?;
            checks::require_browser(sh)?;
            dist(sh)?;
            checks::lint(sh)?;
            checks::test(sh)
        }
        ["bench", ref rows @ ..] => {
            build(sh)?;
            Ok(cmd!(sh, "node bench/main.mjs {rows...}").run()?)
        }
        _ => bail!(USAGE),
    }
}

fn build(sh: &Shell) -> Result<()> {
    dist(sh)?;
    Ok(cmd!(sh, "cargo build --locked --release --package python-exercise").run()?)
}

fn dist(sh: &Shell) -> Result<()> {
    trunk(sh, &["build", "--release"])
}

fn trunk(sh: &Shell, args: &[&str]) -> Result<()> {
    tools::install_for_build(sh)?;
    runtime::build(sh)?;
    // Trunk will not ignore a folder that is not there.
    sh.create_dir("assets/generated")?;
    Ok(cmd!(sh, "trunk {args...}").run()?)
}
