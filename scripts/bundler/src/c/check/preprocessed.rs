//! The preprocessor's output, told apart into the project's text and the system's.

use crate::c::merge::Library;
use crate::c::text::lines::is_word_character;
use std::collections::HashSet;

/// Stands in the project's text wherever the system's was taken out.
const GAP: &str = "\n# gap\n";

pub struct Preprocessed {
    /// The project's text, with gaps.
    pub own: String,
    /// What belongs in each gap.
    system: Vec<String>,
}

impl Preprocessed {
    pub fn new(text: &str) -> Self {
        let (mut own, mut system) = (String::new(), Vec::<String>::new());
        let mut was_system = false;
        for (line, is_system) in lines(text) {
            // Another reading must not expand the macros again.
            let is_macro = line.starts_with("#define ") || line.starts_with("#undef ");
            let line = if is_macro { "\n" } else { line };
            if is_system && !was_system {
                own += GAP;
                system.push(String::new());
            }
            *system.last_mut().filter(|_| is_system).unwrap_or(&mut own) += line;
            was_system = is_system;
        }
        Self { own, system }
    }

    pub fn whole(&self) -> String {
        self.with_own(&self.own)
    }

    /// The whole text, with a changed form of the project's.
    pub fn with_own(&self, own: &str) -> String {
        let system = self.system.iter().map(String::as_str).chain([""]);
        let pairs = own.split(GAP).zip(system);
        pairs.flat_map(|(own, system)| [own, system]).collect()
    }
}

/// Each line, and whether it is from a header of the system's.
fn lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut open = vec![false];
    text.split_inclusive('\n').map(move |line| {
        // A marker reads `# 7 "name" 1 3`, where 1 enters a file, 2 returns, and 3 is the system.
        let marker = line.strip_prefix("# ");
        let marker = marker.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let flags = marker
            .and_then(|rest| rest.rsplit('"').next())
            .unwrap_or_default();
        if flags.contains('1') {
            open.push(flags.contains('3'));
        } else if flags.contains('2') && open.len() > 1 {
            open.pop();
        }
        (line, open.last() == Some(&true))
    })
}

/// Which of some words the system's headers define as macros, or declare in a namespace.
pub fn library(text: &str, words: &HashSet<&str>) -> Library {
    let mut scan = Scan::default();
    for (line, _) in lines(text).filter(|(_, is_system)| *is_system) {
        match line.strip_prefix('#') {
            Some(directive) => scan.directive(directive, words),
            None => scan.code(line, words),
        }
    }
    scan.library
}

#[derive(Default)]
struct Scan {
    library: Library,
    /// For each open `namespace` or `extern "C"`, whether it is the first.
    scopes: Vec<bool>,
    /// How many other brackets are open.
    depth: usize,
    /// The word that the present statement starts a scope with.
    opening: Option<bool>,
    is_using: bool,
}

impl Scan {
    fn directive(&mut self, directive: &str, words: &HashSet<&str>) {
        let mut parts = directive.split(|c| !is_word_character(c));
        let (verb, name) = (parts.next(), parts.next());
        match (verb, name.filter(|name| words.contains(name))) {
            (Some("define"), Some(name)) => drop(self.library.macros.insert(name.into())),
            (Some("undef"), Some(name)) => drop(self.library.macros.remove(name)),
            _ => {}
        }
    }

    fn code(&mut self, line: &str, words: &HashSet<&str>) {
        let (bytes, mut at) = (line.as_bytes(), 0);
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b'"' | b'\'' => {
                    while bytes.get(at).is_some_and(|&next| next != byte) {
                        at += 1 + usize::from(bytes[at] == b'\\');
                    }
                    at += 1;
                    self.opening = self.opening.or((self.depth == 0).then_some(false));
                }
                b'{' if self.depth == 0 && self.opening.is_some() => {
                    self.scopes.extend(self.opening.take());
                }
                b'}' if self.depth == 0 => drop(self.scopes.pop()),
                b'(' | b'{' => self.depth += 1,
                b')' | b'}' => self.depth = self.depth.saturating_sub(1),
                b';' if self.depth == 0 => (self.opening, self.is_using) = (None, false),
                _ if self.depth == 0 && is_word_character(byte as char) => {
                    at += (bytes[at..].iter())
                        .take_while(|&&b| is_word_character(b as char))
                        .count();
                    self.word(&line[start..at], line[..start].ends_with("::"), words);
                }
                _ => {}
            }
        }
    }

    fn word(&mut self, word: &str, is_qualified: bool, words: &HashSet<&str>) {
        // After `extern "C"`, a word starts a single declaration.
        self.opening = (self.opening.filter(|&it| it)).or((word == "namespace").then_some(true));
        self.is_using |= word == "using";
        if words.contains(word) && (self.is_using || !is_qualified) {
            let names = match self.scopes.contains(&true) {
                true => &mut self.library.scoped_names,
                false => &mut self.library.global_names,
            };
            names.insert(word.into());
        }
    }
}
