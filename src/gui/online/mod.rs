//! A game with people at other computers. This file passes events and requests between the session
//! and the same seat screens that a game at one computer has.

mod in_window;
mod strip;
pub(super) mod table;
mod waiting;

use std::collections::VecDeque;

use iced::futures::channel::mpsc::unbounded;
use iced::widget::{column, stack};
use iced::{Element, Task, window};

use super::action::{Action, Shortcut};
use super::context::Context;
use super::play::free::seat::{self as table_seat};
use super::play::refereed::seat::{self as match_seat, OnlineSeats, SeatScreen};
use super::request::{Export, WindowRequest};
use super::widget::picture_spec::ReceivedPicture;
use super::widget::style::TIGHT;
use crate::host::{Intent, Update};
use crate::library::MatchId;
use crate::model::{Error, Row, Text, msg};
use crate::online::{
    ChatLine, Ending, FromHost, Invitations, Link, OnlineCommand, OnlineEvent, OnlineSession,
    Proposal, Room, Stage, ToHost, Welcome,
};
use table::{OnlineSeat, OnlineTable};

const CHAT_KEPT: usize = 200;

#[derive(Debug, Clone)]
pub enum Message {
    /// Only those of the open game count.
    Event(MatchId, Box<OnlineEvent>),
    Match(match_seat::Message),
    Table(Box<table_seat::Message>),
    Ask(OnlineCommand),
    Typed(String),
    SendChat,
    Panel(Option<OnlinePanel>),
    Copy(String),
    Leave,
}

impl From<ToHost> for Message {
    fn from(request: ToHost) -> Self {
        Self::Ask(OnlineCommand::Send(Box::new(request)))
    }
}

pub struct Left;

/// What can be opened over the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnlinePanel {
    Chat,
    Game,
    Conceding,
}

pub struct OnlineScreen {
    id: MatchId,
    session: OnlineSession,
    link: Link,
    welcome: Option<Welcome>,
    room: Option<Room>,
    invitations: Option<Invitations>,
    own_decks: Vec<String>,
    deck_refusal: Option<Text>,
    table: Option<OnlineTable>,
    chat: VecDeque<ChatLine>,
    typed: String,
    panel: Option<OnlinePanel>,
    ending: Option<Ending>,
    failure: Option<Error>,
}

impl OnlineScreen {
    pub fn open(id: MatchId, context: &Context) -> (Self, Task<Message>) {
        let (events, received) = unbounded();
        let tell =
            move |event: OnlineEvent| drop(events.unbounded_send(Message::Event(id, event.into())));
        let screen = Self {
            id,
            session: OnlineSession::open(context.database.clone(), id, true, tell),
            link: Link::Connecting,
            welcome: None,
            room: None,
            invitations: None,
            own_decks: Vec::new(),
            deck_refusal: None,
            table: None,
            chat: VecDeque::new(),
            typed: String::new(),
            panel: None,
            ending: None,
            failure: None,
        };
        (screen, Task::stream(received))
    }

    /// The table, unless something else is being asked first.
    fn table_in_sight(&self) -> Option<&OnlineTable> {
        let is_playing = self.room.as_ref().is_some_and(|room| room.stage == Stage::Playing);
        self.table.as_ref().filter(|_| is_playing && self.failure.is_none())
    }

    pub fn context(&self) -> Option<&Context> {
        self.table_in_sight().map(|table| &table.context)
    }

    pub fn fills_the_window(&self) -> bool {
        self.table_in_sight().is_some_and(|table| matches!(table.seat, OnlineSeat::Match(_)))
    }

    pub fn follow_window(&mut self, window: &Context) {
        if let Some(OnlineTable { context, .. }) = &mut self.table {
            context.pointed = window.pointed;
            context.modifiers = window.modifiers;
            if context.settings != window.settings {
                context.settings = window.settings.clone();
            }
        }
    }

    pub fn chosen_row(&self) -> Option<Row> {
        let OnlineTable { seat, context, .. } = self.table_in_sight()?;
        context.pointed_row().or_else(|| match seat {
            OnlineSeat::Match(screen) => screen.chosen_row(context),
            OnlineSeat::Table(screen) => screen.as_ref()?.chosen_row(context),
        })
    }

    /// It is the user's move or turn, or they have been asked something.
    pub fn waits_for_user(&self) -> bool {
        let Some(room) = self.room.as_ref().filter(|room| room.you.is_some()) else { return false };
        room.is_asked()
            || self.table_in_sight().is_some_and(|table| match &table.seat {
                OnlineSeat::Match(screen) => !screen.offers().is_empty() || screen.is_paused(),
                OnlineSeat::Table(screen) => {
                    screen.as_ref().is_some_and(|screen| screen.has_the_turn())
                }
            })
    }

    pub fn view(&self) -> Element<'_, Message> {
        let table =
            self.table_in_sight().and_then(|OnlineTable { seat, context, .. }| match seat {
                OnlineSeat::Match(screen) => Some(screen.view(context).map(Message::Match)),
                OnlineSeat::Table(screen) => Some(
                    screen.as_ref()?.view(context).map(|message| Message::Table(message.into())),
                ),
            });
        column![
            self.strip(),
            stack![table.unwrap_or_else(|| self.waiting_page()), self.open_panel()]
        ]
        .spacing(TIGHT)
        .into()
    }

    pub fn key(&mut self, key: Shortcut) -> Action<Message, Left> {
        if key == Shortcut::Escape && self.panel.take().is_some() || self.table_in_sight().is_none()
        {
            return Action::none();
        }
        match &mut self.table {
            Some(OnlineTable { seat: OnlineSeat::Match(screen), .. })
                if let Some(message) = screen.message_for(key) =>
            {
                self.update_match(message)
            }
            Some(OnlineTable { seat: OnlineSeat::Table(Some(screen)), context, .. }) => {
                let action = screen.key(key, context);
                self.after_table(action)
            }
            _ => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, window: &Context) -> Action<Message, Left> {
        match message {
            Message::Event(id, _) if id != self.id => {}
            Message::Event(_, event) => {
                let was_waited_for = self.waits_for_user();
                let action = self.follow(*event, window);
                let attention = window::latest().and_then(|id| {
                    window::request_user_attention(id, Some(window::UserAttention::Informational))
                });
                return if self.waits_for_user() && !was_waited_for {
                    action.with(attention.into())
                } else {
                    action
                };
            }
            Message::Match(message) => return self.update_match(message),
            Message::Table(message)
                if let Some(OnlineTable {
                    seat: OnlineSeat::Table(Some(screen)), context, ..
                }) = &mut self.table =>
            {
                let action = screen.update(*message, context);
                return self.after_table(action);
            }
            Message::Table(_) => {}
            Message::Ask(command) => {
                self.deck_refusal = None;
                self.panel.take_if(|panel| *panel == OnlinePanel::Conceding);
                self.session.ask(command);
            }
            Message::Typed(words) => self.typed = words,
            Message::SendChat if self.link == Link::Connected => {
                self.session.send(ToHost::Chat(std::mem::take(&mut self.typed)));
                // The keys then play again.
                return Action::unfocus();
            }
            Message::SendChat => {
                return Action::none().and(Err(msg!("online.not-connected").into()));
            }
            Message::Panel(panel) => self.panel = panel,
            Message::Copy(text) => {
                return Action::from(iced::clipboard::write(text)).and(Ok(msg!("online.copied")));
            }
            Message::Leave => return Action::event(Left),
        }
        Action::none()
    }

    fn update_match(&mut self, message: match_seat::Message) -> Action<Message, Left> {
        let Some(OnlineTable { seat: OnlineSeat::Match(screen), position, context, .. }) =
            &mut self.table
        else {
            return Action::none();
        };
        screen.follow(context.settings.table);
        let position = *position;
        let replay = self.ending.as_ref().and_then(|ending| ending.replay.clone());
        let request = match (screen.update(message), replay) {
            (Some(match_seat::Event::Left), _) => return Action::event(Left),
            (Some(match_seat::Event::SaveReplay), Some(replay)) => {
                return WindowRequest::Export(Export::Replay(replay)).into();
            }
            (Some(match_seat::Event::Review), Some(replay)) => {
                return WindowRequest::Watch(replay).into();
            }
            (Some(match_seat::Event::Rematch), _) => ToHost::Propose(Proposal::Rematch),
            (Some(match_seat::Event::Hint), _) => ToHost::Hint { position },
            (Some(match_seat::Event::Wants(intent)), _) => match intent {
                Intent::Move(notation) => {
                    ToHost::Move { position, offer: notation.parse().unwrap_or(usize::MAX) }
                }
                Intent::Cancel => ToHost::Cancel,
                Intent::TakeBack => ToHost::Propose(Proposal::TakeBack),
                Intent::Concede => ToHost::Concede,
                Intent::Continue | Intent::Reveal => ToHost::Continue,
                Intent::Explain(gesture) => ToHost::Explain(gesture),
            },
            _ => return Action::none(),
        };
        if self.link != Link::Connected {
            return Action::none().and(Err(msg!("online.not-connected").into()));
        }
        self.session.send(request);
        Action::none().clearing_error()
    }

    fn after_table(
        &self,
        action: Action<table_seat::Message, table_seat::Event>,
    ) -> Action<Message, Left> {
        let position = self.table.as_ref().map_or(0, |table| table.position);
        let answer = |event| {
            let table_seat::Event::Wants(intents) = event else { return Action::event(Left) };
            for intent in intents {
                self.session.send(ToHost::AtTable { position, intent });
            }
            Action::none()
        };
        action.on_event(|message| Message::Table(message.into()), answer).clearing_error()
    }

    fn follow(&mut self, event: OnlineEvent, window: &Context) -> Action<Message, Left> {
        match event {
            OnlineEvent::Link(link) => self.link = link,
            OnlineEvent::Invited(invitations) => self.invitations = Some(*invitations),
            OnlineEvent::OwnDecks(decks) => self.own_decks = decks,
            OnlineEvent::Picture(of, bytes) if let Some(table) = &mut self.table => {
                drop(table.context.received.insert(of, ReceivedPicture(bytes)));
            }
            OnlineEvent::Picture(..) => {}
            OnlineEvent::Ended(ending) => self.ending = Some(ending),
            OnlineEvent::Failed(error) => self.failure = Some(error),
            OnlineEvent::Message(message) => return self.show(message, window),
        }
        Action::none()
    }

    fn show(&mut self, message: FromHost, window: &Context) -> Action<Message, Left> {
        let table = |seat, game| OnlineTable::new(seat, game, window);
        match (message, &mut self.table) {
            (FromHost::Welcome(welcome), _) => {
                self.welcome = Some(*welcome);
                // The host sends it again.
                self.chat.clear();
            }
            (FromHost::Room(room), _) => self.room = Some(*room),
            (FromHost::DeckRefused(why), _) => self.deck_refusal = Some(why),
            (FromHost::Chat(line), _) => {
                self.chat.push_back(line);
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
            }
            (FromHost::Match(info), _) => {
                self.ending = None;
                self.table = Some(table(
                    OnlineSeat::Match(SeatScreen::new((*info).clone()).into()),
                    info.game.into(),
                ));
            }
            (FromHost::Table(game), _) => {
                self.table = Some(table(OnlineSeat::Table(None), (*game).into()));
                if self.room.as_ref().is_some_and(|room| {
                    room.you == Some(0)
                        && room.players.iter().any(|player| player.profile.is_none())
                }) {
                    self.panel = Some(OnlinePanel::Game);
                }
            }
            (FromHost::Position(position), Some(table)) => table.show_match(*position),
            (FromHost::TablePosition(position), Some(table)) => table.show_table(*position),
            (
                FromHost::Hint { position, hint },
                Some(OnlineTable { seat: OnlineSeat::Match(screen), position: shown, .. }),
            ) if position == *shown => screen.show_hint(*hint),
            (FromHost::Refused(why), Some(OnlineTable { seat: OnlineSeat::Match(screen), .. })) => {
                screen.apply(Update::Refused(why));
            }
            (FromHost::Refused(why), table) => {
                if let Some(OnlineTable { seat: OnlineSeat::Table(Some(screen)), .. }) = table {
                    screen.note_refusal();
                }
                return Action::none().and(Err(why.into()));
            }
            _ => {}
        }
        if let (Some(OnlineTable { seat: OnlineSeat::Match(screen), .. }), Some(room)) =
            (&mut self.table, &self.room)
        {
            screen.online = Some(OnlineSeats {
                names: [0, 1].map(|place| room.name(place)),
                is_watching: room.you.is_none(),
            });
        }
        Action::none()
    }
}
