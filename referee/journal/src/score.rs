//! A seat's score, which only an external referee can make a fraction.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// Whole scores stay exact, however large they are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Score {
    Whole(i64),
    Fraction(f64),
}

impl Score {
    pub const ZERO: Score = Score::Whole(0);

    /// Reads `7`, `-1`, `12.5` or `1.0E7`.
    pub fn parse(word: &str) -> Option<Score> {
        let fraction = || word.parse().ok().filter(|it: &f64| it.is_finite());
        let whole = word.parse().ok().map(Score::Whole);
        // Adding 0 turns -0 into 0.
        whole.or_else(|| Some(Score::Fraction(fraction()? + 0.0)))
    }

    pub fn value(self) -> f64 {
        match self {
            Score::Whole(whole) => whole as f64,
            Score::Fraction(fraction) => fraction,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        match (self, other) {
            (Score::Whole(ours), Score::Whole(theirs)) => ours.cmp(theirs),
            _ => self.value().total_cmp(&other.value()),
        }
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Score) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Score {}

/// As the whole part, which leagues have stored in their fingerprints.
impl Hash for Score {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.value() as i64).hash(hasher);
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Whole(whole) => whole.fmt(f),
            Score::Fraction(fraction) => fraction.fmt(f),
        }
    }
}
