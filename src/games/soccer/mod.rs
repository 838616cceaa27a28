//! The referee of Superstar Soccer. Comments cite the rule ids of `docs/games/superstar-soccer.md`.

#[cfg(feature = "probes")]
pub mod balance;
mod board;
mod cards;
mod clock;
mod description;
mod duel;
mod effects;
mod face_down;
mod legal;
mod lineup;
mod men;
mod narrate;
mod pitch;
mod playable;
mod pool;
mod resolve;
mod side;
mod strategy;
mod terms;
#[cfg(test)]
mod tests;
mod turn;
mod wording;
#[cfg(feature = "probes")]
pub mod worth;

pub use duel::Effort;
use pool::CardPool;
pub use terms::Colour;

pub use pitch::PitchZone;
pub use side::{Footballer, Side, Whereabouts};

use crate::model::{Dice, Result};
use crate::referee::{
    CardIndex, Figure, Log, NotationWord, Outcome, Referee, Seat, Setup, Shared, SideSummary,
    Status, hold, moves, take, words,
};

moves! {
    /// Decline, or end this step.
    Pass = "pass",
    Place { who: u8, zone: PitchZone } = "place",
    /// Place everybody who is left where the deck's line-up, or the last one, has them.
    Usual = "usual",
    /// Name one of your own footballers: to kick off, take the ball, or come on.
    Pick { who: u8 } = "pick",
    Play { card: CardIndex, target: Option<u8> } = "play",
    Release { who: u8 } = "release",
    Run { who: u8, zone: PitchZone } = "run",
    Follow = "follow",
    Mark { who: u8, man: u8 } = "mark",
    Act { card: CardIndex, second: Option<CardIndex>, aim: BallTarget } = "act",
    Answer { card: CardIndex, second: Option<CardIndex>, who: u8 } = "answer",
    Discard { card: CardIndex } = "discard",
    Adjust { how: Adjustment, seat: Seat, who: Option<u8> } = "adjust",
}

/// Where an action sends the ball.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BallTarget {
    Zone(PitchZone),
    Mate(u8),
    Goal,
}

impl NotationWord for BallTarget {
    fn write(&self) -> String {
        match self {
            Self::Zone(zone) => format!("z{}", zone.write()),
            Self::Mate(who) => who.write(),
            Self::Goal => "goal".into(),
        }
    }

    fn read(word: &str) -> Option<Self> {
        match word.strip_prefix('z') {
            Some(zone) => PitchZone::read(zone).map(Self::Zone),
            None if word == "goal" => Some(Self::Goal),
            None => u8::read(word).map(Self::Mate),
        }
    }
}

/// What a person may do while resolving text by hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Adjustment {
    Draw,
    Raise,
    Lower,
    GiveBall,
    Commit,
    Foul,
    Yellow,
    Replace,
}

words!(Adjustment: Draw = "draw", Raise = "raise", Lower = "lower", GiveBall = "ball", Commit = "commit", Foul = "foul", Yellow = "yellow", Replace = "replace");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TurnStep {
    LineUp,
    KickOff,
    Events,
    Movement,
    Marking,
    Action,
    Answer,
    /// The attacker played no action, so the defender takes the ball (S44).
    Forfeit,
    HalfTime,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ball {
    Held(Seat, u8),
    Loose(PitchZone),
}

/// A place on the pitch that a substitute may fill.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Vacancy {
    seat: Seat,
    leaver: Footballer,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Soccer {
    pool: Shared<CardPool>,
    dice: Dice,
    pub sides: [Side; 2],
    pub step: TurnStep,
    pub ball: Ball,
    pub attacker: Seat,
    /// Decided once both line-ups are placed (S23).
    pub home: Option<Seat>,
    /// 1 or 2.
    pub half: u8,
    /// Time Passes drawn in this half.
    pub whistles: u32,
    pub turn: u32,
    /// The action that awaits an answer.
    pub attempt: Option<(Effort, BallTarget)>,
    /// The last action, answered or not, and the zone in which it began.
    pub last_action: Option<(Effort, PitchZone, BallTarget)>,
    /// The last duel: the action, the answer, and who won.
    pub last_duel: Option<(Effort, Effort, Seat)>,
    /// The cards of `attempt` have not been shown yet (S65).
    is_face_down: bool,
    /// The attacker has had the ball in the other side's left or right back since winning it.
    has_used_flank: bool,

    fixed_home: Option<Seat>,
    first_half_turns: u32,
    /// Who decides in the present step, and whether the other side has yet to take it.
    priority: Seat,
    other_to_go: bool,
    /// Moves, actions or discards made so far in this step.
    count: u8,
    plays_this_turn: u8,
    /// The ball has changed sides in this turn, so there are no more actions (S43).
    turnover: bool,
    may_head: bool,
    free_kick: bool,
    /// A marker who must decide whether to follow (S52).
    follower: Option<u8>,
    vacancies: Vec<Vacancy>,
    by_hand: Option<Seat>,
    outcome: Option<Outcome>,
}

impl Referee for Soccer {
    type Move = Move;
    type Prepared = Shared<CardPool>;

    const RULES_VERSION: u32 = 1;

    fn prepare(setup: &Setup) -> Result<Self::Prepared> {
        CardPool::new(setup).map(Shared::new)
    }

    fn start(pool: &Self::Prepared, first: Option<Seat>, seed: u64, _: &mut Log) -> Self {
        Self {
            pool: pool.clone(),
            dice: Dice::new(seed),
            sides: Seat::BOTH
                .map(|seat| Side::new(pool.decks[seat].clone(), pool.teams[seat].clone())),
            step: TurnStep::LineUp,
            ball: Ball::Loose(PitchZone::MIDFIELD),
            attacker: Seat::A,
            home: None,
            half: 1,
            whistles: 0,
            turn: 0,
            attempt: None,
            last_action: None,
            last_duel: None,
            is_face_down: false,
            has_used_flank: false,
            fixed_home: first,
            first_half_turns: 0,
            priority: Seat::A,
            other_to_go: true,
            count: 0,
            plays_this_turn: 0,
            turnover: false,
            may_head: false,
            free_kick: false,
            follower: None,
            vacancies: Vec::new(),
            by_hand: None,
            outcome: None,
        }
    }

    #[inline]
    fn status(&self) -> Status {
        self.outcome.map_or_else(|| Status::ToMove(self.mover()), Status::Over)
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        if self.outcome.is_none() {
            let before = moves.len();
            self.list_moves(moves);
            // The goldfish does the least it can, which is always listed first.
            if self.pool.is_goldfish(self.mover()) {
                moves.truncate(before + 1);
            }
        }
    }

    fn apply(&mut self, choice: Move, log: &mut Log) {
        let seat = self.mover();
        self.is_face_down = false;
        match choice {
            Move::Pick { who } if !self.vacancies.is_empty() => self.fill_vacancy(Some(who), log),
            Move::Pass if !self.vacancies.is_empty() => self.fill_vacancy(None, log),
            Move::Pass if self.by_hand.is_some() => self.by_hand = None,
            Move::Pass if self.follower.is_some() => self.follow(false, log),
            Move::Follow => self.follow(true, log),
            Move::Pass => self.pass(log),
            Move::Place { who, zone } => self.place(seat, who, zone, log),
            Move::Usual => self.place_the_rest(seat, log),
            Move::Pick { who } => self.pick(seat, who, log),
            Move::Play { card, target } => self.play(seat, card, target, log),
            Move::Release { who } => self.release(seat, who, log),
            Move::Run { who, zone } => self.run(seat, who, zone, log),
            Move::Mark { who, man } => self.mark(seat, who, man, log),
            Move::Act { card, second, aim } => self.act(card, second, aim, log),
            Move::Answer { card, second, who } => self.answer(card, second, who, log),
            Move::Discard { card } => self.discard_at_half_time(seat, card, log),
            Move::Adjust { how, seat, who } => self.adjust(how, seat, who, log),
        }
        self.move_on(log);
    }

    fn redeal(&mut self, seat: Seat, dice: &mut Dice) {
        for owner in Seat::BOTH {
            let side = &mut self.sides[owner];
            let top = side.deck.pop_if(|_| side.top_known);
            let mut hidden = 0;
            if owner != seat {
                for &card in &side.shown {
                    take(&mut side.hand, card);
                }
                hidden = side.hand.len();
                side.deck.append(&mut side.hand);
            }
            side.deck.sort_unstable();
            if let Some(action) =
                self.face_down_action().filter(|action| action.seat == owner && owner != seat)
            {
                self.redeal_face_down(&action, dice);
            }
            let side = &mut self.sides[owner];
            // A Time Passes is never in hand (S30); the hand gave up enough other cards.
            while hidden > 0 {
                let at = dice.below(side.deck.len());
                if !self.pool[side.deck[at]].is_time_passes() {
                    hold(&mut side.hand, side.deck.swap_remove(at));
                    hidden -= 1;
                }
            }
            if owner != seat {
                for &card in &side.shown {
                    hold(&mut side.hand, card);
                }
            }
            dice.shuffle(&mut side.deck);
            side.deck.extend(top);
        }
        self.dice = Dice::new(dice.seed());
    }

    fn summary(&self, seat: Seat) -> SideSummary {
        let side = &self.sides[seat];
        let figures = [
            ("goals", Some(side.goals)),
            ("first-goal", side.first_goal),
            ("flank-goals", Some(side.flank_goals)),
            ("duels", Some(side.duels)),
            ("duels-won", Some(side.duels_won)),
            ("idle-turns", Some(side.idle_turns)),
            ("first-half", Some(self.first_half_turns)),
            ("second-half", Some(self.turn - self.first_half_turns)),
        ];
        let figures = figures
            .into_iter()
            .filter_map(|(id, value)| Some(Figure { id: id.into(), value: value? }))
            .collect();
        SideSummary {
            score: side.goals,
            figures,
            undrawn: side.deck.clone(),
            hand: side.hand.clone(),
        }
    }
}

impl Soccer {
    #[inline]
    fn mover(&self) -> Seat {
        match (self.vacancies.last(), self.by_hand, self.follower) {
            (Some(vacancy), ..) => vacancy.seat,
            (_, Some(seat), _) => seat,
            (.., Some(_)) => self.attacker.other(),
            _ => self.priority,
        }
    }

    #[inline]
    fn man(&self, seat: Seat, who: u8) -> &Footballer {
        &self.sides[seat].team[usize::from(who)]
    }

    fn man_mut(&mut self, seat: Seat, who: u8) -> &mut Footballer {
        &mut self.sides[seat].team[usize::from(who)]
    }

    pub fn ball_zone(&self) -> PitchZone {
        match self.ball {
            Ball::Held(seat, who) => self.man(seat, who).zone().unwrap_or(PitchZone::MIDFIELD),
            Ball::Loose(zone) => zone,
        }
    }

    /// The attacker's footballer who has the ball.
    fn carrier(&self) -> Option<u8> {
        if let Ball::Held(_, who) = self.ball { Some(who) } else { None }
    }

    fn begin(&mut self, step: TurnStep, first: Seat) {
        self.step = step;
        self.priority = first;
        self.other_to_go = true;
        self.count = 0;
    }
}
