//! Card removal: hands that share ranks are less likely to meet.
//!
//! Each kind of hand has a profile of its ranks. Two kinds meet as often as if they came from two
//! decks, times one less the scalar product of their profiles.

use crate::descent::{vectorised, Floats};
use plyground_engine::poker::Cards;
use plyground_engine::random::Rng;

/// A value for each rank, and three spare ones.
pub type Profile = Floats<16>;

/// A profile for each class, and then for each bucket.
pub type Profiles = [Vec<Profile>; 2];

/// By the cards held of a rank. The product of two is about how much rarer a rank in both
/// hands makes their meeting. They were chosen to lie close to the exact chances.
const BLOCKING: [f32; 5] = [0.0, 0.57, 1.08, 1.45, 1.6];

/// A hand's profile, before the average hand's is taken off.
pub fn of_hand(hand: Cards) -> Profile {
    let mut counts = [0; 16];
    hand.iter().for_each(|card| counts[card.rank()] += 1);
    Floats(counts.map(|count| BLOCKING[count]))
}

/// The profiles of kinds of hand, from their numbers of hands and the sums over those.
pub fn profiles(kinds: &[(f32, Profile)]) -> Vec<Profile> {
    let (mut average, hands) = (Profile::ZERO, kinds.iter().map(|kind| kind.0).sum::<f32>());
    (kinds.iter()).for_each(|(_, sum)| average.add_times(sum, 1.0 / hands));
    let centred = |&(hands, mut profile): &(f32, Profile)| {
        profile.add_times(&average, -hands);
        Floats(profile.0.map(|sum| sum / hands.max(f32::MIN_POSITIVE)))
    };
    kinds.iter().map(centred).collect()
}

/// The profiles of two players who know what a class or bucket leaves out: low kickers and, after
/// the draw, discards. Each kind of hand gets a few random cards, which the other player lacks.
pub fn informed(plain: &Profiles, rng: &mut Rng) -> [Profiles; 2] {
    const UNSEEN_CARDS: [usize; 2] = [2, 4];
    let mut twins = [plain.clone(), plain.clone()];
    for (stage, cards) in UNSEEN_CARDS.into_iter().enumerate() {
        let [first, second] = twins.each_mut().map(|twin| &mut twin[stage]);
        for (first, second) in first.iter_mut().zip(second) {
            for card in 0..cards {
                let (rank, blocking) = (rng.below(13), [1.0, -1.0][card % 2] * BLOCKING[1]);
                first.0[rank] += blocking;
                second.0[rank] -= blocking;
            }
        }
    }
    twins
}

/// A part of the opponent's range: its profiles and its reach, summed.
#[derive(Clone, Copy)]
struct RangePart(Profile, f32);

impl RangePart {
    #[inline(always)]
    fn add(&mut self, profile: &Profile, reach: f32) {
        self.0.add_times(profile, reach);
        self.1 += reach;
    }

    #[inline(always)]
    fn of(profiles: &[Profile], reach: &[f32], times: f32) -> Self {
        let mut crowd = Self(Profile::ZERO, 0.0);
        for (profile, reach) in profiles.iter().zip(reach) {
            crowd.add(profile, reach * times);
        }
        crowd
    }

    /// The reach that a hand leaves possible.
    #[inline(always)]
    fn met_by(&self, profile: &Profile) -> f32 {
        let (a, b) = (&self.0 .0, &profile.0);
        let eight: [f32; 8] = std::array::from_fn(|it| a[it] * b[it] + a[it + 8] * b[it + 8]);
        let four: [f32; 4] = std::array::from_fn(|it| eight[it] + eight[it + 4]);
        self.1 - ((four[0] + four[2]) + (four[1] + four[3]))
    }
}

vectorised! {
    /// Each hand wins `chips` from all that it meets.
    pub fn fold(chips: f32, [own, others]: [&[Profile]; 2], reach: &[f32]) -> Vec<f32> {
        let (all, mut value) = (RangePart::of(others, reach, chips), Vec::with_capacity(reach.len()));
        for profile in own {
            value.push(all.met_by(profile));
            // Without this, the compiler makes vectors across the hands, which is far slower.
            std::hint::black_box(());
        }
        value
    }
}

vectorised! {
    /// Each hand wins from the hands below it, and loses to those above.
    pub fn showdown(stake: f32, [own, others]: [&[Profile]; 2], reach: &[f32]) -> Vec<f32> {
        let mut balance = RangePart::of(others, reach, -stake);
        let mut value = Vec::with_capacity(reach.len());
        for ((own, other), equal) in own.iter().zip(others).zip(reach) {
            balance.add(other, equal * stake);
            value.push(balance.met_by(own));
            balance.add(other, equal * stake);
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plyground_engine::poker::Deal;

    #[test]
    fn profiles_forecast_how_often_a_hand_meets_a_pair_of_aces() {
        let mut rng = Rng::new(1);
        let deal = |_| Cards::from_iter(Deal::random(|it| rng.below(it)).0[0][..5].iter().copied());
        let hands: Vec<Cards> = (0..60_000).map(deal).collect();
        let aces = |hand: &Cards| hand.iter().filter(|card| card.rank() == 12).count();
        let reach = Vec::from_iter(hands.iter().map(|hand| (aces(hand) == 2) as u8 as f32));
        let kinds = Vec::from_iter(hands.iter().map(|&hand| (1.0, of_hand(hand))));
        let met = fold(
            1.0 / reach.iter().sum::<f32>(),
            [&profiles(&kinds); 2].map(|it| &it[..]),
            &reach,
        );
        // Exactly: the pairs of aces among the other 47 cards, over their share of all hands.
        for (held, exact) in [(0, 1.16), (1, 0.625), (2, 0.224)] {
            let found = hands
                .iter()
                .zip(&met)
                .filter(|(hand, _)| aces(hand) == held);
            let (count, sum) = found.fold((0.0, 0.0), |all, it| (all.0 + 1.0, all.1 + it.1));
            assert!((sum / count - exact).abs() < 0.1, "{held}: {}", sum / count);
        }
    }
}
