//! Writes the sandbox's messages as TypeScript types, and prints the harness's as a JSON Schema.
//! `cargo xtask lint` checks both sides against them.

use exercise_core::protocol::{Batch, Event, Question, Report, Request};
use ts_rs::{Config, TS};

#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Messages {
    request: Request,
    report: Report,
    question: Question,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Batch::export_all(&Config::from_env())?;
    Event::export_all(&Config::from_env())?;
    println!("{:#}", schemars::schema_for!(Messages).as_value());
    Ok(())
}
