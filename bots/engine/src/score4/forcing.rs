//! Threats: which moves are forced, which force, and which cannot be stopped.

use super::board::{Board, LEVELS};
use super::survey::{Bytes, Surveyor, BEAD, FLOATING, MAKES_PLAYABLE, PLAYABLE, WINS};
use crate::search::scores::WIN;
use crate::support::cpu::{simd, Cpu, Portable};

/// How the codes change when each seat fills each cell.
static CHANGES: [[Bytes; 64]; 2] = {
    let (mut changes, mut index) = ([[Bytes([0; 64]); 64]; 2], 0);
    while index < 128 {
        let (seat, cell) = (index / 64, index % 64);
        changes[seat][cell].0[cell] = BEAD[seat] - PLAYABLE;
        if cell < 48 {
            changes[seat][cell].0[cell + 16] = PLAYABLE - FLOATING[cell / 16 + 1];
        }
        index += 1;
    }
    changes
};

/// A board, with its cells coded for a survey.
#[derive(Clone, Copy)]
pub struct Cube {
    pub codes: Bytes,
    pub board: Board,
}

/// What the threats on the board leave the side to move.
#[derive(Clone, Copy)]
pub enum Choice {
    /// The game is over, or will be in two plies, with this score.
    Decided(i32),
    /// This cell must be blocked.
    Block(usize),
    /// No four can be made at once. These cells do not let the opponent make one.
    Free(u64),
}

/// A surveyed position.
pub struct Survey {
    pub marks: Bytes,
    pub choice: Choice,
    /// The playable cells with which the side to move threatens to win.
    pub forcing: u64,
    /// Some of the cells that win in three plies, if the choice is free.
    pub unstoppable: u64,
    /// The empty cells that would give the side to move four, and the other side.
    pub wins: [u64; 2],
}

impl Cube {
    pub fn new(board: Board) -> Self {
        let code = |cell: usize| match (0..2).find(|&seat| (board.0[seat] >> cell) & 1 == 1) {
            Some(seat) => BEAD[seat],
            None if (board.playable() >> cell) & 1 == 1 => PLAYABLE,
            None => FLOATING[cell / 16],
        };
        let codes = Bytes(std::array::from_fn(code));
        Self { codes, board }
    }

    /// The position after the side to move has filled a playable cell.
    #[inline(always)]
    pub fn with(&self, cell: usize) -> Self {
        let mut codes = self.codes;
        let changes = &CHANGES[self.board.seat()][cell % 64];
        for (code, change) in codes.0.iter_mut().zip(&changes.0) {
            *code = code.wrapping_add(*change);
        }
        let board = self.board.with(cell);
        Self { codes, board }
    }

    /// Surveys a position in which nobody has four.
    #[inline(always)]
    pub fn look(&self, cpu: impl Surveyor) -> Survey {
        let (board, [marks, twice]) = (self.board, cpu.survey(&self.codes));
        let (seat, playable) = (board.seat(), board.playable());
        let [own, other] = board.sides();
        let upright = |beads: u64| (beads << 16) & (beads << 32) & (beads << 48) & playable;
        let own_wins = cpu.marked(&marks, seat, WINS) | upright(own);
        let other_wins = cpu.marked(&marks, 1 - seat, WINS) | upright(other);

        let (threats, safe) = (other_wins & playable, playable & !(other_wins >> 16));
        let choice = if own_wins & playable != 0 {
            Choice::Decided(WIN - board.count() as i32 - 1)
        } else if threats == 0 && safe != 0 {
            Choice::Free(safe)
        } else if threats & safe != 0 && threats & (threats - 1) == 0 {
            Choice::Block(threats.trailing_zeros() as usize)
        } else if playable == 0 {
            Choice::Decided(0)
        } else {
            Choice::Decided(board.count() as i32 + 2 - WIN)
        };
        let third_on_peg = (own << 16) & (own << 32) & LEVELS[2];
        let (across, above) = (
            cpu.marked(&marks, seat, MAKES_PLAYABLE),
            (own_wins >> 16) | third_on_peg,
        );
        let forks = cpu.marked(&twice, seat, MAKES_PLAYABLE) | (across & above);
        let stacks = (own_wins >> 16) & (own_wins >> 32);
        Survey {
            marks,
            choice,
            forcing: (across | above) & playable,
            unstoppable: (forks | stacks) & safe,
            wins: [own_wins, other_wins],
        }
    }
}

impl Choice {
    /// The cells of a free choice, or else none.
    #[inline(always)]
    pub fn free_cells(self) -> u64 {
        match self {
            Self::Free(cells) => cells,
            _ => 0,
        }
    }

    /// The choice on a board on which nobody has four.
    pub fn on(board: Board) -> Self {
        match simd() {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || Cube::new(board).look(cpu).choice,
            ),
            None => Cube::new(board).look(Portable).choice,
        }
    }
}
