//! Games, their referees and their boosters.

use serde::Serialize;

use super::cards::PrintingJson;

#[derive(Serialize)]
pub struct GameJson<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub referee: bool,
}

#[derive(Serialize)]
pub struct RulesJson<'a> {
    pub rules: &'a str,
}

#[derive(Serialize)]
pub struct RefereeJson<'a> {
    pub files: Vec<&'a String>,
    pub scripted: usize,
    pub unscripted: Vec<String>,
}

#[derive(Serialize)]
pub struct RefereeCheckJson<'a> {
    pub seed: u64,
    pub games: u64,
    pub moves: u64,
    pub errors: Vec<String>,
    pub details: Vec<CheckErrorJson<'a>>,
    pub printed: &'a [String],
    pub scripted: usize,
    pub unscripted: &'a [String],
    pub refused: Vec<String>,
    pub unused: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct RecipeJson<'a> {
    pub name: &'a str,
    pub problem: Option<String>,
}

/// Beside `boosters`, which is printed as it is made.
#[derive(Serialize)]
pub struct BoostersJson {
    pub seed: u64,
}

#[derive(Serialize)]
pub struct BoosterJson {
    pub cards: Vec<PrintingJson>,
}

#[derive(Serialize)]
pub struct CheckErrorJson<'a> {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
    pub traceback: &'a [String],
    pub replay: Option<std::path::PathBuf>,
}

#[derive(Serialize)]
pub struct ScenesJson<'a> {
    pub passed: usize,
    pub failed: Vec<FailedSceneJson<'a>>,
}

#[derive(Serialize)]
pub struct FailedSceneJson<'a> {
    pub scene: &'a str,
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}
