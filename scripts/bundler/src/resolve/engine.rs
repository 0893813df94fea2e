//! One bot of the engine, resolved and ready to print.

use crate::print::draft::Draft;
use crate::print::minify;
use crate::print::names::Alphabet;
use crate::resolve::link::{link, Linked};
use crate::resolve::program::{ItemId, Program};
use crate::resolve::reach::Reach;
use crate::resolve::roles::Roles;
use crate::resolve::unused;
use crate::syntax::tokens::Token;
use anyhow::{bail, Result};

pub struct Bot {
    entry: ItemId,
    pub program: Program,
    pub roles: Roles,
    pub linked: Vec<Linked>,
    pub reach: Reach,
}

/// The `main` of the top-level module `name`.
pub fn entry(program: &Program, name: &str) -> Result<ItemId> {
    let Some(entry) = program.entry(name) else {
        // An import with two meanings may be what hides it.
        program.check_imports()?;
        let known = program.bots().join(", ");
        bail!("no bot is named {name:?}; the bots are: {known}");
    };
    Ok(entry)
}

impl Bot {
    pub fn resolve(entry: ItemId, program: Program, file: &syn::File, tokens: &[Token]) -> Self {
        let roles = Roles::find(file);
        let linked = link(&program, &roles, tokens);
        Self {
            reach: Reach::from(entry, &program, &linked),
            entry,
            program,
            roles,
            linked,
        }
    }

    /// The source, less what the bot does not need.
    pub fn pruned(&self, source: &str) -> String {
        unused::remove(source, &self.program, &self.reach)
    }

    pub fn flattened(&self, alphabet: Alphabet) -> Draft {
        let Self {
            program,
            roles,
            linked,
            reach,
            ..
        } = self;
        minify::print(self.entry, program, roles, linked, reach, alphabet)
    }
}
