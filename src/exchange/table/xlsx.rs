//! The worksheets of an xlsx workbook, as rows of text.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::{SheetRow, too_many_columns};
use crate::model::{Error, Result, bail, currency_code, error, limits};

fn unreadable(cause: impl std::fmt::Display) -> Error {
    error!("import.bad-xlsx", cause = cause.to_string())
}

/// Unpacks everything into nothing first, since the sizes that a zip declares may be lies.
fn check_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = limits::UNPACKED_BYTES;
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

#[derive(Default)]
pub struct Worksheet {
    pub lines: Vec<SheetRow>,
    /// See [`super::Sheet::money`].
    pub money: HashMap<(usize, usize), String>,
}

/// A number format that has a currency, or the two decimals of a price.
struct MoneyFormat {
    currency: Option<&'static str>,
}

impl MoneyFormat {
    /// Reads a code such as `#,##0.00 [$€-407]` or `"¥"#,##0`.
    fn read(code: &str) -> Option<Self> {
        let positive = code.split(';').next()?.replace("[$", "[");
        let mut words = positive.split(|c: char| "#0,.[]\"\\_*()-? ".contains(c));
        let currency = words.find_map(currency_code);
        let has_cents =
            positive.contains("0.00") && !positive.contains("0.000") && !positive.contains('%');
        (currency.is_some() || has_cents).then_some(Self { currency })
    }

    fn show(&self, amount: f64) -> String {
        // A spreadsheet rounds halves up, where `format!` would round them to even.
        let rounded = (amount * 100.0).round() / 100.0;
        format!("{rounded:.2}{}", self.currency.unwrap_or_default())
    }
}

pub struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        check_size(bytes)?;
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(unreadable)
    }

    /// The names of its worksheets, the visible ones first, and how many those are.
    pub fn worksheets(&self) -> (Vec<String>, usize) {
        let all = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let (visible, hidden): (Vec<_>, Vec<_>) =
            all.partition(|sheet| sheet.visible == SheetVisible::Visible);
        (visible.iter().chain(&hidden).map(|sheet| sheet.name.clone()).collect(), visible.len())
    }

    /// The day from which its dates are counted, as a count from the usual one.
    pub fn first_day(&self) -> u32 {
        if self.0.has_1904_epoch() { 1462 } else { 0 }
    }

    pub fn worksheet(&mut self, sheet: &str) -> Result<Worksheet> {
        let mut cells = self.0.worksheet_cells_reader(sheet).map_err(unreadable)?;
        let mut lines = Vec::<SheetRow>::new();
        let mut money = HashMap::new();
        let format_of =
            |style: &Style| MoneyFormat::read(&style.number_format.as_ref()?.format_code);
        let formats: Vec<_> = cells.styles().iter().map(format_of).collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let text = as_shown(cell.get_value());
            let number = cell.get_position().0 as usize + 1;
            let column = cell.get_position().1 as usize;
            if text.is_empty() {
                continue;
            } else if column >= limits::COLUMNS {
                return Err(too_many_columns().on_line(number));
            } else if lines.last().is_none_or(|line| line.number != number) {
                lines.push(SheetRow { number, cells: csv::StringRecord::new() });
            }
            if let DataRef::Float(amount) = cell.get_value()
                && let Some(Some(format)) = formats.get(style)
            {
                money.insert((number, column), format.show(*amount));
            }
            if let Some(line) = lines.last_mut() {
                line.cells.extend(std::iter::repeat_n("", column.saturating_sub(line.cells.len())));
                line.cells.push_field(&text);
            }
        }
        Ok(Worksheet { lines, money })
    }
}

fn as_shown(value: &DataRef) -> String {
    /// The count of days at the end of the year 9999.
    const LAST_DAY: f64 = 2_958_465.0;
    match value {
        DataRef::DateTime(date)
            if date.is_datetime() && (1.0..LAST_DAY).contains(&date.as_f64()) =>
        {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::DateTime(time) => time.as_f64().to_string(),
        DataRef::DateTimeIso(date) => date.clone(),
        // A spreadsheet shows fifteen digits; any further ones are the noise of binary fractions.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(yes) => yes.to_string(),
        DataRef::Error(error) => error.to_string(),
        value => value.as_string().unwrap_or_default(),
    }
}
