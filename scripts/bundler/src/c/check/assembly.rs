//! Reads a compiler's assembly as functions and data, and links several files of it.

use crate::c::check::symbols::{is_local_label, shown};
use crate::c::text::lines::{is_among, is_word_character};
use crate::check::tools::MissingTool;
use anyhow::{bail, ensure, Result};
use std::collections::{HashMap, HashSet};

/// Directives that say nothing of what a program does.
const SILENT: &str = ".file .loc .type .size .align .p2align .balign .ident .hidden .protected \
    .local .addrsig .addrsig_sym .def .arch .linker_option";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Code,
    Constant,
    Variable,
}

/// A function, a variable or a constant.
pub struct Piece {
    pub name: String,
    pub kind: Kind,
    pub lines: Vec<String>,
}

/// A piece, by the index of its object and its index there.
pub type PieceId = (usize, usize);

#[derive(Default)]
pub struct Object {
    pub source: String,
    pub pieces: Vec<Piece>,
    /// The piece and the line of each label.
    labels: HashMap<String, (usize, usize)>,
    /// The symbols that other objects can use, and whether each may be defined again.
    exports: HashMap<String, bool>,
    /// The section and the name of each function that runs before or after `main`.
    pub hooks: Vec<(String, String)>,
}

impl Object {
    pub fn read(source: String, assembly: &str) -> Self {
        let mut reader = Reader::default();
        reader.object.source = source;
        for line in assembly.lines().map(str::trim) {
            if !line.is_empty() && !line.starts_with('#') && !line.starts_with("//") {
                reader.line(line);
            }
        }
        for (alias, target) in reader.aliases {
            let place = reader.object.labels.get(target).copied();
            (reader.object.labels).extend(place.map(|place| (alias.to_owned(), place)));
        }
        let Object {
            labels, exports, ..
        } = &mut reader.object;
        exports.retain(|name, _| labels.contains_key(name));
        reader.object
    }

    fn needs(&self) -> impl Iterator<Item = &str> {
        let lines = self.pieces.iter().flat_map(|piece| &piece.lines);
        let symbols = lines.flat_map(|line| operands(line));
        symbols.filter(|symbol| !self.labels.contains_key(*symbol))
    }
}

#[derive(Default)]
struct Reader<'a> {
    object: Object,
    section: &'a str,
    /// The sections that `.previous` and `.popsection` go back to.
    earlier: Vec<&'a str>,
    /// The piece that each section has reached.
    open: HashMap<&'a str, usize>,
    aliases: Vec<(&'a str, &'a str)>,
    local: HashSet<&'a str>,
    /// MinGW's sections of which the linker keeps one copy.
    repeatable: HashSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) {
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut values = rest.split(',').map(|it| it.trim().trim_matches('"'));
        let (first, second) = (values.next().unwrap_or(""), values.next().unwrap_or(""));
        match verb {
            ".text" | ".data" | ".bss" | ".section" | ".pushsection" => {
                self.earlier.push(self.section);
                self.section = if verb.ends_with("section") {
                    first
                } else {
                    verb
                };
            }
            ".previous" | ".popsection" => self.section = self.earlier.pop().unwrap_or(""),
            ".globl" | ".global" | ".weak" => {
                *self.object.exports.entry(first.into()).or_default() |= verb == ".weak";
            }
            ".linkonce" => drop(self.repeatable.insert(self.section)),
            ".local" => drop(self.local.insert(first)),
            ".set" => self.aliases.push((first, second)),
            _ if rest.starts_with("= ") => self.aliases.push((verb, &rest[2..])),
            ".comm" | ".lcomm" => {
                self.start(first, Kind::Variable, vec![format!(".zero {second}")]);
                if verb == ".comm" && !self.local.contains(first) {
                    self.object.exports.insert(first.into(), true);
                }
            }
            _ if verb.ends_with(':') => self.label(verb.trim_end_matches(':').trim_matches('"')),
            _ if is_among(verb, SILENT) || verb.starts_with(".seh_") => {}
            _ if verb.starts_with(".cfi_") && verb != ".cfi_lsda" => {}
            _ if self.is_in(".init_array .fini_array .ctors .dtors") => {
                self.object.hooks.push((self.section.into(), first.into()));
            }
            _ => {
                let piece = self.open.get(self.section);
                if let Some(piece) = piece.map(|&piece| &mut self.object.pieces[piece]) {
                    piece.lines.push(line.replace("@PLT", ""));
                }
            }
        }
    }

    fn is_in(&self, sections: &str) -> bool {
        sections.split(' ').any(|it| self.section.starts_with(it))
    }

    fn label(&mut self, name: &'a str) {
        let kind = match self.is_in(".rodata .rdata .data.rel.ro .gcc_except_table") {
            true => Kind::Constant,
            false if self.is_in(".text") => Kind::Code,
            false => Kind::Variable,
        };
        // GCC starts each function's table of exceptions with `.LLSDA` and a number.
        let opens_table = name
            .strip_prefix(".LLSDA")
            .is_some_and(|n| n.parse::<u32>().is_ok());
        let is_in_table = self.is_in(".gcc_except_table") && !opens_table;
        let open = self
            .open
            .get(self.section)
            .map(|&it| (it, self.object.pieces[it].lines.len()));
        let is_inner = |&(_, line): &(usize, usize)| {
            is_local_label(name) && (kind == Kind::Code || is_in_table || line == 0)
        };
        if self.repeatable.contains(self.section) {
            self.object
                .exports
                .entry(name.into())
                .and_modify(|it| *it = true);
        }
        match open.filter(is_inner) {
            Some(place) => drop(self.object.labels.insert(name.into(), place)),
            None => {
                self.open.insert(self.section, self.object.pieces.len());
                self.start(name, kind, Vec::new());
            }
        }
    }

    fn start(&mut self, name: &str, kind: Kind, lines: Vec<String>) {
        let (name, object) = (name.to_owned(), &mut self.object);
        object.labels.insert(name.clone(), (object.pieces.len(), 0));
        object.pieces.push(Piece { name, kind, lines });
    }
}

/// A line's instruction or directive, and then its names, numbers and marks. Text is one word.
pub fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    let (verb, mut rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_text = is_among(verb, ".string .ascii .asciz .base64");
    let is_word = |c: char| is_word_character(c) || c == '.';
    let operands = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || (c == '"' && !is_text));
        let first = rest.chars().next()?;
        let skipped = first.len_utf8();
        let length = match first {
            _ if is_text => rest.len(),
            '$' => 1,
            _ if is_word(first) || matches!(first, '%' | '@') => rest[skipped..]
                .find(|c| !is_word(c))
                .map_or(rest.len(), |end| end + skipped),
            _ => skipped,
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    });
    [verb].into_iter().chain(operands)
}

pub fn operands(line: &str) -> impl Iterator<Item = &str> + Clone {
    tokens(line).skip(1)
}

#[derive(Default)]
pub struct Program {
    pub objects: Vec<Object>,
    /// The object whose definition of each exported symbol is used.
    exports: HashMap<String, usize>,
}

impl Program {
    /// The program, and the places of the objects that it has, in its order.
    pub fn link(
        objects: Vec<Object>,
        is_optional: impl Fn(usize) -> bool,
    ) -> Result<(Self, Vec<usize>)> {
        let (mut program, mut places) = (Self::default(), Vec::new());
        let (mut optional, required): (Vec<_>, _) =
            (objects.into_iter().enumerate()).partition(|(place, _)| is_optional(*place));
        for (place, object) in required {
            places.push(place);
            program.add(object)?;
        }
        let (mut needs, mut asked) = (HashSet::new(), 0);
        while !optional.is_empty() {
            for object in &program.objects[asked..] {
                needs.extend(object.needs().map(String::from));
            }
            asked = program.objects.len();
            let Some(at) = program.first_provider(&optional, &needs)? else {
                break;
            };
            let (place, object) = optional.remove(at);
            places.push(place);
            program.add(object)?;
        }
        let is_readable = program.objects.iter().any(|it| !it.pieces.is_empty());
        ensure!(
            is_readable,
            MissingTool("the check cannot read this compiler's assembly".into())
        );
        ensure!(
            program.exports.contains_key("main"),
            "no source has a `main`"
        );
        Ok((program, places))
    }

    fn first_provider(
        &self,
        optional: &[(usize, Object)],
        needs: &HashSet<String>,
    ) -> Result<Option<usize>> {
        let is_lacking =
            |name: &&String| needs.contains(*name) && !self.exports.contains_key(*name);
        for (at, (_, object)) in optional.iter().enumerate() {
            let Some(name) = object.exports.keys().filter(is_lacking).min() else {
                continue;
            };
            let rivals = optional
                .iter()
                .filter(|(_, it)| it.exports.get(name) == Some(&false));
            let rivals = Vec::from_iter(rivals.map(|(_, it)| it.source.as_str()));
            ensure!(
                rivals.len() < 2,
                "`{}` is defined in each of {}; choose one with --also",
                shown(name),
                rivals.join(", ")
            );
            return Ok(Some(at));
        }
        Ok(None)
    }

    fn add(&mut self, object: Object) -> Result<()> {
        let mut strong = Vec::from_iter(object.exports.iter().filter(|it| !*it.1).map(|it| it.0));
        strong.sort();
        for name in strong {
            let earlier = self.exports.insert(name.clone(), self.objects.len());
            if let Some(rival) = earlier
                .map(|it| &self.objects[it])
                .filter(|it| !it.exports[name])
            {
                let (name, one, other) = (shown(name), &rival.source, &object.source);
                bail!("`{name}` is defined in both {one} and {other}, so they do not link");
            }
        }
        for name in object.exports.keys() {
            self.exports
                .entry(name.clone())
                .or_insert(self.objects.len());
        }
        self.objects.push(object);
        Ok(())
    }

    pub fn piece(&self, (object, piece): PieceId) -> &Piece {
        &self.objects[object].pieces[piece]
    }

    /// The piece and the line that a name means in an object. It is none for the system's.
    pub fn find(&self, object: usize, name: &str) -> Option<(PieceId, usize)> {
        let own = &self.objects[object];
        let is_local = own.labels.contains_key(name) && !own.exports.contains_key(name);
        let home = if is_local {
            object
        } else {
            *self.exports.get(name)?
        };
        let &(piece, line) = self.objects[home].labels.get(name)?;
        Some(((home, piece), line))
    }

    /// Whether several objects may define a piece. It is none for one that no other can name.
    pub fn is_repeatable(&self, id: PieceId) -> Option<bool> {
        self.objects[id.0]
            .exports
            .get(&self.piece(id).name)
            .copied()
    }

    /// The pieces that a piece refers to.
    pub fn uses(&self, id: PieceId) -> impl Iterator<Item = PieceId> + '_ {
        let names = self.piece(id).lines.iter().flat_map(|line| operands(line));
        names.filter_map(move |name| Some(self.find(id.0, name)?.0))
    }

    /// The names of the variables outside functions that only one object has, and that it uses.
    pub fn own_variables(&self, object: usize) -> HashSet<String> {
        let pieces = 0..self.objects[object].pieces.len();
        let used: HashSet<_> = pieces
            .flat_map(|piece| self.uses((object, piece)))
            .collect();
        let own = used
            .into_iter()
            .filter(|&id| self.is_repeatable(id).is_none());
        let own = own
            .map(|id| self.piece(id))
            .filter(|it| it.kind == Kind::Variable);
        let names = own
            .map(|it| shown(&it.name))
            .filter(|name| !name.contains('('));
        names
            .filter_map(|name| name.rsplit("::").next().map(String::from))
            .collect()
    }
}
