//! How scripts steer a game: effects, menus, questions and the end.

use std::sync::Arc;

use mlua::{Lua, LuaString, MultiValue, Table};

use super::{Api, highest_placeholder};
use crate::model::msg;
use crate::referee::Outcome;
use crate::script::explain::{expected, fault};
use crate::script::session::{Session, text};
use crate::script::state::{
    OpenQuestion, QuestionId, Reminder, RunningEffect, ScriptOffer, ScriptValue, Waiting,
};
use crate::script::usage::{NameUse, Site};

const MOST_OPTIONS: usize = 2_000;

impl Session {
    /// An effect that is yet to start.
    pub(super) fn frame(
        &mut self,
        effect: &Table,
        you: &Table,
        card: Option<&Table>,
        values: &MultiValue,
    ) -> mlua::Result<RunningEffect> {
        self.change(1)?;
        let effect = self.handles.effect(effect)?;
        let you = self.handles.player(you)?;
        let card = card.map(|card| self.piece(card)).transpose()?;
        Ok(RunningEffect {
            values: self.keep_all(values)?,
            ..RunningEffect::new(effect, you, card, self.rule)
        })
    }
}

fn run(
    session: &mut Session,
    _: &Lua,
    (effect, you, card, values): (Table, Table, Option<Table>, MultiValue),
) -> mlua::Result<()> {
    let frame = session.frame(&effect, &you, card.as_ref(), &values)?;
    session.asked.frames.push(frame);
    Ok(())
}

fn offer(
    session: &mut Session,
    lua: &Lua,
    (action, card, place): (Table, Option<Table>, Option<Table>),
) -> mlua::Result<()> {
    let offer = ScriptOffer {
        action: session.handles.action(&action)?,
        card: card.map(|card| session.piece(&card)).transpose()?,
        place: place.map(|place| session.handles.place(&place)).transpose()?,
    };
    let prepared = &session.bindings.prepared;
    if prepared.recorder.is_some() {
        let label = &prepared.manifest.actions[offer.action.0].label;
        if label.contains("{1}") && offer.card.is_none()
            || label.contains("{2}") && offer.place.is_none()
        {
            session.report(lua, || msg!("lint.label-lacks-value", label = label));
        }
    }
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
    lua: &Lua,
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
    session.check_question(lua, question, options.len() > 1 && most.or(least) != Some(0), &about);
    if least.zip(most).is_some_and(|(least, most)| least > most) {
        session.report(lua, || msg!("lint.least-over-most"));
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

impl Session {
    /// In a check, looks for a question and its answer being in the wrong steps.
    fn check_question(
        &mut self,
        lua: &Lua,
        question: QuestionId,
        is_a_choice: bool,
        about: &ScriptValue,
    ) {
        let prepared = Arc::clone(&self.bindings.prepared);
        if prepared.recorder.is_none() {
            return;
        }
        let question = &prepared.manifest.questions[question.0];
        if highest_placeholder(&question.prompt) > usize::from(*about != ScriptValue::Nil) {
            self.report(lua, || msg!("lint.prompt-lacks-value", prompt = &question.prompt));
        }
        if self.asked.reads_answer {
            self.check_early_answer(lua);
        }
        self.asked.question_site =
            (is_a_choice && !question.is_secret).then(|| Site::running(lua).into());
    }

    /// A step that asks may still read the answer to an earlier question.
    fn check_early_answer(&self, lua: &Lua) {
        if self.state.frames.last().is_some_and(|frame| !frame.has_asked) {
            self.report(lua, || msg!("lint.early-answer"));
        }
    }
}

fn answer(session: &mut Session, lua: &Lua, (): ()) -> mlua::Result<mlua::Value> {
    if session.asked.choice.is_some() {
        session.check_early_answer(lua);
    }
    session.asked.reads_answer = true;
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

/// With no winner, it is a draw. The first end stands.
fn win(
    session: &mut Session,
    lua: &Lua,
    (winner, rule): (Option<Table>, LuaString),
) -> mlua::Result<()> {
    let winner = winner.map(|winner| session.handles.player(&winner)).transpose()?;
    session.record(lua, NameUse::Ending, &rule);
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

    api.add("win", win)
}
