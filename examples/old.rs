//! An Othello bot that flips as many discs as it can, and prefers the edges.

mod othello;

fn main() {
    let is_edge = |line: i32| line == 0 || line == 7;
    othello::play(|it| it.flips as f64 + f64::from(is_edge(it.column) || is_edge(it.row)));
}
