//! One line of a text list. Real names hold digits, brackets and quotes, so every reading is tried
//! against the catalogue before anything is stripped.

use crate::model::{CardRef, Catalogue, fold, plain_digits};

const TIMES: [char; 6] = ['x', 'X', '×', 'ｘ', 'Ｘ', '*'];
const NUMBER_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// No card has a longer line, and trying every split of one would take too long.
const LONGEST: usize = 600;

#[derive(Debug, PartialEq)]
pub struct CardLine {
    /// As written; absent if the line gives none.
    pub quantity: Option<String>,
    pub card: CardRef,
    pub known: bool,
}

pub fn read(line: &str, cards: &Catalogue) -> CardLine {
    let counted = counts(line);
    // A tab always ends a count, so `7⇥Crows` is never the card "7 Crows".
    let whole = (!line.contains('\t') || counted.is_empty()).then_some((None, line));
    let mut readings =
        whole.into_iter().chain(counted.iter().map(|&(quantity, name)| (Some(quantity), name)));
    let exact = readings
        .clone()
        .find(|(_, name)| !cards.named(name).is_empty())
        .map(|(quantity, name)| (quantity, CardRef::named(name)));
    let found = exact.or_else(|| {
        readings.find_map(|(quantity, name)| Some((quantity, decorated(name, cards)?)))
    });
    if let Some((quantity, card)) = found {
        return CardLine { quantity: quantity.map(str::to_owned), card, known: true };
    }
    let (quantity, name) = counted
        .iter()
        .find(|(quantity, _)| {
            !NUMBER_WORDS.contains(&fold(quantity).as_str()) && !name_is_glued(line, quantity)
        })
        .map_or((None, line), |&(quantity, name)| (Some(quantity), name));
    CardLine { quantity: quantity.map(str::to_owned), card: unknown(name), known: false }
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

/// Strips `#tags` and `*F*` marks from the end, and gives the `{id}` that our own export may add.
fn bare(mut text: &str) -> (&str, &str) {
    while let Some((rest, last)) = text.rsplit_once(' ')
        && (last.starts_with('#')
            || last.len() == 3 && last.starts_with('*') && last.ends_with('*'))
    {
        text = rest.trim_end();
    }
    text.strip_suffix('}').and_then(|text| text.rsplit_once(" {")).unwrap_or((text, ""))
}

/// `Name (SET) 12`, split at one of its brackets.
fn with_printing(text: &str, bracket: usize) -> Option<CardRef> {
    let (set, number) = text[bracket + 2..].rsplit_once(')')?;
    Some(CardRef {
        set: set.into(),
        number: number.trim().into(),
        ..CardRef::named(&text[..bracket])
    })
}

/// `[SET:12] Name`.
fn with_prefix(text: &str) -> Option<CardRef> {
    let (printing, name) = text.strip_prefix('[')?.split_once("] ")?;
    let (set, number) = printing.split_once(':').unwrap_or((printing, ""));
    Some(CardRef { set: set.into(), number: number.into(), ..CardRef::named(name) })
}

/// Every way to read a card with its printing, marks and brackets.
fn undressed(text: &str) -> Vec<CardRef> {
    if text.len() > LONGEST {
        return Vec::new();
    }
    let (text, _) = bare(text);
    let splits = text.rmatch_indices(" (").filter_map(|(at, _)| with_printing(text, at));
    let mut readings: Vec<_> =
        [CardRef::named(text)].into_iter().chain(with_prefix(text)).chain(splits).collect();
    // Japanese lists put names in brackets, and MTGO writes a split card as `Ebb/Flow`.
    let respell = |card: &CardRef| {
        let halves: Vec<_> = card
            .name
            .trim_matches(['《', '》', '「', '」', '・'])
            .split(['/', '|'])
            .map(str::trim)
            .filter(|half| !half.is_empty())
            .collect();
        CardRef { name: halves.join(" // "), ..card.clone() }
    };
    readings.extend(readings.iter().map(respell).collect::<Vec<_>>());
    readings
}

/// Every card that [`read`] might look up for this line.
pub fn readings(line: &str) -> Vec<CardRef> {
    let names = [line].into_iter().chain(counts(line).into_iter().map(|(_, name)| name));
    names
        .flat_map(|name| undressed(name).into_iter().chain([CardRef::named(name), unknown(name)]))
        .collect()
}

fn decorated(text: &str, cards: &Catalogue) -> Option<CardRef> {
    let ((_, id), mut readings) = (bare(text), undressed(text));
    readings.retain(|card| !cards.named(&card.name).is_empty());
    // "Cub (2) (ABC)" could be Cub in a set called "2) (ABC"; a printing that exists settles it.
    let card = readings
        .iter()
        .min_by_key(|card| cards.resolve(card).is_none_or(|found| found.doubt.is_some()))?;
    Some(CardRef { source_id: id.into(), ..card.clone() })
}

/// An unknown card keeps its whole text as its name, unless a printing is plainly given.
fn unknown(text: &str) -> CardRef {
    let (short, id) = bare(text);
    let plain = short.rfind(" (").and_then(|at| with_printing(short, at)).filter(|card| {
        !id.is_empty() || card.number.contains(char::is_numeric) && !card.number.contains(' ')
    });
    plain
        .or_else(|| with_prefix(short).filter(|card| !card.number.is_empty()))
        .map_or_else(|| CardRef::named(text), |card| CardRef { source_id: id.into(), ..card })
}
