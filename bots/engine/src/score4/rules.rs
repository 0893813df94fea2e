//! The rules. A move is a peg, `4 * row + column`.

use super::board::{has_four, Board, LEVELS};
use crate::rules::game::{cell_name, Move, MoveList, Position};
use crate::rules::notation::{draw_cells, take_cells};
use crate::support::bits::Bits;

/// A Score Four position. Its cells are numbered `16 * level + peg`, from the bottom.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "tools", derive(Debug, Eq, Hash))]
pub struct Score4(Board);

impl Score4 {
    /// The position with these cells for the first and the second player, or why
    /// there is none. No cell may be in both.
    pub(super) fn new(beads: [u64; 2]) -> Result<Self, String> {
        let board = Board(beads);
        if let Some(cell) = Bits(!board.empty() & (board.empty() << 16)).next() {
            let peg = Self::move_name(cell as Move % 16);
            return Err(format!("a floating bead on {peg}: it has a gap below it"));
        }
        let [first, second] = beads.map(u64::count_ones);
        if first != second && first != second + 1 {
            return Err(format!(
                "wrong bead counts: {first} for the first player and {second} for the second"
            ));
        }
        // Every whole line must go through the last bead played, which tops a peg.
        let last = beads[1 - board.seat()];
        let mut tops = Bits(last & ((board.empty() >> 16) | LEVELS[3]));
        let overrun = has_four(last) && tops.all(|top| has_four(last ^ (1 << top)));
        if overrun || has_four(beads[board.seat()]) {
            return Err("a move was made after the game was over".into());
        }
        Ok(Self(board))
    }

    /// The beads as bitboards.
    pub fn board(&self) -> Board {
        self.0
    }

    /// The seat whose bead is in a cell.
    pub fn owner(&self, cell: usize) -> Option<usize> {
        (0..2).find(|&seat| (self.0 .0[seat] >> cell) & 1 == 1)
    }

    /// The cells of each completed line, as masks.
    pub fn winning_lines(&self) -> Vec<u64> {
        let last = self.0 .0[1 - self.0.seat()];
        let lines = super::board::LINES.into_iter();
        lines.filter(|line| line & !last == 0).collect()
    }

    fn is_won(&self) -> bool {
        has_four(self.0 .0[1 - self.0.seat()])
    }

    fn symbol(&self, cell: usize) -> char {
        self.owner(cell).map_or('.', |seat| ['X', 'O'][seat])
    }
}

impl Position for Score4 {
    const START: Self = Self(Board([0; 2]));

    fn legal_moves(&self) -> MoveList {
        let open = if self.is_won() { 0 } else { self.0.empty() };
        Bits(open >> 48).map(|peg| peg as Move).collect()
    }

    fn play(&self, peg: Move) -> Self {
        Self(self.0.with(self.0.landing(peg)))
    }

    fn move_name(peg: Move) -> String {
        cell_name(peg % 4, peg / 4)
    }

    fn one_line(&self) -> String {
        let beads = |peg: usize| (0..4).map(move |level| self.symbol(16 * level + peg));
        let pegs: Vec<String> = (0..16).map(|peg| beads(peg).collect()).collect();
        let rows: Vec<String> = pegs.chunks(4).map(|row| row.join(" ")).collect();
        rows.join("/")
    }

    fn mover(&self) -> usize {
        self.0.seat()
    }

    fn winner(&self) -> Option<usize> {
        self.is_won().then(|| 1 - self.0.seat())
    }

    fn diagram(&self) -> String {
        let mut rows = vec![Vec::new(); 6];
        for level in 0..4 {
            let drawn = draw_cells(4, |peg| self.symbol(16 * level + peg));
            let title = format!("  level {}", level + 1);
            for (row, text) in rows
                .iter_mut()
                .zip([&*title].into_iter().chain(drawn.lines()))
            {
                row.push(text.to_string());
            }
        }
        let rows: Vec<String> = rows.iter().map(|row| row.join("    ")).collect();
        rows.join("\n")
    }

    fn move_at(column: usize, row: usize) -> Option<Move> {
        (column < 4 && row < 4).then(|| (4 * row + column) as Move)
    }

    fn objection(&self, _: Move) -> &'static str {
        "the peg is full"
    }

    fn from_board(text: &str) -> Result<Self, String> {
        let text = text.replace('/', " ");
        let (by_peg, rest) = take_cells(&text, 8)?;
        if !rest.is_empty() {
            return Err(format!("expected 64 cells, but {rest:?} follows them"));
        }
        let cell = |place: usize| 1 << (16 * (place % 4) + place / 4);
        Self::new(by_peg.map(|places| Bits(places).map(cell).sum()))
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ if self.is_won() => 0,
            _ => super::perft::count(self.0, depth),
        }
    }
}
