//! Journals as editors, other tools and accidents leave them. None is misread, and none is lost.

use std::fs::OpenOptions;

use super::{VERSION_1, VERSION_1_RUN};
use crate::lab::{assert_has, Lab, PATIENT};

fn lab_with_journal(content: impl AsRef<[u8]>) -> Lab {
    let lab = Lab::new();
    lab.mock("new", "loop (play)");
    lab.write("j", content);
    lab
}

/// The sample with the versions of today's players, without which it cannot be resumed.
fn resumable(lab: &Lab) -> String {
    lab.ok(&format!("{VERSION_1_RUN} --games 1 --out fresh"));
    let header: serde_json::Value = lab.read("fresh").lines().next().unwrap().parse().unwrap();
    let players = header["settings"]["players"].as_array().unwrap().iter();
    players.fold(VERSION_1.into(), |journal, it| {
        let version = format!(r#""source":{},"snapshot":{}"#, it["source"], it["snapshot"]);
        journal.replacen(r#""source":null"#, &version, 1)
    })
}

#[test]
fn blank_lines_crlf_and_a_byte_order_mark_change_nothing() {
    let lab = lab_with_journal("");
    let sample = resumable(&lab);
    let expected = lab_with_journal(VERSION_1).json("report j");
    for saved in [
        format!("{sample}\n"),
        format!("{sample} \t"),
        format!("\u{feff}{sample}"),
        format!("\u{feff}\r\n{}", sample.replace('\n', "\r\n\r\n")),
        sample.trim_end().into(),
    ] {
        lab.write("j", saved);
        assert_eq!(lab.json("report j"), expected);
        assert_eq!(lab.ok("replay j --list").lines().count(), 4);
        lab.ok(&format!("{VERSION_1_RUN} --games 5 --out j --resume"));
        assert_eq!(lab.json("report j")["games"], 5);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause_and_left_untouched() {
    let lab = lab_with_journal("");
    let sample = resumable(&lab);
    let (header, games) = sample.split_once('\n').unwrap();
    let utf16 = format!("\u{feff}{sample}");
    let damaged_end = sample.trim_end().replace("\"game\":4", "\"gone\":4");
    for (saved, cause) in [
        (sample.replace('\n', "\r").into_bytes(), "end in CR alone"),
        (
            format!("{header}\n{}", games.replace('\n', "\r")).into(),
            "end in CR alone",
        ),
        (
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16",
        ),
        (sample.replace('\n', " ").into(), "j, line 1"),
        (damaged_end.into(), "j, line 5"),
        (
            br#"{"notes": "unfinished"#.into(),
            "not the header of a journal",
        ),
    ] {
        lab.write("j", &saved);
        lab.refuses("report j", cause);
        lab.refuses(
            &format!("{VERSION_1_RUN} --games 4 --out j --resume"),
            cause,
        );
        assert_eq!(std::fs::read(lab.path("j")).unwrap(), saved);
    }
}

#[test]
fn a_damaged_result_is_an_error_and_no_draw() {
    let external = include_str!("../journals/version-1-external.jsonl");
    for (journal, old, new, line) in [
        (VERSION_1, "\"winner\":1", "\"winnes\":1", 3),
        (VERSION_1, "\"winner\":1", "\"winner\":2", 3),
        (
            VERSION_1,
            "\"winner\":1,\"faults\"",
            "\"winner\":null,\"faults\"",
            5,
        ),
        (external, "\"winner\":0", "\"Winner\":0", 2),
        (external, "\"void\":", "\"voit\":", 4),
    ] {
        let lab = lab_with_journal(journal.replacen(old, new, 1));
        lab.refuses("report j", &format!("j, line {line}: "));
    }
}

#[test]
fn an_endless_line_is_refused_without_being_read() {
    let header = &VERSION_1[..=VERSION_1.find('\n').unwrap()];
    for (start, cause) in [
        (header, "line 2: the line is over 64 MB"),
        (&header[..40], "line 1: the line is over 1 MB"),
    ] {
        let lab = lab_with_journal(start);
        let file = OpenOptions::new().write(true).open(lab.path("j")).unwrap();
        file.set_len(200 << 20).unwrap();
        lab.refuses("report j", cause);
        lab.refuses(
            &format!("{VERSION_1_RUN} --games 4 --out j --resume"),
            cause,
        );
        assert_eq!(file.metadata().unwrap().len(), 200 << 20);
    }
}

#[test]
fn zeros_that_a_power_cut_left_are_a_torn_line() {
    let lab = lab_with_journal("");
    let sample = resumable(&lab);
    lab.write(
        "j",
        [&sample.as_bytes()[..sample.len() - 30], &[0; 99]].concat(),
    );
    assert_has(
        &lab.run("report j").stderr,
        "the last line of j is cut short",
    );
    lab.ok(&format!("{VERSION_1_RUN} --games 4 --out j --resume"));
    assert_eq!(lab.json("report j")["warnings"], serde_json::json!([]));
}

#[test]
fn judge_reuses_the_name_of_a_log_but_spares_the_journal_of_a_run() {
    let judge = format!("judge tictactoe --for brutaltester -p1 best -p2 best {PATIENT} -l j");
    let newer = VERSION_1.replace("\"version\":1", "\"version\":99");
    for journal in [VERSION_1, &VERSION_1.replace('\n', "\r"), &newer] {
        let lab = lab_with_journal(journal);
        lab.refuses(&judge, "-l would overwrite the games in j");
        assert_eq!(lab.read("j"), journal);
    }
    let lab = lab_with_journal(r#"{"outputs": "another referee's log"}"#);
    for seed in ["1", "2"] {
        lab.ok(&format!("{judge} -seed {seed}"));
        assert_eq!(lab.json("report j")["seed"], seed);
    }
}
