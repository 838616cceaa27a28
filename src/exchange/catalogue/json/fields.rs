//! What the keys of a JSON card hold.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::exchange::Hints;
use crate::exchange::catalogue::Imported;
use crate::exchange::json::JsonRecord;
use crate::exchange::meanings::{Meaning, NAME, heading_key};
use crate::model::{
    Card, Choice, Field, FieldKind, Label, Problem, Role, Text, capitalised, limits, msg, spaced,
};

/// What every card has, by the keys that say so, the most telling first.
const CORE: [Meaning; 5] = [
    (
        "name",
        &[
            "name",
            "cardname",
            "title",
            "cardtitle",
            "card",
            "nameen",
            "nameenus",
            "名前",
            "かーど名",
        ],
    ),
    ("set", &["packcode", "setcode", "cardsetid", "set", "setid", "pack", "expansion", "setname"]),
    ("number", &["number", "collectornumber", "cardnumber", "position"]),
    ("source_id", &["sourceid", "code", "id", "uuid", "cardid"]),
    (
        "image",
        &[
            "image",
            "imagefile",
            "imagepath",
            "imageurl",
            "imagesrc",
            "img",
            "picture",
            "imageslarge",
        ],
    ),
];
/// The settings by which a Card Game Simulator game names other keys for those.
const SETTINGS: [(&str, &str); 3] = [
    ("cardNameIdentifier", "name"),
    ("cardSetIdentifier", "set"),
    ("cardIdIdentifier", "source_id"),
];
const ROLES: [(Role, &[&str]); 3] = [
    (Role::Type, &["typecode", "cardtypeid", "supertype"]),
    (Role::Limit, &["decklimit"]),
    (Role::Rarity, &["raritycode"]),
];

pub struct JsonKeys {
    /// Keys whose meaning was given, by the user or by the game.
    told: Vec<(String, String)>,
    /// Each key so far, with the core meaning or the field that it fills.
    columns: Vec<(String, String)>,
    /// The new fields that were taken for lists.
    lists: Vec<String>,
    /// Those that no field could be made for.
    left_out: Vec<String>,
}

impl JsonKeys {
    pub fn new(hints: &Hints, settings: &Value) -> Self {
        let set = SETTINGS
            .iter()
            .filter_map(|(setting, meaning)| Some((settings[setting].as_str()?, *meaning)));
        let told =
            hints.columns.iter().map(|(key, meaning)| (key.as_str(), meaning.as_str())).chain(set);
        let told = told.map(|(key, meaning)| (heading_key(key), meaning.to_owned())).collect();
        Self { told, columns: Vec::new(), lists: Vec::new(), left_out: Vec::new() }
    }

    fn told(&self, key: &str) -> Option<&str> {
        let mut told = self.told.iter().filter(|told| told.0 == heading_key(key));
        told.next().map(|told| told.1.as_str())
    }

    /// Whether a record has a key that was said to hold names.
    pub fn names(&self, record: &JsonRecord) -> bool {
        record.cells.iter().any(|(key, _)| self.told(key) == Some(NAME.0))
    }

    pub fn columns(&self) -> Vec<(String, String)> {
        self.columns.clone()
    }

    pub fn left_out(&self) -> Option<Problem> {
        let message = msg!(
            "import.keys-left-out",
            limit = limits::COLUMNS,
            keys = Text::list(&self.left_out)
        );
        (!self.left_out.is_empty()).then(|| Problem::new("", None, message))
    }

    /// A record's card, and the picture that it names.
    pub fn card(
        &mut self,
        record: &JsonRecord,
        names: &NamesByCode,
        into: &mut Imported,
    ) -> (Card, Option<String>) {
        let mut meanings: Vec<_> =
            record.cells.iter().map(|(key, _)| self.told(key).map(str::to_owned)).collect();
        let keys: Vec<_> = record.cells.iter().map(|(key, _)| heading_key(key)).collect();
        for (meaning, spellings) in CORE {
            let is_taken = meanings.iter().flatten().any(|taken| taken == meaning);
            let free = |spelling: &&str| {
                (0..keys.len()).find(|&at| meanings[at].is_none() && keys[at] == *spelling)
            };
            if let Some(at) = spellings.iter().find_map(free).filter(|_| !is_taken) {
                meanings[at] = Some(meaning.into());
            }
        }
        let mut card = Card::default();
        let mut picture = None;
        for ((key, value), meaning) in record.cells.iter().zip(meanings) {
            let id = match meaning {
                Some(core) if core.is_empty() || CORE.iter().any(|known| known.0 == core) => core,
                told => self.field(
                    told.as_ref().unwrap_or(key),
                    (!value.is_empty()).then(|| record.lists.contains(key)),
                    names,
                    into,
                ),
            };
            match id.as_str() {
                "" => {}
                "image" => picture = Some(value.clone()).filter(|name| !name.is_empty()),
                id => card.set_field(id, &without_markup(value)),
            }
            if self.columns.len() < limits::COLUMNS
                && self.columns.iter().all(|column| column.0 != *key)
            {
                self.columns.push((key.clone(), id));
            }
        }
        match &record.key {
            Some(key) if card.name.is_empty() => card.name.clone_from(key),
            Some(key) if card.source_id.is_empty() && *key != card.name => {
                card.source_id.clone_from(key);
            }
            _ => {}
        }
        (card, picture)
    }

    /// The id of the field that a key fills, which is added if it is new; empty if it cannot be.
    /// `is_list` is what this value shows, if it has any.
    fn field(
        &mut self,
        key: &str,
        is_list: Option<bool>,
        names: &NamesByCode,
        into: &mut Imported,
    ) -> String {
        let before = into.game.fields.len();
        let Some(id) = into.field(key) else {
            if self.left_out.len() < 20 && !self.left_out.iter().any(|other| other == key) {
                self.left_out.push(key.into());
            }
            return String::new();
        };
        if let Some(field) = into.game.fields.get_mut(before) {
            describe(field, key, names);
            if is_list == Some(true) {
                field.kind = FieldKind::List;
                self.lists.push(id.clone());
            }
            let role = ROLES.iter().find(|(_, keys)| keys.contains(&&*heading_key(key)));
            if let Some(&(role, _)) = role.filter(|(role, _)| into.game.field_with(*role).is_none())
            {
                into.game.set_role(&id, Some(role));
            }
        }
        let is_no_list_after_all = is_list == Some(false) && self.lists.contains(&id);
        if let Some(field) =
            into.game.fields.iter_mut().find(|field| is_no_list_after_all && field.id == id)
        {
            field.kind = FieldKind::Text;
        }
        id
    }
}

/// `faction_code` is called "Faction", and takes the names of its values from `factions.json`.
fn describe(field: &mut Field, key: &str, names: &NamesByCode) {
    let subject = key.strip_suffix("_code").or(key.strip_suffix("_id"));
    let values =
        subject.and_then(|subject| names.get(&heading_key(subject))).filter(|_| key != "set_code");
    if let Some(values) = values.filter(|values| !values.is_empty()) {
        field.kind = FieldKind::Choice;
        field.values = values
            .iter()
            .map(|(id, name)| Choice {
                id: id.clone(),
                name: Label::new(name),
                aliases: Vec::new(),
            })
            .collect();
    }
    let words = subject
        .filter(|_| values.is_some() || key.ends_with("_code"))
        .unwrap_or(key)
        .replace(['_', '.'], " ");
    field.name = Label::new(capitalised(&spaced(&words)));
}

/// Text without the few tags that these databases use for emphasis.
fn without_markup(text: &str) -> String {
    let mut text = text.to_owned();
    if text.contains('<') {
        for tag in ["b", "i", "u", "em", "strong", "cite", "p", "ul", "li", "errata"] {
            text = text.replace(&format!("<{tag}>"), "").replace(&format!("</{tag}>"), "");
        }
        for line_break in ["<br>", "<br/>", "<br />", "<hr>", "<hr/>"] {
            text = text.replace(line_break, "\n");
        }
    }
    // A lone ampersand is no entity, and the text then stays as it is.
    quick_xml::escape::unescape(&text).map_or_else(|_| text.clone(), Into::into)
}

/// Names by their codes, under what they are names of: `faction` for those in `factions.json`.
pub type NamesByCode = BTreeMap<String, Vec<(String, String)>>;
