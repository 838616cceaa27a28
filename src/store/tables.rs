//! Saved free tables. Each is a setting, with a row for each of its actions.

use super::{Store, Transaction, to_json};
use crate::model::Result;
use crate::table::SavedTable;

impl Store {
    /// The table as one JSON document, whether or not that can be read.
    pub fn table_json(&self, key: &str) -> Result<Option<String>> {
        let Some(header) = self.setting_json(key)? else { return Ok(None) };
        let sql = "SELECT action FROM table_action WHERE setting = ?1 ORDER BY position";
        let actions: Vec<String> = self.list(sql, [key], |row| Ok(row.get(0)?))?;
        if actions.is_empty() {
            // Up to format 5, the setting held the actions too.
            return Ok(Some(header));
        }
        let fields = header.strip_suffix('}').unwrap_or(&header);
        Ok(Some(format!(r#"{fields},"actions":[{}]}}"#, actions.join(","))))
    }

    /// How many of a table's first actions are stored already.
    pub fn actions_stored(&self, key: &str, table: &SavedTable) -> Result<usize> {
        let sql = "SELECT checksum FROM table_action WHERE setting = ?1 AND position = ?2";
        for (position, checksum) in table.checksums().iter().enumerate().rev() {
            if self.value(sql, (key, position as i64))? == Some(checksum.cast_signed()) {
                return Ok(position + 1);
            }
        }
        Ok(0)
    }
}

impl Transaction<'_> {
    /// Writes only the actions that differ from those stored.
    pub fn save_table(&self, key: &str, table: &SavedTable) -> Result<()> {
        let stored = self.actions_stored(key, table)?;
        let sql = "DELETE FROM table_action WHERE setting = ?1 AND position >= ?2";
        self.run(sql, (key, stored as i64))?;
        for position in stored..table.actions().len() {
            let checksum = table.checksums()[position].cast_signed();
            let action = to_json(&table.actions()[position]);
            let sql = "INSERT INTO table_action VALUES (?1, ?2, ?3, ?4)";
            self.run(sql, (key, position as i64, checksum, action))?;
        }
        self.set_setting(key, &table.header)
    }
}
