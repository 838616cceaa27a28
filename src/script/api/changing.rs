//! What scripts may do to cards where they lie.

use mlua::{Lua, Table};

use super::Api;
use crate::model::msg;
use crate::referee::Seat;
use crate::script::explain::{expected, fault};
use crate::script::session::Session;
use crate::table::{PieceId, ZoneId};

impl Session {
    /// The cards, which must all be in play or be reminders.
    pub(super) fn lying(&self, cards: Option<Table>) -> mlua::Result<Vec<PieceId>> {
        let pieces = self.pieces(cards)?;
        pieces.iter().try_for_each(|&piece| self.require_lying(piece)).map(|()| pieces)
    }

    pub(super) fn require_lying(&self, piece: PieceId) -> mlua::Result<()> {
        match self.state.table.zone_of(piece) {
            None | Some(ZoneId::PLAY) => Ok(()),
            Some(_) => Err(fault(msg!("script.not-in-play"))),
        }
    }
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
    api.add("show", show)?;
    api.add("set_turned", set_turned)?;
    api.add("set_face_down", set_face_down)?;
    api.add("attach", attach)?;
    api.add("roll", |session, _, sides: u32| {
        if sides == 0 {
            return Err(expected(msg!("script.a-side")));
        }
        Ok(session.change(1)?.table.roll(sides))
    })
}
