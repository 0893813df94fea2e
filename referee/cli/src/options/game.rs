//! What GAME names.

use std::path::Path;

use plyground_contest::Source;
use plyground_games::GameKind;
use plyground_text::bad_input;

/// Whose rules the games follow.
pub(crate) enum Game {
    BuiltIn(&'static GameKind),
    Contest(Source),
    /// Those of `--external`.
    External,
}

impl Game {
    /// A built-in name wins over a folder's.
    pub fn named(word: &str) -> anyhow::Result<Game> {
        let path = Path::new(word);
        match plyground_games::find(word) {
            Ok(kind) => Ok(Game::BuiltIn(kind)),
            Err(_) if Source::is_at(path) => Source::read(path).map(Game::Contest),
            Err(_) if path.is_dir() => Err(bad_input!(
                "{word} is no contest's folder, since it has no pom.xml"
            )),
            Err(why) => Err(bad_input!("{why}; or name a contest's folder")),
        }
    }

    pub fn kind(&self) -> Option<&'static GameKind> {
        match self {
            Game::BuiltIn(kind) => Some(kind),
            _ => None,
        }
    }
}
