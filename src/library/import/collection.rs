//! Bringing in a collection file, and knowing one that came before.

use std::collections::HashMap;

use super::{Plan, Receipt, stale};
use crate::exchange::{Hints, Source, collection};
use crate::library::{CollectionTotals, Library};
use crate::model::{
    Error, ErrorKind, Holding, Problem, Result, Text, bail, digest, error, limits, msg,
};

/// What to do with a collection file that was imported before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Repeat {
    #[default]
    Refuse,
    Add,
    /// Take out what the earlier import of that file brought, first.
    Replace,
}

/// Adds each holding's copies to the first that is like it, as far as that has room.
fn merge_twins(mut holdings: Vec<Holding>) -> Vec<Holding> {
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

fn source_seen_before(source: &Source) -> Error {
    error!("import.seen-before").of_kind(ErrorKind::ImportedBefore).in_file(&source.name)
}

impl Library {
    pub fn plan_collection(
        &self,
        game: &str,
        source: &Source,
        hints: &Hints,
        repeat: Repeat,
    ) -> Result<Plan> {
        let mut receipt = Receipt { name: game.into(), ..Receipt::default() };
        let rows = merge_twins(collection::read(
            source,
            &*self.catalogue(game)?,
            hints,
            &mut receipt.notes,
        )?);
        receipt.count = rows.iter().map(|holding| u64::from(holding.quantity)).sum();
        receipt.summary.push(CollectionTotals::of(&rows).summary());

        let file = std::path::absolute(&source.name)
            .map(|path| path.display().to_string())
            .unwrap_or_default();
        let digest = digest(&source.bytes);
        let earlier = self.store.earlier_imports(game, &file, &digest)?;
        match repeat {
            _ if earlier.is_empty() => {}
            Repeat::Replace if rows.is_empty() => bail!("import.nothing-to-replace-with"),
            Repeat::Replace => receipt.summary.push(msg!("import.replaced")),
            Repeat::Refuse if earlier.iter().any(|import| import.same_contents) => {
                return Err(source_seen_before(source));
            }
            Repeat::Refuse | Repeat::Add => receipt.summary.push(msg!("import.added-again")),
        }
        let edits: u32 = earlier.iter().map(|import| import.edits).sum();
        if repeat == Repeat::Replace && edits > 0 {
            receipt
                .notes
                .problems
                .insert(0, Problem::new(&source.name, None, msg!("import.drops-edits", n = edits)));
        }

        let columns = receipt.notes.columns.iter();
        let unused: Vec<_> = columns
            .filter(|(heading, meaning)| meaning.is_empty() && !heading.is_empty())
            .map(|(heading, _)| heading)
            .collect();
        if !unused.is_empty() {
            receipt.summary.push(msg!("import.unused-columns", columns = Text::list(unused)));
        }
        let game = game.to_owned();
        self.plan(msg!("holding.imported", file = source.stem()), receipt, move |tx| {
            if tx.earlier_imports(&game, &file, &digest)? != earlier {
                return Err(stale());
            }
            for import in earlier.iter().filter(|_| repeat == Repeat::Replace) {
                tx.delete_import(import.id)?;
            }
            if rows.is_empty() {
                return Ok(());
            }
            tx.add_holdings(&game, &rows, Some(tx.note_import(&game, &file, &digest)?))
        })
    }
}
