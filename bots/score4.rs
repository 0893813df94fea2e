//! The `score4-bot` program.

fn main() -> std::process::ExitCode {
    plyground_engine::score4::main()
}
