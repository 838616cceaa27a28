//! Other people's JSON, as flat records.

use serde_json::{Map, Value};

use super::meanings::{NAME, heading_key};
use super::{Hints, Notes, Source};
use crate::model::{Result, bail, error, limits};

/// How far down a record's values get keys of their own.
const DEPTH: usize = 4;

/// Refuses JSON that would take too much memory, of which a small value takes fifty times its text.
pub(super) fn require_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() as u64 > limits::JSON_BYTES {
        bail!("import.too-large", limit = limits::JSON_BYTES >> 20);
    }
    require_values(memchr::memchr3_iter(b',', b'[', b'{', bytes).count())
}

pub(super) fn require_values(values: usize) -> Result<()> {
    if values > limits::JSON_VALUES {
        bail!("import.too-many-values", limit = limits::JSON_VALUES);
    }
    Ok(())
}

pub(super) fn parse(source: &Source, hints: &Hints, notes: &mut Notes) -> Result<Value> {
    require_size(&source.bytes).map_err(|error| source.fail(error))?;
    // Games are kept by hand, for programs that take comments and trailing commas.
    serde_json_lenient::from_str_lenient(&source.text(hints, notes)?).map_err(|cause| {
        source.fail(error!("import.not-json", cause = cause.to_string()).on_line(cause.line()))
    })
}

/// One object's keys and values. An object within it gives keys such as `set.name`.
#[derive(Debug, Clone, Default)]
pub(super) struct JsonRecord {
    pub cells: Vec<(String, String)>,
    /// The keys whose values are several words.
    pub lists: Vec<String>,
    /// Its own key, in an object of records.
    pub key: Option<String>,
    /// The code and name of the set in whose list it stands.
    pub set: Option<(String, String)>,
    /// It has taken its name and values from another record.
    pub is_reprint: bool,
}

impl JsonRecord {
    /// The position of the first of these headings that it has a value for.
    pub fn find(&self, headings: &[&str]) -> Option<usize> {
        let filled = self.cells.iter().enumerate().filter(|(_, (_, value))| !value.is_empty());
        let keys: Vec<_> = filled.map(|(at, (key, _))| (at, heading_key(key))).collect();
        headings.iter().find_map(|heading| Some(keys.iter().find(|key| key.1 == *heading)?.0))
    }

    pub fn get(&self, headings: &[&str]) -> Option<&str> {
        self.find(headings).map(|at| self.cells[at].1.as_str())
    }

    fn add(&mut self, prefix: &str, object: &Map<String, Value>, depth: usize) {
        for (key, value) in object {
            match value {
                Value::Object(inner) if depth < DEPTH => {
                    self.add(&format!("{prefix}{key}."), inner, depth + 1);
                }
                _ => {
                    let key = format!("{prefix}{key}");
                    if value.as_array().is_some_and(|items| !items.iter().any(is_prose)) {
                        self.lists.push(key.clone());
                    }
                    self.cells.push((key, cell(value)));
                }
            }
        }
    }
}

/// Whether this cannot be one word of a list, whose words `+` joins.
fn is_prose(item: &Value) -> bool {
    item.is_object() || item.as_str().is_some_and(|text| text.len() > 40 || text.contains('+'))
}

/// A value as a table would hold it. Several words make a list, and several objects a line each.
fn cell(value: &Value) -> String {
    let joined = |parts: Vec<&Value>, joint| {
        let parts = parts.into_iter().map(cell).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(joint)
    };
    match value {
        Value::Null => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::Bool(false) => "no".into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().any(is_prose) => joined(items.iter().collect(), "\n"),
        Value::Array(items) => joined(items.iter().collect(), "+"),
        Value::Object(parts) => joined(parts.values().collect(), " · "),
    }
}

/// Lists that a database keeps beside its cards.
pub(super) const NOT_CARDS: [&str; 9] =
    ["sets", "packs", "cycles", "types", "subtypes", "factions", "sides", "rarities", "decks"];
/// Keys under which the cards may be, as an object and not only as an array.
const WRAPPERS: [&str; 4] = ["cards", "data", "results", "items"];

type Object = Map<String, Value>;

fn is_list(value: &Value) -> bool {
    value.as_array().is_some_and(|items| items.iter().any(Value::is_object))
}

/// An object that has nothing but objects or lists of them.
fn is_index(value: &Value) -> bool {
    value.as_object().is_some_and(|items| {
        !items.is_empty() && items.values().all(|item| item.is_object() || is_list(item))
    })
}

fn text_under(object: &Object, headings: &[&str]) -> Option<String> {
    let under = |heading: &&str| object.iter().find(|(key, _)| heading_key(key) == *heading);
    headings.iter().filter_map(under).map(|(_, value)| cell(value)).find(|text| !text.is_empty())
}

/// The code and name of a set that lists its cards. A card may list related ones, but it has rules.
fn as_set(object: &Object, key: Option<&String>) -> Option<(String, String)> {
    object.get("cards").filter(|cards| is_list(cards) || is_index(cards))?;
    let name = text_under(object, NAME.1);
    let code = text_under(object, &["code", "setcode"]).or(key.cloned()).or(name.clone())?;
    text_under(object, &["text", "cost"]).is_none().then(|| (code.clone(), name.unwrap_or(code)))
}

/// The records in an array of objects or an object of them, perhaps wrapped, or listed set by set.
pub(super) fn records(value: &Value) -> Vec<JsonRecord> {
    let mut found = Records(Vec::new());
    found.add_all(value, None);
    found.0
}

/// The JSON parser bounds how deep these calls go.
struct Records(Vec<JsonRecord>);

type JsonCardSet<'a> = Option<&'a (String, String)>;

impl Records {
    /// A whole file, or what a wrapper in it holds.
    fn add_all(&mut self, value: &Value, set: JsonCardSet) {
        let object = match value {
            Value::Array(items) => {
                return items.iter().for_each(|item| self.add_one(item, None, set));
            }
            Value::Object(object) => object,
            _ => return,
        };
        let has = |keys| text_under(object, keys).is_some();
        let is_one = has(NAME.1) && has(&["text", "cost", "type", "supertype", "code"]);
        let holds_cards = |(key, value): &(&String, &Value)| {
            let key = heading_key(key);
            is_list(value) && !NOT_CARDS.contains(&&*key)
                || value.is_object() && WRAPPERS.contains(&&*key)
        };
        let lists: Vec<_> = object.iter().filter(holds_cards).collect();
        if is_one || lists.is_empty() && (has(NAME.1) || !object.values().any(Value::is_object)) {
            return self.add_one(value, None, set);
        } else if lists.is_empty() {
            return object.iter().for_each(|(key, item)| self.add_one(item, Some(key), set));
        }
        // Several lists stand under the names of sets, or of the cards whose faces they are.
        let may_be_sets = lists.len() > 1
            && !has(NAME.1)
            && lists.iter().all(|(key, _)| !heading_key(key).contains("card"));
        for (key, list) in lists {
            let first_name = list[0].as_object().and_then(|first| text_under(first, NAME.1));
            let own = (may_be_sets && first_name.as_ref() != Some(key))
                .then(|| (key.clone(), key.clone()));
            self.add_all(list, own.as_ref().or(set));
        }
    }

    /// One item of an array or an object: a card, or a set of them.
    fn add_one(&mut self, value: &Value, key: Option<&String>, set: JsonCardSet) {
        let Some(object) = value.as_object() else { return self.add_all(value, set) };
        let is_named =
            |item: &Value| item.as_object().is_some_and(|item| text_under(item, NAME.1).is_some());
        if let Some(own) = as_set(object, key) {
            for list in ["cards", "tokens"].into_iter().filter_map(|list| object.get(list)) {
                self.add_all(list, Some(&own));
            }
        } else if let Some(key) = key.filter(|_| is_index(value) && object.values().all(is_named)) {
            self.add_all(value, Some(&(key.clone(), key.clone())));
        } else {
            let mut record =
                JsonRecord { key: key.cloned(), set: set.cloned(), ..JsonRecord::default() };
            record.add("", object, 0);
            self.0.push(record);
        }
    }
}
