//! Checking a deck: every fault, all advice, and whatever cannot be told.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::book::{Format, Rule, Severity};
use super::evaluate::{CardsInGroup, ResolvedLine, RuleEvaluator, Violation, is_vague_number};
use super::expression::Relation;
use crate::model::{
    Catalogue, Column, Deck, DeckLine, Label, Result, Row, RuleSource, Text, bail, msg,
};
use crate::query::Truth;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Legality {
    Legal,
    /// Its cards are allowed, but no rule says how many a deck needs, or of what.
    CardsAllowed(CardLists),
    Illegal,
    CannotTell,
    NoRules,
}

/// The lists that a deck's cards were checked against.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CardLists {
    pub sets: bool,
    pub bans: bool,
    pub pool: bool,
}

impl Legality {
    /// Whether it passed all that there was to check.
    pub fn passes(self) -> bool {
        matches!(self, Self::Legal | Self::CardsAllowed(_))
    }
}

impl Serialize for Legality {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Legal | Self::CardsAllowed(_) => "legal",
            Self::Illegal => "illegal",
            Self::CannotTell => "cannot-tell",
            Self::NoRules => "no-rules",
        })
    }
}

impl From<CardLists> for Text {
    fn from(CardLists { sets, bans, pool }: CardLists) -> Self {
        let lists = [
            sets.then(|| msg!("rules.list-sets")),
            bans.then(|| msg!("rules.list-bans")),
            pool.then(|| msg!("rules.list-pool")),
        ];
        Self::list(lists.into_iter().flatten())
    }
}

impl From<Legality> for Text {
    fn from(status: Legality) -> Self {
        match status {
            Legality::Legal => msg!("rules.legal"),
            Legality::CardsAllowed(lists) => msg!("rules.only-checked", lists = lists),
            Legality::Illegal => msg!("rules.illegal"),
            Legality::CannotTell => msg!("rules.cannot-tell"),
            Legality::NoRules => msg!("rules.no-rules"),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub rule: String,
    pub mark: Option<RuleSource>,
    pub message: Text,
    pub cards: Vec<String>,
}

impl Finding {
    /// "S12, published".
    pub fn source(&self) -> Text {
        Text::list([Text::from(&self.rule)].into_iter().chain(self.mark.map(Text::from)))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    pub status: Legality,
    pub faults: Vec<Finding>,
    pub advice: Vec<Finding>,
    pub unknown: Vec<Finding>,
}

/// A deck that passed its format's check. Referees take nothing else.
#[derive(Debug, Clone)]
pub struct LegalDeck {
    deck: Deck,
    cards: Arc<Catalogue>,
}

impl LegalDeck {
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn cards(&self) -> &Arc<Catalogue> {
        &self.cards
    }
}

/// A card of which a deck has more than the format's ban list or sets allow.
struct OverLimit {
    row: Row,
    copies: u32,
    limit: u32,
}

/// The cards of which a sealed deck has more than were opened.
fn beyond_the_pool(deck: &Deck) -> Vec<Finding> {
    if deck.pool.is_empty() {
        return Vec::new();
    }
    let mut counts = BTreeMap::<_, [u32; 2]>::new();
    for (side, lines) in [&deck.lines, &deck.pool].into_iter().enumerate() {
        for line in lines {
            counts.entry(&line.card.name).or_default()[side] += line.quantity;
        }
    }
    let fault = |(card, [copies, opened]): (&String, [u32; 2])| Finding {
        rule: "pool".into(),
        mark: None,
        message: msg!("rules.beyond-pool", card = card, opened = opened, copies = copies),
        cards: vec![card.clone()],
    };
    counts.into_iter().filter(|(_, [copies, opened])| copies > opened).map(fault).collect()
}

impl Format {
    pub fn check(&self, deck: &Deck, cards: &Catalogue) -> Verdict {
        let entries = ResolvedLine::all(deck, cards);
        let mut faults = Vec::new();
        let mut advice = Vec::new();
        let mut unknown = unknown_lines(deck, &entries);
        let all_known = unknown.is_empty();
        for rule in &self.rules {
            let mut misses = Vec::new();
            let truth = RuleEvaluator::new(cards, &entries).holds(&rule.condition, &mut misses);
            let found = misses.iter().map(|miss| finding(rule, miss, deck, cards));
            match (rule.weight, truth) {
                (Severity::Advice, _) => advice.extend(found),
                (Severity::Fault, Truth::Unknown) if all_known => {
                    unknown.push(undecided(rule, &entries, cards));
                }
                (Severity::Fault, _) => faults.extend(found),
            }
        }
        for OverLimit { row, copies, limit } in self.over_the_list(&entries, cards) {
            let card = cards.name(row);
            let (rule, message) = match limit {
                _ if !self.has_a_set_of(row, cards) => {
                    ("sets", msg!("rules.outside-sets", card = card, format = &self.name))
                }
                0 => ("ban-list", msg!("rules.banned", card = card)),
                _ => {
                    let is_copy = |line: &&DeckLine| {
                        line.row(cards)
                            .is_some_and(|other| cards.card_id(other) == cards.card_id(row))
                    };
                    let limited =
                        msg!("rules.limited", card = card, limit = limit, copies = copies);
                    ("ban-list", with_sections(limited, deck.lines.iter().filter(is_copy), cards))
                }
            };
            faults.push(Finding {
                rule: rule.into(),
                mark: None,
                message,
                cards: vec![card.to_owned()],
            });
        }
        faults.extend(beyond_the_pool(deck));
        advice.extend(deck.lines.iter().filter_map(|line| unknown_printing(line, cards)));
        let has_deck_rules = !self.rules.is_empty();
        let lists = CardLists {
            sets: self.sets.is_some(),
            bans: self.has_list,
            pool: !deck.pool.is_empty(),
        };
        let status = if !faults.is_empty() {
            Legality::Illegal
        } else if !has_deck_rules && (lists == CardLists::default() || deck.lines.is_empty()) {
            Legality::NoRules
        } else if !unknown.is_empty() {
            Legality::CannotTell
        } else if has_deck_rules {
            Legality::Legal
        } else {
            Legality::CardsAllowed(lists)
        };

        Verdict { status, faults, advice, unknown }
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty() || self.has_list || self.sets.is_some()
    }

    /// Whether some printing of this card is in one of the format's sets.
    pub(super) fn has_a_set_of(&self, row: Row, cards: &Catalogue) -> bool {
        self.sets.as_ref().is_none_or(|sets| {
            cards.reprints(row).iter().any(|&row| sets.iter().any(|set| set == cards.set(row)))
        })
    }

    pub fn admit(&self, deck: &Deck, cards: &Arc<Catalogue>) -> Result<LegalDeck> {
        let verdict = self.check(deck, cards);
        if !verdict.status.passes() {
            let why = verdict
                .faults
                .iter()
                .chain(&verdict.unknown)
                .next()
                .map_or(verdict.status.into(), |finding| finding.message.clone());
            bail!("rules.not-admitted", deck = &deck.name, why = why);
        }
        Ok(LegalDeck { deck: deck.clone(), cards: Arc::clone(cards) })
    }

    fn over_the_list(&self, entries: &[ResolvedLine], cards: &Catalogue) -> Vec<OverLimit> {
        let mut listed = BTreeMap::new();
        for (row, quantity) in entries.iter().filter_map(|entry| Some((entry.row?, entry.quantity)))
        {
            let listed_limit = self.limits.get(&cards.card_id(row)).copied();
            if let Some(limit) = if self.has_a_set_of(row, cards) { listed_limit } else { Some(0) }
            {
                listed
                    .entry(cards.folded_name(row))
                    .or_insert(OverLimit { row, copies: 0, limit })
                    .copies += quantity;
            }
        }
        listed.into_values().filter(|card| card.copies > card.limit).collect()
    }

    /// How many copies the ban list wants taken out.
    pub(super) fn copies_over_the_list(&self, entries: &[ResolvedLine], cards: &Catalogue) -> u32 {
        self.over_the_list(entries, cards).iter().map(|card| card.copies - card.limit).sum()
    }
}

/// The line asks for a printing that was deleted or never catalogued, so another stands in for it.
fn unknown_printing(DeckLine { card, .. }: &DeckLine, cards: &Catalogue) -> Option<Finding> {
    let message = cards.resolve(card)?.doubt?.explain(card, cards);
    Some(Finding {
        rule: "unknown-printing".into(),
        mark: None,
        message,
        cards: vec![card.label()],
    })
}

fn unknown_lines(deck: &Deck, entries: &[ResolvedLine]) -> Vec<Finding> {
    let lines = deck
        .lines
        .iter()
        .zip(entries)
        .filter(|(_, entry)| entry.row.is_none() || entry.section == 0);
    let finding = |(line, entry): (&DeckLine, &ResolvedLine)| {
        let (rule, message) = match entry.row {
            None => ("unknown-card", msg!("rules.unknown-card", card = &line.card.name)),
            Some(_) => (
                "unknown-section",
                msg!("rules.unknown-section", card = &line.card.name, section = &line.section),
            ),
        };
        Finding { rule: rule.into(), mark: None, message, cards: vec![line.card.name.clone()] }
    };
    lines.map(finding).collect()
}

fn undecided(rule: &Rule, entries: &[ResolvedLine], cards: &Catalogue) -> Finding {
    let is_vague = |&row: &Row| {
        rule.reads.queries.iter().any(|query| query.test(cards, row, &[]) == Truth::Unknown)
            || rule.reads.columns.iter().any(|&column| is_vague_number(cards.cell(row, column)))
    };
    let vague: Vec<_> = entries
        .iter()
        .filter_map(|entry| entry.row)
        .filter(is_vague)
        .map(|row| cards.name(row).to_owned())
        .collect();
    let message = if vague.is_empty() {
        msg!("rules.cannot-compute", rule = &rule.source)
    } else {
        msg!("rules.undecided", cards = Text::list(&vague))
    };
    Finding { rule: rule.id.clone(), mark: Some(rule.mark), message, cards: vague }
}

fn finding(rule: &Rule, miss: &Violation, deck: &Deck, cards: &Catalogue) -> Finding {
    let mut names = Vec::new();
    for line in miss.entries.iter().map(|&at| &deck.lines[at]) {
        // A printing is named only where another line has the same card.
        let twin = miss
            .entries
            .iter()
            .map(|&at| &deck.lines[at].card)
            .any(|other| other.name == line.card.name && *other != line.card);
        let name = if twin { line.card.label() } else { line.card.name.clone() };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let group = match &miss.group {
        Some(CardsInGroup::Like(row, keys)) => Text::list(keys.iter().map(|&key| match key {
            Column::NAME => Text::from(&cards.title(*row)),
            key => cards.show(*row, key).into(),
        })),
        Some(CardsInGroup::Value(column, value)) => cards
            .field(*column)
            .choice(value)
            .map_or_else(|| value.into(), |choice| (&choice.name).into()),
        None => rule.source.as_str().into(),
    };
    let message = if rule.message == Label::default() {
        plain_message(rule, miss, group)
    } else {
        let mut args = vec![
            ("group".into(), group),
            ("cards".into(), Text::list(&names)),
            ("size".into(), miss.size.into()),
        ];
        if let Some((actual, _, required)) = miss.numbers {
            args.extend([("actual".into(), actual.into()), ("required".into(), required.into())]);
        }
        Text::Template { template: rule.message.clone(), args }
    };
    let message = match (&miss.group, miss.numbers) {
        (Some(CardsInGroup::Like(..)), Some((_, Relation::AtMost | Relation::Below, _))) => {
            with_sections(message, miss.entries.iter().map(|&at| &deck.lines[at]), cards)
        }
        _ => message,
    };
    Finding { rule: rule.id.clone(), mark: Some(rule.mark), message, cards: names }
}

/// Adds where the copies are to a message about too many, in a game that has several sections.
fn with_sections<'a>(
    message: Text,
    lines: impl Iterator<Item = &'a DeckLine>,
    cards: &Catalogue,
) -> Text {
    let mut sections = BTreeMap::<_, u32>::new();
    for DeckLine { section, quantity, .. } in lines {
        *sections.entry((cards.game.section_index(section), section)).or_default() += quantity;
    }
    if cards.game.sections.len() < 2 || sections.is_empty() {
        return message;
    }
    let places = sections
        .into_iter()
        .map(|((_, id), n)| msg!("rules.copies-in", n = n, section = cards.game.section_name(id)));
    msg!("rules.with-places", message = message, places = Text::list(places))
}

/// The message for a rule whose author wrote none.
fn plain_message(rule: &Rule, miss: &Violation, what: Text) -> Text {
    let Some((actual, relation, n)) = miss.numbers else {
        return match miss.group {
            Some(_) => msg!("rules.group-breaks", what = what, rule = &rule.source),
            None => msg!("rules.breaks", rule = &rule.source),
        };
    };
    let bound = match relation {
        Relation::AtLeast => msg!("rules.at-least", n = n),
        Relation::AtMost => msg!("rules.at-most", n = n),
        Relation::Exactly => msg!("rules.exactly", n = n),
        Relation::Above => msg!("rules.above", n = n),
        Relation::Below => msg!("rules.below", n = n),
        Relation::Not => msg!("rules.other-than", n = n),
    };
    msg!("rules.must-be", what = what, bound = bound, actual = actual)
}
