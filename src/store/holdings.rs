//! Holdings, and the files that they came from.

use std::sync::LazyLock;

use rusqlite::types::ToSqlOutput;
use rusqlite::{Params, Row, params_from_iter};

use super::{BATCH, GAME, Store, Transaction, damaged};
use crate::model::GameId;
use crate::model::{
    CardRef, Holding, HoldingField, HoldingId, HoldingKind, Money, PrintingId, Result,
};

const TYPED: [&str; 10] = [
    "printing_id",
    "sealed",
    "name",
    "set_code",
    "number",
    "source_id",
    "quantity",
    "price",
    "currency",
    "bought_on",
];

/// The columns that need converting, and then one for each field that is plain words.
static COLUMNS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    TYPED.into_iter().chain(HoldingField::words().map(HoldingField::id)).collect()
});

/// One collection file that was imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImportId(i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EarlierImport {
    pub id: ImportId,
    pub same_contents: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    AtHand,
    /// At hand, but of a printing that is not catalogued.
    OtherPrinting,
    Lent,
}

fn read(row: &Row) -> Result<Holding> {
    let mut currency: String = row.get(8)?;
    if currency.len() > 3 || !currency.is_ascii() || currency == "$" {
        // Earlier versions stored a currency column as it was spelt.
        currency = Money::currency_as_stored(&currency);
    }
    let mut holding = Holding {
        id: HoldingId(row.get(COLUMNS.len())?),
        printing: row.get::<_, Option<i64>>(0)?.map(PrintingId),
        kind: if row.get(1)? { HoldingKind::Sealed } else { HoldingKind::Card },
        card: CardRef {
            link: None,
            name: row.get(2)?,
            set: row.get(3)?,
            number: row.get(4)?,
            source_id: row.get(5)?,
        },
        quantity: row.get(6)?,
        price: row.get::<_, Option<i64>>(7)?.map(|hundredths| Money { currency, hundredths }),
        bought_on: row.get::<_, Option<String>>(9)?.and_then(|date| date.parse().ok()),
        words: Default::default(),
    };
    for (field, column) in HoldingField::words().zip(TYPED.len()..) {
        holding.set_word(field, row.get_ref(column)?.as_str().map_err(|cause| damaged(&cause))?);
    }
    Ok(holding)
}

/// A holding's values, in the order of [`COLUMNS`].
fn values(holding: &Holding) -> impl Iterator<Item = ToSqlOutput<'_>> {
    let Holding { card, price, .. } = holding;
    let typed: [_; TYPED.len()] = [
        ToSqlOutput::Owned(holding.printing.map(|id| id.0).into()),
        (holding.kind == HoldingKind::Sealed).into(),
        card.name.as_str().into(),
        card.set.as_str().into(),
        card.number.as_str().into(),
        card.source_id.as_str().into(),
        holding.quantity.into(),
        ToSqlOutput::Owned(price.as_ref().map(|price| price.hundredths).into()),
        price.as_ref().map_or("", |price| &price.currency).into(),
        ToSqlOutput::Owned(holding.bought_on.map(|date| date.to_string()).into()),
    ];
    typed.into_iter().chain(HoldingField::words().map(|field| holding.word(field).into()))
}

fn placeholders() -> String {
    vec!["?"; COLUMNS.len()].join(", ")
}

impl Store {
    fn holdings_where(&self, filter: &str, params: impl Params) -> Result<Vec<Holding>> {
        self.list(
            &format!("SELECT {}, id FROM holding WHERE {filter} ORDER BY id", COLUMNS.join(", ")),
            params,
            read,
        )
    }

    /// Visits a game's holdings in the order of their ids.
    pub fn each_holding(&self, game: &GameId, mut visit: impl FnMut(Holding)) -> Result<()> {
        self.each_holding_with_import(game, |holding, _| visit(holding))
    }

    /// As [`Self::each_holding`], with the file that brought each.
    pub fn each_holding_with_import(
        &self,
        game: &GameId,
        mut visit: impl FnMut(Holding, Option<ImportId>),
    ) -> Result<()> {
        let sql = format!(
            "SELECT {}, id, import_id FROM holding NOT INDEXED WHERE game_id = {GAME} ORDER BY id",
            COLUMNS.join(", ")
        );
        self.each(&sql, [game], |row| {
            visit(read(row)?, row.get::<_, Option<i64>>(COLUMNS.len() + 1)?.map(ImportId));
            Ok(())
        })
    }

    pub fn holding(&self, game: &GameId, id: HoldingId) -> Result<Option<Holding>> {
        Ok(self.holdings_where(&format!("id = ?2 AND game_id = {GAME}"), (game, id.0))?.pop())
    }

    pub fn has_holdings(&self, game: &GameId) -> Result<bool> {
        Ok(self
            .value::<i64>(&format!("SELECT 1 FROM holding WHERE game_id = {GAME}"), [game])?
            .is_some())
    }

    /// The holdings of one printing or, given none, the game's unknown cards and sealed packs.
    pub fn holdings_of(&self, game: &GameId, printing: Option<PrintingId>) -> Result<Vec<Holding>> {
        self.holdings_where(
            &format!("printing_id IS ?2 AND game_id = {GAME}"),
            (game, printing.map(|id| id.0)),
        )
    }

    /// Holdings whose card or printing is not in the catalogue.
    pub(super) fn unsettled_holdings(&self, game: &GameId) -> Result<Vec<Holding>> {
        self.holdings_where(&format!("game_id = {GAME} AND (printing_id IS NULL OR set_code != '' OR number != '' OR source_id != '')"), [game])
    }

    /// The file that brought a holding, if one did.
    pub fn import_of(&self, holding: HoldingId) -> Result<Option<ImportId>> {
        let import = self.value(
            "SELECT import_id FROM holding WHERE id = ?1 AND import_id IS NOT NULL",
            [holding.0],
        )?;
        Ok(import.map(ImportId))
    }

    /// Calls `each` for every holding of a known printing, with its copies and how they stand.
    pub fn count_owned(
        &self,
        game: &GameId,
        mut each: impl FnMut(PrintingId, u32, Standing),
    ) -> Result<()> {
        let sql = format!(
            "SELECT printing_id, quantity, borrower != '', set_code || number || source_id != '' FROM holding NOT INDEXED WHERE game_id = {GAME} AND printing_id IS NOT NULL"
        );
        self.each(&sql, [game], |row| {
            let standing = match (row.get(2)?, row.get(3)?) {
                (true, _) => Standing::Lent,
                (false, true) => Standing::OtherPrinting,
                (false, false) => Standing::AtHand,
            };
            each(PrintingId(row.get(0)?), row.get(1)?, standing);
            Ok(())
        })
    }

    pub fn copies_owned(&self, printing: PrintingId) -> Result<u32> {
        let sql = "SELECT min(coalesce(sum(quantity), 0), ?2) FROM holding WHERE printing_id = ?1";
        Ok(self.value(sql, (printing.0, u32::MAX))?.unwrap_or(0))
    }

    /// Earlier imports of these contents, or from this file.
    pub fn earlier_imports(
        &self,
        game: &GameId,
        file: &str,
        digest: &str,
    ) -> Result<Vec<EarlierImport>> {
        let sql = format!(
            "SELECT id, digest = ?3 FROM collection_import WHERE game_id = {GAME} AND (digest = ?3 OR file = ?2 AND file != '')"
        );

        self.list(&sql, (game, file, digest), |row| {
            Ok(EarlierImport { id: ImportId(row.get(0)?), same_contents: row.get(1)? })
        })
    }

    /// How often the holdings of an import have been edited or deleted since.
    pub fn edits_since(&self, import: ImportId) -> Result<u32> {
        // Format 1 did not count edits, but its journal has them.
        const UNCOUNTED: &str = "SELECT count(*) FROM change JOIN change_row ON change_id = change.id AND name = 'holding'
            WHERE NOT undone AND image ->> 'import_id' = collection_import.id
            AND what ->> 'key' IN ('holding.edited', 'holding.deleted', 'holding.removed')
            AND NOT EXISTS (SELECT 1 FROM change_row WHERE change_id = change.id AND name = 'collection_import')";
        let sql = format!("SELECT edits + ({UNCOUNTED}) FROM collection_import WHERE id = ?1");
        Ok(self.value(&sql, [import.0])?.unwrap_or(0))
    }
}

impl Transaction<'_> {
    pub fn add_holdings(
        &self,
        game: &GameId,
        holdings: &[Holding],
        import: Option<ImportId>,
    ) -> Result<()> {
        let import = import.map_or_else(|| "NULL".into(), |id| id.0.to_string());
        let table = format!("holding (game_id, import_id, {})", COLUMNS.join(", "));
        let row = format!("({}, {import}, {})", self.game_key(game)?, placeholders());
        for batch in holdings.chunks(BATCH) {
            self.insert(&table, &row, batch.len(), batch.iter().flat_map(values))?;
        }
        Ok(())
    }

    /// Stores copies that were taken from the holding whose id they still have, and gives their own id.
    /// They stay with the file that brought them.
    pub fn add_part_of_holding(&self, game: &GameId, part: &Holding) -> Result<HoldingId> {
        self.add_holdings(game, std::slice::from_ref(part), self.import_of(part.id)?)?;
        Ok(HoldingId(self.db.last_insert_rowid()))
    }

    /// Saves what the user has made of a holding, and counts that against the file that brought it.
    pub fn edit_holding(&self, holding: &Holding) -> Result<()> {
        let sql = "UPDATE collection_import SET edits = edits + 1 WHERE id = (SELECT import_id FROM holding WHERE id = ?1)";
        self.run(sql, [holding.id.0])?;
        self.save_holding(holding)
    }

    /// Updates a holding; with no copies left, deletes it.
    pub fn save_holding(&self, holding: &Holding) -> Result<()> {
        if holding.quantity == 0 {
            return self.run("DELETE FROM holding WHERE id = ?1", [holding.id.0]).map(drop);
        }
        let sql = format!(
            "UPDATE holding SET ({}) = ({}) WHERE id = ?",
            COLUMNS.join(", "),
            placeholders()
        );
        self.run(&sql, params_from_iter(values(holding).chain([holding.id.0.into()]))).map(drop)
    }

    pub fn note_import(&self, game: &GameId, file: &str, digest: &str) -> Result<ImportId> {
        let sql = format!(
            "INSERT INTO collection_import (game_id, file, digest) VALUES ({GAME}, ?2, ?3)"
        );
        self.run(&sql, (game, file, digest))?;
        Ok(ImportId(self.db.last_insert_rowid()))
    }

    /// Deletes an import with the holdings that it brought.
    pub fn delete_import(&self, import: ImportId) -> Result<()> {
        self.run("DELETE FROM holding WHERE import_id = ?1", [import.0])?;
        self.run("DELETE FROM collection_import WHERE id = ?1", [import.0]).map(drop)
    }
}
