//! What scripts may do to the table. What the players would see of it goes into the log.

use mlua::{Either, Lua, LuaString, Table};

use super::Api;
use crate::model::{Text, msg};
use crate::referee::Seat;
use crate::script::handles::expected;
use crate::script::manifest::ScriptWording;
use crate::script::sandbox::fault;
use crate::script::session::{Session, text};
use crate::script::state::{Holder, Note};
use crate::table::{PieceId, PileEnd, SeatId, ZoneId};

const MOST_COUNTERS: usize = 32;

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
        let mut manner = Self::default();
        for word in
            words.as_ref().map(text).transpose()?.as_deref().unwrap_or("").split_whitespace()
        {
            match word {
                "bottom" => manner.bottom = true,
                "face-down" => manner.face_down = true,
                "quietly" => manner.quietly = true,
                "secretly" => manner.secretly = true,
                _ => {
                    return Err(expected(
                        "\"bottom\", \"face-down\", \"quietly\", \"secretly\"".into(),
                    ));
                }
            }
        }
        Ok(manner)
    }
}

/// How the log tells of cards of one owner that have reached a zone.
fn arrival(wording: ScriptWording, pieces: &[PieceId], zone: ZoneId, manner: MoveOptions) -> Text {
    let table = &wording.state.table;
    let owner = wording.state.owner(pieces[0]);
    let side = wording.names[owner].clone();
    let cards = wording.cards(pieces);
    let own = &table[SeatId::from(owner)];
    if zone == ZoneId::PLAY {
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

impl Session {
    fn shift(&mut self, pieces: &[PieceId], zone: ZoneId, manner: MoveOptions) -> mlua::Result<()> {
        let mut touches_play = zone == ZoneId::PLAY;
        for &piece in pieces {
            let state = self.change(2)?;
            let Some(from) = state.table.zone_of(piece) else {
                // A reminder that is moved anywhere is over.
                state.reminders.retain(|reminder| reminder.piece != piece);
                touches_play = true;
                continue;
            };
            if zone == ZoneId::PLAY {
                state.table.put_in_play(piece, manner.face_down);
            } else {
                state.table.relocate(
                    piece,
                    zone,
                    if manner.bottom { PileEnd::Bottom } else { PileEnd::Top },
                );
            }
            if manner.secretly && zone != ZoneId::PLAY {
                state.table.hide_from_others(piece, zone);
            }
            touches_play |= from == ZoneId::PLAY;
            if from != zone {
                state.forget(piece);
            }
            if state.table[from].pieces.is_empty() {
                self.asked.emptied.push(from);
            }
        }
        if !manner.quietly && !pieces.is_empty() {
            self.say(|wording| arrival(wording, pieces, zone, manner));
        }
        if touches_play { self.note_presence() } else { Ok(()) }
    }

    /// A zone by its handle, or by the name that it has for this player.
    fn destination(&self, to: &Either<Table, LuaString>, owner: Seat) -> mlua::Result<ZoneId> {
        let place = match to {
            Either::Left(place) => self.handles.place(place),
            Either::Right(name) => match self.bindings.players[owner].get::<Option<Table>>(name)? {
                Some(place) => self.handles.place(&place),
                None => Err(expected(msg!("script.a-zone"))),
            },
        };
        place.map(|place| place.zone)
    }

    /// The cards, which must all be in play or be reminders.
    fn lying(&self, cards: Option<Table>) -> mlua::Result<Vec<PieceId>> {
        let pieces = self.pieces(cards)?;
        pieces.iter().try_for_each(|&piece| self.require_lying(piece)).map(|()| pieces)
    }

    fn require_lying(&self, piece: PieceId) -> mlua::Result<()> {
        match self.state.table.zone_of(piece) {
            None | Some(ZoneId::PLAY) => Ok(()),
            Some(_) => Err(fault(msg!("script.not-in-play"))),
        }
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
        let own = pieces.iter().copied().filter(|&piece| session.state.owner(piece) == owner);
        let own: Vec<_> = own.collect();
        if !own.is_empty() {
            session.shift(&own, session.destination(&to, owner)?, manner)?;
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
    let from = session.handles.place(&from)?.zone;
    let to = session.handles.place(&to)?.zone;
    let pieces = session.state.table.top(from, count.try_into().unwrap_or(0));
    session.shift(&pieces, to, MoveOptions::read(manner)?)
}

fn shuffle(session: &mut Session, _: &Lua, place: Table) -> mlua::Result<()> {
    let zone = session.handles.place(&place)?.zone;
    if zone == ZoneId::PLAY {
        return Err(expected(msg!("script.a-pile")));
    }
    session.change(10)?.table.shuffle(zone);
    Ok(())
}

fn show(
    session: &mut Session,
    _: &Lua,
    (cards, to): (Option<Table>, Option<Table>),
) -> mlua::Result<()> {
    let to = to.map(|player| session.handles.player(&player)).transpose()?;
    let viewers = Seat::BOTH.into_iter().filter(|&seat| to.is_none_or(|only| only == seat));
    let mut pieces = session.pieces(cards)?;
    let table = &mut session.change(pieces.len())?.table;
    pieces.retain(|&piece| viewers.clone().any(|seat| !table.is_seen(piece, seat.into())));
    for (&piece, seat) in
        pieces.iter().flat_map(|piece| viewers.clone().map(move |seat| (piece, seat)))
    {
        table.show(piece, seat.into());
    }
    if let Some(&first) = pieces.first() {
        session.say(|wording| {
            let cards = wording.cards(&pieces);
            match to {
                Some(seat) => {
                    msg!("script.looks", side = wording.names[seat].clone(), cards = cards)
                }
                None => msg!(
                    "script.shows",
                    side = wording.names[wording.state.owner(first)].clone(),
                    cards = cards
                ),
            }
        });
    }
    Ok(())
}

fn add(
    session: &mut Session,
    _: &Lua,
    (holder, name, by): (Table, LuaString, i32),
) -> mlua::Result<()> {
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let count = session.count(holder, &name).saturating_add(by);
    let kinds = match holder {
        Holder::Player(seat) => {
            let table = &mut session.change(0)?.table;
            table.set_tally(seat.into(), &name, count);
            table.tallies(seat.into()).count()
        }
        Holder::Card(piece) => {
            session.require_lying(piece)?;
            let counters = &mut session.change(1)?.table[piece].state.counters;
            counters.remove(&*name);
            if count > 0 {
                counters.insert(name.to_owned(), count);
            }
            counters.len()
        }
    };
    if kinds > MOST_COUNTERS { Err(fault(msg!("script.too-much"))) } else { Ok(()) }
}

fn note(
    session: &mut Session,
    _: &Lua,
    (holder, name, by): (Table, LuaString, Option<i64>),
) -> mlua::Result<()> {
    let holder = session.holder(&holder)?;
    let name = text(&name)?;
    let by = by.unwrap_or(1);
    let state = session.change(1)?;
    let turn = state.turn;
    let mut notes = state.notes.iter_mut();
    match notes.find(|note| note.turn == turn && note.holder == holder && *note.name == *name) {
        Some(note) => note.value = note.value.saturating_add(by),
        None => state.notes.push(Note { turn, holder, name: (*name).into(), value: by }),
    }
    Ok(())
}

fn set_turned(
    session: &mut Session,
    _: &Lua,
    (cards, turned): (Option<Table>, bool),
) -> mlua::Result<()> {
    for piece in session.lying(cards)? {
        session.change(1)?.table[piece].state.turned = turned;
    }
    Ok(())
}

fn set_face_down(
    session: &mut Session,
    _: &Lua,
    (cards, face_down): (Option<Table>, bool),
) -> mlua::Result<()> {
    for piece in session.lying(cards)? {
        let table = &mut session.change(1)?.table;
        table[piece].state.face_down = face_down;
        for seat in table.seats().filter(|_| !face_down) {
            table.show(piece, seat);
        }
    }
    session.note_presence()
}

fn attach(
    session: &mut Session,
    _: &Lua,
    (cards, host): (Option<Table>, Option<Table>),
) -> mlua::Result<()> {
    let host = session.lying(host)?.first().copied();
    for piece in session.lying(cards)? {
        session.change(1)?.table[piece].state.host = host;
    }
    Ok(())
}

pub(super) fn define(api: &Api) -> mlua::Result<()> {
    api.add("move", move_cards)?;
    api.add("deal", deal)?;
    api.add("shuffle", shuffle)?;
    api.add("show", show)?;
    api.add("add", add)?;
    api.add("note", note)?;
    api.add("set_turned", set_turned)?;
    api.add("set_face_down", set_face_down)?;
    api.add("attach", attach)?;
    api.add("roll", |session, _, sides: u32| Ok(session.change(1)?.table.roll(sides)))
}
