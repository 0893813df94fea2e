//! A finished game: one line of a journal.

use serde::{Deserialize, Serialize};

use crate::settings::Settings;
use plyground_games::seed::Seed;
use plyground_games::session::Session;
use plyground_games::{Chips, Seat};
use plyground_process::fault::Fault;
use plyground_text::{printable, quoted};

/// A finished game. Its arrays go by seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its number in the run, from 1.
    pub game: u64,
    /// Places in `Settings::players`.
    pub players: [usize; 2],
    /// The seed of its `Setup`.
    pub seed: Seed,
    /// `None` is a draw, unless the game is void.
    // Named, so that a missing key is an error and no draw.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<Seat>,
    /// Discs, boards, chips, or an external referee's scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[i64; 2]>,
    /// The account of a game for chips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chips: Option<Chips>,
    /// Who broke a rule, and how. Only an external referee can blame both seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Forfeit>,
    /// Why the game is not scored: its external referee failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub void: Option<String>,
    /// The most memory that each bot was seen to use, in KiB.
    #[serde(default)]
    pub peak_kb: [Option<u64>; 2],
    /// The names of the opening's moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<String>,
    /// Every time that a bot was called.
    #[serde(default)]
    pub turns: Vec<Turn>,
}

/// A fault, and the seat that it cost the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The seat at fault.
    pub seat: Seat,
    /// What it did.
    #[serde(flatten)]
    pub fault: Fault,
}

/// One call of a bot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// The seat that was called.
    pub seat: Seat,
    /// The line that it printed, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    /// The name of the move, if the reply was legal.
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    /// The time that it took.
    pub ms: f64,
    /// Whether only the opening's move was offered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// Whether it was late, within the grace.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forgiven: bool,
    /// The end of what it wrote to stderr, up to its next turn.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

impl GameRecord {
    /// A game that has yet to be played.
    pub fn new(game: u64, players: [usize; 2], seed: Seed) -> GameRecord {
        GameRecord {
            game,
            players,
            seed,
            winner: None,
            score: None,
            chips: None,
            faults: Vec::new(),
            void: None,
            peak_kb: [None; 2],
            opening: Vec::new(),
            turns: Vec::new(),
        }
    }

    /// The seed that the bot in `seat` was given.
    pub fn bot_seed(&self, seat: Seat) -> u32 {
        self.seed.for_player((2 * self.players[seat] + seat) as u64)
    }

    /// The names of all the moves, the opening's included.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        let chosen = self.turns.iter().filter(|turn| !turn.forced);
        let chosen = chosen.filter_map(|turn| turn.played.as_deref());
        self.opening.iter().map(String::as_str).chain(chosen)
    }

    /// The opening's moves, unless the bots played them. Turns are numbered on from these.
    pub fn moves_before_turns(&self) -> usize {
        let walked = self.turns.first().is_some_and(|turn| turn.forced);
        if walked {
            0
        } else {
            self.opening.len()
        }
    }

    /// Plays the game again under the rules, and fails where the record breaks them.
    /// `visit` sees each turn with the session as it was before that turn.
    pub fn replay(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(&Session, &Turn),
    ) -> anyhow::Result<Session> {
        let (kind, setup) = (settings.kind()?, settings.setup(self.seed));
        let broken = |why| plyground_text::bad_input!("game {} breaks the rules: {why}", self.game);
        let mut session = Session::start(kind, &setup, &self.opening).map_err(broken)?;
        for (i, turn) in self.turns.iter().enumerate() {
            visit(&session, turn);
            let forfeited = !self.faults.is_empty() && i + 1 == self.turns.len();
            let replayed = replay_turn(&mut session, turn, forfeited);
            replayed.map_err(|why| {
                broken(format!(
                    "on turn {}, {why}",
                    self.moves_before_turns() + i + 1
                ))
            })?;
        }
        let game = session.game();
        let result_fits = match (self.faults.as_slice(), game.outcome()) {
            ([], Some(end)) => (end.winner, end.score) == (self.winner, self.score),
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

    /// A seat's label and role: "best (black)".
    pub fn seat_name(&self, settings: &Settings, seat: Seat) -> String {
        let role = settings
            .kind()
            .map_or(["player 1", "player 2"], |kind| kind.seats)[seat];
        format!(
            "{} ({role})",
            printable(&settings.players[self.players[seat]].label)
        )
    }

    /// How the game ended, in a line: who, on which turn, and why.
    pub fn verdict(&self, settings: &Settings) -> String {
        if let Some(why) = &self.void {
            return format!("not scored: {}", printable(why));
        }
        if !self.faults.is_empty() {
            let verdicts = self.faults.iter().map(|it| {
                it.verdict(
                    &self.seat_name(settings, it.seat),
                    &self.turns,
                    self.moves_before_turns(),
                )
            });
            return verdicts.collect::<Vec<_>>().join("; ");
        }
        let first = self.winner.unwrap_or(0);
        let score = self
            .score
            .map(|s| format!(", {} to {}", s[first], s[1 - first]));
        let result = self
            .winner
            .map(|seat| format!("{} wins", self.seat_name(settings, seat)));
        result.unwrap_or_else(|| "a draw".into()) + &score.unwrap_or_default()
    }

    /// The last that a bot at fault wrote to stderr.
    pub fn last_words(&self) -> Option<&str> {
        self.faults.first()?.last_words(&self.turns)
    }
}

impl Forfeit {
    /// Who forfeited, on which turn and why. `name` is the seat's, and `turns` are the game's,
    /// which come after so many moves.
    pub(super) fn verdict(&self, name: &str, turns: &[Turn], before: usize) -> String {
        let own_turns = turns.iter().filter(|turn| turn.seat == self.seat).count();
        let when = match turns.iter().rposition(|turn| turn.seat == self.seat) {
            None => String::new(),
            Some(last) => format!(" on turn {}, its own turn {own_turns}", before + last + 1),
        };
        let (kind, reason) = (self.fault.kind.name(), printable(&self.fault.reason));
        format!("{name} forfeits{when} [{kind}]: it {reason}")
    }

    pub(super) fn last_words<'a>(&self, turns: &'a [Turn]) -> Option<&'a str> {
        let spoke = |turn: &&Turn| turn.seat == self.seat && !turn.stderr.is_empty();
        turns.iter().rfind(spoke).map(|turn| turn.stderr.as_str())
    }
}

/// Whether a reply is spelled in a way that the site accepts, and that forfeited in the first release.
fn was_once_refused(reply: &str) -> bool {
    let splits_a_square = |word: &str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    reply.contains(['\t', '\r', '\x0b', '\x0c'])
        || reply.contains("  ")
        || reply.contains("-0")
        || reply.matches("EXPERT").count() > 1
        || reply.replace("EXPERT", "").split(' ').any(splits_a_square)
}

fn replay_turn(session: &mut Session, turn: &Turn, forfeited: bool) -> Result<(), String> {
    if session.game().to_act() != Some(turn.seat) {
        return Err(format!("seat {} is not to act", turn.seat));
    }
    let forced = session.forced_move().map(String::from);
    let reply = turn.reply.as_deref();
    let reply = reply.filter(|reply| !(forfeited && was_once_refused(reply)));
    // The first release took any of Unicode's white space, which the site does not.
    let apply = |reply: &str| {
        let spaced = || reply.replace(char::is_whitespace, " ");
        session.apply(reply).or_else(|why| match forfeited {
            true => Err(why),
            false => session.apply(&spaced()),
        })
    };
    match (reply.map(apply), forfeited) {
        (None | Some(Err(_)), true) => Ok(()),
        (None, false) => Err("there is no reply".into()),
        (Some(Err(why)), false) => Err(why),
        (Some(Ok(_)), true) => Err("a legal reply forfeits".into()),
        (Some(Ok(played)), false) => {
            let mut expected = [turn.played.as_ref(), forced.as_ref()]
                .into_iter()
                .flatten();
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
