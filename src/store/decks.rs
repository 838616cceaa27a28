//! Decks, their history, and their results on paper.

use jiff::Timestamp;
use jiff::civil::Date;

use super::{GAME, Store, damaged, from_json, to_json};
use crate::model::{Deck, DeckLine, Result, Text, msg};

/// The row id of the deck whose name is the first parameter.
const DECK: &str = "(SELECT id FROM deck WHERE name = ?1)";

#[derive(Debug, Clone)]
pub struct DeckVersion {
    pub saved_at: Timestamp,
    pub lines: Vec<DeckLine>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PaperOutcome {
    Win,
    Draw,
    Loss,
}

impl PaperOutcome {
    pub const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    pub fn id(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}

impl From<PaperOutcome> for Text {
    fn from(outcome: PaperOutcome) -> Self {
        match outcome {
            PaperOutcome::Win => msg!("deck.win"),
            PaperOutcome::Draw => msg!("deck.draw"),
            PaperOutcome::Loss => msg!("deck.loss"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct PaperResult {
    pub played_on: Date,
    pub outcome: PaperOutcome,
    pub note: String,
}

impl Store {
    pub fn decks(&self, game: Option<&str>) -> Result<Vec<Deck>> {
        self.decks_where("?1 IS NULL OR code = ?1", game)
    }

    pub fn deck(&self, name: &str) -> Result<Option<Deck>> {
        Ok(self.decks_where("name = ?1", Some(name))?.pop())
    }

    fn decks_where(&self, filter: &str, key: Option<&str>) -> Result<Vec<Deck>> {
        let sql = format!(
            "SELECT name, code, format, notes, tags, assembled, lines, lineup FROM deck JOIN game ON game.id = game_id WHERE {filter} ORDER BY game_id, name COLLATE NOCASE"
        );
        self.list(&sql, [key], |row| {
            Ok(Deck {
                name: row.get(0)?,
                game: row.get(1)?,
                format: row.get(2)?,
                notes: row.get(3)?,
                tags: from_json(row, 4)?,
                assembled: row.get(5)?,
                lines: from_json(row, 6)?,
                lineup: from_json(row, 7)?,
            })
        })
    }

    /// Writes a deck in place of `before`, or as a new one. A change of cards is also a new version.
    pub fn save_deck(&self, deck: &Deck, before: Option<&Deck>) -> Result<()> {
        let (columns, values) = (
            "game_id, name, format, notes, tags, assembled, lines, lineup",
            format!("{GAME}, ?2, ?3, ?4, ?5, ?6, ?7, ?8"),
        );
        let sql = match before {
            Some(before) if before == deck => return Ok(()),
            Some(_) => format!("UPDATE deck SET ({columns}) = ({values}) WHERE name = ?9"),
            None => format!("INSERT INTO deck ({columns}) SELECT {values} WHERE ?9 IS NULL"),
        };
        let lines = to_json(&deck.lines);
        self.run(
            &sql,
            (
                &deck.game,
                &deck.name,
                &deck.format,
                &deck.notes,
                to_json(&deck.tags),
                deck.assembled,
                &lines,
                to_json(&deck.lineup),
                before.map(|deck| &deck.name),
            ),
        )?;
        if before.is_none_or(|before| before.lines != deck.lines) {
            self.run(
                &format!(
                    "INSERT INTO deck_version (deck_id, saved_at, lines) VALUES ({DECK}, ?2, ?3)"
                ),
                (&deck.name, Timestamp::now().to_string(), lines),
            )?;
        }
        Ok(())
    }

    pub fn delete_deck(&self, name: &str) -> Result<()> {
        for table in ["deck_version", "deck_result"] {
            self.run(&format!("DELETE FROM {table} WHERE deck_id = {DECK}"), [name])?;
        }
        self.run("DELETE FROM deck WHERE name = ?1", [name]).map(drop)
    }

    /// Oldest first; the last is the deck as it is.
    pub fn deck_versions(&self, name: &str) -> Result<Vec<DeckVersion>> {
        self.list(
            &format!("SELECT saved_at, lines FROM deck_version WHERE deck_id = {DECK} ORDER BY id"),
            [name],
            |row| {
                Ok(DeckVersion {
                    saved_at: row.get::<_, String>(0)?.parse().map_err(|cause| damaged(&cause))?,
                    lines: from_json(row, 1)?,
                })
            },
        )
    }

    pub fn paper_results(&self, name: &str) -> Result<Vec<PaperResult>> {
        self.list(
            &format!(
                "SELECT played_on, result, note FROM deck_result WHERE deck_id = {DECK} ORDER BY id"
            ),
            [name],
            |row| {
                let result: String = row.get(1)?;
                let outcome = PaperOutcome::ALL
                    .into_iter()
                    .find(|outcome| outcome.id() == result)
                    .ok_or_else(|| damaged(&result))?;
                Ok(PaperResult {
                    played_on: row.get::<_, String>(0)?.parse().map_err(|cause| damaged(&cause))?,
                    outcome,
                    note: row.get(2)?,
                })
            },
        )
    }

    pub fn add_paper_result(&self, name: &str, result: &PaperResult) -> Result<()> {
        let sql = format!(
            "INSERT INTO deck_result (deck_id, played_on, result, note) VALUES ({DECK}, ?2, ?3, ?4)"
        );
        self.run(&sql, (name, result.played_on.to_string(), result.outcome.id(), &result.note))
            .map(drop)
    }
}
