//! The game in words and gestures.

use super::cards::PayFrom;
use super::effects::Timing;
use super::terms::Kind;
use super::{Adjustment, DEPTH, Kanon, Move, Pending, Phase, Placed};
use crate::model::{Text, msg};
use crate::referee::board::{Board, Viewpoint};
use crate::referee::{CardIndex, Combination, Gesture, Narrator, Refusal, Seat, Spot};

impl From<Phase> for Text {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Mulligan | Phase::SetUp => msg!("kanon.set-up"),
            Phase::CardSet => msg!("kanon.card-set"),
            Phase::FirstPay | Phase::SecondPay => msg!("kanon.pay-cost"),
            Phase::ChooseDefender | Phase::PumpUp => msg!("kanon.battle-phase"),
            Phase::End => msg!("kanon.end-phase"),
        }
    }
}

impl Narrator for Kanon {
    fn prompt(&self) -> Text {
        if let Some(pending) = &self.announcing {
            let card = self.name_of(pending.card);
            return match pending.cost.first() {
                _ if self.wants_target(pending) => msg!("table.choose-target", card = card),
                Some(&suit) if !pending.owes_discard => {
                    msg!("kanon.ask-pay", card = card, suit = self.pool.suits.name(suit))
                }
                _ => msg!("kanon.ask-discard-cost", card = card),
            };
        }
        match (self.phase, self.chain.last()) {
            _ if self.by_hand.is_some() => msg!("table.ask-by-hand"),
            (_, Some(latest)) => msg!(
                "kanon.ask-respond",
                card = self.name_of(latest.card),
                text = self.pool[latest.card].text.clone().unwrap_or_else(|| "".into())
            ),
            (Phase::Mulligan, _) => msg!("kanon.ask-mulligan"),
            (Phase::SetUp, _) => msg!("kanon.ask-set-up"),
            (Phase::CardSet, _) => msg!("kanon.ask-stack", n = self.stacked),
            (Phase::FirstPay, _) => msg!("kanon.ask-first-pay"),
            (Phase::ChooseDefender, _) => msg!("kanon.ask-defender"),
            (Phase::PumpUp, _) => msg!("kanon.ask-pump"),
            (Phase::SecondPay, _) => msg!("kanon.ask-second-pay"),
            (Phase::End, _) => msg!("kanon.ask-discard"),
        }
    }

    fn describe(&self, choice: Move) -> Text {
        let mover = self.mover();
        let card = |seat, at| self.located(seat, at, mover);
        match choice {
            Move::Pass => match self.phase {
                _ if self.by_hand.is_some() => msg!("table.done"),
                _ if !self.chain.is_empty() => msg!("kanon.let-resolve"),
                Phase::Mulligan => msg!("kanon.keep"),
                Phase::SetUp | Phase::CardSet => msg!("kanon.done-stacking"),
                Phase::PumpUp => msg!("kanon.fight"),
                _ => msg!("table.end-turn"),
            },
            Move::Mulligan => msg!("deal.mulligan"),
            Move::Stack { card, line } => {
                msg!("kanon.stack", card = self.name_of(card), line = line + 1)
            }
            Move::TurnUp { at } => msg!("kanon.turn-up", card = card(mover, at)),
            Move::Play { card } => msg!("table.play", card = self.name_of(card)),
            Move::Activate { at, .. } => msg!("kanon.activate", card = card(mover, at)),
            Move::Attack { line } => msg!("kanon.attack", card = card(mover, line * DEPTH)),
            Move::Against { line } => {
                msg!("kanon.against", card = card(mover.other(), line * DEPTH))
            }
            Move::TargetCard { seat, at } => {
                msg!("kanon.target-card", card = card(seat, at), side = self.pool.name(seat))
            }
            Move::TargetPlayer { seat } => msg!("table.target", target = self.pool.name(seat)),
            Move::PayField { at } => msg!("kanon.pay-with", card = card(mover, at)),
            Move::PayHand { card } | Move::Discard { card } => {
                msg!("table.discard", card = self.name_of(card))
            }
            Move::Forgo => msg!("kanon.forgo"),
            Move::ByHand { at } => msg!("kanon.resolve-by-hand", card = card(mover, at)),
            Move::Adjust { how, seat, at } => self.adjustment(how, seat, at),
        }
    }

    fn gesture(&self, choice: Move) -> Gesture {
        let mover = self.mover();
        let front = |line: u8| line.saturating_mul(DEPTH);
        let from = match choice {
            Move::Stack { card, line } => {
                let free = self.sides[mover]
                    .lines
                    .get(usize::from(line))
                    .map_or(0, |cards| (cards.len() as u8).min(DEPTH - 1));
                return (
                    Some(Spot::Hand(card)),
                    Some(Spot::Field(mover, front(line).saturating_add(free))),
                );
            }
            Move::Play { card } | Move::PayHand { card } | Move::Discard { card } => {
                Some(Spot::Hand(card))
            }
            Move::TurnUp { at }
            | Move::Activate { at, .. }
            | Move::PayField { at }
            | Move::ByHand { at } => Some(Spot::Field(mover, at)),
            Move::Attack { line } => Some(Spot::Field(mover, front(line))),
            Move::Against { line } => Some(Spot::Field(mover.other(), front(line))),
            Move::TargetCard { seat, at } | Move::Adjust { seat, at: Some(at), .. } => {
                Some(Spot::Field(seat, at))
            }
            Move::TargetPlayer { seat } => Some(Spot::Player(seat)),
            Move::Pass | Move::Mulligan | Move::Forgo | Move::Adjust { .. } => None,
        };
        (from, None)
    }

    fn refuse(&self, (from, to): Gesture) -> Refusal {
        let mover = self.mover();
        let stacking = matches!(self.phase, Phase::SetUp | Phase::CardSet) && self.chain.is_empty();
        let paying =
            matches!(self.phase, Phase::FirstPay | Phase::SecondPay) && self.chain.is_empty();
        let (rule, reason) = match (from, &self.announcing) {
            _ if self.outcome.is_some() => ("K64", msg!("table.over")),
            (_, Some(pending)) if self.wants_target(pending) => ("K50", msg!("table.not-a-target")),
            (_, Some(_)) => ("K34", msg!("kanon.no-pay")),
            (Some(Spot::Hand(card)), _) if self.sides[mover].hand.contains(&card) => {
                match self.pool[card].kind {
                    Kind::Event if stacking || self.phase == Phase::ChooseDefender => {
                        ("K51", msg!("kanon.no-event-now"))
                    }
                    Kind::Event
                        if !self.can_pay(mover, &self.pool[card].cost, None, Some(card)) =>
                    {
                        ("K34", msg!("kanon.no-funds"))
                    }
                    Kind::Event => ("K50", msg!("table.no-timing")),
                    _ if !stacking => ("K31", msg!("kanon.no-stack-now")),
                    _ if self.phase == Phase::SetUp => ("K22", msg!("kanon.only-fronts")),
                    _ if to.is_some() && self.stacks_left() => ("K23", msg!("kanon.first-free")),
                    _ => ("K31", msg!("kanon.no-more-stacks")),
                }
            }
            (Some(Spot::Field(..)), _) if self.phase == Phase::End => ("K36", self.prompt()),
            (Some(Spot::Field(..)), _) if self.phase == Phase::ChooseDefender => {
                ("K40", msg!("kanon.only-their-front"))
            }
            (Some(Spot::Field(seat, at)), _) if seat == mover => match self.sides[seat].at(at) {
                Some(placed) if !placed.face_up && paying => ("K34", msg!("kanon.no-funds")),
                Some(placed) if !placed.face_up => ("K33", msg!("kanon.no-turn-up-now")),
                _ if self.phase == Phase::SecondPay => ("K35", msg!("kanon.one-battle")),
                _ => ("K40", msg!("kanon.only-front")),
            },
            (Some(Spot::Field(..)), _) => ("K40", msg!("kanon.own-first")),
            _ if self.phase == Phase::Mulligan => ("K21", self.prompt()),
            _ if self.phase == Phase::End => ("K36", self.prompt()),
            _ => ("K30", msg!("table.not-now")),
        };
        Refusal { rule: rule.into(), reason }
    }

    fn foresee(&self, choice: Move) -> Vec<Text> {
        let mover = self.mover();
        let cost = |cost: &super::Cost| {
            let suits = Text::list(cost.iter().map(|&suit| self.pool.suits.name(suit)));
            (!cost.is_empty()).then(|| match self.pool.pay_from {
                PayFrom::Field => msg!("kanon.costs-field", suits = suits),
                PayFrom::Hand | PayFrom::Either => msg!("kanon.costs", suits = suits),
            })
        };
        let printed = |card: CardIndex| self.pool[card].text.clone();
        let own = |at| self.sides[mover].at(at).map(|placed| placed.acts_as);
        let parts = match choice {
            Move::Play { card } => [cost(&self.pool[card].cost), printed(card)],
            Move::TurnUp { at } if let Some(card) = own(at) => {
                [cost(&self.pool[card].cost), printed(card)]
            }
            Move::Activate { at, clause }
                if let Some(pending) = self.ability(mover, at, clause) =>
            {
                [cost(&pending.cost), printed(pending.card)]
            }
            Move::PayField { .. }
            | Move::PayHand { .. }
            | Move::TargetCard { .. }
            | Move::TargetPlayer { .. } => {
                let is_paying = matches!(choice, Move::PayField { .. } | Move::PayHand { .. });
                let effect = self.announcing.as_ref().and_then(|pending| printed(pending.card));
                [is_paying.then(|| msg!("kanon.is-discarded")), effect]
            }
            Move::Against { line } if let Some(from) = self.battler(mover) => {
                return self.battle_foreseen(from / DEPTH, line);
            }

            _ => [None, None],
        };
        parts.into_iter().flatten().collect()
    }

    fn combinations(&self) -> Vec<Combination<Move>> {
        super::combinations::of(self)
    }

    fn is_midway(&self) -> bool {
        let is_triggered = |pending: &Pending| {
            self.clause(pending).is_some_and(|clause| {
                matches!(clause.timing, Timing::TurnedUp | Timing::WinsBattle)
            })
        };
        self.outcome.is_none()
            && self.announcing.as_ref().is_some_and(|pending| !is_triggered(pending))
    }

    fn board(&self, viewpoint: Viewpoint) -> Board {
        super::board::of(self, viewpoint)
    }

    fn picture(&self, viewer: Seat) -> Vec<Text> {
        let mut lines = Vec::new();
        for seat in [viewer.other(), viewer] {
            let side = &self.sides[seat];
            lines.push(msg!(
                "kanon.side",
                side = self.pool.name(seat),
                points = side.points(),
                hand = side.hand.len(),
                deck = side.deck.len(),
                discards = side.discards.len()
            ));
            for (cards, line) in side.lines.iter().zip(1_u8..) {
                let cards = cards.iter().map(|placed| {
                    match (placed.face_up, self.knows(viewer, seat, placed)) {
                        (true, _) => self.with_values(placed.acts_as),
                        (false, true) => {
                            msg!("kanon.own-face-down", card = self.with_values(placed.card))
                        }
                        (false, false) => "[?]".into(),
                    }
                });
                lines.push(msg!("kanon.line", line = line, cards = Text::list(cards)));
            }
        }
        lines.push(msg!(
            "table.your-hand",
            cards = Text::list(self.sides[viewer].hand.iter().map(|&card| self.with_values(card)))
        ));
        lines
    }
}

impl Kanon {
    pub fn name_of(&self, card: CardIndex) -> Text {
        self.pool[card].name.clone()
    }

    /// Whether `viewer` knows the face of a card on `owner`'s field.
    pub fn knows(&self, viewer: Seat, owner: Seat, placed: &Placed) -> bool {
        viewer == owner || placed.seen
    }

    fn with_values(&self, card: CardIndex) -> Text {
        msg!("kanon.with-values", card = self.name_of(card), stats = self.stats(card))
    }

    /// A card's suit, values and attribute on one line.
    pub fn stats(&self, card: CardIndex) -> Text {
        let card = &self.pool[card];
        let suit =
            card.suit.map_or_else(|| msg!("kanon.no-suit"), |suit| self.pool.suits.name(suit));
        match card.kind {
            Kind::Character => msg!(
                "kanon.stats",
                suit = suit,
                values = card.values.map(|value| value.to_string()).join(" "),
                attribute = &self.pool.value_names[card.attribute]
            ),
            Kind::Item => msg!("kanon.item-stats", suit = suit, n = card.cost.len()),
            Kind::Event => msg!("kanon.event-stats", n = card.cost.len()),
        }
    }

    /// What the mover can tell of a battle between two fronts.
    pub(super) fn battle_foreseen(&self, from: u8, against: u8) -> Vec<Text> {
        let mover = self.mover();
        let is_known =
            self.sides[mover.other()].at(against * DEPTH).is_some_and(|placed| placed.seen);
        match self.matchup(mover, from, against).filter(|_| is_known) {
            Some(fighters) => self.reckoning(&fighters),
            None => vec![msg!("kanon.unknown-defender")],
        }
    }

    pub(super) fn located(&self, seat: Seat, at: u8, viewer: Seat) -> Text {
        let known = self.sides[seat].at(at).filter(|placed| self.knows(viewer, seat, placed));
        let card =
            known.map_or_else(|| msg!("kanon.face-down"), |placed| self.name_of(placed.card));
        msg!("kanon.located", card = card, line = at / DEPTH + 1, depth = at % DEPTH + 1)
    }

    pub(super) fn adjustment(&self, how: Adjustment, seat: Seat, at: Option<u8>) -> Text {
        let what =
            at.map_or_else(|| self.pool.name(seat), |at| self.located(seat, at, seat.other()));
        match how {
            Adjustment::Draw => msg!("table.adjust-draw", what = what),
            Adjustment::Mill => msg!("kanon.adjust-mill", what = what),
            Adjustment::GainPoint => msg!("kanon.adjust-gain", what = what),
            Adjustment::LosePoint => msg!("kanon.adjust-lose", what = what),
            Adjustment::Raise => msg!("kanon.adjust-raise", what = what),
            Adjustment::Lower => msg!("kanon.adjust-lower", what = what),
            Adjustment::Destroy => msg!("kanon.adjust-destroy", what = what),
            Adjustment::TurnDown => msg!("kanon.adjust-turn-down", what = what),
        }
    }
}
