//! Boards for a person at a terminal.

use super::{LegalMove, Seat};
use plyground_text::styled;

/// How a board looks in colour. Styles are ANSI parameters, from the 256-colour palette.
pub(super) struct Look {
    pub pieces: [&'static str; 2],
    pub inks: [&'static str; 2],
    pub ground: &'static str,
    /// The ground of the last move and of a winning line.
    pub lit_ground: &'static str,
}

pub(super) const SLATE: Look = Look {
    pieces: ["X", "O"],
    inks: ["1;38;5;209", "1;38;5;80"],
    ground: "48;5;236",
    lit_ground: "48;5;240",
};
const LEGAL_INK: &str = "1;38;5;226";
const EMPTY_INK: &str = "38;5;245";

/// What a cell holds.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Piece(Seat),
    Legal,
    /// An empty cell, and the sign for it.
    Blank(&'static str),
}

/// The terminal that a game is shown on.
pub struct Painter {
    pub colour: bool,
    /// The moves to mark: none unless the person is choosing.
    pub legal: Vec<LegalMove>,
}

impl Painter {
    /// A plain drawing, with the legal moves listed below it.
    pub(super) fn plain(&self, diagram: String) -> String {
        let names: Vec<_> = self.legal.iter().map(|it| it.name.as_str()).collect();
        if names.is_empty() {
            return diagram;
        }
        format!("{diagram}\n* {}", names.join(" "))
    }

    /// What the cell of the move `name` holds.
    pub(super) fn content(&self, owner: Option<Seat>, name: &str) -> Content {
        match owner {
            Some(seat) => Content::Piece(seat),
            None if self.legal.iter().any(|choice| choice.name == name) => Content::Legal,
            None => Content::Blank("."),
        }
    }

    /// A cell, three columns wide. Without colour, a `lit` one is in brackets.
    pub(super) fn cell(&self, look: &Look, content: Content, lit: bool) -> String {
        let (symbol, ink) = match content {
            Content::Piece(seat) if self.colour => (look.pieces[seat], look.inks[seat]),
            Content::Piece(seat) => (["X", "O"][seat], ""),
            Content::Legal => ("*", LEGAL_INK),
            Content::Blank(sign) => (sign, EMPTY_INK),
        };
        let (text, ground) = match lit {
            true if !self.colour => (format!("({symbol})"), ""),
            true => (format!(" {symbol} "), look.lit_ground),
            false => (format!(" {symbol} "), look.ground),
        };
        styled(self.colour, &format!("{ground};{ink}"), &text)
    }
}

/// The lines of a square of cells, with letters above and digits beside it. `cell` is given
/// each one's number along the rows, and its name.
pub(super) fn square(width: usize, cell: impl Fn(usize, &str) -> String) -> Vec<String> {
    ruled_square(width, width, cell)
}

/// As [`square`], with rules that cut it into squares of `block` cells a side.
pub(super) fn ruled_square(
    width: usize,
    block: usize,
    cell: impl Fn(usize, &str) -> String,
) -> Vec<String> {
    let join = |between: &str, part: &dyn Fn(usize, char) -> String| {
        let parts: Vec<_> = (0..width).zip('a'..).map(|(at, it)| part(at, it)).collect();
        let blocks: Vec<_> = parts.chunks(block).map(<[String]>::concat).collect();
        blocks.join(between)
    };
    let heading = join(" ", &|_, letter| format!(" {letter} "));
    let mut lines = vec![format!("    {heading}")];
    for row in 0..width {
        if row > 0 && row % block == 0 {
            lines.push(format!("    {}", join("+", &|_, _| "---".into())));
        }
        let named = |column, letter| cell(row * width + column, &format!("{letter}{}", row + 1));
        lines.push(format!("  {} {}", row + 1, join("|", &named)));
    }
    lines
}
