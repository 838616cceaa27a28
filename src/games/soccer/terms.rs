//! The kinds of card, their ratings and their uses, with the words that cards and effects have for them.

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
