//! A bundle's text, and which module or file each part of it came from.

use crate::syntax::tokens::join;
use crate::units;
use std::collections::BTreeMap;

/// Where each run of one module's code starts, in order, and that module.
pub type Marks = Vec<(usize, String)>;

#[derive(Clone, Default)]
pub struct Draft {
    pub text: String,
    /// The UTF-16 units of each module. What the bundler adds belongs to none.
    pub sizes: BTreeMap<String, usize>,
}

impl Draft {
    /// `marks` count bytes.
    pub fn of_text(text: String, marks: &Marks) -> Self {
        let sizes = measure(marks, text.len(), |start, end| units(&text[start..end]));
        Self { text, sizes }
    }

    /// `marks` count atoms.
    pub fn of_atoms(atoms: &[String], marks: &Marks) -> Self {
        Self {
            text: join(atoms),
            sizes: measure(marks, atoms.len(), |start, end| {
                units(&join(&atoms[start..end]))
            }),
        }
    }

    pub fn between(mut self, opening: &str, ending: &str) -> Self {
        self.text = [opening, &self.text, ending].concat();
        self
    }

    pub fn size(&self) -> usize {
        units(&self.text)
    }

    /// The size of each module or file, the largest first.
    pub fn size_table(&self) -> String {
        let total = self.size();
        let parts = self
            .sizes
            .iter()
            .map(|(name, &size)| (name.trim_start_matches("crate::"), size));
        let mut rows: Vec<_> = parts.collect();
        rows.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        let added = total.saturating_sub(self.sizes.values().sum());
        rows.push(("(added by the bundler)", added));
        let mut table = "characters  share  part".to_owned();
        for (name, size) in rows.into_iter().filter(|&(_, size)| size > 0) {
            let share = 100.0 * size as f64 / total as f64;
            table += &format!("\n{size:>10} {share:>5.1}%  {name}");
        }
        table
    }
}

fn measure(
    marks: &Marks,
    end: usize,
    size: impl Fn(usize, usize) -> usize,
) -> BTreeMap<String, usize> {
    let mut sizes = BTreeMap::new();
    let ends = marks.iter().skip(1).map(|(start, _)| *start).chain([end]);
    for ((start, module), end) in marks.iter().zip(ends).filter(|(m, _)| !m.1.is_empty()) {
        *sizes.entry(module.clone()).or_default() += size(*start, end);
    }
    sizes
}
