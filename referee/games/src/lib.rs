//! The built-in games, worded and judged as the site's referees do. A new game is an adapter in
//! this crate and a line in [`GAMES`].
//!
//! It may use the engine, which has the rules, and `text`.

mod board;
mod game;
pub mod given;
mod last_move;
pub mod opponents;
mod othello;
mod painter;
mod poker;
mod reply;
mod score4;
pub mod seed;
pub mod session;
pub mod study;
mod tictactoe;
mod ultimate;

pub use game::{
    Chips, Game, GameKind, LegalMove, OpeningRules, Outcome, Played, Seat, Setup, DEFAULT_HANDS,
};
pub use painter::Painter;

/// Every game that the referee knows.
#[rustfmt::skip]
pub static GAMES: &[&GameKind] = &[
    &othello::OTHELLO,
    &score4::SCORE4,
    &tictactoe::TICTACTOE,
    &ultimate::ULTIMATE,
    &poker::POKER,
    &poker::SHOWDOWN,
];

/// The game called `name`, or a message that lists the games.
pub fn find(name: &str) -> Result<&'static GameKind, String> {
    let found = GAMES.iter().copied().find(|kind| kind.name == name);
    found.ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|kind| kind.name).collect();
        let name = plyground_text::quoted(name);
        format!("unknown game {name}; the games are {}", names.join(", "))
    })
}

/// The legal move that has this name.
pub fn find_move(game: &dyn Game, name: &str) -> Result<LegalMove, String> {
    let mut legal = game.legal_moves().into_iter();
    let found = legal.find(|choice| choice.name == name);
    found.ok_or_else(|| format!("{} is not a legal move", plyground_text::quoted(name)))
}
