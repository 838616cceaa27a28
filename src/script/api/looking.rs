//! What scripts may ask about the table.

use mlua::{Lua, LuaString, Table};

use super::Api;
use crate::model::msg;
use crate::script::handles::ZoneHandle;
use crate::script::sandbox::fault;
use crate::script::session::{Session, text};
use crate::script::state::{Holder, ScriptValue};
use crate::table::{PieceId, ZoneId};

type Where = (Table, Option<LuaString>);

impl Session {
    /// The cards of a zone that pass a filter, from the bottom or the oldest.
    fn matching(&mut self, (place, filter): &Where) -> mlua::Result<impl Iterator<Item = PieceId>> {
        let ZoneHandle { zone, owner } = self.handles.place(place)?;
        let filter = filter.as_ref().map(|filter| self.bindings.filter(&filter.as_bytes()));
        let state = &*self.state;
        Ok(state.table[zone].pieces.iter().copied().filter(move |&piece| {
            owner.is_none_or(|owner| state.owner(piece) == owner)
                && filter.as_ref().is_none_or(|passes| passes[state.table.line(piece)])
        }))
    }

    pub fn count(&self, holder: Holder, name: &str) -> i32 {
        match holder {
            Holder::Card(piece) => self.state.table[piece].state.counters.get(name).copied(),
            Holder::Player(seat) => self.state.table.tally(seat.into(), name),
        }
        .unwrap_or(0)
    }
}

fn cards(session: &mut Session, lua: &Lua, place: Where) -> mlua::Result<Table> {
    let pieces = session.matching(&place)?.collect();
    session.cards(lua, pieces)
}

/// One copy of each card, but for those that cost more than `most`. A copy that
/// has been shown goes first, or playing another would tell of two.
fn different(
    session: &mut Session,
    lua: &Lua,
    (place, filter, most): (Table, Option<LuaString>, Option<i64>),
) -> mlua::Result<Table> {
    let pieces: Vec<_> = session.matching(&(place, filter))?.collect();
    let table = &session.state.table;
    let bindings = &session.bindings;
    let mut found: Vec<_> = pieces
        .into_iter()
        .map(|piece| (table.line(piece), !table.is_seen_by_all(piece), piece))
        .collect();
    found.retain(|&(line, ..)| most.is_none_or(|most| bindings.costs[line] <= most));
    found.sort_unstable();
    found.dedup_by_key(|(line, ..)| *line);
    session.cards(lua, found.into_iter().map(|(.., piece)| piece).collect())
}

fn top(session: &mut Session, lua: &Lua, (place, count): (Table, i64)) -> mlua::Result<Table> {
    let zone = session.handles.place(&place)?.zone;
    let pieces = session.state.table.top(zone, count.try_into().unwrap_or(0));
    session.cards(lua, pieces)
}

fn zone_of(session: &mut Session, _: &Lua, card: Table) -> mlua::Result<Option<Table>> {
    let piece = session.piece(&card)?;
    let place = |zone| ZoneHandle {
        zone,
        owner: (zone == ZoneId::PLAY).then(|| session.state.owner(piece)),
    };
    Ok(session
        .state
        .table
        .zone_of(piece)
        .and_then(|zone| session.bindings.place(place(zone)))
        .cloned())
}

fn noted(
    session: &mut Session,
    _: &Lua,
    (holder, name, turns_ago): (Table, LuaString, Option<u32>),
) -> mlua::Result<i64> {
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let turn = session.state.turn.checked_sub(turns_ago.unwrap_or(0));
    let mut notes = session.state.notes.iter();
    let note =
        notes.find(|note| Some(note.turn) == turn && note.holder == holder && *note.name == *name);
    Ok(note.map_or(0, |note| note.value))
}

fn secret(session: &mut Session, lua: &Lua, player: Table) -> mlua::Result<mlua::Value> {
    let secret = session.state.secrets[session.handles.player(&player)?].as_ref();
    session.lend(lua, &secret.map_or(ScriptValue::Nil, |secret| secret.kept.clone()))
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("cards", cards)?;
    api.add("different", different)?;
    api.add("size", |session, _, place: Where| Ok(session.matching(&place)?.count()))?;
    api.add("top", top)?;
    api.add("zone_of", zone_of)?;
    api.add("count", |session, _, (holder, name): (Table, LuaString)| {
        Ok(session.count(session.holder(&holder)?, &text(&name)?))
    })?;
    api.add("noted", noted)?;
    api.add("secret", secret)?;
    api.add("is_turned", |session, _, card: Table| {
        Ok(session.state.table[session.piece(&card)?].state.turned)
    })?;
    api.add("is_face_down", |session, _, card: Table| {
        Ok(session.state.table[session.piece(&card)?].state.face_down)
    })?;
    api.add("host_of", |session, lua, card: Table| {
        let host = session.state.table[session.piece(&card)?].state.host;
        host.map(|host| session.card(lua, host)).transpose()
    })?;
    api.add("active", |session, _, ()| Ok(session.player(session.state.active())))?;
    api.add("turn_number", |session, _, ()| Ok(session.state.turn))?;
    api.add("option", |session, _, id: String| {
        let chosen = session.bindings.prepared.options.get(&id).cloned();
        chosen.ok_or_else(|| fault(msg!("script.no-option", id = id)))
    })
}
