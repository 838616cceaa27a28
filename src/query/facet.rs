//! Filters made from a game's own fields: the values that some cards have, and how many have each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use memchr::memmem::Finder;

use super::filter::has_word;
use super::terms::Terms;
use crate::model::{Catalogue, Cell, Column, FieldKind, Role, Row, SortKey, fold, main_type};

/// One value of a field.
#[derive(Debug, Clone, PartialEq)]
pub struct FacetCount {
    pub label: String,
    /// The query for it.
    pub term: String,
    /// Cards, not printings.
    pub cards: usize,
    pub chosen: bool,
}

/// A field to filter by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Facet {
    pub column: Column,
    /// Its values are numbers, so it is limited by a range.
    pub is_range: bool,
}

/// A value as a query must spell it.
pub fn quoted(value: &str) -> String {
    let is_plain =
        value.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) && value != "なし";
    if is_plain { value.to_owned() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}

impl Facet {
    /// The fields worth filtering by, the likeliest first. It goes by a sample of the cards.
    pub fn all(cards: &Catalogue) -> Vec<Self> {
        const SAMPLE: usize = 1_000;
        /// A field with a new value on most cards is prose or an id, unless there are this few.
        const FEW: usize = 24;
        let facet = |column| {
            let field = cards.field(column);
            let sample = cards.rows().step_by(cards.len() / SAMPLE + 1);
            let values: Vec<_> =
                sample.filter_map(|row| Cell::read(cards.stored(row, column)).value()).collect();
            let distinct = values.iter().collect::<HashSet<_>>().len();
            let amounts = values.iter().filter(|value| field.amount(value).is_some()).count();
            let is_range = (field.kind == FieldKind::Number || field.role == Some(Role::Cost))
                && amounts * 2 > values.len();
            let repeats = distinct <= FEW.max(values.len() / 3)
                || field.role.is_some()
                || column == Column::SET;
            (distinct > 1 && (is_range || repeats)).then_some(Self { column, is_range })
        };
        let mut facets: Vec<_> = cards.countable_columns().into_iter().filter_map(facet).collect();
        facets.sort_by_key(|facet| match cards.field(facet.column).role {
            Some(Role::Type) => 0,
            Some(Role::Cost) => 1,
            _ if facet.column == Column::SET => 2,
            _ => 3,
        });
        facets
    }

    /// Whether a card is found by any part of its value, as "Creature - Owl" is by `type:creature`.
    fn goes_by_part(self, cards: &Catalogue) -> bool {
        let field = cards.field(self.column);
        field.role == Some(Role::Type) && field.values.is_empty() && field.kind != FieldKind::List
    }

    /// The values that a stored one offers to filter by.
    fn offers(self, stored: &str, cards: &Catalogue) -> Vec<String> {
        let field = cards.field(self.column);
        if self.is_range {
            Vec::from_iter(field.amount(stored).map(|amount| amount.to_string()))
        } else if field.kind == FieldKind::List {
            stored.split('+').filter(|item| !item.is_empty()).map(str::to_owned).collect()
        } else if self.goes_by_part(cards) {
            vec![main_type(stored).to_owned()]
        } else {
            vec![stored.to_owned()]
        }
    }

    fn blank_tally(self, value: &str, cards: &Catalogue) -> FacetCount {
        let field = cards.field(self.column);
        let folded = fold(value);
        let id = &field.id;
        let term = if self.is_range {
            format!("{id}>={value} {id}<={value}")
        } else if field.kind == FieldKind::List
            || field.choice(value).is_some()
            || self.goes_by_part(cards)
        {
            format!("{id}:{}", quoted(&folded))
        } else {
            format!("{id}={}", quoted(&folded))
        };
        let label = match self.column {
            Column::SET => cards.game.set_name(value).to_owned(),
            _ => cards.game.with_symbols_named(field.show(value)),
        };
        FacetCount { label, term, cards: 0, chosen: false }
    }

    /// The values that these printings have, and those that `terms` asks for. Numbers and sets are
    /// in order, and other values by how common they are.
    pub fn tallies(self, cards: &Catalogue, rows: &[Row], terms: &Terms) -> Vec<FacetCount> {
        let mut positions = HashMap::new();
        let mut holders = Vec::<(&str, Vec<Row>)>::new();
        for &row in rows {
            let Some(value) = Cell::read(cards.stored(row, self.column)).value() else { continue };
            let at = *positions.entry(value).or_insert_with(|| {
                holders.push((value, Vec::new()));
                holders.len() - 1
            });
            holders[at].1.push(row);
        }
        // By folded value, with the positions of the holders that have it.
        let mut values = BTreeMap::<String, (FacetCount, Vec<usize>)>::new();
        for (at, (stored, _)) in holders.iter().enumerate() {
            for value in self.offers(stored, cards) {
                values
                    .entry(fold(&value))
                    .or_insert_with(|| (self.blank_tally(&value, cards), Vec::new()))
                    .1
                    .push(at);
            }
        }
        for (_, test) in terms.tests(self.column).into_iter().filter(|_| !self.is_range) {
            let blank = || (self.blank_tally(&test.value, cards), Vec::new());
            values.entry(test.value.clone()).or_insert_with(blank).0.chosen = true;
        }
        let folded: Vec<_> = holders.iter().map(|(stored, _)| fold(stored)).collect();
        let counted = |(value, (tally, mut having)): (String, (FacetCount, Vec<usize>))| {
            if self.goes_by_part(cards) {
                let word = Finder::new(&value);
                having = (0..folded.len()).filter(|&at| has_word(&folded[at], &word)).collect();
                if having.is_empty() {
                    having = (0..folded.len()).filter(|&at| folded[at].contains(&value)).collect();
                }
            }
            having.dedup();
            let mut reprinted = HashSet::new();
            let is_new = |&&row: &&Row| {
                cards.reprints(row).len() == 1 || reprinted.insert(cards.card_id(row))
            };
            FacetCount {
                cards: having.iter().flat_map(|&at| &holders[at].1).filter(is_new).count(),
                ..tally
            }
        };
        let mut tallies: Vec<_> = values.into_iter().map(counted).collect();
        if self.is_range || self.column == Column::SET {
            tallies.sort_by_cached_key(|tally| SortKey::of(&tally.label));
        } else {
            tallies.sort_by_key(|tally| Reverse(tally.cards));
        }
        tallies
    }
}
