//! The size of each search's tree. Only a deliberate change to a search or its weights moves it.

use std::path::{Path, PathBuf};

use plyground_games::seed::Seed;
use plyground_games::{find, Setup};

/// The nodes that a bot searches to `depth`, over all its turns in a game of seeded moves.
fn nodes(game: &str, strategy: &str, depth: u32, plies: u32) -> u64 {
    let setup = Setup {
        seed: Seed(1),
        hands: 1,
    };
    let (mut state, mut dice) = ((find(game).unwrap().start)(&setup), Seed(7).dice());
    let mut input = state.first_input(0);
    for ply in 0..=plies {
        let mut legal = state.legal_moves();
        dice.shuffle(&mut legal);
        // One move is on offer until the last turn, so that the bot follows this game.
        if ply < plies {
            legal.truncate(1);
        }
        if state.to_act() == Some(0) {
            input += &state.turn_input(&legal);
        }
        state.apply(&legal[0].reply).unwrap();
    }
    // .ci/arm names a folder of bots that were built for another processor.
    let own = Path::new(crate::REFEREE).parent().unwrap();
    let folder = std::env::var_os("PINNED_BOTS").map_or(own.into(), PathBuf::from);
    let program = folder.join(format!("{game}-bot"));
    let options = format!("--strategy {strategy} --depth {depth} --seed 1");
    let log = crate::run(program.to_str().unwrap(), &options, input).stderr;
    let count = |line: &str| line.rsplit_once(" nodes ")?.1.parse::<u64>().ok();
    log.lines().map(|line| count(line).expect(line)).sum()
}

#[test]
fn the_kits_bots_search_the_pinned_trees() {
    let games = ["breakthrough", "connect4", "oware"];
    assert_eq!(
        games.map(|game| nodes(game, "best", 8, 0)),
        [811182, 26373, 18519]
    );
}

#[test]
fn othello_searches_the_pinned_tree() {
    let searches = [("nobook", 10, 16), ("nobook", 18, 42), ("classic", 7, 16)];
    let counts = searches.map(|(strategy, depth, plies)| nodes("othello", strategy, depth, plies));
    assert_eq!(counts, [21946, 1281301, 123249]);
}

#[test]
fn score4_searches_the_pinned_tree() {
    assert_eq!(nodes("score4", "nobook", 9, 6), 8267);
}

#[test]
fn tictactoe_searches_the_pinned_tree() {
    assert_eq!(nodes("tictactoe", "best", 9, 0), 19712);
}

#[test]
fn ultimate_searches_the_pinned_tree() {
    assert_eq!(nodes("ultimate", "nobook", 12, 12), 208302);
}
