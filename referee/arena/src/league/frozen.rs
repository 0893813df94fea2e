//! A league's frozen programs: its versions, and any external referee.

use std::collections::BTreeMap;
use std::path::PathBuf;

use plyground_players::{export_source, Player, Snapshot, Store, OUTPUT_FOLDER, REFEREE_LABEL};

use super::League;
use crate::run::Arena;

/// The files of them all, by content.
const FILES: &str = "files";
const REFEREE: &str = "referee";

impl League {
    pub(super) fn store(&self) -> Store {
        Store::in_folder(self.folder().join(FILES))
    }

    pub(super) fn thaw(&self, version: usize) -> anyhow::Result<Player> {
        let (name, output) = (self.state.name(version), self.folder().join(OUTPUT_FOLDER));
        Player::thaw(&self.folder_of(version), &self.store(), name, &output)
    }

    /// A folder with the user's files of a version.
    pub fn source_of(&self, version: usize) -> anyhow::Result<PathBuf> {
        export_source(
            &self.folder_of(version),
            &self.store(),
            self.state.name(version),
        )
    }

    /// Its external referee, if that has been frozen.
    pub fn referee(&self) -> anyhow::Result<Option<Player>> {
        let (folder, output) = (
            self.folder().join(REFEREE),
            self.folder().join(OUTPUT_FOLDER),
        );
        let thaw = || Player::thaw(&folder, &self.store(), REFEREE_LABEL, &output);
        folder.is_dir().then(thaw).transpose()
    }

    /// Keeps its external referee, unless another process was quicker.
    pub fn keep_referee(&self, snapshot: &Snapshot) -> anyhow::Result<()> {
        let draft = tempfile::tempdir_in(self.folder())?;
        snapshot.save(draft.path(), &self.store())?;
        plyground_players::cache::publish(draft, &self.folder().join(REFEREE))
    }
}

impl Arena {
    /// The same rules for some versions of a league.
    pub fn with_versions(&self, league: &League, versions: &[usize]) -> anyhow::Result<Arena> {
        let thaw = |&version: &usize| anyhow::Ok((version, league.thaw(version)?));
        let players: BTreeMap<_, _> = versions.iter().map(thaw).collect::<Result<_, _>>()?;
        Ok(self.with_some_players(league.state.versions.len(), &players))
    }
}
