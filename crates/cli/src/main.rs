//! The author's and teacher's command line. It has no grader of its own: it runs the widget's in a headless browser.

mod browser;
mod catalog;
mod commands;
mod disk;
mod downloads;
mod http;
mod parallel;
mod portable;
mod reports;
mod scorm;
mod site;
mod submissions;
mod templates;
mod terminal;
mod widget;

use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Verdict, WrongCall};

/// Checks, publishes and batch-grades Python exercises.
///
/// Exit status: 0 when the job was done, whatever the grades; 1 when `check` found a problem or
/// something could not be graded; 2 for a wrong call.
#[derive(Parser)]
#[command(name = "python-exercise", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Faulty) => ExitCode::FAILURE,
        // Whoever read our output, such as `head`, has had enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::FAILURE
        }
        Err(error) => {
            eprintln!("error: {}", terminal::printable(&format!("{error:#}")));
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}
