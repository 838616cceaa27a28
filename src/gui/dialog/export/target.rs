//! For each thing that can be exported: its formats, its preview, and writing it.

use std::path::PathBuf;

use iced::widget::image;

use crate::exchange::deck::DeckFormat;
use crate::exchange::file_name;
use crate::export::{DeckExport, Destination, Exports, TableFormat};
use crate::gui::request::Export;
use crate::library::{CardList, Library, ListedCard};
use crate::model::{Game, GameId, Result, Text};

/// The longer side of a preview, in pixels.
const PREVIEW: u32 = 900;

#[derive(Debug, Clone)]
pub enum Preview {
    Nothing,
    /// With what its reader should know.
    Text {
        text: String,
        remarks: Vec<Text>,
    },
    Picture(image::Handle),
}

#[derive(Debug, Clone)]
pub struct Written {
    pub path: PathBuf,
    pub remarks: Vec<Text>,
}

impl Export {
    pub(super) fn file_name(&self, game: &GameId, format: DeckFormat) -> String {
        match self {
            Self::Deck { name, .. } => format!("{}.{}", file_name(name), format.extension()),
            Self::Collection => format!("{game}-collection.csv"),
            Self::Catalogue { .. } => format!("{game}-cards.csv"),
            Self::List(CardList::Checklist(_)) => format!("{game}-checklist.csv"),
            Self::List(CardList::Wants { .. }) => format!("{game}-wants.csv"),
            Self::List(CardList::Spares { .. }) => format!("{game}-spares.csv"),
            Self::PhonePage { .. } => format!("{game}-lists.html"),
            Self::Pack(_) => format!("{game}-pack"),
            Self::Replay(replay) => format!("{game}-replay-{}.json", replay.seed),
            Self::Backup => "shoebox-backup.sqlite".into(),
        }
    }

    /// The formats to choose from. The first is the usual one.
    pub(super) fn formats(&self, game: &Game) -> Vec<DeckFormat> {
        match self {
            Self::Deck { .. } => {
                let suits =
                    |&format: &DeckFormat| format != DeckFormat::O8d || game.octgn_id.is_some();
                DeckFormat::ALL.into_iter().filter(suits).collect()
            }
            Self::Collection | Self::Catalogue { .. } => vec![DeckFormat::Csv, DeckFormat::Xlsx],
            Self::List(_) => {
                vec![DeckFormat::Csv, DeckFormat::Xlsx, DeckFormat::Text, DeckFormat::Html]
            }
            Self::PhonePage { .. } | Self::Pack(_) | Self::Backup | Self::Replay(_) => Vec::new(),
        }
    }

    /// None for what is not a table.
    fn csv(&self, library: &Library, game: &GameId) -> Result<Option<String>> {
        let exports = Exports::new(library);
        Ok(Some(match self {
            Self::Collection => exports.collection_csv(game)?,
            Self::Catalogue { template } => exports.catalogue_csv(game, *template)?,
            Self::List(list) => ListedCard::csv(&library.collection().list(game, list)?),
            _ => return Ok(None),
        }))
    }

    pub(super) fn preview(
        &self,
        library: &Library,
        game: &GameId,
        form: &DeckExport,
    ) -> Result<Preview> {
        let exports = Exports::new(library);
        let plain = |text| Preview::Text { text, remarks: Vec::new() };
        Ok(match (self, form.format) {
            (&Self::Deck { id, .. }, format) if format.is_text() || format == DeckFormat::Xlsx => {
                let format = if format.is_text() { format } else { DeckFormat::Csv };
                let (text, remarks) =
                    exports.deck_as_text(id, &DeckExport { format, ..form.clone() })?;
                Preview::Text { text, remarks }
            }
            (&Self::Deck { id, .. }, _) => {
                let picture = ::image::DynamicImage::from(exports.deck_as_picture(id, form)?);
                let small = picture.thumbnail(PREVIEW, PREVIEW).into_rgba8();
                Preview::Picture(image::Handle::from_rgba(
                    small.width(),
                    small.height(),
                    small.into_raw(),
                ))
            }
            (Self::List(list), DeckFormat::Text | DeckFormat::Html) => {
                plain(exports.list_as_text(game, list)?)
            }
            _ => self.csv(library, game)?.map_or(Preview::Nothing, plain),
        })
    }

    pub(super) fn save(
        &self,
        library: &Library,
        game: &GameId,
        form: &DeckExport,
        to: &Destination,
    ) -> Result<Written> {
        let exports = Exports::new(library);
        let mut written = Written { path: to.path.clone(), remarks: Vec::new() };
        let write = |ending, text: String| exports.write_file(to, ending, text.as_bytes());
        match (self, form.format) {
            (&Self::Deck { id, .. }, _) => {
                let (mut files, remarks) = exports.write_deck(id, form, to)?;
                written = Written { path: files.pop().unwrap_or(written.path), remarks };
            }
            (Self::Pack(decks), _) => written.remarks = exports.write_pack(game, *decks, to)?,
            (Self::Backup, _) => written.remarks.extend(exports.save_copy(to)?),
            (Self::Replay(replay), _) => write("json", replay.to_json())?,
            (Self::PhonePage { keep }, _) => write("html", exports.phone_page(game, *keep)?)?,
            (Self::List(list), DeckFormat::Html) => {
                write("html", exports.lists_as_page(game, std::slice::from_ref(list))?)?;
            }
            (Self::List(list), DeckFormat::Text) => {
                write("txt", exports.list_as_text(game, list)?)?;
            }
            (Self::Collection | Self::Catalogue { .. } | Self::List(_), format) => {
                let format =
                    if format == DeckFormat::Xlsx { TableFormat::Xlsx } else { TableFormat::Csv };
                exports.write_table(to, format, &self.csv(library, game)?.unwrap_or_default())?;
            }
        }
        Ok(written)
    }
}
