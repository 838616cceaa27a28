//! Cataloguing from photographs.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Change;
use super::Collection;
use super::Decks;
use super::Pictures;
use super::collection::join_holding;
use crate::exchange::{Photograph, deck, encode_scan, read_photo};
use crate::model::GameId;
use crate::model::{CardRef, Deck, Error, Face, Holding, PrintingId, Result, error, msg};
use crate::photo::{Outline, Photo};

/// A photograph, read from its file.
pub struct PhotoFile {
    pub name: String,
    /// By which it is known again.
    pub digest: String,
    /// By which earlier versions knew it.
    file_digest: String,
    pub photo: Photo,
}

/// What is taken from some photographs.
#[derive(Debug, Clone, Default)]
pub struct PhotoBatch {
    pub copies: Vec<Holding>,
    pub scans: BTreeMap<PrintingId, Arc<[u8]>>,
    /// The digests of the photographs that the copies are from.
    pub photos: Vec<String>,
}

impl PhotoFile {
    /// A JPEG of one card, straightened.
    pub fn cut_out(&self, outline: &Outline) -> Result<Vec<u8>> {
        encode_scan(&self.photo.cut_out(outline).ok_or_else(|| error!("photo.crossed"))?)
    }

    pub fn no_cards(&self) -> Error {
        error!("photo.no-cards").in_file(&self.name)
    }
}

impl Pictures<'_> {
    pub fn read_photo(&self, path: &Path) -> Result<PhotoFile> {
        self.library.require_readable(path)?;
        let Photograph { upright, digest, file_digest } = read_photo(path)?;
        Ok(PhotoFile {
            name: path.display().to_string(),
            digest,
            file_digest,
            photo: Photo::new(upright),
        })
    }
}

impl Collection<'_> {
    /// Whether copies from this photograph have been added, and that has not been undone.
    pub fn has_counted(&self, game: &GameId, file: &PhotoFile) -> Result<bool> {
        let is_known = |digest| {
            self.library.store.earlier_imports(game, "", digest).map(|found| !found.is_empty())
        };
        Ok(is_known(&file.digest)? || is_known(&file.file_digest)?)
    }

    /// One change, however many photographs.
    pub fn add_photo_batch(&self, game: &GameId, batch: &PhotoBatch) -> Result<Change> {
        self.library.change(|tx| {
            let cards = self.library.catalogue(game)?;
            for mut holding in batch.copies.iter().cloned() {
                holding.resolve(&cards);
                join_holding(tx, game, holding)?;
            }
            for (id, scan) in &batch.scans {
                tx.set_scan(*id, Face::Front, Some(tx.add_image(scan)?))?;
            }
            for digest in &batch.photos {
                tx.note_import(game, "", digest)?;
            }
            Ok(match (batch.copies.len(), batch.scans.len()) {
                (n, 0) => msg!("photo.added", n = n),
                (n, scans) => msg!("photo.added-with-scans", n = n, scans = scans),
            })
        })
    }
}

impl Decks<'_> {
    /// A new deck with one copy for each of these, in the section that admits it.
    pub fn create_from_cards(
        &self,
        game: &GameId,
        name: &str,
        found: &[CardRef],
    ) -> Result<Change> {
        self.library.change(|tx| {
            let cards = self.library.catalogue(game)?;
            let mut deck = Deck::new(game, name);
            for card in found {
                deck.add(&deck::section_for(card, &cards)?.id, cards.linked(card), 1)?;
            }
            self.insert(tx, &deck)?;
            Ok(msg!("photo.made-deck", name = name, n = found.len()))
        })
    }
}
