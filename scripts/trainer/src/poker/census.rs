//! Counts exactly what a draw can become, without going through the draws.
//!
//! For each set of up to three cards, the census holds how many hands of each kind contain it.
//! Inclusion and exclusion then give the hands that share just the kept cards with a dealt hand.

use plyground_engine::poker::Cards;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[usize; 53]; 6] = {
    let mut table = [[0; 53]; 6];
    table[0] = [1; 53];
    let mut entry = 53;
    while entry < 6 * 53 {
        let (k, n) = (entry / 53, entry % 53);
        if n > 0 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
        }
        entry += 1;
    }
    table
};

/// The largest sets whose counts are stored. A set of four is in only 48 hands.
const STORED: usize = 3;

/// The place of a set of `size` cards among all the sets of that size.
fn place(set: Cards, size: usize) -> usize {
    let terms = set.iter().zip((1..=size).rev());
    terms.map(|(card, k)| CHOOSE[k][card.number()]).sum()
}

/// Every five-card hand, sorted into kinds.
pub struct Census {
    kinds: usize,
    kind_of_hand: Vec<u16>,
    /// By the size of a set, a row of `kinds` counts for each set.
    counts: [Vec<i32>; STORED + 1],
}

impl Census {
    /// `kind` gives each hand a number below `kinds`.
    pub fn take(kinds: usize, mut kind: impl FnMut(Cards) -> usize) -> Self {
        let mut kind_of_hand = vec![0; CHOOSE[5][52]];
        let mut counts = [0, 1, 2, 3].map(|size| vec![0; CHOOSE[size][52] * kinds]);
        Cards::DECK.for_each_choice(5, Cards::NONE, &mut |hand| {
            let kind = kind(hand);
            kind_of_hand[place(hand, 5)] = kind as u16;
            hand.for_each_choice(STORED, Cards::NONE, &mut |set| {
                counts[STORED][place(set, STORED) * kinds + kind] += 1;
            });
        });
        for size in (0..STORED).rev() {
            counts[size] = counts_of_smaller_sets(&counts[size + 1], size, kinds);
        }
        Self {
            kinds,
            kind_of_hand,
            counts,
        }
    }

    /// The kind of a five-card hand.
    pub fn kind(&self, hand: Cards) -> usize {
        self.kind_of_hand[place(hand, 5)].into()
    }

    /// For each choice of cards to keep from `hand`, as in [`Cards::at_places`], the number of
    /// draws that end in each kind. Keeping none counts the hands that an opponent may hold.
    pub fn draws(&self, hand: Cards) -> [Vec<i32>; 32] {
        let mut rows = std::array::from_fn(|places| self.containing(hand.at_places(places)));
        for bit in [1, 2, 4, 8, 16] {
            for places in (0..32).filter(|places| places & bit == 0) {
                let (without, with) = rows.split_at_mut(places + bit);
                for (count, excluded) in without[places].iter_mut().zip(&with[0]) {
                    *count -= excluded;
                }
            }
        }
        rows
    }

    fn containing(&self, set: Cards) -> Vec<i32> {
        let size = set.count();
        if size <= STORED {
            return self.counts[size][place(set, size) * self.kinds..][..self.kinds].to_vec();
        }
        let mut row = vec![0; self.kinds];
        let others = Cards::DECK.without(set);
        others.for_each_choice(5 - size, set, &mut |hand| row[self.kind(hand)] += 1);
        row
    }
}

/// A hand that contains a set of `size` contains `5 - size` of the sets one card larger.
fn counts_of_smaller_sets(larger: &[i32], size: usize, kinds: usize) -> Vec<i32> {
    let mut counts = vec![0; CHOOSE[size][52] * kinds];
    Cards::DECK.for_each_choice(size + 1, Cards::NONE, &mut |set| {
        let row = &larger[place(set, size + 1) * kinds..][..kinds];
        set.for_each_choice(size, Cards::NONE, &mut |smaller| {
            let totals = &mut counts[place(smaller, size) * kinds..];
            totals
                .iter_mut()
                .zip(row)
                .for_each(|(total, count)| *total += count);
        });
    });
    counts
        .iter()
        .map(|count| count / (5 - size) as i32)
        .collect()
}

/// The counts as chances.
pub fn chances(counts: &[i32]) -> Vec<f32> {
    let total = counts.iter().sum::<i32>() as f32;
    counts.iter().map(|&count| count as f32 / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use plyground_engine::poker::Evaluator;

    #[test]
    fn counts_agree_with_going_through_every_draw() {
        let category = |hand| Evaluator::shared().rate_set(hand).category() as usize;
        let hand = Cards::parse("Ks Kd 9s 7s 2s").unwrap();
        for (places, counted) in Census::take(9, category).draws(hand).iter().enumerate() {
            let kept = hand.at_places(places);
            let mut expected = [0; 9];
            let unseen = Cards::DECK.without(hand);
            unseen.for_each_choice(5 - kept.count(), kept, &mut |it| {
                expected[category(it)] += 1
            });
            assert_eq!(counted[..], expected, "keeping {kept}");
        }
    }
}
