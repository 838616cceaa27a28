//! Places in rows and columns, for games in which it matters where a card lies.

use crate::referee::{Seat, Spot};

/// A place's position among all those of a [`Grid`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlaceId(pub usize);

impl PlaceId {
    pub fn spot(self) -> Spot {
        Spot::Zone(self.0 as u8)
    }
}

/// Rows and columns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GridPlace {
    /// Nobody, in a shared grid.
    pub owner: Option<Seat>,
    pub row: usize,
    pub column: usize,
}

/// It has no places in a game that declares none.
#[derive(Debug, Default)]
pub struct Grid {
    /// Their names. A player's own run from the middle of the table outwards, and shared ones from
    /// the first player's side.
    pub rows: Vec<String>,
    pub columns: usize,
    pub is_shared: bool,
}

impl Grid {
    pub const MOST_ROWS: usize = 6;
    pub const MOST_COLUMNS: usize = 10;

    fn places_of_one_side(&self) -> usize {
        self.rows.len() * self.columns
    }

    pub fn places(&self) -> impl Iterator<Item = PlaceId> + use<> {
        (0..self.places_of_one_side() * if self.is_shared { 1 } else { 2 }).map(PlaceId)
    }

    /// The place must be one of [`Self::places`].
    pub fn locate(&self, PlaceId(at): PlaceId) -> GridPlace {
        GridPlace {
            owner: (!self.is_shared).then(|| Seat::BOTH[at / self.places_of_one_side()]),
            row: at / self.columns % self.rows.len(),
            column: at % self.columns,
        }
    }

    /// By a row and a column that count from 1, as authors write them.
    pub fn find(&self, owner: Seat, row: i64, column: i64) -> Option<PlaceId> {
        let within = |number: i64, count: usize| {
            usize::try_from(number).ok()?.checked_sub(1).filter(|&at| at < count)
        };
        let side = if self.is_shared { 0 } else { owner as usize * self.places_of_one_side() };
        Some(PlaceId(
            side + within(row, self.rows.len())? * self.columns + within(column, self.columns)?,
        ))
    }

    /// By a name such as `r1c2`.
    pub fn named(&self, owner: Seat, name: &str) -> Option<PlaceId> {
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        self.find(owner, row.parse().ok()?, column.parse().ok()?)
    }

    /// Those of the same grid that share an edge with it and, if asked, those that share a corner.
    pub fn neighbours(&self, place: PlaceId, with_corners: bool) -> impl Iterator<Item = PlaceId> {
        let from = self.locate(place);
        self.places().filter(move |&other| {
            let to = self.locate(other);
            let apart = [from.row.abs_diff(to.row), from.column.abs_diff(to.column)];
            to.owner == from.owner
                && (matches!(apart, [0, 1] | [1, 0]) || with_corners && apart == [1, 1])
        })
    }
}
