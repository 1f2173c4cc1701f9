//! A release binary carries `dist/`, which the fresh checkout of `cargo install --git` lacks.
//! A debug binary reads the folder as it runs.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("PROFILE").as_deref() != Ok("release") {
        return;
    }
    println!("cargo::rerun-if-changed=../../dist");
    if Path::new("../../dist/python-exercise.js").exists() {
        return;
    }
    let status = Command::new(env!("CARGO"))
        .args(["xtask", "dist"])
        .current_dir("../..")
        // Settings for this native build are not meant for the WebAssembly.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_TARGET_DIR")
        .stdout(std::io::stderr())
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "the widget did not build; it needs Node.js 20 or later, and rustup"
    );
}
