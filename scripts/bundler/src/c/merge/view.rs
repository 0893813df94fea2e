//! What each name and macro means in one source.
//!
//! A meaning is a digest of the text that declares the name, and of all that this text relies
//! on. So two sources share a constant or a helper only if it is the same in both.

use crate::c::merge::hash;
use crate::c::merge::index::Index;
use crate::c::merge::walk::{Element, Item, Unit};
use crate::c::merge::Facts;
use crate::c::text::lines::{words, Line, Token};
use crate::c::text::statements::{Declaration, Linkage, Sort, Statement, OPERATOR};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct View<'a> {
    /// By name and scope. Only names that may mean several things are here.
    pub entities: BTreeMap<(&'a str, &'a str), Entity>,
    pub macros: BTreeMap<&'a str, Macro>,
    /// The namespaces that it has a `using` of.
    pub used_scopes: BTreeSet<&'a str>,
    /// The meaning of each item that is a private statement, by the item's index.
    pub private: BTreeMap<usize, u64>,
}

pub struct Entity {
    /// It is none for what the linker shares between sources.
    pub meaning: Option<u64>,
    pub is_defined: bool,
    /// The offset in the source from which the name has this meaning.
    pub from: usize,
}

#[derive(Default)]
pub struct Macro {
    pub meaning: u64,
    /// Whether lines have to change it in this source, whatever it was before.
    pub is_changed: bool,
    /// Whether it may take the place of one of the system's.
    pub may_override: bool,
}

/// The texts that give a name its meaning.
#[derive(Default)]
struct Node<'a> {
    digest: u64,
    words: Vec<&'a str>,
}

pub fn views<'a>(index: &'a Index, units: &[Unit]) -> Vec<View<'a>> {
    let mut copies = HashMap::new();
    let parts = index.parts.iter().zip(units);
    let views = parts.map(|(part, unit)| {
        let reader = Reader {
            index,
            facts: part.facts,
            view: View::default(),
            nodes: HashMap::new(),
        };
        reader.read(unit, &mut copies)
    });
    views.collect()
}

struct Reader<'a> {
    index: &'a Index<'a>,
    facts: Option<&'a Facts>,
    view: View<'a>,
    nodes: HashMap<&'a str, Node<'a>>,
}

impl<'a> Reader<'a> {
    /// `copies` counts the sources so far that need each variable for themselves.
    fn read(mut self, unit: &Unit, copies: &mut HashMap<u64, usize>) -> View<'a> {
        let mut statements = Vec::new();
        for (at, item) in unit.items.iter().enumerate() {
            let file = self.index.file(item.file);
            match item.element {
                Element::Line(line) => self.add_macro(item, &file.lines[line]),
                Element::Statement(own) => statements.push((at, item, &file.statements[own])),
            }
        }
        for &(_, item, statement) in &statements {
            self.add_entities(item, statement);
        }
        let mut private = Vec::new();
        for (at, item, statement) in statements {
            let names = self.private_names(item, statement);
            if !names.is_empty() {
                private.push((at, self.add_nodes(item, statement, &names, copies), names));
            }
        }
        let names = self.nodes.keys();
        let meanings = HashMap::<_, _>::from_iter(names.map(|&name| (name, self.meaning(name))));
        for (&(name, _), entity) in &mut self.view.entities {
            entity.meaning = entity.meaning.and(meanings.get(name).copied());
        }
        for (name, known) in &mut self.view.macros {
            known.meaning = meanings[name];
        }
        for (at, digest, names) in private {
            let meanings = Vec::from_iter(names.iter().map(|name| meanings[name]));
            self.view.private.insert(at, hash((digest, meanings)));
        }
        self.view
    }

    fn add_macro(&mut self, item: &Item, line: &'a Line) {
        let Some(name) = line.changed_macro() else {
            return;
        };
        let is_undone = line.directive() == Some("undef");
        let known = self.view.macros.entry(name).or_default();
        known.is_changed |= is_undone || !item.is_recalled;
        known.may_override |= is_undone || !item.branches.is_empty() || name.starts_with('_');
        let (digest, words) = (digest(item, &line.tokens), words(&line.tokens[2..]));
        let node = self.nodes.entry(name).or_default();
        node.digest = hash((node.digest, digest));
        node.words.extend(words);
    }

    fn is_own_variable(&self, declaration: &Declaration) -> Option<bool> {
        Some(self.facts?.variables.contains(&declaration.name))
    }

    fn add_entities(&mut self, item: &Item, statement: &'a Statement) {
        self.view
            .used_scopes
            .extend(statement.used_scope.as_deref());
        let is_in_source = self.index.is_source(item.file);
        for it in &statement.declarations {
            if it.name == OPERATOR || !self.index.is_contested(&it.name) {
                continue;
            }
            // Tokens cannot tell `const Table table(SIZE);` from a function's declaration.
            let is_private = self.index.is_private(item.file, it)
                || (it.sort == Sort::Function
                    && !it.is_definition
                    && self.is_own_variable(it) == Some(true));
            let entity = self.view.entities.entry((&it.name, &it.scope));
            let entity = entity.or_insert(Entity {
                meaning: Some(0),
                is_defined: false,
                from: usize::MAX,
            });
            let only_announces = it.sort == Sort::Type && !it.is_definition;
            entity.meaning = entity.meaning.filter(|_| is_private || only_announces);
            entity.is_defined |= it.is_definition;
            entity.from = (entity.from).min(if is_in_source {
                statement.span.start
            } else {
                0
            });
        }
    }

    /// The private names whose meaning a statement is a part of.
    fn private_names(&self, item: &Item, statement: &'a Statement) -> Vec<&'a str> {
        let is_private = |name, scope| {
            let entity = self.view.entities.get(&(name, scope));
            entity.filter(|entity| entity.meaning.is_some())
        };
        let is_in_source = self.index.is_source(item.file);
        let own = statement.declarations.iter().filter(|it| match &*it.name {
            OPERATOR => is_in_source && self.index.is_private(item.file, it),
            _ if it.sort == Sort::Type && !it.is_definition => false,
            name => is_private(name, &*it.scope).is_some(),
        });
        let owner = statement.scope.rsplit("::").nth(1).filter(|owner| {
            let scope = &statement.scope[..statement.scope.len() - owner.len() - 2];
            is_private(*owner, scope).is_some_and(|class| class.from > 0)
        });
        own.map(|it| it.name.as_str()).chain(owner).collect()
    }

    /// Makes a statement a part of some names' meanings, and gives its digest.
    fn add_nodes(
        &mut self,
        item: &Item,
        statement: &'a Statement,
        names: &[&'a str],
        copies: &mut HashMap<u64, usize>,
    ) -> u64 {
        let file = self.index.file(item.file);
        let tokens = || file.tokens_in(&statement.span);
        let lines = &file.lines[file.lines_in(&statement.span)];
        let has_directive = lines.iter().any(|line| line.directive().is_some());
        let place = has_directive.then_some(item.file);
        let mut digest = hash((digest(item, tokens()), &statement.openings, place));
        let has_state = statement.declarations.iter().any(|it| match it.sort {
            Sort::Type => it.linkage == Linkage::Internal && tokens().any(|t| t.text == "static"),
            sort => self.is_own_variable(it).unwrap_or(sort == Sort::Variable),
        });
        if has_state || statement.keeps_state {
            let count = copies.entry(digest).or_default();
            digest = digest.wrapping_add(*count as u64);
            *count += 1;
        }
        // A header's class is one class, whatever surrounds the header.
        let is_shared = !self.index.is_source(item.file)
            && (statement.declarations.iter()).all(|it| it.linkage == Linkage::Repeatable);
        for name in names {
            let node = self.nodes.entry(name).or_default();
            node.digest = hash((node.digest, digest));
            node.words.extend(words(tokens()).filter(|_| !is_shared));
        }
        digest
    }

    fn meaning(&self, name: &'a str) -> u64 {
        let (mut seen, mut pending, mut sum) = (HashSet::new(), vec![name], 0_u64);
        while let Some(name) = pending.pop() {
            if let Some(node) = self.nodes.get(name).filter(|_| seen.insert(name)) {
                sum = sum.wrapping_add(node.digest);
                pending.extend(&node.words);
            }
        }
        sum
    }
}

/// A digest of some tokens, and of the conditions on them in their own file.
fn digest<'a>(item: &Item, tokens: impl IntoIterator<Item = &'a Token>) -> u64 {
    let conditions = item.branches.iter().filter(|it| it.file == item.file);
    hash((
        Vec::from_iter(conditions.map(|branch| branch.identity)),
        Vec::from_iter(tokens.into_iter().map(|token| &token.text)),
    ))
}
