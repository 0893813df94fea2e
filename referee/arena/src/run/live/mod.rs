//! A game with people at it or watching, one move at a time. The terminal and the page share this.

mod bot;

use plyground_engine::poker;

use bot::Bot;
pub use bot::{Clock, Failure};
use plyground_games::{find_move, given, Game, GameKind, LegalMove, Seat, Setup};
use plyground_players::Player;

/// The hands in a card game with a person, who wants fewer than a match has.
pub const USUAL_HANDS: u32 = 10;

/// A move that was made.
#[derive(Default)]
pub struct Ply {
    pub seat: Seat,
    pub name: String,
    /// As the game took it.
    pub reply: String,
    pub message: Option<String>,
    /// The time that a bot took.
    pub ms: Option<f64>,
    pub stderr: String,
}

pub struct LiveGame {
    pub kind: &'static GameKind,
    setup: Setup,
    clock: Clock,
    /// Where the game began, unless at its usual start.
    board: Option<String>,
    game: Box<dyn Game>,
    plies: Vec<Ply>,
    /// The moves of a seat without a bot come through `play`.
    bots: [Option<Bot>; 2],
    /// Who forfeited, and what it did: "exited with status 3".
    forfeit: Option<(Seat, String)>,
}

impl LiveGame {
    pub fn new(
        kind: &'static GameKind,
        setup: Setup,
        players: [Option<&Player>; 2],
        clock: Clock,
    ) -> LiveGame {
        let seated = |seat: Seat| Some(Bot::new(kind, setup, seat, players[seat]?, &clock));
        LiveGame {
            kind,
            setup,
            board: None,
            game: (kind.start)(&setup),
            plies: Vec::new(),
            bots: [0, 1].map(seated),
            forfeit: None,
            clock,
        }
    }

    /// Begins again, from a board on one line.
    pub fn set_up(&mut self, board: &str) -> Result<(), String> {
        self.board = Some(board.into());
        self.rewind(0)
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub fn forfeit(&self) -> Option<&(Seat, String)> {
        self.forfeit.as_ref()
    }

    pub fn to_act(&self) -> Option<Seat> {
        self.game.to_act().filter(|_| self.forfeit.is_none())
    }

    /// The winner of a game that is over; `None` is a draw.
    pub fn winner(&self) -> Option<Seat> {
        match &self.forfeit {
            Some((loser, _)) => Some(1 - loser),
            None => self.game.outcome()?.winner,
        }
    }

    /// The hands finished, in a card game.
    pub fn hands_played(&self) -> u32 {
        self.game.chips().map_or(0, |chips| chips.hands)
    }

    /// Plays the legal move called `name` for the acting seat.
    pub fn play(&mut self, name: &str) -> Result<(), String> {
        let seat = self.to_act().ok_or("the game is over")?;
        let LegalMove { name, reply } = find_move(self.game(), name)?;
        self.push(Ply {
            seat,
            name,
            reply,
            ..Ply::default()
        })
    }

    /// Has the acting seat's bot move or forfeit. A cancelled turn changes nothing.
    pub fn play_bot(&mut self) {
        let Some(seat) = self.to_act() else { return };
        let Some(bot) = &mut self.bots[seat] else {
            return;
        };
        let chosen = bot.choose(self.board.as_deref(), &self.plies);
        if let Err(Failure::Forfeit(why)) = chosen.and_then(|ply| Ok(self.push(ply)?)) {
            self.concede(seat, why);
        }
    }

    pub fn concede(&mut self, seat: Seat, why: String) {
        self.forfeit = Some((seat, why));
        self.stop_bots();
    }

    /// The move that `best` would make for the acting seat.
    pub fn hint(&self) -> Result<Ply, String> {
        let seat = self.to_act().ok_or("the game is over")?;
        if self.kind.deals_hands {
            return Err("card games have no hints".into());
        }
        let best = Player::resolve("best", Some(self.kind)).map_err(|why| why.to_string())?;
        let mut adviser = Bot::new(self.kind, self.setup, seat, &best, &self.clock);
        adviser
            .choose(self.board.as_deref(), &self.plies)
            .map_err(|failure| match failure {
                Failure::Forfeit(why) => format!("no hint: the bot {why}"),
                Failure::Cancelled => "no hint: the game was left".into(),
            })
    }

    /// How many moves an undo keeps: all before a person's last.
    pub fn undo_point(&self, is_person: impl Fn(Seat) -> bool) -> Result<usize, String> {
        if self.kind.deals_hands {
            return Err("card games have no undo".into());
        }
        let last = self.plies.iter().rposition(|ply| is_person(ply.seat));
        last.ok_or_else(|| "there is no move to take back".into())
    }

    /// Takes back all but the first `kept` moves.
    pub fn rewind(&mut self, kept: usize) -> Result<(), String> {
        self.stop_bots();
        self.plies.truncate(kept);
        self.forfeit = None;
        self.game = given::start(self.kind, &self.setup, self.board.as_deref())?;
        for ply in &self.plies {
            self.game.apply(&ply.reply)?;
        }
        Ok(())
    }

    /// Ends the bots' processes. Each starts again at its next turn.
    pub fn stop_bots(&mut self) {
        self.bots.iter_mut().flatten().for_each(Bot::stop);
    }

    fn push(&mut self, ply: Ply) -> Result<(), String> {
        self.game.apply(&ply.reply)?;
        self.plies.push(ply);
        if self.to_act().is_none() {
            self.stop_bots();
        }
        Ok(())
    }
}

/// A move in a card game as the opponent hears it: `DRAW2`, and never which two.
pub fn announced(name: &str) -> String {
    poker::Move::parse(name).map_or_else(String::new, |made| made.action().to_string())
}
