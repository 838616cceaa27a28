//! The report of any import.

use serde::Serialize;

use crate::exchange::{Namesakes, Unresolved};
use crate::library::ImportReport;
use crate::model::{CardRef, Problem};

/// What an import counts, which is also its key.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CountJson {
    Printings(u64),
    Copies(u64),
    Scans(u64),
    Values(u64),
}

#[derive(Serialize)]
pub struct ImportJson<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub count: CountJson,
    pub unresolved: &'a [Unresolved],
    pub problems: Vec<ProblemJson<'a>>,
    pub ambiguous: Vec<NamesakesJson<'a>>,
    pub parts: &'a [String],
    pub encoding: Option<&'a str>,
    pub columns: Vec<ColumnJson<'a>>,
    pub preset: Option<&'a str>,
    pub dry_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pictures: Option<usize>,
}

#[derive(Serialize)]
pub struct ProblemJson<'a> {
    pub kind: &'a str,
    pub file: &'a str,
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Serialize)]
pub struct NamesakesJson<'a> {
    pub line: usize,
    pub text: &'a str,
    pub choices: Vec<&'a CardRef>,
}

#[derive(Serialize)]
pub struct ColumnJson<'a> {
    pub heading: &'a str,
    pub meaning: &'a str,
}

impl<'a> ImportJson<'a> {
    pub fn of(report: &'a ImportReport, count: CountJson, dry_run: bool) -> Self {
        let notes = &report.notes;
        let problem = |problem: &'a Problem| ProblemJson {
            kind: problem.kind(),
            file: &problem.file,
            line: problem.line,
            message: problem.message.to_string(),
        };
        let namesakes = |one: &'a Namesakes| NamesakesJson {
            line: one.line,
            text: &one.text,
            choices: one.choices.iter().map(|(card, _)| card).collect(),
        };
        Self {
            name: &report.name,
            count,
            unresolved: &notes.unresolved,
            problems: notes.problems.iter().map(problem).collect(),
            ambiguous: notes.namesakes.iter().map(namesakes).collect(),
            parts: &notes.parts,
            encoding: notes.encoding,
            columns: notes
                .columns
                .iter()
                .map(|(heading, meaning)| ColumnJson { heading, meaning })
                .collect(),
            preset: report.preset.as_ref().map(|preset| preset.id.as_str()),
            dry_run,
            pictures: report.pictures,
        }
    }
}
