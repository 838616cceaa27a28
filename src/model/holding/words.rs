//! The locations, conditions, finishes, languages and borrowers that some holdings have.

use std::collections::BTreeMap;

use super::{Grade, Holding, HoldingField};
use crate::model::SortKey;

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct WordInUse {
    /// The first spelling that was met.
    pub name: String,
    pub copies: u64,
}

/// By field, and then by [`HoldingField::comparable`] word.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct WordsInUse(BTreeMap<HoldingField, BTreeMap<String, WordInUse>>);

impl WordsInUse {
    pub fn add(&mut self, holding: &Holding) {
        for (&field, word) in holding.words.iter() {
            if field.is_chosen_from_a_list() {
                self.add_word(field, word, holding.quantity.into());
            }
        }
    }

    pub fn add_word(&mut self, field: HoldingField, word: &str, copies: u64) {
        let words = self.0.entry(field).or_default();
        let unused = || WordInUse { name: word.into(), copies: 0 };
        words.entry(field.comparable(word).into_owned()).or_insert_with(unused).copies += copies;
    }

    /// Takes back what [`Self::add`] added.
    pub fn subtract(&mut self, holding: &Holding) {
        for (field, word) in holding.words.iter() {
            let Some(words) = self.0.get_mut(field) else { continue };
            let key = field.comparable(word);
            if let Some(used) = words.get_mut(&*key) {
                used.copies = used.copies.saturating_sub(holding.quantity.into());
                if used.copies == 0 {
                    words.remove(&*key);
                }
            }
        }
    }

    /// A field's words as they are compared.
    pub fn comparable(&self, field: HoldingField) -> impl Iterator<Item = &str> {
        self.0.get(&field).into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// Conditions run from best to worst, and "Box 2" comes before "Box 10".
    pub fn of(&self, field: HoldingField) -> Vec<WordInUse> {
        let words = self.0.get(&field).into_iter().flat_map(BTreeMap::values);
        let mut words: Vec<_> = words.cloned().collect();
        words.sort_by_cached_key(|word| {
            let grade = Grade::of(&word.name).filter(|_| field == HoldingField::Condition);
            (grade.is_none(), grade, SortKey::by_last_number(&word.name))
        });
        words
    }
}
