//! The moves that may be made now.

use arrayvec::ArrayVec;

use super::cards::PayFrom;
use super::effects::Timing;
use super::powers::Powers;
use super::{Adjustment, Kanon, LINES, Move, Pending, Phase, Placed, Target};
use crate::referee::{Seat, distinct};

/// Cards that users script could otherwise feed each other for ever (K51).
pub(super) const PLAYS_PER_TURN: u8 = 40;

impl Kanon {
    pub(super) fn list_moves(&self, moves: &mut Vec<Move>) {
        let seat = self.mover();
        let side = &self.sides[seat];
        let fronts = |seat: Seat| {
            (0..LINES).filter(move |&line| !self.sides[seat].lines[usize::from(line)].is_empty())
        };
        if let Some(pending) = &self.announcing {
            return self.list_announcing(pending, moves);
        }
        let interrupted = self.by_hand.is_some() || !self.chain.is_empty();
        if interrupted || !matches!(self.phase, Phase::ChooseDefender | Phase::End) {
            moves.push(Move::Pass);
        }
        match self.phase {
            _ if self.by_hand.is_some() => self.list_adjustments(moves),
            _ if interrupted => self.list_effects(seat, moves),
            Phase::Mulligan => moves.extend(self.may_mulligan(seat).then_some(Move::Mulligan)),
            Phase::CardSet if !self.stacks_left() => {}
            Phase::SetUp | Phase::CardSet => {
                let open: ArrayVec<_, 3> =
                    (0..LINES).filter(|&line| self.has_room(seat, line)).collect();
                for card in distinct(&side.hand).filter(|&card| self.pool[card].is_stackable()) {
                    for &line in &open {
                        moves.push(Move::Stack { card, line });
                    }
                }
            }
            Phase::FirstPay | Phase::SecondPay => {
                self.list_turning_up(seat, moves);
                self.list_effects(seat, moves);
                if self.phase == Phase::FirstPay && fronts(seat.other()).next().is_some() {
                    moves.extend(fronts(seat).map(|line| Move::Attack { line }));
                }
            }
            Phase::ChooseDefender => {
                // A trigger may have cleared the other field since the attack was declared.
                moves.extend(fronts(seat.other()).map(|line| Move::Against { line }));
                if fronts(seat.other()).next().is_none() {
                    moves.push(Move::Pass);
                }
            }
            Phase::PumpUp => {
                self.list_effects(seat, moves);
                if self.may_forgo_bonus(seat) {
                    moves.push(Move::Forgo);
                }
            }
            Phase::End => moves.extend(distinct(&side.hand).map(|card| Move::Discard { card })),
        }
    }

    fn list_turning_up(&self, seat: Seat, moves: &mut Vec<Move>) {
        for (at, placed) in self.sides[seat].field_where(|placed| !placed.face_up) {
            if self.can_pay(seat, &self.pool[placed.card].cost, Some(placed.serial), None) {
                moves.push(Move::TurnUp { at });
            }
        }
    }

    fn list_effects(&self, seat: Seat, moves: &mut Vec<Move>) {
        if self.plays_this_turn >= PLAYS_PER_TURN {
            return;
        }
        let side = &self.sides[seat];
        for card in distinct(&side.hand).filter(|&card| !self.pool[card].is_stackable()) {
            if self.event(seat, card).is_some() {
                moves.push(Move::Play { card });
            }
        }
        if !side.powers.include(Powers::ACTS) {
            return;
        }
        let acts = |placed: &Placed| {
            placed.face_up & !placed.inert & self.pool[placed.acts_as].powers.include(Powers::ACTS)
        };
        for (at, placed) in side.field_where(acts) {
            let card = &self.pool[placed.acts_as];
            for (clause, _) in card.timed(|timing| matches!(timing, Timing::Activate { .. })) {
                moves.extend(self.ability(seat, at, clause).map(|_| Move::Activate { at, clause }));
            }
            if card.unscripted && self.pool.by_hand[seat] && self.chain.is_empty() {
                moves.push(Move::ByHand { at });
            }
        }
    }

    fn list_announcing(&self, pending: &Pending, moves: &mut Vec<Move>) {
        let side = &self.sides[pending.seat];
        if self.wants_target(pending) {
            self.targets(pending, &mut |target| moves.extend(self.targeting(target)));
        } else if let Some(set) = self.discard_cost(pending).filter(|_| pending.owes_discard) {
            let leaves_enough =
                |card| self.can_pay(pending.seat, &pending.cost, pending.serial(), Some(card));
            moves.extend(
                distinct(&side.hand)
                    .filter(|&card| set.has(card) && leaves_enough(card))
                    .map(|card| Move::PayHand { card }),
            );
        } else if let Some(suit) = pending.cost.first() {
            if self.pool.pay_from != PayFrom::Hand {
                let others =
                    side.field().filter(|(_, placed)| Some(placed.serial) != pending.serial());
                moves.extend(
                    others
                        .filter(|(_, placed)| suit.accepts(self.pool[placed.acts_as].suit))
                        .map(|(at, _)| Move::PayField { at }),
                );
            }
            if self.pool.pay_from != PayFrom::Field {
                moves.extend(
                    distinct(&side.hand)
                        .filter(|&card| suit.accepts(self.pool[card].suit))
                        .map(|card| Move::PayHand { card }),
                );
            }
        }
    }

    fn targeting(&self, target: Target) -> Option<Move> {
        match target {
            Target::Player(seat) => Some(Move::TargetPlayer { seat }),
            Target::Card(seat, serial) => {
                self.sides[seat].locate(serial).map(|at| Move::TargetCard { seat, at })
            }
        }
    }

    fn list_adjustments(&self, moves: &mut Vec<Move>) {
        use Adjustment::{Destroy, Draw, GainPoint, LosePoint, Lower, Mill, Raise, TurnDown};
        for seat in Seat::BOTH {
            moves.extend([Draw, Mill, GainPoint, LosePoint].map(|how| Move::Adjust {
                how,
                seat,
                at: None,
            }));
            for (at, _) in self.sides[seat].field() {
                moves.extend([Raise, Lower, Destroy, TurnDown].map(|how| Move::Adjust {
                    how,
                    seat,
                    at: Some(at),
                }));
            }
        }
    }
}
