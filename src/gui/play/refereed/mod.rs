//! A refereed game or its replay. This file passes requests and updates between the host and
//! [`SeatScreen`], which draws what one seat has been sent.

pub(in crate::gui) mod seat;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use iced::Element;

use self::seat::{ReplayPosition, SeatScreen};
use crate::games;
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::gui::request::{Export, WindowRequest};
use crate::gui::worker;
use crate::host::{Intent, MatchHost, MatchInfo, PendingBotMove, ReplayPlayer, Request};
use crate::library::MatchId;
use crate::referee::{Description, Player, Replay};

/// Tells positions apart across all games, so that a late answer from a bot is dropped.
static POSITIONS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug, Clone)]
pub enum Message {
    Seat(seat::Message),
    /// These three carry the position that they are about.
    BotMoved(u64, Request),
    Hinted(u64, String),
    Tick(u64),
}

pub enum Event {
    Left,
}

enum GameSource {
    /// With the id under which the game is saved.
    Live(Box<MatchHost>, MatchId),
    /// With no player if it was played under other rules, so that only its log can be shown.
    Replay(Box<Replay>, Option<ReplayPlayer>),
}

pub struct RefereedScreen {
    source: GameSource,
    seat: SeatScreen,
    position: u64,
    is_autoplaying: bool,
}

impl RefereedScreen {
    pub fn playing(host: MatchHost, id: MatchId, context: &Context) -> (Self, Action<Message>) {
        let mut screen = Self::new(host.info(), GameSource::Live(host.into(), id));
        let action = screen.follow_host(context);
        screen.seat.show_warning();
        (screen, action)
    }

    pub fn watching(replay: Replay) -> Self {
        match games::resume(&replay).map(ReplayPlayer::new) {
            Ok(player) => {
                let mut screen =
                    Self::new(player.info(), GameSource::Replay(replay.into(), Some(player)));
                screen.seek(0);
                screen
            }
            Err(error) => {
                let info = MatchInfo::new(&replay.setup, replay.players, &Description::default());
                let log = replay.log.iter().map(Into::into).collect();
                let mut screen = Self::new(info, GameSource::Replay(replay.into(), None));
                screen.seat.show_only_log(log, error.text());
                screen
            }
        }
    }

    fn new(info: MatchInfo, source: GameSource) -> Self {
        Self { source, seat: SeatScreen::new(info), position: 0, is_autoplaying: false }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        self.seat.view(context).map(Message::Seat)
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message, Event> {
        match self.seat.message_for(key) {
            Some(message) => self.update(Message::Seat(message), context),
            None => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let action = match message {
            Message::BotMoved(position, _)
            | Message::Hinted(position, _)
            | Message::Tick(position)
                if position != self.position =>
            {
                Action::none()
            }
            Message::BotMoved(_, request) => self.send(request, context),
            Message::Hinted(_, notation) => {
                self.seat.suggest(&notation);
                Action::none()
            }
            Message::Tick(_) => {
                self.seek(self.seat.replay.map_or(0, |replay| replay.moves_made + 1));
                self.tick(context)
            }
            Message::Seat(message) => match self.seat.update(message) {
                Some(event) => return self.answer(event, context),
                None => Action::none(),
            },
        };
        action.map(|message| message)
    }

    fn answer(&mut self, event: seat::Event, context: &Context) -> Action<Message, Event> {
        let action = match (event, &mut self.source) {
            (seat::Event::Left, _) => return Action::event(Event::Left),
            (seat::Event::SaveReplay, source) => {
                let replay = match source {
                    GameSource::Live(host, _) => host.game().replay().into(),
                    GameSource::Replay(replay, _) => replay.clone(),
                };
                WindowRequest::Export(Export::Replay(replay)).into()
            }
            (seat::Event::Wants(intent), GameSource::Live(host, _)) => {
                let seat = host.viewer();
                self.send(Request { seat, intent }, context)
            }
            (seat::Event::Hint, GameSource::Live(host, _)) => {
                let advice = host.advice(host.viewer(), Player::Search);
                self.hint(advice)
            }
            (seat::Event::Seek(moves), GameSource::Replay(..)) => {
                self.is_autoplaying = false;
                self.seek(moves);
                Action::none()
            }
            (seat::Event::Autoplay(is_on), GameSource::Replay(..)) => {
                self.is_autoplaying = is_on;
                self.position = POSITIONS.fetch_add(1, Ordering::Relaxed);
                self.tick(context)
            }
            (seat::Event::SwitchSides, GameSource::Replay(_, Some(player))) => {
                player.switch_sides().map(|update| self.seat.apply(update)).into()
            }
            _ => Action::none(),
        };
        action.map(|message| message)
    }

    fn send(&mut self, request: Request, context: &Context) -> Action<Message> {
        let GameSource::Live(host, _) = &mut self.source else { return Action::none() };
        // Asking why not changes nothing, so a hint that is on its way still holds.
        let is_question = matches!(request.intent, Intent::Explain(_));
        host.handle(request);
        if is_question {
            for update in host.take_updates(host.viewer()) {
                self.seat.apply(update);
            }
            return Action::none();
        }
        self.follow_host(context)
    }

    /// Shows the host's updates, stores what it wants stored, and starts the bot that it waits for.
    fn follow_host(&mut self, context: &Context) -> Action<Message> {
        let GameSource::Live(host, id) = &mut self.source else { return Action::none() };
        self.position = POSITIONS.fetch_add(1, Ordering::Relaxed);
        let mut pace = context.budgets.bot_move;
        for update in host.take_updates(host.viewer()) {
            self.seat.apply(update);
            if self.seat.card_in_the_news().is_some() {
                pace = context.budgets.reading;
            }
        }
        let id = *id;
        let saving = match host.take_save() {
            Some(save) => Action::quietly(move |library| library.play().save_match(id, &save)),
            None => Action::none(),
        };
        let Some(bot) = host.waiting_bot() else {
            let suggestion = host.suggestion(host.viewer());
            return saving.with(self.hint(suggestion));
        };
        let position = self.position;
        let thinking = worker::spawn(move || {
            let started = Instant::now();
            let request = bot.into_request();
            std::thread::sleep(pace.saturating_sub(started.elapsed()));
            Message::BotMoved(position, request)
        });
        saving.with(thinking.into())
    }

    fn hint(&self, bot: Option<PendingBotMove>) -> Action<Message> {
        let Some(bot) = bot else { return Action::none() };
        let position = self.position;
        worker::spawn(move || Message::Hinted(position, bot.choose())).into()
    }

    fn seek(&mut self, moves: usize) {
        let GameSource::Replay(_, Some(player)) = &mut self.source else { return };
        // These moves were all checked when the replay was opened.
        if let Ok(update) = player.seek(moves) {
            self.seat.apply(update);
        }
        self.position = POSITIONS.fetch_add(1, Ordering::Relaxed);
        self.is_autoplaying &= player.moves_made() < player.length();
        self.seat.replay = Some(ReplayPosition {
            moves_made: player.moves_made(),
            length: player.length(),
            is_autoplaying: self.is_autoplaying,
        });
    }

    /// Waits, and then shows a replay's next move.
    fn tick(&mut self, context: &Context) -> Action<Message> {
        let Some(replay) = &mut self.seat.replay else { return Action::none() };
        self.is_autoplaying &= replay.moves_made < replay.length;
        replay.is_autoplaying = self.is_autoplaying;
        if !self.is_autoplaying {
            return Action::none();
        }
        let pace =
            if self.seat.news().is_empty() { Duration::ZERO } else { context.budgets.reading };
        let position = self.position;
        worker::spawn(move || std::thread::sleep(pace))
            .map(move |()| Message::Tick(position))
            .into()
    }

    #[cfg(test)]
    pub fn parts(&self) -> (Option<&MatchHost>, &SeatScreen) {
        let host = if let GameSource::Live(host, _) = &self.source { Some(&**host) } else { None };
        (host, &self.seat)
    }
}
