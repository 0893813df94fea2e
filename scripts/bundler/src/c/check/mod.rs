//! Has the compiler say whether a bundle is the same program as its sources.
//!
//! Each source is compiled by itself to assembly, and so is the bundle, all without optimising.
//! `assembly` links the sources as the linker would. `compare` then walks both programs from
//! `main` and from the initialisers, which `startup` lists, and pairs what they refer to by its
//! position. The code has to be equal, and the variables have to pair one to one.
//!
//! It knows nothing of how the bundle was made. `steady` takes out of both sides what would
//! make the compiler write equal programs differently.

mod assembly;
mod compare;
pub mod compiler;
mod preprocessed;
mod startup;
mod steady;
mod symbols;

use crate::c::build::{Build, Source};
use crate::c::merge::Facts;
use crate::c::text::files::name_of;
use crate::c::Language;
use crate::project::Compiled;
use anyhow::{bail, Result};
use assembly::{Object, Program};
use compiler::Compiler;
use preprocessed::Preprocessed;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use steady::Steadying;

/// The program that the sources make when each is compiled by itself.
pub struct Reference {
    /// The bundle's compiler.
    compiler: Compiler,
    steadying: Steadying,
    program: Program,
    /// The sources that are linked, by their places in the build, and what was learnt of each.
    pub parts: Vec<(usize, Facts)>,
}

impl Reference {
    /// `words` are the project's, and `folder` is for the compiler's files.
    pub fn new(
        build: &Build,
        language: Language,
        words: &HashSet<&str>,
        folder: &Path,
    ) -> Result<Self> {
        let compiler = Compiler::find(language, folder)?;
        let other = build.sources.iter().find(|it| it.language != language);
        let other = other.map(|source| Compiler::find(source.language, folder));
        let other = other.transpose()?;
        let compiler_of = |source: &Source| match &other {
            Some(other) if source.language != language => other,
            _ => &compiler,
        };
        let read = build.sources.par_iter().map(|source| {
            let text = compiler_of(source).preprocess(source, &build.root)?;
            let text = text.map_err(|errors| does_not_compile(source, &errors))?;
            Ok((
                Preprocessed::new(&text),
                preprocessed::library(&text, words),
            ))
        });
        let (texts, libraries): (Vec<_>, Vec<_>) = read.collect::<Result<_>>()?;
        let compile = |steadying: &Steadying| {
            let objects = build.sources.par_iter().zip(&texts).map(|(source, text)| {
                let compiler = compiler_of(source);
                let (text, mut flags) = steadying.apply(text, compiler);
                flags.extend(source.flags.dialect.iter().cloned());
                match compiler.assembly(&text, &flags)? {
                    Ok(assembly) => Ok(Object::read(name_of(&source.path), &assembly)),
                    Err(errors) => Err(does_not_compile(source, &errors)),
                }
            });
            objects.collect::<Result<Vec<_>>>()
        };
        let mut steadying = Steadying::of(&texts);
        let objects = compile(&steadying).or_else(|_| {
            compiler.try_out()?;
            steadying.rewrites_code = false;
            compile(&steadying)
        })?;
        let is_optional = |place: usize| build.sources[place].is_optional;
        let (program, places) = Program::link(objects, is_optional)?;
        let mut libraries = Vec::from_iter(libraries.into_iter().map(Some));
        let parts = places.into_iter().enumerate().map(|(object, place)| {
            let facts = Facts {
                variables: program.own_variables(object),
                library: libraries[place].take().unwrap_or_default(),
            };
            (place, facts)
        });
        Ok(Self {
            parts: parts.collect(),
            compiler,
            steadying,
            program,
        })
    }

    /// Refuses a program whose meaning hangs on the order of two sources that have none.
    pub fn require_any_order(&self, is_ordered: impl Fn(&str) -> bool) -> Result<()> {
        let mut early = startup::early_uses(&self.program).into_iter();
        match early.find(|(sources, _)| !sources.iter().all(|source| is_ordered(source))) {
            Some(([user, owner], variable)) => bail!(
                "an initialiser in {user} may use `{variable}` of {owner}, so the order of the \
                 sources matters; give it by a Makefile, or by --also {owner} --also {user}"
            ),
            None => Ok(()),
        }
    }

    /// The bundle's program if it is the same and the site would take it, or else why not.
    pub fn check(&self, bundle: &str, folder: &Path) -> Result<Compiled> {
        let source = self.compiler.write_bundle(bundle, folder)?;
        let text = match self.compiler.preprocess(&source, folder)? {
            Ok(text) => Preprocessed::new(&text),
            Err(errors) => return Ok(Err(errors)),
        };
        let (steady, flags) = self.steadying.apply(&text, &self.compiler);
        // Where nothing was taken out, this is the site's own compilation but for the linking.
        let is_as_on_site = flags.is_empty() && steady == text.whole() && self.compiler.is_native();
        let (assembly, on_site) = rayon::join(
            || self.compiler.assembly(&steady, &flags),
            || (!is_as_on_site).then(|| self.compiler.as_on_site(bundle, folder, false)),
        );
        let (assembly, on_site) = match (assembly?, on_site.transpose()?) {
            (_, Some(Err(errors))) | (Err(errors), _) => return Ok(Err(errors)),
            (Ok(assembly), on_site) => (assembly, on_site),
        };
        let on_site = on_site.map_or_else(|| self.compiler.link(&assembly, folder), Ok)?;
        let Ok(program) = on_site else {
            return Ok(on_site);
        };
        let object = Object::read(name_of(&source.path), &assembly);
        let (bundled, _) = Program::link(vec![object], |_| false)?;
        Ok(match compare::compare(&self.program, &bundled) {
            Ok(doubts) => self.settle(&steady, &flags, &doubts)?.map(|()| program),
            Err(difference) => Err(difference),
        })
    }

    /// An inline function may use another source's copy of a header's variable only if that is a
    /// constant. Assembly does not show that, so the compiler is asked.
    fn settle(
        &self,
        text: &str,
        flags: &[String],
        doubts: &[compare::Doubt],
    ) -> Result<Result<(), String>> {
        let names = BTreeSet::from_iter(doubts.iter().map(|doubt| &doubt.variable));
        let questions = names.iter().map(|name| {
            let kind = format!("decltype(::{name})");
            format!("static_assert(__is_same(const {kind}, {kind}), \"<{name}>\");\n")
        });
        let questions: String = questions.collect();
        if questions.is_empty() {
            return Ok(Ok(()));
        }
        let answer = self
            .compiler
            .parse(&format!("{text}\n{questions}"), flags)?;
        Ok(answer.map(drop).map_err(|errors| {
            let is_named = |it: &&compare::Doubt| errors.contains(&format!("<{}>", it.variable));
            let doubt = doubts.iter().find(is_named).unwrap_or(&doubts[0]);
            doubt.difference.clone()
        }))
    }
}

fn does_not_compile(source: &Source, errors: &str) -> anyhow::Error {
    anyhow::anyhow!(
        "{} does not compile with the site's flags:\n{errors}",
        source.path.display()
    )
}
