//! The flags and the report that every import shares.

use serde_json::json;

use super::assignment;
use super::reply::{Reply, note};
use crate::exchange::Hints;
use crate::library::{Commit, Receipt};
use crate::model::{Text, tr};

/// Lines beyond these are counted rather than listed, unless JSON is asked for.
const LISTED: usize = 30;

#[derive(clap::Args)]
pub struct Flags {
    #[arg(long, help = tr!("cli.dry-run"))]
    dry_run: bool,
    #[arg(long, help = tr!("cli.encoding"))]
    encoding: Option<String>,
    #[arg(long = "column", value_name = "HEADING=MEANING", value_parser = assignment, help = tr!("cli.column"))]
    columns: Vec<(String, String)>,
}

impl Flags {
    pub fn hints(&self) -> Hints {
        Hints { encoding: self.encoding.clone(), columns: self.columns.clone(), ..Hints::default() }
    }

    pub fn commit(&self) -> Commit {
        if self.dry_run { Commit::Preview } else { Commit::Undoable }
    }

    /// `counted` is the JSON key for what the import counts.
    pub fn report(
        &self,
        Receipt { name, count, summary, notes, preset, .. }: Receipt,
        counted: &str,
    ) -> Reply {
        notes.problems.iter().take(LISTED).for_each(note);
        for card in notes.unresolved.iter().take(LISTED) {
            note(card.explain());
        }
        let unlisted = notes.problems.len().saturating_sub(LISTED)
            + notes.unresolved.len().saturating_sub(LISTED);
        if unlisted > 0 {
            note(tr!("cli.and-more", n = unlisted));
        }
        if self.dry_run {
            let mapping = notes.columns.iter().map(|(heading, meaning)| {
                format!("{heading} → {}", if meaning.is_empty() { "-" } else { meaning })
            });
            if !notes.columns.is_empty() {
                note(Text::list(mapping));
            }
            note(tr!("cli.nothing-changed"));
        }
        let problems: Vec<_> = notes.problems.iter().map(|problem| json!({ "file": problem.file, "line": problem.line, "message": problem.message.to_string() })).collect();
        let columns: Vec<_> = notes
            .columns
            .iter()
            .map(|(heading, meaning)| json!({ "heading": heading, "meaning": meaning }))
            .collect();
        let json = json!({
            "name": name, counted: count, "unresolved": notes.unresolved, "problems": problems,
            "encoding": notes.encoding, "columns": columns, "preset": preset.map(|preset| preset.id), "dry_run": self.dry_run,
        });
        Reply::new(json, summary)
    }
}
