use std::process::ExitCode;

pub const LIMIT: u32 = 7;

pub fn main() -> ExitCode {
    println!("OTHER GAME {}", crate::shared::unreachable());
    ExitCode::SUCCESS
}
