//! A refereed game or its replay. This file passes requests and updates between the host and
//! [`SeatScreen`], which draws what one seat has been sent.

pub(in crate::gui) mod seat;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use iced::Element;

use self::seat::{ReplayPosition, Review, SeatScreen};
use crate::games;
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::gui::request::{Export, WindowRequest};
use crate::gui::worker;
use crate::host::{
    Hint, Intent, MatchHost, MatchInfo, Mistake, PendingHint, ReplayPlayer, Request,
};
use crate::library::MatchId;
use crate::model::{Result, Row};
use crate::referee::{Description, Replay};

/// Tells positions apart across all games, so that a late answer from a bot is dropped.
static POSITIONS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug, Clone)]
pub enum Message {
    Seat(seat::Message),
    /// These four carry the position that they are about.
    BotMoved(u64, Request),
    Suggested(u64, String),
    Hinted(u64, Option<Hint>),
    Tick(u64),
    Reviewed(Result<Vec<Mistake>>),
}

pub enum Event {
    Left,
    /// A new game goes on from this one.
    PlayOn(Box<Replay>),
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
        screen.seat.follow(context.settings.table);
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

    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        self.seat.chosen_row(context)
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message, Event> {
        match self.seat.message_for(key) {
            Some(message) => self.update(Message::Seat(message), context),
            None => Action::none(),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        self.seat.follow(context.settings.table);
        let action = match message {
            Message::BotMoved(position, _)
            | Message::Suggested(position, _)
            | Message::Hinted(position, _)
            | Message::Tick(position)
                if position != self.position =>
            {
                Action::none()
            }
            Message::BotMoved(_, request) => self.send(request, context),
            Message::Suggested(_, notation) => {
                self.seat.suggest(&notation);
                Action::none()
            }
            Message::Hinted(_, hint) => {
                if let Some(hint) = hint {
                    self.seat.show_hint(hint);
                }
                Action::none()
            }
            Message::Reviewed(_) if self.seat.review.is_none() => Action::none(),
            Message::Reviewed(Ok(mistakes)) => {
                let first = mistakes.first().map(|mistake| mistake.after);
                self.seat.review = Some(Review::Done(mistakes));
                if let Some(after) = first {
                    self.study(after);
                }
                Action::none()
            }
            Message::Reviewed(Err(error)) => {
                self.seat.review = None;
                Action::none().and(Err(error))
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
            (seat::Event::SaveReplay, _) => {
                WindowRequest::Export(Export::Replay(self.replay().into())).into()
            }
            (seat::Event::Review, _) => self.review(),
            (seat::Event::PlayOn, GameSource::Replay(_, Some(player))) => {
                return Action::event(Event::PlayOn(player.branch().into()));
            }
            (seat::Event::Study(after), _) => {
                self.study(after);
                Action::none()
            }
            (seat::Event::Hint, GameSource::Replay(..)) => {
                let hint = self.consider();
                self.hint(hint)
            }

            (seat::Event::Wants(intent), GameSource::Live(host, _)) => {
                let seat = host.viewer();
                self.send(Request { seat, intent }, context)
            }
            (seat::Event::Hint, GameSource::Live(host, _)) => {
                let hint = host.hint(host.viewer());
                self.hint(hint)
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
            let Some(bot) = host.suggestion(host.viewer()) else { return saving };
            let position = self.position;
            return saving
                .with(worker::spawn(move || Message::Suggested(position, bot.choose())).into());
        };
        let position = self.position;
        let pace = context.settings.table.pace.of(pace);
        let thinking = worker::spawn(move || {
            let started = Instant::now();
            let request = bot.into_request();
            std::thread::sleep(pace.saturating_sub(started.elapsed()));
            Message::BotMoved(position, request)
        });
        saving.with(thinking.into())
    }

    fn hint(&self, hint: Option<PendingHint>) -> Action<Message> {
        let Some(hint) = hint else { return Action::none() };
        let position = self.position;
        worker::spawn(move || Message::Hinted(position, hint())).into()
    }

    fn replay(&self) -> Replay {
        match &self.source {
            GameSource::Live(host, _) => host.game().replay(),
            GameSource::Replay(replay, _) => Replay::clone(replay),
        }
    }

    /// A game that has just ended turns into its replay.
    fn review(&mut self) -> Action<Message> {
        let replay = self.replay();
        if let GameSource::Live(..) = self.source {
            *self = Self::watching(replay.clone());
        }
        self.seat.review = Some(Review::Running);
        worker::spawn(move || Message::Reviewed(games::resume(&replay).map(|game| game.review())))
            .into()
    }

    /// Shows a replay's position as the seat to move saw it, with its moves.
    fn consider(&mut self) -> Option<PendingHint> {
        let GameSource::Replay(_, Some(player)) = &mut self.source else { return None };
        let (update, hint) = player.consider()?;
        self.seat.apply(update);
        Some(hint)
    }

    fn study(&mut self, after: usize) {
        self.is_autoplaying = false;
        self.seek(after);
        drop(self.consider());
        let Some(Review::Done(mistakes)) = &self.seat.review else { return };
        if let Some(mistake) = mistakes.iter().find(|mistake| mistake.after == after).cloned() {
            self.seat.suggest(&mistake.better.notation);
        }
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
