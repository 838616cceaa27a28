//! Which of a database's files hold cards, and what the others have to add to them.

use std::collections::{HashMap, HashSet};

use super::fields::{JsonKeys, NamesByCode};
use crate::exchange::catalogue::file_kinds;
use crate::exchange::json::{self, JsonRecord};
use crate::exchange::meanings::{NAME, heading_key};
use crate::exchange::{File, Notes};
use crate::model::{Problem, Text, msg, singular};

/// Card Game Simulator's own files, and those of a repository's tools.
const SETTINGS: [&str; 8] =
    ["allsets", "alldecks", "cgs", "package", "package-lock", "composer", "tsconfig", "manifest"];
const NOT_CARD_FOLDERS: [&str; 5] = ["translations", "decks", "schema", "schemas", "i18n"];
/// What cards have, and the lists of sets or factions beside them do not.
const CARD_KEYS: [&str; 11] = [
    "type",
    "typecode",
    "cardtype",
    "cardtypeid",
    "supertype",
    "text",
    "cost",
    "rarity",
    "packcode",
    "setcode",
    "set",
];
const ID_KEYS: [&str; 2] = ["code", "id"];
/// By this a printing refers to a card that is described apart from all its printings.
const CARD_ID: &str = "cardid";
/// By these a printing with no name refers to the record that has it.
const REFERENCES: [&str; 2] = ["duplicateof", CARD_ID];

pub struct Listing<'a> {
    pub file: &'a File,
    pub records: Vec<JsonRecord>,
}

pub fn is_json(file: &File) -> bool {
    // Card Game Simulator goes on from `AllCards.json` to `AllCards.json2`.
    file.key().trim_end_matches(char::is_numeric).ends_with(".json")
        && !file.folders().any(|folder| NOT_CARD_FOLDERS.contains(&folder))
}

pub fn may_hold_cards(file: &File) -> bool {
    is_json(file) && !SETTINGS.contains(&file.stem()) && !json::NOT_CARDS.contains(&file.stem())
}

impl Listing<'_> {
    fn surely_has_cards(&self, keys: &JsonKeys) -> bool {
        let is_card = |record: &JsonRecord| {
            let is_named =
                record.key.is_some() || record.find(NAME.1).is_some() || keys.names(record);
            is_named && record.find(&CARD_KEYS).is_some()
                || record.find(&REFERENCES).is_some() && record.find(&["position"]).is_some()
        };
        // A file of sets may list each one's cards within it.
        let lists_sets_cards =
            self.subject() == "set" && self.records.iter().any(|record| record.set.is_some());
        lists_sets_cards
            || may_hold_cards(self.file)
                && !self.is_side_list()
                && (self.file.stem() == "allcards" || self.records.iter().any(is_card))
    }

    fn is_side_list(&self) -> bool {
        let cells = self.records.first().into_iter().flat_map(|record| &record.cells);
        let is_printing =
            |record: &JsonRecord| record.find(&["packcode", "setcode", CARD_ID]).is_some();
        file_kinds::is_side_list(self.file.stem(), cells.map(|(key, _)| key.as_str()))
            && !self.records.iter().any(is_printing)
    }

    /// What it names, if it is a list of codes and names.
    fn subject(&self) -> String {
        let is_of_sets = |name: &str| {
            ["sets", "allsets", "packs", "cardsets", "expansions"].contains(&&*heading_key(name))
        };
        if is_of_sets(self.file.stem()) || self.file.folders().next().is_some_and(is_of_sets) {
            return "set".into();
        }
        singular(&heading_key(self.file.stem()))
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.file.folders().eq(other.file.folders())
    }
}

/// The files of cards, and the names that the others give. Says which were of no use.
pub fn sort_out<'a>(
    listings: Vec<Listing<'a>>,
    keys: &JsonKeys,
    notes: &mut Notes,
) -> (Vec<Listing<'a>>, NamesByCode) {
    let (mut cards, others): (Vec<_>, Vec<_>) =
        listings.into_iter().partition(|listing| listing.surely_has_cards(keys));
    let cells = cards.iter().flat_map(|listing| &listing.records).flat_map(|record| &record.cells);
    let keys: HashSet<_> = cells.map(|(key, _)| key).collect();
    let subjects: HashSet<_> = keys
        .iter()
        .map(|key| heading_key(key.trim_end_matches("_code").trim_end_matches("_id")))
        .collect();
    let sure = cards.len();
    let mut names = NamesByCode::new();
    let mut unused = Vec::new();
    for listing in others {
        let is_among_cards =
            sure == 0 || cards[..sure].iter().any(|cards| cards.is_beside(&listing));
        let gives_names = match listing.subject().as_str() {
            _ if !may_hold_cards(listing.file) => true,
            // A folder called `sets` may hold either their names or their cards.
            "set" => !is_among_cards,
            subject => subjects.contains(subject),
        };
        if gives_names {
            let named = |record: &JsonRecord| {
                Some((record.get(&ID_KEYS)?.into(), record.get(NAME.1)?.into()))
            };
            names
                .entry(listing.subject())
                .or_default()
                .extend(listing.records.iter().filter_map(named));
        } else if is_among_cards && !listing.is_side_list() {
            cards.push(listing);
        } else {
            unused.push(&listing.file.name);
        }
    }
    if let n @ 1.. = unused.len() {
        notes.problems.push(Problem::new(
            "",
            None,
            msg!("import.not-card-files", n = n, files = Text::list(unused.into_iter().take(12))),
        ));
    }
    cards.sort_by_key(|listing| listing.file.key());
    (cards, names)
}

/// Fills in each nameless printing from the record that it refers to. A card that is described
/// apart from its printings is then no longer needed.
pub fn complete_printings<'a>(lists: impl IntoIterator<Item = &'a mut Vec<JsonRecord>>) {
    /// A reprint may refer to another reprint.
    const LONGEST_CHAIN: usize = 16;
    let mut lists: Vec<_> = lists.into_iter().collect();
    let mut described = HashSet::new();
    for _ in 0..LONGEST_CHAIN {
        if !fill_from_originals(&mut lists, &mut described) {
            break;
        }
    }
    for records in lists.into_iter().filter(|_| !described.is_empty()) {
        records.retain(|record| {
            record.is_reprint || record.get(&ID_KEYS).is_none_or(|id| !described.contains(id))
        });
    }
}

/// Says whether any was filled in. `described` gains the ids of the cards that are described apart.
fn fill_from_originals(
    lists: &mut [&mut Vec<JsonRecord>],
    described: &mut HashSet<String>,
) -> bool {
    let records = || lists.iter().flat_map(|records| records.iter());
    let is_nameless = |record: &&JsonRecord| record.find(NAME.1).is_none();
    let wanted: HashSet<_> =
        records().filter(is_nameless).filter_map(|record| record.get(&REFERENCES)).collect();
    if wanted.is_empty() {
        return false;
    }
    let original = |record: &JsonRecord| {
        let at = record
            .find(&ID_KEYS)
            .filter(|&at| wanted.contains(&*record.cells[at].1) && !is_nameless(&record))?;
        let mut cells = record.cells.clone();
        Some((cells.remove(at).1, (cells, record.lists.clone())))
    };
    let originals: HashMap<_, _> = records().filter_map(original).collect();
    let mut has_filled = false;
    for printing in lists
        .iter_mut()
        .flat_map(|records| records.iter_mut())
        .filter(|record| is_nameless(&&**record))
    {
        let Some(at) = printing.find(&REFERENCES) else { continue };
        let Some((cells, word_lists)) = originals.get(&printing.cells[at].1) else { continue };
        described.extend(printing.get(&[CARD_ID]).map(str::to_owned));
        printing.cells.remove(at);
        let lacking: Vec<_> = cells
            .iter()
            .filter(|cell| printing.cells.iter().all(|own| own.0 != cell.0))
            .cloned()
            .collect();
        printing.cells.extend(lacking);
        printing.lists.extend_from_slice(word_lists);
        printing.is_reprint = true;
        has_filled = true;
    }
    has_filled
}
