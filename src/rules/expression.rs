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
    Outside(Box<Scope>, Column, Box<ValueSet>),
}

/// Some of a deck's cards.
#[derive(Debug, Clone)]
pub struct CardSelection {
    pub scope: Scope,
    pub filter: Query,
}

#[derive(Debug, Clone)]
pub enum NumberExpression {
    Constant(Fraction),
    Count(CardSelection),
    Sum(CardSelection, Column),
    Min(CardSelection, Column),
    Max(CardSelection, Column),
    Distinct(CardSelection, Vec<Column>),
    Size(ValueSet),
    /// The card's own copy limit, or else this one.
    Limit(Box<NumberExpression>),
    Floor(Box<NumberExpression>),
    Ceil(Box<NumberExpression>),
    Arithmetic(Box<NumberExpression>, Operation, Box<NumberExpression>),
}

#[derive(Debug, Clone)]
pub enum ValueSet {
    Listed(Vec<String>),
    /// Every value that some card has.
    Values(CardSelection, Column),
    /// The values that all the cards have.
    Common(CardSelection, Column),
}

impl ValueSet {
    pub fn column(&self) -> Option<Column> {
        match self {
            Self::Listed(_) => None,
            Self::Values(_, column) | Self::Common(_, column) => Some(*column),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Condition {
    Compare(NumberExpression, Relation, NumberExpression),
    Subset(ValueSet, ValueSet),
    Overlaps(ValueSet, ValueSet),
    Each(CardSelection, GroupBy, Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Not(Box<Condition>),
    When(Box<Condition>, Box<Condition>),
}

#[derive(Debug, Clone)]
pub enum GroupBy {
    /// One group for each combination of these fields that the deck has.
    By(Vec<Column>),
    /// One group for each listed value, whether the deck has it or not.
    Domain(Column, Vec<String>),
}

/// Everything that a rule reads of a card. Cards alike in all of it are interchangeable.
#[derive(Debug, Clone, Default)]
pub struct RuleInputs {
    pub queries: Vec<Query>,
    pub columns: Vec<Column>,
    /// Those of the columns whose very values matter, and not only which cards share one.
    pub compared: Vec<Column>,
}
