//! What somebody owns: copies of one printing, in one state and place.

mod field;
mod grade;
mod words;

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
pub use field::HoldingField;
pub use grade::Grade;
use litemap::LiteMap;
pub use words::{WordInUse, WordsInUse};

use super::{
    CardRef, Catalogue, Error, Money, PrintingId, Resolved, Result, error, limits, plain_digits,
};

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct HoldingId(pub i64);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum HoldingKind {
    #[default]
    Card,
    /// An unopened pack or box, which is in no catalogue.
    Sealed,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Holding {
    pub id: HoldingId,
    pub kind: HoldingKind,
    /// Empty while the card is not in the catalogue.
    pub printing: Option<PrintingId>,
    /// The card as it was typed. Its set and number are kept only until that printing is found.
    pub card: CardRef,
    pub quantity: u32,
    /// The details that are plain words, where there are any; see [`HoldingField`].
    pub words: LiteMap<HoldingField, String>,
    /// The price of one copy.
    pub price: Option<Money>,
    pub bought_on: Option<jiff::civil::Date>,
}

impl Holding {
    pub fn of(card: CardRef, quantity: u32) -> Self {
        Self { card, quantity, ..Self::default() }
    }

    /// One of the details that are plain words.
    pub fn word(&self, field: HoldingField) -> &str {
        self.words.get(&field).map_or("", String::as_str)
    }

    pub fn set_word(&mut self, field: HoldingField, word: &str) {
        if word.is_empty() {
            self.words.remove(&field);
        } else {
            self.words.insert(field, word.into());
        }
    }

    pub fn is_lent(&self) -> bool {
        !self.word(HoldingField::Borrower).is_empty()
    }

    /// The printing that these are copies of, unless it is one that is not catalogued.
    pub fn exact_printing(&self) -> Option<PrintingId> {
        self.printing.filter(|_| !self.card.names_a_printing())
    }

    /// The details that have a value, besides the number of copies.
    pub fn details(&self) -> impl Iterator<Item = String> {
        HoldingField::details().map(|field| field.show(self)).filter(|value| !value.is_empty())
    }

    /// Orders copies by how little it would hurt to part with them.
    pub fn distinction(&self) -> impl Ord + use<> {
        let has = |field| !self.word(field).is_empty();
        let marks = [HoldingField::Borrower, HoldingField::Finish, HoldingField::Notes].map(has);
        // A word that is no grade of ours may be a grading service's.
        let grade = has(HoldingField::Condition)
            .then(|| std::cmp::Reverse(Grade::of(self.word(HoldingField::Condition))));
        (marks, self.price.as_ref().map(|price| price.hundredths), grade, self.details().count())
    }

    /// Ties the holding to its printing, if the catalogue has the card.
    pub fn resolve(&mut self, cards: &Catalogue) -> Option<Resolved> {
        let found = cards.resolve(&self.card).filter(|_| self.kind == HoldingKind::Card)?;
        self.printing = Some(cards.id(found.row));
        if found.doubt.is_none() {
            self.card = CardRef::named(cards.name(found.row));
        }
        Some(found)
    }

    /// Its set and number as they were typed or, where they were found, as the catalogue has them.
    pub fn printing_label(&self, cards: &Catalogue) -> String {
        match self.printing.and_then(|id| cards.row(id)) {
            Some(row) if !self.card.names_a_printing() => cards.printing_label(row),
            _ => cards.game.printing_label(&self.card.set, &self.card.number),
        }
    }

    /// The card as it should be shown and exported: the catalogue's, unless the printing is in doubt.
    pub fn reference(&self, cards: &Catalogue) -> CardRef {
        match self.printing.and_then(|id| cards.row(id)) {
            Some(row) if !self.card.names_a_printing() => cards.reference(row),
            Some(row) => CardRef { name: cards.name(row).into(), ..self.card.clone() },
            None => self.card.clone(),
        }
    }
    /// Equal for two holdings that differ only in how many copies they hold.
    pub fn likeness(&self) -> Likeness<'_> {
        Likeness(self)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Likeness<'a>(&'a Holding);

impl Likeness<'_> {
    fn parts(&self) -> impl Hash + Eq + use<'_> {
        let Holding { id: _, quantity: _, kind, printing, card, words, price, bought_on } = self.0;
        let words: ArrayVec<_, 8> =
            words.iter().map(|(&field, word)| (field, field.comparable(word))).collect();
        // A known card's name may since have changed.
        let name = printing.is_none().then_some(&card.name);
        (printing, kind, name, [&card.set, &card.number, &card.source_id], words, price, bought_on)
    }
}

impl PartialEq for Likeness<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl Eq for Likeness<'_> {}

impl Hash for Likeness<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().hash(state);
    }
}

/// A count of copies that somebody typed: from 1 to [`limits::COPIES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quantity(u32);

impl Quantity {
    pub fn new(count: u32) -> Option<Self> {
        (1..=limits::COPIES).contains(&count).then_some(Self(count))
    }
    pub fn get(self) -> u32 {
        self.0
    }
}

impl std::str::FromStr for Quantity {
    type Err = Error;

    /// Accepts what spreadsheets make of a count, such as `3.0` and `３`. `1,000` could be one or a
    /// thousand, so it is refused.
    fn from_str(typed: &str) -> Result<Self> {
        let plain = plain_digits(typed);
        let plain = plain.trim_end_matches(['x', 'X', '枚']);
        let whole = match plain.split_once(['.', ',']) {
            Some((whole, "0" | "00")) => whole,
            _ => plain,
        };
        whole
            .parse()
            .ok()
            .and_then(Self::new)
            .ok_or_else(|| error!("error.quantity", value = typed, limit = limits::COPIES))
    }
}
