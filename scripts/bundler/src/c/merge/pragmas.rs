//! Settings that the compiler keeps from line to line.
//!
//! The site does not optimise, so a pragma for speed is meant for the whole bundle, and moves to
//! its top. One that changes results ends with its source.

use crate::c::merge::index::Index;
use crate::c::merge::walk::{Element, Item, Unit};
use crate::c::text::files::FileId;
use crate::c::text::lines::Line;
use crate::c::text::options::Options;
use std::collections::HashSet;

#[derive(Default)]
pub struct Pragmas {
    /// What opens the bundle.
    pub top: String,
    /// The starts of the lines that stand only there.
    pub moved: HashSet<(FileId, usize)>,
    /// What goes before and after each source.
    pub around: Vec<[String; 2]>,
    /// Whether options end with their sources, so that each has to set its own.
    are_confined: bool,
}

impl Pragmas {
    pub fn new(index: &Index, units: &[Unit]) -> Self {
        let mut pragmas = Self::default();
        for unit in units {
            let lines = Vec::from_iter(unit.items.iter().filter_map(|item| match item.element {
                Element::Line(at) => Some((item, &index.file(item.file).lines[at])),
                Element::Statement(_) => None,
            }));
            let mut around = [String::new(), String::new()];
            for &(item, line) in lines.iter().filter(|_| units.len() > 1) {
                let options = Options::of(line);
                if options.is_some_and(|it| !it.meaningful().is_empty()) && around[0].is_empty() {
                    around[0] += "#pragma GCC push_options\n";
                    around[1] += "#pragma GCC pop_options\n";
                    pragmas.are_confined = true;
                }
                if line.is_pragma(&["pack"]) && !around[1].contains("pack") {
                    around[1] += "#pragma pack()\n";
                }
                if !item.is_recalled {
                    pragmas.raise(index, item, line);
                }
            }
            pragmas.around.push(around);
        }
        // A later level undoes `Ofast`, so it has to stay where it is too.
        if pragmas.are_confined {
            pragmas.moved.clear();
        }
        // GCC's `pop_options` undoes nothing unless some level was set before the push.
        if pragmas.are_confined && !pragmas.top.starts_with("#pragma GCC optimize") {
            pragmas.top.insert_str(0, "#pragma GCC optimize(\"O0\")\n");
        }
        pragmas
    }

    /// Whether a header's line has to be written again for each source.
    pub fn is_repeated(&self, line: &Line) -> bool {
        let sets_options = Options::of(line).is_some() || line.text(3).ends_with("_options");
        line.is_pragma(&["pack"]) || (self.are_confined && line.is_pragma(&[]) && sets_options)
    }

    fn raise(&mut self, index: &Index, item: &Item, line: &Line) {
        let (file, start) = (index.file(item.file), line.span().start);
        let is_before_includes = || {
            let first = file.include_lines().next();
            first.is_none_or(|(at, _)| start < file.lines[at].span().start)
        };
        let is_before_code = file.statements.first().is_none_or(|s| start < s.span.start);
        let is_for_a_part =
            file.words.contains("push_options") || file.words.contains("reset_options");
        let (text, is_whole) = match Options::of(line) {
            Some(_) if is_for_a_part || !is_before_code => return,
            Some(options) if options.is_target && !is_before_includes() => return,
            Some(options) => (options.for_speed(), options.meaningful().is_empty()),
            // The system's first header reads `_GNU_SOURCE` and its kin, for all the others.
            None if is_feature_test(line) => {
                (file.rest_of(line, 0).map(|it| format!("{it}\n")), false)
            }
            None => return,
        };
        let mut raised = String::new();
        for branch in item.branches.iter() {
            let file = index.file(branch.file);
            let lines = branch
                .lines
                .iter()
                .filter_map(|&at| file.rest_of(&file.lines[at], 0));
            raised.extend(lines.map(|line| format!("{line}\n")));
        }
        raised += &text.unwrap_or_default();
        raised += &"#endif\n".repeat(item.branches.len());
        if !self.top.contains(&raised) {
            self.top += &raised;
        }
        if is_whole && item.branches.is_empty() {
            self.moved.insert((item.file, start));
        }
    }
}

fn is_feature_test(line: &Line) -> bool {
    let name = line.text(2);
    line.directive() == Some("define") && name.starts_with('_') && name.ends_with("_SOURCE")
}
