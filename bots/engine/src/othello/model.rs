//! The trained evaluation as it is fitted and stored.
//!
//! Each pattern has a generator, which gives [`CHANNELS`] values for its contents as either
//! side sees them. An octant sums its patterns' values and gates the sum. The octants' products
//! are added up, and weighed by a second layer that also knows both sides' mobility.
//!
//! All but the generators is the head. Each of its weights is a smooth function of the phase:
//! a [`Vector`] of coefficients, multiplied by the phase's [`basis`].

use super::patterns::{ENTRIES, PATTERNS, TRIPLE_STATES};
use super::probcut::Forecasts;
use crate::nnue::gates::{LANES, OUTPUTS};
use crate::nnue::matrices::{Matrices, Part};
use crate::nnue::phases::{polynomials, Vector, COMPONENTS};
use crate::support::packing::Coder;

/// The size of a generator's hidden layer.
pub const HIDDEN: usize = 96;
/// The values that a generator gives for one side's view.
pub const CHANNELS: usize = LANES / 2;
/// The number of legal moves counts up to one less than this.
pub const MOVE_COUNTS: usize = 20;

// The head's rows. An octant's bias comes first: the mover's view, and then the other's.
/// The second layer's weights for each product, in the same order.
pub const PRODUCT_ROWS: usize = 2;
/// The second layer's bias for the mover's number of moves, and then for the opponent's.
pub const MOBILITY_ROWS: usize = PRODUCT_ROWS + LANES;
pub const HEAD_ROWS: usize = MOBILITY_ROWS + 2 * MOVE_COUNTS;
/// What an output of the second layer is worth.
pub const OUTPUT_DISCS: f32 = 4.0;

/// What a weights file says of itself.
pub const SHAPE: [usize; 2] = [ENTRIES, HIDDEN];

/// What each coefficient is multiplied by when so many squares are empty.
pub fn basis(empties: u32) -> Vector {
    // From -1 at the end of the game to 1 at its start.
    let t = empties.min(58) as f32 / 29.0 - 1.0;
    polynomials(t, 1.0 - (empties % 2 * 2) as f32)
}

/// Every part, in stored order: each generator's inputs and outputs, and then the head,
/// whose rows hold each component's coefficients in turn.
pub fn parts() -> Vec<Part> {
    let mut parts = Vec::new();
    for pattern in &PATTERNS {
        parts.push(Part::new(
            pattern.triples.len() * TRIPLE_STATES,
            HIDDEN,
            1.0,
        ));
        parts.push(Part::new(HIDDEN, CHANNELS, 16.0));
    }
    parts.push(Part::new(HEAD_ROWS, COMPONENTS * OUTPUTS, 8.0));
    parts
}

/// Every stored number.
#[derive(Clone)]
pub struct Model {
    pub matrices: Matrices,
    /// Multi-ProbCut's fits, all zero for none: of a forecast's standard error, and of what a
    /// deep search adds to a forecast on average.
    pub forecasts: [Forecasts; 2],
}

impl Model {
    /// A model that scores every board as even.
    pub fn zero(parts: &[Part]) -> Self {
        Self {
            matrices: Matrices::zero(parts),
            forecasts: Default::default(),
        }
    }

    /// Passes the whole model through a coder, in either direction.
    pub async fn transcode(&mut self, parts: &[Part], coder: &mut impl Coder) {
        let terms = self.forecasts.as_flattened_mut().as_flattened_mut();
        self.matrices.transcode(parts, terms, coder).await
    }
}
