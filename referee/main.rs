//! The `referee` program.

fn main() -> std::process::ExitCode {
    plyground_cli::main()
}
