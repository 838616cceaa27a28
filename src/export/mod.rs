//! Writing the library's contents to files. `exchange` knows the formats; this knows what may be replaced.

mod decks;
mod destination;
mod lists;
mod pack;
mod tables;

pub use decks::DeckExport;
pub use destination::Destination;
pub use pack::PackDecks;
pub use tables::TableFormat;

use crate::library::Library;

#[derive(Clone, Copy)]
pub struct Exports<'a> {
    library: &'a Library,
}

impl<'a> Exports<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library }
    }
}
