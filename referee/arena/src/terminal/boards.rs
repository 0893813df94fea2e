//! Boards in the terminal. A game that is not named here is drawn as its adapter draws it.

use serde_json::Value;

use super::console::Console;
use crate::games::LegalMove;
use crate::live::LiveGame;

/// How a board looks in colour. Styles are ANSI parameters, from the 256-colour palette.
struct Look {
    pieces: [&'static str; 2],
    inks: [&'static str; 2],
    ground: &'static str,
    /// The ground of the last move and of a winning line.
    lit_ground: &'static str,
}

const FELT: Look = Look {
    pieces: ["●", "●"],
    inks: ["38;5;16", "38;5;231"],
    ground: "48;5;29",
    lit_ground: "48;5;35",
};
const SLATE: Look = Look {
    pieces: ["X", "O"],
    inks: ["1;38;5;209", "1;38;5;80"],
    ground: "48;5;236",
    lit_ground: "48;5;240",
};
const LEGAL_INK: &str = "1;38;5;226";
const EMPTY_INK: &str = "38;5;245";

/// The board, with the legal moves marked if the person is `choosing`.
pub(super) fn draw(console: &Console, live: &LiveGame, choosing: bool) -> String {
    let mut legal = live.game().legal_moves();
    legal.retain(|_| choosing);
    let board = Board {
        console,
        frame: live.game().frame(None),
        legal,
    };
    match live.kind.name {
        "othello" => othello(&board),
        "tictactoe" => tictactoe(&board),
        "score4" => score4(&board),
        _ => plain(&board, live.game().draw(None)),
    }
}

struct Board<'a> {
    console: &'a Console,
    frame: Value,
    legal: Vec<LegalMove>,
}

struct Cell {
    owner: Option<usize>,
    legal: bool,
    lit: bool,
}

impl Board<'_> {
    fn owner(&self, index: usize) -> Option<usize> {
        let symbol = self.frame["cells"].as_str()?.as_bytes().get(index)?;
        b"01".iter().position(|seat| seat == symbol)
    }

    fn is_legal(&self, name: &str) -> bool {
        self.legal.iter().any(|choice| choice.name == name)
    }

    fn cell(&self, index: usize, name: &str) -> Cell {
        Cell {
            owner: self.owner(index),
            legal: self.is_legal(name),
            lit: self.frame["last"] == name,
        }
    }

    /// The lines of a square of cells, with letters above and digits beside it.
    fn square(&self, look: &Look, width: usize, cell: impl Fn(usize, &str) -> Cell) -> Vec<String> {
        let letters = || ('a'..).take(width);
        let heading: String = letters().flat_map(|letter| [' ', letter, ' ']).collect();
        let row = |row: usize| {
            let cells = letters().enumerate().map(|(column, letter)| {
                let name = format!("{letter}{}", row + 1);
                self.paint(look, &cell(row * width + column, &name))
            });
            format!("  {} {}", row + 1, cells.collect::<String>())
        };
        let rows = (0..width).map(row);
        [format!("    {heading}")].into_iter().chain(rows).collect()
    }

    fn paint(&self, look: &Look, cell: &Cell) -> String {
        let colour = self.console.colour;
        let (symbol, ink) = match cell.owner {
            Some(seat) if colour => (look.pieces[seat], look.inks[seat]),
            Some(seat) => (["X", "O"][seat], ""),
            None if cell.legal => ("*", LEGAL_INK),
            None => (".", EMPTY_INK),
        };
        let (text, ground) = match cell.lit {
            true if !colour => (format!("({symbol})"), ""),
            true => (format!(" {symbol} "), look.lit_ground),
            false => (format!(" {symbol} "), look.ground),
        };
        self.console.paint(&format!("{ground};{ink}"), &text)
    }
}

fn othello(board: &Board) -> String {
    let mut lines = board.square(&FELT, 8, |index, name| board.cell(index, name));
    for (seat, side) in ["black", "white"].into_iter().enumerate() {
        let disc = Cell {
            owner: Some(seat),
            legal: false,
            lit: false,
        };
        let (disc, count) = (board.paint(&FELT, &disc), &board.frame["discs"][seat]);
        lines[4 + seat] += &format!("   {disc} {side} {count}");
    }
    lines.join("\n")
}

fn tictactoe(board: &Board) -> String {
    let line = board.frame["line"].as_array().cloned().unwrap_or_default();
    let cell = |index, name: &str| {
        let mut cell = board.cell(index, name);
        cell.lit |= line.contains(&name.into());
        cell
    };
    board.square(&SLATE, 3, cell).join("\n")
}

/// The four levels side by side. A legal move is marked where its bead would land.
fn score4(board: &Board) -> String {
    let lines = board.frame["lines"].as_array().into_iter().flatten();
    let winning: Vec<_> = lines.filter_map(Value::as_array).flatten().collect();
    let height = |peg| (0..4).filter_map(|up| board.owner(16 * up + peg)).count();
    let mut rows = vec![String::new(); 6];
    for (level, title) in ["bottom", "level 2", "level 3", "top"].iter().enumerate() {
        let square = board.square(&SLATE, 4, |peg, name| {
            let index = 16 * level + peg;
            let newest = board.frame["last"] == name && height(peg) == level + 1;
            Cell {
                owner: board.owner(index),
                legal: board.is_legal(name) && height(peg) == level,
                lit: newest || winning.iter().any(|&cell| cell == index),
            }
        });
        let column = [format!("     {title:<11}")].into_iter().chain(square);
        rows.iter_mut()
            .zip(column)
            .for_each(|(row, part)| *row += &part);
    }
    rows.join("\n")
}

fn plain(board: &Board, diagram: String) -> String {
    let names: Vec<_> = board.legal.iter().map(|it| it.name.as_str()).collect();
    if names.is_empty() {
        return diagram;
    }
    format!("{diagram}\n* {}", names.join(" "))
}
