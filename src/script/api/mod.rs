//! The functions that scripts call during a game. `docs/scripting.md` lists them for authors.

mod changing;
mod flow;
mod hooks;
mod looking;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua};

use super::sandbox::Sandbox;
use super::session::GameCell;
use super::session::Session;

struct Api<'a> {
    sandbox: &'a Sandbox,
    game_cell: &'a GameCell,
}

impl Api<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        method: impl Fn(&mut Session, &Lua, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let game_cell = self.game_cell.clone();
        let call = move |lua: &Lua, arguments| method(&mut *game_cell.borrow()?, lua, arguments);
        self.sandbox.world.raw_set(name, self.sandbox.lua.create_function(call)?)
    }
}

pub fn define(sandbox: &Sandbox, game_cell: &GameCell) -> mlua::Result<()> {
    let api = Api { sandbox, game_cell };
    looking::define(&api)?;
    changing::define(&api)?;
    flow::define(&api)?;
    hooks::define(&api)
}
