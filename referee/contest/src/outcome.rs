//! How a game ended, as its referee tells it.

use std::collections::HashMap;

use crate::config::Config;
use crate::words::{fault_in, plain, Remark};
use plyground_journal::Score;
use plyground_process::fault::{Fault, FaultKind};

/// Of the remarks that follow a seat's turn. The game may go on for long without that seat.
const KEPT_REMARKS: usize = 64;
const QUOTED_CHARS: usize = 300;

/// Its lists go by seat.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub(super) scores: Vec<i64>,
    /// For the first turn and for later ones, as they stood at the end.
    pub(super) limits_ms: Option<(u32, u32)>,
    metadata: HashMap<String, serde_json::Value>,
    /// The seats that the referee put out of the game.
    out: Vec<usize>,
    /// What was said of each seat since its last turn began.
    remarks: Vec<Vec<Remark>>,
}

impl Outcome {
    pub(super) fn new(seats: usize) -> Outcome {
        Outcome {
            remarks: vec![Vec::new(); seats],
            ..Outcome::default()
        }
    }

    pub(super) fn begin_turn(&mut self, seat: usize) {
        self.remarks[seat].clear();
    }

    pub(super) fn note(&mut self, said: &[Remark]) {
        let is_solo = self.is_solo();
        for (seat, remarks) in self.remarks.iter_mut().enumerate() {
            let own = said.iter().filter(|it| is_solo || it.is_about(seat));
            remarks.extend(own.cloned());
            remarks.truncate(KEPT_REMARKS);
        }
    }

    pub(super) fn read_scores(&mut self, lines: &[String]) {
        let score = |line: &String| line.split_once(' ')?.1.parse().ok();
        self.scores = lines.iter().filter_map(score).collect();
    }

    pub(super) fn read_metadata(&mut self, lines: &[String]) {
        self.metadata = serde_json::from_str(&lines.join("\n")).unwrap_or_default();
    }

    /// Reads our host's last message.
    pub(super) fn read_end(&mut self, lines: &[String]) {
        let numbers: Vec<u32> = lines.iter().flat_map(|line| line.parse()).collect();
        if let [first_move_ms, move_ms, ref out @ ..] = numbers[..] {
            self.out = out.iter().map(|&seat| seat as usize).collect();
            self.limits_ms = Some((first_move_ms, move_ms));
        }
    }

    fn is_solo(&self) -> bool {
        self.remarks.len() == 1
    }

    fn failed_its_test(&self) -> bool {
        self.is_solo() && self.scores == [0]
    }

    /// Each seat's score, or what the referee did wrong. A solo game's SCORES says only whether
    /// the test was passed.
    pub(super) fn scores(&self, config: &Config) -> Result<Vec<Score>, String> {
        let Some(criteria) = &config.criteria else {
            return Ok(self.scores.iter().copied().map(Score::Whole).collect());
        };
        let text = self
            .metadata
            .get(criteria)
            .map(|value| match value.as_str() {
                Some(text) => text.into(),
                None => value.to_string(),
            });
        let score = text.and_then(|text| Score::parse(text.strip_suffix(".0").unwrap_or(&text)));
        let score = score.or(self.failed_its_test().then_some(Score::ZERO));
        let missing = || format!("gave no number for {criteria}, the criteria of config.ini");
        score.map(|score| vec![score]).ok_or_else(missing)
    }

    /// The fault for which the referee put `seat` out. What it says of a seat that plays on is
    /// only a warning.
    pub(super) fn fault(&self, seat: usize, config: &Config) -> Option<Fault> {
        if !(self.out.contains(&seat) || self.scores[seat] < 0 || self.failed_its_test()) {
            return None;
        }
        let words = self.last_words(seat);
        let named = words.iter().find_map(|it| Some((fault_in(it)?, *it)));
        // Where less is better, a failed test must not win by its low count.
        let failed = (
            FaultKind::Disqualified,
            *words.first().unwrap_or(&"failed the test"),
        );
        let (kind, text) = named.or(config.lower_is_better.then_some(failed))?;
        let text = plain(text).replace(&format!("${seat}"), "it");
        let text: String = text.chars().take(QUOTED_CHARS).collect();
        Some(Fault::new(
            kind,
            format!("was put out by the referee: {text}"),
        ))
    }

    /// The texts that may hold the reason for the end of `seat`, the likeliest first.
    fn last_words(&self, seat: usize) -> Vec<&str> {
        let remarks = self.remarks[seat].iter().rev();
        let (tooltips, summary): (Vec<_>, Vec<_>) =
            remarks.partition(|it| matches!(it, Remark::Tooltip { .. }));
        let summary = summary.into_iter().map(Remark::text);
        if self.is_solo() {
            // `loseGame` writes its reason in red, after any warnings.
            return summary.filter(|it| it.contains("¤RED¤")).take(1).collect();
        }
        // A summary also has warnings, so beside a reason only a line that repeats it counts.
        let reason = tooltips.first().map(|it| it.text());
        let summary = summary.filter(|line| reason.is_none_or(|reason| line.contains(reason)));
        reason.into_iter().chain(summary).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(criteria: Option<&str>, lower_is_better: bool) -> Config {
        Config {
            seats: 1..=2,
            criteria: criteria.map(String::from),
            lower_is_better,
            tests: Vec::new(),
        }
    }

    /// Seat 0 has the tooltip, unless that is empty.
    fn ended(scores: &[i64], out: &[usize], tooltip: &str, summary: &[&str]) -> Outcome {
        let mut outcome = Outcome::new(scores.len());
        outcome.note(&[Remark::Summary(
            "¤RED¤$0 was wrong in an earlier turn".into(),
        )]);
        outcome.begin_turn(0);
        let summary = summary.iter().map(|it| Remark::Summary(it.to_string()));
        let text = tooltip.to_string();
        let tooltip = (!tooltip.is_empty()).then_some(Remark::Tooltip { seat: 0, text });
        outcome.note(&summary.chain(tooltip).collect::<Vec<_>>());
        (outcome.scores, outcome.out) = (scores.into(), out.into());
        outcome
    }

    fn reason(outcome: &Outcome) -> Option<String> {
        let reason = outcome.fault(0, &config(None, false))?.reason;
        Some(reason.replace("was put out by the referee: ", ""))
    }

    #[test]
    fn the_reason_is_the_tooltip_or_the_summary_that_repeats_it() {
        let named = ended(&[0, 9], &[0], "$0 made an invalid move", &[]);
        assert_eq!(reason(&named).unwrap(), "it made an invalid move");
        let repeated = ended(
            &[0, 9],
            &[0],
            "It is full",
            &["¤RED¤$0, invalid: It is full§RED§"],
        );
        assert_eq!(reason(&repeated).unwrap(), "it, invalid: It is full");
        assert_eq!(repeated.fault(1, &config(None, false)), None);
    }

    #[test]
    fn a_warning_or_a_plain_defeat_is_no_fault() {
        let warning = ["¤RED¤$0 aimed at an invalid cell§RED§"];
        assert_eq!(reason(&ended(&[3, 9], &[], "", &warning)), None);
        assert_eq!(
            reason(&ended(&[-1, 9], &[0], "Base destroyed", &warning)),
            None
        );
        assert_eq!(reason(&ended(&[-1, 9], &[0], "", &[])), None);
        assert_eq!(
            reason(&ended(&[0], &[], "", &[warning[0], "¤RED¤No points"])),
            None
        );
    }

    #[test]
    fn a_solo_score_is_in_the_metadata_and_a_failed_test_never_wins() {
        let fewest = config(Some("fuel"), true);
        let mut passed = ended(&[1], &[], "", &[]);
        assert!(passed.scores(&fewest).unwrap_err().contains("fuel"));
        passed.read_metadata(&[r#"{"fuel":"12.0"}"#.into()]);
        assert_eq!(passed.scores(&fewest).unwrap()[0].to_string(), "12");
        assert_eq!(passed.fault(0, &fewest), None);
        let failed = ended(&[0], &[], "", &["¤RED¤Crashed into a hill§RED§"]);
        assert_eq!(
            failed.fault(0, &fewest).unwrap().kind,
            FaultKind::Disqualified
        );
    }
}
