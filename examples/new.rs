//! The next version of `old.rs`: it also takes corners, and avoids the squares beside them.

mod othello;

/// `referee tune` passes each constant as an environment variable. The site sets none.
fn constant(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

fn main() {
    let corner = constant("CORNER", 3.0);
    let beside_corner = constant("BESIDE_CORNER", -1.0);
    let from_edge = |line: i32| line.min(7 - line);
    othello::play(|it| {
        let bonus = match (from_edge(it.column), from_edge(it.row)) {
            (0, 0) => corner,
            (0..=1, 0..=1) => beside_corner,
            (0, _) | (_, 0) => 1.0,
            _ => 0.0,
        };
        it.flips as f64 + bonus
    });
}
