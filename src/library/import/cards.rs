//! Incoming cards against those that are stored: which are new, and which change.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::links::LinkChanges;
use super::reconcile::{Merge, find_printings, merged, pair_up};
use super::scans::CheckedScan;
use super::{ChangedCard, ImportPlan, ImportReport, namesakes};
use crate::exchange::catalogue::{Imported, read_cards};
use crate::exchange::{File, Hints, Source};
use crate::games;
use crate::library::cards::follow_cards;
use crate::library::games::validate;
use crate::library::{Imports, Library};
use crate::model::{
    Card, Catalogue, Face, Game, GameId, Label, PrintingId, Problem, Progress, Renamed, Result,
    Role, capitalised, msg,
};
use crate::store::{PrintingOrigin, ScanSlot, StoredPrinting, Transaction};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PrintingTarget {
    Stored(PrintingId),
    /// A position among the new cards.
    Fresh(usize),
}

impl PrintingTarget {
    /// `added` are the ids that the new cards were given.
    pub fn id(self, added: &[PrintingId]) -> PrintingId {
        match self {
            Self::Stored(id) => id,
            Self::Fresh(at) => added[at],
        }
    }
}

/// What is to become of a game's printings.
pub(super) struct CardChanges {
    changed: Vec<StoredPrinting>,
    fresh: Vec<Card>,
    origin: PrintingOrigin,
    scans: Vec<(PrintingTarget, Face, CheckedScan)>,
    links: LinkChanges,
    /// How many printings the game will have.
    pub printings: usize,
}

impl CardChanges {
    pub fn adds_pictures(&self) -> bool {
        !self.scans.is_empty()
    }

    /// The catalogue as it will be, but for its ids.
    pub fn outcome(&self, library: &Library, game: &Game) -> Result<Catalogue> {
        let mut stored = library.store.printings(&game.id)?;
        for new in &self.changed {
            if let Ok(at) = stored.binary_search_by_key(&new.id, |old| old.id) {
                stored[at].clone_from(new);
            }
        }
        let kept =
            stored.iter().filter(|printing| !printing.removed).map(|printing| &printing.card);
        Ok(Catalogue::of_cards(Arc::new(game.clone()), kept.chain(&self.fresh)))
    }

    pub fn write(
        &self,
        tx: &Transaction,
        game: &Game,
        progress: &Progress,
    ) -> Result<Vec<Renamed>> {
        /// Storing a picture takes about as long as storing so many cards.
        const PICTURE: u64 = 100;
        progress.begin(
            (self.changed.len() + self.fresh.len()) as u64 + PICTURE * self.scans.len() as u64,
        );
        let mut renamed = tx.save_printings(game, &self.changed)?;
        progress.advance(self.changed.len() as u64)?;
        let added = tx.add_printings_showing(game, &self.fresh, self.origin, progress)?;
        for (target, face, scan) in &self.scans {
            tx.set_imported_scan(target.id(&added), *face, scan.store(tx)?)?;
            progress.advance(PICTURE)?;
        }
        self.links.write(tx, &game.id, &added)?;
        // A rule that gives a printed name goes on meaning every card that has it.
        renamed.retain(|Renamed { from, to }| {
            self.changed
                .iter()
                .all(|printing| printing.card.name != *to || printing.card.printed_name() != from)
        });
        Ok(renamed)
    }
}

fn difference(game: &Game, old: &Card, new: &Card) -> ChangedCard {
    let core = Card::CORE.into_iter().map(|id| (id, Label::new(capitalised(id))));
    let fields =
        core.chain(game.fields.iter().map(|field| (field.id.as_str(), field.name.clone())));
    let fields = fields.filter(|(id, _)| old.get(id) != new.get(id)).map(|(_, name)| name);
    ChangedCard { name: new.name.clone(), fields: fields.collect() }
}

/// Effects that the game's referee cannot read.
fn unreadable_effects(game: &Game, cards: &[Card]) -> Vec<Problem> {
    let Some(ruleset) = games::ruleset(game) else { return Vec::new() };
    let fields = Catalogue::new(game.clone().into());
    let scripted = cards.iter().filter(|card| !game.value(card, Role::Effect).is_empty());
    scripted
        .filter_map(|card| {
            Some(Problem::new(&card.name, None, ruleset.check_effect(card, &fields).err()?.text()))
        })
        .collect()
}

impl Imports<'_> {
    /// The user's own table: its columns are edits.
    pub fn plan_cards(&self, id: &GameId, source: &Source, hints: &Hints) -> Result<ImportPlan> {
        let mut receipt = ImportReport { name: id.to_string(), ..ImportReport::default() };
        let mut imported =
            read_cards(source, &self.library.games().get(id)?, hints, &mut receipt.notes)?;
        let mut game = imported.game.clone();
        self.tell_namesakes_apart(&mut game, &mut imported, &mut receipt)?;
        find_printings(&mut imported.cards, &*self.library.catalogue(id)?, &mut receipt.notes);
        let columns = receipt.notes.columns.clone();
        validate(&game)?;
        let changes = self.card_changes(
            &game,
            imported,
            Merge::Edit(&columns),
            &mut receipt,
            &Progress::default(),
        )?;
        let adds_pictures = changes.adds_pictures();
        let plan = self.plan(msg!("card.imported", file = source.stem()), receipt, move |tx| {
            tx.save_definition(&game, None)?;
            follow_cards(tx, game.clone(), &changes.write(tx, &game, &Progress::default())?)
        })?;
        Ok(ImportPlan { adds_pictures, ..plan })
    }

    /// A built-in referee knows its cards by their names, so those are left as they are.
    pub(super) fn tell_namesakes_apart(
        &self,
        game: &mut Game,
        imported: &mut Imported,
        receipt: &mut ImportReport,
    ) -> Result<()> {
        if game.referee.is_some() {
            return Ok(());
        }
        let mut known = Vec::new();
        if game.field_with(Role::PrintedName).is_some() {
            let stored = self.library.store.printings(&game.id)?.into_iter();
            known.extend(
                stored
                    .map(|old| old.base.unwrap_or(old.card))
                    .filter(|card| card.printed_name() != card.name),
            );
        }
        if let n @ 1.. = namesakes::tell_apart(game, imported, &known) {
            let example = imported
                .cards
                .iter()
                .find(|card| card.printed_name() != card.name)
                .map_or("", |card| &card.name);
            receipt.summary.push(msg!("import.namesakes", n = n, example = example));
        }
        Ok(())
    }

    /// Those that are new, corrected or lost. A scan that the user attached is never replaced.
    fn scans_to_store(
        &self,
        game: &GameId,
        offered: Vec<(PrintingTarget, Face, File)>,
        receipt: &mut ImportReport,
        progress: &Progress,
    ) -> Result<Vec<(PrintingTarget, Face, CheckedScan)>> {
        let mut wanted = Vec::new();
        for (target, face, file) in offered {
            let slot = match target {
                PrintingTarget::Stored(id) => self.library.store.scan_slot(id, face)?,
                PrintingTarget::Fresh(_) => ScanSlot::Free,
            };
            if slot != ScanSlot::Own {
                wanted.push(((target, slot), face, file));
            }
        }
        let mut scans = Vec::new();
        let mut gaining = BTreeSet::new();
        let mut new = 0;
        for ((target, slot), face, scan) in
            CheckedScan::read_all(wanted, &mut receipt.notes, progress)?
        {
            if matches!(slot, ScanSlot::Imported { digest } if digest == scan.digest) {
                continue;
            }
            match (face, target) {
                (Face::Front, PrintingTarget::Stored(id)) => _ = gaining.insert(id),
                (Face::Front, PrintingTarget::Fresh(_)) => new += 1,
                (Face::Back, _) => {}
            }
            scans.push((target, face, scan));
        }
        receipt.count_pictures(&self.library.store.pictured(game)?, &gaining, new);
        Ok(scans)
    }

    pub(super) fn card_changes(
        &self,
        game: &Game,
        imported: Imported,
        merge: Merge,
        receipt: &mut ImportReport,
        progress: &Progress,
    ) -> Result<CardChanges> {
        let Imported { mut cards, scans, links, back_link, is_pack, .. } = imported;
        let stored = self.library.store.printings(&game.id)?;
        let pairs = pair_up(&cards, &stored, merge);
        let is_update = matches!(merge, Merge::Update);
        // A table that lacks a column says nothing about it, so the stored values stay.
        let is_absent = |field: &&str| {
            is_update && !is_pack && cards.iter().all(|card| card.get(field).is_empty())
        };
        let absent: Vec<_> =
            game.fields.iter().map(|field| field.id.as_str()).filter(is_absent).collect();

        let mut changed = Vec::new();
        let mut differences = Vec::new();
        let mut fresh = 0;
        let mut targets = Vec::with_capacity(cards.len());
        for (card, pair) in cards.iter().zip(&pairs) {
            let Some(old) = pair.map(|at| &stored[at]) else {
                targets.push(Some(PrintingTarget::Fresh(fresh)));
                fresh += 1;
                continue;
            };
            let mut card = card.clone();
            for field in &absent {
                card.set_field(field, old.base.as_ref().unwrap_or(&old.card).get(field));
            }
            let new = merged(game, old, &card, merge);
            targets.push((!new.removed).then_some(PrintingTarget::Stored(old.id)));
            if new.card != old.card || new.removed != old.removed {
                differences.push(difference(game, &old.card, &new.card));
            }
            if new != *old {
                changed.push(new);
            }
        }

        let scans: Vec<_> = scans
            .into_iter()
            .filter_map(|(at, face, file)| Some((targets[at]?, face, file)))
            .collect();
        let with_files = scans.iter().map(|(target, face, _)| (Some(*target), *face)).collect();
        let scans = self.scans_to_store(&game.id, scans, receipt, progress)?;
        let links =
            links.into_iter().filter_map(|(at, face, link)| Some((Some(targets[at]?), face, link)));
        let links = links.chain(back_link.map(|link| (None, Face::Back, link))).collect();
        let links = LinkChanges::of(self.library, &game.id, links, &with_files)?;
        receipt.picture_links = Some(links.waiting);
        receipt.picture_hosts = links.hosts.iter().cloned().collect();
        let printings = stored.iter().filter(|printing| !printing.removed).count() + fresh;
        receipt.notes.problems.extend(unreadable_effects(game, &cards));
        receipt.count = cards.len() as u64;
        receipt.summary.insert(
            0,
            msg!(
                "import.printings",
                count = receipt.count,
                added = fresh,
                changed = differences.len()
            ),
        );
        let mut pairs = pairs.iter();
        cards.retain(|_| pairs.next().is_some_and(Option::is_none));
        if !stored.is_empty() {
            receipt.added = cards.iter().map(|card| card.name.clone()).collect();
            receipt.changed = differences;
            receipt.changed_links = links.changed();
        }
        Ok(CardChanges {
            links,
            changed,
            fresh: cards,
            origin: if is_update { PrintingOrigin::Imported } else { PrintingOrigin::Own },
            scans,
            printings,
        })
    }
}
