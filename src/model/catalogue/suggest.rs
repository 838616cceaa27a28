//! What somebody may have meant by a name that is not known.

use super::Catalogue;
use crate::model::fold;
use crate::model::misspelling::slip;

impl Catalogue {
    /// A few catalogue names that `typed` may be a slip for, or that stand in it among other words.
    pub fn suggestions(&self, typed: &str) -> Vec<String> {
        let typed = fold(typed);
        let mask = Self::letter_mask(&typed);
        let distance = |row| {
            let name = self.folded_name(row);
            let is_near = (mask & !self.search_key(row).1).count_ones() <= 2;
            let slip = if is_near { slip(&typed, name) } else { None };
            slip.or_else(|| has_words(&typed, name).then(|| 4 + typed.len() - name.len()))
        };
        let mut near: Vec<_> =
            self.rows().filter_map(|row| Some((distance(row)?, self.name(row)))).collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().take(3).map(|(_, name)| name.to_owned()).collect()
    }
}

/// Whether `text` contains `words`, other than as part of a longer word.
fn has_words(text: &str, words: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    text.contains(words)
        && text.match_indices(words).any(|(at, _)| {
            !text[..at].ends_with(is_letter) && !text[at + words.len()..].starts_with(is_letter)
        })
}
