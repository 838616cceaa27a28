//! The moves that may be made now. Where doing nothing is allowed, it is listed first.

use super::cards::{Definition, Kind, Use};
use super::effects::{Timing, aim};
use super::{Adjustment, Aim, Ball, Footballer, Move, Soccer, Step, Zone};
use crate::referee::{CardId, Seat, distinct};

/// Specials that users script could otherwise draw each other for ever (S6).
const PLAYS_PER_TURN: u8 = 20;

impl Soccer {
    pub(super) fn list_moves(&self, moves: &mut Vec<Move>) {
        let seat = self.mover();
        let side = &self.sides[seat];
        let pick = |who| Move::Pick { who };
        if let Some(vacancy) = self.vacancies.last() {
            moves.extend((!vacancy.leaver.is_keeper).then_some(Move::Pass));
            return moves.extend(self.substitutes(seat, vacancy.leaver.is_keeper).map(pick));
        }
        if self.by_hand.is_some() {
            return self.list_adjustments(moves);
        }
        if self.follower.is_some() {
            return moves.extend([Move::Pass, Move::Follow]);
        }
        if !matches!(self.step, Step::LineUp | Step::KickOff | Step::Forfeit) {
            moves.push(Move::Pass);
        }
        match self.step {
            Step::LineUp => self.list_placings(seat, moves),
            Step::KickOff => moves.extend(self.nearest(seat, Zone::MIDFIELD).map(pick)),
            Step::Forfeit => moves.extend(self.nearest(seat, self.ball_zone()).map(pick)),
            Step::HalfTime => moves.extend(distinct(&side.hand).map(|card| Move::Discard { card })),
            Step::Events => self.list_plays(seat, moves),
            Step::Movement => {
                for (who, man, from) in side.players() {
                    if man.marks.is_some() {
                        moves.push(Move::Release { who });
                    } else if !man.committed && !man.moved && self.ball != Ball::Held(seat, who) {
                        moves.extend(from.touching().iter().map(|&zone| Move::Run { who, zone }));
                    }
                }
            }
            Step::Marking => self.list_marks(seat, moves),
            Step::Action => {
                self.list_actions(moves);
                self.list_plays(seat, moves);
            }
            Step::Answer => {
                self.list_answers(moves);
                self.list_plays(seat, moves);
            }
        }
    }

    fn list_placings(&self, seat: Seat, moves: &mut Vec<Move>) {
        moves.push(Move::Usual);
        let (own, only_midfield) = (Zone::own(seat), self.needs_midfielder(seat));
        for (who, man) in self.unplaced(seat) {
            let zones = match () {
                () if man.is_keeper => &own[1..2],
                () if only_midfield => &own[3..],
                () => &own,
            };
            moves.extend(zones.iter().map(|&zone| Move::Place { who, zone }));
        }
    }

    fn list_marks(&self, seat: Seat, moves: &mut Vec<Move>) {
        let side = &self.sides[seat];
        let mut marked = [false; 256];
        side.team
            .iter()
            .filter_map(|marker| marker.marks)
            .for_each(|man| marked[usize::from(man)] = true);
        let open = |&(man, _, zone): &(u8, &Footballer, Zone)| {
            !marked[usize::from(man)] && (seat != self.attacker || zone == Zone::centre_back(seat))
        };
        let men: arrayvec::ArrayVec<_, 10> = self.sides[seat.other()]
            .players()
            .filter(open)
            .take(10)
            .map(|(man, _, zone)| (man, zone))
            .collect();
        for (who, _, zone) in side
            .players()
            .filter(|(who, marker, _)| !marker.committed && self.ball != Ball::Held(seat, *who))
        {
            moves.extend(
                men.iter().filter(|(_, at)| *at == zone).map(|&(man, _)| Move::Mark { who, man }),
            );
        }
    }

    /// Calls `each` with every card, or pair of cards (S62), that gives a footballer this use.
    fn each_hand(
        &self,
        seat: Seat,
        what: Use,
        needs_two: bool,
        mut each: impl FnMut(CardId, Option<CardId>),
    ) {
        let hand = &self.sides[seat].hand;
        let timing = if what.is_attack() { Timing::Attack } else { Timing::Answer };
        let fits = |card: &CardId| {
            let card = &self.pool[*card];
            (card.attack == Some(what) || card.defence == Some(what))
                && (card.kind == Kind::Action
                    || card.timed(timing).any(|clause| self.may_use(clause, seat)))
        };
        for card in distinct(hand).filter(fits) {
            if !needs_two {
                each(card, None);
                continue;
            }
            let spare = |second: &CardId| {
                *second != card || hand.iter().filter(|&&held| held == card).count() > 1
            };
            distinct(hand).filter(fits).filter(spare).for_each(|second| each(card, Some(second)));
        }
    }

    pub(super) fn list_actions(&self, moves: &mut Vec<Move>) {
        let (seat, Some(carrier)) = (self.attacker, self.carrier()) else { return };
        let (man, from) = (self.man(seat, carrier), self.ball_zone());
        for what in [Use::Shoot, Use::Header, Use::Pass, Use::HighPass, Use::Dribble] {
            let (reach, at_goal) = match what {
                _ if self.pool[man.card].rating(what.rating()).is_none() => continue,
                Use::Dribble if man.is_keeper => continue,
                Use::Header if !self.may_head => continue,
                Use::Shoot => (None, from.owner() == Some(seat.other())),
                Use::Header => (Some(1), from == Zone::centre_back(seat.other())),
                Use::HighPass => (Some(2), false),
                _ => (Some(1), false),
            };
            self.each_hand(seat, what, man.committed, |card, second| {
                let act = |aim| Move::Act { card, second, aim };
                moves.extend(at_goal.then_some(act(Aim::Goal)));
                let Some(reach) = reach else { return };
                if what == Use::Dribble {
                    return moves.extend(from.touching().iter().map(|&zone| act(Aim::Zone(zone))));
                }
                let mates = self.sides[seat]
                    .on_pitch()
                    .filter(|(who, _, zone)| *who != carrier && from.distance(*zone) <= reach);
                moves.extend(mates.map(|(who, ..)| act(Aim::Mate(who))));
                moves.extend(
                    Zone::ALL
                        .into_iter()
                        .filter(|&zone| from.distance(zone) <= reach)
                        .map(|zone| act(Aim::Zone(zone))),
                );
            });
        }
    }

    fn list_answers(&self, moves: &mut Vec<Move>) {
        let (seat, Some((action, aim))) = (self.attacker.other(), self.attempt) else { return };
        for (who, man, _) in self.sides[seat].on_pitch() {
            let own_man =
                man.marks.is_some_and(|marked| marked == action.who || aim == Aim::Mate(marked));
            let needs_two = man.committed && !(self.pool.marker_needs_one && own_man);
            for what in self.answers_open_to(man, action.who, action.what, aim) {
                self.each_hand(seat, what, needs_two, |card, second| {
                    moves.push(Move::Answer { card, second, who })
                });
            }
        }
    }

    /// Whether a card is played on its own at this moment, rather than as an action or answer.
    fn is_played_now(&self, seat: Seat, id: CardId, card: &Definition) -> bool {
        let timing = self.timing_now();
        let is_lasting = card.timed(Timing::Lasting).next().is_some();
        match (card.kind, timing) {
            (Kind::Event, Timing::Event) | (Kind::Special, _) if card.clauses.is_empty() => true,
            (Kind::Special, Timing::Attack) if card.attack.is_some() => false,
            (Kind::Special, Timing::Answer) if card.defence.is_some() => false,
            (Kind::Event | Kind::Special, _)
                if is_lasting && self.sides[seat].lasting.contains(&id) =>
            {
                false
            }
            (Kind::Event | Kind::Special, Timing::Event) if card.timed(timing).next().is_none() => {
                is_lasting
            }
            (Kind::Event | Kind::Special, _) => {
                card.timed(timing).any(|clause| self.may_use(clause, seat))
            }
            _ => false,
        }
    }

    fn list_plays(&self, seat: Seat, moves: &mut Vec<Move>) {
        if self.plays_this_turn >= PLAYS_PER_TURN {
            return;
        }
        for card in distinct(&self.sides[seat].hand)
            .filter(|&card| self.is_played_now(seat, card, &self.pool[card]))
        {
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
