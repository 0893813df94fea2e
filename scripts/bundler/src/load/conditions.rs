//! `cfg` predicates, and the extent of the code that one governs.

use crate::load::crates::{Crate, Origin};
use crate::syntax::items::item;
use crate::syntax::literals::string_value;
use crate::syntax::tokens::{flatten, join, span_of, split_commas, tails, text_at, words, Token};
use anyhow::{ensure, Result};
use syn::parse::{ParseStream, Parser};

/// Set only by tools that the site does not run.
const NEVER_SET: [&str; 7] = [
    "test", "doc", "doctest", "docsrs", "clippy", "miri", "false",
];
/// Set by the compiler, like those that start with `target_`.
const BY_THE_COMPILER: [&str; 5] = ["unix", "windows", "debug_assertions", "panic", "true"];
/// How many operators one statement may chain. The parser recurses for each.
const CHAIN_LIMIT: usize = 5_000;

/// What the bundler can say of a predicate.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Known(bool),
    /// It depends on the compiler's target, by this predicate.
    Open(String),
}

/// Settles `test` and the features, and leaves the rest to the compiler.
pub fn evaluate(predicate: &[Token], home: &Crate) -> Result<Verdict> {
    let text = join(&flatten(predicate));
    if tails(predicate).any(|tail| tail[0].text == "$") {
        ensure!(
            words(predicate).all(|word| word != "feature"),
            "`cfg({text})` takes part of a feature's test from a macro; write the test out"
        );
        return Ok(Verdict::Open(text));
    }
    Ok(match (text_at(predicate, 0), predicate) {
        ("not", [_, list]) => match combine("all", &list.inner, home)? {
            Verdict::Known(value) => Verdict::Known(!value),
            Verdict::Open(inner) => Verdict::Open(format!("not({inner})")),
        },
        (operator @ ("all" | "any"), [_, list]) => combine(operator, &list.inner, home)?,
        ("feature", _) => {
            let name = string_value(text_at(predicate, 2));
            Verdict::Known(name.is_some_and(|name| home.features.contains(&name)))
        }
        (name, _) if NEVER_SET.contains(&name) => Verdict::Known(false),
        (name, _) if name.starts_with("target_") || BY_THE_COMPILER.contains(&name) => {
            Verdict::Open(text)
        }
        _ if is_set_by_cargo(&text, home)? => Verdict::Known(true),
        _ => {
            ensure!(
                !home.has_build_script,
                "`cfg({text})` may be set by the build script of {}, which a bundle cannot run",
                home.name
            );
            match home.origin {
                Origin::Published => Verdict::Known(false),
                _ => Verdict::Open(text),
            }
        }
    })
}

/// The site has none of the user's `rustflags`, so what those set is settled here.
fn is_set_by_cargo(setting: &str, home: &Crate) -> Result<bool> {
    let Some(folder) = &home.cargo_folder else {
        return Ok(false);
    };
    if home.settings.get().is_none() {
        let _ = home.settings.set(super::variables::settings(folder)?);
    }
    Ok(home
        .settings
        .get()
        .is_some_and(|all| all.contains(&setting.replace(' ', ""))))
}

fn combine(operator: &str, list: &[Token], home: &Crate) -> Result<Verdict> {
    let decisive = operator == "any";
    let verdicts: Vec<_> = split_commas(list)
        .map(|part| evaluate(part, home))
        .collect();
    if verdicts
        .iter()
        .flatten()
        .any(|v| *v == Verdict::Known(decisive))
    {
        return Ok(Verdict::Known(decisive));
    }
    let mut open = Vec::new();
    for verdict in verdicts {
        if let Verdict::Open(text) = verdict? {
            open.push(text);
        }
    }
    Ok(match open.len() {
        0 => Verdict::Known(!decisive),
        1 => Verdict::Open(open.remove(0)),
        _ => Verdict::Open(format!("{operator}({})", open.join(","))),
    })
}

/// Refuses code that would overflow the parser's stack. `outer` is the chain around it.
pub fn check_chains(tokens: &[Token], outer: usize) -> Result<()> {
    let (mut in_statement, mut in_part) = (outer, 0);
    for token in tokens {
        match token.text.as_str() {
            ";" | "=>" => (in_statement, in_part) = (outer, 0),
            "," | "fn" | "impl" | "struct" | "enum" | "mod" | "#" => in_part = 0,
            ">" => in_statement = in_statement.saturating_sub(1),
            // These nest across commas.
            "<" | "|" => in_statement += 1,
            _ => in_part += 1,
        }
        ensure!(
            in_statement + in_part <= CHAIN_LIMIT,
            "an expression is over the limit of {CHAIN_LIMIT} tokens"
        );
        check_chains(&token.inner, in_statement + in_part)?;
    }
    Ok(())
}

/// How many tokens are taken by the item, statement, arm, field or other element that opens
/// `tokens`, with its comma.
pub fn element_tokens(tokens: &[Token], source: &str) -> Option<usize> {
    if let Some(item) = item(tokens) {
        return Some(item.tokens.len());
    }
    let semicolon = tokens.iter().position(|token| token.text == ";");
    let tokens = &tokens[..semicolon.map_or(tokens.len(), |at| at + 1)];
    check_chains(tokens, 0).ok()?;
    let span = span_of(tokens);
    let end = span.start + element_length(&source[span])?;
    Some(tokens.partition_point(|token| token.span.start < end))
}

fn element_length(source: &str) -> Option<usize> {
    type Skip = fn(ParseStream) -> syn::Result<()>;
    let self_contained: [Skip; 2] = [skip::<syn::Stmt>, skip::<syn::Arm>];
    let listed: [Skip; 7] = [
        |input| syn::Field::parse_named(input).map(drop),
        skip::<syn::FieldValue>,
        skip::<syn::Variant>,
        skip::<syn::Expr>,
        skip::<syn::FnArg>,
        skip::<syn::GenericParam>,
        |input| syn::Field::parse_unnamed(input).map(drop),
    ];
    let attempt = |element: Skip, needs_comma: bool| {
        let parser = |input: ParseStream| {
            element(input)?;
            let comma: Option<syn::Token![,]> = input.parse()?;
            let length = match input.is_empty() {
                true => source.len(),
                false if needs_comma && comma.is_none() => return Err(input.error("no comma")),
                false => input.span().byte_range().start,
            };
            skip::<proc_macro2::TokenStream>(input).map(|()| length)
        };
        parser.parse_str(source).ok()
    };
    let found = self_contained.iter().find_map(|&skip| attempt(skip, false));
    found.or_else(|| listed.iter().find_map(|&skip| attempt(skip, true)))
}

fn skip<T: syn::parse::Parse>(input: ParseStream) -> syn::Result<()> {
    input.parse::<T>().map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokens::lex;

    #[test]
    fn only_the_target_stays_open() {
        let verdict = |text, with_tools: bool| {
            let mut home = Crate::default();
            home.features.extend(with_tools.then(|| "tools".into()));
            evaluate(&lex(text).unwrap(), &home).unwrap()
        };
        let mixed = r#"all(feature = "tools", not(target_arch = "x86_64"))"#;
        let residue = Verdict::Open(r#"not(target_arch="x86_64")"#.into());
        assert_eq!(verdict(mixed, true), residue);
        assert_eq!(verdict(mixed, false), Verdict::Known(false));
        let either = r#"any(test, feature = "tools")"#;
        assert_eq!(verdict(either, true), Verdict::Known(true));
        assert_eq!(verdict(either, false), Verdict::Known(false));
    }

    #[test]
    fn an_element_ends_where_the_next_begins() {
        for element in [
            "fn f(&self) -> Map<A, B> {} ",
            "fn required(&self); ",
            "if a { b } else { c } ",
            "Some(x) if x < 2 => f(x, y), ",
            "pub table: Map<A, B>, ",
            "count: a < b, ",
            "Named { x: u8 }, ",
            "mut count: u8, ",
        ] {
            let length = element_length(&format!("{element}next"));
            assert_eq!(length, Some(element.len()), "{element}");
        }
    }
}
