//! JSON card databases, such as ThronesDB and its relatives publish, and Card Game Simulator games.

mod fields;
mod listings;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use fields::JsonKeys;
use fields::NamesByCode;
use listings::Listing;
pub(super) use listings::may_hold_cards;
use serde_json::Value;

use super::Imported;
use crate::exchange::json::{self, JsonRecord};
use crate::exchange::{File, Folder, Hints, Notes, Source, table};
use crate::model::{ErrorKind, Label, Problem, Result, SetInfo, Text, error, limits, msg};

pub(super) fn read_file(
    source: &Source,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let mut records = json::records(&json::parse(source, hints, notes)?);
    listings::complete_printings([&mut records]);
    let mut reader =
        JsonCardReader::new(JsonKeys::new(hints, &Value::Null), NamesByCode::new(), into);
    reader.add(&source.name, records, "");
    reader.finish(notes)
}

pub(super) fn read_folder(
    folder: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let parse = |file: &File, notes: &mut Notes| {
        json::parse(&file.read_at_most(limits::JSON_BYTES)?, hints, notes)
    };
    let settings =
        folder.file("cgs.json").map(|file| parse(file, notes)).transpose()?.unwrap_or_default();
    if let Some(name) = settings["name"].as_str() {
        into.game.name = Label::new(name);
    }
    if let Some(hand @ 1..=100) = settings["gameStartHandCount"].as_u64() {
        into.game.opening.hand = hand as u32;
    }
    let within =
        settings["cardDataIdentifier"].as_str().map(|path| format!("/{}", path.replace('.', "/")));
    let mut all = Vec::new();
    let mut values = 0;
    for file in folder.files().filter(|file| listings::is_json(file)) {
        let parsed = parse(file, notes);
        let Some(value) = notes.pass_over(parsed) else { continue };
        let records =
            json::records(within.as_ref().and_then(|path| value.pointer(path)).unwrap_or(&value));
        values += records.iter().map(|record| record.cells.len() + 1).sum::<usize>();
        json::require_values(values)?;
        all.push(Listing { file, records });
    }
    let keys = JsonKeys::new(hints, &settings);
    let (mut cards, names) = listings::sort_out(all, &keys, notes);
    listings::complete_printings(cards.iter_mut().map(|listing| &mut listing.records));

    // Where cards do not say their set, each file is one, unless there is a file for each card.
    let of_sets: HashSet<Vec<_>> = cards
        .iter()
        .filter(|listing| listing.records.len() > 1)
        .map(|listing| listing.file.folders().collect())
        .collect();
    let are_many = cards.len() > 1;
    let mut reader = JsonCardReader::new(keys, names, into);
    for Listing { file, records } in cards {
        let is_a_set = are_many
            && !file.stem().contains("cards")
            && of_sets.contains(&file.folders().collect::<Vec<_>>());
        let stem = Path::new(&file.name).file_stem().filter(|_| is_a_set).unwrap_or_default();
        reader.add(&file.name, records, &stem.to_string_lossy());
    }
    reader.finish(notes)
}

/// Turns records into a game's cards.
struct JsonCardReader<'a> {
    keys: JsonKeys,
    names: NamesByCode,
    into: &'a mut Imported,
    /// The top folder in which each id and name first came. A database may keep two versions of
    /// itself side by side.
    homes: HashMap<(String, String), String>,
    nameless: Vec<Problem>,
}

impl<'a> JsonCardReader<'a> {
    fn new(keys: JsonKeys, names: NamesByCode, into: &'a mut Imported) -> Self {
        into.has_typed_numbers = true;
        Self { keys, names, into, homes: HashMap::new(), nameless: Vec::new() }
    }

    /// `set` is for the cards that name none.
    fn add(&mut self, file: &str, records: Vec<JsonRecord>, set: &str) {
        let top = file.split_once('/').map_or("", |(top, _)| top);
        for (record, entry) in records.into_iter().zip(1..) {
            let (mut card, picture) = self.keys.card(&record, &self.names, self.into);
            if card.name.is_empty() {
                self.nameless.push(Problem::new(file, entry, msg!("import.no-name")));
                continue;
            }
            if let Some((code, name)) = &record.set {
                name_set(code, name, self.into);
            }
            if card.set.is_empty() {
                card.set = record.set.map_or_else(|| set.into(), |(code, _)| code);
            } else if !card.source_id.is_empty() {
                let home = self.homes.entry((card.source_id.clone(), card.name.clone()));
                if home.or_insert_with(|| top.into()) != top {
                    continue;
                }
            }
            self.into
                .named_pictures
                .extend(picture.map(|picture| (self.into.cards.len(), picture)));
            self.into.add_card(file, entry, card);
        }
    }

    fn finish(self, notes: &mut Notes) -> Result<()> {
        notes.columns = self.keys.columns();
        if self.into.cards.is_empty() && !notes.columns.is_empty() {
            let headings = Text::list(notes.columns.iter().take(20).map(|column| &column.0));
            return Err(
                error!("import.no-names", headings = headings).of_kind(ErrorKind::NeedsNameColumn)
            );
        }
        notes.problems.extend(self.nameless.into_iter().chain(self.keys.left_out()));
        let used: HashSet<_> = self.into.cards.iter().map(|card| card.set.clone()).collect();
        self.into.game.sets.retain(|set| used.contains(&set.code));
        for (code, name) in
            self.names.get("set").into_iter().flatten().filter(|set| used.contains(&set.0))
        {
            name_set(code, name, self.into);
        }
        table::require_row_limit(self.into.cards.len())
    }
}

fn name_set(code: &str, name: &str, into: &mut Imported) {
    if into.game.sets.iter().rev().all(|set| set.code != code) {
        into.game.sets.push(SetInfo {
            code: code.into(),
            name: Label::new(name),
            unofficial: false,
            own_readings: false,
        });
    }
}
