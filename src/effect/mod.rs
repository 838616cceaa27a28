//! The syntax that every game's effects share. Each game supplies its own words.
//! `docs/effects.md` is the reference.
//!
//! ```text
//! effect := clause (";" clause)*
//! clause := timing ["if" condition ("and" condition)*] ":" action ("," action)*
//! ```

mod language;
mod outline;
mod words;

pub use language::{EffectLanguage, Language, Wording};
pub use outline::{Outline, OutlineEdit, Part, Phrase, PhraseAt, PhraseRole};
pub use words::{CardSet, LARGEST, Words};

use crate::model::{Catalogue, Result};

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

/// Reads an effect. The word `none` marks a card whose text asks nothing of the referee.
pub fn parse<V: Vocabulary>(
    source: &str,
    cards: &Catalogue,
    vocabulary: &mut V,
) -> Result<Vec<ClauseOf<V>>> {
    parse_with_outline(source, cards, vocabulary).map(|(clauses, _)| clauses)
}

fn parse_with_outline<V: Vocabulary>(
    source: &str,
    cards: &Catalogue,
    vocabulary: &mut V,
) -> Result<(Vec<ClauseOf<V>>, Outline)> {
    let words = &mut Words::of_text(source, cards)?;
    let mut clauses = Vec::new();
    let mut outline = Outline::default();
    let nothing = words.at.eat_word("none");
    while !nothing && words.at.peek().is_some() {
        let timing = vocabulary.timing(words)?;
        let mut phrases =
            Clause { timing: words.end_phrase(), conditions: Vec::new(), actions: Vec::new() };
        let mut clause = Clause { timing, conditions: Vec::new(), actions: Vec::new() };
        while words.at.eat_word(if clause.conditions.is_empty() { "if" } else { "and" }) {
            clause.conditions.push(vocabulary.condition(words)?);
            phrases.conditions.push(words.end_phrase());
        }
        words.at.expect(":")?;
        while clause.actions.is_empty() || words.at.eat(",") {
            clause.actions.push(vocabulary.action(words)?);
            phrases.actions.push(words.end_phrase());
        }
        clauses.push(clause);
        outline.clauses.push(phrases);
        if !words.at.eat(";") {
            break;
        }
    }
    words.at.finish().map(|()| (clauses, outline))
}
