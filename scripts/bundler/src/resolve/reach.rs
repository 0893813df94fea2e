//! Finds the units that a bot's `main` needs.

use crate::resolve::link::{Linked, Need};
use crate::resolve::program::{ItemId, ModuleId, Program, Shape};
use crate::resolve::scope::Target;
use std::collections::HashSet;

pub struct Reach {
    /// For each unit, whether it is kept.
    pub kept: Vec<bool>,
    /// All that the kept units need. A module is here if it has one of them.
    pub needs: HashSet<Need>,
    /// The modules of the kept units, and those that their globs open.
    opened: HashSet<ModuleId>,
    /// All that those modules declare or import.
    in_scope: HashSet<ItemId>,
}

impl Reach {
    pub fn from(entry: ItemId, program: &Program, linked: &[Linked]) -> Self {
        let mut reach = Self {
            kept: vec![false; program.units.len()],
            needs: HashSet::from([Need::Item(entry)]),
            opened: HashSet::new(),
            in_scope: HashSet::new(),
        };
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for (index, unit) in program.units.iter().enumerate() {
                if !reach.kept[index] && reach.is_needed(index, program, linked) {
                    reach.kept[index] = true;
                    reach.needs.extend(linked[index].code.needs.iter().cloned());
                    reach.needs.insert(Need::Module(unit.module));
                    reach.open(unit.module, program);
                    grew = true;
                }
            }
        }
        reach
    }

    fn open(&mut self, module: ModuleId, program: &Program) {
        if !self.opened.insert(module) {
            return;
        }
        self.in_scope.extend(program.modules[module].items.values());
        for import in &program.modules[module].imports {
            for target in program.imported(module, import) {
                match target {
                    Target::Item(item) => _ = self.in_scope.insert(item),
                    Target::Module(inner) if import.name.is_none() => self.open(inner, program),
                    _ => {}
                }
            }
        }
    }

    fn is_needed(&self, index: usize, program: &Program, linked: &[Linked]) -> bool {
        let unit = &program.units[index];
        match &unit.shape {
            _ if unit.is_for_the_linker => true,
            Shape::Item(item) | Shape::MacroRules(item) | Shape::Trait(item) => {
                self.needs.contains(&Need::Item(*item))
            }
            Shape::Anonymous => self.needs.contains(&Need::Module(unit.module)),
            Shape::Impl { .. } => self.is_impl_needed(index, program, linked),
            Shape::Member { block, name } => {
                self.kept[*block]
                    && (implements_std_trait(*block, program, linked) || self.is_called(name))
            }
        }
    }

    fn is_impl_needed(&self, index: usize, program: &Program, linked: &[Linked]) -> bool {
        let header = &linked[index];
        let mut named = header.type_needs.iter().chain(&header.trait_needs);
        let is_missing_type = |need: &Need| {
            matches!(need, Need::Item(item) if program.items[*item].is_type)
                && !self.needs.contains(need)
        };
        if named.any(is_missing_type) {
            return false;
        }
        // A trait may be used through its methods without being named, but only where it is in scope.
        match own_trait(header, program) {
            Some((item, block)) => {
                self.needs.contains(&Need::Item(item))
                    || self.in_scope.contains(&item) && self.has_called_member(block, program)
            }
            None => {
                implements_std_trait(index, program, linked)
                    || self.has_called_member(index, program)
            }
        }
    }

    fn has_called_member(&self, block: usize, program: &Program) -> bool {
        let following = program.units[block + 1..].iter();
        let mut names = following.map_while(|unit| match &unit.shape {
            Shape::Member { name, .. } => Some(name),
            _ => None,
        });
        names.any(|name| self.is_called(name))
    }

    /// A member without a name is a macro call, which may declare anything.
    fn is_called(&self, name: &Option<String>) -> bool {
        let name = name.clone();
        name.is_none_or(|name| self.needs.contains(&Need::Member(name)))
    }
}

/// If an `impl` is of one of the engine's traits, that trait's item and unit.
pub fn own_trait(header: &Linked, program: &Program) -> Option<(ItemId, usize)> {
    let &Need::Item(item) = header.trait_needs.first()? else {
        return None;
    };
    let mut shapes = program.units.iter().map(|unit| &unit.shape);
    let block = shapes.position(|shape| matches!(shape, Shape::Trait(id) if *id == item))?;
    Some((item, block))
}

/// The standard library calls such members where no name shows it.
fn implements_std_trait(block: usize, program: &Program, linked: &[Linked]) -> bool {
    let shape = &program.units[block].shape;
    matches!(
        shape,
        Shape::Impl {
            of_trait: Some(_),
            ..
        }
    ) && own_trait(&linked[block], program).is_none()
}
