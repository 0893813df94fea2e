//! What CodinGame offers a Rust submission.

/// The edition that the site compiles with.
pub const EDITION: &str = "2021";

/// The crates that a submission may use, with their exact versions and default features.
pub const CRATES: [(&str, &str); 6] = [
    ("chrono", "0.4.41"),
    ("itertools", "0.14.0"),
    ("libc", "0.2.175"),
    ("rand", "0.9.2"),
    ("regex", "1.11.2"),
    ("time", "0.3.43"),
];

/// The most UTF-16 units that the site accepts in a submission.
pub const SIZE_LIMIT: usize = 100_000;
