//! The leagues that the page follows.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use serde_json::json;

use super::http::{json_response, Answer, Refusal};
use super::listing::{by_id, listed};
use super::record::{show, Entry};
use super::{lock, Server, Shared};
use plyground_arena::league::{League, Standings};

const LOSSES_ON_A_PAGE: usize = 25;

/// A league's id is its place, from 1.
pub struct Leagues(Vec<Followed>);

/// It stays in memory, so that a request reads only the games that are new.
struct Followed {
    folder: PathBuf,
    league: Mutex<League>,
}

impl Leagues {
    pub fn new(folders: Vec<PathBuf>) -> anyhow::Result<Leagues> {
        let follow = |folder: PathBuf| {
            let league = Mutex::new(League::open(&folder)?);
            Ok(Followed { folder, league })
        };
        let all: anyhow::Result<_> = folders.into_iter().map(follow).collect();
        all.map(Leagues)
    }
}

/// Runs `work` on a league as it now stands and on its name, off the server's thread.
async fn answer(
    server: Arc<Server>,
    id: String,
    work: impl FnOnce(&League, &str) -> Answer + Send + 'static,
) -> Answer {
    let done = tokio::task::spawn_blocking(move || {
        let followed = by_id(&server.leagues.0, &id);
        let followed = followed.ok_or_else(|| Refusal::missing("there is no such league"))?;
        let mut league = lock(&followed.league);
        // The folder may have been mended, or made anew.
        if league.refresh().is_err() {
            *league = League::open(&followed.folder)?;
        }
        work(&league, &followed.folder.display().to_string())
    });
    done.await.map_err(anyhow::Error::new)?
}

pub(super) async fn list(State(server): Shared) -> Answer {
    let folders = server.leagues.0.iter().map(|it| it.folder.as_path());
    Ok(json_response(
        &json!({"leagues": Vec::from_iter(listed(folders))}),
    ))
}

pub(super) async fn ladder(State(server): Shared, Path(id): Path<String>) -> Answer {
    answer(server, id, |league, name| {
        let mut standings = json!(Standings::of(&league.state));
        standings["name"] = name.into();
        Ok(json_response(&standings))
    })
    .await
}

/// One version, and a page of its losses. The earliest come first, so a page stays as it is.
pub(super) async fn losses(
    State(server): Shared,
    Path((id, player, page)): Path<(String, String, usize)>,
) -> Answer {
    answer(server, id, move |league, name| {
        let (state, plan) = (&league.state, &league.state.header.plan);
        let version = state.find(&player);
        let lost = state.losses(version.map_err(|why| Refusal::missing(why.to_string()))?);
        let pages: Vec<_> = lost.chunks(LOSSES_ON_A_PAGE).collect();
        let numbers = pages
            .get(page.saturating_sub(1))
            .copied()
            .unwrap_or_default();
        let records = numbers.iter().filter_map(|&it| league.record(it).ok());
        let mut standings = Standings::of(state).ratings.into_iter();
        Ok(json_response(&json!({
            "name": name,
            "standing": standings.find(|it| it.player == player),
            "players": plan.players.iter().map(|it| &it.label).collect::<Vec<_>>(),
            "losses": lost.len(),
            "pages": pages.len(),
            "games": records.map(|record| Entry::of(plan, &record)).collect::<Vec<_>>(),
        })))
    })
    .await
}

pub(super) async fn game(State(server): Shared, Path((id, number)): Path<(String, u64)>) -> Answer {
    answer(server, id, move |league, name| {
        let record = league.record(number);
        let record = record.map_err(|why| Refusal::missing(why.to_string()))?;
        show(&league.state.header.plan, &record, name, true)
    })
    .await
}
