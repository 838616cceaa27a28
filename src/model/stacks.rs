//! A deck's lines, grouped by a field or by the owner's tags.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Catalogue, Deck, DeckLine, Role, SortKey, tr};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    /// Each section is one stack.
    Sections,
    Tags,
    /// By id.
    Field(String),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stack {
    /// Empty for the cards that have no value.
    pub label: String,
    pub lines: Vec<DeckLine>,
}

impl Stack {
    pub fn copies(&self) -> u32 {
        self.lines.iter().map(|line| line.quantity).sum()
    }
}

impl Grouping {
    pub fn usual(cards: &Catalogue) -> Self {
        cards
            .game
            .field_with(Role::Type)
            .map_or(Self::Sections, |field| Self::Field(field.id.clone()))
    }

    /// One section's stacks, each under a heading such as "Creature (12)" or "Cost 3 (8)". Cards that are
    /// all "the rest" need none.
    pub fn headed_stacks(
        &self,
        section: &str,
        deck: &Deck,
        cards: &Catalogue,
    ) -> Vec<(Option<String>, Stack)> {
        let stacks = self.stacks(deck.section(section), deck, cards);
        let is_grouped = stacks.iter().any(|stack| !stack.label.is_empty());
        let heading = |stack: &Stack| {
            let label = match self {
                _ if stack.label.is_empty() => tr!("window.the-rest"),
                Self::Field(id)
                    if !stack.label.contains(char::is_alphabetic)
                        && let Some(column) = cards.column(id) =>
                {
                    format!("{} {}", cards.field(column).name, stack.label)
                }
                _ => stack.label.clone(),
            };
            format!("{} ({})", label.replace(char::is_control, " "), stack.copies())
        };
        stacks.into_iter().map(|stack| (is_grouped.then(|| heading(&stack)), stack)).collect()
    }

    /// Some of a deck's lines in stacks. Each stack runs from cheap to dear, and then by name.
    pub fn stacks<'a>(
        &self,
        lines: impl Iterator<Item = &'a DeckLine>,
        deck: &Deck,
        cards: &Catalogue,
    ) -> Vec<Stack> {
        let column = if let Self::Field(id) = self { cards.column(id) } else { None };
        let mut stacks = BTreeMap::<_, Stack>::new();
        for line in lines {
            let label = match self {
                Self::Tags => deck.tags_of(&line.card.name).first().cloned(),
                _ => column.zip(line.row(cards)).map(|(column, row)| cards.category(row, column)),
            };
            let label = label.unwrap_or_default();
            let key = (SortKey::of(&label), label.is_empty());
            stacks
                .entry(key)
                .or_insert(Stack { label, lines: Vec::new() })
                .lines
                .push(line.clone());
        }
        let cost = |line: &DeckLine| {
            Some(cards.sort_key(line.row(cards)?, cards.column_with(Role::Cost)?))
        };
        for stack in stacks.values_mut() {
            stack.lines.sort_by_cached_key(|line| {
                (cost(line), SortKey::of(cards.title_of(&line.card).get()), line.card.clone())
            });
        }
        stacks.into_values().collect()
    }
}
