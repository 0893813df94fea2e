//! The tables of the text report.

use comfy_table::{presets, CellAlignment, Table};
use plyground_stats::Ratings;

use super::label;
use crate::results::{Points, Results};

/// Names on the left, figures on the right.
pub fn layout(rows: Vec<Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(rows);
    for (i, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if i == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if i == 0 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt()
}

pub fn figure(value: Option<f64>, decimals: usize) -> String {
    // What rounds to zero has no sign.
    let unsigned = |value: f64| {
        if value.abs() < 0.5 / 10_f64.powi(decimals as i32) {
            0.0
        } else {
            value
        }
    };
    value.map_or("-".into(), |value| {
        format!("{:.decimals$}", unsigned(value))
    })
}

pub(super) fn percent(points: Points) -> String {
    let share = points.share();
    share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}

/// Each player's results, faults, times and memory.
pub(super) fn players(results: &Results) -> Vec<Vec<String>> {
    let timed = results.plan.runs_bots();
    let mut header = vec!["", "won", "drawn", "lost", "score", "faults"];
    if timed {
        header.extend(["median ms", "99% ms", "slowest ms", "first ms", "peak MB"]);
    }
    let mut rows = vec![header.into_iter().map(String::from).collect()];
    for (player, conduct) in results.players.iter().enumerate() {
        let games = results.standings.games[player];
        let mut row = vec![label(&results.plan, player)];
        row.extend(games.iter().rev().map(u64::to_string));
        row.extend([
            percent(results.standings.points(player)),
            conduct.fault_count().to_string(),
        ]);
        if timed {
            let times = &conduct.times;
            let replies = [
                times.percentile_ms(50),
                times.percentile_ms(99),
                times.slowest_ms(),
            ];
            let replies = replies
                .into_iter()
                .chain([conduct.first_times.slowest_ms()]);
            row.extend(replies.map(|ms| figure(ms, 1)));
            row.push(figure(conduct.peak_kb.map(|kb| kb as f64 / 1024.0), 0));
        }
        rows.push(row);
    }
    rows
}

/// Ratings, best first, and each row's score against each column.
pub(super) fn cross(results: &Results, ratings: Option<&Ratings>) -> Vec<Vec<String>> {
    let rating = |player: usize| ratings.map(|ratings| ratings.players[player]);
    let elo = |player: usize| rating(player).map(|it| it.elo);
    let mut order: Vec<usize> = (0..results.players.len()).collect();
    order.sort_by(|&a, &b| elo(b).unwrap_or(0.0).total_cmp(&elo(a).unwrap_or(0.0)));
    let mut header = vec![String::new(), "Elo".into(), "+/-".into()];
    header.extend((1..=order.len()).map(|rank| format!("v {rank}")));
    let mut rows = vec![header];
    for (rank, &player) in order.iter().enumerate() {
        let mut row = vec![
            format!("{} {}", rank + 1, label(&results.plan, player)),
            figure(elo(player), 1),
            figure(rating(player).and_then(|it| it.error), 1),
        ];
        let score = |&opponent| match results.standings.versus(player, opponent) {
            Points { comparisons: 0, .. } => ".".into(),
            points => percent(points),
        };
        row.extend(order.iter().map(score));
        rows.push(row);
    }
    rows
}
