//! The classes of a file, and the names of their members.

use crate::c::text::lines::{is_among, words, Kind, Token};
use crate::c::text::statements::{groups, Group};
use crate::inputs::NESTING_LIMIT;
use crate::syntax::tokens::Span;
use std::collections::HashSet;

/// A class, a struct, a union or an `enum class`.
pub struct Class {
    pub name: String,
    /// The last word of each base's name.
    pub bases: Vec<String>,
    pub members: HashSet<String>,
    pub body: Span,
}

pub fn classes(tokens: &[&Token]) -> Vec<Class> {
    let mut found = Vec::new();
    add_classes(tokens, 0, &mut found);
    found
}

fn add_classes(tokens: &[&Token], depth: usize, found: &mut Vec<Class>) {
    let (groups, mut keyword) = (groups(tokens), None);
    for (at, group) in groups.iter().enumerate() {
        match group.text() {
            "struct" | "class" | "union" => keyword = Some(at),
            "(" | "=" | ";" => keyword = None,
            "{" if depth < NESTING_LIMIT => {
                found.extend(
                    keyword
                        .take()
                        .map(|from| class(&groups[from + 1..at], group)),
                );
                add_classes(group.inner, depth + 1, found);
            }
            _ => {}
        }
    }
}

fn class(head: &[Group], body: &Group) -> Class {
    let head = super::statements::without_generics(head);
    let name = head.first().filter(|first| first.token.kind == Kind::Word);
    let name = name.map_or("", Group::text).to_owned();
    let after_name = head.iter().skip_while(|group| group.text() != ":");
    let bases = Vec::from_iter(after_name.map(|group| group.token));
    let bases = bases.split(|token| token.text == ",");
    let bases = bases.filter_map(|base| words(base.iter().copied()).last());
    let mut members = members(&groups(body.inner));
    members.remove(&name);
    Class {
        bases: bases.map(String::from).collect(),
        body: body.span(),
        members,
        name,
    }
}

fn members(body: &[Group]) -> HashSet<String> {
    let (mut found, mut in_value) = (HashSet::new(), false);
    let body = super::statements::without_generics(body);
    for (at, group) in body.iter().enumerate() {
        let next = body.get(at + 1).map_or(",", Group::text);
        in_value = group.text() == "=" || (in_value && !is_among(group.text(), ", ; {"));
        let is_qualifier = next == ":" && body.get(at + 2).is_some_and(|g| g.text() == ":");
        let is_declared = is_among(next, "; , = ( [ { :") && !is_qualifier;
        if group.token.kind == Kind::Word && is_declared && !in_value {
            found.insert(group.text().to_owned());
        }
    }
    found
}
