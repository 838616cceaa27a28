//! One photograph under review, and the cards that were cut out of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::widget::image::Handle;
use rayon::prelude::*;

use crate::exchange::{decode_picture, encode_scan};
use crate::input::FromSet;
use crate::library::{Library, PhotoFile, RecognisedCard, Recogniser};
use crate::model::GameId;
use crate::model::{CardRef, Catalogue, Face, Result, Row};
use crate::photo::{CARD_ASPECT, Outline, Point};

/// The longer side of a cut-out in the list, in pixels.
const THUMBNAIL: u32 = 140;

/// Pictures are held as JPEG files, so that a folder of photographs fits in memory.
#[derive(Debug, Clone)]
pub struct ReviewedPhoto {
    pub path: PathBuf,
    pub digest: String,
    pub size: Point,
    pub preview: Arc<[u8]>,
    /// Copies have been added from it before.
    pub is_counted: bool,
    pub cuts: Vec<CutOut>,
}

#[derive(Debug, Clone)]
pub struct CutOut {
    pub id: CutOutId,
    pub found: RecognisedCard,
    pub scan: Arc<[u8]>,
    pub thumbnail: Handle,
    /// What the user says that it is. Otherwise it is what recognition settles on.
    pub chosen: Option<CardRef>,
    /// Whether the user has ticked it, or taken its tick off.
    pub ticked: Option<bool>,
    /// The cut-out as it was when a new card was made from it.
    pub stored: Option<Arc<[u8]>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CutOutId(u64);

pub fn handle(file: &[u8], longest: u32) -> Handle {
    let blank = |_| image::RgbaImage::new(1, 1);
    let pixels = decode_picture(file, longest, longest).unwrap_or_else(blank);
    Handle::from_rgba(pixels.width(), pixels.height(), pixels.into_raw())
}

impl CutOut {
    pub fn of(shot: &PhotoFile, found: RecognisedCard) -> Result<Self> {
        let scan = shot.cut_out(&found.outline)?;
        Ok(Self { thumbnail: handle(&scan, THUMBNAIL), scan: scan.into(), ..Self::blank(found) })
    }

    /// One whose picture is still to come.
    pub fn blank(found: RecognisedCard) -> Self {
        let id = CutOutId(rand::random());
        let thumbnail = handle(&[], THUMBNAIL);
        Self {
            id,
            found,
            scan: Arc::default(),
            thumbnail,
            chosen: None,
            ticked: None,
            stored: None,
        }
    }

    pub fn name(&mut self, card: Option<CardRef>) {
        self.chosen = card;
        self.ticked = Some(true);
        self.stored = None;
    }

    /// Whether it will be this printing's scan: there is none, or it was this before it was mended.
    pub fn becomes_scan(&self, row: Row, cards: &Catalogue) -> bool {
        let is_mended = self.stored.as_ref().is_some_and(|stored| *stored != self.scan);
        !self.scan.is_empty() && (is_mended || cards.scan(row, Face::Front).is_none())
    }

    pub fn row(&self, cards: &Catalogue, from: &FromSet) -> Option<Row> {
        match &self.chosen {
            Some(card) => {
                cards.resolve(card).filter(|found| found.doubt.is_none()).map(|found| found.row)
            }
            None => self.found.settled(cards, from),
        }
    }
}

impl ReviewedPhoto {
    pub fn read(library: &Library, game: &GameId, path: &Path, known: &Recogniser) -> Result<Self> {
        let shot = library.pictures().read_photo(path)?;
        let cuts =
            known.cards_in(&shot.photo).into_par_iter().map(|found| CutOut::of(&shot, found));
        Ok(Self {
            path: path.into(),
            size: shot.photo.size(),
            preview: encode_scan(shot.photo.preview())?.into(),
            is_counted: library.collection().has_counted(game, &shot)?,
            cuts: cuts.collect::<Result<_>>()?,
            digest: shot.digest,
        })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The printing of which this adds a copy, if it does.
    pub fn ticked(&self, cut: &CutOut, cards: &Catalogue, from: &FromSet) -> Option<Row> {
        cut.row(cards, from).filter(|_| cut.ticked.unwrap_or(!self.is_counted))
    }

    /// Where a card that was missed is first put: in the middle, and as large as the others.
    pub fn new_outline(&self) -> Outline {
        let usual =
            self.cuts.first().map_or(self.size.min_element() / 3.0, |cut| cut.found.outline.size());
        let aspect = CARD_ASPECT.sqrt();
        let size = Point::new(usual * aspect, usual / aspect);
        Outline::rectangle((self.size - size) / 2.0, size)
    }
}
