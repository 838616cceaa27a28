//! Reading printings: one, a whole catalogue, or just those that some names could mean.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use rusqlite::{Params, ToSql};
use serde::de::{Deserializer, MapAccess, Visitor};

use super::{GAME, Store, damaged, from_json, to_json};
use crate::model::{
    Card, CardId, CardRef, Catalogue, Game, GameId, ImageId, Link, Printing, PrintingId, Renamed,
    Result, fold, front_face, number_key, plain_name,
};

/// For more references than this, loading the whole catalogue is as quick as looking each up.
const LOOKED_UP: usize = 5_000;

/// Steps from set to set through the index, and looks for the numbers in each.
const BY_NUMBER: &str = "WITH RECURSIVE sets(code) AS (
        SELECT min(set_code) FROM printing WHERE number_key IS NOT NULL
        UNION ALL SELECT (SELECT min(set_code) FROM printing WHERE number_key IS NOT NULL AND set_code > code)
        FROM sets WHERE code IS NOT NULL
    )
    SELECT card_id FROM printing WHERE +game_id = ?1 AND set_code IN sets AND number_key IN WANTED";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrintingOrigin {
    /// Typed in by the user.
    Own,
    /// From a pack or another program's files, and so open to updates.
    Imported,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StoredPrinting {
    pub id: PrintingId,
    pub card_id: CardId,
    pub card: Card,
    pub origin: PrintingOrigin,
    /// The card as it was imported, if the user has edited it since.
    pub base: Option<Card>,
    pub removed: bool,
}

impl StoredPrinting {
    /// The printing after an edit by the user, which later updates will respect.
    pub fn edited(&self, card: Card) -> Self {
        let base = self.base.clone().or_else(|| {
            (self.origin == PrintingOrigin::Imported && card != self.card)
                .then(|| self.card.clone())
        });
        Self { card, base, ..self.clone() }
    }
}

/// Text that borrows from the JSON unless it has escapes.
#[derive(serde::Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

/// Reads a JSON object of strings without building a map, which is most of a catalogue's load time.
struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(JsonString<'de>, JsonString<'de>)>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a card's fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl Store {
    pub fn catalogue(&self, game: Game) -> Result<Catalogue> {
        let id = game.id.clone();
        self.catalogue_where(game, &format!("game_id = {GAME}"), [id])
    }

    /// The cards that these references could mean, with all their printings. Resolving them in it
    /// gives what the whole catalogue would, at a cost that does not grow with the game.
    pub fn catalogue_near(&self, game: Game, wanted: &[CardRef]) -> Result<Catalogue> {
        if wanted.len() > LOOKED_UP {
            return self.catalogue(game);
        }
        let cards = self.cards_near(self.game_key(&game.id)?, wanted)?;
        self.catalogue_where(
            game,
            "card_id IN (SELECT value FROM json_each(?1))",
            [to_json(&cards)],
        )
    }

    fn cards_near(&self, game: i64, wanted: &[CardRef]) -> Result<BTreeSet<i64>> {
        let mut cards = BTreeSet::new();
        let mut find = |sql: &str, values: Vec<serde_json::Value>| {
            if values.is_empty() {
                return Ok(());
            }
            let sql = sql.replace("WANTED", "(SELECT value FROM json_each(?2))");
            self.each(&sql, (game, to_json(&values)), |row| {
                row.get::<_, i64>(0).map(|id| _ = cards.insert(id)).map_err(Into::into)
            })
        };
        let of = |part: fn(&CardRef) -> Option<serde_json::Value>| {
            wanted.iter().filter_map(part).collect::<Vec<_>>()
        };
        let mut names = of(|card| Some(fold(&card.name).into()));
        // The ranges hold the names that go on with `//`, after a space or not.
        for joint in [" /", "/"] {
            let sql = format!(
                "SELECT card.id FROM json_each(?2) CROSS JOIN card WHERE game_id = ?1 AND card.key > value || '{joint}/' AND card.key < value || '{joint}0'"
            );
            find(&sql, names.clone())?;
        }
        names.extend(of(|card| Some(plain_name(&fold(&card.name))?.into())));
        names.extend(of(|card| Some(fold(front_face(&card.name)?).into())));
        find("SELECT id FROM card WHERE game_id = ?1 AND key IN WANTED", names.clone())?;
        find(
            "SELECT card_id FROM printing INDEXED BY printing_by_alias, json_each(other_names) WHERE game_id = ?1 AND other_names IS NOT NULL AND value IN WANTED",
            names,
        )?;
        find(
            "SELECT id FROM card WHERE +game_id = ?1 AND id IN WANTED",
            of(|card| match card.link? {
                Link::Card(id) => Some(id.0.into()),
                Link::Printing(_) => None,
            }),
        )?;
        find(
            "SELECT card_id FROM printing WHERE +game_id = ?1 AND id IN WANTED",
            of(|card| match card.link? {
                Link::Printing(id) => Some(id.0.into()),
                Link::Card(_) => None,
            }),
        )?;
        find(
            BY_NUMBER,
            of(|card| {
                (card.link.is_none() && !card.number.is_empty())
                    .then(|| number_key(&card.number).into())
            }),
        )?;
        // Only lines from other programs' files have such ids, which are not worth an index.
        find(
            "SELECT card_id FROM printing WHERE game_id = ?1 AND source_id COLLATE NOCASE IN WANTED",
            of(|card| {
                (card.link.is_none() && !card.source_id.is_empty())
                    .then(|| card.source_id.as_str().into())
            }),
        )?;
        Ok(cards)
    }

    fn catalogue_where(&self, game: Game, filter: &str, params: impl Params) -> Result<Catalogue> {
        let mut catalogue = Catalogue::new(Arc::new(game));
        catalogue.back = self.card_back(&catalogue.game.id)?;
        catalogue.booster_pictures = self.booster_pictures(&catalogue.game.id)?;
        let sql = format!(
            "SELECT id, name, set_code, number, source_id, fields, front, back, card_id FROM printing WHERE {filter} AND NOT removed ORDER BY id"
        );
        self.each(&sql, params, |row| {
            let text = |column| row.get_ref(column)?.as_str().map_err(|cause| damaged(&cause));
            let scan = |column| row.get::<_, Option<i64>>(column).map(|id| id.map(ImageId));
            let printing = Printing {
                id: PrintingId(row.get(0)?),
                card: CardId(row.get(8)?),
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

    pub(super) fn printings_where(
        &self,
        filter: &str,
        key: &dyn ToSql,
    ) -> Result<Vec<StoredPrinting>> {
        let sql = format!(
            "SELECT id, name, set_code, number, source_id, fields, own, base, removed, coalesce(card_id, 0) FROM printing WHERE {filter} ORDER BY id"
        );
        self.list(&sql, [key], |row| {
            let card = Card {
                name: row.get(1)?,
                set: row.get(2)?,
                number: row.get(3)?,
                source_id: row.get(4)?,
                fields: from_json(row, 5)?,
            };
            Ok(StoredPrinting {
                id: PrintingId(row.get(0)?),
                card_id: CardId(row.get(9)?),
                card,
                origin: if row.get(6)? { PrintingOrigin::Own } else { PrintingOrigin::Imported },
                base: from_json(row, 7)?,
                removed: row.get(8)?,
            })
        })
    }

    /// Every printing of a game, removed ones too.
    pub fn printings(&self, game: &GameId) -> Result<Vec<StoredPrinting>> {
        self.printings_where(&format!("game_id = {GAME}"), &game)
    }

    /// The imported cards to which the user has given new names, unless the old ones are still in use.
    pub fn renamed_by_user(&self, game: &GameId) -> Result<Vec<Renamed>> {
        let edited = self.printings_where(
            &format!("game_id = {GAME} AND NOT removed AND base ->> 'name' != name"),
            &game,
        )?;
        let mut renamed = Vec::new();
        for StoredPrinting { card, base, .. } in edited {
            let from = base.unwrap_or_default().name;
            let sql = format!(
                "SELECT 1 FROM card WHERE game_id = {GAME} AND key = ?2 AND merged_into IS NULL"
            );
            if self.value::<i64>(&sql, (game, fold(&from)))?.is_none() {
                renamed.push(Renamed { from, to: card.name });
            }
        }
        Ok(renamed)
    }

    pub fn printings_of(&self, card: CardId) -> Result<Vec<StoredPrinting>> {
        self.printings_where("card_id = ?1 AND NOT removed", &card.0)
    }

    pub fn printing(&self, id: PrintingId) -> Result<Option<StoredPrinting>> {
        Ok(self.printings_where("id = ?1 AND NOT removed", &id.0)?.pop())
    }
}
