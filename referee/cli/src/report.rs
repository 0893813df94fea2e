//! `referee report`.

use std::path::PathBuf;

use plyground_arena::results::read_journals;
use plyground_arena::tune::file::{self, TUNING};
use plyground_arena::tune::Summary;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  referee report run.jsonl\n  referee report shard-*.jsonl --json"
)]
pub(super) struct Args {
    /// Journals with the same settings, in which a game given twice counts once; or a tuning run
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    if let [file] = args.files.as_slice() {
        if TUNING.begins(file) {
            return Summary::of(&file::read(file, |_| {})?).print(args.json);
        }
    }
    plyground_arena::report::print(&read_journals(&args.files, |_, _| {})?, args.json)
}
