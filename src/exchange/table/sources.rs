//! Tables that are not plain text: a workbook's sheets, and JSON.

use std::collections::HashMap;

use csv::StringRecord;

use super::xlsx::{Workbook, Worksheet};
use super::{Sheet, SheetRow, heading_row, too_many_columns};
use crate::exchange::meanings::{Meaning, NAME, meanings};
use crate::exchange::{Hints, Notes, Source, json};
use crate::model::{Result, bail, limits};

/// How like a table of cards a worksheet is, as against a cover page or notes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SheetScore {
    Empty,
    Text,
    /// It has names under a heading.
    List,
    /// And other columns too.
    Table,
}

fn likeness(lines: &[SheetRow], known: &[Meaning], hints: &Hints) -> SheetScore {
    let Some((at, (_, width))) = heading_row(lines, known, hints) else { return SheetScore::Empty };
    let meanings = meanings(lines[at].cells.iter(), known, hints);
    let names_cards = meanings.iter().any(|meaning| ["name", "number"].contains(&meaning.as_str()));
    match width {
        _ if !names_cards || at + 1 == lines.len() => SheetScore::Text,
        ..2 => SheetScore::List,
        _ => SheetScore::Table,
    }
}

/// The worksheet that was asked for, or else the first visible one that has a table.
pub(super) fn worksheet(
    source: &Source,
    known: &[Meaning],
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Sheet> {
    let mut workbook = Workbook::open(&source.bytes)?;
    let (mut names, visible) = workbook.worksheets();
    let tried = hints.wanted_part(&names)?.map_or(0..visible, |at| at..at + 1);
    let mut best = (SheetScore::Empty, 0, Worksheet::default());
    for at in tried {
        let sheet = workbook.worksheet(&names[at])?;
        let likeness = likeness(&sheet.lines, known, hints);
        if likeness > best.0 {
            best = (likeness, at, sheet);
        }
        if likeness == SheetScore::Table {
            break;
        }
    }
    let (_, read, Worksheet { lines, money }) = best;
    let mut table = Sheet::of_lines(lines, known, hints)?;
    // A workbook's cells cannot slip into other columns, so those beyond the headings merely lack one.
    let width =
        table.lines.iter().map(|line| line.cells.len()).fold(table.headings.len(), usize::max);
    table.headings.resize(width, String::new());
    table.meanings.resize(width, String::new());
    names.truncate(visible.max(read + 1));
    notes.took_part(&source.name, names, read, hints);
    Ok(Sheet { first_day: workbook.first_day(), money, ..table })
}

/// A line for each record. JSON need not have lines, so the records are numbered instead.
pub(super) fn json_records(
    source: &Source,
    known: &[Meaning],
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Sheet> {
    let mut records = json::records(&json::parse(source, hints, notes)?);
    let mut headings = Vec::<String>::new();
    for record in &mut records {
        if let Some(key) = record.key.take().filter(|_| record.find(NAME.1).is_none()) {
            record.cells.insert(0, (NAME.0.into(), key));
        }
        for (key, _) in &record.cells {
            if headings.len() > limits::COLUMNS {
                return Err(too_many_columns());
            } else if !headings.contains(key) {
                headings.push(key.clone());
            }
        }
    }
    if headings.is_empty() {
        bail!("import.no-records");
    }
    json::require_values(headings.len() * records.len())?;
    let line = |(record, number): (json::JsonRecord, usize)| {
        let under = |heading: &String| record.cells.iter().find(|cell| cell.0 == *heading);
        let cells = headings.iter().map(|heading| under(heading).map_or("", |cell| &cell.1));
        SheetRow { number, cells: cells.collect::<StringRecord>() }
    };
    let lines = records.into_iter().zip(1..).map(line).collect();
    let meanings = meanings(headings.iter().map(String::as_str), known, hints);
    Ok(Sheet { headings, meanings, lines, first_day: 0, money: HashMap::new() })
}
