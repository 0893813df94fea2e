//! The `tictactoe-bot` program.

fn main() -> std::process::ExitCode {
    plyground_engine::tictactoe::main()
}
