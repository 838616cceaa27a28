//! Playing: the lobby, the solo table, and games under the referee.

mod lobby;

pub(super) mod sitting;
mod solo;

use iced::widget::row;
use iced::{Element, Fill};

use super::action::{Action, Key};
use super::look::{empty, secondary};
use super::request::Request;
use super::shelf::Shelf;
use crate::games;
use crate::host::{Host, Seating};
use crate::library::{Contest, Token};
use crate::model::{Result, Row, tr};
use crate::referee::{Player, Replay, Seat};

#[derive(Debug, Clone)]
pub enum Message {
    Deck(String),
    /// A player with a deck, or else the goldfish.
    Opponent(Option<Player>),
    Against(String),
    Seat(Option<Seat>),
    Option(String, String),
    Start,
    Seated(Result<Box<Seating>>),
    Resume(Token),
    Resumed(Token, Result<Box<Replay>>),
    /// Ask whether to delete an unfinished game, or stop asking.
    ConsiderDeleting(Option<Token>),
    Delete(Token),
    Request(Request),
    Solo(solo::Message),
    Sitting(sitting::Message),
}

#[derive(Default)]
enum Scene {
    #[default]
    Lobby,
    Solo(Box<solo::SoloTable>),
    Sitting(Box<sitting::Sitting>),
}

#[derive(Default)]
pub struct Play {
    scene: Scene,
    opponent: Option<Player>,
    against: String,
    seat: Option<Seat>,
    deleting: Option<Token>,
    /// The chosen deck's first cards, with their copies.
    cards: Vec<(Row, u32)>,
}

impl Play {
    pub fn refresh(&mut self, shelf: &Shelf) -> Action<Message> {
        if !shelf.has_deck(&self.against) {
            self.against = shelf.legal_decks().last().cloned().unwrap_or_default();
        }
        let lines = shelf.deck().into_iter().flat_map(|deck| &deck.lines);
        let known = lines.filter_map(|line| Some((line.row(&shelf.cards)?, line.quantity)));
        self.cards = known.take(CARDS_SHOWN).collect();
        Action::none()
    }

    pub fn is_at_a_table(&self) -> bool {
        !matches!(self.scene, Scene::Lobby)
    }

    pub fn is_solo(&self) -> bool {
        matches!(self.scene, Scene::Solo(_))
    }

    pub fn deal(&mut self, deck: &str, shelf: &mut Shelf) -> Action<Message> {
        shelf.memory.welcomed = true;
        solo::SoloTable::new(deck, None, None, shelf)
            .map(|table| self.scene = Scene::Solo(Box::new(table)))
            .into()
    }

    pub fn start(contest: Contest, first: Option<Seat>) -> Action<Message> {
        Action::read(move |library| Message::Seated(library.seating(&contest, first).map(Box::new)))
    }

    fn sit_down(&mut self, host: Result<Host>, token: Token) -> Action<Message> {
        match host.map(|host| sitting::Sitting::new(host, token)) {
            Ok(mut sitting) => {
                let action = sitting.advance().map(Message::Sitting);
                self.scene = Scene::Sitting(Box::new(sitting));
                action.with(Request::SitDown.into())
            }
            Err(error) => Action::none().and(Err(error)),
        }
    }

    pub fn watch(&mut self, replay: Replay) -> Action<Message> {
        self.scene = Scene::Sitting(Box::new(sitting::Sitting::watching(replay)));
        Action::none()
    }

    /// What a bot would do in the person's place.
    #[cfg(test)]
    pub fn greedy_move(&self) -> Option<String> {
        let Scene::Sitting(table) = &self.scene else { return None };
        Some(table.host.as_ref()?.advice(table.viewer(), Player::Greedy)?.think().notation)
    }

    pub fn key(&mut self, key: Key, shelf: &mut Shelf) -> Action<Message> {
        match &mut self.scene {
            Scene::Solo(table) => table.key(key, shelf).map(Message::Solo),
            Scene::Sitting(table) => table.key(key).map(Message::Sitting),
            Scene::Lobby => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        match (message, &mut self.scene) {
            (
                Message::Solo(solo::Message::Leave) | Message::Sitting(sitting::Message::Leave),
                _,
            ) => {
                self.scene = Scene::Lobby;
                return self.refresh(shelf);
            }
            (Message::Solo(message), Scene::Solo(table)) => {
                return table.update(message, shelf).map(Message::Solo);
            }
            (Message::Sitting(message), Scene::Sitting(table)) => {
                return table.update(message).map(Message::Sitting);
            }
            (Message::Solo(_) | Message::Sitting(_), _) => {}
            (Message::Deck(name), _) => return Action::open_deck(name),
            (Message::Opponent(opponent), _) => self.opponent = opponent,
            (Message::Against(name), _) => self.against = name,
            (Message::Seat(seat), _) => self.seat = seat,
            (Message::Option(id, value), _) => {
                let game = shelf.game().to_owned();
                return Action::quietly(move |library| library.set_options(&game, &[(id, value)]));
            }
            (Message::Request(request), _) => return request.into(),
            (Message::Seated(seating), _) => {
                return self
                    .sit_down(seating.and_then(|seating| games::host(*seating)), Token::fresh());
            }
            (Message::Resume(token), _) => {
                return Action::read(move |library| {
                    Message::Resumed(token, library.unfinished_replay(token).map(Box::new))
                });
            }
            (Message::Resumed(token, replay), _) => {
                return self.sit_down(replay.and_then(|replay| games::resume(&replay)), token);
            }
            (Message::ConsiderDeleting(token), _) => self.deleting = token,
            (Message::Delete(token), _) => {
                return Action::quietly(move |library| library.keep_unfinished(token, None));
            }
            (Message::Start, _) => {
                let players = [Player::Person, self.opponent.unwrap_or(Player::Greedy)];
                let contest = Contest {
                    against: self.opponent.map(|_| self.against.clone()),
                    players,
                    ..Contest::against_goldfish(&shelf.memory.deck)
                };
                return Self::start(contest, self.seat);
            }
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        match &self.scene {
            Scene::Solo(table) => table.view(shelf).map(Message::Solo),
            Scene::Sitting(table) => table.view(shelf).map(Message::Sitting),
            Scene::Lobby if shelf.memory.deck.is_empty() => empty(
                tr!("window.needs-deck"),
                [secondary(
                    tr!("window.decks"),
                    Message::Request(Request::OpenDeck(String::new())),
                )
                .into()],
            ),
            Scene::Lobby => self.lobby(shelf),
        }
    }
}

const CARDS_SHOWN: usize = 60;
const NARROWEST_CARD: f32 = 82.0;

/// The widest cards, up to `widest`, of which `count` fit side by side in `room`.
fn card_width(count: usize, room: f32, widest: f32) -> f32 {
    (room / count.max(1) as f32 - 5.0).min(widest).max(NARROWEST_CARD).floor()
}

/// Cards in a row that scrolls sideways when there are too many.
fn fan<'a, M: 'a>(cards: impl Iterator<Item = Element<'a, M>>) -> Element<'a, M> {
    let bar = iced::widget::scrollable::Scrollbar::new().width(5).scroller_width(5).spacing(2);
    iced::widget::scrollable(row(cards).spacing(4))
        .direction(iced::widget::scrollable::Direction::Horizontal(bar))
        .width(Fill)
        .style(super::look::style::scroller)
        .into()
}
