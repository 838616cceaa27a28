//! Events and specials: their checks and what they do (S5, S6, S80 to S91).

use super::effects::{Action, Man, Players, Requirement, SoccerClause, Timing, ToMan, ToSide, aim};
use super::terms::Rating;
use super::{Adjustment, Ball, Soccer, TurnStep, Vacancy, Whereabouts};
use crate::model::{Text, msg};
use crate::referee::{CardIndex, Log, Seat};

/// Injuries and red cards never take a side below this many outfield players (S91).
const FEWEST_PLAYERS: usize = 6;

/// Whose effect it is, and the footballer of each side that it is about.
#[derive(Debug, Clone, Copy)]
pub(super) struct EffectContext {
    pub seat: Seat,
    pub men: [Option<u8>; 2],
    pub same_colour: bool,
}

pub(super) fn includes(who: Players, owner: Seat, seat: Seat) -> bool {
    who[usize::from(seat != owner)]
}

impl Soccer {
    pub(super) fn scene(&self, seat: Seat) -> EffectContext {
        let involved = |side| {
            if side == self.attacker { self.carrier() } else { None }
                .or_else(|| self.nearest(side, self.ball_zone()).next())
        };
        EffectContext { seat, men: Seat::BOTH.map(involved), same_colour: false }
    }

    /// Whether the conditions that are known beforehand hold. The other checks are made in play.
    pub(super) fn may_use(&self, clause: &SoccerClause, seat: Seat) -> bool {
        let lead = self.sides[seat].goals.cmp(&self.sides[seat.other()].goals);
        let action = self.attempt.map(|(action, _)| action);
        clause.conditions.iter().all(|condition| match *condition {
            Requirement::Attacking => self.attacker == seat,
            Requirement::Defending => self.attacker != seat,
            Requirement::Losing => lead.is_lt(),
            Requirement::Winning => lead.is_gt(),
            Requirement::SecondHalf => self.half == 2,
            Requirement::Against(what) => action.is_some_and(|action| action.what == what),
            Requirement::AbilityCheck => action.is_some_and(|action| self.overreaches(&action)),

            Requirement::ColourCheck | Requirement::SuccessCheck => true,
        })
    }

    /// Adds up what the lasting cards in force say.
    fn lasting(&self, amount: impl Fn(Seat, &Action) -> i8) -> i32 {
        let mut total = 0;
        for owner in Seat::BOTH {
            for &card in &self.sides[owner].lasting {
                let in_force = self.pool[card]
                    .timed(Timing::Lasting)
                    .filter(|clause| self.may_use(clause, owner));
                total += in_force
                    .flat_map(|clause| &clause.actions)
                    .map(|action| i32::from(amount(owner, action)))
                    .sum::<i32>();
            }
        }
        total
    }

    pub(super) fn boost(&self, seat: Seat, card: CardIndex, rating: Rating) -> i32 {
        self.lasting(|owner, action| match action {
            Action::Boost(who, boosted, set, amount)
                if *boosted == rating && includes(*who, owner, seat) && set.has(card) =>
            {
                *amount
            }
            _ => 0,
        })
    }

    pub(super) fn extra(&self, what: ToSide, seat: Seat) -> i32 {
        self.lasting(|owner, action| match action {
            Action::Side(kind, who, amount) if *kind == what && includes(*who, owner, seat) => {
                *amount
            }
            _ => 0,
        })
    }

    pub(super) fn timing_now(&self) -> Timing {
        match self.step {
            TurnStep::Action => Timing::Attack,
            TurnStep::Answer => Timing::Answer,
            _ => Timing::Event,
        }
    }

    pub(super) fn play(&mut self, seat: Seat, card: CardIndex, target: Option<u8>, log: &mut Log) {
        let pool = self.pool.clone();
        let timing = self.timing_now();
        let definition = &pool[card];
        log.say("S6", || msg!("table.plays", side = pool.name(seat), card = &definition.name));
        self.sides[seat].spend(card);
        self.plays_this_turn += 1;
        self.count += u8::from(timing == Timing::Event);
        let mut scene = self.scene(seat);
        if let Some(who) = target
            && let Some((_, own, _)) = definition.timed(timing).find_map(aim)
        {
            scene.men[if own { seat } else { seat.other() }] = Some(who);
        }
        let took_effect =
            self.run_clauses(card, timing, scene, log) || definition.timed(timing).next().is_none();
        let side = &mut self.sides[seat];
        let stays = took_effect
            && definition.timed(Timing::Lasting).next().is_some()
            && !side.lasting.contains(&card);
        let pile = if stays { &mut side.lasting } else { &mut side.discards };
        pile.push(card);
        if definition.unscripted && pool.by_hand[seat] {
            self.by_hand = Some(seat);
            log.say("S7", || {
                msg!("table.by-hand", side = pool.name(seat), card = &definition.name)
            });
        } else if definition.clauses.is_empty() {
            log.say("S7", || msg!("table.blank", card = &definition.name));
        }
    }

    /// Carries out the card's clauses for this moment, and says whether any took effect.
    pub(super) fn run_clauses(
        &mut self,
        card: CardIndex,
        timing: Timing,
        scene: EffectContext,
        log: &mut Log,
    ) -> bool {
        if self.pool[card].clauses.is_empty() {
            return false;
        }
        let pool = self.pool.clone();
        let mut any = false;
        for clause in pool[card].timed(timing) {
            let asks = |check| clause.conditions.contains(&check);
            if !self.may_use(clause, scene.seat)
                || asks(Requirement::ColourCheck) && !scene.same_colour
                || asks(Requirement::SuccessCheck) && !self.success_check(log)
            {
                continue;
            }
            if asks(Requirement::ColourCheck) {
                log.say("S80", || msg!("soccer.colour-check", card = &pool[card].name));
            }
            if asks(Requirement::AbilityCheck) {
                log.say("S82", || msg!("soccer.ability-check"));
            }
            for action in &clause.actions {
                self.carry_out(action, scene, log);
            }
            any = true;
        }
        any
    }

    fn success_check(&mut self, log: &mut Log) -> bool {
        let tops = Seat::BOTH.map(|seat| self.top_card(seat));
        for side in &mut self.sides {
            side.top_known = !side.deck.is_empty();
        }
        let [a, b] = tops.map(|top| top.and_then(|card| self.pool[card].ball));
        let succeeds = a.is_some() && a == b;
        let cards = || Text::list(tops.iter().flatten().map(|&card| &self.pool[card].name));
        log.say("S81", || {
            if succeeds {
                msg!("soccer.check-succeeds", cards = cards())
            } else {
                msg!("soccer.check-fails", cards = cards())
            }
        });
        succeeds
    }

    fn carry_out(&mut self, action: &Action, scene: EffectContext, log: &mut Log) {
        let other = scene.seat.other();
        match action {
            Action::Side(what, who, amount) => {
                for seat in
                    [scene.seat, other].into_iter().filter(|&seat| includes(*who, scene.seat, seat))
                {
                    self.affect_side(*what, seat, (*amount).into(), log);
                }
            }
            Action::Man(what, man) => {
                let seat = if matches!(man, Man::Own | Man::Target { own: true, .. }) {
                    scene.seat
                } else {
                    other
                };
                if let Some(who) = scene.men[seat] {
                    self.affect_man(*what, seat, who, scene.men[seat.other()], log);
                }
            }
            Action::ShakeOff => {
                for man in &mut self.sides[other].team {
                    man.marks = None;
                }
                log.say("S6", || msg!("soccer.shakes-off", side = self.pool.name(scene.seat)));
            }
            Action::Clear => {
                let side = &mut self.sides[other];
                for card in side.lasting.drain(..) {
                    log.say("S5", || msg!("soccer.expires", card = &self.pool[card].name));
                    side.discards.push(card);
                }
            }
            Action::Boost(..) | Action::StandIn(..) => {}
        }
    }

    fn affect_side(&mut self, what: ToSide, seat: Seat, amount: i32, log: &mut Log) {
        let side = || self.pool.name(seat);
        match what {
            ToSide::Draw => {
                log.say("S6", || msg!("table.draws", side = side(), n = amount));
                self.draw(seat, amount, log);
            }
            ToSide::Discard => {
                log.say("S6", || msg!("table.discards-at-random", side = side(), n = amount));
                for _ in 0..amount {
                    if let Some(&card) = self.dice.pick(&self.sides[seat].hand) {
                        self.sides[seat].discard(card);
                    }
                }
            }
            ToSide::Edge => {
                log.say("S6", || msg!("soccer.edge", side = side(), n = format!("{amount:+}")));
                match &mut self.attempt {
                    Some((action, _)) if action.seat == seat => action.skill += amount,
                    _ => self.sides[seat].edge += amount,
                }
            }
            ToSide::ExtraDraw | ToSide::ExtraMoves | ToSide::ExtraActions => {}
        }
    }

    /// Whether this can be done to that footballer at all (S70, S91).
    pub(super) fn can_affect(&self, what: ToMan, seat: Seat, who: u8) -> bool {
        let man = self.man(seat, who);
        man.zone().is_some()
            && match what {
                ToMan::GiveBall | ToMan::Commit => true,
                ToMan::Foul | ToMan::Yellow => !man.is_keeper,
                ToMan::Injure => {
                    !man.is_keeper && self.sides[seat].players().len() > FEWEST_PLAYERS
                }
                ToMan::Substitute => {
                    self.substitutes(seat, man.is_keeper).count() > self.vacancies.len()
                }
            }
    }

    pub(super) fn substitutes(&self, seat: Seat, keeper: bool) -> impl Iterator<Item = u8> {
        let bench = self.sides[seat].at(Whereabouts::Bench);
        let keepers = self.sides[seat].keepers();
        if keeper { bench & keepers } else { bench - keepers }.iter()
    }

    fn affect_man(
        &mut self,
        what: ToMan,
        seat: Seat,
        who: u8,
        opposite: Option<u8>,
        log: &mut Log,
    ) {
        if !self.can_affect(what, seat, who) {
            return;
        }
        let card = self.man(seat, who).card;
        let man = || Text::from(&self.pool[card].name);
        match what {
            ToMan::GiveBall => {
                log.say("S6", || msg!("soccer.gets-ball", man = man()));
                self.give_ball(seat, who);
            }
            ToMan::Commit => {
                log.say("S6", || msg!("soccer.committed", man = man()));
                self.man_mut(seat, who).committed = true;
            }
            ToMan::Foul => {
                let Some(victim) =
                    opposite.filter(|&victim| self.can_affect(ToMan::Foul, seat.other(), victim))
                else {
                    return;
                };
                log.say("S91", || {
                    msg!(
                        "soccer.foul",
                        man = man(),
                        victim = self.name_of_man(seat.other(), victim)
                    )
                });
                self.give_ball(seat.other(), victim);
                self.free_kick = true;
                if self.attempt.take().is_some() {
                    self.step = TurnStep::Action;
                    self.priority = self.attacker;
                }
            }
            ToMan::Yellow
                if self.man(seat, who).booked && self.can_affect(ToMan::Injure, seat, who) =>
            {
                log.say("S91", || msg!("soccer.red", man = man()));
                self.take_off(seat, who, false, log);
            }
            ToMan::Yellow => {
                log.say("S91", || msg!("soccer.yellow", man = man()));
                self.man_mut(seat, who).booked = true;
            }
            ToMan::Injure => {
                log.say("S91", || msg!("soccer.injured", man = man()));
                self.take_off(seat, who, true, log);
            }
            ToMan::Substitute => self.take_off(seat, who, true, log),
        }
    }

    fn take_off(&mut self, seat: Seat, who: u8, replaceable: bool, log: &mut Log) {
        let leaver = *self.man(seat, who);
        if self.ball == Ball::Held(seat, who) {
            self.ball = Ball::Loose(self.ball_zone());
        }
        if let Some(marker) = self.sides[seat.other()].marker_of(who) {
            self.man_mut(seat.other(), marker).marks = None;
        }
        self.sides[seat].put(who, Whereabouts::Off);
        self.man_mut(seat, who).marks = None;
        if replaceable && self.substitutes(seat, leaver.is_keeper).next().is_some() {
            self.vacancies.push(Vacancy { seat, leaver });
        } else {
            self.settle_loose_ball(log);
        }
    }

    pub(super) fn fill_vacancy(&mut self, substitute: Option<u8>, log: &mut Log) {
        let Some(Vacancy { seat, leaver }) = self.vacancies.pop() else { return };
        if let Some(who) = substitute {
            self.sides[seat].put(who, leaver.place());
            self.man_mut(seat, who).usual = leaver.usual;
            log.say("S5", || {
                msg!(
                    "soccer.comes-on",
                    man = self.name_of_man(seat, who),
                    other = &self.pool[leaver.card].name
                )
            });
            if seat == self.attacker && leaver.zone().map(Ball::Loose) == Some(self.ball) {
                self.give_ball(seat, who);
            }
        }
        self.settle_loose_ball(log);
    }

    pub(super) fn adjust(&mut self, how: Adjustment, seat: Seat, who: Option<u8>, log: &mut Log) {
        log.say("S7", || msg!("table.done-by-hand", what = self.adjustment(how, seat, who)));
        match (how.to_man(), who) {
            (Some(what), Some(who)) => {
                self.affect_man(what, seat, who, self.scene(seat).men[seat.other()], log);
            }
            _ if how == Adjustment::Draw => self.draw(seat, 1, log),
            _ => self.affect_side(
                ToSide::Edge,
                seat,
                if how == Adjustment::Raise { 1 } else { -1 },
                &mut Log::silent(),
            ),
        }
    }
}

impl Adjustment {
    pub(super) fn to_man(self) -> Option<ToMan> {
        match self {
            Self::Draw | Self::Raise | Self::Lower => None,
            Self::GiveBall => Some(ToMan::GiveBall),
            Self::Commit => Some(ToMan::Commit),
            Self::Foul => Some(ToMan::Foul),
            Self::Yellow => Some(ToMan::Yellow),
            Self::Replace => Some(ToMan::Injure),
        }
    }
}
