//! Rules of thumb for the bots. A rating of 100 is about a third of a victory point; passing is 0.

use super::battle::SuitRow;
use super::cards::Definition;
use super::effects::{Action, Timing, ToCards, ToPlayer};
use super::terms::Kind;
use super::{
    DEPTH, Kanon, LINES, Move, Pending, PendingSource, Phase, Placed, Target, WINNING_POINTS,
};
use crate::bot::Strategy;
use crate::referee::{CardIndex, Seat};

const POINT: i32 = 300;
const WIN: i32 = 10_000;
/// What a face-down card is expected to fight with, in tenths.
const TYPICAL_VALUE: i32 = 38;

impl Strategy for Kanon {
    const SEARCH_MOVES: usize = 8_000;
    const HORIZON: u32 = 4;

    fn rate(&self, choice: Move) -> i32 {
        let seat = self.mover();
        let side = &self.sides[seat];
        match choice {
            Move::Pass => 0,
            Move::Mulligan => 100,
            Move::Stack { card, line } => self.rate_stack(seat, card, line),
            Move::TurnUp { at } => {
                side.at(at).map_or(-1, |placed| self.rate_turning_up(seat, at, placed))
            }
            Move::Play { card } => {
                self.event(seat, card).map_or(-1, |pending| self.rate_effect(&pending))
            }
            Move::Activate { at, clause } => {
                self.ability(seat, at, clause).map_or(-1, |pending| self.rate_effect(&pending))
            }
            // Attacks rate low, so that whatever else is worth doing comes first.
            Move::Attack { line } => {
                match (0..LINES).filter_map(|against| self.edge(seat, line, against)).max() {
                    Some(edge) if edge > 0 && side.field_size() > 1 => edge.min(39),
                    _ => -1,
                }
            }
            Move::Against { line } => {
                self.battler(seat).and_then(|at| self.edge(seat, at / DEPTH, line)).unwrap_or(0)
            }
            Move::TargetCard { seat, at } => self.rate_target(self.target_at(seat, at)),
            Move::TargetPlayer { seat } => self.rate_target(Some(Target::Player(seat))),
            Move::PayField { at } => {
                side.at(at).map_or(0, |placed| -self.keep(seat, placed) + i32::from(at % DEPTH) * 4)
            }
            Move::PayHand { card } | Move::Discard { card } => -worth(&self.pool[card]),
            Move::Forgo | Move::ByHand { .. } | Move::Adjust { .. } => -WIN,
        }
    }

    fn progress(&self) -> u32 {
        self.sides.iter().map(|side| side.turns_finished).sum()
    }

    fn prospects(&self, seat: Seat) -> f64 {
        let standing = |seat: Seat| {
            let side = &self.sides[seat];
            let turns_left =
                if self.pool.is_wall(seat) { 20.0 } else { side.deck.len() as f64 / 3.0 };
            let turns_needed = f64::from(WINNING_POINTS.saturating_sub(side.points()));
            let engines = side.field().filter(|(_, placed)| {
                placed.face_up
                    && self.pool[placed.card].timed(Timing::is_continuous).next().is_some()
            });
            f64::from(side.points())
                + 0.08 * side.field_size().min(9) as f64
                + 0.04 * side.hand.len() as f64
                + 0.25 * engines.count() as f64
                - 0.5 * (turns_needed * 1.5 + 1.0 - turns_left).max(0.0)
                + if self.turn_player == seat { 0.4 } else { 0.0 }
        };
        1.0 / (1.0 + (-0.6 * (standing(seat) - standing(seat.other()))).exp())
    }
}

/// How much a card is worth having.
fn worth(card: &Definition) -> i32 {
    let scripted = i32::from(!card.clauses.is_empty());
    match card.kind {
        Kind::Character => {
            card.values.iter().map(|&value| i32::from(value)).sum::<i32>() * 2 + scripted * 6
        }
        Kind::Item | Kind::Event => 10 + scripted * 28,
    }
}

impl Kanon {
    /// How much `seat` would rather not lose a stacked card.
    fn keep(&self, seat: Seat, placed: &Placed) -> i32 {
        let card = &self.pool[placed.card];
        let continuous = card
            .timed(|timing| timing.is_continuous() || matches!(timing, Timing::Activate { .. }))
            .next()
            .is_some();
        match (card.kind, placed.face_up) {
            _ if self.battlers[seat] == Some(placed.serial) => POINT,
            (Kind::Item, true) if continuous && !placed.inert => 90,
            (Kind::Item, true) => 0,
            _ => worth(card),
        }
    }

    /// How many of the other two cards in the best row through `at` are characters of this suit.
    fn company(&self, seat: Seat, at: u8, card: &Definition) -> i32 {
        let matches = |other: u8| {
            other != at
                && self.sides[seat].at(other).is_some_and(|placed| {
                    self.pool[placed.card].kind == Kind::Character
                        && self.pool[placed.card].suit == card.suit
                })
        };
        let rows = (0..LINES)
            .flat_map(SuitRow::through)
            .filter(|(_, row)| card.suit.is_some() && row.contains(&at));
        rows.map(|(_, row)| row.into_iter().filter(|&other| matches(other)).count() as i32)
            .max()
            .unwrap_or(0)
    }

    fn rate_stack(&self, seat: Seat, card: CardIndex, line: u8) -> i32 {
        let card = &self.pool[card];
        let depth = self.sides[seat].lines[usize::from(line)].len() as u8;
        match card.kind {
            _ if depth == DEPTH => -1,
            Kind::Character => {
                60 + worth(card) - 9 * i32::from(depth)
                    + 7 * self.company(seat, line * DEPTH + depth, card)
            }
            // An item at the front is a point for whoever attacks it.
            _ if depth == 0 => {
                if self.sides[seat].field_size() == 0 && self.phase != Phase::SetUp {
                    1
                } else {
                    -1
                }
            }
            _ => 2 * worth(card) - 18 + 6 * i32::from(depth),
        }
    }

    fn rate_turning_up(&self, seat: Seat, at: u8, placed: &Placed) -> i32 {
        let card = &self.pool[placed.card];
        let trigger = card
            .timed(|timing| *timing == Timing::TurnedUp)
            .map(|(index, _)| {
                Pending::new(seat, placed.card, PendingSource::Field(placed.serial), Some(index))
            })
            .next();
        let lasting = card
            .timed(|timing| timing.is_continuous() || matches!(timing, Timing::Activate { .. }))
            .next()
            .is_some();
        let in_row = card.kind == Kind::Character && self.company(seat, at, card) == 2;
        let gain = trigger.map_or(0, |pending| self.rate_effect(&pending))
            + 150 * i32::from(lasting)
            + 60 * i32::from(in_row);
        gain - self.price(seat, card.cost.len()) - 1
    }

    /// What paying so many cards takes from the field.
    fn price(&self, seat: Seat, cards: usize) -> i32 {
        match self.sides[seat].field_size().saturating_sub(cards) {
            _ if cards == 0 => 0,
            0 => 2 * WIN,
            1 | 2 => POINT,
            3..=5 => 50 * cards as i32,
            _ => 20 * cards as i32,
        }
    }

    /// By how many tenths the attacker expects to win, from what it can see.
    fn edge(&self, seat: Seat, from: u8, against: u8) -> Option<i32> {
        let mine = self.sides[seat].at(from * DEPTH)?;
        let theirs = self.sides[seat.other()].at(against * DEPTH)?;
        if theirs.seen {
            let fighters = self.matchup(seat, from, against)?;
            let margin = fighters[0].total().unwrap_or(0) - fighters[1].total().unwrap_or(0);
            return Some(match self.victor(&fighters) {
                Some(victor) if victor == seat => 20 + margin.min(3),
                Some(_) => margin * 10 - 10,
                None => 0,
            });
        }
        let card = &self.pool[mine.acts_as];
        let total = self
            .fighter(seat, from, mine, Some(0), seat)
            .total()
            .filter(|_| card.kind == Kind::Character);
        let mean = card.values.iter().map(|&value| i32::from(value)).sum::<i32>() * 2;
        Some(total.map_or(-50, |total| {
            ((total - i32::from(card.values[0])) * 10 + mean - TYPICAL_VALUE).min(19)
        }))
    }

    fn rate_target(&self, target: Option<Target>) -> i32 {
        self.announcing
            .as_ref()
            .map_or(0, |pending| self.gain(&Pending { target, ..pending.clone() }))
    }

    fn rate_effect(&self, pending: &Pending) -> i32 {
        let mut best = -WIN;
        if !self.targets(pending, &mut |target| {
            best = best.max(self.gain(&Pending { target: Some(target), ..pending.clone() }));
        }) {
            best = self.gain(pending);
        }
        best - self.price(pending.seat, pending.cost.len())
            - 25 * i32::from(pending.owes_discard)
            - 1
    }

    /// What resolving an effect is worth to its controller.
    fn gain(&self, pending: &Pending) -> i32 {
        self.gain_over(pending, self.chain.len())
    }

    /// The same, for an effect that responds to the first `below` effects of the chain.
    fn gain_over(&self, pending: &Pending, below: usize) -> i32 {
        let seat = pending.seat;
        let sign = |owner: Seat| if owner == seat { 1 } else { -1 };
        let latest = below.checked_sub(1).map(|at| (&self.chain[at], at));
        let each = |action: &Action| match action {
            Action::Player(what, who, count) => {
                let players = Seat::BOTH
                    .into_iter()
                    .filter(|&player| who.includes(player, seat, pending.target));
                players
                    .map(|player| sign(player) * self.good_for(player, *what, i32::from(*count)))
                    .sum()
            }
            Action::Cards(what, cards) => self
                .picked(cards, pending.origin())
                .map(|(owner, placed)| match what {
                    ToCards::Copy => {
                        worth(&self.pool[placed.acts_as])
                            * i32::from(
                                self.phase == Phase::FirstPay
                                    && pending
                                        .serial()
                                        .and_then(|serial| self.sides[seat].locate(serial))
                                        .is_some_and(|at| at % DEPTH == 0),
                            )
                            * 3
                    }
                    _ => sign(owner) * self.good_for_card(owner, placed, *what, owner == seat),
                })
                .sum(),
            Action::Recover(set) => {
                70 * i32::from(self.sides[seat].discards.iter().any(|&card| set.has(card)))
            }
            Action::Cancel => latest.map_or(0, |(latest, at)| self.gain_over(latest, at) - 50),
            Action::Redirect => latest.map_or(0, |(latest, at)| {
                self.gain_over(latest, at)
                    - self.gain_over(&Pending { target: pending.target, ..latest.clone() }, at)
            }),
            Action::ExtraTurn => {
                if self.extra_turns[seat] || self.sides[seat].deck.len() < 9 {
                    0
                } else {
                    POINT
                }
            }
            Action::Win => WIN,
            Action::WinTies => 0,
        };
        self.clause(pending).map_or(0, |clause| clause.actions.iter().map(each).sum())
    }

    fn good_for(&self, seat: Seat, what: ToPlayer, count: i32) -> i32 {
        let side = &self.sides[seat];
        let deck = side.deck.len() as i32;
        let points = side.points() as i32;
        match what {
            _ if self.pool.is_wall(seat) => 0,
            ToPlayer::Draw if deck < count => -WIN,
            ToPlayer::Draw if deck < 20 => -30 * count,
            ToPlayer::Draw => 35 * count,
            ToPlayer::Mill => -25 * count.min(deck),
            ToPlayer::Discard => -35 * count.min(side.hand.len() as i32),
            ToPlayer::GainPoints if points + count >= WINNING_POINTS as i32 => WIN,
            ToPlayer::GainPoints => POINT * count,
            ToPlayer::LosePoints => -POINT * count.min(points),
            ToPlayer::ExtraDraw | ToPlayer::ExtraStack => 0,
        }
    }

    fn good_for_card(&self, owner: Seat, placed: &Placed, what: ToCards, is_mine: bool) -> i32 {
        match what {
            ToCards::Boost(amount) if self.battlers[owner] == Some(placed.serial) => {
                let totals = self
                    .battle()
                    .map(|fighters| fighters.map(|fighter| (fighter.seat, fighter.total())));
                let Some([(attacker, Some(a)), (_, Some(b))]) = totals else { return 0 };
                let margin = if attacker == owner { a - b } else { b - a };
                ((margin + i32::from(amount)).signum() - margin.signum()) * POINT
            }
            ToCards::Destroy
                if self.sides[owner].field_size() == 1 && !self.pool.is_wall(owner) =>
            {
                -WIN
            }
            ToCards::Destroy if self.battlers[owner] == Some(placed.serial) => {
                let victor = self.battle().and_then(|fighters| self.victor(&fighters));
                victor.map_or(0, |victor| if victor == owner { -POINT } else { POINT })
            }
            ToCards::Destroy => {
                if is_mine || placed.seen {
                    -2 * self.keep(owner, placed)
                } else {
                    -60
                }
            }
            ToCards::TurnDown if placed.face_up => -self.keep(owner, placed).min(90),
            _ => 0,
        }
    }
}
