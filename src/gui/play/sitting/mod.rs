//! A seat at a refereed game, or at its replay. What is drawn comes from the seat's view alone.

mod boards;
mod view;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::games;
use crate::gui::action::{Action, Key};
use crate::gui::look::Tone;
use crate::gui::look::face::Glow;
use crate::gui::request::{Export, Request};

use crate::gui::worker;
use crate::host::{Host, Move, Offer, SeatView, Thought, Turn};
use crate::library::Token;
use crate::model::{Catalogue, Portrait, Text, msg};
use crate::referee::{CardIndex, Player, Replay, Seat, Setup, Spot};

/// A bot takes at least this long, so that a person can follow its moves.
const PACE: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 280 });

/// Keys do not lift the cover this soon, or a double tap would show the other person's hand.
const HAND_OVER: Duration = Duration::from_millis(1200);

/// Tells positions apart across all tables, so that a late answer from a bot is dropped.
static POSITIONS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug, Clone)]
pub enum Message {
    Click(Spot),
    Look(CardIndex),
    Play(String),
    Thought(u64, Move),
    Hint,
    Hinted(u64, Move),
    TakeBack,
    /// The next person has the screen.
    Reveal,
    SaveReplay,
    Seek(usize),
    Turn,
    Leave,
}

pub struct Sitting {
    /// Absent for a replay under other rules, of which only the log can be shown.
    pub(super) host: Option<Host>,
    replay: Option<Replay>,
    /// What the game is kept under while it is unfinished.
    token: Token,
    /// The cards as they were when the game began.
    cards: Catalogue,
    names: [Text; 2],
    viewer: Seat,
    seen: Option<SeatView>,
    /// What the viewer may do now.
    offers: Vec<Offer>,
    position: u64,
    /// When this position arose.
    changed: Instant,
    picked: Option<Spot>,
    /// A second spot at which several moves end.
    aimed: Option<Spot>,
    looking: Option<CardIndex>,
    /// A refusal, a hint or a warning.
    remark: Option<(Text, Tone)>,
    /// The offer that a hint or the arrow keys have singled out.
    proposed: Option<usize>,
    /// The screen is covered until this seat's person has it.
    handing_over: Option<Seat>,
}

impl Sitting {
    pub fn new(host: Host, token: Token) -> Self {
        let remark = games::ruleset(&host.setup().game)
            .and_then(|ruleset| ruleset.description().blank_warning(host.setup()))
            .map(|warning| (warning, Tone::Warn));
        Self { remark, token, ..Self::of(&host.setup().clone(), Some(host), None) }
    }

    pub fn watching(replay: Replay) -> Self {
        let host = games::resume(&replay);
        let remark = host.as_ref().err().map(|error| (error.text(), Tone::Bad));
        let mut table = Self { remark, ..Self::of(&replay.setup.clone(), host.ok(), Some(replay)) };
        table.seek(0);
        table
    }

    fn of(setup: &Setup, host: Option<Host>, replay: Option<Replay>) -> Self {
        Self {
            host,
            replay,
            token: Token::fresh(),
            cards: setup.catalogue(),
            names: setup.names(),
            viewer: Seat::A,
            seen: None,
            offers: Vec::new(),
            position: 0,
            changed: Instant::now(),
            picked: None,
            aimed: None,
            looking: None,
            remark: None,
            proposed: None,
            handing_over: None,
        }
    }

    fn seek(&mut self, to: usize) {
        let (Some(host), Some(replay)) = (&mut self.host, &self.replay) else { return };
        // These moves were all checked when the replay was opened.
        host.seek(&replay.moves, to).ok();
        self.seen = Some(host.view(self.viewer));
    }

    /// Lets the host go on until somebody must choose, and keeps the game as it then stands.
    pub fn advance(&mut self) -> Action<Message> {
        let Some(host) = &mut self.host else { return Action::none() };
        let turn = host.advance();
        let (token, unfinished) = (self.token, host.unfinished());
        let saving =
            Action::quietly(move |library| library.keep_unfinished(token, unfinished.as_ref()));
        let seen = host.view(self.viewer);
        self.offers.clone_from(&seen.offers);
        self.seen = Some(seen);
        self.position = POSITIONS.fetch_add(1, Ordering::Relaxed);
        self.changed = Instant::now();
        self.picked = None;
        self.aimed = None;
        self.proposed = None;
        match turn {
            Turn::Bot(bot) => return Action { task: self.think(bot, Message::Thought), ..saving },
            Turn::Person(seat) if seat != self.viewer => self.handing_over = Some(seat),
            Turn::Person(_) | Turn::Over => {}
        }
        saving
    }

    fn think(&self, bot: Thought, answer: fn(u64, Move) -> Message) -> iced::Task<Message> {
        let position = self.position;
        let paced = move || {
            let (started, choice) = (Instant::now(), bot.think());
            std::thread::sleep(PACE.saturating_sub(started.elapsed()));
            choice
        };
        worker::spawn(paced).map(move |choice| answer(position, choice))
    }

    pub fn key(&mut self, key: Key) -> Action<Message> {
        let made = self.seen.as_ref().map_or(0, |seen| seen.moves_made);
        let message = match key {
            Key::Side(by) => Some(Message::Seek(made.saturating_add_signed(by))),
            Key::Space | Key::Enter if self.handing_over.is_some() => {
                (self.changed.elapsed() >= HAND_OVER).then_some(Message::Reveal)
            }
            Key::Space => self
                .offers
                .iter()
                .find(|offer| offer.gesture.0.is_none())
                .map(|offer| Message::Play(offer.notation.clone())),
            Key::Escape => self.picked.map(Message::Click),
            Key::Enter => self.proposed.map(|at| Message::Play(self.offers[at].notation.clone())),
            Key::Hint => Some(Message::Hint),
            Key::TakeBack if self.replay.is_none() => Some(Message::TakeBack),
            Key::TakeBack => Some(Message::Seek(made.saturating_sub(1))),
            Key::Step(by) if !self.offers.is_empty() => {
                let at = Key::cycled(self.proposed, by, self.offers.len());
                let what = self.offers[at].label.clone();
                self.propose(
                    at,
                    msg!("play.move-of", at = at + 1, count = self.offers.len(), what = what),
                );
                None
            }
            _ => None,
        };
        message.map_or_else(Action::none, |message| self.update(message))
    }

    /// Shows an offer on the board, ready for Enter.
    fn propose(&mut self, at: usize, words: Text) {
        let (from, to) = self.offers[at].gesture;
        self.picked = from;
        self.aimed = to;
        self.proposed = Some(at);
        self.remark = Some((msg!("play.enter-plays", what = words), Tone::Accent));
        if let Some(Spot::Hand(card)) = self.picked {
            self.looking = Some(card);
        }
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        let Some(host) = &mut self.host else { return Action::none() };
        match message {
            Message::Thought(position, _) | Message::Hinted(position, _)
                if position != self.position => {}
            Message::Play(notation) => {
                let choice = Move { seat: self.viewer, notation };
                return self.update(Message::Thought(self.position, choice));
            }
            Message::Thought(_, choice) => {
                self.remark = host.play(&choice).err().map(|refusal| (refusal.into(), Tone::Bad));
                return self.advance();
            }
            Message::Click(spot) if !self.offers.is_empty() => {
                return self
                    .click(spot)
                    .map_or_else(Action::none, |notation| self.update(Message::Play(notation)));
            }
            Message::Look(card) => self.looking = Some(card),
            Message::Hint => {
                if let Some(bot) = host.advice(self.viewer, Player::Search) {
                    return self.think(bot, Message::Hinted).into();
                }
            }
            Message::Hinted(_, Move { notation, .. }) => {
                if let Some(at) = self.offers.iter().position(|offer| offer.notation == notation) {
                    self.propose(at, msg!("table.hint", what = self.offers[at].label.clone()));
                }
            }
            Message::TakeBack => {
                host.take_back();
                self.remark = None;
                self.handing_over = None;
                return self.advance();
            }
            Message::Reveal => {
                self.viewer = self.handing_over.take().unwrap_or(self.viewer);
                self.looking = None;
                return self.advance();
            }
            Message::SaveReplay => {
                return Request::Export(Export::Replay(Box::new(
                    self.replay.clone().unwrap_or_else(|| host.replay()),
                )))
                .into();
            }
            Message::Seek(to) => self.seek(to),
            Message::Turn => {
                self.viewer = self.viewer.other();
                self.seen = Some(host.view(self.viewer));
            }
            Message::Click(_) | Message::Leave => {}
        }
        Action::none()
    }

    /// Narrows the legal moves by one click, and gives the move once only one is meant.
    fn click(&mut self, spot: Spot) -> Option<String> {
        let ending: Vec<_> =
            self.offers.iter().filter(|offer| offer.gesture == (self.picked, Some(spot))).collect();
        let starting: Vec<_> =
            self.offers.iter().filter(|offer| offer.gesture.0 == Some(spot)).collect();
        self.remark = None;
        self.aimed = None;
        self.proposed = None;
        match (&ending[..], &starting[..]) {
            ([only], _) => return Some(only.notation.clone()),
            ([_, ..], _) => self.aimed = Some(spot),
            _ if self.picked == Some(spot) => self.picked = None,
            (_, [only]) if only.gesture.1.is_none() => return Some(only.notation.clone()),
            (_, [_, ..]) => self.picked = Some(spot),
            _ => {
                let gesture = if self.picked.is_none() || matches!(spot, Spot::Hand(_)) {
                    (Some(spot), None)
                } else {
                    (self.picked, Some(spot))
                };
                self.remark =
                    self.host.as_ref().map(|host| (host.refuse(gesture).into(), Tone::Bad));
            }
        }
        None
    }

    pub(super) fn glow(&self, spot: Spot) -> Glow {
        if self.picked == Some(spot) || self.aimed == Some(spot) {
            Glow::Picked
        } else if self.offers.iter().any(|offer| offer.gesture == (self.picked, Some(spot))) {
            Glow::Target
        } else if self.picked.is_none()
            && self.offers.iter().any(|offer| offer.gesture.0 == Some(spot))
        {
            Glow::Ready
        } else {
            Glow::None
        }
    }

    pub(super) fn viewer(&self) -> Seat {
        self.viewer
    }

    pub(super) fn name(&self, seat: Seat) -> &Text {
        &self.names[seat]
    }

    /// `None` for a card that the referee made up, such as the goldfish's wall.
    pub(super) fn portrait(&self, card: CardIndex) -> Option<Portrait> {
        self.cards.rows().nth(card.index()).map(|row| Portrait::of(&self.cards, row))
    }
}
