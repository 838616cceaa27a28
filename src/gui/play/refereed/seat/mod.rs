//! One seat at a refereed game. It knows only what it has been sent.

mod boards;
mod log;
mod pointing;
mod prompt;
mod view;

use std::time::{Duration, Instant};

use self::pointing::Selection;
use crate::gui::action::Shortcut;
use crate::gui::widget::Tone;
use crate::host::{Intent, LogLine, MatchInfo, Offer, SeatState, SeatView, Update};
use crate::model::{Portrait, Text, msg};
use crate::referee::{CardIndex, Seat, Spot, Status};

/// Keys do not lift the cover this soon, or a double tap would show the other person's hand.
const HAND_OVER: Duration = Duration::from_millis(1200);

#[derive(Debug, Clone)]
pub enum Message {
    Click(Spot),
    /// The button is let go over a spot, or elsewhere on the board.
    Release(Option<Spot>),
    Look(CardIndex),
    /// A button for the offer at this position.
    Choose(usize),
    /// Propose the offer so many after the one that is proposed.
    Step(isize),
    Cancel,
    /// A pile with its name, laid out over the board.
    Open(Option<(String, Vec<CardIndex>)>),
    Rule(Option<String>),
    Tell(Event),
}

#[derive(Debug, Clone)]
pub enum Event {
    Wants(Intent),
    Hint,
    SaveReplay,
    /// These three are for a replay.
    Seek(usize),
    Autoplay(bool),
    SwitchSides,
    Left,
}

impl From<Intent> for Message {
    fn from(intent: Intent) -> Self {
        Self::Tell(Event::Wants(intent))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct ReplayPosition {
    pub moves_made: usize,
    pub length: usize,
    pub is_autoplaying: bool,
}

pub struct SeatScreen {
    pub state: SeatState,
    /// None in a game that is being played.
    pub replay: Option<ReplayPosition>,
    /// When the last update came.
    updated: Instant,
    selection: Selection,
    looking: Option<CardIndex>,
    /// A refusal, a hint or a warning.
    remark: Option<(Text, Tone)>,
    open_pile: Option<(String, Vec<CardIndex>)>,
    open_rule: Option<String>,
}

impl SeatScreen {
    pub fn new(info: MatchInfo) -> Self {
        Self {
            state: SeatState::new(info),
            replay: None,
            updated: Instant::now(),
            selection: Selection::default(),
            looking: None,
            remark: None,
            open_pile: None,
            open_rule: None,
        }
    }

    pub fn apply(&mut self, update: Update) {
        self.state.apply(update);
        self.remark = self.state.refusal.clone().map(|reason| (reason, Tone::Bad));
        if self.remark.is_some() {
            return;
        }
        self.updated = Instant::now();
        self.selection = Selection::default();
        self.open_pile = None;
        self.looking = match self.state.handing_over {
            Some(_) => None,
            None => self.card_in_the_news().or(self.looking),
        };
        if self.offers().len() == 1 {
            self.propose(0);
        }
    }

    pub(super) fn show_warning(&mut self) {
        self.remark = self.state.info.warning.clone().map(|warning| (warning, Tone::Warn));
    }

    pub(super) fn show_only_log(&mut self, log: Vec<LogLine>, why: Text) {
        self.state.log = log;
        self.replay = Some(ReplayPosition { moves_made: 0, length: 0, is_autoplaying: false });
        self.remark = Some((why, Tone::Bad));
    }

    pub(super) fn suggest(&mut self, notation: &str) {
        if let Some(at) = self.offers().iter().position(|offer| offer.notation == notation) {
            self.propose(at);
            self.remark = Some((msg!("play.suggested"), Tone::Accent));
        }
    }

    pub(super) fn viewer(&self) -> Seat {
        self.state.view.as_ref().map_or(Seat::A, |view| view.seat)
    }

    /// What the viewer may do now.
    pub fn offers(&self) -> &[Offer] {
        self.state.view.as_ref().map_or(&[], |view| &view.offers)
    }

    fn view_is(&self, test: impl FnOnce(&SeatView) -> bool) -> bool {
        self.state.view.as_ref().is_some_and(test)
    }

    pub fn is_paused(&self) -> bool {
        self.view_is(|view| !view.pause.is_empty())
    }

    pub(super) fn is_over(&self) -> bool {
        self.view_is(|view| matches!(view.status, Status::Over(_)))
    }

    /// The lines of the latest move. When a game has just been opened there are none.
    pub(super) fn news(&self) -> &[LogLine] {
        if self.state.first_new_line == 0 { &[] } else { self.state.new_lines() }
    }

    pub(super) fn card_in_the_news(&self) -> Option<CardIndex> {
        self.news().iter().find_map(|line| log::first_card(&line.text))
    }

    /// None for a card that the referee made up, such as the goldfish's wall.
    pub(super) fn portrait(&self, card: CardIndex) -> Option<Portrait> {
        self.state.row(card).map(|row| Portrait::of(&self.state.cards, row))
    }

    pub(super) fn message_for(&self, key: Shortcut) -> Option<Message> {
        if self.state.handing_over.is_some() {
            let is_deliberate = self.updated.elapsed() >= HAND_OVER;
            let lifts = matches!(key, Shortcut::Space | Shortcut::Enter) && is_deliberate;
            return lifts.then(|| Intent::Reveal.into());
        }
        match (key, self.replay) {
            (Shortcut::Escape, _) if self.open_pile.is_some() => Some(Message::Open(None)),
            (Shortcut::Escape, _) if self.open_rule.is_some() => Some(Message::Rule(None)),
            (Shortcut::Escape, _) => Some(Message::Cancel),
            (key, Some(replay)) => replay.event_for(key).map(Message::Tell),
            (Shortcut::Space | Shortcut::Enter, _) if self.is_paused() => {
                Some(Intent::Continue.into())
            }
            (Shortcut::Space, _) => self.usual().map(Message::Choose),
            (Shortcut::Enter, _) => Some(Intent::Move(self.proposed()?.notation.clone()).into()),
            (Shortcut::Hint, _) => Some(Message::Tell(Event::Hint)),
            (Shortcut::TakeBack, _) => Some(Intent::TakeBack.into()),
            (Shortcut::Step(by), _) => Some(Message::Step(by)),
            _ => None,
        }
    }

    pub fn update(&mut self, message: Message) -> Option<Event> {
        match message {
            Message::Tell(event) => return Some(event),
            Message::Click(spot) => return self.click(spot).map(Event::Wants),
            Message::Release(spot) => return self.release(spot).map(Event::Wants),
            Message::Choose(at) => return self.choose(at).map(Event::Wants),
            Message::Cancel if self.replay.is_none() && self.view_is(|view| view.is_midway) => {
                return Some(Event::Wants(Intent::Cancel));
            }
            Message::Cancel => {
                self.selection = Selection::default();
                self.remark = None;
            }
            Message::Step(_) if self.offers().is_empty() => {}
            Message::Step(by) => {
                let count = self.offers().len();
                let at = Shortcut::cycled(self.selection.proposed, by, count);
                self.propose(at);
                self.remark = Some((msg!("play.move-of", at = at + 1, count = count), Tone::Muted));
            }
            Message::Look(card) => self.looking = Some(card),
            Message::Open(pile) => self.open_pile = pile,
            Message::Rule(rule) => self.open_rule = rule,
        }
        None
    }
}

impl ReplayPosition {
    fn event_for(self, key: Shortcut) -> Option<Event> {
        match key {
            Shortcut::Side(by) => Some(Event::Seek(self.moves_made.saturating_add_signed(by))),
            Shortcut::TakeBack => Some(Event::Seek(self.moves_made.saturating_sub(1))),
            Shortcut::Space => Some(Event::Autoplay(!self.is_autoplaying)),
            _ => None,
        }
    }
}
