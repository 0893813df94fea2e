//! What earlier releases stored opens with the results that those releases gave for it.

use std::path::Path;

use serde_json::Value;

use crate::lab::Lab;

/// Each line has a command, and the JSON that its release printed, without the warnings.
const RESULTS: &str = include_str!("../stored/results.jsonl");

/// Today's JSON may have more keys, and a fit may differ in its last digits.
fn assert_holds(today: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(keys) => {
            for (key, value) in keys {
                assert_holds(&today[key], value, &format!("{place}, {key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(today.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (i, item) in items.iter().enumerate() {
                assert_holds(&today[i], item, place);
            }
        }
        _ => match today.as_f64().zip(then.as_f64()) {
            Some((a, b)) => assert!((a - b).abs() < 1e-4, "{place}: {a} was {b}"),
            None => assert_eq!(today, then, "{place}"),
        },
    }
}

#[test]
fn every_sample_has_the_results_that_it_had() {
    let lab = Lab::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/referee");
    for line in RESULTS.lines() {
        let (command, then): (String, Value) = serde_json::from_str(line).unwrap();
        let (verb, sample) = command.rsplit_once(' ').unwrap();
        let path = samples.join(sample).display().to_string();
        assert_holds(&lab.json(&format!("{verb} '{path}'")), &then, &command);
        if !sample.contains("tuning") {
            let listed = lab.ok(&format!("replay '{path}' --list")).lines().count();
            let stored = ["games", "void"].map(|key| then[key].as_u64().unwrap());
            assert_eq!(listed as u64, stored[0] + stored[1], "{sample}");
        }
    }
}
