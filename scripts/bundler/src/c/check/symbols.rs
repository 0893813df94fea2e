//! The compiler's symbols as the source spells them.

const LONGEST: usize = 120;

/// A symbol with its scope and, for a function, its parameters.
pub fn shown(symbol: &str) -> String {
    let parsed = cpp_demangle::Symbol::new(symbol).ok();
    let parsed = parsed.filter(|_| symbol.starts_with("_Z"));
    let text = parsed.and_then(|parsed| parsed.demangle().ok());
    let text = text.as_deref().unwrap_or(symbol);
    let text = text.replace("(anonymous namespace)::", "");
    text.replace("[abi:cxx11]", "")
}

/// The same for a message, in backticks. A template's name can fill a screen.
pub fn quoted(symbol: &str) -> String {
    let text = shown(symbol);
    let more = if text.chars().count() > LONGEST {
        "…"
    } else {
        ""
    };
    format!("`{text:.LONGEST$}{more}`")
}

/// Whether a symbol is the flag that says that a shared variable has been initialised.
pub fn is_guard(symbol: &str) -> bool {
    symbol.starts_with("_ZGV")
}

/// Whether a symbol is a type's name, as `typeid` gives it.
pub fn is_type_name(symbol: &str) -> bool {
    symbol.starts_with("_ZTS")
}

/// Whether a symbol is a member of `std::type_info`.
pub fn is_of_type_info(symbol: &str) -> bool {
    symbol.starts_with("_ZNKSt9type_info")
}

/// Whether a function shows a type's name, and does more than test two for equality.
pub fn shows_type_name(symbol: &str) -> bool {
    is_of_type_info(symbol) && !symbol.contains("eqERK") && !symbol.contains("neERK")
}

/// Whether the compiler made a label for its own use.
pub fn is_local_label(symbol: &str) -> bool {
    symbol.starts_with(".L")
}

/// Whether the source has no name for something, as for a string or one variable's initialiser.
pub fn is_unnamed(symbol: &str) -> bool {
    is_local_label(symbol) || symbol.starts_with("GCC_except") || symbol.starts_with("__cxx_")
}
