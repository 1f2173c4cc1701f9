#![allow(clippy::unwrap_used, reason = "a panic here fails the test that called")]

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const RIGHT: &str = "def double(n):\n    return 2 * n\n";
/// Passes the visible test of [`double`] only.
pub const HALF_RIGHT: &str = "def double(n):\n    return 4\n";

pub fn double() -> Value {
    json!({
        "id": "double",
        "starterCode": "def double(n): ...",
        "solution": RIGHT,
        "visibleTests": [{ "name": "two", "code": "assert double(2) == 4" }],
        "hiddenTests": [{ "name": "negative", "code": "assert double(-3) == -6" }],
    })
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A teacher's folder, in which commands are run.
pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn put(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub fn text(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_python-exercise"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// An object from each line's `key` to its `value`.
    pub fn map(&self, key: &str, value: &str) -> Value {
        self.lines().iter().map(|line| (line[key].as_str().unwrap().to_owned(), line[value].clone())).collect()
    }
}
