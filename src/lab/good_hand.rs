//! What a deck's owner calls a good opening hand, and the exact chance of getting one.

use std::collections::{BTreeMap, BTreeSet};

use super::kind_counts::{CardKind, KindCounts};
use super::{Chance, Odds, Want};
use crate::model::{
    Catalogue, Deck, Redraw, Result, Role, Row, Text, bail, fold, main_type, msg, plain_digits,
    singular,
};
use crate::query::{Facet, FacetCount, Terms, in_words, quoted};
use crate::referee::Dealer;

#[derive(Debug, Clone)]
pub struct GoodHand {
    wants: Vec<Want>,
    /// As they were written.
    words: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct HandChances {
    pub first: Chance,
    /// Of ending with a good hand, if a bad one is sent back up to once, twice…
    pub with_mulligans: Vec<f64>,
    pub redraw: Redraw,
    /// The wants that no card of the deck serves.
    pub unserved: Vec<String>,
}

impl HandChances {
    /// None unless the deck says what a good hand is, and can be dealt.
    pub fn of(deck: &Deck, cards: &Catalogue) -> Option<Self> {
        deck.good_hand.first()?;
        GoodHand::parse(&deck.good_hand, cards)
            .ok()?
            .chances(&Dealer::new(deck, cards, None, None).ok()?, cards)
            .ok()
    }
}

impl From<&HandChances> for Text {
    fn from(chances: &HandChances) -> Self {
        let first = match chances.first {
            Chance::Exact(chance) => Self::percent(chance),
            simulated @ Chance::Simulated(_) => simulated.into(),
        };
        let later = chances.with_mulligans.iter().zip(1_u32..).map(|(&chance, n)| {
            let chance = Self::percent(chance);
            if chances.redraw == Redraw::Replace {
                msg!("hands.with-replacing", chance = chance)
            } else {
                msg!("hands.with-mulligans", chance = chance, n = n)
            }
        });
        let unserved = chances.unserved.iter().map(|want| msg!("hands.unserved", want = want));
        Self::list(
            [msg!("hands.good-chance", chance = first)].into_iter().chain(later).chain(unserved),
        )
    }
}

/// The count that these words start with, and how many words it takes.
fn leading_count(words: &[&str]) -> Option<(u32, usize)> {
    const SPELT: [&str; 7] = ["one", "two", "three", "four", "five", "six", "seven"];
    if let ["at" | "At", "least", rest @ ..] = words {
        return leading_count(rest).map(|(count, length)| (count, length + 2));
    }
    let count = match fold(words.first()?).as_str() {
        "a" | "an" => 1,
        word if let Some(at) = SPELT.iter().position(|spelt| *spelt == word) => at as u32 + 1,
        word => plain_digits(word.trim_end_matches('+')).parse().ok()?,
    };
    Some((count, if words[1..].starts_with(&["or", "more"]) { 3 } else { 1 }))
}

/// A game's card types, with and without their subtypes.
struct Types<'a> {
    field: &'a str,
    values: BTreeSet<&'a str>,
}

impl<'a> Types<'a> {
    fn of(cards: &'a Catalogue) -> Option<Self> {
        let column = cards.column_with(Role::Type)?;
        Some(Self {
            field: &cards.field(column).id,
            values: cards.rows().map(|row| cards.stored(row, column)).collect(),
        })
    }

    /// The plainest query for the main type of this value. `type:action` would find a "Spell - Action" too.
    fn query(&self, value: &str) -> String {
        let field = self.field;
        let kind = fold(main_type(value));
        let (own, others): (Vec<&str>, Vec<_>) =
            self.values.iter().partition(|other| fold(main_type(other)) == kind);
        if others.iter().all(|other| !fold(other).contains(&kind)) {
            return format!("{field}:{}", quoted(&kind));
        }
        let with_subtypes =
            own.iter().find_map(|own| own[main_type(own).len()..].trim_start().chars().next());
        match with_subtypes {
            Some(dash) => format!(
                "({field}={} or {field}:{})",
                quoted(&kind),
                quoted(&format!("{kind} {dash}"))
            ),
            None => format!("{field}={}", quoted(&kind)),
        }
    }
}

/// The fields that cards can be picked out by, besides their type.
fn other_fields(cards: &Catalogue) -> impl Iterator<Item = Facet> {
    Facet::all(cards).into_iter().filter(|facet| cards.field(facet.column).role != Some(Role::Type))
}

/// Each value that these cards have in a field, with its query. A number is an upper limit for a cost,
/// and a lower one for anything else.
fn values_of(facet: Facet, rows: &[Row], cards: &Catalogue) -> Vec<(String, String)> {
    let field = cards.field(facet.column);
    let sign = if field.role == Some(Role::Cost) { "<=" } else { ">=" };
    let value = |tally: FacetCount| {
        if facet.is_range {
            (String::new(), format!("{}{sign}{}", field.id, tally.label))
        } else {
            (tally.label, tally.term)
        }
    };
    facet.tallies(cards, rows, &Terms::of("", cards)).into_iter().map(value).collect()
}

impl GoodHand {
    pub fn parse(wants: &[String], cards: &Catalogue) -> Result<Self> {
        let parsed = wants.iter().map(|want| Want::parse(want, cards));
        Ok(Self { wants: parsed.collect::<Result<_>>()?, words: wants.to_vec() })
    }

    /// The query for the cards that some words mean: a type, one card, a value of another field, or whatever they say as a query.
    pub fn query_for(words: &str, cards: &Catalogue) -> String {
        let folded = fold(words);
        let column = cards.column_with(Role::Type);
        let names_it = |kind: &String| [&folded, &singular(&folded)].contains(&&fold(kind));
        let kinds =
            column.into_iter().flat_map(|column| cards.rows().map(move |row| (column, row)));
        let kind = { kinds }.find(|&(column, row)| names_it(&cards.category(row, column)));
        match (kind.zip(Types::of(cards)), cards.named(words).first()) {
            (Some(((column, row), types)), _) => types.query(cards.stored(row, column)),
            (None, Some(&row)) => format!("name={}", quoted(cards.name(row))),
            (None, None) => {
                let named = |(value, _): &(String, String)| {
                    [&folded, &singular(&folded)].contains(&&fold(value))
                };
                let mut fields = other_fields(cards)
                    .flat_map(|column| values_of(column, &Vec::from_iter(cards.rows()), cards));
                fields.find(named).map_or_else(|| words.to_owned(), |(_, query)| query)
            }
        }
    }

    /// Turns "2 or more Lessons and a Creature" into wants. Queries may stand for the nouns.
    pub fn spell(typed: &str, cards: &Catalogue) -> Result<Vec<String>> {
        let words: Vec<_> = typed.split_whitespace().collect();
        let mut wants = Vec::new();
        let mut start = 0;
        for end in 1..=words.len() {
            let is_joined =
                words.get(end) == Some(&"and") && leading_count(&words[end + 1..]).is_some();
            let is_listed = words[end - 1].ends_with(',') && leading_count(&words[end..]).is_some();
            let is_quoted = words[..end].concat().matches('"').count() % 2 == 1;
            let from =
                start + leading_count(&words[start.min(end)..]).map_or(0, |(_, length)| length);
            let is_in_a_name = || {
                (end + 1..=words.len()).any(|last| {
                    [start, from]
                        .iter()
                        .any(|&first| first < end && cards.has_name(&words[first..last].join(" ")))
                })
            };
            if start < end
                && (end == words.len() || (is_joined || is_listed) && !is_quoted && !is_in_a_name())
            {
                let part = &words[start..end];
                let counted = leading_count(part).filter(|_| !cards.has_name(&part.join(" ")));
                let is_range = part[0].split_once(['-', '–']).is_some_and(|(least, most)| {
                    [least, most].iter().all(|end| end.parse::<u32>().is_ok())
                });
                if is_range && !cards.has_name(&part.join(" ")) {
                    bail!("hands.no-range", range = part[0]);
                }
                let (count, length) = counted.unwrap_or((1, 0));
                wants.push(format!(
                    "{count} {}",
                    Self::query_for(part[length..].join(" ").trim_end_matches(','), cards)
                ));
                start = end + usize::from(is_joined);
            }
        }
        Self::parse(&wants, cards).map(|_| wants)
    }

    /// Queries to choose from, each with its label: the types of these cards, their other values, and their names.
    pub fn choices(rows: &[Row], cards: &Catalogue) -> Vec<(String, String)> {
        let values: BTreeMap<_, _> = cards
            .column_with(Role::Type)
            .into_iter()
            .flat_map(|column| {
                rows.iter()
                    .map(move |&row| (cards.category(row, column), cards.stored(row, column)))
            })
            .collect();
        let types = Types::of(cards);
        let kinds = values
            .into_iter()
            .filter_map(|(label, value)| Some((label, types.as_ref()?.query(value))));
        let names = rows.iter().map(|&row| {
            (cards.title(row).to_string(), format!("name={}", quoted(cards.name(row))))
        });
        let sorted = |choices: BTreeSet<(String, String)>| {
            choices
                .into_iter()
                .filter(|(label, _)| !label.is_empty())
                .map(|(label, query)| (query, label))
        };
        let others = other_fields(cards).flat_map(|facet| values_of(facet, rows, cards));
        let others = others.map(|(_, query)| (query.clone(), in_words(&query, cards).to_string()));
        sorted(kinds.collect()).chain(others).chain(sorted(names.collect())).collect()
    }

    /// For each want, the cards of this hand that serve it and the number that it asks for.
    pub fn progress(&self, hand: &[Row], cards: &Catalogue) -> Vec<(u32, u32)> {
        let serving =
            |want: &Want| hand.iter().filter(|&&row| want.query.matches(cards, row)).count() as u32;
        self.wants.iter().map(|want| (serving(want), want.count)).collect()
    }

    pub fn is_met_by(&self, hand: &[Row], cards: &Catalogue) -> bool {
        self.progress(hand, cards).into_iter().all(|(held, needed)| held >= needed)
    }

    pub fn chances(&self, dealer: &Dealer, cards: &Catalogue) -> Result<HandChances> {
        let mut dealer = dealer.clone();
        dealer.starting.retain(|card| !card.in_play);
        let first = Odds::new(&dealer, &dealer, cards, &self.wants, false)?.by_turn(0);
        let mut kinds = BTreeMap::<_, usize>::new();
        for card in dealer.cards.iter().filter(|card| !card.held_out) {
            let serves = self
                .wants
                .iter()
                .map(|want| card.row.is_some_and(|row| want.query.matches(cards, row)))
                .collect();
            *kinds.entry(CardKind { serves, keeps_hand: card.keeps_hand }).or_default() +=
                card.copies as usize;
        }
        let needs =
            self.wants.iter().map(|want| want.beyond(&dealer.starting, cards) as usize).collect();
        let pile = KindCounts::new(kinds, needs);
        let unserved = (0..self.wants.len())
            .filter(|&want| pile.is_unserved(want))
            .map(|want| self.words[want].clone())
            .collect();
        Ok(HandChances {
            first,
            with_mulligans: pile.with_mulligans(&dealer),
            redraw: dealer.redraw,
            unserved,
        })
    }
}
