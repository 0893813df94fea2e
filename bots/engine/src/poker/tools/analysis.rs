//! What each discard of a hand can become.

use crate::poker::abstraction::discards;
use crate::poker::cards::Cards;
use crate::poker::evaluator::Evaluator;
use crate::poker::rules::{Action, Move, Round, Variant};
use crate::poker::strategy::Strategy;
use crate::poker::strength::Strength;
use crate::support::random::Rng;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The opponent's hands that a discard is measured against, for each number of cards drawn.
const RIVAL_DEALS: usize = 100_000;
const SHOWN_DISCARDS: usize = 8;
const HEADINGS: [&str; 9] = [
    "high", "pair", "2 pairs", "trips", "straight", "flush", "full", "quads", "str fl",
];

/// The prospects of one discard.
struct Outlook {
    discards: Cards,
    /// The share of the pot that it wins, from 0 to 1.
    equity: f64,
    /// The exact chance of each category.
    chances: [f64; 9],
}

/// The final hands of an opponent who sits on the button and has seen `count` cards drawn,
/// weakest first. Every count gets the same deals, so that the ranking is steadier than the figures.
fn rival_strengths(rival: &Strategy, hand: Cards, count: usize) -> Vec<Strength> {
    let round = Round::start(Variant::Showdown).play(Action::Draw(count as u8));
    let round = round.expect("the blind may draw up to five cards");
    let mut deck: Vec<_> = Cards::DECK.without(hand).iter().collect();
    let mut rng = Rng::new(0);
    let mut finish = || {
        for place in 0..10 {
            let other = place + rng.below(deck.len() - place);
            deck.swap(place, other);
        }
        let mut held: Cards = deck[..5].iter().copied().collect();
        if let Move::Discard(thrown) = rival.choose(&round, held, &mut rng) {
            let drawn = deck[5..].iter().take(thrown.count()).copied();
            held = drawn.fold(held.without(thrown), Cards::with);
        }
        Evaluator::shared().rate_set(held)
    };
    let mut strengths: Vec<_> = (0..RIVAL_DEALS).map(|_| finish()).collect();
    strengths.sort_unstable();
    strengths
}

fn outlook(hand: Cards, discards: Cards, rivals: &[Strength]) -> Outlook {
    let evaluator = Evaluator::shared();
    let mut finals = BTreeMap::new();
    let (unseen, kept) = (Cards::DECK.without(hand), hand.without(discards));
    unseen.for_each_choice(discards.count(), kept, &mut |cards| {
        *finals.entry(evaluator.rate_set(cards)).or_insert(0.0) += 1.0;
    });
    let draws: f64 = finals.values().sum();
    let mut outlook = Outlook {
        discards,
        equity: 0.0,
        chances: [0.0; 9],
    };
    for (strength, ways) in finals {
        let beaten = rivals.partition_point(|&rival| rival < strength);
        let beaten_or_tied = rivals.partition_point(|&rival| rival <= strength);
        let share = (beaten + beaten_or_tied) as f64 / (2 * rivals.len()) as f64;
        outlook.equity += share * ways / draws;
        outlook.chances[strength.category() as usize] += ways / draws;
    }
    outlook
}

fn percent(chance: f64) -> String {
    match chance {
        0.0 => "-".into(),
        ..0.00005 => "<0.01".into(),
        _ => format!("{:.2}", 100.0 * chance),
    }
}

/// A table of the best discards, for the blind in `showdown` against `rival`, and its own choice.
pub fn describe(hand: Cards, rival: &Strategy) -> String {
    let rivals = [0, 1, 2, 3, 4, 5].map(|count| rival_strengths(rival, hand, count));
    let choices = (0..32).map(|places| hand.at_places(places));
    let outlooks = choices.map(|thrown| outlook(hand, thrown, &rivals[thrown.count()]));
    let mut outlooks: Vec<_> = outlooks.collect();
    outlooks.sort_by(|a, b| b.equity.total_cmp(&a.equity));

    let mut text = format!("{hand}: {}\n\n", Strength::of(hand).in_words());
    text += &table_row("in percent", "wins", HEADINGS.map(String::from));
    for outlook in &outlooks[..SHOWN_DISCARDS] {
        let reply = Move::Discard(outlook.discards).to_string();
        let wins = format!("{:.1}", 100.0 * outlook.equity);
        text += &table_row(&reply, &wins, outlook.chances.map(percent));
    }
    let choice = Move::Discard(usual_discards(rival, hand));
    text + &format!("\n`best` plays {choice}\n")
}

/// The discards that a strategy makes most often, as the blind in `showdown`.
pub fn usual_discards(strategy: &Strategy, hand: Cards) -> Cards {
    let chances = strategy.chances(&Round::start(Variant::Showdown), hand);
    let likeliest = (0..chances.len()).max_by_key(|&plan| chances[plan]);
    discards(hand, likeliest.unwrap_or(0))
}

fn table_row(reply: &str, wins: &str, chances: [String; 9]) -> String {
    let mut row = format!("{reply:22} {wins:>5}");
    for (chance, heading) in chances.iter().zip(HEADINGS) {
        let _ = write!(row, " {chance:>0$}", heading.len().max(6));
    }
    row + "\n"
}
