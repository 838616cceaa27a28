//! A compiled query, and what it says of one printing.

use std::cmp::Ordering;

use memchr::memmem::Finder;

use super::holdings::CopiesTest;
use crate::model::{Catalogue, Cell, Column, FieldKind, Role, Row};

/// The answer to a question about cards, some of whose values may be unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    Unknown,
    Yes,
}

impl From<bool> for Truth {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl std::ops::Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Unknown => Self::Unknown,
            Self::Yes => Self::No,
        }
    }
}

/// A query, compiled for the columns of one game.
#[derive(Debug, Clone, Default)]
pub struct Query(pub(super) Option<QueryNode>);

#[derive(Debug, Clone)]
pub(super) enum QueryNode {
    All(Vec<QueryNode>),
    Any(Vec<QueryNode>),
    Not(Box<QueryNode>),
    Word(Word),
    /// A quoted phrase within any of the card's names.
    Phrase(String),
    Field(Column, Test),
    Owned(Bound),
    Unofficial,
    Token,
    /// About the copies of a holding, and not their card.
    Copies(CopiesTest),
}

#[derive(Debug, Clone)]
pub(super) enum Test {
    Contains(Box<Finder<'static>>),
    /// It contains this, and not as part of a longer word.
    HasWord(Box<Finder<'static>>),
    Equals(String),
    /// One of a list's values is this.
    Holds(String),
    Number(Bound),
    /// What a cost comes to.
    Amount(Bound),
    IsNone,
    IsUnknown,
}

impl Test {
    /// `field:value` in a field of free words. If some card has the value as a whole word, only that
    /// word is meant: `common` is not `uncommon`.
    pub fn word_or_part(value: &str, column: Column, cards: &Catalogue) -> Self {
        let finder = Box::new(Finder::new(value).into_owned());
        let field = cards.field(column);
        let is_prose = field.kind == FieldKind::LongText
            || matches!(field.role, Some(Role::Text | Role::TextJa | Role::Effect));
        let mut values = cards.rows().filter_map(|row| cards.cell(row, column).value());
        if !is_prose && values.any(|value| has_word(value, &finder)) {
            Self::HasWord(finder)
        } else {
            Self::Contains(finder)
        }
    }
}

pub(super) fn has_word(text: &str, word: &Finder) -> bool {
    let is_within_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    word.find_iter(text.as_bytes())
        .any(|at| !is_within_word(at) && !is_within_word(at + word.needle().len()))
}

/// Holds for numbers whose ordering against `value` is one of `accepts`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bound {
    pub value: f64,
    pub accepts: &'static [Ordering],
}

impl Bound {
    fn holds(self, number: f64) -> bool {
        number.partial_cmp(&self.value).is_some_and(|order| self.accepts.contains(&order))
    }
}

/// A bare word: its letters must come in order within one of the card's names.
#[derive(Debug, Clone)]
pub(super) struct Word {
    pub text: String,
    pub mask: u64,
}

impl Word {
    #[inline]
    fn matches(&self, key: &str, mask: u64) -> bool {
        if self.mask & !mask != 0 {
            return false;
        }
        if self.text.is_ascii() {
            in_order(self.text.as_bytes(), key.bytes(), b'\n')
        } else {
            in_order(&self.text.chars().collect::<Vec<_>>(), key.chars(), '\n')
        }
    }
}

#[inline]
fn in_order<T: PartialEq + Copy>(
    wanted: &[T],
    mut names: impl Iterator<Item = T>,
    separator: T,
) -> bool {
    let mut found = 0;
    wanted.is_empty()
        || names.any(|next| {
            found = if next == separator { 0 } else { found + usize::from(next == wanted[found]) };
            found == wanted.len()
        })
}

impl Query {
    /// `owned` holds the copies owned of each row, and may be empty where that has no meaning.
    #[inline]
    pub fn test(&self, cards: &Catalogue, row: Row, owned: &[u32]) -> Truth {
        self.0.as_ref().map_or(Truth::Yes, |node| node.test(cards, row, owned))
    }

    pub fn matches(&self, cards: &Catalogue, row: Row) -> bool {
        self.test(cards, row, &[]) == Truth::Yes
    }

    pub fn negated(self) -> Self {
        Self(Some(QueryNode::Not(Box::new(self.0.unwrap_or(QueryNode::All(Vec::new()))))))
    }

    /// Whether what it matches depends on the collection.
    pub fn counts_copies(&self) -> bool {
        self.leaves().iter().any(|node| matches!(node, QueryNode::Owned(_)))
    }

    /// Whether it could mean something else, had it been read with more of the game's cards.
    pub fn needs_whole_catalogue(&self) -> bool {
        self.leaves().iter().any(|node| matches!(node, QueryNode::Field(_, Test::Contains(_))))
    }

    /// Its words and tests, however they are joined.
    pub(super) fn leaves(&self) -> Vec<&QueryNode> {
        let mut leaves = Vec::new();
        let mut waiting = Vec::from_iter(&self.0);
        while let Some(node) = waiting.pop() {
            match node {
                QueryNode::All(parts) | QueryNode::Any(parts) => waiting.extend(parts.iter().rev()),
                QueryNode::Not(inner) => waiting.push(inner),
                leaf => leaves.push(leaf),
            }
        }
        leaves
    }

    /// Whether this is the empty query, which every card matches.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

/// Stops at the first part whose answer is `settles`.
#[inline]
pub(super) fn first_to_settle(
    parts: &[QueryNode],
    settles: Truth,
    test: impl Fn(&QueryNode) -> Truth,
) -> Truth {
    let mut answer = !settles;
    for part in parts {
        match test(part) {
            Truth::Unknown => answer = Truth::Unknown,
            truth if truth == settles => return settles,
            _ => {}
        }
    }
    answer
}

impl QueryNode {
    pub(super) fn test(&self, cards: &Catalogue, row: Row, owned: &[u32]) -> Truth {
        let until = |parts: &[Self], settles| {
            first_to_settle(parts, settles, |part| part.test(cards, row, owned))
        };
        match self {
            Self::All(parts) => until(parts, Truth::No),
            Self::Any(parts) => until(parts, Truth::Yes),
            Self::Not(inner) => !inner.test(cards, row, owned),
            Self::Word(word) => {
                let (key, mask) = cards.search_key(row);
                word.matches(key, mask).into()
            }
            Self::Phrase(phrase) => cards.search_key(row).0.contains(phrase).into(),
            Self::Owned(bound) => {
                bound.holds(owned.get(row.index()).map_or(0.0, |&n| n.into())).into()
            }
            Self::Unofficial => cards.is_unofficial(row).into(),
            Self::Token => cards.is_token(row).into(),
            Self::Copies(_) => Truth::No,
            Self::Field(column, test) => match (cards.cell(row, *column), test) {
                (cell, Test::IsUnknown) => (cell == Cell::Unknown).into(),
                (Cell::Unknown, _) => Truth::Unknown,
                (cell, Test::IsNone) => (cell == Cell::None).into(),
                (Cell::None, _) => Truth::No,
                (Cell::Value(value), Test::Contains(part)) => {
                    part.find(value.as_bytes()).is_some().into()
                }
                (Cell::Value(value), Test::HasWord(word)) => has_word(value, word).into(),
                (Cell::Value(value), Test::Equals(whole)) => (value == whole).into(),
                (Cell::Value(value), Test::Holds(item)) => {
                    value.split('+').any(|one| one == item).into()
                }
                (Cell::Value(value), Test::Amount(bound)) => {
                    cards.field(*column).amount(value).is_some_and(|n| bound.holds(n)).into()
                }
                (Cell::Value(value), Test::Number(bound)) => {
                    value.parse().is_ok_and(|n| bound.holds(n)).into()
                }
            },
        }
    }
}
