use crate::{cards, naive};
use plyground_engine::random::Rng;
use plyground_games::seed::Seed;
use plyground_games::{find, Game, Setup};
use serde_json::{json, Value};
use std::collections::HashSet;

fn start(name: &str, seed: u128, hands: u32) -> Box<dyn Game> {
    (find(name).unwrap().start)(&Setup {
        seed: Seed(seed),
        hands,
    })
}

fn play(game: &mut dyn Game, replies: &str) {
    for reply in replies.split(' ') {
        game.apply(reply).unwrap();
    }
}

/// A seat's cards in the `current` or the `last` hand.
fn held(game: &dyn Game, hand: &str, seat: usize) -> String {
    let frame = game.frame(None);
    let cards = frame[hand]["cards"][seat].as_array().unwrap().iter();
    Vec::from_iter(cards.map(|card| card.as_str().unwrap())).join(" ")
}

/// What the naive rules say that each seat has been told and has won.
#[derive(Default)]
struct Ledger {
    net: [i64; 2],
    news: [Vec<String>; 2],
}

fn check_hand(
    game: &mut dyn Game,
    betting: bool,
    number: usize,
    ledger: &mut Ledger,
    rng: &mut Rng,
) {
    let button = (number + 1) % 2;
    let mut actions: Vec<String> = Vec::new();
    let mut state = naive::replay(betting, &actions);
    while !state.legal.is_empty() {
        let seat = state.actor ^ button;
        assert_eq!(game.to_act(), Some(seat));
        let legal = game.legal_moves();
        let replies: Vec<_> = legal.iter().map(|it| it.reply.as_str()).collect();
        match state.legal[..] {
            ["DRAW"] => assert_eq!(HashSet::<_>::from_iter(&replies).len(), 32),
            _ => assert_eq!(replies, state.legal),
        }
        let news = std::mem::take(&mut ledger.news[seat]);
        let mut expected = vec![
            format!(
                "{number} {} {}",
                ["BUTTON", "BLIND"][state.actor],
                ledger.net[seat]
            ),
            held(game, "current", seat),
            if actions.is_empty() {
                "-".into()
            } else {
                actions.join(" ")
            },
            news.len().to_string(),
        ];
        expected.extend(
            news.into_iter()
                .chain([legal.len().to_string(), replies.join("\n")]),
        );
        assert_eq!(game.turn_input(&legal), expected.join("\n") + "\n");

        // The later of two picks, so that long hands are common.
        let reply = replies[rng.below(replies.len()).max(rng.below(replies.len()))];
        game.apply(reply).unwrap();
        actions.push(match state.legal[..] {
            ["DRAW"] => format!("DRAW{}", reply.matches(' ').count()),
            _ => reply.into(),
        });
        state = naive::replay(betting, &actions);
    }
    for seat in 0..2 {
        let (role, theirs) = (seat ^ button, held(game, "last", 1 - seat));
        let order = naive::worth(&held(game, "last", seat)).cmp(&naive::worth(&theirs));
        let (won, shown) = match actions.last().unwrap().as_str() {
            "FOLD" if state.actor == role => (-state.stakes[role], "-".into()),
            "FOLD" => (state.stakes[1 - role], "-".into()),
            _ => (state.stakes[role] * order as i64, theirs.replace(' ', "")),
        };
        ledger.net[seat] += won;
        ledger.news[seat].push(format!("{number} {won} {shown} {}", actions.join(" ")));
    }
}

#[test]
fn the_dealer_agrees_with_the_naive_rules() {
    let mut rng = Rng::new(1);
    for (name, betting) in [("poker", true), ("showdown", false)] {
        let mut game = start(name, 1, 500);
        assert_eq!(
            game.first_input(1),
            format!("1\n500 {}\n", u8::from(betting))
        );
        let mut ledger = Ledger::default();
        for number in 1..=500 {
            check_hand(&mut *game, betting, number, &mut ledger, &mut rng);
        }
        assert_eq!(game.to_act(), None);
        assert_eq!(game.outcome().unwrap().score, Some(ledger.net));
    }
}

#[test]
fn a_seat_draws_the_same_cards_whatever_the_opponent_takes() {
    let final_hand = |blind_discards: usize| {
        let mut game = start("showdown", 2, 1);
        for place in [blind_discards, 7] {
            game.apply(&game.legal_moves()[place].reply).unwrap();
        }
        held(&*game, "last", 0)
    };
    assert_eq!(final_hand(0), final_hand(31));
}

#[test]
fn no_card_is_dealt_twice_and_each_comes_about_as_often() {
    let mut game = start("showdown", 3, 1300);
    let mut counts = [0; 52];
    while game.to_act().is_some() {
        let mut dealt = [0, 1].map(|seat| held(&*game, "current", seat)).to_vec();
        for _ in 0..2 {
            let own = &dealt[game.to_act().unwrap()];
            game.apply(&format!("DISCARD {own}")).unwrap();
        }
        dealt.extend([0, 1].map(|seat| held(&*game, "last", seat)));
        cards(&dealt.join(" "))
            .iter()
            .for_each(|card| counts[card.number()] += 1);
    }
    assert!(
        counts.iter().all(|count| (430..570).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn an_illegal_reply_is_explained_and_changes_nothing() {
    let mut game = start("poker", 4, 1);
    for reply in ["CHECK", "BET", "STAND", "DRAW0", "call", "CALL please", ""] {
        assert_eq!(
            game.apply(reply).unwrap_err(),
            "the legal replies are FOLD, CALL, RAISE"
        );
    }
    play(&mut *game, "CALL CHECK");
    let before = game.frame(None);
    let (own, foreign) = (held(&*game, "current", 1), held(&*game, "current", 0));
    let (first, last, foreign) = (&own[..2], &own[12..], &foreign[..2]);
    let refusal = game
        .apply(&format!("DISCARD {first} {foreign}"))
        .unwrap_err();
    assert_eq!(
        refusal,
        format!("it discards {foreign}, which it does not hold")
    );
    for reply in [
        "DISCARD",
        "DISCARD Xx",
        "CHECK",
        &format!("DISCARD {first} {first}"),
    ] {
        assert!(
            game.apply(reply).unwrap_err().starts_with("expected STAND"),
            "{reply}"
        );
    }
    assert_eq!(game.frame(None), before);

    let played = game
        .apply(&format!("DISCARD {last} {first} MSG two, please"))
        .unwrap();
    assert_eq!(played.name, format!("DISCARD {first} {last}"));
    assert_eq!(played.message.as_deref(), Some("two, please"));
}

#[test]
fn a_frame_shows_the_opponents_cards_only_after_a_showdown() {
    let mut game = start("poker", 5, 3);
    play(&mut *game, "RAISE CALL STAND STAND BET");
    let current = &game.frame(Some(0))["current"];
    assert_eq!(
        (&current["pot"], &current["stakes"]),
        (&json!(12), &json!([4, 8]))
    );
    assert_eq!(
        (&current["drew"], &current["to_call"]),
        (&json!([0, 0]), &json!(4))
    );
    assert_eq!(current["actions"][4], json!({"seat": 1, "action": "BET"}));
    assert_eq!(
        (&current["cards"][1], &current["names"][1]),
        (&Value::Null, &Value::Null)
    );

    play(&mut *game, "CALL");
    assert_eq!(game.frame(Some(0))["last"], game.frame(None)["last"]);
    assert!(game.frame(Some(0))["last"]["names"][1].is_string());
    play(&mut *game, "FOLD");
    assert_eq!(game.frame(Some(0))["last"]["cards"][1], Value::Null);
    assert_eq!(game.frame(Some(0))["last"]["won"], json!([1, -1]));
}
