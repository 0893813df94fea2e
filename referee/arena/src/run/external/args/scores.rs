//! Finds the scores among all that a referee prints.

use plyground_journal::Score;

/// Takes a referee's lines one by one.
pub(super) struct Scores {
    seats: usize,
    found: Vec<Score>,
    /// From lines such as `7 points`. A banner may look the same, so they count only if they
    /// are the last scores to be printed, and there is just one for each seat that lacks one.
    doubtful: Vec<Score>,
}

impl Scores {
    pub fn new(seats: usize) -> Scores {
        Scores {
            seats,
            found: Vec::new(),
            doubtful: Vec::new(),
        }
    }

    pub fn are_complete(&self) -> bool {
        self.found.len() == self.seats
    }

    /// Takes the scores that begin a line, and gives the rest of it.
    pub fn take<'a>(&mut self, line: &'a str) -> &'a str {
        let lacking = self.seats - self.found.len();
        if let Some(score) = labelled(line).filter(|_| self.seats == 1 && lacking == 1) {
            self.found.push(score);
            return "";
        }
        let (numbers, rest) = self.leading_numbers(line, lacking);
        let words = || rest.split_whitespace();
        let is_data = |word: &str| word.contains('=') || Score::parse(word).is_some();
        let is_whole_result = numbers.len() == self.seats && self.seats > 1;
        if !numbers.is_empty() && (is_whole_result || words().all(is_data)) {
            self.found.extend(numbers);
            self.doubtful.clear();
            return rest;
        }
        if words().count() == 1 && self.doubtful.len() <= self.seats {
            self.doubtful.extend(numbers);
        }
        line.trim()
    }

    /// The scores, or what the referee did wrong. Some solo referees give theirs on `stderr`.
    pub fn finish(mut self, stderr: &str) -> Result<Vec<Score>, String> {
        if self.seats == 1 && self.found.is_empty() {
            self.found.extend(stderr.lines().rev().find_map(labelled));
        }
        if self.found.len() + self.doubtful.len() == self.seats {
            self.found.append(&mut self.doubtful);
        }
        match (self.found.len(), self.seats) {
            (0, _) => Err("printed no scores".into()),
            (few, seats) if few < seats => Err(format!("printed too few scores, {few} of {seats}")),
            _ => Ok(self.found),
        }
    }

    fn leading_numbers<'a>(&self, line: &'a str, most: usize) -> (Vec<Score>, &'a str) {
        // The protocol's scores are whole, so among several a fraction is something else.
        let fits = |score: &Score| self.seats == 1 || matches!(score, Score::Whole(_));
        let (mut numbers, mut rest) = (Vec::new(), line.trim());
        while numbers.len() < most {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let Some(score) = Score::parse(word).filter(fits) else {
                break;
            };
            numbers.push(score);
            rest = after.trim_start();
        }
        (numbers, rest)
    }
}

/// Reads `Score = 125` or `score: 12.5`.
fn labelled(line: &str) -> Option<Score> {
    let (label, value) = line.split_once(['=', ':'])?;
    Score::parse(value.trim()).filter(|_| label.trim().eq_ignore_ascii_case("score"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(seats: usize, printed: &str, stderr: &str) -> Option<String> {
        let mut scores = Scores::new(seats);
        for line in printed.lines() {
            scores.take(line);
        }
        let found = scores.finish(stderr).ok()?;
        Some(Vec::from_iter(found.iter().map(Score::to_string)).join(" "))
    }

    #[test]
    fn a_line_that_merely_begins_with_a_number_is_no_score() {
        for banner in [
            "2024 Winter Challenge, league 3",
            "1 warning",
            "3 maps loaded",
        ] {
            for (seats, printed) in [(2, "7\n5"), (2, "7 5"), (3, "7\n5 -1"), (1, "7")] {
                let right = Some(printed.replace('\n', " "));
                assert_eq!(read(seats, &format!("{banner}\n{printed}"), ""), right);
                assert_eq!(read(seats, &format!("{printed}\n{banner}"), ""), right);
            }
            assert_eq!(read(2, &format!("7\n{banner}\n5"), "").unwrap(), "7 5");
            assert_eq!(read(2, &format!("{banner}\n7\nnull"), ""), None);
        }
        assert_eq!(read(1, "2024 Winter Challenge\nnull", ""), None);
    }

    #[test]
    fn words_may_follow_scores_where_nothing_else_could_be_them() {
        for printed in [
            "7 points\n5 points",
            "7\n5 points",
            "7 5 after 9 turns",
            "7\n5 a=1 b=2",
        ] {
            assert_eq!(read(2, printed, "").unwrap(), "7 5", "{printed}");
        }
        assert_eq!(read(2, "1 warning\n7 points\n5 points", ""), None);
    }

    #[test]
    fn a_solo_score_may_be_a_fraction_or_have_a_label() {
        for (printed, stderr, right) in [
            ("12.5", "", "12.5"),
            ("1.25E2\r", "", "125"),
            ("seed = 4\nScore = 125", "", "125"),
            ("score:12.5", "", "12.5"),
            ("done", "Score = 1\nScore = 125\n", "125"),
            ("7", "Score = 125", "7"),
        ] {
            assert_eq!(read(1, printed, stderr).unwrap(), right);
        }
        assert_eq!(read(1, "NaN\ninf\nBest score = 4", ""), None);
        assert_eq!(read(2, "0.53\n7\n5", "").unwrap(), "7 5");
    }
}
