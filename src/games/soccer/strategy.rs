//! Rules of thumb for the bots. Passing rates 0.

use super::cards::Definition;
use super::clock::WHISTLES_PER_HALF;
use super::effects::{Action, Man, Requirement, Timing, ToMan, ToSide};
use super::resolve::includes;
use super::terms::{Kind, Rating, Use};
use super::{Ball, BallTarget, Effort, Move, PitchZone, Soccer, TurnStep};
use crate::bot::Strategy;
use crate::referee::{CardIndex, Seat};

/// How much each further player is wanted in a zone.
const OWN_BOX: [i32; 5] = [100, 80, 55, 25, 5];
const MIDDLE: [i32; 5] = [90, 70, 45, 22, 8];
const THEIR_BOX: [i32; 5] = [85, 60, 35, 10, 0];
const THEIR_FLANK: [i32; 5] = [52, 0, 0, 0, 0];
/// Where an opponent stands, and where none does.
const OWN_FLANK: [[i32; 5]; 2] = [[50, 0, 0, 0, 0], [15, 0, 0, 0, 0]];

/// What losing the ball costs, at each [`depth`].
const LOSS: [i32; 4] = [110, 45, 20, 20];

impl Strategy for Soccer {
    const SEARCH_MOVES: usize = 6_000;
    const HORIZON: u32 = 3;
    /// One goal in a playout moves its result far, so small differences are mostly luck.
    const RANK_PRICE: f64 = 0.03;

    fn rate(&self, choice: Move) -> i32 {
        let seat = self.mover();
        let quality = |who| self.quality(seat, who);
        match choice {
            Move::Pass => 0,
            Move::Usual | Move::Follow => 50,
            Move::Place { .. } | Move::Adjust { .. } => -50,
            Move::Pick { who } => 20 + quality(who) - 30 * i32::from(self.man(seat, who).committed),
            Move::Play { card, target } => self.rate_play(seat, card, target),
            Move::Release { who } => {
                -self.rate_mark(seat, who, self.man(seat, who).marks.unwrap_or(0)) - 5
            }
            Move::Mark { who, man } => self.rate_mark(seat, who, man),
            Move::Run { who, zone } => self.rate_run(seat, who, zone),
            Move::Act { card, second, aim } => self.rate_action(seat, card, second, aim),
            Move::Answer { card, second, who } => self.rate_answer(seat, card, second, who),
            Move::Discard { card } => 9 - self.keep(card),
        }
    }

    fn progress(&self) -> u32 {
        self.turn
    }

    fn prospects(&self, seat: Seat) -> f64 {
        let standing = |seat: Seat| {
            let side = &self.sides[seat];
            let cards: i32 = side.hand.iter().map(|&card| self.keep(card)).sum();
            let ball = if self.attacker == seat {
                0.08 + 0.04 * f64::from(depth(seat, self.ball_zone()))
            } else {
                0.0
            };
            f64::from(side.goals)
                + 0.008 * f64::from(cards)
                + 0.15 * side.lasting.len() as f64
                + ball
        };
        let whistles_left =
            WHISTLES_PER_HALF * u32::from(3 - self.half) - self.whistles.min(WHISTLES_PER_HALF);
        1.0 / (1.0
            + (-(standing(seat) - standing(seat.other())) * 2.0
                / f64::from(whistles_left.max(1)).sqrt())
            .exp())
    }
}

/// How far up the pitch a zone is for `seat`, from 0 to 3.
fn depth(seat: Seat, zone: PitchZone) -> i32 {
    match zone.owner() {
        None => 1,
        Some(owner) if owner == seat => 0,
        Some(owner) => 2 + i32::from(zone == PitchZone::centre_back(owner)),
    }
}

impl Soccer {
    fn card_of(&self, seat: Seat, who: u8) -> &Definition {
        &self.pool[self.man(seat, who).card]
    }

    fn quality(&self, seat: Seat, who: u8) -> i32 {
        self.card_of(seat, who).ratings.iter().flatten().map(|&rating| i32::from(rating)).sum()
    }

    /// How much a card is worth keeping.
    fn keep(&self, card: CardIndex) -> i32 {
        let card = &self.pool[card];
        let skill = card.skill[0].or(card.skill[1]).map_or(4, i32::from);
        match card.kind {
            _ if card.attack == Some(Use::Shoot) || card.defence == Some(Use::Save) => {
                8 + 2 * skill
            }
            Kind::Action => 2 + 2 * skill,
            _ => 2 + 8 * i32::from(!card.clauses.is_empty()),
        }
    }

    /// What it costs to play these cards. With a full hand and the match ending, that is little.
    fn price(&self, effort: &Effort) -> i32 {
        let hand = self.sides[effort.seat].hand.len() as i32;
        let is_ending = self.half == 2 && self.whistles > 0;
        let tenths = (16 - hand).clamp(4, 12) / if is_ending { 4 } else { 1 };
        (self.keep(effort.card) + effort.second.map_or(0, |card| 2 * self.keep(card))) * tenths / 10
    }

    /// What the cards are worth that this one draws if it loses its duel.
    fn consolation(&self, card: CardIndex) -> i32 {
        let actions = self.pool[card].timed(Timing::Lost).flat_map(|clause| &clause.actions);
        let drawn = |action: &Action| match action {
            Action::Side(ToSide::Draw, [true, _], cards) => i32::from(*cards),
            _ => 0,
        };
        12 * actions.map(drawn).sum::<i32>()
    }

    fn crowd(&self, seat: Seat, zone: PitchZone) -> usize {
        let side = &self.sides[seat];
        side.each(side.players_in(zone)).filter(|(_, man)| !man.committed).count()
    }

    fn rate_run(&self, seat: Seat, who: u8, to: PitchZone) -> i32 {
        let card = self.card_of(seat, who);
        let from = self.man(seat, who).zone().unwrap_or(to);
        let flair =
            card.rating(Rating::Shoot).unwrap_or(0) - card.rating(Rating::Tackle).unwrap_or(0);
        let wanted = |zone: PitchZone, others: usize| {
            let (wants, suits) = match depth(seat, zone) {
                _ if others == 0 && self.ball == Ball::Loose(zone) => return 200,
                0 if zone == PitchZone::centre_back(seat) => (OWN_BOX, -flair),
                1 => (MIDDLE, 0),
                3 => (THEIR_BOX, flair),
                2 => (THEIR_FLANK, flair.min(1)),
                _ => (
                    OWN_FLANK[usize::from(self.sides[seat.other()].players_in(zone).is_empty())],
                    -flair.max(-1),
                ),
            };
            wants.get(others).copied().unwrap_or(0) + 3 * suits
        };
        wanted(to, self.crowd(seat, to))
            - wanted(from, self.crowd(seat, from).saturating_sub(1))
            - 6
    }

    /// A marker needs two cards to answer, so he is worth it only where a free defender remains.
    fn rate_mark(&self, seat: Seat, who: u8, man: u8) -> i32 {
        let marker = self.man(seat, who);
        let zone = marker.zone().unwrap_or(PitchZone::MIDFIELD);
        let dangerous =
            self.ball == Ball::Held(seat.other(), man) || zone == PitchZone::centre_back(seat);
        let free = self.crowd(seat, zone) - usize::from(!marker.committed);
        match free {
            1.. if dangerous => {
                30 + self.card_of(seat.other(), man).rating(Rating::Shoot).unwrap_or(0)
                    - self.card_of(seat, who).rating(Rating::Intercept).unwrap_or(0)
            }
            _ => -20,
        }
    }

    /// The best skill at which `who` could try `what` with a card other than `spent`.
    fn best_skill(&self, seat: Seat, who: u8, what: Use, spent: CardIndex) -> Option<i32> {
        let own = self.card_of(seat, who).rating(what.rating())?;
        let mut spent = Some(spent);
        let cards = self.sides[seat].hand.iter().filter(|&&card| {
            self.pool[card].attack == Some(what) && spent.take_if(|spent| *spent == card).is_none()
        });
        let best = cards.map(|&card| self.pool[card].skill[0].map_or(own, i32::from)).max()?;
        Some(best - i32::from(self.sides[seat.other()].marker_of(who).is_some()))
    }

    /// What having the ball there is worth, given the shots left in hand.
    fn position(
        &self,
        seat: Seat,
        who: u8,
        zone: PitchZone,
        spent: CardIndex,
        may_head: bool,
    ) -> i32 {
        let best = |what| self.best_skill(seat, who, what, spent);
        let shot = match depth(seat, zone) {
            3 => best(Use::Shoot)
                .max(best(Use::Header).filter(|_| may_head))
                .map(|skill| 70 + 15 * skill),
            _ => None,
        };
        let man = self.man(seat, who);
        shot.unwrap_or(0) + [0, 40, 35, 45][depth(seat, zone) as usize]
            - 90 * i32::from(man.committed)
            - 20 * i32::from(man.is_keeper)
    }

    /// What it is worth to get the ball to a flank, with the cards to bring it in and shoot.
    fn opening_on_flank(&self, seat: Seat, spent: CardIndex) -> i32 {
        let mut spent = Some(spent);
        let hand = self.sides[seat]
            .hand
            .iter()
            .filter(|&&card| spent.take_if(|spent| *spent == card).is_none());
        let uses = hand.fold(0, |uses, &card| uses | self.pool[card].uses);
        let has = |what: Use| uses & what.bit() != 0;
        let can_bring_in = has(Use::Pass) || has(Use::Dribble) || has(Use::HighPass);
        let can_finish = can_bring_in && has(Use::Shoot) || has(Use::HighPass) && has(Use::Header);
        if can_finish { 45 * self.pool.cross_bonus } else { 0 }
    }

    /// A rough chance, in percent, that the defender does not stop an action.
    fn chance_to_succeed(&self, action: &Effort, aim: BallTarget) -> i32 {
        let able = self.involved(action.who, aim).filter(|(_, man)| {
            self.answers_open_to(man, action.who, action.what, aim).next().is_some()
        });
        // A committed defender needs two cards, and so answers less often (S62).
        let ease = able.map(|(_, man)| if man.committed { 28 } else { 0 }).min();
        let chance = ease.map_or(100, |ease| (20 + 11 * action.skill + ease).clamp(20, 97));
        if self.overreaches(action) { chance * 85 / 100 } else { chance }
    }

    fn rate_action(
        &self,
        seat: Seat,
        card: CardIndex,
        second: Option<CardIndex>,
        aim: BallTarget,
    ) -> i32 {
        let Some(action) = self.action(card, second, aim) else {
            return -1;
        };
        // With no action yet, any is better than giving the ball away (S44).
        let must = if self.count == 0 { 120 } else { 0 };
        let price = self.price(&action);
        let receiver = match aim {
            BallTarget::Goal => {
                return must + 70 * action.skill
                    - 110
                    - price
                    - 25 * i32::from(self.overreaches(&action));
            }
            BallTarget::Mate(who) => who,
            BallTarget::Zone(_) if action.what == Use::Dribble => action.who,
            BallTarget::Zone(_) => return -100,
        };
        let from = self.ball_zone();
        let to = self.destination(aim);
        let mut there = self.position(seat, receiver, to, card, action.what == Use::HighPass);
        if depth(seat, from) < 2 && depth(seat, to) == 2 {
            there += self.opening_on_flank(seat, card);
        }
        let chance = self.chance_to_succeed(&action, aim);
        let expected = (chance * there
            - (100 - chance) * (LOSS[depth(seat, to) as usize] - self.consolation(card)))
            / 100;
        must + 10 + expected - self.position(seat, action.who, from, card, false) - price
    }

    fn rate_answer(&self, seat: Seat, card: CardIndex, second: Option<CardIndex>, who: u8) -> i32 {
        let Some((action, aim)) = self.attempt else {
            return -1;
        };
        let Some(what) = self.pool[card].defence else {
            return -1;
        };
        let answer = self.effort(seat, who, card, second, what);
        let chance = self.chance_to_stop(&action, &answer);
        // A keeper who misses needs two cards for the save that may follow (S73).
        let is_rash = self.man(seat, who).is_keeper && aim != BallTarget::Goal;
        let if_beaten = self.consolation(card) - if is_rash { 60 } else { 0 };
        (self.threat(aim) * chance + if_beaten * (100 - chance)) / 100
            - self.price(&answer)
            - 10 * i32::from(self.pool[card].kind == Kind::Special)
    }

    /// How much stopping an action is worth.
    fn threat(&self, aim: BallTarget) -> i32 {
        if aim == BallTarget::Goal {
            300
        } else {
            45 + 20 * depth(self.attacker, self.destination(aim))
        }
    }

    fn rate_play(&self, seat: Seat, card: CardIndex, target: Option<u8>) -> i32 {
        let definition = &self.pool[card];
        let timing = self.timing_now();
        let lasting = 60
            * i32::from(
                timing == Timing::Event && definition.timed(Timing::Lasting).next().is_some(),
            );
        let usable = definition.timed(timing).filter(|clause| self.may_use(clause, seat));
        let gains = usable.map(|clause| {
            let gain: i32 =
                clause.actions.iter().map(|action| self.gain(seat, action, target)).sum();
            if clause.conditions.contains(&Requirement::SuccessCheck) { gain / 2 } else { gain }
        });
        lasting + gains.sum::<i32>() - 12
    }

    fn gain(&self, seat: Seat, action: &Action, target: Option<u8>) -> i32 {
        let other = &self.sides[seat.other()];
        let about_to_shoot = self.step == TurnStep::Action
            && depth(seat, self.ball_zone()) == 3
            && self.sides[seat].hand.iter().any(|&card| self.pool[card].attack == Some(Use::Shoot));
        let threat = self.attempt.map_or(40, |(_, aim)| self.threat(aim));
        match action {
            Action::Side(what, who, amount) => {
                let each = match what {
                    ToSide::Draw => 20,
                    ToSide::Discard => -20,
                    ToSide::Edge if about_to_shoot => 300,
                    ToSide::Edge if threat >= 300 => 60,
                    _ => 0,
                };
                Seat::BOTH
                    .into_iter()
                    .filter(|&side| includes(*who, seat, side))
                    .map(|side| each * i32::from(*amount) * if side == seat { 1 } else { -1 })
                    .sum()
            }
            Action::Man(what, man) => {
                let own = matches!(man, Man::Own | Man::Target { own: true, .. });
                let quality = target
                    .map_or(25, |who| self.quality(if own { seat } else { seat.other() }, who));
                let good_for_him = match what {
                    ToMan::GiveBall if own == (self.attacker == seat) => 0,
                    ToMan::GiveBall => threat,
                    ToMan::Foul if own && self.attempt.is_some() => threat / 2 - 40,
                    ToMan::Foul => -threat,
                    ToMan::Commit => {
                        -10 - 40
                            * i32::from(target.is_some_and(|who| {
                                self.attacker == seat
                                    && !own
                                    && other.team[usize::from(who)].is_keeper
                            }))
                    }
                    ToMan::Yellow => -15,
                    ToMan::Injure => -quality,
                    ToMan::Substitute => self
                        .substitutes(seat, false)
                        .map(|who| self.quality(seat, who))
                        .max()
                        .map_or(0, |best| best - quality)
                        .min(5),
                };
                if own { good_for_him } else { -good_for_him }
            }
            Action::ShakeOff => {
                other.team.iter().filter(|man| man.marks.is_some()).count() as i32
                    * if about_to_shoot { 300 } else { 3 }
            }
            Action::Clear => 50 * other.lasting.len() as i32,
            Action::Boost(..) | Action::StandIn(..) => 0,
        }
    }
}
