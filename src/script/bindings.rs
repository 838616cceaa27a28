//! The cards, players and zones of one pair of decks, as the scripts see them.
//!
//! A call into Lua costs as much as hundreds of comparisons here, so what is asked most often
//! (which cards have a mark, and which have a say in something) is settled once, as data.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Lua, Table, Value};
use rustc_hash::FxHashMap;

use super::active_fields::ActiveFields;
use super::declare::{Declared, FieldReading, ScriptFields, fields_of, items_of};
use super::explain::explain;
use super::grid::GridPlace;
use super::handles::{Handle, Handles, ZoneHandle};
use super::prepared::{LineSource, Prepared};
use super::sandbox::Sandbox;
use super::state::{EffectId, LastingId, ScriptState};
use super::usage::NameUse;
use crate::model::{Card, Cell, Result, fold};
use crate::referee::Seat;
use crate::table::{PieceId, SeatId, ZoneId};

/// A field through which a card has a say while it is in force.
#[derive(Clone)]
pub enum Hook {
    Number(i64),
    Function(Function),
    Effect(EffectId),
}

/// For one field: each line's and each lasting's hook for its controller, and that for the opponent.
pub struct Hooks {
    lines: Vec<[Option<Hook>; 2]>,
    lastings: Vec<[Option<Hook>; 2]>,
}

impl Hooks {
    /// The cards in force that have one for this player.
    pub fn in_force<'a>(
        &'a self,
        state: &'a ScriptState,
        seat: Seat,
    ) -> impl Iterator<Item = (PieceId, &'a Hook)> {
        state.in_force().filter_map(move |(piece, lasting)| {
            let hooks = lasting.map_or_else(
                || &self.lines[state.table.line(piece)],
                |lasting| &self.lastings[lasting.0],
            );
            Some((piece, hooks[usize::from(state.controller(piece) != seat)].as_ref()?))
        })
    }
}

/// The names of the zones that a player has in every game.
pub const USUAL_ZONES: [&str; 5] = ["hand", "deck", "discards", "aside", "play"];

/// A player's zones, by the names that scripts have for them. Of two with one name, the later counts.
pub fn zones_of(table: &crate::table::Table, seat: Seat) -> Vec<(&str, ZoneId)> {
    let own = &table[SeatId::from(seat)];
    let usual =
        USUAL_ZONES.into_iter().zip([own.hand, own.deck, own.discards, own.aside, ZoneId::PLAY]);
    table.zones(seat.into()).map(|zone| (table[zone].id.as_str(), zone)).chain(usual).collect()
}

pub struct LuaBindings {
    pub prepared: Arc<Prepared>,
    pub players: [Table; 2],
    pub active_fields: ActiveFields,
    /// Each line's `cost`, or 0.
    pub costs: Vec<i64>,
    /// Those of the grid.
    pub places: Vec<Table>,
    zones: Vec<(ZoneHandle, Table)>,
    /// In a check, it takes note of the fields that a card lacks.
    of_missing_fields: Option<Table>,
    /// Each line's fields, and the metatable that shows them.
    lines: Vec<(ScriptFields, Table)>,
    cards: FxHashMap<(usize, usize), Table>,
    reminders: FxHashMap<(usize, usize, LastingId, bool), Table>,
    filters: FxHashMap<Box<[u8]>, Rc<[bool]>>,
    hooks: FxHashMap<Box<[u8]>, Rc<Hooks>>,
}

/// What the game's `read` makes of a card's printed values, and the ids of the fields that it lacks.
pub fn read(sandbox: &Sandbox, declared: &Declared, card: &Card) -> Result<FieldReading> {
    if let Some((_, known)) =
        declared.readings.borrow().get(&card.name).filter(|(read, _)| read == card)
    {
        return Ok(known.clone());
    }
    let reading = read_through(sandbox, declared, card, Ok)?;
    declared.readings.borrow_mut().insert(card.name.clone(), (card.clone(), reading.clone()));
    Ok(reading)
}

/// `wrap` makes the table that `read` is given, from that of the printed values.
pub fn read_through(
    sandbox: &Sandbox,
    declared: &Declared,
    card: &Card,
    wrap: impl FnOnce(Table) -> mlua::Result<Table>,
) -> Result<FieldReading> {
    let Some(function) = &declared.read else { return Ok(Default::default()) };
    let fields = card.fields.iter().map(|(id, value)| (id.as_str(), value.as_str()));
    let values = Card::CORE.map(|id| (id, card.get(id))).into_iter().chain(fields);
    // An unknown value is passed on as "?", so that it cannot be taken for none.
    let printed = values.filter(|(_, value)| Cell::read(value) != Cell::None);
    sandbox.renew_allowance();
    let call = || {
        let (made, lacking): (Option<Table>, Option<Table>) =
            function.call(wrap(sandbox.lua.create_table_from(printed)?)?)?;
        sandbox.freeze.call::<()>(made.as_ref())?;
        let fields = made.as_ref().map(fields_of).transpose()?;
        Ok((
            fields.unwrap_or_default(),
            lacking.as_ref().map(items_of).transpose()?.unwrap_or_default(),
        ))
    };
    sandbox
        .making_closures(call)
        .map_err(|error| explain(&error, Some(function), Some((&card.name).into())))
}

impl LuaBindings {
    pub fn new(
        sandbox: &Sandbox,
        declared: &Declared,
        handles: &mut Handles,
        prepared: &Arc<Prepared>,
    ) -> Result<Self> {
        let mut cards = Vec::new();
        for card in &prepared.cards {
            let (mut fields, _) = read(sandbox, declared, card)?;
            let own = declared.cards.get(&fold(&card.name));
            fields.extend(own.map(|own| ScriptFields::clone(own)).unwrap_or_default());
            cards.push(fields);
        }
        Self::seat(&sandbox.lua, declared, handles, prepared, &cards)
            .map_err(|error| explain(&error, None, None))
    }

    fn seat(
        lua: &Lua,
        declared: &Declared,
        handles: &mut Handles,
        prepared: &Arc<Prepared>,
        cards: &[ScriptFields],
    ) -> mlua::Result<Self> {
        handles.forget_the_table();
        let of_missing = |how| {
            prepared
                .recorder
                .as_ref()
                .map(|recorder| recorder.of_missing_fields(lua, how))
                .transpose()
        };
        let of_missing_fields = of_missing(NameUse::CardField)?;
        let fields = [lua.create_table()?, lua.create_table()?];
        let mut player =
            |seat| handles.make(lua, Handle::Player(seat), &handles.showing(lua, &fields[seat])?);
        let players = [player(Seat::A)?, player(Seat::B)?];
        let mut zones = Vec::<(ZoneHandle, Table)>::new();
        for seat in Seat::BOTH {
            for (name, zone) in zones_of(prepared.any_table(), seat) {
                let handle = if zone == ZoneId::PLAY {
                    ZoneHandle::side(seat)
                } else {
                    ZoneHandle::whole(zone)
                };
                if !zones.iter().any(|(known, _)| *known == handle) {
                    zones.push((handle, handles.make_bare(lua, Handle::Zone(handle))?));
                }
                let made = zones.iter().find(|(known, _)| *known == handle);
                fields[seat].raw_set(name, made.map(|(_, made)| made))?;
            }
            fields[seat].raw_set("foe", &players[seat.other()])?;
            fields[seat].set_metatable(of_missing(NameUse::PlayerField)?)?;
        }
        let grid = &prepared.manifest.grid;
        let mut places = Vec::new();
        for place in grid.places() {
            let GridPlace { owner, row, column } = grid.locate(place);
            let fields = lua.create_table_from([("row", row + 1), ("column", column + 1)])?;
            fields.raw_set("owner", owner.map(|owner| &players[owner]))?;
            fields.set_metatable(of_missing(NameUse::PlaceField)?)?;
            places.push(handles.make(
                lua,
                Handle::Zone(ZoneHandle::at(place)),
                &handles.showing(lua, &fields)?,
            )?);
        }
        let mut lines = Vec::new();
        for line in &prepared.lines {
            let (mut fields, name) = match line.source {
                LineSource::Card(card) => {
                    (cards[card.index()].clone(), &prepared.cards[card.index()].name)
                }
                LineSource::Token(token) => (
                    ScriptFields::clone(&declared.tokens[token.0]),
                    &prepared.manifest.tokens[token.0].name,
                ),
            };
            fields.insert("name".into(), lua.pack(name.as_str())?);
            fields.insert("section".into(), lua.pack(line.section.as_str())?);
            fields.insert("starting".into(), Value::Boolean(line.starts_in_play));
            fields.insert("owner".into(), Value::Table(players[line.owner].clone()));
            let shown = lua.create_table_from(fields.clone())?;
            shown.set_metatable(of_missing_fields.clone())?;
            lines.push((fields, handles.showing(lua, &shown)?));
        }
        let of_lines = lines.iter().map(|(fields, _)| fields).collect();
        let active_fields =
            ActiveFields::new(lua, of_lines, declared.lastings.iter().map(Rc::as_ref))?;
        for seat in Seat::BOTH {
            let has = lua.create_table()?;
            has.set_metatable(Some(handles.showing(lua, &active_fields.tables[seat])?))?;
            fields[seat].raw_set("has", has)?;
        }
        Ok(Self {
            prepared: Arc::clone(prepared),
            players,
            active_fields,
            costs: lines
                .iter()
                .map(|(fields, _)| fields.get("cost").and_then(Value::as_i64).unwrap_or(0))
                .collect(),
            places,
            zones,
            of_missing_fields,
            lines,
            cards: FxHashMap::default(),
            reminders: FxHashMap::default(),
            filters: FxHashMap::default(),
            hooks: FxHashMap::default(),
        })
    }

    pub fn zone(&self, zone: ZoneHandle) -> Option<&Table> {
        self.zones.iter().find(|(known, _)| *known == zone).map(|(_, table)| table)
    }

    /// A line's field, if that is a whole number.
    pub fn number(&self, line: usize, field: &str) -> Option<i64> {
        self.lines[line].0.get(field)?.as_i64()
    }

    /// Shuffling moves cards among the pieces, so a handle is for one card as one piece.
    pub fn card(
        &mut self,
        lua: &Lua,
        declared: &Declared,
        handles: &mut Handles,
        state: &ScriptState,
        piece: PieceId,
    ) -> mlua::Result<Table> {
        let number = usize::from(piece);
        let line = state.table.line(piece);
        if let Some(lasting) = state.lasting(piece) {
            let owner = state.owner(piece);
            let key = (number, line, lasting, owner == Seat::A);
            if !self.reminders.contains_key(&key) {
                let fields =
                    lua.create_table_from(ScriptFields::clone(&declared.lastings[lasting.0]))?;
                fields.raw_set("name", self.lines[line].0.get("name"))?;
                fields.raw_set("owner", &self.players[owner])?;
                fields.set_metatable(self.of_missing_fields.clone())?;
                let metatable = handles.showing(lua, &fields)?;
                self.reminders
                    .insert(key, handles.make(lua, Handle::Card((piece, line)), &metatable)?);
            }
            return Ok(self.reminders[&key].clone());
        }
        if let Some(made) = self.cards.get(&(number, line)) {
            return Ok(made.clone());
        }
        let made = handles.make(lua, Handle::Card((piece, line)), &self.lines[line].1)?;
        self.cards.insert((number, line), made.clone());
        Ok(made)
    }

    /// Which lines have the marks that a filter such as `creature|item -starting` asks for.
    pub fn filter(&mut self, written: &[u8]) -> Rc<[bool]> {
        if let Some(known) = self.filters.get(written) {
            return Rc::clone(known);
        }
        let text = String::from_utf8_lossy(written);
        let passes = |(fields, _): &(ScriptFields, Table)| {
            let has = |mark: &str| !matches!(fields.get(mark), None | Some(Value::Boolean(false)));
            let holds =
                |word: &str| word.strip_prefix('-').map_or_else(|| has(word), |mark| !has(mark));
            text.split_whitespace().all(|either| either.split('|').any(holds))
        };
        let lines: Rc<[bool]> = self.lines.iter().map(passes).collect();
        cached(&mut self.filters, written, lines)
    }

    /// A field speaks for its card's controller, `their_…` for the opponent, and `all_…` for both.
    pub fn hooks(&mut self, declared: &Declared, handles: &Handles, field: &[u8]) -> Rc<Hooks> {
        if let Some(known) = self.hooks.get(field) {
            return Rc::clone(known);
        }
        let own = String::from_utf8_lossy(field);
        let their = format!("their_{own}");
        let all = format!("all_{own}");
        let hook = |fields: &ScriptFields, is_own: bool| match fields
            .get(if is_own { &*own } else { &their })
            .or_else(|| fields.get(&all))?
        {
            Value::Integer(number) => Some(Hook::Number(*number)),
            Value::Boolean(true) => Some(Hook::Number(1)),
            Value::Function(function) => Some(Hook::Function(function.clone())),
            Value::Table(table) => handles.effect(table).ok().map(Hook::Effect),
            _ => None,
        };
        let both = |fields: &ScriptFields| [true, false].map(|is_own| hook(fields, is_own));
        let hooks = Hooks {
            lines: self.lines.iter().map(|(fields, _)| both(fields)).collect(),
            lastings: declared.lastings.iter().map(|fields| both(fields)).collect(),
        };
        cached(&mut self.hooks, field, Rc::new(hooks))
    }
}

/// Names that a script makes up as it runs must not fill the memory.
fn cached<T: Clone>(cache: &mut FxHashMap<Box<[u8]>, T>, key: &[u8], value: T) -> T {
    if cache.len() < 1_000 && key.len() < 200 {
        cache.insert(key.into(), value.clone());
    }
    value
}
