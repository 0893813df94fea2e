//! Joins a program and the libraries that it names into one text.

use crate::inputs::Inputs;
use crate::load::assemble::{assemble, Findings};
use crate::load::crates::{Crate, Dependency, Origin};
use crate::load::exports::{export_from, exported};
use crate::load::relocate::{relocate, Address, Relocated};
use crate::resolve::std_names::is_standard;
use crate::syntax::items::{inner_attributes, items};
use crate::syntax::tokens::{lex, tails, text_at, Span, Token};
use crate::syntax::uses::leaves;
use anyhow::{ensure, Context, Result};
use std::collections::{BTreeMap, BTreeSet};

/// A whole program as one file.
#[derive(Default)]
pub struct Joined {
    pub text: String,
    /// Each crate, by its place in the list, and where its code is.
    pub parts: Vec<(usize, Span)>,
    pub site_crates: BTreeSet<&'static str>,
    /// What to say of each of those that the program is built with in another version.
    pub other_versions: BTreeSet<String>,
    pub findings: Findings,
}

struct Loaded {
    text: String,
    tokens: Vec<Token>,
}

pub fn join(crates: &[Crate], inputs: &Inputs) -> Result<Joined> {
    let mut joined = Joined::default();
    let mut loaded = load(crates, inputs, &mut joined.findings)?;
    // A macro of the program's own, named like the compiler's, came to light after its use.
    let own_macros = joined.findings.own_macros.clone();
    if !own_macros.is_disjoint(&joined.findings.replaced_macros) {
        joined.findings = Findings {
            own_macros,
            ..Findings::default()
        };
        loaded = load(crates, inputs, &mut joined.findings)?;
    }
    // Which macros need their caller's place is known only when all have been read.
    if !joined.findings.places.asking.is_empty() {
        joined.findings.places = std::mem::take(&mut joined.findings.places).complete();
        loaded = load(crates, inputs, &mut joined.findings)?;
    }
    ensure!(
        !(joined.findings.has_open_cfg && joined.findings.passes_feature),
        "a macro is given `feature = …` to make a cfg of; write the #[cfg] out"
    );
    joined.write(crates, &loaded)?;
    Ok(joined)
}

/// The program's crate and those that it names, directly or not.
fn load(
    crates: &[Crate],
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<BTreeMap<usize, Loaded>> {
    let mut loaded = BTreeMap::new();
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        if loaded.contains_key(&index) {
            continue;
        }
        let home = &crates[index];
        ensure!(
            !home.is_procedural_macro,
            "{} is a procedural macro, which a bundle cannot hold; write out what it makes",
            home.name
        );
        let text = match index {
            0 => assemble(home, inputs, findings),
            _ => assemble(home, inputs, findings)
                .with_context(|| format!("cannot inline the crate {}", home.name)),
        }?;
        let tokens = lex(&text)?;
        let inlined = |name: &String| match home.dependencies.get(name) {
            Some(Dependency::Inlined(index)) => Some(*index),
            _ => None,
        };
        if home.dependencies.keys().any(|name| inlined(name).is_some()) {
            let anywhere = home
                .dependencies
                .keys()
                .map(|n| (n.clone(), Address::default()));
            let trial = relocate(home, "crate", anywhere.collect(), &text, &tokens);
            pending.extend(trial.used.iter().filter_map(inlined));
        }
        loaded.insert(index, Loaded { text, tokens });
    }
    Ok(loaded)
}

impl Joined {
    fn write(&mut self, crates: &[Crate], loaded: &BTreeMap<usize, Loaded>) -> Result<()> {
        let addresses = addresses(crates, loaded);
        let (mut libraries, mut for_root) = (Vec::new(), BTreeSet::new());
        for (&index, library) in loaded.iter().skip(1) {
            let relocated = self.relocate(crates, index, library, &addresses);
            let module = addresses[&index].path.trim_start_matches("crate::");
            let text = export_from(module, &relocated.text)?;
            let text = text.trim();
            libraries.push((
                index,
                format!("#[allow(unused)]\npub mod {module} {{\n{text}\n}} // mod {module}\n\n"),
            ));
            for_root.extend(relocated.for_root);
        }
        let program = self.relocate(crates, 0, &loaded[&0], &addresses).text;
        // Libraries come first, where the program's macros cannot reach them.
        let tokens = &loaded[&0].tokens;
        let attributes = tokens[..inner_attributes(tokens)].last();
        let (head, body) = program.split_at(attributes.map_or(0, |last| last.span.end));
        self.text += head;
        if !libraries.is_empty() && !head.is_empty() {
            self.text += "\n\n";
        }
        for declaration in for_root.iter().filter(|line| !body.contains(*line)) {
            self.text += &format!("{declaration}\n");
        }
        for (index, text) in libraries
            .iter()
            .map(|(index, text)| (*index, &**text))
            .chain([(0, body)])
        {
            self.parts
                .push((index, self.text.len()..self.text.len() + text.len()));
            self.text += text;
        }
        Ok(())
    }

    fn relocate(
        &mut self,
        crates: &[Crate],
        index: usize,
        loaded: &Loaded,
        addresses: &BTreeMap<usize, Address>,
    ) -> Relocated {
        let home = &crates[index];
        let known = home.dependencies.iter().filter_map(|(name, dependency)| {
            let address = match dependency {
                Dependency::Inlined(index) => addresses.get(index)?.clone(),
                Dependency::Site(real) => Address {
                    path: (*real).to_owned(),
                    ..Address::default()
                },
            };
            Some((name.clone(), address))
        });
        let own_path = addresses.get(&index).map_or("crate", |own| &own.path);
        let relocated = relocate(
            home,
            own_path,
            known.collect(),
            &loaded.text,
            &loaded.tokens,
        );
        for name in &relocated.used {
            if let Some(Dependency::Site(real)) = home.dependencies.get(name) {
                self.site_crates.insert(real);
                self.other_versions
                    .extend(home.other_versions.get(real).cloned());
            }
        }
        self.findings
            .touched_macros
            .extend(relocated.touched_macros.iter().cloned());
        relocated
    }

    /// The comments that name each inlined library's licence.
    pub fn credits(&self, crates: &[Crate]) -> String {
        let credits = self
            .parts
            .iter()
            .filter_map(|(index, _)| crates[*index].credit.as_ref());
        credits.map(|credit| format!("// {credit}\n")).collect()
    }

    /// Where the code is that others published.
    pub fn published(&self, crates: &[Crate]) -> Vec<Span> {
        let parts = self.parts.iter();
        let parts = parts.filter(|(index, _)| crates[*index].origin == Origin::Published);
        parts.map(|(_, span)| span.clone()).collect()
    }
}

/// Gives each library a module whose name means nothing else at the bundle's root.
fn addresses(crates: &[Crate], loaded: &BTreeMap<usize, Loaded>) -> BTreeMap<usize, Address> {
    let mut taken = root_names(&loaded[&0].tokens);
    let on_site = plyground_engine::site::CRATES.map(|(name, _)| name.to_owned());
    taken.extend(on_site);
    let libraries = loaded.iter().skip(1).map(|(&index, library)| {
        let name = &crates[index].name;
        let declares = |tail: &[Token]| tail[0].text == "mod" && text_at(tail, 1) == name;
        let has_namesake = tails(&library.tokens).any(declares);
        // The program may have another crate under this name.
        let means_other = |module: &String| {
            let known = crates[0].dependencies.get(module);
            known.is_some_and(|known| *known != Dependency::Inlined(index))
        };
        let mut module = name.clone();
        while is_standard(&module) || means_other(&module) || !taken.insert(module.clone()) {
            module += "_crate";
        }
        let macros = exported(&library.tokens)
            .into_iter()
            .filter_map(|(item, _)| item.name);
        let address = Address {
            path: format!("crate::{module}"),
            macros: macros.map(String::from).collect(),
            has_namesake,
        };
        (index, address)
    });
    libraries.collect()
}

fn root_names(tokens: &[Token]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for item in items(tokens) {
        names.extend(item.name.map(String::from));
        if item.keyword == "use" {
            names.extend(
                leaves(&item)
                    .iter()
                    .filter_map(|leaf| leaf.name)
                    .map(String::from),
            );
        }
    }
    names
}
