//! Puts a program's sources in one file, and keeps them apart in it.
//!
//! `walk` follows each source through its headers. `view` says what each name and macro means in
//! that source. `names` gives each meaning of a name a spelling of its own, and `macros` ends a
//! macro with the sources that have it. `write` prints a header once, and for a later source
//! only those parts again that mean something else there.
//!
//! All of this is a guess from tokens. Where it has a choice, [`Style`] lists the ways to try.

mod index;
mod macros;
mod names;
mod pragmas;
mod view;
mod walk;
mod write;

use crate::c::text::files::{FileId, Files};
use crate::print::draft::Marks;
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// What the compiler has said of one source, as far as the project has words for it.
#[derive(Default)]
pub struct Facts {
    /// The variables that are its alone, and that its code uses.
    pub variables: HashSet<String>,
    pub library: Library,
}

/// What the system's headers give one source.
#[derive(Default)]
pub struct Library {
    pub macros: HashSet<String>,
    pub global_names: HashSet<String>,
    /// The names in `std` and its other namespaces.
    pub scoped_names: HashSet<String>,
}

#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// The stand-in for its command line, and its source.
    pub files: [FileId; 2],
    /// There are none if no compiler is run.
    pub facts: Option<&'a Facts>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Usual,
    /// In a class with a base from the library, a name is taken for a member of that base.
    Inherited,
    /// The last source with a name keeps it, not the first.
    LastKeeps,
    /// Sources with a `using` come last, where it reaches no other.
    Reordered,
    /// The same, and a name that the library has too is kept, since it may be an overload.
    Overloading,
}

impl Style {
    pub const ALL: [Self; 5] = [
        Self::Usual,
        Self::Inherited,
        Self::LastKeeps,
        Self::Reordered,
        Self::Overloading,
    ];
}

/// The text, and where each file's part of it starts.
pub fn merge(files: &Files, parts: &[Part], style: Style) -> Result<(String, Marks)> {
    let mut parts = parts.to_vec();
    if matches!(style, Style::Reordered | Style::Overloading) {
        parts.sort_by_cached_key(|part| {
            let seen = files.closure(&part.files).into_iter();
            let mut statements = seen.flat_map(|id| &files.all[id].statements);
            statements.any(|statement| statement.used_scope.is_some())
        });
    }
    let index = index::Index::new(files, &parts);
    let units = walk::units(&index)?;
    let views = view::views(&index, &units);
    let spellings = names::spellings(&index, &views, style);
    Ok(write::write(&index, &units, &views, &spellings))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
