//! One seat at a refereed game. It knows only what it has been sent.

mod afterwards;
mod arrivals;
mod boards;
mod log;
mod pointing;
mod prompt;
mod view;

use std::time::{Duration, Instant};

use self::pointing::Selection;
use crate::gui::action::Shortcut;
use crate::gui::context::Context;
use crate::gui::widget::Tone;
use crate::gui::widget::motion::Motion;
use crate::gui::window_settings::TableSettings;
use crate::host::{Hint, Intent, LogLine, MatchInfo, Mistake, Offer, SeatState, SeatView, Update};
use crate::model::{Portrait, Row, Text, msg};
use crate::referee::{CardIndex, Seat, Spot};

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
    Rematch,
    Review,
    /// These are for a replay.
    Seek(usize),
    /// Show the position after so many moves, with the better move of its review.
    Study(usize),
    PlayOn,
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

pub enum Review {
    Running,
    Done(Vec<Mistake>),
}

/// The people of a game that is played between computers.
pub struct OnlineSeats {
    pub names: [Text; 2],
    pub is_watching: bool,
}

pub struct SeatScreen {
    pub online: Option<OnlineSeats>,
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
    hint: Option<Hint>,
    pub(super) review: Option<Review>,
    motion: Motion,
    is_animated: bool,
    /// A move with something to show waits for Confirm.
    asks_first: bool,
}

impl SeatScreen {
    pub fn new(info: MatchInfo) -> Self {
        Self {
            online: None,
            state: SeatState::new(info),
            replay: None,
            updated: Instant::now(),
            selection: Selection::default(),
            looking: None,
            remark: None,
            open_pile: None,
            open_rule: None,
            hint: None,
            review: None,
            motion: Motion::default(),
            is_animated: false,
            asks_first: true,
        }
    }

    pub fn follow(&mut self, settings: TableSettings) {
        self.is_animated = settings.animates;
        self.asks_first = settings.confirms;
    }

    pub fn apply(&mut self, update: Update) {
        if let (Some(before), Update::Position { view: after, .. }) = (&self.state.view, &update)
            && self.is_animated
            && before.seat == after.seat
        {
            let arrivals = arrivals::between(&before.board, &after.board, after.seat);
            self.motion.start(arrivals.into_iter().map(|places| places.map(Into::into)));
        }
        self.state.apply(update);
        self.remark = self.state.refusal.clone().map(|reason| (reason, Tone::Bad));
        if self.remark.is_some() {
            return;
        }
        self.updated = Instant::now();
        self.selection = Selection::default();
        self.open_pile = None;
        self.hint = None;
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

    pub fn show_hint(&mut self, hint: Hint) {
        self.suggest(&hint.best.notation);
        self.hint = Some(hint);
    }

    /// The card's row in this library, if that has it too.
    fn local_row(&self, card: CardIndex, context: &Context) -> Option<Row> {
        context.row_of(&self.state.cards.reference(self.state.row(card)?))
    }

    /// The card that is shown large.
    pub fn chosen_row(&self, context: &Context) -> Option<Row> {
        self.local_row(self.looking?, context)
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

    pub fn message_for(&self, key: Shortcut) -> Option<Message> {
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
            Shortcut::Hint => Some(Event::Hint),
            Shortcut::Space => Some(Event::Autoplay(!self.is_autoplaying)),
            _ => None,
        }
    }
}
