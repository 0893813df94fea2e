//! A table's generator, as it is fitted. It makes only the rows that a batch needs, once each.

use super::{Floats, Matrix};
use plyground_engine::nnue::model::Recipe;
use std::array::from_fn;

/// An outlet's share of the learning rate. Each weight counts in every row, so they move slowly.
pub const OUTLET_PACE: f32 = 0.12;
/// The rows whose gradients are passed back together.
const BLOCK: usize = 8;

#[inline(always)]
fn hidden<const HIDDEN: usize>(trunk: &[Floats<HIDDEN>], recipe: &Recipe) -> Floats<HIDDEN> {
    let mut hidden = Floats::ZERO;
    for &input in &recipe.inputs {
        hidden.add(&trunk[input as usize]);
    }
    hidden
}

vectorised! {
    /// Makes the row of each recipe.
    pub fn generate<const HIDDEN: usize, const WIDTH: usize>(
        trunk: &[Floats<HIDDEN>],
        outlet: &[Floats<WIDTH>],
        recipes: &[Recipe],
        rows: &mut [Floats<WIDTH>],
    ) {
        for (row, recipe) in rows.iter_mut().zip(recipes) {
            let mut values = Floats::ZERO;
            values.add_weighed(outlet, &hidden(trunk, recipe).gated().0);
            *row = values;
        }
    }
}

vectorised! {
    /// From the gradients of those rows, sets the outlet's gradient and adds to the trunk's.
    pub fn pass_back<const HIDDEN: usize, const WIDTH: usize>(
        trunk: &[Floats<HIDDEN>],
        of_trunk: &mut [Floats<HIDDEN>],
        outlet: &mut Matrix<WIDTH>,
        recipes: &[Recipe],
        of_rows: &[Floats<WIDTH>],
    ) {
        let columns: [Floats<HIDDEN>; WIDTH] = Floats::transposed(&outlet.rows);
        let mut of_columns = [Floats::<HIDDEN>::ZERO; WIDTH];
        let mut products = [Floats::<HIDDEN>::ZERO; BLOCK];
        for (recipes, gradients) in recipes.chunks(BLOCK).zip(of_rows.chunks(BLOCK)) {
            for (place, (recipe, gradient)) in recipes.iter().zip(gradients).enumerate() {
                let (hidden, mut of_products) = (hidden(trunk, recipe), Floats::ZERO);
                products[place] = hidden.gated();
                of_products.add_weighed(&columns, &gradient.0);
                let of_hidden = hidden.ungate(&of_products);
                for &input in &recipe.inputs {
                    of_trunk[input as usize].add(&of_hidden);
                }
            }
            for (column, sum) in of_columns.iter_mut().enumerate() {
                let factor = |place| gradients.get(place).map_or(0.0, |it: &Floats<WIDTH>| it.0[column]);
                sum.add_weighed(&products, &from_fn::<_, BLOCK, _>(factor));
            }
        }
        outlet.gradient.copy_from_slice(&Floats::transposed(&of_columns));
    }
}
