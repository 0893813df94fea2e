//! The last line of a packed file, which names its shape and has a checksum.
//!
//! Any text decodes to some weights. Without this, a bundle that an editor has normalised
//! would play badly and say nothing.

use std::io::{stderr, Write};
use std::sync::OnceLock;

/// The rows and columns of what a text packs.
pub type Shape = [usize; 2];

/// The text of the file that `--weights` named.
pub static CHOSEN_WEIGHTS: OnceLock<String> = OnceLock::new();

/// The line that vouches for a text's digits, whatever else the text holds.
pub fn checksum_line(text: &str, shape: Shape) -> String {
    let digits = text.chars().filter(|digit| !digit.is_ascii());
    let sum = digits.fold(0u32, |sum, digit| {
        (sum ^ digit as u32).wrapping_mul(16_777_619)
    });
    format!("{shape:?} {sum}")
}

/// A text that the bot plays with. If it is damaged, the bot says so and exits.
pub fn intact(text: &str, shape: Shape) -> &str {
    if !text.trim().ends_with(&checksum_line(text, shape)) {
        let problem = b"packed data is damaged: keep the file as UTF-8, without normalisation\n";
        let _ = stderr().write_all(problem);
        std::process::exit(2);
    }
    text
}

/// The weights that the bot plays with: its own, unless `--weights` named others.
pub fn weights(built_in: &'static str, shape: Shape) -> &'static str {
    #[cfg(feature = "tools")]
    if let Some(text) = CHOSEN_WEIGHTS.get() {
        return text;
    }
    intact(built_in, shape)
}
