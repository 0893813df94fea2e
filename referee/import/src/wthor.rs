//! The French Othello Federation's WTHOR base: games in `.wtb` files, and names in two others.

use std::io::Read;
use std::path::Path;

use plyground_engine::game::Position;
use plyground_engine::othello::Othello;
use plyground_engine::records::{About, Record};

use super::{collect_games, Collection, Imported, Reader, LARGEST_FILE};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// The numbers of the tournament and the players, and two scores, come before the moves.
const BEFORE_MOVES: usize = 8;
const PLAYERS: (&str, usize) = ("WTH.JOU", 20);
const TOURNAMENTS: (&str, usize) = ("WTH.TRN", 26);

/// A header opens with its date, as century, year, month and day. Its count is under 2^24.
pub(super) fn has_header(start: &[u8]) -> bool {
    matches!(start, [0..=21, _, 0..=12, 0..=31, _, _, _, 0, ..])
        && start.iter().take(HEADER_BYTES).any(|&byte| byte != 0)
}

pub(super) fn read(
    reader: &Reader,
    bytes: &[u8],
    folder: Option<&Path>,
) -> Result<Collection, String> {
    if reader.kind.name != "othello" {
        return Err(format!(
            " is a WTHOR file, of Othello and not of {}",
            reader.kind.name
        ));
    }
    let (header, body) = bytes
        .split_at_checked(HEADER_BYTES)
        .ok_or(" is a WTHOR file that is cut short in its header")?;
    if let size @ (1..=7 | 9..) = header[12] {
        return Err(format!(
            " holds games of {size}×{size}, and only 8×8 is played here"
        ));
    }
    let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let names = Names {
        players: read_names(folder, PLAYERS),
        tournaments: read_names(folder, TOURNAMENTS),
        year: number_at(header, 10),
    };
    let whole = body.chunks_exact(GAME_BYTES).take(count).zip(1..);
    let mut games = collect_games(
        whole.map(|(game, number)| Imported::new(number, names.about(game), replay(game))),
    )?;
    if games.len() < count {
        let why = format!("the file is cut short here: its header counts {count} games");
        games.push(Imported::new(games.len() + 1, About::default(), Err(why)));
    }
    Ok(games.into())
}

fn number_at(bytes: &[u8], at: usize) -> usize {
    usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}

/// A move is ten times its row plus its column, both from 1. Zeros pad a short game.
fn replay(game: &[u8]) -> Result<Record, String> {
    let square = |(&byte, number): (&u8, usize)| {
        let [row, column] = [byte / 10, byte % 10].map(|place| usize::from(place).wrapping_sub(1));
        Othello::move_at(column, row).ok_or_else(|| format!("move {number}: {byte} is no square"))
    };
    let written = game[BEFORE_MOVES..].iter().take_while(|&&byte| byte != 0);
    let moves: Result<Vec<_>, _> = written.zip(1..).map(square).collect();
    Record::replay(Othello::START, &moves?)
}

struct Names {
    players: Vec<String>,
    tournaments: Vec<String>,
    year: usize,
}

impl Names {
    fn about(&self, game: &[u8]) -> About {
        let name = |names: &[String], at, noun| {
            let number = number_at(game, at);
            names
                .get(number)
                .cloned()
                .unwrap_or_else(|| format!("{noun} {number}"))
        };
        let blacks_discs = game[6];
        About {
            title: format!("{} {}", name(&self.tournaments, 0, "tournament"), self.year),
            players: [2, 4].map(|at| name(&self.players, at, "player")),
            winner: (blacks_discs != 32).then_some(usize::from(blacks_discs < 32)),
        }
    }
}

/// Each name fills its bytes with zeros, and is in Latin-1. Without the file there are none.
fn read_names(folder: Option<&Path>, (file, width): (&str, usize)) -> Vec<String> {
    let open = |name: String| std::fs::File::open(folder?.join(name)).ok();
    let mut bytes = Vec::new();
    if let Some(file) = open(file.into()).or_else(|| open(file.to_lowercase())) {
        let _ = file.take(LARGEST_FILE).read_to_end(&mut bytes);
    }
    let name = |bytes: &[u8]| {
        bytes
            .iter()
            .take_while(|&&byte| byte != 0)
            .map(|&byte| char::from(byte))
            .collect()
    };
    let body = bytes.get(HEADER_BYTES..).unwrap_or_default();
    body.chunks_exact(width).map(name).collect()
}
