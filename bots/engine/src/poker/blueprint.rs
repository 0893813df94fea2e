//! The trained strategy: a table of chances for each public state, and its packed form.

use super::abstraction::{table_size, BUCKETS, CLASSES, PLANS};
use super::rules::{Round, Variant};
use crate::support::checksum;
use crate::support::packing::{BitModel, Coder, Decoder};
use std::collections::BTreeMap;

/// Made by `train poker strategy`: a line for each variant.
const PACKED: &str = include_str!("strategy.txt");

/// What a strategy file says of itself.
pub const SHAPE: [usize; 2] = [CLASSES, BUCKETS];

/// The chances of a decision's options add up to this.
pub const CERTAIN: u8 = 100;

/// A mixed strategy for one variant.
#[derive(Default)]
pub struct Blueprint {
    /// For each history, a row of chances for each class or bucket.
    tables: BTreeMap<u64, Vec<u8>>,
}

/// The models for one option's chance.
#[derive(Clone, Copy)]
struct ChanceModel {
    never: BitModel,
    all_that_is_left: BitModel,
    /// For each bit of the amount, by the bits before it. They learn which amounts are in use.
    amount: [BitModel; 128],
}

/// The levels of a chance in the row before: never, always, and four between.
const CONTEXTS: usize = 6;

/// The models for the rows of one width.
#[derive(Clone)]
struct RowModel {
    /// By how many rows before it were repeats, up to three, and by whether the last one mixed.
    repeats: [BitModel; 8],
    /// By the option and by its chance in the row before.
    chances: Vec<ChanceModel>,
}

impl Blueprint {
    /// The strategy that `best` plays.
    pub fn committed(variant: Variant) -> Self {
        Self::unpack(variant, checksum::weights(PACKED, SHAPE))
    }

    /// Reads the text of a strategy file.
    pub fn unpack(variant: Variant, text: &str) -> Self {
        let line = text.lines().nth(variant as usize).unwrap_or("");
        let mut blueprint = Self::default();
        blueprint.transcode(variant, &mut Decoder::new(line));
        blueprint
    }

    /// The variant's line of a strategy file.
    pub fn pack(mut self, variant: Variant) -> String {
        let mut encoder = crate::support::packing::Encoder::default();
        self.transcode(variant, &mut encoder);
        encoder.finish()
    }

    /// The chances at a decision, row after row. Each row must add up to [`CERTAIN`].
    pub fn table_mut(&mut self, round: &Round) -> &mut [u8] {
        let (rows, width) = table_size(round);
        let table = self.tables.entry(round.history());
        table.or_insert_with(|| vec![0; rows * width])
    }

    /// The chance of each option for one class or bucket.
    pub(super) fn chances(&self, round: &Round, row: usize) -> &[u8] {
        let width = table_size(round).1;
        &self.tables[&round.history()][row * width..][..width]
    }

    fn transcode(&mut self, variant: Variant, coder: &mut impl Coder) {
        let even = BitModel::default();
        let chance = ChanceModel {
            never: even,
            all_that_is_left: even,
            amount: [even; 128],
        };
        let row = RowModel {
            repeats: [even; 8],
            chances: vec![chance; PLANS * CONTEXTS],
        };
        let mut model = vec![row; PLANS + 1];
        let mut pending = vec![Round::start(variant)];
        while let Some(round) = pending.pop() {
            if !round.actions().is_empty() {
                let width = table_size(&round).1;
                transcode_table(self.table_mut(&round), width, coder, &mut model[width]);
            }
            pending.extend(round.actions().iter().flat_map(|&it| round.play(it)));
        }
    }
}

/// Neighbouring rows are hands of about the same strength, so most repeat the one before.
fn transcode_table(table: &mut [u8], width: usize, coder: &mut impl Coder, model: &mut RowModel) {
    let mut before = [0; PLANS];
    before[0] = CERTAIN;
    let mut repeats = 0;
    for row in table.chunks_mut(width) {
        let was_pure = before[..width].contains(&CERTAIN) as usize;
        if coder.bit(
            &mut model.repeats[2 * repeats + was_pure],
            *row == before[..width],
        ) {
            row.copy_from_slice(&before[..width]);
            repeats = 3.min(repeats + 1);
            continue;
        }
        let mut left = CERTAIN;
        for (option, chance) in row[..width - 1].iter_mut().enumerate() {
            let context = (before[option] > 0) as usize + before[option] as usize / 25;
            let model = &mut model.chances[option * CONTEXTS + context];
            *chance = transcode_chance(*chance, left, coder, model);
            left -= *chance;
        }
        row[width - 1] = left;
        before[..width].copy_from_slice(row);
        repeats = 0;
    }
}

fn transcode_chance(chance: u8, left: u8, coder: &mut impl Coder, model: &mut ChanceModel) -> u8 {
    if left == 0 || coder.bit(&mut model.never, chance == 0) {
        0
    } else if coder.bit(&mut model.all_that_is_left, chance == left) {
        left
    } else {
        let mut bits = 1;
        for place in (0..7).rev() {
            bits =
                2 * bits + coder.bit(&mut model.amount[bits], (chance >> place) & 1 == 1) as usize;
        }
        left.min(bits as u8 % 128)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_strategy_packs_back_to_its_own_text() {
        let repack = |variant| Blueprint::committed(variant).pack(variant) + "\n";
        let lines = repack(Variant::Poker) + &repack(Variant::Showdown);
        assert!(crate::tools::weights_file::with_checksum(&lines, SHAPE)
            .lines()
            .eq(PACKED.lines()));
    }
}
