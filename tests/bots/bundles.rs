//! What the bots' bundles hold.

use std::process::Command;

#[test]
fn a_bundle_holds_nothing_of_another_game_or_of_the_tools() {
    let bots = Vec::from_iter(crate::board_games().map(|kind| kind.name).chain(["poker"]));
    for bot in &bots {
        // The readable form has the same items as the one for the site, in their modules.
        let mut command = Command::new(env!("CARGO_BIN_EXE_bundle-bot"));
        let output = command.args([bot, "--readable", "--no-check"]).output();
        let bundle = String::from_utf8(output.unwrap().stdout).unwrap();
        let modules = bots.iter().chain(&["tools", "notation", "perft"]);
        let held = modules.filter(|name| bundle.contains(&format!("mod {name} {{")));
        assert_eq!(Vec::from_iter(held), [bot]);
    }
}
