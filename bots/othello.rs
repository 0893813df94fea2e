//! The `othello-bot` program.

fn main() -> std::process::ExitCode {
    plyground_engine::othello::main()
}
