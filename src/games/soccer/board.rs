//! The board: the pitch, the benches and the duel.

use super::terms::{Rating, Use};
use super::{Ball, BallTarget, Effort, Footballer, PitchZone, Soccer, TurnStep, Whereabouts};
use crate::model::{Text, msg};
use crate::referee::board::{
    Bench, Board, BoardCard, BoardField, BoardPile, CardFront, Contest, Contestant, PileKind,
    Pitch, PitchPart, PitchPlayer, PitchPoint, PlayerArea, Viewpoint,
};

use crate::referee::{Seat, Spot};

pub(super) fn of(game: &Soccer, viewpoint: Viewpoint) -> Board {
    let viewer = viewpoint.seat;
    let stopped = as_play_stopped(game, viewpoint);
    let game = stopped.as_ref().unwrap_or(game);
    let scorer =
        game.last_action.filter(|_| has_just_scored(viewpoint)).map(|(shot, ..)| shot.seat);
    let zones = PitchZone::ALL.map(|at| zone(game, at, viewer));
    let goals = [viewer, viewer.other()].map(|seat| PitchPart {
        has_ball: scorer == Some(seat.other()),
        ..goal(game, seat, viewer)
    });
    let mut pitch = Pitch {
        zones: zones.into_iter().chain(goals).collect(),
        benches: Seat::BOTH.map(|seat| bench(game, seat)),

        arrow: arrow(game, viewpoint),
        actor: match (game.ball, game.step) {
            (Ball::Held(seat, who), TurnStep::Action) => Some(Spot::Field(seat, who)),
            _ => None,
        },
    };
    if scorer.is_some() {
        for zone in &mut pitch.zones[..PitchZone::ALL.len()] {
            zone.has_ball = false;
            zone.groups.iter_mut().flatten().for_each(|player| player.has_ball = false);
        }
    }
    Board {
        players: Seat::BOTH.map(|seat| player(game, seat, viewer)),
        field: BoardField::Pitch(pitch),
        hand: BoardCard::stacks_of_hand(&game.sides[viewer].hand),
        clock: Some(msg!(
            "play.clock",
            half = game.half_name(),
            turn = game.turn.max(1),
            n = game.whistles.min(2)
        )),
        contest: duel(game, viewpoint),
        waiting: Vec::new(),
    }
}

fn has_just_scored(viewpoint: Viewpoint) -> bool {
    viewpoint.news.iter().any(|entry| entry.text.key() == Some("soccer.goal"))
}

/// A goal takes everybody off to line up again. While it is news, they are shown where they stood.
fn as_play_stopped(game: &Soccer, viewpoint: Viewpoint) -> Option<Soccer> {
    if game.step != TurnStep::LineUp || !has_just_scored(viewpoint) {
        return None;
    }
    let mut stopped = game.clone();
    stopped.step = TurnStep::Action;
    stopped.attacker = game.attacker.other();
    for side in &mut stopped.sides {
        for who in side.at(Whereabouts::Waiting).iter() {
            if let Some(zone) = side.team[usize::from(who)].last_zone {
                side.put(who, Whereabouts::On(zone));
            }
        }
    }
    Some(stopped)
}

/// That of the answer which is open to him, or else of what a man in his place mostly does.
fn rating_that_matters(game: &Soccer, seat: Seat, who: u8) -> Rating {
    let man = game.man(seat, who);
    let answer = game
        .attempt
        .filter(|(action, _)| action.seat != seat)
        .and_then(|(action, aim)| game.answers_open_to(man, action.who, action.what, aim).next());
    let is_in_their_box = man.zone() == Some(PitchZone::centre_back(seat.other()));
    let is_on_their_flank = man.zone().is_some_and(|zone| zone.is_flank_of(seat.other()));
    match answer.map(Use::rating) {
        Some(rating) => rating,
        None if man.is_keeper => Rating::Save,
        None if game.step == TurnStep::LineUp => {
            let card = &game.pool[man.card];
            [Rating::Tackle, Rating::Pass, Rating::Shoot]
                .into_iter()
                .max_by_key(|&rating| card.rating(rating))
                .unwrap_or(Rating::Pass)
        }
        None if seat != game.attacker && man.marks.is_some() => Rating::Tackle,
        None if seat != game.attacker => Rating::Intercept,
        None if is_in_their_box && game.may_head => Rating::Head,
        None if is_in_their_box => Rating::Shoot,
        None if is_on_their_flank => Rating::Dribble,
        None => Rating::Pass,
    }
}

fn short_name(rating: Rating) -> Text {
    match rating {
        Rating::Head => msg!("soccer.short-head"),
        Rating::Dribble => msg!("soccer.short-dribble"),
        Rating::Pass => msg!("soccer.short-pass"),
        Rating::Shoot => msg!("soccer.short-shoot"),
        Rating::Tackle => msg!("soccer.short-tackle"),
        Rating::Intercept => msg!("soccer.short-intercept"),
        Rating::Save => msg!("soccer.short-save"),
        Rating::Speed => msg!("soccer.short-speed"),
    }
}

fn player(game: &Soccer, seat: Seat, viewer: Seat) -> PlayerArea {
    let side = &game.sides[seat];
    let unseen = game.face_down_action().filter(|action| action.seat == seat && seat != viewer);
    let discards =
        &side.discards[..side.discards.len() - unseen.map_or(0, |action| action.cards().count())];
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
            BoardPile::open(msg!("play.discards"), discards),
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
    let rating = rating_that_matters(game, seat, who);
    PitchPlayer {
        rating: game.pool[man.card].rating(rating).map(|value| (short_name(rating), value)),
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
        is_goal: false,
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
        is_goal: true,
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
    let is_current = game.attempt.is_some()
        || viewpoint.has_just("S60")
        || viewpoint.has_just("S61")
        || has_just_scored(viewpoint);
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
fn duel(game: &Soccer, viewpoint: Viewpoint) -> Option<Contest> {
    let (efforts, winner) = match (game.attempt, game.last_duel, game.last_action) {
        (Some((action, _)), ..) => (vec![action], None),
        (_, Some((action, answer, winner)), _) if viewpoint.has_just("S61") => {
            (vec![action, answer], Some(winner))
        }
        (.., Some((shot, ..))) if has_just_scored(viewpoint) => (vec![shot], Some(shot.seat)),
        _ => return None,
    };
    let is_seen = |effort: &Effort| !game.is_face_down || effort.seat == viewpoint.seat;
    let contestant = |effort: &Effort| Contestant {
        seat: effort.seat,
        front: if is_seen(effort) { CardFront::Card(effort.card) } else { CardFront::Hidden },
        caption: effort.what.into(),
        value: is_seen(effort).then_some(effort.skill),
        is_ahead: winner == Some(effort.seat),
    };
    Some(Contest {
        sides: efforts.iter().map(contestant).collect(),
        reasons: efforts
            .iter()
            .filter(|effort| is_seen(effort))
            .map(|effort| game.explained(effort))
            .collect(),
        is_settled: winner.is_some(),
    })
}
