//! Drawing cards, and the clock that they run (S23 to S35).

use super::effects::ToSide;
use super::{PitchZone, Soccer, TurnStep};
use crate::model::msg;
use crate::referee::{CardIndex, Log, Outcome, Seat, hold};

pub const WHISTLES_PER_HALF: u32 = 2;
const HALF_TIME_DISCARDS: u8 = 2;

impl Soccer {
    pub(super) fn toss_coin(&mut self, log: &mut Log) {
        let coin = Seat::BOTH[self.dice.below(2)];
        let home = self.fixed_home.unwrap_or(coin);
        self.home = Some(home);
        self.attacker = home.other();
        log.say("S23", || {
            msg!("soccer.toss", home = self.pool.name(home), away = self.pool.name(home.other()))
        });
        for seat in Seat::BOTH {
            self.fill_hand(seat);
        }
    }

    fn full_hand(&self, seat: Seat) -> usize {
        if self.home == Some(seat) { 11 } else { 10 }
    }

    /// Whether half-time makes this side discard, under the published reading of S32.
    pub(super) fn holds_too_many(&self, seat: Seat) -> bool {
        self.step == TurnStep::HalfTime
            && self.pool.exact_half_time_hand
            && self.sides[seat].hand.len() > self.full_hand(seat)
    }

    /// Draws up to a full hand with the Time Passes held out (S24, S32).
    fn fill_hand(&mut self, seat: Seat) {
        let size = self.full_hand(seat);
        let side = &mut self.sides[seat];
        let mut held_out: Vec<_> =
            side.deck.extract_if(.., |card| self.pool[*card].is_time_passes()).collect();
        self.dice.shuffle(&mut side.deck);
        while self.sides[seat].hand.len() < size
            && let Some(card) = self.top_card(seat)
        {
            self.sides[seat].deck.pop();
            hold(&mut self.sides[seat].hand, card);
        }
        let side = &mut self.sides[seat];
        side.deck.append(&mut held_out);
        side.top_known = false;
        self.dice.shuffle(&mut side.deck);
    }

    /// The top card, once an empty deck has been refilled from the discards (S25).
    pub(super) fn top_card(&mut self, seat: Seat) -> Option<CardIndex> {
        let side = &mut self.sides[seat];
        if side.deck.is_empty() {
            side.deck.append(&mut side.discards);
            self.dice.shuffle(&mut side.deck);
        }
        side.deck.last().copied()
    }

    pub(super) fn draw(&mut self, seat: Seat, mut count: i32, log: &mut Log) {
        while count > 0
            && let Some(card) = self.top_card(seat)
        {
            let side = &mut self.sides[seat];
            side.deck.pop();
            let known = std::mem::take(&mut side.top_known);
            if self.pool[card].is_time_passes() {
                side.aside.push(card);
                self.whistles += 1;
                log.say("S30", || match self.whistles {
                    WHISTLES_PER_HALF.. => msg!("soccer.last-turn", side = self.pool.name(seat)),
                    _ => msg!("soccer.time-passes", side = self.pool.name(seat)),
                });
                continue;
            }
            hold(&mut side.hand, card);
            if known {
                hold(&mut side.shown, card);
            }
            count -= 1;
        }
    }

    pub(super) fn begin_turn(&mut self, log: &mut Log) {
        self.turn += 1;
        let receiver = self
            .pool
            .is_goldfish(self.attacker)
            .then(|| self.nearest(Seat::A, PitchZone::MIDFIELD).next());
        if let Some(who) = receiver.flatten() {
            log.say("S41", || msg!("soccer.hands-over", man = self.name_of_man(Seat::A, who)));
            self.give_ball(Seat::A, who);
        }
        self.turnover = false;
        self.may_head = false;
        self.plays_this_turn = 0;
        log.say("S41", || {
            msg!("soccer.turn", turn = self.turn, side = self.pool.name(self.attacker))
        });
        for seat in [self.attacker, self.attacker.other()] {
            self.draw(seat, 1 + self.extra(ToSide::ExtraDraw, seat), log);
        }
        self.begin(TurnStep::Events, self.attacker);
    }

    /// Ends the turn; `conceded` is the side that has just let in a goal.
    pub(super) fn end_turn(&mut self, conceded: Option<Seat>, log: &mut Log) {
        self.attempt = None;
        self.vacancies.clear();
        for side in &mut self.sides {
            side.edge = 0;
            for man in &mut side.team {
                man.committed = man.marks.is_some();
                man.moved = false;
            }
        }
        let [a, b] = [self.sides[0].goals, self.sides[1].goals];
        match conceded {
            _ if self.whistles >= WHISTLES_PER_HALF && self.half == 2 => {
                let winner = (a != b).then_some(if a > b { Seat::A } else { Seat::B });
                self.outcome = Some(Outcome { winner, rule: "S35".into() });
                log.say("S35", || msg!("soccer.full-time", score = self.score_line()));
            }
            _ if self.whistles >= WHISTLES_PER_HALF => {
                log.say("S31", || msg!("soccer.half-time", score = self.score_line()));
                self.first_half_turns = self.turn;
                self.begin(TurnStep::HalfTime, self.home.unwrap_or(Seat::A));
            }
            Some(kicker) => self.restart(kicker),
            None => {
                self.settle_loose_ball(log);
                self.begin_turn(log);
            }
        }
    }

    pub(super) fn discard_at_half_time(&mut self, seat: Seat, card: CardIndex, log: &mut Log) {
        self.sides[seat].discard(card);
        self.count = self.count.saturating_add(1);
        log.say("S32", || {
            msg!("table.discards", side = self.pool.name(seat), card = &self.pool[card].name)
        });
        if self.count >= HALF_TIME_DISCARDS && !self.holds_too_many(seat) {
            self.pass(log);
        }
    }

    pub(super) fn begin_second_half(&mut self, log: &mut Log) {
        let left = self
            .sides
            .iter()
            .flat_map(|side| &side.deck)
            .filter(|&&card| self.pool[card].is_time_passes())
            .count();
        if left < WHISTLES_PER_HALF as usize {
            log.say("S34", || msg!("soccer.rewind-clock"));
            for side in &mut self.sides {
                side.deck.append(&mut side.aside);
                side.deck.append(&mut side.discards);
            }
        }
        for seat in Seat::BOTH {
            self.fill_hand(seat);
            let side = &mut self.sides[seat];
            for card in side.lasting.extract_if(.., |card| self.pool[*card].leaves_at_half_time) {
                log.say("S33", || msg!("soccer.expires", card = &self.pool[card].name));
                side.discards.push(card);
            }
        }
        self.half = 2;
        self.whistles = 0;
        self.restart(self.home.unwrap_or(Seat::A));
    }
}
