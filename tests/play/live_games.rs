//! Games on the server, and the processes behind them.

use plyground_games::GAMES;
use serde_json::json;

use crate::client::Server;
use crate::lab::{assert_has, signal, wait_until, Lab, KILLED, PATIENT, REFEREE};

/// Writes a bot that notes its process id, and then plays `game` at random.
fn tracked_bot(lab: &Lab, game: &str) -> String {
    let play = format!("run '{REFEREE}' bot {game} --strategy random");
    lab.mock(game, &format!("append pids $pid; {play}"));
    format!("--bot {game}:tracked=./{game} ")
}

#[test]
fn twenty_games_at_once_finish_and_leave_no_process() {
    let lab = Lab::new();
    let games = Vec::from_iter(GAMES.iter().map(|kind| kind.name));
    let bots = String::from_iter(games.iter().map(|game| tracked_bot(&lab, game)));
    let server = Server::start(&lab, &bots);
    let start = |game: &&str| server.play(game, ["tracked"; 2]);
    let mut pages: Vec<_> = games.iter().cycle().take(20).map(start).collect();
    for page in &mut pages {
        assert!(page.turn()["ending"]["forfeit"].is_null());
        assert!(page.steps.len() > 5);
    }
    assert_eq!(lab.read("pids").lines().count(), 40);
    lab.assert_all_gone();
}

#[test]
fn a_closed_tab_frees_its_bots_and_the_game_can_go_on() {
    let lab = Lab::new();
    lab.mock("hung", "append pids $pid; hang");
    let options = tracked_bot(&lab, "tictactoe") + "--bot tictactoe:hung=./hung --move-ms 600000";
    let server = Server::start(&lab, &options);
    let id = server.create("tictactoe", ["tracked", "person"]);
    let mut pages = [
        server.follow(&id),
        server.play("tictactoe", ["hung", "person"]),
    ];
    let before = pages[0].turn();
    wait_until("both run", || lab.read("pids").lines().count() == 2);
    assert!(lab.read("pids").lines().all(|pid| signal(pid, "0")));
    drop(pages);
    lab.assert_all_gone();

    let mut page = server.follow(&id);
    assert_eq!(page.turn()["legal"], before["legal"]);
    page.send(json!({"type": "move", "name": before["legal"][0]}));
    page.until(|update| update["legal"].as_array().unwrap().len() == 6);
}

#[test]
fn no_bot_outlives_the_server() {
    let stops = [("KILL", KILLED), ("INT", Some(0)), ("TERM", Some(0))];
    for &(name, status) in &stops[..if cfg!(unix) { 3 } else { 1 }] {
        let lab = Lab::new();
        lab.mock("bot", "append pids $pid; play; hang");
        let server = Server::start(&lab, "--bot tictactoe:bot=./bot");
        let mut page = server.play("tictactoe", ["bot", "person"]);
        page.turn();
        assert_eq!(server.stop(name), status);
        lab.assert_all_gone();
    }
}

#[test]
fn the_opponents_cards_never_reach_the_page_before_a_showdown() {
    let lab = Lab::new();
    // It logs all that it reads, and so its cards.
    let play = format!("'{REFEREE}' bot poker --strategy random --seed 2");
    lab.mock("loud", &format!("hear-aloud; relay {play}"));
    let server = Server::start(&lab, "--bot poker:loud=./loud");
    let (mut showdowns, mut secret_draws) = (0, 0);
    for game in 0..8 {
        let (person, mut seats) = (game % 2, ["loud"; 2]);
        seats[person] = "person";
        let mut page = server.play("poker", seats);
        let mut update = page.turn();
        while update["ending"].is_null() {
            if update["awaits_deal"] == true {
                page.send(json!({"type": "step"}));
                update = page.turn();
                continue;
            }
            let meek = |name: &&serde_json::Value| *name != "FOLD";
            update = page.play(
                update["legal"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(meek)
                    .unwrap(),
            );
        }
        for step in &mut page.steps {
            secret_draws += usize::from(step["move"] == "DRAW2");
            for hand in ["current", "last"] {
                let Some(hand) = step["frame"].get_mut(hand).filter(|it| it.is_object()) else {
                    continue;
                };
                hand["cards"][person].take();
                if hand["phase"] == "showdown" {
                    showdowns += usize::from(hand["cards"][1 - person].take().is_array());
                } else {
                    assert!(hand["names"][1 - person].is_null());
                }
            }
            if step["seat"] == person {
                step["move"].take();
            }
            assert_eq!(cards_in(&step.to_string()), 0, "{step}");
        }
        assert!(cards_in(&page.heard) > 0 && !page.heard.contains("seed"));
        page.is_refused(json!({"type": "undo"}), "card games have no undo");
    }
    assert!(showdowns > 0 && secret_draws > 0);
}

fn cards_in(text: &str) -> usize {
    let is_card = |word: &&str| matches!(word.as_bytes(), [rank, suit] if b"23456789TJQKA".contains(rank) && b"cdhs".contains(suit));
    let text = text.replace("\\n", " ");
    text.split(|c: char| !c.is_alphanumeric())
        .filter(is_card)
        .count()
}

#[test]
fn a_forfeit_gives_its_reason_unless_that_could_show_cards() {
    let lab = Lab::new();
    lab.mock("crash", "log my As; exit 3");
    let server = Server::start(
        &lab,
        "--bot othello:crash=./crash --bot poker:crash=./crash",
    );
    let ending = &server.play("othello", ["crash", "person"]).turn()["ending"];
    assert_eq!(ending["winner"], 1);
    assert_eq!(
        ending["forfeit"],
        "exited with status 3; its stderr ends: my As"
    );
    let ending = &server.play("poker", ["crash", "person"]).turn()["ending"];
    assert_has(ending["forfeit"].as_str().unwrap(), "the server's terminal");
}

#[test]
fn undo_and_hints_work_with_a_bot_that_hears_only_the_last_move() {
    let server = Server::start(&Lab::new(), "");
    let mut page = server.play("tictactoe", ["best", "person"]);
    let mut update = page.turn();
    update = page.play(&update["legal"][0]);
    page.send(json!({"type": "undo"}));
    assert_ne!(page.turn()["legal"], update["legal"]);
    assert_eq!(page.steps.len(), 2);
    while update["ending"].is_null() {
        page.send(json!({"type": "hint"}));
        let hint = page.turn()["hint"].take();
        update = page.play(&hint);
    }
    assert_eq!(
        update["ending"],
        json!({"winner": null, "score": null, "forfeit": null})
    );
}

#[test]
fn a_journal_gives_each_step_with_its_time_message_and_stderr() {
    let lab = Lab::new();
    lab.mock(
        "bot",
        "turn; log thinking; say $move hello; turn; say nonsense",
    );
    lab.write("book", "b2 a1");
    lab.ok(&format!(
        "match tictactoe ./bot best --out faulty {PATIENT}"
    ));
    lab.ok(&format!(
        "match tictactoe best best --openings book --out walked {PATIENT}"
    ));
    lab.write("old", include_str!("../referee/journals/version-1.jsonl"));
    let server = Server::start(&lab, "--journal faulty --journal walked --journal old");

    let list = server.get("/api/journals/1").json();
    assert_eq!(list["players"], json!(["./bot", "best"]));
    assert_eq!(list["games"][1]["forfeit"], true);
    let game = server.get("/api/journals/1/1").json();
    let steps = game["steps"].as_array().unwrap();
    assert_eq!(
        [&steps[1]["message"], &steps[1]["stderr"]],
        ["hello", "thinking\n"]
    );
    assert!(steps[1]["ms"].is_f64() && steps[3]["move"].is_null());
    assert_has(game["ending"]["forfeit"].as_str().unwrap(), "nonsense");
    server.get("/api/journals/1/3").is_refusal(404, "no game 3");

    let steps = &server.get("/api/journals/2/1").json()["steps"];
    assert_eq!(steps.as_array().unwrap().len(), 10);
    assert_eq!([&steps[2]["opening"], &steps[3]["opening"]], [true, false]);
    for game in server.get("/api/journals/3").json()["games"]
        .as_array()
        .unwrap()
    {
        assert_eq!(
            server
                .get(&format!("/api/journals/3/{}", game["number"]))
                .status,
            200
        );
    }
}
