//! The rows of a Lackey card file: cells between tabs, with no quoting.

use std::collections::HashMap;

use crate::exchange::table::{self, SheetRow};
use crate::exchange::tags::unquoted;
use crate::exchange::{Notes, Source};
use crate::model::msg;

/// The number of cells up to the last that holds anything.
fn filled(line: &SheetRow) -> usize {
    let cells: Vec<_> = line.cells.iter().collect();
    cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1)
}

/// The headings and the cards, with records that a stray line break cut in two joined again.
pub fn mend(source: &Source, text: &str, notes: &mut Notes) -> Vec<SheetRow> {
    let records: Vec<_> =
        table::records(text, b'\t', false).skip_while(SheetRow::is_blank).collect();
    let width = records.first().map_or(0, filled);
    let mut sets = HashMap::<_, usize>::new();
    for set in records.iter().filter_map(|line| line.cells.get(1)) {
        *sets.entry(set.to_owned()).or_default() += 1;
    }
    // A card starts with its name, a set that others are in too, and a picture's id, which is one word.
    let starts_a_card = |line: &SheetRow| {
        let [name, set, id] = [0, 1, 2].map(|at| line.cell(Some(at)));
        let is_shared = sets.get(set).is_some_and(|&rows| rows > 1);
        let has_id = !id.is_empty() && !id.contains(' ') && set.contains(char::is_alphabetic);
        !name.is_empty() && !set.is_empty() && (is_shared || has_id)
    };
    // Where trailing tabs are left off as a rule, a short row is no sign of a break.
    let whole = records.iter().skip(1).filter(|line| line.cells.len() >= width).count();
    let keeps_tabs = whole > 0 && whole * 2 + 3 >= records.len();
    let mut records = records.into_iter().peekable();
    let mut lines = Vec::new();
    while let Some(mut line) = records.next() {
        let number = line.number;
        let cells = line.cells.len();
        let is_the_rest = |next: &SheetRow| {
            keeps_tabs
                && cells > 1
                && next.cells.len() > 1
                && cells + next.cells.len() == width + 1
                && !starts_a_card(next)
        };
        if let Some(rest) = records.next_if(is_the_rest) {
            let cut = format!("{} {}", &line.cells[cells - 1], &rest.cells[0]);
            line.cells.truncate(cells - 1);
            line.cells.extend([cut.as_str()].into_iter().chain(rest.cells.iter().skip(1)));
            notes.problem(source, number, msg!("import.joined"));
        }
        if line.is_blank() {
            continue;
        } else if cells == 1 && width > 1 {
            let text: String = line.cells[0].chars().take(60).collect();
            notes.problem(source, number, msg!("import.no-tabs", text = text));
            continue;
        } else if filled(&line) > width {
            let card = &line.cells[0];
            notes.problem(
                source,
                number,
                msg!("import.odd-width", card = card, cells = line.cells.len(), width = width),
            );
        }
        lines.push(SheetRow { number, cells: line.cells.iter().map(unquoted).collect() });
    }
    lines
}
