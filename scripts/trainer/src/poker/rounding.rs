//! Rounds a policy to whole percents, and spends the bundle's space where it matters.

use super::model::Model;
use plyground_engine::poker::{Blueprint, CERTAIN};

/// A row repeats the one before if that moves less than this share of all deals to other options,
const NEGLIGIBLE: f32 = 1e-7;
/// and less than this share of the row's own.
const SIMILAR: f32 = 0.5;

/// The policy as the bot stores it.
pub fn blueprint(model: &Model, policy: &[f32]) -> Blueprint {
    let mut blueprint = Blueprint::default();
    for player in 0..2 {
        let mut pending = vec![(model.tree.root(), model.tree.prior.clone())];
        while let Some((node, reach)) = pending.pop() {
            let Some(decision) = model.tree.decision(node) else {
                continue;
            };
            let children = decision.children.iter().copied();
            if decision.player == player {
                let chances = &policy[decision.span.clone()];
                round_table(model, node, chances, &reach, &mut blueprint);
                pending.extend(children.zip(model.tree.split(decision, &reach, chances)));
            } else {
                // The opponent may steer towards any weak spot, so its chances do not count.
                pending.extend(children.map(|child| (child, reach.clone())));
            }
        }
    }
    blueprint
}

fn round_table(model: &Model, node: usize, chances: &[f32], reach: &[f32], into: &mut Blueprint) {
    let round = &model.rounds[node];
    let (hands, width) = (reach.len(), chances.len() / reach.len());
    let mut row = vec![0; width];
    row[0] = CERTAIN;
    for (hand, stored) in into.table_mut(round).chunks_mut(width).enumerate() {
        let wanted: Vec<f32> = chances[hand..].iter().step_by(hands).copied().collect();
        let moved = distance(&row, &wanted);
        let matters = moved * reach[hand] > NEGLIGIBLE;
        if model.deck.examples(round)[hand].is_some() && (matters || moved > SIMILAR) {
            row = whole_parts(&wanted, if matters { CERTAIN } else { 1 });
        }
        stored.copy_from_slice(&row);
    }
}

/// The share of a hand's play that differs between a stored row and the wanted chances.
fn distance(row: &[u8], wanted: &[f32]) -> f32 {
    let gap = |(&stored, wanted): (&u8, &f32)| f32::from(stored) / f32::from(CERTAIN) - wanted;
    row.iter().zip(wanted).map(gap).map(f32::abs).sum::<f32>() / 2.0
}

/// The nearest row that is made of `parts` equal parts.
fn whole_parts(wanted: &[f32], parts: u8) -> Vec<u8> {
    let mut row = vec![0; wanted.len()];
    for _ in 0..parts {
        let owed = |option: usize| wanted[option] * f32::from(CERTAIN) - f32::from(row[option]);
        let neediest = (0..row.len()).max_by(|&a, &b| owed(a).total_cmp(&owed(b)));
        row[neediest.unwrap_or(0)] += CERTAIN / parts;
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_rows_add_up_and_drop_slips() {
        assert_eq!(whole_parts(&[0.336, 0.333, 0.331], CERTAIN), [34, 33, 33]);
        assert_eq!(whole_parts(&[0.001, 0.999], CERTAIN), [0, 100]);
        assert_eq!(whole_parts(&[0.3, 0.4, 0.3], 1), [0, 100, 0]);
    }
}
