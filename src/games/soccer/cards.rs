//! The cards and options of one match, in the form that play needs.

use super::effects::{Action, Clause, Grammar, Timing};
use super::{Footballer, Soccer, lineup};
use crate::effect;
use crate::games::CardReader;
use crate::model::{Catalogue, Label, Result, Row, Text};
use crate::referee::{CardId, Referee, Seat, Setup};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rating {
    Head,
    Dribble,
    Pass,
    Shoot,
    Tackle,
    Intercept,
    Save,
    Speed,
}

pub const RATINGS: [(&str, Rating); 8] = [
    ("head", Rating::Head),
    ("dribble", Rating::Dribble),
    ("pass", Rating::Pass),
    ("shoot", Rating::Shoot),
    ("tackle", Rating::Tackle),
    ("intercept", Rating::Intercept),
    ("save", Rating::Save),
    ("speed", Rating::Speed),
];

/// What a card does in attack or in defence (S64).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Dribble,
    Pass,
    HighPass,
    Header,
    Shoot,
    Tackle,
    Block,
    Intercept,
    Head,
    Save,
}

pub const ATTACKS: [(&str, Use); 5] = [
    ("dribble", Use::Dribble),
    ("pass", Use::Pass),
    ("high-pass", Use::HighPass),
    ("header", Use::Header),
    ("shoot", Use::Shoot),
];
pub const DEFENCES: [(&str, Use); 5] = [
    ("tackle", Use::Tackle),
    ("block", Use::Block),
    ("intercept", Use::Intercept),
    ("head", Use::Head),
    ("save", Use::Save),
];

impl Use {
    pub fn rating(self) -> Rating {
        match self {
            Self::Dribble => Rating::Dribble,
            Self::Pass | Self::HighPass => Rating::Pass,
            Self::Header | Self::Head => Rating::Head,
            Self::Shoot => Rating::Shoot,
            Self::Tackle | Self::Block => Rating::Tackle,
            Self::Intercept => Rating::Intercept,
            Self::Save => Rating::Save,
        }
    }

    pub fn bit(self) -> u16 {
        1 << self as u16
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Self::Dribble | Self::Pass | Self::HighPass | Self::Header | Self::Shoot)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Red,
    Green,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Player,
    Keeper,
    Action,
    Event,
    Special,
    TimePasses,
}

pub const KINDS: [(&str, Kind); 6] = [
    ("player", Kind::Player),
    ("goalkeeper", Kind::Keeper),
    ("action", Kind::Action),
    ("event", Kind::Event),
    ("special", Kind::Special),
    ("time-passes", Kind::TimePasses),
];

#[derive(Debug, Clone)]
pub struct Definition {
    pub name: Label,
    pub kind: Kind,
    pub ratings: [Option<i8>; 8],
    pub attack: Option<Use>,
    pub defence: Option<Use>,
    /// In attack and in defence; absent for `#`, the footballer's own rating (S3).
    pub skill: [Option<i8>; 2],
    pub ball: Option<Colour>,
    pub leaves_at_half_time: bool,
    pub clauses: Vec<Clause>,
    pub unscripted: bool,
    /// Its attack and its answer, as [`Use::bit`]s.
    pub uses: u16,
    /// When it can be played on its own, as [`Timing::bit`]s.
    pub moments: u8,
}

impl Definition {
    /// Whether it is played at this moment, rather than as an action or answer or not at all.
    fn suits(&self, timing: Timing) -> bool {
        let has = |timing| self.timed(timing).next().is_some();
        match (self.kind, timing) {
            (Kind::Event, Timing::Event) | (Kind::Special, _) if self.clauses.is_empty() => true,
            (Kind::Special, Timing::Attack) if self.attack.is_some() => false,
            (Kind::Special, Timing::Answer) if self.defence.is_some() => false,
            (Kind::Event | Kind::Special, Timing::Event) => has(timing) || has(Timing::Lasting),
            (Kind::Event | Kind::Special, _) => has(timing),
            _ => false,
        }
    }

    pub fn is_time_passes(&self) -> bool {
        self.kind == Kind::TimePasses
    }

    #[inline]
    pub fn rating(&self, rating: Rating) -> Option<i32> {
        self.ratings[rating as usize].map(i32::from)
    }

    pub fn timed(&self, timing: Timing) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(move |clause| clause.timing == timing)
    }
}

#[derive(Debug)]
pub struct Pool {
    cards: Vec<Definition>,
    names: [Text; 2],
    pub decks: [Vec<CardId>; 2],
    pub teams: [Vec<Footballer>; 2],
    /// The skill that beats the goldfish, if side B is one.
    pub goldfish_skill: Option<i32>,
    pub by_hand: [bool; 2],
    pub marker_needs_one: bool,
}

impl std::ops::Index<CardId> for Pool {
    type Output = Definition;

    fn index(&self, card: CardId) -> &Definition {
        &self.cards[card.index()]
    }
}

impl Pool {
    pub fn new(setup: &Setup) -> Result<Self> {
        let catalogue = setup.catalogue();
        let (mut cards, mut gaps) = (Vec::new(), Vec::new());
        for row in catalogue.rows() {
            let mut reader = CardReader::new(&catalogue, row);
            cards.push(define(&catalogue, row, &mut reader)?);
            gaps.push(reader.gaps());
        }
        Setup::require_known(gaps)?;
        let option =
            |at: usize| Soccer::OPTIONS[at].values[setup.options.chosen(&Soccer::OPTIONS[at])].0;
        Ok(Self {
            teams: [lineup::team(setup, Seat::A, &cards)?, lineup::team(setup, Seat::B, &cards)?],
            cards,
            names: setup.names(),
            decks: Seat::BOTH.map(|seat| setup.section(seat, "deck").to_vec()),
            goldfish_skill: option(1).parse().ok().filter(|_| setup.goldfish),
            by_hand: setup.by_hand,
            marker_needs_one: option(0) == "one",
        })
    }

    pub fn name(&self, seat: Seat) -> Text {
        self.names[seat].clone()
    }

    #[inline]
    pub fn is_goldfish(&self, seat: Seat) -> bool {
        seat == Seat::B && self.goldfish_skill.is_some()
    }
}

pub fn define(cards: &Catalogue, row: Row, reader: &mut CardReader) -> Result<Definition> {
    let kind = reader.one_of("type", &KINDS).unwrap_or(Kind::Event);
    let clauses = effect::parse(cards.get(row, "effect"), cards, &mut Grammar::new(Some(kind)))
        .map_err(|error| error.in_file(cards.name(row)))?;
    let mut card = Definition {
        name: cards.title(row),
        kind,
        ratings: [None; 8],
        attack: None,
        defence: None,
        skill: [None; 2],
        ball: None,
        leaves_at_half_time: false,
        clauses,
        unscripted: Setup::is_unscripted(cards, row) && matches!(kind, Kind::Event | Kind::Special),
        uses: 0,
        moments: 0,
    };
    if matches!(kind, Kind::Player | Kind::Keeper) {
        card.ratings = RATINGS.map(|(id, _)| reader.number(id));
        return Ok(card);
    }
    card.ball = reader.maybe_one_of("ball", &[("red", Colour::Red), ("green", Colour::Green)]);
    card.leaves_at_half_time =
        reader.maybe_one_of("clock", &[("yes", true), ("no", false)]).unwrap_or(false);
    if kind == Kind::Action {
        (card.attack, card.defence) =
            (reader.one_of("attack", &ATTACKS), reader.one_of("defence", &DEFENCES));
        card.skill = [if cards.get(row, "skill") == "#" {
            None
        } else {
            reader.number("skill").or_else(|| reader.lacks("skill"))
        }; 2];
    }
    for action in card.clauses.iter().flat_map(|clause| &clause.actions) {
        if let Action::StandIn(what, skill) = *action {
            let side = if what.is_attack() { &mut card.attack } else { &mut card.defence };
            *side = Some(what);
            card.skill[usize::from(!what.is_attack())] = Some(skill);
        }
    }
    card.uses = [card.attack, card.defence].into_iter().flatten().map(Use::bit).sum();
    let moments = [Timing::Event, Timing::Attack, Timing::Answer].into_iter();
    card.moments = moments.filter(|&timing| card.suits(timing)).map(Timing::bit).sum();
    Ok(card)
}
