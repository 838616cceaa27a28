//! How many copies a row of a collection table has, however its columns say so.

use crate::exchange::meanings::{Meaning, heading_key};
use crate::exchange::table::{Sheet, SheetRow};
use crate::model::{Quantity, Result, fold};

/// Some collections count a card's plain and foil copies on one row.
pub const PLAIN_COPIES: Meaning = (
    "plain_quantity",
    &[
        "regqty",
        "regularqty",
        "regularquantity",
        "normalqty",
        "normalquantity",
        "nonfoilqty",
        "nonfoilquantity",
    ],
);
pub const FOIL_COPIES: Meaning = (
    "foil_quantity",
    &["foilqty", "foilquantity", "foilcount", "quantityfoil", "qtyfoil", "foils"],
);

#[derive(Debug, Clone, Copy)]
pub struct Copies {
    /// Those whose finish the rest of the row gives.
    pub plain: u32,
    /// Those in a column of foils.
    pub foil: u32,
}

pub struct CopyColumns {
    quantity: Option<usize>,
    plain: Option<usize>,
    foil: Option<usize>,
    /// The quantity includes the foils.
    quantity_is_total: bool,
    /// The quantity is ticked for a card that is owned, and left empty for one that is not.
    is_ticked: bool,
}

fn is_tick(cell: &str) -> bool {
    cell.len() <= 4
        && ["x", "yes", "y", "true", "✓", "✔", "☑", "○", "〇", "◯", "有"]
            .contains(&fold(cell).as_str())
}

fn is_none(cell: &str) -> bool {
    cell.len() <= 5
        && ["0", "0.0", "0,0", "0.00", "0,00", "-", "no", "n", "false", "☐", "無"]
            .contains(&fold(cell).as_str())
}

fn count(cell: &str) -> Result<u32> {
    match cell.parse::<Quantity>() {
        Ok(count) => Ok(count.get()),
        Err(_) if is_none(cell) => Ok(0),
        Err(_) if is_tick(cell) => Ok(1),
        Err(error) => Err(error),
    }
}

fn count_or_none(cell: &str) -> Result<u32> {
    if cell.is_empty() { Ok(0) } else { count(cell) }
}

impl CopyColumns {
    /// A column headed "foil" usually says yes or no. If it counts, it is given that meaning here.
    pub fn of(table: &mut Sheet) -> Self {
        let quantity = table.column("quantity");
        let mut quantity_is_total =
            quantity.is_some_and(|at| heading_key(&table.headings[at]).starts_with("total"));
        if let Some(at) = table.column("finish")
            && heading_key(&table.headings[at]) == "foil"
            && table.column(FOIL_COPIES.0).is_none()
            && let Ok(foils) = table
                .lines
                .iter()
                .map(|line| count_or_none(line.cell(Some(at))))
                .collect::<Result<Vec<_>>>()
            && foils.iter().any(|&foils| foils > 1)
        {
            table.meanings[at] = FOIL_COPIES.0.into();
            let fits = |(line, foils): (&SheetRow, u32)| {
                !count_or_none(line.cell(quantity)).is_ok_and(|all| all < foils)
            };
            quantity_is_total = table.lines.iter().zip(foils).all(fits);
        }
        Self {
            quantity,
            plain: table.column(PLAIN_COPIES.0),
            foil: table.column(FOIL_COPIES.0),
            quantity_is_total,
            is_ticked: table.lines.iter().any(|line| is_tick(line.cell(quantity))),
        }
    }

    pub fn are_absent(&self) -> bool {
        self.quantity.or(self.plain).or(self.foil).is_none()
    }

    pub fn counts_foils(&self) -> bool {
        self.foil.is_some()
    }

    pub fn read(&self, line: &SheetRow) -> Result<Copies> {
        if self.are_absent() {
            return Ok(Copies { plain: 1, foil: 0 });
        }
        let foil = count_or_none(line.cell(self.foil))?;
        let counted = line.cell(self.plain.or(self.quantity));
        let says_nothing = counted.is_empty() && line.cell(self.foil).is_empty();
        let plain = match count_or_none(counted)? {
            0 if says_nothing && !self.is_ticked => count(line.cell(self.quantity))?,
            0 if foil == 0 => count_or_none(line.cell(self.quantity))?,
            all if self.plain.is_none() && self.quantity_is_total => all.saturating_sub(foil),
            plain => plain,
        };
        Ok(Copies { plain, foil })
    }
}
