//! The trainers' progress bar.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr, hidden unless that is a terminal.
pub fn bar(task: &str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {msg} ({eta} left)")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_prefix(task.to_string())
}
