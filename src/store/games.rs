//! Games, their printings and scans.

use std::borrow::Cow;
use std::sync::Arc;

use rusqlite::ToSql;
use serde::de::{Deserializer, MapAccess, Visitor};

use super::{BATCH, GAME, Store, damaged, from_json, to_json};
use crate::model::{Card, Catalogue, Face, Game, ImageId, Printing, PrintingId, Result, digest};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Typed in by the user.
    Own,
    /// From a pack or another program's files, and so open to updates.
    Imported,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StoredCard {
    pub id: PrintingId,
    pub card: Card,
    pub origin: Origin,
    /// The card as it was imported, if the user has edited it since.
    pub base: Option<Card>,
    pub removed: bool,
}

impl StoredCard {
    /// The printing after an edit by the user, which later updates will respect.
    pub fn edited(&self, card: Card) -> Self {
        let base = self.base.clone().or_else(|| {
            (self.origin == Origin::Imported && card != self.card).then(|| self.card.clone())
        });
        Self { card, base, ..self.clone() }
    }
}

/// Text that borrows from the JSON unless it has escapes.
#[derive(serde::Deserialize)]
struct Piece<'a>(#[serde(borrow)] Cow<'a, str>);

/// Reads a JSON object of strings without building a map, which is most of a catalogue's load time.
struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(Piece<'de>, Piece<'de>)>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a card's fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl Store {
    pub fn games(&self) -> Result<Vec<Game>> {
        self.list("SELECT definition FROM game ORDER BY id", [], |row| {
            from_json(row, 0).map(Game::upgraded)
        })
    }

    pub(super) fn game_key(&self, id: &str) -> Result<i64> {
        Ok(self.value(&format!("SELECT {GAME}"), [id])?.unwrap_or_default())
    }

    /// A game, and its definition as last imported.
    pub fn game(&self, id: &str) -> Result<Option<(Game, Option<Game>)>> {
        Ok(self
            .list("SELECT definition, base FROM game WHERE code = ?1", [id], |row| {
                let base: Option<Game> = from_json(row, 1)?;
                Ok((Game::upgraded(from_json(row, 0)?), base.map(Game::upgraded)))
            })?
            .pop())
    }

    /// `base` is given only by an import; otherwise the stored one stays.
    pub fn save_game(&self, game: &Game, base: Option<&Game>) -> Result<()> {
        let values = (&game.id, to_json(game), base.map(to_json));
        match self.game(&game.id)? {
            None => self
                .run("INSERT INTO game (code, definition, base) VALUES (?1, ?2, ?3)", values)
                .map(drop),
            Some((stored, stored_base))
                if stored == *game
                    && base.is_none_or(|base| stored_base.as_ref() == Some(base)) =>
            {
                Ok(())
            }
            Some(_) => self
                .run(
                    "UPDATE game SET definition = ?2, base = coalesce(?3, base) WHERE code = ?1",
                    values,
                )
                .map(drop),
        }
    }

    pub fn delete_game(&self, id: &str) -> Result<()> {
        self.decks(Some(id))?.iter().try_for_each(|deck| self.delete_deck(&deck.name))?;
        for table in ["holding", "collection_import", "want", "printing"] {
            self.run(&format!("DELETE FROM {table} WHERE game_id = {GAME}"), [id])?;
        }
        self.run("DELETE FROM game WHERE code = ?1", [id]).map(drop)
    }

    pub fn catalogue(&self, game: Game) -> Result<Catalogue> {
        let id = game.id.clone();
        let mut catalogue = Catalogue::new(Arc::new(game));
        let sql = format!(
            "SELECT id, name, set_code, number, source_id, fields, front, back FROM printing WHERE game_id = {GAME} AND NOT removed ORDER BY id"
        );
        self.each(&sql, [id], |row| {
            let text = |column| row.get_ref(column)?.as_str().map_err(|cause| damaged(&cause));
            let scan = |column| row.get::<_, Option<i64>>(column).map(|id| id.map(ImageId));
            let printing = Printing {
                id: PrintingId(row.get(0)?),
                source_id: text(4)?,
                scans: [scan(6)?, scan(7)?],
            };
            let fields = serde_json::Deserializer::from_str(text(5)?)
                .deserialize_map(Pairs)
                .map_err(|cause| damaged(&cause))?;
            let core = Card::CORE.into_iter().zip([text(1)?, text(2)?, text(3)?]);
            catalogue.push(
                printing,
                core.chain(fields.iter().map(|(field, value)| (&*field.0, &*value.0))),
            );
            Ok(())
        })?;
        Ok(catalogue)
    }

    fn stored_cards(&self, filter: &str, key: &dyn ToSql) -> Result<Vec<StoredCard>> {
        self.list(&format!("SELECT id, name, set_code, number, source_id, fields, own, base, removed FROM printing WHERE {filter} ORDER BY id"), [key], |row| {
            let card = Card { name: row.get(1)?, set: row.get(2)?, number: row.get(3)?, source_id: row.get(4)?, fields: from_json(row, 5)? };
            let origin = if row.get(6)? { Origin::Own } else { Origin::Imported };
            Ok(StoredCard { id: PrintingId(row.get(0)?), card, origin, base: from_json(row, 7)?, removed: row.get(8)? })
        })
    }

    /// Every printing of a game, removed ones too.
    pub fn cards(&self, game: &str) -> Result<Vec<StoredCard>> {
        self.stored_cards(&format!("game_id = {GAME}"), &game)
    }

    pub fn card(&self, id: PrintingId) -> Result<Option<StoredCard>> {
        Ok(self.stored_cards("id = ?1 AND NOT removed", &id.0)?.pop())
    }

    pub fn add_cards(
        &self,
        game: &str,
        cards: &[&Card],
        origin: Origin,
    ) -> Result<Vec<PrintingId>> {
        let game = self.game_key(game)?;
        let row = format!("({game}, {}, ?, ?, ?, ?, ?)", u8::from(origin == Origin::Own));
        let mut ids = Vec::with_capacity(cards.len());
        for batch in cards.chunks(BATCH) {
            let sql = format!(
                "INSERT INTO printing (game_id, own, name, set_code, number, source_id, fields) VALUES {}",
                vec![row.as_str(); batch.len()].join(",")
            );
            let fields: Vec<_> = batch.iter().map(|card| to_json(&card.fields)).collect();
            let values = batch.iter().zip(&fields).flat_map(|(card, fields)| {
                [&card.name, &card.set, &card.number, &card.source_id, fields]
            });
            self.run(&sql, rusqlite::params_from_iter(values))?;
            let last = self.db.last_insert_rowid();
            ids.extend((last + 1 - batch.len() as i64..=last).map(PrintingId));
        }
        Ok(ids)
    }

    pub fn save_card(&self, StoredCard { id, card, base, removed, .. }: &StoredCard) -> Result<()> {
        let sql = "UPDATE printing SET name = ?2, set_code = ?3, number = ?4, source_id = ?5, fields = ?6, base = ?7, removed = ?8 WHERE id = ?1";
        self.run(
            sql,
            (
                id.0,
                &card.name,
                &card.set,
                &card.number,
                &card.source_id,
                to_json(&card.fields),
                base.as_ref().map(to_json),
                removed,
            ),
        )
        .map(drop)
    }

    /// Stores an image once, however many cards show it.
    pub fn add_image(&self, bytes: &[u8]) -> Result<ImageId> {
        let digest = digest(bytes);
        if let Some(id) = self.value("SELECT id FROM image WHERE digest = ?1", [&digest])? {
            return Ok(ImageId(id));
        }
        self.run("INSERT INTO image (digest, bytes) VALUES (?1, ?2)", (&digest, bytes))?;
        Ok(ImageId(self.db.last_insert_rowid()))
    }

    pub fn image(&self, id: ImageId) -> Result<Option<Vec<u8>>> {
        self.value("SELECT bytes FROM image WHERE id = ?1", [id.0])
    }

    pub fn scan(&self, printing: PrintingId, face: Face) -> Result<Option<ImageId>> {
        Ok(self
            .value::<Option<i64>>(
                &format!("SELECT {} FROM printing WHERE id = ?1", scan_column(face)),
                [printing.0],
            )?
            .flatten()
            .map(ImageId))
    }

    pub fn set_scan(&self, printing: PrintingId, face: Face, image: Option<ImageId>) -> Result<()> {
        self.run(
            &format!("UPDATE printing SET {} = ?2 WHERE id = ?1", scan_column(face)),
            (printing.0, image.map(|id| id.0)),
        )
        .map(drop)
    }
}

fn scan_column(face: Face) -> &'static str {
    match face {
        Face::Front => "front",
        Face::Back => "back",
    }
}
