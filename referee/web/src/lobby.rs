//! The live games, and who is watching each.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{sync_channel, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use tokio::sync::watch;

use super::game_thread::{GameThread, QueuedCommand};
use super::http::Refusal;
use super::lock;
use super::snapshot::Snapshot;
use plyground_arena::run::live::{Clock, LiveGame};
use plyground_games::seed::Seed;
use plyground_games::{GameKind, Setup};
use plyground_players::Player;

const MOST_GAMES: usize = 32;
/// How long a game's bots wait for a page, which is long enough for a reload.
const LINGER: Duration = Duration::from_secs(3);
/// The commands that may wait while a bot thinks.
const MAILBOX: usize = 16;

pub struct Lobby {
    seed: Seed,
    move_ms: Option<u32>,
    opened: AtomicU64,
    rooms: Mutex<HashMap<String, HostedRoom>>,
}

/// A room, and the thread that holds its game.
type HostedRoom = (Arc<Room>, JoinHandle<()>);

/// A game, as the routes reach it.
pub(super) struct Room {
    mailbox: SyncSender<Option<QueuedCommand>>,
    pub updates: watch::Receiver<Snapshot>,
    presence: Arc<Presence>,
}

/// Whether anyone is at a game. The game's thread reads this.
pub(super) struct Presence {
    /// The pages that follow it, and when that number last changed.
    pages: Mutex<(usize, Instant)>,
    /// Set while the game is abandoned. It is also what cancels a bot's turn.
    pub resting: Arc<AtomicBool>,
    pub closed: AtomicBool,
}

impl Presence {
    pub fn is_watched(&self) -> bool {
        lock(&self.pages).0 > 0
    }

    fn abandoned_since(&self) -> Option<Instant> {
        let (pages, since) = *lock(&self.pages);
        (pages == 0 && since.elapsed() > LINGER).then_some(since)
    }
}

/// A page that follows a game, until this is dropped.
pub(super) struct Follower(Arc<Room>);

impl Follower {
    pub fn begin(room: Arc<Room>) -> Follower {
        let mut pages = lock(&room.presence.pages);
        *pages = (pages.0 + 1, Instant::now());
        drop(pages);
        let closed = room.presence.closed.load(Ordering::Relaxed);
        room.presence.resting.store(closed, Ordering::Relaxed);
        room.wake();
        Follower(room)
    }

    pub fn post(&self, command: QueuedCommand) -> Result<(), String> {
        let posted = self.0.mailbox.try_send(Some(command));
        posted.map_err(|_| "too many commands are waiting".into())
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        let mut pages = lock(&self.0.presence.pages);
        *pages = (pages.0 - 1, Instant::now());
    }
}

impl Room {
    /// A full mailbox wakes the thread as well.
    fn wake(&self) {
        let _ = self.mailbox.try_send(None);
    }

    fn close(&self) {
        self.presence.closed.store(true, Ordering::Relaxed);
        self.presence.resting.store(true, Ordering::Relaxed);
        self.wake();
    }
}

impl Lobby {
    pub fn new(seed: Seed, move_ms: Option<u32>) -> Lobby {
        Lobby {
            seed,
            move_ms,
            opened: AtomicU64::new(0),
            rooms: Mutex::default(),
        }
    }

    /// Starts a game, and gives its id.
    pub(super) fn open(
        &self,
        kind: &'static GameKind,
        hands: u32,
        seats: [String; 2],
        players: [Option<&Player>; 2],
        moves: &[String],
    ) -> Result<String, Refusal> {
        self.make_room()?;
        let id = format!("{:032x}", Seed::random()?.0);
        let number = self.opened.fetch_add(1, Ordering::Relaxed);
        let seed = self.seed.derive("game", number);
        let presence = Arc::new(Presence {
            pages: Mutex::new((0, Instant::now())),
            resting: Arc::default(),
            closed: AtomicBool::new(false),
        });
        let clock = Clock {
            move_ms: self.move_ms,
            cancel: Arc::clone(&presence.resting),
        };
        let setup = Setup { seed, hands };
        let mut game = GameThread::new(LiveGame::new(kind, setup, players, clock), setup, seats);
        game.open_with(moves).map_err(Refusal::bad)?;
        let (outlet, updates) = watch::channel(game.snapshot());
        let (mailbox, commands) = sync_channel(MAILBOX);
        let room = Room {
            mailbox,
            updates,
            presence: Arc::clone(&presence),
        };
        let thread = std::thread::Builder::new()
            .spawn(move || game.run(&commands, &outlet, &presence))
            .map_err(anyhow::Error::new)?;
        lock(&self.rooms).insert(id.clone(), (Arc::new(room), thread));
        Ok(id)
    }

    /// When the lobby is full, the game that has been abandoned longest gives way.
    fn make_room(&self) -> Result<(), Refusal> {
        let rooms = lock(&self.rooms);
        if rooms.len() < MOST_GAMES {
            return Ok(());
        }
        let abandoned = rooms
            .iter()
            .filter_map(|(id, (room, _))| Some((room.presence.abandoned_since()?, id.clone())));
        let oldest = abandoned.min();
        drop(rooms);
        let (_, id) = oldest.ok_or_else(|| {
            let cause = format!("{MOST_GAMES} games are live, which is the limit; close one");
            Refusal(StatusCode::TOO_MANY_REQUESTS, cause)
        })?;
        self.close(&id)
    }

    pub(super) fn find(&self, id: &str) -> Result<Arc<Room>, Refusal> {
        let room = lock(&self.rooms).get(id).map(|(room, _)| Arc::clone(room));
        room.ok_or_else(no_such_game)
    }

    pub(super) fn close(&self, id: &str) -> Result<(), Refusal> {
        let (room, _) = lock(&self.rooms).remove(id).ok_or_else(no_such_game)?;
        room.close();
        Ok(())
    }

    /// Stops the bots of games that no page has come back to. The moves are kept.
    pub(super) fn rest_abandoned(&self) {
        for (room, _) in lock(&self.rooms).values() {
            let abandoned = room.presence.abandoned_since().is_some();
            if abandoned && !room.presence.resting.swap(true, Ordering::Relaxed) {
                room.wake();
            }
        }
    }

    pub(super) fn close_all(&self) {
        let rooms = std::mem::take(&mut *lock(&self.rooms));
        rooms.values().for_each(|(room, _)| room.close());
        rooms.into_values().for_each(|(_, it)| drop(it.join()));
    }
}

fn no_such_game() -> Refusal {
    Refusal::missing("there is no such game")
}
