//! Gives each meaning of a name a spelling of its own, and finds the tokens that have it.

use crate::c::merge::index::Index;
use crate::c::merge::view::View;
use crate::c::merge::Style;
use crate::c::text::classes::Class;
use crate::c::text::files::File;
use crate::c::text::lines::{Kind, Line};
use crate::c::text::statements::Statement;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// One thing that has a name, and the parts that see it.
struct Meaning<'a> {
    scope: &'a str,
    is_shared: bool,
    is_defined: bool,
    parts: BTreeSet<usize>,
}

struct Spelling<'a> {
    scope: &'a str,
    /// It is none for a name that stays.
    text: Option<String>,
    from: usize,
}

/// The names that change in one source, with the other things that have them there.
pub struct Spellings<'a> {
    index: &'a Index<'a>,
    style: Style,
    names: HashMap<&'a str, Vec<Spelling<'a>>>,
}

pub fn spellings<'a>(index: &'a Index, views: &[View<'a>], style: Style) -> Vec<Spellings<'a>> {
    let namer = Namer {
        used_scopes: views
            .iter()
            .flat_map(|it| &it.used_scopes)
            .copied()
            .collect(),
        index,
        views,
        style,
    };
    let empty = |_| Spellings {
        index,
        style,
        names: HashMap::new(),
    };
    let (mut all, mut taken) = (Vec::from_iter(views.iter().map(empty)), HashSet::new());
    for (name, meanings) in namer.meanings() {
        let changes = namer.changes(name, &meanings);
        for (meaning, &is_changed) in meanings.iter().zip(&changes) {
            let mut text = format!("{name}_{}", meaning.parts.first().unwrap_or(&0) + 1);
            while is_changed && (index.has_word(&text) || !taken.insert(text.clone())) {
                text.push('_');
            }
            for &part in meaning.parts.iter().filter(|_| changes.contains(&true)) {
                all[part].names.entry(name).or_default().push(Spelling {
                    scope: meaning.scope,
                    text: is_changed.then(|| text.clone()),
                    from: views[part].entities[&(name, meaning.scope)].from,
                });
            }
        }
    }
    all
}

struct Namer<'a, 'v> {
    index: &'a Index<'a>,
    views: &'v [View<'a>],
    used_scopes: HashSet<&'a str>,
    style: Style,
}

impl<'a> Namer<'a, '_> {
    /// Each name's meanings. Those come first that have the best claim to it.
    fn meanings(&self) -> BTreeMap<&'a str, Vec<Meaning<'a>>> {
        let (mut all, mut places) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
        for (part, view) in self.views.iter().enumerate() {
            for (&(name, scope), entity) in &view.entities {
                let meanings = all.entry(name).or_default();
                let at = *places
                    .entry((name, scope, entity.meaning))
                    .or_insert_with(|| {
                        meanings.push(Meaning {
                            scope,
                            is_shared: entity.meaning.is_none(),
                            is_defined: false,
                            parts: BTreeSet::new(),
                        });
                        meanings.len() - 1
                    });
                meanings[at].is_defined |= entity.is_defined;
                meanings[at].parts.insert(part);
            }
        }
        for meanings in all.values_mut() {
            // What the project declares and never defines is the library's.
            meanings.retain(|meaning| meaning.is_defined || !meaning.is_shared);
            if self.style == Style::LastKeeps {
                meanings.reverse();
            }
            meanings.sort_by_key(|meaning| !meaning.is_shared);
        }
        all
    }

    /// The scope in which a name is found, once every `using` reaches every source.
    fn reach(&self, scope: &'a str) -> &'a str {
        let is_used = |used: &&str| scope == *used || scope.ends_with(&format!("::{used}"));
        match self.used_scopes.iter().any(is_used) {
            true => "",
            false => scope,
        }
    }

    /// Which of a name's meanings get another spelling.
    fn changes(&self, name: &str, meanings: &[Meaning<'a>]) -> Vec<bool> {
        let mut keepers = Vec::<&Meaning>::new();
        let changes = meanings.iter().map(|meaning| {
            let clashes = |keeper: &&Meaning| {
                let meets = self.reach(keeper.scope) == self.reach(meaning.scope);
                keeper.scope == meaning.scope || (meets && keeper.parts.is_disjoint(&meaning.parts))
            };
            let is_changed = keepers.iter().any(clashes) || self.meets_library(name, meaning);
            keepers.extend((!is_changed).then_some(meaning));
            is_changed
        });
        changes.collect()
    }

    /// Whether a source would see both this and the library's namesake, where it saw only one.
    fn meets_library(&self, name: &str, meaning: &Meaning<'a>) -> bool {
        let is_exposed = self.reach(meaning.scope).is_empty() && self.views.len() > 1;
        if !is_exposed || name == "main" || self.style == Style::Overloading {
            return false;
        }
        let has_it = |part: usize, uses_std: bool| {
            self.index.parts[part].facts.is_some_and(|facts| {
                let library = &facts.library;
                library.global_names.contains(name)
                    || (uses_std && library.scoped_names.contains(name))
            })
        };
        let sees_it = |part: usize| has_it(part, self.views[part].used_scopes.contains("std::"));
        let strangers = self.index.mentioning(name).rev();
        let mut strangers = strangers.filter(|part| !meaning.parts.contains(part));
        if self.index.parts[0].facts.is_none() {
            return !meaning.is_shared && strangers.any(|part| self.is_unexplained(part, name));
        }
        let is_in_bundle = || {
            let uses_std = self.used_scopes.contains("std::");
            (0..self.views.len()).any(|part| has_it(part, uses_std))
        };
        strangers.any(sees_it) || (!meaning.parts.iter().all(|&it| sees_it(it)) && is_in_bundle())
    }

    /// Whether a source that mentions a name may mean the one in `std`.
    fn is_unexplained(&self, part: usize, name: &'_ str) -> bool {
        let view = &self.views[part];
        view.used_scopes.contains("std::") && !view.entities.keys().any(|key| key.0 == name)
    }
}

impl Spellings<'_> {
    /// The other spelling of a line's token. `reached` is how far the source has been read.
    pub fn of(&self, file: &File, line: &Line, at: usize, reached: usize) -> Option<&str> {
        let token = &line.tokens[at];
        let all = self.names.get(&*token.text)?;
        let behind = |back: usize| line.text(at.wrapping_sub(back));
        if (behind(1) == "." && behind(2) != ".") || (behind(2), behind(1)) == ("-", ">") {
            return None;
        }
        let statement = file.statement_at(token.span.start);
        let statement = statement.map(|index| &file.statements[index]);
        // A macro's body is read where the macro is used.
        let is_in_macro = line.directive().is_some();
        let mut known = all.iter().filter(|it| is_in_macro || it.from <= reached);
        let found = if (behind(2), behind(1)) == (":", ":") {
            let qualifier = line.tokens.get(at.wrapping_sub(3));
            let qualifier = qualifier.filter(|it| it.kind == Kind::Word || it.text == ">");
            let is_spaced = line.tokens[at - 2].follows_gap;
            match qualifier.filter(|_| !is_spaced).map(|it| it.text.as_str()) {
                Some(name) if name == token.text || self.is_enum(name) => known.next(),
                Some(name) => known.find(|it| it.scope.rsplit("::").nth(1) == Some(name)),
                None => known.find(|it| it.scope.is_empty()),
            }
        } else if self.is_member(file, statement, &token.text, token.span.start) {
            None
        } else {
            let scope = statement.map_or("", |statement| &statement.scope);
            let is_class = |scope: &str| scope.rsplit("::").any(|it| self.is_class(it));
            let around = known.clone().filter(|it| scope.starts_with(it.scope));
            let around = around.filter(|it| !it.scope.ends_with(&format!("{}::", token.text)));
            let innermost = around.max_by_key(|it| it.scope.len());
            innermost.or_else(|| known.find(|it| !is_class(it.scope)))
        };
        found?.text.as_deref()
    }

    fn is_class(&self, name: &str) -> bool {
        !name.is_empty() && self.index.classes.contains_key(name)
    }

    /// Whether a qualifier is a plain `enum`, whose enumerators are also names beside it.
    fn is_enum(&self, name: &str) -> bool {
        self.index.is_type(name) && !self.is_class(name)
    }

    fn is_member(&self, file: &File, statement: Option<&Statement>, name: &str, at: usize) -> bool {
        let owner = statement.and_then(|it| it.scope.rsplit("::").nth(1));
        let owners = owner.and_then(|owner| self.index.classes.get(owner));
        let around = file.classes.iter().filter(|it| it.body.contains(&at));
        let mut pending: Vec<&Class> = around
            .chain(owners.into_iter().flatten().copied())
            .collect();
        let mut seen = HashSet::new();
        while let Some(class) = pending.pop() {
            let mut has_it = class.members.contains(name);
            for base in class.bases.iter().filter(|base| seen.insert(*base)) {
                match self.index.classes.get(base.as_str()) {
                    Some(bases) => pending.extend(bases),
                    None => has_it |= self.style == Style::Inherited && name != class.name,
                }
            }
            if has_it {
                return true;
            }
        }
        false
    }
}
