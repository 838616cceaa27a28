//! The links to a game's pictures, and what came of fetching them.

use super::pictures::column;
use super::{BATCH, GAME, Store, Transaction, from_json, to_json};
use crate::model::{
    Error, ErrorKind, Face, GameId, ImageId, PictureLink, PrintingId, Result, Text,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkId(i64);

#[derive(Debug, Clone, PartialEq)]
pub struct FetchFailure {
    pub cause: Text,
    /// Allowing the host would mend it.
    pub is_private: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StoredLink {
    pub id: LinkId,
    /// None for the back that the game's cards share.
    pub printing: Option<PrintingId>,
    pub face: Face,
    pub link: PictureLink,
    /// An update changed the link, so the picture that is shown is out of date.
    pub replaces: bool,
    /// Its picture is needed, and has not come.
    pub is_waiting: bool,
    pub failure: Option<FetchFailure>,
}

/// Whether a printing would show the picture that `picture_link` leads to. One that the user
/// attached, or took off, differs from the imported one.
fn takes_picture(face: Face) -> String {
    format!("printing.{0} IS imported_{0} AND (printing.{0} IS NULL OR replaces)", column(face))
}

impl Store {
    /// In the order of their printings, after the card back.
    pub fn picture_links(&self, game: &GameId) -> Result<Vec<StoredLink>> {
        let sql = format!(
            "SELECT picture_link.id, printing_id, face = 'back', link, replaces,
                CASE WHEN printing_id IS NULL THEN (SELECT back IS NULL FROM game WHERE code = ?1)
                    ELSE iif(face = 'front', {}, {}) AND NOT (replaces AND fetched_link.image IS NOT NULL) END,
                failure, coalesce(is_private, 0)
            FROM picture_link LEFT JOIN printing ON printing.id = printing_id LEFT JOIN fetched_link USING (link)
            WHERE picture_link.game_id = {GAME} AND (printing_id IS NULL OR NOT removed)
            ORDER BY printing_id, picture_link.id",
            takes_picture(Face::Front),
            takes_picture(Face::Back),
        );
        let links = self.list(&sql, [game], |row| {
            let Some(link) = PictureLink::parse(&row.get::<_, String>(3)?) else { return Ok(None) };
            let is_private = row.get(7)?;
            Ok(Some(StoredLink {
                id: LinkId(row.get(0)?),
                printing: row.get::<_, Option<i64>>(1)?.map(PrintingId),
                face: if row.get(2)? { Face::Back } else { Face::Front },
                link,
                replaces: row.get(4)?,
                is_waiting: row.get(5)?,
                failure: from_json::<Option<Text>>(row, 6)?
                    .map(|cause| FetchFailure { cause, is_private }),
            }))
        })?;
        Ok(links.into_iter().flatten().collect())
    }
}

impl Transaction<'_> {
    pub fn add_picture_links(
        &self,
        game: &GameId,
        links: &[(Option<PrintingId>, Face, &PictureLink)],
    ) -> Result<()> {
        const TABLE: &str = "picture_link (game_id, replaces, printing_id, face, link)";
        let row = format!("({}, 0, ?, ?, ?)", self.game_key(game)?);
        for batch in links.chunks(BATCH) {
            let values = batch.iter().flat_map(|(printing, face, link)| {
                let printing = rusqlite::types::ToSqlOutput::Owned(printing.map(|id| id.0).into());
                [printing, column(*face).into(), link.to_string().into()]
            });
            self.insert(TABLE, &row, batch.len(), values)?;
        }
        Ok(())
    }

    pub fn change_picture_link(
        &self,
        id: LinkId,
        link: &PictureLink,
        replaces: bool,
    ) -> Result<()> {
        let sql = "UPDATE picture_link SET link = ?2, replaces = ?3 WHERE id = ?1";
        self.run(sql, (id.0, link.to_string(), replaces)).map(drop)
    }

    /// Notes what came of a link, and shows any picture where it is wanted.
    pub fn note_fetched(&self, link: &StoredLink, outcome: Result<ImageId, &Error>) -> Result<()> {
        let image = outcome.ok().map(|image| image.0);
        let failure = outcome.err().map(|error| to_json(&error.text()));
        let is_private = outcome.is_err_and(|error| error.kind() == ErrorKind::PrivateHost);
        let sql = "INSERT OR REPLACE INTO fetched_link VALUES (?1, ?2, ?3, ?4)";
        self.run(sql, (link.link.to_string(), image, failure, is_private))?;
        self.show_fetched("picture_link.id = ?1", Some(link.id.0))
    }

    /// Gives printings the pictures that have come for their links, as after an undo has put back
    /// rows from before they came.
    pub fn show_all_fetched(&self) -> Result<()> {
        self.show_fetched("?1 IS NULL", None)
    }

    fn show_fetched(&self, filter: &str, id: Option<i64>) -> Result<()> {
        const FETCHED: &str = "picture_link JOIN fetched_link USING (link) JOIN image ON image.id = fetched_link.image";
        for face in [Face::Front, Face::Back] {
            let side = column(face);
            let sql = format!(
                "UPDATE printing SET {side} = image.id, imported_{side} = image.id FROM {FETCHED}
                WHERE {filter} AND printing.id = printing_id AND face = '{side}' AND NOT removed
                    AND {} AND printing.{side} IS NOT image.id",
                takes_picture(face)
            );
            self.run(&sql, [id])?;
        }
        let sql = format!(
            "UPDATE game SET back = image.id FROM {FETCHED}
            WHERE {filter} AND game.id = game_id AND printing_id IS NULL AND back IS NULL"
        );
        self.run(&sql, [id]).map(drop)
    }
}
