//! Actions, answers and the duel between them (S60 to S73).

use super::effects::Timing;
use super::resolve::EffectContext;
use super::terms::{Colour, Use};
use super::{Ball, BallTarget, Footballer, PitchZone, Soccer, TurnStep, Whereabouts};
use crate::model::msg;
use crate::referee::{CardIndex, Log, Seat};

/// One side of a duel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effort {
    pub seat: Seat,
    pub who: u8,
    pub card: CardIndex,
    pub second: Option<CardIndex>,
    pub what: Use,
    /// The skill on the card, or the lower of two (S62).
    pub printed: i32,
    /// With marking, distance and effects.
    pub skill: i32,
    pub(super) marked: bool,
    pub(super) from_wide: bool,
    /// For bringing the ball in from a flank (S66).
    pub(super) cross_bonus: i32,
    pub colour: Option<Colour>,
}

impl Effort {
    pub(super) fn cards(&self) -> impl Iterator<Item = CardIndex> + use<> {
        [self.card].into_iter().chain(self.second)
    }

    /// S80: a card with no ball fails.
    pub fn same_colour(&self, other: &Self) -> bool {
        self.colour.is_some() && self.colour == other.colour
    }

    /// S61: a tie goes to the attacker if the colour check succeeds.
    pub fn beats(&self, answer: &Self) -> bool {
        self.skill > answer.skill || self.skill == answer.skill && self.same_colour(answer)
    }
}

impl Soccer {
    pub(super) fn effort(
        &self,
        seat: Seat,
        who: u8,
        card: CardIndex,
        second: Option<CardIndex>,
        what: Use,
    ) -> Effort {
        let man = self.man(seat, who);
        let own = self.pool[man.card].rating(what.rating()).unwrap_or(0);
        let on_card = |card: CardIndex| {
            self.pool[card].skill[usize::from(!what.is_attack())].map_or(own, i32::from)
        };
        let printed = on_card(card).min(on_card(second.unwrap_or(card)));
        let marked = self.sides[seat.other()].marker_of(who).is_some();
        let from_wide =
            what == Use::Shoot && man.zone() != Some(PitchZone::centre_back(seat.other()));
        let skill = printed + self.boost(seat, man.card, what.rating()) + self.sides[seat].edge
            - i32::from(marked)
            - 2 * i32::from(from_wide);
        Effort {
            seat,
            who,
            card,
            second,
            what,
            printed,
            skill,
            marked,
            from_wide,
            cross_bonus: 0,
            colour: self.pool[card].ball,
        }
    }

    /// The effort of the ball carrier's action, if these cards make one.
    pub(super) fn action(
        &self,
        card: CardIndex,
        second: Option<CardIndex>,
        aim: BallTarget,
    ) -> Option<Effort> {
        let effort =
            self.effort(self.attacker, self.carrier()?, card, second, self.pool[card].attack?);
        let defender = self.attacker.other();
        let is_cross = aim != BallTarget::Goal
            && self.ball_zone().is_flank_of(defender)
            && self.destination(aim) == PitchZone::centre_back(defender);
        let cross_bonus = if is_cross { self.pool.cross_bonus } else { 0 };
        Some(Effort { cross_bonus, skill: effort.skill + cross_bonus, ..effort })
    }

    /// The zone in which an action ends.
    pub(super) fn destination(&self, aim: BallTarget) -> PitchZone {
        match aim {
            BallTarget::Zone(zone) => zone,
            BallTarget::Mate(who) => {
                self.man(self.attacker, who).zone().unwrap_or(PitchZone::MIDFIELD)
            }
            BallTarget::Goal => PitchZone::centre_back(self.attacker.other()),
        }
    }

    /// The answers open to one defending footballer (S64, S71, S72, S91).
    pub(super) fn answers_open_to(
        &self,
        man: &Footballer,
        carrier: u8,
        attack: Use,
        aim: BallTarget,
    ) -> impl Iterator<Item = Use> {
        let from = self.ball_zone();
        let to = self.destination(aim);
        let there = man.zone() == Some(to);
        let is_marker = man.marks == Some(carrier);
        let keepers_short_pass = attack == Use::Pass
            && self.man(self.attacker, carrier).is_keeper
            && matches!(aim, BallTarget::Mate(_))
            && from == to;
        let open: [Option<Use>; 2] = match (attack, aim) {
            (_, BallTarget::Goal) if man.is_keeper => [Some(Use::Save), None],
            (Use::Pass | Use::Header, BallTarget::Zone(_)) if man.is_keeper && there => {
                [Some(Use::Intercept), Some(Use::Tackle)]
            }
            (Use::HighPass | Use::Dribble, _) if man.is_keeper && there && from != to => {
                [Some(Use::Intercept), Some(Use::Tackle)]
            }
            _ if man.is_keeper || self.free_kick || keepers_short_pass => [None; 2],
            (Use::Dribble, _) => [(is_marker || there).then_some(Use::Tackle), None],
            (Use::Pass, _) => [is_marker.then_some(Use::Block), there.then_some(Use::Intercept)],
            (Use::HighPass | Use::Header, _) => [there.then_some(Use::Head), None],
            _ => [is_marker.then_some(Use::Block), None],
        };
        let card = &self.pool[man.card];
        open.into_iter().flatten().filter(move |what| card.rating(what.rating()).is_some())
    }

    /// The first defender who could answer this action, cards permitting.
    pub(super) fn challenger(&self, carrier: u8, attack: Use, aim: BallTarget) -> Option<u8> {
        let mut defenders = self.involved(carrier, aim);
        let able = defenders
            .find(|(_, man)| self.answers_open_to(man, carrier, attack, aim).next().is_some());
        able.map(|(who, _)| who)
    }

    /// The defenders near enough for an answer: those where the ball is going, and the marker.
    pub(super) fn involved(
        &self,
        carrier: u8,
        aim: BallTarget,
    ) -> impl Iterator<Item = (u8, &Footballer)> {
        let side = &self.sides[self.attacker.other()];
        side.each(
            side.at(Whereabouts::On(self.destination(aim)))
                | side.marker_of(carrier).into_iter().collect(),
        )
    }

    /// Discards the cards of an action or answer and runs their effects. It fails only for a
    /// special that stands in for one and misses its check.
    fn commit_cards(
        &mut self,
        seat: Seat,
        who: u8,
        card: CardIndex,
        second: Option<CardIndex>,
        timing: Timing,
        log: &mut Log,
    ) -> bool {
        for card in [card].into_iter().chain(second) {
            self.sides[seat].discard(card);
        }
        if self.pool[card].clauses.is_empty() {
            return true;
        }
        let mut scene = self.scene(seat);
        scene.men[seat] = Some(who);
        self.run_clauses(card, timing, scene, log)
            || self.pool[card].kind == super::terms::Kind::Action
    }

    pub(super) fn act(
        &mut self,
        card: CardIndex,
        second: Option<CardIndex>,
        aim: BallTarget,
        log: &mut Log,
    ) {
        let seat = self.attacker;
        let Some(who) = self.carrier() else {
            return;
        };
        self.count += 1;
        let aim_stands = |game: &Self| !matches!(aim, BallTarget::Mate(mate) if game.man(seat, mate).zone().is_none());
        if self.commit_cards(seat, who, card, second, Timing::Attack, log)
            && self.ball == Ball::Held(seat, who)
            && aim_stands(self)
            && let Some(effort) = self.action(card, second, aim)
        {
            self.is_face_down = self.pool.attacks_face_down
                && effort.cards().all(|card| self.may_lie_face_down(card));
            if self.is_face_down {
                // Any of the cards that the defender knew of may have been played.
                self.sides[seat].shown.clear();
            }
            self.has_used_flank |= self.ball_zone().is_flank_of(seat.other());
            log.say("S60", || self.commentary(&effort, aim));
            self.sides[seat].edge = 0;
            self.attempt = Some((effort, aim));
            self.last_action = Some((effort, self.ball_zone(), aim));
            self.step = TurnStep::Answer;
            self.priority = seat.other();
        }
    }

    pub(super) fn unanswered(&mut self, log: &mut Log) {
        let Some((action, aim)) = self.attempt else { return };
        let too_weak = self.pool.goldfish_skill.is_some_and(|needed| action.skill < needed);
        let challenger = too_weak.then(|| self.challenger(action.who, action.what, aim)).flatten();
        self.attempt = None;
        self.step = TurnStep::Action;
        self.priority = self.attacker;
        match challenger {
            Some(who) => {
                log.say("S61", || {
                    msg!("soccer.goldfish-takes", man = self.name_of_man(Seat::B, who))
                });
                self.give_ball(Seat::B, who);
            }
            None => self.succeed(&action, aim, log),
        }
    }

    pub(super) fn answer(
        &mut self,
        card: CardIndex,
        second: Option<CardIndex>,
        who: u8,
        log: &mut Log,
    ) {
        let seat = self.attacker.other();
        let Some(what) = self.pool[card].defence else { return };
        let stands = self.commit_cards(seat, who, card, second, Timing::Answer, log)
            && self.man(seat, who).zone().is_some();
        let Some((action, aim)) =
            self.attempt.filter(|(action, _)| self.ball == Ball::Held(action.seat, action.who))
        else {
            return;
        };
        if !stands {
            return self.unanswered(log);
        }
        let answer = self.effort(seat, who, card, second, what);
        self.sides[seat].edge = 0;
        let (winner, loser) =
            if action.beats(&answer) { (action, answer) } else { (answer, action) };
        log.say("S61", || self.duel_commentary(&action, &answer));
        self.last_duel = Some((action, answer, winner.seat));
        self.sides[action.seat].duels += 1;
        self.sides[action.seat].duels_won += u32::from(winner.seat == action.seat);
        self.attempt = None;
        self.step = TurnStep::Action;
        self.priority = self.attacker;

        // S71: a keeper whose pass fails is not committed.
        let beaten = self.man_mut(loser.seat, loser.who);
        beaten.committed |= !(beaten.is_keeper && loser.what.is_attack());
        if winner.seat == seat {
            self.give_ball(seat, who);
        }
        let mut men = [None; 2];
        men[action.seat] = Some(action.who);
        men[seat] = Some(who);
        let ball = self.ball;
        let free_kick = std::mem::take(&mut self.free_kick);
        // A goal stands whatever the cards say afterwards: the referee plays the advantage.
        if winner.seat == seat || aim != BallTarget::Goal {
            for (effort, timing) in [(winner, Timing::Won), (loser, Timing::Lost)] {
                self.run_clauses(
                    effort.card,
                    timing,
                    EffectContext {
                        seat: effort.seat,
                        men,
                        same_colour: action.same_colour(&answer),
                    },
                    log,
                );
            }
        }
        if winner.seat != seat && self.ball == ball && !self.free_kick {
            self.free_kick = free_kick;
            self.succeed(&action, aim, log);
        }
    }

    fn succeed(&mut self, action: &Effort, aim: BallTarget, log: &mut Log) {
        let seat = action.seat;
        let zone = self.destination(aim);
        self.free_kick = false;
        match aim {
            BallTarget::Goal => {
                let side = &mut self.sides[seat];
                side.goals += 1;
                side.flank_goals += u32::from(self.has_used_flank);
                side.first_goal.get_or_insert(self.turn);
                log.say("S43", || {
                    msg!(
                        "soccer.goal",
                        man = self.name_of_man(seat, action.who),
                        score = self.score_line()
                    )
                });
                return self.end_turn(Some(seat.other()), log);
            }
            BallTarget::Zone(_) if action.what == Use::Dribble => {
                self.relocate(seat, action.who, zone);
            }
            BallTarget::Mate(who) if self.man(seat, who).zone().is_some() => {
                self.give_ball(seat, who);
            }
            BallTarget::Zone(_) | BallTarget::Mate(_) => {
                self.ball = Ball::Loose(zone);
                self.settle_loose_ball(log);
            }
        }
        self.may_head = action.what == Use::HighPass;
    }
}
