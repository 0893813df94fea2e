//! `bundle-bot`: prints a bot as one source file.

fn main() -> std::process::ExitCode {
    plyground_bundler::main()
}
