//! Packs the release binary for people who have no Rust toolchain.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};

use anyhow::Result;
use xshell::{Shell, cmd};

/// Writes `target/archive/python-exercise-VERSION-ARCH-OS.tar.gz`. The release build must be done.
pub fn pack(sh: &Shell) -> Result<()> {
    let name = format!("python-exercise-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = format!("target/archive/{name}");
    sh.remove_path(&folder)?;
    sh.create_dir(&folder)?;
    for file in [&format!("target/release/python-exercise{EXE_SUFFIX}"), "LICENSE", "THIRD_PARTY_NOTICES.md"] {
        sh.copy_file(file, &folder)?;
    }
    // Linux, macOS and Windows all ship this command.
    cmd!(sh, "tar -czf {folder}.tar.gz -C target/archive {name}").run()?;
    println!("{folder}.tar.gz");
    Ok(())
}
