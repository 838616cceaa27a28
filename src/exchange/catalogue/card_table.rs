//! Cards as a table, one printing a row.

use std::path::Path;

use super::Imported;
use crate::exchange::files::Folder;
use crate::exchange::meanings::{self, Meaning};
use crate::exchange::table::{self, Line, Table};
use crate::exchange::{Hints, Notes, Source};
use crate::model::{Card, Catalogue, Face, Game, Result, Row, fold, msg};

pub(super) const MEANINGS: [Meaning; 6] = [
    meanings::NAME,
    meanings::SET,
    meanings::NUMBER,
    meanings::SOURCE_ID,
    ("image", &["image", "front", "scan", "画像"]),
    ("image_back", &["imageback"]),
];

/// Reads more cards for a game. Columns that it has no field for become new fields.
pub fn read_cards(
    source: &Source,
    game: &Game,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Imported> {
    let mut imported = Imported::new(game.clone());
    read(source, &mut imported, hints, notes)?;
    super::infer::field_kinds(&mut imported, Some(game));
    Ok(imported)
}

pub(super) fn read(
    source: &Source,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let mut table = Table::read(source, &MEANINGS, hints, None, notes)?;
    add_cards(source, &mut table, into, hints, notes)?;
    // Pictures are looked up among the files beside the table, so a cell cannot lead anywhere else.
    let columns = [(Face::Front, table.column("image")), (Face::Back, table.column("image_back"))];
    if columns.iter().any(|(_, column)| column.is_some())
        && let Ok(path) = std::path::absolute(Path::new(&source.name))
    {
        let (folder, first) =
            (Folder::list(path.parent().unwrap_or(&path), 2), into.cards.len() - table.lines.len());
        let mut missing = Vec::new();
        for (line, card) in table.lines.iter().zip(first..) {
            for (face, column) in columns {
                match (line.cell(column), folder.file(line.cell(column))) {
                    ("", _) => {}
                    (_, Some(path)) => into.scans.push((card, face, path.to_owned())),
                    (name, None) => missing.push((line.number, name)),
                }
            }
        }
        if let Some(&(line, name)) = missing.first() {
            notes.problem(source, line, msg!("import.no-pictures", n = missing.len(), name = name));
        }
    }
    Ok(())
}

/// Adds a card for each line that names one, and drops the other lines from the table.
pub(super) fn add_cards(
    source: &Source,
    table: &mut Table,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    for at in 0..table.headings.len() {
        let (heading, meaning) = (&table.headings[at], &table.meanings[at]);
        let ignored =
            meaning.is_empty() && hints.columns.iter().any(|(told, _)| fold(told) == fold(heading));
        if !ignored
            && table.column("name").is_some()
            && !MEANINGS.iter().any(|known| known.0 == meaning)
        {
            let name = if meaning.is_empty() { heading } else { meaning };
            let field = into.field(name).filter(|id| !table.meanings[..at].contains(id));
            table.meanings[at] = field
                .or_else(|| into.field(&format!("{name} {}", at + 1)).filter(|_| !name.is_empty()))
                .unwrap_or_default();
        }
    }
    notes.columns = table.mapping();
    let name = table.column("name").ok_or_else(|| source.fail(table.lacks_names()))?;
    let columns: Vec<_> = table
        .meanings
        .iter()
        .enumerate()
        .filter(|(_, meaning)| !matches!(meaning.as_str(), "" | "image" | "image_back"))
        .collect();
    into.cards.reserve(table.lines.len());
    table.lines.retain(|line: &Line| {
        if line.cell(Some(name)).is_empty() {
            notes.problem(source, line.number, msg!("import.no-name"));
            return false;
        }
        let mut card = Card::default();
        for &(at, field) in columns.iter() {
            card.set_field(field, line.cell(Some(at)));
        }
        into.game.tidy(&mut card);
        if let Some(oddity) = into.game.oddity(&card) {
            notes.problem(source, line.number, oddity);
        }
        into.cards.push(card);
        true
    });
    table::require_row_limit(into.cards.len())
}

/// The rows as CSV; with none, an empty template. `images` gives a row's front and back file names.
pub fn write_cards(
    cards: &Catalogue,
    rows: &[Row],
    images: Option<&dyn Fn(Row) -> [String; 2]>,
) -> String {
    let has_ids = rows.iter().any(|&row| !cards.source_id(row).is_empty());
    let mut headings: Vec<_> =
        cards.columns().map(|column| cards.field(column).id.as_str()).collect();
    headings.extend(
        has_ids
            .then_some("source_id")
            .into_iter()
            .chain(images.into_iter().flat_map(|_| ["image", "image_back"])),
    );
    let cells = |&row: &Row| {
        let values = cards
            .columns()
            .map(move |column| cards.stored(row, column))
            .chain(has_ids.then(|| cards.source_id(row)));
        values.map(str::to_owned).chain(images.into_iter().flat_map(move |images| images(row)))
    };
    table::write(&headings, rows.iter().map(cells))
}
