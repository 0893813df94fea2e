//! Multi-ProbCut's model: how well a shallow search forecasts a deep one.

use super::evaluation::DISC;

/// The number of terms in the model of a forecast's standard error.
pub const SPREAD_TERMS: usize = 5;
/// The model's coefficients are stored in this fraction of a disc.
pub const SPREAD_UNIT: f32 = 1.0 / 1024.0;

/// The depth of the search that forecasts one to `depth`.
pub fn probe_depth(empties: u32, depth: u32) -> u32 {
    if depth < empties {
        depth / 4 * 2 + depth % 2
    } else {
        depth.saturating_sub(11) / 2
    }
}

/// The terms whose weighted sum is the standard error of a `probe` as a forecast of `depth`.
pub fn spread_terms(empties: u32, depth: u32, probe: u32) -> [f32; SPREAD_TERMS] {
    let (phase, probed) = (empties as f32 / 30.0, (probe as f32).sqrt());
    if depth < empties {
        [1.0, phase, phase * phase, (depth as f32).sqrt(), probed]
    } else {
        // The endgame is fitted where it can be solved, and must extend beyond that.
        [1.0, phase.sqrt(), 0.0, 0.0, probed]
    }
}

/// For each number of empty squares and each depth, the standard errors of the static
/// estimate and of the probe. `coefficients` are the midgame's, then the endgame's.
pub fn spread_table(coefficients: &[[i32; SPREAD_TERMS]; 2]) -> Box<[[[i16; 2]; 64]; 64]> {
    let mut table = Box::new([[[0; 2]; 64]; 64]);
    for empties in 0..64 {
        for depth in 0..=empties {
            let model = coefficients[(depth == empties) as usize];
            table[empties as usize][depth as usize] =
                [0, probe_depth(empties, depth)].map(|probe| {
                    let terms = spread_terms(empties, depth, probe).into_iter().zip(model);
                    let discs: f32 = terms.map(|(term, c)| term * c as f32 * SPREAD_UNIT).sum();
                    (discs.max(0.5) * DISC as f32) as i16
                });
        }
    }
    table
}
