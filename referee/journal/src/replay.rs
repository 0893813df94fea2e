//! A stored game of ours, played again under the rules.

use plyground_games::session::Session;
use plyground_text::{bad_input, quoted};

use crate::{upgrade, Plan, Record, Score, Turn};

impl Record {
    /// Plays the game again under the rules, and fails where the record breaks them.
    /// `visit` sees each turn with the session as it was before that turn.
    pub fn replay(
        &self,
        plan: &Plan,
        mut visit: impl FnMut(&Session, &Turn),
    ) -> anyhow::Result<Session> {
        let (kind, setup) = (plan.kind()?, plan.setup(self.seed));
        let broken = |why| bad_input!("game {} breaks the rules: {why}", self.number);
        let mut session = Session::start(kind, &setup, &self.opening).map_err(broken)?;
        for (i, turn) in self.turns.iter().enumerate() {
            visit(&session, turn);
            let forfeited = !self.faults.is_empty() && i + 1 == self.turns.len();
            let number = self.moves_before_turns() + i + 1;
            replay_turn(&mut session, turn, forfeited)
                .map_err(|why| broken(format!("on turn {number}, {why}")))?;
        }
        let game = session.game();
        let result_fits = match (self.faults.as_slice(), game.outcome()) {
            ([], Some(end)) => {
                let score = end.score.map(|both| both.map(Score::Whole).into());
                end.winner == self.winner && score == self.score
            }
            ([lost], None) => {
                game.to_act() == Some(lost.seat) && self.winner == Some(1 - lost.seat)
            }
            _ => false,
        };
        if !result_fits || game.chips() != self.chips {
            return Err(broken("its moves do not lead to its result".into()));
        }
        Ok(session)
    }
}

fn replay_turn(session: &mut Session, turn: &Turn, forfeited: bool) -> Result<(), String> {
    if session.game().to_act() != Some(turn.seat) {
        return Err(format!("seat {} is not to act", turn.seat));
    }
    let forced = session.forced_move().map(String::from);
    let apply = |reply: &str| upgrade::apply(session, reply, forfeited);
    match (turn.reply.as_deref().map(apply), forfeited) {
        (None | Some(Err(_)), true) => Ok(()),
        (None, false) => Err("there is no reply".into()),
        (Some(Err(why)), false) => Err(why),
        (Some(Ok(_)), true) => Err("a legal reply forfeits".into()),
        (Some(Ok(played)), false) => {
            let mut expected = turn.played.iter().chain(&forced);
            match expected.find(|name| **name != played.name) {
                Some(name) => Err(format!(
                    "the reply plays {}, not {}",
                    played.name,
                    quoted(name)
                )),
                None => Ok(()),
            }
        }
    }
}
