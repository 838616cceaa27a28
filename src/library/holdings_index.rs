//! A game's holdings as a filtered, sorted table, which follows a change by what that touched.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Library, Touched};
use crate::model::GameId;
use crate::model::{
    Catalogue, Column, Error, Grade, Holding, HoldingField, HoldingId, HoldingKind, PrintingId,
    Result, SortKey, Text, Totals, WordsInUse, fold, msg,
};
use crate::query::{HoldingFilter, Reach};
use crate::store::SHARED_BY_GAMES;

/// Holdings lie in pages of so many ids, so that a copy of the table shares all but what changed.
const PAGE: i64 = 1024;

#[derive(Debug, Clone, Default)]
pub struct CollectionTotals {
    copies: u64,
    /// The number of holdings of each.
    printings: HashMap<PrintingId, u32>,
    unknown: u64,
    sealed: u64,
    paid: Totals,
}

impl CollectionTotals {
    pub fn of<'a>(holdings: impl IntoIterator<Item = &'a Holding>) -> Self {
        let mut totals = Self::default();
        for holding in holdings {
            totals.add(holding);
        }
        totals
    }

    fn count(&mut self, holding: &Holding, sign: i64) {
        let shift = |count: &mut u64| {
            *count = count.saturating_add_signed(sign * i64::from(holding.quantity));
        };
        match (holding.kind, holding.printing) {
            (HoldingKind::Sealed, _) => shift(&mut self.sealed),
            (HoldingKind::Card, Some(_)) => shift(&mut self.copies),
            (HoldingKind::Card, None) => {
                shift(&mut self.copies);
                shift(&mut self.unknown);
            }
        }
    }

    fn add(&mut self, holding: &Holding) {
        self.count(holding, 1);
        if let Some(price) = &holding.price {
            self.paid.add(price, holding.quantity);
        }
        if let Some(printing) = holding.printing {
            *self.printings.entry(printing).or_default() += 1;
        }
    }

    fn subtract(&mut self, holding: &Holding) {
        self.count(holding, -1);
        if let Some(price) = &holding.price {
            self.paid.subtract(price, holding.quantity);
        }
        if let Some(printing) = holding.printing
            && let Some(count @ 2..) = self.printings.remove(&printing)
        {
            self.printings.insert(printing, count - 1);
        }
    }

    pub fn summary(&self) -> Text {
        let parts = [
            Some(msg!("holding.total", copies = self.copies, printings = self.printings.len())),
            (self.unknown > 0).then(|| msg!("holding.total-unknown", n = self.unknown)),
            (self.sealed > 0).then(|| msg!("holding.total-sealed", n = self.sealed)),
            (!self.paid.is_empty())
                .then(|| msg!("holding.total-paid", sums = self.paid.to_string())),
        ];
        Text::list(parts.into_iter().flatten())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HoldingsColumn {
    Name,
    Printing,
    Field(HoldingField),
    /// A field of the card.
    Card(Column),
}

impl HoldingsColumn {
    fn key(self, holding: &Holding, cards: &Catalogue) -> (String, i64, String) {
        match self {
            Self::Name => {
                let title =
                    holding.printing.and_then(|id| cards.row(id)).map(|row| cards.title(row));
                (
                    fold(title.as_ref().map_or(&holding.card.name, |title| title.get())),
                    0,
                    String::new(),
                )
            }
            Self::Printing => {
                let card = holding.reference(cards);
                (card.set, card.number.len() as i64, card.number)
            }
            Self::Card(column) => {
                // An undo may have taken the field away.
                let row = holding
                    .printing
                    .and_then(|id| cards.row(id))
                    .filter(|_| cards.columns().any(|known| known == column));
                match row.map_or(SortKey::Nothing, |row| cards.sort_key(row, column)) {
                    SortKey::Number { thousandths, folded } => (String::new(), thousandths, folded),
                    SortKey::Words(words) => (String::new(), i64::MAX - 1, words),
                    SortKey::Nothing => (String::new(), i64::MAX, String::new()),
                }
            }
            Self::Field(HoldingField::Quantity) => {
                (String::new(), holding.quantity.into(), String::new())
            }
            Self::Field(HoldingField::Price) => holding
                .price
                .clone()
                .map(|price| (price.currency, price.hundredths, String::new()))
                .unwrap_or_default(),
            Self::Field(field @ HoldingField::Condition) => {
                let grade = Grade::of(holding.word(field)).map_or(i64::MAX, |grade| grade as i64);
                (String::new(), grade, fold(holding.word(field)))
            }
            Self::Field(field) => (fold(&field.get(holding)), 0, String::new()),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct HoldingsQuery {
    pub filter: String,
    /// The column, and whether it is reversed. Unsorted, the newest come first.
    pub order: Option<(HoldingsColumn, bool)>,
}

impl HoldingsQuery {
    fn key(&self, holding: &Holding, cards: &Catalogue) -> impl Ord + use<> {
        (self.order.map(|(heading, _)| heading.key(holding, cards)), Reverse(holding.id))
    }

    fn is_reversed(&self) -> bool {
        self.order.is_some_and(|(_, reversed)| reversed)
    }
}

/// The table at one moment. It is cheap to copy.
#[derive(Debug, Clone)]
pub struct HoldingsView {
    pages: BTreeMap<i64, Arc<Vec<Holding>>>,
    filter: Arc<HoldingFilter>,
    shown: Arc<Vec<HoldingId>>,
    pub summary: Text,
    /// Those of all the game's holdings, whatever the filter.
    pub words: Arc<WordsInUse>,
    /// The locations and borrowers of every game, without their copies.
    pub words_of_all_games: Arc<WordsInUse>,
    /// What is wrong with the filter, which then lets everything through.
    pub error: Option<Error>,
}

impl HoldingsView {
    pub fn has_no_holdings(&self) -> bool {
        self.pages.values().all(|page| page.is_empty())
    }

    /// The holdings that pass the filter, in order.
    pub fn shown(&self) -> &[HoldingId] {
        &self.shown
    }

    /// A holding, unless it is gone or filtered out.
    pub fn get(&self, id: HoldingId) -> Option<&Holding> {
        let page = self.pages.get(&(id.0 / PAGE))?;
        let at = page.binary_search_by_key(&id, |holding| holding.id).ok()?;
        Some(&page[at]).filter(|holding| self.filter.matches(holding))
    }

    fn put(&mut self, id: HoldingId, holding: Option<Holding>) {
        let page = Arc::make_mut(self.pages.entry(id.0 / PAGE).or_default());
        let place = match page.binary_search_by_key(&id, |holding| holding.id) {
            Ok(at) => at..at + 1,
            Err(at) => at..at,
        };
        let words = Arc::make_mut(&mut self.words);
        if let Some(new) = &holding {
            words.add(new);
        }
        for old in page.splice(place, holding) {
            words.subtract(&old);
        }
    }
}

fn words_of_all_games(library: &Library) -> Result<WordsInUse> {
    let mut words = WordsInUse::default();
    for field in SHARED_BY_GAMES {
        for word in library.store.spellings_in_use(field)? {
            words.add_word(field, &word, 0);
        }
    }
    Ok(words)
}

/// Keeps a [`HoldingsView`] up to date.
pub struct HoldingsIndex {
    view: HoldingsView,
    query: HoldingsQuery,
    totals: CollectionTotals,
}

impl HoldingsIndex {
    pub fn load(library: &Library, game: &GameId, query: &HoldingsQuery) -> Result<Self> {
        let mut pages = BTreeMap::<_, Vec<_>>::new();
        let mut words = WordsInUse::default();
        library.store.each_holding(game, |holding| {
            words.add(&holding);
            pages.entry(holding.id.0 / PAGE).or_default().push(holding);
        })?;
        let view = HoldingsView {
            pages: pages.into_iter().map(|(number, page)| (number, Arc::new(page))).collect(),
            filter: HoldingFilter::everything(library.catalogue(game)?).into(),
            words: words.into(),
            words_of_all_games: words_of_all_games(library)?.into(),
            shown: Arc::default(),
            summary: "".into(),
            error: None,
        };
        let mut index =
            Self { view, query: HoldingsQuery::default(), totals: CollectionTotals::default() };
        index.arrange(library, game, query)?;
        Ok(index)
    }

    pub fn view(&self) -> &HoldingsView {
        &self.view
    }

    pub fn query(&self) -> &HoldingsQuery {
        &self.query
    }

    /// Filters and sorts the whole table, by the cards as they are now.
    pub fn arrange(
        &mut self,
        library: &Library,
        game: &GameId,
        query: &HoldingsQuery,
    ) -> Result<()> {
        let (cards, owned) = library.cards_and_copies(game)?;
        let filter = HoldingFilter::new(
            cards.clone(),
            &owned,
            &self.view.words,
            &query.filter,
            Reach::NamesAndText,
        );
        self.view.error = filter.as_ref().err().cloned();
        let filter = filter.unwrap_or_else(|_| HoldingFilter::everything(cards.clone()));
        let all = self.view.pages.values().rev().flat_map(|page| page.iter().rev());
        let mut shown: Vec<_> = all.filter(|holding| filter.matches(holding)).collect();
        if query.order.is_some() {
            shown.sort_by_cached_key(|holding| query.key(holding, &cards));
        }
        if query.is_reversed() {
            shown.reverse();
        }
        self.totals = CollectionTotals::of(shown.iter().copied());
        self.view.shown = Arc::new(shown.iter().map(|holding| holding.id).collect());
        self.view.filter = filter.into();
        self.view.summary = self.totals.summary();
        self.query = query.clone();
        Ok(())
    }

    /// Follows one change, before which the table was up to date.
    pub fn follow(&mut self, library: &Library, game: &GameId, touched: &Touched) -> Result<()> {
        let query = self.query.clone();
        let Some(ids) = &touched.holdings else {
            *self = Self::load(library, game, &query)?;
            return Ok(());
        };
        for &id in ids {
            self.replace(id, library.store.holding(game, id)?);
        }
        if !ids.is_empty() {
            self.view.words_of_all_games = words_of_all_games(library)?.into();
        }
        self.view.summary = self.totals.summary();
        if touched.before.cards != touched.after.cards
            || self.view.filter.counts_copies() && !ids.is_empty()
        {
            self.arrange(library, game, &query)?;
        }
        Ok(())
    }

    /// Where a holding is among those shown, or where it would go.
    fn position(&self, holding: &Holding) -> Result<usize, usize> {
        let view = &self.view;
        let cards = &self.view.filter.cards;
        let key = self.query.key(holding, cards);
        view.shown.binary_search_by(|&id| {
            let order =
                view.get(id).map_or(Ordering::Less, |other| self.query.key(other, cards).cmp(&key));
            if self.query.is_reversed() { order.reverse() } else { order }
        })
    }

    fn replace(&mut self, id: HoldingId, new: Option<Holding>) {
        if let Some(old) = self.view.get(id) {
            self.totals.subtract(old);
            if let Ok(at) = self.position(old) {
                Arc::make_mut(&mut self.view.shown).remove(at);
            }
        }
        self.view.put(id, new);
        if let Some(new) = self.view.get(id) {
            self.totals.add(new);
            if let Err(at) = self.position(new) {
                Arc::make_mut(&mut self.view.shown).insert(at, id);
            }
        }
    }
}
