//! Rapid entry: what a line such as `61`, `61 x3`, `61 x2 LP`, `61 -1` or part of a name means.

use crate::exchange::deck::read_line;
use crate::model::{CardRef, Catalogue, Grade, Quantity, Result, Row, bail, fold};
use crate::query::Search;

/// Cards offered besides those that a line names exactly.
const MOST_GUESSES: usize = 6;

/// What is known of the set that cards are being entered from.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FromSet {
    #[default]
    Any,
    /// The set of the last entry, which is likely to be this one's too.
    Last(String),
    Only(String),
}

impl FromSet {
    fn allows(&self, set: &str) -> bool {
        !matches!(self, Self::Only(only) if only != set)
    }

    fn prefers(&self, set: &str) -> bool {
        matches!(self, Self::Last(known) | Self::Only(known) if known == set)
    }
}

#[derive(Debug, Clone, Default)]
pub struct QuickEntry {
    pub change: i64,
    /// A condition of its own, as it was typed.
    pub condition: Option<String>,
    /// The line without its count.
    pub card: String,
    /// The printings that may be meant, the likeliest first.
    pub candidates: Vec<Row>,
    /// Nothing says that the first is the one.
    pub is_ambiguous: bool,
    /// Copies are to be taken from a card, whichever of its printings has the plainest.
    any_printing: bool,
}

/// The line without the grade with which it ends, and that grade.
fn graded<'a>(typed: &'a str, cards: &Catalogue) -> (&'a str, Option<&'a str>) {
    // The longest comes first, so that "near mint" is not taken for "mint".
    let mut splits = typed
        .match_indices(char::is_whitespace)
        .map(|(at, _)| (typed[..at].trim_end(), typed[at..].trim_start()));
    let Some((line, grade)) = splits.find(|(_, end)| Grade::of(end).is_some()) else {
        return (typed, None);
    };
    if line.ends_with(char::is_numeric) && cards.named(typed).is_empty() {
        return (line, Some(grade));
    }
    // Otherwise those letters may be the next word of a name, such as "Wild Mint".
    let whole = counted(typed, cards).map_or_else(|_| fold(typed), |(_, card)| fold(&card));
    let is_in_a_name = |row| whole.split(' ').all(|word| cards.search_key(row).0.contains(word));
    let is_whole_name = counted(line, cards).is_ok_and(|(_, card)| cards.has_name(&card));
    let goes_on = |row| cards.search_key(row).0.contains(&whole);
    let is_grade = if is_whole_name {
        !cards.rows().any(goes_on)
    } else {
        grade.len() > 1 && grade == grade.to_uppercase() && !cards.rows().any(is_in_a_name)
    };
    if is_grade { (line, Some(grade)) } else { (typed, None) }
}

/// The copies to add or take away, and the rest of the line.
fn counted(typed: &str, cards: &Catalogue) -> Result<(i64, String)> {
    let taken = typed
        .rsplit_once(" -")
        .filter(|_| cards.named(typed).is_empty())
        .and_then(|(card, count)| Some((card, count.parse::<Quantity>().ok()?)));
    let is_number = |card: &str| {
        !cards.numbered(card).is_empty()
            || card.ends_with(' ') && card.trim().parse::<u32>().is_ok()
    };
    let times = fold(typed)
        .rsplit_once(['x', '×', '*'])
        .filter(|(card, count)| is_number(card) && count.starts_with(|c: char| c.is_ascii_digit()))
        .map(|(card, count)| (card.trim().to_owned(), count.to_owned()));
    Ok(match (taken, times, read_line(typed, cards)) {
        (Some((card, count)), ..) => (-i64::from(count.get()), card.to_owned()),
        (_, Some((card, count)), _) => (count.parse::<Quantity>()?.get().into(), card),
        _ if !cards.numbered(typed).is_empty() => (1, typed.to_owned()),
        (.., line) => {
            let copies = line.quantity.map_or(Ok(1), |count| count.parse().map(Quantity::get))?;
            (copies.into(), line.card.label())
        }
    })
}

/// The printings that have this very name or number.
fn exactly(text: &str, cards: &Catalogue) -> Vec<Row> {
    let mut rows = match super::find_card(cards, text) {
        Ok(row) if super::identify_card(cards, text).names_a_printing() => vec![row],
        Ok(row) => cards.reprints(row).to_vec(),
        Err(_) => Vec::new(),
    };
    let numbered = cards.numbered(text).iter().filter(|row| !rows.contains(row));
    rows.extend(numbered.copied().collect::<Vec<_>>());
    rows
}

impl QuickEntry {
    /// One of the candidates or, past the last, the card as it was typed.
    pub fn card_at(&self, choice: usize, cards: &Catalogue) -> CardRef {
        match self.candidates.get(choice) {
            Some(&row) if self.any_printing => cards.any_printing(row),
            Some(&row) => cards.reference(row),
            None => CardRef::named(&self.card),
        }
    }

    pub fn read(typed: &str, search: Search, from: &FromSet) -> Result<Self> {
        let Search { cards, owned, hide_practice, .. } = search;
        let (line, condition) = graded(typed.trim(), cards);
        let (change, text) = counted(line, cards)?;
        let is_owned = |row: &Row| owned.get(row.index()).is_some_and(|&copies| copies > 0);
        let is_preferred = |row: &Row| from.prefers(cards.set(*row));
        let is_offered = |&row: &Row| {
            from.allows(cards.set(row)) && !(hide_practice && cards.is_unofficial(row))
        };

        let mut exact = exactly(&text, cards);
        let is_elsewhere = !exact.is_empty() && !exact.iter().any(is_offered);
        exact.retain(is_offered);
        exact.sort_by_key(|row| (change < 0 && !is_owned(row), !is_preferred(row)));
        let mut guesses =
            if text.is_empty() { Vec::new() } else { search.printings(&text).unwrap_or_default() };
        guesses
            .retain(|row| is_offered(row) && !exact.contains(row) && (change > 0 || is_owned(row)));
        let mut likeliest = guesses.clone();
        search.one_for_each_card(&mut likeliest);
        let printings_of = |&first: &Row| {
            let mut rows: Vec<_> =
                cards.reprints(first).iter().copied().filter(|row| guesses.contains(row)).collect();
            rows.sort_by_key(|row| !is_preferred(row));
            rows
        };
        let guesses: Vec<_> = likeliest.iter().take(MOST_GUESSES).flat_map(printings_of).collect();
        if let FromSet::Only(set) = from
            && (exact.is_empty() && guesses.is_empty())
        {
            bail!("holding.not-in-set", card = text, set = cards.game.set_name(set));
        }

        let is_locked = matches!(from, FromSet::Only(_));
        let any_printing = change < 0
            && !is_locked
            && cards.numbered(&text).is_empty()
            && !super::identify_card(cards, &text).names_a_printing();
        let rivals =
            if exact.is_empty() { closest_matches(&guesses, &text, cards) } else { exact.clone() };
        let are_one_card = rivals.iter().all(|&row| cards.card_id(row) == cards.card_id(rivals[0]));
        let is_settled_by_set = (are_one_card || !exact.is_empty())
            && rivals.iter().filter(|row| is_preferred(row)).count() == 1;
        let is_settled_by_stock = change < 0
            && (are_one_card && any_printing
                || rivals.iter().filter(|row| is_owned(row)).count() <= 1);
        // The whole name of a card from another set is never silently taken for part of one from this.
        let is_ambiguous = is_elsewhere && !rivals.is_empty()
            || rivals.len() > 1 && !is_settled_by_set && !is_settled_by_stock;

        let mut candidates = [exact, guesses].concat();
        if any_printing {
            search.one_for_each_card(&mut candidates);
        }
        Ok(Self {
            change,
            condition: condition.map(str::to_owned),
            card: text,
            candidates,
            is_ambiguous,
            any_printing,
        })
    }
}

/// Those whose names contain the words or, if none does, all of them.
fn closest_matches(rows: &[Row], text: &str, cards: &Catalogue) -> Vec<Row> {
    let words = fold(text);
    let contains = |&row: &Row| words.split(' ').all(|word| cards.search_key(row).0.contains(word));
    let close: Vec<_> = rows.iter().copied().filter(contains).collect();
    if close.is_empty() { rows.to_vec() } else { close }
}
