//! Ratings from rounds that seat any players together, however unevenly they have met.
//!
//! Every two players at a table make a Bradley-Terry comparison. The errors take the round as
//! the sample (the sandwich estimate), and so allow for draws and shared openings.

use std::collections::BTreeMap;

use super::chains::Chains;
use super::fit::{add_scaled, expected, Fit, Matrix, Total};
use super::{Pairs, ELO_PER_LOGIT, Z_95};

/// Before any game, a player is taken to lie this far from the rest.
const PRIOR_DEVIATION_ELO: f64 = 1000.0;
const PRIOR: f64 = (ELO_PER_LOGIT / PRIOR_DEVIATION_ELO) * (ELO_PER_LOGIT / PRIOR_DEVIATION_ELO);
/// A few rounds can agree by chance, so the scatter that the model expects of this many is added.
const ASSUMED_ROUNDS: f64 = 2.0;
/// A smaller variance is only rounding: the results did not vary.
const LEAST_VARIANCE: f64 = 1e-10;

/// How two different players did against each other in a round, from the first one's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Encounter {
    pub players: [usize; 2],
    /// The times that they were compared.
    pub games: u64,
    /// 2 for each time that the first was ahead, and 1 for each tie.
    pub half_points: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of its 95% interval, unless the results do not vary.
    pub error: Option<f64>,
    /// Ratings compare only within a group. They count from 0, which has the last player.
    pub group: usize,
}

/// The ratings of a tournament, which are all of one group.
pub struct Ratings {
    pub players: Vec<Rating>,
    /// Whether a draw was added to every pairing, since some rating was infinite.
    pub padded: bool,
}

/// The rounds played so far.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// The worth of one comparison. Those of one table overlap, so at a large one it is less.
    weight: f64,
    /// The games and the half points of every two players who have met.
    totals: Pairs<[u64; 2]>,
    /// Each distinct round, and how often it came.
    rounds: BTreeMap<Vec<Encounter>, u64>,
}

impl Ladder {
    /// For games of so many seats.
    pub fn new(seats: usize) -> Ladder {
        Ladder {
            weight: 3.0 / (seats.max(2) + 1) as f64,
            totals: Pairs::default(),
            rounds: BTreeMap::new(),
        }
    }

    /// Adds a round, so many times.
    pub fn add(&mut self, round: &[Encounter], times: u64) {
        for encounter in round.iter().filter(|it| times * it.games > 0) {
            let [a, b] = encounter.players;
            let [games, half_points] = self.totals.entry([a.min(b), a.max(b)]);
            *games += times * encounter.games;
            *half_points += times
                * match a < b {
                    true => encounter.half_points,
                    false => 2 * encounter.games - encounter.half_points,
                };
        }
        *self.rounds.entry(round.to_vec()).or_default() += times;
    }

    /// The Elo of `count` players, without the errors. One that has not played has 0, the mean.
    pub fn elos(&self, count: usize) -> Vec<f64> {
        let strengths = Fit::new(count, &self.totals(0.0), PRIOR).strengths;
        strengths.iter().map(|it| ELO_PER_LOGIT * it).collect()
    }

    /// Rates those of `count` players that have played, with a weak prior that keeps a perfect
    /// score finite. Each group's mean is 0, leaving out any players that the results do not
    /// bound, such as one who has always lost.
    pub fn ratings(&self, count: usize) -> Vec<Option<Rating>> {
        let mut totals = self.totals(0.0);
        let chains = Chains::new(count, &totals);
        let (mut group_of, mut is_bounded) = (vec![None; count], vec![false; count]);
        let mut centres = Vec::new();
        for (number, group) in chains.groups().into_iter().enumerate() {
            let circle = chains.largest_circle(&group);
            group.iter().for_each(|&it| group_of[it] = Some(number));
            circle.iter().for_each(|&it| is_bounded[it] = true);
            centres.push(if circle.is_empty() { group } else { circle });
        }
        let counts = |[a, b]: [usize; 2]| group_of[a] == group_of[b];
        totals.retain(|total| counts(total.players));
        let fit = Fit::new(count, &totals, PRIOR);
        let centred = |values: &[f64]| -> Vec<f64> {
            let means: Vec<f64> = centres.iter().map(|it| mean(values, it)).collect();
            let each = values.iter().zip(&group_of);
            each.map(|(value, group)| group.map_or(0.0, |it| value - means[it]))
                .collect()
        };
        let levers: Matrix = fit.covariance().iter().map(|row| centred(row)).collect();
        let (mut variances, rounds) = self.scatter(&fit, &levers, counts);
        for (player, lever) in levers.iter().enumerate() {
            let share = match is_bounded[player] {
                true => (ASSUMED_ROUNDS / rounds[player]).min(ASSUMED_ROUNDS),
                false => 1.0,
            };
            let assumed = PRIOR + share * (fit.information[player] - PRIOR);
            add_squares(&mut variances, assumed, lever);
        }
        let strengths = centred(&fit.strengths);
        let rate = |it: usize| Some(Rating::new(strengths[it], variances[it], group_of[it]?));
        (0..count).map(rate).collect()
    }

    /// The same, if all the players are in one group.
    pub fn ratings_of_all(&self, count: usize) -> Option<Ratings> {
        let ratings = self.ratings(count).into_iter();
        let in_first_group = ratings.map(|it| it.filter(|rating| rating.group == 0));
        Some(Ratings {
            players: in_first_group.collect::<Option<_>>()?,
            padded: false,
        })
    }

    /// Ratings with no prior, around a mean of 0. `None` if the games do not connect the players.
    pub fn likeliest_ratings(&self, count: usize) -> Option<Ratings> {
        let all = Vec::from_iter(0..count);
        let bounds_all = |totals: &[Total]| Chains::new(count, totals).largest_circle(&all) == all;
        let padded = !bounds_all(&self.totals(0.0));
        let totals = Some(self.totals(padded.into())).filter(|it| bounds_all(it))?;
        let fit = Fit::new(count, &totals, 0.0);
        let mut levers = fit.covariance();
        for row in &mut levers {
            let mean = mean(row, &all);
            row.iter_mut().for_each(|cell| *cell -= mean);
        }
        let variances = match padded {
            true => all.iter().map(|&it| levers[it][it]).collect(),
            false => self.scatter(&fit, &levers, |_| true).0,
        };
        let rate = |&it: &usize| Rating::new(fit.strengths[it], variances[it], 0);
        let players = all.iter().map(rate).collect();
        Some(Ratings { players, padded })
    }

    fn totals(&self, added_draws: f64) -> Vec<Total> {
        let total = |(players, [games, half_points]): ([usize; 2], [u64; 2])| Total {
            players,
            games: self.weight * games as f64 + added_draws,
            points: (self.weight * half_points as f64 + added_draws) / 2.0,
        };
        self.totals.iter().map(total).collect()
    }

    /// The variance that the rounds' surprises give each rating, and each player's rounds. A row of
    /// `levers` says how far a point of that player's moves each rating.
    fn scatter(
        &self,
        fit: &Fit,
        levers: &Matrix,
        counts: impl Fn([usize; 2]) -> bool,
    ) -> (Vec<f64>, Vec<f64>) {
        let [mut variances, mut rounds, mut moves] = [(); 3].map(|()| vec![0.0; levers.len()]);
        for (round, &times) in &self.rounds {
            let mut surprises = BTreeMap::<usize, f64>::new();
            for it in round.iter().filter(|it| it.games > 0 && counts(it.players)) {
                let due = it.games as f64 * expected(&fit.strengths, it.players);
                let surprise = self.weight * (it.half_points as f64 / 2.0 - due);
                *surprises.entry(it.players[0]).or_default() += surprise;
                *surprises.entry(it.players[1]).or_default() -= surprise;
            }
            moves.fill(0.0);
            for (player, surprise) in surprises {
                rounds[player] += times as f64;
                add_scaled(&mut moves, surprise, &levers[player]);
            }
            add_squares(&mut variances, times as f64, &moves);
        }
        (variances, rounds)
    }
}

impl Rating {
    fn new(strength: f64, variance: f64, group: usize) -> Rating {
        Rating {
            elo: ELO_PER_LOGIT * strength,
            error: (variance > LEAST_VARIANCE).then(|| Z_95 * ELO_PER_LOGIT * variance.sqrt()),
            group,
        }
    }
}

fn mean(values: &[f64], places: &[usize]) -> f64 {
    places.iter().map(|&it| values[it]).sum::<f64>() / places.len() as f64
}

fn add_squares(sums: &mut [f64], factor: f64, values: &[f64]) {
    let each = sums.iter_mut().zip(values);
    each.for_each(|(sum, value)| *sum += factor * value * value);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add_pairs(ladder: &mut Ladder, players: [usize; 2], pairs: [u64; 5]) {
        for (half_points, times) in (0..).zip(pairs) {
            let pair = Encounter {
                players,
                games: 2,
                half_points,
            };
            ladder.add(&[pair], times);
        }
    }

    fn ladder(pairings: &[([usize; 2], [u64; 5])]) -> Ladder {
        let mut ladder = Ladder::new(2);
        (pairings.iter()).for_each(|&(players, pairs)| add_pairs(&mut ladder, players, pairs));
        ladder
    }

    fn three_players() -> Ladder {
        ladder(&[
            ([0, 1], [34, 54, 63, 64, 75]),
            ([1, 2], [10, 30, 90, 60, 90]),
            ([2, 0], [120, 70, 40, 20, 5]),
        ])
    }

    fn distance(a: &Rating, b: &Rating) -> f64 {
        (a.elo - b.elo).abs() + (a.error.unwrap() - b.error.unwrap()).abs()
    }

    #[test]
    fn two_players_split_the_elo_and_the_error_of_their_match() {
        let ladder = ladder(&[([0, 1], [34, 54, 63, 64, 75])]);
        let Rating { elo, error, .. } = ladder.likeliest_ratings(2).unwrap().players[0];
        assert!((2.0 * elo - 55.5798).abs() < 1e-3, "{elo}");
        assert!((2.0 * error.unwrap() - 27.65).abs() < 0.1, "{error:?}");
    }

    #[test]
    fn odds_multiply_along_a_chain() {
        let links = (1..60).map(|it| ([it - 1, it], [100, 0, 0, 0, 200]));
        let ratings = ladder(&Vec::from_iter(links))
            .likeliest_ratings(60)
            .unwrap();
        for (rating, place) in ratings.players.iter().zip(0..) {
            let expected = (29.5 - f64::from(place)) * ELO_PER_LOGIT * 2_f64.ln();
            assert!((rating.elo - expected).abs() < 1e-6, "{rating:?}");
        }
        assert!(!ratings.padded);
    }

    #[test]
    fn without_a_prior_a_perfect_score_is_padded_and_a_stranger_is_not_rated() {
        let ladder = ladder(&[([0, 1], [0, 0, 0, 0, 2500]), ([1, 2], [2, 0, 1, 0, 2])]);
        let ratings = ladder.likeliest_ratings(3).unwrap();
        let is_finite = |it: &Rating| it.elo.is_finite() && it.error.unwrap().is_finite();
        assert!(ratings.padded && ratings.players.iter().all(is_finite));
        assert!(ladder.likeliest_ratings(4).is_none());
    }

    #[test]
    fn many_pairs_outweigh_the_prior() {
        let expected = three_players().likeliest_ratings(3).unwrap().players;
        for (rating, expected) in three_players().ratings(3).iter().zip(expected) {
            assert!(distance(&rating.unwrap(), &expected) < 0.2, "{rating:?}");
        }
    }

    #[test]
    fn only_players_whom_the_results_compare_share_a_group() {
        let (close, sweep) = ([10, 20, 30, 20, 15], [0, 0, 0, 0, 50]);
        let groups = |bridges: &[([usize; 2], [u64; 5])]| {
            let ratings =
                ladder(&[&[([0, 1], close), ([3, 4], close)], bridges].concat()).ratings(5);
            [0, 1, 3, 4].map(|it| ratings[it].unwrap().group)
        };
        assert_eq!(groups(&[]), [1, 1, 0, 0]);
        assert_eq!(groups(&[([0, 2], sweep), ([3, 2], sweep)]), [1, 1, 0, 0]);
        assert_eq!(groups(&[([2, 0], sweep), ([2, 3], sweep)]), [1, 1, 0, 0]);
        assert_eq!(groups(&[([3, 2], sweep), ([2, 0], sweep)]), [0; 4]);
        assert_eq!(groups(&[([3, 0], sweep)]), [0; 4]);

        let alone = ladder(&[([0, 1], close)]).ratings(2)[0].unwrap();
        let both = ladder(&[([0, 1], close), ([2, 3], sweep)]);
        assert!(distance(&both.ratings(4)[0].unwrap(), &alone) < 1e-6);
        assert!(both.ratings_of_all(4).is_none());
    }

    #[test]
    fn a_player_who_always_loses_or_never_plays_leaves_the_others_alone() {
        let mut ladder = three_players();
        let before = ladder.ratings(3);
        add_pairs(&mut ladder, [3, 2], [50, 0, 0, 0, 0]);
        let after = ladder.ratings(5);
        for (old, new) in before.iter().flatten().zip(after.iter().flatten()) {
            assert!(distance(old, new) < 0.3);
        }
        let loser = after[3].unwrap();
        assert!(loser.elo < -800.0 && loser.error > Some(400.0), "{loser:?}");
        assert_eq!(after[4], None);
    }

    #[test]
    fn one_even_pair_leaves_a_newcomer_unsure() {
        let mut ladder = three_players();
        add_pairs(&mut ladder, [3, 1], [0, 0, 1, 0, 0]);
        assert!(ladder.ratings(4)[3].unwrap().error > Some(300.0));
    }

    #[test]
    fn a_perfect_score_between_two_is_finite_and_centred() {
        let mut ladder = Ladder::new(2);
        assert_eq!(ladder.ratings(2), [None, None]);
        add_pairs(&mut ladder, [0, 1], [0, 0, 0, 0, 20]);
        let [winner, loser] = [0, 1].map(|player| ladder.ratings(2)[player].unwrap());
        assert!(winner.elo > 300.0 && (winner.elo + loser.elo).abs() < 1e-6);
        assert!(winner.error.unwrap().is_finite());
    }
}
