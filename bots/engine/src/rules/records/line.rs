//! A record on one line: a move list, perhaps named, or a board, perhaps followed by moves.

use super::diagram::infer_side;
use super::{is_comment, Draft, Form, Line, Lines};
use crate::rules::game::Position;
use crate::rules::notation::cleaning::{is_meant_as_pairs, normalise_list, rows_and_columns};
use crate::rules::notation::cleaning::{simplify, starts_with_move, strip_pass};
use crate::rules::notation::{is_board, normalise, Played};

/// Egaroucid's named openings have no side to move, and end long before anyone passes.
const MOST_DISCS_IN_AN_OPENING: usize = 32;

pub fn read<P: Position>((line, text): Line, lines: &mut Lines) -> Draft<P> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let comment = text.find(" %").or(text.find("\t%"));
    let text = text[..comment.unwrap_or(text.len())].trim_end();
    let mut draft = match board_text(text) {
        Some(board) => read_board(line, board),
        None => read_named_list(line, text),
    };
    if P::ROW_AND_COLUMN && is_one_pair(text) {
        while let Some((line, more)) = lines.next_if(|it| is_one_pair(&it.1) || is_comment(&it.1)) {
            if !is_comment(&more) {
                let outcome = draft.played.add_list(&normalise_list(&more));
                draft.check(line, outcome);
            }
        }
    }
    if draft.fault.is_some() && is_title(text) {
        draft.form = Form::Prose;
    }
    draft
}

/// Whether a line is one `row col`, perhaps mistyped.
fn is_one_pair(text: &str) -> bool {
    let plain = normalise_list(text);
    match rows_and_columns(&plain) {
        Some(pairs) => pairs.len() <= 1,
        None => plain.len() <= 4 && is_meant_as_pairs(&plain) && !starts_with_move(&plain),
    }
}

/// The text from a board's first cell on, also inside GGS's `[8 CELLS SIDE]`.
fn board_text(text: &str) -> Option<&str> {
    let inside = text
        .trim_start_matches(['B', 'O', 'b', 'o'])
        .strip_prefix("[8 ");
    let cells = inside.map_or(text, |inside| inside.trim_end_matches(']'));
    // A name such as Ox starts as a board does.
    let is_named = inside.is_none() && label_and_list(text).is_some();
    (is_board(&simplify(cells)) && !is_named).then_some(cells)
}

fn read_board<P: Position>(line: usize, text: &str) -> Draft<P> {
    let mut draft = Draft::new(line, Form::Board);
    let clean = normalise_list(text);
    let mut outcome = draft.played.add_line(&clean);
    // Normalising keeps the count of characters, or lowers it by marks that do not show.
    let mut title = text.chars().skip(clean.chars().count()).collect::<String>();
    let (cells, name) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let is_in_digits = cells.contains(['0', '1']) && P::PASS.is_some();
    if outcome.is_err() && is_in_digits && (name.is_empty() || is_title(name)) {
        let start = infer_side(cells, MOST_DISCS_IN_AN_OPENING);
        outcome = start.map(|start| draft.played = Played::new(start));
        title = name.into();
    }
    draft.about.title = title.trim_start_matches([' ', ';', '#']).trim().into();
    draft.check(line, outcome);
    draft
}

fn read_named_list<P: Position>(line: usize, text: &str) -> Draft<P> {
    let read = |name: &str, list: &str| {
        let mut draft = Draft::new(line, Form::List);
        (draft.about.title, draft.list) = (name.into(), normalise_list(list));
        let outcome = draft.played.add_line(&draft.list);
        draft.check(line, outcome);
        draft
    };
    if let Some((list, lead)) = list_and_lead(text) {
        let mut draft = read("", list);
        draft.about.winner = (lead != 0).then_some(usize::from(lead < 0));
        return draft;
    }
    let whole = read("", text);
    let named = || label_and_list(text).or_else(|| list_and_name(text));
    match whole.fault.is_some().then(named).flatten() {
        Some((name, list)) => read(name, list),
        None => whole,
    }
}

/// Splits Logistello's `+f5-d6: +04 10` into its moves and black's lead.
fn list_and_lead(text: &str) -> Option<(&str, i32)> {
    let (list, numbers) = text
        .split_once(':')
        .filter(|_| text.starts_with(['+', '-']))?;
    let numbers = normalise(numbers);
    let numbers = numbers.split_whitespace().map(|it| it.parse().ok());
    Some((list, *numbers.collect::<Option<Vec<_>>>()?.first()?))
}

/// Splits `Tiger: f5d6c3`.
fn label_and_list(text: &str) -> Option<(&str, &str)> {
    let (label, list) = text.split_once([':', '=', '\t'])?;
    let is_name = label.starts_with(char::is_alphabetic) && !label.contains([';', '#']);
    // One letter is what is left of a mistyped move.
    let is_name = is_name && label.trim().len() > 1;
    let fits = is_name && !holds_a_move_or_a_row(label) && holds_a_move_or_a_row(list);
    fits.then(|| (label.trim(), list.trim()))
}

/// Splits `f5d6c3   Tiger`, and gives the name first. The gap before a name is wider than those
/// between the moves, so that a mistyped move is not taken for one.
fn list_and_name(text: &str) -> Option<(&str, &str)> {
    let wide_gap = [text.find("  "), text.find('\t')]
        .into_iter()
        .flatten()
        .min();
    let is_word = |rest: &str| rest.chars().take_while(|c| c.is_alphabetic()).count() >= 3;
    let after_joined_moves = text
        .find([' ', ','])
        .filter(|&at| at >= 4 && is_word(text[at + 1..].trim()));
    let (list, name) = text.split_at(wide_gap.or(after_joined_moves)?);
    let name = name.trim_start_matches(',').trim();
    let is_pass = strip_pass(&simplify(name))
        .is_some_and(|rest| !rest.starts_with(char::is_alphabetic) || starts_with_move(rest));
    let is_name = match holds_a_move_or_a_row(name) {
        true => wide_gap.is_some() && is_word(name),
        // So is one character, unless a tab makes it a column.
        false => name.len() > 1 || text.contains('\t'),
    };
    let fits = is_name && !is_pass && !name.starts_with([';', '#']);
    (fits && holds_a_move_or_a_row(list)).then_some((name, list))
}

/// Whether text was meant as a record, however badly it is written.
fn holds_a_move_or_a_row(text: &str) -> bool {
    let plain = simplify(text);
    let mut words = plain.split(|c: char| !c.is_alphanumeric());
    let is_row_of = |discs: &str| {
        let is_cell = |&mark: &char| discs.contains(mark) || "-.".contains(mark);
        let cells = plain.chars().filter(is_cell).count();
        cells >= 3
            && cells * 2 > plain.replace(' ', "").len()
            && plain.contains(|c| discs.contains(c))
    };
    words.any(|word| starts_with_move(word.trim_start_matches(char::is_numeric)))
        || is_row_of("xo*")
        || plain.len() >= 64 && (is_row_of("bw") || is_row_of("01"))
        || rows_and_columns(&plain).is_some_and(|pairs| !pairs.is_empty())
}

/// Whether a line has a word or a year, or is a rule, so that no slip can have made it of moves.
fn is_title(text: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
    let is_year = |word: &str| word.len() == 4 && word.parse::<u16>().is_ok();
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    let is_rule = text.len() >= 3 && text.chars().all(|c| text.starts_with(c));
    (is_rule || words.any(|word| is_word(word) || is_year(word))) && !holds_a_move_or_a_row(text)
}
