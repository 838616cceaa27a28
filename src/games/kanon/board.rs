//! The board: each side's three lines of cards, their fronts meeting in the middle.

use super::terms::Kind;
use super::{DEPTH, Fighter, Kanon, LINES, Phase, Placed, WINNING_POINTS};
use crate::model::{Text, msg};
use crate::referee::board::{
    Badge, BadgeKind, Board, BoardCard, BoardField, BoardPile, CardFront, CardLines, Contest,
    Contestant, LinePlace, PileKind, PlayerArea, PresentValue, Viewpoint, WaitingEffect,
};
use crate::referee::{CardIndex, Referee, Seat, Spot, Status};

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
        clock: Some(msg!(
            "play.turn-and-phase",
            turn = game.sides[game.turn_player].turns_finished + 1,
            phase = game.phase
        )),
        contest: contest(game, viewpoint),
        waiting: waiting(game),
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
        status: (active == Some(seat)).then(|| msg!("play.your-turn")),
        points: side.points(),
        points_to_win: Some(WINNING_POINTS),
        piles: vec![
            BoardPile::counted(PileKind::Hand, side.hand.len()),
            BoardPile::counted(PileKind::Deck, side.deck.len()),
            BoardPile::open(msg!("play.discards"), &side.discards),
            BoardPile {
                kind: PileKind::Won,
                ..BoardPile::open(msg!("play.point-pile"), &side.point_pile)
            },
        ],
        ..PlayerArea::default()
    }
}

fn card_at(game: &Kanon, seat: Seat, at: u8, viewer: Seat) -> Option<BoardCard> {
    let placed = game.sides[seat].at(at)?;
    let is_known = game.knows(viewer, seat, placed);
    let is_known_face_down = is_known && !placed.face_up;
    let front = if is_known { front_of(game, placed.acts_as) } else { CardFront::Hidden };

    let is_in_suit_row = game.battle().iter().flatten().any(|fighter| {
        fighter.seat == seat && fighter.rows.iter().any(|(_, row)| row.contains(&at))
    });
    let badge = |text, kind| Some(Badge { text, kind });
    let badge = if is_known_face_down {
        badge(msg!("play.face-down"), BadgeKind::Note)
    } else if game.battler(seat) == Some(at) {
        badge(msg!("play.battling"), BadgeKind::Fighting)
    } else if is_in_suit_row {
        badge(msg!("play.in-row"), BadgeKind::Bonus)
    } else {
        None
    };
    Some(BoardCard {
        front,
        preview: is_known.then_some(placed.card),
        spot: Some(Spot::Field(seat, at)),
        copies: 1,
        is_dimmed: is_known_face_down,
        badge,
        ability: game.pool[placed.acts_as].text.clone().filter(|_| is_known && !placed.inert),
        values: if is_known { values(game, seat, at, placed) } else { Vec::new() },
        ..BoardCard::default()
    })
}

fn front_of(game: &Kanon, card: CardIndex) -> CardFront {
    if game.pool.wall.contains(&card) {
        CardFront::Invented { name: game.name_of(card), text: "".into() }
    } else {
        CardFront::Card(card)
    }
}

/// As it would fight in this turn. Only a front has a suit bonus.
fn values(game: &Kanon, seat: Seat, at: u8, placed: &Placed) -> Vec<PresentValue> {
    let card = &game.pool[placed.acts_as];
    if card.kind != Kind::Character {
        return Vec::new();
    }
    let fighter = game.fighter(seat, at / DEPTH, placed, Some(0), game.turn_player);
    let change = fighter.effects + if at.is_multiple_of(DEPTH) { fighter.bonus } else { 0 };
    // In a battle it is the value that it fights with, which the other card may choose (K43).
    let marked = match game.battle().filter(|_| game.battler(seat) == Some(at)) {
        Some(fighters) => fighters.iter().find(|own| own.seat == seat).and_then(|own| own.column),
        None => Some(card.attribute),
    };
    let value = |(column, &printed): (usize, &i8)| PresentValue {
        name: Text::from(&game.pool.value_names[column]),
        value: i32::from(printed) + change,
        change,
        is_marked: Some(column) == marked,
    };
    card.values.iter().enumerate().map(value).collect()
}

fn waiting(game: &Kanon) -> Vec<WaitingEffect> {
    let effect = |pending: &super::Pending| WaitingEffect {
        seat: pending.seat,
        front: CardFront::Card(pending.card),
        text: game.pool[pending.card].text.clone(),
    };
    game.chain.iter().chain(&game.announcing).map(effect).collect()
}

/// The battle that is being fought, or has just been.
fn contest(game: &Kanon, viewpoint: Viewpoint) -> Option<Contest> {
    let just_fought = game.last_battle.clone().filter(|_| viewpoint.has_just("K43"));
    let is_settled = game.battle().is_none();
    let fighters = game.battle().or(just_fought)?;
    let victor = if is_settled { game.last_victor } else { game.victor(&fighters) };
    let contestant = |fighter: &Fighter| Contestant {
        seat: fighter.seat,
        front: front_of(game, fighter.card),
        caption: fighter.column.map_or_else(
            || msg!("kanon.no-value"),
            |column| Text::from(&game.pool.value_names[column]),
        ),
        value: fighter.total(),
        is_ahead: victor == Some(fighter.seat),
    };
    let [one, other] = &fighters;
    let sums = [game.arithmetic(one), game.arithmetic(other)];
    let reasons = [game.reason(one, other), game.reason(other, one)];
    Some(Contest {
        sides: fighters.iter().map(contestant).collect(),
        reasons: sums.into_iter().chain(reasons.into_iter().flatten()).collect(),
        is_settled,
    })
}
