//! Expands the project's own macros where they may declare something.

use crate::c::text::lines::{Line, Token};

/// How deep macros are followed, and how many tokens one call may become.
const DEPTH: usize = 8;
const LONGEST: usize = 10_000;

/// Finds the `#define` of a name.
pub type Definitions<'a> = &'a dyn Fn(&str) -> Option<&'a Line>;

/// The code of some lines, with the macros expanded that stand outside functions and classes.
/// What a call becomes has the call's span.
pub fn expanded_code(lines: &[Line], definitions: Definitions) -> Vec<Token> {
    expand(&code(lines), definitions, &mut Vec::new())
}

/// The tokens outside directives and `#if 0`.
pub fn code(lines: &[Line]) -> Vec<&Token> {
    let (mut tokens, mut skipped_depth) = (Vec::new(), 0);
    for line in lines {
        if skipped_depth == 1 && line.is_else() {
            skipped_depth = 0;
        } else if skipped_depth > 0 {
            skipped_depth += line.nesting();
        } else if line.directive() == Some("if") && line.text(2) == "0" {
            skipped_depth = 1;
        } else if line.directive().is_none() {
            tokens.extend(&line.tokens);
        }
    }
    tokens
}

fn expand(tokens: &[&Token], definitions: Definitions, open: &mut Vec<String>) -> Vec<Token> {
    let (mut expanded, mut at) = (Vec::<Token>::new(), 0);
    // For each open brace, whether it is a namespace's.
    let (mut braces, mut opens_namespace) = (Vec::new(), false);
    while let Some(&token) = tokens.get(at) {
        let may_expand = braces.last() != Some(&false)
            && open.len() < DEPTH
            && !open.contains(&token.text)
            && (open.is_empty() || expanded.len() < LONGEST);
        let definition = may_expand.then(|| definitions(&token.text)).flatten();
        if let Some((body, taken)) = definition.and_then(|line| substitute(line, &tokens[at..])) {
            open.push(token.text.clone());
            let body = expand(&Vec::from_iter(&body), definitions, open);
            open.pop();
            at += taken;
            let span = token.span.start..tokens[at - 1].span.end;
            expanded.extend(body.into_iter().map(|token| Token {
                span: span.clone(),
                ..token
            }));
            continue;
        }
        match token.text.as_str() {
            "namespace" | "\"C\"" => opens_namespace = true,
            "{" => braces.push(std::mem::take(&mut opens_namespace)),
            "}" => drop(braces.pop()),
            ";" | "(" => opens_namespace = false,
            _ => {}
        }
        expanded.push(token.clone());
        at += 1;
    }
    expanded
}

/// A macro's body for the call that opens `call`, and how many tokens the call has.
fn substitute(definition: &Line, call: &[&Token]) -> Option<(Vec<Token>, usize)> {
    let rest = Vec::from_iter(&definition.tokens[3..]);
    if !rest
        .first()
        .is_some_and(|t| t.text == "(" && !t.follows_gap)
    {
        return Some((definition.tokens[3..].to_vec(), 1));
    }
    let (parameters, length) = list(&rest)?;
    let (arguments, taken) = list(&call[1..])?;
    let mut body = Vec::new();
    for &token in &rest[length..] {
        let is_it = |parameter: &&[&Token]| matches!(parameter, [p] if p.text == token.text);
        match parameters.iter().position(is_it) {
            Some(index) => body.extend(arguments.get(index)?.iter().copied().cloned()),
            None => body.push(token.clone()),
        }
    }
    Some((body, taken + 1))
}

/// The parts of the list in parentheses that opens `tokens`, and how many tokens it has.
pub fn list<'a, 'b>(tokens: &'a [&'b Token]) -> Option<(Vec<&'a [&'b Token]>, usize)> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 1, 0);
    tokens.first().filter(|first| first.text == "(")?;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if depth == 0 || (depth == 1 && token.text == ",") {
            parts.push(&tokens[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            return Some((parts, start));
        }
    }
    None
}
