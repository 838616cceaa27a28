//! What a change touched, read from the journal, so that no use case can forget to say.

use std::collections::BTreeSet;

use super::{Store, Transaction};
use crate::model::{DeckId, GameId, HoldingId, PrintingId, Result};

/// Beyond so many rows, loading afresh is quicker than patching.
const FEW: usize = 2_000;

/// Numbers that are different after any change to each part of the database, by any process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Revision {
    /// Games, cards and printings.
    pub cards: i64,
    /// Pictures that have come by their links, or failed to.
    pub fetched: i64,
    pub holdings: i64,
    pub decks: i64,
    /// Wants and trades.
    pub wants: i64,
    pub values: i64,
}

impl Revision {
    /// Different after any change to the pictures that cards show.
    pub fn pictures(self) -> i64 {
        self.cards ^ self.fetched
    }
}

#[derive(Debug, Clone, Default)]
pub struct Touched {
    pub before: Revision,
    pub after: Revision,
    /// The holdings that were added, changed or deleted; none if they are too many to list.
    pub holdings: Option<Vec<HoldingId>>,
    /// The printings that those holdings were or are copies of.
    pub held: BTreeSet<PrintingId>,
    pub decks: Vec<DeckId>,
    /// The game, and the thing in it, that the change was chiefly about.
    pub subject: Option<(GameId, ChangeSubject)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeSubject {
    Game,
    Printing(PrintingId),
    Holding(HoldingId),
    Wants,
    Values,
    Trade,
    Deck(DeckId),
}

impl Store {
    pub fn revision(&self) -> Result<Revision> {
        let mut revision = Revision::default();
        self.each("SELECT name, token FROM revision", [], |row| {
            let part = match row.get::<_, String>(0)?.as_str() {
                "game" | "card" | "printing" | "booster_picture" | "picture_link" => {
                    &mut revision.cards
                }
                "fetched_link" => &mut revision.fetched,
                "holding" | "collection_import" => &mut revision.holdings,
                "want" | "trade" => &mut revision.wants,
                "present_value" => &mut revision.values,
                _ => &mut revision.decks,
            };
            *part ^= row.get::<_, i64>(1)?;
            Ok(())
        })?;
        Ok(revision)
    }
}

impl Transaction<'_> {
    /// At most `most` of the rows of a table that this transaction has recorded.
    pub(super) fn touched_ids(&self, table: &str, most: usize) -> Result<Vec<i64>> {
        let sql = "SELECT row_id, row_id FROM change_row WHERE change_id = 0 AND name = ?1
    UNION ALL SELECT first_id, last_id FROM change_span WHERE change_id = 0 AND name = ?1 LIMIT ?2";
        let spans = self.list(sql, (table, most as i64), |row| Ok(row.get(0)?..=row.get(1)?))?;
        Ok(spans.into_iter().flatten().take(most).collect())
    }

    pub fn has_touched_cards(&self) -> Result<bool> {
        Ok(!self.touched_ids("game", 1)?.is_empty() || !self.touched_ids("printing", 1)?.is_empty())
    }

    /// One column of a touched row, as it is and as it was.
    pub(super) fn now_and_before(&self, table: &str, id: i64, column: &str) -> Result<Vec<i64>> {
        let sql = format!("SELECT {column} FROM {table} WHERE id = ?1
    UNION ALL SELECT image ->> '{column}' FROM change_row WHERE change_id = 0 AND name = '{table}' AND row_id = ?1");
        Ok(self
            .list(&sql, [id], |row| Ok(row.get::<_, Option<i64>>(0)?))?
            .into_iter()
            .flatten()
            .collect())
    }

    pub(super) fn touched(&self, before: Revision) -> Result<Touched> {
        let holdings = Some(self.touched_ids("holding", FEW + 1)?).filter(|ids| ids.len() <= FEW);
        let mut held = BTreeSet::new();
        for &id in holdings.iter().flatten() {
            held.extend(
                self.now_and_before("holding", id, "printing_id")?.into_iter().map(PrintingId),
            );
        }
        let holdings = holdings.map(|ids| ids.into_iter().map(HoldingId).collect());
        let decks = self.touched_ids("deck", u32::MAX as usize)?.into_iter().map(DeckId).collect();
        Ok(Touched {
            decks,
            before,
            after: self.revision()?,
            holdings,
            held,
            subject: self.subject()?,
        })
    }

    /// A change to a card may touch its game's rules and its holdings too, so the order matters.
    fn subject(&self) -> Result<Option<(GameId, ChangeSubject)>> {
        type Kind = (&'static str, &'static str, fn(i64) -> ChangeSubject);
        const KINDS: [Kind; 7] = [
            ("printing", "game_id", |id| ChangeSubject::Printing(PrintingId(id))),
            ("game", "id", |_| ChangeSubject::Game),
            ("trade", "game_id", |_| ChangeSubject::Trade),
            ("holding", "game_id", |id| ChangeSubject::Holding(HoldingId(id))),
            ("want", "game_id", |_| ChangeSubject::Wants),
            ("present_value", "game_id", |_| ChangeSubject::Values),
            ("deck", "game_id", |id| ChangeSubject::Deck(DeckId(id))),
        ];
        for (table, column, subject) in KINDS {
            let ids = match (table, &self.touched_ids(table, 1)?[..]) {
                ("deck", []) => self.decks_with_touched_results()?,
                (_, ids) => ids.to_vec(),
            };
            if let Some(&id) = ids.first() {
                let game = self.now_and_before(table, id, column)?.first().copied();
                let code = self.value("SELECT code FROM game WHERE id = ?1", [game])?;
                return Ok(code.map(|code| (code, subject(id))));
            }
        }
        Ok(None)
    }

    fn decks_with_touched_results(&self) -> Result<Vec<i64>> {
        let results = self.touched_ids("deck_result", 1)?;
        results
            .first()
            .map_or(Ok(Vec::new()), |&id| self.now_and_before("deck_result", id, "deck_id"))
    }
}
