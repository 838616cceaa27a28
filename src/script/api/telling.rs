//! What scripts tell the players, and their author.

use std::rc::Rc;

use mlua::{Lua, LuaString, MultiValue, Value};

use super::Api;
use crate::model::msg;
use crate::script::explain::fault;
use crate::script::session::{Session, text};
use crate::script::state::{ScriptValue, Sentence};
use crate::script::usage::{MOST_PRINTED, NameUse, Site};

const MOST_ENTRIES: usize = 30_000;
const LONGEST_PRINTED: usize = 500;

/// The greatest `n` of any `{n}` in a text.
pub fn highest_placeholder(text: &str) -> usize {
    let number = |rest: &str| rest.split(['}', '|']).next()?.parse::<usize>().ok();
    text.split('{').skip(1).filter_map(number).max().unwrap_or(0)
}

impl Session {
    fn checked_sentence(
        &self,
        lua: &Lua,
        template: &LuaString,
        values: &MultiValue,
    ) -> mlua::Result<Sentence> {
        let sentence = self.sentence(template, values)?;
        let wanted = highest_placeholder(&sentence.template);
        if wanted > values.len() {
            self.report(lua, || msg!("lint.no-value", n = wanted));
        }
        Ok(sentence)
    }
}

/// Simulations never come here, so it must leave the state as it finds it.
fn say(
    session: &mut Session,
    lua: &Lua,
    (rule, template, values): (LuaString, LuaString, MultiValue),
) -> mlua::Result<()> {
    session.change(0)?;
    if session.log.entries().len() > MOST_ENTRIES {
        return Err(fault(msg!("script.loops")));
    }
    session.record(lua, NameUse::Rule, &rule);
    let sentence = session.checked_sentence(lua, &template, &values)?;
    let outer = std::mem::replace(&mut session.rule, (*text(&rule)?).into());
    session.say(|wording| wording.fill(&sentence.template, &sentence.values));
    session.rule = outer;
    Ok(())
}

fn prompt(
    session: &mut Session,
    lua: &Lua,
    (template, values): (LuaString, MultiValue),
) -> mlua::Result<()> {
    session.asked.prompt = Some(session.checked_sentence(lua, &template, &values)?);
    Ok(())
}

/// A value for the author's eyes, who may see hidden cards.
fn shown(value: &Value, session: Option<&Session>, is_in_list: bool) -> String {
    let kept = session
        .zip(value.as_table())
        .and_then(|(session, _)| Some((session, session.keep_one(value).ok()?)));
    match (kept, value) {
        (Some((session, ScriptValue::Card(piece))), _) => session.state.table[piece]
            .card
            .as_ref()
            .map(|card| card.name.to_string())
            .unwrap_or_default(),
        (Some((session, kept)), _) => {
            session.bindings.prepared.wording(&session.state, None).value(&kept).to_string()
        }
        (None, Value::Table(list)) if !is_in_list => {
            let items = (1..=LONGEST_PRINTED).map_while(|at| list.get::<Option<Value>>(at).ok()?);
            format!(
                "{{{}}}",
                items.map(|item| shown(&item, session, true)).collect::<Vec<_>>().join(", ")
            )
        }
        (None, Value::Table(_) | Value::Function(_)) => value.type_name().into(),
        (None, plain) => {
            plain.to_string().unwrap_or_default().chars().take(LONGEST_PRINTED).collect()
        }
    }
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("say", say)?;
    api.sandbox.call_only_when_logging("say")?;
    api.add("prompt", prompt)?;
    api.add("phase", |session, _, name: LuaString| {
        session.asked.phase = Some((*text(&name)?).into());
        Ok(())
    })?;
    let game_cell = api.game_cell.clone();
    let printed = Rc::clone(&api.sandbox.printed);
    let print = api.sandbox.lua.create_function(move |lua, values: MultiValue| {
        if printed.borrow().len() < MOST_PRINTED {
            let session = game_cell.borrow().ok();
            let words: Vec<_> = values
                .iter()
                .take(20)
                .map(|value| shown(value, session.as_deref(), false))
                .collect();
            let Site { file, line } = Site::running(lua);
            let words = words.join(" ").replace(char::is_control, " ");
            printed.borrow_mut().push(format!(
                "{file}:{line}: {}",
                &words[..words.floor_char_boundary(LONGEST_PRINTED)]
            ));
        }
        Ok(())
    })?;
    api.sandbox.world.raw_set("print", print)
}
