use std::collections::HashSet;

use serde_json::json;

use crate::client::Server;
use crate::lab::{assert_has, Lab};

const OVER: &str = r#"{"succeed":false,"x":0,"y":0}"#;

fn think(server: &Server, cells: [u8; 9]) -> String {
    server.post("/cpu_think", json!({"troutes": cells})).body
}

#[test]
fn it_answers_row_then_column_and_knows_a_finished_game() {
    let server = Server::start(&Lab::new(), "");
    for (cells, answer) in [
        (
            [1, 1, 2, 0, 0, 2, 1, 0, 0],
            r#"{"succeed":true,"x":3,"y":3}"#,
        ),
        (
            [1, 1, 0, 0, 2, 0, 0, 0, 0],
            r#"{"succeed":true,"x":1,"y":3}"#,
        ),
        ([1, 1, 1, 2, 2, 0, 0, 0, 0], OVER),
        ([1, 1, 2, 0, 2, 0, 2, 0, 1], OVER),
        ([1, 2, 1, 1, 2, 2, 2, 1, 1], OVER),
    ] {
        assert_eq!(think(&server, cells), answer, "{cells:?}");
    }
}

#[test]
fn the_computer_never_loses_whoever_starts() {
    const LINES: [&str; 8] = ["012", "345", "678", "036", "147", "258", "048", "246"];
    let server = Server::start(&Lab::new(), "");
    let persons_moves = |cells: [u8; 9]| {
        (0..9).filter(move |&i| cells[i] == 0).map(move |i| {
            let mut next = cells;
            next[i] = 1;
            next
        })
    };
    let mut open: Vec<_> = persons_moves([0; 9]).chain([[0; 9]]).collect();
    let mut seen = HashSet::new();
    while let Some(mut cells) = open.pop() {
        let persons = |line: &&str| line.bytes().all(|i| cells[usize::from(i - b'0')] == 1);
        assert!(!LINES.iter().any(persons), "{cells:?}");
        let answer = server.post("/cpu_think", json!({"troutes": cells})).json();
        if answer["succeed"] == true {
            let [row, column] = ["x", "y"].map(|key| answer[key].as_u64().unwrap() as usize - 1);
            assert_eq!(std::mem::replace(&mut cells[3 * row + column], 2), 0);
            if think(&server, cells) != OVER {
                open.extend(persons_moves(cells).filter(|next| seen.insert(*next)));
            }
        }
    }
    assert!(seen.len() > 200);
}

#[test]
fn a_bad_question_is_refused_with_the_cause() {
    let server = Server::start(&Lab::new(), "");
    for (body, cause) in [
        ("", "bad JSON"),
        ("{}", "missing field `troutes`"),
        (r#"{"troutes":[0,0]}"#, "2 cells, not 9"),
        (r#"{"troutes":[0,0,0,0,7,0,0,0,0]}"#, "troutes[4] is 7"),
        (r#"{"troutes":[-1]}"#, "-1"),
        (
            r#"{"troutes":[1,1,0,0,0,0,0,0,0]}"#,
            "not the computer's turn",
        ),
    ] {
        server.post("/cpu_think", body).is_refusal(400, cause);
    }
    server
        .get("/cpu_think")
        .is_refusal(405, "does not take GET");
}

#[test]
fn allow_origin_opens_this_route_alone_to_that_origin_alone() {
    let lab = Lab::new();
    let server = Server::start(&lab, "--allow-origin HTTP://Pages.test:80/game/index.html");
    let (guest, question) = (
        "Origin: http://pages.test",
        r#"{"troutes":[0,0,0,0,1,0,0,0,0]}"#,
    );
    let asked = [guest, "Access-Control-Request-Headers: content-type"];
    let preflight = server.send("OPTIONS /cpu_think", &asked, "");
    assert_eq!(preflight.status, 204);
    assert_has(&preflight.head, "allow-headers: content-type");
    assert_has(&preflight.head, "allow-methods: POST");
    for (body, status) in [(question, 200), ("{", 400)] {
        let answer = server.send("POST /cpu_think", &[guest], body);
        assert_eq!(answer.status, status);
        assert_has(&answer.head, "allow-origin: http://pages.test\r");
    }
    for (line, origin) in [
        ("GET /api/catalog", guest),
        ("POST /cpu_think", "Origin: http://pages.test:81"),
        ("OPTIONS /cpu_think", "Origin: https://pages.test"),
    ] {
        server.send(line, &[origin], "").is_refusal(403, "foreign");
    }
    lab.refuses("serve --allow-origin '*'", "expected an address");
}
