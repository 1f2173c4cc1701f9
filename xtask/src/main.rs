//! `cargo xtask serve | build | test | lint | bench`. Each installs what it lacks.

mod runtime;
mod tools;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask serve | build [--dev]";

fn main() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build" | "dist"] => trunk(&sh, &["build", "--release"]),
        ["build", "--dev"] => trunk(&sh, &["build"]),
        _ => bail!(USAGE),
    }
}

fn trunk(sh: &Shell, args: &[&str]) -> Result<()> {
    tools::install_for_build(sh)?;
    runtime::build(sh)?;
    Ok(cmd!(sh, "trunk {args...}").run()?)
}
