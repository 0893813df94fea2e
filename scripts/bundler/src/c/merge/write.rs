//! Prints the sources one after another, with their local headers in place.

use crate::c::merge::index::Index;
use crate::c::merge::macros::Macros;
use crate::c::merge::names::Spellings;
use crate::c::merge::pragmas::Pragmas;
use crate::c::merge::view::View;
use crate::c::merge::walk::{is_implied, Branch, Element, Item, Step, Unit};
use crate::c::text::files::{File, FileId};
use crate::c::text::lines::{macros_that, words, Line};
use crate::c::text::statements::{Sort, Statement};
use crate::print::draft::Marks;
use crate::syntax::tokens::Span;
use std::collections::{HashMap, HashSet};

/// The words whose value is their own place.
const PLACES: [&str; 5] = [
    "__LINE__",
    "__FILE__",
    "__FILE_NAME__",
    "__builtin_LINE",
    "source_location",
];
/// A header's variable that is longer than this, and that several sources have, becomes a macro.
const LONGEST_COPY: usize = 200;

pub fn write<'a>(
    index: &'a Index,
    units: &'a [Unit],
    views: &'a [View<'a>],
    spellings: &'a [Spellings<'a>],
) -> (String, Marks) {
    let pragmas = Pragmas::new(index, units);
    let lines = index.files.all.iter().flat_map(|file| &file.lines);
    let mut placed = macros_that(lines, |line, at| PLACES.contains(&line.text(at)));
    placed.extend(PLACES);
    let mut meanings = HashMap::<_, HashSet<_>>::new();
    for (unit, view) in units.iter().zip(views) {
        for (&at, meaning) in &view.private {
            let key = (unit.items[at].file, unit.items[at].element);
            meanings.entry(key).or_default().insert(meaning);
        }
    }
    meanings.retain(|_, meanings| meanings.len() > 1);
    let mut writer = Writer {
        text: pragmas.top.clone(),
        marks: Marks::new(),
        macros: Macros::new(index),
        written: HashMap::new(),
        copied: meanings.into_keys().collect(),
        copy_macros: HashMap::new(),
        replaced: HashMap::new(),
        part: 0,
        reached: 0,
        pragmas: &pragmas,
        index,
        views,
        spellings,
        placed,
    };
    for (part, unit) in units.iter().enumerate() {
        (writer.part, writer.reached) = (part, 0);
        writer.unit(unit, part + 1 == units.len());
    }
    (writer.text, writer.marks)
}

struct Writer<'a> {
    index: &'a Index<'a>,
    views: &'a [View<'a>],
    spellings: &'a [Spellings<'a>],
    pragmas: &'a Pragmas,
    /// The words whose value depends on their place.
    placed: HashSet<&'a str>,
    text: String,
    marks: Marks,
    macros: Macros<'a>,
    /// The branches in which earlier sources have each meaning of a private statement.
    written: HashMap<u64, &'a [Branch]>,
    /// The statements that are written more than once.
    copied: HashSet<(FileId, Element)>,
    /// The name of the macro that stands for each long one.
    copy_macros: HashMap<String, String>,
    /// What takes the place of some of the present source's statements.
    replaced: HashMap<(FileId, Element), String>,
    part: usize,
    /// How far the present source has been read.
    reached: usize,
}

impl<'a> Writer<'a> {
    fn unit(&mut self, unit: &'a Unit, is_last: bool) {
        let (view, [before, after]) = (&self.views[self.part], &self.pragmas.around[self.part]);
        if self.part > 0 {
            let source = self.index.file(self.index.parts[self.part].files[1]);
            let name = source.name.replace("*/", "").replace(char::is_control, "");
            self.add(&format!("\n/* {name} */\n"));
        }
        let opening = self.macros.enter(self.part, view);
        self.add(&(opening + before));
        self.replaced.clear();
        for (&at, meaning) in &view.private {
            let item = &unit.items[at];
            let earlier = self.written.get(meaning);
            if earlier.is_some_and(|earlier| is_implied(earlier, &item.branches)) {
                (self.replaced).insert((item.file, item.element), String::new());
            } else if let Some(call) = self.copy_by_macro(item) {
                self.replaced.insert((item.file, item.element), call);
            }
        }
        for step in &unit.steps {
            match *step {
                Step::Text(ref text) => self.add(text),
                Step::Fresh(file, ref span) => self.span(file, span),
                Step::Recall { item, open, is_new } => {
                    let is_private = view.private.contains_key(&item);
                    self.recall(&unit.items[item], open, is_new || is_private);
                }
            }
        }
        for (&at, &meaning) in &view.private {
            self.written
                .entry(meaning)
                .or_insert(&unit.items[at].branches);
        }
        self.add(if is_last { "" } else { after });
    }

    /// Adds lines that are no file's.
    fn add(&mut self, lines: &str) {
        self.end_line();
        self.marks.push((self.text.len(), String::new()));
        self.text += lines;
    }

    fn end_line(&mut self) {
        let end = self.text.trim_end_matches([' ', '\t']);
        if !end.is_empty() && !end.ends_with('\n') {
            self.text.push('\n');
        }
        // A backslash at a file's end must not take the next line.
        if self.text.ends_with("\\\n") {
            self.text.push('\n');
        }
    }

    /// Writes a part of a header again, if this source needs that.
    fn recall(&mut self, item: &Item, open: usize, is_new: bool) {
        let file = self.index.file(item.file);
        let (span, openings, is_needed) = match item.element {
            Element::Statement(at) => {
                let is_written = self.replaced.get(&(item.file, item.element));
                let is_needed = is_new && !is_written.is_some_and(String::is_empty);
                let statement = &file.statements[at];
                (statement.span.clone(), &statement.openings[..], is_needed)
            }
            Element::Line(at) => {
                let line = &file.lines[at];
                let is_needed = match line.changed_macro() {
                    Some(name) => !self.macros.is_kept(name),
                    None if line.is_pragma(&[]) => self.pragmas.is_repeated(line),
                    None => is_new,
                };
                (line.span(), &[][..], is_needed)
            }
        };
        if !is_needed {
            return;
        }
        for branch in &item.branches[open..] {
            for &line in &branch.lines {
                self.span(
                    branch.file,
                    &self.index.file(branch.file).lines[line].span(),
                );
            }
        }
        self.add(&openings.concat());
        self.span(item.file, &span);
        self.add(&"}".repeat(openings.len()));
        self.add(&"#endif\n".repeat(item.branches.len() - open));
    }

    /// A long variable's definition as a call of a macro, which the first call defines.
    fn copy_by_macro(&mut self, item: &Item) -> Option<String> {
        let (file, Element::Statement(at)) = (self.index.file(item.file), item.element) else {
            return None;
        };
        let Statement {
            span, declarations, ..
        } = &file.statements[at];
        let [variable] = &declarations[..] else {
            return None;
        };
        let is_value = matches!(variable.sort, Sort::Variable | Sort::Constant);
        let is_copied = self.copied.contains(&(item.file, item.element));
        if !is_value || !is_copied || span.len() <= LONGEST_COPY {
            return None;
        }
        let (mut body, mut argument) = (String::new(), &*variable.name);
        for line in &file.lines[file.lines_in(span)] {
            let tokens = line.tokens.iter().enumerate();
            for (at, token) in tokens.filter(|(_, token)| span.contains(&token.span.start)) {
                let text = self.spellings[self.part].of(file, line, at, 0);
                let text = text.unwrap_or(&token.text);
                if line.directive().is_some() || text.contains('\n') {
                    return None;
                }
                let is_name = token.text == variable.name;
                argument = if is_name { text } else { argument };
                body += if token.follows_gap { " " } else { "" };
                body += if is_name { &token.text } else { text };
            }
        }
        let name = format!("BUNDLED_COPY_{}", self.copy_macros.len());
        if !self.copy_macros.contains_key(&body) {
            self.add(&format!("#define {name}({}) {body}\n", variable.name));
        }
        let name = self.copy_macros.entry(body).or_insert(name);
        Some(format!("{name}({argument})"))
    }

    /// Writes a stretch of a file.
    fn span(&mut self, id: FileId, span: &Span) {
        let file = self.index.file(id);
        self.end_line();
        self.marks.push((self.text.len(), file.name.clone()));
        let mut copied = span.start;
        for at in file.lines_in(span) {
            let line = &file.lines[at];
            let start = line.span().start;
            if start >= copied {
                self.text += &file.text[copied..start];
                copied = start;
            }
            if let Some(&header) = file.includes.get(&at) {
                self.span(header, &(0..self.index.file(header).text.len()));
                self.end_line();
                copied = line.span().end;
            } else if line.is_pragma(&["once"]) || self.pragmas.moved.contains(&(id, start)) {
                copied = file.text.len().min(line.span().end);
                copied += usize::from(file.text[copied..span.end].starts_with('\n'));
            } else {
                self.prepare(file, line);
                self.tokens(id, line, span, &mut copied);
            }
        }
        self.text += &file.text[copied..span.end];
        if self.index.is_source(id) {
            self.reached = span.end;
        }
    }

    /// Writes the directive that a line needs before it.
    fn prepare(&mut self, file: &File, line: &Line) {
        let directive = if let Some(name) = line.changed_macro() {
            self.macros.change(self.part, &self.views[self.part], name)
        } else if words(&line.tokens).any(|word| self.placed.contains(word)) {
            let number = file.text[..line.span().start].matches('\n').count() + 1;
            format!("#line {number} {:?}\n", file.name)
        } else {
            return;
        };
        if !directive.is_empty() {
            self.end_line();
            self.text += &directive;
        }
    }

    /// Writes a line up to the last of its tokens that changes.
    fn tokens(&mut self, id: FileId, line: &Line, span: &Span, copied: &mut usize) {
        let file = self.index.file(id);
        let has_code = matches!(line.directive(), None | Some("define"));
        let is_source = self.index.is_source(id);
        for (at, token) in line.tokens.iter().enumerate() {
            if !(*copied..span.end).contains(&token.span.start) {
                continue;
            }
            let statement = file.statement_at(token.span.start);
            let whole = statement.and_then(|at| {
                let text = self.replaced.get(&(id, Element::Statement(at)))?;
                Some((text.as_str(), file.statements[at].span.end.min(span.end)))
            });
            let reached = if is_source {
                token.span.start
            } else {
                self.reached
            };
            let is_tested = line.text(at.wrapping_sub(2)) == "__has_include";
            let part = match has_code {
                // The header is in the bundle, so the test needs one that is always there.
                _ if is_tested => self
                    .index
                    .files
                    .find(file, &token.text)
                    .map(|_| "<stddef.h>"),
                true => self.spellings[self.part].of(file, line, at, reached),
                false => None,
            };
            if let Some((text, end)) = whole.or(part.map(|text| (text, token.span.end))) {
                self.text += &file.text[*copied..token.span.start];
                self.text += text;
                *copied = end;
            }
        }
    }
}
