//! A card's name with whatever a list puts round it: its printing, marks and tags.

use crate::exchange::tags::unquoted;
use crate::model::{CardRef, Catalogue, fold, number_key};

/// No card has a longer line, and trying every split of one would take too long.
const LONGEST: usize = 600;
/// Deck sites show influence, loyalty and the like by these.
const PIPS: [char; 12] = ['■', '□', '●', '○', '•', '◦', '★', '☆', '◆', '◇', '▪', '\u{fe0f}'];

pub struct NameReading {
    pub card: CardRef,
    /// Its form could mean many things, so it counts only if that very printing exists.
    is_guess: bool,
}

/// Strips pips, `#tags` and `*F*` marks from the end, and gives the `{id}` that our own export may add.
fn bare(text: &str) -> (&str, &str) {
    let mut text = text.trim_end_matches(|c: char| PIPS.contains(&c) || c.is_whitespace());
    while let Some((rest, last)) = text.rsplit_once(' ')
        && (last.starts_with('#')
            && !last.ends_with([')', ']'])
            && last.contains(char::is_alphabetic)
            || last.len() == 3 && last.starts_with('*') && last.ends_with('*'))
    {
        text = rest.trim_end();
    }
    text.strip_suffix('}').and_then(|text| text.rsplit_once(" {")).unwrap_or((text, ""))
}

fn printed(name: &str, set: &str, number: &str) -> CardRef {
    let number = number.trim().trim_start_matches('#').into();
    CardRef { set: set.trim().into(), number, ..CardRef::named(name) }
}

/// `Name (SET) 12` or `Name [SET] 12`, split at one of its brackets.
fn with_suffix(text: &str, bracket: usize) -> Option<CardRef> {
    let closer = if text[bracket..].starts_with(" (") { ')' } else { ']' };
    let (set, number) = text[bracket + 2..].rsplit_once(closer)?;
    Some(printed(&text[..bracket], set, number))
}

/// `[SET:12] Name`.
fn with_prefix(text: &str) -> Option<CardRef> {
    let (printing, name) = text.strip_prefix('[')?.split_once("] ")?;
    let (set, number) = printing.rsplit_once(':').unwrap_or((printing, ""));
    Some(printed(name, set, number))
}

/// What else the parts of a printing in brackets could be.
fn guesses(card: &CardRef) -> Vec<CardRef> {
    let CardRef { name, set, number, .. } = card;
    let mut guesses = Vec::new();
    if number.is_empty() {
        // `(SET #12)`, `(12)`, or Card Game Simulator's `[id]`.
        guesses.extend(
            set.rsplit_once([' ', ':', '#', '-']).map(|(set, number)| printed(name, set, number)),
        );
        guesses.push(printed(name, "", set));
        guesses.push(CardRef { source_id: set.clone(), ..CardRef::named(name) });
    }
    // Archidekt's `(SET) 12 [Category]`.
    guesses.extend(number.split_once('[').map(|(number, _)| printed(name, set, number)));
    // `Name [4] (Set)`, where 4 is its number or, on some sites, its level.
    if let Some((name, level)) = name.strip_suffix(']').and_then(|name| name.rsplit_once(" [")) {
        guesses.extend([level, number].map(|number| printed(name, set, number)));
    }
    guesses
}

/// `Name SET 12`, `Name SET` or `Name #12`.
fn without_brackets(text: &str) -> Vec<CardRef> {
    let Some((rest, last)) = text.rsplit_once(' ') else { return Vec::new() };
    let numbered = rest.rsplit_once(' ').map(|(name, set)| printed(name, set, last));
    let last =
        if last.starts_with('#') { printed(rest, "", last) } else { printed(rest, last, "") };
    numbered.into_iter().chain([last]).collect()
}

/// Every way to read a card with its printing, marks and brackets.
pub fn readings(text: &str) -> Vec<NameReading> {
    if text.len() > LONGEST {
        return Vec::new();
    }
    let (text, _) = bare(text);
    let brackets = text.rmatch_indices(" (").chain(text.rmatch_indices(" ["));
    let bracketed: Vec<_> = with_prefix(text)
        .into_iter()
        .chain(brackets.filter_map(|(at, _)| with_suffix(text, at)))
        .collect();
    let guessed: Vec<_> =
        bracketed.iter().flat_map(guesses).chain(without_brackets(text)).collect();
    let plain = [CardRef::named(text)]
        .into_iter()
        .chain(bracketed)
        .map(|card| NameReading { card, is_guess: false });
    let mut readings: Vec<_> =
        plain.chain(guessed.into_iter().map(|card| NameReading { card, is_guess: true })).collect();
    // Japanese lists put names in brackets, and MTGO writes a split card as `Ebb/Flow`.
    let respell = |NameReading { card, is_guess }: &NameReading| {
        let name = unquoted(&card.name);
        let halves = name.trim_matches(['《', '》', '「', '」', '・']).split(['/', '|']);
        let halves: Vec<_> = halves.map(str::trim).filter(|half| !half.is_empty()).collect();
        NameReading {
            card: CardRef { name: halves.join(" // "), ..card.clone() },
            is_guess: *is_guess,
        }
    };
    readings.extend(readings.iter().map(respell).collect::<Vec<_>>());
    readings
}

/// Whether the catalogue has a printing with all that was asked for.
fn exists(card: &CardRef, cards: &Catalogue) -> bool {
    cards.resolve(card).filter(|found| found.doubt.is_none()).is_some_and(|found| {
        let has_number = number_key(cards.number(found.row)) == number_key(&card.number);
        let has_id = cards.source_id(found.row).eq_ignore_ascii_case(&card.source_id);
        if card.source_id.is_empty() {
            !card.set.is_empty() || card.number.is_empty() || has_number
        } else {
            has_id && cards.named(&card.name).contains(&found.row)
        }
    })
}

/// Whether a reading has taken the `x2` of `Bear (ABC) x2` for the printing's number, or part of it.
fn takes_count_for_number(card: &CardRef, cards: &Catalogue) -> bool {
    let last = fold(card.number.rsplit(' ').next().unwrap_or_default());
    let digits = last.strip_prefix(['x', '×', '*']).or_else(|| last.strip_suffix('枚'));
    digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
        && !cards.numbered(&card.number).iter().any(|row| cards.named(&card.name).contains(row))
}

/// How well a reading fits the catalogue, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ReadingFit {
    /// "Cub (2) (ABC)" could be Cub in a set called "2) (ABC"; a printing that exists settles it.
    Printing,
    Name,
    /// Only the front of `Front // Back` is known. The shorter its name, the less was taken for the back's.
    Front(usize),
}

/// A line's last word, which may be a code, and the name before it.
pub fn name_and_code(text: &str) -> (&str, &str) {
    let (text, _) = bare(text);
    let (name, code) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    (name.trim(), code.trim_matches(['(', ')', '[', ']']))
}

/// `Embermon XT2-014`, or the code alone.
pub fn with_code(text: &str, cards: &Catalogue) -> Option<CardRef> {
    let (name, code) = name_and_code(text);
    let row = cards.with_code(code)?;
    (name.is_empty() || cards.named(name).contains(&row)).then(|| cards.reference(row))
}

/// The likeliest reading that names a known card.
pub fn best(text: &str, cards: &Catalogue) -> Option<CardRef> {
    let fit = |NameReading { card, is_guess }: NameReading| {
        let fit = match (cards.has_name(&card.name), exists(&card, cards)) {
            (_, false) if is_guess => return None,
            _ if takes_count_for_number(&card, cards) => return None,
            (true, true) => ReadingFit::Printing,
            (true, false) => ReadingFit::Name,
            // One slash is not enough to say that a back follows.
            (false, _) if text.contains("//") && !cards.named(&card.name).is_empty() => {
                ReadingFit::Front(card.name.len())
            }
            (false, _) => return None,
        };
        Some((fit, card))
    };
    let (_, card) = readings(text).into_iter().filter_map(fit).min_by(|a, b| a.0.cmp(&b.0))?;
    Some(match bare(text) {
        (_, "") => card,
        (_, id) => CardRef { source_id: id.into(), ..card },
    })
}

/// An unknown card keeps its whole text as its name, unless a printing is plainly given.
pub fn unknown(text: &str, cards: &Catalogue) -> CardRef {
    let (short, id) = bare(text);
    let is_set = |set: &str| {
        let set = fold(set);
        cards.game.sets.iter().any(|known| fold(&known.code) == set || known.name.is(&set))
    };
    let is_plain = |card: &CardRef| {
        let has_number = card.number.contains(char::is_numeric) && !card.number.contains(' ');
        !id.is_empty() || has_number || card.number.is_empty() && is_set(&card.set)
    };
    let prefixed = with_prefix(short)
        .filter(|_| short.split(']').next().is_some_and(|printing| printing.contains(':')));
    prefixed
        .or_else(|| short.rfind(" (").and_then(|at| with_suffix(short, at)).filter(is_plain))
        .map_or_else(|| CardRef::named(text), |card| CardRef { source_id: id.into(), ..card })
}
