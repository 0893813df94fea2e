pub const HOME: &str = "with crates";
