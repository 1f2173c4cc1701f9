use anyhow::Result;
use exercise_core::exercise::Exercise;

use super::{Verdict, print_line};

pub fn run() -> Result<Verdict> {
    let mut schema = schemars::schema_for!(Exercise);
    // Rust gives `id` a default so that its absence is reported with the exercise's other faults.
    schema.insert("required".into(), ["id"].into());
    print_line(serde_json::to_string_pretty(&schema)?)?;
    Ok(Verdict::Done)
}
