//! A kill may cut a journal at any byte.

use plyground_journal::file::JournalReader;
use plyground_journal::Record;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::VERSION_1;
use crate::lab::Lab;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The sample's games, cut to one turn that has this text and time.
fn games_with(stderr: &str, ms: f64) -> Vec<Record> {
    let shortened = |line| {
        let mut game: Record = serde_json::from_str(line).unwrap();
        game.rank_by(&[0, 1].map(|seat| game.winner != Some(seat)));
        game.turns.truncate(1);
        (game.turns[0].stderr, game.turns[0].ms) = (stderr.into(), ms);
        game
    };
    VERSION_1.lines().skip(1).map(shortened).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_whole_lines_before_a_cut_are_read_and_the_rest_is_torn(
        stderr in "(?s).{0,30}",
        ms in 0.0..1e20,
        cut: Index,
    ) {
        let games = games_with(&stderr, ms);
        let mut text = VERSION_1.lines().next().unwrap().to_string();
        let mut ends = vec![text.len()];
        for game in &games {
            text += &format!("\n{}", serde_json::to_string(game).unwrap());
            ends.push(text.len());
        }
        let (lab, cut) = (Lab::new(), cut.index(text.len() + 1));
        lab.write("j", &text.as_bytes()[..cut]);
        let opened = JournalReader::open(&lab.path("j"));
        prop_assert_eq!(opened.is_ok(), cut >= ends[0]);
        if let Ok(mut reader) = opened {
            let read: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
            let whole = ends.iter().filter(|&&end| end <= cut).count() - 1;
            prop_assert_eq!(&read[..], &games[..whole]);
            prop_assert_eq!(reader.is_torn(), cut > ends[whole] + 1);
        }
    }
}

#[test]
fn a_journal_of_three_seats_cut_at_any_byte_resumes_to_the_same_games() {
    let lab = Lab::new();
    lab.mock("judge", "say 3 1 2; say 'naïve \"data\" ✓'");
    let line = "match --external ./judge best random --seats 3 --seed 1 --jobs 1";
    // The folder of the cache is a neighbour of the referee, so it is there from the start.
    std::fs::create_dir(lab.path("cache")).unwrap();
    let report = lab.json(&format!("{line} --out whole"));
    let whole = lab.read("whole");
    proptest!(seeded(25), |(cut in 0..=whole.len())| {
        // It is hidden, or its first few bytes would be a neighbour in the referee's snapshot.
        lab.write(".cut", &whole.as_bytes()[..cut]);
        prop_assert_eq!(&lab.json(&format!("{line} --out .cut --resume")), &report);
        prop_assert_eq!(&lab.read(".cut"), &whole);
    });
}
