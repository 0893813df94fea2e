//! One game, for people.

use super::external;
use plyground_journal::{Plan, Record};
use plyground_text::{printable, printable_lines};

/// A game's players, its moves and final board or else its referee's output, and its verdict.
/// It fails if the record breaks the rules.
pub fn show_record(plan: &Plan, record: &Record) -> anyhow::Result<String> {
    let names = (0..record.players.len()).map(|seat| record.seat_name(plan, seat));
    let names = names.collect::<Vec<_>>().join(" against ");
    let body = match plan.is_built_in() {
        true => moves_and_board(plan, record)?,
        false => external::text(plan, record),
    };
    let (number, verdict) = (record.number, record.verdict(plan));
    Ok(format!(
        "Game {number}: {names}\n{body}\n\nResult: {verdict}\n"
    ))
}

fn moves_and_board(plan: &Plan, record: &Record) -> anyhow::Result<String> {
    let end = record.replay(plan, |_, _| {})?;
    let moves: Vec<_> = record.moves().collect();
    let has_spaces = moves.iter().any(|name| name.contains(' '));
    let moves = printable(&moves.join(if has_spaces { ", " } else { " " }));
    let board = printable_lines(&end.game().draw(None), "");
    Ok(format!("Moves: {moves}\n\n{board}"))
}
