//! Playing: the lobby, practice hands, the free table, boosters, and games under the referee.

pub(super) mod boosters;
pub(super) mod free;
pub(super) mod hands;
mod lobby;
mod piece;
pub(super) mod refereed;

use iced::widget::row;
use iced::{Element, Fill};

use self::refereed::RefereedScreen;
use super::action::{Action, Shortcut};
use super::context::Context;
use super::request::WindowRequest;
use super::widget::{empty, primary, secondary};
use super::window_settings::SettingsEdit;
use crate::games;
use crate::host::{MatchHost, MatchOptions, MatchSetup, RefereedGame};
use crate::library::{FrontEnd, MatchId, Matchup, first_game};
use crate::model::{DeckId, Result, Row, Text, tr};
use crate::referee::{Player, Replay, Seat};
use crate::table::Playtest;

#[derive(Debug, Clone)]
pub enum Message {
    Deck(String),
    /// A player with a deck, or else the goldfish.
    Opponent(Option<Player>),
    Against(String),
    Seat(Option<Seat>),
    Option(String, String),
    Start,
    Seated(Result<Box<MatchSetup>>),
    Learn,
    Guided(Result<Box<MatchSetup>>),
    Resume(MatchId),
    Resumed(MatchId, Result<Box<Replay>>),
    /// Open the replay of a finished game.
    Watch(MatchId),
    Watched(Result<Box<Replay>>),
    /// Ask whether to delete a saved game, or stop asking.
    ConsiderDeleting(Option<MatchId>),
    Delete(MatchId),
    Request(WindowRequest),
    NewTable,
    /// A deck's saved table, if it has one.
    Kept(DeckId, Result<Option<Box<Playtest>>>),
    ResumeTable,
    OpenBoosters,
    StopsAlways(bool),
    Hands(hands::Message),
    Table(free::Message),
    Boosters(boosters::Message),
    Refereed(refereed::Message),
}

#[derive(Default)]
enum PlayMode {
    #[default]
    Lobby,
    Hands(Box<hands::HandsScreen>),
    Table(Box<free::FreeTableScreen>),
    Boosters(Box<boosters::BoostersScreen>),
    Refereed(Box<RefereedScreen>),
}

#[derive(Default)]
pub struct PlayScreen {
    mode: PlayMode,
    has_opened_a_mode: bool,
    opponent: Option<Player>,
    against: String,
    seat: Option<Seat>,
    deleting: Option<MatchId>,
    /// The chosen deck's first cards, with their copies.
    cards: Vec<(Row, u32)>,
    /// The saved table of the chosen deck.
    kept: Option<(DeckId, Playtest)>,
}

impl PlayScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        if !context.has_deck(&self.against) {
            let other = context.legal_decks().find(|name| **name != context.settings.deck);
            self.against = other.or(context.legal_decks().next()).cloned().unwrap_or_default();
        }
        let lines = context.deck().into_iter().flat_map(|deck| &deck.lines);
        let known = lines.filter_map(|line| Some((line.row(&context.cards)?, line.quantity)));
        self.cards = known.take(CARDS_SHOWN).collect();
        match &mut self.mode {
            PlayMode::Lobby => {
                let deck = self.table_to_reopen(context).or(context.deck().map(|deck| deck.id));
                deck.map_or_else(Action::none, |deck| {
                    Action::read(move |library| {
                        Message::Kept(
                            deck,
                            library
                                .play()
                                .saved_table(FrontEnd::Window, deck)
                                .map(|kept| kept.map(Box::new)),
                        )
                    })
                })
            }
            PlayMode::Hands(hands) => hands
                .refresh(context)
                .on_event(Message::Hands, |event| self.after_hands(event, context)),
            PlayMode::Table(table) => table.refresh(context).map(Message::Table),

            PlayMode::Boosters(boosters) => {
                boosters.refresh(context);
                Action::none()
            }
            PlayMode::Refereed(_) => Action::none(),
        }
    }

    /// The table that was open when the window was last closed.
    fn table_to_reopen(&self, context: &Context) -> Option<DeckId> {
        context.game_settings().table.filter(|_| !self.has_opened_a_mode).map(DeckId)
    }

    pub fn is_at_a_table(&self) -> bool {
        !matches!(self.mode, PlayMode::Lobby | PlayMode::Boosters(_))
    }

    pub fn has_own_preview(&self) -> bool {
        matches!(self.mode, PlayMode::Table(_) | PlayMode::Refereed(_))
    }

    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        match &self.mode {
            PlayMode::Table(table) => table.chosen_row(context),
            PlayMode::Refereed(screen) => screen.chosen_row(context),
            _ => None,
        }
    }

    /// A refereed game has the whole window, and is dark.
    pub fn fills_the_window(&self) -> bool {
        matches!(self.mode, PlayMode::Refereed(_))
    }

    fn after_match(&mut self, event: refereed::Event, context: &Context) -> Action<Message> {
        match event {
            refereed::Event::Left => self.turn_to(PlayMode::Lobby, context),
            refereed::Event::PlayOn(replay) => {
                self.open_match(games::resume(&replay), MatchId::fresh(), false, context)
            }
        }
    }

    fn turn_to(&mut self, mode: PlayMode, context: &Context) -> Action<Message> {
        let table = if let PlayMode::Table(table) = &mode { Some(table.deck) } else { None };
        self.mode = mode;
        self.kept = None;
        self.has_opened_a_mode = true;
        Action::remember(SettingsEdit::Table(table)).with(self.refresh(context))
    }

    pub fn deal(&mut self, deck: &str, context: &Context) -> Action<Message> {
        let dealt = match hands::HandsScreen::new(deck, context) {
            Ok(hands) => self.turn_to(PlayMode::Hands(hands.into()), context),
            Err(error) => Action::none().and(Err(error)),
        };
        dealt.with(Action::remember(SettingsEdit::Welcomed))
    }

    fn open_table(
        &mut self,
        deck: DeckId,
        playtest: Playtest,
        context: &Context,
    ) -> Action<Message> {
        let (table, action) = free::FreeTableScreen::new(deck, playtest, context);
        action
            .map(Message::Table)
            .with(self.turn_to(PlayMode::Table(table.into()), context))
            .with(Action::unfocus())
    }

    fn after_hands(&mut self, event: hands::Event, context: &Context) -> Action<Message> {
        match event {
            hands::Event::Left => self.turn_to(PlayMode::Lobby, context),
            hands::Event::PlayOut(deck, playtest) => self.open_table(deck, *playtest, context),
        }
    }

    pub fn start(matchup: Matchup, first: Option<Seat>) -> Action<Message> {
        Action::read(move |library| {
            Message::Seated(library.play().match_setup(&matchup, first).map(Box::new))
        })
    }

    fn open_match(
        &mut self,
        game: Result<RefereedGame>,
        id: MatchId,
        is_guided: bool,
        context: &Context,
    ) -> Action<Message> {
        let game = match game {
            Ok(game) => game,
            Err(error) => return Action::none().and(Err(error)),
        };
        let stops_always = [context.settings.stops_always && !is_guided; 2];
        let host = MatchHost::new(
            game,
            MatchOptions { stops_always, is_guided, paces_bots: true, ..Default::default() },
        );
        let (screen, action) = RefereedScreen::playing(host, id, context);
        self.mode = PlayMode::Refereed(screen.into());
        action.map(Message::Refereed).with(WindowRequest::SitDown.into())
    }

    pub fn watch(&mut self, replay: Replay) -> Action<Message> {
        self.mode = PlayMode::Refereed(Box::new(RefereedScreen::watching(replay)));
        Action::none()
    }

    #[cfg(test)]
    pub fn refereed(&self) -> Option<&RefereedScreen> {
        if let PlayMode::Refereed(screen) = &self.mode { Some(screen) } else { None }
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        match &mut self.mode {
            PlayMode::Hands(hands) => match hands.message_for(key) {
                Some(message) => self.update(Message::Hands(message), context),
                None => Action::none(),
            },
            PlayMode::Table(table) => {
                table.key(key, context).on_event(Message::Table, |free::Event::Left| {
                    self.turn_to(PlayMode::Lobby, context)
                })
            }
            PlayMode::Refereed(screen) => screen
                .key(key, context)
                .on_event(Message::Refereed, |event| self.after_match(event, context)),
            PlayMode::Lobby | PlayMode::Boosters(_) => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match (message, &mut self.mode) {
            (Message::Hands(message), PlayMode::Hands(hands)) => {
                return hands
                    .update(message, context)
                    .on_event(Message::Hands, |event| self.after_hands(event, context));
            }
            (Message::Table(message), PlayMode::Table(table)) => {
                return table
                    .update(message, context)
                    .on_event(Message::Table, |free::Event::Left| {
                        self.turn_to(PlayMode::Lobby, context)
                    });
            }
            (Message::Boosters(message), PlayMode::Boosters(boosters)) => {
                return boosters
                    .update(message, context)
                    .on_event(Message::Boosters, |boosters::Event::Left| {
                        self.turn_to(PlayMode::Lobby, context)
                    });
            }
            (Message::Refereed(message), PlayMode::Refereed(screen)) => {
                return screen
                    .update(message, context)
                    .on_event(Message::Refereed, |event| self.after_match(event, context));
            }
            (Message::Kept(deck, kept), PlayMode::Lobby) => {
                let was_at_it = self.table_to_reopen(context) == Some(deck);
                self.has_opened_a_mode = true;
                self.kept = kept.clone().ok().flatten().map(|playtest| (deck, *playtest));
                let forgetting = Action::remember(SettingsEdit::Table(None));
                return forgetting.with(if was_at_it {
                    self.update(Message::ResumeTable, context)
                } else {
                    kept.map(drop).into()
                });
            }
            (
                Message::Kept(..)
                | Message::Hands(_)
                | Message::Table(_)
                | Message::Boosters(_)
                | Message::Refereed(_),
                _,
            ) => {}
            (Message::NewTable, _) => {
                return match hands::HandsScreen::new(&context.settings.deck, context) {
                    Ok(hands) => self.after_hands(hands.play_out(), context),
                    Err(error) => Action::none().and(Err(error)),
                };
            }
            (Message::ResumeTable, _) => {
                return match self.kept.take() {
                    Some((deck, playtest)) => self.open_table(deck, playtest, context),
                    None => self.refresh(context),
                };
            }
            (Message::OpenBoosters, _) => {
                return self.turn_to(PlayMode::Boosters(Box::default()), context);
            }
            (Message::StopsAlways(stops), _) => {
                return Action::remember(SettingsEdit::StopsAlways(stops));
            }

            (Message::Deck(name), _) => return Action::open_deck(name),
            (Message::Opponent(opponent), _) => self.opponent = opponent,
            (Message::Against(name), _) => self.against = name,
            (Message::Seat(seat), _) => self.seat = seat,
            (Message::Option(id, value), _) => {
                let game = context.game().to_owned();
                return Action::quietly(move |library| {
                    library.play().set_options(&game, &[(id, value)])
                });
            }
            (Message::Request(request), _) => return request.into(),
            (Message::Seated(match_setup), _) => {
                let game = match_setup.and_then(|setup| games::start(*setup));
                return self.open_match(game, MatchId::fresh(), false, context);
            }

            (Message::Learn, _) => {
                let game = context.game().to_owned();
                return Action::read(move |library| {
                    Message::Guided(first_game(library, &game).map(Box::new))
                });
            }
            (Message::Guided(match_setup), _) => {
                let game = match_setup.and_then(|setup| games::start(*setup));
                return self.open_match(game, MatchId::fresh(), true, context);
            }

            (Message::Resume(id), _) => {
                return Action::read(move |library| {
                    Message::Resumed(id, library.play().unfinished_replay(id).map(Box::new))
                });
            }
            (Message::Resumed(id, replay), _) => {
                let game = replay.and_then(|replay| games::resume(&replay));
                return self.open_match(game, id, false, context);
            }

            (Message::Watch(id), _) => {
                return Action::read(move |library| {
                    Message::Watched(library.play().finished_replay(id).map(Box::new))
                });
            }
            (Message::Watched(Ok(replay)), _) => return self.watch(*replay),
            (Message::Watched(Err(error)), _) => return Action::none().and(Err(error)),
            (Message::ConsiderDeleting(id), _) => self.deleting = id,
            (Message::Delete(id), _) => {
                return Action::quietly(move |library| library.play().delete_match(id));
            }
            (Message::Start, _) => {
                let players = [Player::Person, self.opponent.unwrap_or(Player::Greedy)];
                let matchup = Matchup {
                    against: self.opponent.map(|_| self.against.clone()),
                    players,
                    ..Matchup::against_goldfish(&context.settings.deck)
                };
                return Self::start(matchup, self.seat);
            }
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        match &self.mode {
            PlayMode::Hands(hands) => hands.view(context).map(Message::Hands),
            PlayMode::Table(table) => table.view(context).map(Message::Table),
            PlayMode::Boosters(boosters) => boosters.view(context).map(Message::Boosters),
            PlayMode::Refereed(table) => table.view(context).map(Message::Refereed),
            PlayMode::Lobby if context.settings.deck.is_empty() => empty(
                tr!("window.needs-deck"),
                [
                    secondary(
                        tr!("window.decks"),
                        Message::Request(WindowRequest::OpenDeck(String::new())),
                    )
                    .into(),
                    secondary(tr!("booster.open-some"), Message::OpenBoosters).into(),
                    secondary(
                        tr!("online.join") + "…",
                        Message::Request(WindowRequest::Join(String::new())),
                    )
                    .into(),
                ],
            ),
            PlayMode::Lobby => self.lobby(context),
        }
    }
}

/// Hides the table while the computer is passed to another person.
fn hand_over_cover<'a, M: Clone + 'a>(side: &Text, reveal: M, leave: M) -> Element<'a, M> {
    let buttons =
        [primary(tr!("play.reveal"), reveal).into(), secondary(tr!("play.leave"), leave).into()];
    empty(tr!("table.pass-over", side = side), buttons)
}

const CARDS_SHOWN: usize = 60;

/// Cards in a row that scrolls sideways when there are too many.
fn fan<'a, M: 'a>(cards: impl Iterator<Item = Element<'a, M>>) -> Element<'a, M> {
    let bar = iced::widget::scrollable::Scrollbar::new().width(5).scroller_width(5).spacing(2);
    iced::widget::scrollable(row(cards).spacing(4))
        .direction(iced::widget::scrollable::Direction::Horizontal(bar))
        .width(Fill)
        .style(super::widget::style::scroller)
        .into()
}
