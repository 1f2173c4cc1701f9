use std::path::PathBuf;

use anyhow::Result;

use super::{Verdict, print_line};
use crate::catalog;

#[derive(clap::Args)]
pub struct Args {
    /// Exercises, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Verdict> {
    for found in catalog::find(&args.paths)? {
        print_line(serde_json::to_string(&found.require()?.exercise)?)?;
    }
    Ok(Verdict::Done)
}
