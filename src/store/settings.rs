//! Values that are stored under a key, outside the undo journal.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::backup::{Backups, STAMP};
use super::pool::write_in_folder;
use super::{Store, Transaction, to_json};
use crate::model::Result;

impl Store {
    /// For a value that can be made again. One that cannot be read counts as unset.
    pub fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        Ok(self.setting_json(key)?.and_then(|json| serde_json::from_str(&json).ok()))
    }

    pub fn setting_json(&self, key: &str) -> Result<Option<String>> {
        self.value("SELECT value FROM setting WHERE key = ?1", [key])
    }

    /// Keeps stored work that cannot be read in a file among the backups, before it is replaced.
    pub fn keep_unreadable(&self, what: &str, json: &str) -> Result<PathBuf> {
        let name = format!("unreadable-{what}-{}.json", Timestamp::now().strftime(STAMP));
        let path = Backups::of(&self.path).folder().join(name);
        write_in_folder(&path, json.as_bytes())?;
        Ok(path)
    }
}

impl Transaction<'_> {
    pub fn set_setting(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.run("INSERT OR REPLACE INTO setting VALUES (?1, ?2)", (key, to_json(value)))?;
        Ok(())
    }
}
