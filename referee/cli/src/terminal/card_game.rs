//! The dialogue of five-card draw. It reads the person's own frame, and so cannot show more.

use anyhow::{anyhow, Context};
use plyground_engine::poker::Move;
use serde::Deserialize;

use super::console::Console;
use super::Sitting;
use plyground_arena::run::live::announced;
use plyground_games::Seat;
use plyground_text::{counted, quoted};

#[derive(Deserialize)]
struct Frame {
    betting: bool,
    hands: u32,
    net: [i64; 2],
    current: Option<Hand>,
    last: Option<Hand>,
}

#[derive(Deserialize)]
struct Hand {
    number: u32,
    button: Seat,
    phase: String,
    cards: [Option<Vec<String>>; 2],
    names: [Option<String>; 2],
    pot: i64,
    to_call: i64,
    bet_size: i64,
    won: Option<[i64; 2]>,
}

fn frame(sitting: &Sitting) -> anyhow::Result<Frame> {
    let frame = sitting.live.game().frame(Some(sitting.person));
    Ok(serde_json::from_value(frame)?)
}

fn current_hand(sitting: &Sitting) -> anyhow::Result<Hand> {
    frame(sitting)?.current.context("no hand is in play")
}

pub(super) fn play(sitting: &mut Sitting) -> anyhow::Result<()> {
    let (title, opponent) = (sitting.live.kind.title, &sitting.opponent);
    let greeting = format!("\n{title}, against {opponent}. Type quit to leave.");
    sitting.console.say(&greeting)?;
    while sitting.live.to_act().is_some() {
        introduce_hand(sitting)?;
        let finished = sitting.live.hands_played();
        while sitting.live.hands_played() == finished {
            match sitting.live.to_act() {
                Some(seat) if seat == sitting.person => persons_turn(sitting)?,
                Some(_) => bots_turn(sitting)?,
                None => return Ok(()),
            }
        }
        conclude_hand(sitting)?;
    }
    Ok(())
}

fn introduce_hand(sitting: &Sitting) -> anyhow::Result<()> {
    let (table, hand, console) = (frame(sitting)?, current_hand(sitting)?, sitting.console);
    let role = match (table.betting, hand.button == sitting.person) {
        (true, true) => "You have the button, and post 1.",
        (true, false) => "You are the blind, and post 2.",
        (false, true) => "You draw second.",
        (false, false) => "You draw first.",
    };
    let heading = console.paint("1", &format!("Hand {} of {}.", hand.number, table.hands));
    console.say(&format!("\n{heading} {role}"))?;
    if table.betting {
        console.say(&format!(
            "You hold {}",
            held(sitting, &hand, sitting.person)
        ))?;
    }
    Ok(())
}

fn conclude_hand(sitting: &Sitting) -> anyhow::Result<()> {
    let (table, console, person) = (frame(sitting)?, sitting.console, sitting.person);
    let (hand, opponent) = (table.last.context("no hand has ended")?, &sitting.opponent);
    if hand.phase == "showdown" {
        let width = opponent.chars().count().max(3);
        console.say("Showdown:")?;
        for (name, seat) in [("you", person), (opponent, 1 - person)] {
            console.say(&format!("  {name:<width$}  {}", held(sitting, &hand, seat)))?;
        }
    }
    let won = hand.won.map_or(0, |won| won[person]);
    let chips = counted(won.unsigned_abs(), "chip");
    let result = match won {
        0 => "The pot is split.".into(),
        1.. => format!("You win {chips}."),
        _ => format!("{opponent} wins {chips}."),
    };
    console.say(&format!("{result} Your chips: {:+}.", table.net[person]))
}

fn bots_turn(sitting: &mut Sitting) -> anyhow::Result<()> {
    let before = sitting.live.plies().len();
    sitting.live.play_bot();
    let Some(ply) = sitting.live.plies().get(before) else {
        return Ok(());
    };
    let action = announced(&ply.name).to_lowercase();
    let deed = match action.strip_prefix("draw") {
        Some("0") => "stands pat".into(),
        Some(count) => format!("draws {count}"),
        None => action + "s",
    };
    let line = format!("{} {deed}.{}", sitting.opponent, sitting.remark(ply));
    sitting.console.say(&line)
}

fn persons_turn(sitting: &mut Sitting) -> anyhow::Result<()> {
    let hand = current_hand(sitting)?;
    let drawing = hand.phase == "draw";
    let name = if drawing {
        choose_discards(sitting, &hand)?
    } else {
        choose_wager(sitting, &hand)?
    };
    sitting.live.play(&name).map_err(|why| anyhow!(why))?;
    match frame(sitting)?.current {
        Some(after) if drawing && after.number == hand.number => {
            let cards = held(sitting, &after, sitting.person);
            sitting.console.say(&format!("You hold {cards}"))
        }
        _ => Ok(()),
    }
}

fn choose_wager(sitting: &Sitting, hand: &Hand) -> anyhow::Result<String> {
    let legal = sitting.live.game().legal_moves().into_iter();
    let words: Vec<_> = legal.map(|choice| choice.name.to_lowercase()).collect();
    let priced = words.iter().map(|word| match word.as_str() {
        "call" => format!("call {}", hand.to_call),
        "bet" | "raise" => format!("{word} {}", hand.bet_size),
        _ => word.clone(),
    });
    let options = priced.collect::<Vec<_>>().join(", ");
    let prompt = format!("Pot {}. Your move ({options}):", hand.pot);
    sitting.console.ask(&prompt, |typed| {
        // The legal words differ in their first letters, and the price may be typed too.
        let offered = words.iter().zip(options.split(", "));
        let mut meant =
            offered.filter(|(_, priced)| !typed.is_empty() && priced.starts_with(typed));
        let word = meant.next().map(|(word, _)| word.to_uppercase());
        word.ok_or_else(|| format!("type one of {}, or its first letter", words.join(", ")))
    })
}

fn choose_discards(sitting: &Sitting, hand: &Hand) -> anyhow::Result<String> {
    let console = sitting.console;
    let cards = hand.cards[sitting.person].as_deref().unwrap_or_default();
    let places: Vec<_> = (1..=cards.len())
        .map(|place| format!(" {place} "))
        .collect();
    console.say(&format!("  {}", held(sitting, hand, sitting.person)))?;
    console.say(&format!("  {}", console.paint("2", &places.join("  "))))?;
    loop {
        let prompt = "Cards to discard (such as 125, or Enter for none):";
        let chosen = console.ask(prompt, |typed| read_places(typed, cards.len()))?;
        let (mut gone, mut kept) = (Vec::new(), Vec::new());
        for (index, card) in cards.iter().enumerate() {
            let pile = if chosen.contains(&index) {
                &mut gone
            } else {
                &mut kept
            };
            pile.push(card.clone());
        }
        let question = match (gone.len(), kept.len()) {
            (0, _) => "Keep all five?".into(),
            (_, 0) => "Discard all five?".into(),
            _ => {
                let (gone, kept) = (faces(console, &gone), faces(console, &kept));
                console.say(&format!("  discard {gone}\n  keep    {kept}"))?;
                "Draw?".to_string()
            }
        };
        if console.confirm(&question)? {
            let discard = Move::parse(&format!("DISCARD {}", gone.join(" ")));
            return Ok(discard.map_or("STAND".into(), |chosen| chosen.to_string()));
        }
    }
}

/// Places counted from 1 in the text, and from 0 in the result.
fn read_places(typed: &str, cards: usize) -> Result<Vec<usize>, String> {
    if ["0", "-", "none", "stand"].contains(&typed) {
        return Ok(Vec::new());
    }
    let mut places = Vec::new();
    for sign in typed.chars().filter(|sign| !matches!(sign, ' ' | ',')) {
        let place = sign.to_digit(10).map(|digit| digit as usize);
        let Some(place) = place.filter(|place| (1..=cards).contains(place)) else {
            let sign = quoted(&sign.to_string());
            return Err(format!(
                "{sign} is not a place; the places are 1 to {cards}"
            ));
        };
        if places.contains(&(place - 1)) {
            return Err(format!("{place} is given twice"));
        }
        places.push(place - 1);
    }
    Ok(places)
}

/// A seat's cards, and what they make.
fn held(sitting: &Sitting, hand: &Hand, seat: Seat) -> String {
    let cards = hand.cards[seat].as_deref().unwrap_or_default();
    let name = hand.names[seat].as_deref().unwrap_or_default();
    format!("{}  {name}", faces(sitting.console, cards))
}

/// Each card is four columns wide.
fn faces(console: &Console, cards: &[String]) -> String {
    let face = |card: &String| {
        if !console.colour {
            return format!("[{card}]");
        }
        let (rank, suit) = card.split_at(1);
        let (sign, ink) = match suit {
            "h" => ("♥", "160"),
            "d" => ("♦", "160"),
            "s" => ("♠", "16"),
            _ => ("♣", "16"),
        };
        let text = format!("{:>2}{sign} ", rank.replace('T', "10"));
        console.paint(&format!("48;5;231;38;5;{ink}"), &text)
    };
    cards.iter().map(face).collect::<Vec<_>>().join(" ")
}
