//! Saved searches.

use super::Change;
use super::Games;
use crate::model::GameId;
use crate::model::{Result, bail, closest, msg};
use crate::query::Query;

impl Games<'_> {
    /// A search that is saved under a name already in use takes the other's place.
    pub fn save_search(&self, game: &GameId, name: &str, query: &str) -> Result<Change> {
        let name = name.trim();
        if name.is_empty() || Query::searched(query, &*self.library.catalogue(game)?)?.is_empty() {
            bail!("query.nothing-to-save");
        }
        self.change(game, |game| {
            game.searches.insert(name.to_owned(), query.trim().to_owned());
            Ok(msg!("query.saved", name = name))
        })
    }

    pub fn forget_search(&self, game: &GameId, name: &str) -> Result<Change> {
        self.change(game, |game| {
            if game.searches.remove(name).is_none() {
                let hint = closest(name, game.searches.keys().map(String::as_str));
                bail!("query.not-saved", name = name, hint = hint);
            }
            Ok(msg!("query.forgotten", name = name))
        })
    }
}
