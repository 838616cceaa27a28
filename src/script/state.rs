//! All that a scripted game is at one moment. None of it lives in Lua.

use std::sync::Arc;

use super::grid::PlaceId;
use super::usage::Site;
use crate::model::Dice;
use crate::referee::{Id, Outcome, Seat};
use crate::table::{PieceId, Table, ZoneId};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(pub usize);
    )*};
}

ids!(
    /// These count what the scripts declare, in the order in which they do.
    EffectId,
    ActionId,
    QuestionId,
    LastingId,
    TokenId
);

/// What a script may keep from one step to the next.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum ScriptValue {
    #[default]
    Nil,
    Flag(bool),
    Number(i64),
    Word(Arc<str>),
    Card(PieceId),
    Player(Seat),
    Place(PlaceId),
    List(Vec<ScriptValue>),
}

impl ScriptValue {
    pub fn card(&self) -> Option<PieceId> {
        if let Self::Card(piece) = *self { Some(piece) } else { None }
    }

    fn holds(&self, piece: PieceId) -> bool {
        match self {
            Self::List(values) => values.contains(&Self::Card(piece)),
            one => one.card() == Some(piece),
        }
    }
}

/// An effect that is under way.
#[derive(Debug, Clone, PartialEq)]
pub struct RunningEffect {
    pub effect: EffectId,
    /// The step that runs next.
    pub step: usize,
    pub you: Seat,
    pub card: Option<PieceId>,
    /// It does not start if its card has left play in the meantime.
    pub is_trigger: bool,
    /// The rule that the log cites.
    pub rule: Id,
    pub values: Vec<ScriptValue>,
    pub answer: Vec<ScriptValue>,
    pub has_asked: bool,
    /// What one of its steps has called the phase.
    pub phase: Option<Arc<str>>,
    /// In a menu of responses: what takes effect when the menu closes.
    pub announced: Option<Box<Announcement>>,
    /// Only in a check: where it asked a question whose answer has not been read.
    pub unread_question: Option<Box<Site>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Announcement {
    pub effect: RunningEffect,
    /// It is not until its menu has opened.
    pub is_on_stack: bool,
}

/// A text of a script's, with the values for its `{1}` and so on.
#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    pub template: String,
    pub values: Vec<ScriptValue>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScriptOffer {
    pub action: ActionId,
    pub card: Option<PieceId>,
    pub place: Option<PlaceId>,
}

impl ScriptOffer {
    /// As its label, its rating and its details are given them.
    pub fn values(self) -> [ScriptValue; 2] {
        [self.card.map(ScriptValue::Card), self.place.map(ScriptValue::Place)]
            .map(Option::unwrap_or_default)
    }
}

/// A question, which is answered one option at a time.
#[derive(Debug, Clone, PartialEq)]
pub struct OpenQuestion {
    pub seat: Seat,
    pub question: QuestionId,
    /// The position of the frame that asked.
    pub asker: usize,
    pub about: ScriptValue,
    /// Those not yet picked.
    pub options: Vec<ScriptValue>,
    pub picked: Vec<ScriptValue>,
    pub least: usize,
    pub most: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Waiting {
    /// Steps are running.
    Nothing,
    /// The top frame's player picks one of these.
    Menu(Seat, Vec<ScriptOffer>),
    Choice(OpenQuestion),
    Over(Outcome),
}

/// What can have counters and notes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Card(PieceId),
    Player(Seat),
}

/// A number that belongs to one turn, and is forgotten after the next.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    pub turn: u32,
    pub holder: Holder,
    pub name: Arc<str>,
    pub value: i64,
}

/// A value that is kept until it is replaced, and that nobody is shown.
#[derive(Debug, Clone, PartialEq)]
pub struct Memory {
    pub holder: Holder,
    pub name: Arc<str>,
    pub value: ScriptValue,
}

/// A change to one of a card's values.
#[derive(Debug, Clone, PartialEq)]
pub struct ValueChange {
    pub piece: PieceId,
    /// Its position among the game's values.
    pub value: usize,
    pub by: i64,
    /// It lasts while this card is in play or, if there is none, for this turn.
    pub source: Option<PieceId>,
}

/// Rules that hold for some turns, though their card is not in play.
#[derive(Debug, Clone, PartialEq)]
pub struct Reminder {
    pub piece: PieceId,
    pub lasting: LastingId,
    pub turns: std::ops::RangeInclusive<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct HiddenChoice {
    pub kept: ScriptValue,
    /// All that it might have been.
    pub options: Vec<ScriptValue>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ScriptState {
    pub table: Table,
    pub frames: Vec<RunningEffect>,
    pub waiting: Waiting,
    pub notes: Vec<Note>,
    pub memories: Vec<Memory>,
    pub changes: Vec<ValueChange>,
    /// The cards that lie in places, in the order in which they came there.
    pub placed: Vec<(PieceId, PlaceId)>,
    /// That of the open menu, if it has one of its own.
    pub prompt: Option<Sentence>,
    /// A scene's cards have been put where it wants them.
    pub is_arranged: bool,
    pub reminders: Vec<Reminder>,
    pub secrets: [Option<HiddenChoice>; 2],
    pub first: Seat,
    /// Of both players together. It is 0 while the game is set up.
    pub turn: u32,
    pub moves: u32,
    /// How much the scripts have added to the state and the log.
    pub work: usize,
}

impl ScriptState {
    pub fn new(table: Table, first: Seat) -> Self {
        Self {
            table,
            frames: Vec::new(),
            waiting: Waiting::Nothing,
            notes: Vec::new(),
            memories: Vec::new(),
            changes: Vec::new(),
            placed: Vec::new(),
            prompt: None,
            is_arranged: false,
            reminders: Vec::new(),
            secrets: [None, None],
            first,
            turn: 0,
            moves: 0,
            work: 0,
        }
    }

    pub fn active(&self) -> Seat {
        if self.turn > 0 && self.turn.is_multiple_of(2) { self.first.other() } else { self.first }
    }

    pub fn owner(&self, piece: PieceId) -> Seat {
        if self.table[piece].owner.is_far() { Seat::B } else { Seat::A }
    }

    pub fn controller(&self, piece: PieceId) -> Seat {
        let piece = &self.table[piece];
        if piece.state.controller.unwrap_or(piece.owner).is_far() { Seat::B } else { Seat::A }
    }

    pub fn place_of(&self, piece: PieceId) -> Option<PlaceId> {
        self.placed.iter().find(|(placed, _)| *placed == piece).map(|&(_, place)| place)
    }

    /// From the bottom.
    pub fn cards_at(&self, place: PlaceId) -> impl Iterator<Item = PieceId> {
        self.placed.iter().filter(move |(_, at)| *at == place).map(|&(piece, _)| piece)
    }

    /// The effects that wait for responses, the latest last.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &RunningEffect> {
        let announced = self.frames.iter().filter_map(|frame| frame.announced.as_deref());
        announced.filter(|announced| announced.is_on_stack).map(|announced| &announced.effect)
    }

    /// A shuffle deals a pile's pieces out afresh, so they no longer stand for the cards remembered.
    pub fn shuffle(&mut self, zone: ZoneId) {
        self.table.shuffle(zone);
        let is_lost = |value: &ScriptValue| {
            value.card().is_some_and(|piece| self.table[zone].pieces.contains(&piece))
        };
        self.memories.retain_mut(|Memory { holder, value, .. }| {
            if let ScriptValue::List(values) = value {
                values.retain(|value| !is_lost(value));
            }
            !is_lost(value)
                && !matches!(*holder, Holder::Card(piece) if is_lost(&ScriptValue::Card(piece)))
        });
    }

    pub fn begin_turn(&mut self) {
        self.turn += 1;
        let turn = self.turn;
        self.table.hand_turn_to(self.active().into());
        self.notes.retain(|note| note.turn + 1 >= turn);
        self.changes.retain(|change| change.source.is_some());
        self.reminders.retain(|reminder| *reminder.turns.end() >= turn);
    }

    /// The cards whose rules hold: those face up in play as they arrived, and then the reminders.
    pub fn in_force(&self) -> impl Iterator<Item = (PieceId, Option<LastingId>)> {
        let in_play = self.table[ZoneId::PLAY].pieces.iter();
        let face_up = in_play.filter(|&&piece| !self.table[piece].state.face_down);
        let due = self.reminders.iter().filter(|reminder| reminder.turns.contains(&self.turn));
        face_up
            .map(|&piece| (piece, None))
            .chain(due.map(|reminder| (reminder.piece, Some(reminder.lasting))))
    }

    pub fn lasting(&self, piece: PieceId) -> Option<LastingId> {
        let reminder = self.reminders.iter().find(|reminder| reminder.piece == piece);
        reminder.map(|reminder| reminder.lasting)
    }

    /// A card that leaves play comes back as a new one.
    pub fn forget(&mut self, piece: PieceId) {
        self.notes.retain(|note| note.holder != Holder::Card(piece));
        self.memories.retain(|memory| memory.holder != Holder::Card(piece));
        self.changes.retain(|change| change.piece != piece && change.source != Some(piece));
        self.placed.retain(|&(placed, _)| placed != piece);
        for reminder in &self.reminders {
            self.table[reminder.piece].state.host.take_if(|host| *host == piece);
        }
    }

    /// Whether it makes no difference which of two cards is chosen.
    pub fn are_alike(&self, one: PieceId, other: PieceId) -> bool {
        let table = &self.table;
        let is_singled_out = |piece| {
            self.notes.iter().any(|note| note.holder == Holder::Card(piece))
                || self.in_force().any(|(other, _)| table[other].state.host == Some(piece))
                || self.place_of(piece).is_some()
                || self
                    .memories
                    .iter()
                    .any(|memory| memory.holder == Holder::Card(piece) || memory.value.holds(piece))
                || self
                    .changes
                    .iter()
                    .any(|change| change.piece == piece || change.source == Some(piece))
        };
        table.line(one) == table.line(other)
            && table.zone_of(one).is_some_and(|zone| table[zone].pieces.contains(&other))
            && table[one].state.is_like(&table[other].state)
            && self.controller(one) == self.controller(other)
            && (!table[ZoneId::PLAY].pieces.contains(&one)
                || !is_singled_out(one) && !is_singled_out(other))
    }

    pub fn redeal(&mut self, seat: Seat, dice: &mut Dice) {
        self.table.redeal(seat.into(), dice);
        if let Some(HiddenChoice { kept, options }) = &mut self.secrets[seat.other()] {
            *kept = dice.pick(options).cloned().unwrap_or_default();
        }
        // What the other side may do would tell of its hand.
        match &mut self.waiting {
            Waiting::Menu(mover, offers) if *mover != seat => {
                offers.clear();
                self.prompt = None;
            }
            Waiting::Choice(choice) if choice.seat != seat => {
                choice.options.clear();
                choice.picked.clear();
                choice.least = 0;
                choice.most = 0;
                choice.about = ScriptValue::Nil;
            }
            _ => {}
        }
    }
}
