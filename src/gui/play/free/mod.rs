//! The free table: any deck or two, moved by hand. This file passes requests and updates between the
//! host and [`TableSeatScreen`], which draws what one seat has been sent.

pub(in crate::gui) mod seat;

use iced::Element;
use iced::widget::space;

use self::seat::TableSeatScreen;
use super::hand_over_cover;
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::host::{ScreenUse, TableHost, TableIntent, TableRequest, TableUpdate};
use crate::library::FrontEnd;
use crate::model::{DeckId, Row};
use crate::table::Playtest;

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every message is the large one")]
pub enum Message {
    Seat(seat::Message),
    Reveal,
    Leave,
}

pub enum Event {
    Left,
}

pub struct FreeTableScreen {
    pub deck: DeckId,
    host: TableHost,
    /// None while the screen is covered.
    seat: Option<TableSeatScreen>,
    /// The name of the side that the computer is being passed to.
    handing_over: Option<String>,
}

impl FreeTableScreen {
    pub fn new(deck: DeckId, playtest: Playtest, context: &Context) -> (Self, Action<Message>) {
        let host = TableHost::new(playtest, context.cards.clone(), ScreenUse::Shared);
        let mut screen = Self { deck, host, seat: None, handing_over: None };
        let action = screen.follow_host(context);
        (screen, action)
    }

    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        self.seat.as_ref()?.chosen_row(context)
    }

    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.host.set_cards(&context.cards);
        self.follow_host(context)
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        match (&self.handing_over, &self.seat) {
            (Some(name), _) => hand_over_cover(&name.into(), Message::Reveal, Message::Leave),
            (None, Some(seat)) => seat.view(context).map(Message::Seat),
            (None, None) => space().into(),
        }
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message, Event> {
        match &mut self.seat {
            Some(seat) => {
                seat.key(key, context).on_event(Message::Seat, |event| self.answer(event, context))
            }
            None if matches!(key, Shortcut::Enter | Shortcut::Space) => {
                self.update(Message::Reveal, context)
            }
            None => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let action = match (message, &mut self.seat) {
            (Message::Leave, _) => Action::event(Event::Left),
            (Message::Reveal, _) => {
                self.answer(seat::Event::Wants(vec![TableIntent::Reveal]), context)
            }
            (Message::Seat(message), Some(seat)) => seat
                .update(message, context)
                .on_event(Message::Seat, |event| self.answer(event, context)),
            (Message::Seat(_), None) => Action::none(),
        };
        action.clearing_error()
    }

    fn answer(&mut self, event: seat::Event, context: &Context) -> Action<Message, Event> {
        let seat::Event::Wants(intents) = event else { return Action::event(Event::Left) };
        let seat = self.host.viewer();
        for intent in intents {
            // What was meant for one seat is not done for the next.
            if self.host.viewer() == seat {
                self.host.handle(TableRequest { seat, intent });
            }
        }
        self.follow_host(context).map(|message| message)
    }

    /// Shows the host's updates, and stores what it wants stored.
    fn follow_host(&mut self, context: &Context) -> Action<Message> {
        let mut refusal = None;
        for update in self.host.take_updates(self.host.viewer()) {
            match update {
                TableUpdate::Position { log, view } => {
                    self.handing_over = None;
                    match &mut self.seat {
                        Some(screen) if screen.seat == view.seat => {
                            screen.show(log, *view, context);
                        }
                        _ => self.seat = Some(TableSeatScreen::new(log, *view, context)),
                    }
                }
                TableUpdate::HandOver { name, .. } => {
                    self.seat = None;
                    self.handing_over = Some(name);
                }
                TableUpdate::Refused(reason) => {
                    if let Some(screen) = &mut self.seat {
                        screen.note_refusal();
                    }
                    refusal = Some(Err(reason.into()));
                }
            }
        }
        let deck = self.deck;
        let saving = match self.host.take_save().cloned() {
            Some(table) => Action::job(move |state| {
                let report =
                    state.library().play().save_table(FrontEnd::Window, deck, &table).transpose();
                JobReply { report, message: None }
            }),
            None => Action::none(),
        };
        Action { report: refusal, ..saving }
    }
}
