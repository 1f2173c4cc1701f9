//! The built widget, which the binary carries.

use std::borrow::Cow;

use anyhow::{Context, Result};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../dist"]
#[allow_missing = true]
#[exclude = "index.html"]
#[exclude = "exercises/**"]
struct Dist;

pub fn file(path: &str) -> Result<Cow<'static, [u8]>> {
    let file =
        Dist::get(path).with_context(|| format!("this build lacks the widget's {path}; run `cargo xtask build`"))?;
    Ok(file.data)
}

/// The files that a page needs, without the scripts of this program's own pages.
pub fn published_paths() -> impl Iterator<Item = Cow<'static, str>> {
    Dist::iter().filter(|path| !path.starts_with("cli-"))
}
