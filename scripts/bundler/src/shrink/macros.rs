//! What the program's own macros may do with their arguments, found without expanding them.

use crate::syntax::tokens::{
    attribute, macro_call, macro_definition, tails, text_at, words, Token,
};
use std::collections::{HashMap, HashSet};

/// The derived traits that never show a name.
const SILENT_DERIVES: &str = "derive Clone Copy Default Eq Hash Ord PartialEq PartialOrd";
/// Attributes that make an item matter though nothing names it.
const LINKER_ATTRIBUTES: &str = "no_mangle export_name link_section used global_allocator";
/// The compiler's macros whose words are not Rust's names.
const OWN_LANGUAGE: [&str; 4] = ["asm", "global_asm", "naked_asm", "cfg"];

type Names<'a> = HashSet<&'a str>;

#[derive(Default)]
pub struct Macros<'a> {
    /// The rules of every macro of each name.
    rules: HashMap<&'a str, Vec<&'a [Token]>>,
    /// Each `old as new`.
    aliases: Vec<(&'a str, &'a str)>,
    /// Those that may turn their arguments into text, spaces included.
    quoting: Names<'a>,
    /// Those that may show a name that they hold or are given.
    naming: Names<'a>,
    /// Those that may add an `impl` or a symbol to the program, wherever they are called.
    declaring: Names<'a>,
    /// Whether one may take a doc comment apart.
    pub read_docs: bool,
}

impl<'a> Macros<'a> {
    pub fn find(tokens: &'a [Token]) -> Self {
        let mut macros = Self::default();
        for tail in tails(tokens) {
            if let Some((name, rules)) = macro_definition(tail) {
                macros
                    .rules
                    .entry(name.name())
                    .or_default()
                    .push(&rules.inner);
                macros.read_docs |= rules.inner.windows(2).any(is_matcher_of_docs);
            } else if tail[0].text == "use" {
                let tree = tail.split(|token| token.text == ";").next().unwrap_or(tail);
                let renames = tails(tree).filter(|at| at.len() > 2 && at[1].text == "as");
                macros
                    .aliases
                    .extend(renames.map(|at| (at[0].name(), at[2].name())));
            }
        }
        let mut quoting = macros.whose_rules(quotes_tokens);
        let renamed = macros.aliases.iter().filter(|(old, _)| *old == "stringify");
        quoting.extend(renamed.map(|(_, new)| new));
        macros.quoting = macros.with_callers(quoting);
        let mut naming = macros.whose_rules(shows_names);
        naming.extend(macros.given_debug(tokens));
        macros.naming = macros.with_callers(naming);
        // A macro that is handed one of those may call it with names of its own.
        let calls = tails(tokens).filter_map(macro_call);
        let handed = calls.filter(|(name, list)| {
            macros.is_handed(name, &list.inner, |word| macros.is_naming(word))
        });
        let naming = handed
            .map(|(name, _)| name)
            .chain(macros.naming.clone())
            .collect();
        macros.naming = macros.with_callers(naming);
        macros.declaring = macros.with_callers(macros.whose_rules(|rules| {
            words(rules).any(|word| word == "impl" || is_for_the_linker(word))
        }));
        macros
    }

    fn whose_rules(&self, test: impl Fn(&[Token]) -> bool) -> Names<'a> {
        let passing = self
            .rules
            .iter()
            .filter(|(_, all)| all.iter().any(|rules| test(rules)));
        passing.map(|(name, _)| *name).collect()
    }

    /// The macros that are called with `Debug`, and all that they may pass it on to.
    fn given_debug(&self, tokens: &'a [Token]) -> Names<'a> {
        let calls = tails(tokens).filter_map(macro_call);
        let given = calls.filter(|(name, arguments)| {
            self.is_own(name) && words(&arguments.inner).any(|w| w == "Debug" || w == "no_mangle")
        });
        let (mut found, mut pending) = (Names::new(), Vec::from_iter(given.map(|call| call.0)));
        while let Some(name) = pending.pop() {
            if found.insert(name) {
                let called = self
                    .rules
                    .get(name)
                    .into_iter()
                    .flatten()
                    .flat_map(|r| words(r));
                let originals = self.aliases.iter().filter(|a| a.1 == name).map(|a| a.0);
                pending.extend(called.filter(|word| self.is_own(word)).chain(originals));
            }
        }
        found
    }

    /// Some macros, with every macro that may call one of them and every other name for one.
    pub fn with_callers(&self, mut names: Names<'a>) -> Names<'a> {
        loop {
            let known = names.len();
            names.extend(self.whose_rules(|rules| words(rules).any(|word| names.contains(word))));
            for (old, new) in &self.aliases {
                if names.contains(old) {
                    names.insert(new);
                }
            }
            if names.len() == known {
                return names;
            }
        }
    }

    /// Whether a macro of this name may be other than the standard library's.
    pub fn is_own(&self, name: &str) -> bool {
        self.rules.contains_key(name) || self.aliases.iter().any(|(_, new)| *new == name)
    }

    pub fn quotes(&self, name: &str, arguments: &[Token]) -> bool {
        let is_quoter = |word: &str| word == "stringify" || self.quoting.contains(word);
        is_quoter(name) || self.is_handed(name, arguments, is_quoter)
    }

    fn is_naming(&self, name: &str) -> bool {
        name == "stringify" || self.naming.contains(name)
    }

    pub fn shows_names(&self, name: &str) -> bool {
        OWN_LANGUAGE.contains(&name) || self.is_naming(name)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declaring.contains(name)
    }

    /// Whether a macro is given the name of another, to call.
    fn is_handed(&self, name: &str, arguments: &[Token], test: impl Fn(&str) -> bool) -> bool {
        let is_bare = |tail: &[Token]| test(tail[0].name()) && text_at(tail, 1) != "!";
        self.is_own(name) && tails(arguments).any(is_bare)
    }
}

pub fn is_for_the_linker(word: &str) -> bool {
    LINKER_ATTRIBUTES.split(' ').any(|name| name == word)
}

/// Whether an attribute derives a trait that may print the names of a type's parts.
pub fn derives_debug(content: &[Token]) -> bool {
    let mut lists = tails(content).filter(|tail| tail[0].text == "derive" && tail.len() > 1);
    let is_silent = |word: &str| SILENT_DERIVES.split(' ').any(|name| name == word);
    lists.any(|tail| !words(&tail[1].inner).all(is_silent))
}

/// Whether `tokens` open with a block of functions that another language defines.
pub fn opens_extern_block(tokens: &[Token]) -> bool {
    let braces = 1 + usize::from(text_at(tokens, 1).starts_with('"'));
    text_at(tokens, 0) == "extern" && text_at(tokens, braces) == "{"
}

fn is_matcher_of_docs(pair: &[Token]) -> bool {
    pair[1].text == "=>" && words(&pair[0].inner).any(|word| word == "doc")
}

/// The arguments of each `stringify!`, other than those that only make documentation.
fn stringified(rules: &[Token]) -> Vec<&[Token]> {
    let docs = tails(rules)
        .filter_map(attribute)
        .filter(|a| text_at(a.0, 0) == "doc");
    let in_docs: HashSet<_> = docs
        .flat_map(|a| tails(a.0))
        .map(|t| t[0].span.start)
        .collect();
    let uses = tails(rules).filter(|tail| tail[0].text == "stringify");
    let uses = uses.filter(|tail| !in_docs.contains(&tail[0].span.start));
    uses.map(|tail| macro_call(tail).map_or(tail, |(_, list)| &list.inner))
        .collect()
}

/// Whether a macro stringifies more than single names.
fn quotes_tokens(rules: &[Token]) -> bool {
    let is_name = |parameter: &Token| {
        let declarations = tails(rules).filter(|tail| {
            tail[0].text == "$" && text_at(tail, 1) == parameter.text && text_at(tail, 2) == ":"
        });
        let kinds: Vec<_> = declarations.map(|tail| text_at(tail, 3)).collect();
        // `$field: $value` in a body is no declaration.
        kinds.contains(&"ident") && kinds.iter().all(|kind| ["ident", "$"].contains(kind))
    };
    stringified(rules)
        .into_iter()
        .any(|arguments| match arguments {
            [dollar, parameter] if dollar.text == "$" => !is_name(parameter),
            _ => true,
        })
}

fn shows_names(rules: &[Token]) -> bool {
    let shows = |tail: &[Token]| {
        let word = tail[0].name();
        let is_debug = attribute(tail).is_some_and(|(content, _)| derives_debug(content));
        let is_assembly = word != "cfg" && OWN_LANGUAGE.contains(&word);
        is_debug || is_assembly || word == "no_mangle" || opens_extern_block(tail)
    };
    !stringified(rules).is_empty() || tails(rules).any(shows)
}
