//! `referee replay`.

use std::cell::LazyCell;
use std::path::PathBuf;

use plyground_arena::league::League;
use plyground_arena::report::{external_json, show_record};
use plyground_contest::Referee;
use plyground_games::Seat;
use plyground_journal::file::JournalReader;
use plyground_journal::{Plan, Record, Turn};
use plyground_text::bad_input;
use plyground_text::output::{print, warn};
use plyground_text::{printable, printable_lines};

const EXAMPLES: &str = "\
Examples:
  referee replay run.jsonl --list --lost-by new
  referee replay run.jsonl --game 7 --boards
  referee replay run.jsonl --game 7 --again
  referee replay run.jsonl --game 7 --input new | ./new
  referee replay run.jsonl --lost-by new --view";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A journal, or a league's folder
    file: PathBuf,

    /// The game's number [default: the first in the file]
    #[arg(long, value_name = "N")]
    game: Option<u64>,

    /// Only games that the player with this label lost
    #[arg(long, value_name = "LABEL")]
    lost_by: Option<String>,

    /// Checks every game, and prints a line for each
    #[arg(long, conflicts_with_all = ["game", "input", "boards"])]
    list: bool,

    /// Checks every game, and prints each as a line of JSON with the input of every turn
    #[arg(long, conflicts_with_all = ["list", "input", "boards"])]
    json: bool,

    /// Prints only the exact input that a seat read: its number from 0, or a player's label
    #[arg(long, value_name = "SEAT", conflicts_with = "boards")]
    input: Option<String>,

    /// Draws the board before every turn
    #[arg(long)]
    boards: bool,

    /// Has the same versions play the game once more, and shows the new game
    #[arg(long, conflicts_with_all = ["list", "input", "boards"])]
    again: bool,

    /// Shows the game in the browser; a contest's, in its own viewer
    #[arg(long, conflicts_with_all = ["list", "json", "input", "boards", "again"])]
    view: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    match args.file.is_dir() {
        true => from_league(args),
        false => from_journal(args),
    }
}

fn from_journal(args: &Args) -> anyhow::Result<()> {
    let mut journal = JournalReader::open(&args.file)?;
    let plan = &journal.plan().clone();
    let loser = args.lost_by.as_ref().map(|label| find_player(plan, label));
    let loser = loser.transpose()?;
    let is_wanted = |record: &Record| {
        args.game.is_none_or(|number| number == record.number)
            && loser.is_none_or(|player| record.lost_by(player))
    };
    let records = journal.by_ref();
    let shown = show(
        args,
        plan,
        None,
        records.filter(|it| it.as_ref().map_or(true, is_wanted)),
    );
    if journal.is_torn() {
        let path = args.file.display();
        warn(&format!(
            "the last line of {path} is cut short, and is left out"
        ));
    }
    shown
}

fn from_league(args: &Args) -> anyhow::Result<()> {
    let league = League::open(&args.file)?;
    let mut numbers = match &args.lost_by {
        Some(name) => league.state.losses(league.state.find(name)?),
        None => league.numbers(),
    };
    numbers.retain(|&number| args.game.is_none_or(|wanted| wanted == number));
    let records = numbers.into_iter().map(|number| league.record(number));
    // Records may be deleted to make room, which matters only if that very game is asked for.
    let records = records.filter(|record| record.is_ok() || args.game.is_some());
    show(args, &league.state.header.plan, Some(&league), records)
}

fn show(
    args: &Args,
    plan: &Plan,
    league: Option<&League>,
    records: impl Iterator<Item = anyhow::Result<Record>>,
) -> anyhow::Result<()> {
    let contest = || Referee::of_plan(plan, true);
    let contest = plan.rules.as_ref().map(|_| LazyCell::new(contest));
    let inputs = |record: &Record| match contest.as_deref() {
        Some(Ok(referee)) => Ok(referee.replay(plan, record)?.inputs),
        Some(Err(why)) => Err(bad_input!("{why:#}")),
        None => inputs_by_our_rules(plan, record),
    };
    for record in records {
        let record = record?;
        if args.again {
            return super::again::run(plan, &record, league, args.json);
        } else if args.list {
            print(&listed(plan, &record)?)?;
        } else if args.json {
            print(&with_inputs(plan, &record, inputs)?)?;
            if args.game.is_some() {
                return Ok(());
            }
        } else if let Some(seat) = &args.input {
            let seat = find_seat(plan, &record, seat)?;
            let turns = record.turns.iter().zip(inputs(&record)?);
            let own = turns.filter(|(turn, _)| turn.seat == seat);
            return print(&String::from_iter(own.map(|(_, input)| input)));
        } else if args.view {
            return super::serve::view(&args.file, plan, &record);
        } else {
            return print(&(turns(plan, &record, args.boards)? + &show_record(plan, &record)?));
        }
    }
    if args.list || (args.json && !args.again && args.game.is_none()) {
        return Ok(());
    }
    let number = args
        .game
        .map(|number| format!(" {number}"))
        .unwrap_or_default();
    let lost = args
        .lost_by
        .as_ref()
        .map(|label| format!(" that {label} lost"))
        .unwrap_or_default();
    Err(bad_input!(
        "{} has no game{number}{lost}",
        args.file.display()
    ))
}

fn find_player(plan: &Plan, label: &str) -> anyhow::Result<usize> {
    let labels: Vec<_> = plan
        .players
        .iter()
        .map(|player| player.label.as_str())
        .collect();
    let found = labels.iter().position(|&other| other == label);
    found.ok_or_else(|| {
        bad_input!(
            "no player is called {label}; there are {}",
            labels.join(", ")
        )
    })
}

fn find_seat(plan: &Plan, record: &Record, typed: &str) -> anyhow::Result<Seat> {
    if let Some(seat) = typed.parse().ok().filter(|&it| it < record.players.len()) {
        return Ok(seat);
    }
    let player = find_player(plan, typed)?;
    let seat = record.players.iter().position(|&seated| seated == player);
    seat.ok_or_else(|| bad_input!("{typed} did not play in game {}", record.number))
}

fn listed(plan: &Plan, record: &Record) -> anyhow::Result<String> {
    if plan.is_built_in() {
        record.replay(plan, |_, _| {})?;
    }
    let label = |&player: &usize| printable(&plan.players[player].label);
    let labels: Vec<_> = record.players.iter().map(label).collect();
    let (number, verdict) = (record.number, record.verdict(plan));
    Ok(format!("{number}\t{}\t{verdict}\n", labels.join(" v ")))
}

fn with_inputs(
    plan: &Plan,
    record: &Record,
    inputs: impl Fn(&Record) -> anyhow::Result<Vec<String>>,
) -> anyhow::Result<String> {
    let mut json = serde_json::to_value(record)?;
    let inputs = match inputs(record) {
        Ok(inputs) => inputs,
        Err(why) if plan.is_built_in() => return Err(why),
        Err(why) => {
            plan.rules.iter().for_each(|_| warn(&format!("{why:#}")));
            Vec::new()
        }
    };
    let turns = json["turns"].as_array_mut().into_iter().flatten();
    turns
        .zip(inputs)
        .for_each(|(turn, it)| turn["input"] = it.into());
    if !plan.is_built_in() {
        json["play_again"] = external_json(plan, record, false)["play_again"].take();
    }
    Ok(format!("{json}\n"))
}

/// What the bot read in each turn.
fn inputs_by_our_rules(plan: &Plan, record: &Record) -> anyhow::Result<Vec<String>> {
    if !plan.is_built_in() {
        return Err(bad_input!(
            "an external referee judged this game, so its inputs are not stored; --logs keeps its log"
        ));
    }
    let mut inputs = Vec::new();
    record.replay(plan, |session, _| inputs.push(session.input()))?;
    Ok(inputs)
}

/// Every turn with its time, reply and stderr.
fn turns(plan: &Plan, record: &Record, boards: bool) -> anyhow::Result<String> {
    if !plan.runs_bots() {
        return Ok(String::new());
    }
    let mut drawings = Vec::new();
    if boards && plan.is_built_in() {
        record.replay(plan, |session, _| drawings.push(session.game().draw(None)))?;
    }
    let seats = 0..record.players.len();
    let names: Vec<_> = seats.clone().map(|it| record.seat_name(plan, it)).collect();
    let width = names.iter().map(|it| it.chars().count()).max().unwrap_or(0);
    let seeds = seats.map(|seat| format!("{} for {}", record.bot_seed(seat), names[seat]));
    let mut text = format!("Seeds: {}\n", seeds.collect::<Vec<_>>().join(", "));
    let first_number = record.moves_before_turns() + 1;
    for (i, turn) in record.turns.iter().enumerate() {
        if let Some(drawing) = drawings.get(i) {
            text += &format!("\n{}\n", printable_lines(drawing, "    "));
        }
        let (number, name) = (first_number + i, &names[turn.seat]);
        text += &format!("{number:>3} {name:<width$} {}\n", turn_text(turn));
    }
    Ok(text + "\n")
}

fn turn_text(turn: &Turn) -> String {
    let reply = turn.reply.as_deref().map_or("(no reply)".into(), printable);
    let mut text = format!("{:>7.1} ms  {reply}", turn.ms);
    for (applies, remark) in [
        (turn.forced, " (opening)"),
        (turn.forgiven, " (overrun forgiven)"),
    ] {
        text += if applies { remark } else { "" };
    }
    if !turn.stderr.is_empty() {
        text += &format!("\n{}", printable_lines(&turn.stderr, "      stderr: "));
    }
    text
}
