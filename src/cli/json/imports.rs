//! The report of any import.

use serde::Serialize;

use crate::exchange::{Namesakes, Unresolved};
use crate::library::{FailedPicture, ImportReport};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture_links: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub picture_hosts: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub hosts: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub added: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<ChangedCardJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<&'a str>,
}

#[derive(Serialize)]
pub struct ChangedCardJson<'a> {
    pub name: &'a str,
    pub fields: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct FetchedJson<'a> {
    pub fetched: usize,
    pub failed: Vec<FailedPictureJson<'a>>,
    pub lacking: usize,
}

#[derive(Serialize)]
pub struct FailedPictureJson<'a> {
    pub name: &'a str,
    pub link: String,
    pub cause: String,
}

impl<'a> FailedPictureJson<'a> {
    pub fn of(picture: &'a FailedPicture) -> Self {
        Self {
            name: &picture.name,
            link: picture.link.to_string(),
            cause: picture.cause.to_string(),
        }
    }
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
            picture_links: report.picture_links,
            picture_hosts: &report.picture_hosts,
            hosts: &report.hosts,
            added: &report.added,
            changed: report
                .changed
                .iter()
                .map(|card| ChangedCardJson {
                    name: &card.name,
                    fields: card.fields.iter().map(|field| field.en.as_str()).collect(),
                })
                .collect(),
            pattern: notes.scans.as_ref().map(|scans| scans.pattern.as_str()),
        }
    }
}
