//! Nothing in the contest's text names the league, so each bot has to notice the other's.

use plyground_games::seed::Seed;
use plyground_games::{self as games, Setup};

use crate::program::run;
use crate::ULTIMATE;

const TICTACTOE: &str = env!("CARGO_BIN_EXE_tictactoe-bot");

/// Plays `program` against a random player, and gives what it says when it gives up, and on which
/// of its turns. If there is a `first` move, the other player makes it.
fn complaint(program: &str, league: &str, first: Option<&str>, seed: u128) -> (String, usize) {
    let (args, seed) = (format!("--depth 2 --seed {seed}"), Seed(seed));
    let mut game = (games::find(league).unwrap().start)(&Setup { seed, hands: 1 });
    let (mut dice, mut heard, mut turn) = (seed.dice(), String::new(), 0);
    if let Some(reply) = first {
        game.apply(reply).unwrap();
    }
    loop {
        turn += 1;
        heard += &game.turn_input(&game.legal_moves());
        let ran = run(program, &args, &heard);
        if ran.status != Some(0) {
            assert_eq!(ran.status, Some(2), "{}", ran.stderr);
            return (ran.stderr.lines().last().unwrap().into(), turn);
        }
        game.apply(ran.stdout.lines().last().unwrap()).unwrap();
        let legal = game.legal_moves();
        game.apply(&legal[dice.below(legal.len())].reply).unwrap();
    }
}

/// It notices on its first turn, unless that is the same in both leagues.
fn assert_notices(program: &str, league: &str, advice: &str) {
    let firsts = games::find(league).unwrap().start;
    let seed = Seed(0);
    let firsts = firsts(&Setup { seed, hands: 1 }).legal_moves();
    let firsts = firsts.iter().map(|choice| Some(choice.reply.as_str()));
    let same_in_both = [Some("0 0"); 8];
    for (first, seed) in firsts.chain([None]).chain(same_in_both).zip(0..) {
        let (said, turn) = complaint(program, league, first, seed);
        assert!(said.contains(advice), "{first:?}: {said}");
        assert_eq!(turn, if first == Some("0 0") { 2 } else { 1 }, "{first:?}");
    }
}

#[test]
fn the_small_leagues_bot_names_the_bundle_for_ultimate() {
    assert_notices(TICTACTOE, "ultimate", "send the ultimate bundle");
}

#[test]
fn the_ultimate_bot_names_the_bundle_for_the_small_league() {
    assert_notices(ULTIMATE, "tictactoe", "send the tictactoe bundle");
}
