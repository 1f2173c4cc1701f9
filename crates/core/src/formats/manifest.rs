//! Finds the line on which a manifest gives a field.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

/// The JSON or TOML file that describes an exercise.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub file: String,
    pub text: String,
}

/// The line, from 1, that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> u32 {
    text.iter().take(offset).filter(|&&byte| byte == b'\n').count() as u32 + 1
}

impl Manifest {
    /// For a layout whose manifest has none of our fields.
    pub fn opaque(file: &str) -> Self {
        Self { file: file.into(), text: String::new() }
    }

    /// The line of a field such as `visibleTests[0].weight`, or of the nearest one around it.
    pub fn line_of(&self, path: &str) -> Option<u32> {
        self.offsets(path).last().map(|&offset| line_at(self.text.as_bytes(), offset))
    }

    pub fn has(&self, path: &str) -> bool {
        self.offsets(path).len() == steps(path).count()
    }

    /// Where each step of the path starts, as far as the manifest has it.
    fn offsets(&self, path: &str) -> Vec<usize> {
        if self.file.ends_with(".toml") { self.toml_offsets(path) } else { self.json_offsets(path) }
    }

    fn toml_offsets(&self, path: &str) -> Vec<usize> {
        let root = DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner());
        let walk = steps(path).scan(&root, |value, step| {
            let child = value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?))?;
            *value = child.get_ref();
            Some(child.span().start)
        });
        walk.collect()
    }

    fn json_offsets(&self, path: &str) -> Vec<usize> {
        let walk = steps(path).scan(self.text.as_str(), |value, step| {
            let child: &RawValue = match serde_json::from_str::<BTreeMap<String, &RawValue>>(value) {
                Ok(fields) => fields.get(step)?,
                Err(_) => serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(step.parse::<usize>().ok()?)?,
            };
            *value = child.get();
            Some(value.as_ptr() as usize - self.text.as_ptr() as usize)
        });
        walk.collect()
    }
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}
