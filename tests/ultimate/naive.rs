//! Ultimate tic-tac-toe on an array, with nothing kept from move to move but the marks.

use plyground_engine::random::Rng;

/// A row and a column, from 0 to 8.
pub type Cell = (usize, usize);

#[derive(Clone, Default)]
pub struct Naive {
    pub marks: [[Option<usize>; 9]; 9],
    pub played: Vec<Cell>,
}

pub fn name((row, column): Cell) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

pub fn reply((row, column): Cell) -> String {
    format!("{row} {column}")
}

/// The cells of a square, along the rows.
pub fn square(width: usize) -> impl Iterator<Item = Cell> {
    (0..width).flat_map(move |row| (0..width).map(move |column| (row, column)))
}

fn three_in_a_line(owner: impl Fn(Cell) -> Option<usize>) -> Option<usize> {
    (0..2).find(|&seat| {
        let owns = |row, column| owner((row, column)) == Some(seat);
        (0..3).any(|a| (0..3).all(|b| owns(a, b)) || (0..3).all(|b| owns(b, a)))
            || (0..3).all(|a| owns(a, a))
            || (0..3).all(|a| owns(a, 2 - a))
    })
}

impl Naive {
    /// Every position of a game between random players, the finished one too.
    pub fn random_game(seed: u64) -> Vec<Naive> {
        let mut rng = Rng::new(seed);
        let next = |position: &Naive| {
            let moves = position.moves();
            (!moves.is_empty()).then(|| position.play(rng.pick(&moves)))
        };
        std::iter::successors(Some(Naive::default()), next).collect()
    }

    pub fn mover(&self) -> usize {
        self.played.len() % 2
    }

    pub fn move_list(&self) -> String {
        Vec::from_iter(self.played.iter().copied().map(name)).join(" ")
    }

    fn mark_in(&self, board: Cell, (row, column): Cell) -> Option<usize> {
        self.marks[3 * board.0 + row][3 * board.1 + column]
    }

    pub fn board_winner(&self, board: Cell) -> Option<usize> {
        three_in_a_line(|place| self.mark_in(board, place))
    }

    pub fn is_open(&self, board: Cell) -> bool {
        self.board_winner(board).is_none()
            && square(3).any(|place| self.mark_in(board, place).is_none())
    }

    pub fn line_winner(&self) -> Option<usize> {
        three_in_a_line(|board| self.board_winner(board))
    }

    pub fn boards_won(&self) -> [i64; 2] {
        let won = |seat| square(3).filter(move |&board| self.board_winner(board) == Some(seat));
        [0, 1].map(|seat| won(seat).count() as i64)
    }

    /// The empty cells of the open boards, wherever play is sent.
    pub fn open_cells(&self) -> Vec<Cell> {
        let open = Vec::from_iter(square(3).filter(|&board| self.is_open(board)));
        let empty = square(9).filter(|&(row, column)| self.marks[row][column].is_none());
        Vec::from_iter(empty.filter(|&(row, column)| open.contains(&(row / 3, column / 3))))
    }

    /// Along the rows.
    pub fn moves(&self) -> Vec<Cell> {
        if self.line_winner().is_some() {
            return Vec::new();
        }
        let target = self.played.last().map(|last| (last.0 % 3, last.1 % 3));
        let mut cells = self.open_cells();
        if let Some(board) = target.filter(|&board| self.is_open(board)) {
            cells.retain(|&(row, column)| (row / 3, column / 3) == board);
        }
        cells
    }

    pub fn play(&self, cell: Cell) -> Naive {
        let mut next = self.clone();
        next.marks[cell.0][cell.1] = Some(self.mover());
        next.played.push(cell);
        next
    }

    /// The winner of a finished game.
    pub fn winner(&self) -> Option<usize> {
        let [x, o] = self.boards_won();
        self.line_winner()
            .or((x != o).then_some(usize::from(o > x)))
    }

    /// By minimax, for the side to move: -1, 0 or 1.
    pub fn value(&self) -> i32 {
        let mut best = None;
        for cell in self.moves() {
            best = best.max(Some(-self.play(cell).value()));
            if best == Some(1) {
                break;
            }
        }
        let points = |seat| if seat == self.mover() { 1 } else { -1 };
        best.unwrap_or_else(|| self.winner().map_or(0, points))
    }
}
