//! CodinGame's Othello protocol, and the one rule that the example bots need.

use std::io::stdin;

const SIZE: i32 = 8;

/// A legal move, with its column and row counted from 0.
pub struct Move {
    pub column: i32,
    pub row: i32,
    pub flips: usize,
}

/// Answers every turn with the move that `worth` rates highest, until the input ends.
pub fn play(worth: impl Fn(&Move) -> f64) -> Option<()> {
    let mut lines = stdin().lines().map_while(Result::ok);
    let own_disc = lines.next()?.bytes().next()?;
    let _board_size = lines.next()?;
    loop {
        let board: Vec<String> = lines.by_ref().take(SIZE as usize).collect();
        let count = lines.next()?.parse().ok()?;
        let (score, name) = (lines.by_ref().take(count))
            .map(|name| (worth(&read_move(&name, &board, own_disc)), name))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        eprintln!("score {score:.1}");
        println!("{name}");
    }
}

fn read_move(name: &str, board: &[String], own_disc: u8) -> Move {
    let column = i32::from(name.as_bytes()[0] - b'a');
    let row = i32::from(name.as_bytes()[1] - b'1');
    let cell = |column: i32, row: i32| {
        let inside = (0..SIZE).contains(&column) && (0..SIZE).contains(&row);
        inside.then(|| board[row as usize].as_bytes()[column as usize])
    };
    let flips_towards = |(right, down): (i32, i32)| {
        let discs = (1..).map_while(|step| cell(column + step * right, row + step * down));
        let mut line = discs.take_while(|&disc| disc != b'.');
        line.position(|disc| disc == own_disc).unwrap_or(0)
    };
    let directions = (-1..=1).flat_map(|right| (-1..=1).map(move |down| (right, down)));
    let flips = directions.map(flips_towards).sum();
    Move { column, row, flips }
}
