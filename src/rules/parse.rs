//! From the text of one rule to a [`Condition`].

use std::collections::BTreeMap;

use super::amount::{Fraction, fraction};
use super::expression::{
    CardSelection, Condition, GroupBy, NumberExpression, Operation, Relation, RuleInputs, Scope,
    Sections, ValueSet,
};
use crate::model::{Catalogue, Column, Result, Role, fold, msg, plain_digits};
use crate::query::{Cursor, Query};

const RELATIONS: [(&str, Relation); 7] = [
    (">=", Relation::AtLeast),
    ("<=", Relation::AtMost),
    ("==", Relation::Exactly),
    ("!=", Relation::Not),
    ("=", Relation::Exactly),
    (">", Relation::Above),
    ("<", Relation::Below),
];

pub struct Parser<'a> {
    cards: &'a Catalogue,
    parameters: &'a BTreeMap<String, Fraction>,
    reads: RuleInputs,
    within_each: bool,
}

impl<'a> Parser<'a> {
    pub fn parse(
        cursor: &mut Cursor,
        cards: &'a Catalogue,
        parameters: &'a BTreeMap<String, Fraction>,
    ) -> Result<(Condition, RuleInputs)> {
        let mut parser =
            Self { cards, parameters, reads: RuleInputs::default(), within_each: false };
        let condition = parser.condition(cursor)?;
        cursor.finish().map(|()| (condition, parser.reads))
    }

    fn condition(&mut self, at: &mut Cursor) -> Result<Condition> {
        at.nested(|at| {
            self.chain(at, "or", Condition::Or, |parser, at| {
                parser.chain(at, "and", Condition::And, Self::test)
            })
        })
    }

    fn chain(
        &mut self,
        at: &mut Cursor,
        joiner: &str,
        join: fn(Vec<Condition>) -> Condition,
        part: fn(&mut Self, &mut Cursor) -> Result<Condition>,
    ) -> Result<Condition> {
        let mut parts = vec![part(self, at)?];
        while at.eat_word(joiner) {
            parts.push(part(self, at)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn test(&mut self, at: &mut Cursor) -> Result<Condition> {
        let counted = |cards, relation, bound: i128| {
            Condition::Compare(
                NumberExpression::Count(cards),
                relation,
                NumberExpression::Constant(bound.into()),
            )
        };
        if at.eat_word("not") {
            Ok(Condition::Not(Box::new(at.nested(|at| self.test(at))?)))
        } else if at.eat_word("when") {
            let premise = self.condition(at)?;
            at.expect(":")?;
            Ok(Condition::When(Box::new(premise), Box::new(self.condition(at)?)))
        } else if at.eat_word("each") {
            self.each(at)
        } else if at.eat_word("any") {
            Ok(counted(self.cards(at)?, Relation::AtLeast, 1))
        } else if at.eat_word("none") {
            Ok(counted(self.cards(at)?, Relation::AtMost, 0))
        } else if at.eat_word("all") {
            let CardSelection { scope, filter } = self.cards(at)?;
            Ok(counted(CardSelection { scope, filter: filter.negated() }, Relation::AtMost, 0))
        } else if at.peek() == Some('[') || matches!(at.clone().word(), "values" | "common") {
            let left = self.set(at)?;
            let relate = at.one_of(&[
                ("subset", Condition::Subset as fn(_, _) -> _),
                ("overlaps", Condition::Overlaps),
            ])?;
            let right = self.set(at)?;
            let columns = [&left, &right].map(ValueSet::column);
            Ok(relate(self.spelt_for(left, columns[1]), self.spelt_for(right, columns[0])))
        } else {
            // A bracket opens a sum if what follows reads as one, and a condition otherwise.
            if at.peek() == Some('(') && self.number(&mut at.clone()).is_err() && at.eat("(") {
                let inner = self.condition(at)?;
                return at.expect(")").map(|()| inner);
            }
            self.comparison(at)
        }
    }

    fn comparison(&mut self, at: &mut Cursor) -> Result<Condition> {
        let left = self.number(at)?;
        let compare = |relation, right| Condition::Compare(left.clone(), relation, right);
        if !at.eat_word("in") {
            let relation = RELATIONS.iter().find(|(symbol, _)| at.eat(symbol)).map(|entry| entry.1);
            let relation = relation.ok_or_else(|| at.expected(msg!("rules.a-comparison")))?;
            return Ok(compare(relation, self.number(at)?));
        }
        if at.eat("[") {
            let mut allowed = vec![compare(Relation::Exactly, self.number(at)?)];
            while at.eat(",") {
                allowed.push(compare(Relation::Exactly, self.number(at)?));
            }
            return at.expect("]").map(|()| Condition::Or(allowed));
        }
        let low = compare(Relation::AtLeast, self.number(at)?);
        at.expect("..")?;
        Ok(Condition::And(vec![low, compare(Relation::AtMost, self.number(at)?)]))
    }

    fn each(&mut self, at: &mut Cursor) -> Result<Condition> {
        let (cards, grouping) = self.call(at, |parser, at| {
            at.expect(",")?;
            let keys = parser.keys(at)?;
            Ok(match keys[..] {
                [column] if at.eat_word("in") => {
                    parser.reads.compared.push(column);
                    GroupBy::Domain(column, parser.declared(listed(at)?, column))
                }
                _ => GroupBy::By(keys),
            })
        })?;
        at.expect(":")?;
        let outer = std::mem::replace(&mut self.within_each, true);
        let body = self.condition(at);
        self.within_each = outer;
        Ok(Condition::Each(cards, grouping, Box::new(body?)))
    }

    fn number(&mut self, at: &mut Cursor) -> Result<NumberExpression> {
        let product = |parser: &mut Self, at: &mut Cursor| {
            parser.arithmetic(
                at,
                [("*", Operation::Multiply), ("/", Operation::Divide)],
                Self::factor,
            )
        };
        at.nested(|at| {
            self.arithmetic(at, [("+", Operation::Add), ("-", Operation::Subtract)], product)
        })
    }

    fn arithmetic(
        &mut self,
        at: &mut Cursor,
        signs: [(&str, Operation); 2],
        operand: fn(&mut Self, &mut Cursor) -> Result<NumberExpression>,
    ) -> Result<NumberExpression> {
        let first = operand(self, at)?;
        self.continued(at, first, signs, operand)
    }

    /// Each further operand deepens the tree, so it counts against the nesting limit.
    fn continued(
        &mut self,
        at: &mut Cursor,
        left: NumberExpression,
        signs: [(&str, Operation); 2],
        operand: fn(&mut Self, &mut Cursor) -> Result<NumberExpression>,
    ) -> Result<NumberExpression> {
        let Some(&(_, operation)) = signs.iter().find(|(sign, _)| at.eat(sign)) else {
            return Ok(left);
        };
        let joined =
            NumberExpression::Arithmetic(Box::new(left), operation, Box::new(operand(self, at)?));
        at.nested(|at| self.continued(at, joined, signs, operand))
    }

    fn factor(&mut self, at: &mut Cursor) -> Result<NumberExpression> {
        match at.peek() {
            Some('(') => return self.bracketed(at, Self::number),
            Some('0'..='9' | '-') => return constant(at).map(NumberExpression::Constant),
            _ => {}
        }
        let start = at.clone();
        let mut field = |at: &mut Cursor, make: fn(CardSelection, Column) -> NumberExpression| {
            self.with_field(at).map(|(cards, column)| make(cards, column))
        };
        match at.word() {
            "sum" => field(at, NumberExpression::Sum),
            "min" => field(at, NumberExpression::Min),
            "max" => field(at, NumberExpression::Max),
            "count" => self.cards(at).map(NumberExpression::Count),
            "distinct" => self
                .call(at, |parser, at| at.expect(",").and_then(|()| parser.keys(at)))
                .map(|(cards, keys)| NumberExpression::Distinct(cards, keys)),
            "size" => self.bracketed(at, Self::set).map(NumberExpression::Size),
            "floor" => self.bracketed(at, Self::number).map(Box::new).map(NumberExpression::Floor),
            "ceil" => self.bracketed(at, Self::number).map(Box::new).map(NumberExpression::Ceil),
            "limit" if self.within_each => {
                self.reads.columns.extend(self.cards.column_with(Role::Limit));
                self.bracketed(at, Self::number).map(Box::new).map(NumberExpression::Limit)
            }
            name => self
                .parameters
                .get(name)
                .copied()
                .map(NumberExpression::Constant)
                .ok_or_else(|| start.expected(msg!("rules.a-number"))),
        }
    }

    fn set(&mut self, at: &mut Cursor) -> Result<ValueSet> {
        if at.peek() == Some('[') {
            return listed(at).map(ValueSet::Listed);
        }
        let gather = at.one_of(&[
            ("values", ValueSet::Values as fn(_, _) -> _),
            ("common", ValueSet::Common),
        ])?;
        self.with_field(at).map(|(cards, column)| gather(cards, column))
    }

    fn bracketed<T>(
        &mut self,
        at: &mut Cursor,
        inner: impl FnOnce(&mut Self, &mut Cursor) -> Result<T>,
    ) -> Result<T> {
        at.expect("(")?;
        let inner = at.nested(|at| inner(self, at))?;
        at.expect(")").map(|()| inner)
    }

    /// Reads `(SCOPE, middle, QUERY)`, of which the query is optional.
    fn call<T>(
        &mut self,
        at: &mut Cursor,
        middle: impl FnOnce(&mut Self, &mut Cursor) -> Result<T>,
    ) -> Result<(CardSelection, T)> {
        self.bracketed(at, |parser, at| {
            let scope = parser.scope(at)?;
            let middle = middle(parser, at)?;
            let filter =
                if at.eat(",") { Query::read(at, parser.cards)? } else { Query::default() };
            if !filter.is_empty() {
                parser.reads.queries.push(filter.clone());
            }
            Ok((CardSelection { scope, filter }, middle))
        })
    }

    fn cards(&mut self, at: &mut Cursor) -> Result<CardSelection> {
        self.call(at, |_, _| Ok(())).map(|(cards, ())| cards)
    }

    fn with_field(&mut self, at: &mut Cursor) -> Result<(CardSelection, Column)> {
        self.call(at, |parser, at| at.expect(",").and_then(|()| parser.compared_column(at)))
    }

    fn compared_column(&mut self, at: &mut Cursor) -> Result<Column> {
        self.column(at).inspect(|&column| self.reads.compared.push(column))
    }

    /// Values typed in either language, as the field stores them.
    fn declared(&self, values: Vec<String>, column: Column) -> Vec<String> {
        let field = self.cards.field(column);
        let stored = |value: String| field.choice(&value).map_or(value, |choice| fold(&choice.id));
        values.into_iter().map(stored).collect()
    }

    fn spelt_for(&self, set: ValueSet, column: Option<Column>) -> ValueSet {
        match (set, column) {
            (ValueSet::Listed(values), Some(column)) => {
                ValueSet::Listed(self.declared(values, column))
            }
            (set, _) => set,
        }
    }

    fn column(&mut self, at: &mut Cursor) -> Result<Column> {
        let column =
            if at.eat_word("card") { self.cards.key_column() } else { at.column(self.cards)? };
        self.reads.columns.push(column);
        Ok(column)
    }

    fn keys(&mut self, at: &mut Cursor) -> Result<Vec<Column>> {
        let mut keys = vec![self.column(at)?];
        while at.eat("+") {
            keys.push(self.column(at)?);
        }
        Ok(keys)
    }

    fn scope(&mut self, at: &mut Cursor) -> Result<Scope> {
        if self.within_each && at.eat_word("these") {
            return Ok(Scope::These);
        }
        if at.eat_word("everywhere") {
            return Ok(Scope::Sections(Sections::MAX));
        }
        if at.eat_word("outside") {
            return self.bracketed(at, |parser, at| {
                let scope = parser.scope(at)?;
                let column = at.expect(",").and_then(|()| parser.compared_column(at))?;
                let set = at.expect(",").and_then(|()| parser.set(at))?;
                Ok(Scope::Outside(
                    Box::new(scope),
                    column,
                    Box::new(parser.spelt_for(set, Some(column))),
                ))
            });
        }
        let game = &self.cards.game;
        let mut sections = 0;
        loop {
            let start = at.clone();
            let section =
                game.require_section(at.word()).map_err(|error| start.error(error.text()))?;
            sections |= game.section_index(&section.id).map_or(0, |at| 1 << at);
            if !at.eat("+") {
                return Ok(Scope::Sections(sections));
            }
        }
    }
}

pub fn constant(at: &mut Cursor) -> Result<Fraction> {
    let start = at.clone();
    at.eat("-");
    at.take_while(|c| c.is_ascii_digit());
    if !at.rest().starts_with("..") && at.eat_touching(".") {
        at.take_while(|c| c.is_ascii_digit());
    }
    fraction(&plain_digits(at.since(&start))).ok_or_else(|| start.expected(msg!("query.a-number")))
}

fn listed(at: &mut Cursor) -> Result<Vec<String>> {
    at.expect("[")?;
    let mut values = Vec::new();
    loop {
        at.peek();
        match fold(&at.quoted()?.unwrap_or_else(|| at.word().to_owned())) {
            value if value.is_empty() => return Err(at.expected(msg!("query.a-value"))),
            value => values.push(value),
        }
        if !at.eat(",") {
            return at.expect("]").map(|()| values);
        }
    }
}
