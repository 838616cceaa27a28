//! Locations. A location is its name, and spans games as a real box does.

use std::collections::BTreeMap;

use super::holding_edits::{self, HoldingEdit};
use super::{Change, Collection};
use crate::model::{GameId, HoldingField, Result, WordInUse, bail, closest, fold, msg};

const LOCATION: HoldingField = HoldingField::Location;

impl Collection<'_> {
    /// With their copies, of one game or of all.
    pub fn locations(&self, game: Option<&GameId>) -> Result<Vec<WordInUse>> {
        if let Some(game) = game {
            self.library.games().get(game)?;
        }
        Ok(self.library.store.count_words(game, &[LOCATION])?.of(LOCATION))
    }

    /// In every game. Given the name of another location, it merges the two.
    pub fn rename_location(&self, old: &str, new: &str) -> Result<Change> {
        let new = new.trim();
        if new.is_empty() {
            bail!("holding.location-needs-name");
        }
        self.library.change(|tx| {
            let all = tx.spellings_in_use(LOCATION)?;
            let (spellings, others): (Vec<_>, Vec<_>) =
                all.iter().partition(|name| fold(name) == fold(old));
            let Some(&old) = spellings.first() else {
                bail!(
                    "holding.no-location",
                    name = old,
                    hint = closest(old, all.iter().map(String::as_str))
                );
            };
            let merged_into = others.into_iter().find(|name| fold(name) == fold(new));
            let mut by_game = BTreeMap::<_, Vec<_>>::new();
            for spelling in &spellings {
                for (game, id) in tx.holdings_at(spelling)? {
                    by_game.entry(game).or_default().push(id);
                }
            }
            let edit = HoldingEdit::setting(LOCATION, merged_into.map_or(new, String::as_str));
            for (game, ids) in by_game {
                holding_edits::apply(tx, &game, &ids, &edit)?;
            }
            Ok(match merged_into {
                Some(kept) => msg!("holding.location-merged", old = old, kept = kept),
                None => msg!("deck.renamed", name = old, new = new),
            })
        })
    }
}
