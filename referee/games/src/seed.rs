//! Seeds. A run has one, and all its chance comes from it by one-way steps,
//! so nothing that a player sees leads back to the cards.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 128 bits, written as a decimal number or as `0x` and hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u128);

impl Seed {
    /// A seed from the operating system.
    pub fn random() -> anyhow::Result<Seed> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|e| anyhow::anyhow!("no random seed: {e}"))?;
        Ok(Seed(u128::from_le_bytes(bytes)))
    }

    /// The `index`th seed for a `purpose`. It tells nothing of this seed, or of its other children.
    pub fn derive(self, purpose: &str, index: u64) -> Seed {
        let hash = Sha256::new()
            .chain_update(self.0.to_le_bytes())
            .chain_update(index.to_le_bytes())
            .chain_update(purpose)
            .finalize();
        Seed(u128::from_le_bytes(std::array::from_fn(|i| hash[i])))
    }

    /// The number that a player of this game may know. It fits a signed 32-bit integer.
    pub fn for_player(self, index: u64) -> u32 {
        self.derive("player", index).0 as u32 >> 1
    }

    /// Dice whose past throws do not foretell the next.
    pub fn dice(self) -> Dice {
        Dice {
            seed: self,
            thrown: 0,
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u64::try_from(self.0) {
            Ok(small) => write!(f, "{small}"),
            Err(_) => write!(f, "{:#034x}", self.0),
        }
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Seed, String> {
        let number = match text.strip_prefix("0x") {
            Some(hex) => u128::from_str_radix(hex, 16),
            // Other tools hand out signed 64-bit seeds.
            None if text.starts_with('-') => text.parse::<i64>().map(|n| u128::from(n as u64)),
            None => text.parse(),
        };
        let expected = "a seed is a whole number of up to 128 bits, in decimal or after 0x";
        number.map(Seed).map_err(|_| expected.to_string())
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = String;

    fn try_from(text: String) -> Result<Seed, String> {
        text.parse()
    }
}

/// Random choices from a seed: SHA-256 of a counter.
#[derive(Clone, Debug)]
pub struct Dice {
    seed: Seed,
    thrown: u64,
}

impl Dice {
    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.thrown += 1;
        (self.seed.derive("throw", self.thrown).0 % bound as u128) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_reads_back_as_it_is_printed() {
        for seed in [Seed(0), Seed(5), Seed(1 << 64), Seed(u128::MAX)] {
            assert_eq!(seed.to_string().parse(), Ok(seed));
        }
        assert_eq!("-1".parse(), Ok(Seed(u64::MAX.into())));
        assert!("five".parse::<Seed>().is_err());
    }

    #[test]
    fn every_order_of_a_shuffle_is_as_likely() {
        let mut dice = Seed(1).dice();
        let mut counts = std::collections::HashMap::new();
        for _ in 0..3000 {
            let mut items = [0, 1, 2];
            dice.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(
            counts.values().all(|n| (430..570).contains(n)),
            "{counts:?}"
        );
    }
}
