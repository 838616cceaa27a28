//! The parsed form of a rule.

use super::amount::Fraction;
pub use super::amount::{Operation, Relation};
use crate::model::Column;
use crate::query::Query;

/// A set of a game's sections, one bit each.
pub type Sections = u32;

#[derive(Debug, Clone)]
pub enum Scope {
    Sections(Sections),
    /// The group that the enclosing `each` is looking at.
    These,
    /// The cards that have a value in this field, but none of these values.
    Outside(Box<Scope>, Column, Box<Set>),
}

/// Some of a deck's cards.
#[derive(Debug, Clone)]
pub struct Cards {
    pub scope: Scope,
    pub filter: Query,
}

#[derive(Debug, Clone)]
pub enum Number {
    Constant(Fraction),
    Count(Cards),
    Sum(Cards, Column),
    Min(Cards, Column),
    Max(Cards, Column),
    Distinct(Cards, Vec<Column>),
    Size(Set),
    /// The card's own copy limit, or else this one.
    Limit(Box<Number>),
    Floor(Box<Number>),
    Ceil(Box<Number>),
    Arithmetic(Box<Number>, Operation, Box<Number>),
}

#[derive(Debug, Clone)]
pub enum Set {
    Listed(Vec<String>),
    /// Every value that some card has.
    Values(Cards, Column),
    /// The values that all the cards have.
    Common(Cards, Column),
}

impl Set {
    pub fn column(&self) -> Option<Column> {
        match self {
            Self::Listed(_) => None,
            Self::Values(_, column) | Self::Common(_, column) => Some(*column),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Condition {
    Compare(Number, Relation, Number),
    Subset(Set, Set),
    Overlaps(Set, Set),
    Each(Cards, Grouping, Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Not(Box<Condition>),
    When(Box<Condition>, Box<Condition>),
}

#[derive(Debug, Clone)]
pub enum Grouping {
    /// One group for each combination of these fields that the deck has.
    By(Vec<Column>),
    /// One group for each listed value, whether the deck has it or not.
    Domain(Column, Vec<String>),
}

/// Everything that a rule reads of a card. Cards alike in all of it are interchangeable.
#[derive(Debug, Clone, Default)]
pub struct Reads {
    pub queries: Vec<Query>,
    pub columns: Vec<Column>,
    /// Those of the columns whose very values matter, and not only which cards share one.
    pub compared: Vec<Column>,
}
