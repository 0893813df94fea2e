pub fn helper() -> &'static str {
    "UNUSED MODULE"
}
