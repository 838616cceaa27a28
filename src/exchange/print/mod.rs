//! Decks as pictures: a deck sheet, proxies, and a Tabletop Simulator object.

mod face;
mod pdf;
mod tabletop;
mod typeface;

pub use pdf::{Paper, deck_sheet, proxies};
pub use tabletop::tabletop;
pub use typeface::JAPANESE_FAMILIES;

use crate::model::{Catalogue, Deck, DeckLine, Face, ImageId, Portrait, Result, Text};

/// Files by the ending to add to the chosen path, and what the reader should know of them.
pub type Printed = (Vec<(String, Vec<u8>)>, Vec<Text>);

/// A deck, and the way to its scans.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub deck: &'a Deck,
    pub cards: &'a Catalogue,
    pub image: &'a dyn Fn(ImageId) -> Result<Option<Vec<u8>>>,
}

impl Subject<'_> {
    fn portrait(&self, line: &DeckLine) -> Portrait {
        line.row(self.cards)
            .map_or_else(|| Portrait::unknown(&line.card.name), |row| Portrait::of(self.cards, row))
    }

    /// A scan that cannot be decoded gives way to the drawn face.
    fn scan(&self, line: &DeckLine, width: u32, height: u32) -> Result<Option<image::RgbaImage>> {
        let id = line.row(self.cards).and_then(|row| self.cards.scan(row, Face::Front));
        let bytes = id.map(self.image).transpose()?.flatten();
        let picture = bytes.and_then(|bytes| {
            super::decode_picture(&bytes, height.max(width), height.max(width)).ok()
        });
        Ok(picture.map(|picture| {
            if picture.width() > picture.height() {
                image::imageops::rotate90(&picture)
            } else {
                picture
            }
        }))
    }

    /// What is left out of a format that carries only the cards and perhaps the notes.
    fn left_out(&self, has_notes: bool) -> Vec<Text> {
        let notes = if has_notes { self.deck.notes.clone() } else { String::new() };
        let carried =
            Deck { notes, format: None, tags: Vec::new(), lineup: Vec::new(), ..self.deck.clone() };
        super::deck::left_out(self.deck, &carried, self.cards)
    }
}
