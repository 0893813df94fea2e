//! The parts of the contest's text that games share.

use super::LegalMove;
use crate::seed::Seed;

/// The most legal moves that an error lists.
const LISTED_MOVES: usize = 16;

/// The end of a turn's input: the number of moves, then one a line.
pub(super) fn move_lines(offered: &[LegalMove]) -> String {
    let mut text = format!("{}\n", offered.len());
    for choice in offered {
        text.push_str(&choice.reply);
        text.push('\n');
    }
    text
}

/// Splits `ACTION MSG text` into the action and the message, without the spaces around them.
pub(super) fn split_message(reply: &str) -> (&str, Option<String>) {
    match reply.split_once("MSG") {
        Some((action, message)) => (action.trim(), Some(message.trim().to_string())),
        None => (reply.trim(), None),
    }
}

/// Says that a reply is none of the `legal` moves.
pub(super) fn not_legal(legal: &[LegalMove]) -> String {
    let listed = legal.iter().take(LISTED_MOVES);
    let replies: Vec<_> = listed.map(|choice| choice.reply.as_str()).collect();
    let more = if legal.len() > LISTED_MOVES {
        ", ..."
    } else {
        ""
    };
    format!("the legal replies are {}{more}", replies.join(", "))
}

/// A turn of either tic-tac-toe league: the opponent's `last` move, then the
/// choices in an order drawn from `order`.
pub(super) fn last_move_and_choices(
    last: Option<String>,
    offered: &[LegalMove],
    order: Seed,
) -> String {
    let mut offered = offered.to_vec();
    order.dice().shuffle(&mut offered);
    format!(
        "{}\n{}",
        last.as_deref().unwrap_or("-1 -1"),
        move_lines(&offered)
    )
}

/// Reads the `row col [message]` of both tic-tac-toe leagues.
pub(super) fn row_and_column(reply: &str) -> Result<(usize, usize, Option<String>), String> {
    let mut words = reply.splitn(3, ' ');
    let mut digit = || match words.next()?.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    };
    match (digit(), digit(), words.next()) {
        (Some(_), Some(_), Some("")) => Err("a trailing space needs a message after it".into()),
        (Some(row), Some(column), message) => Ok((row, column, message.map(String::from))),
        _ => Err("a reply is `row col`, with no space before it and one between".into()),
    }
}
