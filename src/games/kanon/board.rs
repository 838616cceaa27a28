//! The board: each side's three lines of cards, their fronts meeting in the middle.

use super::{DEPTH, Kanon, LINES, Phase, WINNING_POINTS};
use crate::model::{Text, msg};
use crate::referee::board::{
    Badge, BadgeKind, Board, BoardCard, BoardField, BoardPile, CardFront, CardLines, ContestLine,
    LinePlace, PileKind, PlayerArea, Viewpoint,
};
use crate::referee::{Referee, Seat, Spot, Status};

pub(super) fn of(game: &Kanon, viewpoint: Viewpoint) -> Board {
    let places = |seat: Seat, line: u8| {
        let place = |at| LinePlace {
            spot: Spot::Field(seat, at),
            card: card_at(game, seat, at, viewpoint.seat),
        };
        (line * DEPTH..(line + 1) * DEPTH).map(place).collect()
    };
    let lines = (0..LINES).map(|line| Seat::BOTH.map(|seat| places(seat, line))).collect();
    Board {
        players: Seat::BOTH.map(|seat| player(game, seat)),
        field: BoardField::Lines(CardLines { lines }),
        hand: BoardCard::stacks_of_hand(&game.sides[viewpoint.seat].hand),
        contest: contest(game, viewpoint),
    }
}

fn player(game: &Kanon, seat: Seat) -> PlayerArea {
    let side = &game.sides[seat];
    let active = match (game.phase, game.status()) {
        (_, Status::Over(_)) => None,
        // Before the first turn, the phase belongs to whoever is setting up.
        (Phase::Mulligan | Phase::SetUp, Status::ToMove(mover)) => Some(mover),
        _ => Some(game.turn_player),
    };
    PlayerArea {
        status: (active == Some(seat)).then(|| Text::from(game.phase)),
        points: side.points(),
        points_to_win: Some(WINNING_POINTS),
        piles: vec![
            BoardPile::counted(PileKind::Hand, side.hand.len()),
            BoardPile::counted(PileKind::Deck, side.deck.len()),
            BoardPile::open(msg!("play.discards"), &side.discards),
            BoardPile::open(msg!("play.points"), &side.point_pile),
        ],
        ..PlayerArea::default()
    }
}

fn card_at(game: &Kanon, seat: Seat, at: u8, viewer: Seat) -> Option<BoardCard> {
    let placed = game.sides[seat].at(at)?;
    let is_known = game.knows(viewer, seat, placed);
    let is_known_face_down = is_known && !placed.face_up;
    let front = if !is_known {
        CardFront::Hidden
    } else if game.pool.wall.contains(&placed.acts_as) {
        CardFront::Invented { name: game.name_of(placed.acts_as), text: game.stats(placed.acts_as) }
    } else {
        CardFront::Card(placed.acts_as)
    };
    let is_in_suit_row = game.battle().iter().flatten().any(|fighter| {
        fighter.seat == seat && fighter.rows.iter().any(|(_, row)| row.contains(&at))
    });
    let badge = |text, kind| Some(Badge { text, kind });
    let badge = match placed.boost {
        _ if is_known_face_down => badge(msg!("play.face-down"), BadgeKind::Note),
        0 if game.battler(seat) == Some(at) => badge(msg!("play.battling"), BadgeKind::Fighting),
        0 if is_in_suit_row => badge(msg!("play.in-row"), BadgeKind::Bonus),
        0 => None,
        boost => badge(format!("{boost:+}").into(), BadgeKind::Modifier),
    };
    Some(BoardCard {
        front,
        preview: is_known.then_some(placed.card),
        spot: Some(Spot::Field(seat, at)),
        copies: 1,
        is_dimmed: is_known_face_down,
        badge,
        ..BoardCard::default()
    })
}

/// The cards that wait to resolve, and the battle that is being fought or has just been.
fn contest(game: &Kanon, viewpoint: Viewpoint) -> Vec<ContestLine> {
    let mut lines = Vec::new();
    for pending in game.chain.iter().chain(&game.announcing) {
        lines.push(ContestLine::Waiting { seat: pending.seat, card: pending.card });
    }
    let just_fought = game.last_battle.clone().filter(|_| viewpoint.has_just("K43"));
    if let Some(fighters) = game.battle().or(just_fought) {
        lines.push(ContestLine::Heading(msg!("kanon.battle-phase")));
        lines.extend(game.reckoning(&fighters).into_iter().map(ContestLine::Words));
    }
    lines
}
