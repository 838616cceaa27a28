//! Changes, and the undo journal that they keep.
//!
//! Triggers copy each row into the journal before it is first updated or deleted, and the ids that
//! a change inserted are noted as a range. Flipping a change puts those rows back while the same
//! triggers record the way forward again, so undo and redo are one operation.

use super::touched::Touched;
use super::{Store, Transaction, from_json, to_json};
use crate::model::{Result, Text};

const JOURNALLED: [&str; 14] = [
    "game",
    "card",
    "printing",
    "collection_import",
    "holding",
    "want",
    "deck",
    "deck_version",
    "deck_result",
    "deleted_part",
    "booster_picture",
    "present_value",
    "trade",
    "picture_link",
];
const CHANGES_KEPT: i64 = 10_000;

/// What a transaction, an undo or a redo did.
#[derive(Debug, Clone)]
pub struct Change {
    pub what: Text,
    pub touched: Touched,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Store {
    /// Makes one undoable change. `work` says what to call it.
    pub fn change(&self, work: impl FnOnce(&Transaction) -> Result<Text>) -> Result<Change> {
        self.prepare_to_write()?;
        self.transact(|tx| {
let (what, touched) = tx.recording(|| work(tx))?;
if touched.before != touched.after {
tx.forget("SELECT id FROM change WHERE undone")?;
tx.run("INSERT INTO change (what) VALUES (?1)", [to_json(&what)])?;
tx.file_under(tx.db.last_insert_rowid())?;
tx.forget(&format!("SELECT id FROM change WHERE id <= (SELECT id FROM change ORDER BY id DESC LIMIT 1 OFFSET {CHANGES_KEPT})"))?;
}
Ok(Change { what, touched })
})
    }

    /// Makes a change that is not the user's to undo.
    pub fn write_without_undo<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.prepare_to_write()?;
        self.transact(|tx| {
            let (value, _) = tx.recording(|| work(tx))?;
            tx.forget("SELECT 0")?;
            Ok(value)
        })
    }

    /// As [`Self::write_without_undo`], for pictures that have been fetched. The cards keep their
    /// revision, so that nothing that was planned against them has to be planned again.
    pub fn write_fetched<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.prepare_to_write()?;
        self.transact(|tx| {
            let value = work(tx)?;
            tx.forget("SELECT 0")?;
            tx.run("INSERT OR REPLACE INTO revision VALUES ('fetched_link', random() / 64)", [])?;
            Ok(value)
        })
    }

    /// Undoes or redoes one change, whichever process made it. `after` is given the change's number,
    /// and what it writes becomes part of the flip.
    pub fn undo_or_redo(
        &self,
        direction: Direction,
        after: impl FnOnce(&Transaction, i64) -> Result<()>,
    ) -> Result<Option<Change>> {
        self.prepare_to_write()?;
        self.transact(|tx| {
            let Some((change, what)) = tx.next_to_flip(direction)? else { return Ok(None) };
            let ((), touched) = tx.recording(|| {
                tx.put_back(change)?;
                tx.relink_after_flip()?;
                if tx.has_touched_cards()? {
                    tx.show_all_fetched()?;
                }
                after(tx, change)
            })?;
            tx.file_under(change)?;
            tx.run("UPDATE change SET undone = NOT undone WHERE id = ?1", [change])?;
            Ok(Some(Change { what, touched }))
        })
    }

    /// What undo and redo would each do.
    pub fn undo_and_redo(&self) -> Result<[Option<Text>; 2]> {
        let changes = [self.next_to_flip(Direction::Undo)?, self.next_to_flip(Direction::Redo)?];
        Ok(changes.map(|change| change.map(|(_, what)| what)))
    }

    /// The number of the latest change that was ever made.
    pub fn latest_change(&self) -> Result<i64> {
        self.last_id("change")
    }

    fn prepare_to_write(&self) -> Result<()> {
        if self.ready_to_write.get() {
            return Ok(());
        }
        self.check_before_writing()?;
        for table in JOURNALLED {
            let image: Vec<_> = self
                .columns(table)?
                .iter()
                .map(|(column, _)| format!("'{column}', old.{column}"))
                .collect();
            for event in ["UPDATE", "DELETE"] {
                self.db.execute_batch(&format!(
                    "CREATE TEMP TRIGGER IF NOT EXISTS journal_{table}_{event} AFTER {event} ON main.{table} BEGIN
                       INSERT INTO change_row SELECT 0, '{table}', old.id, json_object({})
                       WHERE NOT EXISTS (SELECT 1 FROM change_row WHERE change_id = 0 AND name = '{table}' AND row_id = old.id);
                     END",
                    image.join(", ")
                ))?;
            }
        }
        self.ready_to_write.set(true);
        Ok(())
    }

    /// A table's columns, with their defaults in SQL.
    fn columns(&self, table: &str) -> Result<Vec<(String, String)>> {
        self.list(
            "SELECT name, coalesce(dflt_value, 'NULL') FROM pragma_table_info(?1)",
            [table],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )
    }

    fn last_id(&self, table: &str) -> Result<i64> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = ?1", [table])?.unwrap_or(0))
    }

    fn next_to_flip(&self, direction: Direction) -> Result<Option<(i64, Text)>> {
        let sql = match direction {
            Direction::Undo => {
                "SELECT id, what FROM change WHERE NOT undone ORDER BY id DESC LIMIT 1"
            }
            Direction::Redo => "SELECT id, what FROM change WHERE undone ORDER BY id LIMIT 1",
        };
        Ok(self.list(sql, [], |row| Ok((row.get(0)?, from_json(row, 1)?)))?.pop())
    }
}

impl Transaction<'_> {
    /// Empties the undo journal.
    pub fn forget_history(&self) -> Result<()> {
        self.forget("SELECT id FROM change")
    }

    /// Runs `work`, notes the rows that it inserted, and gives each table that it touched a new token.
    fn recording<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<(T, Touched)> {
        let before = self.revision()?;
        let last_ids =
            JOURNALLED.iter().map(|table| self.last_id(table)).collect::<Result<Vec<_>>>()?;
        let value = work()?;
        for (table, last_id) in JOURNALLED.iter().zip(last_ids) {
            self.run(
                "INSERT INTO change_span SELECT 0, ?1, ?2 + 1, ?3 WHERE ?3 > ?2",
                (table, last_id, self.last_id(table)?),
            )?;
            if !self.touched_ids(table, 1)?.is_empty() {
                self.run("INSERT OR REPLACE INTO revision VALUES (?1, random() / 64)", [table])?;
            }
        }
        Ok((value, self.touched(before)?))
    }

    /// What the open transaction recorded stands under change 0 until it is filed.
    fn file_under(&self, change: i64) -> Result<()> {
        for table in &["change_row", "change_span"] {
            self.run(&format!("UPDATE {table} SET change_id = ?1 WHERE change_id = 0"), [change])?;
        }
        Ok(())
    }

    fn forget(&self, changes: &str) -> Result<()> {
        let tables = [("change_row", "change_id"), ("change_span", "change_id"), ("change", "id")];
        for (table, id) in &tables {
            self.run(&format!("DELETE FROM {table} WHERE {id} IN ({changes})"), [])?;
        }
        Ok(())
    }

    fn put_back(&self, change: i64) -> Result<()> {
        for table in JOURNALLED {
            let rows = format!("FROM change_row WHERE change_id = ?1 AND name = '{table}'");
            let span = |end: &str| {
                format!("(SELECT {end} FROM change_span WHERE change_id = ?1 AND name = '{table}')")
            };
            let inserted = format!("BETWEEN {} AND {}", span("first_id"), span("last_id"));
            let kept =
                format!("{rows} AND image IS NOT NULL AND NOT coalesce(row_id {inserted}, false)");
            // A column that a later migration added is missing from older images.
            let values: Vec<_> = self
                .columns(table)?
                .iter()
                .map(|(column, default)| format!("coalesce(image ->> '{column}', {default})"))
                .collect();
            for sql in [
                format!(
                    "INSERT INTO change_row SELECT 0, name, row_id, NULL {kept} AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = row_id)"
                ),
                format!("DELETE FROM {table} WHERE id {inserted}"),
                format!("DELETE FROM {table} WHERE id IN (SELECT row_id {rows})"),
                format!("INSERT INTO {table} SELECT {} {kept}", values.join(", ")),
                format!("DELETE {rows}"),
            ] {
                self.db.execute(&sql, [change])?;
            }
        }
        self.run("DELETE FROM change_span WHERE change_id = ?1", [change]).map(drop)
    }
}
