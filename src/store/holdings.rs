//! Holdings, the files that they came from, and the want list.

use rusqlite::types::ToSqlOutput;
use rusqlite::{Params, Row, params_from_iter};

use super::{BATCH, GAME, Store};
use crate::model::{CardRef, Holding, HoldingId, HoldingKind, Money, PrintingId, Result};

const COLUMNS: &str = "printing_id, sealed, name, set_code, number, quantity, condition, finish, language, location, borrower, price, currency, bought_on, bought_at, notes, source_id";
const COLUMN_COUNT: usize = 17;

/// One collection file that was imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ImportId(i64);

fn read(row: &Row) -> Result<Holding> {
    let currency = row.get(12)?;
    Ok(Holding {
        id: HoldingId(row.get(17)?),
        printing: row.get::<_, Option<i64>>(0)?.map(PrintingId),
        kind: if row.get(1)? { HoldingKind::Sealed } else { HoldingKind::Card },
        card: CardRef {
            name: row.get(2)?,
            set: row.get(3)?,
            number: row.get(4)?,
            source_id: row.get(16)?,
        },
        quantity: row.get(5)?,
        condition: row.get(6)?,
        finish: row.get(7)?,
        language: row.get(8)?,
        location: row.get(9)?,
        borrower: row.get(10)?,
        price: row.get::<_, Option<i64>>(11)?.map(|hundredths| Money { currency, hundredths }),
        bought_on: row.get::<_, Option<String>>(13)?.and_then(|date| date.parse().ok()),
        bought_at: row.get(14)?,
        notes: row.get(15)?,
    })
}

/// A holding's values, in the order of [`COLUMNS`].
fn values(holding: &Holding) -> [ToSqlOutput<'_>; COLUMN_COUNT] {
    let Holding { card, price, .. } = holding;
    let text = |text| ToSqlOutput::from(String::as_str(text));
    [
        ToSqlOutput::Owned(holding.printing.map(|id| id.0).into()),
        (holding.kind == HoldingKind::Sealed).into(),
        text(&card.name),
        text(&card.set),
        text(&card.number),
        holding.quantity.into(),
        text(&holding.condition),
        text(&holding.finish),
        text(&holding.language),
        text(&holding.location),
        text(&holding.borrower),
        ToSqlOutput::Owned(price.as_ref().map(|price| price.hundredths).into()),
        price.as_ref().map_or("", |price| &price.currency).into(),
        ToSqlOutput::Owned(holding.bought_on.map(|date| date.to_string()).into()),
        text(&holding.bought_at),
        text(&holding.notes),
        text(&card.source_id),
    ]
}

fn placeholders() -> String {
    ["?"; COLUMN_COUNT].join(", ")
}

impl Store {
    fn holdings_where(&self, filter: &str, params: impl Params) -> Result<Vec<Holding>> {
        self.list(
            &format!("SELECT {COLUMNS}, id FROM holding WHERE {filter} ORDER BY id"),
            params,
            read,
        )
    }

    pub fn holdings(&self, game: &str) -> Result<Vec<Holding>> {
        self.holdings_where(&format!("game_id = {GAME}"), [game])
    }

    pub fn holding(&self, game: &str, id: HoldingId) -> Result<Option<Holding>> {
        Ok(self.holdings_where(&format!("id = ?2 AND game_id = {GAME}"), (game, id.0))?.pop())
    }

    /// The holdings of one printing or, given none, the game's unknown cards and sealed packs.
    pub fn holdings_of(&self, game: &str, printing: Option<PrintingId>) -> Result<Vec<Holding>> {
        self.holdings_where(
            &format!("printing_id IS ?2 AND game_id = {GAME}"),
            (game, printing.map(|id| id.0)),
        )
    }

    /// Holdings whose card or printing is not in the catalogue.
    pub fn unsettled_holdings(&self, game: &str) -> Result<Vec<Holding>> {
        self.holdings_where(
            &format!(
                "game_id = {GAME} AND (printing_id IS NULL OR set_code != '' OR number != '' OR source_id != '')"
            ),
            [game],
        )
    }

    pub fn import_of(&self, holding: HoldingId) -> Result<Option<ImportId>> {
        Ok(self
            .value::<Option<i64>>("SELECT import_id FROM holding WHERE id = ?1", [holding.0])?
            .flatten()
            .map(ImportId))
    }

    /// Calls `each` with every printing that is held, and its copies.
    pub fn count_owned(&self, game: &str, mut each: impl FnMut(PrintingId, u32)) -> Result<()> {
        self.each(&format!("SELECT printing_id, quantity FROM holding NOT INDEXED WHERE game_id = {GAME} AND printing_id IS NOT NULL"), [game], |row| {
            each(PrintingId(row.get(0)?), row.get(1)?);
            Ok(())
        })
    }

    pub fn add_holdings(
        &self,
        game: &str,
        holdings: &[Holding],
        import: Option<ImportId>,
    ) -> Result<()> {
        let import = import.map_or_else(|| "NULL".into(), |id| id.0.to_string());
        let row = format!("({}, {import}, {})", self.game_key(game)?, placeholders());
        for batch in holdings.chunks(BATCH) {
            let rows = vec![row.as_str(); batch.len()].join(",");
            let sql = format!("INSERT INTO holding (game_id, import_id, {COLUMNS}) VALUES {rows}");
            self.run(&sql, params_from_iter(batch.iter().flat_map(values)))?;
        }
        Ok(())
    }

    /// Updates a holding; with no copies left, deletes it.
    pub fn save_holding(&self, holding: &Holding) -> Result<()> {
        if holding.quantity == 0 {
            return self.run("DELETE FROM holding WHERE id = ?1", [holding.id.0]).map(drop);
        }
        let sql = format!("UPDATE holding SET ({COLUMNS}) = ({}) WHERE id = ?", placeholders());
        self.run(&sql, params_from_iter(values(holding).into_iter().chain([holding.id.0.into()])))
            .map(drop)
    }

    /// Earlier imports of these contents or from this file, and whether the contents were the same.
    pub fn earlier_imports(
        &self,
        game: &str,
        file: &str,
        digest: &str,
    ) -> Result<Vec<(ImportId, bool)>> {
        let sql = format!(
            "SELECT id, digest = ?3 FROM collection_import WHERE game_id = {GAME} AND (digest = ?3 OR file = ?2 AND file != '')"
        );
        self.list(&sql, (game, file, digest), |row| Ok((ImportId(row.get(0)?), row.get(1)?)))
    }

    pub fn note_import(&self, game: &str, file: &str, digest: &str) -> Result<ImportId> {
        self.run(
            &format!(
                "INSERT INTO collection_import (game_id, file, digest) VALUES ({GAME}, ?2, ?3)"
            ),
            (game, file, digest),
        )?;
        Ok(ImportId(self.db.last_insert_rowid()))
    }

    /// Deletes an import with the holdings that it brought.
    pub fn delete_import(&self, import: ImportId) -> Result<()> {
        self.run("DELETE FROM holding WHERE import_id = ?1", [import.0])?;
        self.run("DELETE FROM collection_import WHERE id = ?1", [import.0]).map(drop)
    }

    pub fn wants(&self, game: &str) -> Result<Vec<(String, u32)>> {
        self.list(
            &format!("SELECT name, quantity FROM want WHERE game_id = {GAME} ORDER BY name"),
            [game],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )
    }

    pub fn set_want(&self, game: &str, name: &str, quantity: u32) -> Result<()> {
        self.run(&format!("DELETE FROM want WHERE game_id = {GAME} AND name = ?2"), (game, name))?;
        self.run(
            &format!(
                "INSERT INTO want (game_id, name, quantity) SELECT {GAME}, ?2, ?3 WHERE ?3 > 0"
            ),
            (game, name, quantity),
        )
        .map(drop)
    }
}
