//! `extern crate` declarations.

use super::{import, Address, Relocator, Scope};
use crate::load::crates::Dependency;
use crate::syntax::items::{item, items, Item};
use crate::syntax::tokens::{attribute, span_of, tails, text_at, Token};

impl<'a> Relocator<'a> {
    /// An `extern crate` at the root speaks for the whole crate.
    pub(super) fn read_extern_crates(&mut self, tokens: &'a [Token]) {
        for item in items(tokens) {
            let Some((name, alias)) = extern_crate(&item) else {
                continue;
            };
            let own = || Address {
                path: self.own_path.to_owned(),
                ..Address::default()
            };
            let known = self.addresses.get(name).cloned();
            // In a library, an alias of `alloc` or `std` has to be imported as any other crate is.
            let standard = || Address {
                path: name.to_owned(),
                ..Address::default()
            };
            let known = known.or_else(|| (name == "self").then(own));
            let is_moved_alias = self.is_library() && alias != name && alias != "_";
            let Some(address) = known.or_else(|| is_moved_alias.then(standard)) else {
                continue;
            };
            if item.has_attribute("macro_use") {
                let homes = address
                    .macros
                    .iter()
                    .map(|m| (m.clone(), address.path.clone()));
                self.macro_homes.extend(homes);
            }
            self.aliases.insert(alias, name);
            self.addresses.insert(alias.to_owned(), address);
        }
    }

    /// Rewrites the `extern crate` that opens `tokens`, if one does, and says how long it is.
    pub(super) fn extern_crate(&mut self, tokens: &'a [Token], scope: &mut Scope) -> Option<usize> {
        let item = item(tokens)?;
        let (name, alias) = extern_crate(&item)?;
        let source = self.edits.source();
        let dependency = self.home.dependencies.get(name);
        self.used.extend(dependency.map(|_| name.to_owned()));
        let macro_use = tails(item.tokens).find(|tail| {
            attribute(tail).is_some_and(|(content, _)| text_at(content, 0) == "macro_use")
        });
        let path = match dependency {
            Some(Dependency::Inlined(_)) => self.addresses[name].path.clone(),
            _ if name == "self" => self.own_path.to_owned(),
            _ => {
                let real = dependency
                    .map_or(name, |_| &self.addresses[name].path)
                    .to_owned();
                let keyword = span_of(item.rest);
                self.edits
                    .replace(keyword, format!("extern crate {};", import(&real, alias)));
                if self.is_library() {
                    self.edits
                        .erase(macro_use.map_or(0..0, |tail| span_of(&tail[..2])));
                    self.for_root
                        .extend(root_declaration(&real, macro_use.is_some()));
                }
                scope.to_import.remove(alias);
                scope
                    .shadowed
                    .extend((alias != real).then(|| alias.to_owned()));
                return Some(item.tokens.len());
            }
        };
        if scope.is_bundle_root && path == format!("crate::{alias}") {
            self.edits.remove(item.span());
        } else {
            let opening = &source[item.span().start..item.rest[0].span.start];
            let opening = opening.replace(
                macro_use.map_or("#[macro_use]", |t| &source[span_of(&t[..2])]),
                "",
            );
            let declaration = format!("{opening}use {};", import(&path, alias));
            self.edits.replace(item.span(), declaration);
            scope.to_import.remove(alias);
            scope.shadowed.insert(alias.to_owned());
        }
        Some(item.tokens.len())
    }
}

/// The crate that an `extern crate` names, and the name that it gives it.
fn extern_crate<'a>(item: &Item<'a>) -> Option<(&'a str, &'a str)> {
    match item.rest {
        [word, second, name, ..] if word.text == "extern" && second.text == "crate" => {
            Some((name.name(), item.rest.get(4).unwrap_or(name).name()))
        }
        _ => None,
    }
}

/// What a library's `extern crate` needs at the bundle's root to work in all its modules.
fn root_declaration(name: &str, with_macros: bool) -> Option<String> {
    match name {
        "std" | "core" => None,
        "alloc" => Some("extern crate alloc;".to_owned()),
        _ => with_macros.then(|| format!("#[macro_use]\nextern crate {name} as _;")),
    }
}
