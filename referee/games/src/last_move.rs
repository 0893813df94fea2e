//! The contest's text for both tic-tac-toe leagues: a bot hears the last move and its choices.

use plyground_engine::game::{Move, Position};
use plyground_engine::notation::parse_position;

use super::{board, reply, Game, LegalMove, Outcome, Painter, Played, Seat, Setup};
use crate::seed::Seed;

/// What differs between the leagues. `last` is the move that led to the position.
pub(super) trait LastMoveGame: Position + Send + 'static {
    fn coordinates(played: Move) -> (u8, u8);

    /// The counts that decided a finished game, if counts did.
    fn score(&self) -> Option<[i64; 2]> {
        None
    }

    fn frame(&self, last: Option<Move>) -> serde_json::Value;

    fn paint(&self, last: Option<Move>, painter: &Painter) -> String;
}

pub(super) fn start<P: LastMoveGame>(setup: &Setup) -> Box<dyn Game> {
    Box::new(LeagueGame {
        position: P::START,
        last: None,
        plies: 0,
        seed: setup.seed,
    })
}

struct LeagueGame<P> {
    position: P,
    last: Option<Move>,
    plies: u64,
    seed: Seed,
}

impl<P: LastMoveGame> Game for LeagueGame<P> {
    fn to_act(&self) -> Option<Seat> {
        board::to_act(&self.position)
    }

    fn first_input(&self, _seat: Seat) -> String {
        String::new()
    }

    fn turn_input(&self, offered: &[LegalMove]) -> String {
        let mut offered = offered.to_vec();
        let order = self.seed.derive("order", self.plies);
        order.dice().shuffle(&mut offered);
        let last = self.last.map_or("-1 -1".into(), row_and_column::<P>);
        format!("{last}\n{}", reply::move_lines(&offered))
    }

    fn legal_moves(&self) -> Vec<LegalMove> {
        let choice = |cell| LegalMove {
            name: P::move_name(cell),
            reply: row_and_column::<P>(cell),
        };
        let cells = self.position.legal_moves().into_iter();
        cells.map(choice).collect()
    }

    fn apply(&mut self, line: &str) -> Result<Played, String> {
        let (row, column, message) = read_reply(line)?;
        let legal = self.position.legal_moves();
        let cell = P::move_at(column, row).filter(|cell| legal.contains(cell));
        let cell = cell.ok_or_else(|| reply::not_legal(&self.legal_moves()))?;
        (self.position, self.last) = (self.position.play(cell), Some(cell));
        self.plies += 1;
        Ok(Played {
            name: P::move_name(cell),
            message,
        })
    }

    fn set_up(&mut self, board: &str) -> Result<(), String> {
        self.position = parse_position(board)?;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.to_act().is_none().then(|| Outcome {
            winner: self.position.winner(),
            score: self.position.score(),
        })
    }

    fn frame(&self, _viewer: Option<Seat>) -> serde_json::Value {
        self.position.frame(self.last)
    }

    fn draw(&self, _viewer: Option<Seat>) -> String {
        self.position.diagram()
    }

    fn paint(&self, painter: &Painter) -> String {
        self.position.paint(self.last, painter)
    }
}

fn row_and_column<P: LastMoveGame>(cell: Move) -> String {
    let (row, column) = P::coordinates(cell);
    format!("{row} {column}")
}

/// Reads `row col [message]` as the site's pattern does: `(-?\d)\s+(-?\d)(\s+.+)?`.
fn read_reply(line: &str) -> Result<(usize, usize, Option<String>), String> {
    let form = "a reply is `row col`, with no space before it";
    let (row, rest) = coordinate(line).ok_or(form)?;
    let (column, rest) = after_spaces(rest).and_then(coordinate).ok_or(form)?;
    if rest.is_empty() {
        return Ok((row, column, None));
    }
    let message = after_spaces(rest).ok_or(form)?;
    // Of two trailing spaces, the second is a message.
    if rest.len() == 1 {
        return Err("a trailing space needs a message after it".into());
    }
    if message.contains(reply::LINE_SEPARATORS) {
        return Err("the site takes no line separator in a message".into());
    }
    Ok((row, column, Some(message.into())))
}

/// A digit, and what follows it. Only 0 is still on the board after a minus sign.
fn coordinate(text: &str) -> Option<(usize, &str)> {
    let text = text
        .strip_prefix('-')
        .filter(|rest| rest.starts_with('0'))
        .unwrap_or(text);
    let digit = text.chars().next()?.to_digit(10)?;
    Some((digit as usize, &text[1..]))
}

/// What follows the white space at the start, if there is some.
fn after_spaces(text: &str) -> Option<&str> {
    Some(
        text.strip_prefix(reply::SPACES)?
            .trim_start_matches(reply::SPACES),
    )
}
