//! Decks, their history, and their results on paper.

use jiff::Timestamp;
use jiff::civil::Date;

use rusqlite::ToSql;
use serde::{Deserialize, Serialize};

use super::{GAME, Store, Transaction, damaged, from_json, to_json};
use crate::model::GameId;
use crate::model::{
    CardId, CardRef, CardTags, Deck, DeckId, DeckLine, Link, Placement, PrintingId, Result, Text,
    fold, msg,
};

#[derive(Debug, Clone)]
pub struct DeckVersion {
    pub saved_at: Timestamp,
    pub lines: Vec<DeckLine>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MatchResult {
    Win,
    Draw,
    Loss,
}

impl MatchResult {
    pub const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    pub fn id(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}

impl From<MatchResult> for Text {
    fn from(outcome: MatchResult) -> Self {
        match outcome {
            MatchResult::Win => msg!("deck.win"),
            MatchResult::Draw => msg!("deck.draw"),
            MatchResult::Loss => msg!("deck.loss"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct PaperResult {
    pub played_on: Date,
    pub outcome: MatchResult,
    pub note: String,
}

/// A line as it is stored. Its words count only where it has no ids, or they lead nowhere.
#[derive(Serialize, Deserialize)]
struct StoredLine {
    section: String,
    #[serde(flatten)]
    words: CardRef,
    quantity: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    card: Option<CardId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    printing: Option<PrintingId>,
}

/// Something said of a card by its name, with the id by which it follows a rename.
#[derive(Serialize, Deserialize)]
struct OfCard<T> {
    #[serde(flatten)]
    said: T,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    card_id: Option<CardId>,
}

trait NamesCard: Clone + Serialize {
    fn card(&mut self) -> &mut String;
}

impl NamesCard for Placement {
    fn card(&mut self) -> &mut String {
        &mut self.card
    }
}

impl NamesCard for CardTags {
    fn card(&mut self) -> &mut String {
        &mut self.card
    }
}

fn lines_json(lines: &[DeckLine]) -> String {
    let stored = |line: &DeckLine| {
        let (card, printing) = match line.card.link {
            Some(Link::Card(id)) => (Some(id), None),
            Some(Link::Printing(id)) => (None, Some(id)),
            None => (None, None),
        };
        StoredLine {
            section: line.section.clone(),
            words: line.card.clone(),
            quantity: line.quantity,
            card,
            printing,
        }
    };
    to_json(&lines.iter().map(stored).collect::<Vec<_>>())
}

impl Store {
    pub fn decks(&self, game: Option<&GameId>) -> Result<Vec<Deck>> {
        self.decks_where("?1 IS NULL OR code = ?1", &game)
    }

    pub fn assembled_decks(&self, game: &GameId) -> Result<Vec<Deck>> {
        self.decks_where("assembled AND code = ?1", &game)
    }

    pub fn deck(&self, name: &str) -> Result<Option<Deck>> {
        Ok(self.decks_where("name = ?1", &name)?.pop())
    }

    pub fn deck_by_id(&self, id: DeckId) -> Result<Option<Deck>> {
        Ok(self.decks_where("deck.id = ?1", &id.0)?.pop())
    }

    /// The names of every game's decks.
    pub fn deck_names(&self) -> Result<Vec<String>> {
        self.list("SELECT name FROM deck ORDER BY name", [], |row| Ok(row.get(0)?))
    }

    /// A sample without any notes or tags that the user has added.
    pub fn sample_as_given(&self, deck: Deck) -> Result<Deck> {
        #[derive(Default, Deserialize)]
        struct SampleNotes {
            notes: String,
            tags: Vec<String>,
        }
        let sql = "SELECT sample_notes FROM deck WHERE id = ?1";
        let given: Option<SampleNotes> =
            self.list(sql, [deck.id.0], |row| from_json(row, 0))?.pop().flatten();
        let SampleNotes { notes, tags } = given.unwrap_or_default();
        Ok(Deck { notes, tags, ..deck })
    }

    fn decks_where(&self, filter: &str, key: &dyn ToSql) -> Result<Vec<Deck>> {
        let sql = format!(
            "SELECT name, code, format, notes, tags, assembled, lines, lineup, deck.id, sample, card_tags, good_hand, pool FROM deck JOIN game ON game.id = game_id WHERE {filter} ORDER BY game_id, name COLLATE NOCASE"
        );
        self.list(&sql, [key], |row| {
            Ok(Deck {
                id: DeckId(row.get(8)?),
                name: row.get(0)?,
                game: row.get(1)?,
                format: row.get(2)?,
                notes: row.get(3)?,
                tags: from_json(row, 4)?,
                assembled: row.get(5)?,
                sample: row.get(9)?,
                lines: self.lines(from_json(row, 6)?)?,
                lineup: self.named_today(from_json(row, 7)?)?,
                card_tags: self.named_today(from_json(row, 10)?)?,
                good_hand: from_json(row, 11)?,
                pool: self.lines(from_json(row, 12)?)?,
            })
        })
    }

    fn lines(&self, stored: Vec<StoredLine>) -> Result<Vec<DeckLine>> {
        let line = |StoredLine { section, words, quantity, card, printing }| {
            let link = printing.map(Link::Printing).or(card.map(Link::Card));
            Ok(DeckLine { section, card: self.spelt_today(CardRef { link, ..words })?, quantity })
        };
        Ok(Deck::merged(stored.into_iter().map(line).collect::<Result<Vec<_>>>()?))
    }

    fn named_today<T: NamesCard>(&self, stored: Vec<OfCard<T>>) -> Result<Vec<T>> {
        let mut all = Vec::<T>::new();
        for OfCard { mut said, card_id } in stored {
            let card = CardRef { link: card_id.map(Link::Card), ..CardRef::named(said.card()) };
            let name = self.spelt_today(card)?.name;
            // Two cards may have been merged.
            if card_id.is_none() || all.iter_mut().all(|other| *other.card() != name) {
                *said.card() = name;
                all.push(said);
            }
        }
        Ok(all)
    }

    /// Oldest first; the last is the deck as it is.
    pub fn deck_versions(&self, deck: DeckId) -> Result<Vec<DeckVersion>> {
        self.list(
            "SELECT saved_at, lines FROM deck_version WHERE deck_id = ?1 ORDER BY id",
            [deck.0],
            |row| {
                Ok(DeckVersion {
                    saved_at: row.get::<_, String>(0)?.parse().map_err(|cause| damaged(&cause))?,
                    lines: self.lines(from_json(row, 1)?)?,
                })
            },
        )
    }

    pub fn paper_results(&self, deck: DeckId) -> Result<Vec<PaperResult>> {
        self.list(
            "SELECT played_on, result, note FROM deck_result WHERE deck_id = ?1 ORDER BY id",
            [deck.0],
            |row| {
                let result: String = row.get(1)?;
                let outcome = MatchResult::ALL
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
}

impl Transaction<'_> {
    fn json_with_ids<T: NamesCard>(&self, game: &GameId, all: &[T]) -> Result<String> {
        let stored = |mut said: T| {
            let sql = format!(
                "SELECT id FROM card WHERE game_id = {GAME} AND key = ?2 AND merged_into IS NULL"
            );
            let card_id = self.value(&sql, (game, fold(said.card())))?.map(CardId);
            Ok(OfCard { said, card_id })
        };
        Ok(to_json(&all.iter().cloned().map(stored).collect::<Result<Vec<_>>>()?))
    }

    /// Writes a deck in place of `before`, or as a new one. A change of cards is also a new version.
    pub fn save_deck(&self, deck: &Deck, before: Option<&Deck>) -> Result<()> {
        const COLUMNS: &str = "game_id, name, format, notes, tags, assembled, sample, lines, lineup, card_tags, good_hand, pool";
        const SAMPLE_NOTES: &str = "iif(?7, json_object('notes', ?4, 'tags', json(?5)), NULL)";
        let values = format!("{GAME}, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12");
        let sql = match before {
            Some(before) if before == deck => return Ok(()),
            Some(_) => format!("UPDATE deck SET ({COLUMNS}) = ({values}) WHERE id = ?13"),
            None => format!(
                "INSERT INTO deck ({COLUMNS}, id, sample_notes) VALUES ({values}, ?13, {SAMPLE_NOTES})"
            ),
        };
        let lines = lines_json(&deck.lines);
        let id = before.map(|deck| deck.id.0);
        let Deck { game, name, format, notes, assembled, sample, .. } = deck;
        self.run(
            &sql,
            (
                game,
                name,
                format,
                notes,
                to_json(&deck.tags),
                assembled,
                sample,
                &lines,
                self.json_with_ids(game, &deck.lineup)?,
                self.json_with_ids(game, &deck.card_tags)?,
                to_json(&deck.good_hand),
                lines_json(&deck.pool),
                id,
            ),
        )?;
        if before.is_none_or(|before| before.lines != deck.lines) {
            let id = id.unwrap_or(self.db.last_insert_rowid());
            self.run(
                "INSERT INTO deck_version (deck_id, saved_at, lines) VALUES (?1, ?2, ?3)",
                (id, Timestamp::now().to_string(), lines),
            )?;
        }
        Ok(())
    }

    /// Passes every card of a deck and its history through `rewrite`, which is no new version.
    pub(super) fn rewrite_cards(
        &self,
        deck: &Deck,
        rewrite: impl Fn(&CardRef) -> CardRef,
    ) -> Result<()> {
        let json = |lines: &[DeckLine]| {
            lines_json(&Deck::merged(
                lines.iter().map(|line| DeckLine { card: rewrite(&line.card), ..line.clone() }),
            ))
        };
        self.run(
            "UPDATE deck SET lines = ?2, lineup = ?3, card_tags = ?4 WHERE id = ?1",
            (
                deck.id.0,
                json(&deck.lines),
                self.json_with_ids(&deck.game, &deck.lineup)?,
                self.json_with_ids(&deck.game, &deck.card_tags)?,
            ),
        )?;
        let versions = self.list(
            "SELECT id, lines FROM deck_version WHERE deck_id = ?1",
            [deck.id.0],
            |row| Ok((row.get::<_, i64>(0)?, json(&self.lines(from_json(row, 1)?)?))),
        )?;
        for version in versions {
            self.run("UPDATE deck_version SET lines = ?2 WHERE id = ?1 AND lines != ?2", version)?;
        }
        Ok(())
    }

    pub fn delete_deck(&self, deck: DeckId) -> Result<()> {
        for table in ["deck_version", "deck_result"] {
            self.run(&format!("DELETE FROM {table} WHERE deck_id = ?1"), [deck.0])?;
        }
        self.run("DELETE FROM deck WHERE id = ?1", [deck.0]).map(drop)
    }

    pub fn add_paper_result(&self, deck: DeckId, result: &PaperResult) -> Result<()> {
        let sql =
            "INSERT INTO deck_result (deck_id, played_on, result, note) VALUES (?1, ?2, ?3, ?4)";
        self.run(sql, (deck.0, result.played_on.to_string(), result.outcome.id(), &result.note))
            .map(drop)
    }
}
