//! Where scripts keep things: counters, which both players see, and notes, which neither does.

use mlua::{Lua, LuaString, Table, Value};

use super::Api;
use crate::model::msg;
use crate::script::explain::fault;
use crate::script::session::{Session, text};
use crate::script::state::{Holder, Memory, Note, ScriptValue};
use crate::script::usage::NameUse;

const MOST_COUNTERS: usize = 32;
const MOST_MEMORIES: usize = 1_000;

impl Session {
    fn count(&self, holder: Holder, name: &str) -> i32 {
        let count = match holder {
            Holder::Card(piece) => self.state.table[piece].state.counters.get(name).copied(),
            Holder::Player(seat) => self.state.table.tally(seat.into(), name),
        };
        count.unwrap_or(0)
    }
}

fn count(
    session: &mut Session,
    lua: &Lua,
    (holder, name): (Table, LuaString),
) -> mlua::Result<i32> {
    session.record(lua, NameUse::Counts, &name);
    Ok(session.count(session.holder(&holder)?, &text(&name)?))
}

fn add(
    session: &mut Session,
    lua: &Lua,
    (holder, name, by): (Table, LuaString, i32),
) -> mlua::Result<()> {
    session.record(lua, NameUse::Adds, &name);
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let count = session.count(holder, &name).saturating_add(by);
    let kinds = match holder {
        Holder::Player(seat) => {
            let table = &mut session.change(0)?.table;
            table.set_tally(seat.into(), &name, count);
            table.tallies(seat.into()).count()
        }
        Holder::Card(piece) => {
            session.require_lying(piece)?;
            let counters = &mut session.change(1)?.table[piece].state.counters;
            counters.remove(&*name);
            if count > 0 {
                counters.insert(name.to_owned(), count);
            }
            counters.len()
        }
    };
    if kinds > MOST_COUNTERS { Err(fault(msg!("script.too-much"))) } else { Ok(()) }
}

fn noted(
    session: &mut Session,
    lua: &Lua,
    (holder, name, turns_ago): (Table, LuaString, Option<u32>),
) -> mlua::Result<i64> {
    session.record(lua, NameUse::ReadsNote, &name);
    if turns_ago > Some(1) {
        session.report(lua, || msg!("lint.old-note"));
    }
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let turn = session.state.turn.checked_sub(turns_ago.unwrap_or(0));
    let mut notes = session.state.notes.iter();
    let note =
        notes.find(|note| Some(note.turn) == turn && note.holder == holder && *note.name == *name);
    Ok(note.map_or(0, |note| note.value))
}

fn note(
    session: &mut Session,
    lua: &Lua,
    (holder, name, by): (Table, LuaString, Option<i64>),
) -> mlua::Result<()> {
    session.record(lua, NameUse::Notes, &name);
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let by = by.unwrap_or(1);
    let state = session.change(1)?;
    let turn = state.turn;
    let mut notes = state.notes.iter_mut();
    match notes.find(|note| note.turn == turn && note.holder == holder && *note.name == *name) {
        Some(note) => note.value = note.value.saturating_add(by),
        None => state.notes.push(Note { turn, holder, name: (*name).into(), value: by }),
    }
    Ok(())
}

fn recall(
    session: &mut Session,
    lua: &Lua,
    (holder, name): (Table, LuaString),
) -> mlua::Result<Value> {
    session.record(lua, NameUse::Recalls, &name);
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let memory = session
        .state
        .memories
        .iter()
        .find(|memory| memory.holder == holder && *memory.name == *name);
    session.lend(lua, &memory.map_or(ScriptValue::Nil, |memory| memory.value.clone()))
}

fn remember(
    session: &mut Session,
    lua: &Lua,
    (holder, name, value): (Table, LuaString, Value),
) -> mlua::Result<()> {
    session.record(lua, NameUse::Remembers, &name);
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let value = session.keep(&value)?;
    let memories = &mut session.change(1)?.memories;
    memories.retain(|memory| memory.holder != holder || *memory.name != *name);
    if value != ScriptValue::Nil {
        memories.push(Memory { holder, name: (*name).into(), value });
    }
    if memories.len() > MOST_MEMORIES { Err(fault(msg!("script.too-much"))) } else { Ok(()) }
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("count", count)?;
    api.add("add", add)?;
    api.add("noted", noted)?;
    api.add("note", note)?;
    api.add("recall", recall)?;
    api.add("remember", remember)
}
