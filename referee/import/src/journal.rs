//! The referee's own journals and leagues.

use std::path::Path;

use plyground_engine::records::{About, Cause};

use super::{Calls, Collection, Imported, Reader};
use plyground_games::given::split_board;
use plyground_journal::file::JournalReader;
use plyground_journal::{Plan, Record};
use plyground_text::bad_input;

/// With more, the file is not worth reading on.
const MOST_DAMAGED_LINES: usize = 20;

/// Reads a journal that came on a stream.
pub(super) fn read_copy(reader: &Reader, bytes: &[u8], name: &str) -> anyhow::Result<Collection> {
    let copy = tempfile::NamedTempFile::new()?;
    std::fs::write(&copy, bytes)?;
    read(reader, copy.path(), name)
}

pub(super) fn read(reader: &Reader, path: &Path, name: &str) -> anyhow::Result<Collection> {
    let renamed =
        |error: anyhow::Error| format!("{error:#}").replace(&path.display().to_string(), name);
    let mut journal =
        JournalReader::open(path).map_err(|error| bad_input!("{}", renamed(error)))?;
    let plan = journal.plan().clone();
    check_game(reader, &plan, &format!("{name} is a journal"))?;
    let (mut games, mut damage) = (Vec::new(), Vec::new());
    for record in journal.by_ref() {
        match record {
            Ok(record) => games.push(imported(reader, &plan, record)),
            Err(error) if damage.len() < MOST_DAMAGED_LINES => damage.push(renamed(error)),
            Err(_) => return Err(bad_input!("{}", damage[0])),
        }
    }
    damage.extend(
        journal
            .is_torn()
            .then(|| "the journal's last line is cut short".into()),
    );
    games.sort_by_key(|game| game.number);
    // A damaged line has no number of its own, so it takes one after the last.
    let next = games.last().map_or(1, |game| game.number as usize + 1);
    let damaged = damage.into_iter().zip(next..);
    games.extend(damaged.map(|(why, number)| Imported::new(number, About::default(), Err(why))));
    Ok(games.into())
}

/// Reads a league's games, each with its number. One whose record was deleted cannot be used.
pub fn read_league(
    reader: &Reader,
    name: &str,
    plan: &Plan,
    records: impl Iterator<Item = (u64, anyhow::Result<Record>)>,
) -> anyhow::Result<Collection> {
    check_game(reader, plan, &format!("{name} is a league"))?;
    let games = records.map(|(number, record)| match record {
        Ok(record) => imported(reader, plan, record),
        Err(error) => Imported::new(number as usize, About::default(), Err(format!("{error:#}"))),
    });
    Ok(Vec::from_iter(games).into())
}

fn check_game(reader: &Reader, plan: &Plan, subject: &str) -> anyhow::Result<()> {
    match (plan.kind()?.name, reader.kind.name) {
        (held, wanted) if held != wanted => Err(bad_input!("{subject} of {held}, not of {wanted}")),
        _ => Ok(()),
    }
}

fn imported(reader: &Reader, plan: &Plan, record: Record) -> Imported {
    let moves: Vec<String> = record.moves().map(String::from).collect();
    let (board, names) = split_board(&moves);
    let about = About {
        title: String::new(),
        players: [0, 1].map(|seat| plan.players[record.players[seat]].label.clone()),
        winner: record.winner,
        cause: record.faults.first().map(|_| Cause::Forfeit),
    };
    let chosen = record
        .turns
        .iter()
        .filter(|turn| !turn.forced && turn.played.is_some());
    Imported {
        calls: Calls {
            setup: Some(plan.setup(record.seed)),
            opening_plies: split_board(&record.opening).1.len(),
            replies: chosen.filter_map(|turn| turn.reply.clone()).collect(),
        },
        ..Imported::new(
            record.number as usize,
            about,
            reader.study.replay(board, names),
        )
    }
}
