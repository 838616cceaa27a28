//! The collection: adding, editing, importing and counting holdings.

use std::collections::HashMap;

use super::{Commit, Library, Receipt};
use crate::exchange::deck::read_line;
use crate::exchange::{Hints, Source, collection, read_date};
use crate::model::{
    CardRef, Catalogue, ErrorKind, Holding, HoldingId, HoldingKind, Quantity, Result, Row, Text,
    Totals, bail, digest, error, fold, limits, msg,
};
use crate::query::Query;

/// What to do with a collection file that was imported before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Repeat {
    #[default]
    Refuse,
    Add,
    /// Take out what the earlier import of that file brought, first.
    Replace,
}

/// What can be said of a holding besides its card.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum HoldingField {
    Quantity,
    Condition,
    Finish,
    Language,
    Location,
    Borrower,
    Price,
    BoughtOn,
    BoughtAt,
    Notes,
}

impl HoldingField {
    pub const ALL: [Self; 10] = [
        Self::Quantity,
        Self::Condition,
        Self::Finish,
        Self::Language,
        Self::Location,
        Self::Borrower,
        Self::Price,
        Self::BoughtOn,
        Self::BoughtAt,
        Self::Notes,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Quantity => "quantity",
            Self::Condition => "condition",
            Self::Finish => "finish",
            Self::Language => "language",
            Self::Location => "location",
            Self::Borrower => "borrower",
            Self::Price => "price",
            Self::BoughtOn => "bought_on",
            Self::BoughtAt => "bought_at",
            Self::Notes => "notes",
        }
    }

    pub fn get(self, holding: &Holding) -> String {
        match self {
            Self::Quantity => holding.quantity.to_string(),
            Self::Condition => holding.condition.clone(),
            Self::Finish => holding.finish.clone(),
            Self::Language => holding.language.clone(),
            Self::Location => holding.location.clone(),
            Self::Borrower => holding.borrower.clone(),
            Self::Price => holding.price.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::BoughtOn => holding.bought_on.map(|date| date.to_string()).unwrap_or_default(),
            Self::BoughtAt => holding.bought_at.clone(),
            Self::Notes => holding.notes.clone(),
        }
    }

    pub fn set(self, holding: &mut Holding, typed: &str) -> Result<()> {
        let (text, given) =
            (typed.trim().to_owned(), Some(typed.trim()).filter(|text| !text.is_empty()));
        match self {
            Self::Quantity => holding.quantity = text.parse::<Quantity>()?.get(),
            Self::Condition => holding.condition = text,
            Self::Finish => holding.finish = collection::finish(&text),
            Self::Language => holding.language = text,
            Self::Location => holding.location = text,
            Self::Borrower => holding.borrower = text,
            Self::Price => holding.price = given.map(str::parse).transpose()?,
            Self::BoughtOn => {
                holding.bought_on = given.map(|text| read_date(text, None)).transpose()?
            }
            Self::BoughtAt => holding.bought_at = text,
            Self::Notes => holding.notes = text,
        }
        Ok(())
    }
}

impl From<HoldingField> for Text {
    fn from(field: HoldingField) -> Self {
        match field {
            HoldingField::Quantity => msg!("holding.quantity"),
            HoldingField::Condition => msg!("holding.condition"),
            HoldingField::Finish => msg!("holding.finish"),
            HoldingField::Language => msg!("holding.language"),
            HoldingField::Location => msg!("holding.location"),
            HoldingField::Borrower => msg!("holding.borrower"),
            HoldingField::Price => msg!("holding.price"),
            HoldingField::BoughtOn => msg!("holding.bought-on"),
            HoldingField::BoughtAt => msg!("holding.bought-at"),
            HoldingField::Notes => msg!("deck.notes"),
        }
    }
}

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
            crate::query::search(cards, &query, owned)
                .into_iter()
                .for_each(|row| found[row.index()] = true);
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
                (holding.printing, holding.card, holding.kind) =
                    (Some(cards.id(row)), CardRef::named(cards.name(row)), HoldingKind::Card);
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

fn source_seen_before(source: &Source) -> crate::model::Error {
    error!("import.seen-before").of_kind(ErrorKind::ImportedBefore).in_file(&source.name)
}
