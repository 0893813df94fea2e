//! A person against a bot, in the terminal.

mod board_game;
mod card_game;
mod console;

use console::{Console, Quit};
use plyground_arena::run::live::{Clock, LiveGame, Ply, USUAL_HANDS};
use plyground_arena::run::opponent;
use plyground_games::opponents;
use plyground_games::seed::Seed;
use plyground_games::{GameKind, Seat, Setup};
use plyground_players::Player;
use plyground_text::bad_input;
use plyground_text::{counted, printable, quoted};

/// The opponent when none is named, and nobody is there to ask.
const UNASKED_OPPONENT: &str = "best";

/// What the command line says.
pub(crate) struct Choices {
    pub opponent: Option<String>,
    pub side: Option<String>,
    pub move_ms: Option<u32>,
    pub hands: Option<u32>,
    pub seed: Seed,
}

/// One game, and who is at it.
struct Sitting<'a> {
    console: &'a Console,
    live: LiveGame,
    person: Seat,
    /// The bot's label, safe to print.
    opponent: String,
}

/// Plays games until the person has had enough.
pub(crate) fn play(kind: &'static GameKind, choices: &Choices) -> anyhow::Result<()> {
    match play_games(&Console::new(), kind, choices) {
        Err(error) if error.is::<Quit>() => Ok(()),
        ended => ended,
    }
}

fn play_games(console: &Console, kind: &'static GameKind, choices: &Choices) -> anyhow::Result<()> {
    let given_side = choices.side.as_ref().map(|typed| {
        read_side(kind, &typed.to_lowercase()).map_err(|why| bad_input!("--side: {why}"))
    });
    let given_side = given_side.transpose()?;
    let opponent = choose_opponent(console, kind, choices.opponent.as_deref())?;
    let side = given_side.map_or_else(|| ask_side(console, kind), Ok)?;
    let mut tally = [0; 3];
    for number in 0.. {
        let seed = choices.seed.derive("game", number);
        let person = side.unwrap_or_else(|| seed.derive("side", 0).dice().below(2));
        let hands = choices.hands.unwrap_or(USUAL_HANDS);
        let players = [0, 1].map(|seat| (seat != person).then_some(&opponent));
        let clock = Clock {
            move_ms: choices.move_ms,
            ..Clock::default()
        };
        let mut sitting = Sitting {
            console,
            live: LiveGame::new(kind, Setup { seed, hands }, players, clock),
            person,
            opponent: printable(&opponent.label),
        };
        if kind.deals_hands {
            card_game::play(&mut sitting)?;
        } else {
            board_game::play(&mut sitting)?;
        }
        let winner = sitting.live.winner();
        tally[winner.map_or(2, |seat| usize::from(seat != person))] += 1;
        let [won, lost, drawn] = tally;
        console.say(&console.paint("1", &sitting.verdict()))?;
        console.say(&format!("So far: {won} won, {lost} lost, {drawn} drawn."))?;
        if !console.confirm("Play again?")? {
            break;
        }
    }
    Ok(())
}

fn choose_opponent(
    console: &Console,
    kind: &GameKind,
    given: Option<&str>,
) -> anyhow::Result<Player> {
    if given.is_some() || !console.interactive {
        return opponent(given.unwrap_or(UNASKED_OPPONENT), kind);
    }
    for (name, about) in opponents::described(kind) {
        console.say(&format!("  {name:<13}{about}"))?;
    }
    let gentle = opponents::gentle(kind);
    loop {
        let typed = console.read(&format!("Opponent [{gentle}]:"))?;
        let named = |name: &&&str| name.eq_ignore_ascii_case(&typed);
        let player = match kind.strategies.iter().find(named) {
            Some(strategy) => strategy,
            None if typed.is_empty() => gentle,
            None => &typed,
        };
        match opponent(player, kind) {
            Ok(player) => return Ok(player),
            Err(why) => console.complain(&format!("{why:#}"))?,
        }
    }
}

/// In a card game the button alternates, so there is no side to choose.
fn ask_side(console: &Console, kind: &GameKind) -> anyhow::Result<Option<Seat>> {
    if !console.interactive || kind.deals_hands {
        return Ok(Some(0));
    }
    let [first, second] = kind.seats;
    let prompt = format!("Your side ({first} moves first, {second}, random) [{first}]:");
    console.ask(&prompt, |typed| match typed {
        "" => Ok(Some(0)),
        _ => read_side(kind, typed),
    })
}

/// `None` is a side drawn anew for each game.
fn read_side(kind: &GameKind, typed: &str) -> Result<Option<Seat>, String> {
    let named = |seat: &Seat| {
        typed == ["first", "second"][*seat] || typed.eq_ignore_ascii_case(kind.seats[*seat])
    };
    let [first, second] = kind.seats;
    match (0..2).find(named) {
        None if typed != "random" => Err(format!(
            "{} is not a side; the sides are {first} or first, {second} or second, and random",
            quoted(typed)
        )),
        seat => Ok(seat),
    }
}

impl Sitting<'_> {
    fn verdict(&self) -> String {
        let opponent = &self.opponent;
        if let Some((_, why)) = self.live.forfeit() {
            return format!("You win: {opponent} {}.", printable(why));
        }
        let winner = self.live.winner();
        let first = winner.unwrap_or(0);
        let score = match self.live.game().outcome().and_then(|end| end.score) {
            Some(_) if self.live.kind.deals_hands => String::new(),
            Some(score) => format!(
                ", {} to {}{}",
                score[first],
                score[1 - first],
                self.empty_squares(score)
            ),
            None => String::new(),
        };
        match winner {
            None => format!("A draw{score}."),
            Some(seat) if seat == self.person => format!("You win{score}!"),
            Some(_) => format!("{opponent} wins{score}."),
        }
    }

    /// Why Othello's score may be more than the discs beside the board.
    fn empty_squares(&self, score: [i64; 2]) -> String {
        let discs = self.live.game().frame(None)["discs"].take();
        let Ok([black, white]) = serde_json::from_value::<[i64; 2]>(discs) else {
            return String::new();
        };
        match score[0] + score[1] - black - white {
            0 => String::new(),
            empty => format!(", counting {}", counted(empty as u64, "empty square")),
        }
    }

    /// A bot's message, to follow its move. One about a move without search says nothing.
    fn remark(&self, ply: &Ply) -> String {
        match &ply.message {
            Some(message) if !message.starts_with("depth 0 ") => {
                let said = format!("  ({})", printable(message));
                self.console.paint("2", &said)
            }
            _ => String::new(),
        }
    }
}
