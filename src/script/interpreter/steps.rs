//! Running effects, a step at a time.
//!
//! No Lua call is ever suspended. A step that asks simply returns; the question waits in the state,
//! and the next step reads the answer. So a game can be cloned at any choice.

use std::sync::Arc;

use mlua::{Function, Lua, MultiValue};

use super::Interpreter;
use crate::model::{Result, msg};
use crate::referee::{Id, Seat};
use crate::script::description::NO_RULE;
use crate::script::explain::fault;
use crate::script::handles::ZoneHandle;
use crate::script::session::{Asked, Session};
use crate::script::state::{EffectId, RunningEffect, ScriptOffer, ScriptValue, Waiting};
use crate::script::usage::Site;
use crate::table::{PieceId, ZoneId};

const MOST_FRAMES: usize = 1_000;

impl RunningEffect {
    pub fn new(effect: EffectId, you: Seat, card: Option<PieceId>, rule: Id) -> Self {
        Self {
            effect,
            step: 0,
            you,
            card,
            is_trigger: false,
            rule,
            values: Vec::new(),
            answer: Vec::new(),
            has_asked: false,
            phase: None,
            announced: None,
            unread_question: None,
        }
    }
}

pub fn run(interpreter: &Interpreter) -> Result<()> {
    let lua = &interpreter.sandbox.lua;
    let game_cell = &interpreter.game_cell;
    let mut running = None;
    let mut steps = || {
        game_cell.borrow()?.note_presence()?;
        loop {
            let Some((step, arguments)) = game_cell.borrow()?.next_step(lua)? else {
                return Ok(());
            };
            let kept = running.insert(step).call(arguments)?;
            let emptied = std::mem::take(&mut game_cell.borrow()?.asked.emptied);
            for zone in emptied {
                let arguments = game_cell.borrow()?.emptied(zone);
                if let Some((told, arguments)) =
                    interpreter.declared.emptied.as_ref().zip(arguments)
                {
                    told.call::<()>(arguments)?;
                }
            }
            game_cell.borrow()?.finish_step(&kept)?;
        }
    };
    steps().map_err(|error| interpreter.blame(&error, running.as_ref()))
}

impl Session {
    /// The step to call, with its arguments. Turns begin whenever there is nothing left to do.
    fn next_step(&mut self, lua: &Lua) -> mlua::Result<Option<(Function, MultiValue)>> {
        while matches!(self.state.waiting, Waiting::Nothing) {
            let turn = self.bindings.prepared.manifest.turn;
            self.spend(1)?;
            let state = Arc::make_mut(&mut self.state);
            let Some(frame) = state.frames.last() else {
                state.begin_turn();
                let you = state.active();
                state
                    .frames
                    .extend(turn.map(|turn| RunningEffect::new(turn, you, None, NO_RULE.into())));
                self.note_presence()?;
                continue;
            };
            let is_void = frame.is_trigger
                && frame.step == 0
                && !state.in_force().any(|(piece, _)| Some(piece) == frame.card);
            let Some(step) =
                self.declared.effects[frame.effect.0].get(frame.step).filter(|_| !is_void)
            else {
                self.end_frame();
                continue;
            };
            self.rule = step.rule.unwrap_or(frame.rule);
            self.suspect = frame.card;
            self.may_change = true;
            self.asked = Asked::default();
            let who = [
                ScriptValue::Player(frame.you),
                frame.card.map_or(ScriptValue::Nil, ScriptValue::Card),
            ];
            let function = step.function.clone();
            let values = frame.values.clone();
            if let Some(announced) =
                state.frames.last_mut().and_then(|frame| frame.announced.as_mut())
            {
                announced.is_on_stack = true;
            }
            return Ok(Some((function, self.lend_all(lua, who.iter().chain(&values))?)));
        }
        Ok(None)
    }

    /// What it held on the stack then takes effect.
    fn end_frame(&mut self) {
        let frames = &mut Arc::make_mut(&mut self.state).frames;
        let Some(frame) = frames.pop() else { return };
        frames.extend(frame.announced.map(|announced| announced.effect));
        self.report_unread(frame.unread_question);
    }

    fn report_unread(&self, question: Option<Box<Site>>) {
        if let Some((recorder, site)) = self.bindings.prepared.recorder.as_ref().zip(question) {
            recorder.report(*site, msg!("lint.unread-answer"));
        }
    }

    /// A zone and its player, if it is still empty and the game goes on.
    fn emptied(&self, zone: ZoneId) -> Option<(mlua::Table, Option<mlua::Table>)> {
        let table = &self.state.table;
        let is_over = matches!(self.state.waiting, Waiting::Over(_));
        let place = self.bindings.zone(ZoneHandle::whole(zone))?;
        let owner = Seat::BOTH.into_iter().find(|&seat| table[zone].seat == Some(seat.into()));
        (table[zone].pieces.is_empty() && !is_over)
            .then(|| (place.clone(), owner.map(|seat| self.player(seat))))
    }

    fn finish_step(&mut self, kept: &MultiValue) -> mlua::Result<()> {
        let Asked {
            frames,
            mut offers,
            choice,
            prompt,
            phase,
            reads_answer,
            question_site,
            stops,
            has_changed,
            ..
        } = std::mem::take(&mut self.asked);
        let kept = self.keep_all(kept)?;
        let prepared = &self.bindings.prepared;
        let state = Arc::make_mut(&mut self.state);
        let Waiting::Nothing = &state.waiting else {
            return Ok(());
        };
        let Some(frame) = state.frames.last_mut() else {
            return Ok(());
        };
        frame.phase = phase.or(frame.phase.take());
        frame.unread_question.take_if(|_| reads_answer || stops);
        if let Some(responses) = prepared.manifest.responses.filter(|_| frame.announced.is_some()) {
            offers.insert(0, ScriptOffer { action: responses.pass, card: None, place: None });
        }
        if !offers.is_empty() {
            // It runs again after each action, and in a bot's imagination.
            if has_changed {
                return Err(fault(msg!("script.menu-changes")));
            }
            let ends = |offer: &ScriptOffer| prepared.manifest.actions[offer.action.0].ends;
            if prepared.goldfish && frame.you == Seat::B && offers.iter().any(ends) {
                offers.retain(ends);
            }
            frame.rule = self.rule;
            state.waiting = Waiting::Menu(frame.you, offers);
            state.prompt = prompt;
            return Ok(());
        }
        let length = self.declared.effects[frame.effect.0].len();
        frame.step = if stops { length } else { frame.step + 1 };
        if !kept.is_empty() {
            frame.values = kept;
        }
        if let Some(choice) = choice {
            frame.has_asked = true;
            let unread = std::mem::replace(&mut frame.unread_question, question_site);
            state.waiting = Waiting::Choice(choice);
            self.report_unread(unread);
        } else if frame.step == length {
            // An effect that ends by running itself again does not pile up.
            self.end_frame();
        }
        let state = Arc::make_mut(&mut self.state);
        state.frames.extend(frames.into_iter().rev());
        if state.frames.len() > MOST_FRAMES { Err(fault(msg!("script.loops"))) } else { Ok(()) }
    }
}
