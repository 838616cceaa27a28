//! Battles (K40 to K46).

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::cards::BattleValue;
use super::effects::{Action, Timing, ToCards};
use super::powers::Powers;
use super::terms::Kind;
use super::{DEPTH, Kanon, PendingSource, Phase};
use crate::model::{Text, msg};
use crate::referee::{CardIndex, Log, Seat};

/// Three locations that can earn a suit bonus (K42).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SuitRow {
    Fronts,
    Line,
    Diagonal,
}

impl SuitRow {
    /// The rows through the front of `line`, with their locations.
    pub(super) fn through(line: u8) -> impl Iterator<Item = (Self, [u8; 3])> {
        let front = line * DEPTH;
        let diagonal =
            (line != 1).then(|| (Self::Diagonal, [front, DEPTH + 1, (2 - line) * DEPTH + 2]));
        [(Self::Fronts, [0, DEPTH, 2 * DEPTH]), (Self::Line, [front, front + 1, front + 2])]
            .into_iter()
            .chain(diagonal)
    }
}

/// One side of a battle, with all its arithmetic.
#[derive(Debug, Clone, PartialEq)]
pub struct Fighter {
    pub seat: Seat,
    pub card: CardIndex,
    pub rows: ArrayVec<(SuitRow, [u8; 3]), 3>,
    /// Which value it fights with; none for an item.
    pub(super) column: Option<usize>,
    printed: i32,
    pub(super) bonus: i32,
    pub(super) effects: i32,
}

impl Fighter {
    /// Nothing for an item, which is less than any value (K44).
    pub(super) fn total(&self) -> Option<i32> {
        self.column.map(|_| self.printed + self.bonus + self.effects)
    }
}

impl Kanon {
    pub(super) fn choose_battler(&mut self, seat: Seat, line: u8, log: &mut Log) {
        let at = line * DEPTH;
        let Some(&placed) = self.sides[seat].at(at) else { return };
        self.battlers[seat] = Some(placed.serial);
        let side = || self.pool.name(self.turn_player);
        let card = &self.pool[placed.acts_as].name;
        if seat == self.turn_player {
            log.say("K40", || msg!("kanon.attacks", side = side(), card = card));
            self.phase = Phase::ChooseDefender;
        } else {
            log.say("K40", || msg!("kanon.defends", card = card));
            self.phase = Phase::PumpUp;
            self.passed = false;
        }
        let is_item = self.pool[placed.card].kind == Kind::Item;
        if let Some(placed) = self.sides[seat].at_mut(at).filter(|placed| !placed.face_up) {
            placed.inert = is_item;
            self.turn_up(seat, at, log);
        }
    }

    pub(super) fn may_forgo_bonus(&self, seat: Seat) -> bool {
        self.pool.bonus_is_a_choice
            && self
                .battle()
                .iter()
                .flatten()
                .any(|fighter| fighter.seat == seat && fighter.bonus > 0)
    }

    pub(super) fn forgo_bonus(&mut self, seat: Seat, log: &mut Log) {
        log.say("K41", || msg!("kanon.forgoes", side = self.pool.name(seat)));
        self.forgone[seat] = true;
        self.passed = false;
    }

    /// Where a side's battling card stands, if it is still on the field.
    pub fn battler(&self, seat: Seat) -> Option<u8> {
        self.sides[seat].locate(self.battlers[seat]?)
    }

    /// The battle being fought, as it now stands, attacker first.
    pub fn battle(&self) -> Option<[Fighter; 2]> {
        let seat = self.turn_player;
        self.matchup(seat, self.battler(seat)? / DEPTH, self.battler(seat.other())? / DEPTH)
    }

    /// How a battle between two fronts would stand, attacker first.
    pub(super) fn matchup(&self, attacker: Seat, from: u8, against: u8) -> Option<[Fighter; 2]> {
        let fronts = [(attacker, from), (attacker.other(), against)];
        let [Some(a), Some(b)] = fronts.map(|(seat, line)| self.sides[seat].at(line * DEPTH))
        else {
            return None;
        };
        let attribute = |card: CardIndex| {
            (self.pool[card].kind == Kind::Character).then(|| self.pool[card].attribute)
        };
        let attributes = [attribute(a.acts_as), attribute(b.acts_as)];
        Some([0, 1].map(|index| {
            let named = match self.pool.battle_value {
                BattleValue::Opposing => attributes[1 - index],
                BattleValue::Attacker => attributes[0],
                BattleValue::Own => None,
            };
            let (seat, line) = fronts[index];
            let column = attributes[index].map(|own| named.unwrap_or(own));
            self.fighter(seat, line, [a, b][index], column, attacker)
        }))
    }

    pub(super) fn fighter(
        &self,
        seat: Seat,
        line: u8,
        placed: &super::Placed,
        column: Option<usize>,
        attacker: Seat,
    ) -> Fighter {
        let suit_at = |at: u8| {
            let other = self.sides[seat]
                .at(at)
                .filter(|other| other.face_up || other.serial == placed.serial)?;
            Some(&self.pool[other.acts_as]).filter(|card| card.kind == Kind::Character)?.suit
        };
        let suit = suit_at(line * DEPTH);
        let rows: ArrayVec<_, 3> = SuitRow::through(line)
            .filter(|_| !self.forgone[seat])
            .filter(|(_, row)| suit.is_some() && row.iter().all(|&at| suit_at(at) == suit))
            .collect();
        let shown = super::Placed { face_up: true, ..*placed };
        let mut effects = i32::from(placed.boost);
        self.each_continuous_with(
            Powers::BOOSTS,
            Some(attacker),
            Some((seat, placed)),
            |owner, source, action| {
                if let Action::Cards(ToCards::Boost(amount), cards) = action
                    && self.is_picked(cards, (owner, Some(source), None), seat, &shown)
                {
                    effects += i32::from(*amount);
                }
            },
        );
        Fighter {
            seat,
            card: placed.acts_as,
            column,
            printed: column.map_or(0, |column| self.pool[placed.acts_as].values[column].into()),
            bonus: if self.pool.bonus_per_row {
                rows.len() as i32
            } else {
                i32::from(!rows.is_empty())
            },
            rows,
            effects,
        }
    }

    /// Who would win; a tie goes to the side with more effects that win ties.
    pub(super) fn victor(&self, [attacker, defender]: &[Fighter; 2]) -> Option<Seat> {
        let ties = || {
            let mut ties = [0; 2];
            self.each_continuous(Powers::WINS_TIES, |owner, _, action| {
                ties[owner] += u32::from(*action == Action::WinTies);
            });
            ties[attacker.seat].cmp(&ties[defender.seat])
        };
        match attacker.total().cmp(&defender.total()).then_with(ties) {
            Ordering::Greater => Some(attacker.seat),
            Ordering::Less => Some(defender.seat),
            Ordering::Equal => None,
        }
    }

    pub(super) fn fight(&mut self, log: &mut Log) {
        let battle = self.battle();
        let places = Seat::BOTH.map(|seat| self.battler(seat));
        let victor = battle.as_ref().and_then(|fighters| self.victor(fighters));
        self.phase = Phase::SecondPay;
        self.priority = self.turn_player;
        self.battlers = [None; 2];
        self.forgone = [false; 2];
        let Some(fighters) = battle else {
            return log.say("K40", || msg!("kanon.no-battle"));
        };
        log.say("K43", || {
            msg!(
                "kanon.battle",
                attacker = self.arithmetic(&fighters[0]),
                defender = self.arithmetic(&fighters[1])
            )
        });
        let mut winning_card = None;
        for fighter in &fighters {
            let side = &mut self.sides[fighter.seat];
            side.battles += 1;
            side.bonus_battles += u32::from(fighter.bonus > 0);
            let card = places[fighter.seat].and_then(|at| side.lift(at));
            if victor == Some(fighter.seat) {
                side.point_pile.extend(card);
                winning_card = Some((fighter.seat, fighter.card));
            } else {
                side.discards.extend(card);
            }
        }
        log.say("K45", || match winning_card {
            Some((seat, card)) => msg!(
                "kanon.scores",
                card = &self.pool[card].name,
                side = self.pool.name(seat),
                points = self.sides[seat].points()
            ),
            None => msg!("kanon.tie"),
        });
        self.last_battle = Some(fighters);
        self.last_victor = victor;
        self.rebuild_wall();
        self.check_winner(log);
        if let Some((seat, card)) = winning_card
            && let None = self.outcome
        {
            self.trigger(seat, card, PendingSource::Field(0), &Timing::WinsBattle, log);
        }
    }

    /// Why a card fights with the value that it does (K43).
    pub fn reason(&self, fighter: &Fighter, other: &Fighter) -> Option<Text> {
        let column = fighter.column?;
        let card = self.name_of(fighter.card);
        let is_others = other.column.is_some() && self.pool[other.card].attribute == column;
        let value = &self.pool.value_names[column];
        Some(if is_others && self.pool.battle_value != BattleValue::Own {
            msg!(
                "kanon.because-theirs",
                card = card,
                value = value,
                other = self.name_of(other.card)
            )
        } else {
            msg!("kanon.because-own", card = card, value = value)
        })
    }

    /// Each side's sum and its reason, and then who wins as things stand.
    pub fn reckoning(&self, fighters: &[Fighter; 2]) -> Vec<Text> {
        let [one, other] = fighters;
        let winner = fighters.iter().find(|fighter| Some(fighter.seat) == self.victor(fighters));
        let result = winner.map_or_else(
            || msg!("kanon.is-level"),
            |winner| msg!("kanon.is-ahead", card = self.name_of(winner.card)),
        );
        let reasons = [self.reason(one, other), self.reason(other, one)].into_iter().flatten();
        [self.arithmetic(one), self.arithmetic(other), result].into_iter().chain(reasons).collect()
    }

    /// "Ash: Sense 4 + 1 (three fronts) = 5".
    pub fn arithmetic(&self, fighter: &Fighter) -> Text {
        let card = &self.pool[fighter.card].name;
        let Some(column) = fighter.column else {
            return msg!("kanon.item-fights", card = card);
        };
        let Some(total) = fighter.total() else {
            return msg!("kanon.item-fights", card = card);
        };
        let rows = fighter.rows.iter().map(|(row, _)| match row {
            SuitRow::Fronts => msg!("kanon.row-fronts"),
            SuitRow::Line => msg!("kanon.row-line"),
            SuitRow::Diagonal => msg!("kanon.row-diagonal"),
        });
        let bonus = (fighter.bonus > 0)
            .then(|| msg!("kanon.plus-bonus", n = fighter.bonus, rows = Text::list(rows)));
        let effects = (fighter.effects != 0)
            .then(|| msg!("kanon.plus-effects", n = format!("{:+}", fighter.effects)));
        let sum = if bonus.is_some() || effects.is_some() {
            format!(" = {total}")
        } else {
            String::new()
        };
        let [bonus, effects] = [bonus, effects].map(|part| part.unwrap_or_else(|| "".into()));
        msg!(
            "kanon.arithmetic",
            card = card,
            value = &self.pool.value_names[column],
            printed = fighter.printed,
            bonus = bonus,
            effects = effects,
            sum = sum
        )
    }
}
