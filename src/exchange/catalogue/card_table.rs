//! Cards as a table, one printing a row.

use std::path::Path;

use super::{Imported, links};
use crate::exchange::meanings::{self, Meaning};
use crate::exchange::table::{self, Sheet};
use crate::exchange::{Folder, Hints, Notes, Source};
use crate::model::{Card, Catalogue, Face, Game, Result, Row, fold, msg, web_link};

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
    read(source, None, &mut imported, hints, notes)?;
    super::infer::complete_cards(&mut imported, Some(game), notes);
    Ok(imported)
}

/// `folder` is the download that the table is part of, if it is.
pub(super) fn read(
    source: &Source,
    folder: Option<&Folder>,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let table = Sheet::read(source, &MEANINGS, hints, None, notes)?;
    into.has_typed_numbers |= source.is_workbook() || source.is_json();
    let pictures = add_cards(source, table, into, hints, notes)?;
    if pictures.is_empty() {
        return Ok(());
    }
    // Pictures are looked up among the files around the table, so a cell cannot lead anywhere else.
    let beside = Path::new(&source.name).with_file_name("");
    let mut missing = Vec::new();
    let listed;
    let (folder, beside) = match folder {
        Some(folder) => (folder, beside.to_string_lossy()),
        None => {
            listed = Folder::around(Path::new(&source.name));
            (&listed, "".into())
        }
    };
    let link_to = |name: &str| links::beside(hints.downloaded_from.as_ref()?, name);
    for picture in pictures {
        match folder.file(&format!("{beside}{}", picture.name)) {
            Some(file) => into.scans.push((picture.card, picture.face, file.clone())),
            None => match link_to(&format!("{beside}{}", picture.name)) {
                Some(link) => into.links.push((picture.card, picture.face, link)),
                None => missing.push(picture),
            },
        }
    }
    if let Some(NamedPicture { line, name, .. }) = missing.first() {
        notes.problem(source, *line, msg!("import.no-pictures", n = missing.len(), name = name));
    }
    Ok(())
}

/// A file that a line of the table names.
pub(super) struct NamedPicture {
    line: usize,
    /// The position of the line's card.
    card: usize,
    face: Face,
    name: String,
}

/// Adds a card for each line that names one. The lines are used up, so that their memory serves the cards.
pub(super) fn add_cards(
    source: &Source,
    mut table: Sheet,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Vec<NamedPicture>> {
    for at in 0..table.headings.len() {
        let heading = &table.headings[at];
        let meaning = &table.meanings[at];
        let ignored =
            meaning.is_empty() && hints.columns.iter().any(|(told, _)| fold(told) == fold(heading));
        let name = if meaning.is_empty() { heading } else { meaning };
        if !ignored
            && !name.is_empty()
            && table.column("name").is_some()
            && !MEANINGS.iter().any(|known| known.0 == meaning)
        {
            let field = into.field(name).filter(|id| !table.meanings[..at].contains(id));
            table.meanings[at] =
                field.or_else(|| into.field(&format!("{name} {}", at + 1))).unwrap_or_default();
        }
    }
    notes.columns = table.mapping();
    table.report_unheaded_columns(source, notes);
    let name = table.column("name").ok_or_else(|| source.fail(table.lacks_names()))?;
    let columns: Vec<_> = table
        .meanings
        .iter()
        .enumerate()
        .filter(|(_, meaning)| !matches!(meaning.as_str(), "" | "image" | "image_back"))
        .collect();
    into.cards.reserve(table.lines.len());
    let faces = [(Face::Front, table.column("image")), (Face::Back, table.column("image_back"))];
    let mut pictures = Vec::new();
    for line in table.lines {
        if line.cell(Some(name)).is_empty() {
            notes.problem(source, line.number, msg!("import.no-name"));
            continue;
        }
        for (face, column) in faces.into_iter().filter(|&(_, column)| !line.cell(column).is_empty())
        {
            if web_link(line.cell(column)).is_some() {
                into.link_next_card(face, line.cell(column));
                continue;
            }
            pictures.push(NamedPicture {
                line: line.number,
                card: into.cards.len(),
                face,
                name: line.cell(column).into(),
            });
        }
        let mut card = Card::default();
        for &(at, field) in &columns {
            let is_unknown = line.has_failed(at) && into.game.field(field).is_some();
            card.set_field(field, if is_unknown { "?" } else { line.cell(Some(at)) });
        }
        into.add_card(&source.name, line.number, card);
    }
    table::require_row_limit(into.cards.len()).map(|()| pictures)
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
