//! The flags and the report that every import shares.

use super::assignment;
use super::json::imports::{CountJson, ImportJson};
use super::reply::{Reply, note};
use crate::exchange::{Hints, Notes};
use crate::library::{Commit, ImportReport};
use crate::model::{Text, tr};

/// Further problems of one kind are counted rather than listed, unless JSON is asked for.
const LISTED: usize = 8;

pub fn tell_of_problems(notes: &Notes) {
    for group in notes.grouped() {
        for line in group.iter().take(LISTED) {
            note(line);
        }
        if group.len() > LISTED {
            note(tr!("cli.and-more", n = group.len() - LISTED));
        }
    }
}

#[derive(clap::Args)]
pub struct ImportFlags {
    #[arg(long, help = tr!("cli.dry-run"))]
    dry_run: bool,
    #[arg(long, help = tr!("cli.encoding"))]
    encoding: Option<String>,
    #[arg(long = "column", value_name = "HEADING=MEANING", value_parser = assignment, help = tr!("cli.column"))]
    columns: Vec<(String, String)>,
    #[arg(long, visible_alias = "part", value_name = "NAME", help = tr!("cli.sheet"))]
    sheet: Option<String>,
}

impl ImportFlags {
    pub fn hints(&self) -> Hints {
        Hints {
            encoding: self.encoding.clone(),
            columns: self.columns.clone(),
            part: self.sheet.clone(),
            ..Hints::default()
        }
    }

    /// `earlier`, with whatever these flags say in its place.
    pub fn over(&self, earlier: Hints) -> Hints {
        let Hints { encoding, columns, part, .. } = self.hints();
        let columns = if columns.is_empty() { earlier.columns } else { columns };
        Hints {
            encoding: encoding.or(earlier.encoding),
            columns,
            part: part.or(earlier.part),
            ..earlier
        }
    }

    pub fn commit(&self) -> Commit {
        if self.dry_run { Commit::Preview } else { Commit::Undoable }
    }

    pub fn report(&self, report: ImportReport, counted: fn(u64) -> CountJson) -> Reply {
        let notes = &report.notes;

        tell_of_problems(notes);
        if self.dry_run {
            let mapping = notes.columns.iter().map(|(heading, meaning)| {
                format!("{heading} → {}", if meaning.is_empty() { "-" } else { meaning })
            });
            if !notes.columns.is_empty() {
                note(Text::list(mapping));
            }
            note(tr!("cli.nothing-changed"));
        }
        let lines = report.summary.iter().cloned().chain(report.differences());
        Reply::new(ImportJson::of(&report, counted(report.count), self.dry_run), lines)
    }
}
