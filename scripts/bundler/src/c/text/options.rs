//! `#pragma GCC optimize` and `#pragma GCC target`.

use crate::c::text::lines::{is_among, Kind, Line};

/// The options of the optimiser that change what a program computes.
const MEANINGFUL: &str = "Ofast fast-math unsafe-math-optimizations associative-math \
    reciprocal-math finite-math-only no-signed-zeros cx-limited-range fp-contract=fast \
    single-precision-constant float-store wrapv trapv pack-struct short-enums";
/// The targets that fuse a product and a sum, and so round otherwise.
const FUSING: [&str; 3] = ["fma", "avx512", "arch="];

pub struct Options<'a> {
    pub is_target: bool,
    pub names: Vec<&'a str>,
}

impl<'a> Options<'a> {
    pub fn of(line: &'a Line) -> Option<Self> {
        let is_target = line.is_pragma(&["GCC", "target"]);
        if !is_target && !line.is_pragma(&["GCC", "optimize"]) {
            return None;
        }
        let values = line.tokens[4..].iter();
        let values = values.filter(|token| matches!(token.kind, Kind::Quoted | Kind::Number));
        let names = values.flat_map(|value| value.text.trim_matches('"').split(','));
        let names = names.map(|name| name.trim().trim_start_matches("-f").trim_start_matches('-'));
        Some(Self {
            is_target,
            names: names.collect(),
        })
    }

    fn is_meaningful(&self, name: &str) -> bool {
        match self.is_target {
            true => FUSING.iter().any(|start| name.starts_with(start)),
            false => is_among(name, MEANINGFUL),
        }
    }

    /// The options that change results.
    pub fn meaningful(&self) -> Vec<&'a str> {
        let names = self.names.iter().copied();
        names.filter(|name| self.is_meaningful(name)).collect()
    }

    /// Whether it ends the arithmetic of an earlier `Ofast`.
    pub fn undoes_ofast(&self) -> bool {
        let undoes =
            |name: &&str| name.starts_with(['O', '0', '1', '2', '3']) || *name == "no-fast-math";
        !self.is_target && self.names.iter().any(undoes)
    }

    /// A pragma with only the options that change speed, if there are any.
    pub fn for_speed(&self) -> Option<String> {
        let names = self.names.iter();
        let names = names.map(|&name| if name == "Ofast" { "O3" } else { name });
        let names = Vec::from_iter(names.filter(|name| !self.is_meaningful(name)));
        let kind = if self.is_target { "target" } else { "optimize" };
        (!names.is_empty()).then(|| format!("#pragma GCC {kind}(\"{}\")\n", names.join(",")))
    }
}
