//! How a game ended, in words.

use plyground_games::Seat;
use plyground_text::printable;

use crate::{Forfeit, Plan, Record, Turn};

impl Record {
    /// A seat's label and role: "best (black)", or "new (player 2)".
    pub fn seat_name(&self, plan: &Plan, seat: Seat) -> String {
        let label = printable(&plan.players[self.players[seat]].label);
        match plan.kind() {
            Ok(kind) => format!("{label} ({})", kind.seats[seat]),
            Err(_) if self.players.len() == 1 => label,
            Err(_) => format!("{label} (player {})", seat + 1),
        }
    }

    /// How the game ended, in a line: who, on which turn, and why.
    pub fn verdict(&self, plan: &Plan) -> String {
        if let Some(why) = &self.void {
            return format!("not scored: {}", printable(why));
        }
        if self.faults.is_empty() {
            return self.result(plan);
        }
        let forfeits = self.faults.iter().map(|it| self.forfeit_text(plan, it));
        forfeits.collect::<Vec<_>>().join("; ")
    }

    /// The last that a bot at fault wrote to stderr.
    pub fn last_words(&self) -> Option<&str> {
        let seat = self.faults.first()?.seat;
        let spoke = |turn: &&Turn| turn.seat == seat && !turn.stderr.is_empty();
        Some(&self.turns.iter().rfind(spoke)?.stderr)
    }

    fn result(&self, plan: &Plan) -> String {
        let mut order: Vec<Seat> = (0..self.players.len()).collect();
        order.sort_by_key(|&seat| self.ranks[seat]);
        let scores = self.score.as_ref().map(|scores| {
            let texts = order.iter().map(|&seat| scores[seat].to_string());
            texts.collect::<Vec<_>>().join(" to ")
        });
        let leaders = order.iter().filter(|&&seat| self.ranks[seat] == 0);
        let leaders: Vec<_> = leaders.map(|&it| self.seat_name(plan, it)).collect();
        let result = match leaders.as_slice() {
            [alone] if order.len() == 1 => {
                return format!("{alone} scores {}", scores.unwrap_or_default());
            }
            [winner] => format!("{winner} wins"),
            all if all.len() == order.len() => "a draw".into(),
            some => format!("{} share first place", some.join(" and ")),
        };
        result + &scores.map(|text| format!(", {text}")).unwrap_or_default()
    }

    fn forfeit_text(&self, plan: &Plan, Forfeit { seat, fault }: &Forfeit) -> String {
        let is_own = |turn: &Turn| turn.seat == *seat;
        let when = self.turns.iter().rposition(is_own).map(|last| {
            let number = self.moves_before_turns() + last + 1;
            let own_turns = self.turns.iter().filter(|turn| is_own(turn)).count();
            format!(" on turn {number}, its own turn {own_turns}")
        });
        let (name, when) = (self.seat_name(plan, *seat), when.unwrap_or_default());
        let (kind, reason) = (fault.kind.name(), printable(&fault.reason));
        format!("{name} forfeits{when} [{kind}]: it {reason}")
    }
}
