//! What is stored, and every way to change it. The window and the command line both call this.
//! The methods are grouped by subject, as in `library.decks().add_card(…)`; see `subjects.rs`.

mod arranging;
mod cards;
mod checklists;
mod collection;
mod decks;
mod fetching;
mod games;
mod history;
mod holding_edits;
mod holdings_index;
mod import;
mod lesson;
mod locations;
mod online;
mod photos;
mod pictures;
mod play;
mod practice;
mod pull_list;
mod recogniser;
mod saved_searches;
mod settings;
mod stock;
mod subjects;
mod summary;
#[cfg(test)]
pub mod tests;
mod trades;
mod upkeep;
mod values;
mod wants;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use arranging::DeckAtVersion;
pub use cards::Renaming;
pub use checklists::{CardList, ListedCard, SetProgress};
pub use fetching::{FailedPicture, Fetching, InSight, WaitingPictures};
pub use games::is_built_in;
pub use holding_edits::HoldingEdit;
pub use holdings_index::{
    CollectionTotals, HoldingsColumn, HoldingsIndex, HoldingsQuery, HoldingsView,
};
use import::Pack;
pub use import::{Commit, Extras, GameFiles, Guesses, ImportPlan, ImportReport, Repeat, few_of};
pub use lesson::first_game;
pub use online::OnlineChanges;
pub use photos::{PhotoBatch, PhotoFile};
pub use pictures::THUMBNAIL;
pub use play::{Matchup, record_of};
pub use practice::FrontEnd;
pub use pull_list::PullList;
pub use recogniser::{RecognisedCard, Recogniser, copies_of};
pub use settings::{Preferences, system_language};
pub use stock::DeckReport;
use subjects::{Cards, Collection, Decks, Games, Imports, Pictures, Play, Settings, Upkeep};
pub use summary::{CollectionSummary, Loan};
pub use trades::{AgreedTrade, GivenCopies, TradeMatches};
pub use upkeep::{Health, local_time, restore, start_afresh, tidied};
pub use wants::wants_total;

use crate::model::{Catalogue, GameId, Result, Text};
use crate::rules::Rulebook;
pub use crate::store::{
    Backup, Backups, Change, ChangeSubject, DeckVersion, Direction, FinishedGame, Inbox, MatchId,
    MatchResult, Occasion, Occupant, OnlineGame, OnlineHeader, PaperResult, Revision, Touched,
    UnfinishedGame, default_path, is_outdated, is_part_of,
};
use crate::store::{Standing, Store, Transaction};

/// What was loaded for each game, with the revision of the cards and the holdings at which it was true.
type Cache<T> = RefCell<BTreeMap<GameId, ([i64; 2], Arc<T>)>>;

pub struct Library {
    store: Store,
    packs: Vec<Pack>,
    catalogues: Cache<Catalogue>,
    rulebooks: Cache<Rulebook>,
    owned: Cache<Vec<u32>>,
}

fn of_cards(revision: Revision) -> [i64; 2] {
    [revision.cards, 0]
}

fn of_cards_and_pictures(revision: Revision) -> [i64; 2] {
    [revision.cards, revision.fetched]
}

fn of_holdings(revision: Revision) -> [i64; 2] {
    [revision.cards, revision.holdings]
}

/// A seed for when the user gives none; short enough to type again.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

impl Library {
    /// Opens a database, creating it if need be, with the built-in games up to date.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, Pack::built_in())
    }

    /// As [`Self::open`], but creates nothing.
    pub fn open_existing(path: &Path) -> Result<Self> {
        Store::require_existing(path)?;
        Self::open(path)
    }

    fn open_with(path: &Path, packs: Vec<Pack>) -> Result<Self> {
        let library = Self {
            store: Store::open(path)?,
            packs,
            catalogues: Cache::default(),
            rulebooks: Cache::default(),
            owned: Cache::default(),
        };
        let upgraded = library
            .imports()
            .install_packs()
            .and_then(|()| library.cards().part_merged_practice_cards());
        upgraded.map_err(|error| error.in_file(&path.display().to_string()))?;
        Ok(library)
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    pub fn revision(&self) -> Result<Revision> {
        self.store.revision()
    }

    /// Runs several reads on one state of the database.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        self.store.snapshot(read)
    }

    /// Within a change, call this before writing any card: the cache goes by committed revisions.
    pub fn catalogue(&self, game: &GameId) -> Result<Arc<Catalogue>> {
        self.cached(&self.catalogues, game, of_cards_and_pictures, || {
            self.store.catalogue(self.games().get(game)?)
        })
    }

    pub fn rulebook(&self, game: &GameId) -> Result<Arc<Rulebook>> {
        self.cached(&self.rulebooks, game, of_cards, || Rulebook::of(&*self.catalogue(game)?))
    }

    /// Copies owned of each of the catalogue's rows, lent ones included.
    pub fn owned(&self, game: &GameId) -> Result<Arc<Vec<u32>>> {
        self.cached(&self.owned, game, of_holdings, || self.count_copies(game, |_| true))
    }

    /// Copies of each of the catalogue's rows that are not lent.
    pub fn at_hand(&self, game: &GameId) -> Result<Vec<u32>> {
        self.count_copies(game, |standing| standing != Standing::Lent)
    }

    fn count_copies(&self, game: &GameId, counts: fn(Standing) -> bool) -> Result<Vec<u32>> {
        let cards = self.catalogue(game)?;
        let mut owned = vec![0_u32; cards.len()];
        self.store.count_owned(game, |id, copies, standing| {
            if let Some(row) = cards.row(id).filter(|_| counts(standing)) {
                owned[row.index()] = owned[row.index()].saturating_add(copies);
            }
        })?;
        Ok(owned)
    }

    /// A game's cards and the copies owned of each, as they were at one moment.
    pub fn cards_and_copies(&self, game: &GameId) -> Result<(Arc<Catalogue>, Arc<Vec<u32>>)> {
        self.store.snapshot(|| Ok((self.catalogue(game)?, self.owned(game)?)))
    }

    fn cached<T>(
        &self,
        cache: &Cache<T>,
        game: &GameId,
        depends: fn(Revision) -> [i64; 2],
        load: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        self.store.snapshot(|| {
            let revision = depends(self.revision()?);
            if let Some((_, value)) = cache.borrow().get(game).filter(|entry| entry.0 == revision) {
                return Ok(Arc::clone(value));
            }
            let value = Arc::new(load()?);
            cache.borrow_mut().insert(game.to_owned(), (revision, Arc::clone(&value)));
            Ok(value)
        })
    }

    /// Makes one undoable change. `work` says what to call it.
    fn change(&self, work: impl FnOnce(&Transaction) -> Result<Text>) -> Result<Change> {
        self.store.change(work).inspect(|change| self.recount(&change.touched))
    }

    /// Counts again just the printings whose holdings a change of ours has touched.
    fn recount(&self, touched: &Touched) {
        if touched.holdings.is_none() || touched.before.cards != touched.after.cards {
            return;
        }
        for (game, (revision, owned)) in &mut *self.owned.borrow_mut() {
            let catalogues = self.catalogues.borrow();
            let cards = catalogues.get(game).filter(|(at, _)| at[0] == touched.before.cards);
            let Some((_, cards)) = cards.filter(|_| *revision == of_holdings(touched.before))
            else {
                continue;
            };
            let recounted = touched.held.iter().try_for_each(|&id| {
                if let Some(row) = cards.row(id) {
                    Arc::make_mut(owned)[row.index()] = self.store.copies_owned(id)?;
                }
                Ok::<_, crate::model::Error>(())
            });
            // Left at the old revision, the counts are loaded afresh.
            if recounted.is_ok() {
                *revision = of_holdings(touched.after);
            }
        }
    }
}
