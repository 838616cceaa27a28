//! From typed text to a [`Query`].

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::Cursor;
use super::filter::{Bound, Query, QueryNode, Test, Word};
use super::holdings::{self, CopiesTest};
use crate::model::{
    Catalogue, Column, FieldKind, HoldingField, Result, Role, WordsInUse, closest, fold, msg,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Has,
    Is,
    IsNot,
    Orders(&'static [Ordering]),
}

const OPERATORS: [(&str, Operator); 7] = [
    (":", Operator::Has),
    ("!=", Operator::IsNot),
    (">=", Operator::Orders(&[Greater, Equal])),
    ("<=", Operator::Orders(&[Less, Equal])),
    ("=", Operator::Is),
    (">", Operator::Orders(&[Greater])),
    ("<", Operator::Orders(&[Less])),
];

/// What the words of a query may refer to.
#[derive(Clone, Copy)]
struct Scope<'a> {
    cards: &'a Catalogue,
    /// Only in a search of the collection.
    words: Option<&'a WordsInUse>,
}

impl Query {
    /// A bare word must be in a card's name just as it is written.
    pub fn parse(source: &str, cards: &Catalogue) -> Result<Self> {
        Self::read_whole(source, Scope { cards, words: None }).map(Self::strict)
    }

    /// For a search box, where a bare word matches any name that has its letters in order.
    pub fn searched(source: &str, cards: &Catalogue) -> Result<Self> {
        Ok(Self::read_whole(source, Scope { cards, words: None })?.or_numbered(cards))
    }

    /// A search for nothing but digits also finds the cards with that number.
    fn or_numbered(self, cards: &Catalogue) -> Self {
        match self.0 {
            Some(QueryNode::Word(word))
                if let Ok(number) = word.text.parse::<u32>()
                    && !cards.numbered(&word.text).is_empty() =>
            {
                let bound = Bound { value: number.into(), accepts: &[Equal] };
                Self(Some(QueryNode::Any(vec![
                    QueryNode::Field(Column::NUMBER, Test::Number(bound)),
                    QueryNode::Word(word),
                ])))
            }
            other => Self(other),
        }
    }

    /// As [`Self::searched`], with tests of the copies too.
    pub(super) fn of_holdings(source: &str, cards: &Catalogue, words: &WordsInUse) -> Result<Self> {
        Ok(Self::read_whole(source, Scope { cards, words: Some(words) })?.or_numbered(cards))
    }

    fn read_whole(source: &str, scope: Scope) -> Result<Self> {
        let mut cursor = Cursor::new(source)?;
        let query = Self::read_any(&mut cursor, scope)?;
        cursor.finish().map(|()| query)
    }

    /// What each of the game's sections admits.
    pub fn admits(cards: &Catalogue) -> Result<Vec<Self>> {
        cards.game.sections.iter().map(|section| Self::parse(&section.admits, cards)).collect()
    }

    /// Reads a query within a rule, an effect or a want, up to an unmatched `)` or `]`.
    pub fn read(cursor: &mut Cursor, cards: &Catalogue) -> Result<Self> {
        let start = cursor.clone();
        let query = Self::read_any(cursor, Scope { cards, words: None })?;
        if query.counts_copies() {
            return Err(start.error(msg!("query.owned-only-in-search")));
        }
        Ok(query.strict())
    }

    fn strict(self) -> Self {
        Self(self.0.map(QueryNode::strict))
    }

    fn read_any(cursor: &mut Cursor, scope: Scope) -> Result<Self> {
        if at_end(cursor) {
            Ok(Self(None))
        } else {
            alternatives(cursor, scope).map(|node| Self(Some(node)))
        }
    }
}

impl QueryNode {
    fn strict(self) -> Self {
        match self {
            Self::All(parts) => Self::All(parts.into_iter().map(Self::strict).collect()),
            Self::Any(parts) => Self::Any(parts.into_iter().map(Self::strict).collect()),
            Self::Not(inner) => Self::Not(inner.strict().into()),
            Self::Word(word) => Self::Phrase(word.text),
            test => test,
        }
    }
}

impl Cursor<'_> {
    /// Reads the name of one of the game's fields.
    pub fn column(&mut self, cards: &Catalogue) -> Result<Column> {
        let start = self.clone();
        let typed = self.word();
        column(typed, cards, &start)
    }
}

fn column(typed: &str, cards: &Catalogue, at: &Cursor) -> Result<Column> {
    let short = || match typed {
        "t" => cards.column_with(Role::Type),
        "o" => cards.column_with(Role::Text),
        "s" | "e" => Some(Column::SET),
        _ => None,
    };
    cards.column(typed).or_else(short).ok_or_else(|| {
        let hint = closest(typed, cards.columns().map(|column| cards.field(column).id.as_str()));
        at.error(msg!("query.no-field", field = typed, hint = hint))
    })
}

/// One test of a field, taken apart: `cost>=3`. Its value is folded, and may not have been typed yet.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct PlainTest {
    pub column: Column,
    pub sign: &'static str,
    pub value: String,
}

impl PlainTest {
    pub fn read(term: &str, cards: &Catalogue) -> Option<Self> {
        let mut cursor = Cursor::new(term).ok()?;
        let start = cursor.clone();
        let field = cursor.word();
        let &(sign, _) = OPERATORS.iter().find(|(symbol, _)| cursor.eat_touching(symbol))?;
        let column = column(field, cards, &start).ok()?;
        let value = cursor.quoted().ok()?.unwrap_or_else(|| bare(&mut cursor).to_owned());
        let value = fold(cards.field(column).choice(&value).map_or(&value, |choice| &choice.id));
        cursor.finish().ok().map(|()| Self { column, sign, value })
    }
}

fn at_end(cursor: &mut Cursor) -> bool {
    matches!(cursor.peek(), None | Some(')' | ']'))
}

fn joined(mut parts: Vec<QueryNode>, join: fn(Vec<QueryNode>) -> QueryNode) -> QueryNode {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn alternatives(cursor: &mut Cursor, scope: Scope) -> Result<QueryNode> {
    let mut any = Vec::new();
    let mut all = vec![term(cursor, scope)?];
    while !at_end(cursor) {
        if eat_joiner(cursor, "or") {
            any.push(joined(std::mem::take(&mut all), QueryNode::All));
        } else {
            eat_joiner(cursor, "and");
        }
        all.push(term(cursor, scope)?);
    }
    any.push(joined(all, QueryNode::All));
    Ok(joined(any, QueryNode::Any))
}

/// Reads `or` or `and`. At the very end it is a word still being typed ("gold or" for "gold ore").
fn eat_joiner(cursor: &mut Cursor, joiner: &str) -> bool {
    let mut ahead = cursor.clone();
    ahead.eat_word(joiner)
        && ahead.touching().is_some_and(|c| c.is_whitespace() || c == '(')
        && cursor.eat_word(joiner)
}

fn term(cursor: &mut Cursor, scope: Scope) -> Result<QueryNode> {
    let cards = scope.cards;
    if at_end(cursor) {
        return Err(cursor.expected(msg!("query.a-term")));
    }
    let mut ahead = cursor.clone();
    if ahead.eat("-") && ahead.touching().is_some_and(|c| !c.is_whitespace()) {
        *cursor = ahead;
        return cursor
            .nested(|cursor| term(cursor, scope))
            .map(|inner| QueryNode::Not(Box::new(inner)));
    }
    if cursor.eat("(") {
        let inner = cursor.nested(|cursor| alternatives(cursor, scope))?;
        return cursor.expect(")").map(|()| inner);
    }
    if let Some(phrase) = cursor.quoted()? {
        return Ok(QueryNode::Phrase(fold(&phrase)));
    }
    let start = cursor.clone();
    let field = cursor.word();
    match OPERATORS.iter().find(|(symbol, _)| !field.is_empty() && cursor.eat_touching(symbol)) {
        // "The Clown: Bitter Medicine" is a name, not a test of a field called "clown".
        Some((_, Operator::Has))
            if cursor.touching() == Some(' ') && cards.column(field).is_none() => {}
        Some(&(_, operator)) => {
            return match holdings::field_named(field) {
                Some(of_copies) => {
                    test_of_copies(cursor, scope, of_copies, field, operator, &start)
                }
                None => test(cursor, cards, field, operator, &start),
            };
        }
        None => {}
    }
    *cursor = start;
    let text = fold(bare(cursor));
    if let Some(row) = cards.with_code(&text) {
        let same = |column| QueryNode::Field(column, Test::Equals(fold(cards.stored(row, column))));
        let has_set = fold(cards.number(row)) != text && !cards.set(row).is_empty();
        let printing = [Some(same(Column::NUMBER)), has_set.then(|| same(Column::SET))];
        return Ok(QueryNode::Any(vec![
            QueryNode::Phrase(text),
            QueryNode::All(printing.into_iter().flatten().collect()),
        ]));
    }
    Ok(QueryNode::Word(Word { mask: Catalogue::letter_mask(&text), text }))
}

/// Reads up to a space or a bracket that the word did not open itself.
fn bare<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let start = cursor.clone();
    loop {
        cursor.take_while(|c| !c.is_whitespace() && !")]".contains(c));
        let word = cursor.since(&start);
        if word.matches('[').count() <= word.matches(']').count() || !cursor.eat_touching("]") {
            return word;
        }
    }
}

/// A game's cards may have a field called "location" or "language" too. Then either may match.
fn test_of_copies(
    cursor: &mut Cursor,
    scope: Scope,
    field: HoldingField,
    typed: &str,
    operator: Operator,
    start: &Cursor,
) -> Result<QueryNode> {
    let is_card_field = scope.cards.column(typed).is_some();
    let Some(words) = scope.words else {
        if is_card_field {
            return test(cursor, scope.cards, typed, operator, start);
        }
        return Err(start.error(msg!("query.only-in-collection", field = typed)));
    };
    let at_value = cursor.clone();
    let positive = if operator == Operator::IsNot { Operator::Is } else { operator };
    let of_card = test(&mut cursor.clone(), scope.cards, typed, positive, start).ok();
    let quoted = cursor.quoted()?;
    let is_literal = quoted.is_some();
    let value = quoted.unwrap_or_else(|| bare(cursor).to_owned());
    let of_copies = CopiesTest::read(field, positive, &value, is_literal, words);
    let node = match (of_copies, of_card) {
        (Ok(test), Some(of_card)) if !test.asks_for_none() => {
            QueryNode::Any(vec![QueryNode::Copies(test), of_card])
        }
        (Ok(test), _) => QueryNode::Copies(test),
        (Err(_), Some(of_card)) => of_card,
        (Err(expected), None) => return Err(at_value.expected(expected)),
    };
    Ok(if operator == Operator::IsNot { QueryNode::Not(Box::new(node)) } else { node })
}

fn test(
    cursor: &mut Cursor,
    cards: &Catalogue,
    field: &str,
    operator: Operator,
    start: &Cursor,
) -> Result<QueryNode> {
    let at_value = cursor.clone();
    let quoted = cursor.quoted()?;
    let literal = quoted.is_some();
    let value = fold(&quoted.unwrap_or_else(|| bare(cursor).to_owned()));
    if value.is_empty() {
        return Err(at_value.expected(msg!("query.a-value")));
    }
    let bound = || {
        let accepts = if let Operator::Orders(accepts) = operator { accepts } else { &[Equal] };
        let value = value.parse().ok().filter(|number: &f64| number.is_finite());
        value
            .map(|value| Bound { value, accepts })
            .ok_or_else(|| at_value.expected(msg!("query.a-number")))
    };
    let node = match fold(field).as_str() {
        "owned" | "所持" => QueryNode::Owned(bound()?),
        "is" if value == "unofficial" => QueryNode::Unofficial,
        "is" if value == "token" => QueryNode::Token,
        _ => {
            let column = column(field, cards, start)?;
            let field = cards.field(column);
            let declared = field.choice(&value).map(|choice| fold(&choice.id));
            // Cards that were typed in before the value was declared have it as it was spelt.
            if let Some(choice) = field.choice(&value)
                && field.kind == FieldKind::Text
                && !matches!(operator, Operator::Orders(_))
            {
                let spelt = |spelling| QueryNode::Field(column, Test::Equals(spelling));
                let any = QueryNode::Any(choice.spellings().map(spelt).collect());
                return Ok(if operator == Operator::IsNot {
                    QueryNode::Not(Box::new(any))
                } else {
                    any
                });
            }
            let numeric = field.kind == FieldKind::Number || column == Column::NUMBER;
            let test = match (operator, value.as_str()) {
                (Operator::Orders(_), _) if field.role == Some(Role::Cost) => {
                    Test::Amount(bound()?)
                }
                (Operator::Orders(_), _) => Test::Number(bound()?),
                (_, "none" | "なし") if !literal => Test::IsNone,
                (_, "?") if !literal => Test::IsUnknown,
                _ if numeric && bound().is_ok() => Test::Number(bound()?),
                _ if field.role == Some(Role::Type)
                    && declared.is_none()
                    && !field.values.is_empty()
                    && !field.values.iter().any(|choice| choice.id.contains(&value)) =>
                {
                    let hint =
                        closest(&value, field.values.iter().map(|choice| choice.id.as_str()));
                    return Err(at_value.error(msg!("query.no-type", value = &value, hint = hint)));
                }
                (Operator::Has, _) if field.kind == FieldKind::List => {
                    Test::Holds(declared.unwrap_or(value))
                }
                (Operator::Has, _) if declared.is_none() && !numeric => {
                    Test::word_or_part(&value, column, cards)
                }
                _ => Test::Equals(declared.unwrap_or(value)),
            };
            match cards.column_with(Role::PrintedName) {
                // A printed name means every card that has it.
                Some(printed) if column == Column::NAME && matches!(test, Test::Equals(_)) => {
                    QueryNode::Any(vec![
                        QueryNode::Field(column, test.clone()),
                        QueryNode::Field(printed, test),
                    ])
                }
                _ => QueryNode::Field(column, test),
            }
        }
    };
    Ok(if operator == Operator::IsNot { QueryNode::Not(Box::new(node)) } else { node })
}
