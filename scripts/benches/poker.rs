//! Times the hand evaluator, and a peer on the same hands.
//!
//! `cargo bench --bench poker -- [PEER ARGUMENTS...]`
//!
//! The peer reads hands from stdin, five bytes each (`4 * rank + suit`), rates them all five
//! times, and prints its fastest pass in nanoseconds a hand.

use anyhow::{ensure, Context, Result};
use plyground_engine::poker::{Card, Cards, Evaluator};
use plyground_engine::random::Rng;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Passes over all the hands in one turn.
const PASSES: usize = 5;
/// The two sides take turns, so that a slow spell of the machine falls on both.
const TURNS: usize = 5;

/// Every hand once, with the hands and their cards in a random order.
fn shuffled_hands() -> Vec<[Card; 5]> {
    let mut rng = Rng::new(1);
    let mut hands = Vec::new();
    Cards::DECK.for_each_choice(5, Cards::NONE, &mut |hand| {
        let mut cards = [Card::new(0); 5];
        cards
            .iter_mut()
            .zip(hand.iter())
            .for_each(|(place, card)| *place = card);
        rng.shuffle(&mut cards);
        hands.push(cards);
    });
    rng.shuffle(&mut hands);
    hands
}

fn time_pass(hands: &[[Card; 5]]) -> f64 {
    let evaluator = Evaluator::shared();
    let started = Instant::now();
    for hand in hands {
        black_box(evaluator.rate(hand));
    }
    started.elapsed().as_secs_f64() * 1e9 / hands.len() as f64
}

fn time_peer(program: &str, arguments: &[String], hands: &[[Card; 5]]) -> Result<f64> {
    let mut command = Command::new(program);
    let mut peer = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let cards = hands.as_flattened().iter();
    let bytes: Vec<u8> = cards.map(|card| card.number() as u8).collect();
    let sent = peer
        .stdin
        .take()
        .context("it has no stdin")?
        .write_all(&bytes);
    let output = peer.wait_with_output()?;
    ensure!(output.status.success(), "it ended with {}", output.status);
    sent.context("it did not read the hands")?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let time = printed.trim().parse().ok().filter(|&time| time > 0.0);
    time.context("it did not print a time alone")
}

/// Prints each side's fastest pass.
fn main() -> Result<()> {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let command: Vec<String> = words.collect();
    let hands = shuffled_hands();
    let (mut own, mut peer) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..TURNS {
        own = (0..PASSES).map(|_| time_pass(&hands)).fold(own, f64::min);
        if let [program, arguments @ ..] = &command[..] {
            let time = time_peer(program, arguments, &hands);
            peer = peer.min(time.with_context(|| format!("cannot time {program:?}"))?);
        }
    }
    println!("plyground {own:.2} ns a hand");
    if peer.is_finite() {
        println!(
            "peer      {peer:.2} ns a hand, {:.2} times as long",
            peer / own
        );
    }
    Ok(())
}
