//! Moving cards. What the players would see of it goes into the log.

use mlua::{Either, Lua, LuaString, Table};

use super::Api;
use crate::model::{Label, Text, msg};
use crate::referee::Seat;
use crate::script::explain::{expected, fault};
use crate::script::handles::ZoneHandle;
use crate::script::session::{Session, text};
use crate::script::state::ScriptState;
use crate::script::wording::ScriptWording;
use crate::table::{PieceId, PileEnd, SeatId, ZoneId};

pub const MANNERS: [&str; 4] = ["bottom", "face-down", "quietly", "secretly"];

/// How cards are moved.
#[derive(Clone, Copy, Default)]
struct MoveOptions {
    bottom: bool,
    face_down: bool,
    quietly: bool,
    /// The other player loses track of them.
    secretly: bool,
}

impl MoveOptions {
    fn read(words: Option<LuaString>) -> mlua::Result<Self> {
        let Some(words) = words else { return Ok(Self::default()) };
        let words = text(&words)?;
        if let Some(other) = words.split_whitespace().find(|word| !MANNERS.contains(word)) {
            return Err(fault(msg!("script.no-field", name = other, known = MANNERS.join(", "))));
        }
        let [bottom, face_down, quietly, secretly] = MANNERS.map(|manner| words.contains(manner));
        Ok(Self { bottom, face_down, quietly, secretly })
    }
}

/// How the log tells of cards of one owner that have reached a zone.
fn arrival(
    wording: ScriptWording,
    pieces: &[PieceId],
    to: ZoneHandle,
    manner: MoveOptions,
) -> Text {
    let table = &wording.state.table;
    let owner = wording.state.owner(pieces[0]);
    let side = wording.names[owner].clone();
    let cards = wording.cards(pieces);
    let own = &table[SeatId::from(owner)];
    let zone = to.zone;
    let controller = wording.state.controller(pieces[0]);
    if let Some(place) = to.place {
        let side = wording.names[controller].clone();
        msg!("script.to-place", side = side, cards = cards, place = wording.short_place(place))
    } else if controller != owner {
        msg!("script.takes-control", side = wording.names[controller].clone(), cards = cards)
    } else if zone == ZoneId::PLAY {
        msg!("script.to-play", side = side, cards = cards)
    } else if zone == own.discards {
        msg!("table.discards", side = side, card = cards)
    } else if zone == own.hand {
        msg!("script.to-hand", side = side, cards = cards)
    } else if manner.bottom {
        msg!("script.to-bottom", side = side, cards = cards, zone = &table[zone].name)
    } else {
        msg!("script.to-zone", side = side, cards = cards, zone = &table[zone].name)
    }
}

/// A card in play that goes to a place or to the other side lies there as it lay before.
fn lay(
    state: &mut ScriptState,
    piece: PieceId,
    from: Option<ZoneId>,
    to: ZoneHandle,
    manner: MoveOptions,
) {
    let controller = to.controller.unwrap_or(state.controller(piece));
    let changes_sides = controller != state.controller(piece);
    if from != Some(ZoneId::PLAY) || to.place.is_none() && !changes_sides {
        state.table.put_in_play(piece, manner.face_down);
    }
    let lying = &mut state.table[piece];
    lying.state.face_down |= manner.face_down;
    lying.state.controller = Some(controller.into()).filter(|&seat| seat != lying.owner);
    state.placed.retain(|&(placed, _)| placed != piece);
    if let Some(place) = to.place {
        state.placed.insert(if manner.bottom { 0 } else { state.placed.len() }, (piece, place));
    }
}

impl Session {
    fn shift(
        &mut self,
        pieces: &[PieceId],
        to: ZoneHandle,
        manner: MoveOptions,
    ) -> mlua::Result<()> {
        let mut touches_play = to.zone == ZoneId::PLAY;
        for &piece in pieces {
            let state = self.change(2)?;
            let Some(from) = state.table.zone_of(piece) else {
                // A reminder that is moved anywhere is over.
                state.reminders.retain(|reminder| reminder.piece != piece);
                touches_play = true;
                continue;
            };
            if from != to.zone {
                state.forget(piece);
            }
            if to.zone == ZoneId::PLAY {
                lay(state, piece, Some(from), to, manner);
            } else {
                state.table.relocate(
                    piece,
                    to.zone,
                    if manner.bottom { PileEnd::Bottom } else { PileEnd::Top },
                );
                if manner.secretly {
                    state.table.hide_from_others(piece, to.zone);
                }
            }
            touches_play |= from == ZoneId::PLAY;
            if state.table[from].pieces.is_empty() {
                self.asked.emptied.push(from);
            }
        }
        if !manner.quietly && !pieces.is_empty() {
            self.say(|wording| arrival(wording, pieces, to, manner));
        }
        if touches_play { self.note_presence() } else { Ok(()) }
    }

    /// A place that is one player's is on that player's side.
    fn destination(&self, to: &Table) -> mlua::Result<ZoneHandle> {
        let to = self.handles.zone(to)?;
        let owner =
            to.place.and_then(|place| self.bindings.prepared.manifest.grid.locate(place).owner);
        Ok(ZoneHandle { controller: to.controller.or(owner), ..to })
    }

    fn zone_named(&self, name: &LuaString, owner: Seat) -> mlua::Result<Table> {
        let zone = self.bindings.players[owner].get::<Option<Table>>(name)?;
        zone.ok_or_else(|| fault(msg!("script.no-zone", name = name.to_string_lossy())))
    }
}

fn move_cards(
    session: &mut Session,
    _: &Lua,
    (cards, to, manner): (Option<Table>, Either<Table, LuaString>, Option<LuaString>),
) -> mlua::Result<()> {
    let pieces = session.pieces(cards)?;
    let manner = MoveOptions::read(manner)?;
    for owner in Seat::BOTH {
        let own: Vec<_> =
            pieces.iter().copied().filter(|&piece| session.state.owner(piece) == owner).collect();
        if !own.is_empty() {
            let to = match &to {
                Either::Left(zone) => session.destination(zone)?,
                Either::Right(name) => session.destination(&session.zone_named(name, owner)?)?,
            };
            session.shift(&own, to, manner)?;
        }
    }
    Ok(())
}

/// From the top of one zone to another, without making handles for the cards.
fn deal(
    session: &mut Session,
    _: &Lua,
    (from, count, to, manner): (Table, i64, Table, Option<LuaString>),
) -> mlua::Result<()> {
    let pieces = session.top(&from, count)?;
    session.shift(&pieces, session.destination(&to)?, MoveOptions::read(manner)?)
}

fn create(
    session: &mut Session,
    lua: &Lua,
    (token, to, manner): (Table, Table, Option<LuaString>),
) -> mlua::Result<Table> {
    let token = session.handles.token(&token)?;
    let to = session.destination(&to)?;
    let manner = MoveOptions::read(manner)?;
    if to.zone != ZoneId::PLAY {
        return Err(expected(msg!("script.a-side-or-place")));
    }
    let prepared = &session.bindings.prepared;
    let acting = session.state.frames.last().map_or(session.state.active(), |frame| frame.you);
    let owner = to.controller.unwrap_or(acting);
    let name: Label = prepared.manifest.label(&prepared.manifest.tokens[token.0].name);
    let line = prepared.line_of_token(token, owner);
    let state = session.change(100)?;
    let piece = state.table.token_of_line(name, line, SeatId::from(owner));
    lay(state, piece, None, to, manner);
    if !manner.quietly {
        session.say(|wording| arrival(wording, &[piece], to, manner));
    }
    session.note_presence()?;
    session.card(lua, piece)
}

fn shuffle(session: &mut Session, _: &Lua, zone: Table) -> mlua::Result<()> {
    let zone = session.handles.zone(&zone)?.zone;
    if zone == ZoneId::PLAY {
        return Err(expected(msg!("script.a-pile")));
    }
    session.change(10)?.shuffle(zone);
    Ok(())
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("move", move_cards)?;
    api.add("deal", deal)?;
    api.add("create", create)?;
    api.add("shuffle", shuffle)
}
