//! Finds code that runs otherwise in the site's edition than in its own.
//!
//! Each change in the edition guide is one of three kinds. Paths of 2015 and the `pat` of 2018
//! are rewritten as the files are joined. Most others do not compile in 2021, such as a new
//! keyword or a chain of `let`, so the compiler refuses the bundle. The rest are found here:
//! by the compiler's lints for moving between editions, and the `expr` of 2024 by its tokens.

use crate::check::rustc::Compiler;
use crate::check::tools::run;
use crate::load::crates::{Crate, Origin};
use crate::load::join::Joined;
use crate::shrink::macros::Macros;
use crate::syntax::tokens::{macro_call, macro_definition, tails, text_at, text_behind, Token};
use anyhow::{bail, Result};
use plyground_engine::site;
use std::collections::HashSet;
use std::path::Path;
use std::process::Output;

/// An edition to compile in, the editions that it speaks for, and the lints that tell them apart.
const COMPARISONS: [(&str, &[&str], &[&str]); 2] = [
    (
        "2018",
        &["2015", "2018"],
        &[
            "array_into_iter",
            "non_fmt_panics",
            "rust_2021_prelude_collisions",
            "rust_2021_incompatible_closure_captures",
            "rust_2021_prefixes_incompatible_syntax",
        ],
    ),
    (
        "2021",
        &["2024"],
        &[
            "if_let_rescope",
            "tail_expr_drop_order",
            "boxed_slice_into_iter",
            "never_type_fallback_flowing_into_unsafe",
        ],
    ),
];

pub struct Editions<'a> {
    pub crates: &'a [Crate],
    pub joined: &'a Joined,
    pub tokens: &'a [Token],
    /// Whether a line is still there when what nothing uses has gone.
    pub is_used: &'a dyn Fn(&str) -> bool,
}

impl Editions<'_> {
    pub fn check(&self, compiler: &Compiler, folder: &Path) -> Result<()> {
        self.check_expressions()?;
        for (edition, speaks_for, lints) in COMPARISONS {
            let is_concerned = |home: &&Crate| speaks_for.contains(&home.edition.as_str());
            let homes = self.joined.parts.iter().map(|part| &self.crates[part.0]);
            let homes = Vec::from_iter(homes.filter(is_concerned));
            // No library needs the program, which may not compile in this edition.
            let text = match self.joined.parts.last() {
                _ if homes.is_empty() => continue,
                Some((0, span)) if !is_concerned(&&self.crates[0]) => {
                    format!("{}fn main() {{}}", &self.joined.text[..span.start])
                }
                _ => self.joined.text.clone(),
            };
            let output = lint(&text, edition, lints, compiler, folder)?;
            let reports = String::from_utf8_lossy(&output.stderr);
            for (line, message) in reports.lines().filter_map(warning) {
                let lines = text.split_inclusive('\n').take(line);
                let at = lines.map(str::len).sum::<usize>() - 1;
                if self.home_at(at).is_some_and(|home| is_concerned(&home)) {
                    self.refuse(at, message)?;
                }
            }
            // An error stops the lints. If 2021 has one too, the bundle's own check shows it.
            let own = homes.iter().find(|home| home.origin != Origin::Published);
            if let Some(home) = own.filter(|_| !output.status.success()) {
                if lint(&text, site::EDITION, &[], compiler, folder)?
                    .status
                    .success()
                {
                    let name = &home.name;
                    bail!(
                        "cannot tell whether {name} runs alike in the site's edition\n{}",
                        advice(home)
                    );
                }
            }
        }
        Ok(())
    }

    /// In 2024, `$e:expr` also matches `const { … }` and `_`. In 2021, a later rule would run.
    fn check_expressions(&self) -> Result<()> {
        let (mut choosing, mut takes_arms) = (HashSet::new(), false);
        for (name, rules) in tails(self.tokens).filter_map(macro_definition) {
            let home = self.home_at(name.span.start);
            let is_expression = |tail: &&[Token]| tail[0].text == ":" && text_at(tail, 1) == "expr";
            let fragments = Vec::from_iter(tails(&rules.inner).filter(is_expression));
            let rule_count = rules.inner.iter().filter(|it| it.text == "=>").count();
            if home.is_some_and(|it| it.edition == "2024")
                && rule_count > 1
                && !fragments.is_empty()
            {
                choosing.insert(name.name());
                takes_arms |= fragments.iter().any(|tail| text_at(tail, 2) == "=>");
            }
        }
        if choosing.is_empty() {
            return Ok(());
        }
        let choosing = Macros::find(self.tokens).with_callers(choosing);
        let calls = tails(self.tokens).filter_map(macro_call);
        for (name, arguments) in calls.filter(|(name, _)| choosing.contains(name)) {
            if let Some(token) = newer_expression(&arguments.inner, takes_arms) {
                let message = format!("`expr` in {name}! matches this only from edition 2024 on; put it in parentheses");
                self.refuse(token.span.start, &message)?;
            }
        }
        Ok(())
    }

    fn home_at(&self, at: usize) -> Option<&Crate> {
        let part = self.joined.parts.iter().find(|part| part.1.contains(&at));
        part.map(|(index, _)| &self.crates[*index])
    }

    /// Refuses the line around an offset, unless it is in an unused part of a published crate.
    fn refuse(&self, at: usize, message: &str) -> Result<()> {
        let text = &self.joined.text;
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let code = text[start..].lines().next().unwrap_or_default().trim();
        match self.home_at(at) {
            Some(home) if home.origin != Origin::Published || (self.is_used)(code) => bail!(
                "{} is of edition {}, and this line may run otherwise in the site's {}:\n  \
                 {code}\n  {message}\n{}",
                home.name,
                home.edition,
                site::EDITION,
                advice(home)
            ),
            _ => Ok(()),
        }
    }
}

fn advice(home: &Crate) -> String {
    let edition = site::EDITION;
    match home.origin {
        Origin::Published => format!("use a version of it that has edition {edition}"),
        _ => format!("set edition = \"{edition}\" in its Cargo.toml, and test the bot again"),
    }
}

/// A `const { … }` or a `_` where one of a macro's arguments may start.
fn newer_expression(tokens: &[Token], takes_arms: bool) -> Option<&Token> {
    tokens.iter().enumerate().find_map(|(at, token)| {
        let (before, next) = (text_behind(&tokens[..at], 1), text_at(tokens, at + 1));
        let is_pattern = matches!(before, "let" | "for" | "|" | "<")
            || matches!(next, "|" | ":" | ">" | "if" | "in")
            || (next == "=>" && !takes_arms);
        // The brackets of a call or an index are within an expression.
        let is_within = at > 0 && tokens[at - 1].is_word() && token.text != "{";
        match token.text.as_str() {
            "const" if next == "{" => Some(token),
            "_" if !is_pattern => Some(token),
            "(" if is_within || text_at(&token.inner, 0) == "const" && token.inner.len() == 2 => {
                None
            }
            _ => newer_expression(&token.inner, takes_arms),
        }
    })
}

fn lint(
    text: &str,
    edition: &str,
    lints: &[&str],
    compiler: &Compiler,
    folder: &Path,
) -> Result<Output> {
    let file = folder.join("joined.rs");
    std::fs::write(&file, text)?;
    let mut rustc = compiler.rustc(edition)?;
    rustc.args([
        "--emit=metadata",
        "--error-format=short",
        "--cap-lints=allow",
    ]);
    rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
    run(rustc.arg("--out-dir").arg(folder).arg(file))
}

/// The line and the text of a warning in the compiler's short form.
fn warning(report: &str) -> Option<(usize, &str)> {
    let (place, message) = report.split_once(": warning: ")?;
    let line = place.rsplit(':').nth(1)?.parse().ok()?;
    Some((line, message)).filter(|_| line > 0)
}
