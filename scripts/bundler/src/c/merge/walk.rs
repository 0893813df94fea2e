//! Follows each source through its headers, as the preprocessor does, without settling any `#if`.

use crate::c::merge::hash;
use crate::c::merge::index::Index;
use crate::c::text::files::{File, FileId};
use crate::c::text::lines::{words, Line};
use crate::inputs::NESTING_LIMIT;
use crate::syntax::tokens::Span;
use anyhow::{ensure, Result};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// A directive or a statement of a file, by its index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element {
    Line(usize),
    Statement(usize),
}

/// One branch of an `#if`.
#[derive(Clone)]
pub struct Branch {
    pub file: FileId,
    /// The `#if`, and each `#elif` or `#else` up to this one.
    pub lines: Vec<usize>,
    /// It is the same for the same conditions on the same macros.
    pub identity: u64,
}

/// An element as one source meets it.
pub struct Item {
    pub file: FileId,
    pub element: Element,
    pub branches: Rc<Vec<Branch>>,
    /// Whether its header stands earlier in the bundle.
    pub is_recalled: bool,
}

pub enum Step {
    Text(String),
    /// Text that is written for the first time.
    Fresh(FileId, Span),
    /// An item of a header that has been written. `open` of its branches are open already.
    /// It is new if the macros that decide on it are not what they were.
    Recall {
        item: usize,
        open: usize,
        is_new: bool,
    },
}

/// A source, with its headers in place.
#[derive(Default)]
pub struct Unit {
    pub steps: Vec<Step>,
    pub items: Vec<Item>,
}

/// Whether what was met in some branches is certain to have been read, given some others.
pub fn is_implied(earlier: &[Branch], now: &[Branch]) -> bool {
    let is_open = |branch: &Branch| now.iter().any(|it| it.identity == branch.identity);
    earlier.iter().all(is_open)
}

/// The branches in which each header has been met. One that has no guard is another header for
/// each meaning of its macros.
type Visits = HashMap<(FileId, u64), Vec<Rc<Vec<Branch>>>>;

pub fn units(index: &Index) -> Result<Vec<Unit>> {
    let files = &index.files.all;
    let mut changes: HashMap<&str, usize> = HashMap::new();
    let lines = files.iter().flat_map(|file| &file.lines);
    for name in lines.filter_map(Line::changed_macro) {
        *changes.entry(name).or_default() += 1;
    }
    let outline = |file| Outline::new(index, file, &changes);
    let mut walker = Walker {
        outlines: &files.iter().map(outline).collect::<Vec<_>>(),
        written: Visits::new(),
        met: HashSet::new(),
        unit: Unit::default(),
        visited: Visits::new(),
        macros: HashMap::new(),
        branches: Rc::default(),
        open_files: Vec::new(),
        open_branches: 0,
        index,
    };
    let units = index.parts.iter().map(|part| {
        walker.visited.clear();
        walker.macros.clear();
        walker.include(part.files[0], false)?;
        walker.write(part.files[1], false)?;
        Ok(std::mem::take(&mut walker.unit))
    });
    units.collect()
}

/// What a walk needs of a file.
struct Outline {
    /// Its directives without its guard, and the statements that may differ between sources.
    elements: Vec<Element>,
    is_guarded: bool,
    has_pragma_once: bool,
}

impl Outline {
    fn new(index: &Index, file: &File, changes: &HashMap<&str, usize>) -> Self {
        // A guard that other lines define or undefine is a condition like any other.
        let guard = file.guard().filter(|name| changes[name] == 1);
        let (mut elements, mut depth) = (Vec::new(), 0);
        let mut statements = file.statements.iter().enumerate().peekable();
        for (at, line) in file.lines.iter().enumerate() {
            let is_guard = guard.is_some()
                && (depth + line.nesting().min(0) == 0 || line.changed_macro() == guard);
            depth += line.nesting();
            if line.directive().is_some() && !is_guard {
                elements.push(Element::Line(at));
            }
            while let Some((at, it)) = statements.next_if(|it| it.1.span.start < line.span().end) {
                let first = file.tokens_in(&it.span).next();
                if depth > isize::from(guard.is_some())
                    || first.is_some_and(|token| index.files.is_macro(&token.text))
                    || index.is_notable(it)
                {
                    elements.push(Element::Statement(at));
                }
            }
        }
        Self {
            elements,
            is_guarded: guard.is_some(),
            has_pragma_once: file.lines.iter().any(|line| line.is_pragma(&["once"])),
        }
    }
}

struct Walker<'a> {
    index: &'a Index<'a>,
    outlines: &'a [Outline],
    written: Visits,
    /// Each element that has been met, with the macros that decided on it.
    met: HashSet<(FileId, Element, u64)>,
    unit: Unit,
    /// The headers that this source has read.
    visited: Visits,
    /// For each macro, a digest of the lines that have changed it in this source.
    macros: HashMap<&'a str, u64>,
    branches: Rc<Vec<Branch>>,
    open_files: Vec<FileId>,
    /// How many of the branches are open in the bundle's text.
    open_branches: usize,
}

impl<'a> Walker<'a> {
    fn meaning<'w>(&self, words: impl Iterator<Item = &'w str>) -> u64 {
        hash(Vec::from_iter(
            words.filter_map(|word| self.macros.get(word)),
        ))
    }

    /// `is_fragment` says that the file stands within a statement, as a table's numbers do.
    fn include(&mut self, id: FileId, is_fragment: bool) -> Result<()> {
        let (file, outline) = (self.index.file(id), &self.outlines[id]);
        let is_once = outline.is_guarded || outline.has_pragma_once;
        let key = match is_once {
            true => (id, 0),
            false => (id, self.meaning(file.lines.iter().map(|line| line.text(0)))),
        };
        let is_among = |visits: &Visits| {
            let mut earlier = visits.get(&key).into_iter().flatten();
            earlier.any(|earlier| is_implied(earlier, &self.branches))
        };
        let (is_visited, is_written) = (is_among(&self.visited), is_among(&self.written));
        if (is_once && is_visited) || (self.open_files.contains(&id) && file.guard().is_some()) {
            return Ok(());
        }
        let branches = Rc::clone(&self.branches);
        self.visited.entry(key).or_default().push(branches.clone());
        if is_written && !is_visited && !is_fragment {
            return self.read(id, true, false);
        }
        let earlier = self.written.entry(key).or_default();
        // `#pragma once` means nothing in a bundle, so a header that may come twice gets a guard.
        let may_come_twice = !branches.is_empty() || !earlier.is_empty();
        if !earlier.is_empty() {
            self.index.files.inputs.count(file.text.len())?;
        }
        earlier.push(branches.clone());
        let mut closing = String::new();
        for branch in &branches[self.open_branches..] {
            let file = self.index.file(branch.file);
            let spans = branch.lines.iter().map(|&line| file.lines[line].span());
            (self.unit.steps).extend(spans.map(|span| Step::Fresh(branch.file, span)));
            closing += "#endif\n";
        }
        if outline.has_pragma_once && !outline.is_guarded && may_come_twice {
            let guard = format!("#ifndef BUNDLED_HEADER_{id}\n#define BUNDLED_HEADER_{id}\n");
            self.unit.steps.push(Step::Text(guard));
            closing += "#endif\n";
        }
        self.write(id, is_fragment)?;
        self.unit.steps.push(Step::Text(closing));
        Ok(())
    }

    fn write(&mut self, id: FileId, is_fragment: bool) -> Result<()> {
        let open_branches = std::mem::replace(&mut self.open_branches, self.branches.len());
        self.read(id, false, is_fragment)?;
        self.open_branches = open_branches;
        Ok(())
    }

    fn read(&mut self, id: FileId, is_recalled: bool, is_fragment: bool) -> Result<()> {
        let (file, outer) = (self.index.file(id), Rc::clone(&self.branches));
        ensure!(
            self.open_files.len() < NESTING_LIMIT,
            "{} includes itself",
            file.name
        );
        self.open_files.push(id);
        let mut copied = 0;
        for &element in &self.outlines[id].elements {
            let Element::Line(at) = element else {
                if !is_fragment {
                    self.meet(id, element, is_recalled, outer.len());
                }
                continue;
            };
            let span = file.lines[at].span();
            let is_inside = is_fragment || file.statement_at(span.start).is_some();
            match file.includes.get(&at) {
                Some(_) if is_recalled && is_inside => {}
                Some(&header) if is_recalled => self.include(header, false)?,
                Some(&header) => {
                    self.unit.steps.push(Step::Fresh(id, copied..span.start));
                    copied = span.end;
                    self.open_branches = self.branches.len();
                    self.include(header, is_inside)?;
                }
                None if self.follow_condition(id, at, outer.len()) => {}
                None => self.meet(id, element, is_recalled, outer.len()),
            }
        }
        if !is_recalled {
            (self.unit.steps).push(Step::Fresh(id, copied..file.text.len()));
        }
        self.branches = outer;
        self.open_files.pop();
        Ok(())
    }

    /// Whether a line opens, changes or closes a branch. `outer` branches are other files'.
    fn follow_condition(&mut self, file: FileId, at: usize, outer: usize) -> bool {
        let line = &self.index.file(file).lines[at];
        if line.nesting() == 0 && !line.is_else() {
            return false;
        }
        let texts = Vec::from_iter(line.tokens.iter().map(|token| &token.text));
        let condition = hash((texts, self.meaning(words(&line.tokens))));
        let branches = Rc::make_mut(&mut self.branches);
        let is_own = branches.len() > outer;
        match branches
            .last_mut()
            .filter(|_| is_own && line.nesting() <= 0)
        {
            Some(branch) if line.is_else() => {
                branch.lines.push(at);
                branch.identity = hash((branch.identity, condition));
            }
            Some(_) => drop(branches.pop()),
            None if line.nesting() > 0 => branches.push(Branch {
                file,
                lines: vec![at],
                identity: condition,
            }),
            None => {}
        }
        true
    }

    fn meet(&mut self, id: FileId, element: Element, is_recalled: bool, outer: usize) {
        let file = self.index.file(id);
        let own_branches = self.branches[outer..].iter();
        let conditions = hash(Vec::from_iter(own_branches.map(|branch| branch.identity)));
        let deciding = match element {
            Element::Statement(at) => {
                words(file.tokens_in(&file.statements[at].span).take(1)).next()
            }
            Element::Line(at) => {
                let line = &file.lines[at];
                let text = file.rest_of(line, 0).unwrap_or_default();
                if let Some(name) = line.changed_macro() {
                    let history = self.macros.entry(name).or_default();
                    *history = hash((*history, text, conditions));
                }
                // `assert.h` reads it each time that it is included.
                text.contains("assert").then_some("NDEBUG")
            }
        };
        let state = hash((conditions, self.meaning(deciding.into_iter())));
        let is_new = self.met.insert((id, element, state));
        if is_recalled {
            self.unit.steps.push(Step::Recall {
                item: self.unit.items.len(),
                open: self.open_branches,
                is_new,
            });
        }
        self.unit.items.push(Item {
            file: id,
            element,
            branches: Rc::clone(&self.branches),
            is_recalled,
        });
    }
}
