//! CSV with a header and a column of moves, such as eOthello's `eOthello_game_id,winner,game_moves`.

use csv::{ReaderBuilder, StringRecord, Trim};
use plyground_engine::records::{About, Cause, Ending, Entry, Form, Record};

use super::{collect_games, Collection, Imported, Reader};

/// The header is looked for in this many lines, and a game in as many rows under it.
const LINES_TRIED: usize = 20;
const NAMES_FOR_MOVES: [&str; 4] = ["move", "transcript", "sequence", "opening"];

/// `None` unless the text is such a table, under any title.
pub(super) fn read(reader: &Reader, text: &str) -> Option<Result<Collection, String>> {
    let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
    let starts = std::iter::once(0).chain(breaks).take(LINES_TRIED);
    let mut ways = starts.flat_map(|start| b",;\t|".map(|separator| (start, separator)));
    let table = ways.find_map(|(start, separator)| Table::at(reader, text, start, separator))?;
    let above = Vec::from_iter(reader.study.read(&text[..table.start]));
    let has_only_titles = above.iter().all(|it| it.form == Form::Prose);
    has_only_titles.then(|| table.collection(above.iter().map(|it| it.line).collect()))
}

struct Table<'a> {
    reader: &'a Reader,
    text: &'a str,
    /// The byte at which the header starts.
    start: usize,
    separator: u8,
    header: StringRecord,
    moves: usize,
}

impl<'a> Table<'a> {
    fn at(reader: &'a Reader, text: &'a str, start: usize, separator: u8) -> Option<Table<'a>> {
        let is_for_moves = |name: &str| {
            let name = name.to_lowercase();
            NAMES_FOR_MOVES.iter().any(|it| name.contains(it))
        };
        let line = text[start..].lines().next().filter(|it| is_for_moves(it))?;
        let (_, header) = rows(line, 0, separator)
            .next()
            .filter(|it| it.1.len() > 1)?;
        let mut table = Table {
            reader,
            text,
            start,
            separator,
            header,
            moves: 0,
        };
        let mut named = (0..table.header.len()).filter(|&at| is_for_moves(&table.header[at]));
        table.moves = named.find(|&column| table.has_games_in(column))?;
        Some(table)
    }

    /// A list with commas, under a title with commas, has one move in each column.
    fn has_games_in(&self, column: usize) -> bool {
        let is_square = |cell: &str| matches!(cell.as_bytes(), [b'A'..=b'z', b'0'..=b'9']);
        self.rows().take(LINES_TRIED).any(|(_, row)| {
            self.record(&row, column).is_ok() && !row.get(column + 1).is_some_and(is_square)
        })
    }

    /// The header comes again where files were joined.
    fn rows(&self) -> impl Iterator<Item = (usize, StringRecord)> + '_ {
        rows(self.text, self.start, self.separator).filter(|(_, row)| *row != self.header)
    }

    fn record(&self, row: &StringRecord, column: usize) -> Result<Record, String> {
        let (expected, found) = (self.header.len(), row.len());
        if found < expected || row.iter().skip(expected).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "expected {expected} columns as in the header, found {found}"
            ));
        }
        let mut entries = self.reader.study.read_wrapped(&row[column]);
        match (entries.next(), entries.next()) {
            (Some(Entry { record, .. }), None) => record,
            _ => Err(format!(
                "expected one game under {:?}",
                &self.header[column]
            )),
        }
    }

    /// A row of units or totals has no moves, and is passed over as the lines of a title are.
    fn collection(&self, mut titles: Vec<usize>) -> Result<Collection, String> {
        let has_moves = |(line, row): &(usize, StringRecord)| {
            let is_blank = row.len() == self.header.len() && row[self.moves].is_empty();
            titles.extend(is_blank.then_some(*line));
            !is_blank
        };
        let mut rows = self.rows().filter(has_moves).peekable();
        let games = (1..).map_while(|number| {
            let (mut line, row) = rows.next()?;
            let mut record = self.record(&row, self.moves);
            // A line break among the moves leaves a shorter game, and its rest in one column.
            if record
                .as_ref()
                .is_ok_and(|it| it.ending() == Ending::Unfinished)
            {
                if let Some((next, rest)) = rows.next_if(|(_, it)| it.len() == 1) {
                    (line, record) = (next, self.record(&rest, self.moves));
                }
            }
            Some(Imported::new(number, self.about(&row), record).on_line(line))
        });
        let games = collect_games(games)?;
        let titles = titles
            .into_iter()
            .map(|line| (line, String::new()))
            .collect();
        Ok(Collection { games, titles })
    }

    fn about(&self, row: &StringRecord) -> About {
        let under = |names: &[&str]| {
            let is_wanted = |name: &str| {
                let name = name.to_lowercase().replace([' ', '_', '-'], "");
                names.contains(&name.as_str())
            };
            let column = self.header.iter().position(is_wanted);
            column.and_then(|at| row.get(at)).unwrap_or_default()
        };
        let id = under(&["eothellogameid"]);
        // Other data sets number the winner in other ways.
        let (winner, cause) = match (
            under(&["winner"]).to_lowercase().trim_end_matches(".0"),
            id.is_empty(),
        ) {
            ("black", _) | ("1", false) => (Some(0), None),
            ("white", _) | ("-1", false) => (Some(1), None),
            ("draw", _) | ("0", false) => (None, Some(Cause::Agreement)),
            _ => (None, None),
        };
        About {
            title: under(&["eothellogameid", "gameid", "id", "name", "title", "event"]).into(),
            players: [
                under(&["black", "blackplayer", "blackname"]).into(),
                under(&["white", "whiteplayer", "whitename"]).into(),
            ],
            winner,
            cause,
        }
    }
}

/// The rows from a byte on, with their lines. Empty rows and comments are left out.
fn rows(
    text: &str,
    start: usize,
    separator: u8,
) -> impl Iterator<Item = (usize, StringRecord)> + '_ {
    let (lines_above, rest) = (text[..start].lines().count(), &text.as_bytes()[start..]);
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(separator)
        .from_reader(rest);
    // With rows of any length, and text in memory, no error is left.
    reader.into_records().flatten().filter_map(move |row| {
        let position = row.position()?;
        let blanks = rest[position.byte() as usize..].iter();
        let line = position.line() as usize + blanks.take_while(|&&it| it == b'\n').count();
        let is_used = row.iter().any(|cell| !cell.is_empty()) && !row[0].starts_with("# ");
        is_used.then_some((lines_above + line, row))
    })
}
