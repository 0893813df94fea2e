//! `line!` and its kin in a macro's rules, where their value is the place of the outermost call.
//!
//! Such a macro gets that place as a first argument, in brackets. A call that this misses, as
//! through another name, matches no rule, and so the compiler refuses the bundle.

use crate::syntax::edits::Edits;
use crate::syntax::tokens::Token;
use std::collections::BTreeSet;

pub const POSITIONS: [&str; 4] = ["line", "column", "file", "module_path"];

/// What the program's macros do with places.
#[derive(Clone, Default)]
pub struct Places {
    /// Each macro, with each macro that its rules call.
    pub calls: BTreeSet<(String, String)>,
    /// The positions that some rules ask for.
    pub positions: BTreeSet<String>,
    /// The macros that ask for one.
    pub asking: BTreeSet<String>,
}

impl Places {
    /// Adds the macros that call one that asks.
    pub fn complete(mut self) -> Self {
        loop {
            let callers = self.calls.iter().filter(|it| self.asking.contains(&it.1));
            let mut callers = callers.map(|(caller, _)| caller);
            match callers.find(|caller| !self.asking.contains(*caller)) {
                Some(caller) => self.asking.insert(caller.clone()),
                None => return self,
            };
        }
    }

    /// Makes each rule of a macro take the place, if the macro needs it.
    pub fn add_parameters(&self, name: &str, rules: &[Token], edits: &mut Edits) {
        let matchers = rules.windows(2).filter(|pair| pair[1].text == "=>");
        for pair in matchers.filter(|_| self.asking.contains(name)) {
            let parameters = self.list(|position| format!("{}:tt", variable(position)));
            edits.insert(pair[0].span.start + 1, parameters);
        }
    }

    /// What opens the arguments of a call, from the value of each position.
    pub fn list(&self, value: impl Fn(&str) -> String) -> String {
        let values = Vec::from_iter(self.positions.iter().map(|position| value(position)));
        format!("[{}] ", values.join(" "))
    }
}

/// The macro's variable that holds a position.
pub fn variable(position: &str) -> String {
    format!("$caller_{position}")
}
