//! The board: the pitch, the benches and the duel.

use super::{Ball, BallTarget, Effort, Footballer, PitchZone, Soccer, TurnStep, Whereabouts};
use crate::model::{Text, msg};
use crate::referee::board::{
    Bench, Board, BoardCard, BoardField, BoardPile, ContestLine, PileKind, Pitch, PitchPart,
    PitchPlayer, PitchPoint, PlayerArea, Viewpoint,
};
use crate::referee::{Seat, Spot};

pub(super) fn of(game: &Soccer, viewpoint: Viewpoint) -> Board {
    let viewer = viewpoint.seat;
    let zones = PitchZone::ALL.map(|at| zone(game, at, viewer));
    let goals = [viewer, viewer.other()].map(|seat| goal(game, seat, viewer));
    let whistles = game.whistles.min(2);
    let pitch = Pitch {
        zones: zones.into_iter().chain(goals).collect(),
        benches: Seat::BOTH.map(|seat| bench(game, seat)),
        is_lining_up: game.step == TurnStep::LineUp,
        clock: msg!("play.clock", half = game.half_name(), turn = game.turn, n = whistles),
        arrow: arrow(game, viewpoint),
        actor: match (game.ball, game.step) {
            (Ball::Held(seat, who), TurnStep::Action) => Some(Spot::Field(seat, who)),
            _ => None,
        },
    };
    Board {
        players: Seat::BOTH.map(|seat| player(game, seat)),
        field: BoardField::Pitch(pitch),
        hand: BoardCard::stacks_of_hand(&game.sides[viewer].hand),
        contest: duel(game, viewpoint),
    }
}

fn player(game: &Soccer, seat: Seat) -> PlayerArea {
    let side = &game.sides[seat];
    let is_attacking = game.attacker == seat && game.turn > 0;
    PlayerArea {
        status: is_attacking.then(|| msg!("play.attacking")),
        captions: match game.home {
            Some(home) if home == seat => vec![msg!("play.home")],
            Some(_) => vec![msg!("play.away")],
            None => Vec::new(),
        },
        points: side.goals,
        piles: vec![
            BoardPile::counted(PileKind::Hand, side.hand.len()),
            BoardPile::counted(PileKind::Deck, side.deck.len()),
            BoardPile::open(msg!("play.discards"), &side.discards),
        ],
        ..PlayerArea::default()
    }
}

fn footballer(game: &Soccer, seat: Seat, who: u8) -> PitchPlayer {
    let man = game.man(seat, who);
    let mut notes = Vec::new();
    if man.committed {
        notes.push(msg!("soccer.is-committed"));
    }
    if let Some(other) = man.marks {
        notes.push(msg!("soccer.marking", man = game.name_of_man(seat.other(), other)));
    }
    PitchPlayer {
        seat,
        card: man.card,
        spot: Spot::Field(seat, who),
        notes,
        has_ball: game.ball == Ball::Held(seat, who),
        is_committed: man.committed,
        is_booked: man.booked,
    }
}

fn zone(game: &Soccer, zone: PitchZone, viewer: Seat) -> PitchPart {
    let mut groups = Vec::new();
    for seat in [viewer, viewer.other()] {
        let opponents = &game.sides[seat.other()];
        let is_here = |&who: &u8| game.man(seat.other(), who).zone() == Some(zone);
        // A marker is in the group of the man whom he marks.
        let starts_group =
            |man: &Footballer| !man.is_keeper && !man.marks.as_ref().is_some_and(is_here);
        for (who, man, at) in game.sides[seat].on_pitch() {
            if at == zone && starts_group(man) {
                let mut group = vec![footballer(game, seat, who)];
                if let Some(marker) = opponents.marker_of(who).filter(is_here) {
                    group.push(footballer(game, seat.other(), marker));
                }
                groups.push(group);
            }
        }
    }
    PitchPart {
        spot: Spot::Zone(zone.number()),
        area: zone.area(viewer),
        name: match zone.number() % 4 {
            0 => msg!("window.left"),
            1 => msg!("window.centre"),
            2 => msg!("window.right"),
            _ => msg!("window.midfield"),
        },
        has_ball: game.ball == Ball::Loose(zone) && game.turn > 0,
        groups,
    }
}

fn goal(game: &Soccer, seat: Seat, viewer: Seat) -> PitchPart {
    let keepers = game.sides[seat].on_pitch().filter(|(_, man, _)| man.is_keeper);
    PitchPart {
        spot: Soccer::goal(seat),
        area: PitchZone::goal_area(seat, viewer),
        name: msg!("window.goal"),
        has_ball: false,
        groups: keepers.map(|(who, ..)| vec![footballer(game, seat, who)]).collect(),
    }
}

fn bench(game: &Soccer, seat: Seat) -> Bench {
    let side = &game.sides[seat];
    let mut players = Vec::new();
    for (who, man) in (0..).zip(&side.team) {
        if matches!(man.place(), Whereabouts::Bench | Whereabouts::Waiting) {
            players.push(footballer(game, seat, who));
        }
    }
    Bench { players, lasting: side.lasting.to_vec() }
}

fn arrow(game: &Soccer, viewpoint: Viewpoint) -> Option<[PitchPoint; 2]> {
    let is_current =
        game.attempt.is_some() || viewpoint.has_just("S60") || viewpoint.has_just("S61");
    if !is_current || game.step == TurnStep::LineUp {
        return None;
    }
    let (action, from, aim) = game.last_action?;
    let is_still_there = game.man(action.seat, action.who).zone() == Some(from);
    let start = PitchPoint {
        player: is_still_there.then_some(Spot::Field(action.seat, action.who)),
        zone: Some(Spot::Zone(from.number())),
    };
    let target = match aim {
        BallTarget::Zone(zone) => Spot::Zone(zone.number()),
        BallTarget::Mate(who) => Spot::Field(action.seat, who),
        BallTarget::Goal => Soccer::goal(action.seat.other()),
    };
    Some([start, target.into()])
}

/// The action that awaits an answer, or the duel that has just been fought.
fn duel(game: &Soccer, viewpoint: Viewpoint) -> Vec<ContestLine> {
    let duellist = |effort: &Effort, has_won: bool| ContestLine::Duellist {
        seat: effort.seat,
        who: game.name_of_man(effort.seat, effort.who),
        card: effort.card,
        what: Text::list([effort.what.into(), Text::from(effort.colour)]),
        sum: game.sum(effort),
        has_won,
    };
    match (game.attempt, game.last_duel) {
        (Some((action, aim)), _) => {
            let toward = msg!("play.toward", aim = game.aim_name(aim));
            vec![duellist(&action, false), ContestLine::Words(toward)]
        }
        (_, Some((action, answer, winner))) if viewpoint.has_just("S61") => {
            [action, answer].map(|effort| duellist(&effort, effort.seat == winner)).into()
        }
        _ => Vec::new(),
    }
}
