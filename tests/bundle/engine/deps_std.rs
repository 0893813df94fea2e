pub const HOME: &str = "std alone";
