//! The totals of one pairing, from its first player's side.

use plyground_stats::{ChipTally, Decision, Encounter, Estimate, Ladder, Sample, Sprt};

use super::repeats::Variety;
use super::round::{head_to_head, solo_leg, Leg, Points};
use super::solo::SoloScores;
use plyground_journal::{Contest, Plan};

/// An SPRT gives up after this many rounds in a row that repeat earlier ones.
pub const MOST_REPEATS_IN_A_ROW: u64 = 20;

#[derive(Default)]
pub struct Duel {
    pub players: [usize; 2],
    contest: Contest,
    sprt: Option<Sprt>,
    /// Losses, draws and wins: of games, or in a solo contest of seeds.
    pub games: [u64; 3],
    /// The same, over games that repeat no other.
    pub distinct: [u64; 3],
    /// The same, over games whose round is not whole.
    singles: [u64; 3],
    /// The first player's points in each seat.
    pub by_seat: Vec<Points>,
    /// Whole rounds by its half points. With two seats, this is the pentanomial.
    pub rounds: Vec<u64>,
    distinct_rounds: u64,
    repeats_in_a_row: u64,
    pub scored: u64,
    pub void: u64,
    pub decision: Option<Decision>,
    /// Whether the SPRT gave up, since the games only repeat.
    pub stalled: bool,
    pub solo: SoloScores,
    chips_by_pair: ChipTally,
    chips_by_game: ChipTally,
}

impl Duel {
    pub(super) fn new(players: [usize; 2], plan: &Plan) -> Duel {
        let seats = plan.contest.seats;
        Duel {
            players,
            contest: plan.contest,
            sprt: plan.sprt,
            by_seat: vec![Points::default(); seats],
            rounds: vec![0; 2 * seats + 1],
            ..Duel::default()
        }
    }

    pub(super) fn add_game(&mut self, leg: &Leg, is_new: bool) {
        self.scored += 1;
        if self.contest.is_solo() {
            return;
        }
        let [first, second] = self.players;
        let result = leg.result(first, |player| player == second);
        self.games[result] += 1;
        self.singles[result] += 1;
        self.distinct[result] += u64::from(is_new);
        for seat in leg.seats_of(first) {
            self.by_seat[seat] += leg.points(seat, second);
        }
        let (chips, hands) = self.chips_in(leg);
        self.chips_by_game.add(chips, hands);
    }

    /// Takes a whole round, each of whose games has been added.
    pub(super) fn add_round(&mut self, legs: &[Leg], is_new: bool) {
        let points = head_to_head(&self.contest, legs, self.players);
        // Every round of a pairing has as many comparisons.
        self.rounds.resize(2 * points.comparisons as usize + 1, 0);
        self.rounds[points.halves as usize] += 1;
        self.distinct_rounds += u64::from(is_new);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        let [first, second] = self.players;
        if let Some((a, b)) = solo_leg(legs, first).zip(solo_leg(legs, second)) {
            self.games[points.halves as usize] += 1;
            self.by_seat[0] += points;
            self.solo.add(&self.contest, [a, b], self.variety());
            return;
        }
        let (mut chips, mut hands) = (0_i64, 0);
        for leg in legs {
            self.singles[leg.result(first, |player| player == second)] -= 1;
            let (won, played) = self.chips_in(leg);
            (chips, hands) = (chips.saturating_add(won), hands + played);
        }
        self.chips_by_pair.add(chips, hands);
    }

    /// Ends the pairing if its SPRT can decide now, or never will.
    pub(super) fn test(&mut self) {
        self.decision = self.sprt.and_then(|sprt| sprt.decide_on(self.sample()));
        self.stalled = self.decision.is_none() && self.repeats_in_a_row >= MOST_REPEATS_IN_A_ROW;
    }

    pub fn is_closed(&self) -> bool {
        self.decision.is_some() || self.stalled
    }

    pub fn round_count(&self) -> u64 {
        self.rounds.iter().sum()
    }

    pub fn distinct_count(&self) -> u64 {
        self.distinct.iter().sum()
    }

    pub fn variety(&self) -> Variety {
        Variety {
            all: self.round_count(),
            distinct: self.distinct_rounds,
        }
    }

    pub fn points(&self) -> Points {
        self.by_seat.iter().copied().sum()
    }

    pub fn estimate(&self) -> Estimate {
        self.without_false_confidence(Estimate::from_sample(self.sample()))
    }

    /// By games, over those that repeat no other.
    pub fn distinct_estimate(&self) -> Estimate {
        self.without_false_confidence(Estimate::from_counts(&self.distinct))
    }

    /// `None` without an SPRT, or before the first whole round.
    pub fn llr(&self) -> Option<f64> {
        let sprt = self.sprt.filter(|_| self.round_count() > 0)?;
        Some(sprt.llr_of(self.sample()))
    }

    pub fn hands(&self) -> u64 {
        self.chips_by_game.hands()
    }

    /// Chips a hand and its error, from pairs. A lone game gives a rate, and no error.
    pub fn chips(&self) -> (Option<f64>, Option<f64>) {
        let rate = self.chips_by_pair.per_hand();
        (
            rate.or(self.chips_by_game.per_hand()),
            self.chips_by_pair.error(),
        )
    }

    /// Adds its pairs, and its games that are in no pair. The game has to have two seats.
    pub(super) fn add_to(&self, ladder: &mut Ladder) {
        for (games, counts) in [(2, &self.rounds[..]), (1, &self.singles)] {
            for (half_points, &times) in (0..).zip(counts) {
                let encounter = Encounter {
                    players: self.players,
                    games,
                    half_points,
                };
                ladder.add(&[encounter], times);
            }
        }
    }

    fn sample(&self) -> Sample<'_> {
        Sample {
            counts: &self.rounds,
            games_each: self.contest.seats as f64,
            weight: self.variety().weight(),
        }
    }

    fn without_false_confidence(&self, estimate: Estimate) -> Estimate {
        match self.variety().allows_an_interval() {
            true => estimate,
            false => Estimate {
                elo: estimate.elo,
                ..Estimate::default()
            },
        }
    }

    fn chips_in(&self, leg: &Leg) -> (i64, u64) {
        let own = leg.chips.zip(leg.seats_of(self.players[0]).next());
        own.map_or((0, 0), |(chips, seat)| {
            (chips.net[seat], chips.hands.into())
        })
    }
}
