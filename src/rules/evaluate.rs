//! Whether a rule holds for a deck and, if not, by how much and because of which cards.

use std::collections::{BTreeMap, BTreeSet};

use super::amount::{Amount, Fraction, fraction};
use super::expression::{
    CardSelection, Condition, GroupBy, NumberExpression, Operation, Relation, Scope, Sections,
    ValueSet,
};
use crate::model::{Catalogue, Cell, Column, Deck, FieldKind, Role, Row};
use crate::query::Truth;

/// A deck line with its card looked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResolvedLine {
    /// One bit, or none for a section that the game lacks.
    pub section: Sections,
    pub row: Option<Row>,
    pub quantity: u32,
}

impl ResolvedLine {
    /// One entry for each line, in order.
    pub fn all(deck: &Deck, cards: &Catalogue) -> Vec<Self> {
        let bit = |id: &str| cards.game.section_index(id).map_or(0, |at| 1 << at);
        deck.lines
            .iter()
            .map(|line| Self {
                section: bit(&line.section),
                row: line.row(cards),
                quantity: line.quantity,
            })
            .collect()
    }
}

/// One way in which a rule is broken.
#[derive(Debug, Clone, Default)]
pub struct Violation {
    /// What was found, how it should relate to what was required, and that.
    pub numbers: Option<(Amount, Relation, Amount)>,
    /// What the enclosing `each` was looking at.
    pub group: Option<CardsInGroup>,
    /// The positions of the entries involved.
    pub entries: Vec<usize>,
    /// How many cards the sections in question hold.
    pub size: u32,
}

#[derive(Debug, Clone)]
pub enum CardsInGroup {
    Like(Row, Vec<Column>),
    Value(Column, String),
}

impl Violation {
    /// How far the deck is from mending this; always above zero.
    pub fn distance(&self) -> f64 {
        match self.numbers {
            Some((actual, Relation::AtLeast | Relation::AtMost | Relation::Exactly, required)) => {
                (actual.least() - required.least()).abs().max(0.01)
            }
            Some((actual, _, required)) => (actual.least() - required.least()).abs() + 1.0,
            None => 1.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct RuleEvaluator<'a> {
    cards: &'a Catalogue,
    entries: &'a [ResolvedLine],
    these: &'a [usize],
    /// Entries that may belong to that group too, for all that is known of them.
    maybe: &'a [usize],
}

impl<'a> RuleEvaluator<'a> {
    pub fn new(cards: &'a Catalogue, entries: &'a [ResolvedLine]) -> Self {
        Self { cards, entries, these: &[], maybe: &[] }
    }

    /// Adds to `misses` only when the answer is no.
    pub fn holds(self, condition: &Condition, misses: &mut Vec<Violation>) -> Truth {
        let quietly = |condition| self.holds(condition, &mut Vec::new());
        let mut or_miss = |truth| {
            if truth == Truth::No {
                misses.push(Violation { entries: self.these.to_vec(), ..Violation::default() });
            }
            truth
        };
        match condition {
            Condition::Not(inner) => or_miss(!quietly(inner)),
            Condition::Subset(part, whole) => {
                or_miss(self.relate(part, whole, |a, b| a.is_subset(b)))
            }
            Condition::Overlaps(one, other) => {
                or_miss(self.relate(one, other, |a, b| !a.is_disjoint(b)))
            }
            Condition::Compare(left, relation, right) => {
                self.compare(left, *relation, right, misses)
            }
            Condition::And(parts) => {
                parts.iter().map(|part| self.holds(part, misses)).min().unwrap_or(Truth::Yes)
            }
            Condition::Or(parts) => {
                let mut tries: Vec<_> = parts.iter().map(|_| Vec::new()).collect();
                let truth = parts
                    .iter()
                    .zip(&mut tries)
                    .map(|(part, misses)| self.holds(part, misses))
                    .max();
                let distance =
                    |misses: &Vec<Violation>| misses.iter().map(Violation::distance).sum::<f64>();
                if truth == Some(Truth::No) {
                    misses.extend(
                        tries
                            .into_iter()
                            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                            .unwrap_or_default(),
                    );
                }
                truth.unwrap_or(Truth::Yes)
            }
            Condition::When(premise, body) => match quietly(premise) {
                Truth::No => Truth::Yes,
                Truth::Unknown => quietly(body).max(Truth::Unknown),
                Truth::Yes => self.holds(body, misses),
            },
            Condition::Each(cards, grouping, body) => self.each(cards, grouping, body, misses),
        }
    }

    fn compare(
        self,
        left: &NumberExpression,
        relation: Relation,
        right: &NumberExpression,
        misses: &mut Vec<Violation>,
    ) -> Truth {
        let actual = self.amount(left);
        let required = self.amount(right);
        let truth = actual.is(relation, required);
        if truth == Truth::No {
            let mut entries = self.these.to_vec();
            let mut size = 0;
            if let Some(cards) = subject(left) {
                let whole_section = cards.filter.is_empty()
                    && matches!(
                        (left, &cards.scope),
                        (NumberExpression::Count(_), Scope::Sections(_))
                    );
                entries = if whole_section { Vec::new() } else { self.select(cards).0 };
                size = self.copies(&self.scope(&cards.scope).0) as u32;
            }
            misses.push(Violation {
                numbers: Some((actual, relation, required)),
                group: None,
                entries,
                size,
            });
        }
        truth
    }

    fn each(
        self,
        cards: &CardSelection,
        grouping: &GroupBy,
        body: &Condition,
        misses: &mut Vec<Violation>,
    ) -> Truth {
        let (sure, mut unsure) = self.select(cards);
        let groups: Vec<(Option<&String>, Vec<usize>)> = match grouping {
            GroupBy::By(keys) => self
                .group(&sure, keys, &mut unsure)
                .into_values()
                .map(|group| (None, group))
                .collect(),
            GroupBy::Domain(column, values) => {
                unsure.extend(sure.iter().filter(|&&at| self.values(at, *column).is_none()));
                let has = |at: usize, value: &str| {
                    self.values(at, *column).is_some_and(|held| held.contains(&value))
                };
                values
                    .iter()
                    .map(|value| {
                        (Some(value), sure.iter().copied().filter(|&at| has(at, value)).collect())
                    })
                    .collect()
            }
        };
        let mut truth = if unsure.is_empty() { Truth::Yes } else { Truth::Unknown };
        for (value, these) in &groups {
            let before = misses.len();
            truth = truth.min(RuleEvaluator { these, maybe: &unsure, ..self }.holds(body, misses));
            for miss in misses[before..].iter_mut().filter(|miss| miss.group.is_none()) {
                miss.group = match grouping {
                    GroupBy::By(keys) => {
                        self.entries[these[0]].row.map(|row| CardsInGroup::Like(row, keys.clone()))
                    }
                    GroupBy::Domain(column, _) => {
                        value.map(|value| CardsInGroup::Value(*column, value.clone()))
                    }
                };
            }
        }
        truth
    }

    /// Groups entries by their keys. Those with an unknown key go to `unsure`, and those with no
    /// value in any key are in no group.
    fn group(
        self,
        entries: &[usize],
        keys: &[Column],
        unsure: &mut Vec<usize>,
    ) -> BTreeMap<Vec<&'a str>, Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &at in entries {
            let key = keys.iter().map(|&key| match self.cell(at, key) {
                Cell::Unknown => None,
                cell => Some(cell.value().unwrap_or_default()),
            });
            match key.collect::<Option<Vec<_>>>() {
                None => unsure.push(at),
                Some(key) if key.iter().all(|value| value.is_empty()) => {}
                Some(key) => groups.entry(key).or_default().push(at),
            }
        }
        groups
    }

    pub fn amount(self, number: &NumberExpression) -> Amount {
        match number {
            NumberExpression::Constant(value) => Amount::exactly(*value),
            NumberExpression::Count(cards) => {
                let (sure, unsure) = self.select(cards);
                Amount::counted(self.copies(&sure), self.copies(&unsure))
            }
            NumberExpression::Sum(cards, column) => {
                self.numbers(cards, *column).map_or(Amount::Unknown, |numbers| {
                    let each = numbers
                        .into_iter()
                        .map(|(value, copies)| Amount::exactly(value * i128::from(copies)));
                    each.fold(Amount::counted(0, 0), |sum, value| {
                        sum.combine(Operation::Add, value)
                    })
                })
            }
            NumberExpression::Min(cards, column) | NumberExpression::Max(cards, column) => {
                self.numbers(cards, *column).map_or(Amount::Unknown, |numbers| {
                    let values = numbers.into_iter().map(|(value, _)| value);
                    let extreme = if matches!(number, NumberExpression::Min(..)) {
                        values.min()
                    } else {
                        values.max()
                    };
                    extreme.map_or(Amount::Nothing, Amount::exactly)
                })
            }
            NumberExpression::Distinct(cards, keys) => match keys[..] {
                [column] if self.cards.field(column).kind == FieldKind::List => {
                    self.size(&ValueSet::Values(cards.clone(), column))
                }
                _ => {
                    let (sure, mut unsure) = self.select(cards);
                    Amount::counted(self.group(&sure, keys, &mut unsure).len(), unsure.len())
                }
            },
            NumberExpression::Size(set) => self.size(set),
            NumberExpression::Limit(default) => {
                let own = self
                    .cards
                    .column_with(Role::Limit)
                    .zip(self.these.first())
                    .map(|(column, &at)| self.cell(at, column));
                match own {
                    Some(Cell::Unknown) => Amount::Unknown,
                    Some(Cell::Value("any")) => Amount::Nothing,
                    Some(Cell::Value(limit)) => {
                        fraction(limit).map_or(Amount::Unknown, Amount::exactly)
                    }
                    Some(Cell::None) | None => self.amount(default),
                }
            }
            NumberExpression::Floor(inner) => self.amount(inner).map(Fraction::floor),
            NumberExpression::Ceil(inner) => self.amount(inner).map(Fraction::ceil),
            NumberExpression::Arithmetic(left, operation, right) => {
                self.amount(left).combine(*operation, self.amount(right))
            }
        }
    }

    fn size(self, set: &ValueSet) -> Amount {
        match set {
            ValueSet::Common(cards, _) if self.select(cards) == Default::default() => {
                Amount::Nothing
            }
            _ => self.set(set).map_or(Amount::Unknown, |values| Amount::counted(values.len(), 0)),
        }
    }

    /// Each card's number with its copies, passing over words such as "X"; `None` if one is unknown.
    fn numbers(self, cards: &CardSelection, column: Column) -> Option<Vec<(Fraction, u32)>> {
        let (sure, unsure) = self.select(cards);
        let is_vague = |&at: &usize| is_vague_number(self.cell(at, column));
        let known = unsure.is_empty() && !sure.iter().any(is_vague);
        let number = |at: usize| {
            Some((fraction(self.cell(at, column).value()?)?, self.entries[at].quantity))
        };
        known.then(|| sure.into_iter().filter_map(number).collect())
    }

    fn relate(
        self,
        one: &ValueSet,
        other: &ValueSet,
        test: fn(&BTreeSet<String>, &BTreeSet<String>) -> bool,
    ) -> Truth {
        self.set(one)
            .zip(self.set(other))
            .map_or(Truth::Unknown, |(one, other)| test(&one, &other).into())
    }

    fn set(self, set: &ValueSet) -> Option<BTreeSet<String>> {
        let (cards, column) = match set {
            ValueSet::Listed(values) => return Some(values.iter().cloned().collect()),
            ValueSet::Values(cards, column) | ValueSet::Common(cards, column) => (cards, *column),
        };
        let (sure, unsure) = self.select(cards);
        let each = sure
            .into_iter()
            .map(|at| self.values(at, column).map(BTreeSet::from_iter))
            .collect::<Option<Vec<_>>>()?;
        let joined = each
            .into_iter()
            .reduce(|a, b| if matches!(set, ValueSet::Common(..)) { &a & &b } else { &a | &b });
        unsure
            .is_empty()
            .then(|| joined.unwrap_or_default().into_iter().map(str::to_owned).collect())
    }

    fn cell(self, at: usize, column: Column) -> Cell<'a> {
        self.entries[at].row.map_or(Cell::Unknown, |row| self.cards.cell(row, column))
    }

    fn values(self, at: usize, column: Column) -> Option<Vec<&'a str>> {
        match self.cell(at, column) {
            Cell::Unknown => None,
            Cell::Value(list) if self.cards.field(column).kind == FieldKind::List => {
                Some(list.split('+').collect())
            }
            cell => Some(cell.value().into_iter().collect()),
        }
    }

    fn copies(self, entries: &[usize]) -> usize {
        entries.iter().map(|&at| self.entries[at].quantity as usize).sum()
    }

    /// The entries that surely belong, and those that might.
    fn select(self, cards: &CardSelection) -> (Vec<usize>, Vec<usize>) {
        let scope = self.scope(&cards.scope);
        if cards.filter.is_empty() {
            return scope;
        }
        narrow(scope, |at| {
            self.entries[at]
                .row
                .map_or(Truth::Unknown, |row| cards.filter.test(self.cards, row, &[]))
        })
    }

    fn scope(self, scope: &Scope) -> (Vec<usize>, Vec<usize>) {
        match scope {
            Scope::These => (self.these.to_vec(), self.maybe.to_vec()),
            Scope::Sections(sections) => (
                (0..self.entries.len())
                    .filter(|&at| self.entries[at].section & sections != 0)
                    .collect(),
                Vec::new(),
            ),
            Scope::Outside(inner, column, set) => {
                let set = self.set(set);
                narrow(self.scope(inner), |at| match (self.values(at, *column), &set) {
                    (Some(values), Some(set)) => (!values.is_empty()
                        && values.iter().all(|value| !set.contains(*value)))
                    .into(),
                    _ => Truth::Unknown,
                })
            }
        }
    }
}

/// Unknown, or like `1,200`, which may be a little or a lot.
pub(super) fn is_vague_number(cell: Cell) -> bool {
    match cell {
        Cell::Value(value) => value.contains(',') && fraction(&value.replace(',', "")).is_some(),
        cell => cell == Cell::Unknown,
    }
}

fn narrow(
    (mut sure, mut unsure): (Vec<usize>, Vec<usize>),
    test: impl Fn(usize) -> Truth,
) -> (Vec<usize>, Vec<usize>) {
    unsure.retain(|&at| test(at) != Truth::No);
    sure.retain(|&at| {
        let truth = test(at);
        if truth == Truth::Unknown {
            unsure.push(at);
        }
        truth == Truth::Yes
    });
    (sure, unsure)
}

/// The cards that a number is about, for naming them in a fault.
fn subject(number: &NumberExpression) -> Option<&CardSelection> {
    match number {
        NumberExpression::Count(cards)
        | NumberExpression::Sum(cards, _)
        | NumberExpression::Min(cards, _)
        | NumberExpression::Max(cards, _)
        | NumberExpression::Distinct(cards, _)
        | NumberExpression::Size(ValueSet::Values(cards, _) | ValueSet::Common(cards, _)) => {
            Some(cards)
        }
        NumberExpression::Floor(inner) | NumberExpression::Ceil(inner) => subject(inner),
        NumberExpression::Arithmetic(left, _, right) => subject(left).or_else(|| subject(right)),
        NumberExpression::Constant(_)
        | NumberExpression::Limit(_)
        | NumberExpression::Size(ValueSet::Listed(_)) => None,
    }
}
