//! What a new game may be asked for: opponents, and a position to start from.

use serde_json::json;

use crate::client::Server;
use crate::lab::Lab;

#[test]
fn a_bot_of_ones_own_may_take_a_levels_name_once() {
    let lab = Lab::new();
    lab.mock("mine", "turn; say $move mine; turn");
    let server = Server::start(&lab, "--bot tictactoe:easy=./mine");
    let mut page = server.play("tictactoe", ["easy", "person"]);
    page.turn();
    assert_eq!(page.steps[1]["message"], "mine");

    let games = server.get("/api/catalog").json()["games"].take();
    let game = games
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "tictactoe");
    let opponents = game.unwrap()["opponents"].as_array().unwrap();
    let names = Vec::from_iter(opponents.iter().map(|it| &it["name"]));
    assert_eq!(names, ["random", "medium", "hard", "best", "easy"]);

    let twice = "--bot othello:easy=best --bot othello:easy=greedy";
    lab.refuses(&format!("serve --port 0 {twice}"), "the name easy is taken");
}

#[test]
fn a_game_starts_after_given_moves_and_undo_keeps_its_frames_true() {
    let server = Server::start(&Lab::new(), "");
    let create = |game: &str, moves: &[&str]| {
        let wanted = json!({"game": game, "seats": ["person", "random"], "moves": moves});
        server.post("/api/games", wanted)
    };
    create("othello", &["f5", "a1"]).is_refusal(400, "move 2");
    create("poker", &["CALL"]).is_refusal(400, "takes no moves");

    let id = create("othello", &["f5", "d6"]).json()["id"].take();
    let mut page = server.follow(id.as_str().unwrap());
    page.turn();
    assert_eq!(page.steps[2]["opening"], true);
    page.is_refused(json!({"type": "undo"}), "no move to take back");
    page.play(&json!("c3"));
    page.send(json!({"type": "undo"}));
    page.turn();
    page.play(&json!("c4"));
    let whole = server.get(&format!("/api/games/{}", id.as_str().unwrap()));
    assert_eq!(whole.json()["steps"], json!(page.steps));
    assert_eq!(page.steps[3]["frame"]["last"], "c4");
}
