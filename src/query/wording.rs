//! Queries in words, and simple ones to choose from.

use super::parse::PlainTest;
use super::terms::split;
use super::{Facet, Terms};
use crate::model::{Catalogue, Column, FieldKind, Role, Text, fold, msg};

fn test_in_words(term: &str, cards: &Catalogue) -> Option<Text> {
    let PlainTest { column, sign, value: folded } = PlainTest::read(term, cards)?;
    let field = cards.field(column);
    let typed = term.split_once(sign)?.1.trim_matches('"');
    let stored =
        || cards.rows().map(|row| cards.stored(row, column)).find(|stored| fold(stored) == folded);
    let value = match field.choice(typed) {
        Some(choice) => Text::from(&choice.name),
        None if column == Column::NAME
            && let Some(&row) = cards.named(typed).first() =>
        {
            (&cards.title(row)).into()
        }
        None => stored().unwrap_or(typed).into(),
    };
    let name = &field.name;
    Some(match sign {
        ":" | "=" if field.role == Some(Role::Type) => value,
        "=" if column == Column::NAME => msg!("query.words-named", value = value),
        ":" | "=" => msg!("query.words-is", field = name, value = value),
        "!=" => msg!("query.words-is-not", field = name, value = value),
        ">=" => msg!("query.words-at-least", field = name, value = value),
        "<=" => msg!("query.words-at-most", field = name, value = value),
        _ => msg!("query.words-compared", field = name, sign = sign, value = value),
    })
}

/// "Character, Suit: Wing". A query that is more than plain tests is given as it was typed.
pub fn in_words(query: &str, cards: &Catalogue) -> Text {
    let tests: Option<Vec<_>> =
        split(query).0.into_iter().map(|term| test_in_words(term, cards)).collect();
    tests.map_or_else(|| query.into(), Text::List)
}

/// One test for each value that cards are often picked out by. For numbers it asks for at least so much.
pub fn simple_queries(cards: &Catalogue) -> Vec<String> {
    let rows: Vec<_> = cards.rows().collect();
    let mut facets = Facet::all(cards);
    facets.retain(|facet| {
        facet.column != Column::SET
            && !matches!(cards.field(facet.column).role, Some(Role::Cost | Role::Rarity))
    });
    facets.sort_by_key(|facet| facet.is_range);
    let mut queries = Vec::new();
    for facet in facets {
        let field = cards.field(facet.column);
        let tallies = facet.tallies(cards, &rows, &Terms::of("", cards));
        if facet.is_range {
            queries.extend(
                tallies.iter().skip(1).map(|tally| format!("{}>={}", field.id, tally.label)),
            );
        } else if field.kind != FieldKind::Number {
            queries.extend(tallies.into_iter().map(|tally| tally.term));
        }
    }
    queries
}
