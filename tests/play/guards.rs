//! What the server refuses.

use std::net::TcpListener;

use plyground_games::GAMES;
use serde_json::json;

use crate::client::Server;
use crate::lab::{assert_has, wait_until, Lab, PATIENT};

#[test]
fn it_binds_to_loopback_and_refuses_a_foreign_host_or_origin() {
    let server = Server::start(&Lab::new(), "");
    // The printed address is the one that the socket reports.
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    let socket = format!(
        "GET /api/games/{}/socket",
        server.create("othello", ["person"; 2])
    );
    for line in ["GET /", "POST /api/games", "POST /cpu_think", &socket] {
        for host in ["other.test", "localhost.other.test", "a@localhost", ""] {
            let header = format!("Host: {host}:{port}");
            server.send(line, &[&header], "").is_refusal(403, "Host");
        }
        for origin in ["http://other.test", "null", "http://127.0.0.1:1", ""] {
            let header = format!("Origin: {origin}");
            server.send(line, &[&header], "").is_refusal(403, "Origin");
        }
    }
    let own = [
        format!("Host: localhost:{port}"),
        format!("Origin: http://localhost:{port}"),
    ];
    assert_eq!(server.send("GET /", &[&own[0], &own[1]], "").status, 200);
}

#[test]
fn a_request_names_a_bot_and_never_a_command_or_a_path() {
    let lab = Lab::new();
    lab.mock("bot", "write ran");
    lab.ok(&format!("match tictactoe best best --out run {PATIENT}"));
    let server = Server::start(&lab, "");
    for seat in [
        "./bot",
        "sh bot",
        "x=./bot",
        "best --depth 1",
        "othello-js:bot",
        "rock",
    ] {
        let request = json!({"game": "othello", "seats": [seat, "best"]});
        server
            .post("/api/games", request)
            .is_refusal(400, "no bot is called");
    }
    let request = json!({"game": "othello", "seats": ["best", "best"], "command": "./bot"});
    server
        .post("/api/games", request)
        .is_refusal(400, "unknown field `command`");
    for path in ["/run", "/../run", "/views/../../run", "/api/journals/run"] {
        server.get(path).is_refusal(404, "there is no");
    }
    assert_eq!(
        server.post("/api/uploads/copy", lab.read("run")).status,
        201
    );
    assert!(!lab.path("ran").exists() && !lab.path("copy").exists());
}

#[test]
fn malformed_and_oversized_requests_get_their_cause() {
    let server = Server::start(&Lab::new(), "");
    for (request, cause) in [
        (json!("othello"), "bad JSON"),
        (
            json!({"game": "chess", "seats": ["best", "best"]}),
            "unknown game",
        ),
        (json!({"game": "othello", "seats": ["best"]}), "length 1"),
        (
            json!({"game": "poker", "seats": ["best", "best"], "hands": 0}),
            "hands runs from 1",
        ),
        (
            json!({"game": "poker", "seats": ["person", "person"]}),
            "each other's cards",
        ),
    ] {
        server.post("/api/games", request).is_refusal(400, cause);
    }
    for path in ["/api/games", "/cpu_think"] {
        server
            .post(path, " ".repeat(5000))
            .is_refusal(413, "over 4096 bytes");
    }
    server
        .post("/api/uploads/notes", "hello")
        .is_refusal(400, "notes, line 1: this is not the header");
    server
        .get("/api/games/nothing")
        .is_refusal(404, "no such game");

    let mut page = server.play("othello", ["person", "random"]);
    page.is_refused("{", "a bad command");
    page.is_refused(json!({"type": "win"}), "unknown variant `win`");
    page.is_refused(json!({"type": "move", "name": "a1"}), "not a legal move");
    page.is_refused(
        json!({"type": "move", "name": "d3", "after": 9}),
        "moved on",
    );
    page.is_refused(json!({"type": "undo"}), "no move to take back");
    page.is_refused(json!({"type": "pace", "ms": u64::MAX}), "slowest pace");
    page.play(&json!("d3"));
    assert_eq!(page.steps.len(), 3);
    page.is_refused(" ".repeat(5000), "a bad message");

    let mut watcher = server.play("othello", ["random", "random"]);
    watcher.is_refused(json!({"type": "move", "name": "d3"}), "not the page's turn");
}

#[test]
fn live_games_are_capped_and_an_abandoned_one_gives_way() {
    let server = Server::start(&Lab::new(), "");
    let open = |_| {
        let id = server.create("tictactoe", ["person"; 2]);
        (server.follow(&id), id)
    };
    let mut games: Vec<_> = (0..32).map(open).collect();
    let request = json!({"game": "tictactoe", "seats": ["person", "best"]});
    server
        .post("/api/games", &request)
        .is_refusal(429, "32 games are live");

    let (_, left) = games.remove(7);
    wait_until("there is room", || {
        server.post("/api/games", &request).status == 201
    });
    assert_eq!(server.get(&format!("/api/games/{left}")).status, 404);
    let first = format!("DELETE /api/games/{}", games[0].1);
    assert_eq!(server.send(&first, &[], "").status, 204);
    server.send(&first, &[], "").is_refusal(404, "no such game");
}

#[test]
fn a_sandbox_is_never_given_this_server_as_its_site() {
    let server = Server::start(&Lab::new(), "");
    let own = server.get(&format!("/sandbox/http:%2F%2F{}", server.host));
    own.is_refusal(403, "may not reach this server");
    server
        .get("/sandbox/http:%2F%2F*")
        .is_refusal(400, "expected an address");
    assert_has(&server.get("/sandbox").head, "sandbox allow-scripts;");
}

#[test]
fn every_game_has_a_view() {
    let server = Server::start(&Lab::new(), "");
    for kind in GAMES {
        assert_has(
            &server.get(&format!("/views/{}.js", kind.name)).body,
            "export const view",
        );
    }
}

#[test]
fn bad_options_are_refused_before_serving() {
    let lab = Lab::new();
    for (options, cause) in [
        ("--bot best", "expected GAME:NAME=COMMAND"),
        ("--bot chess:a=best", "unknown game"),
        ("--bot othello:best=greedy", "the name best is taken"),
        ("--bot othello:a=./missing", "does not exist"),
        ("--journal missing/run", "cannot read missing/run"),
    ] {
        lab.refuses(&format!("serve --port 0 {options}"), cause);
    }
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let ran = lab.run(&format!(
        "serve --port {}",
        taken.local_addr().unwrap().port()
    ));
    assert_eq!(ran.status, Some(1));
    assert_has(&ran.stderr, "cannot listen on port");
}
