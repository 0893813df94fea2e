use std::collections::HashMap;

use plyground_engine::game::Position;
use plyground_engine::notation::{parse_move, parse_position};
use plyground_engine::random::Rng;
use plyground_engine::score4::Score4;

use crate::answer;

const VALUES: [&str; 3] = ["loss", "draw", "win"];

/// The value for the side to move, as an index into `VALUES`.
fn minimax(position: Score4, known: &mut HashMap<Score4, usize>) -> usize {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return position.winner().map_or(1, |_| 0);
    }
    if can_win(&position) {
        return 2;
    }
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let mut best = 0;
    for peg in moves {
        if best < 2 {
            best = best.max(2 - minimax(position.play(peg), known));
        }
    }
    known.insert(position, best);
    best
}

fn can_win(position: &Score4) -> bool {
    let mut moves = position.legal_moves().into_iter();
    moves.any(|peg| position.play(peg).winner().is_some())
}

/// A position after random moves that never allow a win at once.
fn careful_play(beads: usize, rng: &mut Rng) -> Option<Score4> {
    (0..beads).try_fold(Score4::START, |position, _| {
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        let mut choices = moves.into_iter().map(|peg| position.play(peg));
        choices.find(|next| !can_win(next))
    })
}

fn endgames(count: usize) -> Vec<Score4> {
    let mut rng = Rng::new(1);
    let tries = (0..).filter_map(|index| careful_play(48 + index % 8, &mut rng));
    tries.take(count).collect()
}

#[test]
fn solve_gives_the_value_of_minimax_and_a_move_that_keeps_it() {
    let positions = endgames(120);
    let lines: Vec<String> = positions.iter().map(Score4::one_line).collect();
    let answers = answer("solve", &lines.join("\n"));
    assert_eq!(answers.lines().count(), positions.len());
    let mut seen = [false; 3];
    for (position, solved) in positions.into_iter().zip(answers.lines()) {
        let (fields, known) = (solved.split(' ').collect::<Vec<_>>(), &mut HashMap::new());
        let value = minimax(position, known);
        assert_eq!(fields[1], VALUES[value], "{}", position.one_line());
        let next = position.play(parse_move::<Score4>(fields[0]).unwrap());
        assert_eq!(2 - minimax(next, known), value, "{}", position.one_line());
        seen[value] = true;
    }
    assert_eq!(seen, [true; 3]);
}

#[test]
fn analyze_gives_each_moves_value_and_a_line_that_the_winner_wins() {
    for position in endgames(12) {
        let (text, known) = (
            answer("analyze --nodes 1000000", &position.one_line()),
            &mut HashMap::new(),
        );
        for peg in position.legal_moves() {
            let value = VALUES[2 - minimax(position.play(peg), known)];
            assert!(
                text.contains(&format!("  {}   {value}", Score4::move_name(peg))),
                "{text}"
            );
        }
        let line = text
            .lines()
            .find_map(|line| line.strip_prefix("expected line: "));
        let pegs = line
            .unwrap()
            .split(' ')
            .map(|name| parse_move::<Score4>(name).unwrap());
        let winners = [Some(1 - position.mover()), None, Some(position.mover())];
        let end = pegs.fold(position, |position, peg| position.play(peg));
        assert_eq!(end.winner(), winners[minimax(position, known)], "{text}");
    }
}

#[test]
fn finished_games_have_a_value_and_no_move() {
    assert!(answer("solve", "d4 a1 d4 a1 d4 b1 d4").starts_with("none loss 0 "));
    let mut rng = Rng::new(2);
    let full = std::iter::repeat_with(|| careful_play(64, &mut rng))
        .flatten()
        .next()
        .unwrap();
    assert_eq!(parse_position(&full.one_line()), Ok(full));
    assert!(answer("solve", &full.one_line()).starts_with("none draw 0 "));
}
