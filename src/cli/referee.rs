//! The commands for those who write a referee.

use std::path::{Path, PathBuf};

use super::json::games::{
    CheckErrorJson, FailedSceneJson, RefereeCheckJson, RefereeJson, ScenesJson,
};
use super::lab::seed_line;
use super::reply::{Reply, note, strings, with_progress};
use crate::lab::{CheckError, Coverage};
use crate::library::Library;
use crate::model::{Catalogue, Error, GameId, Label, Problem, Result, Row, Text, msg, tr};
use crate::script::scene::{SceneFailure, SceneResults};
use crate::simulation::Simulations;

/// A scene's story is cut to its last lines.
const LINES_OF_STORY: usize = 12;
/// More would bury the errors. The JSON has them all.
const MOST_UNSCRIPTED: usize = 30;

fn names(cards: &Catalogue, rows: &[Row]) -> Vec<String> {
    rows.iter().map(|&row| cards.name(row).into()).collect()
}

fn indented(lines: impl IntoIterator<Item = impl ToString>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {}", line.to_string()))
}

pub fn describe(cards: &Catalogue) -> Result<Reply> {
    let coverage = Coverage::of(cards)?;
    let files = cards.game.scripts.keys();
    let json = RefereeJson {
        files: files.clone().collect(),
        scripted: coverage.scripted.len(),
        unscripted: names(cards, &coverage.unscripted),
    };
    Ok(Reply::new(json, files.cloned().chain([coverage.summary().to_string()])))
}

/// Gives the path of each error's replay, if it has one.
fn save_replays(errors: &[CheckError], folder: Option<PathBuf>) -> Result<Vec<Option<PathBuf>>> {
    if errors.iter().all(|error| error.replay.is_none()) {
        return Ok(vec![None; errors.len()]);
    }
    let made = match &folder {
        Some(folder) => std::fs::create_dir_all(folder).map(|()| folder.clone()),
        None => {
            tempfile::Builder::new().prefix("shoebox-check-").tempdir().map(tempfile::TempDir::keep)
        }
    };
    let folder =
        made.map_err(|cause| Error::io(&folder.unwrap_or_else(std::env::temp_dir), &cause))?;
    let save = |(error, number): (&CheckError, usize)| {
        let Some(replay) = &error.replay else { return Ok(None) };
        let path = folder.join(format!("error-{number}.json"));
        std::fs::write(&path, replay.to_json()).map_err(|cause| Error::io(&path, &cause))?;
        Ok(Some(path))
    };
    errors.iter().zip(1..).map(save).collect()
}

pub fn check(
    library: &Library,
    game: &GameId,
    games: u64,
    seed: u64,
    replays: Option<PathBuf>,
) -> Result<Reply> {
    let findings = with_progress(|progress| {
        Simulations::new(library).check_referee(game, games, seed, progress)
    })?;
    let unscripted = names(&*library.catalogue(game)?, &findings.coverage.unscripted);
    let replays = save_replays(&findings.errors, replays)?;
    let mut lines = findings.printed.clone();
    lines.extend(
        (1..=MOST_UNSCRIPTED)
            .contains(&unscripted.len())
            .then(|| tr!("script.without", cards = Text::list(&unscripted))),
    );
    let mut details = Vec::new();
    for (CheckError { error, .. }, replay) in findings.errors.iter().zip(replays) {
        lines.push(error.to_string());
        lines.extend(indented(error.traceback()));
        lines.extend(indented(
            replay.as_deref().map(|path| msg!("cli.reaching-replay", path = path)),
        ));
        let Problem { file, line, message } = error.clone().into();
        details.push(CheckErrorJson {
            file,
            line,
            message: message.to_string(),
            traceback: error.traceback(),
            replay,
        });
    }
    lines.extend(strings(&findings.summary()));
    let json = RefereeCheckJson {
        seed,
        games: findings.games,
        moves: findings.moves,
        errors: findings.errors.iter().map(|found| found.error.to_string()).collect(),
        details,
        printed: &findings.printed,
        scripted: findings.coverage.scripted.len(),
        unscripted: &unscripted,
        refused: strings(&findings.refused),
        unused: findings.unused.iter().map(Label::get).collect(),
    };
    note(seed_line(seed));
    Ok(Reply::new(json, lines).answering(findings.errors.is_empty()))
}

pub fn test(library: &Library, game: &GameId, path: Option<&Path>, title: &str) -> Result<Reply> {
    let cards = library.catalogue(game)?;
    let results = SceneResults::of(&library.games().scenes(game, path, title)?, &cards)?;
    let mut lines = Vec::new();
    let mut failed = Vec::new();
    for SceneFailure { scene, error, story } in &results.failed {
        lines.extend([format!("# {}", scene.title), error.to_string()]);
        lines.extend(indented(error.traceback()));
        lines.extend(indented(&story[story.len().saturating_sub(LINES_OF_STORY)..]));
        let Problem { file, line, message } = error.clone().into();
        failed.push(FailedSceneJson {
            scene: &scene.title,
            file,
            line,
            message: message.to_string(),
        });
    }
    lines.push(results.summary().to_string());
    Ok(Reply::new(ScenesJson { passed: results.passed, failed }, lines)
        .answering(results.failed.is_empty()))
}
