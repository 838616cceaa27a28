//! One side: its footballers, where they stand, and its piles of cards.

use super::PitchZone;
use super::men::Men;
use crate::referee::{CardIndex, take};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whereabouts {
    Bench,
    /// In the eleven, and about to be placed again.
    Waiting,
    /// A keeper is in his own centre back, which holds the goal (S20).
    On(PitchZone),
    /// Substituted, injured or sent off.
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Footballer {
    pub card: CardIndex,
    pub is_keeper: bool,
    pub committed: bool,
    /// The opponent he is marking.
    pub marks: Option<u8>,
    pub booked: bool,
    /// Where he lines up.
    pub(super) usual: Option<PitchZone>,
    pub(super) moved: bool,
    /// Where he stood when play last stopped for a goal or half-time.
    pub(super) last_zone: Option<PitchZone>,
    /// Only [`Side::put`] changes this.
    place: Whereabouts,
}

impl Footballer {
    pub(super) fn on_the_bench(card: CardIndex, is_keeper: bool, usual: Option<PitchZone>) -> Self {
        Self {
            card,
            is_keeper,
            committed: false,
            marks: None,
            booked: false,
            usual,
            moved: false,
            last_zone: None,
            place: Whereabouts::Bench,
        }
    }

    pub fn place(&self) -> Whereabouts {
        self.place
    }

    #[inline]
    pub fn zone(&self) -> Option<PitchZone> {
        if let Whereabouts::On(zone) = self.place { Some(zone) } else { None }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Side {
    /// The top card is last.
    pub deck: Vec<CardIndex>,
    pub hand: Vec<CardIndex>,
    pub discards: Vec<CardIndex>,
    /// Events and specials that stay in play (S5).
    pub lasting: Vec<CardIndex>,
    pub team: Vec<Footballer>,
    pub goals: u32,
    /// Drawn Time Passes.
    pub(super) aside: Vec<CardIndex>,
    /// Cards in hand that the opponent knows of.
    pub(super) shown: Vec<CardIndex>,
    /// A success check has shown the top card.
    pub(super) top_known: bool,
    /// Added to the skill of this side's next action or answer.
    pub(super) edge: i32,
    pub(super) first_goal: Option<u32>,
    pub(super) flank_goals: u32,
    /// Its actions that were answered, and those of them that won.
    pub(super) duels: u32,
    pub(super) duels_won: u32,
    pub(super) idle_turns: u32,
    keepers: Men,
    /// Who is in each place: the zones by number, then the bench, the waiting and those off.
    places: [Men; PitchZone::ALL.len() + 3],
}

impl Whereabouts {
    fn index(self) -> usize {
        match self {
            Self::On(zone) => zone.number().into(),
            Self::Bench => PitchZone::ALL.len(),
            Self::Waiting => PitchZone::ALL.len() + 1,
            Self::Off => PitchZone::ALL.len() + 2,
        }
    }
}

impl Side {
    pub(super) fn new(deck: Vec<CardIndex>, team: Vec<Footballer>) -> Self {
        let numbered = || (0..).zip(&team);
        let keepers = numbered().filter(|(_, man)| man.is_keeper).map(|(who, _)| who).collect();
        let mut places: [Men; _] = Default::default();
        places[Whereabouts::Bench.index()] = numbered().map(|(who, _)| who).collect();
        Self { deck, team, keepers, places, ..Self::default() }
    }

    pub(super) fn put(&mut self, who: u8, place: Whereabouts) {
        let left = std::mem::replace(&mut self.team[usize::from(who)].place, place);
        self.places[left.index()] = self.at(left) - Men::only(who);
        self.places[place.index()] = self.at(place) | Men::only(who);
    }

    #[inline]
    pub(super) fn at(&self, place: Whereabouts) -> Men {
        self.places[place.index()]
    }

    pub(super) fn keepers(&self) -> Men {
        self.keepers
    }

    /// Everybody in one of these zones.
    #[inline]
    pub(super) fn within(&self, zones: &[PitchZone]) -> Men {
        zones.iter().fold(Men::default(), |men, &zone| men | self.at(Whereabouts::On(zone)))
    }

    /// The outfield players in one zone.
    #[inline]
    pub(super) fn players_in(&self, zone: PitchZone) -> Men {
        self.at(Whereabouts::On(zone)) - self.keepers
    }

    /// The outfield players on the pitch.
    #[inline]
    pub(super) fn players(&self) -> Men {
        self.within(&PitchZone::ALL) - self.keepers
    }

    #[inline]
    pub(super) fn each(&self, men: Men) -> impl Iterator<Item = (u8, &Footballer)> + Clone {
        men.iter().map(|who| (who, &self.team[usize::from(who)]))
    }

    /// Those of the team of whom this is true. It takes no branch, which random play would mispredict.
    #[inline]
    pub(super) fn those(&self, is_one: impl Fn(&Footballer) -> bool) -> Men {
        Men::of_flags(self.team.iter().map(is_one))
    }

    pub fn on_pitch(&self) -> impl Iterator<Item = (u8, &Footballer, PitchZone)> + Clone {
        self.each(self.within(&PitchZone::ALL))
            .filter_map(|(who, man)| Some((who, man, man.zone()?)))
    }

    /// Who on this side marks the opponent `man`.
    pub fn marker_of(&self, man: u8) -> Option<u8> {
        self.team.iter().position(|marker| marker.marks == Some(man)).map(|who| who as u8)
    }

    pub(super) fn spend(&mut self, card: CardIndex) {
        take(&mut self.hand, card);
        take(&mut self.shown, card);
    }

    pub(super) fn discard(&mut self, card: CardIndex) {
        self.spend(card);
        self.discards.push(card);
    }
}
