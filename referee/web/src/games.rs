//! The routes of live games.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::mpsc;

use super::game_thread::{QueuedCommand, PERSON, SCRIPT};
use super::http::{json_response, json_text, read_json, Answer, Refusal, SMALL_BODY};
use super::lobby::{Follower, Room};
use super::snapshot::Sent;
use super::{Catalog, Shared};
use plyground_arena::run::live::USUAL_HANDS;
use plyground_games::GameKind;
use plyground_players::Player;

/// Every step of a live game is held in memory.
const MOST_HANDS: u32 = 1000;
/// The refusals that may wait for a page to read them.
const WAITING_REFUSALS: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    game: String,
    seats: [String; 2],
    hands: Option<u32>,
    #[serde(default)]
    moves: Vec<String>,
}

pub(super) async fn create(State(server): Shared, body: Body) -> Answer {
    let NewGame {
        game,
        seats,
        hands,
        moves,
    } = read_json(body).await?;
    let kind = plyground_games::find(&game).map_err(Refusal::bad)?;
    let hands = hands.unwrap_or(USUAL_HANDS);
    if !(1..=MOST_HANDS).contains(&hands) {
        return Err(Refusal::bad(format!("hands runs from 1 to {MOST_HANDS}")));
    }
    if kind.deals_hands && seats.iter().all(|name| name == PERSON) {
        return Err(Refusal::bad(
            "two people at one page would see each other's cards",
        ));
    }
    if kind.deals_hands && !moves.is_empty() {
        return Err(Refusal::bad(
            "a card game starts with its deal, and takes no moves",
        ));
    }
    let [first, second] = [0, 1].map(|seat| bot_for(&server.catalog, kind, &seats[seat]));
    let id = server
        .lobby
        .open(kind, hands, seats, [first?, second?], &moves)?;
    Ok((StatusCode::CREATED, json_response(&json!({"id": id}))).into_response())
}

/// `None` is a seat that the page plays.
fn bot_for<'a>(
    catalog: &'a Catalog,
    kind: &GameKind,
    name: &str,
) -> Result<Option<&'a Player>, Refusal> {
    if name == PERSON || (name.starts_with(SCRIPT) && !kind.deals_hands) {
        return Ok(None);
    }
    catalog.find(kind, name).map(Some).map_err(Refusal::bad)
}

pub(super) async fn show(State(server): Shared, Path(id): Path<String>) -> Answer {
    let snapshot = server.lobby.find(&id)?.updates.borrow().clone();
    Ok(json_text(Sent::default().update(snapshot)))
}

pub(super) async fn close(State(server): Shared, Path(id): Path<String>) -> Answer {
    server.lobby.close(&id)?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

pub(super) async fn follow(
    State(server): Shared,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Answer {
    let room = server.lobby.find(&id)?;
    let upgrade = upgrade.max_message_size(SMALL_BODY);
    let upgrade = upgrade.max_frame_size(SMALL_BODY);
    Ok(upgrade.on_upgrade(|socket| relay_messages(socket, room)))
}

/// Passes commands in and updates out, until the page or the game is gone.
async fn relay_messages(mut socket: WebSocket, room: Arc<Room>) {
    let mut updates = room.updates.clone();
    updates.mark_changed();
    let follower = Follower::begin(room);
    let (refuse, mut refusals) = mpsc::channel::<String>(WAITING_REFUSALS);
    let mut sent = Sent::default();
    loop {
        let reply = tokio::select! {
            changed = updates.changed() => {
                let Ok(()) = changed else { return };
                let snapshot = updates.borrow_and_update().clone();
                sent.update(snapshot)
            }
            Some(why) = refusals.recv() => refusal(&why),
            received = socket.recv() => match received {
                Some(Ok(message)) => match deliver(&message, &follower, &refuse) {
                    Ok(()) => continue,
                    Err(why) => refusal(&why),
                },
                Some(Err(why)) => {
                    let last_words = refusal(&format!("a bad message: {why}"));
                    let _ = socket.send(Message::text(last_words)).await;
                    return;
                }
                None => return,
            },
        };
        if socket.send(Message::text(reply)).await.is_err() {
            return;
        }
    }
}

fn refusal(why: &str) -> String {
    json!({"error": why}).to_string()
}

fn deliver(
    message: &Message,
    follower: &Follower,
    refuse: &mpsc::Sender<String>,
) -> Result<(), String> {
    match message {
        Message::Text(text) => {
            let command = serde_json::from_str(text).map_err(|e| format!("a bad command: {e}"))?;
            follower.post(QueuedCommand(command, refuse.clone()))
        }
        Message::Binary(_) => Err("a command is JSON in a text message".into()),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => Ok(()),
    }
}
