pub fn describe() -> &'static str {
    "LOCAL COMMAND"
}
