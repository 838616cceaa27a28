//! The collection: finding, adding and removing copies.

use super::Change;

use super::Collection;
use crate::model::{
    CardRef, Catalogue, GameId, Holding, HoldingField, HoldingKind, Result, Text, bail, fold,
    limits, msg,
};
use crate::query::{HoldingFilter, Reach, searchable_fields};
use crate::store::{SHARED_BY_GAMES, Transaction};

/// "Bear (12 · First Set)".
pub(super) fn printing_of(holding: &Holding, cards: &Catalogue) -> Text {
    let title = &cards.title_of(&holding.reference(cards));
    let printing = holding.printing_label(cards);
    if printing.is_empty() {
        title.into()
    } else {
        msg!("card.in-printing", card = title, printing = printing)
    }
}

/// "Bear (12 · First Set) [foil, Blue box]": which copies these are.
fn described(holding: &Holding, cards: &Catalogue) -> Text {
    let card = printing_of(holding, cards);
    match Text::list(holding.details()) {
        Text::List(details) if details.is_empty() => card,
        details => msg!("holding.with-details", card = card, details = details),
    }
}

/// A location or a borrower as it is spelt already, so that "box 2" makes no second box.
pub(super) fn usual_spelling(tx: &Transaction, field: HoldingField, typed: &str) -> Result<String> {
    if typed.is_empty() || !SHARED_BY_GAMES.contains(&field) {
        return Ok(typed.into());
    }
    let meant = field.comparable(typed);
    let usual =
        tx.spellings_in_use(field)?.into_iter().find(|word| field.comparable(word) == meant);
    Ok(usual.unwrap_or_else(|| typed.into()))
}

/// Takes the plainest of these copies out of the collection, and gives those that it took.
pub(super) fn take_plainest(
    tx: &Transaction,
    mut holdings: Vec<Holding>,
    card: &CardRef,
    quantity: u32,
) -> Result<Vec<Holding>> {
    let held: u64 = holdings.iter().map(|holding| u64::from(holding.quantity)).sum();
    if held < quantity.into() {
        bail!("deck.too-few", quantity = quantity, card = card.label(), held = held);
    }
    holdings.sort_by_cached_key(|holding| (holding.distinction(), std::cmp::Reverse(holding.id)));
    let mut left = quantity;
    let mut taken = Vec::new();
    for holding in holdings {
        let copies = left.min(holding.quantity);
        if copies == 0 {
            break;
        }
        left -= copies;
        tx.edit_holding(&Holding { quantity: holding.quantity - copies, ..holding.clone() })?;
        taken.push(Holding { quantity: copies, ..holding });
    }
    Ok(taken)
}

/// The copies join a holding that is the same in all else, unless a file brought that one.
pub(super) fn join_holding(tx: &Transaction, game: &GameId, mut holding: Holding) -> Result<()> {
    for field in SHARED_BY_GAMES {
        let word = usual_spelling(tx, field, holding.word(field))?;
        holding.set_word(field, &word);
    }
    for twin in tx.holdings_of(game, holding.printing)? {
        let quantity = twin.quantity + holding.quantity;
        if twin.likeness() == holding.likeness()
            && quantity <= limits::COPIES
            && tx.import_of(twin.id)?.is_none()
        {
            return tx.save_holding(&Holding { quantity, ..twin });
        }
    }
    tx.add_holdings(game, &[holding], None)
}

impl Collection<'_> {
    /// The holdings that match a query. An unknown card is matched by its name alone.
    pub fn holdings(&self, game: &GameId, query: &str) -> Result<Vec<Holding>> {
        self.library.store.snapshot(|| {
            let (cards, owned) = self.library.cards_and_copies(game)?;
            let mut fields: Vec<_> = searchable_fields().map(|(field, _)| field).collect();
            // Counting reads every holding, and only a test with a colon goes by the words in use.
            if !fold(query).contains(':') {
                fields.clear();
            }
            let words = self.library.store.count_words(Some(game), &fields)?;
            let filter = HoldingFilter::new(cards, &owned, &words, query, Reach::Names)?;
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
                like.iter().all(|(field, value)| {
                    fold(&field.comparable(&field.get(holding))) == fold(&field.comparable(value))
                })
            });
            let taken = take_plainest(tx, holdings, card, quantity)?;
            if let [only] = &taken[..] {
                return Ok(msg!(
                    "holding.removed",
                    n = only.quantity,
                    card = described(only, &cards)
                ));
            }
            let copies = |holding: &Holding| {
                msg!("holding.copies-of", n = holding.quantity, card = described(holding, &cards))
            };
            Ok(msg!("holding.removed-several", copies = Text::list(taken.iter().map(copies))))
        })
    }

    /// The holdings of one printing or, where `card` names none, of any with that name.
    pub fn holdings_named(&self, cards: &Catalogue, card: &CardRef) -> Result<Vec<Holding>> {
        let game = &cards.game.id;
        let rows = match cards.resolve(card) {
            Some(found) if card.asks_for_a_printing() => vec![found.row],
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
        if card.asks_for_a_printing() {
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
}
