//! One game in the SDK's protocol, which leaves the bots and their clocks to its caller.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::jvm::{Jvm, Message, Stop};
use crate::outcome::Outcome;
use crate::replay::Frame;
use crate::words::Remark;
use crate::Referee;
use plyground_journal::{Plan, Turn};
use plyground_text::{digest, error_line};

/// A bot's turn.
#[derive(Debug)]
pub struct Request {
    pub seat: usize,
    /// All that was sent to the seat since its last reply.
    pub input: String,
    /// The lines of its reply; never 0.
    pub lines: usize,
    limit_ms: u32,
    is_first: bool,
}

impl Request {
    /// The turn's limit: the referee's own, unless the user gave `player` another.
    pub fn limit_for(&self, plan: &Plan, player: usize) -> u32 {
        let [first, later] = limits_given(plan, player);
        (if self.is_first { first } else { later }).unwrap_or(self.limit_ms)
    }
}

/// Those of a player's limits, for its first turn and for later ones, that are not the contest's.
fn limits_given(plan: &Plan, player: usize) -> [Option<u32>; 2] {
    let (first, later) = plan.rules.as_ref().map(|it| it.limits_ms).unzip();
    let player = &plan.players[player];
    [(player.first_move_ms, first), (player.move_ms, later)]
        .map(|(own, usual)| own.filter(|_| own != usual))
}

pub enum Step {
    /// Call `answer` or `time_out` next.
    Ask(Request),
    End(Outcome),
}

/// A game in progress. Its JVM is kept for another game only if this one reaches its end.
pub struct Game<'a> {
    referee: &'a Referee,
    jvm: Option<Jvm>,
    cancel: &'a AtomicBool,
    /// Of the referee's own time, which the bots' turns do not use.
    time_left: Duration,
    /// Whether the SDK wants each reply's time, as it does from version 4.7.
    wants_times: bool,
    /// By seat.
    unread: Vec<String>,
    seats_asked: HashSet<usize>,
    inputs: String,
    /// The input that has come for a seat that is not yet named.
    input: Vec<String>,
    failure: Option<String>,
    stderr: String,
    outcome: Outcome,
    /// The viewer's frames, if they are wanted.
    pub(super) frames: Option<Vec<Frame>>,
}

impl<'a> Game<'a> {
    /// `setup` is a seed, or the lines of a solo test.
    pub(super) fn start(
        referee: &'a Referee,
        mut jvm: Jvm,
        setup: &[&str],
        cancel: &'a AtomicBool,
    ) -> Game<'a> {
        jvm.begin_game();
        jvm.send("INIT", &[&[&referee.seats.to_string()[..]], setup].concat());
        jvm.send("GET_GAME_INFO", &[]);
        Game {
            referee,
            jvm: Some(jvm),
            cancel,
            time_left: referee.time_limit,
            wants_times: false,
            unread: vec![String::new(); referee.seats],
            seats_asked: HashSet::new(),
            inputs: String::new(),
            input: Vec::new(),
            failure: None,
            stderr: String::new(),
            outcome: Outcome::new(referee.seats),
            frames: None,
        }
    }

    /// Plays on to the next bot's turn, or to the end.
    pub fn advance(&mut self) -> Result<Step, Stop> {
        let deadline = Instant::now() + self.time_left;
        loop {
            let cancel = self.cancel;
            let heard = self.jvm()?.receive(deadline, cancel);
            // The first failure is the cause of any other.
            let message = heard.map_err(|stop| match (stop, self.failure.take()) {
                (Stop::Failed(_), Some(first)) => Stop::Failed(first),
                (stop, _) => stop,
            })?;
            if let Some(step) = self.take_in(message)? {
                self.time_left = deadline.saturating_duration_since(Instant::now());
                return Ok(step);
            }
        }
    }

    /// Gives the referee a turn of `player`. A new SDK judges the turn's time itself, so under
    /// other limits than its own it is told that the turn took none.
    pub fn answer(&mut self, plan: &Plan, player: usize, turn: &Turn) {
        let judges_time = plan.grace_ms == 0 && limits_given(plan, player) == [None, None];
        let lines = turn.reply.as_ref().map(|it| it.split('\n').collect());
        self.send(lines, if judges_time { turn.ms as u32 } else { 0 });
    }

    /// Tells the referee that the bot gave no reply.
    pub fn time_out(&mut self) {
        self.send(None, 0);
    }

    /// What the referee has printed, and then the trace of its failure.
    pub fn take_stderr(&mut self) -> String {
        let printed = self.jvm.as_mut().map(Jvm::take_stderr);
        printed.unwrap_or_default() + &std::mem::take(&mut self.stderr)
    }

    /// A digest of all that the bots were sent so far.
    pub fn inputs(&self) -> &str {
        &self.inputs
    }

    /// They are known at the end, even of a game that failed.
    pub(super) fn limits_ms(&self) -> Option<(u32, u32)> {
        self.outcome.limits_ms
    }

    fn jvm(&mut self) -> Result<&mut Jvm, Stop> {
        let over = || Stop::Broken(anyhow::anyhow!("the game is over"));
        self.jvm.as_mut().ok_or_else(over)
    }

    pub(super) fn send(&mut self, lines: Option<Vec<&str>>, ms: u32) {
        let Some(jvm) = &mut self.jvm else { return };
        let ms = ms.to_string();
        match lines {
            Some(lines) => {
                let time = self.wants_times.then_some(&ms[..]);
                let lines: Vec<_> = time.into_iter().chain(lines).collect();
                jvm.send("SET_PLAYER_OUTPUT", &lines);
            }
            None => jvm.send("SET_PLAYER_TIMEOUT", &[]),
        }
        jvm.send("GET_GAME_INFO", &[]);
    }

    fn take_in(&mut self, Message { name, lines }: Message) -> Result<Option<Step>, Stop> {
        match name.as_str() {
            "NEXT_PLAYER_INPUT" => self.input = lines,
            "NEXT_PLAYER_INFO" => return Ok(self.request(&lines)?.map(Step::Ask)),
            "MONITORING" => self.wants_times = true,
            "VIEW" => self.frames.iter_mut().for_each(|it| Frame::add(it, &lines)),
            // A solo game's summary comes as INFOS.
            "SUMMARY" | "INFOS" => self.note(lines.into_iter().map(Remark::Summary).collect()),
            "TOOLTIP" => self.note(Remark::tooltips(&lines)),
            "METADATA" => self.outcome.read_metadata(&lines),
            "SCORES" => self.outcome.read_scores(&lines),
            "FAIL" if self.failure.is_none() => {
                let trace = lines.join("\n");
                let error = error_line(&trace).unwrap_or_default();
                self.failure = Some(format!("failed: {error}"));
                self.stderr = trace;
            }
            "END" => return self.end(&lines).map(|outcome| Some(Step::End(outcome))),
            _ => {}
        }
        Ok(None)
    }

    fn note(&mut self, remarks: Vec<Remark>) {
        if let Some(frame) = self.frames.as_mut().and_then(|all| all.last_mut()) {
            frame.remarks.extend_from_slice(&remarks);
        }
        self.outcome.note(&remarks);
    }

    /// A turn that wants no lines only draws a frame, and is answered here.
    fn request(&mut self, info: &[String]) -> Result<Option<Request>, Stop> {
        if let Some(failure) = self.failure.take() {
            return Err(Stop::Failed(failure));
        }
        let number = |place: usize| info.get(place)?.parse::<u32>().ok();
        let seat = number(0).map(|it| it as usize);
        let seat = seat.filter(|&seat| seat < self.unread.len());
        let (Some(seat), Some(lines), Some(limit_ms)) = (seat, number(1), number(2)) else {
            return Err(Stop::Failed(format!("asked for a turn with {info:?}")));
        };
        for line in self.input.drain(..) {
            self.unread[seat].extend([&line, "\n"]);
        }
        if lines == 0 {
            self.send(Some(Vec::new()), 0);
            return Ok(None);
        }
        self.jvm()?.note_progress();
        let input = std::mem::take(&mut self.unread[seat]);
        self.inputs = digest(format!("{} {seat} {input}", self.inputs).as_bytes());
        self.outcome.begin_turn(seat);
        Ok(Some(Request {
            seat,
            input,
            lines: lines as usize,
            limit_ms,
            is_first: self.seats_asked.insert(seat),
        }))
    }

    fn end(&mut self, lines: &[String]) -> Result<Outcome, Stop> {
        self.outcome.read_end(lines);
        self.stderr = self.take_stderr();
        if let Some(failure) = self.failure.take() {
            return Err(Stop::Failed(failure));
        }
        if self.outcome.scores.len() != self.unread.len() {
            return Err(Stop::Failed("gave no scores".into()));
        }
        self.referee.keep(self.jvm.take());
        Ok(self.outcome.clone())
    }
}
