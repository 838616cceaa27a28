//! Superstar Soccer's words in the effect language.

use super::terms::{ATTACKS, DEFENCES, Kind, RATINGS, Rating, Use};
use crate::effect::{self, CardSet, Vocabulary, Words};
use crate::model::Result;

pub type SoccerClause = effect::ClauseOf<Grammar>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// In the events step.
    Event,
    /// Played in the events step, and in force from then on.
    Lasting,
    /// In your actions; on an action card, when it attacks.
    Attack,
    /// Against an action; on an action card, when it answers.
    Answer,
    /// After this card wins or loses a duel.
    Won,
    Lost,
}

impl Timing {
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    Attacking,
    Defending,
    Losing,
    Winning,
    SecondHalf,
    Against(Use),
    ColourCheck,
    SuccessCheck,
    AbilityCheck,
}

/// Which sides, as seen by the card's owner: its own, the other, or both.
pub type Players = [bool; 2];

#[derive(Debug, Clone, PartialEq)]
pub enum Man {
    /// Your footballer in the duel, or else your player nearest the ball.
    Own,
    /// The same, on the other side.
    Rival,
    Target {
        own: bool,
        set: CardSet,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToSide {
    Draw,
    Discard,
    Edge,
    ExtraDraw,
    ExtraMoves,
    ExtraActions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToMan {
    GiveBall,
    Commit,
    Foul,
    Yellow,
    Injure,
    Substitute,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Side(ToSide, Players, i8),
    Man(ToMan, Man),
    Boost(Players, Rating, CardSet, i8),
    StandIn(Use, i8),
    /// End the other side's marks.
    ShakeOff,
    /// Discard the other side's lasting cards.
    Clear,
}

/// What a clause targets: what it does to him, whether he is its owner's, and who qualifies.
pub fn aim(clause: &SoccerClause) -> Option<(ToMan, bool, &CardSet)> {
    clause.actions.iter().find_map(|action| match action {
        Action::Man(what, Man::Target { own, set }) => Some((*what, *own, set)),
        _ => None,
    })
}

#[derive(Debug)]
pub struct Grammar {
    pub kind: Option<Kind>,
    timing: Timing,
}

type Reads = fn(&Grammar, &mut Words) -> Result<Action>;

const TIMINGS: [(&str, Timing); 6] = [
    ("event", Timing::Event),
    ("lasting", Timing::Lasting),
    ("attack", Timing::Attack),
    ("answer", Timing::Answer),
    ("won", Timing::Won),
    ("lost", Timing::Lost),
];

const INSTANT_ACTIONS: [(&str, Reads); 12] = [
    ("draw", |_, words| counted(ToSide::Draw, words)),
    ("discard", |_, words| counted(ToSide::Discard, words)),
    ("edge", |_, words| Ok(Action::Side(ToSide::Edge, who(words)?, words.amount()?))),
    ("give-ball", |grammar, words| grammar.to_man(ToMan::GiveBall, words)),
    ("commit", |grammar, words| grammar.to_man(ToMan::Commit, words)),
    ("foul", |grammar, words| grammar.to_man(ToMan::Foul, words)),
    ("yellow", |grammar, words| grammar.to_man(ToMan::Yellow, words)),
    ("injure", |grammar, words| grammar.to_man(ToMan::Injure, words)),
    ("substitute", |grammar, words| grammar.to_man(ToMan::Substitute, words)),
    ("shake-off", |_, _| Ok(Action::ShakeOff)),
    ("clear", |_, _| Ok(Action::Clear)),
    ("act", |grammar, words| {
        let what =
            words.one_of(if grammar.timing == Timing::Attack { &ATTACKS } else { &DEFENCES })?;
        Ok(Action::StandIn(what, words.amount()?))
    }),
];

const LASTING_ACTIONS: [(&str, Reads); 4] = [
    ("boost", |_, words| {
        Ok(Action::Boost(who(words)?, words.one_of(&RATINGS)?, words.cards()?, words.amount()?))
    }),
    ("extra-draw", |_, words| counted(ToSide::ExtraDraw, words)),
    ("extra-moves", |_, words| Ok(Action::Side(ToSide::ExtraMoves, who(words)?, words.amount()?))),
    ("extra-actions", |_, words| {
        Ok(Action::Side(ToSide::ExtraActions, who(words)?, words.amount()?))
    }),
];

fn who(words: &mut Words) -> Result<Players> {
    words.one_of(&[("you", [true, false]), ("opponent", [false, true]), ("both", [true, true])])
}

fn counted(what: ToSide, words: &mut Words) -> Result<Action> {
    Ok(Action::Side(what, who(words)?, words.count()?.cast_signed()))
}

impl Grammar {
    pub fn new(kind: Option<Kind>) -> Self {
        Self { kind, timing: Timing::Event }
    }

    fn to_man(&self, what: ToMan, words: &mut Words) -> Result<Action> {
        // An action card's move has no room for a target.
        let may_target =
            self.kind != Some(Kind::Action) && !matches!(self.timing, Timing::Won | Timing::Lost);
        let men = [("self", Some(true)), ("rival", Some(false)), ("target", None)];
        let man = match words.one_of(&men[..2 + usize::from(may_target)])? {
            Some(true) => Man::Own,
            Some(false) => Man::Rival,
            None => Man::Target {
                own: words.one_of(&[("mine", true), ("theirs", false)])?,
                set: words.cards()?,
            },
        };
        Ok(Action::Man(what, man))
    }
}

impl Vocabulary for Grammar {
    type Timing = Timing;
    type Condition = Requirement;
    type Action = Action;

    fn timing(&mut self, words: &mut Words) -> Result<Timing> {
        let allowed = match self.kind {
            Some(Kind::Event) => &TIMINGS[..2],
            Some(Kind::Action) => &TIMINGS[2..],
            _ => &TIMINGS,
        };
        words.one_of(allowed).inspect(|&timing| self.timing = timing)
    }

    fn condition(&mut self, words: &mut Words) -> Result<Requirement> {
        let mut allowed = vec![
            ("attacking", Some(Requirement::Attacking)),
            ("defending", Some(Requirement::Defending)),
            ("losing", Some(Requirement::Losing)),
            ("winning", Some(Requirement::Winning)),
            ("second-half", Some(Requirement::SecondHalf)),
        ];
        match self.timing {
            Timing::Lasting => {}
            Timing::Event | Timing::Attack => {
                allowed.push(("success-check", Some(Requirement::SuccessCheck)));
            }
            Timing::Answer => allowed.extend([
                ("success-check", Some(Requirement::SuccessCheck)),
                ("ability-check", Some(Requirement::AbilityCheck)),
                ("against", None),
            ]),
            Timing::Won | Timing::Lost => allowed.extend([
                ("success-check", Some(Requirement::SuccessCheck)),
                ("colour-check", Some(Requirement::ColourCheck)),
            ]),
        }
        words.one_of(&allowed)?.map_or_else(|| words.one_of(&ATTACKS).map(Requirement::Against), Ok)
    }

    fn action(&mut self, words: &mut Words) -> Result<Action> {
        let allowed: &[_] = match self.timing {
            Timing::Lasting => &LASTING_ACTIONS,
            Timing::Attack | Timing::Answer if self.kind != Some(Kind::Action) => &INSTANT_ACTIONS,
            _ => &INSTANT_ACTIONS[..INSTANT_ACTIONS.len() - 1],
        };
        words.one_of(allowed)?(self, words)
    }
}
