//! What `--json` prints. These keys are a contract with scripts: add to them, but never rename one.

pub mod cards;
pub mod collection;
pub mod decks;
pub mod games;
pub mod imports;
pub mod lab;
pub mod play;

use std::borrow::Cow;

use serde::Serialize;

#[derive(Serialize)]
pub struct TextJson<'a> {
    pub text: &'a str,
}

/// For a command whose only result is that it was done. None if there was nothing to do.
#[derive(Serialize)]
pub struct DoneJson {
    pub done: Option<String>,
}

#[derive(Serialize)]
pub struct FilesJson<'a> {
    pub files: Vec<Cow<'a, str>>,
}

#[derive(Serialize)]
pub struct BackupJson<'a> {
    pub file: Cow<'a, str>,
}

#[derive(Serialize)]
pub struct TidyJson {
    pub freed: u64,
}

#[derive(Serialize)]
pub struct DoctorJson<'a> {
    pub ok: bool,
    pub problem: Option<String>,
    pub backup: Option<Cow<'a, str>>,
}
