//! What the window remembers from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use iced::Size;

use super::Screen;
use super::drafts::Drafts;
use super::fetching::PictureOrder;
use super::unsaved::UnsavedEdit;
use crate::export::DeckExport;
use crate::input::FromSet;
use crate::model::{DeckId, GameId, Grouping, HoldingField};

/// Every screen is laid out to fit this, which leaves room for a title bar and a task bar on 1366 × 768.
pub const SMALLEST: Size = Size::new(1100.0, 660.0);
/// The sizes, in per cent, at which the interface can be drawn.
pub const ZOOMS: [u16; 4] = [100, 125, 150, 200];
/// Left to itself, the interface grows only while this much room remains.
const ROOMY: Size = Size::new(1400.0, 760.0);

/// How a screen shows the cards that it finds.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CardLayout {
    pub as_pictures: bool,
    /// Roughly that of a picture.
    pub width: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BotPace {
    Slow,
    Usual,
    Quick,
}

impl BotPace {
    pub fn of(self, usual: Duration) -> Duration {
        match self {
            Self::Slow => usual * 2,
            Self::Usual => usual,
            Self::Quick => usual / 4,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct TableSettings {
    pub pace: BotPace,
    /// Cards glide to where they go.
    pub animates: bool,
    /// A move waits for Confirm. One that loses the game always does.
    pub confirms: bool,
}

impl Default for TableSettings {
    fn default() -> Self {
        Self { pace: BotPace::Usual, animates: true, confirms: true }
    }
}

/// How somebody likes to work on one game.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct GameWindowSettings {
    /// The ids of the fields that each screen lists, where they have been chosen.
    pub columns: BTreeMap<Screen, Vec<String>>,
    pub grouping: Option<Grouping>,
    pub from_set: FromSet,
    /// The id of the deck whose table has not been left.
    pub table: Option<i64>,
}

impl GameWindowSettings {
    pub const NONE: &Self =
        &Self { columns: BTreeMap::new(), grouping: None, from_set: FromSet::Any, table: None };
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct WindowSettings {
    pub size: (f32, f32),
    /// One of [`ZOOMS`]; none follows the window's size.
    pub zoom: Option<u16>,
    pub game: GameId,
    pub deck: String,
    /// The deck that was open in each game.
    pub last_decks: BTreeMap<GameId, String>,
    pub screen: Screen,
    pub dark: bool,
    /// Of the screens on which it has been changed.
    pub layouts: BTreeMap<Screen, CardLayout>,
    pub deck_as_list: bool,
    /// By game.
    #[serde(rename = "habits")]
    pub games: BTreeMap<GameId, GameWindowSettings>,
    pub columns: BTreeSet<HoldingField>,
    /// Where the last export went.
    pub folder: Option<PathBuf>,
    /// By game.
    pub drafts: BTreeMap<GameId, Drafts>,
    pub unsaved_edit: Option<UnsavedEdit>,
    /// In refereed games, each seat is asked at every chance to respond.
    pub stops_always: bool,
    pub table: TableSettings,
    pub welcomed: bool,
    /// The first is being worked on.
    pub picture_orders: Vec<PictureOrder>,
    pub told_of_font: bool,
}

/// A change that a screen asks for. Those that differ by game or by screen are for the one in sight.
#[derive(Debug, Clone)]
pub enum SettingsEdit {
    Dark(bool),
    Zoom(Option<u16>),
    Layout(CardLayout),
    DeckAsList(bool),
    CardColumns(Vec<String>),
    HoldingColumns(BTreeSet<HoldingField>),
    Grouping(Grouping),
    FromSet(FromSet),
    /// The deck whose table is open.
    Table(Option<DeckId>),
    StopsAlways(bool),
    AtTables(TableSettings),
    Drafts(Box<Drafts>),
    ExportFolder(Option<PathBuf>),
    DeckExport(DeckExport),
    Welcomed,
    PictureOrders(Vec<PictureOrder>),
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            size: (1280.0, 800.0),
            zoom: None,
            game: GameId::default(),
            deck: String::new(),
            last_decks: BTreeMap::new(),
            screen: Screen::Decks,
            dark: false,
            layouts: BTreeMap::new(),
            deck_as_list: false,
            games: BTreeMap::new(),
            columns: [HoldingField::Quantity, HoldingField::Condition, HoldingField::Location]
                .into(),
            folder: None,
            drafts: BTreeMap::new(),
            unsaved_edit: None,
            stops_always: false,
            table: TableSettings::default(),
            welcomed: false,
            picture_orders: Vec::new(),
            told_of_font: false,
        }
    }
}

impl WindowSettings {
    pub const KEY: &str = "window";

    /// The chosen zoom, or the largest below it at which the screens still fit.
    pub fn scale(&self) -> f32 {
        let needed = if self.zoom.is_some() { SMALLEST } else { ROOMY };
        let fits = |scale: &f32| {
            needed.width * scale <= self.size.0 && needed.height * scale <= self.size.1
        };
        let allowed = ZOOMS.into_iter().filter(|&zoom| self.zoom.is_none_or(|most| zoom <= most));
        allowed.map(|zoom| f32::from(zoom) / 100.0).rfind(fits).unwrap_or(1.0)
    }

    /// The window's size, in the units that screens are laid out in.
    pub fn room(&self) -> Size {
        Size::from(self.size) * (1.0 / self.scale())
    }

    /// That of the screen in sight.
    pub fn layout(&self) -> CardLayout {
        let width = if self.screen == Screen::Decks { 100 } else { 140 };
        let usual = CardLayout { as_pictures: self.screen != Screen::Collection, width };
        self.layouts.get(&self.screen).copied().unwrap_or(usual)
    }

    /// The width of the pane beside a list, which grows with the window.
    pub fn pane(&self) -> f32 {
        (self.room().width * 0.24).clamp(290.0, 380.0).round()
    }

    /// That pane beside a deck, which needs the room more.
    pub fn narrow_pane(&self) -> f32 {
        self.pane() - 54.0
    }

    /// The width of the card shown in that pane.
    pub fn large_card(&self) -> f32 {
        (self.pane() * 0.76).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_grows_with_the_window_but_never_beyond_it() {
        let scale = |size, zoom| WindowSettings { size, zoom, ..WindowSettings::default() }.scale();
        assert_eq!(scale((1280.0, 800.0), None), 1.0);
        assert_eq!(scale((1920.0, 1080.0), None), 1.25);
        assert_eq!(scale((1920.0, 1080.0), Some(100)), 1.0);
        assert_eq!(scale((1920.0, 1080.0), Some(200)), 1.5);
    }
}
