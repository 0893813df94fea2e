//! The local commands.

mod analysis;

use super::cards::Cards;
use super::rules::{Move, Variant};
use super::strategy::Strategy;
use super::{protocol, typed, PROFILE, SHAPE};
use crate::program::input::{Failure, Fallible, Input};
use crate::program::options::Options;
use crate::rules::notation;
use crate::tools::commands::{answer_help, parse_arguments};
use std::io::{stderr, stdin, stdout, IsTerminal, Write};

const HELP: &str = "\
A heads-up five-card draw bot, for the games `poker` and `showdown`.

Usage: poker-bot [COMMAND] [OPTIONS]

With no command, contest text on stdin gets one reply a turn, and each line of
five cards gets the discard that the strategy makes most often in `showdown`.

Commands:
  analyze          for each hand on stdin: the best discards, how often each wins
                   a showdown against `best`, and the chance of each final hand

Options:
  --strategy NAME  best, classic, rock, bluffer, random, always-call, always-raise
  --seed N         play repeats exactly
  --weights FILE   play `best` by a file that `train poker strategy` made
  -h, --help       print this help
  -V, --version    print the version

The bot does not search, so --move-ms, --depth and --nodes change nothing.

Cards are written As, as, 10h, T♥ or [H10], with or without spaces or commas.

Examples:
  echo 'As Ah 7c 4d 2s' | poker-bot
  echo 'K♠ 9♠ 7♠ 2♠ 2♦' | poker-bot analyze";

/// Does what the command line asks.
pub fn dispatch(args: &[String], input: &mut Input) -> Fallible<()> {
    if answer_help(&PROFILE, args, HELP)? {
        return Ok(());
    }
    let (options, words) = parse_arguments(&PROFILE, Some(SHAPE), args)?;
    match words[..] {
        [] => answer(&options, input),
        ["analyze"] => {
            let rival = super::Blueprint::committed(Variant::Showdown).into();
            for_each_hand(input, |hand| analysis::describe(hand, &rival))
        }
        _ => Err(Failure::BadInput(format!(
            "unknown command {:?}; cards go on stdin, and --help lists the commands",
            words.join(" ")
        ))),
    }
}

fn answer(options: &Options, input: &mut Input) -> Fallible<()> {
    if stdin().is_terminal() {
        let hint = "Type five cards, such as `As Ah 7c 4d 2s`. Ctrl-D ends; --help says more.";
        let _ = writeln!(stderr(), "{hint}");
    }
    if input.peek()?.and_then(protocol::seat).is_some() {
        return protocol::play_contest(options, input);
    }
    let strategy = Strategy::named(options.strategy, Variant::Showdown);
    let mut rng = options.rng.clone();
    for_each_hand(input, |hand| {
        let thrown = match &strategy {
            Some(strategy) => analysis::usual_discards(strategy, hand),
            None => hand.at_places(rng.below(32)),
        };
        Move::Discard(thrown).to_string()
    })
}

fn for_each_hand(input: &mut Input, mut respond: impl FnMut(Cards) -> String) -> Fallible<()> {
    while input.peek()?.is_some() {
        let line = input.read("five cards", |line| Some(line.to_string()))?;
        if !notation::is_comment(&line) {
            let hand = typed::parse_hand(&line).map_err(|why| input.blame(&why))?;
            writeln!(stdout(), "{}", respond(hand))?;
        }
    }
    Ok(())
}
