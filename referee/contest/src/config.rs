//! What a contest's `config` folder says: its leagues, its seats, and a solo contest's tests.

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context};
use serde::Deserialize;

use plyground_journal::MOST_SEATS;
use plyground_text::read_text;

const LARGEST_MB: u64 = 16;

/// The settings of one league.
#[derive(Debug, PartialEq)]
pub(super) struct Config {
    pub seats: RangeInclusive<usize>,
    /// The key of the referee's metadata that is a solo game's score.
    pub criteria: Option<String>,
    pub lower_is_better: bool,
    /// Only a solo contest has any.
    pub tests: Vec<Test>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct Test {
    /// Its file's name.
    #[serde(skip)]
    pub name: String,
    #[serde(rename = "testIn")]
    pub input: String,
}

/// The highest league, if there is a `config` folder. As on the site, the leagues are the folders
/// `levelN`, and those that a statement's template lists, whose folders the SDK makes later.
pub(super) fn top_level(config: &Path) -> Option<u32> {
    let mut levels = Vec::new();
    for entry in fs::read_dir(config).ok()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".tpl") {
            let template = read_text(&entry.path(), LARGEST_MB).unwrap_or_default();
            let lists = template.lines().filter(|line| line.contains("LEAGUES"));
            let words = lists.flat_map(str::split_whitespace);
            levels.extend(words.filter_map(|word| number_in(word, "level", "")));
        }
        levels.extend(number_in(&name, "level", ""));
    }
    Some(levels.into_iter().fold(1, u32::max))
}

fn number_in(name: &str, before: &str, after: &str) -> Option<u32> {
    name.strip_prefix(before)?.strip_suffix(after)?.parse().ok()
}

impl Config {
    /// A league's own folder overrides the common one.
    pub fn read(config: &Path, level: u32) -> anyhow::Result<Config> {
        let folders = [config.into(), config.join(format!("level{level}"))];
        let keys = settings(&folders)?;
        let count = |key: &str| {
            let parsed = keys.get(key).map(|text| {
                let count = text.parse().ok().filter(|it| (1..=MOST_SEATS).contains(it));
                count.with_context(|| format!("config.ini has {key}={text}, not 1 to {MOST_SEATS}"))
            });
            parsed.transpose()
        };
        let (fewest, most) = (count("min_players")?, count("max_players")?);
        let is_solo = match keys.get("type") {
            Some(kind) => kind == "solo" || kind == "opti",
            None => most == Some(1),
        };
        if !is_solo {
            // A contest that also has a practice table for one is still compared at two.
            let fewest = fewest.unwrap_or(2).max(2);
            return Ok(Config {
                seats: fewest..=most.unwrap_or(MOST_SEATS).max(fewest),
                criteria: None,
                lower_is_better: false,
                tests: Vec::new(),
            });
        }
        let criteria = keys.get("criteria").cloned();
        let ascends = keys.get("sorting_order").is_some_and(|it| it == "asc");
        Ok(Config {
            seats: 1..=1,
            lower_is_better: ascends && criteria.is_some(),
            criteria,
            tests: tests(&folders)?,
        })
    }
}

fn settings(folders: &[PathBuf]) -> anyhow::Result<HashMap<String, String>> {
    let mut keys = HashMap::new();
    for file in folders
        .iter()
        .map(|it| it.join("config.ini"))
        .filter(|it| it.is_file())
    {
        let text = read_text(&file, LARGEST_MB)?;
        let pairs = text.lines().filter_map(|line| line.split_once(['=', ':']));
        // A comment's key keeps its `#`, and so is never asked for.
        keys.extend(pairs.map(|(key, value)| (key.trim().into(), value.trim().into())));
    }
    keys.retain(|_, value: &mut String| !value.is_empty());
    Ok(keys)
}

fn tests(folders: &[PathBuf]) -> anyhow::Result<Vec<Test>> {
    let mut files = std::collections::BTreeMap::new();
    for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if number_in(&name, "test", ".yaml").is_some() {
            bail!("config/{name} is YAML, and only tests in JSON can be read");
        }
        files.extend(number_in(&name, "test", ".json").map(|it| (it, (name, entry.path()))));
    }
    if files.is_empty() {
        bail!("it is a solo contest, and has no config/test1.json");
    }
    let read = |(name, path): (String, PathBuf)| {
        let test: Test = serde_json::from_str(&read_text(&path, LARGEST_MB)?)
            .with_context(|| format!("cannot read config/{name}"))?;
        Ok(Test { name, ..test })
    };
    files.into_values().map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    #[test]
    fn the_top_level_may_be_named_only_by_the_statement() {
        let boss = ("level2/Boss.py", "");
        let listed = (
            "statement_en.html.tpl",
            "<!-- LEAGUES level1 level2 level3 -->\r\n",
        );
        assert_eq!(top_level(folder(&[boss, listed]).path()), Some(3));
        assert_eq!(top_level(folder(&[boss]).path()), Some(2));
        assert_eq!(top_level(folder(&[]).path()), Some(1));
        assert_eq!(top_level(&folder(&[]).path().join("config")), None);
    }

    #[test]
    fn a_league_may_have_other_seats_and_comments_do_not_count() {
        let common = "\u{feff}min_players = 2\r\nmax_players=2\r\n# type=solo\r\n";
        let league = "min_players=3\nmax_players=4";
        let config = folder(&[("config.ini", common), ("level2/config.ini", league)]);
        assert_eq!(Config::read(config.path(), 1).unwrap().seats, 2..=2);
        assert_eq!(Config::read(config.path(), 2).unwrap().seats, 3..=4);
    }

    #[test]
    fn a_solo_contest_has_its_tests_in_the_order_of_their_numbers() {
        let config = folder(&[
            ("config.ini", "type=opti\ncriteria=fuel\nsorting_order=asc"),
            ("test10.json", r#"{"testIn": "ten"}"#),
            ("test2.json", r#"{"testIn": "two", "isTest": "true"}"#),
        ]);
        let config = Config::read(config.path(), 1).unwrap();
        let inputs: Vec<_> = config.tests.iter().map(|it| &it.input).collect();
        assert_eq!(inputs, ["two", "ten"]);
        assert!(config.lower_is_better && config.seats == (1..=1));
    }

    #[test]
    fn a_bad_setting_or_test_is_named() {
        for (files, cause) in [
            (
                [("config.ini", "min_players=two"), ("x", "")],
                "min_players=two",
            ),
            (
                [("config.ini", "type=solo"), ("x", "")],
                "no config/test1.json",
            ),
            (
                [("config.ini", "type=solo"), ("test1.json", "{}")],
                "testIn",
            ),
            ([("config.ini", "type=solo"), ("test1.yaml", "")], "YAML"),
        ] {
            let error = Config::read(folder(&files).path(), 1).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
