//! What scripts may ask about the grid.

use mlua::{Lua, Table};

use super::Api;
use crate::model::msg;
use crate::script::explain::fault;
use crate::script::grid::{Grid, PlaceId};
use crate::script::session::Session;

impl Session {
    fn grid(&self) -> mlua::Result<&Grid> {
        let grid = &self.bindings.prepared.manifest.grid;
        if grid.rows.is_empty() { Err(fault(msg!("script.no-grid"))) } else { Ok(grid) }
    }

    fn place(&self, place: PlaceId) -> Table {
        self.bindings.places[place.0].clone()
    }
}

fn place(
    session: &mut Session,
    _: &Lua,
    (player, row, column): (Table, i64, i64),
) -> mlua::Result<Option<Table>> {
    Ok(session
        .grid()?
        .find(session.handles.player(&player)?, row, column)
        .map(|place| session.place(place)))
}

fn places(
    session: &mut Session,
    lua: &Lua,
    (player, row): (Table, Option<usize>),
) -> mlua::Result<Table> {
    let seat = session.handles.player(&player)?;
    let grid = session.grid()?;
    if row.is_some_and(|row| !(1..=grid.rows.len()).contains(&row)) {
        return Err(fault(msg!("script.no-row", rows = grid.rows.len())));
    }
    let is_wanted = |&place: &PlaceId| {
        let at = grid.locate(place);
        at.owner.is_none_or(|owner| owner == seat) && row.is_none_or(|row| row == at.row + 1)
    };
    lua.create_sequence_from(grid.places().filter(is_wanted).map(|place| session.place(place)))
}

fn neighbours(
    session: &mut Session,
    lua: &Lua,
    (place, with_corners): (Table, bool),
) -> mlua::Result<Table> {
    let neighbours = session.grid()?.neighbours(session.handles.place(&place)?, with_corners);
    lua.create_sequence_from(neighbours.map(|place| session.place(place)))
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("place", place)?;
    api.add("places", places)?;
    api.add("neighbours", neighbours)?;
    api.add("place_of", |session, _, card: Table| {
        Ok(session.state.place_of(session.piece(&card)?).map(|place| session.place(place)))
    })
}
