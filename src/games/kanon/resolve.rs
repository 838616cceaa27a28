//! What effects do, at once or for as long as their cards are face up.

use arrayvec::ArrayVec;

use super::effects::{
    Action, CardGroup, KanonClause, Pick, Players, Requirement, Timing, ToCards, ToPlayer,
};
use super::powers::Powers;
use super::{Adjustment, Kanon, Pending, PendingSource, Placed, Serial, Target};
use crate::model::{Text, msg};
use crate::referee::{CardIndex, Log, Seat, hold};

/// An effect's controller, its card on the field, and its target.
pub(super) type EffectSource = (Seat, Option<Serial>, Option<Target>);

impl Players {
    pub(super) fn includes(self, seat: Seat, controller: Seat, target: Option<Target>) -> bool {
        match self {
            Self::You => seat == controller,
            Self::Opponent => seat != controller,
            Self::Both => true,
            Self::Target => {
                matches!(target, Some(Target::Player(aimed) | Target::Card(aimed, _)) if aimed == seat)
            }
        }
    }
}

impl Pending {
    pub(super) fn origin(&self) -> EffectSource {
        (self.seat, self.serial(), self.target)
    }
}

impl Kanon {
    pub(super) fn conditions_hold(&self, clause: &KanonClause, seat: Seat) -> bool {
        let side = &self.sides[seat];
        clause.conditions.iter().all(|condition| match condition {
            Requirement::Points(points) => side.points() >= u32::from(*points),
            Requirement::Behind => side.points() < self.sides[seat.other()].points(),
            Requirement::Have(count, set) => {
                side.field().filter(|(_, placed)| placed.face_up && set.has(placed.acts_as)).count()
                    >= usize::from(*count)
            }
        })
    }

    pub(super) fn each_continuous(&self, power: Powers, each: impl FnMut(Seat, Serial, &Action)) {
        let attacker = self.battlers[self.turn_player].map(|_| self.turn_player);
        self.each_continuous_with(power, attacker, None, each);
    }

    /// Visits the continuous effects of the cards with this power, as they would be if `attacker`
    /// were attacking and the card `shown` were face up.
    pub(super) fn each_continuous_with(
        &self,
        power: Powers,
        attacker: Option<Seat>,
        shown: Option<(Seat, &Placed)>,
        mut each: impl FnMut(Seat, Serial, &Action),
    ) {
        for seat in Seat::BOTH {
            let shown = shown.filter(|(owner, placed)| {
                *owner == seat && self.pool[placed.acts_as].powers.include(power)
            });
            if shown.is_none() && !self.sides[seat].powers.include(power) {
                continue;
            }
            let shown = shown.map(|(_, placed)| placed.serial);
            let is_able = |placed: &Placed| {
                self.pool[placed.acts_as].powers.include(power)
                    & (placed.face_up | (Some(placed.serial) == shown))
                    & !placed.inert
            };
            for (_, placed) in self.sides[seat].field_where(is_able) {
                for clause in &self.pool[placed.acts_as].clauses {
                    let timely = match clause.timing {
                        Timing::Always => true,
                        Timing::Attacking => attacker == Some(seat),
                        Timing::Defending => attacker == Some(seat.other()),
                        _ => false,
                    };
                    if timely && self.conditions_hold(clause, seat) {
                        for action in &clause.actions {
                            each(seat, placed.serial, action);
                        }
                    }
                }
            }
        }
    }

    /// A query sees only face-up cards, so that no effect can probe a hidden one.
    pub(super) fn is_picked(
        &self,
        cards: &CardGroup,
        (controller, source, target): EffectSource,
        seat: Seat,
        placed: &Placed,
    ) -> bool {
        let picked = match cards.pick {
            Pick::This => source == Some(placed.serial),
            Pick::Target => target == Some(Target::Card(seat, placed.serial)),
            Pick::Battling => self.battlers[seat] == Some(placed.serial),
            Pick::All => true,
        };
        picked
            && cards.whose.includes(seat, controller, target)
            && cards.face_up.is_none_or(|face_up| face_up == placed.face_up)
            && (cards.set.is_everything() || placed.face_up && cards.set.has(placed.acts_as))
    }

    pub(super) fn picked<'a>(
        &'a self,
        cards: &'a CardGroup,
        origin: EffectSource,
    ) -> impl Iterator<Item = (Seat, &'a Placed)> {
        let field = Seat::BOTH.into_iter().flat_map(|seat| {
            self.sides[seat].lines.iter().flatten().map(move |placed| (seat, placed))
        });
        field.filter(move |(seat, placed)| self.is_picked(cards, origin, *seat, placed))
    }

    pub(super) fn is_protected(&self, seat: Seat, placed: &Placed) -> bool {
        let mut protected = false;
        self.each_continuous(Powers::PROTECTS, |owner, source, action| {
            protected |= matches!(action, Action::Cards(ToCards::Protect, cards) if self.is_picked(cards, (owner, Some(source), None), seat, placed));
        });
        protected
    }

    /// K52: the last effect played resolves first.
    pub(super) fn resolve_chain(&mut self, log: &mut Log) {
        let pool = self.pool.clone();
        self.check_winner(log);
        while self.outcome.is_none()
            && self.by_hand.is_none()
            && let Some(pending) = self.chain.pop()
        {
            let card = &pool[pending.card];
            match pending.clause {
                Some(index) => card.clauses[usize::from(index)]
                    .actions
                    .iter()
                    .for_each(|action| self.act(action, &pending, log)),
                None if card.unscripted && pool.by_hand[pending.seat] => {
                    self.open_by_hand(pending.seat, pending.card, log);
                }
                None => log.say("K50", || msg!("table.blank", card = &card.name)),
            }
            self.retire(&pending);
            self.rebuild_wall();
            self.check_winner(log);
        }
    }

    fn retire(&mut self, pending: &Pending) {
        if pending.source == PendingSource::Hand {
            self.sides[pending.seat].discards.push(pending.card);
        }
    }

    fn act(&mut self, action: &Action, pending: &Pending, log: &mut Log) {
        let seat = pending.seat;
        match action {
            Action::Player(what, who, count) => {
                for player in [seat, seat.other()]
                    .into_iter()
                    .filter(|&player| who.includes(player, seat, pending.target))
                {
                    self.affect_player(*what, player, *count, log);
                }
            }
            Action::Cards(what, cards) => {
                let picked: ArrayVec<_, 30> = self
                    .picked(cards, pending.origin())
                    .map(|(seat, placed)| (seat, placed.serial))
                    .collect();
                for (owner, serial) in picked {
                    self.affect_card(*what, owner, serial, pending.origin(), log);
                }
            }
            Action::Recover(set) => {
                let side = &mut self.sides[seat];
                if let Some(at) = side.discards.iter().rposition(|&card| set.has(card)) {
                    let card = side.discards.remove(at);
                    hold(&mut side.hand, card);
                    hold(&mut side.shown, card);
                    log.say("K50", || {
                        msg!(
                            "kanon.recovers",
                            side = self.pool.name(seat),
                            card = &self.pool[card].name
                        )
                    });
                }
            }
            Action::Cancel => {
                if let Some(cancelled) = self.chain.pop() {
                    log.say("K52", || {
                        msg!("kanon.cancelled", card = &self.pool[cancelled.card].name)
                    });
                    self.retire(&cancelled);
                }
            }
            Action::Redirect => {
                if let Some(latest) = self.chain.last_mut() {
                    latest.target = pending.target;
                    log.say("K52", || {
                        msg!("kanon.redirected", card = &self.pool[latest.card].name)
                    });
                }
            }
            Action::ExtraTurn => {
                self.extra_turns[seat] = true;
                log.say("K50", || msg!("kanon.extra-turn", side = self.pool.name(seat)));
            }
            Action::Win => self.finish(Some(seat), "K63", log),
            Action::WinTies => {}
        }
    }

    fn affect_player(&mut self, what: ToPlayer, seat: Seat, count: u8, log: &mut Log) {
        let side = || self.pool.name(seat);
        log.say("K50", || match what {
            ToPlayer::Mill => msg!("kanon.mills", side = side(), n = count),
            ToPlayer::Discard => msg!("table.discards-at-random", side = side(), n = count),
            ToPlayer::GainPoints => msg!("kanon.gains", side = side(), n = count),
            ToPlayer::LosePoints => msg!("kanon.loses", side = side(), n = count),
            _ => msg!("table.draws", side = side(), n = count),
        });
        for _ in 0..count {
            let side = &mut self.sides[seat];
            match what {
                ToPlayer::Draw => self.draw(seat, 1, log),
                ToPlayer::Mill => side.discards.extend(side.deck.pop()),
                ToPlayer::Discard => {
                    if let Some(&card) = self.dice.pick(&side.hand) {
                        side.discard(card);
                    }
                }
                ToPlayer::GainPoints => side.granted_points += 1,
                ToPlayer::LosePoints => match side.point_pile.pop() {
                    Some(card) => side.discards.push(card),
                    None => side.granted_points = side.granted_points.saturating_sub(1),
                },
                ToPlayer::ExtraDraw | ToPlayer::ExtraStack => {}
            }
        }
    }

    fn affect_card(
        &mut self,
        what: ToCards,
        seat: Seat,
        serial: Serial,
        (controller, source, _): EffectSource,
        log: &mut Log,
    ) {
        let Some(at) = self.sides[seat].locate(serial) else { return };
        let card = || self.public_name(Target::Card(seat, serial));
        log.say("K50", || match what {
            ToCards::Boost(amount) => {
                msg!("kanon.boosted", card = card(), n = format!("{amount:+}"))
            }
            ToCards::Destroy => msg!("kanon.destroyed", card = card()),
            ToCards::TurnDown => msg!("kanon.turned-down", card = card()),
            ToCards::Copy | ToCards::Protect => msg!("kanon.copied", card = card()),
        });
        let Some(placed) = self.sides[seat].at_mut(at) else { return };
        match what {
            ToCards::Boost(amount) => placed.boost = placed.boost.saturating_add(amount),
            ToCards::TurnDown => {
                placed.face_up = false;
                placed.inert = false;
                placed.acts_as = placed.card;
            }
            ToCards::Destroy => drop(self.sides[seat].destroy(at)),
            ToCards::Copy => {
                let model = placed.acts_as;
                let side = &mut self.sides[controller];
                if let Some(copy) =
                    source.and_then(|serial| side.locate(serial)).and_then(|at| side.at_mut(at))
                {
                    copy.acts_as = model;
                    self.note_powers(controller, model);
                }
            }
            ToCards::Protect => {}
        }
    }

    /// A target as both sides may hear it named.
    pub(super) fn public_name(&self, target: Target) -> Text {
        match target {
            Target::Player(seat) => self.pool.name(seat),
            Target::Card(seat, serial) => {
                match self.sides[seat].field().find(|(_, placed)| placed.serial == serial) {
                    Some((_, placed)) if placed.seen => (&self.pool[placed.card].name).into(),
                    _ => msg!("kanon.face-down"),
                }
            }
        }
    }

    pub(super) fn begin_by_hand(&mut self, seat: Seat, at: u8, log: &mut Log) {
        if let Some(card) = self.sides[seat].at(at).map(|placed| placed.card) {
            self.open_by_hand(seat, card, log);
        }
    }

    fn open_by_hand(&mut self, seat: Seat, card: CardIndex, log: &mut Log) {
        self.by_hand = Some(seat);
        log.say("K50", || {
            msg!("table.by-hand", side = self.pool.name(seat), card = &self.pool[card].name)
        });
    }

    pub(super) fn adjust(&mut self, how: Adjustment, seat: Seat, at: Option<u8>, log: &mut Log) {
        log.say("K50", || msg!("table.done-by-hand", what = self.adjustment(how, seat, at)));
        let quiet = &mut Log::silent();
        let serial = at.and_then(|at| self.sides[seat].at(at)).map_or(0, |placed| placed.serial);
        let origin = (seat, None, None);
        match how {
            Adjustment::Draw => self.draw(seat, 1, log),
            Adjustment::Mill => self.affect_player(ToPlayer::Mill, seat, 1, quiet),
            Adjustment::GainPoint => self.affect_player(ToPlayer::GainPoints, seat, 1, quiet),
            Adjustment::LosePoint => self.affect_player(ToPlayer::LosePoints, seat, 1, quiet),
            Adjustment::Raise => self.affect_card(ToCards::Boost(1), seat, serial, origin, quiet),
            Adjustment::Lower => self.affect_card(ToCards::Boost(-1), seat, serial, origin, quiet),
            Adjustment::Destroy => self.affect_card(ToCards::Destroy, seat, serial, origin, quiet),
            Adjustment::TurnDown => {
                self.affect_card(ToCards::TurnDown, seat, serial, origin, quiet);
            }
        }
        self.rebuild_wall();
    }
}
