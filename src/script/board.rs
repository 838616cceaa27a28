//! The board of any scripted game: each side's cards in play, in the rows and places that the
//! scripts name.

use super::ScriptedGame;
use super::grid::{GridPlace, PlaceId};
use super::state::{RunningEffect, ScriptValue};
use crate::model::{Text, msg};
use crate::referee::board::{
    Board, BoardCard, BoardField, BoardPile, CardFront, CardRow, CardRows, GridCell, GridRow,
    PileKind, PlayerArea, Viewpoint, WaitingEffect,
};
use crate::referee::{Referee, Seat, Spot, Status};
use crate::table::{PieceId, SeatId, ZoneId};

struct BoardBuilder<'a> {
    game: &'a ScriptedGame,
    viewpoint: Viewpoint<'a>,
    /// What the viewer may still pick in an open question, and has picked so far.
    options: Vec<PieceId>,
    picked: Vec<PieceId>,
}

pub(super) fn of(game: &ScriptedGame, viewpoint: Viewpoint) -> Board {
    let is_mover = game.status() == Status::ToMove(viewpoint.seat);
    let [options, picked] = if is_mover { game.on_offer() } else { Default::default() };
    let builder = BoardBuilder { game, viewpoint, options, picked };
    let rows = CardRows {
        in_play: Seat::BOTH.map(|seat| builder.rows(seat)),
        grid: builder.grid(),
        from_piles: builder.playable_from_piles(),
        choices: builder.choices(),
    };
    Board {
        players: Seat::BOTH.map(|seat| builder.player(seat)),
        field: BoardField::Rows(rows),
        hand: builder.hand(),
        clock: Some(clock(game)),
        contest: None,
        waiting: game.state.stack().filter_map(|effect| builder.waiting(effect)).collect(),
    }
}

fn clock(game: &ScriptedGame) -> Text {
    // Each player's own turns are counted, as in the figures of a game.
    let turn = game.state.turn.max(1).div_ceil(2);
    match game.phase() {
        Some(phase) => msg!("play.turn-and-phase", turn = turn, phase = phase),
        None => msg!("play.turn", turn = turn),
    }
}

impl BoardBuilder<'_> {
    fn is_seen(&self, piece: PieceId) -> bool {
        self.game.table().is_seen(piece, self.viewpoint.seat.into())
    }

    fn hand_zone(&self) -> ZoneId {
        self.game.table()[SeatId::from(self.viewpoint.seat)].hand
    }

    fn is_in_a_pile(&self, piece: PieceId) -> bool {
        let zone = self.game.table().zone_of(piece);
        zone.is_some_and(|zone| zone != ZoneId::PLAY && zone != self.hand_zone())
    }

    /// One copy stands for a whole stack in the legal moves.
    fn spot(&self, stack: &[PieceId]) -> Option<Spot> {
        let spot_of = |piece: PieceId| Spot::Piece(piece.into());
        let is_offered =
            |spot: &Spot| self.viewpoint.gestures.iter().any(|gesture| gesture.0 == Some(*spot));
        let offered = stack.iter().copied().map(spot_of).find(is_offered);
        offered.or_else(|| self.is_seen(stack[0]).then(|| spot_of(stack[0])))
    }

    fn front(&self, piece: PieceId) -> CardFront {
        match (
            self.game.table()[piece].card.as_ref().filter(|_| self.is_seen(piece)),
            self.game.card(piece),
        ) {
            (None, _) => CardFront::Hidden,
            (Some(_), Some(card)) => CardFront::Card(card),
            (Some(token), None) => CardFront::Invented {
                name: Text::from(&token.name),
                text: self.game.text_of(piece),
            },
        }
    }

    fn waiting(&self, effect: &RunningEffect) -> Option<WaitingEffect> {
        let piece = effect.card.filter(|&piece| self.is_seen(piece))?;
        let wording = self.game.wording(Some(self.viewpoint.seat));
        let is_target = |value: &&ScriptValue| {
            matches!(value, ScriptValue::Card(_) | ScriptValue::Place(_) | ScriptValue::Player(_))
        };
        let targets: Vec<_> =
            effect.values.iter().filter(is_target).map(|value| wording.value(value)).collect();
        let mut text = self.game.text_of(piece);
        if !targets.is_empty() {
            text = msg!("script.aimed", text = text, targets = Text::List(targets));
        }
        Some(WaitingEffect { seat: effect.you, front: self.front(piece), text: Some(text) })
    }

    fn grid(&self) -> Vec<GridRow> {
        let state = &self.game.state;
        let grid = &self.game.shared.prepared.manifest.grid;
        let viewer = self.viewpoint.seat;
        let cell = |&place: &PlaceId| GridCell {
            spot: place.spot(),
            name: self.game.wording(None).short_place(place),
            cards: state
                .cards_at(place)
                .map(|piece| (state.controller(piece), self.card(&[piece])))
                .collect(),
        };
        let places: Vec<_> = grid.places().collect();
        let mut rows: Vec<_> = places.chunks(grid.columns.max(1)).collect();
        rows.sort_by_key(|places| {
            let GridPlace { owner, row, .. } = grid.locate(places[0]);
            let runs_towards_viewer = owner.map_or(viewer != state.first, |owner| owner == viewer);
            (row as isize + 1) * if runs_towards_viewer { 1 } else { -1 }
        });
        let row = |places: &[PlaceId]| GridRow {
            owner: grid.locate(places[0]).owner,
            places: places.iter().map(cell).collect(),
        };
        rows.into_iter().map(row).collect()
    }

    fn card(&self, stack: &[PieceId]) -> BoardCard {
        let piece = stack[0];
        let table = self.game.table();
        let state = &table[piece].state;
        let is_seen = self.is_seen(piece);
        let card = self.game.card(piece).filter(|_| is_seen);
        let is_picked = self.picked.contains(&piece);

        let mut labels = self.game.counters(piece);
        if table.zone_of(piece).is_none() {
            labels.push(msg!("play.lasting"));
        }
        if self.game.state.controller(piece) != self.game.state.owner(piece) {
            labels.push(msg!("play.taken-over"));
        }
        if state.face_down && is_seen {
            labels.push(msg!("play.face-down"));
        }
        if let Some(host) = state.host.filter(|&host| self.is_seen(host))
            && let Some(host) = &table[host].card
        {
            labels.push(msg!("play.attached-to", card = &host.name));
        }
        if is_picked {
            labels.push(msg!("play.picked"));
        }
        BoardCard {
            front: self.front(piece),
            values: if is_seen && table.zone_of(piece) == Some(ZoneId::PLAY) {
                self.game.values_of(piece)
            } else {
                Vec::new()
            },
            preview: card,
            spot: self.spot(stack),
            copies: stack.len(),
            is_turned: state.turned,
            is_dimmed: is_picked,
            labels,
            ..BoardCard::default()
        }
    }

    fn stacked(&self, pieces: impl Iterator<Item = PieceId>) -> Vec<BoardCard> {
        let stacks = self.game.stacks(pieces, self.viewpoint.seat);
        stacks.iter().map(|stack| self.card(stack)).collect()
    }

    fn hand(&self) -> Vec<BoardCard> {
        let held = self.game.table()[self.hand_zone()].pieces.iter().copied();
        let mut stacks = self.stacked(held.filter(|piece| !self.picked.contains(piece)));
        stacks.sort_by_key(|stack| stack.preview);
        stacks
    }

    /// A side's cards in play, and then those that last.
    fn in_play(&self, seat: Seat) -> Vec<BoardCard> {
        let (picked, others): (Vec<_>, Vec<_>) = self
            .game
            .in_play(seat)
            .filter(|&piece| self.game.state.place_of(piece).is_none())
            .partition(|piece| self.picked.contains(piece));
        let mut cards = self.stacked(others.into_iter());
        for piece in picked.into_iter().chain(self.game.reminders(seat)) {
            cards.push(self.card(&[piece]));
        }
        cards
    }

    /// A card that is hidden, or that the scripts give no row, lies in the last.
    fn rows(&self, seat: Seat) -> Vec<CardRow> {
        let manifest = &self.game.shared.prepared.manifest;
        let named =
            |name: &String| CardRow { name: Text::Label(manifest.label(name)), cards: Vec::new() };
        let mut rows: Vec<_> = manifest.rows.iter().map(named).collect();
        if rows.is_empty() {
            rows.push(CardRow { name: msg!("play.in-play"), cards: Vec::new() });
        }
        let last = rows.len() - 1;
        let aside = &self.game.table()[self.game.table()[SeatId::from(seat)].aside];
        let mut set_aside = self.stacked(aside.pieces.iter().copied());
        // Beside a grid, only the rows that have cards are drawn, so one more moves nothing.
        if !manifest.grid.rows.is_empty() {
            rows.push(CardRow {
                name: Text::from(&aside.name),
                cards: std::mem::take(&mut set_aside),
            });
        }
        for card in self.in_play(seat).into_iter().chain(set_aside) {
            let piece = match card.spot {
                Some(Spot::Piece(number)) if card.front != CardFront::Hidden => {
                    self.game.table().piece(number)
                }
                _ => None,
            };
            rows[piece.and_then(|piece| self.game.row_of(piece)).unwrap_or(last)].cards.push(card);
        }
        rows
    }

    fn playable_from_piles(&self) -> Vec<BoardCard> {
        let offered = self.viewpoint.gestures.iter().filter_map(|gesture| match gesture.0 {
            Some(Spot::Piece(number)) => self.game.table().piece(number),
            _ => None,
        });
        self.stacked(offered.filter(|&piece| self.is_in_a_pile(piece)))
    }

    /// If any option lies in a pile, they are laid out over the table, with those that it covers.
    fn choices(&self) -> Vec<BoardCard> {
        let needs_room = self.options.iter().any(|&piece| self.is_in_a_pile(piece));
        if !needs_room || self.viewpoint.gestures.is_empty() {
            return Vec::new();
        }
        let is_in_hand = |piece| self.game.table().zone_of(piece) == Some(self.hand_zone());
        self.stacked(self.options.iter().copied().filter(|&piece| !is_in_hand(piece)))
    }

    fn player(&self, seat: Seat) -> PlayerArea {
        let table = self.game.table();
        let own = &table[SeatId::from(seat)];
        let is_listed = |&zone: &ZoneId| {
            [own.deck, own.hand, own.discards].contains(&zone)
                || zone != own.aside && !table[zone].pieces.is_empty()
        };
        let piles = table.zones(seat.into()).filter(is_listed);
        let mut hand = Vec::new();
        if seat != self.viewpoint.seat {
            hand.extend(table[own.hand].pieces.iter().map(|&piece| self.card(&[piece])));
        }
        let is_over = matches!(self.game.status(), Status::Over(_));
        PlayerArea {
            status: (self.game.active() == seat && !is_over).then(|| msg!("play.your-turn")),
            captions: self.game.caption(seat),
            life: self.game.life(seat),
            hand,
            piles: piles.map(|zone| self.pile(zone, seat)).collect(),
            ..PlayerArea::default()
        }
    }

    fn pile(&self, zone: ZoneId, owner: Seat) -> BoardPile {
        let table = self.game.table();
        let own = &table[SeatId::from(owner)];
        let kind = if zone == own.hand {
            PileKind::Hand
        } else if table.is_open(zone, self.viewpoint.seat.into()) {
            PileKind::Open
        } else if zone == own.deck {
            PileKind::Deck
        } else {
            PileKind::Closed
        };
        let pieces = &table[zone].pieces;
        let mut known = Vec::new();
        if kind == PileKind::Open || kind == PileKind::Hand && owner != self.viewpoint.seat {
            let seen = pieces.iter().filter(|&&piece| self.is_seen(piece));
            known.extend(seen.filter_map(|&piece| self.game.card(piece)));
        }
        BoardPile { name: Text::from(&table[zone].name), kind, size: pieces.len(), known }
    }
}
