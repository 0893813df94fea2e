//! One pattern's share of a batch: the rows that its samples use, and their gradients.

use crate::descent::{generate, pass_back, vectorised, Floats, Matrix, OUTLET_PACE};
use plyground_engine::nnue::model::Recipe;
use plyground_engine::othello::training::{Indices, CHANNELS, HIDDEN, OCTANTS, PATTERNS};

/// A row or a sum of rows, as the mover and as the opponent see it.
pub type Views = [Floats<CHANNELS>; 2];

const UNSEEN: u32 = u32::MAX;

pub struct PatternRows {
    /// The pattern's place in [`PATTERNS`].
    number: usize,
    pub trunk: Matrix<HIDDEN>,
    pub outlet: Matrix<CHANNELS>,
    recipes: Vec<Recipe>,
    pub rows: Vec<Floats<CHANNELS>>,
    /// The row of each index. Its twin, with the colours swapped, differs in the lowest bit.
    row_of_index: Vec<u32>,
    /// For each sample and octant, the row in the mover's view.
    pub used: Vec<[u32; OCTANTS]>,
    gradients: Vec<Floats<CHANNELS>>,
}

impl PatternRows {
    pub fn new(number: usize, inputs: &[f32], outputs: &[f32]) -> Self {
        Self {
            number,
            trunk: Matrix::new(inputs),
            outlet: Matrix::new(outputs),
            recipes: Vec::new(),
            rows: Vec::new(),
            row_of_index: vec![UNSEEN; PATTERNS[number].entries()],
            used: Vec::new(),
            gradients: Vec::new(),
        }
    }

    /// Makes the rows of some boards, given as their indices and their empty squares.
    pub fn prepare(&mut self, boards: &[(Indices, u32)]) {
        self.recipes.clear();
        self.row_of_index.fill(UNSEEN);
        self.used.clear();
        for (indices, empties) in boards {
            let rows = std::array::from_fn(|octant| self.row(indices.of(octant, self.number)));
            self.used.push(rows.map(|row| row ^ (empties % 2)));
        }
        self.rows.resize(self.recipes.len(), Floats::ZERO);
        generate(
            &self.trunk.rows,
            &self.outlet.rows,
            &self.recipes,
            &mut self.rows,
        );
    }

    #[inline(always)]
    fn row(&mut self, index: usize) -> u32 {
        if self.row_of_index[index] == UNSEEN {
            let swapped = self.ask(index);
            self.ask(swapped);
        }
        self.row_of_index[index]
    }

    /// Returns the index with the colours swapped.
    fn ask(&mut self, index: usize) -> usize {
        let mut recipe = Recipe::new(0, &[]);
        let swapped =
            PATTERNS[self.number].for_each_input(index, |row| recipe.inputs.push(row as u16));
        self.row_of_index[index] = self.recipes.len() as u32;
        self.recipes.push(recipe);
        swapped
    }

    /// Goes one step downhill, given the gradient of each sample's sum in each octant.
    pub fn learn(&mut self, of_sums: &[[Views; OCTANTS]], rate: f32) {
        self.gradients.clear();
        (self.gradients).resize(self.rows.len(), Floats::ZERO);
        scatter(&self.used, of_sums, &mut self.gradients);
        let Matrix { rows, gradient, .. } = &mut self.trunk;
        pass_back(
            rows,
            gradient,
            &mut self.outlet,
            &self.recipes,
            &self.gradients,
        );
        self.trunk.step(rate);
        self.outlet.step(rate * OUTLET_PACE);
    }
}

vectorised! {
    fn scatter(used: &[[u32; OCTANTS]], of_sums: &[[Views; OCTANTS]], into: &mut [Floats<CHANNELS>]) {
        for (&row, [own, other]) in used.as_flattened().iter().zip(of_sums.as_flattened()) {
            into[row as usize].add(own);
            into[row as usize ^ 1].add(other);
        }
    }
}
