//! What there is once the scripts have loaded and have read every card.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Table, Value};

use super::Interpreter;
use crate::model::{Catalogue, Result};
use crate::script::bindings::read_through;
use crate::script::declare::{ScriptFields, fields_of};
use crate::script::explain::explain;
use crate::script::signatures::SIGNATURES;
use crate::script::source;
use crate::script::usage::{NameUsage, NameUse, Site};

#[derive(Default)]
pub struct Survey {
    /// With the members of the libraries, as in `math.max`.
    pub globals: BTreeSet<String>,
    /// The names of ours that the pack has given to something of its own.
    pub replaced: BTreeSet<String>,
    /// Those that are not false on some card, token or lasting effect.
    pub fields: BTreeSet<String>,
    /// Each different set of them that one card has.
    pub kinds: BTreeSet<BTreeSet<String>>,
    /// Where `read` asks for each printed value.
    pub printed_reads: BTreeSet<(Site, String)>,
    pub usage: NameUsage,
}

impl Survey {
    fn add_fields(&mut self, fields: &ScriptFields) {
        let had = fields.iter().filter(|(_, value)| **value != Value::Boolean(false));
        let had: BTreeSet<_> = had.map(|(name, _)| name.clone()).collect();
        self.fields.extend(had.clone());
        self.kinds.insert(had);
    }

    fn add_globals(&mut self, world: &Table) -> mlua::Result<()> {
        for (name, value) in fields_of(world)? {
            if let ("math" | "string" | "table", Value::Table(library)) = (name.as_str(), value) {
                self.globals.extend(
                    fields_of(&library)?.into_keys().map(|member| format!("{name}.{member}")),
                );
            }
            self.globals.insert(name);
        }
        Ok(())
    }
}

pub fn survey(cards: &Catalogue) -> Result<Survey> {
    let scripts = &cards.game.scripts;
    let Interpreter { sandbox, declared, .. } = Interpreter::load(scripts)?;
    let lua = &sandbox.lua;
    let mut survey = Survey::default();
    survey.add_globals(&sandbox.world).map_err(|error| explain(&error, None, None))?;
    for file in source::files(scripts)?.iter() {
        let written = file.outline.global_writes.iter().map(|global| global.name.clone());
        survey.replaced.extend(written.filter(|name| SIGNATURES.contains_key(name.as_str())));
    }
    for fields in declared.cards.values().chain(&declared.lastings).chain(&declared.tokens) {
        survey.add_fields(fields);
    }
    let reads = Rc::<RefCell<BTreeSet<_>>>::default();
    let recording = |printed: Table| {
        let reads = Rc::clone(&reads);
        let recorded = lua.create_table()?;
        let get = lua.create_function(move |lua, (_, id): (Value, Value)| {
            reads
                .borrow_mut()
                .extend(id.as_string().map(|id| (Site::running(lua), id.to_string_lossy())));
            printed.raw_get::<Value>(id)
        })?;
        recorded.set_metatable(Some(lua.create_table_from([("__index", get)])?))?;
        Ok(recorded)
    };
    for row in cards.rows() {
        // A card that makes `read` fail is reported if a deck could have it.
        let card = cards.card(row);
        if let Ok((mut fields, _)) = read_through(&sandbox, &declared, &card, Ok) {
            fields.extend(
                declared
                    .cards
                    .get(cards.folded_name(row))
                    .map(|own| ScriptFields::clone(own))
                    .unwrap_or_default(),
            );
            survey.add_fields(&fields);
        }
        survey.usage.print(sandbox.printed.take());
        // `pairs` finds nothing in the table that records, so this reading counts for nothing else.
        drop(read_through(&sandbox, &declared, &card, recording));
        sandbox.printed.take();
    }
    survey.printed_reads = reads.take();
    for (site, id) in &survey.printed_reads {
        survey.usage.note(NameUse::PrintedField, id, || site.clone());
    }
    Ok(survey)
}
