//! The want list.

use std::collections::BTreeMap;

use super::{GAME, Store, Transaction};
use crate::model::{
    CardId, CardRef, Catalogue, GameId, Link, Money, PrintingId, Result, WantedCard, fold,
};

struct StoredWant {
    id: i64,
    want: WantedCard,
}

/// Equal for two wants of the same thing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum WantKey {
    Printing(PrintingId),
    /// Folded. Only a printing that is not catalogued has a set or a number.
    Words {
        name: String,
        set: String,
        number: String,
    },
}

impl WantKey {
    fn of(card: &CardRef) -> Self {
        match card.link {
            Some(Link::Printing(id)) => Self::Printing(id),
            _ => Self::Words {
                name: fold(&card.name),
                set: fold(&card.set),
                number: fold(&card.number),
            },
        }
    }
}

/// The columns `card_id` and `printing_id`.
fn link_columns(link: Option<Link>) -> (Option<i64>, Option<i64>) {
    match link {
        Some(Link::Card(id)) => (Some(id.0), None),
        Some(Link::Printing(id)) => (None, Some(id.0)),
        None => (None, None),
    }
}

impl Store {
    fn want_rows(&self, game: &GameId) -> Result<Vec<StoredWant>> {
        let sql = format!(
            "SELECT id, card_id, printing_id, name, set_code, number, quantity, top_price, currency FROM want WHERE game_id = {GAME}"
        );
        self.list(&sql, [game], |row| {
            let of_card = row.get::<_, Option<i64>>(1)?.map(|id| Link::Card(CardId(id)));
            let of_printing =
                row.get::<_, Option<i64>>(2)?.map(|id| Link::Printing(PrintingId(id)));
            let stored = CardRef {
                link: of_printing.or(of_card),
                name: row.get(3)?,
                set: row.get(4)?,
                number: row.get(5)?,
                source_id: String::new(),
            };
            let currency = row.get(8)?;
            let want = WantedCard {
                card: self.spelt_today(stored)?,
                quantity: row.get(6)?,
                top_price: row
                    .get::<_, Option<i64>>(7)?
                    .map(|hundredths| Money { currency, hundredths }),
            };
            Ok(StoredWant { id: row.get(0)?, want })
        })
    }

    /// By name. The wants of cards that have been merged are added up.
    pub fn wants(&self, game: &GameId) -> Result<Vec<WantedCard>> {
        let mut wants = BTreeMap::new();
        for StoredWant { want, .. } in self.want_rows(game)? {
            let sum = wants
                .entry(WantKey::of(&want.card))
                .or_insert_with(|| WantedCard::new(want.card, 0));
            sum.quantity = sum.quantity.saturating_add(want.quantity);
            sum.top_price = sum.top_price.take().or(want.top_price);
        }
        let mut wants: Vec<_> = wants.into_values().collect();
        wants.sort_by(|a, b| a.card.cmp(&b.card));
        Ok(wants)
    }
}

impl Transaction<'_> {
    /// Sets how many copies of each card are wanted; none takes it off the list. A want that comes
    /// with no top price keeps the one that it had.
    pub fn set_wants(&self, game: &GameId, wants: &[WantedCard]) -> Result<()> {
        let mut wants: BTreeMap<_, _> =
            wants.iter().map(|want| (WantKey::of(&want.card), want.clone())).collect();
        for old in self.want_rows(game)? {
            if let Some(new) = wants.get_mut(&WantKey::of(&old.want.card)) {
                new.top_price = new.top_price.take().or(old.want.top_price);
                self.run("DELETE FROM want WHERE id = ?1", [old.id])?;
            }
        }
        let sql = format!("INSERT INTO want (game_id, card_id, printing_id, name, set_code, number, quantity, top_price, currency)
            VALUES ({GAME}, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)");
        for WantedCard { card, quantity, top_price } in wants.into_values() {
            if quantity == 0 {
                continue;
            }
            let (card_id, printing_id) = link_columns(card.link);
            let price = top_price.as_ref().map(|price| price.hundredths);
            let currency = top_price.map(|price| price.currency).unwrap_or_default();
            self.run(
                &sql,
                (
                    game,
                    card_id,
                    printing_id,
                    card.name,
                    card.set,
                    card.number,
                    quantity,
                    price,
                    currency,
                ),
            )?;
        }
        Ok(())
    }

    pub fn set_top_price(
        &self,
        game: &GameId,
        card: &CardRef,
        price: Option<&Money>,
    ) -> Result<()> {
        let key = WantKey::of(card);
        for StoredWant { id, want } in self.want_rows(game)? {
            if WantKey::of(&want.card) == key && want.top_price.as_ref() != price {
                let currency = price.map_or("", |price| &price.currency);
                let sql = "UPDATE want SET top_price = ?2, currency = ?3 WHERE id = ?1";
                self.run(sql, (id, price.map(|price| price.hundredths), currency))?;
            }
        }
        Ok(())
    }

    pub(super) fn link_wants(&self, cards: &Catalogue) -> Result<()> {
        for StoredWant { id, want } in self.want_rows(&cards.game.id)? {
            let link = cards.linked(&want.card).link;
            if super::links::is_loose(&want.card) && link != want.card.link {
                let (card_id, printing_id) = link_columns(link);
                let sql = "UPDATE want SET card_id = ?2, printing_id = ?3 WHERE id = ?1";
                self.run(sql, (id, card_id, printing_id))?;
            }
        }
        Ok(())
    }
}
