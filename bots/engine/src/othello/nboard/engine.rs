//! The answers to NBoard's commands.

use super::game::Game;
use crate::othello::evaluation::DISC;
use crate::othello::player::Player;
use crate::othello::rules::{Othello, PASS};
use crate::program::bot::Bot;
use crate::program::options::Options;
use crate::rules::game::{Move, Position};
use crate::rules::records::read_ggf_move;
use crate::search::clock::{is_interrupted, Budget};
use std::io::{self, stdout, Write};
use std::time::{Duration, Instant};

/// The end of the game is solved from this many plies beyond the depth, or twice the depth.
const ENDGAME_BONUS: u32 = 8;
/// A hint that takes longer than this shows each depth as it is finished.
const QUIET_HINT: Duration = Duration::from_millis(300);

pub struct Engine<'a> {
    options: &'a Options,
    player: Player,
    /// An error until the client sets a game again.
    game: Result<Game, String>,
    /// Until it is set, a search takes as long as a contest's turn.
    depth: Option<u32>,
}

fn say(line: &str) -> io::Result<()> {
    writeln!(stdout(), "{line}")
}

fn name(played: Move) -> String {
    match played {
        PASS => "PA".into(),
        square => Othello::move_name(square).to_uppercase(),
    }
}

fn discs(score: i32) -> f32 {
    score as f32 / DISC as f32
}

/// A score for the side to move, as black's lead.
fn for_black(position: &Othello, score: i32) -> i32 {
    [score, -score][position.mover()]
}

/// The last plies of the game cost less in one leap than one at a time.
fn hint_depths(limit: u32, empties: u32) -> Vec<u32> {
    if limit < empties {
        return (1..=limit).collect();
    }
    let before_the_leap = empties
        .saturating_sub(ENDGAME_BONUS)
        .max(1)
        .min(empties - 1);
    (1..=before_the_leap).chain([empties]).collect()
}

impl<'a> Engine<'a> {
    pub fn new(options: &'a Options) -> Self {
        let mut player = Player::new(options);
        player.prepare(&Budget::UNLIMITED);
        Self {
            options,
            player,
            game: Ok(Game::from_start()),
            depth: None,
        }
    }

    /// Obeys a line in lower case. The protocol has unknown ones ignored.
    pub fn obey(&mut self, line: &str) -> io::Result<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["nboard", _] => say("set myname Plyground"),
            ["ping", number] => say(&format!("pong {number}")),
            ["learn"] => say("learned"),
            ["set", "depth", depth] => {
                self.depth = depth
                    .parse()
                    .ok()
                    .map(|depth: u32| depth.clamp(1, 60))
                    .or(self.depth);
                Ok(())
            }
            ["set", "game", ..] => {
                self.game = Game::from_ggf(&words[2..].join(" "));
                self.with_game(|_, _| Ok(()))
            }
            ["move", played, ..] => self.play(played),
            // Version 1 sends a move alone.
            [played] if read_ggf_move::<Othello>(played).is_ok() => self.play(played),
            ["go"] => self.with_game(Self::go),
            ["hint", count] => {
                self.with_game(|engine, game| engine.hint(game, count.parse().unwrap_or(1)))
            }
            ["analyze"] => self.with_game(Self::analyze),
            _ => Ok(()),
        }
    }

    fn play(&mut self, played: &str) -> io::Result<()> {
        if let Ok(Err(why)) = self.game.as_mut().map(|game| game.play(played)) {
            self.game = Err(why);
        }
        self.with_game(|_, _| Ok(()))
    }

    /// Does work on the game, or else tells the client what is wrong with it.
    fn with_game(
        &mut self,
        work: impl FnOnce(&mut Self, &Game) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.game.clone() {
            Ok(game) => work(self, &game),
            Err(why) => say(&format!("status The game cannot be followed: {why}")),
        }
    }

    fn budget(&self, position: &Othello) -> Budget {
        let given = self.options.budget();
        let Some(depth) = self.depth else {
            return given;
        };
        let solves = position.board().empties() <= depth + depth.min(ENDGAME_BONUS);
        Budget {
            deadline: given.deadline.filter(|_| self.options.has_own_time),
            depth: if solves { u32::MAX } else { depth },
            nodes: given.nodes,
        }
    }

    fn go(&mut self, game: &Game) -> io::Result<()> {
        let (position, started) = (game.position(), Instant::now());
        if position.legal_squares() == 0 {
            return say("=== PA");
        }
        let mut budget = self.budget(&position);
        budget.deadline = budget.deadline.or(Some(started + game.time_for_move()));
        let report = self
            .player
            .think(&position, &position.legal_moves(), budget);
        let seconds = started.elapsed().as_secs_f32();
        say(&format!("nodestats {} {seconds:.3}", report.nodes))?;
        say(&format!(
            "=== {}/{:.2}/{seconds:.3}",
            name(report.best),
            report.score
        ))
    }

    fn hint(&mut self, game: &Game, count: usize) -> io::Result<()> {
        let (position, started) = (game.position(), Instant::now());
        let Some(moving) = position.past_any_pass() else {
            return Ok(());
        };
        let (limits, empties) = (self.budget(&moving), moving.board().empties());
        let mut unsaid = Vec::new();
        for depth in hint_depths(limits.depth, empties) {
            let budget = Budget { depth, ..limits };
            let Some(mut scores) = self.best_moves(&moving, count.max(1), budget) else {
                break;
            };
            if moving != position {
                scores = vec![(PASS, -scores[0].1)];
            }
            let reach = if depth == empties {
                "100%".into()
            } else {
                depth.to_string()
            };
            let line = |&(played, score): &(Move, i32)| {
                format!("search {} {:.2} 0 {reach}", name(played), discs(score))
            };
            unsaid = scores.iter().map(line).collect();
            if started.elapsed() > QUIET_HINT {
                unsaid.drain(..).try_for_each(|line| say(&line))?;
            }
        }
        unsaid.iter().try_for_each(|line| say(line))?;
        say("status")
    }

    /// The best `count` moves with their scores, or `None` if a search beyond one ply was cut short.
    fn best_moves(
        &mut self,
        position: &Othello,
        count: usize,
        budget: Budget,
    ) -> Option<Vec<(Move, i32)>> {
        let (mut squares, mut scores) = (position.legal_squares(), Vec::new());
        while squares != 0 && scores.len() < count {
            let found = self.player.search(position.board(), squares, budget);
            let is_cut = is_interrupted() || budget.is_late() || found.nodes >= budget.nodes;
            if is_cut && budget.depth > 1 {
                return None;
            }
            squares ^= 1 << found.best;
            scores.push((found.best, found.score));
        }
        scores.sort_by_key(|&(_, score)| -score);
        Some(scores)
    }

    /// Scores each position from the last, so that the table knows the end. NBoard's graph takes
    /// the scores as black's lead, although its protocol speaks of the mover's.
    fn analyze(&mut self, game: &Game) -> io::Result<()> {
        for (moves_made, position) in game.positions.iter().enumerate().rev() {
            let score = match position.past_any_pass() {
                None => for_black(position, position.board().final_score() * DISC),
                Some(moving) => {
                    let budget = self.budget(&moving);
                    let found = self
                        .player
                        .search(moving.board(), moving.legal_squares(), budget);
                    for_black(&moving, found.score)
                }
            };
            if is_interrupted() {
                break;
            }
            say(&format!("analysis {moves_made} {:.2}", discs(score)))?;
        }
        say("status")
    }
}
