//! Ultimate tic-tac-toe: the rules and the solver against a naive version, the bot as a whole
//! program, the two leagues, and the board in the terminal.

mod book;
mod bot;
mod leagues;
mod naive;
#[path = "../bots/program.rs"]
mod program;
mod rules;
mod terminal;

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
const ULTIMATE: &str = env!("CARGO_BIN_EXE_ultimate-bot");
