//! How rules ask the cards in force for their say.

use std::rc::Rc;

use mlua::{Lua, LuaString, MultiValue, Table};

use super::Api;
use crate::model::msg;
use crate::referee::Seat;
use crate::script::bindings::{Hook, Hooks};
use crate::script::handles::expected;
use crate::script::session::GameCell;
use crate::script::session::Session;
use crate::script::state::RunningEffect;

impl Session {
    fn hooks(&mut self, field: &LuaString, player: &Table) -> mlua::Result<(Rc<[Hooks; 2]>, Seat)> {
        let hooks = self.bindings.hooks(&self.declared, &self.handles, &field.as_bytes());
        Ok((hooks, self.handles.player(player)?))
    }
}

/// Adds up what the cards say: their numbers, and what their functions return.
fn total(
    game_cell: &GameCell,
    lua: &Lua,
    (field, player, rest): (LuaString, Table, MultiValue),
) -> mlua::Result<i64> {
    let mut sum = 0_i64;
    let mut calls = Vec::new();
    let mut session = game_cell.borrow()?;
    let (hooks, seat) = session.hooks(&field, &player)?;
    for (piece, hook) in hooks[seat].in_force(&session.state) {
        match hook {
            Hook::Number(number) => sum = sum.saturating_add(*number),
            Hook::Function(function) => calls.push((piece, function.clone())),
            Hook::Effect(_) => return Err(expected(msg!("script.a-number-or-function"))),
        }
    }
    if calls.is_empty() {
        return Ok(sum);
    }
    let outer = (session.suspect, std::mem::replace(&mut session.may_change, false));
    for (piece, function) in calls {
        session.suspect = Some(piece);
        let card = session.card(lua, piece)?;
        drop(session);
        sum = sum.saturating_add(match function.call((&player, card, &rest))? {
            mlua::Value::Nil => 0,
            mlua::Value::Boolean(flag) => flag.into(),
            other => lua.unpack(other)?,
        });
        session = game_cell.borrow()?;
    }
    (session.suspect, session.may_change) = outer;
    Ok(sum)
}

fn fire(
    session: &mut Session,
    _: &Lua,
    (field, player, values): (LuaString, Table, MultiValue),
) -> mlua::Result<()> {
    session.change(0)?;
    let (hooks, you) = session.hooks(&field, &player)?;
    let triggered = hooks[you].in_force(&session.state).map(|(piece, hook)| match hook {
        Hook::Effect(effect) => Ok(RunningEffect::new(*effect, you, Some(piece), session.rule)),
        _ => Err(expected(msg!("script.made-by", function = "effect"))),
    });
    for frame in triggered.collect::<mlua::Result<Vec<_>>>()? {
        session.spend(1)?;
        let frame = RunningEffect { is_trigger: true, values: session.keep_all(&values)?, ..frame };
        session.asked.frames.push(frame);
    }
    Ok(())
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    let game_cell = api.game_cell.clone();
    let total =
        api.sandbox.lua.create_function(move |lua, arguments| total(&game_cell, lua, arguments))?;
    api.sandbox.world.raw_set("total", total)?;
    api.add("fire", fire)?;
    api.add("having", |session, lua, (field, player): (LuaString, Table)| {
        let (hooks, seat) = session.hooks(&field, &player)?;
        let pieces = hooks[seat].in_force(&session.state).map(|(piece, _)| piece).collect();
        session.cards(lua, pieces)
    })
}
