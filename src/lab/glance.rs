//! A deck at a glance: how its cards spread over each field.

use std::collections::BTreeMap;

use super::Odds;
use crate::games;
use crate::model::{Catalogue, Cell, Deck, FieldKind, Grouping, Label, Role, Stack, Text, msg};
use crate::referee::Dealer;

#[derive(Debug, Clone, Default)]
pub struct DeckStatistics {
    pub spreads: Vec<Spread>,
    pub mulligan_rate: Option<f64>,
    /// In a game with checks: the chance that two cards, one from this deck and one from
    /// another like it, show the same colour.
    pub check_succeeds: Option<f64>,
}

#[derive(Debug, Clone)]
pub struct Spread {
    pub field: String,
    pub name: Label,
    /// Copies for each value: numbers in order, and words by how common they are.
    pub bars: Vec<(String, u32)>,
    /// The cards as a chart groups them: types without their subtypes, and costs by their amounts.
    pub stacks: Vec<Stack>,
    pub is_numeric: bool,
    pub role: Option<Role>,
}

/// A curve has a place for each whole number between its ends, even one that no card has.
fn with_gaps(mut stacks: Vec<Stack>) -> Vec<Stack> {
    const WIDEST: i32 = 20;
    let whole: Vec<_> = stacks.iter().map_while(|stack| stack.label.parse::<i32>().ok()).collect();
    if let Some(&least) = whole.first()
        && let Some(&most) = whole.last()
        && most.saturating_sub(least) <= WIDEST
    {
        for (at, number) in (least..most).enumerate().filter(|(_, number)| !whole.contains(number))
        {
            stacks.insert(at, Stack { label: number.to_string(), lines: Vec::new() });
        }
    }
    stacks
}

impl DeckStatistics {
    pub fn chances(&self) -> Vec<Text> {
        let mulligan =
            self.mulligan_rate.map(|rate| msg!("lab.mulligan-rate", chance = Text::percent(rate)));
        let check =
            self.check_succeeds.map(|rate| msg!("lab.check-rate", chance = Text::percent(rate)));
        mulligan.into_iter().chain(check).collect()
    }

    pub fn with_role(&self, role: Role) -> Option<&Spread> {
        self.spreads.iter().find(|spread| spread.role == Some(role))
    }

    /// Covers every field that is not prose or a name, for the cards outside the sideboard.
    pub fn of(deck: &Deck, cards: &Catalogue) -> Self {
        let lines = || deck.lines.iter().filter(|line| !cards.game.is_side(&line.section));
        let rows: Vec<_> =
            lines().filter_map(|line| Some((line.row(cards)?, line.quantity))).collect();
        let mut spreads = Vec::new();
        for column in cards.countable_columns() {
            let field = cards.field(column);
            let mut counts = BTreeMap::<String, u32>::new();
            for &(row, copies) in &rows {
                *counts.entry(cards.show(row, column)).or_default() += copies;
            }
            let mut bars: Vec<_> = counts.into_iter().filter(|bar| !bar.0.is_empty()).collect();
            match field.kind {
                FieldKind::Number => {
                    let number = |bar: &(String, u32)| bar.0.parse().unwrap_or(f64::INFINITY);
                    bars.sort_by(|a, b| number(a).total_cmp(&number(b)));
                }
                _ => bars.sort_by_key(|bar| std::cmp::Reverse(bar.1)),
            }
            if !bars.is_empty() {
                let mut stacks = Grouping::Field(field.id.clone()).stacks(lines(), deck, cards);
                stacks.retain(|stack| !stack.label.is_empty());
                let is_numeric = (field.kind == FieldKind::Number
                    || field.role == Some(Role::Cost))
                    && stacks.iter().any(|stack| stack.label.parse::<f64>().is_ok());
                if is_numeric {
                    stacks = with_gaps(stacks);
                } else {
                    stacks.sort_by_key(|stack| std::cmp::Reverse(stack.copies()));
                }
                let name = field.name.clone();
                let role = field.role;
                let field = field.id.clone();
                spreads.push(Spread { field, name, bars, stacks, is_numeric, role });
            }
        }
        let dealer = Dealer::new(deck, cards, None, None).ok();
        let ruleset = games::ruleset(&cards.game);
        let checked =
            ruleset.as_ref().and_then(|ruleset| ruleset.description().checked_field.as_deref());
        let check_succeeds = checked
            .and_then(|field| cards.column(field))
            .zip(dealer.as_ref())
            .map(|(column, dealer)| {
                let mut colours = BTreeMap::<_, f64>::new();
                for card in &dealer.cards {
                    *colours
                        .entry(card.row.map(|row| cards.cell(row, column)).and_then(Cell::value))
                        .or_default() += f64::from(card.copies);
                }
                let total: f64 = colours.values().sum();
                colours
                    .iter()
                    .filter(|(colour, _)| colour.is_some())
                    .map(|(_, copies)| (copies / total).powi(2))
                    .sum()
            });
        Self {
            spreads,
            mulligan_rate: dealer.as_ref().and_then(Odds::mulligan_rate),
            check_succeeds,
        }
    }
}
