//! The scores of a solo contest, as text and as JSON.

use serde_json::{json, Value};

use super::label;
use crate::results::Duel;
use plyground_journal::Plan;

pub(super) fn json(plan: &Plan, duel: &Duel) -> Value {
    let solo = &duel.solo;
    let by_ratio = plan.contest.by_ratio;
    json!({
        "mean_score": solo.scores.each_ref().map(|mean| mean.value()),
        "lower_is_better": plan.contest.lower_is_better,
        "difference": solo.difference.value(),
        "difference_error": solo.difference.error(),
        "ratio": solo.ratio().filter(|_| by_ratio),
        "ratio_interval": solo.ratio_interval().filter(|_| by_ratio),
        "widest_seeds": solo.widest,
    })
}

pub(super) fn lines(plan: &Plan, duel: &Duel) -> Vec<String> {
    let solo = &duel.solo;
    let [a, b] = duel.players.map(|player| label(plan, player));
    let means = solo.scores.each_ref().map(|mean| mean.value());
    let ([Some(mean_a), Some(mean_b)], Some(difference)) = (means, solo.difference.value()) else {
        return Vec::new();
    };
    let better = if plan.contest.lower_is_better {
        "lower"
    } else {
        "higher"
    };
    let error = solo
        .difference
        .error()
        .map(|it| format!(" +/- {it:.2} (95%)"));
    let error = error.unwrap_or_default();
    let mut lines = vec![
        format!("Mean score: {mean_a:.2} for {a}, {mean_b:.2} for {b}; {better} is better"),
        format!("Difference on a seed: {difference:+.2}{error}"),
    ];
    if let Some(ratio) = solo.ratio().filter(|_| plan.contest.by_ratio) {
        let ends = solo.ratio_interval();
        let ends = ends.map(|[low, high]| format!(", from {low:.4} to {high:.4} (95%)"));
        lines.push(format!(
            "Ratio on a seed: {ratio:.4}{}",
            ends.unwrap_or_default()
        ));
    }
    if !solo.widest.is_empty() {
        lines.push("Seeds on which they differ most:".into());
    }
    lines.extend(solo.widest.iter().map(|it| {
        let ([score_a, score_b], [game_a, game_b]) = (it.scores, it.games);
        let seed = it.seed.map_or("-".into(), |seed| seed.to_string());
        format!("  {seed:>10}: {score_a} against {score_b}, games {game_a} and {game_b}")
    }));
    lines
}
