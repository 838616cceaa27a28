//! The syntax that every game's effects share. Each game supplies its own words.
//! `docs/effects.md` is the reference.
//!
//! ```text
//! effect := clause (";" clause)*
//! clause := timing ["if" condition ("and" condition)*] ":" action ("," action)*
//! ```

use crate::model::{Catalogue, Result, msg, plain_digits};
use crate::query::{Cursor, Query};
use crate::referee::CardIndex;

/// The largest number in an effect, which keeps every sum in a game small.
const LARGEST: i8 = 20;

/// The words of one game.
pub trait Vocabulary {
    type Timing;
    type Condition;
    type Action;

    fn timing(&mut self, words: &mut Words) -> Result<Self::Timing>;
    fn condition(&mut self, words: &mut Words) -> Result<Self::Condition>;
    fn action(&mut self, words: &mut Words) -> Result<Self::Action>;
}

#[derive(Debug, Clone, PartialEq)]
pub struct Clause<T, C, A> {
    pub timing: T,
    pub conditions: Vec<C>,
    pub actions: Vec<A>,
}

pub type ClauseOf<V> =
    Clause<<V as Vocabulary>::Timing, <V as Vocabulary>::Condition, <V as Vocabulary>::Action>;

/// The cards of one game that match a query; all of them, if no query was given.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CardSet(Option<Vec<bool>>);

impl CardSet {
    pub fn is_everything(&self) -> bool {
        self.0.is_none()
    }
    #[inline]
    pub fn has(&self, card: CardIndex) -> bool {
        self.0.as_ref().is_none_or(|members| members.get(card.index()) == Some(&true))
    }
}

/// A cursor that also reads what every vocabulary needs.
pub struct Words<'a> {
    pub at: Cursor<'a>,
    cards: &'a Catalogue,
}

impl<'a> Words<'a> {
    pub fn catalogue(&self) -> &'a Catalogue {
        self.cards
    }
    /// A signed amount, such as `+2` or `-1`.
    pub fn amount(&mut self) -> Result<i8> {
        self.number(-LARGEST)
    }

    pub fn count(&mut self) -> Result<u8> {
        self.number(0).map(i8::unsigned_abs)
    }

    fn number(&mut self, least: i8) -> Result<i8> {
        let start = self.at.clone();
        self.at.eat("+");
        let number = plain_digits(self.at.word())
            .parse()
            .ok()
            .filter(|number| (least..=LARGEST).contains(number));
        number.ok_or_else(|| start.expected(msg!("effect.a-number", least = least, most = LARGEST)))
    }

    /// A card query in square brackets, if one comes next.
    pub fn cards(&mut self) -> Result<CardSet> {
        if !self.at.eat("[") {
            return Ok(CardSet::default());
        }
        let query = Query::read(&mut self.at, self.cards)?;
        self.at.expect("]")?;
        Ok(CardSet(Some(self.cards.rows().map(|row| query.matches(self.cards, row)).collect())))
    }
}

/// Reads an effect. The word `none` marks a card whose text asks nothing of the referee.
pub fn parse<V: Vocabulary>(
    source: &str,
    cards: &Catalogue,
    vocabulary: &mut V,
) -> Result<Vec<ClauseOf<V>>> {
    let words = &mut Words { at: Cursor::new(source)?, cards };
    let mut clauses = Vec::new();
    let nothing = words.at.eat_word("none");
    while !nothing && words.at.peek().is_some() {
        let timing = vocabulary.timing(words)?;
        let mut conditions = Vec::new();
        while words.at.eat_word(if conditions.is_empty() { "if" } else { "and" }) {
            conditions.push(vocabulary.condition(words)?);
        }
        words.at.expect(":")?;
        let mut actions = vec![vocabulary.action(words)?];
        while words.at.eat(",") {
            actions.push(vocabulary.action(words)?);
        }
        clauses.push(Clause { timing, conditions, actions });
        if !words.at.eat(";") {
            break;
        }
    }
    words.at.finish().map(|()| clauses)
}
