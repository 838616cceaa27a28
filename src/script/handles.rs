//! The things that scripts hold: empty, read-only tables, which Rust knows by their addresses.

use mlua::{Function, Lua, Table};
use rustc_hash::FxHashMap;

use super::explain::{expected, fault};
use super::grid::PlaceId;
use super::state::{ActionId, EffectId, LastingId, QuestionId, TokenId};
use crate::model::{Text, msg};
use crate::referee::Seat;
use crate::table::{PieceId, ZoneId};

/// A zone, or a part of the play area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ZoneHandle {
    pub zone: ZoneId,
    /// Only the cards that this player controls.
    pub controller: Option<Seat>,
    /// Only the cards that lie here.
    pub place: Option<PlaceId>,
}

impl ZoneHandle {
    pub const PLAY: Self = Self::whole(ZoneId::PLAY);

    pub const fn whole(zone: ZoneId) -> Self {
        Self { zone, controller: None, place: None }
    }

    pub fn side(seat: Seat) -> Self {
        Self { controller: Some(seat), ..Self::PLAY }
    }

    pub fn at(place: PlaceId) -> Self {
        Self { place: Some(place), ..Self::PLAY }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handle {
    /// With the line of the decks that it was a copy of, which a shuffle may change.
    Card((PieceId, usize)),
    Player(Seat),
    Zone(ZoneHandle),
    Effect(EffectId),
    Action(ActionId),
    Question(QuestionId),
    Lasting(LastingId),
    Token(TokenId),
}

pub struct Handles {
    /// Each table is kept, so that its address is not used again.
    known: FxHashMap<usize, (Handle, Table)>,
    refuse_writing: Function,
}

fn kind_of(handle: Option<Handle>) -> Text {
    match handle {
        None => msg!("script.a-plain-list"),
        Some(Handle::Card(_)) => msg!("script.a-card"),
        Some(Handle::Player(_)) => msg!("script.a-player"),
        Some(Handle::Zone(_)) => msg!("script.a-zone"),
        Some(Handle::Effect(_)) => msg!("script.made-by", function = "effect"),
        Some(Handle::Action(_)) => msg!("script.made-by", function = "action"),
        Some(Handle::Question(_)) => msg!("script.made-by", function = "question"),
        Some(Handle::Lasting(_)) => msg!("script.made-by", function = "lasting"),
        Some(Handle::Token(_)) => msg!("script.made-by", function = "token"),
    }
}

macro_rules! readers {
    ($($name:ident: $variant:ident -> $kind:ty, $what:expr;)*) => {$(
        pub fn $name(&self, table: &Table) -> mlua::Result<$kind> {
            match self.get(table) {
                Some(Handle::$variant(inner)) => Ok(inner),
                other => Err(fault(msg!("script.expected-not", what = $what, found = kind_of(other)))),
            }
        }
    )*};
}

impl Handles {
    pub fn new(refuse_writing: Function) -> Self {
        Self { known: FxHashMap::default(), refuse_writing }
    }

    /// A metatable that lets scripts read these fields, and write none.
    pub fn showing(&self, lua: &Lua, fields: &Table) -> mlua::Result<Table> {
        let metatable = lua.create_table_from([("__index", fields)])?;
        metatable.raw_set("__newindex", &self.refuse_writing)?;
        Ok(metatable)
    }

    pub fn make(&mut self, lua: &Lua, handle: Handle, metatable: &Table) -> mlua::Result<Table> {
        let table = lua.create_table()?;
        table.set_metatable(Some(metatable.clone()))?;
        self.known.insert(table.to_pointer().addr(), (handle, table.clone()));
        Ok(table)
    }

    /// One with no fields.
    pub fn make_bare(&mut self, lua: &Lua, handle: Handle) -> mlua::Result<Table> {
        self.make(lua, handle, &self.showing(lua, &lua.create_table()?)?)
    }

    /// Drops those that belong to one pair of decks.
    pub fn forget_the_table(&mut self) {
        self.known.retain(|_, (handle, _)| match *handle {
            Handle::Card(_) | Handle::Player(_) => false,
            Handle::Zone(zone) => zone == ZoneHandle::PLAY,
            _ => true,
        });
    }

    pub fn get(&self, table: &Table) -> Option<Handle> {
        self.known.get(&table.to_pointer().addr()).map(|(handle, _)| *handle)
    }

    pub fn place(&self, table: &Table) -> mlua::Result<PlaceId> {
        self.zone(table)
            .ok()
            .and_then(|zone| zone.place)
            .ok_or_else(|| expected(msg!("script.a-place")))
    }

    readers! {
        card: Card -> (PieceId, usize), msg!("script.a-card");
        player: Player -> Seat, msg!("script.a-player");
        zone: Zone -> ZoneHandle, msg!("script.a-zone");
        effect: Effect -> EffectId, msg!("script.made-by", function = "effect");
        action: Action -> ActionId, msg!("script.made-by", function = "action");
        question: Question -> QuestionId, msg!("script.made-by", function = "question");
        lasting: Lasting -> LastingId, msg!("script.made-by", function = "lasting");
        token: Token -> TokenId, msg!("script.made-by", function = "token");
    }
}
