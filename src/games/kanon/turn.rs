//! Set-up and the phases of a turn (K20 to K36).

use super::effects::{Action, ToPlayer};
use super::powers::Powers;
use super::{DEPTH, HAND_SIZE, Kanon, LINES, Phase, Placed};
use crate::model::{Text, msg};
use crate::referee::{CardIndex, Log, Seat, hold, take};

const STACKS: u32 = 3;

impl Kanon {
    pub(super) fn set_up(&mut self, log: &mut Log) {
        log.say("K20", || msg!("kanon.goes-first", side = self.pool.name(self.first)));
        for seat in Seat::BOTH {
            if self.pool.is_wall(seat) {
                self.rebuild_wall();
                self.priority = seat.other();
            } else {
                self.sides[seat].deck = self.pool.decks[seat].clone();
                self.deal_hand(seat);
            }
        }
    }

    fn deal_hand(&mut self, seat: Seat) {
        let side = &mut self.sides[seat];
        side.deck.append(&mut side.hand);
        self.dice.shuffle(&mut side.deck);
        side.hand = side.deck.split_off(side.deck.len().saturating_sub(HAND_SIZE));
        side.hand.sort_unstable();
    }

    pub(super) fn may_mulligan(&self, seat: Seat) -> bool {
        self.sides[seat].hand.iter().filter(|&&card| self.pool[card].is_stackable()).count() <= 1
    }

    pub(super) fn mulligan(&mut self, seat: Seat, log: &mut Log) {
        let hand = || Text::list(self.sides[seat].hand.iter().map(|&card| &self.pool[card].name));
        log.say("K21", || msg!("kanon.mulligans", side = self.pool.name(seat), cards = hand()));
        self.sides[seat].took_mulligan = true;
        self.deal_hand(seat);
        self.pass(log);
    }

    pub(super) fn pass(&mut self, log: &mut Log) {
        let alone = self.pool.is_wall(Seat::B);
        let opener = if alone { Seat::A } else { self.first };
        match self.phase {
            Phase::Mulligan | Phase::SetUp if self.priority == opener && !alone => {
                self.priority = opener.other();
            }
            Phase::Mulligan => (self.phase, self.priority) = (Phase::SetUp, opener),
            Phase::SetUp => self.begin_turn(self.first, log),
            Phase::CardSet => self.phase = Phase::FirstPay,
            Phase::PumpUp if self.passed || alone => self.fight(log),
            Phase::PumpUp => (self.passed, self.priority) = (true, self.priority.other()),
            // With no battle, the two pay-cost phases are one.
            Phase::FirstPay | Phase::ChooseDefender | Phase::SecondPay | Phase::End => {
                self.end_phase(log);
            }
        }
    }

    fn begin_turn(&mut self, seat: Seat, log: &mut Log) {
        let seat = if self.pool.is_wall(seat) { seat.other() } else { seat };
        self.turn_player = seat;
        self.priority = seat;
        self.phase = Phase::CardSet;
        self.stacked = 0;
        self.plays_this_turn = 0;
        let turn = self.sides[seat].turns_finished + 1;
        let count = if seat == self.first && turn == 1 { 2 } else { 3 }
            + self.extra(ToPlayer::ExtraDraw, seat);
        log.say("K30", || {
            msg!("kanon.turn", side = self.pool.name(seat), turn = turn, count = count)
        });
        self.draw(seat, count, log);
    }

    pub(super) fn draw(&mut self, seat: Seat, count: u32, log: &mut Log) {
        for _ in 0..if self.pool.is_wall(seat) { 0 } else { count } {
            match self.sides[seat].deck.pop() {
                Some(card) => hold(&mut self.sides[seat].hand, card),
                None => return self.finish(Some(seat.other()), "K61", log),
            }
        }
    }

    /// What continuous effects add to a player's draws or stacks.
    fn extra(&self, what: ToPlayer, seat: Seat) -> u32 {
        let mut extra = 0;
        let power = if what == ToPlayer::ExtraDraw { Powers::DRAWS } else { Powers::STACKS };
        self.each_continuous(power, |owner, _, action| match action {
            Action::Player(kind, who, count)
                if *kind == what && who.includes(seat, owner, None) =>
            {
                extra += u32::from(*count);
            }
            _ => {}
        });
        extra
    }

    pub(super) fn stacks_left(&self) -> bool {
        u32::from(self.stacked) < STACKS
            || u32::from(self.stacked)
                < STACKS + self.extra(ToPlayer::ExtraStack, self.turn_player).min(50)
    }

    /// Whether `line` can take a card now (K22, K31, K32).
    pub(super) fn has_room(&self, seat: Seat, line: u8) -> bool {
        let side = &self.sides[seat];
        side.lines.get(usize::from(line)).is_some_and(|cards| match self.phase {
            Phase::SetUp => cards.is_empty(),
            _ => !cards.is_full() || side.field_size() == usize::from(LINES * DEPTH),
        })
    }

    pub(super) fn stack(&mut self, seat: Seat, card: CardIndex, line: u8, log: &mut Log) {
        if self.sides[seat].lines[usize::from(line)].is_full()
            && let Some(front) = self.sides[seat].destroy(line * DEPTH)
        {
            log.say("K32", || {
                msg!("kanon.makes-room", side = self.pool.name(seat), card = &self.pool[front].name)
            });
        }
        let side = &mut self.sides[seat];
        take(&mut side.hand, card);
        // Any known character or item may be the card that went face down.
        side.shown.retain(|&shown| !self.pool[shown].is_stackable());
        self.place(seat, card, line);
        self.stacked += 1;
        let rule = if self.phase == Phase::SetUp { "K22" } else { "K31" };
        log.say(rule, || msg!("kanon.stacks", side = self.pool.name(seat), line = line + 1));
    }

    pub(super) fn place(&mut self, seat: Seat, card: CardIndex, line: u8) {
        self.next_serial += 1;
        let placed = Placed {
            card,
            acts_as: card,
            face_up: false,
            boost: 0,
            serial: self.next_serial,
            seen: false,
            inert: false,
            activated: false,
        };
        self.sides[seat].lines[usize::from(line)].push(placed);
    }

    pub(super) fn rebuild_wall(&mut self) {
        for line in 0..LINES {
            if self.pool.is_wall(Seat::B)
                && self.sides[Seat::B].lines[usize::from(line)].is_empty()
                && let Some(&brick) = self.dice.pick(&self.pool.wall)
            {
                self.place(Seat::B, brick, line);
            }
        }
    }

    pub(super) fn discard_to_limit(&mut self, seat: Seat, card: CardIndex, log: &mut Log) {
        self.sides[seat].discard(card);
        log.say("K36", || {
            msg!("table.discards", side = self.pool.name(seat), card = &self.pool[card].name)
        });
        self.end_phase(log);
    }

    fn end_phase(&mut self, log: &mut Log) {
        let seat = self.turn_player;
        self.phase = Phase::End;
        self.battlers = [None; 2];
        if self.sides[seat].hand.len() > HAND_SIZE {
            return;
        }
        for side in &mut self.sides {
            side.powers = Powers::NONE;
            for placed in side.lines.iter_mut().flatten() {
                placed.boost = 0;
                placed.acts_as = placed.card;
                placed.activated = false;
                let powers =
                    if placed.face_up { self.pool[placed.card].powers } else { Powers::NONE };
                side.powers = side.powers.with(powers);
            }
        }
        self.sides[seat].turns_finished += 1;
        self.check_winner(log);
        if self.outcome.is_some() {
            // The turn that ended the game is still the one in progress.
            self.sides[seat].turns_finished -= 1;
        } else {
            let again = std::mem::take(&mut self.extra_turns[seat]);
            self.begin_turn(if again { seat } else { seat.other() }, log);
        }
    }
}
