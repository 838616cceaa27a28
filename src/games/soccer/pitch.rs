//! The seven zones (S20, S21).

use crate::referee::{Area, NotationWord, Seat};

/// 0 to 2 are side A's left, centre and right back, 3 is midfield, and 4 to 6 are side B's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PitchZone(u8);

/// A goal's share of the pitch's length.
const GOAL: f32 = 0.1;

fn seen_by(is_own: bool, [left, top, width, height]: Area) -> Area {
    if is_own {
        [left, top, width, height]
    } else {
        [1.0 - left - width, 1.0 - top - height, width, height]
    }
}

impl PitchZone {
    pub const MIDFIELD: Self = Self(3);
    pub const ALL: [Self; 7] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// A side's left, centre and right back, then midfield: where it may line up.
    pub fn own(seat: Seat) -> [Self; 4] {
        let left = if seat == Seat::A { 0 } else { 4 };
        [Self(left), Self(left + 1), Self(left + 2), Self::MIDFIELD]
    }

    pub fn centre_back(seat: Seat) -> Self {
        Self::own(seat)[1]
    }

    /// Whether it is that side's left or right back.
    pub fn is_flank_of(self, seat: Seat) -> bool {
        self.owner() == Some(seat) && self != Self::centre_back(seat)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Where it lies on a pitch that has the viewer's goal on the left. Each side's left is its own,
    /// so the two lie on opposite touchlines.
    pub fn area(self, viewer: Seat) -> Area {
        const BACK: f32 = 0.265;
        let Some(owner) = self.owner() else {
            return [GOAL + BACK, 0.0, 1.0 - 2.0 * (GOAL + BACK), 1.0];
        };
        let (top, height) = [(0.0, 0.29), (0.29, 0.42), (0.71, 0.29)][usize::from(self.0 % 4)];
        seen_by(owner == viewer, [GOAL, top, BACK, height])
    }

    pub fn goal_area(owner: Seat, viewer: Seat) -> Area {
        seen_by(owner == viewer, [0.0, 0.35, GOAL, 0.3])
    }

    /// Whose back zone this is; nobody's for midfield.
    pub fn owner(self) -> Option<Seat> {
        match self.0 {
            0..3 => Some(Seat::A),
            3 => None,
            _ => Some(Seat::B),
        }
    }

    #[inline]
    pub fn touching(self) -> &'static [Self] {
        match self.0 {
            0 | 2 => &[Self(1), Self(3)],
            1 => &[Self(0), Self(2), Self(3)],
            3 => &[Self(0), Self(1), Self(2), Self(4), Self(5), Self(6)],
            5 => &[Self(3), Self(4), Self(6)],
            _ => &[Self(3), Self(5)],
        }
    }

    /// The zones at most so many steps away, in order; midfield makes two steps reach them all.
    #[inline]
    pub fn reach(self, steps: u8) -> &'static [Self] {
        match (steps, self.0) {
            (0, at) => &Self::ALL[usize::from(at)..][..1],
            (2.., _) | (_, 3) => &Self::ALL,
            (_, 0) => &[Self(0), Self(1), Self(3)],
            (_, 1) => &[Self(0), Self(1), Self(2), Self(3)],
            (_, 2) => &[Self(1), Self(2), Self(3)],
            (_, 4) => &[Self(3), Self(4), Self(5)],
            (_, 5) => &[Self(3), Self(4), Self(5), Self(6)],
            _ => &[Self(3), Self(5), Self(6)],
        }
    }
}

impl NotationWord for PitchZone {
    fn write(&self) -> String {
        self.0.write()
    }

    fn read(word: &str) -> Option<Self> {
        Self::ALL.get(usize::from(u8::read(word)?)).copied()
    }
}

/// Where a saved line-up can put a footballer. The first four follow [`Zone::own`].
pub const PLACES: [&str; 5] = ["left", "centre", "right", "midfield", "goal"];
