//! The list of a file's games.

use plyground_engine::records::Ending;
use serde_json::{json, Value};

use super::Subject;
use plyground_import::{Imported, Reader};
use plyground_text::printable;

/// A longer name pushes its own line out, and no other.
const WIDEST_NAME: usize = 24;

/// The players by seat, where the file names them.
pub(super) fn names(game: &Imported) -> [Option<&str>; 2] {
    let players = &game.about.players;
    [0, 1].map(|seat| Some(players[seat].as_str()).filter(|name| !name.is_empty()))
}

/// How a game ended, in a few words.
pub(super) fn result(reader: &Reader, subject: Subject) -> String {
    let side = |seat: usize| reader.kind.seats[seat];
    match (
        subject.record.ending(),
        subject.game.forfeit,
        subject.loser(),
    ) {
        (Ending::Won(winner), ..) => format!("{} wins", side(winner)),
        (Ending::Drawn, ..) => "a draw".into(),
        (_, Some(seat), _) => format!("{} forfeits", side(seat)),
        (_, _, Some(loser)) => format!("{} wins early", side(1 - loser)),
        _ => "unfinished".into(),
    }
}

/// A line for each game. A table library takes seconds for WTHOR's thousands of rows.
pub fn text(reader: &Reader, games: &[Imported]) -> String {
    let [first, second] = [0, 1].map(|seat| {
        let widths = games
            .iter()
            .map(|game| game.about.players[seat].chars().count());
        widths
            .max()
            .unwrap_or(0)
            .min(WIDEST_NAME)
            .max(reader.kind.seats[seat].len())
    });
    let line = |number: &str, players: [&str; 2], rest: String| {
        let [black, white] = players.map(printable);
        format!(
            "{number:>6}  {black:<first$}  {white:<second$}  {}\n",
            rest.trim_end()
        )
    };
    let mut text = line("game", reader.kind.seats, "moves  result".into());
    for game in games {
        let rest = match Subject::of(game) {
            Ok(subject) => {
                let (plies, title) = (
                    reader.study.plies(subject.record),
                    printable(&game.about.title),
                );
                format!("{plies:>5}  {:<16}  {title}", result(reader, subject))
            }
            Err(why) => format!("    -  cannot be used: {}", printable(&placed(game, why))),
        };
        text += &line(
            &game.number.to_string(),
            names(game).map(|name| name.unwrap_or("-")),
            rest,
        );
    }
    text
}

/// Adds the line to a game's fault, where the file has lines.
fn placed(game: &Imported, why: &str) -> String {
    match game.place.find("line") {
        Some(at) => format!("{}: {why}", &game.place[at..]),
        None => why.into(),
    }
}

pub fn json(reader: &Reader, game: &Imported) -> Value {
    let subject = Subject::of(game);
    json!({
        "game": game.number,
        "players": names(game),
        "title": Some(&game.about.title).filter(|title| !title.is_empty()),
        "plies": subject.ok().map(|it| reader.study.plies(it.record)),
        "result": subject.ok().map(|it| result(reader, it)),
        "error": subject.err().map(|why| placed(game, why)),
    })
}
