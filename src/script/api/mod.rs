//! The functions that scripts call during a game. `docs/scripting.md` lists them for authors.

mod changing;
mod flow;
mod hooks;
mod looking;
mod moving;
mod places;
mod stack;
mod stores;
mod telling;
mod values;

pub use moving::MANNERS;
pub use telling::highest_placeholder;
pub use values::CHANGE;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua};

use super::sandbox::Sandbox;
use super::session::{GameCell, Session};

struct Api<'a> {
    sandbox: &'a Sandbox,
    game_cell: &'a GameCell,
}

impl Api<'_> {
    /// For a function that calls back into Lua, and so must let the session go meanwhile.
    fn add_reentrant<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        name: &str,
        function: fn(&GameCell, &Lua, A) -> mlua::Result<R>,
    ) -> mlua::Result<()> {
        let game_cell = self.game_cell.clone();
        let call = move |lua: &Lua, arguments| function(&game_cell, lua, arguments);
        self.sandbox.world.raw_set(name, self.sandbox.lua.create_function(call)?)
    }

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
    moving::define(&api)?;
    places::define(&api)?;
    stack::define(&api)?;
    stores::define(&api)?;
    telling::define(&api)?;
    values::define(&api)?;
    hooks::define(&api)
}
