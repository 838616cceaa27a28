//! A column of sets that holds more than one set in each cell: a list of them, or a number too.

use std::collections::{BTreeMap, BTreeSet};

use super::Imported;
use crate::exchange::Notes;
use crate::model::{Face, Problem, Role, msg};

const JOINTS: [char; 5] = [',', ';', '|', '+', '\n'];

fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(JOINTS).map(str::trim).filter(|item| !item.is_empty())
}

/// The set of an item such as `ABC:U`, and how rare the card is in it.
fn set_and_rarity(item: &str) -> (&str, &str) {
    item.split_once(':').filter(|(_, rarity)| !rarity.contains(' ')).unwrap_or((item, ""))
}

/// A set's name may have a comma too, so lists must show themselves: there are fewer sets than
/// cells, or most of their items stand alone elsewhere or look like codes.
fn are_lists(cells: &BTreeSet<&str>) -> bool {
    let sets: BTreeSet<_> =
        cells.iter().flat_map(|cell| items(cell)).map(|item| set_and_rarity(item).0).collect();
    let lists = cells.iter().filter(|cell| items(cell).count() > 1);
    let listed: Vec<_> = lists.flat_map(|cell| items(cell)).collect();
    let is_a_set = |item: &str| {
        cells.contains(item)
            || !set_and_rarity(item).0.contains(|c: char| c == ' ' || c.is_lowercase())
    };
    let shown = listed.iter().filter(|item| is_a_set(item)).count();
    !listed.is_empty() && (sets.len() < cells.len() || shown * 2 > listed.len())
}

/// Makes a printing for each set that a card lists.
pub fn split_lists(into: &mut Imported, notes: &mut Notes) {
    let is_named = |cell: &&str| into.game.sets.iter().any(|set| set.code == *cell);
    let mut cells: BTreeSet<_> = into.cards.iter().map(|card| card.set.as_str()).collect();
    cells.retain(|cell| !is_named(cell));
    if !are_lists(&cells) {
        return;
    }
    let has_rarities =
        cells.iter().flat_map(|cell| items(cell)).any(|item| !set_and_rarity(item).1.is_empty());
    let rarity = if has_rarities && into.game.field_with(Role::Rarity).is_none() {
        into.field("Rarity")
    } else {
        None
    };

    into.lists_each_card_once = true;
    let before = into.cards.len();
    let mut reprints = BTreeMap::<usize, Vec<usize>>::new();
    for at in 0..before {
        let listed = into.cards[at].clone();
        let mut seen = BTreeSet::new();
        for (set, how_rare) in items(&listed.set).map(set_and_rarity) {
            let mut printing = listed.clone();
            printing.set_field("set", set);
            if let Some(field) = &rarity {
                printing.set_field(field, how_rare);
            }
            if seen.is_empty() {
                into.cards[at] = printing;
            } else if into.require_room().is_err() {
                return;
            } else if !seen.contains(set) {
                reprints.entry(at).or_default().push(into.cards.len());
                let (file, line) = into.place_of(at);
                let file = file.to_owned();
                into.add_card(&file, line, printing);
            }
            seen.insert(set);
        }
    }
    share_with_reprints(&mut into.scans, &reprints);
    share_with_reprints(&mut into.links, &reprints);
    for (first, reprints) in &reprints {
        if let Some(name) = into.named_pictures.get(first).cloned() {
            into.named_pictures.extend(reprints.iter().map(|&at| (at, name.clone())));
        }
    }
    notes.problems.push(Problem::new(
        "",
        None,
        msg!("import.set-lists", cards = before, printings = into.cards.len()),
    ));
}

fn share_with_reprints<T: Clone>(
    pictures: &mut Vec<(usize, Face, T)>,
    reprints: &BTreeMap<usize, Vec<usize>>,
) {
    for (first, face, picture) in pictures.clone() {
        pictures.extend(
            reprints.get(&first).into_iter().flatten().map(|&at| (at, face, picture.clone())),
        );
    }
}

/// `ABC/12`, `Series 2 #12` or `ABC-012a`.
fn set_and_number(cell: &str) -> Option<(&str, &str)> {
    const MARKS: [char; 5] = ['/', '#', '-', ':', ' '];
    let (set, number) = cell.split_once('#').or_else(|| cell.rsplit_once(MARKS))?;
    let is_sound =
        set.contains(char::is_alphabetic) && number.contains(|c: char| c.is_ascii_digit());
    is_sound.then(|| (set.trim_end_matches(MARKS), number.trim()))
}

/// Parts the sets from their numbers, if nearly every card would otherwise have a set of its own.
pub fn split_numbers(into: &mut Imported) {
    /// Fewer cards than this may well be in "Series 1", "Series 2" and so on.
    const FEW: usize = 20;
    if into.cards.iter().any(|card| !card.number.is_empty()) {
        return;
    }
    let cells: BTreeSet<_> =
        into.cards.iter().map(|card| card.set.as_str()).filter(|set| !set.is_empty()).collect();
    let split: Vec<_> = cells.iter().filter_map(|cell| set_and_number(cell)).collect();
    let sets: BTreeSet<_> = split.iter().map(|(set, _)| set).collect();
    let is_marked = cells.len() >= FEW || cells.iter().all(|cell| cell.contains(['/', '#']));
    let is_named = into.game.sets.iter().any(|set| cells.contains(set.code.as_str()));
    let mostly_splits = split.len() * 5 >= cells.len() * 4 && sets.len() < split.len();
    if is_marked && !is_named && mostly_splits && cells.len() * 2 > into.cards.len() {
        for card in &mut into.cards {
            if let Some((set, number)) = set_and_number(&card.set.clone()) {
                card.set = set.into();
                card.number = number.into();
            }
        }
    }
}
