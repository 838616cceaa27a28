//! Sorting results by a field.

use crate::model::{Catalogue, Column, Row, SortKey};

/// Each printing's place when the catalogue is sorted by one field. Working that out once leaves
/// only numbers to compare at each keystroke.
#[derive(Debug)]
pub struct SortOrder(Vec<u32>);

impl SortOrder {
    pub fn by(cards: &Catalogue, column: Column, descending: bool) -> Self {
        let mut keyed: Vec<_> =
            cards.rows().map(|row| (cards.sort_key(row, column), row)).collect();
        let compare = if descending { SortKey::cmp_descending } else { SortKey::cmp };
        keyed.sort_by(|a, b| compare(&a.0, &b.0));
        let mut places = vec![0; cards.len()];
        for (equals, place) in keyed.chunk_by(|a, b| a.0 == b.0).zip(0..) {
            for (_, row) in equals {
                places[row.index()] = place;
            }
        }
        Self(places)
    }

    /// Rows that are equal in the field keep their order.
    pub fn sort(&self, rows: &mut [Row]) {
        rows.sort_by_key(|row| self.0[row.index()]);
    }
}
