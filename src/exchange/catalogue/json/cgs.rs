//! `cgs.json`, which describes a Card Game Simulator game and the shape of its cards.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::exchange::Folder;
use crate::exchange::catalogue::{Imported, recipe};
use crate::exchange::json::JsonRecord;
use crate::model::{Counter, Label, PictureLink, Role, Section, limits, web_link};

/// The code of the set of a card that is in none.
const NO_SET: &str = "_CGSDEFAULT_";
const MILLIMETRES_PER_INCH: f64 = 25.4;

pub fn is_definition(value: &Value) -> bool {
    let keys =
        ["allCardsUrl", "autoUpdateUrl", "cardProperties", "cardImageUrl", "cardPrimaryProperty"];
    keys.iter().any(|key| value.get(key).is_some())
}

pub fn setting<'a>(settings: &'a Value, key: &str, default: &'a str) -> &'a str {
    settings[key].as_str().filter(|value| !value.is_empty()).unwrap_or(default)
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn value_of<'a>(record: &'a JsonRecord, key: &str) -> Option<&'a str> {
    record.cells.iter().find(|cell| cell.0 == key).map(|cell| cell.1.as_str())
}

/// Brings cards to plain keys and values, as any other database has them.
pub fn simplify<'a>(settings: &Value, records: impl Iterator<Item = &'a mut JsonRecord>) {
    let mut records: Vec<_> = records.collect();
    for record in &mut records {
        unwrap_properties(record);
        take_set(settings, record);
        add_picture_link(settings, record);
        name_objects(record);
    }
    for declared in items(&settings["enums"]).take(limits::COLUMNS) {
        name_enum_values(declared, &mut records);
    }
}

/// The simulator's own editor saves each value beside its definition.
fn unwrap_properties(record: &mut JsonRecord) {
    let is_machinery =
        |key: &str| key.contains(".def.") || ["isBackFaceCard", "backFaceId"].contains(&key);
    record.cells.retain(|(key, _)| !is_machinery(key));
    for (key, _) in &mut record.cells {
        if let Some(name) =
            key.strip_prefix("properties.").and_then(|key| key.strip_suffix(".value"))
        {
            *key = name.into();
        }
    }
}

fn take_set(settings: &Value, record: &mut JsonRecord) {
    let key = setting(settings, "cardSetIdentifier", "set");
    let code =
        value_of(record, &format!("{key}.{}", setting(settings, "setCodeIdentifier", "code")));
    let name =
        value_of(record, &format!("{key}.{}", setting(settings, "setNameIdentifier", "name")));
    if let Some(code) = code.or(name) {
        record.set = Some((code.into(), name.unwrap_or(code).into()));
        record.cells.retain(|cell| !cell.0.starts_with(&format!("{key}.")));
    }
    record.cells.retain(|cell| cell.1 != NO_SET);
}

/// Of a value such as `{"id": 2, "name": "Creature"}`, only the name matters.
fn name_objects(record: &mut JsonRecord) {
    let named: BTreeSet<_> = record
        .cells
        .iter()
        .filter_map(|cell| Some(cell.0.strip_suffix(".name")?.to_owned()))
        .collect();
    record
        .cells
        .retain(|cell| cell.0.strip_suffix(".id").is_none_or(|object| !named.contains(object)));
    for (key, _) in &mut record.cells {
        key.truncate(key.strip_suffix(".name").unwrap_or(key).len());
    }
}

fn add_picture_link(settings: &Value, record: &mut JsonRecord) {
    let property = setting(settings, "cardImageProperty", "imageWebUrl");
    let own = record.cells.extract_if(.., |cell| cell.0 == property).last().map(|cell| cell.1);
    let link = own.filter(|link| !link.is_empty()).or_else(|| filled_in(settings, record));
    if let Some(link) = link {
        record.cells.insert(0, ("image".into(), link));
    }
}

/// `cardImageUrl`, with a card's values in place of the names in braces.
fn filled_in(settings: &Value, record: &JsonRecord) -> Option<String> {
    let value = |key: &str, default: &str| value_of(record, setting(settings, key, default));
    let template = settings["cardImageUrl"]
        .as_str()
        .filter(|template| template.len() < limits::EXPRESSION_BYTES)?;
    let mut pieces = template.split('{');
    let mut link = pieces.next()?.to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}')?;
        let value = match name {
            "cardId" => value("cardIdIdentifier", "id")?,
            "cardName" => value("cardNameIdentifier", "name")?,
            "cardSet" => match &record.set {
                Some((code, _)) => code,
                None => value("cardSetIdentifier", "set").unwrap_or(NO_SET).split('+').next()?,
            },
            "cardImageFileType" => setting(settings, name, "png"),
            property => value_of(record, property.trim_start_matches("card."))?,
        };
        // A value may be the whole address.
        link += &if link.is_empty() {
            value.into()
        } else {
            value.replace('#', "%23").replace('?', "%3F")
        };
        link += rest;
    }
    web_link(&link).map(|_| link)
}

/// Values whose keys are written as `0x4` are bits, of which a card may have several.
fn name_enum_values(declared: &Value, records: &mut [&mut JsonRecord]) {
    let Some((property, names)) = declared["property"].as_str().zip(declared["values"].as_object())
    else {
        return;
    };
    let bits = |value: &str| u64::from_str_radix(value.strip_prefix("0x")?, 16).ok();
    let flags: Vec<_> =
        names.iter().filter_map(|(key, name)| bits(key).zip(name.as_str())).take(64).collect();
    let named = |value: &str| -> Vec<String> {
        if let Some(name) = names.get(value).and_then(Value::as_str) {
            return vec![name.into()];
        }
        let has = |flag: u64| flag != 0 && bits(value).is_some_and(|value| value & flag == flag);
        let found: Vec<_> = flags
            .iter()
            .filter(|(flag, _)| has(*flag))
            .map(|(_, name)| (*name).to_owned())
            .collect();
        if found.is_empty() { vec![value.into()] } else { found }
    };
    let mut is_list = false;
    for cell in
        records.iter_mut().flat_map(|record| &mut record.cells).filter(|cell| cell.0 == property)
    {
        let names: Vec<_> = cell.1.split('+').flat_map(named).collect();
        is_list |= names.len() > 1;
        cell.1 = names.join("+");
    }
    for record in records.iter_mut().filter(|_| is_list) {
        record.lists.push(property.into());
    }
}

/// Gives the game, once its cards have been read, all that the definition says of it.
pub fn describe_game(settings: &Value, folder: &Folder, into: &mut Imported) {
    if let Some(name) = settings["name"].as_str() {
        into.game.name = Label::new(name);
    }
    if let Some(hand @ 1..=100) = settings["gameStartHandCount"].as_u64() {
        into.game.opening.hand = hand as u32;
        into.knows_hand = true;
    }
    if let Some(start @ 1..=1_000_000) = settings["gameStartPointsCount"].as_i64() {
        into.game.table.counters.push(Counter {
            name: Label::new("Points"),
            start: start as i32,
            shared: false,
        });
    }
    if let Some((width, height)) =
        settings["cardSize"]["x"].as_f64().zip(settings["cardSize"]["y"].as_f64())
    {
        into.set_card_size(width * MILLIMETRES_PER_INCH, height * MILLIMETRES_PER_INCH);
    }
    into.back_link = settings["cardBackImageUrl"].as_str().and_then(PictureLink::parse);
    into.update_link = settings["autoUpdateUrl"].as_str().and_then(web_link);
    describe_fields(settings, into);
    add_extra_piles(settings, into);
    add_ydk_sections(folder, into);
}

fn describe_fields(settings: &Value, into: &mut Imported) {
    let id_of = |name: &str, into: &Imported| {
        Some(into.game.field_named(name).filter(|_| !name.is_empty())?.id.clone())
    };
    let has_text =
        into.game.fields.iter().any(|field| Role::Text.field_ids().contains(&field.id.as_str()));
    let is_prose = |id: &String| into.cards.iter().any(|card| card.get(id).ends_with(['.', '。']));
    if let Some(id) = id_of(setting(settings, "cardPrimaryProperty", ""), into)
        .filter(|id| !has_text && is_prose(id))
    {
        into.game.set_role(&id, Some(Role::Text));
    }
    for property in items(&settings["cardProperties"]) {
        let id = id_of(setting(property, "name", ""), into);
        let field = into.game.fields.iter_mut().find(|field| Some(&field.id) == id.as_ref());
        if let Some((field, display)) =
            field.zip(property["display"].as_str().filter(|name| !name.is_empty()))
        {
            field.name = Label::new(display);
        }
    }
}

/// The cards that the simulator takes out of a deck, and lays beside it.
fn add_extra_piles(settings: &Value, into: &mut Imported) {
    for extra in items(&settings["extras"]).take(limits::SECTIONS / 2) {
        let test = recipe::test(
            &into.game,
            setting(extra, "property", ""),
            "=",
            setting(extra, "value", ""),
        );
        let Ok(test) = test else { continue };
        let new = Section::named(setting(extra, "group", "Extras"));
        match into.game.sections.iter().position(|section| section.id == new.id) {
            Some(0) => {}
            Some(at) => into.game.sections[at].admits += &format!(" or {test}"),
            None => into.game.sections.push(Section { admits: test, ..new }),
        }
        into.game.opening.section = Some(into.game.sections[0].id.clone());
    }
}

/// The sections that the game's `.ydk` decks have, and it lacks.
fn add_ydk_sections(folder: &Folder, into: &mut Imported) {
    let mut marks = BTreeSet::new();
    for source in
        folder.files().filter(|file| file.ends_with(&[".ydk"])).filter_map(|file| file.read().ok())
    {
        let text = String::from_utf8_lossy(&source.bytes);
        marks.extend(["#extra", "!side"].into_iter().filter(|mark| text.contains(mark)));
    }
    if marks.contains("#extra") && into.game.sections.len() == 1 {
        into.game.opening.section = Some(into.game.sections[0].id.clone());
        into.game.sections.push(Section::named("Extra"));
    }
    if marks.contains("!side") && into.game.section("side").is_none() {
        into.game.sections.push(Section::named("Side"));
    }
}
