//! Loading a pack's scripts, which declare its game, cards, effects, actions and questions.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Either, FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value, Variadic};

use super::handles::{Handle, Handles, ZoneHandle, expected};
use super::manifest::{ScriptAction, ScriptLesson, ScriptManifest, ScriptQuestion};
use super::sandbox::{Sandbox, explain, fault};
use super::state::{ActionId, EffectId, LastingId, QuestionId};
use crate::model::{Card, Result, Scripts, bail, fold, msg};
use crate::referee::Id;
use crate::table::ZoneId;

/// Of declarations, and of steps in all.
const MOST: usize = 60_000;
const DEEPEST: usize = 32;

pub type ScriptFields = BTreeMap<String, Value>;
/// A card's fields from its printed values, and the ids of those that it lacks.
pub type FieldReading = (ScriptFields, Vec<String>);

#[derive(Clone)]
pub struct StepFunction {
    pub function: Function,
    /// That of the frame, if not given.
    pub rule: Option<Id>,
}

/// The Lua side of the declarations.
#[derive(Default)]
pub struct Declared {
    pub effects: Vec<Vec<StepFunction>>,
    pub action_ratings: Vec<Option<Function>>,
    pub action_details: Vec<Option<Function>>,
    pub question_ratings: Vec<Option<Function>>,
    pub lastings: Vec<Rc<ScriptFields>>,
    /// By folded name.
    pub cards: BTreeMap<String, Rc<ScriptFields>>,
    pub read: Option<Function>,
    /// What `read` has made of each name, since a tuner seats the same cards again and again.
    pub readings: RefCell<BTreeMap<String, (Card, FieldReading)>>,
    pub emptied: Option<Function>,
    pub standing: Option<Function>,
    pub score: Option<Function>,
    pub caption: Option<Function>,
    pub refuse: Option<Function>,
    pub row: Option<Function>,
    pub life: Option<Function>,
}

pub struct Loading {
    pub declared: Declared,
    pub manifest: ScriptManifest,
    pub handles: Handles,
    count: usize,
}

/// Those with names, of a table that may be frozen.
pub fn fields_of(table: &Table) -> mlua::Result<ScriptFields> {
    let inner = table.metatable().map(|frozen| frozen.raw_get::<Table>("__index")).transpose()?;
    let mut fields = ScriptFields::new();
    inner.as_ref().unwrap_or(table).for_each(|name: Value, value| {
        if let Value::String(name) = name {
            fields.insert(name.to_str()?.to_owned(), value);
        }
        Ok(())
    })?;
    Ok(fields)
}

/// A misspelt name would otherwise do nothing, silently.
fn require_only(table: &Table, known: &[&str]) -> mlua::Result<()> {
    match fields_of(table)?.into_keys().find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(fault(msg!("script.no-field", name = name, known = known.join(", ")))),
        None => Ok(()),
    }
}

fn read_lesson(lesson: &Table) -> mlua::Result<ScriptLesson> {
    require_only(lesson, &["decks", "seed", "points"])?;
    Ok(ScriptLesson {
        decks: lesson.get("decks")?,
        seed: lesson.get("seed")?,
        points: lesson.get("points")?,
    })
}

impl Loading {
    fn count_one(&mut self) -> mlua::Result<()> {
        self.count += 1;
        if self.count > MOST { Err(fault(msg!("script.too-much"))) } else { Ok(()) }
    }

    /// Flattens steps, effects and lists of them. A string is the rule of those after it.
    fn gather(
        &mut self,
        parts: Vec<Value>,
        mut rule: Option<Id>,
        depth: usize,
    ) -> mlua::Result<Vec<StepFunction>> {
        let mut steps = Vec::new();
        for part in parts {
            let more = match part {
                Value::String(id) => {
                    rule = Some(Id::from(&*id.to_str()?));
                    Vec::new()
                }
                Value::Function(function) => vec![StepFunction { function, rule: None }],
                Value::Table(list) if depth < DEEPEST => match self.handles.get(&list) {
                    Some(Handle::Effect(id)) => self.declared.effects[id.0].clone(),
                    Some(_) => return Err(expected(msg!("script.a-step"))),
                    None => {
                        let parts = list.sequence_values().collect::<mlua::Result<_>>()?;
                        self.gather(parts, None, depth + 1)?
                    }
                },
                _ => return Err(expected(msg!("script.a-step"))),
            };
            for step in more {
                self.count_one()?;
                steps.push(StepFunction { rule: step.rule.or(rule), ..step });
            }
        }
        Ok(steps)
    }

    fn add_effect(&mut self, parts: Vec<Value>) -> mlua::Result<EffectId> {
        let steps = self.gather(parts, None, 0)?;
        self.declared.effects.push(steps);
        Ok(EffectId(self.declared.effects.len() - 1))
    }

    fn effect(&mut self, lua: &Lua, parts: Variadic<Value>) -> mlua::Result<Table> {
        let id = self.add_effect(parts.into())?;
        self.handles.make_bare(lua, Handle::Effect(id))
    }

    fn action(&mut self, lua: &Lua, parts: Table) -> mlua::Result<Table> {
        require_only(&parts, &["label", "ends", "rate", "details"])?;
        let effect = self.add_effect(vec![Value::Table(parts.clone())])?;
        let label = parts.get("label")?;
        let ends = parts.get("ends")?;
        self.declared.action_ratings.push(parts.get("rate")?);
        self.declared.action_details.push(parts.get("details")?);
        self.manifest.actions.push(ScriptAction { label, effect, ends });
        self.handles.make_bare(lua, Handle::Action(ActionId(self.manifest.actions.len() - 1)))
    }

    fn question(&mut self, lua: &Lua, parts: Table) -> mlua::Result<Table> {
        require_only(&parts, &["prompt", "secret", "ordered", "rate"])?;
        let prompt = parts.get("prompt")?;
        let is_secret = parts.get("secret")?;
        self.declared.question_ratings.push(parts.get("rate")?);
        self.manifest.questions.push(ScriptQuestion {
            prompt,
            is_secret,
            is_ordered: parts.get("ordered")?,
        });
        let id = QuestionId(self.manifest.questions.len() - 1);
        self.handles.make_bare(lua, Handle::Question(id))
    }

    fn lasting(&mut self, lua: &Lua, fields: Table) -> mlua::Result<Table> {
        self.declared.lastings.push(fields_of(&fields)?.into());
        self.handles.make_bare(lua, Handle::Lasting(LastingId(self.declared.lastings.len() - 1)))
    }

    fn card(
        &mut self,
        _: &Lua,
        (names, fields): (Either<Vec<String>, String>, Table),
    ) -> mlua::Result<()> {
        let fields = Rc::new(fields_of(&fields)?);
        for name in names.either(|names| names, |name| vec![name]) {
            self.count_one()?;
            if self.declared.cards.insert(fold(&name), Rc::clone(&fields)).is_some() {
                return Err(fault(msg!("script.declared-twice", card = name)));
            }
            self.manifest.cards.insert(fold(&name));
        }
        Ok(())
    }

    fn game(&mut self, _: &Lua, game: Table) -> mlua::Result<()> {
        let declared = &mut self.declared;
        let manifest = &mut self.manifest;
        let functions = [
            ("read", &mut declared.read),
            ("emptied", &mut declared.emptied),
            ("standing", &mut declared.standing),
            ("score", &mut declared.score),
            ("caption", &mut declared.caption),
            ("refuse", &mut declared.refuse),
            ("row", &mut declared.row),
            ("life", &mut declared.life),
        ];
        let mut known = vec![
            "turn", "setup", "endings", "options", "plain", "staples", "rows", "phases", "lesson",
        ];
        for (name, function) in functions {
            *function = game.get(name)?;
            known.push(name);
        }
        require_only(&game, &known)?;
        let effect = |name| {
            game.get::<Option<Table>>(name)?.map(|made| self.handles.effect(&made)).transpose()
        };
        manifest.turn = effect("turn")?;
        manifest.setup = effect("setup")?;
        manifest.plain = game.get("plain")?;
        manifest.staples = game.get::<Option<_>>("staples")?.unwrap_or_default();
        manifest.rows = game.get::<Option<_>>("rows")?.unwrap_or_default();
        manifest.phases = game.get::<Option<_>>("phases")?.unwrap_or_default();
        manifest.lesson =
            game.get::<Option<Table>>("lesson")?.map(|lesson| read_lesson(&lesson)).transpose()?;
        let endings: Option<BTreeMap<String, String>> = game.get("endings")?;
        let endings = endings.into_iter().flatten();
        manifest.endings = endings.map(|(rule, how)| (rule.as_str().into(), how)).collect();
        let options: Option<Vec<Vec<[String; 2]>>> = game.get("options")?;
        let paired = |parts: Vec<[String; 2]>| parts.into_iter().map(Into::into).collect();
        manifest.options = options.into_iter().flatten().map(paired).collect();
        Ok(())
    }

    fn japanese(&mut self, _: &Lua, words: BTreeMap<String, String>) -> mlua::Result<()> {
        self.manifest.japanese.extend(words);
        Ok(())
    }
}

/// Declarations are possible only until the last file has run.
type DeclarationsOpen = Rc<RefCell<Option<Loading>>>;

fn define<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
    sandbox: &Sandbox,
    open: &DeclarationsOpen,
    name: &'static str,
    method: fn(&mut Loading, &Lua, A) -> mlua::Result<R>,
) -> mlua::Result<()> {
    let open = Rc::clone(open);
    let function = sandbox.lua.create_function(move |lua, arguments| {
        let mut open = open.borrow_mut();
        let loading =
            open.as_mut().ok_or_else(|| fault(msg!("script.too-late", function = name)))?;
        loading.count_one()?;
        method(loading, lua, arguments)
    })?;
    sandbox.world.raw_set(name, function)
}

fn run_files(sandbox: &Sandbox, open: &DeclarationsOpen, scripts: &Scripts) -> mlua::Result<()> {
    define(sandbox, open, "effect", Loading::effect)?;
    define(sandbox, open, "action", Loading::action)?;
    define(sandbox, open, "question", Loading::question)?;
    define(sandbox, open, "lasting", Loading::lasting)?;
    define(sandbox, open, "card", Loading::card)?;
    define(sandbox, open, "game", Loading::game)?;
    define(sandbox, open, "japanese", Loading::japanese)?;
    sandbox.run_file("common", include_str!("common.lua"))?;
    let sources = scripts.iter().filter(|(name, _)| name.ends_with(".lua"));
    for (name, source) in sources {
        sandbox.run_file(name, source)?;
    }
    Ok(())
}

/// Runs the files in the order of their names, and then freezes all that they have made.
pub fn load(sandbox: &Sandbox, scripts: &Scripts) -> Result<Loading> {
    let explained = |error| explain(&error, None, None);
    let mut handles = Handles::new(sandbox.refuse_writing.clone());
    let play = Handle::Place(ZoneHandle { zone: ZoneId::PLAY, owner: None });
    let play = handles.make_bare(&sandbox.lua, play).map_err(explained)?;
    sandbox.world.raw_set("PLAY", play).map_err(explained)?;

    let (declared, manifest) = Default::default();
    let open = Rc::new(RefCell::new(Some(Loading { declared, manifest, handles, count: 0 })));
    run_files(sandbox, &open, scripts).map_err(explained)?;
    let Some(loaded) = open.take().filter(|loaded| loaded.manifest.turn.is_some()) else {
        bail!("script.no-game");
    };
    sandbox.renew_allowance();
    let Declared { cards, lastings, .. } = &loaded.declared;
    let fields = cards.values().chain(lastings).flat_map(|fields| fields.values());
    for table in fields.filter_map(Value::as_table).chain([&sandbox.world]) {
        sandbox.freeze.call::<()>(table).map_err(explained)?;
    }
    Ok(loaded)
}
