//! Ends each macro with the sources that have it, in as few lines as will do.

use crate::c::merge::index::Index;
use crate::c::merge::view::View;
use std::collections::{BTreeMap, BTreeSet};

/// A macro that the bundle's text has set so far.
struct Live {
    meaning: u64,
    /// How often its earlier meaning was saved. A save in a branch not taken does no harm.
    saves: usize,
}

pub struct Macros<'a> {
    index: &'a Index<'a>,
    live: BTreeMap<&'a str, Live>,
    /// The system's macros that earlier sources have brought in.
    of_library: BTreeSet<&'a str>,
    /// Those of them that the present source does not have.
    hidden: Vec<&'a str>,
    /// The macros that the present source has just as they are.
    kept: BTreeSet<&'a str>,
}

impl<'a> Macros<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self {
            index,
            live: BTreeMap::new(),
            of_library: BTreeSet::new(),
            hidden: Vec::new(),
            kept: BTreeSet::new(),
        }
    }

    /// The lines that go before a source.
    pub fn enter(&mut self, part: usize, view: &View<'a>) -> String {
        let (index, mut text) = (self.index, String::new());
        let ended = std::mem::take(&mut self.hidden);
        let own = index.parts[part].facts.map(|facts| &facts.library.macros);
        let is_foreign = |name: &&str| own.is_some_and(|own| !own.contains(*name));
        let foreign = self.of_library.iter().copied().filter(is_foreign);
        self.hidden = foreign.filter(|name| index.mentions(part, name)).collect();
        (self.of_library).extend(own.into_iter().flatten().map(String::as_str));
        self.kept.clear();
        self.live.retain(|&name, live| {
            let known = view.macros.get(name);
            let is_same = known.is_some_and(|it| it.meaning == live.meaning && !it.is_changed);
            if is_same && !ended.contains(&name) && !self.hidden.contains(&name) {
                return self.kept.insert(name);
            }
            // The system's headers may have such a name too, as in `#define int long long`.
            let may_reach_library = name == "NDEBUG" || name.starts_with(char::is_lowercase);
            if !may_reach_library && !index.mentions(part, name) {
                return index.is_mentioned_after(part, name);
            }
            text += &match live.saves {
                0 => format!("#undef {name}\n"),
                saves => restore(name).repeat(saves),
            };
            false
        });
        for name in ended {
            // A source that had a macro of its own under the name leaves no trace of it.
            self.live.remove(name);
            text += &restore(name);
        }
        for name in &self.hidden {
            text += &format!("{}#undef {name}\n", save(name));
        }
        text
    }

    /// Whether a header's lines for a macro can be left out.
    pub fn is_kept(&self, name: &str) -> bool {
        self.kept.contains(name)
    }

    /// What goes before a line that changes a macro.
    pub fn change(&mut self, part: usize, view: &View<'a>, name: &str) -> String {
        let Some((&name, known)) = view.macros.get_key_value(name) else {
            return String::new();
        };
        let meaning = known.meaning;
        let live = self.live.entry(name).or_insert(Live { meaning, saves: 0 });
        let is_saved = (known.may_override || self.of_library.contains(name))
            && !self.hidden.contains(&name)
            && self.index.is_mentioned_after(part, name);
        live.saves += usize::from(is_saved);
        match is_saved {
            true => save(name),
            false => String::new(),
        }
    }
}

fn save(name: &str) -> String {
    format!("#pragma push_macro(\"{name}\")\n")
}

fn restore(name: &str) -> String {
    format!("#pragma pop_macro(\"{name}\")\n")
}
