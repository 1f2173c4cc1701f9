use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Verdict, WrongCall, print_line};
use crate::site::write_file;

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../../../assets/cli/new/", $path)))),*] };
}

const FILES: [(&str, &str); 6] = template!(
    "exercise.toml",
    "instructions.md",
    "starter.py",
    "solution.py",
    "tests/test_median.py",
    "hidden_tests/test_edges.py"
);

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; its name is the exercise's id
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<Verdict> {
    let shown = folder.display();
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        bail!(WrongCall(format!("{shown} already exists and is not an empty folder; choose another name")));
    }
    for (path, text) in FILES {
        write_file(&folder.join(path), text.as_bytes())?;
    }
    print_line(format!(
        "Made {shown}. Preview it with `python-exercise serve {shown}`, and prove it with `python-exercise check {shown}`."
    ))?;
    Ok(Verdict::Done)
}
