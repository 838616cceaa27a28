//! Bringing in a collection file without counting any card twice.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::sync::{SyncChanges, SyncKey};
use super::{ImportPlan, ImportReport, stale};
use crate::exchange::collection::{self, CollectionTable};
use crate::exchange::{Hints, Source};
use crate::library::CollectionTotals;
use crate::library::Imports;
use crate::model::GameId;
use crate::model::{
    Catalogue, Error, ErrorKind, Holding, HoldingField, Problem, Result, Text, bail, digest, fold,
    limits, msg,
};
use crate::store::{EarlierImport, ImportId};

/// What to do with a table whose cards may have been counted already.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Repeat {
    #[default]
    Refuse,
    Add,
    /// Take out what it is a newer version of, first: an earlier import or, for one of our own
    /// exports, the collection.
    Replace,
    /// Its cards get its counts, and others stay.
    Sync,
}

/// The collection, as it stands to a table.
#[derive(Default)]
struct Overlap {
    /// The holdings of the cards that the table lists.
    held: Vec<Holding>,
    others: Vec<Holding>,
    /// How many of the table's cards could be copies that are held, and how many that a file brought.
    shared: usize,
    shared_with_imports: usize,
    /// The imports most of whose holdings are in the table.
    mostly_listed: Vec<ImportId>,
}

impl Overlap {
    /// Why the table must not simply be added.
    fn warning(&self, table: &CollectionTable, earlier: &[EarlierImport]) -> Option<Text> {
        if earlier.iter().any(|import| import.same_contents) {
            Some(msg!("import.seen-before"))
        } else if table.is_own_export && !self.held.is_empty() {
            Some(msg!("import.own-export"))
        } else if !earlier.is_empty() && !self.held.is_empty() {
            Some(msg!("import.overlaps", n = self.shared.max(1)))
        } else {
            (self.shared_with_imports > 0)
                .then(|| msg!("import.overlaps", n = self.shared_with_imports))
        }
    }
}

/// Adds each holding's copies to the first that is like it, as far as that has room.
fn merge_twins(mut holdings: Vec<Holding>) -> Vec<Holding> {
    holdings.retain(|holding| holding.quantity > 0);
    let mut firsts = HashMap::with_capacity(holdings.len());
    let twins: Vec<_> = holdings
        .iter()
        .enumerate()
        .map(|(at, holding)| (*firsts.entry(holding.likeness()).or_insert(at), at))
        .filter(|(first, at)| first != at)
        .collect();
    for (first, at) in twins {
        if holdings[first].quantity + holdings[at].quantity <= limits::COPIES {
            holdings[first].quantity += std::mem::take(&mut holdings[at].quantity);
        }
    }
    holdings.retain(|holding| holding.quantity > 0);
    holdings
}

fn tell_of_unused_columns(receipt: &mut ImportReport) {
    let columns = receipt.notes.columns.iter();
    let unused: Vec<_> = columns
        .filter(|(heading, meaning)| meaning.is_empty() && !heading.is_empty())
        .map(|(heading, _)| heading)
        .collect();
    if !unused.is_empty() {
        receipt.summary.push(msg!("import.unused-columns", columns = Text::list(unused)));
    }
}

impl Imports<'_> {
    /// `keeps_others` is whether the holdings of other cards are wanted too.
    fn overlap(
        &self,
        table: &CollectionTable,
        cards: &Catalogue,
        keeps_others: bool,
    ) -> Result<Overlap> {
        let mut overlap = Overlap::default();
        if !self.library.store.has_holdings(&cards.game.id)? {
            return Ok(overlap);
        }
        let mut places = HashMap::<SyncKey, BTreeSet<String>>::new();
        for row in &table.rows {
            places
                .entry(SyncKey::of_row(row, cards))
                .or_default()
                .insert(fold(row.holding.word(HoldingField::Location)));
        }
        let mut shared = HashSet::new();
        let mut shared_with_imports = HashSet::new();
        // For each import, its holdings that are listed less those that are not.
        let mut balances = BTreeMap::<ImportId, i64>::new();
        self.library.store.each_holding_with_import(&cards.game.id, |holding, import| {
            let item = SyncKey::listing(&holding, cards, |item| places.contains_key(item));
            // Copies in two different boxes are not the same copies.
            let place = &fold(holding.word(HoldingField::Location));
            let same_copies = item.as_ref().filter(|&item| {
                place.is_empty() || places[item].contains("") || places[item].contains(place)
            });
            shared.extend(same_copies.cloned());
            if let Some(import) = import {
                shared_with_imports.extend(same_copies.cloned());
                *balances.entry(import).or_default() += if same_copies.is_some() { 1 } else { -1 };
            }
            if item.is_some() {
                overlap.held.push(holding);
            } else if keeps_others {
                overlap.others.push(holding);
            }
        })?;
        overlap.shared = shared.len();
        overlap.shared_with_imports = shared_with_imports.len();
        overlap.mostly_listed = balances
            .into_iter()
            .filter(|&(_, balance)| balance > 0)
            .map(|(import, _)| import)
            .collect();
        Ok(overlap)
    }

    pub fn plan_collection(
        &self,
        game: &GameId,
        source: &Source,
        hints: &Hints,
        repeat: Repeat,
    ) -> Result<ImportPlan> {
        let mut receipt = ImportReport { name: game.to_string(), ..ImportReport::default() };
        let cards = self.library.catalogue(game)?;
        let table = collection::read(source, &cards, hints, &mut receipt.notes)?;
        let totals = CollectionTotals::of(
            table.rows.iter().map(|row| &row.holding).filter(|holding| holding.quantity > 0),
        );
        receipt.count = table.rows.iter().map(|row| u64::from(row.holding.quantity)).sum();
        receipt.summary.push(totals.summary());

        let file = std::path::absolute(&source.name)
            .map(|path| path.display().to_string())
            .unwrap_or_default();
        let digest = digest(&source.bytes);
        let earlier = self.library.store.earlier_imports(game, &file, &digest)?;
        let replaces_all = repeat == Repeat::Replace && table.is_own_export;
        let overlap = self.overlap(&table, &cards, replaces_all)?;
        match (repeat, overlap.warning(&table, &earlier)) {
            (Repeat::Refuse, Some(why)) => {
                return Err(Error::from(why)
                    .of_kind(ErrorKind::ImportedBefore)
                    .in_file(&source.name));
            }
            (Repeat::Add, Some(_)) => receipt.summary.push(msg!("import.added-again")),
            _ => {}
        }

        let mut replaced = Vec::new();
        let mut edited = Vec::new();
        let added = if repeat == Repeat::Sync {
            let changes = SyncChanges::of(table, overlap.held, &cards);
            let n = changes.edited.len() + changes.added.len();
            receipt.summary.push(msg!(
                "import.synced",
                n = n,
                gained = changes.copies_gained,
                lost = changes.copies_lost
            ));
            edited = changes.edited;
            changes.added
        } else {
            if replaces_all {
                edited = [overlap.held, overlap.others].concat();
                let copies: u64 = edited
                    .iter_mut()
                    .map(|holding| u64::from(std::mem::take(&mut holding.quantity)))
                    .sum();
                receipt.summary.push(msg!("import.replaced-all", n = copies));
            } else if repeat == Repeat::Replace {
                replaced = if earlier.is_empty() {
                    overlap.mostly_listed
                } else {
                    earlier.iter().map(|import| import.id).collect()
                };
                self.tell_of_replaced(&replaced, source, &mut receipt)?;
            }
            if receipt.count == 0 && !(replaced.is_empty() && edited.is_empty()) {
                bail!("import.nothing-to-replace-with");
            }
            table.rows.into_iter().map(|row| row.holding).collect()
        };
        let added = merge_twins(added);
        tell_of_unused_columns(&mut receipt);

        let game = game.to_owned();
        let holdings = self.library.revision()?.holdings;
        self.plan(msg!("holding.imported", file = source.stem()), receipt, move |tx| {
            if tx.revision()?.holdings != holdings {
                return Err(stale());
            }
            for &import in &replaced {
                tx.delete_import(import)?;
            }
            for holding in &edited {
                tx.save_holding(holding)?;
            }
            if added.is_empty() && edited.is_empty() {
                return Ok(());
            }
            tx.add_holdings(&game, &added, Some(tx.note_import(&game, &file, &digest)?))
        })
    }

    fn tell_of_replaced(
        &self,
        imports: &[ImportId],
        source: &Source,
        receipt: &mut ImportReport,
    ) -> Result<()> {
        if !imports.is_empty() {
            receipt.summary.push(msg!("import.replaced"));
        }
        let edits = imports
            .iter()
            .map(|&import| self.library.store.edits_since(import))
            .sum::<Result<u32>>()?;
        if edits > 0 {
            let problem = Problem::new(&source.name, None, msg!("import.drops-edits", n = edits));
            receipt.notes.problems.insert(0, problem);
        }
        Ok(())
    }
}
