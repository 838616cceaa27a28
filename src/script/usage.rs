//! The names that scripts are seen to use, and where, for `game check`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlua::{Lua, Table};

use crate::model::{Error, Text};

/// Names that a script makes up as it runs must not fill the memory.
const MOST_NAMES: usize = 2_000;
pub const MOST_PRINTED: usize = 200;

/// A line of one of a pack's files.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub file: String,
    pub line: usize,
}

impl Site {
    /// The innermost line of a pack's own that is running.
    pub fn running(lua: &Lua) -> Self {
        let at_level = |level| {
            lua.inspect_stack(level, |frame| {
                let file =
                    frame.source().short_src.filter(|file| file.ends_with(".lua"))?.into_owned();
                Some(Self { file, line: frame.current_line()? })
            })
        };
        (0..).map_while(at_level).flatten().next().unwrap_or_default()
    }

    pub fn error(&self, text: Text) -> Error {
        let error = Error::from(text);
        if self.file.is_empty() { error } else { error.in_file(&self.file).on_line(self.line) }
    }
}

/// What a script does with a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameUse {
    Counts,
    Adds,
    ReadsNote,
    Notes,
    Recalls,
    Remembers,
    /// In `total`, `fire`, `having` or `has`.
    Hook,
    Filter,
    Value,
    /// These four are of fields that were not there.
    CardField,
    PlaceField,
    PlayerField,
    PrintedField,
    Rule,
    Ending,
    /// What `row` gave, though `rows` lacks it.
    MissingRow,
    Zone,
    Manner,
    Option,
}

#[derive(Debug, Clone, Default)]
pub struct NameUsage {
    /// Each with the first place where it was seen.
    names: BTreeMap<NameUse, BTreeMap<String, Site>>,
    /// What was seen to be wrong, though the game went on.
    pub mistakes: BTreeMap<Site, Text>,
    pub printed: Vec<String>,
}

impl NameUsage {
    pub fn note(&mut self, how: NameUse, name: &str, site: impl FnOnce() -> Site) {
        let names = self.names.entry(how).or_default();
        if !names.contains_key(name) && names.len() < MOST_NAMES {
            names.insert(name.into(), site());
        }
    }

    pub fn names(&self, how: NameUse) -> impl Iterator<Item = (&str, &Site)> {
        self.names.get(&how).into_iter().flatten().map(|(name, site)| (name.as_str(), site))
    }

    pub fn has(&self, how: NameUse, name: &str) -> bool {
        self.names.get(&how).is_some_and(|names| names.contains_key(name))
    }

    pub fn print(&mut self, lines: Vec<String>) {
        self.printed.extend(lines);
        self.printed.truncate(MOST_PRINTED);
    }

    /// What is here already stays.
    pub fn absorb(&mut self, other: Self) {
        for (how, names) in other.names {
            for (name, site) in names {
                self.note(how, &name, || site);
            }
        }
        for (site, mistake) in other.mistakes {
            self.mistakes.entry(site).or_insert(mistake);
        }
        self.print(other.printed);
    }
}

/// Takes note of what scripts do in the games of one check.
#[derive(Debug, Clone, Default)]
pub struct UsageRecorder(Arc<Mutex<NameUsage>>);

impl UsageRecorder {
    pub fn usage(&self) -> MutexGuard<'_, NameUsage> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, lua: &Lua, how: NameUse, name: &str) {
        self.usage().note(how, name, || Site::running(lua));
    }

    pub fn report(&self, site: Site, mistake: Text) {
        self.usage().mistakes.entry(site).or_insert(mistake);
    }

    /// A metatable that takes note of the fields that its tables lack.
    pub fn of_missing_fields(&self, lua: &Lua, how: NameUse) -> mlua::Result<Table> {
        let recorder = self.clone();
        let note = lua.create_function(move |lua, (_, field): (mlua::Value, mlua::Value)| {
            if let Some(name) = field.as_string().and_then(|name| name.to_str().ok()) {
                recorder.note(lua, how, &name);
            }
            Ok(())
        })?;
        lua.create_table_from([("__index", note)])
    }
}
