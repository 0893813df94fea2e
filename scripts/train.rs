//! The `train` program.

fn main() -> std::process::ExitCode {
    plyground_trainer::main()
}
