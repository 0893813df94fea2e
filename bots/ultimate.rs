//! The `ultimate-bot` program.

fn main() -> std::process::ExitCode {
    plyground_engine::ultimate::main()
}
