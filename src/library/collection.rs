//! The collection: adding, editing and removing holdings.

use super::register::Filter;
use super::{Change, Library};
use crate::exchange::deck::read_line;
use crate::model::{
    CardRef, Catalogue, Holding, HoldingField, HoldingId, HoldingKind, PrintingId, Quantity,
    Result, Row, Text, bail, error, fold, limits, msg,
};

/// A line of rapid entry, such as `61`, `61 x3`, `61 -1` or part of a name.
#[derive(Debug, Clone, Default)]
pub struct QuickEntry {
    pub change: i64,
    /// The line without its count.
    pub card: String,
    /// The cards that may be meant, the likeliest first.
    pub candidates: Vec<Row>,
    /// Copies are to be taken from a card, whichever of its printings has the plainest.
    any_printing: bool,
}

impl QuickEntry {
    /// One of the candidates or, past the last, the card as it was typed.
    pub fn card_at(&self, choice: usize, cards: &Catalogue) -> CardRef {
        match self.candidates.get(choice) {
            Some(&row) if self.any_printing => cards.any_printing(row),
            Some(&row) => cards.reference(row),
            None => CardRef::named(&self.card),
        }
    }

    pub fn read(
        typed: &str,
        cards: &Catalogue,
        owned: &[u32],
        hide_practice: bool,
    ) -> Result<Self> {
        let typed = typed.trim();
        let taken = typed
            .rsplit_once(" -")
            .filter(|_| cards.named(typed).is_empty())
            .and_then(|(card, count)| Some((card, count.parse::<Quantity>().ok()?)));
        let times = fold(typed)
            .rsplit_once(['x', '×', '*'])
            .filter(|(card, count)| !cards.numbered(card).is_empty() && !count.is_empty())
            .map(|(card, count)| (card.trim().to_owned(), count.to_owned()));
        let (change, text) = match (taken, times, read_line(typed, cards)) {
            (Some((card, count)), ..) => (-i64::from(count.get()), card.to_owned()),
            (_, Some((card, count)), _) => (count.parse::<Quantity>()?.get().into(), card),
            _ if !cards.numbered(typed).is_empty() => (1, typed.to_owned()),
            (.., line) => (
                line.quantity.map_or(Ok(1), |count| count.parse().map(Quantity::get))?.into(),
                line.card.label(),
            ),
        };
        let mut exact: Vec<_> = Library::find_card(cards, &text)
            .into_iter()
            .chain(cards.numbered(&text).iter().copied())
            .filter(|&row| !(hide_practice && cards.is_unofficial(row)))
            .collect();
        exact.dedup();
        let found = if text.is_empty() {
            Vec::new()
        } else {
            Library::search(cards, owned, &text, hide_practice).unwrap_or_default()
        };
        let is_owned = |row: &Row| owned.get(row.index()).is_some_and(|&copies| copies > 0);
        let more = found
            .into_iter()
            .filter(|row| !exact.contains(row) && (change > 0 || is_owned(row)))
            .take(8);
        let mut candidates: Vec<_> = exact.iter().copied().chain(more).collect();
        let any_printing = change < 0
            && cards.numbered(&text).is_empty()
            && !Library::identify(cards, &text).names_a_printing();
        if any_printing {
            let mut listed = std::collections::BTreeSet::new();
            candidates.retain(|&row| listed.insert(cards.card_id(row)));
            for row in &mut candidates {
                *row = cards.reprints(*row).iter().copied().find(is_owned).unwrap_or(*row);
            }
        } else if change < 0 {
            // Several sets may have this number.
            candidates[..exact.len()].sort_by_key(|row| !is_owned(row));
        }
        Ok(Self { change, card: text, candidates, any_printing })
    }
}

/// "Bear (B) 12 [foil, Blue box]": which copies these are.
fn described(holding: &Holding, cards: &Catalogue) -> Text {
    let card = holding.reference(cards);
    let printing = CardRef { name: String::new(), ..card.clone() }.label();
    let card = msg!("holding.of-printing", card = &cards.title_of(&card), printing = printing);
    match Text::list(holding.details()) {
        Text::List(details) if details.is_empty() => card,
        details => msg!("holding.with-details", card = card, details = details),
    }
}

impl Library {
    /// The holdings whose cards match a query. An unknown card is matched by its name alone.
    pub fn holdings(&self, game: &str, query: &str) -> Result<Vec<Holding>> {
        self.store.snapshot(|| {
            let (cards, owned) = self.shelf(game)?;
            let filter = Filter::new(cards, &owned, query)?;
            let mut holdings = Vec::new();
            self.store.each_holding(game, |holding| {
                holdings.extend(Some(holding).filter(|holding| filter.matches(holding)));
            })?;
            Ok(holdings)
        })
    }

    /// Adds copies. They join a holding that is the same in all else, unless a file brought that one.
    pub fn add_holding(&self, game: &str, mut holding: Holding) -> Result<Change> {
        if holding.card.name.trim().is_empty() {
            bail!("card.needs-name");
        }
        self.change(|tx| {
            let cards = self.cards_near(game, std::slice::from_ref(&holding.card))?;
            let (n, card) = (holding.quantity, &cards.title_of(&holding.card));
            let what = if holding.resolve(&cards).is_some() || holding.kind == HoldingKind::Sealed {
                msg!("holding.added", n = n, card = described(&holding, &cards))
            } else {
                msg!("holding.added-unknown", n = n, card = card)
            };
            for twin in tx.holdings_of(game, holding.printing)? {
                let quantity = twin.quantity + holding.quantity;
                if twin.likeness() == holding.likeness()
                    && quantity <= limits::COPIES
                    && !tx.is_from_a_file(twin.id)?
                {
                    return tx.save_holding(&Holding { quantity, ..twin }).map(|()| what);
                }
            }
            tx.add_holdings(game, &[holding], None).map(|()| what)
        })
    }

    /// Takes the plainest copies of a card that have the values in `like`, and says which they were.
    pub fn remove_copies(
        &self,
        game: &str,
        card: &CardRef,
        quantity: u32,
        like: &[(HoldingField, String)],
    ) -> Result<Change> {
        self.change(|tx| {
            let cards = self.cards_near(game, std::slice::from_ref(card))?;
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
            let (mut left, mut taken) = (quantity, Vec::new());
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
                    .store
                    .holdings_of(game, None)?
                    .into_iter()
                    .filter(|holding| fold(&holding.card.name) == fold(&card.name))
                    .collect());
            }
        };
        let of_row = |row| self.store.holdings_of(game, Some(cards.id(row)));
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

    pub fn edit_holdings(
        &self,
        game: &str,
        ids: &[HoldingId],
        edits: &[(HoldingField, String)],
    ) -> Result<Change> {
        let what = msg!("holding.edited", n = ids.len());
        self.change_holdings(what, game, ids, |holding| {
            edits.iter().try_for_each(|(field, value)| field.set(holding, value))
        })
    }

    /// Adds `change` copies to each holding; one that is left with none is deleted.
    pub fn adjust_holdings(&self, game: &str, ids: &[HoldingId], change: i32) -> Result<Change> {
        self.change_holdings(msg!("holding.edited", n = ids.len()), game, ids, |holding| {
            holding.quantity = holding.quantity.saturating_add_signed(change).min(limits::COPIES);
            Ok(())
        })
    }

    pub fn delete_holdings(&self, game: &str, ids: &[HoldingId]) -> Result<Change> {
        self.change_holdings(msg!("holding.deleted", n = ids.len()), game, ids, |holding| {
            holding.quantity = 0;
            Ok(())
        })
    }

    /// Says which printing some holdings are, as when a name was misspelt.
    pub fn identify_holdings(
        &self,
        game: &str,
        ids: &[HoldingId],
        printing: PrintingId,
    ) -> Result<Change> {
        self.change_holdings(msg!("holding.edited", n = ids.len()), game, ids, |holding| {
            holding.card = CardRef::named(&self.stored_printing(printing)?.card.name);
            holding.printing = Some(printing);
            holding.kind = HoldingKind::Card;
            Ok(())
        })
    }

    fn change_holdings(
        &self,
        what: Text,
        game: &str,
        ids: &[HoldingId],
        edit: impl Fn(&mut Holding) -> Result<()>,
    ) -> Result<Change> {
        self.change(|tx| {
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
