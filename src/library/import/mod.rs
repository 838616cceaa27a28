//! Imports. Each is first planned, which only reads, and the plan is then carried out as one change.

mod cards;
mod collection;
mod decks;
mod download;
mod game;
mod identity;
mod links;
mod namesakes;
mod origin;
mod reconcile;
mod referee;
mod scans;
mod sync;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeSet;
use std::path::Path;

pub use collection::Repeat;
pub use download::GameDownload;
pub use game::Extras;
pub(super) use game::Pack;
pub use origin::GameFiles;

use super::{Change, Library, is_part_of};
use crate::exchange::catalogue::Preset;
use crate::exchange::{Notes, Source};
use crate::library::Imports;
use crate::model::{
    Error, ErrorKind, Game, Label, PrintingId, Problem, Progress, Result, Text, error, msg,
};
use crate::store::Transaction;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Commit {
    Undoable,
    Preview,
}

/// A printing that an update changes.
#[derive(Debug, Clone)]
pub struct ChangedCard {
    pub name: String,
    pub fields: Vec<Label>,
}

#[derive(Debug, Clone)]
pub struct Guesses {
    pub game: Game,
    /// The size of the opening hand is from the source, or from what Shoebox knows of the game.
    pub knows_hand: bool,
}

/// What an import did or, in a preview, would do.
#[derive(Debug, Clone, Default)]
pub struct ImportReport {
    /// The game or deck that it went into.
    pub name: String,
    /// Printings for a catalogue; copies for a deck or a collection.
    pub count: u64,
    /// How many of the game's printings have a picture, after an import of cards or pictures.
    pub pictures: Option<usize>,
    /// How many more had one, whose file has been lost.
    pub pictures_lost: usize,
    /// How many printings have a picture that is only a link, after an import of cards.
    pub picture_links: Option<usize>,
    /// The hosts that fetching the pictures would ask.
    pub picture_hosts: Vec<String>,
    /// The hosts from which the game was downloaded.
    pub hosts: Vec<String>,
    /// The names of the printings that an update adds.
    pub added: Vec<String>,
    pub changed: Vec<ChangedCard>,
    /// How many pictures an update has given other links.
    pub changed_links: usize,
    /// What was made of a game that is new.
    pub guesses: Option<Guesses>,
    pub summary: Vec<Text>,
    pub notes: Notes,
    /// Rules that suit the game, which has none.
    pub preset: Option<Preset>,
    /// A game under another id, of which this new one seems to be a version.
    pub twin: Option<Game>,
    /// How many deck files lie beside the game's cards.
    pub loose_decks: usize,
}

/// The first few, and how many more there are.
pub fn few_of(items: impl IntoIterator<Item: Into<Text>, IntoIter: ExactSizeIterator>) -> Text {
    const FEW: usize = 8;
    let items = items.into_iter();
    let more = items.len().saturating_sub(FEW);
    let listed = Text::list(items.take(FEW));
    if more > 0 { msg!("import.and-more", items = listed, n = more) } else { listed }
}

impl ImportReport {
    /// What an update changes, by the cards' names.
    pub fn differences(&self) -> Vec<Text> {
        let mut lines = Vec::new();
        if !self.added.is_empty() {
            lines.push(msg!("import.added-cards", cards = few_of(&self.added)));
        }
        if !self.changed.is_empty() {
            let changed = |card: &ChangedCard| {
                msg!("import.changed-card", card = &card.name, fields = Text::list(&card.fields))
            };
            lines.push(msg!(
                "import.changed-cards",
                cards = few_of(self.changed.iter().map(changed))
            ));
        }
        if self.changed_links > 0 {
            lines.push(msg!("import.changed-links", n = self.changed_links));
        }
        lines
    }

    /// Counts the printings that will have a picture: `gaining` and any that have one already.
    fn count_pictures(
        &mut self,
        before: &[(PrintingId, bool)],
        gaining: &BTreeSet<PrintingId>,
        new: usize,
    ) {
        let others = before.iter().filter(|(id, _)| !gaining.contains(id));
        self.pictures_lost = others.clone().filter(|(_, is_there)| !is_there).count();
        self.pictures = Some(others.count() - self.pictures_lost + gaining.len() + new);
    }

    fn tell_of_pictures(&mut self, printings: usize) {
        let links = self.picture_links.unwrap_or(0);
        self.summary.push(match self.pictures {
            None | Some(0) if links > 0 => msg!("import.only-links"),
            None | Some(0) => msg!("import.none-pictured"),
            Some(found) => {
                msg!("import.pictured", found = found, lacking = printings.saturating_sub(found))
            }
        });
        if links > 0 {
            self.summary.push(msg!(
                "import.picture-links",
                n = links,
                hosts = few_of(&self.picture_hosts)
            ));
        }
        if self.pictures_lost > 0 {
            let lost = msg!("import.pictures-lost", n = self.pictures_lost);
            self.notes.problems.push(Problem::new("", None, lost));
        }
    }
}

type Writing = Box<dyn Fn(&Transaction, &Progress) -> Result<()> + Send + Sync>;

/// All that an import will write, with the receipt that tells of it.
pub struct ImportPlan {
    pub receipt: ImportReport,
    what: Text,
    /// The revision of the cards against which it was made.
    cards: i64,
    adds_pictures: bool,
    write: Writing,
    /// The files that it reads its pictures from.
    _download: Option<Arc<GameDownload>>,
}

impl std::fmt::Debug for ImportPlan {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.receipt.fmt(f)
    }
}

fn stale() -> Error {
    error!("import.stale").of_kind(ErrorKind::Stale)
}

impl ImportPlan {
    fn carry_out(&self, tx: &Transaction, progress: &Progress) -> Result<Text> {
        if tx.revision()?.cards != self.cards {
            return Err(stale());
        }
        (self.write)(tx, progress).map(|()| self.what.clone())
    }
}

impl Library {
    /// Refuses the database's own files: merely closing one would release this process's locks.
    pub fn require_readable(&self, path: &Path) -> Result<()> {
        if is_part_of(self.path(), path) {
            return Err(error!("store.is-live").in_file(&path.display().to_string()));
        }
        Ok(())
    }

    pub fn read_source(&self, path: &Path) -> Result<Source> {
        self.require_readable(path)?;
        Source::read(path)
    }
}

impl Imports<'_> {
    fn plan(
        &self,
        what: Text,
        receipt: ImportReport,
        write: impl Fn(&Transaction) -> Result<()> + Send + Sync + 'static,
    ) -> Result<ImportPlan> {
        self.long_plan(what, receipt, move |tx, _| write(tx))
    }

    /// A plan whose writing shows its progress.
    fn long_plan(
        &self,
        what: Text,
        receipt: ImportReport,
        write: impl Fn(&Transaction, &Progress) -> Result<()> + Send + Sync + 'static,
    ) -> Result<ImportPlan> {
        Ok(ImportPlan {
            _download: None,
            receipt,
            what,
            cards: self.library.revision()?.cards,
            adds_pictures: false,
            write: Box::new(write),
        })
    }

    /// Makes a plan from one state of the database, without keeping any writer waiting.
    pub fn preview(&self, plan: impl FnOnce(&Library) -> Result<ImportPlan>) -> Result<ImportPlan> {
        self.library.store.snapshot(|| plan(self.library))
    }

    /// Does exactly what was previewed, or fails as [`ErrorKind::Stale`].
    pub fn commit(&self, plan: &ImportPlan, progress: &Progress) -> Result<Change> {
        self.library
            .change(|tx| plan.carry_out(tx, progress))
            .inspect(|_| self.back_up_pictures(plan.adds_pictures))
    }

    /// For an import that nobody looks at first, and which is therefore planned under the write lock.
    pub fn run(
        &self,
        commit: Commit,
        plan: impl FnOnce(&Library) -> Result<ImportPlan>,
    ) -> Result<ImportReport> {
        self.run_showing(commit, &Progress::default(), plan)
    }

    pub fn run_showing(
        &self,
        commit: Commit,
        progress: &Progress,
        plan: impl FnOnce(&Library) -> Result<ImportPlan>,
    ) -> Result<ImportReport> {
        if commit == Commit::Preview {
            return self.preview(plan).map(|plan| plan.receipt);
        }
        let mut receipt = ImportReport::default();
        let mut adds_pictures = false;
        self.library.change(|tx| {
            let plan = plan(self.library)?;
            let what = plan.carry_out(tx, progress)?;
            receipt = plan.receipt;
            adds_pictures = plan.adds_pictures;
            Ok(what)
        })?;
        self.back_up_pictures(adds_pictures);
        Ok(receipt)
    }

    /// Copying new pictures to the backups takes a while, which should not fall on some later edit.
    fn back_up_pictures(&self, were_added: bool) {
        if were_added {
            // The import stands, and the next automatic backup tells of any lasting trouble.
            self.library.upkeep().back_up().ok();
        }
    }
}
