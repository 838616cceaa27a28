//! Tables out, as CSV or as a workbook. Every cell stays text, but for counts and prices.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{needs_guard, records};
use crate::model::{Result, error};

/// The headings of the columns that a workbook holds as numbers, so that they can be added up.
const NUMERIC: [&str; 3] = ["quantity", "owned", "price"];

pub fn write<Row: IntoIterator<Item: AsRef<str>>>(
    headings: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let guard = |cell: &str| if needs_guard(cell) { format!("'{cell}") } else { cell.to_owned() };
    // Writing to memory cannot fail.
    writer.write_record(headings).ok();
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| guard(cell.as_ref()))).ok();
    }
    writer.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}

/// What [`write`] gave, as an xlsx file.
pub fn as_workbook(csv: &str) -> Result<Vec<u8>> {
    workbook(csv).map_err(|cause| error!("export.xlsx-failed", cause = cause.to_string()))
}

fn workbook(csv: &str) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let mut lines = records(csv, b',', true);
    let headings = lines.next().map(|line| line.cells).unwrap_or_default();
    let bold = Format::new().set_bold();
    // Or a card number that is typed in, such as 007 or 1-2, would turn into a number or a date.
    let text = Format::new().set_num_format("@");
    for (heading, column) in headings.iter().zip(0..) {
        sheet.write_string_with_format(0, column, heading, &bold)?;
        if heading == "number" {
            sheet.set_column_format(column, &text)?;
        }
    }
    for (line, row) in lines.zip(1..) {
        for ((cell, heading), column) in line.cells.iter().zip(&headings).zip(0..) {
            // A workbook's text is never a formula, so only an apostrophe still needs its guard.
            let cell = cell
                .strip_prefix('\'')
                .filter(|rest| needs_guard(rest) && !rest.starts_with('\''))
                .unwrap_or(cell);
            match cell.parse::<f64>() {
                Ok(number) if number.is_finite() && NUMERIC.contains(&heading) => {
                    sheet.write_number(row, column, number)?
                }
                _ => sheet.write_string(row, column, cell)?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(400).autofit();
    workbook.save_to_buffer()
}
