//! A pack's Lua files as text: what they mention, and the guards that keep state out of their locals.

mod guards;
mod walk;

use std::sync::{Arc, Mutex, PoisonError};

use full_moon::LuaVersion;
use mlua::Lua;
use mlua::chunk::ChunkMode;

use super::explain::explain;
use crate::model::{Error, Result, Scripts, Text};

/// A word in a file, with its line.
#[derive(Debug, Clone)]
pub struct Mention {
    pub name: String,
    pub line: usize,
}

/// A call of a global function.
#[derive(Debug)]
pub struct GlobalCall {
    pub function: Mention,
    /// For each argument, the strings that it may be, where they are written out.
    pub arguments: Vec<Option<Vec<Mention>>>,
    /// The last argument may stand for any number.
    pub is_open: bool,
}

/// `has.shade`, or `card["bite"]`.
#[derive(Debug)]
pub struct FieldRead {
    pub field: Mention,
    /// The global or the field that comes before it. A method's is `string`.
    pub of: Option<String>,
}

/// All that one file mentions.
#[derive(Debug, Default)]
pub struct SourceOutline {
    pub calls: Vec<GlobalCall>,
    pub global_reads: Vec<Mention>,
    pub global_writes: Vec<Mention>,
    pub field_reads: Vec<FieldRead>,
    pub field_writes: Vec<Mention>,
    pub strings: Vec<Mention>,
    /// Strings that are joined to something by `..`.
    pub affixes: Vec<String>,
    /// Strings that something is compared with.
    pub compared: Vec<Mention>,
    /// Functions whose results are taken as true or false.
    pub conditions: Vec<Mention>,
    /// Locals that hold what a global function made and are never read, with that function's name.
    /// That of a local function is `function`.
    pub unread: Vec<(Mention, String)>,
}

pub struct SourceFile {
    pub name: String,
    /// With the same lines as the original. It takes the sandbox's guard as its argument.
    pub guarded: String,
    pub outline: SourceOutline,
}

impl SourceFile {
    fn read(name: &str, source: &str) -> Result<Self> {
        // Lua words its errors best, and refuses nesting that is too deep to parse.
        let lua = Lua::new();
        let chunk = lua.load(source).set_name(format!("={name}")).set_mode(ChunkMode::Text);
        chunk.into_function().map_err(|error| explain(&error, None, None))?;
        let ast = full_moon::parse_fallible(source, LuaVersion::lua54()).into_result().map_err(
            |errors| {
                let causes =
                    Text::list(errors.first().map(|error| error.error_message().into_owned()));
                Error::from(causes)
                    .in_file(name)
                    .on_line(errors.first().map_or(1, |error| error.range().0.line()))
            },
        )?;
        let (outline, captured) = walk::walk(&ast);
        Ok(Self { name: name.into(), guarded: guards::insert(source, &captured), outline })
    }
}

/// The Lua files, in the order in which they run.
pub fn files(scripts: &Arc<Scripts>) -> Result<Arc<[SourceFile]>> {
    type ParsedScripts = (Arc<Scripts>, Arc<[SourceFile]>);
    /// Every thread loads the same scripts.
    static LAST: Mutex<Option<ParsedScripts>> = Mutex::new(None);

    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, files)) = last().as_ref().filter(|(known, _)| known == scripts) {
        return Ok(Arc::clone(files));
    }
    let files = parse_on_a_deep_stack(scripts)?;
    *last() = Some((Arc::clone(scripts), Arc::clone(&files)));
    Ok(files)
}

/// `1+1+…` is a tree as deep as it is long.
fn parse_on_a_deep_stack(scripts: &Scripts) -> Result<Arc<[SourceFile]>> {
    let longest = scripts.values().map(String::len).max().unwrap_or(0);
    let sources = scripts.iter().filter(|(name, _)| name.ends_with(".lua"));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size((64 << 20) + 256 * longest);
        let parsing = thread
            .spawn_scoped(scope, || {
                sources.map(|(name, source)| SourceFile::read(name, source)).collect()
            })
            .map_err(|cause| Text::from(cause.to_string()))?;
        parsing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
