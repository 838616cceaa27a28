//! The collection: adding, editing and removing holdings.

use super::Change;
use super::holdings_index::HoldingFilter;

use super::Collection;
use crate::model::GameId;
use crate::model::{
    CardRef, Catalogue, Holding, HoldingField, HoldingId, HoldingKind, PrintingId, Result, Text,
    bail, error, fold, limits, msg,
};
use crate::store::Transaction;

/// "Bear (12 · First Set) [foil, Blue box]": which copies these are.
fn described(holding: &Holding, cards: &Catalogue) -> Text {
    let card = holding.reference(cards);
    let title = &cards.title_of(&card);
    let printing = holding.printing_label(cards);
    let card = if printing.is_empty() {
        title.into()
    } else {
        msg!("card.in-printing", card = title, printing = printing)
    };
    match Text::list(holding.details()) {
        Text::List(details) if details.is_empty() => card,
        details => msg!("holding.with-details", card = card, details = details),
    }
}

/// The copies join a holding that is the same in all else, unless a file brought that one.
pub(super) fn join_holding(tx: &Transaction, game: &GameId, holding: Holding) -> Result<()> {
    for twin in tx.holdings_of(game, holding.printing)? {
        let quantity = twin.quantity + holding.quantity;
        if twin.likeness() == holding.likeness()
            && quantity <= limits::COPIES
            && !tx.is_from_a_file(twin.id)?
        {
            return tx.save_holding(&Holding { quantity, ..twin });
        }
    }
    tx.add_holdings(game, &[holding], None)
}

impl Collection<'_> {
    /// The holdings whose cards match a query. An unknown card is matched by its name alone.
    pub fn holdings(&self, game: &GameId, query: &str) -> Result<Vec<Holding>> {
        self.library.store.snapshot(|| {
            let (cards, owned) = self.library.cards_and_copies(game)?;
            let filter = HoldingFilter::new(cards, &owned, query, crate::query::Reach::Names)?;
            let mut holdings = Vec::new();
            self.library.store.each_holding(game, |holding| {
                holdings.extend(Some(holding).filter(|holding| filter.matches(holding)));
            })?;
            Ok(holdings)
        })
    }

    pub fn add(&self, game: &GameId, mut holding: Holding) -> Result<Change> {
        if holding.card.name.trim().is_empty() {
            bail!("card.needs-name");
        }
        self.library.change(|tx| {
            let cards = self.library.cards().near(game, std::slice::from_ref(&holding.card))?;
            let n = holding.quantity;
            let card = &cards.title_of(&holding.card);
            let what = if holding.resolve(&cards).is_some() || holding.kind == HoldingKind::Sealed {
                msg!("holding.added", n = n, card = described(&holding, &cards))
            } else {
                msg!("holding.added-unknown", n = n, card = card)
            };
            join_holding(tx, game, holding).map(|()| what)
        })
    }

    /// Takes the plainest copies of a card that have the values in `like`, and says which they were.
    pub fn remove_copies(
        &self,
        game: &GameId,
        card: &CardRef,
        quantity: u32,
        like: &[(HoldingField, String)],
    ) -> Result<Change> {
        self.library.change(|tx| {
            let cards = self.library.cards().near(game, std::slice::from_ref(card))?;
            let mut holdings = self.holdings_named(&cards, card)?;
            holdings.retain(|holding| {
                like.iter().all(|(field, value)| fold(&field.get(holding)) == fold(value))
            });
            let held: u64 = holdings.iter().map(|holding| u64::from(holding.quantity)).sum();
            if held < quantity.into() {
                bail!("deck.too-few", quantity = quantity, card = card.label(), held = held);
            }
            holdings.sort_by_cached_key(|holding| {
                (holding.distinction(), std::cmp::Reverse(holding.id))
            });
            let mut left = quantity;
            let mut taken = Vec::new();
            for mut holding in holdings {
                let n = left.min(holding.quantity);
                if n == 0 {
                    break;
                }
                left -= n;
                holding.quantity -= n;
                tx.edit_holding(&holding)?;
                taken.push((n, described(&holding, &cards)));
            }
            if let [(n, card)] = &taken[..] {
                return Ok(msg!("holding.removed", n = *n, card = card.clone()));
            }
            let copies = |(n, card)| msg!("holding.copies-of", n = n, card = card);
            Ok(msg!("holding.removed-several", copies = Text::list(taken.into_iter().map(copies))))
        })
    }

    /// The holdings of one printing or, where `card` names none, of any with that name.
    pub fn holdings_named(&self, cards: &Catalogue, card: &CardRef) -> Result<Vec<Holding>> {
        let game = &cards.game.id;
        let rows = match cards.resolve(card) {
            Some(found) if card.names_a_printing() => vec![found.row],
            Some(found) => cards.reprints(found.row).to_vec(),
            None => {
                return Ok(self
                    .library
                    .store
                    .holdings_of(game, None)?
                    .into_iter()
                    .filter(|holding| fold(&holding.card.name) == fold(&card.name))
                    .collect());
            }
        };
        let of_row = |row| self.library.store.holdings_of(game, Some(cards.id(row)));
        let mut holdings = rows.into_iter().map(of_row).collect::<Result<Vec<_>>>()?.concat();
        // Copies of a printing that is not catalogued are filed under one that is, but are not of it.
        if card.names_a_printing() {
            let asked = cards
                .resolve(card)
                .and_then(|found| found.doubt)
                .map(|_| [fold(&card.set), fold(&card.number)]);
            holdings.retain(|holding| {
                holding
                    .card
                    .names_a_printing()
                    .then(|| [fold(&holding.card.set), fold(&holding.card.number)])
                    == asked
            });
        }
        Ok(holdings)
    }

    pub fn edit(
        &self,
        game: &GameId,
        ids: &[HoldingId],
        edits: &[(HoldingField, String)],
    ) -> Result<Change> {
        let what = msg!("holding.edited", n = ids.len());
        self.change_holdings(what, game, ids, |holding| {
            for (field, value) in edits {
                field.set(holding, value)?;
            }
            Ok(())
        })
    }

    /// Adds `change` copies to each holding; one that is left with none is deleted.
    pub fn adjust(&self, game: &GameId, ids: &[HoldingId], change: i32) -> Result<Change> {
        self.change_holdings(msg!("holding.edited", n = ids.len()), game, ids, |holding| {
            holding.quantity = holding.quantity.saturating_add_signed(change).min(limits::COPIES);
            Ok(())
        })
    }

    pub fn delete(&self, game: &GameId, ids: &[HoldingId]) -> Result<Change> {
        self.change_holdings(msg!("holding.deleted", n = ids.len()), game, ids, |holding| {
            holding.quantity = 0;
            Ok(())
        })
    }

    /// Says which printing some holdings are, as when a name was misspelt.
    pub fn identify(
        &self,
        game: &GameId,
        ids: &[HoldingId],
        printing: PrintingId,
    ) -> Result<Change> {
        let card = self.library.cards().stored_printing(printing)?.card;
        let label = self.library.games().get(game)?.printing_label(&card.set, &card.number);
        let named = if label.is_empty() {
            card.name.as_str().into()
        } else {
            msg!("card.in-printing", card = &card.name, printing = label)
        };
        self.change_holdings(
            msg!("holding.identified", n = ids.len(), card = named),
            game,
            ids,
            |holding| {
                holding.card =
                    CardRef::named(&self.library.cards().stored_printing(printing)?.card.name);
                holding.printing = Some(printing);
                holding.kind = HoldingKind::Card;
                Ok(())
            },
        )
    }

    fn change_holdings(
        &self,
        what: Text,
        game: &GameId,
        ids: &[HoldingId],
        edit: impl Fn(&mut Holding) -> Result<()>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            for &id in ids {
                let old = tx.holding(game, id)?.ok_or_else(|| error!("holding.gone", id = id.0))?;
                let mut holding = old.clone();
                edit(&mut holding)?;
                if holding != old {
                    tx.edit_holding(&holding)?;
                }
            }
            Ok(what)
        })
    }
}
