//! The match in words and gestures.

use super::effects::{ToSide, aim};
use super::terms::{Kind, Use};
use super::{Adjustment, Ball, BallTarget, Colour, Effort, Move, PitchZone, Soccer, TurnStep};
use crate::model::{Text, msg};
use crate::referee::board::{Board, Viewpoint};
use crate::referee::{CardIndex, Gesture, Narrator, Refusal, Seat, Spot};

impl From<Use> for Text {
    fn from(what: Use) -> Self {
        match what {
            Use::Dribble => msg!("soccer.dribble"),
            Use::Pass => msg!("soccer.pass"),
            Use::HighPass => msg!("soccer.high-pass"),
            Use::Header => msg!("soccer.header"),
            Use::Shoot => msg!("soccer.shoot"),
            Use::Tackle => msg!("soccer.tackle"),
            Use::Block => msg!("soccer.block"),
            Use::Intercept => msg!("soccer.intercept"),
            Use::Head => msg!("soccer.head"),
            Use::Save => msg!("soccer.save"),
        }
    }
}

impl From<Option<Colour>> for Text {
    fn from(colour: Option<Colour>) -> Self {
        match colour {
            Some(Colour::Red) => msg!("soccer.red-ball"),
            Some(Colour::Green) => msg!("soccer.green-ball"),
            None => msg!("soccer.no-ball"),
        }
    }
}

impl Narrator for Soccer {
    fn prompt(&self) -> Text {
        let seat = self.mover();
        let left = |what| self.allowance(what, seat) - i32::from(self.count);
        match (self.step, self.vacancies.last(), self.follower) {
            (_, Some(vacancy), _) => {
                msg!("soccer.ask-substitute", man = self.name_of(vacancy.leaver.card))
            }
            _ if self.by_hand.is_some() => msg!("table.ask-by-hand"),
            (.., Some(who)) => msg!("soccer.ask-follow", man = self.name_of_man(seat, who)),
            (TurnStep::LineUp, ..) => msg!("soccer.ask-line-up"),
            (TurnStep::KickOff, ..) => msg!("soccer.ask-kick-off"),
            (TurnStep::Events, ..) => msg!("soccer.ask-event"),
            (TurnStep::Movement, ..) => msg!("soccer.ask-move", n = left(ToSide::ExtraMoves)),
            (TurnStep::Marking, ..) => msg!("soccer.ask-mark"),
            (TurnStep::Action, ..) => msg!("soccer.ask-act", n = left(ToSide::ExtraActions)),
            (TurnStep::Answer, ..) => match self.attempt {
                Some((action, aim)) => {
                    let what = self.commentary(&action, aim);
                    if self.is_face_down {
                        msg!("soccer.ask-guess", action = what)
                    } else {
                        msg!("soccer.ask-beat", action = what)
                    }
                }
                None => msg!("soccer.ask-answer"),
            },
            (TurnStep::Forfeit, ..) => msg!("soccer.ask-take"),
            _ if self.holds_too_many(seat) => msg!("soccer.ask-discard-down"),
            (TurnStep::HalfTime, ..) => msg!("soccer.ask-half-time"),
        }
    }

    fn describe(&self, choice: Move) -> Text {
        let seat = self.mover();
        let man = |who| self.name_of_man(seat, who);
        let cards = |card, second: Option<CardIndex>| {
            Text::list([card].into_iter().chain(second).map(|card| self.name_of(card)))
        };
        let skill = |who, card, second, what: Option<Use>| {
            what.map_or(0, |what| self.effort(seat, who, card, second, what).skill)
        };
        match choice {
            Move::Pass => match self.step {
                _ if !self.vacancies.is_empty() => msg!("soccer.play-short"),
                _ if self.by_hand.is_some() => msg!("table.done"),
                _ if self.follower.is_some() => msg!("soccer.stay"),
                TurnStep::Events => msg!("soccer.no-event"),
                TurnStep::Movement => msg!("soccer.done-moving"),
                TurnStep::Marking => msg!("soccer.done-marking"),
                TurnStep::Action if self.count == 0 => msg!("soccer.give-up"),
                TurnStep::Action => msg!("table.end-turn"),
                TurnStep::Answer => msg!("soccer.no-answer"),
                _ => msg!("table.done"),
            },
            Move::Usual => msg!("soccer.usual"),
            Move::Place { who, zone } | Move::Run { who, zone } => {
                msg!("soccer.go-to", man = man(who), zone = self.zone_name(zone))
            }
            Move::Pick { who } => man(who),
            Move::Play { card, target } => match target.zip(self.target_side(card)) {
                Some((who, side)) => msg!(
                    "soccer.play-on",
                    card = self.name_of(card),
                    man = self.name_of_man(side, who)
                ),
                None => msg!("table.play", card = self.name_of(card)),
            },
            Move::Release { who } => msg!("soccer.release", man = man(who)),
            Move::Follow => msg!("soccer.follow"),
            Move::Mark { who, man: other } => {
                msg!("soccer.mark", man = man(who), other = self.name_of_man(seat.other(), other))
            }
            Move::Act { card, second, aim } => {
                let what = self.pool[card].attack.unwrap_or(Use::Pass);
                let skill = self.action(card, second, aim).map_or(0, |action| action.skill);
                let cards = cards(card, second);
                match aim {
                    BallTarget::Goal => {
                        msg!("soccer.shoot-at-goal", what = what, cards = cards, skill = skill)
                    }
                    _ => msg!(
                        "soccer.act",
                        what = what,
                        aim = self.aim_name(aim),
                        cards = cards,
                        skill = skill
                    ),
                }
            }

            Move::Answer { card, second, who } => {
                let what = self.pool[card].defence;
                msg!(
                    "soccer.answer",
                    what = what.unwrap_or(Use::Tackle),
                    man = man(who),
                    cards = cards(card, second),
                    skill = skill(who, card, second, what)
                )
            }
            Move::Discard { card } => msg!("table.discard", card = self.name_of(card)),
            Move::Adjust { how, seat, who } => self.adjustment(how, seat, who),
        }
    }

    fn gesture(&self, choice: Move) -> Gesture {
        let seat = self.mover();
        let own = |who| Some(Spot::Field(seat, who));
        let zone = |zone: PitchZone| Some(Spot::Zone(zone.number()));
        match choice {
            Move::Pass | Move::Usual | Move::Follow => (None, None),
            Move::Place { who, .. }
                if self.sides[seat].team.get(usize::from(who)).is_some_and(|man| man.is_keeper) =>
            {
                (own(who), Some(Self::goal(seat)))
            }
            Move::Place { who, zone: to } | Move::Run { who, zone: to } => (own(who), zone(to)),
            Move::Pick { who } | Move::Release { who } => (own(who), None),
            Move::Play { card, target } => (
                Some(Spot::Hand(card)),
                self.target_side(card).zip(target).map(|(side, who)| Spot::Field(side, who)),
            ),
            Move::Mark { who, man } => (own(who), Some(Spot::Field(seat.other(), man))),
            Move::Act { card, aim: BallTarget::Goal, .. } => {
                (Some(Spot::Hand(card)), Some(Self::goal(seat.other())))
            }
            Move::Act { card, aim: BallTarget::Zone(to), .. } => (Some(Spot::Hand(card)), zone(to)),
            Move::Act { card, aim: BallTarget::Mate(who), .. } | Move::Answer { card, who, .. } => {
                (Some(Spot::Hand(card)), own(who))
            }
            Move::Discard { card } => (Some(Spot::Hand(card)), None),
            Move::Adjust { seat, who, .. } => (who.map(|who| Spot::Field(seat, who)), None),
        }
    }

    fn refuse(&self, (from, to): Gesture) -> Refusal {
        let seat = self.mover();
        let man = match from {
            Some(Spot::Field(side, who)) if side == seat => {
                self.sides[side].team.get(usize::from(who)).map(|man| (who, man))
            }
            _ => None,
        };
        let card = if let Some(Spot::Hand(card)) = from
            && self.sides[seat].hand.contains(&card)
        {
            Some(&self.pool[card])
        } else {
            None
        };
        let committed_carrier =
            self.carrier().is_some_and(|who| self.man(self.attacker, who).committed);
        let (rule, reason) = match (self.step, man, card) {
            _ if self.outcome.is_some() => ("S35", msg!("table.over")),
            (TurnStep::LineUp, ..) => ("S22", msg!("soccer.no-place")),
            (_, _, Some(card)) if card.kind == Kind::Event && self.step != TurnStep::Events => {
                ("S41", msg!("soccer.no-event-now"))
            }
            (_, _, Some(card)) if card.kind != Kind::Action => ("S6", msg!("table.no-timing")),
            (TurnStep::Action, _, Some(card)) => match card.attack {
                Some(Use::Header) if !self.may_head => ("S64", msg!("soccer.no-header")),
                Some(Use::Shoot) if self.ball_zone().owner() != Some(seat.other()) => {
                    ("S64", msg!("soccer.no-shot"))
                }
                _ if committed_carrier && to.is_none() => ("S62", msg!("soccer.needs-two")),
                _ => ("S64", msg!("soccer.no-reach")),
            },
            (TurnStep::Answer, _, Some(_)) => ("S64", msg!("soccer.no-answerer")),
            (_, _, Some(_)) => ("S41", msg!("soccer.no-action-now")),
            (TurnStep::Movement, Some((_, man)), _) if man.is_keeper => {
                ("S70", msg!("soccer.keeper-stays"))
            }
            (TurnStep::Movement, Some((who, _)), _) if self.ball == Ball::Held(seat, who) => {
                ("S42", msg!("soccer.carrier-stays"))
            }
            (TurnStep::Movement, Some(_), _) => ("S42", msg!("soccer.no-run")),
            (TurnStep::Marking, Some((_, man)), _) if man.is_keeper => {
                ("S53", msg!("soccer.keeper-marks"))
            }
            (TurnStep::Marking, Some((_, man)), _)
                if seat == self.attacker && man.zone() != Some(PitchZone::centre_back(seat)) =>
            {
                ("S51", msg!("soccer.attacker-marks"))
            }
            (TurnStep::Marking, ..) => ("S50", msg!("soccer.no-mark")),
            (TurnStep::Action, ..) => ("S60", msg!("soccer.card-first")),
            _ => ("S41", msg!("table.not-now")),
        };
        Refusal { rule: rule.into(), reason }
    }

    fn foresee(&self, choice: Move) -> Vec<Text> {
        let seat = self.mover();
        match (choice, self.carrier(), self.attempt) {
            (Move::Act { card, second, aim }, Some(who), _)
                if let Some(action) = self.action(card, second, aim) =>
            {
                let answer =
                    match (self.challenger(who, action.what, aim), self.pool.goldfish_skill) {
                        (None, _) => msg!("soccer.unanswerable"),
                        (Some(_), Some(needed)) => msg!("soccer.needs", n = needed),
                        (Some(man), None) => {
                            msg!("soccer.may-answer", man = self.name_of_man(seat.other(), man))
                        }
                    };
                let mut lines = vec![self.explained(&action), answer];
                lines.extend(self.overreach_risk(&action));
                lines
            }
            (Move::Answer { card, second, who }, _, Some((action, aim)))
                if let Some(what) = self.pool[card].defence =>
            {
                let answer = self.effort(seat, who, card, second, what);
                if self.is_face_down {
                    let chance = self.chance_to_stop(&action, &answer);
                    let mut lines =
                        vec![self.explained(&answer), msg!("soccer.chance-to-stop", n = chance)];
                    let leaves_goal = self.man(seat, who).is_keeper && aim != BallTarget::Goal;
                    lines.extend(leaves_goal.then(|| msg!("soccer.keeper-risk")));
                    return lines;
                }
                let needed = action.skill + i32::from(action.same_colour(&answer));
                let result = if action.beats(&answer) {
                    msg!("soccer.would-fail")
                } else {
                    msg!("soccer.would-stop")
                };
                vec![self.explained(&answer), msg!("soccer.needs", n = needed), result]
            }
            (Move::Pass, ..) if self.step == TurnStep::Action && self.count == 0 => {
                vec![msg!("soccer.forfeit-risk")]
            }
            (Move::Play { card, .. }, ..) => Vec::from_iter(self.pool[card].text.clone()),
            _ => Vec::new(),
        }
    }

    fn board(&self, viewpoint: Viewpoint) -> Board {
        super::board::of(self, viewpoint)
    }

    fn picture(&self, viewer: Seat) -> Vec<Text> {
        let mut lines = vec![msg!(
            "soccer.clock",
            score = self.score_line(),
            half = self.half_name(),
            turn = self.turn,
            whistles = self.whistles
        )];
        for zone in PitchZone::ALL {
            let [own, other] = [viewer, viewer.other()].map(|seat| {
                Text::list(self.sides[seat].on_pitch().filter(|(.., at)| *at == zone).map(
                    |(who, man, _)| {
                        let notes = [
                            (self.ball == Ball::Held(seat, who)).then(|| msg!("soccer.has-ball")),
                            man.marks.map(|other| {
                                msg!("soccer.marking", man = self.name_of_man(seat.other(), other))
                            }),
                            (man.committed && man.marks.is_none())
                                .then(|| msg!("soccer.is-committed")),
                        ];
                        match notes.iter().flatten().next() {
                            Some(_) => msg!(
                                "table.gap",
                                card = self.name_of(man.card),
                                fields = Text::list(notes.into_iter().flatten())
                            ),
                            None => self.name_of(man.card),
                        }
                    },
                ))
            });
            let loose = if self.ball == Ball::Loose(zone) && self.turn > 0 {
                msg!("soccer.loose")
            } else {
                "".into()
            };
            lines.push(msg!(
                "soccer.zone",
                zone = self.zone_name(zone),
                loose = loose,
                own = own,
                other = other
            ));
        }
        lines.push(msg!(
            "table.your-hand",
            cards = Text::list(self.sides[viewer].hand.iter().map(|&card| self.name_of(card)))
        ));
        lines
    }
}

impl Soccer {
    /// The spot for a side's goal, numbered after the zones.
    pub fn goal(seat: Seat) -> Spot {
        Spot::Zone(7 + seat as u8)
    }

    pub fn name_of(&self, card: CardIndex) -> Text {
        self.pool[card].name.clone()
    }

    pub fn name_of_man(&self, seat: Seat, who: u8) -> Text {
        self.name_of(self.man(seat, who).card)
    }

    fn target_side(&self, card: CardIndex) -> Option<Seat> {
        let seat = self.mover();
        let (_, own, _) = self.sides[seat]
            .hand
            .contains(&card)
            .then(|| self.pool[card].timed(self.timing_now()).find_map(aim))??;
        Some(if own { seat } else { seat.other() })
    }

    pub fn half_name(&self) -> Text {
        if self.half == 1 { msg!("play.first-half") } else { msg!("play.second-half") }
    }

    pub fn zone_name(&self, zone: PitchZone) -> Text {
        let Some(side) = zone.owner().map(|seat| self.pool.name(seat)) else {
            return msg!("soccer.midfield");
        };
        match zone.number() % 4 {
            0 => msg!("soccer.left-back", side = side),
            1 => msg!("soccer.centre-back", side = side),
            _ => msg!("soccer.right-back", side = side),
        }
    }

    pub fn aim_name(&self, aim: BallTarget) -> Text {
        match aim {
            BallTarget::Zone(zone) => self.zone_name(zone),
            BallTarget::Mate(who) => self.name_of_man(self.attacker, who),
            BallTarget::Goal => msg!("soccer.the-goal"),
        }
    }

    pub(super) fn score_line(&self) -> Text {
        msg!(
            "soccer.score",
            a = self.pool.name(Seat::A),
            x = self.sides[0].goals,
            y = self.sides[1].goals,
            b = self.pool.name(Seat::B)
        )
    }

    /// "5, −1 marked = 4".
    pub fn sum(&self, effort: &Effort) -> Text {
        let is_own_rating = |card: &CardIndex| {
            self.pool[*card].skill[usize::from(!effort.what.is_attack())].is_none()
        };
        let own = self.pool[self.man(effort.seat, effort.who).card].rating(effort.what.rating());
        let is_hash = [effort.card].iter().chain(&effort.second).any(is_own_rating)
            && own == Some(effort.printed);
        let effects = effort.skill - effort.printed
            + i32::from(effort.marked)
            + 2 * i32::from(effort.from_wide)
            - effort.cross_bonus;
        let parts = [
            Some(if is_hash {
                msg!("soccer.own-rating", n = effort.printed)
            } else {
                effort.printed.into()
            }),
            effort.marked.then(|| msg!("soccer.less-marked")),
            effort.from_wide.then(|| msg!("soccer.less-wide")),
            (effort.cross_bonus > 0).then(|| msg!("soccer.more-cross", n = effort.cross_bonus)),
            (effects != 0)
                .then(|| msg!("soccer.by-effects", n = format!("{effects:+}").replace('-', "−"))),
        ];
        match Vec::from_iter(parts.into_iter().flatten()) {
            parts if parts.len() == 1 => Text::List(parts),
            parts => msg!("soccer.sum", parts = Text::List(parts), total = effort.skill),
        }
    }

    pub(super) fn explained(&self, effort: &Effort) -> Text {
        let man = self.name_of_man(effort.seat, effort.who);
        msg!("soccer.skill-of", man = man, sum = self.sum(effort))
    }

    fn overreach_risk(&self, action: &Effort) -> Option<Text> {
        let own = self.pool[self.man(action.seat, action.who).card].rating(action.what.rating())?;
        let is_at_risk = self.overreaches(action) && self.pool.goldfish_skill.is_none();
        is_at_risk.then(|| msg!("soccer.overreach-risk", skill = action.printed, own = own))
    }

    /// What the defender is told of a card that is face down.
    fn announcement(&self, action: &Effort, aim: BallTarget) -> Text {
        let man = self.name_of_man(action.seat, action.who);
        let said = match aim {
            BallTarget::Goal => msg!("soccer.tries-at-goal", man = man, what = action.what),
            _ => msg!("soccer.tries", man = man, what = action.what, to = self.aim_name(aim)),
        };
        if self.overreaches(action) { msg!("soccer.overreaching", said = said) } else { said }
    }

    pub(super) fn commentary(&self, action: &Effort, aim: BallTarget) -> Text {
        if self.is_face_down {
            return self.announcement(action, aim);
        }
        let man = self.name_of_man(action.seat, action.who);
        let to = self.aim_name(aim);
        let skill = action.skill;
        match (action.what, aim) {
            (Use::Header, BallTarget::Goal) => {
                msg!("soccer.heads-at-goal", man = man, skill = skill)
            }
            (_, BallTarget::Goal) => msg!("soccer.shoots", man = man, skill = skill),
            (Use::Dribble, _) => msg!("soccer.dribbles", man = man, to = to, skill = skill),
            (Use::HighPass, _) => msg!("soccer.lofts", man = man, to = to, skill = skill),
            (Use::Header, _) => msg!("soccer.nods", man = man, to = to, skill = skill),
            _ => msg!("soccer.passes", man = man, to = to, skill = skill),
        }
    }

    pub(super) fn duel_commentary(&self, action: &Effort, answer: &Effort) -> Text {
        let man = self.name_of_man(answer.seat, answer.who);
        let skills = if action.skill == answer.skill {
            msg!("soccer.level", skill = action.skill, one = action.colour, other = answer.colour)
        } else {
            msg!("soccer.skills", one = answer.skill, other = action.skill)
        };
        if action.beats(answer) {
            msg!("soccer.beaten", man = man, skills = skills)
        } else {
            msg!("soccer.stopped", what = answer.what, man = man, skills = skills)
        }
    }

    pub(super) fn adjustment(&self, how: Adjustment, seat: Seat, who: Option<u8>) -> Text {
        let what = who.map_or_else(|| self.pool.name(seat), |who| self.name_of_man(seat, who));
        match how {
            Adjustment::Draw => msg!("table.adjust-draw", what = what),
            Adjustment::Raise => msg!("soccer.adjust-raise", what = what),
            Adjustment::Lower => msg!("soccer.adjust-lower", what = what),
            Adjustment::GiveBall => msg!("soccer.adjust-ball", what = what),
            Adjustment::Commit => msg!("soccer.adjust-commit", what = what),
            Adjustment::Foul => msg!("soccer.adjust-foul", what = what),
            Adjustment::Yellow => msg!("soccer.adjust-yellow", what = what),
            Adjustment::Replace => msg!("soccer.adjust-replace", what = what),
        }
    }
}
