//! What the adapters of board games share.

use plyground_engine::game::{Move, Position};
use plyground_engine::notation::parse_moves;
use plyground_engine::random::Rng;

use super::Seat;
use crate::seed::Seed;

/// Reads a move list as people type it. Passes are left out, since no bot is asked for one.
pub(super) fn parse_opening<P: Position>(line: &str) -> Result<Vec<String>, String> {
    let moves = parse_moves::<P>(line)?.moves.into_iter();
    Ok(moves
        .filter(|&played| Some(played) != P::PASS)
        .map(P::move_name)
        .collect())
}

/// Draws lines of `plies` random moves until one is `acceptable`. No line has a pass, or ends the game.
pub(super) fn random_opening<P: Position>(
    seed: Seed,
    plies: usize,
    acceptable: impl Fn(&P, &[Move]) -> bool,
) -> Vec<String> {
    let mut rng = Rng::new(seed.0 as u64);
    loop {
        let (mut position, mut line) = (P::START, Vec::with_capacity(plies));
        loop {
            let legal = position.legal_moves();
            if legal.is_empty() || Some(legal[0]) == P::PASS {
                break;
            }
            if line.len() == plies {
                if acceptable(&position, &line) {
                    return line.into_iter().map(P::move_name).collect();
                }
                break;
            }
            let chosen = rng.pick(&legal);
            line.push(chosen);
            position = position.play(chosen);
        }
    }
}

/// The seat to move, unless the game is over.
pub(super) fn to_act<P: Position>(position: &P) -> Option<Seat> {
    (!position.legal_moves().is_empty()).then(|| position.mover())
}

/// A cell as the contest and the frames write it.
pub(super) fn cell_symbol(owner: Option<Seat>) -> char {
    owner.map_or('.', |seat| ['0', '1'][seat])
}

/// The names of the cells in a mask whose bits are moves.
pub(super) fn cell_names<P: Position>(mask: u64) -> Vec<String> {
    (0..64)
        .filter(|cell| mask >> cell & 1 == 1)
        .map(P::move_name)
        .collect()
}
