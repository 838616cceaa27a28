//! Decks as pictures: a deck sheet, proxies, a PNG, a web page and a Tabletop Simulator object.

mod face;
mod marks;
mod ornament;
mod overview;
mod page;
mod pdf;
mod raster;
mod tabletop;
mod typeface;

pub use face::frame_ink;
pub use overview::overview;
pub use page::{PageCard, PageGroup, deck_page, page};
pub use pdf::{Paper, deck_sheet, proxies};
pub use tabletop::tabletop;
pub use typeface::{BUNDLED_FAMILY, Fonts, JAPANESE_FAMILIES};

use image::DynamicImage;

use super::picture::{decode_picture, on_white};
use crate::model::{Catalogue, Deck, DeckLine, Face, ImageId, Portrait, Result, Text, tr};

/// Files by the ending to add to the chosen path, and what the reader should know of them.
pub type Printed = (Vec<(String, Vec<u8>)>, Vec<Text>);

/// A deck, and the way to its scans.
#[derive(Clone, Copy)]
pub struct PrintedDeck<'a> {
    pub deck: &'a Deck,
    pub cards: &'a Catalogue,
    pub image: &'a dyn Fn(ImageId) -> Result<Option<Vec<u8>>>,
}

impl PrintedDeck<'_> {
    fn portrait(&self, line: &DeckLine) -> Portrait {
        line.row(self.cards)
            .map_or_else(|| Portrait::unknown(&line.card.name), |row| Portrait::of(self.cards, row))
    }

    /// "Wolves · 60 cards · Legal".
    fn summary(&self, verdict: &Text) -> String {
        let Self { deck, cards, .. } = self;
        let parts = [
            cards.game.name.to_string(),
            Text::from(deck.main_and_side(&cards.game)).to_string(),
            verdict.to_string(),
        ];
        let caveat = deck.has_unofficial_cards(cards).then(|| tr!("deck.unofficial"));
        parts.into_iter().chain(caveat).collect::<Vec<_>>().join(" · ")
    }

    /// "Deck (60)".
    fn heading(&self, section: &str) -> String {
        format!("{} ({})", self.cards.game.section_name(section), self.deck.size(section))
    }

    fn scan(&self, line: &DeckLine, face: Face) -> Option<ImageId> {
        self.cards.scan(line.row(self.cards)?, face)
    }

    /// A scan no longer than `side` either way. One that cannot be decoded gives way to the drawn face.
    fn decoded(&self, id: Option<ImageId>, side: u32) -> Result<Option<image::RgbaImage>> {
        let bytes = id.map(self.image).transpose()?.flatten();
        let picture = bytes.and_then(|bytes| decode_picture(&bytes, side, side).ok());
        Ok(picture.map(|picture| DynamicImage::from(on_white(picture.into())).into_rgba8()))
    }

    /// A scan with its long side upright.
    fn upright(
        &self,
        id: Option<ImageId>,
        width: u32,
        height: u32,
    ) -> Result<Option<image::RgbaImage>> {
        let picture = self.decoded(id, width.max(height))?;
        Ok(picture.map(|picture| {
            if picture.width() > picture.height() {
                image::imageops::rotate90(&picture)
            } else {
                picture
            }
        }))
    }

    /// What is left out of a format that carries only the cards and perhaps the notes.
    fn left_out(&self, has_notes: bool) -> Option<Text> {
        let notes = if has_notes { self.deck.notes.clone() } else { String::new() };
        let carried = Deck {
            notes,
            format: None,
            tags: Vec::new(),
            lineup: Vec::new(),
            card_tags: Vec::new(),
            ..self.deck.clone()
        };
        super::deck::left_out(self.deck, &carried, self.cards)
    }

    fn remarks(&self, has_notes: bool, font: &typeface::Typeface) -> Vec<Text> {
        self.left_out(has_notes).into_iter().chain(font.warning()).collect()
    }
}
