//! The collection: adding, editing, importing and counting holdings.

use super::{HoldingField, Library};
use crate::exchange::deck::read_line;
use crate::model::{
    CardRef, Catalogue, Holding, HoldingId, HoldingKind, Quantity, Result, Row, Text, Totals, bail,
    error, fold, limits, msg,
};
use crate::query::{Query, search};

#[derive(Debug, Clone, Default)]
pub struct CollectionTotals {
    pub copies: u64,
    pub printings: usize,
    pub unknown: u64,
    pub sealed: u64,
    pub paid: Totals,
}

impl CollectionTotals {
    pub fn of<'a>(holdings: impl IntoIterator<Item = &'a Holding>) -> Self {
        let (mut totals, mut printings) = (Self::default(), Vec::new());
        for holding in holdings {
            let copies = u64::from(holding.quantity);
            match holding.kind {
                HoldingKind::Sealed => totals.sealed += copies,
                HoldingKind::Card => {
                    totals.copies += copies;
                    totals.unknown += if holding.printing.is_none() { copies } else { 0 };
                }
            }
            if let Some(price) = &holding.price {
                totals.paid.add(price, holding.quantity);
            }
            printings.extend(holding.printing);
        }
        printings.sort_unstable();
        printings.dedup();
        Self { printings: printings.len(), ..totals }
    }

    pub fn summary(&self) -> Text {
        let paid: Vec<_> = self.paid.sums().map(|sum| sum.to_string()).collect();
        let parts = [
            Some(msg!("holding.total", copies = self.copies, printings = self.printings)),
            (self.unknown > 0).then(|| msg!("holding.total-unknown", n = self.unknown)),
            (self.sealed > 0).then(|| msg!("holding.total-sealed", n = self.sealed)),
            (!paid.is_empty()).then(|| msg!("holding.total-paid", sums = paid.join(" + "))),
        ];
        Text::list(parts.into_iter().flatten())
    }
}

/// A line of rapid entry, such as `61`, `61 x3`, `61 -1` or part of a name.
#[derive(Debug, Clone, Default)]
pub struct QuickEntry {
    pub change: i64,
    /// The line without its count.
    pub card: String,
    /// The cards that may be meant, the likeliest first.
    pub candidates: Vec<Row>,
}

impl Library {
    /// The holdings whose cards match a query. An unknown card is matched by its name alone.
    pub fn holdings(&self, game: &str, query: &str) -> Result<Vec<Holding>> {
        self.store.snapshot(|| {
            let ((cards, owned), mut holdings) = (self.shelf(game)?, self.store.holdings(game)?);
            let matches = Self::holding_filter(&cards, &owned, query)?;
            holdings.retain(matches);
            Ok(holdings)
        })
    }

    pub fn holding_filter<'a>(
        cards: &'a Catalogue,
        owned: &'a [u32],
        typed: &str,
    ) -> Result<impl Fn(&Holding) -> bool + use<'a>> {
        let (query, words) = (Query::parse(typed, cards)?, fold(typed));
        let mut found = vec![query.is_empty(); cards.len()];
        if !query.is_empty() {
            for row in search(cards, &query, owned) {
                found[row.index()] = true;
            }
        }
        Ok(move |holding: &Holding| match holding.printing.and_then(|id| cards.row(id)) {
            Some(row) => found[row.index()],
            None => words.split(' ').all(|word| fold(&holding.card.name).contains(word)),
        })
    }

    pub fn quick_entry(&self, cards: &Catalogue, owned: &[u32], typed: &str) -> Result<QuickEntry> {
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
        let hidden = self.preferences()?.hide_practice;
        let mut rows: Vec<_> = Self::find_card(cards, &text)
            .into_iter()
            .chain(cards.numbered(&text).iter().copied())
            .filter(|&row| !(hidden && cards.is_unofficial(row)))
            .collect();
        rows.dedup();
        let more = if text.is_empty() {
            Vec::new()
        } else {
            self.search(cards, owned, &text).unwrap_or_default()
        };
        let more: Vec<_> = more.into_iter().filter(|row| !rows.contains(row)).take(8).collect();
        Ok(QuickEntry { change, card: text, candidates: [rows, more].concat() })
    }

    /// Adds copies. They join a holding that is the same in all else, unless a file brought that one.
    pub fn add_holding(&self, game: &str, mut holding: Holding) -> Result<Text> {
        if holding.card.name.trim().is_empty() {
            bail!("card.needs-name");
        }
        let cards = self.catalogue(game)?;
        let (n, card) = (holding.quantity, &cards.title_of(&holding.card));
        let what = if holding.kind == HoldingKind::Sealed || cards.resolve(&holding.card).is_some()
        {
            msg!("holding.added", n = n, card = card)
        } else {
            msg!("holding.added-unknown", n = n, card = card)
        };
        self.change(what, || {
            // The card may have been renamed or deleted while this waited for the lock.
            holding.resolve(&*self.catalogue(game)?);
            for twin in self.store.holdings_of(game, holding.printing)? {
                let quantity = twin.quantity + holding.quantity;
                if twin.likeness() == holding.likeness()
                    && quantity <= limits::COPIES
                    && self.store.import_of(twin.id)?.is_none()
                {
                    return self.store.save_holding(&Holding { quantity, ..twin });
                }
            }
            self.store.add_holdings(game, &[holding], None)
        })
    }

    /// Takes copies from the newest holdings of a card that have the values in `like`.
    pub fn remove_copies(
        &self,
        game: &str,
        card: &CardRef,
        quantity: u32,
        like: &[(HoldingField, String)],
    ) -> Result<Text> {
        let title = self.catalogue(game)?.title_of(card);
        self.change(msg!("holding.removed", n = quantity, card = &title), || {
            let mut holdings = self.holdings_named(&*self.catalogue(game)?, card)?;
            holdings.retain(|holding| {
                like.iter().all(|(field, value)| fold(&field.get(holding)) == fold(value))
            });
            let held: u64 = holdings.iter().map(|holding| u64::from(holding.quantity)).sum();
            if held < quantity.into() {
                bail!("deck.too-few", quantity = quantity, card = card.label(), held = held);
            }
            let mut left = quantity;
            while left > 0
                && let Some(mut holding) = holdings.pop()
            {
                let taken = left.min(holding.quantity);
                holding.quantity -= taken;
                left -= taken;
                self.store.save_holding(&holding)?;
            }
            Ok(())
        })
    }

    /// The holdings of one printing or, where `card` names none, of any with that name.
    pub fn holdings_named(&self, cards: &Catalogue, card: &CardRef) -> Result<Vec<Holding>> {
        let game = &cards.game.id;
        let rows = match cards.resolve(card) {
            Some(found) if card.names_a_printing() => vec![found.row],
            Some(_) => cards.named(&card.name).to_vec(),
            None => {
                return Ok(self
                    .store
                    .holdings_of(game, None)?
                    .into_iter()
                    .filter(|holding| fold(&holding.card.name) == fold(&card.name))
                    .collect());
            }
        };
        Ok(rows
            .into_iter()
            .map(|row| self.store.holdings_of(game, Some(cards.id(row))))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    pub fn edit_holdings(
        &self,
        game: &str,
        ids: &[HoldingId],
        edits: &[(HoldingField, String)],
    ) -> Result<Text> {
        let what = msg!("holding.edited", n = ids.len());
        self.change_holdings(what, game, ids, |holding| {
            edits.iter().try_for_each(|(field, value)| field.set(holding, value))
        })
    }

    /// Adds `change` copies to each holding; one that is left with none is deleted.
    pub fn adjust_holdings(&self, game: &str, ids: &[HoldingId], change: i32) -> Result<Text> {
        self.change_holdings(msg!("holding.edited", n = ids.len()), game, ids, |holding| {
            holding.quantity = holding.quantity.saturating_add_signed(change).min(limits::COPIES);
            Ok(())
        })
    }

    pub fn delete_holdings(&self, game: &str, ids: &[HoldingId]) -> Result<Text> {
        self.change_holdings(msg!("holding.deleted", n = ids.len()), game, ids, |holding| {
            holding.quantity = 0;
            Ok(())
        })
    }

    /// Says which card some holdings are, as when a name was misspelt.
    pub fn identify_holdings(
        &self,
        ids: &[HoldingId],
        cards: &Catalogue,
        row: Row,
    ) -> Result<Text> {
        self.change_holdings(
            msg!("holding.edited", n = ids.len()),
            &cards.game.id,
            ids,
            |holding| {
                holding.printing = Some(cards.id(row));
                holding.card = CardRef::named(cards.name(row));
                holding.kind = HoldingKind::Card;
                Ok(())
            },
        )
    }

    fn change_holdings(
        &self,
        what: Text,
        game: &str,
        ids: &[HoldingId],
        edit: impl Fn(&mut Holding) -> Result<()>,
    ) -> Result<Text> {
        self.change(what, || {
            ids.iter().try_for_each(|&id| {
                let mut holding = self
                    .store
                    .holding(game, id)?
                    .ok_or_else(|| error!("holding.gone", id = id.0))?;
                edit(&mut holding).and_then(|()| self.store.save_holding(&holding))
            })
        })
    }
}
