//! Announcing an effect: its target, its cost, and its place in the chain (K33, K34, K50 to K52).

use super::cards::PayFrom;
use super::effects::{KanonClause, TargetNeeded, Timing, aim};
use super::terms::{Cost, Kind};
use super::{Kanon, Pending, PendingSource, Placed, Serial, Target};
use crate::effect::CardSet;
use crate::model::msg;
use crate::referee::{CardIndex, Log, Seat};

impl Pending {
    pub(super) fn new(
        seat: Seat,
        card: CardIndex,
        source: PendingSource,
        clause: Option<u8>,
    ) -> Self {
        Self { seat, card, source, clause, target: None, cost: Cost::new(), owes_discard: false }
    }

    /// The card on the field that this comes from.
    pub(super) fn serial(&self) -> Option<Serial> {
        match self.source {
            PendingSource::Hand => None,
            PendingSource::Field(serial) | PendingSource::TurningUp(serial) => Some(serial),
        }
    }
}

impl Kanon {
    pub(super) fn clause(&self, pending: &Pending) -> Option<&KanonClause> {
        self.pool[pending.card].clauses.get(usize::from(pending.clause?))
    }

    /// The cards that an activated ability wants one of, discarded from hand.
    pub(super) fn discard_cost(&self, pending: &Pending) -> Option<&CardSet> {
        match &self.clause(pending)?.timing {
            Timing::Activate { discard, .. } => discard.as_ref(),
            _ => None,
        }
    }

    /// Whether `seat` can pay `cost` without the paying card itself or `spent`, one card in hand.
    pub(super) fn can_pay(
        &self,
        seat: Seat,
        cost: &Cost,
        source: Option<Serial>,
        spent: Option<CardIndex>,
    ) -> bool {
        if cost.is_empty() {
            return true;
        }
        let side = &self.sides[seat];
        let mut unpaid = cost.clone();
        let mut spent = spent;
        let field = side
            .lines
            .iter()
            .flatten()
            .filter(|placed| self.pool.pay_from != PayFrom::Hand && Some(placed.serial) != source)
            .map(|placed| placed.acts_as);
        let hand = side.hand.iter().copied().filter(|&card| {
            self.pool.pay_from != PayFrom::Field && spent.take_if(|spent| *spent == card).is_none()
        });
        field.chain(hand).any(|card| {
            if let Some(at) = unpaid.iter().position(|suit| suit.accepts(self.pool[card].suit)) {
                unpaid.remove(at);
            }
            unpaid.is_empty()
        })
    }

    /// Calls `each` with every legal target of an effect, and says whether it needs one.
    pub(super) fn targets(&self, pending: &Pending, each: &mut dyn FnMut(Target)) -> bool {
        let Some(aim) = self.clause(pending).and_then(aim) else { return false };
        match aim {
            TargetNeeded::Player => Seat::BOTH.into_iter().map(Target::Player).for_each(each),
            TargetNeeded::Card(cards) => {
                for seat in Seat::BOTH {
                    for (_, placed) in self.sides[seat].field() {
                        let target = Target::Card(seat, placed.serial);
                        let picked = self.is_picked(
                            cards,
                            (pending.seat, pending.serial(), Some(target)),
                            seat,
                            placed,
                        );
                        if picked && (seat == pending.seat || !self.is_protected(seat, placed)) {
                            each(target);
                        }
                    }
                }
            }
            TargetNeeded::Redirect => {
                let aimed = |latest: &&Pending| {
                    !matches!(
                        self.clause(latest).and_then(super::effects::aim),
                        Some(TargetNeeded::Redirect)
                    )
                };
                if let Some(latest) = self.chain.last().filter(aimed) {
                    self.targets(latest, &mut |target| {
                        if Some(target) != latest.target {
                            each(target);
                        }
                    });
                }
            }
        }
        true
    }

    /// Whether the effect's conditions hold, and it has a target if it needs one.
    pub(super) fn can_resolve(&self, pending: &Pending) -> bool {
        let mut has_target = false;
        self.clause(pending).is_none_or(|clause| self.conditions_hold(clause, pending.seat))
            && (!self.targets(pending, &mut |_| has_target = true) || has_target)
    }

    /// What playing this event now would announce, if it can be played.
    pub(super) fn event(&self, seat: Seat, card: CardIndex) -> Option<Pending> {
        let definition = &self.pool[card];
        if definition.kind != Kind::Event || !self.can_pay(seat, &definition.cost, None, Some(card))
        {
            return None;
        }
        let pending = |clause| Pending {
            cost: definition.cost.clone(),
            ..Pending::new(seat, card, PendingSource::Hand, clause)
        };
        let responding = !self.chain.is_empty();
        let mut timely = definition
            .timed(|timing| responding || *timing == Timing::Play)
            .map(|(index, _)| pending(Some(index)));
        if definition.clauses.is_empty() {
            Some(pending(None))
        } else {
            timely.find(|pending| self.can_resolve(pending))
        }
    }

    /// What activating this ability now would announce, if it can be activated.
    pub(super) fn ability(&self, seat: Seat, at: u8, clause: u8) -> Option<Pending> {
        let placed = self.sides[seat]
            .at(at)
            .filter(|placed| placed.face_up && !placed.inert && !placed.activated)?;
        let Timing::Activate { cost, discard } =
            &self.pool[placed.acts_as].clauses.get(usize::from(clause))?.timing
        else {
            return None;
        };
        let payable = |spent| self.can_pay(seat, cost, Some(placed.serial), spent);
        let affordable = match discard {
            Some(set) => {
                self.sides[seat].hand.iter().any(|&card| set.has(card) && payable(Some(card)))
            }
            None => payable(None),
        };
        let pending =
            Pending::new(seat, placed.acts_as, PendingSource::Field(placed.serial), Some(clause));
        (affordable && self.can_resolve(&pending)).then(|| Pending {
            cost: cost.clone(),
            owes_discard: discard.is_some(),
            ..pending
        })
    }

    pub(super) fn play_event(&mut self, seat: Seat, card: CardIndex, log: &mut Log) {
        self.announcing = self.event(seat, card);
        self.sides[seat].spend(card);
        log.say("K50", || {
            msg!("table.plays", side = self.pool.name(seat), card = &self.pool[card].name)
        });
        self.continue_announcing(log);
    }

    pub(super) fn activate(&mut self, seat: Seat, at: u8, clause: u8, log: &mut Log) {
        self.announcing = self.ability(seat, at, clause);
        if let Some(placed) = self.sides[seat].at_mut(at) {
            placed.activated = true;
            log.say("K50", || {
                msg!(
                    "kanon.activates",
                    side = self.pool.name(seat),
                    card = &self.pool[placed.acts_as].name
                )
            });
        }
        self.continue_announcing(log);
    }

    pub(super) fn begin_turning_up(&mut self, seat: Seat, at: u8, log: &mut Log) {
        let Some(placed) = self.sides[seat].at_mut(at) else { return };
        // It is shown as it is announced, so that its cost gives nothing more away.
        placed.seen = true;
        let card = placed.card;
        let source = PendingSource::TurningUp(placed.serial);
        log.say("K33", || {
            msg!("kanon.turns-up", side = self.pool.name(seat), card = &self.pool[card].name)
        });
        self.announcing = Some(Pending {
            cost: self.pool[card].cost.clone(),
            ..Pending::new(seat, card, source, None)
        });
        self.continue_announcing(log);
    }

    pub(super) fn turn_up(&mut self, seat: Seat, at: u8, log: &mut Log) {
        let Some(placed) = self.sides[seat].at_mut(at) else { return };
        placed.face_up = true;
        placed.seen = true;
        if let Placed { inert: false, card, serial, .. } = *placed {
            self.note_powers(seat, card);
            self.trigger(seat, card, PendingSource::Field(serial), &Timing::TurnedUp, log);
        }
    }

    pub(super) fn note_powers(&mut self, seat: Seat, card: CardIndex) {
        self.sides[seat].powers = self.sides[seat].powers.with(self.pool[card].powers);
    }

    pub(super) fn trigger(
        &mut self,
        seat: Seat,
        card: CardIndex,
        source: PendingSource,
        timing: &Timing,
        log: &mut Log,
    ) {
        let triggered = self.pool[card]
            .timed(|other| other == timing)
            .map(|(index, _)| Pending::new(seat, card, source, Some(index)))
            .find(|pending| self.can_resolve(pending));
        if triggered.is_some() {
            log.say("K50", || msg!("kanon.triggers", card = &self.pool[card].name));
            self.announcing = triggered;
            self.continue_announcing(log);
        }
    }

    pub(super) fn choose_target(&mut self, target: Option<Target>, log: &mut Log) {
        if let Some(pending) = &mut self.announcing
            && let Some(target) = target
        {
            pending.target = Some(target);
            log.say("K50", || msg!("kanon.targets", target = self.public_name(target)));
        }
        self.continue_announcing(log);
    }

    pub(super) fn pay(&mut self, paid: Option<CardIndex>, log: &mut Log) {
        if let Some(pending) = &mut self.announcing
            && let Some(card) = paid
        {
            if !std::mem::take(&mut pending.owes_discard) {
                pending.cost.pop_at(0);
            }
            log.say("K34", || {
                msg!(
                    "kanon.pays",
                    side = self.pool.name(pending.seat),
                    card = &self.pool[card].name
                )
            });
        }
        self.continue_announcing(log);
    }

    pub(super) fn wants_target(&self, pending: &Pending) -> bool {
        pending.target.is_none() && self.clause(pending).and_then(aim).is_some()
    }

    /// Once nothing is left to choose or pay, the item turns up or the effect joins the chain.
    fn continue_announcing(&mut self, log: &mut Log) {
        let unfinished = |pending: &Pending| {
            self.wants_target(pending) || pending.owes_discard || !pending.cost.is_empty()
        };
        if self.announcing.as_ref().is_none_or(unfinished) {
            return;
        }
        let Some(pending) = self.announcing.take() else { return };
        if let PendingSource::TurningUp(serial) = pending.source {
            if let Some(at) = self.sides[pending.seat].locate(serial) {
                self.turn_up(pending.seat, at, log);
            }
            return;
        }
        self.passed = false;
        self.plays_this_turn = self.plays_this_turn.saturating_add(1);
        self.chain.push(pending);
        self.check_winner(log);
        if self.pool.is_wall(Seat::B) {
            self.resolve_chain(log);
        }
    }
}
