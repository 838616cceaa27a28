//! The table of a game with people at other computers.

use std::sync::Arc;

use crate::gui::context::Context;
use crate::gui::play::free::seat::TableSeatScreen;
use crate::gui::play::refereed::seat::SeatScreen;
use crate::host::Update;
use crate::model::{Card, Catalogue, Game};
use crate::online::{MatchPosition, TablePosition};

pub enum OnlineSeat {
    Match(Box<SeatScreen>),
    /// It has no screen until its first position.
    Table(Option<Box<TableSeatScreen>>),
}

/// A table, with the cards that it has been sent in place of the library's.
pub struct OnlineTable {
    pub seat: OnlineSeat,
    pub context: Context,
    cards: Vec<Card>,
    pub position: u64,
}

impl OnlineTable {
    pub fn new(seat: OnlineSeat, game: Arc<Game>, window: &Context) -> Self {
        Self {
            seat,
            context: window.with_cards(Catalogue::new(game)),
            cards: Vec::new(),
            position: 0,
        }
    }

    fn add_cards(&mut self, cards: &[Card]) {
        if !cards.is_empty() {
            self.cards.extend_from_slice(cards);
            self.context
                .set_cards(Catalogue::of_cards(self.context.cards.game.clone(), &self.cards));
        }
    }

    pub fn show_match(&mut self, MatchPosition { number, cards, log, view, .. }: MatchPosition) {
        self.position = number;
        self.add_cards(&cards);
        if let OnlineSeat::Match(screen) = &mut self.seat {
            screen.follow(self.context.settings.table);
            screen.state.add_cards(cards);
            screen.apply(Update::Position { log, view: view.into() });
        }
    }

    pub fn show_table(&mut self, TablePosition { number, cards, log, view }: TablePosition) {
        self.position = number;
        self.add_cards(&cards);
        match &mut self.seat {
            OnlineSeat::Table(Some(screen)) if screen.seat == view.seat => {
                screen.show(log, view, &self.context);
            }
            OnlineSeat::Table(screen) => {
                screen.insert(TableSeatScreen::new(log, view, &self.context).into()).is_online =
                    true;
            }
            OnlineSeat::Match(_) => {}
        }
    }
}
