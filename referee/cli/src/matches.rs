//! `referee match` and `referee tournament`.

use std::path::PathBuf;

use anyhow::{bail, Context};
use clap::value_parser;
use plyground_stats::{Model, Sprt};

use super::options::{games_and_players, ContestOptions, Jobs};
use plyground_arena::report;
use plyground_arena::results::Results;
use plyground_arena::run::{Arena, Ledger};
use plyground_games::seed::Seed;
use plyground_journal::file as journal;
use plyground_journal::schedule::{Schedule, Shard};
use plyground_journal::Format;
use plyground_players::Player;
use plyground_text::bad_input;
use plyground_text::counted;
use plyground_text::output::{note, print};

const MOST_GAMES: u64 = 1_000_000_000_000;

const MATCH_EXAMPLES: &str = "\
Examples:
  referee match othello best greedy
  referee match tictactoe bot.py best --games 1
  referee match othello new=new.cpp old=old.cpp --move-ms 20 --sprt 0,10 --out run.jsonl
  referee match SpringChallenge2021 new.cpp old.py --sprt 0,10 --out run.jsonl
  referee match --external \"java -jar referee.jar\" ./new ./old --games 200
  referee match --external \"java -jar referee.jar -seed {seed}\" new.py old.py --seats 3 --sprt 0,10
  referee match --external \"java -jar old-referee.jar\" --external-mode stdio new.rs old.rs";

const TOURNAMENT_EXAMPLES: &str = "\
Examples:
  referee tournament othello \"classic --depth 2\" greedy random --games 100
  referee tournament othello new.rs v1.rs v2.rs v3.rs --gauntlet --games 200";

#[derive(clap::Args)]
#[command(
    override_usage = "referee match GAME A B [OPTIONS]\n       referee match --external CMD A B [OPTIONS]",
    after_help = format!("{}\n\n{MATCH_EXAMPLES}", games_and_players())
)]
pub(super) struct MatchArgs {
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
#[command(
    override_usage = "referee tournament GAME A B C... [OPTIONS]\n       referee tournament --external CMD A B C... [OPTIONS]",
    after_help = format!("{}\n\n{TOURNAMENT_EXAMPLES}", games_and_players())
)]
pub(super) struct TournamentArgs {
    /// The first player meets all the others, who do not meet each other
    #[arg(long)]
    gauntlet: bool,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
struct RunArgs {
    /// The game, unless there is an --external referee, then the players
    #[arg(value_name = "GAME AND PLAYERS", required = true)]
    words: Vec<String>,

    /// The games between two players [default: one pair or round; with --sprt, until it decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,

    #[command(flatten)]
    jobs: Jobs,

    /// Stops once the first player is shown to be ELO0 or ELO1 ahead
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = parse_bounds)]
    sprt: Option<(f64, f64)>,

    /// What the bounds of --sprt measure: logistic or normalized Elo
    #[arg(
        hide_possible_values = true,
        long,
        value_name = "MODEL",
        default_value = "logistic",
        requires = "sprt"
    )]
    sprt_model: Model,

    /// Writes every game to a new journal
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Continues the journal, if it exists
    #[arg(long, requires = "out")]
    resume: bool,

    /// Plays the Ith of N shares of the pairs or rounds; needs --seed
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,

    /// Plays just this game of the run, and shows it; needs --seed
    #[arg(long, value_name = "N", requires = "seed", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    #[arg(conflicts_with_all = ["games", "sprt", "out", "shard"])]
    only_game: Option<u64>,

    #[command(flatten)]
    contest: ContestOptions,
}

fn parse_bounds(text: &str) -> Result<(f64, f64), &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok();
    let bounds = text
        .split_once(',')
        .and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)));
    bounds
        .filter(|(elo0, elo1)| elo0 < elo1)
        .ok_or("expected two rising numbers, as in 0,5")
}

pub(super) fn run_match(args: MatchArgs) -> anyhow::Result<()> {
    args.run.run(Format::Match)
}

pub(super) fn run_tournament(args: TournamentArgs) -> anyhow::Result<()> {
    args.run.run(if args.gauntlet {
        Format::Gauntlet
    } else {
        Format::RoundRobin
    })
}

impl RunArgs {
    fn run(&self, format: Format) -> anyhow::Result<()> {
        let arena = self.arena(format)?;
        if let Some(number) = self.only_game {
            return self.play_only(&arena, number);
        }
        let mut ledger = self.ledger(&arena)?;
        if self.contest.seed.is_none() {
            note(&format!("seed {}", arena.plan.seed));
        }
        let mut ran = arena.run(self.shard, self.jobs.count(), &mut ledger);
        if let Some(journal) = &mut ledger.journal {
            ran = ran.and(journal.sync());
        }
        ledger.results.finish(&mut |_, _| {});
        ledger.results.notices.extend(arena.warnings());
        if ran.is_ok() || ledger.results.games_done() > 0 {
            self.report(&mut ledger)?;
        }
        ran?;
        match (arena.is_cancelled(), &self.out) {
            (true, Some(_)) => bail!("interrupted; --resume continues"),
            (true, None) => bail!("interrupted"),
            _ if ledger.results.scored_games == 0 && ledger.results.void_games > 0 => {
                bail!("no game could be scored")
            }
            _ => Ok(()),
        }
    }

    fn play_only(&self, arena: &Arena, number: u64) -> anyhow::Result<()> {
        let fixture = Schedule::new(&arena.plan).fixture(number);
        let fixture = fixture.context("no such game is scheduled")?;
        let record = arena.play(&fixture)?.context("interrupted")?;
        print(&match self.json {
            true => serde_json::to_string(&record)? + "\n",
            false => report::show_record(&arena.plan, &record)?,
        })?;
        record
            .void
            .map_or(Ok(()), |_| bail!("no game could be scored"))
    }

    fn report(
        &self,
        Ledger {
            results, only_game, ..
        }: &mut Ledger,
    ) -> anyhow::Result<()> {
        if let (Some(game), Format::Match, false) = (only_game, results.plan.format, self.json) {
            print(&(report::show_record(&results.plan, game)? + "\n"))?;
        }
        results.notices.extend(results.shortfall(self.shard));
        report::print(results, self.json)
    }

    fn arena(&self, format: Format) -> anyhow::Result<Arena> {
        let (game, typed) = self.contest.split(&self.words)?;
        self.check(format, typed.len())?;
        let resumed = self.out.as_deref().filter(|_| self.resume);
        let mut stored = resumed.map(journal::started).transpose()?.flatten();
        let seed = self
            .contest
            .seed
            .or(stored.as_ref().map(|it| it.plan().seed));
        let arena = self
            .contest
            .arena(&game, typed, seed.map_or_else(Seed::random, Ok)?)?;
        arena.players.iter().try_for_each(Player::check_unfilled)?;
        let has_games = stored
            .as_mut()
            .and_then(Iterator::next)
            .transpose()?
            .is_some();
        let mut arena = arena.freeze(stored.as_ref().filter(|_| has_games).map(|it| it.plan()))?;
        let plan = &mut arena.plan;
        plan.stored_in.clone_from(&self.out);
        plan.format = format;
        plan.sprt = self.sprt.map(|(elo0, elo1)| Sprt {
            elo0,
            elo1,
            model: self.sprt_model,
        });
        let tests = arena.contest.as_ref().map_or(0, |contest| contest.tests());
        let usual = plan.contest.round_games() * tests.max(1) as u64;
        let open_ended = self.sprt.is_some() || self.only_game.is_some();
        plan.games = self.games.or((!open_ended).then_some(usual));
        arena.cancel = super::cancel_on_signals()?;
        Ok(arena)
    }

    fn check(&self, format: Format, players: usize) -> anyhow::Result<()> {
        let sharded = self.shard.count > 1;
        let (model, largest) = (self.sprt_model, self.sprt_model.largest_elo());
        let problem = if format == Format::Match && players != 2 {
            format!("a match needs 2 players, not {players}; quote a player that has options")
        } else if players < 2 {
            format!("a tournament needs at least 2 players, not {players}")
        } else if self
            .sprt
            .is_some_and(|(elo0, elo1)| elo0 < -largest || elo1 > largest)
        {
            format!("the bounds of a {model} SPRT lie within {largest} of 0")
        } else if sharded && self.contest.seed.is_none() {
            "--shard needs --seed, so that all shards play the same run".into()
        } else if sharded && self.sprt.is_some() && self.games.is_none() {
            "a shard cannot decide an SPRT alone: give --games, and `report` will decide".into()
        } else {
            return Ok(());
        };
        Err(bad_input!("{problem}"))
    }

    fn ledger(&self, arena: &Arena) -> anyhow::Result<Ledger> {
        let (plan, shard) = (&arena.plan, self.shard);
        let mut results = Results::new(plan, shard == Shard::WHOLE);
        let mut stored = 0;
        let journal = match &self.out {
            None => None,
            Some(path) if !self.resume => Some(journal::create(path, plan, shard)?),
            Some(path) => Some(journal::resume(path, plan, shard, |record| {
                stored += 1;
                results.add(record, &mut |_, _| {});
            })?),
        };
        if stored > 0 {
            note(&format!("resuming after {}", counted(stored, "game")));
        }
        Ok(Ledger {
            results,
            journal,
            only_game: None,
        })
    }
}
