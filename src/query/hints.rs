//! Help with typing a query: endings for what is half typed, and guesses at what is mistyped.

use std::collections::BTreeSet;

use super::facet::Facet;
use super::filter::{Query, QueryNode, Test, Truth};
use super::holdings::{field_named, holding_term, searchable_fields};
use super::parse::PlainTest;
use super::terms::{Terms, split};
use crate::model::{Catalogue, Column, FieldKind, Role, Text, WordsInUse, closest, fold, msg};

const MOST_COMPLETIONS: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Completion {
    pub label: String,
    /// The whole query, with this ending.
    pub query: String,
}

/// The fields or values with which the last word could go on.
pub fn completions(typed: &str, cards: &Catalogue, facets: &[Facet]) -> Vec<Completion> {
    let mut last = typed;
    // Within brackets that are still open, the last word is their last.
    while let Some(word) = split(last).0.pop().filter(|word| typed.ends_with(word)) {
        let inner = word.trim_start_matches(['(', '-']);
        if inner.len() == last.len() {
            let before = &typed[..typed.len() - last.len()];
            let endings = values(last, cards, facets).unwrap_or_else(|| fields(last, cards));
            let complete =
                |(label, ending)| Completion { label, query: format!("{before}{ending}") };
            return endings.into_iter().take(MOST_COMPLETIONS).map(complete).collect();
        }
        last = inner;
    }
    Vec::new()
}

/// As [`completions`], for the fields of holdings and the words that are in use there.
pub fn holding_completions(typed: &str, words: &WordsInUse) -> Vec<Completion> {
    let Some(last) = split(typed).0.pop().filter(|word| typed.ends_with(word)) else {
        return Vec::new();
    };
    let before = &typed[..typed.len() - last.len()];
    let mut endings = Vec::new();
    if let Some((name, start)) = last.split_once([':', '='])
        && let Some(field) = field_named(name)
    {
        let start = fold(start.trim_matches('"'));
        for word in words.of(field) {
            let label = field.show_word(&word.name);
            if fold(&label).contains(&start) && fold(&label) != start {
                endings.push((label, holding_term(field, &word.name) + " "));
            }
        }
    } else if last.len() > 1 {
        let names = searchable_fields().filter(|(_, name)| name.starts_with(last));
        endings.extend(names.map(|(_, name)| (format!("{name}:"), format!("{name}:"))));
    }
    let complete = |(label, ending)| Completion { label, query: format!("{before}{ending}") };
    endings.into_iter().take(MOST_COMPLETIONS).map(complete).collect()
}

fn fields(start: &str, cards: &Catalogue) -> Vec<(String, String)> {
    let start = fold(start);
    let fields = cards.columns().map(|column| cards.field(column)).filter(|field| {
        start.len() > 1
            && (field.id.starts_with(&start) || fold(field.name.get()).starts_with(&start))
    });
    fields.map(|field| format!("{}:", field.id)).map(|ending| (ending.clone(), ending)).collect()
}

fn values(term: &str, cards: &Catalogue, facets: &[Facet]) -> Option<Vec<(String, String)>> {
    let test =
        PlainTest::read(term, cards).or_else(|| PlainTest::read(&format!("{term}\""), cards))?;
    let facet = facets.iter().find(|facet| facet.column == test.column && !facet.is_range);
    let facet = facet.filter(|_| [":", "="].contains(&test.sign))?;
    let mut tallies = facet.tallies(cards, &Vec::from_iter(cards.rows()), &Terms::of("", cards));
    tallies.retain(|tally| {
        let value =
            PlainTest::read(&tally.term, cards).map(|whole| whole.value).unwrap_or_default();
        value != test.value
            && (value.contains(&test.value) || fold(&tally.label).contains(&test.value))
    });
    tallies.sort_by_cached_key(|tally| !fold(&tally.label).starts_with(&test.value));
    Some(tallies.into_iter().map(|tally| (tally.label, tally.term + " ")).collect())
}

impl Query {
    /// Says which value that it asks for no card has, if that is a type or looks like a slip.
    pub fn slip(&self, cards: &Catalogue) -> Option<Text> {
        self.leaves().into_iter().find_map(|node| {
            let QueryNode::Field(column, test) = node else { return None };
            let (field, value) = match test {
                Test::Contains(part) => (cards.field(*column), str::from_utf8(part.needle()).ok()?),
                Test::Equals(value) | Test::Holds(value) => (cards.field(*column), value.as_str()),
                _ => return None,
            };
            let is_prose = field.kind == FieldKind::LongText || *column == Column::NAME;
            let is_had = |row| node.test(cards, row, &[]) == Truth::Yes;
            if is_prose
                || cards.len() == 0
                || field.choice(value).is_some()
                || cards.rows().any(is_had)
            {
                return None;
            }
            let known: BTreeSet<_> =
                cards.rows().filter_map(|row| cards.cell(row, *column).value()).collect();
            let words = known.iter().flat_map(|value| value.split(|c: char| !c.is_alphanumeric()));
            let hint = closest(value, known.iter().copied().chain(words));
            (field.role == Some(Role::Type) || hint != Text::from(""))
                .then(|| msg!("query.no-value", field = &field.name, value = value, hint = hint))
        })
    }
}
