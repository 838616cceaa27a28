//! `player.has`: which fields have a say for each player just now.
//!
//! Rules ask about far more than is ever in force. Reading a Lua table costs a tenth of a call into
//! Rust, so the answers are kept in one, and only those that change are written.

use std::collections::BTreeMap;

use mlua::{Lua, LuaString, Table, Value};

use super::declare::ScriptFields;
use super::state::ScriptState;
use crate::referee::Seat;

/// A bit for each name.
type Bits = Vec<u64>;

pub struct ActiveFields {
    pub tables: [Table; 2],
    names: Vec<LuaString>,
    /// For each line and then each lasting, what it gives its owner and what it gives the other.
    given: Vec<[Bits; 2]>,
    first_lasting: usize,
    written: [Bits; 2],
    wanted: [Bits; 2],
}

/// The name under which a field is asked for, and whether it speaks for the owner and for the other.
pub fn audience(field: &str) -> (&str, [bool; 2]) {
    match (field.strip_prefix("their_"), field.strip_prefix("all_")) {
        (Some(name), _) => (name, [false, true]),
        (_, Some(name)) => (name, [true, true]),
        _ => (field, [true, false]),
    }
}

impl ActiveFields {
    pub fn new<'a>(
        lua: &Lua,
        lines: Vec<&'a ScriptFields>,
        lastings: impl Iterator<Item = &'a ScriptFields>,
    ) -> mlua::Result<Self> {
        let first_lasting = lines.len();
        let mut numbers = BTreeMap::new();
        let mut given = Vec::new();
        for fields in lines.into_iter().chain(lastings) {
            let mut bits = [Bits::new(), Bits::new()];
            for (field, _) in fields.iter().filter(|(_, value)| **value != Value::Boolean(false)) {
                let (name, hearers) = audience(field);
                let next = numbers.len();
                let number = *numbers.entry(name).or_insert(next);
                for (bits, _) in bits.iter_mut().zip(hearers).filter(|(_, hears)| *hears) {
                    bits.resize(bits.len().max(number / 64 + 1), 0);
                    bits[number / 64] |= 1 << (number % 64);
                }
            }
            given.push(bits);
        }
        let mut names: Vec<_> = numbers.into_iter().collect();
        names.sort_by_key(|(_, number)| *number);
        let none = || [(); 2].map(|()| vec![0; names.len().div_ceil(64)]);
        Ok(Self {
            tables: [lua.create_table()?, lua.create_table()?],
            names: names
                .iter()
                .map(|(name, _)| lua.create_string(name))
                .collect::<mlua::Result<_>>()?,
            given,
            first_lasting,
            written: none(),
            wanted: none(),
        })
    }

    pub fn follow(&mut self, state: &ScriptState) -> mlua::Result<()> {
        for bits in &mut self.wanted {
            bits.fill(0);
        }
        for (piece, lasting) in state.in_force() {
            let source = lasting
                .map_or_else(|| state.table.line(piece), |lasting| self.first_lasting + lasting.0);
            let controller = state.controller(piece);
            for (seat, given) in
                [controller, controller.other()].into_iter().zip(&self.given[source])
            {
                for (wanted, given) in self.wanted[seat].iter_mut().zip(given) {
                    *wanted |= given;
                }
            }
        }
        for seat in Seat::BOTH {
            for (word, (written, &wanted)) in
                self.written[seat].iter_mut().zip(&self.wanted[seat]).enumerate()
            {
                while *written != wanted {
                    let bit = (*written ^ wanted).trailing_zeros() as usize;
                    self.tables[seat]
                        .raw_set(&self.names[64 * word + bit], wanted >> bit & 1 == 1)?;
                    *written ^= 1 << bit;
                }
            }
        }
        Ok(())
    }
}
