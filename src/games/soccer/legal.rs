//! The moves that may be made now. Where doing nothing is allowed, it is listed first.

use super::cards::Definition;
use super::effects::{Timing, aim};
use super::men::Men;
use super::terms::{Kind, Use};
use super::{Adjustment, Ball, BallTarget, Move, PitchZone, Soccer, TurnStep};
use crate::referee::{CardIndex, Seat, distinct};

/// Specials that users script could otherwise draw each other for ever (S6).
const PLAYS_PER_TURN: u8 = 20;

impl Soccer {
    pub(super) fn list_moves(&self, moves: &mut Vec<Move>) {
        let seat = self.mover();
        let side = &self.sides[seat];
        let pick = |who| Move::Pick { who };
        if let Some(vacancy) = self.vacancies.last() {
            if !vacancy.leaver.is_keeper {
                moves.push(Move::Pass);
            }
            return moves.extend(self.substitutes(seat, vacancy.leaver.is_keeper).map(pick));
        }
        if self.by_hand.is_some() {
            return self.list_adjustments(moves);
        }
        if self.follower.is_some() {
            return moves.extend([Move::Pass, Move::Follow]);
        }
        if !matches!(self.step, TurnStep::LineUp | TurnStep::KickOff | TurnStep::Forfeit)
            && !self.holds_too_many(seat)
        {
            moves.push(Move::Pass);
        }
        match self.step {
            TurnStep::LineUp => self.list_placings(seat, moves),
            TurnStep::KickOff => moves.extend(self.nearest(seat, PitchZone::MIDFIELD).map(pick)),
            TurnStep::Forfeit => moves.extend(self.nearest(seat, self.ball_zone()).map(pick)),
            TurnStep::HalfTime => {
                moves.extend(distinct(&side.hand).map(|card| Move::Discard { card }));
            }
            TurnStep::Events => self.list_plays(seat, moves),
            TurnStep::Movement => self.list_runs(seat, moves),
            TurnStep::Marking => self.list_marks(seat, moves),
            TurnStep::Action => {
                self.list_actions(moves);
                self.list_plays(seat, moves);
            }
            TurnStep::Answer => {
                self.list_answers(moves);
                self.list_plays(seat, moves);
            }
        }
    }

    fn list_placings(&self, seat: Seat, moves: &mut Vec<Move>) {
        moves.push(Move::Usual);
        let own = PitchZone::own(seat);
        let only_midfield = self.needs_midfielder(seat);
        for (who, man) in self.sides[seat].each(self.unplaced(seat)) {
            let zones = if man.is_keeper {
                &own[1..2]
            } else if only_midfield {
                &own[3..]
            } else {
                &own
            };
            moves.extend(zones.iter().map(|&zone| Move::Place { who, zone }));
        }
    }

    /// The side's players but the one who has the ball.
    fn off_the_ball(&self, seat: Seat) -> Men {
        match self.ball {
            Ball::Held(holder, who) if holder == seat => {
                self.sides[seat].players() - Men::only(who)
            }
            _ => self.sides[seat].players(),
        }
    }

    fn list_runs(&self, seat: Seat, moves: &mut Vec<Move>) {
        let side = &self.sides[seat];
        let able = side.those(|man| man.marks.is_some() | !man.committed & !man.moved);
        for (who, man) in side.each(self.off_the_ball(seat) & able) {
            if man.marks.is_some() {
                moves.push(Move::Release { who });
            } else if let Some(from) = man.zone() {
                moves.extend(from.touching().iter().map(|&zone| Move::Run { who, zone }));
            }
        }
    }

    fn list_marks(&self, seat: Seat, moves: &mut Vec<Move>) {
        let side = &self.sides[seat];
        let other = &self.sides[seat.other()];
        let mut markers = self.off_the_ball(seat);
        if seat == self.attacker {
            markers = markers & side.players_in(PitchZone::centre_back(seat));
        }
        markers = markers - side.those(|man| man.committed);
        if markers.is_empty() {
            return;
        }
        let marked: Men = side
            .each(side.those(|man| man.marks.is_some()))
            .filter_map(|(_, marker)| marker.marks)
            .collect();
        for (who, marker) in side.each(markers) {
            if let Some(zone) = marker.zone() {
                for man in (other.players_in(zone) - marked).iter() {
                    moves.push(Move::Mark { who, man });
                }
            }
        }
    }

    /// The attacks and answers on the cards in a hand, a bit for each.
    fn uses_in_hand(&self, seat: Seat) -> u16 {
        self.sides[seat].hand.iter().fold(0, |uses, &card| uses | self.pool[card].uses)
    }

    /// Calls `each` with every card, or pair of cards (S62), that gives a footballer this use.
    fn each_hand(
        &self,
        seat: Seat,
        what: Use,
        needs_two: bool,
        mut each: impl FnMut(CardIndex, Option<CardIndex>),
    ) {
        let hand = &self.sides[seat].hand;
        let timing = if what.is_attack() { Timing::Attack } else { Timing::Answer };
        let fits = |card: &CardIndex| {
            let card = &self.pool[*card];
            card.uses & what.bit() != 0
                && (card.kind == Kind::Action
                    || card.timed(timing).any(|clause| self.may_use(clause, seat)))
        };
        for card in distinct(hand).filter(fits) {
            if !needs_two {
                each(card, None);
                continue;
            }
            let spare = |second: &CardIndex| {
                *second != card || hand.iter().filter(|&&held| held == card).count() > 1
            };
            distinct(hand).filter(fits).filter(spare).for_each(|second| each(card, Some(second)));
        }
    }

    pub(super) fn list_actions(&self, moves: &mut Vec<Move>) {
        let seat = self.attacker;
        let Some(carrier) = self.carrier() else { return };
        let man = self.man(seat, carrier);
        let from = self.ball_zone();
        let held = self.uses_in_hand(seat);
        for what in [Use::Shoot, Use::Header, Use::Pass, Use::HighPass, Use::Dribble] {
            let (reach, at_goal) = match what {
                _ if held & what.bit() == 0 => continue,
                _ if self.pool[man.card].rating(what.rating()).is_none() => continue,
                Use::Dribble if man.is_keeper => continue,
                Use::Header if !self.may_head => continue,
                Use::Shoot => (None, from.owner() == Some(seat.other())),
                Use::Header => (Some(1), from == PitchZone::centre_back(seat.other())),
                Use::HighPass => (Some(2), false),
                _ => (Some(1), false),
            };
            self.each_hand(seat, what, man.committed, |card, second| {
                let act = |aim| Move::Act { card, second, aim };
                if at_goal {
                    moves.push(act(BallTarget::Goal));
                }
                let Some(reach) = reach else { return };
                if what == Use::Dribble {
                    return moves
                        .extend(from.touching().iter().map(|&zone| act(BallTarget::Zone(zone))));
                }
                for who in (self.sides[seat].within(from.reach(reach)) - Men::only(carrier)).iter()
                {
                    moves.push(act(BallTarget::Mate(who)));
                }
                moves.extend(from.reach(reach).iter().map(|&zone| act(BallTarget::Zone(zone))));
            });
        }
    }

    fn list_answers(&self, moves: &mut Vec<Move>) {
        let seat = self.attacker.other();
        let Some((action, aim)) = self.attempt else { return };
        let held = self.uses_in_hand(seat);
        for (who, man) in self.involved(action.who, aim) {
            let own_man = man
                .marks
                .is_some_and(|marked| marked == action.who || aim == BallTarget::Mate(marked));
            let needs_two = man.committed && !(self.pool.marker_needs_one && own_man);
            let open = self.answers_open_to(man, action.who, action.what, aim);
            for what in open.filter(|what| held & what.bit() != 0) {
                self.each_hand(seat, what, needs_two, |card, second| {
                    moves.push(Move::Answer { card, second, who });
                });
            }
        }
    }

    /// Whether a card that suits this moment can be played, as things stand.
    fn is_played_now(&self, seat: Seat, id: CardIndex, card: &Definition) -> bool {
        let mut clauses = card.timed(self.timing_now()).peekable();
        !self.sides[seat].lasting.contains(&id)
            && (clauses.peek().is_none() || clauses.any(|clause| self.may_use(clause, seat)))
    }

    fn list_plays(&self, seat: Seat, moves: &mut Vec<Move>) {
        if self.plays_this_turn >= PLAYS_PER_TURN {
            return;
        }
        let hand = &self.sides[seat].hand;
        let now = self.timing_now().bit();
        if hand.iter().fold(0, |moments, &card| moments | self.pool[card].moments) & now == 0 {
            return;
        }
        let timely = distinct(hand).filter(|&card| self.pool[card].moments & now != 0);
        for card in timely.filter(|&card| self.is_played_now(seat, card, &self.pool[card])) {
            let Some((what, own, set)) = self.pool[card].timed(self.timing_now()).find_map(aim)
            else {
                moves.push(Move::Play { card, target: None });
                continue;
            };
            let side = if own { seat } else { seat.other() };
            let targets = self.sides[side]
                .on_pitch()
                .filter(|(who, man, _)| set.has(man.card) && self.can_affect(what, side, *who));
            moves.extend(targets.map(|(who, ..)| Move::Play { card, target: Some(who) }));
        }
    }

    fn list_adjustments(&self, moves: &mut Vec<Move>) {
        use Adjustment::{Commit, Draw, Foul, GiveBall, Lower, Raise, Replace, Yellow};
        moves.push(Move::Pass);
        for seat in Seat::BOTH {
            moves.extend([Draw, Raise, Lower].map(|how| Move::Adjust { how, seat, who: None }));
            for (who, ..) in self.sides[seat].on_pitch() {
                let possible = |how: &Adjustment| {
                    how.to_man().is_some_and(|what| self.can_affect(what, seat, who))
                };
                moves.extend(
                    [GiveBall, Commit, Foul, Yellow, Replace]
                        .into_iter()
                        .filter(possible)
                        .map(|how| Move::Adjust { how, seat, who: Some(who) }),
                );
            }
        }
    }
}
