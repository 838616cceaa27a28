//! Writing the library's contents to files. `exchange` knows the formats; this knows what may be replaced.

mod destination;
mod documents;
mod pack;

pub use destination::Destination;
pub use documents::{DeckExport, TableFormat};
pub use pack::PackDecks;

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
