//! The one transaction wrapper, and the undo journal that it keeps.
//!
//! Triggers copy each row into the journal before it is first updated or deleted, and the ids that
//! a change inserted are noted as a range. Flipping a change puts those rows back while the same
//! triggers record the way forward again, so undo and redo are one operation.

use rusqlite::{Transaction, TransactionBehavior};

use super::{Store, from_json, open, to_json};
use crate::model::{Result, Text};

const JOURNALLED: [&str; 8] = [
    "game",
    "printing",
    "collection_import",
    "holding",
    "want",
    "deck",
    "deck_version",
    "deck_result",
];
const CHANGES_KEPT: i64 = 10_000;

/// What becomes of a transaction's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Commit {
    Undoable,
    /// Rolled back: a dry run that takes exactly the path of the real one.
    Preview,
    /// Kept, but not the user's to undo.
    Housekeeping,
}

/// A part of the database whose changes can be watched.
#[derive(Debug, Clone, Copy)]
pub enum Topic {
    Cards,
    Holdings,
    Everything,
}

impl Store {
    /// Runs `work` whole or not at all. It holds the write lock from its first read, so whatever it
    /// reads is still true when it writes.
    pub fn change<T>(
        &self,
        commit: Commit,
        what: Text,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let transaction = self.begin()?;
        let before =
            JOURNALLED.iter().map(|table| self.last_id(table)).collect::<Result<Vec<_>>>()?;
        let value = work()?;
        if commit == Commit::Preview {
            return Ok(value);
        }
        for (table, before) in JOURNALLED.iter().zip(before) {
            self.run(
                "INSERT INTO change_span SELECT 0, ?1, ?2 + 1, ?3 WHERE ?3 > ?2",
                (table, before, self.last_id(table)?),
            )?;
        }
        match (self.mark_revisions()?, commit) {
            (true, Commit::Undoable) => {
                self.forget("SELECT id FROM change WHERE undone")?;
                self.run("INSERT INTO change (what) VALUES (?1)", [to_json(&what)])?;
                self.file_under(self.db.last_insert_rowid())?;
                self.forget(&format!(
                    "SELECT id FROM change ORDER BY id DESC LIMIT -1 OFFSET {CHANGES_KEPT}"
                ))?;
            }
            _ => self.forget("SELECT 0")?,
        }
        transaction.commit()?;
        Ok(value)
    }

    /// Reverts the latest change, whichever process made it, and says what it was.
    pub fn undo(&self) -> Result<Option<Text>> {
        self.flip(false)
    }

    pub fn redo(&self) -> Result<Option<Text>> {
        self.flip(true)
    }

    /// What undo and redo would each do.
    pub fn undo_and_redo(&self) -> Result<[Option<Text>; 2]> {
        Ok([self.next_to_flip(false)?, self.next_to_flip(true)?]
            .map(|change| change.map(|(_, what)| what)))
    }

    /// A number that is different after any change to `topic`, by any process.
    pub fn revision(&self, topic: Topic) -> Result<i64> {
        let tables = match topic {
            Topic::Cards => "name IN ('game', 'printing')",
            Topic::Holdings => "name IN ('game', 'printing', 'holding')",
            Topic::Everything => "true",
        };
        Ok(self
            .value(&format!("SELECT coalesce(sum(token), 0) FROM revision WHERE {tables}"), [])?
            .unwrap_or(0))
    }

    /// Runs several reads on one state of the database.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _transaction =
            self.db.is_autocommit().then(|| self.db.unchecked_transaction()).transpose()?;
        read()
    }

    fn begin(&self) -> Result<Transaction<'_>> {
        self.prepare_to_write()?;
        Ok(Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?)
    }

    /// Writing to a damaged file can make it worse, so it is checked before the first write.
    pub(super) fn prepare_to_write(&self) -> Result<()> {
        if self.ready_to_write.get() {
            return Ok(());
        }
        open::verify(&self.db, "quick_check")
            .map_err(|error| error.in_file(&self.path.display().to_string()))?;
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

    /// Gives a new token to each table that the open transaction touched; false if there is none.
    fn mark_revisions(&self) -> Result<bool> {
        let touched = "SELECT name FROM change_row WHERE change_id = 0 UNION SELECT name FROM change_span WHERE change_id = 0";
        Ok(self.run(
            &format!("INSERT OR REPLACE INTO revision SELECT name, random() / 64 FROM ({touched})"),
            [],
        )? > 0)
    }

    /// What the open transaction recorded stands under change 0 until it is filed.
    fn file_under(&self, change: i64) -> Result<()> {
        ["change_row", "change_span"].iter().try_for_each(|table| {
            self.run(&format!("UPDATE {table} SET change_id = ?1 WHERE change_id = 0"), [change])
                .map(drop)
        })
    }

    fn forget(&self, changes: &str) -> Result<()> {
        let tables = [("change_row", "change_id"), ("change_span", "change_id"), ("change", "id")];
        tables.iter().try_for_each(|(table, id)| {
            self.run(&format!("DELETE FROM {table} WHERE {id} IN ({changes})"), []).map(drop)
        })
    }

    fn next_to_flip(&self, undone: bool) -> Result<Option<(i64, Text)>> {
        let order = if undone { "ASC" } else { "DESC" };
        let sql =
            format!("SELECT id, what FROM change WHERE undone = ?1 ORDER BY id {order} LIMIT 1");
        Ok(self.list(&sql, [undone], |row| Ok((row.get(0)?, from_json(row, 1)?)))?.pop())
    }

    fn flip(&self, undone: bool) -> Result<Option<Text>> {
        let transaction = self.begin()?;
        let Some((change, what)) = self.next_to_flip(undone)? else { return Ok(None) };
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
        self.run("DELETE FROM change_span WHERE change_id = ?1", [change])?;
        self.mark_revisions()?;
        self.file_under(change)?;
        self.run("UPDATE change SET undone = NOT undone WHERE id = ?1", [change])?;
        transaction.commit()?;
        Ok(Some(what))
    }
}
