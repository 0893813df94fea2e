//! Errors that are the user's to fix, which end the program with status 2.

use std::fmt;

/// Marks an error as bad input or usage.
#[derive(Debug)]
pub struct BadInput(pub String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

/// Makes an `anyhow::Error` that is marked as bad input, from `format!` arguments.
#[macro_export]
macro_rules! bad_input {
    ($($message:tt)*) => {
        anyhow::Error::new($crate::BadInput(format!($($message)*)))
    };
}
