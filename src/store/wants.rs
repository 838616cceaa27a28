//! The want list.

use std::collections::BTreeMap;

use super::{GAME, Store, Transaction};
use crate::model::GameId;
use crate::model::{CardId, CardRef, Catalogue, Link, Result, fold};

struct StoredWant {
    id: i64,
    card: CardRef,
    quantity: u32,
}

impl Store {
    fn want_rows(&self, game: &GameId) -> Result<Vec<StoredWant>> {
        let sql = format!("SELECT id, card_id, name, quantity FROM want WHERE game_id = {GAME}");
        self.list(&sql, [game], |row| {
            let link = row.get::<_, Option<i64>>(1)?.map(|id| Link::Card(CardId(id)));
            let card =
                self.spelt_today(CardRef { link, name: row.get(2)?, ..CardRef::default() })?;
            Ok(StoredWant { id: row.get(0)?, card, quantity: row.get(3)? })
        })
    }

    /// By name. The wants of cards that have been merged are added up.
    pub fn wants(&self, game: &GameId) -> Result<Vec<(CardRef, u32)>> {
        let mut wants = BTreeMap::<_, u32>::new();
        for StoredWant { card, quantity, .. } in self.want_rows(game)? {
            let sum = wants.entry(card).or_default();
            *sum = sum.saturating_add(quantity);
        }
        Ok(wants.into_iter().collect())
    }
}

impl Transaction<'_> {
    /// Sets how many copies of each card are wanted; none takes it off the list.
    pub fn set_wants(&self, game: &GameId, wants: &[(CardRef, u32)]) -> Result<()> {
        let wants: BTreeMap<_, _> = wants.iter().map(|want| (fold(&want.0.name), want)).collect();
        for old in
            self.want_rows(game)?.iter().filter(|old| wants.contains_key(&fold(&old.card.name)))
        {
            self.run("DELETE FROM want WHERE id = ?1", [old.id])?;
        }
        let sql = format!(
            "INSERT INTO want (game_id, name, quantity, card_id) VALUES ({GAME}, ?2, ?3, ?4)"
        );
        for (card, quantity) in wants.into_values().filter(|(_, quantity)| *quantity > 0) {
            let id = if let Some(Link::Card(id)) = card.link { Some(id.0) } else { None };
            self.run(&sql, (game, &card.name, quantity, id))?;
        }
        Ok(())
    }

    pub(super) fn link_wants(&self, cards: &Catalogue) -> Result<()> {
        for want in self.want_rows(&cards.game.id)?.iter().filter(|want| want.card.link.is_none()) {
            if let Some(found) = cards.resolve(&want.card) {
                self.run(
                    "UPDATE want SET card_id = ?2 WHERE id = ?1",
                    (want.id, cards.card_id(found.row).0),
                )?;
            }
        }
        Ok(())
    }
}
