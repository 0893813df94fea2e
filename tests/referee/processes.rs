//! The process layer, driven as a library.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use plyground_process::fault::FaultKind;
use plyground_process::{BotProcess, Dialogue, Heard, Launch, NoAnswer};

use crate::lab::{Lab, MOCK};

const PATIENT_MS: u32 = 60_000;

fn launch(script: &str, limit_ms: u32) -> Launch {
    Launch {
        command: vec![MOCK.into(), script.into()],
        first_move_ms: limit_ms,
        move_ms: limit_ms,
        ..Launch::default()
    }
}

fn start(script: &str) -> BotProcess {
    BotProcess::spawn(launch(script, PATIENT_MS)).unwrap()
}

#[track_caller]
fn reply(bot: &mut BotProcess) -> String {
    bot.ask("go\n").reply.unwrap().line
}

#[track_caller]
fn fault(mut bot: BotProcess, input: &str, lines: usize) -> FaultKind {
    match bot.ask_lines(input, lines).reply {
        Err(NoAnswer::Fault(fault)) => fault.kind,
        other => panic!("{other:?}"),
    }
}

#[test]
fn cr_or_lf_or_both_end_a_reply_even_if_the_lf_comes_a_turn_later() {
    let texts = ["a\r", "\nb\r\n", "c\n", "d\r", "e\r\n\n"];
    let script = texts.map(|text| format!("read; print '{text}';")).concat();
    let mut bot = start(&format!("{script} hang"));
    for line in ["a", "b", "c", "d", "e", ""] {
        assert_eq!(reply(&mut bot), line);
    }
}

#[test]
fn a_reply_may_have_10000_bytes() {
    let printing = |bytes| start(&format!("flood stdout x {bytes}; say; hang"));
    assert_eq!(reply(&mut printing(10_000)).len(), 10_000);
    assert_eq!(fault(printing(10_001), "", 1), FaultKind::StdoutFlood);
}

#[test]
fn a_program_that_never_flushes_is_heard() {
    let mut bot = start("loop (read; say-unflushed heard $line)");
    assert_eq!([reply(&mut bot), reply(&mut bot)], ["heard go"; 2]);
    let mut bot = start("read; prompt-unflushed 'no LF\r'");
    assert_eq!(reply(&mut bot), "no LF");
}

#[test]
fn several_lines_make_one_reply() {
    let mut bot = start("read; say a; sleep 30; say 'b\r\nc'; hang");
    assert_eq!(bot.ask_lines("go\n", 2).reply.unwrap().line, "a\nb");
    assert_eq!(bot.ask_lines("", 1).reply.unwrap().line, "c");
    assert_eq!(fault(start("say a; exit 0"), "", 2), FaultKind::Crashed);
}

#[test]
fn input_larger_than_a_pipe_arrives_whole() {
    let input = "x".repeat(999) + "\n";
    let mut bot = start("repeat 1000 (read); say $line; hang");
    let answer = bot.ask(&input.repeat(1000));
    assert_eq!(answer.reply.unwrap().line, input.trim_end());
}

#[test]
fn input_that_overfills_the_pipe_does_not_block_the_referee() {
    let bot = BotProcess::spawn(launch("flood stdout 'y\n'", 200)).unwrap();
    assert_eq!(fault(bot, &"x".repeat(4 << 20), 1), FaultKind::UnreadInput);
}

#[test]
fn a_bot_runs_in_the_folder_and_with_the_variables_that_it_is_given() {
    let lab = Lab::new();
    lab.write("my bot/weights.txt", "42");
    let launch = Launch {
        folder: Some(lab.path("my bot")),
        env: vec![("K".into(), "1".into()), ("K".into(), "a \"b\"".into())],
        ..launch("load weights.txt; say $text $K $BOT_SEED; hang", PATIENT_MS)
    };
    let mut bot = BotProcess::spawn(launch).unwrap();
    assert_eq!(reply(&mut bot), "42 a \"b\" 0");
}

#[test]
fn arguments_arrive_as_they_are() {
    let words = ["", "a b", r"c:\d e\", r#"f\"g"#, "%PATH%", "é*"];
    let mut launch = launch("say [$1][$2][$3][$4][$5][$6]; hang", PATIENT_MS);
    launch.command.extend(words.map(String::from));
    let mut bot = BotProcess::spawn(launch).unwrap();
    assert_eq!(reply(&mut bot), format!("[{}]", words.join("][")));
}

#[test]
fn all_of_a_log_is_counted_and_only_its_end_is_kept() {
    let mut bot = start("loop (read; flood stderr x 100000; say done)");
    reply(&mut bot);
    assert_eq!(
        (bot.take_stderr().len(), bot.stderr_bytes()),
        (2048, 100_000)
    );
    reply(&mut bot);
    let kept = bot.take_long_stderr().len();
    assert_eq!((kept, bot.stderr_bytes()), (64 * 1024, 200_000));
}

fn talk_to(script: &str) -> Dialogue {
    Dialogue::spawn(&Launch::of(&[MOCK.into(), script.into()])).unwrap()
}

fn hear(dialogue: &mut Dialogue, within_ms: u32) -> Heard {
    let deadline = Instant::now() + Duration::from_millis(within_ms.into());
    (dialogue.next_line(deadline, &AtomicBool::new(false))).unwrap()
}

#[test]
fn a_dialogue_gives_every_line_and_then_the_exit_even_if_a_child_lives_on() {
    let mut dialogue = talk_to("read; log oops; spawn (hang); say $line; print last; exit 3");
    dialogue.send("first\n");
    for line in ["first", "last"] {
        assert_eq!(hear(&mut dialogue, PATIENT_MS), Heard::Line(line.into()));
    }
    let end = hear(&mut dialogue, PATIENT_MS);
    assert!(matches!(end, Heard::Exited(status) if status.code() == Some(3)));
    assert_eq!(dialogue.take_stderr(), "oops\n");
}

#[test]
fn a_dialogues_input_is_closed_after_all_of_it_is_read() {
    let mut dialogue = talk_to("loop (read; say $line)");
    dialogue.send(&("x".repeat(999) + "\n").repeat(200));
    dialogue.close_input();
    let heard = std::iter::repeat_with(|| hear(&mut dialogue, PATIENT_MS));
    let heard: Vec<_> = heard.take(201).collect();
    assert!(matches!(heard[199..], [Heard::Line(_), Heard::Exited(_)]));
}

#[test]
fn a_dialogue_is_bounded_in_time_and_in_memory() {
    assert_eq!(hear(&mut talk_to("flood stderr x"), 50), Heard::TimedOut);
    let flood = hear(&mut talk_to("flood stdout x"), PATIENT_MS);
    assert_eq!(flood, Heard::Flooded);
}
