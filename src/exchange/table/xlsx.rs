//! The rows of an xlsx workbook's first sheet that has any.

use std::io::{Cursor, Read};

use calamine::{DataRef, DataType, Reader, Xlsx};

use super::{Line, too_many_columns};
use crate::model::{Error, Result, bail, error, limits};

fn unreadable(cause: impl std::fmt::Display) -> Error {
    error!("import.bad-xlsx", cause = cause.to_string())
}

/// Unpacks everything into nothing first, since the sizes that a zip declares may be lies.
fn check_size(bytes: &[u8]) -> Result<()> {
    let (mut archive, mut room) =
        (zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, limits::UNPACKED_BYTES);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = if part.size() > room {
            part.size()
        } else {
            std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(unreadable)?
        };
        let Some(left) = room.checked_sub(size) else {
            bail!("import.unpacks-too-large", limit = limits::UNPACKED_BYTES >> 20);
        };
        room = left;
    }
    Ok(())
}

/// The rows, and the names of any further sheets, which are not read.
pub fn read(bytes: &[u8]) -> Result<(Vec<Line>, Vec<String>)> {
    check_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut lines) = (workbook.sheet_names().into_iter(), Vec::<Line>::new());
    while lines.is_empty()
        && let Some(sheet) = sheets.next()
    {
        let mut cells = workbook.worksheet_cells_reader(&sheet).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let text = match cell.get_value() {
                DataRef::DateTime(date) => (date.as_f64().floor() as i64).to_string(),
                DataRef::DateTimeIso(date) => date.clone(),
                DataRef::Bool(yes) => yes.to_string(),
                value => value.as_string().unwrap_or_default(),
            };
            let (number, column) =
                (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            if text.is_empty() {
                continue;
            } else if column >= limits::COLUMNS {
                return Err(too_many_columns().on_line(number));
            } else if lines.last().is_none_or(|line| line.number != number) {
                lines.push(Line { number, cells: csv::StringRecord::new() });
            }
            if let Some(line) = lines.last_mut() {
                line.cells.extend(std::iter::repeat_n("", column.saturating_sub(line.cells.len())));
                line.cells.push_field(&text);
            }
        }
    }
    Ok((lines, sheets.collect()))
}
