//! Different cards that have one name.

use std::collections::HashSet;

use super::{Catalogue, Row};
use crate::model::{CardRef, Role, Text, msg, tr};

const MOST_NAMESAKES: usize = 20;

impl Catalogue {
    /// One printing of each different card that these words could mean, if they could mean several.
    /// Reprints may be reworded, so between sets a different text alone does not tell cards apart.
    pub fn namesakes(&self, asked: &CardRef) -> Vec<Row> {
        let named = self.named(&asked.name);
        if named.len() < 2 || self.with_source_id(asked, named).is_some() {
            return Vec::new();
        }
        let differ = |a: Row, b: Row| {
            let differ_in = |role| {
                self.column_with(role).is_some_and(|column| {
                    let values = self.cell(a, column).value().zip(self.cell(b, column).value());
                    values.is_some_and(|(a, b)| a != b)
                })
            };
            self.card_id(a) != self.card_id(b)
                || differ_in(Role::Type)
                || differ_in(Role::Text) && differ_in(Role::Cost)
                || self.set(a) == self.set(b) && (differ_in(Role::Text) || differ_in(Role::Cost))
        };
        let is_asked_for = |row: Row| self.has_set(row, asked) && self.has_number(row, asked);
        let is_any_asked_for = named.iter().copied().any(is_asked_for)
            || self.resolve(asked).is_some_and(|found| found.doubt.is_none());
        let mut different = Vec::new();
        for &row in named {
            if (is_asked_for(row) || !is_any_asked_for)
                && different.len() < MOST_NAMESAKES
                && different.iter().all(|&other| differ(other, row))
            {
                different.push(row);
            }
        }
        if different.len() > 1 { different } else { Vec::new() }
    }

    /// "61 · First Set". Printings that agree in both are told apart by a field, or else by their order.
    pub fn printing_label(&self, row: Row) -> String {
        const LONGEST_VALUE: usize = 20;
        let place = |row| (self.set(row), self.number(row));
        let label = self.game.printing_label(self.set(row), self.number(row));
        let twins: Vec<_> =
            self.reprints(row).iter().filter(|&&other| place(other) == place(row)).collect();
        if twins.len() < 2 {
            return label;
        }
        let telling = self.columns().find(|&column| {
            let values: HashSet<_> = twins.iter().map(|&&twin| self.stored(twin, column)).collect();
            values.len() == twins.len()
                && values.iter().all(|value| (1..=LONGEST_VALUE).contains(&value.len()))
        });
        let mark = match telling {
            Some(column) => format!("{} {}", self.field(column).name, self.show(row, column)),
            None => tr!("card.variant", n = twins.iter().filter(|&&&twin| twin <= row).count()),
        };
        if label.is_empty() { mark } else { format!("{mark} · {label}") }
    }

    /// How a list asks for this very printing, with its type: “Tin Knight (FL) 28” (Hero).
    pub fn telling_label(&self, row: Row) -> Text {
        let card = self.reference(row);
        let needs_id =
            !self.namesakes(&CardRef { source_id: String::new(), ..card.clone() }).is_empty();
        let spelling = if needs_id && !card.source_id.is_empty() {
            format!("{} {{{}}}", card.label(), card.source_id)
        } else {
            card.label()
        };
        match self.column_with(Role::Type).map(|column| self.show(row, column)) {
            Some(kind) if !kind.is_empty() => msg!("card.of-type", card = spelling, kind = kind),
            _ => msg!("card.quoted", card = spelling),
        }
    }

    /// Tells that a name could mean any of `namesakes`, and which was taken.
    pub fn explain_namesakes(&self, asked: &CardRef, namesakes: &[Row]) -> Text {
        let taken = self.resolve(asked).map(|found| found.row);
        let others = namesakes.iter().filter(|&&row| Some(row) != taken);
        msg!(
            "card.namesakes",
            card = asked.label(),
            taken = Text::list(taken.map(|row| self.telling_label(row))),
            others = Text::list(others.map(|&row| self.telling_label(row)))
        )
    }
}
