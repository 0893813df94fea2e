//! Joins one crate's files into one text, and settles what is conditional in it.

use crate::inputs::{as_code, Inputs, NESTING_LIMIT};
use crate::load::attributes::{Settler, EXCLUDED};
use crate::load::conditions::{check_chains, element_tokens};
use crate::load::crates::{Crate, Origin};
use crate::load::places::Places;
use crate::load::sources::{built_in_file, DEPS_FILE, DEPS_TWIN};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{attribute, lex, macro_call, macro_definition, span_of, tails};
use crate::syntax::tokens::{text_at, Token};
use anyhow::{anyhow, bail, ensure, Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What joining has found, in all crates so far.
#[derive(Default)]
pub struct Findings {
    /// The literals that took the place of `include_str!` and `include_bytes!`.
    pub data: BTreeSet<String>,
    pub places: Places,
    /// The names of the program's own macros, which may be those of the compiler's.
    pub own_macros: BTreeSet<String>,
    /// The compiler's macros that were replaced by their values.
    pub replaced_macros: BTreeSet<String>,
    /// The macros in whose arguments something was rewritten.
    pub touched_macros: BTreeSet<String>,
    /// Whether a macro makes a `cfg` of its arguments, and whether one is given a feature's test.
    pub has_open_cfg: bool,
    pub passes_feature: bool,
}

/// The whole crate as one file, laid out as it was written.
pub fn assemble(home: &Crate, inputs: &Inputs, findings: &mut Findings) -> Result<String> {
    let mut assembler = Assembler {
        home,
        inputs,
        findings,
        open_files: Vec::new(),
    };
    let modules = folder_of(&home.root);
    assembler.expand_file(&home.root, modules, &home.name, Within::Module)
}

pub struct Assembler<'a> {
    pub home: &'a Crate,
    pub inputs: &'a Inputs,
    pub findings: &'a mut Findings,
    open_files: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Within {
    Module,
    Code,
    MacroCall,
    MacroRules,
}

/// A point in the source, and where paths lead from it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a Path,
    /// Where `mod name;` looks.
    modules: &'a Path,
    /// Where a `#[path]` starts.
    paths: &'a Path,
    /// As `module_path!` gives it.
    pub module: &'a str,
    pub within: Within,
    /// The outermost macro whose arguments it is in.
    pub call: Option<&'a str>,
    /// The innermost macro whose rules it is in.
    pub rules: Option<&'a str>,
}

impl Place<'_> {
    pub fn inside(mut self, within: Within) -> Self {
        if within > self.within {
            self.within = within;
        }
        self
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

impl Assembler<'_> {
    fn has(&self, path: &Path) -> bool {
        match self.home.origin {
            Origin::BuiltIn => built_in_file(path).is_some(),
            _ => self.inputs.has(path),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self.home.origin {
            Origin::BuiltIn => built_in_file(path).map(Vec::from).context("no such file"),
            _ => self.inputs.read(path),
        }
        .with_context(|| format!("cannot read {}", self.home.shown(path)))
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        String::from_utf8(self.read(path)?)
            .map_err(|_| anyhow!("{} is not UTF-8 text", self.home.shown(path)))
    }

    pub fn expand_file(
        &mut self,
        file: &Path,
        modules: &Path,
        module: &str,
        within: Within,
    ) -> Result<String> {
        let shown = self.home.shown(file);
        let identity = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        ensure!(
            !self.open_files.contains(&identity),
            "{shown} includes itself"
        );
        ensure!(
            self.open_files.len() < NESTING_LIMIT,
            "files are nested more than {NESTING_LIMIT} deep"
        );
        let source = without_shebang(as_code(&self.read_text(file)?));
        let place = Place {
            file,
            modules,
            paths: folder_of(file),
            module,
            within,
            call: None,
            rules: None,
        };
        self.open_files.push(identity);
        let text = self.expand_source(&source, place);
        self.open_files.pop();
        // Only the innermost file is named.
        text.map_err(|error| match error.is::<InFile>() {
            true => error,
            false => error.context(InFile(shown)),
        })
    }

    fn expand_source(&mut self, source: &str, place: Place) -> Result<String> {
        let tokens = lex(source)?;
        if self.home.origin.has_named_bots() && place.within == Within::Module {
            check_chains(&tokens, 0)?;
            syn::parse_file(source)
                .map_err(|error| anyhow!("line {}: {error}", error.span().start().line))?;
        }
        let mut edits = Edits::new(source);
        self.expand(&tokens, place, &mut edits)?;
        Ok(edits.apply())
    }

    fn expand(&mut self, tokens: &[Token], place: Place, edits: &mut Edits) -> Result<()> {
        let (mut at, mut path) = (0, None);
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at..];
            at += if attribute(rest).is_some() {
                self.attributes(rest, place, &mut path, edits)?
            } else if let Some((name, body)) = module_declaration(rest) {
                self.module(name, body, path.take(), place, edits)?;
                3
            } else if let Some((name, rules)) = macro_definition(rest) {
                self.definition(name.name(), &rules.inner, place, edits)?;
                4
            } else if let Some((name, arguments)) = macro_call(rest) {
                match self.builtin(tokens, at, place, edits)? {
                    Some(taken) => taken,
                    None => {
                        self.pass_place(name, &tokens[..at + 3], place, edits);
                        self.call(name, &arguments.inner, place, edits)?;
                        3
                    }
                }
            } else {
                self.findings.passes_feature |= place.within >= Within::MacroCall
                    && token.text == "feature"
                    && text_at(rest, 1) == "=";
                self.expand(&token.inner, place.inside(Within::Code), edits)?;
                1
            };
        }
        Ok(())
    }

    fn definition(
        &mut self,
        name: &str,
        rules: &[Token],
        place: Place,
        edits: &mut Edits,
    ) -> Result<()> {
        self.findings.own_macros.insert(name.to_owned());
        self.findings.has_open_cfg |= tails(rules).any(is_open_cfg);
        self.findings.places.add_parameters(name, rules, edits);
        // From edition 2021 on, `pat` also takes `a | b`, and `pat_param` is what it was.
        let is_pattern =
            |tail: &&[Token]| [0, 2, 3].map(|at| text_at(tail, at)) == ["$", ":", "pat"];
        let is_older = matches!(&*self.home.edition, "2015" | "2018");
        for fragment in tails(rules).filter(is_pattern).filter(|_| is_older) {
            edits.replace(fragment[3].span.clone(), "pat_param".into());
        }
        let place = Place {
            rules: Some(name),
            ..place
        };
        self.expand(rules, place.inside(Within::MacroRules), edits)
    }

    /// Gives its place to the call that ends `tokens`, if the macro needs that.
    fn pass_place(&mut self, name: &str, tokens: &[Token], place: Place, edits: &mut Edits) {
        let calls = &mut self.findings.places.calls;
        calls.extend(place.rules.map(|caller| (caller.into(), name.into())));
        if self.findings.places.asking.contains(name) {
            let mut start = tokens.len() - 3;
            while start >= 2 && tokens[start - 1].text == "::" && tokens[start - 2].is_word() {
                start -= 2;
            }
            let before = &edits.source()[..tokens[start].span.start];
            let list = (self.findings.places).list(|name| self.position(name, before, place));
            edits.insert(tokens[tokens.len() - 1].span.start + 1, list);
        }
    }

    fn call(&mut self, name: &str, inner: &[Token], place: Place, edits: &mut Edits) -> Result<()> {
        let call = place.call.or(Some(name));
        match name {
            "stringify" => Ok(()),
            _ => self.expand(
                inner,
                Place { call, ..place }.inside(Within::MacroCall),
                edits,
            ),
        }
    }

    fn module(
        &mut self,
        name: &str,
        body: &Token,
        path: Option<String>,
        outer: Place,
        edits: &mut Edits,
    ) -> Result<()> {
        let module = &format!("{}::{name}", outer.module);
        let named = path.map(|path| outer.paths.join(path));
        let folder = outer.modules.join(name);
        if body.text == "{" {
            let modules = &named.unwrap_or(folder);
            let is_in_macro = outer.within >= Within::MacroCall;
            let place = Place {
                modules,
                paths: modules,
                module,
                within: if is_in_macro {
                    outer.within
                } else {
                    Within::Module
                },
                ..outer
            };
            return self.expand(&body.inner, place, edits);
        }
        let (file, modules) = match named {
            Some(file) => (file.clone(), folder_of(&file).to_owned()),
            None => (self.module_file(outer.modules, name)?, folder),
        };
        // A macro may leave it out, as `cfg_if!` does.
        if outer.within >= Within::MacroCall && !self.has(&file) {
            return Ok(());
        }
        let text = self.expand_file(&file, &modules, module, Within::Module)?;
        let braced = format!(" {{\n{}\n}} // mod {name}\n", text.trim_end());
        edits.replace(body.span.clone(), braced);
        Ok(())
    }

    fn module_file(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        let file = format!("{name}.rs");
        let (twin, nested) = (folder.join(DEPS_TWIN), folder.join(name).join("mod.rs"));
        if self.home.origin.has_named_bots() && file == DEPS_FILE && self.has(&twin) {
            return Ok(twin);
        }
        let file = folder.join(file);
        match (self.has(&file), self.has(&nested)) {
            (true, true) => {
                let (file, nested) = (self.home.shown(&file), self.home.shown(&nested));
                bail!("both {file} and {nested} exist, and the compiler refuses to choose")
            }
            (true, false) => Ok(file),
            (false, _) => Ok(nested),
        }
    }

    /// Settles the attributes that open `tokens`, and says how many tokens that dealt with.
    fn attributes(
        &self,
        tokens: &[Token],
        place: Place,
        path: &mut Option<String>,
        edits: &mut Edits,
    ) -> Result<usize> {
        let source = edits.source();
        let mut settler = Settler {
            home: self.home,
            source,
            in_macro: place.within >= Within::MacroCall,
            path: None,
        };
        let (mut changes, mut taken) = (Vec::new(), 0);
        while let Some((content, length)) = attribute(&tokens[taken..]) {
            let is_inner = length == 3;
            let settled = settler.settle(content)?;
            if !settler.in_macro && settled.iter().any(|content| content == EXCLUDED) {
                return exclude(tokens, is_inner, edits);
            }
            if content.is_empty() || settled != [&source[span_of(content)]] {
                let opening = if is_inner { "#![" } else { "#[" };
                let written = settled.iter().map(|content| format!("{opening}{content}]"));
                let span = span_of(&tokens[taken..taken + length]);
                changes.push((span, written.collect::<Vec<_>>().join(" ")));
            }
            taken += length;
            // It belongs to the enclosing module, not to the element that follows.
            if is_inner {
                break;
            }
        }
        for (span, text) in changes {
            match text.is_empty() {
                true => edits.erase(span),
                false => edits.replace(span, text),
            }
        }
        *path = settler.path;
        Ok(taken)
    }
}

/// The context of an error that names its file.
#[derive(Debug)]
struct InFile(String);

impl std::fmt::Display for InFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn without_shebang(mut source: String) -> String {
    let after = source.strip_prefix("#!");
    if after.is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        source.drain(..source.find('\n').unwrap_or(source.len()));
    }
    source
}

/// The name of the module that `tokens` declare, and its `;` or its braces.
fn module_declaration(tokens: &[Token]) -> Option<(&str, &Token)> {
    let [word, name, body, ..] = tokens else {
        return None;
    };
    let is_module = word.text == "mod" && name.is_word() && matches!(&*body.text, ";" | "{");
    is_module.then(|| (name.name(), body))
}

fn is_open_cfg(tokens: &[Token]) -> bool {
    let mut list = tokens.iter().take(3).flat_map(|token| tails(&token.inner));
    matches!(text_at(tokens, 0), "cfg" | "cfg_attr") && list.any(|tail| tail[0].text == "$")
}

/// Removes the element that opens `tokens`, or all of them, and says how many that was.
fn exclude(tokens: &[Token], is_whole: bool, edits: &mut Edits) -> Result<usize> {
    let source = edits.source();
    let count = match is_whole {
        true => Some(tokens.len()),
        false => element_tokens(tokens, source),
    };
    let Some(count) = count else {
        let line = source[..tokens[0].span.start].matches('\n').count() + 1;
        bail!("line {line}: cannot tell what this #[cfg] applies to");
    };
    edits.remove(span_of(&tokens[..count]));
    Ok(count)
}
