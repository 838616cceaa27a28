//! Values of cards that change, for a turn or while a card is in play.

use mlua::{Either, IntoLuaMulti, Lua, LuaString, Table};

use super::Api;
use super::hooks::total;
use crate::model::msg;
use crate::script::explain::{expected, fault};
use crate::script::session::{GameCell, Session, text};
use crate::script::state::ValueChange;

/// After a value's name, it names the field by which a card in force changes that value.
pub const CHANGE: &str = "_change";

impl Session {
    /// Its position among the game's values.
    fn value_named(&self, name: &str) -> mlua::Result<usize> {
        let values = &self.bindings.prepared.manifest.values;
        values
            .iter()
            .position(|value| value == name)
            .ok_or_else(|| fault(msg!("script.no-value", name = name)))
    }
}

fn value_of(
    game_cell: &GameCell,
    lua: &Lua,
    (card, name): (Table, LuaString),
) -> mlua::Result<i64> {
    let session = game_cell.borrow()?;
    let name = text(&name)?;
    let value = session.value_named(&name)?;
    let piece = session.piece(&card)?;
    let own = session.bindings.number(session.state.table.line(piece), &name).unwrap_or(0);
    let changes = session
        .state
        .changes
        .iter()
        .filter(|change| change.piece == piece && change.value == value);
    let changed = changes.fold(own, |sum, change| sum.saturating_add(change.by));
    let controller = session.player(session.state.controller(piece));
    drop(session);
    let hook = lua.create_string([&*name, CHANGE].concat())?;
    Ok(changed.saturating_add(total(
        game_cell,
        lua,
        (hook, controller, card.into_lua_multi(lua)?),
    )?))
}

type ModifyArguments = (Option<Table>, LuaString, i64, Option<Either<Table, LuaString>>);

fn modify(
    session: &mut Session,
    _: &Lua,
    (cards, name, by, lasts): ModifyArguments,
) -> mlua::Result<()> {
    let value = session.value_named(&text(&name)?)?;
    for piece in session.lying(cards)? {
        let source = match &lasts {
            None => None,
            Some(Either::Right(word)) if *word == "turn" => None,
            Some(Either::Right(word)) if *word == "play" => Some(piece),
            Some(Either::Left(card)) => session.lying(Some(card.clone()))?.pop(),
            Some(Either::Right(_)) => return Err(expected(msg!("script.a-duration"))),
        };
        session.change(10)?.changes.push(ValueChange { piece, value, by, source });
    }
    Ok(())
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add_reentrant("value_of", value_of)?;
    api.add("modify", modify)
}
