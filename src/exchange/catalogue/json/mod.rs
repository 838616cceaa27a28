//! JSON card databases, such as ThronesDB and its relatives publish, and Card Game Simulator games.

pub(super) mod cgs;
mod fields;
mod listings;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use fields::{JsonKeys, NamesByCode};
use listings::Listing;
pub(super) use listings::may_hold_cards;
use serde_json::Value;

use super::{Imported, file_kinds, sets};
use crate::exchange::json::{self, JsonRecord};
use crate::exchange::meanings::{NAME, heading_key};
use crate::exchange::{File, Folder, Hints, Notes, Source, table};
use crate::model::{Card, ErrorKind, Face, Problem, Result, Role, Text, error, limits, msg};

pub(super) fn read_file(
    source: &Source,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let value = json::parse(source, hints, notes)?;
    if cgs::is_definition(&value) {
        return Err(source.fail(error!("import.cgs-definition")));
    }
    let mut records = card_records(&value, &value);
    drop(value);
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
    let settings = match folder.file("cgs.json") {
        Some(file) => parse(file, notes)?,
        // It used to be named after the game, and lies beside `AllCards.json`.
        None if folder.find("allcards.json").is_some() => {
            let others =
                folder.files().filter(|file| listings::is_json(file) && file.stem() != "allcards");
            let mut values = others.filter_map(|file| parse(file, &mut Notes::default()).ok());
            values.find(cgs::is_definition).unwrap_or_default()
        }
        None => Value::Null,
    };
    let within =
        settings["cardDataIdentifier"].as_str().map(|path| format!("/{}", path.replace('.', "/")));
    let has_originals =
        folder.files().any(|file| may_hold_cards(file) && !file_kinds::is_translation(file));
    let is_wanted = |file: &&File| {
        listings::is_json(file) && !(has_originals && file_kinds::is_translation(file))
    };
    let mut all = Vec::new();
    let mut values = 0;
    for file in folder.files().filter(is_wanted) {
        let parsed = parse(file, notes);
        let Some(value) = notes.pass_over(parsed) else { continue };
        if cgs::is_definition(&value) || value.get("ObjectStates").is_some() {
            continue;
        }
        let records = card_records(
            within.as_ref().and_then(|path| value.pointer(path)).unwrap_or(&value),
            &value,
        );
        values += records.iter().map(|record| record.cells.len() + 1).sum::<usize>();
        json::require_values(values)?;
        all.push(Listing { file, records });
    }
    let keys = JsonKeys::new(hints, &settings);
    let (mut cards, names) = listings::sort_out(all, &keys, notes);
    listings::complete_printings(cards.iter_mut().map(|listing| &mut listing.records));
    if !settings.is_null() {
        cgs::simplify(&settings, cards.iter_mut().flat_map(|listing| &mut listing.records));
    }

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
    reader.finish(notes)?;
    cgs::describe_game(&settings, folder, into);
    Ok(())
}

/// The records in `cards`, which is all or part of `file`.
fn card_records(cards: &Value, file: &Value) -> Vec<JsonRecord> {
    let mut records = json::records(cards);
    for record in &mut records {
        // A card with two sides has most of its values under `front`.
        if record.cells.iter().any(|(key, _)| key == "front.title" || key == "front.name") {
            let keys = record.cells.iter_mut().map(|cell| &mut cell.0).chain(&mut record.lists);
            for key in keys {
                *key = key.strip_prefix("front.").unwrap_or(key).to_owned();
            }
        }
        if let Some(template) = file["imageUrlTemplate"].as_str()
            && let Some(code) = record.get(&["code"])
        {
            let link = record
                .get(&["imageurl"])
                .map_or_else(|| template.replace("{code}", code), str::to_owned);
            record.cells.insert(0, ("image".into(), link));
        }
    }
    records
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
        for (mut record, entry) in records.into_iter().zip(1..) {
            let back: Vec<_> =
                record.cells.extract_if(.., |(key, _)| key.starts_with("back.")).collect();
            let (mut card, picture) = self.keys.card(&record, &self.names, self.into);
            if card.name.is_empty() {
                self.nameless.push(Problem::new(file, entry, msg!("import.no-name")));
                continue;
            }
            if let Some((code, name)) = &record.set {
                self.into.name_set(code, name);
            }
            if card.set.is_empty() {
                card.set = record.set.map_or_else(|| set.into(), |(code, _)| code);
            } else if !card.source_id.is_empty() {
                let home = self.homes.entry((card.source_id.clone(), card.name.clone()));
                if home.or_insert_with(|| top.into()) != top {
                    continue;
                }
            }
            if let Some(picture) = picture {
                self.into.link_next_card(Face::Front, &picture);
                let file = picture.split(['?', '#']).next().unwrap_or_default();
                self.into.named_pictures.insert(self.into.cards.len(), file.into());
            }
            self.add_back(&back, &mut card);
            self.into.add_card(file, entry, card);
        }
    }

    /// `cells` are those under `back`.
    fn add_back(&mut self, cells: &[(String, String)], card: &mut Card) {
        for (key, value) in cells {
            let heading = key.trim_start_matches("back.");
            let key = heading_key(heading);
            if key.starts_with("image") {
                self.into.link_next_card(Face::Back, value);
            } else if !NAME.1.contains(&key.as_str()) {
                self.into.add_back_value(card, heading, value);
            } else if *value != card.name
                && let Some(aliases) = self.into.field(Role::Aliases.usual_id())
            {
                card.set_field(&aliases, value);
            }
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
        sets::split_lists(self.into, notes);
        let used: HashSet<_> = self.into.cards.iter().map(|card| card.set.clone()).collect();
        self.into.game.sets.retain(|set| used.contains(&set.code));
        for (code, name) in
            self.names.get("set").into_iter().flatten().filter(|set| used.contains(&set.0))
        {
            self.into.name_set(code, name);
        }
        table::require_row_limit(self.into.cards.len())
    }
}
