//! The `poker-bot` program.

fn main() -> std::process::ExitCode {
    plyground_engine::poker::main()
}
