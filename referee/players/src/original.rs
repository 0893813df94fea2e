//! A bot as it lies in its user's folders.

use std::path::{Path, PathBuf};

use crate::installed::Workplaces;
use crate::paths::{absolute, is_path};
use crate::start::Start;

/// All paths are whole.
#[derive(Clone, Debug, Default)]
pub(crate) struct Original {
    /// The program and its arguments, whose relative paths start from `base`.
    pub words: Vec<String>,
    pub env: Vec<(String, String)>,
    /// The current folder, or the one that `env -C` names.
    pub base: PathBuf,
    /// Whether it has to run in `base`. Otherwise it may run in `home`.
    pub stays: bool,
    /// The folder of its main file.
    pub home: PathBuf,
    /// The user's files that it is made of, as far as that is known without running it.
    pub code: Vec<PathBuf>,
    /// The flags that it was built with.
    pub build: Vec<String>,
    /// The referee's own program, if that is the bot.
    pub referee: Option<PathBuf>,
}

impl Original {
    /// Where it runs, unless it is seen to need `base`.
    pub fn usual_folder(&self) -> &Path {
        if self.stays {
            &self.base
        } else {
            &self.home
        }
    }

    /// How to start its own files in `folder`. The current folder is left unnamed, so that it may
    /// be moved or deleted while a server runs.
    pub fn start_in_place(&self, folder: &Path) -> Start {
        let mut start = self.start_in(folder, |path| path.into());
        start.folder.take_if(|folder| *folder == absolute("."));
        start
    }

    /// How to start it in `folder`. Each path that it is given is made whole, and goes through `place`.
    pub fn start_in(&self, folder: &Path, mut place: impl FnMut(&Path) -> PathBuf) -> Start {
        let mut words = Vec::new();
        for (number, word) in self.words.iter().enumerate() {
            words.push(match number {
                0 if !is_path(word) => word.clone(),
                // A relative program would be looked for from the referee's folder.
                0 => place(&absolute(self.base.join(word)))
                    .to_string_lossy()
                    .into_owned(),
                _ => {
                    let is_weights = [word, &self.words[number - 1]]
                        .iter()
                        .any(|it| it.starts_with("--weights"));
                    self.placed(
                        word,
                        self.referee.is_some() && is_weights,
                        folder,
                        &mut place,
                    )
                }
            });
        }
        let variable = |(name, value): &(String, String)| {
            (name.clone(), self.placed(value, false, folder, &mut place))
        };
        let env = self.env.iter().map(variable).collect();
        Start {
            words,
            env,
            folder: Some(place(folder)),
        }
    }

    /// A word that is a path, a list of paths, or either after `--option=`.
    fn placed(
        &self,
        word: &str,
        is_surely_path: bool,
        folder: &Path,
        place: &mut impl FnMut(&Path) -> PathBuf,
    ) -> String {
        let is_whole_path = self.base.join(word).exists();
        let cut = word
            .find('=')
            .filter(|_| !is_whole_path)
            .map_or(0, |at| at + 1);
        let (option, value) = word.split_at(cut);
        let parts = match is_whole_path {
            true => vec![PathBuf::from(value)],
            false => std::env::split_paths(value).collect(),
        };
        let mut has_moved = false;
        let placed = parts.into_iter().map(|part| {
            let whole = absolute(self.base.join(&part));
            // A plain word is seldom meant as a path. A trial shows where it is.
            let is_meant = is_surely_path
                || part
                    .to_str()
                    .is_some_and(|it| is_path(it) || it.contains('.'));
            if !is_meant || !whole.exists() {
                return part;
            }
            let placed = place(&whole);
            let stays = part.is_relative() && folder == self.base || placed == part;
            has_moved |= !stays;
            if stays {
                part
            } else {
                placed
            }
        });
        let placed = Vec::from_iter(placed);
        let joined = match &placed[..] {
            [only] => Ok(only.clone().into_os_string()),
            list => std::env::join_paths(list),
        };
        match joined {
            Ok(value) if has_moved => format!("{option}{}", value.to_string_lossy()),
            _ => word.into(),
        }
    }

    /// The files and folders that its command and its variables name.
    pub fn named(&self) -> Vec<PathBuf> {
        let mut named = Vec::new();
        self.start_in(&self.base, |path| {
            named.push(path.to_path_buf());
            path.into()
        });
        named.pop();
        named
    }

    /// Whether a path is the user's, and not part of what is installed.
    pub fn owns(&self, path: &Path) -> bool {
        self.code.iter().any(|it| it == path) || !Workplaces::around(&self.home).is_installed(path)
    }
}
