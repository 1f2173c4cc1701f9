//! What people see while a command runs.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Draws on standard error, and only where that is a terminal.
pub fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Learners choose file names and messages. Control characters in them could redraw a terminal, and XML forbids them.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

/// As [`printable`], with every line after the first set in by `width`.
pub fn hanging(text: &str, width: usize) -> String {
    printable(text.trim_end()).replace('\n', &format!("\n{:width$}", ""))
}

/// Such as `1 exercise` or `2 exercises`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
