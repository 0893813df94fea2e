//! One player's losses together: the phase in which they go wrong, and the worst positions.

use plyground_engine::records::Cause;
use serde::Serialize;

use super::text::{figure, signed};
use super::turning::is_lost;
use super::{hundredths, Judged, Limits, Phase, Progress, Review, Subject, Total};
use plyground_import::{Imported, Reader};
use plyground_text::{counted, printable};

const WORST_SHOWN: usize = 5;
const NAMES_SHOWN: usize = 10;
const PHASES: [(Phase, &str); 3] = [
    (Phase::Opening, "opening"),
    (Phase::Middle, "middle game"),
    (Phase::End, "endgame"),
];

#[derive(Serialize)]
pub struct Summary {
    player: String,
    /// The games that it played.
    games: usize,
    lost: usize,
    /// The losses that were forfeits.
    forfeits: usize,
    unit: &'static str,
    phases: [PhaseTotal; 3],
    /// The phase with the most turning points.
    weakest_phase: Option<Phase>,
    worst: Vec<BadMove>,
}

#[derive(Serialize)]
struct PhaseTotal {
    phase: Phase,
    turning_points: usize,
    #[serde(flatten)]
    total: Total,
}

#[derive(Serialize)]
struct BadMove {
    game: u64,
    #[serde(flatten)]
    judged: Judged,
}

impl Summary {
    pub fn of(
        reader: &Reader,
        games: &[Imported],
        player: &str,
        limits: Limits,
        progress: Progress,
    ) -> Result<Summary, String> {
        let played = games_of(games, player)?;
        let is_loss = |it: &Subject| {
            it.loser()
                .is_some_and(|seat| it.game.about.players[seat] == player)
        };
        let lost: Vec<Subject> = played.iter().copied().filter(is_loss).collect();
        let reviews = Review::of_losses(reader.study, &lost, &limits.for_summary(), progress);
        let phases = PHASES.map(|(phase, _)| PhaseTotal {
            phase,
            turning_points: reviews
                .iter()
                .filter_map(Review::turning_move)
                .filter(|it| it.phase == phase)
                .count(),
            total: Total::of(
                reviews
                    .iter()
                    .flat_map(|it| &it.moves)
                    .filter(|it| it.phase == phase),
            ),
        });
        let blamed = phases.iter().filter(|it| it.turning_points > 0);
        let weakest = blamed.max_by(|a, b| {
            (a.turning_points.cmp(&b.turning_points)).then(a.total.loss.total_cmp(&b.total.loss))
        });
        Ok(Summary {
            player: player.into(),
            games: played.len(),
            lost: lost.len(),
            forfeits: lost
                .iter()
                .filter(|it| it.cause() == Some(Cause::Forfeit))
                .count(),
            unit: reader.study.scale().unit,
            weakest_phase: weakest.map(|it| it.phase),
            phases,
            worst: worst(reader, &lost, &reviews),
        })
    }

    pub fn text(&self) -> String {
        let (player, games) = (printable(&self.player), counted(self.games as u64, "game"));
        let mut text = format!("{player} lost {} of {games}", self.lost);
        if self.forfeits > 0 {
            text += &format!(", {} by forfeit", self.forfeits);
        }
        text += ".\n";
        if self.lost > 0 {
            text += &(self.phase_table() + &self.worst_positions());
        }
        text
    }

    fn phase_table(&self) -> String {
        let mut text = format!(
            "\nphase        turning points  moves  {:>6} lost a move  mistakes  blunders\n",
            self.unit
        );
        for (
            PhaseTotal {
                turning_points,
                total,
                ..
            },
            (_, name),
        ) in self.phases.iter().zip(PHASES)
        {
            let Total {
                moves,
                mistakes,
                blunders,
                ..
            } = total;
            let mean = hundredths(total.loss / total.moves.max(1) as f64);
            text += &format!("{name:<11}  {turning_points:>14}  {moves:>5}  {mean:>18.2}  {mistakes:>8}  {blunders:>8}\n");
        }
        let weakest = PHASES
            .iter()
            .find(|(phase, _)| Some(*phase) == self.weakest_phase);
        text + &weakest.map_or(String::new(), |(_, name)| {
            format!("\nIt goes wrong most in the {name}.\n")
        })
    }

    fn worst_positions(&self) -> String {
        let describe = |BadMove { game, judged }: &BadMove| {
            let Judged {
                ply,
                played,
                best,
                exact,
                position,
                ..
            } = judged;
            let [before, after] = [judged.before, judged.after].map(|value| signed(value, *exact));
            let (loss, unit) = (figure(judged.loss, *exact), self.unit);
            format!(
                "  game {game}, move {ply}: {played} instead of {best} lost {loss} {unit}, \
                 from {before} to {after}\n    {position}\n"
            )
        };
        if self.worst.is_empty() {
            return String::new();
        }
        let positions: String = self.worst.iter().map(describe).collect();
        format!(
            "\nIts worst positions, of those that were not yet lost:\n{positions}\n\
             Add --game N for one game's review.\n"
        )
    }
}

fn games_of<'a>(games: &'a [Imported], player: &str) -> Result<Vec<Subject<'a>>, String> {
    let own = games
        .iter()
        .filter(|game| game.about.players.iter().any(|name| name == player));
    let own: Vec<_> = own.filter_map(|game| Subject::of(game).ok()).collect();
    if !own.is_empty() {
        return Ok(own);
    }
    let names = games
        .iter()
        .flat_map(|game| &game.about.players)
        .filter(|name| !name.is_empty());
    let mut names: Vec<&str> = names.map(String::as_str).collect();
    // In a base of thousands, the names that hold what was typed come first.
    names.sort_by_cached_key(|name| (!name.to_lowercase().contains(&player.to_lowercase()), *name));
    names.dedup();
    let more = if names.len() > NAMES_SHOWN {
        ", and more"
    } else {
        ""
    };
    names.truncate(NAMES_SHOWN);
    Err(match names.is_empty() {
        true => "the file does not name its players".into(),
        false => format!(
            "no usable game has a player called {player}; there are {}{more}",
            names.join(", ")
        ),
    })
}

/// The greatest losses, each position once: a bot repeats its mistakes.
fn worst(reader: &Reader, lost: &[Subject], reviews: &[Review]) -> Vec<BadMove> {
    let scale = reader.study.scale();
    let counts =
        |it: &Judged| it.loss > 0.0 && !it.opening && !is_lost(&scale, it.before, it.exact);
    let by_game = lost.iter().zip(reviews);
    let moves = by_game.flat_map(|(subject, review)| {
        review
            .moves
            .iter()
            .map(|judged| (subject.game.number, judged))
    });
    let mut bad_moves: Vec<_> = moves.filter(|(_, judged)| counts(judged)).collect();
    bad_moves.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
    let mut seen = std::collections::HashSet::new();
    let distinct = bad_moves
        .into_iter()
        .filter(|(_, judged)| seen.insert(&judged.position));
    let numbered = |(game, judged): (u64, &Judged)| BadMove {
        game,
        judged: judged.clone(),
    };
    distinct.take(WORST_SHOWN).map(numbered).collect()
}
