//! Writing a game as a pack to share, in a folder that may hold an earlier export.

use std::collections::BTreeMap;
use std::path::Path;

use super::decks::pictures_left_out;
use super::{Destination, Exports};
use crate::exchange::catalogue::pack::{self, MANIFEST, PackFile};
use crate::files::write_atomically;
use crate::model::{Deck, Error, GameId, Result, Text, digest, error, msg};

/// Digests by the paths of their files within the pack.
type ExportManifest = BTreeMap<String, String>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PackDecks {
    /// Those that came with the game and are unchanged, without any notes that the user added.
    #[default]
    Samples,
    All,
}

fn read_manifest(folder: &Path) -> ExportManifest {
    let json = std::fs::read(folder.join(MANIFEST)).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

/// The files in a folder that an import would take as parts of the pack.
fn pack_files_in(folder: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder).max_depth(4).into_iter().flatten();
    let path_within = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        let is_hidden = file.file_name().as_encoded_bytes().starts_with(b".");
        (!file.file_type().is_dir() && !is_hidden && pack::is_pack_file(&path)).then_some(path)
    };
    files.filter_map(path_within).collect()
}

impl Exports<'_> {
    fn decks_to_share(&self, game: &GameId, which: PackDecks) -> Result<(Vec<Deck>, Option<Text>)> {
        let decks = self.library.decks().all(Some(game))?;
        if which == PackDecks::All {
            return Ok((decks, None));
        }
        let (samples, own): (Vec<_>, Vec<_>) =
            decks.into_iter().partition(|deck| deck.sample && deck.pool.is_empty());
        let samples = samples.into_iter().map(|deck| self.library.decks().sample_as_given(deck));
        let remark = (!own.is_empty()).then(|| msg!("export.own-decks-left-out", n = own.len()));
        Ok((samples.collect::<Result<_>>()?, remark))
    }

    /// Writes a pack that `plan_game` reads, and gives what the user should know of it. Whatever is
    /// refused leaves the folder as it was.
    pub fn write_pack(
        &self,
        game: &GameId,
        which: PackDecks,
        to: &Destination,
    ) -> Result<Vec<Text>> {
        let folder = &to.path;
        let cards = self.library.catalogue(game)?;
        let (decks, remark) = self.decks_to_share(game, which)?;
        let image = |id| self.library.pictures().image(id);

        let links = self.library.pictures().waiting_links(game)?;
        let mut stale = Vec::new();
        if folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
            let mut planned = Vec::new();
            pack::write(&cards, &decks, &links, image, |file| {
                self.require_writable(
                    &to.with_path(folder.join(&file.path)),
                    ending_of(&file.path),
                )?;
                planned.push(file.path);
                Ok(())
            })?;
            planned.sort();
            stale = pack_files_in(folder);
            stale.retain(|path| planned.binary_search(path).is_err());
            self.require_own_pack(game, to, &stale)?;
        }

        let mut manifest = ExportManifest::new();
        let lost = pack::write(&cards, &decks, &links, image, |PackFile { path, bytes }| {
            let file = folder.join(&path);
            let parent = file.parent().unwrap_or(folder);
            std::fs::create_dir_all(parent).map_err(|cause| Error::io(parent, &cause))?;
            self.write_file(&to.with_path(file.clone()), ending_of(&path), &bytes)?;
            manifest.insert(path, digest_of_file(&file));
            Ok(())
        })?;
        for path in stale {
            let file = folder.join(path);
            std::fs::remove_file(&file).map_err(|cause| Error::io(&file, &cause))?;
        }
        write_atomically(
            &folder.join(MANIFEST),
            &serde_json::to_vec(&manifest).unwrap_or_default(),
        )?;
        Ok(remark.into_iter().chain(pictures_left_out(lost)).collect())
    }

    /// Refuses to write over another game, or to delete a `stale` file that no export wrote as it is.
    fn require_own_pack(&self, game: &GameId, to: &Destination, stale: &[String]) -> Result<()> {
        let definition = std::fs::read_to_string(to.path.join("game.toml")).ok();
        if let Some(other) = definition.as_deref().and_then(|text| pack::read_definition(text).ok())
            && other.id != *game
            && other.name != self.library.games().get(game)?.name
        {
            to.require_force(msg!("export.over-other-pack", name = &other.name))?;
        }
        let manifest = read_manifest(&to.path);
        for path in stale {
            let file = to.with_path(to.path.join(path));
            if definition.is_none() {
                return Err(error!("export.not-a-pack").in_file(&file.path.display().to_string()));
            }
            self.require_replaceable(&file)?;
            if manifest.get(path) != Some(&digest_of_file(&file.path)) {
                file.require_force(msg!("export.stale-file"))?;
            }
        }
        Ok(())
    }
}

fn ending_of(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

fn digest_of_file(path: &Path) -> String {
    digest(&std::fs::read(path).unwrap_or_default())
}
