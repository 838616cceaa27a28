//! Kanon's words in the effect language.

use super::terms::{Cost, Kind, Suits};
use crate::effect::{self, CardSet, Vocabulary, Words};
use crate::model::{Result, msg};

pub type KanonClause = effect::ClauseOf<Grammar>;

#[derive(Debug, Clone, PartialEq)]
pub enum Timing {
    Play,
    /// Only in response to another effect.
    Respond,
    TurnedUp,
    WinsBattle,
    Activate {
        cost: Cost,
        discard: Option<CardSet>,
    },
    Always,
    /// While its controller is attacking, or defending.
    Attacking,
    Defending,
}

impl Timing {
    pub fn is_continuous(&self) -> bool {
        matches!(self, Self::Always | Self::Attacking | Self::Defending)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Requirement {
    Points(u8),
    Behind,
    /// The controller has this many such cards face up.
    Have(u8, CardSet),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Players {
    You,
    Opponent,
    Both,
    Target,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    This,
    All,
    Target,
    Battling,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CardGroup {
    pub pick: Pick,
    pub whose: Players,
    pub face_up: Option<bool>,
    pub set: CardSet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToPlayer {
    Draw,
    Mill,
    Discard,
    GainPoints,
    LosePoints,
    ExtraDraw,
    ExtraStack,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToCards {
    Boost(i8),
    Destroy,
    TurnDown,
    Copy,
    Protect,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Player(ToPlayer, Players, u8),
    Cards(ToCards, CardGroup),
    Recover(CardSet),
    Cancel,
    Redirect,
    ExtraTurn,
    Win,
    WinTies,
}

/// What a clause needs chosen before it can resolve.
#[derive(Debug, Clone, Copy)]
pub enum TargetNeeded<'a> {
    Player,
    Card(&'a CardGroup),
    /// A new target for the effect being responded to.
    Redirect,
}

pub fn aim(clause: &KanonClause) -> Option<TargetNeeded<'_>> {
    clause.actions.iter().find_map(|action| match action {
        Action::Cards(_, cards) if cards.pick == Pick::Target => Some(TargetNeeded::Card(cards)),
        Action::Player(_, Players::Target, _)
        | Action::Cards(_, CardGroup { whose: Players::Target, .. }) => Some(TargetNeeded::Player),
        Action::Redirect => Some(TargetNeeded::Redirect),
        _ => None,
    })
}

#[derive(Debug, Default)]
pub struct Grammar {
    pub suits: Suits,
    /// The type of the card being read, if known.
    pub kind: Option<Kind>,
    continuous: bool,
}

type Reads<T> = fn(&mut Grammar, &mut Words) -> Result<T>;

const EVENT_TIMINGS: [(&str, Reads<Timing>); 2] =
    [("play", |_, _| Ok(Timing::Play)), ("respond", |_, _| Ok(Timing::Respond))];

const FIELD_TIMINGS: [(&str, Reads<Timing>); 6] = [
    ("always", |_, _| Ok(Timing::Always)),
    ("attacking", |_, _| Ok(Timing::Attacking)),
    ("defending", |_, _| Ok(Timing::Defending)),
    ("turned-up", |_, _| Ok(Timing::TurnedUp)),
    ("wins", |_, _| Ok(Timing::WinsBattle)),
    ("activate", Grammar::activation),
];

const INSTANT_ACTIONS: [(&str, Reads<Action>); 14] = [
    ("boost", Grammar::boost),
    ("draw", |grammar, words| grammar.for_player(ToPlayer::Draw, words)),
    ("mill", |grammar, words| grammar.for_player(ToPlayer::Mill, words)),
    ("discard", |grammar, words| grammar.for_player(ToPlayer::Discard, words)),
    ("gain-points", |grammar, words| grammar.for_player(ToPlayer::GainPoints, words)),
    ("lose-points", |grammar, words| grammar.for_player(ToPlayer::LosePoints, words)),
    ("destroy", |grammar, words| Ok(Action::Cards(ToCards::Destroy, grammar.cards(words)?))),
    ("turn-down", |grammar, words| Ok(Action::Cards(ToCards::TurnDown, grammar.cards(words)?))),
    ("copy", |grammar, words| {
        Ok(Action::Cards(ToCards::Copy, CardGroup { face_up: Some(true), ..grammar.cards(words)? }))
    }),
    ("recover", |_, words| Ok(Action::Recover(words.cards()?))),
    ("cancel", |_, _| Ok(Action::Cancel)),
    ("redirect", |_, _| Ok(Action::Redirect)),
    ("extra-turn", |_, _| Ok(Action::ExtraTurn)),
    ("win", |_, _| Ok(Action::Win)),
];

const CONTINUOUS_ACTIONS: [(&str, Reads<Action>); 5] = [
    ("boost", Grammar::boost),
    ("protect", |grammar, words| Ok(Action::Cards(ToCards::Protect, grammar.cards(words)?))),
    ("extra-draw", |grammar, words| grammar.for_player(ToPlayer::ExtraDraw, words)),
    ("extra-stack", |grammar, words| grammar.for_player(ToPlayer::ExtraStack, words)),
    ("win-ties", |_, _| Ok(Action::WinTies)),
];

impl Vocabulary for Grammar {
    type Timing = Timing;
    type Condition = Requirement;
    type Action = Action;

    fn timing(&mut self, words: &mut Words) -> Result<Timing> {
        let read = match self.kind {
            Some(Kind::Event) => words.one_of(&EVENT_TIMINGS),
            Some(_) => words.one_of(&FIELD_TIMINGS),
            None => words.one_of(&[&EVENT_TIMINGS[..], &FIELD_TIMINGS].concat()),
        }?;
        read(self, words).inspect(|timing| self.continuous = timing.is_continuous())
    }

    fn condition(&mut self, words: &mut Words) -> Result<Requirement> {
        let conditions: [(&str, Reads<Requirement>); 3] = [
            ("points", |_, words| Ok(Requirement::Points(words.count()?))),
            ("behind", |_, _| Ok(Requirement::Behind)),
            ("have", |_, words| Ok(Requirement::Have(words.count()?, words.cards()?))),
        ];
        words.one_of(&conditions)?(self, words)
    }

    fn action(&mut self, words: &mut Words) -> Result<Action> {
        words.one_of(if self.continuous { &CONTINUOUS_ACTIONS } else { &INSTANT_ACTIONS })?(
            self, words,
        )
    }
}

impl Grammar {
    pub fn new(kind: Option<Kind>) -> Self {
        Self { kind, ..Self::default() }
    }
    fn activation(&mut self, words: &mut Words) -> Result<Timing> {
        let cards = words.catalogue();
        let mut cost = Cost::new();
        if words.has("pay")? {
            let read = |suits: &[String]| self.suits.cost(suits.iter().map(String::as_str), cards);
            cost = words.cost(read, msg!("kanon.a-cost"))?;
        }
        let discard = if words.has("discard")? { Some(words.cards()?) } else { None };
        Ok(Timing::Activate { cost, discard })
    }

    /// Continuous effects cannot target, so the last word of each table is closed to them.
    fn allowed<'t, T>(&self, table: &'t [T]) -> &'t [T] {
        &table[..table.len() - usize::from(self.continuous)]
    }

    fn for_player(&mut self, what: ToPlayer, words: &mut Words) -> Result<Action> {
        let who = words.one_of(self.allowed(&[
            ("you", Players::You),
            ("opponent", Players::Opponent),
            ("both", Players::Both),
            ("target", Players::Target),
        ]))?;
        Ok(Action::Player(what, who, words.count()?))
    }

    fn boost(&mut self, words: &mut Words) -> Result<Action> {
        let cards = self.cards(words)?;
        Ok(Action::Cards(ToCards::Boost(words.amount()?), cards))
    }

    fn cards(&mut self, words: &mut Words) -> Result<CardGroup> {
        let pick = words.one_of(self.allowed(&[
            ("self", Pick::This),
            ("all", Pick::All),
            ("battling", Pick::Battling),
            ("target", Pick::Target),
        ]))?;
        let sides = [
            ("mine", Players::You),
            ("theirs", Players::Opponent),
            ("any", Players::Both),
            ("of-target", Players::Target),
        ];
        let whose = match pick {
            Pick::This => Players::You,
            Pick::Target => words.one_of(&sides[..3])?,
            Pick::All | Pick::Battling => words.one_of(self.allowed(&sides))?,
        };
        let narrowed = |words: &mut Words| {
            let face_up = words.maybe_one_of(&[("face-up", true), ("face-down", false)])?;

            Ok(CardGroup { pick, whose, face_up, set: words.cards()? })
        };
        if matches!(pick, Pick::This) { words.seldom(narrowed) } else { narrowed(words) }
    }
}
