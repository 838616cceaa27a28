//! Finding the printing that a line of a deck or collection means.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::OnceLock;

use super::{Catalogue, Column, Row};
use crate::model::{CardRef, Label, Link, Text, fold, msg, plain_name};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Resolved {
    pub row: Row,
    pub doubt: Option<Doubt>,
}

/// The card is known, but the printing that was asked for is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    NoSuchPrinting,
    /// The set and number belong to this other card.
    NumberOf(Row),
}

impl Doubt {
    pub fn explain(self, asked: &CardRef, cards: &Catalogue) -> Text {
        match self {
            Self::NoSuchPrinting => msg!("card.no-printing", card = asked.label()),
            Self::NumberOf(other) => {
                msg!("card.number-conflict", card = asked.label(), other = cards.name(other))
            }
        }
    }
}

/// Ways to a printing: by name, alias, id and number.
#[derive(Debug)]
pub struct NameIndex {
    /// The printings of each name lie together.
    by_name: Vec<Row>,
    /// Where they lie, by the name's hash. A binary search would miss the cache at every step.
    spans: HashMap<u64, Range<u32>>,
    by_alias: HashMap<String, Vec<Row>>,
    /// The cards called `Front // Back`, by their fronts.
    by_front: HashMap<String, Vec<Row>>,
    by_source_id: HashMap<String, Vec<Row>>,
    by_number: OnceLock<HashMap<String, Vec<Row>>>,
}

fn hash(folded_name: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(folded_name)
}

/// Numbers are text, but a spreadsheet drops the zeros of `007`.
pub fn number_key(number: &str) -> String {
    let number = fold(number);
    let bare = number.strip_suffix(".0").unwrap_or(&number).trim_start_matches('0');
    if bare.is_empty() { number } else { bare.to_owned() }
}

/// The first half of a name such as `Front // Back`.
pub fn front_face(name: &str) -> Option<&str> {
    Some(name.split_once("//")?.0.trim_end()).filter(|front| !front.is_empty())
}

impl Catalogue {
    fn index(&self) -> &NameIndex {
        self.names.get_or_init(|| {
            let keyed = |row| (hash(self.folded_name(row)), self.folded_name(row), row);
            let mut by_name: Vec<_> = self.rows().map(keyed).collect();
            by_name.sort_unstable();
            let mut spans = HashMap::with_capacity(by_name.len());
            for (&(hash, ..), at) in by_name.iter().zip(0..) {
                spans.entry(hash).or_insert(at..at).end += 1;
            }
            let [mut by_alias, mut by_front, mut by_source_id] =
                [(); 3].map(|()| HashMap::<_, Vec<_>>::new());
            for row in self.rows() {
                for alias in self.search_key(row).0.split('\n').skip(1) {
                    by_alias.entry(alias.to_owned()).or_default().push(row);
                }
                if let Some(front) = front_face(self.folded_name(row)) {
                    by_front.entry(front.to_owned()).or_default().push(row);
                }
                if !self.source_id(row).is_empty() {
                    by_source_id.entry(self.source_id(row).to_lowercase()).or_default().push(row);
                }
            }
            for rows in by_alias.values_mut() {
                rows.sort_by_key(|&row| self.is_unofficial(row));
            }
            let by_name = by_name.into_iter().map(|(.., row)| row).collect();
            NameIndex {
                by_name,
                spans,
                by_alias,
                by_front,
                by_source_id,
                by_number: OnceLock::new(),
            }
        })
    }

    /// The printings with this name or, failing that, this alias. Shops and catalogues differ on
    /// whether a name includes the card's back, so `Front` and `Front // Back` find each other.
    pub fn named(&self, name: &str) -> &[Row] {
        let name = fold(name);
        self.called(&name)
            .or_else(|| self.called(&plain_name(&name)?))
            .or_else(|| self.called(front_face(&name)?))
            .or_else(|| self.index().by_front.get(&name).map(Vec::as_slice))
            .unwrap_or_default()
    }

    /// Whether this is all or the front of some card's name, with nothing after it.
    pub fn has_name(&self, name: &str) -> bool {
        let name = fold(name);
        self.called(&name).is_some() || self.index().by_front.contains_key(&name)
    }

    fn called(&self, name: &str) -> Option<&[Row]> {
        let index = self.index();
        let span = index.spans.get(&hash(name)).cloned().unwrap_or_default();
        // Two names may share a hash.
        index.by_name[span.start as usize..span.end as usize]
            .chunk_by(|&a, &b| self.folded_name(a) == self.folded_name(b))
            .find(|rows| self.folded_name(rows[0]) == name)
            .or_else(|| index.by_alias.get(name).map(Vec::as_slice))
    }

    /// The printing that a source's id means. Some sources number each set from one, so an id that
    /// several cards have needs the name or the set as well.
    pub fn with_source_id(&self, card: &CardRef, named: &[Row]) -> Option<Row> {
        let rows = self.index().by_source_id.get(&card.source_id.to_lowercase())?;
        let of_one_card = |test: &dyn Fn(&Row) -> bool| {
            let mut rows = rows.iter().copied().filter(test);
            rows.next().filter(|&first| rows.all(|row| self.card_id(row) == self.card_id(first)))
        };
        let in_set = |row: &Row| !card.set.is_empty() && self.is_in_set(*row, &card.set);
        of_one_card(&|row| in_set(row) && named.contains(row))
            .or_else(|| of_one_card(&|row| named.contains(row)))
            .or_else(|| of_one_card(&in_set).filter(|_| named.is_empty()))
            .or_else(|| of_one_card(&|_| true))
    }

    pub fn numbered(&self, number: &str) -> &[Row] {
        let by_number = self.index().by_number.get_or_init(|| {
            let mut by_number = HashMap::<_, Vec<_>>::new();
            for row in self.rows().filter(|&row| !self.number(row).is_empty()) {
                by_number.entry(number_key(self.number(row))).or_default().push(row);
            }
            by_number
        });
        by_number.get(&number_key(number)).map_or(&[], Vec::as_slice)
    }

    /// The printing that a code such as `XT2-014` or `ABC-12` means: a number that has letters in it,
    /// or a set with a number. It must be of just one card.
    pub fn with_code(&self, code: &str) -> Option<Row> {
        CardRef::readings_of_code(code).into_iter().find_map(|asked| {
            let numbered = self.numbered(&asked.number).iter().copied();
            let mut rows = numbered.filter(|&row| self.has_set(row, &asked));
            rows.next().filter(|&first| rows.all(|row| self.card_id(row) == self.card_id(first)))
        })
    }

    /// Whether `set`, a code or a full name, is this printing's.
    pub fn is_in_set(&self, row: Row, set: &str) -> bool {
        let code = self.set(row);
        code == set || {
            let set = fold(set);
            self.cell(row, Column::SET).value() == Some(&set)
                || self.game.sets.iter().any(|info| info.code == code && info.name.is(&set))
        }
    }

    pub(super) fn has_set(&self, row: Row, asked: &CardRef) -> bool {
        asked.set.is_empty() || self.is_in_set(row, &asked.set)
    }

    pub(super) fn has_number(&self, row: Row, asked: &CardRef) -> bool {
        let number = self.number(row);
        asked.number.is_empty()
            || number.is_empty()
            || number == asked.number
            || number_key(number) == number_key(&asked.number)
    }

    /// Follows the link. Failing that, tries the name with its set and number, then the source's id,
    /// then the name alone.
    pub fn resolve(&self, card: &CardRef) -> Option<Resolved> {
        let sure = |row| Some(Resolved { row, doubt: None });
        let linked = match card.link {
            Some(Link::Printing(id)) if let Some(row) = self.row(id) => return sure(row),
            Some(Link::Card(id)) => self.printings(id),
            _ => &[],
        };
        if let Some(&usual) = linked.first()
            && !(card.names_a_printing())
        {
            return sure(usual);
        }
        let named = if linked.is_empty() { self.named(&card.name) } else { linked };
        let in_set = |row: &Row| self.has_set(*row, card);
        let has_number = |row: &Row| self.has_number(*row, card);
        // A source may give one id to several cards, so it never leads away from a link.
        let by_id = || self.with_source_id(card, named).filter(|_| card.link.is_none());
        let by_number = || self.numbered(&card.number).iter().copied().filter(in_set);
        let best = |rows: &mut dyn Iterator<Item = Row>| {
            rows.min_by_key(|&row| {
                (self.source_id(row) != card.source_id, self.name(row) != card.name)
            })
        };
        // With no set to go by, an id says more than a name that may be stale or shared.
        if card.set.is_empty()
            && let Some(row) = by_id()
        {
            return sure(row);
        }
        if let Some(row) =
            best(&mut named.iter().copied().filter(in_set).filter(has_number)).or_else(by_id)
        {
            return sure(row);
        }
        // In another set the name may be only an alias, as that of a practice card can be.
        if !card.set.is_empty()
            && linked.is_empty()
            && let Some(aliased) = self.index().by_alias.get(&fold(&card.name))
            && let Some(row) = aliased.iter().copied().filter(in_set).find(has_number)
        {
            return sure(row);
        }
        // What a list has in brackets may be what tells the card from others of its name.
        if !card.set.is_empty()
            && linked.is_empty()
            && let Some(marked) = self.called(&fold(&format!("{} ({})", card.name, card.set)))
        {
            return sure(marked[0]);
        }
        if card.name.is_empty() {
            let mut rows = by_number();
            return rows.next().filter(|_| rows.next().is_none()).and_then(sure);
        }
        let row = best(&mut named.iter().copied().filter(in_set))
            .or_else(|| best(&mut named.iter().copied()))?;
        let other = by_number().next().filter(|_| !card.set.is_empty());
        Some(Resolved { row, doubt: Some(other.map_or(Doubt::NoSuchPrinting, Doubt::NumberOf)) })
    }

    /// The card's name in the reader's language or, if it is unknown, as it was typed.
    pub fn title_of(&self, card: &CardRef) -> Label {
        self.resolve(card).map_or_else(|| Label::new(&card.name), |found| self.title(found.row))
    }

    /// Everything needed to find this very printing again.
    pub fn reference(&self, row: Row) -> CardRef {
        CardRef {
            link: Some(Link::Printing(self.id(row))),
            name: self.name(row).into(),
            set: self.set(row).into(),
            number: self.number(row).into(),
            source_id: self.source_id(row).into(),
        }
    }

    /// This very printing, as a deck spells it: by name alone, if it is its card's usual one.
    pub fn pin(&self, row: Row) -> CardRef {
        if self.reprints(row).first() == Some(&row) {
            CardRef { link: Some(Link::Printing(self.id(row))), ..CardRef::named(self.name(row)) }
        } else {
            self.reference(row)
        }
    }

    /// This printing's card, in any printing.
    pub fn any_printing(&self, row: Row) -> CardRef {
        let usual = self.reprints(row).first().unwrap_or(&row);
        CardRef { link: Some(Link::Card(self.card_id(row))), ..CardRef::named(self.name(*usual)) }
    }

    /// What was asked for, tied to the catalogue. An unknown card or printing keeps its words.
    pub fn linked(&self, asked: &CardRef) -> CardRef {
        let Some(Resolved { row, doubt }) = self.resolve(asked) else { return asked.clone() };
        let any = self.any_printing(row);
        let is_pinned = asked.names_a_printing()
            || matches!(asked.link, Some(Link::Printing(_)))
            || self.name(row) != any.name;
        match doubt {
            Some(_) => CardRef { set: asked.set.clone(), number: asked.number.clone(), ..any },
            None if is_pinned => self.pin(row),
            None => any,
        }
    }

    /// Builds now what the first lookup or search would have to.
    pub fn warm(&self) {
        self.index();
        self.printings(crate::model::CardId(0));
    }
}
