//! How rules ask the cards in force for their say.

use std::rc::Rc;

use mlua::{Lua, LuaString, MultiValue, Table};

use super::Api;
use crate::model::msg;
use crate::referee::Seat;
use crate::script::bindings::{Hook, Hooks};
use crate::script::explain::{expected, fault};
use crate::script::session::{GameCell, Session};
use crate::script::state::RunningEffect;
use crate::script::usage::NameUse;

/// Each takes room on the machine's own stack.
const DEEPEST: usize = 24;

impl Session {
    fn hooks(
        &mut self,
        lua: &Lua,
        field: &LuaString,
        player: &Table,
    ) -> mlua::Result<(Rc<Hooks>, Seat)> {
        self.record(lua, NameUse::Hook, field);
        let hooks = self.bindings.hooks(&self.declared, &self.handles, &field.as_bytes());
        Ok((hooks, self.handles.player(player)?))
    }
}

/// Adds up what the cards say: their numbers, and what their functions return.
pub(super) fn total(
    game_cell: &GameCell,
    lua: &Lua,
    (field, player, rest): (LuaString, Table, MultiValue),
) -> mlua::Result<i64> {
    let mut sum = 0_i64;
    let mut calls = Vec::new();
    let mut session = game_cell.borrow()?;
    let (hooks, seat) = session.hooks(lua, &field, &player)?;
    for (piece, hook) in hooks.in_force(&session.state, seat) {
        match hook {
            Hook::Number(number) => sum = sum.saturating_add(*number),
            Hook::Function(function) => calls.push((piece, function.clone())),
            Hook::Effect(_) => return Err(expected(msg!("script.a-number-or-function"))),
        }
    }
    if calls.is_empty() {
        return Ok(sum);
    }
    if session.nesting == DEEPEST {
        return Err(fault(msg!("script.loops")));
    }
    session.nesting += 1;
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
    session.nesting -= 1;
    Ok(sum)
}

fn fire(
    session: &mut Session,
    lua: &Lua,
    (field, player, values): (LuaString, Table, MultiValue),
) -> mlua::Result<()> {
    session.change(0)?;
    let (hooks, you) = session.hooks(lua, &field, &player)?;
    let triggered = hooks.in_force(&session.state, you).map(|(piece, hook)| match hook {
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
    api.add_reentrant("total", total)?;
    api.add("fire", fire)?;
    api.add("having", |session, lua, (field, player): (LuaString, Table)| {
        let (hooks, seat) = session.hooks(lua, &field, &player)?;
        let pieces = hooks.in_force(&session.state, seat).map(|(piece, _)| piece).collect();
        session.cards(lua, pieces)
    })
}
