//! One line of a text list. Real names hold digits, brackets and quotes, so every reading is tried
//! against the catalogue before anything is stripped.

use super::printing::{self, NameReading};
use crate::model::{CardRef, Catalogue, fold, plain_digits};

const TIMES: [char; 6] = ['x', 'X', '×', 'ｘ', 'Ｘ', '*'];
const NUMBER_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const BULLETS: [char; 8] = ['-', '*', '+', '•', '◦', '‣', '·', '–'];

#[derive(Debug, PartialEq)]
pub struct CardLine {
    /// As written; absent if the line gives none.
    pub quantity: Option<String>,
    pub card: CardRef,
    pub known: bool,
}

pub fn read(line: &str, cards: &Catalogue) -> CardLine {
    let bulleted = without_bullet(line);
    let known = [Some(line), bulleted].into_iter().flatten().find_map(|line| known(line, cards));
    if let Some((quantity, card)) = known {
        return CardLine { quantity: quantity.map(str::to_owned), card, known: true };
    }
    let line = bulleted.unwrap_or(line);
    let is_count = |(quantity, _): &(&str, &str)| {
        !NUMBER_WORDS.contains(&fold(quantity).as_str()) && !name_is_glued(line, quantity)
    };
    let counted = counts(line).into_iter().find(is_count);
    let (quantity, name) = counted.map_or((None, line), |(quantity, name)| (Some(quantity), name));
    CardLine {
        quantity: quantity.map(str::to_owned),
        card: printing::unknown(name, cards),
        known: false,
    }
}

/// The count and the card, if the line can be read as naming one that is known.
fn known<'a>(line: &'a str, cards: &Catalogue) -> Option<(Option<&'a str>, CardRef)> {
    let counted = counts(line);
    // A tab always ends a count, so `7⇥Crows` is never the card "7 Crows".
    let whole = (!line.contains('\t') || counted.is_empty()).then_some((None, line));
    let with_count = |(quantity, name)| (Some(quantity), name);
    let splits = whole.into_iter().chain(counted.into_iter().map(with_count));
    let exact = splits
        .clone()
        .chain(bare_count(line).map(with_count))
        .find(|(_, name)| cards.has_name(name));
    if let Some((quantity, name)) = exact {
        return Some((quantity, CardRef::named(name)));
    }
    // Whatever follows `//` can pass for the name of a back, so a count is looked for there first.
    let has_back = line.contains("//");
    let mut splits: Vec<_> = splits.collect();
    splits.sort_by_key(|(quantity, _)| has_back && quantity.is_none());
    let read = |text| {
        let named = printing::best(text, cards);
        let is_sure =
            |card: &CardRef| cards.resolve(card).is_some_and(|found| found.doubt.is_none());
        if named.as_ref().is_some_and(is_sure) {
            named
        } else {
            printing::with_code(text, cards).or(named)
        }
    };
    splits.into_iter().find_map(|(quantity, name)| Some((quantity, read(name)?)))
}

/// A space must follow a bullet, since `-1` is a count, though a bad one.
fn without_bullet(line: &str) -> Option<&str> {
    let rest = line
        .strip_prefix(BULLETS)
        .filter(|rest| rest.starts_with(char::is_whitespace) || !line.is_char_boundary(1));
    rest.map(str::trim_start).filter(|rest| !rest.is_empty())
}

/// `Bear 3` or `Bear (3)`. With no sign to mark it, this is a count only after a card's very name.
pub(super) fn bare_count(line: &str) -> Option<(&str, &str)> {
    let (name, last) = line.rsplit_once(char::is_whitespace)?;
    let count = last.strip_prefix('(').and_then(|last| last.strip_suffix(')')).unwrap_or(last);
    let is_count = (1..=2).contains(&count.chars().count()) && count.chars().all(char::is_numeric);
    is_count.then_some((count, name.trim_end()))
}

/// `4Ash Wolf` is a count only if "Ash Wolf" is a card; `3rd Wolf` is not.
fn name_is_glued(line: &str, quantity: &str) -> bool {
    line.strip_prefix(quantity)
        .and_then(|rest| rest.chars().next())
        .is_some_and(|c| c.is_alphabetic() && !TIMES.contains(&c) && c != '枚')
}

fn is_count_char(c: char) -> bool {
    plain_digits(c.encode_utf8(&mut [0; 4])).starts_with(|c: char| c.is_ascii_digit() || c == '.')
}

/// Every way to split a count from a name, the likeliest first.
fn counts(line: &str) -> Vec<(&str, &str)> {
    let mut splits = Vec::new();
    let front = line.strip_prefix(TIMES).or_else(|| line.strip_prefix(['(', '['])).unwrap_or(line);
    let rest = front.strip_prefix(['-', '−']).unwrap_or(front).trim_start_matches(is_count_char);
    let count = &front[..front.len() - rest.len()];
    if count.contains(char::is_numeric) {
        let unit = rest
            .trim_start_matches([' ', '\u{3000}'])
            .strip_prefix(|c| TIMES.contains(&c) || ")]枚".contains(c));
        let closed =
            unit.filter(|name| name.starts_with(|c: char| c.is_whitespace() || !c.is_ascii()));
        splits.extend(
            closed
                .into_iter()
                .chain((!line.starts_with(['(', '['])).then_some(rest))
                .chain(unit)
                .map(|name| (count, name)),
        );
    }
    let back = line.strip_suffix('枚').unwrap_or(line);
    let name = back.trim_end_matches(is_count_char);
    if back[name.len()..].contains(char::is_numeric) {
        let before_sign = name.trim_end().strip_suffix(TIMES).filter(|rest| {
            rest.ends_with(char::is_whitespace)
                || !name.trim_end().ends_with(['x', 'X'])
                || !rest.is_ascii()
        });
        splits.extend(
            before_sign
                .or((back.len() < line.len() || name.ends_with('\t')).then_some(name))
                .map(|rest| (&back[name.len()..], rest)),
        );
    }
    splits.extend(
        line.split_once(char::is_whitespace)
            .filter(|(word, _)| NUMBER_WORDS.contains(&fold(word).as_str())),
    );
    splits
        .into_iter()
        .map(|(count, name)| (count, name.trim()))
        .filter(|(_, name)| !name.is_empty())
        .collect()
}

/// Every card that [`read`] might look up for this line.
pub fn readings(line: &str) -> Vec<CardRef> {
    let lines = [Some(line), without_bullet(line)].into_iter().flatten();
    let names = lines.flat_map(|line| {
        let counted = counts(line).into_iter().chain(bare_count(line));
        counted.map(|(_, name)| name).chain([line])
    });
    let spellings = |name| {
        let dressed = printing::readings(name).into_iter().map(|NameReading { card, .. }| card);
        let coded = CardRef::readings_of_code(printing::name_and_code(name).1);
        dressed.chain([CardRef::named(name)]).chain(coded)
    };
    names.flat_map(spellings).collect()
}
