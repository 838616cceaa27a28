//! The reader that a vocabulary asks for words, numbers and cards.
//!
//! It notes each question with its answer, and the menus of the card form are those notes. It can also
//! answer from such notes in place of text. The menus therefore offer just what the parser accepts.

use super::outline::{Part, Phrase};
use crate::model::{Catalogue, Result, Text, msg, plain_digits};
use crate::query::{Cursor, Query, in_words};
use crate::referee::CardIndex;

/// The largest number in an effect, which keeps every sum in a game small.
pub const LARGEST: i8 = 20;

/// The cards of one game that match a query; all of them, if no query was given.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CardSet {
    members: Option<Vec<bool>>,
    query: Option<Box<Text>>,
}

impl CardSet {
    pub fn is_everything(&self) -> bool {
        self.members.is_none()
    }

    #[inline]
    pub fn has(&self, card: CardIndex) -> bool {
        self.members.as_ref().is_none_or(|members| members.get(card.index()) == Some(&true))
    }

    /// "card (Character)", for the noun "card".
    pub fn qualifying(&self, noun: Text) -> Text {
        match &self.query {
            Some(query) => msg!("effect.such", noun = noun, query = &**query),
            None => noun,
        }
    }
}

pub struct Words<'a> {
    pub(super) at: Cursor<'a>,
    cards: &'a Catalogue,
    /// In place of text: what was chosen from menus, and has not been asked for yet.
    chosen: Option<Vec<Part>>,
    read: Vec<Part>,
}

impl<'a> Words<'a> {
    pub(super) fn of_text(source: &'a str, cards: &'a Catalogue) -> Result<Self> {
        Ok(Self { at: Cursor::new(source)?, cards, chosen: None, read: Vec::new() })
    }

    /// Each question takes the first part that answers it, or else the first answer that it allows.
    pub(super) fn of_phrase(phrase: &Phrase, cards: &'a Catalogue) -> Result<Self> {
        Ok(Self { chosen: Some(phrase.0.clone()), ..Self::of_text("", cards)? })
    }

    /// What has been read since the last phrase ended.
    pub(super) fn end_phrase(&mut self) -> Phrase {
        Phrase(std::mem::take(&mut self.read))
    }

    pub fn catalogue(&self) -> &'a Catalogue {
        self.cards
    }

    /// Reads optional parts that are seldom of use. The menus show them only if they were given.
    pub fn seldom<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.read.len();
        let value = read(self)?;
        let parts = self.read.split_off(start);
        self.read.extend(parts.into_iter().filter(|part| !part.source().is_empty()));
        Ok(value)
    }

    fn take_chosen<T>(&mut self, answer: impl Fn(&Part) -> Option<T>) -> Option<T> {
        let chosen = self.chosen.as_mut()?;
        let at = chosen.iter().position(|part| answer(part).is_some())?;
        answer(&chosen.remove(at))
    }

    fn word<T: Copy>(
        &mut self,
        table: &[(&'static str, T)],
        is_optional: bool,
    ) -> Result<Option<T>> {
        let choices: Vec<_> = table.iter().map(|entry| entry.0).collect();
        let numbered: Vec<_> = choices.iter().copied().zip(0..).collect();
        let at: Option<usize> = if self.chosen.is_some() {
            let found = self.take_chosen(|part| match part {
                Part::Word { chosen: Some(word), .. } => {
                    choices.iter().position(|choice| choice == word)
                }
                _ => None,
            });
            if is_optional { found } else { found.or(Some(0)) }
        } else if is_optional {
            self.at.eat_one_of(&numbered)
        } else {
            Some(self.at.one_of(&numbered)?)
        };
        let entry = at.and_then(|at| table.get(at));
        self.read.push(Part::Word { chosen: entry.map(|entry| entry.0), choices, is_optional });
        Ok(entry.map(|entry| entry.1))
    }

    pub fn one_of<T: Copy>(&mut self, table: &[(&'static str, T)]) -> Result<T> {
        self.word(table, false)?.ok_or_else(|| self.at.expected(msg!("query.a-value")))
    }

    pub fn maybe_one_of<T: Copy>(&mut self, table: &[(&'static str, T)]) -> Result<Option<T>> {
        self.word(table, true)
    }

    /// Whether this word comes next.
    pub fn has(&mut self, word: &'static str) -> Result<bool> {
        Ok(self.maybe_one_of(&[(word, ())])?.is_some())
    }

    /// A signed amount, such as `+2` or `-1`.
    pub fn amount(&mut self) -> Result<i8> {
        self.number(-LARGEST)
    }

    pub fn count(&mut self) -> Result<u8> {
        self.number(0).map(i8::unsigned_abs)
    }

    fn number(&mut self, least: i8) -> Result<i8> {
        let is_allowed = |number: &i8| (least..=LARGEST).contains(number);
        let value = if self.chosen.is_some() {
            let found = self.take_chosen(|part| match part {
                Part::Number { value, .. } => Some(*value),
                _ => None,
            });
            found.filter(is_allowed).unwrap_or(1)
        } else {
            let start = self.at.clone();
            self.at.eat("+");
            let number = plain_digits(self.at.word()).parse().ok().filter(is_allowed);
            number.ok_or_else(|| {
                start.expected(msg!("effect.a-number", least = least, most = LARGEST))
            })?
        };
        self.read.push(Part::Number { value, least });
        Ok(value)
    }

    /// Values of the cost field with `+` between them, which `read` makes into a cost.
    pub fn cost<T>(
        &mut self,
        read: impl FnOnce(&[String]) -> Option<T>,
        expected: Text,
    ) -> Result<T> {
        let start = self.at.clone();
        let mut values = Vec::new();
        if self.chosen.is_some() {
            let found = self.take_chosen(|part| match part {
                Part::Cost(values) => Some(values.clone()),
                _ => None,
            });
            values = found.unwrap_or_else(|| {
                Part::cost_choices(self.cards)
                    .iter()
                    .take(1)
                    .map(|choice| choice.id.clone())
                    .collect()
            });
        } else {
            while values.is_empty() || self.at.eat("+") {
                match self.at.word() {
                    "" => return Err(self.at.expected(expected)),
                    value => values.push(value.to_owned()),
                }
            }
        }
        let cost = read(&values).ok_or_else(|| start.expected(expected))?;
        self.read.push(Part::Cost(values));
        Ok(cost)
    }

    /// A card query in square brackets, if one comes next.
    pub fn cards(&mut self) -> Result<CardSet> {
        if self.chosen.is_some() {
            let found = self.take_chosen(|part| {
                matches!(part, Part::Cards(_) | Part::NamedCard(_)).then(|| part.clone())
            });
            self.read.push(found.unwrap_or(Part::Cards(String::new())));
            // Only the parts are wanted of a phrase from menus.
            return Ok(CardSet::default());
        }
        if !self.at.eat("[") {
            self.read.push(Part::Cards(String::new()));
            return Ok(CardSet::default());
        }
        let start = self.at.clone();
        let query = Query::read(&mut self.at, self.cards)?;
        let source = self.at.since(&start);
        self.at.expect("]")?;
        self.read.push(Part::of_query(source));
        Ok(CardSet {
            members: Some(self.cards.rows().map(|row| query.matches(self.cards, row)).collect()),
            query: Some(in_words(source, self.cards).into()),
        })
    }
}
