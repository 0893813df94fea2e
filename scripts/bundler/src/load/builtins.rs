//! The compiler's macros that would mean something else in another file, or outside Cargo.

use crate::inputs::as_code;
use crate::load::assemble::{folder_of, Assembler, Place, Within};
use crate::load::conditions::{evaluate, Verdict};
use crate::load::places::{variable, POSITIONS};
use crate::load::sources::MARGIN;
use crate::load::variables;
use crate::syntax::edits::Edits;
use crate::syntax::literals::{bytes_literal, string_literal, string_value};
use crate::syntax::tokens::{macro_call, split_commas, text_at, text_behind, words, Token};
use anyhow::{bail, ensure, Context, Result};
use std::path::PathBuf;

impl Assembler<'_> {
    /// Replaces the macro call at `tokens[at]` by its value, if it is one of those, and says
    /// how many tokens it took.
    pub fn builtin(
        &mut self,
        tokens: &[Token],
        at: usize,
        place: Place,
        edits: &mut Edits,
    ) -> Result<Option<usize>> {
        let (name, arguments) = (tokens[at].name(), &tokens[at + 2]);
        let Some(start) = self.standard_path(&tokens[..at], name) else {
            return Ok(None);
        };
        let opens_item = matches!(text_behind(&tokens[..start], 1), "" | ";" | "{" | "[");
        let place = if opens_item {
            place
        } else {
            place.inside(Within::Code)
        };
        let before = &edits.source()[..tokens[start].span.start];
        let Some(value) = self.value(name, &arguments.inner, before, place)? else {
            return Ok(None);
        };
        self.findings.replaced_macros.insert(name.to_owned());
        self.findings
            .touched_macros
            .extend(place.call.map(String::from));
        let holds_items = name == "include" && place.within == Within::Module;
        let taken = 3 + usize::from(holds_items && text_at(tokens, at + 3) == ";");
        edits.replace(before.len()..tokens[at + taken - 1].span.end, value);
        Ok(Some(taken))
    }

    /// Where the path of a macro's name starts, if it leads to the standard library.
    fn standard_path(&self, before: &[Token], name: &str) -> Option<usize> {
        match [1, 2, 3].map(|back| text_behind(before, back)) {
            ["::", "std" | "core", "::"] => Some(before.len() - 3),
            ["::", "std" | "core", _] => Some(before.len() - 2),
            ["::" | "$", ..] => None,
            _ => (!self.findings.own_macros.contains(name)).then_some(before.len()),
        }
    }

    fn value(
        &mut self,
        name: &str,
        arguments: &[Token],
        before: &str,
        place: Place,
    ) -> Result<Option<String>> {
        let first = split_commas(arguments).next().unwrap_or_default();
        Ok(Some(match name {
            "include" | "include_str" | "include_bytes" => self.include(name, first, place)?,
            "env" => string_literal(&self.variable(&self.text_of(first)?)?),
            // The engine tells a bundle from a Cargo build by it.
            "option_env" if self.home.origin.is_engine() && self.text_of(first)? != MARGIN => {
                return Ok(None)
            }
            "option_env" => self.optional_variable(&self.text_of(first)?)?,
            "cfg" => match evaluate(first, self.home)? {
                Verdict::Known(value) => value.to_string(),
                Verdict::Open(open) => format!("cfg!({open})"),
            },
            _ if POSITIONS.contains(&name) && arguments.is_empty() => {
                if let Some(asking) = place.rules {
                    self.findings.places.positions.insert(name.to_owned());
                    self.findings.places.asking.insert(asking.to_owned());
                }
                self.position(name, before, place)
            }
            _ => return Ok(None),
        }))
    }

    fn include(&mut self, name: &str, argument: &[Token], place: Place) -> Result<String> {
        let is_refused = name == "include_bytes" && self.home.origin.has_named_bots();
        ensure!(
            !is_refused,
            "the engine cannot hold include_bytes!; pack the data as text"
        );
        if self.home.origin.is_engine() && words(argument).any(|word| word == "env") {
            // No bot needs what the engine's build script writes, so pruning takes this out.
            return Ok("compile_error!{\"a bundle cannot hold a build script's output\"}".into());
        }
        let path = self.text_of(argument);
        let path = path.with_context(|| format!("cannot tell which file {name}! reads"))?;
        let file: PathBuf = folder_of(place.file).join(path);
        let literal = match name {
            "include_bytes" => bytes_literal(&self.read(&file)?),
            // The engine's data means the same with any line ends. A user's may not.
            "include_str" if self.home.origin.is_engine() => {
                string_literal(&as_code(&self.read_text(&file)?))
            }
            "include_str" => string_literal(&self.read_text(&file)?),
            _ => {
                let text = self.expand_file(&file, folder_of(&file), place.module, place.within)?;
                return Ok(match place.within {
                    Within::Module => format!("{}\n", text.trim_end()),
                    _ => format!("({}\n)", text.trim_end()),
                });
            }
        };
        self.findings.data.insert(literal.clone());
        Ok(literal)
    }

    /// The value of a string literal, or of `concat!` and `env!` on such values.
    fn text_of(&self, tokens: &[Token]) -> Result<String> {
        let call = macro_call(&tokens[tokens.len().saturating_sub(3)..]);
        let mut parts = split_commas(call.map_or(&[], |(_, arguments)| &arguments.inner));
        match (call, tokens) {
            (Some(("concat", _)), _) => parts.map(|part| self.text_of(part)).collect(),
            (Some(("env", _)), _) => {
                self.variable(&self.text_of(parts.next().unwrap_or_default())?)
            }
            (_, [literal]) => string_value(&literal.text).context("a string literal is needed"),
            _ => bail!("a string literal is needed"),
        }
    }

    fn variable(&self, name: &str) -> Result<String> {
        let value = self.value_of(name)?;
        value
            .with_context(|| format!("the variable {name} is read while compiling, and is not set"))
    }

    fn optional_variable(&self, name: &str) -> Result<String> {
        const OPTION: &str = "::core::option::Option";
        Ok(match self.value_of(name)? {
            Some(value) => format!("{OPTION}::Some({})", string_literal(&value)),
            None => format!("{OPTION}::None::<&str>"),
        })
    }

    /// A variable as the project itself sets it. One from anywhere else is refused.
    fn value_of(&self, name: &str) -> Result<Option<String>> {
        let folder = self.home.cargo_folder.as_ref();
        let known = self.home.environment.get(name);
        if known.is_some() || (folder.is_some() && variables::is_of_a_crate(name)) {
            return Ok(known.cloned());
        }
        ensure!(
            !self.home.has_build_script,
            "{} takes {name} from its build script, which a bundle cannot run",
            self.home.name
        );
        ensure!(
            std::env::var_os(name).is_none(),
            "the variable {name} is read while compiling, and the site will not have it"
        );
        folder.map_or(Ok(None), |it| variables::configured(name, it, self.inputs))
    }

    /// The value of `line!` or one of its kin. In a macro's rules, the caller gives it.
    pub fn position(&self, name: &str, before: &str, place: Place) -> String {
        let line = before.rsplit('\n').next().unwrap_or_default();
        match name {
            _ if place.rules.is_some() => variable(name),
            "line" => format!("{}u32", before.matches('\n').count() + 1),
            "column" => format!("{}u32", line.chars().count() + 1),
            "file" => string_literal(&self.home.shown(place.file)),
            _ => string_literal(place.module),
        }
    }
}
