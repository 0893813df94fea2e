//! Walks two programs side by side, and finds where they differ.

use crate::c::check::assembly::{operands, tokens, Kind, PieceId, Program};
use crate::c::check::startup::{actions, Action};
use crate::c::check::symbols::{self, is_local_label, is_type_name, is_unnamed, quoted, shown};
use std::collections::{HashMap, HashSet, VecDeque};

/// A difference that is none if a variable of the bundle is a constant.
pub struct Doubt {
    pub variable: String,
    pub difference: String,
}

/// The difference, if there is one.
pub fn compare(sources: &Program, bundle: &Program) -> Result<Vec<Doubt>, String> {
    let mut walk = Walk {
        sources,
        bundle,
        seen: HashSet::new(),
        pending: VecDeque::new(),
        variables: Vec::new(),
        renamed_type: None,
        shows_type_names: false,
    };
    walk.lines_match([0, 0], ["call main"; 2], &User::default());
    walk.finish()?;
    walk.startup()?;
    walk.finish()?;
    if let Some(pair) = walk.renamed_type.as_ref().filter(|_| walk.shows_type_names) {
        return Err(walk.difference(pair));
    }
    walk.variables()
}

/// The function or variable through which something was reached.
#[derive(Clone, Default)]
struct User {
    id: Option<PieceId>,
    /// Whether it is, or was called by, a function of which the linker keeps one copy.
    is_inline: bool,
}

#[derive(Clone)]
struct Pair {
    source: PieceId,
    bundle: PieceId,
    user: User,
}

struct Walk<'a> {
    sources: &'a Program,
    bundle: &'a Program,
    seen: HashSet<(PieceId, PieceId, bool)>,
    pending: VecDeque<Pair>,
    /// The pairs whose identity counts, and not only their content.
    variables: Vec<Pair>,
    /// A type with another name in the bundle, which matters only if the program shows it.
    renamed_type: Option<Pair>,
    shows_type_names: bool,
}

impl Walk<'_> {
    /// Whether two lines are the same but for their symbols, which are paired.
    fn lines_match(&mut self, objects: [usize; 2], lines: [&str; 2], user: &User) -> bool {
        let [mut left, mut right] = lines.map(tokens);
        if left.next() != right.next() {
            return false;
        }
        for one in left {
            let Some(other) = right.next() else {
                return false;
            };
            let user_name = user.id.map_or("", |id| &self.sources.piece(id).name);
            self.shows_type_names |=
                symbols::shows_type_name(one) && !symbols::is_of_type_info(user_name);
            let places = (
                self.sources.find(objects[0], one),
                self.bundle.find(objects[1], other),
            );
            let is_same = match places {
                (Some((source, at)), Some((bundle, other_at))) => {
                    self.pair(source, bundle, user);
                    at == other_at
                }
                // A template's copy stands for the library's.
                (Some((id, _)), None) => {
                    one == other && self.sources.is_repeatable(id) == Some(true)
                }
                (None, Some((id, _))) => {
                    one == other && self.bundle.is_repeatable(id) == Some(true)
                }
                (None, None) => one == other,
            };
            if !is_same {
                return false;
            }
        }
        right.next().is_none()
    }

    fn pair(&mut self, source: PieceId, bundle: PieceId, user: &User) {
        let piece = self.sources.piece(source);
        let is_own = self.sources.is_repeatable(source).is_none() && !is_local_label(&piece.name);
        let user = User {
            is_inline: user.is_inline && is_own,
            ..*user
        };
        if self.seen.insert((source, bundle, user.is_inline)) {
            self.pending.push_back(Pair {
                source,
                bundle,
                user,
            });
        }
    }

    fn finish(&mut self) -> Result<(), String> {
        while let Some(pair) = self.pending.pop_front() {
            let (one, other) = (
                self.sources.piece(pair.source),
                self.bundle.piece(pair.bundle),
            );
            let is_named = !is_unnamed(&one.name);
            let is_type = is_type_name(&one.name) && is_type_name(&other.name);
            if is_type || (is_named && one.kind == Kind::Variable) {
                self.variables.push(pair.clone());
            }
            if is_type {
                self.renamed_type =
                    (self.renamed_type.take()).or((one.lines != other.lines).then_some(pair));
                continue;
            }
            let user = User {
                id: if is_named {
                    Some(pair.source)
                } else {
                    pair.user.id
                },
                is_inline: pair.user.is_inline
                    || self.sources.is_repeatable(pair.source) == Some(true),
            };
            let objects = [pair.source.0, pair.bundle.0];
            let mut lines = one.lines.iter().zip(&other.lines);
            let is_same = one.kind == other.kind
                && one.lines.len() == other.lines.len()
                && lines.all(|(one, other)| self.lines_match(objects, [one, other], &user));
            if !is_same {
                return Err(self.difference(&pair));
            }
        }
        Ok(())
    }

    fn startup(&mut self) -> Result<(), String> {
        let (ours, theirs) = (actions(self.sources), actions(self.bundle));
        let mut pairs = ours.iter().zip(&theirs).enumerate();
        let at = pairs.position(|(at, (one, other))| {
            let user = User {
                id: first_variable(self.sources, &ours, at),
                is_inline: false,
            };
            let objects = [one.object, other.object];
            !self.lines_match(objects, [&one.line, &other.line], &user)
        });
        let shorter = ours.len().min(theirs.len());
        let Some(at) = at.or((ours.len() != theirs.len()).then_some(shorter)) else {
            return Ok(());
        };
        let near = first_variable(self.sources, &ours, at).map(|id| self.named(id));
        let added = || first_variable(self.bundle, &theirs, at).map(|id| self.in_bundle(id));
        let near = near.or_else(added).unwrap_or("a global variable".into());
        Err(format!(
            "the initialiser of {near} differs in the bundle, or runs at another time"
        ))
    }

    /// Requires that the variables pair one to one.
    fn variables(&mut self) -> Result<Vec<Doubt>, String> {
        self.variables.sort_by_key(|pair| pair.user.is_inline);
        let (mut forward, mut backward, mut doubts) = (HashMap::new(), HashMap::new(), Vec::new());
        for pair in &self.variables {
            let bundle = *forward.entry(pair.source).or_insert(pair.bundle);
            let source = *backward.entry(pair.bundle).or_insert(pair.source);
            let name = &self.sources.piece(pair.source).name;
            let is_copy = self.sources.piece(source).name == *name;
            let difference = if source != pair.source && !(is_copy && is_type_name(name)) {
                let (one, other) = (self.named(source), self.named(pair.source));
                format!("{one} and {other} are two variables, and the bundle has one for both")
            } else if bundle != pair.bundle {
                format!(
                    "{} is one variable, and the bundle has two for it",
                    self.named(source)
                )
            } else {
                continue;
            };
            if !pair.user.is_inline || !is_copy {
                return Err(difference);
            }
            doubts.push(Doubt {
                variable: shown(&self.bundle.piece(pair.bundle).name),
                difference: format!(
                    "{difference}; an inline function uses it, so declare it inline too"
                ),
            });
        }
        Ok(doubts)
    }

    fn difference(&self, pair: &Pair) -> String {
        let name = &self.sources.piece(pair.source).name;
        let (ours, theirs) = (quoted(name), self.in_bundle(pair.bundle));
        let user = pair.user.id.map(|id| match self.sources.piece(id).kind {
            Kind::Code => self.named(id),
            _ => format!("the initialiser of {}", self.named(id)),
        });
        let own = self.named(pair.source);
        match user {
            None => format!("{own} differs in the bundle"),
            Some(user) if is_unnamed(name) => format!("{user} differs in the bundle"),
            Some(user) if theirs == ours => {
                format!("{own}, which {user} uses, differs in the bundle")
            }
            Some(user) => format!("{user} uses {ours}, and in the bundle another: {theirs}"),
        }
    }

    fn named(&self, id: PieceId) -> String {
        let name = quoted(&self.sources.piece(id).name);
        format!("{name} of {}", self.sources.objects[id.0].source)
    }

    fn in_bundle(&self, id: PieceId) -> String {
        quoted(&self.bundle.piece(id).name)
    }
}

/// The first variable that is initialised from an action on, or else the last before it.
fn first_variable(program: &Program, actions: &[Action], at: usize) -> Option<PieceId> {
    let (before, after) = actions.split_at(at);
    after.iter().chain(before.iter().rev()).find_map(|action| {
        let named = operands(&action.line).filter_map(|name| program.find(action.object, name));
        let mut used = named.flat_map(|(id, _)| {
            let is_initialiser = program.piece(id).name.starts_with("__cxx_");
            program.uses(id).filter(move |_| is_initialiser).chain([id])
        });
        used.find(|&id| program.piece(id).kind == Kind::Variable)
    })
}
