//! One game as it is lent to an interpreter, with all that the scripts' calls need.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, LuaString, MultiValue, Table};

use super::bindings::LuaBindings;
use super::declare::{Declared, items_of};
use super::explain::{expected, fault};
use super::handles::{Handle, Handles};
use super::state::{
    Holder, OpenQuestion, RunningEffect, ScriptOffer, ScriptState, ScriptValue, Sentence,
};
use super::usage::{NameUse, Site};
use super::wording::ScriptWording;
use crate::model::{Text, msg};
use crate::referee::{Id, Log, Seat};
use crate::table::{PieceId, ZoneId};

/// What the scripts may add to one game's state and log, counted in steps and values.
const MOST_WORK: usize = 1_000_000;
const LONGEST_TEXT: usize = 300;
/// A text has `{1}` to `{9}`.
const MOST_VALUES: usize = 9;
/// The items of a list in a text.
const MOST_LISTED: usize = 200;

/// What the running step has asked for.
#[derive(Default)]
pub struct Asked {
    pub frames: Vec<RunningEffect>,
    pub offers: Vec<ScriptOffer>,
    pub choice: Option<OpenQuestion>,
    pub prompt: Option<Sentence>,
    pub phase: Option<Arc<str>>,
    pub reads_answer: bool,
    /// In a check, where it asked a question whose answer must be read.
    pub question_site: Option<Box<Site>>,
    pub stops: bool,
    pub has_changed: bool,
    /// The zones from which it took the last card.
    pub emptied: Vec<ZoneId>,
}

pub struct Session {
    pub declared: Rc<Declared>,
    pub handles: Handles,
    pub bindings: LuaBindings,
    pub state: Arc<ScriptState>,
    pub log: Log,
    /// Only a step may change the game: a rating or a hook that gives a number may not.
    pub may_change: bool,
    pub rule: Id,
    pub asked: Asked,
    /// The card whose script is running.
    pub suspect: Option<PieceId>,
    /// How many calls of `total` are under way, one inside another.
    pub nesting: usize,
}

pub fn text(string: &LuaString) -> mlua::Result<mlua::BorrowedStr> {
    let text = string.to_str()?;
    if text.len() > LONGEST_TEXT {
        return Err(fault(msg!("script.long-text", most = LONGEST_TEXT)));
    }
    Ok(text)
}

impl Session {
    /// The state, for a change that costs so much work.
    pub fn change(&mut self, work: usize) -> mlua::Result<&mut ScriptState> {
        if !self.may_change {
            return Err(fault(msg!("script.only-steps")));
        }
        self.asked.has_changed = true;
        self.spend(work)
    }

    pub fn spend(&mut self, work: usize) -> mlua::Result<&mut ScriptState> {
        let state = Arc::make_mut(&mut self.state);
        state.work += work;
        if state.work > MOST_WORK { Err(fault(msg!("script.loops"))) } else { Ok(state) }
    }

    /// Must follow any change to what is in force.
    pub fn note_presence(&mut self) -> mlua::Result<()> {
        self.bindings.active_fields.follow(&self.state)
    }

    pub fn say(&mut self, text: impl FnOnce(ScriptWording) -> Text) {
        let wording = self.bindings.prepared.wording(&self.state, None);
        self.log.say(self.rule.as_str(), || text(wording));
    }

    /// Takes note of a name, in a check.
    #[inline]
    pub fn record(&self, lua: &Lua, how: NameUse, name: &LuaString) {
        if let Some(recorder) = &self.bindings.prepared.recorder {
            recorder.note(lua, how, &name.to_string_lossy());
        }
    }

    /// Tells a check of a mistake in the running line. The game goes on.
    pub fn report(&self, lua: &Lua, mistake: impl FnOnce() -> Text) {
        if let Some(recorder) = &self.bindings.prepared.recorder {
            recorder.report(Site::running(lua), mistake());
        }
    }

    /// A text and its values, which cost the game nothing since it does not keep them.
    pub fn sentence(&self, template: &LuaString, values: &MultiValue) -> mlua::Result<Sentence> {
        let value = |value: &mlua::Value| match value {
            mlua::Value::Table(list) if self.handles.get(list).is_none() => {
                if list.len()? > MOST_LISTED as i64 {
                    return Err(fault(msg!("script.too-much")));
                }
                items_of(list)?
                    .iter()
                    .map(|item| self.keep_one(item))
                    .collect::<mlua::Result<_>>()
                    .map(ScriptValue::List)
            }
            one => self.keep_one(one),
        };
        let values = values.iter().take(MOST_VALUES).map(value).collect::<mlua::Result<_>>()?;
        Ok(Sentence { template: text(template)?.to_owned(), values })
    }

    pub fn player(&self, seat: Seat) -> Table {
        self.bindings.players[seat].clone()
    }

    pub fn card(&mut self, lua: &Lua, piece: PieceId) -> mlua::Result<Table> {
        self.bindings.card(lua, &self.declared, &mut self.handles, &self.state, piece)
    }

    pub fn cards(&mut self, lua: &Lua, pieces: Vec<PieceId>) -> mlua::Result<Table> {
        let cards = pieces.into_iter().map(|piece| self.card(lua, piece));
        lua.create_sequence_from(cards.collect::<mlua::Result<Vec<_>>>()?)
    }

    pub fn holder(&self, table: &Table) -> mlua::Result<Holder> {
        match self.handles.get(table) {
            Some(Handle::Card(card)) => Ok(Holder::Card(self.existing(card)?)),
            Some(Handle::Player(seat)) => Ok(Holder::Player(seat)),
            _ => Err(expected(msg!("script.a-holder"))),
        }
    }

    /// A shuffle may have made its piece another card.
    fn existing(&self, (piece, line): (PieceId, usize)) -> mlua::Result<PieceId> {
        match self.state.table.piece(piece.into()) {
            None => Err(expected(msg!("script.a-card"))),
            Some(piece) if self.state.table.line(piece) == line => Ok(piece),
            Some(_) => Err(fault(msg!("script.shuffled-away"))),
        }
    }

    pub fn piece(&self, card: &Table) -> mlua::Result<PieceId> {
        self.existing(self.handles.card(card)?)
    }

    /// One card, a list of them, or nil for none.
    pub fn pieces(&self, cards: Option<Table>) -> mlua::Result<Vec<PieceId>> {
        match cards {
            None => Ok(Vec::new()),
            Some(one) if self.handles.get(&one).is_some() => Ok(vec![self.piece(&one)?]),
            Some(list) => list.sequence_values().map(|card| self.piece(&card?)).collect(),
        }
    }

    /// A value that may be kept: anything but a list of lists, a function or a fraction.
    pub fn keep(&mut self, value: &mlua::Value) -> mlua::Result<ScriptValue> {
        match value {
            mlua::Value::Table(list) if self.handles.get(list).is_none() => {
                let length = list.len()?;
                self.spend(length.unsigned_abs() as usize)?;
                let items = (1..=length).map(|at| self.keep_one(&list.get(at)?));
                items.collect::<mlua::Result<_>>().map(ScriptValue::List)
            }
            one => self.keep_one(one),
        }
    }

    pub fn keep_all(&mut self, values: &MultiValue) -> mlua::Result<Vec<ScriptValue>> {
        self.spend(values.len())?;
        values.iter().map(|value| self.keep(value)).collect()
    }

    pub fn keep_one(&self, value: &mlua::Value) -> mlua::Result<ScriptValue> {
        Ok(match value {
            mlua::Value::Nil => ScriptValue::Nil,
            mlua::Value::Boolean(flag) => ScriptValue::Flag(*flag),
            mlua::Value::Integer(number) => ScriptValue::Number(*number),
            mlua::Value::Number(number) if number.fract() == 0.0 => {
                ScriptValue::Number(*number as i64)
            }
            mlua::Value::String(word) => ScriptValue::Word(Arc::from(&*text(word)?)),
            mlua::Value::Table(table) if let Ok(holder) = self.holder(table) => match holder {
                Holder::Card(piece) => ScriptValue::Card(piece),
                Holder::Player(seat) => ScriptValue::Player(seat),
            },
            mlua::Value::Table(table) if let Ok(place) = self.handles.place(table) => {
                ScriptValue::Place(place)
            }
            _ => return Err(expected(msg!("script.a-value"))),
        })
    }

    pub fn lend(&mut self, lua: &Lua, value: &ScriptValue) -> mlua::Result<mlua::Value> {
        Ok(match value {
            ScriptValue::Nil => mlua::Value::Nil,
            ScriptValue::Flag(flag) => mlua::Value::Boolean(*flag),
            ScriptValue::Number(number) => mlua::Value::Integer(*number),
            ScriptValue::Word(word) => lua.pack(&**word)?,
            ScriptValue::Card(piece) => mlua::Value::Table(self.card(lua, *piece)?),
            ScriptValue::Player(seat) => mlua::Value::Table(self.player(*seat)),
            ScriptValue::Place(place) => mlua::Value::Table(self.bindings.places[place.0].clone()),
            ScriptValue::List(values) => {
                let values = self.lend_all(lua, values)?;
                mlua::Value::Table(lua.create_sequence_from(values)?)
            }
        })
    }

    pub fn lend_all<'v>(
        &mut self,
        lua: &Lua,
        values: impl IntoIterator<Item = &'v ScriptValue>,
    ) -> mlua::Result<MultiValue> {
        values.into_iter().map(|value| self.lend(lua, value)).collect()
    }
}

/// Empty until the interpreter has met its first pair of decks.
#[derive(Clone, Default)]
pub struct GameCell(pub Rc<RefCell<Option<Session>>>);

impl GameCell {
    /// It must be let go before any call into Lua, which may call back.
    pub fn borrow(&self) -> mlua::Result<RefMut<'_, Session>> {
        RefMut::filter_map(self.0.borrow_mut(), Option::as_mut)
            .map_err(|_| fault(msg!("script.too-early")))
    }
}
