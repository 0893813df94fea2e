//! The one reader of the records that people have, for reviews, openings and the page. The
//! plain-text forms are the engine's, since the bots read those too.
//!
//! It may use `games`, `journal` and `text`.

mod journal;
mod json;
mod openings;
mod site;
mod table;
mod text;
mod wthor;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use plyground_engine::records::{About, Record};

pub use journal::read_league;
pub use openings::read_openings;
use plyground_games::study::{self, Study};
use plyground_games::{GameKind, Setup};
use plyground_text::{bad_input, decode};
pub use wthor::NameFiles;

/// The most bytes in any file but a journal, which is read a line at a time.
pub const LARGEST_FILE: u64 = 64 * 1024 * 1024;
const MOST_GAMES: usize = 1_000_000;
const LONGEST_LINE: usize = 64 * 1024;

/// One game or position of a file.
pub struct Imported {
    /// From 1, or a journal's own number.
    pub number: u64,
    /// Where it is, for a message: "line 3", "game 2".
    pub place: String,
    pub about: About,
    /// The game, or why it cannot be used.
    pub record: Result<Record, String>,
    pub calls: Calls,
}

/// How the bots of a game were called, as far as its file tells.
#[derive(Default)]
pub struct Calls {
    pub setup: Option<Setup>,
    /// How many of the first moves were the referee's choice.
    pub opening_plies: usize,
    /// The lines that the bots printed for the moves after those. `EXPERT` changes the input.
    pub replies: Vec<String>,
}

/// All that a file holds.
#[derive(Default)]
pub struct Collection {
    pub games: Vec<Imported>,
    /// Each title, or row without moves: its line, and what was expected there.
    titles: Vec<(usize, String)>,
}

/// What reading needs to know.
#[derive(Clone, Copy)]
pub struct Reader {
    pub kind: &'static GameKind,
    pub study: &'static dyn Study,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Lines that make one game together are one game.
    Games,
    /// Each line of moves stands alone.
    Openings,
}

impl Imported {
    pub fn new(number: usize, about: About, record: Result<Record, String>) -> Imported {
        Imported {
            number: number as u64,
            place: format!("game {number}"),
            about,
            record,
            calls: Calls::default(),
        }
    }

    fn on_line(self, line: usize) -> Imported {
        let place = format!("line {line}");
        Imported { place, ..self }
    }
}

impl Reader {
    pub fn new(game: &str, purpose: Purpose) -> anyhow::Result<Reader> {
        let kind = plyground_games::find(game).map_err(|why| bad_input!("{why}"))?;
        let study = study::of(kind).map_err(|why| bad_input!("{why}"))?;
        Ok(Reader {
            kind,
            study,
            purpose,
        })
    }

    /// Reads an open file. WTHOR's names are in files beside it.
    pub fn read_file(&self, file: File, path: &Path) -> anyhow::Result<Collection> {
        let stored = file.metadata().ok().filter(|it| it.is_file());
        let stored = stored.map(|it| (path, it.len()));
        let name = path.display().to_string();
        self.read_source(file, &name, stored, &NameFiles::default())
    }

    /// Reads a stream, which messages call `name`.
    pub fn read(&self, source: impl Read, name: &str) -> anyhow::Result<Collection> {
        self.read_with_names(source, name, &NameFiles::default())
    }

    /// The same, with the files that name the players and tournaments if it is WTHOR's.
    pub fn read_with_names(
        &self,
        source: impl Read,
        name: &str,
        names: &NameFiles,
    ) -> anyhow::Result<Collection> {
        self.read_source(source, name, None, names)
    }

    fn read_source(
        &self,
        mut source: impl Read,
        name: &str,
        stored: Option<(&Path, u64)>,
        names: &NameFiles,
    ) -> anyhow::Result<Collection> {
        let unreadable = |error| bad_input!("cannot read {name}: {error}");
        let too_large = || {
            bad_input!(
                "{name} is over {} MB, the most that is read",
                LARGEST_FILE >> 20
            )
        };
        let mut bytes = Vec::new();
        // The start alone can show that the rest is not worth waiting for.
        let mut start = source.by_ref().take(LONGEST_LINE as u64 + 1);
        start.read_to_end(&mut bytes).map_err(unreadable)?;
        let format = Format::of(&bytes, name)?;
        match (format, stored) {
            (Format::Journal, Some((path, _))) => return journal::read(self, path, name),
            (_, Some((_, length))) if length > LARGEST_FILE => return Err(too_large()),
            _ => {}
        }
        let mut rest = source.take(LARGEST_FILE + 1 - bytes.len() as u64);
        rest.read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(too_large());
        }
        // Each reader's error is written to follow the file's name.
        let read = match format {
            Format::Journal => return journal::read_copy(self, &bytes, name),
            Format::Wthor => {
                let beside = stored.map(|(path, _)| NameFiles::beside(path));
                wthor::read(self, &bytes, beside.as_ref().unwrap_or(names))
            }
            Format::Json => json::read(self, &plain_lines(&bytes, name)?),
            Format::Text => text::read(self, &plain_lines(&bytes, name)?),
        };
        read.map_err(|why| bad_input!("{name}{why}"))
    }
}

#[derive(Clone, Copy)]
enum Format {
    Journal,
    Json,
    Text,
    Wthor,
}

impl Format {
    fn of(start: &[u8], name: &str) -> anyhow::Result<Format> {
        if wthor::has_header(start) {
            return Ok(Format::Wthor);
        }
        let text = plain_lines(start, name)?;
        // JSON has no comments, and its own error says so best.
        let mut opening = text.trim_start();
        while opening.starts_with(['#', '/']) {
            opening = opening.split_once('\n').unwrap_or_default().1.trim_start();
        }
        let first_line = opening.lines().next().unwrap_or_default();
        if opening.starts_with('{') && first_line.contains("\"plyground-journal\"") {
            Ok(Format::Journal)
        } else if opening
            .trim_start_matches(['[', ' ', '\t', '\n'])
            .starts_with('{')
        {
            Ok(Format::Json)
        } else {
            text::check_lines(&text).map_err(|why| bad_input!("{name}{why}"))?;
            Ok(Format::Text)
        }
    }
}

/// Text whose lines end in LF, with blank lines for the fences of a block copied from Markdown.
fn plain_lines<'a>(bytes: &'a [u8], name: &str) -> anyhow::Result<Cow<'a, str>> {
    let text = decode(bytes, name)?;
    if !text.contains(['\r', '`']) {
        return Ok(text);
    }
    let is_fence = |line: &str| {
        let language = line.trim().strip_prefix("```");
        language.is_some_and(|it| it.chars().all(char::is_alphabetic))
    };
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = lines.flat_map(|line| [if is_fence(line) { "" } else { line }, "\n"]);
    Ok(lines.collect())
}

/// Takes up to `MOST_GAMES`.
fn collect_games<T>(games: impl Iterator<Item = T>) -> Result<Vec<T>, String> {
    let games: Vec<T> = games.take(MOST_GAMES + 1).collect();
    match games.len() > MOST_GAMES {
        true => Err(format!(
            " holds over {MOST_GAMES} games, the most that are read"
        )),
        false => Ok(games),
    }
}

impl Collection {
    /// Refuses a file without a usable game, and otherwise tells of any title that was passed over.
    pub fn check(&self, name: &str) -> anyhow::Result<Option<String>> {
        let faults = self
            .games
            .iter()
            .filter_map(|game| Some((&game.place, game.record.as_ref().err()?)));
        match (faults.clone().next(), self.titles.first()) {
            (Some((place, why)), _) if faults.count() == self.games.len() => {
                Err(bad_input!("{name}, {place}: {why}"))
            }
            (_, Some((line, why))) if self.games.is_empty() => {
                Err(bad_input!("{name}, line {line}: {why}"))
            }
            _ if self.games.is_empty() => Err(bad_input!("{name} holds no game")),
            (_, first) => Ok(first.map(|(line, _)| match self.titles.len() - 1 {
                0 => format!("{name}: line {line} holds no game, and is passed over"),
                more => {
                    format!("{name}: line {line} and {more} more hold no game, and are passed over")
                }
            })),
        }
    }
}

impl From<Vec<Imported>> for Collection {
    fn from(games: Vec<Imported>) -> Collection {
        Collection {
            games,
            titles: Vec::new(),
        }
    }
}
