//! The steps of a turn, movement, marking and possession (S40 to S54).

use super::effects::ToSide;
use super::terms::Rating;
use super::{Ball, PitchZone, Soccer, TurnStep, Whereabouts};
use crate::model::msg;
use crate::referee::{Log, Seat};

impl Soccer {
    pub(super) fn pass(&mut self, log: &mut Log) {
        match self.step {
            TurnStep::Answer => self.unanswered(log),
            TurnStep::Action if self.count == 0 => {
                let mut actions = Vec::new();
                self.list_actions(&mut actions);
                self.sides[self.attacker].idle_turns += u32::from(actions.is_empty());
                self.begin(TurnStep::Forfeit, self.attacker.other());
            }
            TurnStep::Action | TurnStep::Forfeit | TurnStep::LineUp | TurnStep::KickOff => {
                self.end_turn(None, log);
            }
            _ if self.other_to_go => {
                self.priority = self.priority.other();
                self.other_to_go = false;
                self.count = 0;
            }
            TurnStep::Events => self.begin(TurnStep::Movement, self.moves_second().other()),
            TurnStep::Movement => self.begin(TurnStep::Marking, self.attacker.other()),
            TurnStep::Marking => self.begin(TurnStep::Action, self.attacker),
            TurnStep::HalfTime => self.begin_second_half(log),
        }
    }

    /// After every move: closes whatever step has nothing left in it.
    pub(super) fn move_on(&mut self, log: &mut Log) {
        if self.outcome.is_some()
            || self.follower.is_some()
            || self.by_hand.is_some()
            || !self.vacancies.is_empty()
        {
            return;
        }
        // An effect may have taken the ball from the man whose action was waiting.
        if self.attempt.is_some_and(|(effort, _)| self.ball != Ball::Held(effort.seat, effort.who))
        {
            self.attempt = None;
            self.step = TurnStep::Action;
            self.priority = self.attacker;
        }
        let step = self.step;
        let count = i32::from(self.count);
        match step {
            TurnStep::Events if count > 0 => self.pass(log),
            TurnStep::Movement if count >= self.allowance(ToSide::ExtraMoves, self.priority) => {
                self.pass(log);
            }
            TurnStep::Action
                if self.turnover
                    || count >= self.allowance(ToSide::ExtraActions, self.attacker) =>
            {
                self.end_turn(None, log);
            }
            _ => {}
        }
    }

    /// Three moves or actions a turn, unless lasting cards say otherwise; never fewer than one.
    pub(super) fn allowance(&self, what: ToSide, seat: Seat) -> i32 {
        (3 + self.extra(what, seat)).clamp(1, 10)
    }

    /// The side's fastest uncommitted player in a zone, with his speed.
    pub(super) fn fastest(&self, seat: Seat, zone: PitchZone) -> Option<(i32, u8)> {
        let side = &self.sides[seat];
        side.each(side.players_in(zone))
            .filter(|(_, man)| !man.committed)
            .map(|(who, man)| {
                (
                    self.pool[man.card].rating(Rating::Speed).unwrap_or(0)
                        + self.boost(seat, man.card, Rating::Speed),
                    who,
                )
            })
            .max()
    }

    /// Who is first to the ball in a zone: the faster side, and the defender on a tie (S42, S63).
    pub(super) fn race(&self, zone: PitchZone) -> Option<(Seat, u8)> {
        let runners = [self.attacker, self.attacker.other()]
            .into_iter()
            .filter_map(|seat| Some((self.fastest(seat, zone)?, seat)));
        runners.max_by_key(|((speed, _), _)| *speed).map(|((_, who), seat)| (seat, who))
    }

    fn moves_second(&self) -> Seat {
        self.race(self.ball_zone()).map_or(self.attacker.other(), |(seat, _)| seat)
    }

    pub(super) fn settle_loose_ball(&mut self, log: &mut Log) {
        if let Ball::Loose(zone) = self.ball
            && let Some((seat, who)) = self.race(zone)
        {
            log.say("S63", || msg!("soccer.first-to-ball", man = self.name_of_man(seat, who)));
            self.give_ball(seat, who);
        }
    }

    pub(super) fn give_ball(&mut self, seat: Seat, who: u8) {
        self.man_mut(seat, who).marks = None;
        self.ball = Ball::Held(seat, who);
        self.free_kick = false;
        self.may_head = false;
        if seat != self.attacker {
            self.attacker = seat;
            self.turnover = true;
            self.has_used_flank = false;
            // S51: the attacking side marks only in its own centre back.
            for man in self.sides[seat]
                .team
                .iter_mut()
                .filter(|man| man.zone() != Some(PitchZone::centre_back(seat)))
            {
                man.marks = None;
            }
        }
    }

    /// The side's players nearest a zone.
    pub(super) fn nearest(&self, seat: Seat, to: PitchZone) -> impl Iterator<Item = u8> + use<> {
        let side = &self.sides[seat];
        let mut rings = (0..=2).map(|steps| side.within(to.reach(steps)) - side.keepers());
        rings.find(|men| !men.is_empty()).unwrap_or_default().iter()
    }

    pub(super) fn pick(&mut self, seat: Seat, who: u8, log: &mut Log) {
        self.give_ball(seat, who);
        if self.step == TurnStep::KickOff {
            log.say("S23", || msg!("soccer.kicks-off", man = self.name_of_man(seat, who)));
            self.begin_turn(log);
        } else {
            log.say("S44", || msg!("soccer.steals", man = self.name_of_man(seat, who)));
            self.end_turn(None, log);
        }
    }

    pub(super) fn run(&mut self, seat: Seat, who: u8, zone: PitchZone, log: &mut Log) {
        log.say("S42", || {
            msg!("soccer.runs", man = self.name_of_man(seat, who), zone = self.zone_name(zone))
        });
        self.count += 1;
        self.man_mut(seat, who).moved = true;
        self.relocate(seat, who, zone);
        if self.follower.is_none() {
            self.settle_loose_ball(log);
        }
    }

    /// Moves a player. If he is a marked attacker, his marker must then decide (S52).
    pub(super) fn relocate(&mut self, seat: Seat, who: u8, zone: PitchZone) {
        self.sides[seat].put(who, Whereabouts::On(zone));
        match self.sides[seat.other()].marker_of(who) {
            Some(marker) if seat == self.attacker => self.follower = Some(marker),
            Some(marker) => self.man_mut(seat.other(), marker).marks = None,
            None => {}
        }
    }

    pub(super) fn follow(&mut self, follows: bool, log: &mut Log) {
        let Some(marker) = self.follower.take() else { return };
        let seat = self.attacker.other();
        match self.man(seat, marker).marks.filter(|_| follows) {
            Some(man) => {
                let place = self.man(seat.other(), man).place();
                self.sides[seat].put(marker, place);
                log.say("S52", || msg!("soccer.follows", man = self.name_of_man(seat, marker)));
            }
            None => {
                self.man_mut(seat, marker).marks = None;
                log.say("S52", || msg!("soccer.lets-go", man = self.name_of_man(seat, marker)));
            }
        }
        self.settle_loose_ball(log);
    }

    pub(super) fn release(&mut self, seat: Seat, who: u8, log: &mut Log) {
        let marker = self.man_mut(seat, who);
        marker.marks = None;
        marker.committed = false;
        log.say("S42", || msg!("soccer.lets-go", man = self.name_of_man(seat, who)));
    }

    pub(super) fn mark(&mut self, seat: Seat, who: u8, man: u8, log: &mut Log) {
        let marker = self.man_mut(seat, who);
        marker.marks = Some(man);
        marker.committed = true;
        log.say("S50", || {
            msg!(
                "soccer.marks",
                man = self.name_of_man(seat, who),
                other = self.name_of_man(seat.other(), man)
            )
        });
    }
}
