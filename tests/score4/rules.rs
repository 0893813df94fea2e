use plyground_engine::game::Position;
use plyground_engine::notation::parse_position;
use plyground_engine::random::Rng;
use plyground_engine::score4::Score4;
use plyground_games::seed::Seed;
use plyground_games::{self as games, Game, Setup};

use crate::naive::{all_lines, peg_name, Naive};

fn refereed_game() -> Box<dyn Game> {
    let setup = Setup {
        seed: Seed(1),
        hands: 1,
    };
    (games::find("score4").unwrap().start)(&setup)
}

#[test]
fn perft_gives_the_known_counts() {
    let counts: Vec<u64> = (1..=8).map(|depth| Score4::START.perft(depth)).collect();
    let known = [
        16, 256, 4096, 65536, 1048560, 16775760, 268358160, 4280547600,
    ];
    assert_eq!(counts, known);
}

#[test]
fn the_known_games_are_won_by_the_first_player() {
    for (moves, line) in [
        ("a1 b2 b2 c3 d4 c3 c3 d4 b1 d4 d4", [0, 21, 42, 63]),
        ("d4 a1 d4 a1 d4 b1 d4", [15, 31, 47, 63]),
    ] {
        let position: Score4 = parse_position(moves).unwrap();
        assert_eq!(position.winner(), Some(0));
        assert!(position.legal_moves().is_empty());
        let mut game = refereed_game();
        for name in moves.split(' ') {
            game.apply(name).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(0));
        let frame = game.frame(None);
        assert_eq!(frame["lines"][0].as_array().unwrap()[..], line);
        assert_eq!(frame["last"], "d4");
    }
}

/// A try at a game that `seat` wins on `line`: it fills the line's cells, and the other
/// side supports them or plays elsewhere.
fn aim_at(line: [usize; 4], seat: usize, rng: &mut Rng) -> Score4 {
    let mut position = Score4::START;
    loop {
        let landing = |peg: u8| {
            (peg as usize..64)
                .step_by(16)
                .find(|&c| position.owner(c).is_none())
        };
        let on_line = |peg: &u8| line.contains(&landing(*peg).unwrap());
        let below_line = |peg: &u8| {
            line.iter()
                .any(|&cell| cell % 16 == *peg as usize && position.owner(cell).is_none())
        };
        let mut pegs = position.legal_moves().to_vec();
        rng.shuffle(&mut pegs);
        pegs.retain(|peg| position.mover() == seat || !on_line(peg));
        match pegs
            .iter()
            .max_by_key(|peg| (on_line(peg), below_line(peg) && rng.below(2) == 0))
        {
            Some(&peg) => position = position.play(peg),
            None => return position,
        }
    }
}

#[test]
fn each_of_the_76_lines_wins_for_either_player() {
    let (lines, mut rng) = (all_lines(), Rng::new(1));
    assert_eq!(lines.len(), 76);
    for (line, seat) in lines.into_iter().flat_map(|line| [(line, 0), (line, 1)]) {
        let mask: u64 = line.iter().map(|cell| 1 << cell).sum();
        let mut ends = (0..200).map(|_| aim_at(line, seat, &mut rng));
        let won = ends.any(|end| end.winner() == Some(seat) && end.winning_lines() == [mask]);
        assert!(won, "{line:?} did not win for seat {seat}");
    }
}

#[test]
fn seeded_games_agree_with_the_naive_rules_in_the_engine_and_the_referee() {
    let lines = all_lines();
    for seed in 0..300 {
        let (mut naive, mut rng) = (Naive::default(), Rng::new(seed));
        let (mut position, mut game) = (Score4::START, refereed_game());
        for seat in [0, 1].into_iter().cycle() {
            assert_eq!(parse_position(&position.one_line()), Ok(position));
            if naive.winner(&lines).is_some() || naive.open_pegs().is_empty() {
                break;
            }
            assert_eq!(position.legal_moves()[..], naive.open_pegs());
            assert_eq!(game.to_act(), Some(seat));
            assert_eq!(game.turn_input(&game.legal_moves()), naive.turn_input());
            let peg = rng.pick(&naive.open_pegs());
            naive.0[peg as usize].push(seat);
            position = position.play(peg);
            game.apply(&peg_name(peg)).unwrap();
        }
        assert!(position.legal_moves().is_empty());
        assert_eq!(position.winner(), naive.winner(&lines));
        assert_eq!(game.outcome().unwrap().winner, naive.winner(&lines));
    }
}
