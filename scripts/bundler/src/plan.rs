//! Chooses how far to go: the first bundle that fits and compiles.

use crate::check::tools::{while_checking, MissingTool};
use crate::print::draft::Draft;
use crate::print::names::Alphabet;
use crate::project::{Project, Pruning, Recipe, Step};
use anyhow::{bail, Result};
use clap::ValueEnum;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Aim {
    /// The mildest step that fits, up to this one.
    Least(Step),
    /// This step, or a milder one if the compiler refuses it.
    Exactly(Step),
}

pub struct Plan<'a> {
    pub aim: Aim,
    pub limit: usize,
    /// Whether a bundle over the limit is still of use.
    pub may_exceed: bool,
    pub alphabet: Alphabet,
    /// Where to compile, unless that is not wanted.
    pub folder: Option<&'a Path>,
    /// Whether to go on where there is no compiler.
    pub may_go_unchecked: bool,
}

pub struct Outcome {
    /// Over the limit, it is the smallest that was found.
    pub draft: Draft,
    pub step: Step,
    pub warnings: Vec<String>,
}

const AS_WRITTEN: Recipe = Recipe {
    step: Step::Join,
    pruning: Pruning::Nothing,
};

impl Plan<'_> {
    pub fn carry_out(&self, project: &dyn Project) -> Result<Outcome> {
        let differences = project.differences()?;
        if let Some(folder) = self.folder {
            if let Some(difference) = differences.first() {
                bail!("the bundle would not be the same program: {difference}");
            }
            project.check_source(folder)?;
        }
        let mut attempt = Attempt {
            plan: self,
            project,
            refused: Vec::new(),
            warnings: Vec::new(),
            smallest: None,
        };
        let (Aim::Least(last) | Aim::Exactly(last)) = self.aim;
        let steps = || {
            Step::value_variants()
                .iter()
                .copied()
                .filter(move |&step| step <= last)
        };
        let mut found = match self.aim {
            Aim::Least(_) => attempt.first_of(steps(), self.limit)?,
            Aim::Exactly(_) if self.may_exceed => None,
            Aim::Exactly(_) => attempt.first_of(steps().rev(), self.limit)?,
        };
        if found.is_none() && self.may_exceed {
            found = attempt.first_of(steps().rev(), usize::MAX)?;
        }
        let Some((draft, step)) = found.or(attempt.smallest) else {
            bail!("no bundle compiles");
        };
        let warnings = [differences, attempt.warnings].concat();
        Ok(Outcome {
            draft,
            step,
            warnings,
        })
    }
}

struct Attempt<'a> {
    plan: &'a Plan<'a>,
    project: &'a dyn Project,
    refused: Vec<Recipe>,
    warnings: Vec<String>,
    smallest: Option<(Draft, Step)>,
}

impl Attempt<'_> {
    fn first_of(
        &mut self,
        steps: impl Iterator<Item = Step>,
        limit: usize,
    ) -> Result<Option<(Draft, Step)>> {
        for step in steps {
            for pruning in self.project.prunings(step) {
                let recipe = Recipe { step, pruning };
                if self.refused.contains(&recipe) {
                    continue;
                }
                let draft = self.project.draft(recipe, self.plan.alphabet)?;
                if draft.size() <= limit {
                    match self.compiles(recipe, &draft)? {
                        true => return Ok(Some((draft, step))),
                        false => continue,
                    }
                }
                if self
                    .smallest
                    .as_ref()
                    .is_none_or(|(known, _)| draft.size() < known.size())
                {
                    self.smallest = Some((draft, step));
                }
                // What is left of this step is larger, and so is every milder step.
                if matches!(self.plan.aim, Aim::Exactly(_)) && self.refused.is_empty() {
                    return Ok(None);
                }
                break;
            }
        }
        Ok(None)
    }

    fn compiles(&mut self, recipe: Recipe, draft: &Draft) -> Result<bool> {
        let Some(errors) = self.errors_in(draft)? else {
            return Ok(true);
        };
        // No step mends a fault of the source, whose errors are also the easiest to read.
        if self.refused.is_empty() {
            let in_source = match recipe == AS_WRITTEN {
                true => Some(errors.clone()),
                false => self.errors_in(&self.project.draft(AS_WRITTEN, self.plan.alphabet)?)?,
            };
            if let Some(errors) = in_source {
                bail!("the joined source does not compile, so nothing was written:\n{errors}");
            }
        }
        self.refused.push(recipe);
        let (done, cause) = (
            recipe.step.done(),
            errors.lines().next().unwrap_or_default(),
        );
        let warning = format!("a milder bundle was tried, since the {done} one gave {cause}");
        self.warnings.push(warning);
        Ok(false)
    }

    fn errors_in(&mut self, draft: &Draft) -> Result<Option<String>> {
        let Some(folder) = self.plan.folder else {
            return Ok(None);
        };
        match self.project.compile(&draft.text, folder, false) {
            Err(error) if error.is::<MissingTool>() && self.plan.may_go_unchecked => {
                self.warnings
                    .push(format!("the bundle was not compiled: {error}"));
                Ok(None)
            }
            compiled => Ok(compiled.map_err(while_checking)?.err()),
        }
    }
}
