//! The pages and documents that the commands fill in. Their `.html` or `.xml` names make every value escaped.

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::{Environment, Value};

use crate::terminal::printable;

static TEMPLATES: LazyLock<Result<Environment, minijinja::Error>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.add_template("workbook.html", include_str!("../../../assets/cli/workbook.html.jinja"))?;
    environment.add_template("class-report.html", include_str!("../../../assets/cli/class-report.html.jinja"))?;
    environment.add_template("junit.xml", include_str!("../../../assets/cli/junit.xml.jinja"))?;
    environment.add_template("imsmanifest.xml", include_str!("../../../assets/cli/imsmanifest.xml.jinja"))?;
    Ok(environment)
});

pub fn render(name: &str, values: Value) -> Result<String> {
    Ok(printable(&TEMPLATES.as_ref()?.get_template(name)?.render(values)?))
}
