//! Decks as pictures: a deck sheet, proxies, a PNG, a web page and a Tabletop Simulator object.

mod face;
mod html;
mod list_page;
mod marks;
mod ornament;
mod overview;
mod page;
mod pdf;
mod proxies;
mod raster;
mod sheet;
mod tabletop;
mod typeface;

pub use face::frame_ink;
use image::DynamicImage;
pub use list_page::{PageCard, PageList, PageSet, list_page};
pub use overview::{overview, overview_picture};
pub use page::deck_page;
pub use pdf::Paper;
pub use proxies::{ProxyOptions, first_page_of_proxies, proxies};
pub use sheet::{deck_sheet, first_page_of_sheet};
pub use tabletop::{first_tabletop_sheet, tabletop};
pub use typeface::{BUNDLED_FAMILY, Fonts, JAPANESE_FAMILIES};

use super::picture::{decode_picture, on_white};
use crate::model::{
    Catalogue, Deck, DeckLine, Face, Grouping, ImageId, Portrait, Result, Stack, Text, tr,
};
use crate::referee::Area;

pub struct Printed {
    pub files: Vec<PrintedFile>,
    /// What their reader should know.
    pub remarks: Vec<Text>,
}

pub struct PrintedFile {
    /// For a file that lies beside the chosen one: what to add to that one's name.
    pub suffix: Option<String>,
    pub bytes: Vec<u8>,
}

impl PrintedFile {
    pub fn chosen(bytes: impl Into<Vec<u8>>) -> Self {
        Self { suffix: None, bytes: bytes.into() }
    }
}

/// The copies at each cost.
pub struct Curve {
    pub name: String,
    pub bars: Vec<(String, u32)>,
}

impl Curve {
    /// Of the tallest bar.
    fn share(&self, copies: u32) -> f32 {
        copies as f32 / self.bars.iter().map(|bar| bar.1).fold(1, u32::max) as f32
    }
}

pub struct PrintedLineup {
    pub heading: String,
    pub places: Vec<PrintedPlace>,
}

pub struct PrintedPlace {
    pub name: String,
    pub area: Area,
    pub cards: Vec<String>,
}

/// A deck, what is shown with it, and the way to its scans.
#[derive(Clone, Copy)]
pub struct PrintedDeck<'a> {
    pub deck: &'a Deck,
    pub cards: &'a Catalogue,
    pub grouping: &'a Grouping,
    pub verdict: &'a Text,
    pub curve: Option<&'a Curve>,
    pub lineup: Option<&'a PrintedLineup>,
    pub image: &'a dyn Fn(ImageId) -> Result<Option<Vec<u8>>>,
}

struct PrintedSection {
    /// "Deck (60)".
    heading: String,
    groups: Vec<(Option<String>, Stack)>,
}

/// What a format shows besides the cards.
#[derive(Clone, Copy)]
struct Carried {
    notes: bool,
    groups: bool,
    lineup: bool,
}

impl Carried {
    const CARDS: Self = Self { notes: false, groups: false, lineup: false };
}

impl PrintedDeck<'_> {
    fn portrait(&self, line: &DeckLine) -> Portrait {
        line.row(self.cards)
            .map_or_else(|| Portrait::unknown(&line.card.name), |row| Portrait::of(self.cards, row))
    }

    /// "Wolves · 60 cards · Legal".
    fn summary(&self) -> String {
        let Self { deck, cards, verdict, .. } = self;
        let parts = [
            cards.game.name.to_string(),
            Text::from(deck.main_and_side(&cards.game)).to_string(),
            verdict.to_string(),
        ];
        let caveat = deck.has_unofficial_cards(cards).then(|| tr!("deck.unofficial"));
        parts.into_iter().chain(caveat).collect::<Vec<_>>().join(" · ")
    }

    /// Those that have cards.
    fn sections(&self) -> Vec<PrintedSection> {
        let Self { deck, cards, grouping, .. } = self;
        let section = |id| PrintedSection {
            heading: format!("{} ({})", cards.game.section_name(id), deck.size(id)),
            groups: grouping.headed_stacks(id, deck, cards),
        };
        deck.section_ids(&cards.game)
            .into_iter()
            .filter(|id| deck.size(id) > 0)
            .map(section)
            .collect()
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

    fn left_out(&self, carried: Carried) -> Option<Text> {
        let mut shown = Deck { format: None, tags: Vec::new(), ..self.deck.clone() };
        if !carried.notes {
            shown.notes.clear();
        }
        if !carried.lineup {
            shown.lineup.clear();
        }
        if !carried.groups || *self.grouping != Grouping::Tags {
            shown.card_tags.clear();
        }
        super::deck::left_out(self.deck, &shown, self.cards)
    }

    fn remarks(&self, carried: Carried, font: &typeface::Typeface) -> Vec<Text> {
        self.left_out(carried).into_iter().chain(font.warning()).collect()
    }
}
