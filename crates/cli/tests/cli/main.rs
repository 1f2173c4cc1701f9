//! The real binary on small folders, in a real browser. These need `dist/`, which `cargo xtask test` builds first.

mod authoring;
mod grading;
#[cfg(target_os = "linux")]
mod processes;
mod support;
