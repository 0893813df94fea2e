//! `referee play`, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::{Child, Stdio};
use std::ptr::null_mut;
use std::sync::mpsc::{channel, Receiver};
use std::time::Duration;

use crate::lab::{assert_has, Lab, Ran, REFEREE};

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn open(lab: &Lab, arguments: &str, colour: bool) -> Terminal {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: the two pointers are to integers, and the descriptors that come back are new.
        let ends = unsafe {
            let failed = libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut());
            assert_eq!(failed, 0);
            [ours, theirs].map(|end| OwnedFd::from_raw_fd(end))
        };
        // Clones are closed on exec, so that the game sees its terminal go when a test fails.
        let [ours, theirs] = ends.map(|end| end.try_clone().unwrap());
        let child = lab
            .command(REFEREE)
            .args(shlex::split(&format!("play {arguments} --seed 1")).unwrap())
            .envs([
                ("TERM", "xterm"),
                ("NO_COLOR", if colour { "" } else { "1" }),
            ])
            .stdin(theirs.try_clone().unwrap())
            .stdout(theirs)
            .spawn()
            .unwrap();
        let (sender, screen) = channel();
        let output = std::io::BufReader::new(File::from(ours.try_clone().unwrap()));
        std::thread::spawn(move || {
            output
                .bytes()
                .map_while(Result::ok)
                .try_for_each(|b| sender.send(b))
        });
        Terminal {
            child,
            keyboard: ours.into(),
            screen,
        }
    }

    /// What is printed up to one of the `prompts`.
    #[track_caller]
    fn until(&mut self, prompts: &[&str]) -> String {
        let mut seen = Vec::new();
        while !prompts
            .iter()
            .any(|prompt| seen.ends_with(prompt.as_bytes()))
        {
            match self.screen.recv_timeout(Duration::from_secs(60)) {
                Ok(byte) => seen.push(byte),
                Err(_) => panic!("no {prompts:?} after:\n{}", String::from_utf8_lossy(&seen)),
            }
        }
        String::from_utf8(seen).unwrap().replace('\r', "")
    }

    #[track_caller]
    fn answer(&mut self, typed: &str, prompts: &[&str]) -> String {
        writeln!(self.keyboard, "{typed}").unwrap();
        self.until(prompts)
    }

    fn leave(mut self, keys: &str) {
        write!(self.keyboard, "{keys}").unwrap();
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

const MOVE: &[&str] = &["Your move:", "Play again? [Y/n]"];

fn after<'a>(text: &'a str, lead: &str) -> &'a str {
    &text[text.rfind(lead).unwrap() + lead.len()..]
}

/// Plays the first move that it is told of until the game ends, and gives all that was printed.
fn play_out(terminal: &mut Terminal) -> String {
    let mut transcript = String::new();
    while !transcript.ends_with(MOVE[1]) {
        let reminder = terminal.answer("", MOVE);
        transcript += &terminal.answer(&after(&reminder, "You can play ")[..2], MOVE);
    }
    transcript
}

#[test]
fn it_asks_for_opponent_and_side_and_a_mistyped_answer_asks_again() {
    let mut terminal = Terminal::open(&Lab::new(), "othello", false);
    assert_has(&terminal.until(&["[easy]:"]), "greedy       Takes the most");
    assert_has(
        &terminal.answer("gredy", &["[easy]:"]),
        "The strategies of othello",
    );
    terminal.answer("Greedy", &["[black]:"]);
    assert_has(
        &terminal.answer("blue", &["[black]:"]),
        "\"blue\" is not a side",
    );
    assert_has(&terminal.answer("WHITE", MOVE), "greedy plays ");
    for (typed, complaint) in [
        ("a1", "a1 is not legal: it flips no disc. You can play "),
        ("d4", "d4 is not legal: the square is taken"),
        ("z9", "\"z9\" is not a move"),
        ("undo", "there is no move to take back"),
    ] {
        assert_has(&terminal.answer(typed, MOVE), complaint);
    }
    terminal.leave("quit\n");
}

#[test]
fn othello_marks_legal_moves_and_goes_through_undo_passes_and_another_game() {
    let mut terminal = Terminal::open(
        &Lab::new(),
        "othello 'classic --depth 3' --side black",
        false,
    );
    let start = terminal.until(MOVE);
    let rows = "  3  .  .  .  *  .  .  .  . \n  4  .  .  *  O  X  .  .  .     X  black 2\n";
    assert_has(&start, rows);
    assert_has(&terminal.answer("Ｆ５", MOVE), "classic --depth 3 plays ");
    assert_has(&terminal.answer("undo", MOVE), rows);
    let mut transcript = String::new();
    for game in 1..=3 {
        transcript += &play_out(&mut terminal);
        assert_has(
            &transcript,
            &format!("So far: 0 won, {game} lost, 0 drawn."),
        );
        assert_has(&terminal.answer("y", MOVE), rows);
    }
    assert_has(&transcript, "You have no move, and pass.");
    assert!(!transcript.contains('\x1b'));
    terminal.leave("\x04");
}

#[test]
fn following_the_hints_draws_tic_tac_toe() {
    let mut terminal = Terminal::open(&Lab::new(), "tictactoe best --side o", false);
    let mut screen = terminal.until(MOVE);
    while screen.ends_with(MOVE[0]) {
        let hint = terminal.answer("hint", MOVE);
        screen = terminal.answer(&after(&hint, "Hint: ")[..2], MOVE);
    }
    assert_has(&screen, "A draw.");
    terminal.leave("n\n");
}

#[test]
fn score_four_marks_where_a_bead_would_land() {
    let mut terminal = Terminal::open(&Lab::new(), "score4 random --side first", false);
    terminal.until(MOVE);
    let screen = terminal.answer("a1", MOVE);
    assert_eq!(screen.matches('*').count(), 16);
    assert!(after(&screen, "\n  1 ").starts_with(" X "), "{screen}");
    assert_has(&play_out(&mut terminal), "So far: ");
    terminal.leave("n\n");
}

#[test]
fn poker_shows_the_discards_asks_to_confirm_and_names_both_hands() {
    let mut terminal = Terminal::open(&Lab::new(), "poker always-call --hands 1", false);
    let (wager, places, sure) = (&["):"], &["none):"], &["[Y/n]"]);
    let dealt = terminal.until(wager);
    assert_has(&dealt, "Pot 3. Your move (fold, call 1, raise 2):");
    let cards: Vec<_> = after(&dealt, "You hold ").split(' ').take(5).collect();
    assert_has(
        &terminal.answer("bet", wager),
        "type one of fold, call, raise",
    );
    let draw = terminal.answer("R", places);
    assert_eq!(
        (dealt.clone() + &draw).matches('[').count(),
        10,
        "only its own cards, twice"
    );
    assert_has(&terminal.answer("16", places), "\"6\" is not a place");
    assert_has(&terminal.answer("11", places), "1 is given twice");
    assert_has(&terminal.answer("", sure), "Keep all five?");
    terminal.answer("n", places);
    let choice = terminal.answer("125", sure);
    assert_has(
        &choice,
        &format!("discard {} {} {}", cards[0], cards[1], cards[4]),
    );
    let drawn = terminal.answer("y", wager);
    let kept: Vec<_> = cards.iter().map(|card| drawn.contains(card)).collect();
    assert_eq!(kept, [false, false, true, true, false]);

    let end = terminal.answer("check", sure);
    for line in after(&end, "Showdown:\n").lines().take(2) {
        let hand = line[line.find('[').unwrap()..].split_once("  ").unwrap();
        let strength = plyground_engine::poker::Strength::of;
        assert_eq!(
            strength(plyground_engine::poker::parse_hand(hand.0).unwrap()).in_words(),
            hand.1
        );
    }
    terminal.leave("n\n");
}

#[test]
fn showdown_has_only_the_draw() {
    let mut terminal = Terminal::open(&Lab::new(), "showdown best --hands 2", false);
    terminal.until(&["none):"]);
    terminal.answer("1, 2", &["[Y/n]"]);
    assert_has(&terminal.answer("", &["none):"]), "Showdown:");
    terminal.answer("12345", &["Discard all five? [Y/n]"]);
    assert_has(&terminal.answer("y", MOVE), "So far: ");
    terminal.leave("n\n");
}

#[test]
fn colour_is_for_a_terminal_and_a_bots_escapes_stay_text() {
    let lab = Lab::new();
    lab.mock("bot", "turn; say $move \x1b[2J; turn; exit 3");
    let mut terminal = Terminal::open(&lab, "tictactoe ./bot --side second", true);
    let screen = terminal.until(MOVE);
    assert!(screen.contains("\x1b[48;5;") && !screen.contains("\x1b[2J"));
    assert_has(&screen, "\\u{1b}[2J");
    assert_has(
        &play_out(&mut terminal),
        "You win: ./bot exited with status 3.",
    );

    let mut piped = lab.command(REFEREE);
    let piped = piped.args(["play", "tictactoe"]).stdin(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"b2\n").unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_has(&ran.stdout, "best plays ");
    assert!(ran.status == Some(0) && !ran.stdout.contains('\x1b'));
}

#[test]
fn bad_options_are_refused() {
    let lab = Lab::new();
    lab.refuses("play chess", "unknown game");
    lab.refuses("play othello ./missing", "does not exist");
    lab.refuses("play othello --side red", "is not a side");
    lab.refuses("play othello --hands 3", "--hands is for card games");
}
