//! The table as a viewer sees it. Every pair of values is by seat.

use plyground_engine::poker::{Phase, Strength, Variant};
use serde_json::{json, Value};

use super::{Hand, Poker};
use crate::Seat;

const SEATS: [Seat; 2] = [0, 1];

pub(super) fn frame(game: &Poker, viewer: Option<Seat>) -> Value {
    json!({
        "betting": game.variant == Variant::Poker,
        "hands": game.setup.hands,
        "net": game.chips.net,
        "current": game.current.as_ref().map(|hand| hand_frame(hand, viewer)),
        "last": game.last.as_ref().map(|hand| hand_frame(hand, viewer)),
    })
}

fn hand_frame(hand: &Hand, viewer: Option<Seat>) -> Value {
    let round = hand.table.round();
    let cards = SEATS.map(|seat| hand.cards(seat, viewer));
    let actions = hand.actions.iter();
    let actions = actions.map(|(seat, action)| json!({"seat": seat, "action": action.to_string()}));
    json!({
        "number": hand.number,
        "button": hand.button(),
        "phase": match round.phase() {
            Phase::BeforeDraw => "before-draw",
            Phase::Draw => "draw",
            Phase::AfterDraw => "after-draw",
            Phase::Folded => "folded",
            Phase::Showdown => "showdown",
        },
        "cards": cards.map(|cards| Some(Vec::from_iter(cards?.iter().map(|it| it.to_string())))),
        "names": cards.map(|cards| Some(Strength::of(cards?).in_words())),
        "pot": round.pot(),
        "stakes": SEATS.map(|seat| round.stake(hand.role(seat))),
        "to_call": round.owed(),
        "bet_size": round.bet_size(),
        "drew": SEATS.map(|seat| hand.drew(seat)),
        "actions": Vec::from_iter(actions),
        "won": hand.won(0).map(|chips| [chips, -chips]),
    })
}

pub(super) fn text(game: &Poker, viewer: Option<Seat>) -> String {
    let hands = [&game.last, &game.current].into_iter().flatten();
    let mut parts: Vec<_> = hands
        .map(|hand| hand_text(hand, game.setup.hands, viewer))
        .collect();
    let [first, second] = game.chips.net;
    parts.push(format!("Chips: player 0 {first:+}, player 1 {second:+}"));
    parts.join("\n\n")
}

fn hand_text(hand: &Hand, hands: u32, viewer: Option<Seat>) -> String {
    let round = hand.table.round();
    let state = match hand.won(0) {
        None => format!("pot {}", round.pot()),
        Some(0) => "the pot is split".into(),
        Some(chips) => format!("player {} wins {}", u8::from(chips < 0), chips.abs()),
    };
    let mut lines = vec![format!("Hand {} of {hands}: {state}", hand.number)];
    for seat in SEATS {
        let role = hand.role(seat);
        let cards = hand.cards(seat, viewer);
        let cards = cards.map(|cards| format!("{cards}  {}", Strength::of(cards).in_words()));
        lines.push(format!(
            "  player {seat}  {:6}  in for {:2}  {}",
            role.name().to_lowercase(),
            round.stake(role),
            cards.as_deref().unwrap_or("?? ?? ?? ?? ??"),
        ));
    }
    if !hand.actions.is_empty() {
        lines.push(format!("  {}", hand.history()));
    }
    lines.join("\n")
}
