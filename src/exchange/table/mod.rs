//! Tables as people save them: any separator, titles above the heading, empty rows, xlsx, JSON.

mod sources;
mod write;
mod xlsx;

use std::collections::HashMap;

use csv::StringRecord;
pub use write::{as_workbook, write};

use super::meanings::{CODE, Meaning, heading_key, meanings};
use super::{Hints, Notes, Source};
use crate::model::{
    CardRef, Catalogue, Error, ErrorKind, Result, Row, Text, error, fold, limits, msg,
};

const SEPARATORS: [u8; 4] = [b'|', b';', b'\t', b','];
/// How far down the heading row may be.
const HEADING_WITHIN: usize = 30;
/// What a spreadsheet shows where a formula failed.
const FAILURES: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

#[derive(Debug, Clone)]
pub struct SheetRow {
    pub number: usize,
    pub cells: StringRecord,
}

impl SheetRow {
    /// A cell, trimmed, without the apostrophe that kept it from being taken for a formula.
    /// One whose formula failed is empty.
    pub fn cell(&self, column: Option<usize>) -> &str {
        let column = column.filter(|&column| !self.has_failed(column));
        let cell = column.and_then(|column| self.cells.get(column)).unwrap_or_default().trim();
        cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
    }

    pub fn has_failed(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| cell.starts_with('#') && FAILURES.contains(&cell))
    }

    /// The word "Total", if the line has nothing besides but numbers.
    fn total_label(&self) -> Option<&str> {
        let cells = || self.cells.iter().map(str::trim);
        let mut words = cells()
            .filter(|cell| cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric));
        let word = words.next().filter(|_| words.next().is_none())?;
        let is_label = matches!(
            heading_key(word).as_str(),
            "total" | "totals" | "grandtotal" | "sum" | "合計" | "総計"
        );
        (is_label && cells().any(|cell| cell.contains(char::is_numeric))).then_some(word)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

#[derive(Debug)]
pub struct Sheet {
    pub headings: Vec<String>,
    /// What each column holds; empty where that is not known.
    pub meanings: Vec<String>,
    pub lines: Vec<SheetRow>,
    /// What to add to a date that is a bare count of days, for it to count from 1900.
    pub first_day: u32,
    /// A workbook's cells that are formatted as money, as they are shown, by line number and column.
    pub money: HashMap<(usize, usize), String>,
}

pub(super) fn too_many_columns() -> Error {
    error!("import.too-many-columns", limit = limits::COLUMNS)
}

pub(super) fn require_row_limit(rows: usize) -> Result<()> {
    match rows {
        ..=limits::ROWS => Ok(()),
        _ => Err(error!("import.too-many-rows", limit = limits::ROWS)),
    }
}

impl Sheet {
    pub fn read(
        source: &Source,
        known: &[Meaning],
        hints: &Hints,
        cards: Option<&Catalogue>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let table = if source.is_workbook() {
            sources::worksheet(source, known, hints, notes)
        } else if source.is_json() {
            sources::json_records(source, known, hints, notes)
        } else {
            let lines = split(&source.text(hints, notes)?, known, hints);
            lines.and_then(|lines| Self::of_lines(lines, known, hints))
        };
        let mut table = table.map_err(|error| source.fail(error))?;
        table.drop_total(source, cards, notes);
        let width = table.headings.len();
        table.lines.retain(|line| {
            let fits = line.cells.iter().skip(width).all(|cell| cell.trim().is_empty());
            if !fits {
                notes.problem(
                    source,
                    line.number,
                    msg!("import.too-many-cells", cells = line.cells.len(), width = width),
                );
            }
            for (at, heading) in
                table.headings.iter().enumerate().filter(|(at, _)| line.has_failed(*at))
            {
                notes.problem(
                    source,
                    line.number,
                    msg!("import.failed-formula", column = heading, value = &line.cells[at]),
                );
            }
            fits
        });
        Ok(table)
    }

    pub(super) fn of_lines(
        mut lines: Vec<SheetRow>,
        known: &[Meaning],
        hints: &Hints,
    ) -> Result<Self> {
        require_row_limit(lines.len().saturating_sub(1))?;
        lines.retain(|line| !line.is_blank());
        let at = heading_row(&lines, known, hints).map_or(0, |(at, _)| at);
        lines.drain(..at);
        Self::under_first_line(lines, known, hints)
    }

    pub(super) fn under_first_line(
        mut lines: Vec<SheetRow>,
        known: &[Meaning],
        hints: &Hints,
    ) -> Result<Self> {
        let first = lines.first().ok_or_else(|| error!("import.empty"))?;
        let mut headings: Vec<_> = first.cells.iter().map(|cell| cell.trim().to_owned()).collect();
        let is_unused = |at: usize| lines.iter().all(|line| line.cell(Some(at)).is_empty());
        while headings.last().is_some_and(String::is_empty)
            && (headings.len() > limits::COLUMNS || is_unused(headings.len() - 1))
        {
            headings.pop();
        }
        if headings.len() > limits::COLUMNS {
            return Err(too_many_columns());
        }
        if let Some((heading, _)) = hints
            .columns
            .iter()
            .find(|(wanted, _)| !headings.iter().any(|heading| fold(heading) == fold(wanted)))
        {
            return Err(error!(
                "import.no-such-column",
                column = heading,
                headings = Text::list(&headings)
            ));
        }
        // Printed and pasted-together tables repeat their headings.
        let heading_line = lines.drain(..1).next().map(|line| line.cells);
        lines.retain(|line| Some(&line.cells) != heading_line.as_ref());
        Ok(Self {
            meanings: meanings(headings.iter().map(String::as_str), known, hints),
            headings,
            lines,
            first_day: 0,
            money: HashMap::new(),
        })
    }

    pub(super) fn drop_total(
        &mut self,
        source: &Source,
        cards: Option<&Catalogue>,
        notes: &mut Notes,
    ) {
        let is_card = |word: &str| cards.is_some_and(|cards| !cards.named(word).is_empty());
        if let [_, .., last] = &self.lines[..]
            && last.total_label().is_some_and(|word| !is_card(word))
        {
            notes.problem(source, last.number, msg!("import.total-row"));
            self.lines.pop();
        }
    }

    pub fn column(&self, meaning: &str) -> Option<usize> {
        self.meanings.iter().position(|known| known == meaning)
    }

    /// The card that a line names.
    pub fn card(&self, line: &SheetRow) -> CardRef {
        let cell = |meaning| line.cell(self.column(meaning)).to_owned();
        CardRef {
            name: cell("name"),
            set: cell("set"),
            number: cell("number"),
            link: None,
            source_id: cell("source_id"),
        }
    }

    /// The card that a line names, going by its code where that agrees with the rest.
    pub fn card_among(&self, line: &SheetRow, cards: &Catalogue) -> CardRef {
        let card = self.card(line);
        if card.names_a_printing() {
            return card;
        }
        let code = line.cell(self.column(CODE.0));
        let is_named = |row: &Row| card.name.is_empty() || cards.named(&card.name).contains(row);
        let by_id = || {
            cards
                .with_source_id(&CardRef { source_id: code.into(), ..card.clone() }, &[])
                .filter(|_| card.name.is_empty())
        };
        match cards.with_code(code).or_else(by_id).filter(is_named) {
            Some(row) => cards.reference(row),
            None if card.name.is_empty() => CardRef::named(code),
            None => card,
        }
    }

    /// Whether it has names, numbers, or codes of which some are known.
    pub fn names_cards(&self, cards: &Catalogue) -> bool {
        self.column("name").or(self.column("number")).is_some()
            || self.lines.iter().any(|line| cards.resolve(&self.card_among(line, cards)).is_some())
    }

    /// Whether a column holds 1, 2, 3… or 0, 1, 2…
    fn counts_rows(&self, column: usize) -> bool {
        let counts_from = |first: usize| {
            self.lines
                .iter()
                .zip(first..)
                .all(|(line, n)| line.cell(Some(column)).trim_end_matches('.').parse() == Ok(n))
        };
        counts_from(0) || counts_from(1)
    }

    /// A column headed `#` or `No.` often numbers the rows, and not the cards. It is then left unused.
    pub fn pass_over_row_numbers(&mut self, cards: &Catalogue, hints: &Hints) {
        let Some(numbers) = self.column("number") else {
            return;
        };
        let Some(names) = self.column("name") else {
            return;
        };
        let heading = &self.headings[numbers];
        if !["#", "no", "num", "番号"].contains(&heading_key(heading).as_str())
            || hints.columns.iter().any(|(told, _)| fold(told) == fold(heading))
        {
            return;
        }
        let mut agreeing = 0;
        let mut differing = 0;
        for line in &self.lines {
            let printings = cards.named(line.cell(Some(names)));
            if printings.iter().any(|row| cards.numbered(line.cell(Some(numbers))).contains(row)) {
                agreeing += 1;
            } else if !printings.is_empty() {
                differing += 1;
            }
        }
        // Sorting the table afterwards leaves the numbers out of order.
        let is_shuffled = differing > agreeing.max(1) && self.column("set").is_none();
        if differing > 0 && self.counts_rows(numbers) || is_shuffled {
            self.meanings[numbers].clear();
        }
    }

    /// The columns that have values but no heading, except one that numbers the rows.
    pub fn unheaded_columns(&self) -> Vec<usize> {
        let has_values = |at: usize| self.lines.iter().any(|line| !line.cell(Some(at)).is_empty());
        let is_unheaded =
            |&at: &usize| self.headings[at].is_empty() && self.meanings[at].is_empty();
        (0..self.headings.len())
            .filter(is_unheaded)
            .filter(|&at| has_values(at) && !(at == 0 && self.counts_rows(at)))
            .collect()
    }

    /// For a table that has no place for what stands under no heading.
    pub fn report_unheaded_columns(&self, source: &Source, notes: &mut Notes) {
        for at in self.unheaded_columns() {
            if let Some(line) = self.lines.iter().find(|line| !line.cell(Some(at)).is_empty()) {
                let message =
                    msg!("import.no-heading", column = at + 1, value = line.cell(Some(at)));
                notes.problem(source, line.number, message);
            }
        }
    }

    /// Refuses a meaning that the user gave a column, but that this kind of table has no use for.
    pub fn require_meanings(&self, known: &[Meaning]) -> Result<()> {
        let ids = || known.iter().map(|(id, _)| *id);
        match self.meanings.iter().find(|given| !given.is_empty() && ids().all(|id| id != *given)) {
            Some(meaning) => {
                Err(error!("import.no-such-meaning", meaning = meaning, known = Text::list(ids())))
            }
            None => Ok(()),
        }
    }

    pub fn mapping(&self) -> Vec<(String, String)> {
        self.headings.iter().cloned().zip(self.meanings.iter().cloned()).collect()
    }

    pub fn lacks_names(&self) -> Error {
        let error = error!("import.no-names", headings = Text::list(self.headings.iter().take(20)));
        error.of_kind(ErrorKind::NeedsNameColumn)
    }
}

/// Whether some line near the top has headings for at least two of `known`.
pub(super) fn looks_like_table(text: &str, known: &[Meaning], hints: &Hints) -> bool {
    best_separator(text, known, hints).1 >= 2
}

/// The first line with the most known headings or, with none anywhere, the most cells.
fn heading_row(
    lines: &[SheetRow],
    known: &[Meaning],
    hints: &Hints,
) -> Option<(usize, (usize, usize))> {
    let merit = |line: &SheetRow| {
        let cells = line.cells.iter().take(limits::COLUMNS);
        let recognised = meanings(cells.clone(), known, hints)
            .iter()
            .filter(|meaning| !meaning.is_empty())
            .count();
        (recognised, cells.filter(|cell| !cell.trim().is_empty()).count())
    };
    let merits: Vec<_> = lines.iter().take(HEADING_WITHIN).map(merit).collect();
    let (at, &best) = merits.iter().enumerate().rev().max_by_key(|(_, merit)| *merit)?;
    // Titles are narrow. Several full rows above mean that this one is data that reads like headings.
    let full: Vec<_> = (0..at).filter(|&above| merits[above].1 >= best.1.max(2)).collect();
    let earlier = full.first().filter(|&&first| full.len() > 1 && merits[first].0 > 0);
    Some((earlier.copied().unwrap_or(at), best))
}

fn best_separator(text: &str, known: &[Meaning], hints: &Hints) -> (u8, usize) {
    let top = &text[..text.floor_char_boundary(1 << 16)];
    let merit = |separator| {
        heading_row(
            &records(top, separator, true).take(HEADING_WITHIN).collect::<Vec<_>>(),
            known,
            hints,
        )
        .map(|(_, merit)| merit)
    };
    let best = SEPARATORS
        .into_iter()
        .map(|separator| (separator, merit(separator).unwrap_or_default()))
        .max_by_key(|(_, merit)| *merit);
    best.map_or((b',', 0), |(separator, (recognised, _))| (separator, recognised))
}

pub(super) fn records(text: &str, separator: u8, quoting: bool) -> impl Iterator<Item = SheetRow> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(quoting)
        .from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    // Reading valid text from memory, with rows of any length, cannot fail.
    std::iter::from_fn(move || {
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        // A record's position is where reading began, before any empty lines.
        let start = record.position()?;
        let skipped =
            text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count();
        let mut cells = StringRecord::with_capacity(record.as_slice().len(), record.len());
        cells.extend(&record);
        Some(SheetRow { number: start.line() as usize + skipped, cells })
    })
    .take(limits::ROWS + HEADING_WITHIN + 2)
}

fn split(text: &str, known: &[Meaning], hints: &Hints) -> Result<Vec<SheetRow>> {
    let first =
        text.lines().next().unwrap_or_default().trim_matches(['"', ' ']).to_ascii_lowercase();
    let (separator, recognised) = best_separator(text, known, hints);
    let declared =
        first.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
    let separator = declared.filter(|_| recognised < 2).unwrap_or(separator);
    let quoting = match stray_quote(text, separator) {
        None => true,
        // Tab-separated files are often written with no quoting at all.
        Some(_) if separator == b'\t' => false,
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            return Err(error!("import.stray-quote").on_line(line));
        }
    };
    Ok(records(text, separator, quoting).skip(declared.is_some().into()).collect())
}

/// Where a quoted cell starts that does not end properly, and would swallow what follows it.
fn stray_quote(text: &str, separator: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == separator || byte == b'\n');
    let mut quotes = memchr::memchr_iter(b'"', bytes);
    while let Some(start) = quotes.find(|&at| is_edge(bytes[..at].last())) {
        loop {
            match quotes.next() {
                Some(at) if bytes.get(at + 1) == Some(&b'"') => drop(quotes.next()),
                Some(at) if is_edge(bytes[at + 1..].iter().find(|&&byte| byte != b' ')) => break,
                _ => return Some(start),
            }
        }
    }
    None
}

/// Whether a spreadsheet would take this for a formula, or our reader for a guarded one.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}
