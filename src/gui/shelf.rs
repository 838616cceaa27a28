//! What every screen works on: the library, and the chosen game as it stands.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, mpsc};

use iced::Element;
use iced::widget::image::Handle;

use super::look::face::{Glow, face};
use super::memory::Memory;
use super::worker::Chore;
use crate::exchange::deck::DeckFormat;
use crate::library::{DeckExport, Library, Preferences, Topic};
use crate::model::{Catalogue, Face, Game, ImageId, Portrait, Result, Row, Text};
use crate::rules::{Status, Stock};

/// About a hundred megabytes.
const THUMBNAILS_KEPT: usize = 200;

pub struct Shelf {
    pub library: Library,
    pub memory: Memory,
    pub preferences: Preferences,
    pub games: Vec<Game>,
    pub cards: Arc<Catalogue>,
    pub owned: Arc<Vec<u32>>,
    /// The chosen game's decks, by name.
    decks: Vec<(String, Status)>,
    pub undo_and_redo: [Option<Text>; 2],
    pub last_export: DeckExport,
    pub modifiers: iced::keyboard::Modifiers,
    revision: Option<i64>,
    /// An entry with no picture has been asked for.
    thumbnails: RefCell<HashMap<ImageId, Option<Handle>>>,
    oldest_first: VecDeque<ImageId>,
    /// The memory as it was last handed over to be stored.
    remembered: Memory,
    chores: mpsc::Sender<Chore>,
}

impl Shelf {
    pub fn new(library: Library, chores: mpsc::Sender<Chore>) -> Result<Self> {
        let mut shelf = Self {
            memory: library.setting(Memory::KEY)?,
            preferences: Preferences::default(),
            games: Vec::new(),
            cards: Arc::new(Catalogue::new(Game::blank("", "").into())),
            owned: Arc::default(),
            decks: Vec::new(),
            undo_and_redo: [None, None],
            last_export: DeckFormat::Text.into(),
            modifiers: Default::default(),
            revision: None,
            thumbnails: RefCell::default(),
            oldest_first: VecDeque::new(),
            remembered: Memory::default(),
            chores,
            library,
        };
        shelf.reload()?;
        shelf.remembered = shelf.memory.clone();
        Ok(shelf)
    }

    /// Stores the memory if it has changed, so that it survives even a crash.
    pub fn remember(&mut self) {
        if self.remembered != self.memory {
            self.remembered = self.memory.clone();
            self.chores.send(Chore::Remember(self.memory.clone())).ok();
        }
    }

    pub fn game(&self) -> &str {
        &self.cards.game.id
    }

    pub fn revision(&self) -> i64 {
        self.revision.unwrap_or_default()
    }

    /// Catches up with the database and the chosen game; false if nothing had changed.
    pub fn reload(&mut self) -> Result<bool> {
        let (revision, preferences) =
            (Some(self.library.revision(Topic::Everything)?), self.library.preferences()?);
        if revision == self.revision
            && preferences == self.preferences
            && self.memory.game == self.game()
        {
            return Ok(false);
        }
        if self.memory.game != self.game() && self.has_deck(&self.memory.deck) {
            self.memory.last_decks.insert(self.cards.game.id.clone(), self.memory.deck.clone());
        }
        self.games = self.library.games()?;
        if self.games.iter().all(|game| game.id != self.memory.game) {
            self.memory.game = self.games.first().map(|game| game.id.clone()).unwrap_or_default();
        }
        (self.cards, self.owned) = self.library.shelf(&self.memory.game)?;
        let decks = self.library.decks(Some(&self.memory.game))?.into_iter();
        self.decks = decks
            .map(|deck| Ok((deck.name.clone(), self.library.check(&deck, None)?.status)))
            .collect::<Result<_>>()?;
        if !self.has_deck(&self.memory.deck) {
            let last = self.memory.last_decks.get(self.game()).filter(|name| self.has_deck(name));
            let chosen = last.or(self.deck_names().next()).cloned();
            self.memory.deck = chosen.unwrap_or_default();
        }
        self.undo_and_redo = self.library.undo_and_redo()?;
        self.revision = revision;
        self.preferences = preferences;
        Ok(true)
    }

    pub fn deck_names(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.decks.iter().map(|(name, _)| name)
    }

    pub fn legal_decks(&self) -> impl Iterator<Item = &String> {
        self.decks.iter().filter(|(_, status)| *status == Status::Legal).map(|(name, _)| name)
    }

    pub fn has_deck(&self, name: &str) -> bool {
        self.deck_names().any(|known| known == name)
    }

    /// The game's decks, for a menu.
    pub fn deck_choices(&self) -> impl Iterator<Item = (String, String)> {
        self.decks.iter().map(|(name, _)| (name.clone(), name.clone()))
    }

    /// Copies owned of any printing with this one's name.
    pub fn owned_by_name(&self, row: Row) -> u32 {
        Stock { owned: Some(&self.owned), hide_unofficial: false }.copies(&self.cards, row)
    }

    /// A scan, once it has been decoded; asking is what starts that.
    pub fn scan(&self, row: Row, side: Face) -> Option<Handle> {
        let id = self.cards.scan(row, side)?;
        self.thumbnails
            .borrow_mut()
            .entry(id)
            .or_insert_with(|| self.chores.send(Chore::Decode(id)).ok().and(None))
            .clone()
    }

    pub fn receive(&mut self, id: ImageId, picture: Handle) {
        self.thumbnails.get_mut().insert(id, Some(picture));
        self.oldest_first.push_back(id);
        if self.oldest_first.len() > THUMBNAILS_KEPT
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.thumbnails.get_mut().remove(&oldest);
        }
    }

    pub fn face<'a, M: 'a>(&self, row: Row, width: f32, glow: Glow) -> Element<'a, M> {
        face(&Portrait::of(&self.cards, row), self.scan(row, Face::Front), width, glow)
    }
}
