//! What every screen works on: the latest snapshot of the library, and the window's settings.
//!
//! It has no connection, so nothing on the window's thread can wait for the database.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use iced::Element;

use super::drafts::Drafts;
use super::library_state::Snapshot;
use super::widget::face::CardFace;
use super::widget::picture_spec::{Art, ReceivedPicture};
use super::widget::pictures::{PictureCache, ScanState};
use super::widget::pointer::Pointer;
use super::window_settings::{GameWindowSettings, SettingsEdit, WindowSettings};
use crate::download::Access;
use crate::effect::EffectLanguage;
use crate::export::DeckExport;
use crate::lab::HandScore;
use crate::library::InSight;
use crate::model::{CardRef, Catalogue, Deck, Face, GameId, Grouping, Portrait, PrintingId, Row};
use crate::online::PictureOf;
use crate::query::{Reach, Search};
use crate::rules::Stock;

/// How long the window lets things take.
#[derive(Debug, Clone, Copy)]
pub struct Budgets {
    /// A bot takes at least this long, so that a person can follow its moves.
    pub bot_move: Duration,
    /// The same, after a move that showed a card.
    pub reading: Duration,
    pub games_to_score_a_hand: u64,
    pub games_to_check_a_referee: u64,
    /// To one host.
    pub requests_per_second: u32,
}

impl Budgets {
    pub fn access(&self) -> Access {
        Access::at_rate(self.requests_per_second)
    }
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            bot_move: Duration::from_millis(300),
            reading: Duration::from_millis(1100),
            games_to_score_a_hand: HandScore::USUAL_GAMES,
            games_to_check_a_referee: 500,
            requests_per_second: Access::USUAL_RATE,
        }
    }
}

pub struct Context {
    pub budgets: Budgets,
    pub database: PathBuf,
    pub snapshot: Snapshot,
    pub settings: WindowSettings,
    pub last_export: DeckExport,
    pub modifiers: iced::keyboard::Modifiers,
    pub pictures: Rc<PictureCache>,
    /// Their pictures are fetched first.
    pub in_sight: Arc<InSight>,
    pub pointer: Rc<Pointer>,
    /// The card under the pointer.
    pub pointed: Option<PrintingId>,
    /// In a game with another computer, the pictures of its cards.
    pub received: BTreeMap<PictureOf, ReceivedPicture>,
}

impl std::ops::Deref for Context {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Context {
    /// For a table whose cards are not the library's.
    pub fn with_cards(&self, cards: Catalogue) -> Self {
        let snapshot = Snapshot {
            ruleset: None,
            decks: Vec::new(),
            open_deck: None,
            holdings: None,
            values: Arc::default(),
            ..self.snapshot.clone()
        };
        let mut context = Self {
            database: self.database.clone(),
            snapshot,
            settings: self.settings.clone(),
            pictures: Rc::clone(&self.pictures),
            in_sight: Arc::default(),
            pointer: Rc::clone(&self.pointer),
            received: BTreeMap::new(),
            last_export: self.last_export.clone(),
            ..*self
        };
        context.set_cards(cards);
        context
    }

    pub fn set_cards(&mut self, cards: Catalogue) {
        self.snapshot.owned = vec![0; cards.len()].into();
        self.snapshot.cards = cards.into();
    }

    /// Notes in the memory which game and deck the snapshot is of.
    pub fn remember_selection(&mut self) {
        self.settings.game = self.game().to_owned();
        self.settings.deck = self.deck().map(|deck| deck.name.clone()).unwrap_or_default();
        self.settings.last_decks.insert(self.settings.game.clone(), self.settings.deck.clone());
    }

    pub fn game(&self) -> &GameId {
        &self.cards.game.id
    }

    /// The deck that is open.
    pub fn deck(&self) -> Option<&Deck> {
        self.open_deck.as_ref().map(|open| &open.report.deck)
    }

    pub fn deck_named(&self, name: &str) -> Option<&Deck> {
        self.decks.iter().map(|(deck, _)| &**deck).find(|deck| deck.name == name)
    }

    pub fn deck_names(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.decks.iter().map(|(deck, _)| &deck.name)
    }

    pub fn legal_decks(&self) -> impl Iterator<Item = &String> {
        self.decks.iter().filter(|(_, status)| status.passes()).map(|(deck, _)| &deck.name)
    }

    pub fn has_deck(&self, name: &str) -> bool {
        self.deck_named(name).is_some()
    }

    /// The game's decks, for a menu.
    pub fn deck_choices(&self) -> impl Iterator<Item = (String, String)> {
        self.deck_names().map(|name| (name.clone(), name.clone()))
    }

    pub fn drafts(&self) -> Option<&Drafts> {
        self.settings.drafts.get(self.game())
    }

    /// The game's drafts after an edit, for the window to keep.
    pub fn edited_drafts(&self, edit: impl FnOnce(&mut Drafts)) -> SettingsEdit {
        let mut drafts = self.drafts().cloned().unwrap_or_default();
        edit(&mut drafts);
        SettingsEdit::Drafts(drafts.into())
    }

    /// Copies owned of this printing's card, in any printing.
    pub fn owned_of_card(&self, row: Row) -> u32 {
        Stock { owned: Some(&self.owned), hide_unofficial: false }.copies(&self.cards, row)
    }

    /// Whether the game's scripted referee would refuse this card.
    pub fn lacks_script(&self, row: Row) -> bool {
        let description = self.ruleset.as_deref().map(|ruleset| ruleset.description());
        description.is_some_and(|known| {
            known.refuses_unscripted() && known.is_unscripted(&self.cards, row)
        })
    }

    pub fn game_settings(&self) -> &GameWindowSettings {
        self.settings.games.get(self.game()).unwrap_or(GameWindowSettings::NONE)
    }

    /// How the game's decks are grouped, on screen and in exports.
    pub fn grouping(&self) -> Grouping {
        match &self.game_settings().grouping {
            Some(Grouping::Field(id)) if self.cards.column(id).is_none() => {
                Grouping::usual(&self.cards)
            }
            Some(chosen) => chosen.clone(),
            None => Grouping::usual(&self.cards),
        }
    }

    pub fn effect_language(&self) -> Option<&'static dyn EffectLanguage> {
        self.ruleset.as_ref()?.effects()
    }

    pub fn apply(&mut self, edit: SettingsEdit) {
        let game = self.game().to_owned();
        let settings = &mut self.settings;
        match edit {
            SettingsEdit::Dark(dark) => settings.dark = dark,
            SettingsEdit::Zoom(zoom) => settings.zoom = zoom,
            SettingsEdit::Layout(layout) => _ = settings.layouts.insert(settings.screen, layout),
            SettingsEdit::DeckAsList(as_list) => settings.deck_as_list = as_list,
            SettingsEdit::CardColumns(ids) => {
                settings.games.entry(game).or_default().columns.insert(settings.screen, ids);
            }
            SettingsEdit::HoldingColumns(columns) => settings.columns = columns,
            SettingsEdit::Grouping(grouping) => {
                settings.games.entry(game).or_default().grouping = Some(grouping);
            }
            SettingsEdit::FromSet(set) => settings.games.entry(game).or_default().from_set = set,
            SettingsEdit::Table(deck) => {
                settings.games.entry(game).or_default().table = deck.map(|deck| deck.0);
            }
            SettingsEdit::StopsAlways(stops) => settings.stops_always = stops,
            SettingsEdit::AtTables(table) => settings.table = table,
            SettingsEdit::Drafts(drafts) => _ = settings.drafts.insert(game, *drafts),
            SettingsEdit::ExportFolder(folder) => settings.folder = folder,
            SettingsEdit::DeckExport(form) => self.last_export = form,
            SettingsEdit::Welcomed => settings.welcomed = true,
            SettingsEdit::PictureOrders(orders) => settings.picture_orders = orders,
        }
    }

    pub fn search(&self, reach: Reach) -> Search<'_> {
        Search {
            cards: &self.cards,
            owned: &self.owned,
            hide_practice: self.preferences.hide_practice,
            reach,
        }
    }

    pub fn row_of(&self, card: &CardRef) -> Option<Row> {
        self.cards.resolve(card).map(|found| found.row)
    }

    pub fn pointed_row(&self) -> Option<Row> {
        self.cards.row(self.pointed?)
    }

    pub fn is_fetching_pictures(&self) -> bool {
        self.settings.picture_orders.iter().any(|order| order.game == *self.game())
    }

    /// The scan of one side of a printing, unless it has none that can be read.
    pub fn scan(&self, row: Row, side: Face, width: f32) -> Option<CardFace> {
        if let Some(picture) =
            self.received.get(&PictureOf::Card(row.into())).filter(|_| side == Face::Front)
        {
            return Some(CardFace::new(
                &self.pictures,
                Art::Received(picture.clone()),
                self.cards.title(row).to_string(),
                width,
            ));
        }
        let id = self
            .cards
            .scan(row, side)
            .filter(|&id| self.pictures.scan(id) != Some(ScanState::Unreadable))?;
        Some(CardFace::new(&self.pictures, Art::Scan(id), self.cards.title(row).to_string(), width))
    }

    /// The scan of a printing if there is one, and otherwise a face drawn from `portrait`.
    pub fn scan_or(
        &self,
        row: Option<Row>,
        width: f32,
        portrait: impl FnOnce() -> Portrait,
    ) -> CardFace {
        row.and_then(|row| self.scan(row, Face::Front, width)).unwrap_or_else(|| {
            if let Some(row) = row.filter(|_| self.is_fetching_pictures()) {
                self.in_sight.note(self.cards.id(row));
            }
            let portrait = portrait();
            let title = portrait.title.clone();
            CardFace::new(&self.pictures, Art::Drawn(portrait.into()), title, width)
        })
    }

    pub fn face(&self, row: Row, width: f32) -> CardFace {
        self.scan_or(Some(row), width, || Portrait::of(&self.cards, row))
    }

    /// As [`Self::face`], for a card that may not be in the catalogue.
    pub fn face_of(&self, card: &CardRef, width: f32) -> CardFace {
        match self.row_of(card) {
            Some(row) => self.face(row, width),
            None => self.scan_or(None, width, || Portrait::unknown(&card.name)),
        }
    }

    /// The back that the game's cards share.
    pub fn card_back(&self, width: f32) -> CardFace {
        let received = self.received.get(&PictureOf::Back).cloned().map(Art::Received);
        let art = received.or(self.cards.back.map(Art::Scan)).unwrap_or(Art::PlainBack);
        CardFace::new(&self.pictures, art, String::new(), width)
    }

    /// Pointing at `content` shows this printing large.
    pub fn pointable<'a, M: 'a>(
        &self,
        row: impl Into<Option<Row>>,
        content: impl Into<Element<'a, M>>,
    ) -> Element<'a, M> {
        self.pointer.showing(row.into().map(|row| self.cards.id(row)), content)
    }
}
