//! Running a query over a catalogue, best match first.

use fuzzy_matcher::FuzzyMatcher;
use fuzzy_matcher::skim::SkimMatcherV2;
use memchr::memmem::Finder;

use super::filter::{Query, QueryNode, Truth, Word};
use crate::model::{Catalogue, Role, Row};

/// Scoring is the dear part, so only this many matches, more than a screen shows, are scored.
const SCORED: usize = 200;
/// A shorter word is one slip away from too many others.
const SHORTEST_MISSPELT: usize = 4;

/// One or two letters are in every card's text.
const SHORTEST_IN_TEXT: usize = 3;

/// Where bare words are looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Names,
    NamesAndText,
}

/// The printings that match. Where the query has bare words, whole names come first, then names
/// that start with them or contain them, then rules text that does, and then names that merely have
/// their letters in order. If nothing matches, the words are tried as misspellings.
pub fn search(cards: &Catalogue, query: &Query, owned: &[u32], reach: Reach) -> Vec<Row> {
    let parts = match &query.0 {
        None => return cards.rows().collect(),
        Some(QueryNode::All(parts)) => parts.as_slice(),
        Some(node) => std::slice::from_ref(node),
    };
    let words: Vec<_> = parts
        .iter()
        .filter_map(|part| if let QueryNode::Word(word) = part { Some(word) } else { None })
        .collect();
    let matching = cards.rows().filter(|&row| query.test(cards, row, owned) == Truth::Yes);
    if words.is_empty() {
        return matching.collect();
    }
    let passes_tests = |row| {
        parts.iter().all(|part| {
            matches!(part, QueryNode::Word(_)) || part.test(cards, row, owned) == Truth::Yes
        })
    };
    let [whole, starting, containing, mut loose] = ranked(cards, matching, &words);
    let mut found = [whole, starting, containing].concat();
    let letters: usize = words.iter().map(|word| word.text.len()).sum();
    if reach == Reach::NamesAndText && letters >= SHORTEST_IN_TEXT {
        let mut is_listed = vec![false; cards.len()];
        for row in &found {
            is_listed[row.index()] = true;
        }
        for row in with_words_in_text(cards, &words).filter(|&row| passes_tests(row)) {
            if !std::mem::replace(&mut is_listed[row.index()], true) {
                found.push(row);
            }
        }
        loose.retain(|row| !is_listed[row.index()]);
    }
    found.extend(loose);
    if !found.is_empty() {
        return found;
    }
    cards
        .rows()
        .filter(|&row| {
            words.iter().all(|word| is_misspelt(word, cards.search_key(row))) && passes_tests(row)
        })
        .collect()
}

fn with_words_in_text(cards: &Catalogue, words: &[&Word]) -> impl Iterator<Item = Row> {
    let finders: Vec<_> = words.iter().map(|word| Finder::new(&word.text)).collect();
    let columns: Vec<_> =
        [Role::Text, Role::TextJa].into_iter().filter_map(|role| cards.column_with(role)).collect();
    cards.rows().filter(move |&row| {
        let mut texts = columns.iter().filter_map(|&column| cards.cell(row, column).value());
        texts.any(|text| finders.iter().all(|word| word.find(text.as_bytes()).is_some()))
    })
}

fn ranked(cards: &Catalogue, rows: impl Iterator<Item = Row>, words: &[&Word]) -> [Vec<Row>; 4] {
    let phrase = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    let finders: Vec<_> = words.iter().map(|word| Finder::new(&word.text)).collect();
    let as_alias = Finder::new(&format!("\n{phrase}")).into_owned();
    let mut tiers = <[Vec<Row>; 4]>::default();
    for row in rows {
        let key = cards.search_key(row).0.as_bytes();
        let tier = if finders.iter().all(|word| word.find(key).is_some()) {
            let after = key
                .strip_prefix(phrase.as_bytes())
                .or_else(|| as_alias.find(key).map(|at| &key[at + 1 + phrase.len()..]));
            match after {
                Some([] | [b'\n', ..]) => 0,
                Some(_) => 1,
                None => 2,
            }
        } else {
            3
        };
        tiers[tier].push(row);
    }
    let matcher = SkimMatcherV2::default();
    let mut unscored = SCORED;
    for tier in &mut tiers {
        let count = unscored.min(tier.len());
        unscored -= count;
        tier[..count].sort_by_cached_key(|&row| {
            let key = cards.search_key(row).0;
            let score: i64 =
                words.iter().filter_map(|word| matcher.fuzzy_match(key, &word.text)).sum();
            (-score, cards.name(row).len())
        });
    }
    tiers
}

/// Whether `word` is in the names as it stands, or one slip away from a word of theirs.
fn is_misspelt(word: &Word, (key, mask): (&str, u64)) -> bool {
    let lacking = (word.mask & !mask).count_ones();
    let near = |other: &str| {
        word.text.chars().count() >= SHORTEST_MISSPELT
            && word.text.len().abs_diff(other.len()) <= if other.is_ascii() { 1 } else { 3 }
            && (word.mask ^ Catalogue::letter_mask(other)).count_ones() <= 2
            && strsim::osa_distance(&word.text, other) <= 1
    };
    lacking <= 1
        && (lacking == 0 && key.contains(&word.text) || key.split_ascii_whitespace().any(near))
}
