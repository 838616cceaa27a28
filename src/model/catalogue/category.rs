//! Values as cards are grouped and sorted by them.

use std::cmp::Ordering;

use super::{Catalogue, Column, Row};
use crate::model::{Cell, Choice, Field, FieldKind, Game, Label, Role, fold};

/// A value in the order that people expect: numbers by size, then words, then nothing.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Number { thousandths: i64, folded: String },
    Words(String),
    Nothing,
}

impl SortKey {
    pub fn of(value: &str) -> Self {
        match leading_number(value) {
            Some(number) => {
                Self::Number { thousandths: (number * 1000.0) as i64, folded: fold(value) }
            }
            None if matches!(value, "" | "?") => Self::Nothing,
            None => Self::Words(fold(value)),
        }
    }

    /// For names that end in a number, such as "Box 2" and "Box 10".
    pub fn by_last_number(name: &str) -> (Self, Self) {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = if stem.len() == name.len() { "0" } else { &name[stem.len()..] };
        (Self::of(stem), Self::of(number))
    }

    /// The other way round, but still with nothing last.
    pub fn cmp_descending(&self, other: &Self) -> Ordering {
        (*self == Self::Nothing).cmp(&(*other == Self::Nothing)).then_with(|| other.cmp(self))
    }
}

fn leading_number(value: &str) -> Option<f64> {
    let is_part =
        |(at, c): &(usize, char)| c.is_ascii_digit() || *c == '.' || *c == '-' && *at == 0;
    let end = value.char_indices().find(|next| !is_part(next)).map_or(value.len(), |(at, _)| at);
    value[..end].parse().ok()
}

/// "Creature", of "Creature - Owl".
pub fn main_type(value: &str) -> &str {
    let before = |(at, dash): (usize, &str)| {
        value[..at].strip_suffix(' ').filter(|_| value[at + dash.len()..].starts_with(' '))
    };
    value.match_indices(['-', '—', '–']).find_map(before).unwrap_or(value)
}

impl Field {
    /// A value as a number. A cost of `3Q` is three, and one of `wing+wing` is two.
    pub fn amount(&self, value: &str) -> Option<f64> {
        match (self.role, self.kind) {
            (Some(Role::Cost), FieldKind::List) => {
                Some(value.split('+').map(|pip| leading_number(pip).unwrap_or(1.0)).sum())
            }
            (Some(Role::Cost), _) => leading_number(value),
            _ => value.parse().ok(),
        }
    }
}

impl Catalogue {
    /// The first few main types, or other values, that the cards have in a column.
    fn kinds(&self, column: Column) -> &[String] {
        const MOST_KINDS: usize = 64;
        self.columns[column.0].kinds.get_or_init(|| {
            let mut kinds = Vec::new();
            let values = self.rows().filter_map(|row| Cell::read(self.stored(row, column)).value());
            for kind in values.map(main_type) {
                if kinds.len() < MOST_KINDS && !kinds.iter().any(|known| known == kind) {
                    kinds.push(kind.to_owned());
                }
            }
            kinds
        })
    }

    /// A small number for a value, by which to draw it: its place among those declared or else, since
    /// the first few must differ, among those that the cards use.
    pub fn ordinal(&self, column: Column, value: &str) -> usize {
        let declared =
            |value| self.field(column).values.iter().position(|choice| choice.id == value);
        let used = || self.kinds(column).iter().position(|kind| kind == main_type(value));
        declared(value).or_else(|| declared(main_type(value))).or_else(used).unwrap_or(value.len())
    }

    /// Changes a copy of its game so that a few of its cards are drawn as they are among all.
    pub fn declare_kinds(&self, game: &mut Game) {
        let is_drawn =
            |field: &&mut Field| matches!(field.role, Some(Role::Type | Role::Suit | Role::Colour));
        for field in game.fields.iter_mut().filter(is_drawn).filter(|field| field.values.is_empty())
        {
            let kinds = self.column(&field.id).map_or(&[][..], |column| self.kinds(column));
            field.values = kinds
                .iter()
                .map(|kind| Choice {
                    id: kind.clone(),
                    name: Label::new(kind),
                    aliases: Vec::new(),
                })
                .collect();
        }
    }

    /// The heading under which a card goes when cards are grouped by this field; empty for none.
    pub fn category(&self, row: Row, column: Column) -> String {
        let field = self.field(column);
        let stored = Cell::read(self.stored(row, column)).value();
        match field.role {
            Some(Role::Type) => main_type(&self.show(row, column)).to_owned(),
            Some(Role::Cost) if let Some(amount) = stored.and_then(|cost| field.amount(cost)) => {
                amount.to_string()
            }
            _ => self.display(row, column),
        }
    }

    /// As [`Self::show`], with a name in the reader's language and a set by its name.
    pub fn display(&self, row: Row, column: Column) -> String {
        match column {
            Column::NAME => self.title(row).to_string(),
            Column::SET => self.game.set_name(self.set(row)).to_owned(),
            _ => self.show(row, column),
        }
    }

    pub fn sort_key(&self, row: Row, column: Column) -> SortKey {
        match self.field(column).role {
            Some(Role::Cost) => SortKey::of(&self.category(row, column)),
            _ => SortKey::of(&self.display(row, column)),
        }
    }

    /// The fields that have values to count, rather than prose or names. Cost and type lead.
    pub fn countable_columns(&self) -> Vec<Column> {
        let is_countable = |&column: &Column| {
            let field = self.field(column);
            ![Column::NAME, Column::NUMBER].contains(&column)
                && field.kind != FieldKind::LongText
                && !field.defaults_to_name
                && !field
                    .role
                    .is_some_and(|role| role == Role::Text || Role::OTHER_NAMES.contains(&role))
        };
        let mut columns: Vec<_> = self.columns().filter(is_countable).collect();
        columns.sort_by_key(|&column| match self.field(column).role {
            Some(Role::Cost) => 0,
            Some(Role::Type) => 1,
            Some(Role::Suit | Role::Colour) => 2,
            _ if column == Column::SET => 4,
            _ => 3,
        });
        columns
    }

    /// The codes of the sets that have cards, in the order of their names.
    pub fn set_codes(&self) -> Vec<String> {
        let codes: std::collections::BTreeSet<_> =
            self.rows().map(|row| self.set(row)).filter(|code| !code.is_empty()).collect();
        let mut codes: Vec<_> = codes.into_iter().map(str::to_owned).collect();
        codes.sort_by_cached_key(|code| SortKey::of(self.game.set_name(code)));
        codes
    }

    /// Marks such as `{dra}` and `[Q]` that stand for symbols in the cards' values, in order.
    pub fn symbols(&self) -> Vec<String> {
        const LONGEST: usize = 16;
        let mut found: std::collections::BTreeSet<_> =
            self.game.symbols.keys().map(String::as_str).collect();
        let is_printed = |&column: &Column| {
            column != Column::NAME && self.field(column).role != Some(Role::Effect)
        };
        for column in self.columns().filter(is_printed) {
            for value in self.rows().map(|row| self.stored(row, column)) {
                let marks = value.match_indices(['{', '[']).filter_map(|(start, _)| {
                    Some(&value[start..=start + value[start..].find(['}', ']'])?])
                });
                found.extend(
                    marks.filter(|mark| (3..=LONGEST).contains(&mark.len()) && !mark.contains(' ')),
                );
            }
        }
        found.into_iter().map(str::to_owned).collect()
    }
}
