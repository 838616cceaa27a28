//! Each thread's Lua, which outlives games and holds nothing of them.

mod steps;
mod survey;

pub use survey::{Survey, survey};

use std::cell::{RefCell, RefMut};
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, Function};

use super::bindings::{self, LuaBindings};
use super::declare::{self, Declared, Loading};
use super::description::NO_RULE;
use super::handles::Handles;
use super::manifest::ScriptManifest;
use super::prepared::Prepared;
use super::sandbox::Sandbox;
use super::session::{Asked, GameCell, Session};
use super::state::{ScriptState, ScriptValue};
use super::{api, source};
use crate::model::{Catalogue, Error, Label, Result, Row, Scripts, Text, msg};
use crate::referee::{Log, Seat};
use crate::script::explain::explain;

thread_local! {
    static CURRENT: RefCell<Option<Interpreter>> = const { RefCell::new(None) };
}

pub struct Interpreter {
    scripts: Arc<Scripts>,
    pub manifest: Arc<ScriptManifest>,
    pub sandbox: Sandbox,
    pub declared: Rc<Declared>,
    pub game_cell: GameCell,
    /// They move into the first session.
    handles: Option<Handles>,
}

impl Interpreter {
    fn load(scripts: &Arc<Scripts>) -> Result<Self> {
        let explained = |error| explain(&error, None, None);
        let game_cell = GameCell::default();
        let sandbox = Sandbox::new().map_err(explained)?;
        api::define(&sandbox, &game_cell).map_err(explained)?;
        let Loading { declared, manifest, handles, .. } =
            declare::load(&sandbox, &source::files(scripts)?)?;
        Ok(Self {
            scripts: Arc::clone(scripts),
            manifest: manifest.into(),
            sandbox,
            declared: declared.into(),
            game_cell,
            handles: Some(handles),
        })
    }

    /// Lets the scripts see these decks, unless they already do.
    fn seat(&mut self, prepared: &Arc<Prepared>) -> Result<()> {
        if self
            .game_cell
            .borrow()
            .is_ok_and(|session| Arc::ptr_eq(&session.bindings.prepared, prepared))
        {
            return Ok(());
        }
        let handles =
            self.game_cell.0.take().map(|last| last.handles).or_else(|| self.handles.take());
        let mut handles = handles.ok_or_else(|| Error::from(msg!("script.too-early")))?;
        let bindings = LuaBindings::new(&self.sandbox, &self.declared, &mut handles, prepared)?;
        self.game_cell.0.replace(Some(Session {
            declared: Rc::clone(&self.declared),
            handles,
            bindings,
            state: ScriptState::new(prepared.any_table().clone(), Seat::A).into(),
            log: Log::silent(),
            may_change: false,
            rule: NO_RULE.into(),
            asked: Asked::default(),
            suspect: None,
            nesting: 0,
        }));
        Ok(())
    }

    pub fn session(&self) -> Result<RefMut<'_, Session>> {
        self.game_cell.borrow().map_err(|error| explain(&error, None, None))
    }

    /// Tells of an error with the card whose script was running.
    pub fn blame(&self, error: &mlua::Error, running: Option<&Function>) -> Error {
        let name = |session: RefMut<Session>| {
            session.state.table[session.suspect?].card.as_ref().map(|card| Text::from(&card.name))
        };
        explain(error, running, self.game_cell.borrow().ok().and_then(name))
    }
}

/// An interpreter that has failed is dropped, as it may be full.
fn with<T>(scripts: &Arc<Scripts>, work: impl FnOnce(&mut Interpreter) -> Result<T>) -> Result<T> {
    CURRENT.with_borrow_mut(|current| {
        current.take_if(|known| known.scripts != *scripts);
        let interpreter = match current {
            Some(known) => known,
            None => current.insert(Interpreter::load(scripts)?),
        };
        // The next comparison is then one of addresses.
        if !Arc::ptr_eq(&interpreter.scripts, scripts) {
            interpreter.scripts = Arc::clone(scripts);
        }
        let result = work(interpreter);
        current.take_if(|_| result.is_err());
        result
    })
}

/// Makes this thread load the scripts afresh when they are next needed.
pub fn forget() {
    CURRENT.take();
}

pub fn manifest(scripts: &Arc<Scripts>) -> Result<Arc<ScriptManifest>> {
    with(scripts, |interpreter| Ok(Arc::clone(&interpreter.manifest)))
}

/// The cards that lack values which the scripts need, with the names of those fields.
pub fn gaps(cards: &Catalogue, rows: &[Row]) -> Result<Vec<(Row, Vec<Label>)>> {
    let game = &cards.game;
    if game.scripts.is_empty() {
        return Ok(Vec::new());
    }
    let name =
        |id: &String| game.field(id).map_or_else(|| Label::new(id), |field| field.name.clone());
    with(&game.scripts, |interpreter| {
        let mut gaps = Vec::new();
        for &row in rows {
            let (_, lacking) =
                bindings::read(&interpreter.sandbox, &interpreter.declared, &cards.card(row))?;
            if !lacking.is_empty() {
                gaps.push((row, lacking.iter().map(name).collect()));
            }
        }
        Ok(gaps)
    })
}

/// Runs steps until somebody must choose, or the game is over.
pub fn advance(
    prepared: &Arc<Prepared>,
    state: &mut Arc<ScriptState>,
    log: &mut Log,
) -> Result<()> {
    with(&prepared.scripts, |interpreter| {
        interpreter.seat(prepared)?;
        interpreter
            .sandbox
            .set_logging(log.is_kept())
            .map_err(|error| explain(&error, None, None))?;
        let mut exchange = || -> Result<()> {
            let mut session = interpreter.session()?;
            std::mem::swap(&mut session.state, state);
            std::mem::swap(&mut session.log, log);
            Ok(())
        };
        exchange()?;
        interpreter.sandbox.renew_allowance();
        let ran = steps::run(interpreter);
        exchange()?;
        let printed = interpreter.sandbox.printed.take();
        match &prepared.recorder {
            // A bot plays many games in its head.
            _ if printed.is_empty() || !log.is_kept() => {}
            Some(recorder) => recorder.usage().print(printed),
            None => drop(writeln!(std::io::stderr(), "{}", printed.join("\n"))),
        }
        ran
    })
}

/// Whether this thread's last call into the scripts took far longer than a sound one.
pub fn has_laboured(prepared: &Prepared) -> bool {
    with(&prepared.scripts, |interpreter| Ok(interpreter.sandbox.has_laboured())).unwrap_or(true)
}

/// Calls one of the scripts' functions that only look, if they have it.
pub fn consult<R: FromLuaMulti, T>(
    prepared: &Arc<Prepared>,
    state: &Arc<ScriptState>,
    function: impl FnOnce(&Declared) -> Option<&Function>,
    arguments: &[ScriptValue],
    read: impl FnOnce(&Session, R) -> mlua::Result<T>,
) -> Result<Option<T>> {
    with(&prepared.scripts, |interpreter| {
        interpreter.seat(prepared)?;
        let Some(function) = function(&interpreter.declared) else { return Ok(None) };
        let mut session = interpreter.session()?;
        let spare = std::mem::replace(&mut session.state, Arc::clone(state));
        session.may_change = false;
        session.suspect = arguments.iter().find_map(ScriptValue::card);
        let arguments = session
            .note_presence()
            .and_then(|()| session.lend_all(&interpreter.sandbox.lua, arguments));
        drop(session);
        interpreter.sandbox.renew_allowance();
        let given = arguments.and_then(|arguments| function.call(arguments));
        let answer = given
            .and_then(|given| read(&*interpreter.game_cell.borrow()?, given))
            .map_err(|error| interpreter.blame(&error, Some(function)));
        // Or the game's next change would have to copy its state.
        interpreter.session()?.state = spare;
        answer.map(Some)
    })
}
