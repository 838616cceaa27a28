//! Bringing in a collection file, and knowing one that came before.

use std::collections::HashMap;

use super::{CollectionTotals, Commit, Library, Receipt};
use crate::exchange::{Hints, Source, collection};
use crate::model::{Error, ErrorKind, Holding, Result, Text, bail, digest, error, limits, msg};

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
    pub fn import_collection(
        &self,
        game: &str,
        source: &Source,
        hints: &Hints,
        repeat: Repeat,
        commit: Commit,
    ) -> Result<Receipt> {
        let mut receipt = Receipt { name: game.into(), ..Receipt::default() };
        self.store.change(commit, msg!("holding.imported", file = source.stem()), || {
            let holdings =
                collection::read(source, &*self.catalogue(game)?, hints, &mut receipt.notes)?;
            let file = std::path::absolute(&source.name)
                .map(|path| path.display().to_string())
                .unwrap_or_default();
            let digest = digest(&source.bytes);
            for (import, same_contents) in self.store.earlier_imports(game, &file, &digest)? {
                match repeat {
                    Repeat::Replace if holdings.is_empty() => {
                        bail!("import.nothing-to-replace-with");
                    }
                    Repeat::Replace => {
                        self.store.delete_import(import)?;
                        receipt.summary = vec![msg!("import.replaced")];
                    }
                    Repeat::Refuse if same_contents => return Err(source_seen_before(source)),
                    Repeat::Refuse | Repeat::Add => {
                        receipt.summary = vec![msg!("import.added-again")];
                    }
                }
            }
            let rows = merge_twins(holdings);
            receipt.count = rows.iter().map(|holding| u64::from(holding.quantity)).sum();
            receipt.summary.insert(0, CollectionTotals::of(&rows).summary());
            let columns = receipt.notes.columns.iter();
            let unused: Vec<_> = columns
                .filter(|(heading, meaning)| meaning.is_empty() && !heading.is_empty())
                .map(|(heading, _)| heading)
                .collect();
            if !unused.is_empty() {
                receipt.summary.push(msg!("import.unused-columns", columns = Text::list(unused)));
            }
            let import = (!rows.is_empty())
                .then(|| self.store.note_import(game, &file, &digest))
                .transpose()?;
            self.store.add_holdings(game, &rows, import)
        })?;
        Ok(receipt)
    }
}
