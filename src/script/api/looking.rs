//! What scripts may ask about the table.

use mlua::{Lua, LuaString, Table};

use super::Api;
use crate::model::msg;
use crate::script::explain::fault;
use crate::script::handles::ZoneHandle;
use crate::script::session::Session;
use crate::script::state::{ScriptState, ScriptValue};
use crate::script::usage::NameUse;
use crate::table::{PieceId, ZoneId};

type Where = (Table, Option<LuaString>);

impl Session {
    /// The cards of a zone that pass a filter, from the bottom or the oldest.
    fn matching(
        &mut self,
        lua: &Lua,
        (zone, filter): &Where,
    ) -> mlua::Result<impl Iterator<Item = PieceId> + use<'_>> {
        let zone = self.handles.zone(zone)?;
        let filter = filter.as_ref().map(|filter| {
            self.record(lua, NameUse::Filter, filter);
            self.bindings.filter(&filter.as_bytes())
        });
        let state = &*self.state;
        Ok(within(state, zone).filter(move |&piece| {
            filter.as_ref().is_none_or(|passes| passes[state.table.line(piece)])
        }))
    }

    /// The highest first.
    pub(super) fn top(&self, zone: &Table, count: i64) -> mlua::Result<Vec<PieceId>> {
        Ok(within(&self.state, self.handles.zone(zone)?)
            .rev()
            .take(count.try_into().unwrap_or(0))
            .collect())
    }
}

fn within(
    state: &ScriptState,
    ZoneHandle { zone, controller, place }: ZoneHandle,
) -> impl DoubleEndedIterator<Item = PieceId> {
    let (unplaced, placed) = if place.is_some() {
        (&[][..], &state.placed[..])
    } else {
        (&state.table[zone].pieces[..], &[][..])
    };
    let of_side = unplaced
        .iter()
        .copied()
        .filter(move |&piece| controller.is_none_or(|seat| state.controller(piece) == seat));
    of_side.chain(placed.iter().filter(move |(_, at)| Some(*at) == place).map(|&(piece, _)| piece))
}

fn cards(session: &mut Session, lua: &Lua, zone: Where) -> mlua::Result<Table> {
    let pieces = session.matching(lua, &zone)?.collect();
    session.cards(lua, pieces)
}

/// One copy of each card, but for those that cost more than `most`. A copy that
/// has been shown goes first, or playing another would tell of two.
fn different(
    session: &mut Session,
    lua: &Lua,
    (zone, filter, most): (Table, Option<LuaString>, Option<i64>),
) -> mlua::Result<Table> {
    let mut pieces: Vec<_> = session.matching(lua, &(zone, filter))?.collect();
    let table = &session.state.table;
    let costs = &session.bindings.costs;
    pieces.retain(|&piece| most.is_none_or(|most| costs[table.line(piece)] <= most));
    pieces.sort_unstable_by_key(|&piece| (table.line(piece), !table.is_seen_by_all(piece), piece));
    pieces.dedup_by_key(|piece| table.line(*piece));
    session.cards(lua, pieces)
}

fn zone_of(session: &mut Session, _: &Lua, card: Table) -> mlua::Result<Option<Table>> {
    let piece = session.piece(&card)?;
    let handle = |zone| {
        if zone == ZoneId::PLAY {
            ZoneHandle::side(session.state.controller(piece))
        } else {
            ZoneHandle::whole(zone)
        }
    };
    Ok(session
        .state
        .table
        .zone_of(piece)
        .and_then(|zone| session.bindings.zone(handle(zone)))
        .cloned())
}

fn secret(session: &mut Session, lua: &Lua, player: Table) -> mlua::Result<mlua::Value> {
    let secret = session.state.secrets[session.handles.player(&player)?].as_ref();
    session.lend(lua, &secret.map_or(ScriptValue::Nil, |secret| secret.kept.clone()))
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("cards", cards)?;
    api.add("different", different)?;
    api.add("size", |session, lua, zone: Where| Ok(session.matching(lua, &zone)?.count()))?;
    api.add("top", |session, lua, (zone, count): (Table, i64)| {
        session.cards(lua, session.top(&zone, count)?)
    })?;
    api.add("zone_of", zone_of)?;
    api.add("controller_of", |session, _, card: Table| {
        Ok(session.player(session.state.controller(session.piece(&card)?)))
    })?;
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
