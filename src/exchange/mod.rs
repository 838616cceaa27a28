//! Other programs' files, in and out. `docs/formats.md` is the reference.
//!
//! Nothing in a file is ever run or fetched, and no path in one is followed out of its folder.

pub mod catalogue;
pub mod collection;

pub mod deck;
mod files;
mod meanings;
mod picture;
pub mod print;
mod source;
pub mod table;
#[cfg(test)]
mod tests;

mod xml;

pub use files::{file_name, files_in, write_atomically};
pub use picture::{decode_picture, encode_thumbnail, is_picture, read_picture};
pub use source::Source;

use crate::model::{Catalogue, DateOrder, Problem, Text, closest, msg};

/// What the user says about a file, where guessing is not enough.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    pub encoding: Option<String>,
    /// Column headings with what each holds; an empty meaning ignores the column.
    pub columns: Vec<(String, String)>,
    pub dates: Option<DateOrder>,
    pub dialect: deck::Dialect,
}

/// A line whose card is not in the catalogue. It is kept all the same.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Unresolved {
    pub line: usize,
    pub text: String,
    pub suggestions: Vec<String>,
}

impl Unresolved {
    pub fn explain(&self) -> Text {
        let hint = closest(&self.text, self.suggestions.iter().map(String::as_str));
        msg!("import.unresolved", line = self.line, card = &self.text, hint = hint)
    }
}

/// What a reader made of a file, for the preview.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    pub encoding: Option<&'static str>,
    /// Each column's heading and meaning.
    pub columns: Vec<(String, String)>,
    pub unresolved: Vec<Unresolved>,
    pub problems: Vec<Problem>,
}

impl Notes {
    /// Each suggestion scans the catalogue, so a long list gets them only for its first lines.
    const SUGGESTION_WORK: usize = 30_000_000;

    fn problem(&mut self, source: &Source, line: impl Into<Option<usize>>, message: Text) {
        self.problems.push(Problem::new(&source.name, line, message));
    }

    fn unknown_card(&mut self, line: usize, name: &str, cards: &Catalogue) {
        let affordable = self.unresolved.len() * cards.len() < Self::SUGGESTION_WORK;
        self.unresolved.push(Unresolved {
            line,
            text: name.to_owned(),
            suggestions: if affordable { cards.suggestions(name) } else { Vec::new() },
        });
    }
}
