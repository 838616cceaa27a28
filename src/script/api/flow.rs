//! How scripts steer a game: effects, menus, questions, the log and the end.

use mlua::{Lua, LuaString, MultiValue, Table};

use super::Api;
use crate::model::msg;
use crate::referee::Outcome;
use crate::script::handles::expected;
use crate::script::sandbox::fault;
use crate::script::session::{Session, text};
use crate::script::state::{
    OpenQuestion, Reminder, RunningEffect, ScriptOffer, ScriptValue, Waiting,
};

const MOST_OPTIONS: usize = 2_000;
const MOST_SAID: usize = 9;
const MOST_ENTRIES: usize = 30_000;
/// The items of all the lists in one entry.
const MOST_LISTED: usize = 200;

fn run(
    session: &mut Session,
    _: &Lua,
    (effect, you, card, values): (Table, Table, Option<Table>, MultiValue),
) -> mlua::Result<()> {
    session.change(1)?;
    let effect = session.handles.effect(&effect)?;
    let you = session.handles.player(&you)?;
    let card = card.map(|card| session.piece(&card)).transpose()?;
    let frame = RunningEffect {
        values: session.keep_all(&values)?,
        ..RunningEffect::new(effect, you, card, session.rule)
    };
    session.asked.frames.push(frame);
    Ok(())
}

fn offer(
    session: &mut Session,
    _: &Lua,
    (action, card): (Table, Option<Table>),
) -> mlua::Result<()> {
    let card = card.map(|card| session.piece(&card)).transpose()?;
    let offer = ScriptOffer { action: session.handles.action(&action)?, card };
    let offers = &mut session.asked.offers;
    if !offers.contains(&offer) {
        offers.push(offer);
    }
    if offers.len() > MOST_OPTIONS { Err(fault(msg!("script.too-much"))) } else { Ok(()) }
}

type Choosing = (Table, Table, mlua::Value, Option<i64>, Option<i64>, mlua::Value);

/// Whoever chooses among cards sees them, except those that lie face down in play.
fn choose(
    session: &mut Session,
    _: &Lua,
    (who, question, options, least, most, about): Choosing,
) -> mlua::Result<()> {
    let seat = session.handles.player(&who)?;
    let question = session.handles.question(&question)?;
    let ScriptValue::List(options) = session.keep(&options)? else {
        return Err(expected(msg!("script.a-list")));
    };
    let about = session.keep(&about)?;
    if session.asked.choice.is_some() {
        return Err(fault(msg!("script.asks-twice")));
    }
    if options.len() > MOST_OPTIONS {
        return Err(fault(msg!("script.too-much")));
    }
    let state = session.change(1)?;
    for piece in options.iter().filter_map(ScriptValue::card) {
        if !state.table[piece].state.face_down {
            state.table.show(piece, seat.into());
        }
    }
    let within = |count: i64| count.clamp(0, options.len() as i64) as usize;
    let least = least.unwrap_or(1);
    let most = within(most.unwrap_or(least).max(least));
    let least = within(least);
    let asker = state.frames.len().saturating_sub(1);
    session.asked.choice = Some(OpenQuestion {
        seat,
        question,
        asker,
        about,
        options,
        picked: Vec::new(),
        least,
        most,
    });
    Ok(())
}

fn answer(session: &mut Session, lua: &Lua, (): ()) -> mlua::Result<mlua::Value> {
    let answer = session.state.frames.last().map(|frame| frame.answer.clone());
    session.lend(lua, &ScriptValue::List(answer.unwrap_or_default()))
}

fn linger(
    session: &mut Session,
    lua: &Lua,
    (lasting, owner, card, from, until): (Table, Table, Table, u32, Option<u32>),
) -> mlua::Result<Table> {
    let lasting = session.handles.lasting(&lasting)?;
    let owner = session.handles.player(&owner)?;
    let card = session.piece(&card)?;
    let state = session.change(100)?;
    if !state.table.is_seen_by_all(card) {
        return Err(fault(msg!("script.hidden-reminder")));
    }
    let piece = state.table.reminder_of(card, owner.into());
    let turns = state.turn.saturating_add(from)..=state.turn.saturating_add(until.unwrap_or(from));
    state.reminders.push(Reminder { piece, lasting, turns });
    session.note_presence()?;
    session.card(lua, piece)
}

fn say(
    session: &mut Session,
    _: &Lua,
    (rule, template, values): (LuaString, LuaString, MultiValue),
) -> mlua::Result<()> {
    // Simulations never come here, so it must leave the state as it finds it.
    let work = session.change(0)?.work;
    if session.log.entries().len() > MOST_ENTRIES {
        return Err(fault(msg!("script.loops")));
    }
    let values = values.iter().take(MOST_SAID).map(|value| session.keep(value));
    let values = values.collect::<mlua::Result<Vec<_>>>()?;
    if std::mem::replace(&mut session.change(0)?.work, work) > work + MOST_LISTED {
        return Err(fault(msg!("script.too-much")));
    }
    let template = text(&template)?;
    let outer = session.rule;
    session.rule = (*text(&rule)?).into();
    session.say(|wording| wording.fill(&template, &values));
    session.rule = outer;
    Ok(())
}

/// With no winner, it is a draw. The first end stands.
fn win(
    session: &mut Session,
    _: &Lua,
    (winner, rule): (Option<Table>, LuaString),
) -> mlua::Result<()> {
    let winner = winner.map(|winner| session.handles.player(&winner)).transpose()?;
    let rule = (*text(&rule)?).into();
    let state = session.change(1)?;
    if !matches!(state.waiting, Waiting::Over(_)) {
        state.waiting = Waiting::Over(Outcome { winner, rule });
        session.rule = rule;
        session.say(|wording| {
            let mut endings = wording.manifest.endings.iter();
            let how = endings.find(|(id, _)| *id == rule).map_or(rule.as_str(), |(_, how)| how);
            let how = &wording.manifest.label(how);
            match winner {
                Some(seat) => msg!("script.wins", side = wording.names[seat].clone(), how = how),
                None => msg!("script.drawn", how = how),
            }
        });
    }
    Ok(())
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("run", run)?;
    api.add("stop", |session, _, ()| {
        session.change(0)?;
        session.asked.stops = true;
        Ok(())
    })?;
    api.add("offer", offer)?;
    api.add("choose", choose)?;
    api.add("answer", answer)?;
    api.add("linger", linger)?;
    api.add("say", say)?;
    api.sandbox.call_only_when_logging("say")?;
    api.add("win", win)
}
