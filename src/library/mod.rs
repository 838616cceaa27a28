//! The use cases: the one API that the window and the command line both call.

mod basics;
mod cards;
mod checklists;
mod collection;
mod collection_import;
mod decks;
mod export;
mod games;
mod holding_field;
mod import;
#[cfg(test)]
mod import_tests;
mod odds;
mod play;
mod reconcile;
mod safety;
mod scans;
#[cfg(test)]
pub mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use basics::Basics;
pub use checklists::{List, Listed, SetProgress};
pub use collection::{CollectionTotals, QuickEntry};
pub use collection_import::Repeat;
pub use decks::DeckReport;
pub use export::DeckExport;
pub use holding_field::HoldingField;
pub use import::{Extras, Receipt};
pub use odds::{Answer, Question};
pub use play::{Contest, League, TuneRequest};
pub use safety::{Health, local_time};

pub use crate::store::{Backup, Backups, Commit, DeckVersion, PaperOutcome, PaperResult, Topic};

use crate::model::{Catalogue, Game, Lang, Result, Text, closest, error, msg};
use crate::store::Store;

/// What was loaded for each game, with the revision at which it was true.
type Cache<T> = RefCell<BTreeMap<String, (i64, Arc<T>)>>;

pub struct Library {
    store: Store,
    catalogues: Cache<Catalogue>,
    owned: Cache<Vec<u32>>,
}

/// Choices that hold for every game, in the window and on the command line alike.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The system's, if not set.
    pub language: Option<Lang>,
    pub hide_practice: bool,
}

/// The system's language, if we speak it.
pub fn system_language() -> Lang {
    sys_locale::get_locales().find_map(|tag| Lang::from_tag(&tag)).unwrap_or(Lang::En)
}

/// A seed for when the user gives none; short enough to type again.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

impl Library {
    pub fn default_path() -> Result<PathBuf> {
        let folders = directories::ProjectDirs::from("", "", "Shoebox");
        folders
            .map(|folders| folders.data_dir().join("shoebox.sqlite"))
            .ok_or_else(|| error!("store.no-home"))
    }

    /// Opens a database, creating it if need be, with the built-in games up to date.
    pub fn open(path: &Path) -> Result<Self> {
        let library = Self {
            store: Store::open(path)?,
            catalogues: Cache::default(),
            owned: Cache::default(),
        };
        library
            .install_built_in_packs()
            .map_err(|error| error.in_file(&path.display().to_string()))?;
        Ok(library)
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    pub fn revision(&self, topic: Topic) -> Result<i64> {
        self.store.revision(topic)
    }

    pub fn games(&self) -> Result<Vec<Game>> {
        self.store.games()
    }

    pub fn game(&self, id: &str) -> Result<Game> {
        if let Some((game, _)) = self.store.game(id)? {
            return Ok(game);
        }
        let games = self.games()?;
        let ids = games.iter().map(|game| game.id.as_str());
        Err(error!(
            "game.unknown",
            id = id,
            hint = closest(id, ids.clone()),
            games = Text::list(ids)
        ))
    }

    /// Within a change, call this before writing any card: the cache goes by committed revisions.
    pub fn catalogue(&self, game: &str) -> Result<Arc<Catalogue>> {
        self.cached(&self.catalogues, game, Topic::Cards, || self.store.catalogue(self.game(game)?))
    }

    /// Copies owned of each of the catalogue's rows, lent ones included.
    pub fn owned(&self, game: &str) -> Result<Arc<Vec<u32>>> {
        self.cached(&self.owned, game, Topic::Holdings, || {
            let cards = self.catalogue(game)?;
            let mut owned = vec![0_u32; cards.len()];
            self.store.count_owned(game, |id, copies| {
                if let Some(row) = cards.row(id) {
                    owned[row.index()] = owned[row.index()].saturating_add(copies);
                }
            })?;
            Ok(owned)
        })
    }

    /// A game's cards and the copies owned of each, as they were at one moment.
    pub fn shelf(&self, game: &str) -> Result<(Arc<Catalogue>, Arc<Vec<u32>>)> {
        self.store.snapshot(|| Ok((self.catalogue(game)?, self.owned(game)?)))
    }

    fn cached<T>(
        &self,
        cache: &Cache<T>,
        game: &str,
        topic: Topic,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        self.store.snapshot(|| {
            let revision = self.revision(topic)?;
            if let Some((_, value)) = cache.borrow().get(game).filter(|entry| entry.0 == revision) {
                return Ok(Arc::clone(value));
            }
            let value = Arc::new(load()?);
            cache.borrow_mut().insert(game.to_owned(), (revision, Arc::clone(&value)));
            Ok(value)
        })
    }

    /// Makes one undoable change, and gives back what it is called.
    fn change(&self, what: Text, work: impl FnOnce() -> Result<()>) -> Result<Text> {
        self.store.change(Commit::Undoable, what.clone(), work).map(|()| what)
    }

    pub fn undo(&self) -> Result<Option<Text>> {
        self.store.undo()
    }

    pub fn redo(&self) -> Result<Option<Text>> {
        self.store.redo()
    }

    /// What to say after [`Self::undo`].
    pub fn undone(what: Option<Text>) -> Text {
        what.map_or_else(|| msg!("store.nothing-to-undo"), |what| msg!("store.undone", what = what))
    }

    pub fn redone(what: Option<Text>) -> Text {
        what.map_or_else(|| msg!("store.nothing-to-redo"), |what| msg!("store.redone", what = what))
    }

    pub fn undo_and_redo(&self) -> Result<[Option<Text>; 2]> {
        self.store.undo_and_redo()
    }

    pub fn setting<T: serde::de::DeserializeOwned + Default>(&self, key: &str) -> Result<T> {
        Ok(self.store.setting(key)?.unwrap_or_default())
    }

    pub fn set_setting(&self, key: &str, value: &impl serde::Serialize) -> Result<()> {
        self.store.set_setting(key, value)
    }

    pub fn preferences(&self) -> Result<Preferences> {
        self.setting("preferences")
    }

    pub fn set_preferences(&self, edit: impl FnOnce(&mut Preferences)) -> Result<()> {
        self.store.change(Commit::Housekeeping, "".into(), || {
            let mut preferences = self.preferences()?;
            edit(&mut preferences);
            self.set_setting("preferences", &preferences)
        })
    }
}
