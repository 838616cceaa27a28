//! One game's effects as people meet them: in menus, and in sentences.

use std::marker::PhantomData;

use super::{ClauseOf, Outline, Phrase, Vocabulary, Words, parse_with_outline};
use crate::model::{Card, Catalogue, Result, Role, Text, msg};

/// How a vocabulary is put to people.
pub trait Wording: Vocabulary {
    /// The words that a card of this one's type may use.
    fn for_card(card: &Card, cards: &Catalogue) -> Self;

    /// Whether the referee looks at the effect of such a card.
    fn takes_effects(&self) -> bool;

    /// What a menu says for one of the words.
    fn label(word: &str) -> Text;

    /// What a menu says for leaving out the optional choice that starts with this word.
    fn label_without(word: &str) -> Text;

    fn timing_in_words(&self, timing: &Self::Timing) -> Text;
    fn condition_in_words(condition: &Self::Condition) -> Text;
    fn action_in_words(action: &Self::Action, timing: &Self::Timing) -> Text;
}

/// A [`Wording`], whichever game it is for.
pub trait EffectLanguage: Sync {
    fn takes_effects(&self, card: &Card, cards: &Catalogue) -> bool;

    /// Of a card's effect. The error points at whatever is wrong with that.
    fn outline(&self, card: &Card, cards: &Catalogue) -> Result<Outline>;

    /// Gives each phrase the parts that it needs on this card, keeping the choices that still fit.
    fn completed(&self, outline: Outline, card: &Card, cards: &Catalogue) -> Result<Outline>;

    /// A sentence for each clause of a card's effect.
    fn in_words(&self, card: &Card, cards: &Catalogue) -> Result<Vec<Text>>;

    fn label(&self, word: &str) -> Text;
    fn label_without(&self, word: &str) -> Text;
}

pub struct Language<V>(PhantomData<fn() -> V>);

impl<V> Language<V> {
    pub const NEW: Self = Self(PhantomData);
}

fn sentence<V: Wording>(clause: &ClauseOf<V>, vocabulary: &V) -> Text {
    let timing = vocabulary.timing_in_words(&clause.timing);
    let conditions = clause.conditions.iter().map(V::condition_in_words);
    let actions = clause.actions.iter().map(|action| V::action_in_words(action, &clause.timing));
    let actions = actions
        .reduce(|first, next| msg!("effect.then", first = first, next = next))
        .unwrap_or_else(|| "".into());
    match conditions.reduce(|first, next| msg!("effect.and", first = first, next = next)) {
        Some(conditions) => {
            msg!("effect.clause-if", timing = timing, conditions = conditions, actions = actions)
        }
        None => msg!("effect.clause", timing = timing, actions = actions),
    }
}

impl<V: Wording> EffectLanguage for Language<V> {
    fn takes_effects(&self, card: &Card, cards: &Catalogue) -> bool {
        V::for_card(card, cards).takes_effects()
    }

    fn outline(&self, card: &Card, cards: &Catalogue) -> Result<Outline> {
        let source = cards.game.value(card, Role::Effect);
        parse_with_outline(source, cards, &mut V::for_card(card, cards)).map(|(_, outline)| outline)
    }

    fn completed(&self, mut outline: Outline, card: &Card, cards: &Catalogue) -> Result<Outline> {
        let vocabulary = &mut V::for_card(card, cards);
        let mut complete =
            |phrase: &mut Phrase, read: fn(&mut V, &mut Words) -> Result<()>| -> Result<()> {
                let mut words = Words::of_phrase(phrase, cards)?;
                read(vocabulary, &mut words)?;
                *phrase = words.end_phrase();
                Ok(())
            };
        for clause in &mut outline.clauses {
            complete(&mut clause.timing, |vocabulary, words| vocabulary.timing(words).map(drop))?;
            for condition in &mut clause.conditions {
                complete(condition, |vocabulary, words| vocabulary.condition(words).map(drop))?;
            }
            for action in &mut clause.actions {
                complete(action, |vocabulary, words| vocabulary.action(words).map(drop))?;
            }
        }
        Ok(outline)
    }

    fn in_words(&self, card: &Card, cards: &Catalogue) -> Result<Vec<Text>> {
        let source = cards.game.value(card, Role::Effect);
        let mut vocabulary = V::for_card(card, cards);
        let (clauses, _) = parse_with_outline(source, cards, &mut vocabulary)?;
        Ok(clauses.iter().map(|clause| sentence(clause, &vocabulary)).collect())
    }

    fn label(&self, word: &str) -> Text {
        V::label(word)
    }

    fn label_without(&self, word: &str) -> Text {
        V::label_without(word)
    }
}
