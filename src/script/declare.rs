//! Loading a pack's scripts, which declare its game, cards, effects, actions and questions.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Either, FromLua, FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value, Variadic};

use super::explain::{cause_of, expected, explain, fault};
use super::handles::{Handle, Handles, ZoneHandle};
use super::manifest::{Responses, ScriptAction, ScriptManifest, ScriptQuestion, ScriptToken};
use super::sandbox::Sandbox;
use super::source::SourceFile;
use super::state::{ActionId, EffectId, LastingId, QuestionId, TokenId};
use super::usage::{NameUse, Site};
use crate::model::{Card, Result, bail, fold, msg};
use crate::referee::Id;

/// Of declarations, and of steps in all.
const MOST: usize = 60_000;
const DEEPEST: usize = 32;
const PASS: [&str; 2] = ["Pass", "パス"];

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
    pub tokens: Vec<Rc<ScriptFields>>,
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
    /// These two are our own, whatever a pack has done with their names.
    pub total: Option<Function>,
    pub value_of: Option<Function>,
}

pub struct Loading {
    pub declared: Declared,
    pub manifest: ScriptManifest,
    pub handles: Handles,
    pub(super) respond: Option<Function>,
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
pub(super) fn require_only(table: &Table, known: &[&str]) -> mlua::Result<()> {
    match fields_of(table)?.into_keys().find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(fault(msg!("script.no-field", name = name, known = known.join(", ")))),
        None => Ok(()),
    }
}

/// The items of a list that may be frozen.
pub fn items_of<T: FromLua>(list: &Table) -> mlua::Result<Vec<T>> {
    (1..=list.len()?).map(|at| list.get(at)).collect()
}

/// One part of a declaration. If it is of the wrong type, the error names it.
pub(super) fn part<T: FromLua>(parts: &Table, name: &str) -> mlua::Result<T> {
    parts
        .get(name)
        .map_err(|error| fault(msg!("script.in-part", name = name, cause = cause_of(&error))))
}

impl Loading {
    fn count_one(&mut self) -> mlua::Result<()> {
        self.count += 1;
        if self.count > MOST { Err(fault(msg!("script.too-much"))) } else { Ok(()) }
    }

    /// Flattens steps, effects and lists of them. A string is the rule of those after it.
    fn gather(
        &mut self,
        lua: &Lua,
        parts: Vec<Value>,
        mut rule: Option<Id>,
        depth: usize,
    ) -> mlua::Result<Vec<StepFunction>> {
        let mut steps = Vec::new();
        for part in parts {
            let more = match part {
                Value::String(id) => {
                    self.manifest.usage.note(NameUse::Rule, &id.to_str()?, || Site::running(lua));
                    rule = Some(Id::from(&*id.to_str()?));
                    Vec::new()
                }
                Value::Function(function) => vec![StepFunction { function, rule: None }],
                Value::Table(list) if depth < DEEPEST => match self.handles.get(&list) {
                    Some(Handle::Effect(id)) => self.declared.effects[id.0].clone(),
                    Some(_) => return Err(expected(msg!("script.a-step"))),
                    None => {
                        let parts: Vec<_> = list.sequence_values().collect::<mlua::Result<_>>()?;
                        // A step that is nil would hide those after it.
                        if list
                            .pairs::<Value, Value>()
                            .flatten()
                            .filter(|(key, _)| key.is_integer())
                            .count()
                            > parts.len()
                        {
                            return Err(expected(msg!("script.a-step")));
                        }
                        self.gather(lua, parts, None, depth + 1)?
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

    fn add_effect(&mut self, lua: &Lua, parts: Vec<Value>) -> mlua::Result<EffectId> {
        let steps = self.gather(lua, parts, None, 0)?;
        self.declared.effects.push(steps);
        Ok(EffectId(self.declared.effects.len() - 1))
    }

    fn effect(&mut self, lua: &Lua, parts: Variadic<Value>) -> mlua::Result<Table> {
        let id = self.add_effect(lua, parts.into())?;
        self.handles.make_bare(lua, Handle::Effect(id))
    }

    fn action(&mut self, lua: &Lua, parts: Table) -> mlua::Result<Table> {
        require_only(&parts, &["label", "ends", "rate", "details"])?;
        let effect = self.add_effect(lua, vec![Value::Table(parts.clone())])?;
        let label = part(&parts, "label")?;
        let ends = part(&parts, "ends")?;
        self.declared.action_ratings.push(part(&parts, "rate")?);
        self.declared.action_details.push(part(&parts, "details")?);
        self.manifest.actions.push(ScriptAction { label, effect, ends });
        self.handles.make_bare(lua, Handle::Action(ActionId(self.manifest.actions.len() - 1)))
    }

    fn question(&mut self, lua: &Lua, parts: Table) -> mlua::Result<Table> {
        require_only(&parts, &["prompt", "secret", "ordered", "rate"])?;
        let prompt = part(&parts, "prompt")?;
        let is_secret = part(&parts, "secret")?;
        self.declared.question_ratings.push(part(&parts, "rate")?);
        self.manifest.questions.push(ScriptQuestion {
            prompt,
            is_secret,
            is_ordered: part(&parts, "ordered")?,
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
        lua: &Lua,
        (names, fields): (Either<Vec<String>, String>, Table),
    ) -> mlua::Result<()> {
        let fields = Rc::new(fields_of(&fields)?);
        let names = names.either(|names| names, |name| vec![name]);
        self.manifest.named_cards.push((names.clone(), Site::running(lua)));
        for name in names {
            self.count_one()?;
            if self.declared.cards.insert(fold(&name), Rc::clone(&fields)).is_some() {
                return Err(fault(msg!("script.declared-twice", card = name)));
            }
            self.manifest.cards.insert(fold(&name));
        }
        Ok(())
    }

    fn token(&mut self, lua: &Lua, (name, fields): (String, Table)) -> mlua::Result<Table> {
        let text = part::<Option<_>>(&fields, "text")?.unwrap_or_default();
        self.manifest.tokens.push(ScriptToken { name, text });
        self.declared.tokens.push(fields_of(&fields)?.into());
        self.handles.make_bare(lua, Handle::Token(TokenId(self.declared.tokens.len() - 1)))
    }

    /// Its number follows those of the pack's own actions, which replays name.
    fn add_responses(&mut self, lua: &Lua) -> mlua::Result<()> {
        let Some(respond) = self.respond.take() else { return Ok(()) };
        let menu = self.add_effect(lua, vec![Value::Function(respond)])?;
        let parts = lua.create_table_from([("label", PASS[0])])?;
        parts.raw_set("ends", true)?;
        self.action(lua, parts)?;
        self.manifest.japanese.entry(PASS[0].into()).or_insert(PASS[1].into());
        self.manifest.responses =
            Some(Responses { menu, pass: ActionId(self.manifest.actions.len() - 1) });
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

fn run_files(sandbox: &Sandbox, open: &DeclarationsOpen, files: &[SourceFile]) -> mlua::Result<()> {
    define(sandbox, open, "effect", Loading::effect)?;
    define(sandbox, open, "action", Loading::action)?;
    define(sandbox, open, "question", Loading::question)?;
    define(sandbox, open, "lasting", Loading::lasting)?;
    define(sandbox, open, "token", Loading::token)?;
    define(sandbox, open, "card", Loading::card)?;
    define(sandbox, open, "game", Loading::game)?;
    define(sandbox, open, "japanese", Loading::japanese)?;
    sandbox.run_file("common", include_str!("common.lua"))?;
    sandbox.making_closures(|| {
        files.iter().try_for_each(|file| sandbox.run_file(&file.name, &file.guarded))
    })
}

/// Runs the files in the order of their names, and then freezes all that they have made.
pub fn load(sandbox: &Sandbox, files: &[SourceFile]) -> Result<Loading> {
    let explained = |error| explain(&error, None, None);
    let mut handles = Handles::new(sandbox.refuse_writing.clone());
    let play = Handle::Zone(ZoneHandle::PLAY);
    let play = handles.make_bare(&sandbox.lua, play).map_err(explained)?;
    sandbox.world.raw_set("PLAY", play).map_err(explained)?;

    let ours = |name| sandbox.world.raw_get(name).map_err(explained);
    let declared =
        Declared { total: ours("total")?, value_of: ours("value_of")?, ..Declared::default() };
    let manifest = ScriptManifest::default();
    let open = Rc::new(RefCell::new(Some(Loading {
        declared,
        manifest,
        handles,
        respond: None,
        count: 0,
    })));
    run_files(sandbox, &open, files).map_err(explained)?;
    let Some(mut loaded) = open.take().filter(|loaded| loaded.manifest.turn.is_some()) else {
        bail!("script.no-game");
    };
    sandbox.renew_allowance();
    loaded.add_responses(&sandbox.lua).map_err(explained)?;
    let Declared { cards, lastings, tokens, .. } = &loaded.declared;
    let fields = cards.values().chain(lastings).chain(tokens).flat_map(|fields| fields.values());
    for table in fields.filter_map(Value::as_table).chain([&sandbox.world]) {
        sandbox.freeze.call::<()>(table).map_err(explained)?;
    }
    Ok(loaded)
}
