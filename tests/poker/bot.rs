use crate::{run, Ran};
use std::collections::HashSet;

fn bot(args: &[&str], input: &str) -> Ran {
    run(env!("CARGO_BIN_EXE_poker-bot"), args, input)
}

fn answer(args: &[&str], input: &str) -> String {
    let ran = bot(args, input);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{input}");
    ran.stdout
}

fn assert_refused(input: &str, cause: &str) {
    let ran = bot(&[], input);
    assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{input}");
    assert!(ran.stderr.contains(cause), "{}", ran.stderr);
}

/// The blind's turn after these actions, with a fold, a call and a raise on offer.
fn facing_a_bet(hand: &str, actions: &str) -> String {
    let news = "1\n6 -8 KsKhKd5c2h RAISE CALL DRAW3 DRAW2 BET CALL";
    format!("7 BLIND -6\n{hand}\n{actions}\n{news}\n3\nFOLD\nCALL\nRAISE\n")
}

/// The replies to many copies of one turn.
fn replies(strategy: &str, turn: &str) -> Vec<String> {
    let input = format!("1\n100 1\n{}", turn.repeat(100));
    let printed = answer(&["--strategy", strategy, "--seed", "1"], &input);
    printed
        .lines()
        .map(|line| line.split(" MSG").next().unwrap().into())
        .collect()
}

#[test]
fn best_keeps_made_hands_and_draws_to_flushes_and_straights() {
    for (hand, expected) in [
        ("As Ah 7c 4d 2s", "DISCARD 7c 4d 2s"),
        ("Ad 2c 3s 4h 5d", "STAND"),
        ("Ks Kd 5s 5c 9h", "DISCARD 9h"),
        ("9s 8s 7s 5s 2d", "DISCARD 2d"),
        ("Ks Qd Jc Ts 2d", "DISCARD 2d"),
    ] {
        assert_eq!(answer(&[], hand), format!("{expected}\n"));
    }
}

#[test]
fn classic_keeps_only_matched_cards_or_a_whole_straight_or_flush() {
    let hands = "Js 9s 7s 2s 4d\n9s 9d As 4c 2h\n9s 9d 9c As 2h\n9s 9d 9c 9h As\n\
                 9s 9d 4s 4d As\n9s 9d 9c 2s 2h\nJs 9s 7s 4s 2s\n6s 5d 4s 3s 2s\n";
    let expected = "DISCARD Js 9s 7s 4d 2s\nDISCARD As 4c 2h\nDISCARD As 2h\nDISCARD As\n\
                    DISCARD As\nSTAND\nSTAND\nSTAND\n";
    assert_eq!(answer(&["--strategy", "classic"], hands), expected);
}

#[test]
fn each_character_answers_a_raise_in_its_own_way() {
    let hands = [
        "As Td 7c 4d 2s",
        "Ts Td 7c 4d 2s",
        "Js Jd 7c 4d 2s",
        "3s 3d 2c 2d 7s",
        "2s 2d 2c 4d 7s",
    ];
    for (strategy, expected) in [
        ("classic", "FOLD CALL CALL RAISE RAISE"),
        ("rock", "FOLD FOLD CALL CALL RAISE"),
        ("always-call", "CALL CALL CALL CALL CALL"),
        ("always-raise", "RAISE RAISE RAISE RAISE RAISE"),
    ] {
        let turns = hands.map(|hand| facing_a_bet(hand, "RAISE")).concat();
        let printed = answer(&["--strategy", strategy], &format!("1\n100 1\n{turns}"));
        assert_eq!(printed.trim().replace('\n', " "), expected, "{strategy}");
    }
    let kinds = |name| HashSet::<_>::from_iter(replies(name, &facing_a_bet(hands[0], "RAISE")));
    assert_eq!(kinds("bluffer"), ["CALL", "RAISE"].map(String::from).into());
    assert_eq!(kinds("random").len(), 3);
}

#[test]
fn best_reads_the_number_of_cards_that_the_opponent_drew() {
    let raises = |draw: &str| {
        let turn = facing_a_bet(
            "Ks Kd Kc 4d 2c",
            &format!("RAISE CALL DRAW3 {draw} CHECK BET"),
        );
        replies("best", &turn)
            .iter()
            .filter(|&it| it == "RAISE")
            .count()
    };
    assert!(raises("DRAW3") > 90);
    assert!(raises("DRAW0") < 10);
}

#[test]
fn a_seed_repeats_play_and_the_message_does_not_depend_on_the_cards() {
    let turn = facing_a_bet("As Td 7c 4d 2s", "RAISE");
    assert_eq!(replies("bluffer", &turn), replies("bluffer", &turn));
    for hand in ["As Ah Ad Ac Ks", "7s 5d 4c 3d 2s"] {
        let printed = answer(&[], &format!("1\n100 1\n{}", facing_a_bet(hand, "RAISE")));
        assert_eq!(
            printed.split_once(" MSG ").unwrap().1,
            "pot 6, a call must win 25%\n"
        );
    }
}

#[test]
fn cards_as_people_type_them_get_the_clean_forms_answer() {
    let forms = [
        "Th Td 7c 4d As",
        "th td 7C 4D AS",
        "\u{feff}10h,10d, 7c,4d,As\r",
        "",
        "ThTd7c4dAs # a pair",
        "T♥ T♦\u{fe0f} 7♣ 4♢ A♠",
        "[H10][D10][C7_][D4_][SA_]",
        "♥10 ♦10 ♣7 ♦4 ♠A",
        "１０ｈ　Ｔｄ　７ｃ　４ｄ　Ａｓ",
    ];
    let printed = answer(&["--strategy", "classic"], &forms.join("\n"));
    assert_eq!(printed, "DISCARD As 7c 4d\n".repeat(8));
}

#[test]
fn impossible_hands_are_refused_by_place() {
    assert_refused(
        "As Td 7c as 2s",
        "line 1: card 4 (column 10): As is given twice",
    );
    assert_refused("As Td 1c 4d 2s", "card 3 (column 7): unknown card \"1c\"");
    assert_refused("As Tx 7c 4d 2s", "card 2 (column 4): unknown card \"tx\"");
    assert_refused("[H11][D4_]", "unknown card \"h11\"");
    assert_refused("As Td 7c 4d é", "card 5");
    assert_refused("As Td 7c 4d", "expected 5 cards, found 4");
    assert_refused("\nAs Td 7c 4d 2s 3s", "line 2: expected 5 cards, found 6");
    assert_refused(&"As ".repeat(30_000), "longer than 64 KB");
}

#[test]
fn broken_contest_text_is_refused_by_line() {
    let turn = |hand, actions| format!("1\n100 1\n{}", facing_a_bet(hand, actions));
    assert_refused("1\n100 2\n", "line 2");
    assert_refused(
        &turn("As As 7c 4d 2s", "RAISE"),
        "line 4: expected five different",
    );
    assert_refused(&turn("As Ah 7c 4d 2s", "BET"), "line 5");
    assert_refused(&turn("As Ah 7c 4d 2s", "-"), "line 5");
    assert_refused(
        &turn("As Ah 7c 4d 2s", "CALL"),
        "line 9: expected a legal reply",
    );
    assert_refused("1\n100 1\n7 BLIND -6\n", "the end of the input");
    assert_eq!(answer(&[], "1\n100 1\n"), "");
}

#[test]
fn analyze_gives_the_exact_chance_of_each_final_hand() {
    let printed = answer(&["analyze"], "Qs 9s 7s 2s 4d");
    assert!(
        printed.starts_with("Qs 9s 7s 4d 2s: queen high\n"),
        "{printed}"
    );
    let row = printed.lines().find(|row| row.starts_with("DISCARD 4d  "));
    let words: Vec<_> = row.unwrap().split_whitespace().collect();
    // Of 47 cards, 9 make the flush and 12 a pair.
    assert_eq!(
        words[3..],
        ["55.32", "25.53", "-", "-", "-", "19.15", "-", "-", "-"]
    );
}

#[test]
fn help_lists_every_strategy_and_an_unknown_command_is_refused() {
    let strategies = plyground_engine::poker::STRATEGIES.join(", ");
    assert!(answer(&["--help"], "").contains(&strategies));
    assert_eq!(bot(&["solve"], "").status, 2);
}
