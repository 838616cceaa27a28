//! All that a scripted game is at one moment. None of it lives in Lua.

use std::sync::Arc;

use crate::model::Dice;
use crate::referee::CardIndex;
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
    /// These four count what the scripts declare, in the order in which they do.
    EffectId,
    ActionId,
    QuestionId,
    LastingId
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
    List(Vec<ScriptValue>),
}

impl ScriptValue {
    pub fn card(&self) -> Option<PieceId> {
        if let Self::Card(piece) = *self { Some(piece) } else { None }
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScriptOffer {
    pub action: ActionId,
    pub card: Option<PieceId>,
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

    pub fn begin_turn(&mut self) {
        self.turn += 1;
        let turn = self.turn;
        self.table.hand_turn_to(self.active().into());
        self.notes.retain(|note| note.turn + 1 >= turn);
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
        };
        table.line(one) == table.line(other)
            && table.zone_of(one).is_some_and(|zone| table[zone].pieces.contains(&other))
            && table[one].state.is_like(&table[other].state)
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
            Waiting::Menu(mover, offers) if *mover != seat => offers.clear(),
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

/// The copies of one card in one section of a deck.
pub struct PreparedLine {
    pub card: CardIndex,
    pub owner: Seat,
    pub section: String,
    pub starts_in_play: bool,
}
