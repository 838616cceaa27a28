//! Searching the collection: tests of the copies, among tests of their cards.

use std::cmp::Ordering;
use std::sync::Arc;

use memchr::memmem::Finder;

use super::filter::{Query, QueryNode, Truth, first_to_settle, has_word};
use super::parse::Operator;
use super::{Reach, quoted, search};
use crate::model::{
    Catalogue, Grade, Holding, HoldingField, Result, Row, Text, WordsInUse, fold, msg,
};

/// What a query calls each field. The first is the one that filters write.
const FIELD_NAMES: [(HoldingField, &[&str]); 5] = [
    (HoldingField::Location, &["location", "保管場所"]),
    (HoldingField::Condition, &["condition", "状態"]),
    (HoldingField::Finish, &["finish", "加工"]),
    (HoldingField::Language, &["language", "言語"]),
    (HoldingField::Borrower, &["lent", "borrower", "貸出先"]),
];

/// The fields of a holding that can be searched, each with its name in a query.
pub fn searchable_fields() -> impl Iterator<Item = (HoldingField, &'static str)> {
    FIELD_NAMES.into_iter().map(|(field, names)| (field, names[0]))
}

pub(super) fn field_named(typed: &str) -> Option<HoldingField> {
    let typed = fold(typed);
    FIELD_NAMES
        .into_iter()
        .find(|(_, names)| names.contains(&typed.as_str()))
        .map(|(field, _)| field)
}

/// The query for the holdings that have this very word or, if it is empty, none.
pub fn holding_term(field: HoldingField, word: &str) -> String {
    let name =
        searchable_fields().find(|known| known.0 == field).map_or(field.id(), |known| known.1);
    match word {
        "" => format!("{name}:none"),
        _ if is_keyword(&fold(word)) => format!("{name}=\"{word}\""),
        _ => format!("{name}={}", quoted(word)),
    }
}

const NONE: [&str; 3] = ["none", "no", "なし"];
const ANY: [&str; 3] = ["any", "yes", "あり"];

fn is_keyword(folded: &str) -> bool {
    NONE.contains(&folded) || ANY.contains(&folded)
}

#[derive(Debug, Clone)]
enum WordTest {
    None,
    Any,
    Is(String),
    HasWord(Box<Finder<'static>>),
    Contains(String),
    /// How the condition stands to this grade, with the better one the greater.
    Graded(Grade, &'static [Ordering]),
}

#[derive(Debug, Clone)]
pub(super) struct CopiesTest {
    field: HoldingField,
    test: WordTest,
}

impl CopiesTest {
    /// Fails with what was expected in place of the value.
    pub fn read(
        field: HoldingField,
        operator: Operator,
        value: &str,
        is_literal: bool,
        words: &WordsInUse,
    ) -> Result<Self, Text> {
        let grade = Grade::of(value).filter(|_| field == HoldingField::Condition);
        let value = field.comparable(value).into_owned();
        let test = match operator {
            _ if value.is_empty() => return Err(msg!("query.a-value")),
            Operator::Orders(accepts) => {
                WordTest::Graded(grade.ok_or_else(|| msg!("query.a-grade"))?, accepts)
            }
            _ if !is_literal && NONE.contains(&value.as_str()) => WordTest::None,
            _ if !is_literal && ANY.contains(&value.as_str()) => WordTest::Any,
            Operator::Has if grade.is_none() => {
                // The closest reading that some holding has: "Box 2" is not "Box 20", nor "Old Box 2".
                let word = Box::new(Finder::new(&value).into_owned());
                if words.comparable(field).any(|used| used == value) {
                    WordTest::Is(value)
                } else if words.comparable(field).any(|used| has_word(used, &word))
                    || value.ends_with(char::is_numeric)
                {
                    WordTest::HasWord(word)
                } else {
                    WordTest::Contains(value)
                }
            }
            _ => WordTest::Is(value),
        };
        Ok(Self { field, test })
    }

    pub fn asks_for_none(&self) -> bool {
        matches!(self.test, WordTest::None)
    }

    fn holds(&self, holding: &Holding) -> bool {
        let word = holding.word(self.field);
        match &self.test {
            WordTest::None => word.is_empty(),
            WordTest::Any => !word.is_empty(),
            WordTest::Is(value) => self.field.comparable(word) == *value,
            WordTest::HasWord(value) => has_word(&fold(word), value),
            WordTest::Contains(value) => fold(word).contains(value),
            WordTest::Graded(bound, accepts) => {
                Grade::of(word).is_some_and(|grade| accepts.contains(&bound.cmp(&grade)))
            }
        }
    }
}

impl QueryNode {
    fn is_about_copies(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::is_about_copies),
            Self::Not(inner) => inner.is_about_copies(),
            node => matches!(node, Self::Copies(_)),
        }
    }
}

/// Which holdings a query lets through.
#[derive(Debug)]
pub struct HoldingFilter {
    pub cards: Arc<Catalogue>,
    /// Empty, unless the query counts them.
    owned: Vec<u32>,
    whole: Query,
    /// The catalogue's rows that pass the parts which are only about cards; none if there are no such parts.
    found: Option<Vec<bool>>,
    /// The other parts, which are tried on each holding.
    about_copies: Vec<QueryNode>,
}

impl HoldingFilter {
    pub fn everything(cards: Arc<Catalogue>) -> Self {
        Self {
            cards,
            owned: Vec::new(),
            whole: Query::default(),
            found: None,
            about_copies: Vec::new(),
        }
    }

    pub fn new(
        cards: Arc<Catalogue>,
        owned: &[u32],
        words: &WordsInUse,
        typed: &str,
        reach: Reach,
    ) -> Result<Self> {
        let whole = Query::of_holdings(typed, &cards, words)?;
        let parts = match whole.0.clone() {
            Some(QueryNode::All(parts)) => parts,
            single => Vec::from_iter(single),
        };
        let (about_copies, about_cards): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(QueryNode::is_about_copies);
        let found = (!about_cards.is_empty()).then(|| {
            let mut found = vec![false; cards.len()];
            for row in search(&cards, &Query(Some(QueryNode::All(about_cards))), owned, reach) {
                found[row.index()] = true;
            }
            found
        });
        let owned = if whole.counts_copies() { owned.to_vec() } else { Vec::new() };
        Ok(Self { cards, owned, whole, found, about_copies })
    }

    /// Whether what it lets through depends on how many copies are owned.
    pub fn counts_copies(&self) -> bool {
        self.whole.counts_copies()
    }

    pub fn matches(&self, holding: &Holding) -> bool {
        let Some(whole) = &self.whole.0 else { return true };
        let Some(row) = holding.printing.and_then(|id| self.cards.row(id)) else {
            return self.test(whole, holding, None) == Truth::Yes;
        };
        self.found.as_ref().is_none_or(|found| found[row.index()])
            && self
                .about_copies
                .iter()
                .all(|part| self.test(part, holding, Some(row)) == Truth::Yes)
    }

    /// Of a card that is not catalogued, only the name is known.
    fn test(&self, node: &QueryNode, holding: &Holding, row: Option<Row>) -> Truth {
        let of_part = |part: &QueryNode| self.test(part, holding, row);
        match (node, row) {
            (QueryNode::All(parts), _) => first_to_settle(parts, Truth::No, of_part),
            (QueryNode::Any(parts), _) => first_to_settle(parts, Truth::Yes, of_part),
            (QueryNode::Not(inner), _) => !of_part(inner),
            (QueryNode::Copies(test), _) => test.holds(holding).into(),
            (of_card, Some(row)) => of_card.test(&self.cards, row, &self.owned),
            (QueryNode::Word(word), None) => fold(&holding.card.name).contains(&word.text).into(),
            (QueryNode::Phrase(phrase), None) => fold(&holding.card.name).contains(phrase).into(),
            (_, None) => Truth::Unknown,
        }
    }
}
