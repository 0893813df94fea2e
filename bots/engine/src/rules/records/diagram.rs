//! A board drawn in rows, as this project, Edax and Zebra print it.

use super::{Draft, Form, Line, Lines};
use crate::rules::game::Position;
use crate::rules::notation::cleaning::simplify;
use crate::rules::notation::{normalise, parse_moves, Played};

const SIDES: [&str; 2] = ["x", "o"];
/// No side has to pass before the ninth move, so up to here the discs count the turns.
const DISCS_BEFORE_ANY_PASS: usize = 12;

/// The most bytes in a line that only names the side to move.
const LONGEST_STATEMENT: usize = 40;

/// What the lines around a diagram have said.
#[derive(Default)]
pub struct Captions {
    /// Where the letters above it stand. Zebra leaves empty cells blank.
    columns: Vec<usize>,
    /// The seat that a line above it named.
    side: Option<usize>,
    /// Whether the last entry was a diagram, which `analyze` follows with scores.
    below_diagram: bool,
}

struct Row {
    cells: String,
    /// The seat that the text beside it names.
    side: Option<usize>,
}

impl Captions {
    /// Takes note of a line that belongs to a diagram and is no row, and says whether it did.
    pub fn absorb<P: Position>(&mut self, text: &str) -> bool {
        let Some(width) = P::DIAGRAM_WIDTH else {
            return false;
        };
        let plain = simplify(text);
        if let Some(columns) = letter_columns(&plain, width) {
            self.columns = columns;
        } else if self.below_diagram && is_remark(&plain) {
            // It tells of the diagram above.
        } else if let Some(side) = side_on_own_line(text) {
            self.side = Some(side);
        } else if !is_rule(&plain) {
            *self = Self::default();
            return false;
        }
        true
    }

    /// Reads a diagram, if this line is its first row.
    pub fn read_diagram<P: Position>(
        &mut self,
        first: &Line,
        lines: &mut Lines,
    ) -> Option<Draft<P>> {
        let width = P::DIAGRAM_WIDTH?;
        // A numbered list can start as a row does: `1... a1`.
        let is_list = || parse_moves::<P>(&first.1).is_ok();
        let first_row = self.row(&first.1, 1, width).filter(|_| !is_list())?;
        let mut draft = Draft::new(first.0, Form::Board);
        let position = self.read_rest::<P>(first_row, width, lines);
        let outcome = position.map(|position| draft.played = Played::new(position));
        draft.check(first.0, outcome);
        *self = Self {
            below_diagram: true,
            ..Self::default()
        };
        Some(draft)
    }

    fn read_rest<P: Position>(
        &self,
        first: Row,
        width: usize,
        lines: &mut Lines,
    ) -> Result<P, String> {
        let mut rows = vec![first];
        for number in 2..=width {
            while lines.next_if(|line| is_rule(&line.1)).is_some() {}
            let row = lines
                .peek()
                .and_then(|line| self.row(&line.1, number, width));
            let missing = || {
                format!(
                    "expected {} cells, found {}: row {number} is missing or bad",
                    width * width,
                    width * rows.len()
                )
            };
            rows.push(row.ok_or_else(missing)?);
            lines.next();
        }
        let mut cells: String = rows.iter().map(|row| row.cells.as_str()).collect();
        if cells.contains('x') {
            // Beside X, a star marks a legal move.
            cells = cells.replace('*', "-");
        }
        if P::PASS.is_none() {
            return P::from_board(&cells);
        }
        let beside = rows.iter().find_map(|row| row.side);
        let side = beside.or(self.side).or_else(|| side_below(lines, width));
        match side {
            Some(side) => with_side(&cells, side),
            None => infer_side(&cells, DISCS_BEFORE_ANY_PASS),
        }
    }

    /// Reads row `number`, which may start with that number.
    fn row(&self, text: &str, number: usize, width: usize) -> Option<Row> {
        let plain = simplify(text)
            .replace('●', "*")
            .replace('○', "o")
            .replace('·', "-");
        let trimmed = plain.trim();
        if trimmed.len() == width && trimmed.chars().all(|cell| ".01".contains(cell)) {
            let cells = trimmed.into();
            return Some(Row { cells, side: None });
        }
        let labelled = trimmed.strip_prefix(&number.to_string());
        let (cells, beside) = written_cells(labelled.unwrap_or(trimmed), width)
            .or_else(|| labelled.and_then(|_| self.cells_under_letters(&plain)))?;
        let beside = beside.trim_matches([' ', '|', ')', '/', ',']);
        let bare = named_side(beside).filter(|_| number == width);
        let side = stated_side(beside).or(bare);
        // A legend such as `X black 5` starts as a ninth cell would.
        let is_legend = number > 1 && ["black", "white"].iter().any(|name| beside.contains(name));
        (side.is_some() || is_legend || !beside.starts_with(is_cell)).then_some(Row { cells, side })
    }

    /// The cells that stand under the letters, with blanks for empty ones, and the text beside.
    fn cells_under_letters<'a>(&self, plain: &'a str) -> Option<(String, &'a str)> {
        let end = plain.len().min(self.columns.last()? + 1);
        let drawn = plain.get(..end)?;
        let mut marks = drawn
            .char_indices()
            .filter(|&(_, mark)| !" |".contains(mark))
            .skip(1);
        if !marks.all(|(at, mark)| is_cell(mark) && self.columns.contains(&at)) {
            return None;
        }
        let mark_at = |&at: &usize| drawn.chars().nth(at).filter(|&mark| is_cell(mark));
        let cells = self.columns.iter().map(|at| mark_at(at).unwrap_or('-'));
        Some((cells.collect(), &plain[end..]))
    }
}

fn is_cell(mark: char) -> bool {
    "xo*-.".contains(mark)
}

/// The first `width` cells of a row that writes its empty ones, and the text beside them.
fn written_cells(text: &str, width: usize) -> Option<(String, &str)> {
    let marks = text
        .char_indices()
        .filter(|&(_, mark)| !" |()".contains(mark));
    // Three cells in B and W could be a word.
    let marks: Vec<_> = marks
        .take_while(|&(_, mark)| is_cell(mark) || width > 3 && "bw".contains(mark))
        .take(width)
        .collect();
    let beside = &text[marks.get(width - 1)?.0 + 1..];
    let is_apart = beside.is_empty() || beside.starts_with([' ', '|', ')']);
    is_apart.then(|| (marks.iter().map(|&(_, mark)| mark).collect(), beside))
}

/// Where the letters of a heading such as `a b c` stand.
fn letter_columns(plain: &str, width: usize) -> Option<Vec<usize>> {
    let marks = plain
        .char_indices()
        .filter(|&(_, mark)| !" |".contains(mark));
    let letters = marks.zip('a'..).take(width);
    let columns = letters.map(|((at, mark), letter)| (mark == letter).then_some(at));
    let columns: Vec<usize> = columns.collect::<Option<_>>()?;
    // Three letters together are a word.
    (columns.len() == width && columns[width - 1] - columns[0] > 2).then_some(columns)
}

/// Whether a line is a rule between rows, such as `+---+---+`.
fn is_rule(text: &str) -> bool {
    text.contains('+') && text.trim().chars().all(|mark| "+- ".contains(mark))
}

/// Whether a line is of the kind that `analyze` prints under a board.
fn is_remark(plain: &str) -> bool {
    let openings = ["black (", "expected line:", "the game is over"];
    let mut words = plain.split_whitespace();
    let one_move = words
        .next()
        .filter(|word| word.len() == 2 || *word == "pass");
    let score = one_move.and(words.next()).unwrap_or_default();
    let is_score = matches!(score.as_bytes(), [b'+' | b'-', b'0'..=b'9', ..])
        || ["win", "draw", "loss"].contains(&score.trim_end_matches(';'));
    is_score || openings.iter().any(|it| plain.trim_start().starts_with(it))
}

fn named_side(word: &str) -> Option<usize> {
    match word.trim_matches(|c: char| !c.is_alphabetic() && c != '*') {
        "x" | "*" | "b" | "black" => Some(0),
        "o" | "w" | "white" => Some(1),
        _ => None,
    }
}

/// The seat in `O to move`, `Black's turn` or `To move: white`.
fn stated_side(plain: &str) -> Option<usize> {
    let phrases = ["to move", "to play", "'s turn", "turn:"];
    let (before, after) = phrases.iter().find_map(|phrase| plain.split_once(phrase))?;
    let before = before.split_whitespace().next_back().and_then(named_side);
    before.or_else(|| after.split_whitespace().find_map(named_side))
}

/// The same in a line that says nothing else, and so is no record.
fn side_on_own_line(text: &str) -> Option<usize> {
    let words = normalise(text);
    let mut marks = words.trim_end_matches('.').chars();
    let is_short_prose = words.len() <= LONGEST_STATEMENT
        && marks.all(|mark| mark.is_alphabetic() || " *:'()".contains(mark));
    stated_side(&words).filter(|_| is_short_prose)
}

/// Takes the lines under a diagram as far as one that names the side to move.
fn side_below(lines: &mut Lines, width: usize) -> Option<usize> {
    loop {
        let plain = simplify(&lines.peek()?.1);
        let alone = normalise(&plain);
        let bare = || named_side(&alone).filter(|_| alone.trim().len() <= "black".len());
        let side = side_on_own_line(&plain).or_else(bare);
        let is_footer = letter_columns(&plain, width).is_some() || is_rule(&plain);
        if side.is_none() && !is_footer && !is_remark(&plain) {
            return None;
        }
        lines.next();
        if side.is_some() {
            return side;
        }
    }
}

fn with_side<P: Position>(cells: &str, side: usize) -> Result<P, String> {
    P::from_board(&format!("{cells} {}", SIDES[side]))
}

/// A board whose side to move is not given. Up to `most_discs`, no side is taken to have passed.
pub fn infer_side<P: Position>(cells: &str, most_discs: usize) -> Result<P, String> {
    let both: [P; 2] = [with_side(cells, 0)?, with_side(cells, 1)?];
    let can_move = both.map(|it| {
        it.legal_moves()
            .first()
            .is_some_and(|&first| Some(first) != P::PASS)
    });
    let discs = cells.chars().filter(|cell| !"-.".contains(*cell)).count();
    match can_move {
        [_, false] => Ok(both[0]),
        [false, true] => Ok(both[1]),
        _ if discs <= most_discs => Ok(both[discs % 2]),
        _ => {
            Err("who is to move? Either side may have passed, so add X or O after the board".into())
        }
    }
}
