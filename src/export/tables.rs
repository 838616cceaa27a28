//! The collection and the catalogue as tables.

use std::path::Path;

use super::{Destination, Exports};
use crate::exchange::catalogue::write_cards;
use crate::exchange::{collection, endings, table};
use crate::model::{GameId, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    Xlsx,
}

impl TableFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }

    /// The format that a file's name chooses.
    pub fn by_ending(path: &Path) -> Result<Self> {
        endings::choose(path, &[Self::Csv, Self::Xlsx], Self::extension)
    }
}

impl Exports<'_> {
    /// Writes a table that is given as CSV, in that format or as a workbook.
    pub fn write_table(&self, to: &Destination, format: TableFormat, csv: &str) -> Result<()> {
        match format {
            TableFormat::Xlsx => self.write_file(to, "xlsx", &table::as_workbook(csv)?),
            TableFormat::Csv => self.write_file(to, "csv", csv.as_bytes()),
        }
    }

    pub fn collection_csv(&self, game: &GameId) -> Result<String> {
        Ok(collection::write(
            &self.library.collection().holdings(game, "")?,
            &*self.library.catalogue(game)?,
        ))
    }

    /// The catalogue or, as a template, only its headings.
    pub fn catalogue_csv(&self, game: &GameId, template: bool) -> Result<String> {
        let cards = self.library.catalogue(game)?;
        Ok(write_cards(&cards, &cards.rows().filter(|_| !template).collect::<Vec<_>>(), None))
    }
}
