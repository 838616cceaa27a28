//! Effects that wait for a response.
//!
//! The stack is not kept apart: each of its effects is held by the frame of the menu that answers it.

use mlua::{Lua, MultiValue, Table};

use super::Api;
use crate::model::msg;
use crate::script::explain::fault;
use crate::script::session::Session;
use crate::script::state::{Announcement, RunningEffect, ScriptValue};

fn announce(
    session: &mut Session,
    _: &Lua,
    (effect, you, card, values): (Table, Table, Table, MultiValue),
) -> mlua::Result<()> {
    let responses = session.bindings.prepared.manifest.responses;
    let responses = responses.ok_or_else(|| fault(msg!("script.no-respond")))?;
    let effect = session.frame(&effect, &you, Some(&card), &values)?;
    let card = session.piece(&card)?;
    let table = &mut session.change(1)?.table;
    for seat in table.seats() {
        table.show(card, seat);
    }
    session.asked.frames.push(RunningEffect {
        effect: responses.menu,
        you: effect.you.other(),
        announced: Some(Announcement { effect: effect.clone(), is_on_stack: false }.into()),
        ..effect
    });
    Ok(())
}

fn stack(session: &mut Session, lua: &Lua, (): ()) -> mlua::Result<Table> {
    let entries = lua.create_table()?;
    for RunningEffect { you, card, values, .. } in
        session.state.stack().cloned().collect::<Vec<_>>()
    {
        let entry = lua.create_table_from([
            ("card", session.lend(lua, &card.map_or(ScriptValue::Nil, ScriptValue::Card))?),
            ("player", session.lend(lua, &ScriptValue::Player(you))?),
            ("values", session.lend(lua, &ScriptValue::List(values))?),
        ])?;
        entries.raw_push(entry)?;
    }
    Ok(entries)
}

impl Session {
    /// The frame that holds a card's latest effect on the stack.
    fn menu_answering(&mut self, card: &Table) -> mlua::Result<Option<&mut RunningEffect>> {
        let card = Some(self.piece(card)?);
        let holds_it = |frame: &&mut RunningEffect| {
            frame
                .announced
                .as_ref()
                .is_some_and(|announced| announced.is_on_stack && announced.effect.card == card)
        };
        Ok(self.change(1)?.frames.iter_mut().rfind(holds_it))
    }
}

fn cancel(session: &mut Session, _: &Lua, card: Table) -> mlua::Result<bool> {
    let Some(menu) = session.menu_answering(&card)? else { return Ok(false) };
    menu.announced = None;
    menu.step += 1;
    let piece = session.piece(&card)?;
    session.say(|wording| msg!("script.cancelled", card = wording.cards(&[piece])));
    Ok(true)
}

fn replace(
    session: &mut Session,
    _: &Lua,
    (card, effect, values): (Table, Table, MultiValue),
) -> mlua::Result<bool> {
    let effect = session.handles.effect(&effect)?;
    let values = session.keep_all(&values)?;
    let Some(menu) = session.menu_answering(&card)? else { return Ok(false) };
    menu.values.clone_from(&values);
    if let Some(announced) = &mut menu.announced {
        announced.effect.effect = effect;
        announced.effect.values = values;
    }
    Ok(true)
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("announce", announce)?;
    api.add("stack", stack)?;
    api.add("cancel", cancel)?;
    api.add("replace", replace)
}
