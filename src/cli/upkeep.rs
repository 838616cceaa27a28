//! Undo, backups, preferences and shell completions.

use std::path::PathBuf;

use clap::CommandFactory;
use serde_json::json;

use super::reply::{Reply, note};
use super::{Cli, Context, one_of};
use crate::library::{Direction, Health, Library};
use crate::model::{Lang, Result, tr};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = tr!("cli.undo"))]
    Undo,
    #[command(about = tr!("cli.redo"))]
    Redo,
    #[command(about = tr!("cli.backup"))]
    Backup { file: Option<PathBuf> },
    #[command(about = tr!("cli.restore"))]
    Restore { file: PathBuf },
    #[command(about = tr!("cli.doctor"))]
    Doctor,
    #[command(about = tr!("cli.tidy"))]
    Tidy {
        #[arg(long, help = tr!("cli.forget"))]
        forget: bool,
    },
    #[command(about = tr!("cli.config"))]
    Config {
        #[arg(long, value_parser = one_of([("system", None), ("en", Some(Lang::En)), ("ja", Some(Lang::Ja))].map(|(word, lang)| (word, Language(lang)))))]
        language: Option<Language>,
        #[arg(long, help = tr!("cli.hide-practice"))]
        hide_practice: Option<bool>,
    },
    #[command(about = tr!("cli.completions"))]
    Completions { shell: clap_complete::Shell },
}

/// A language, or none for the system's.
#[derive(Clone, Copy)]
pub struct Language(Option<Lang>);

/// The answer is "no" if there was nothing to flip.
fn flip(library: &Library, direction: Direction) -> Result<Reply> {
    let change = library.flip(direction)?;
    note(direction.report(change.as_ref()));
    let done = change.map(|change| change.what.to_string());
    Ok(Reply::verbatim(json!({ "done": done }), String::new()).answering(done.is_some()))
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Result<Reply> {
        match self {
            Self::Undo => flip(&context.open()?, Direction::Undo),
            Self::Redo => flip(&context.open()?, Direction::Redo),
            Self::Backup { file } => {
                let library = context.open()?;
                let path = library.back_up(file.as_deref())?;
                if let Some(warning) = file.and_then(|_| library.lost_pictures()) {
                    note(warning);
                }
                Ok(Reply::new(json!({ "file": path.to_string_lossy() }), [path.display()]))
            }
            Self::Restore { file } => Library::restore(&context.database, &file).map(Reply::done),
            Self::Tidy { forget } => {
                let freed = context.open()?.tidy(forget)?;
                Ok(Reply::new(json!({ "freed": freed }), [Library::tidied(freed)]))
            }
            Self::Doctor => {
                let health = Health::of(&context.database);
                let backup =
                    health.newest_good.as_ref().map(|backup| backup.path.to_string_lossy());
                let json = json!({ "ok": health.trouble.is_none(), "problem": health.trouble.as_ref().map(ToString::to_string), "backup": backup });
                Ok(Reply::new(json, health.report()).answering(health.trouble.is_none()))
            }
            Self::Config { language, hide_practice } => {
                let library = context.open()?;
                library.set_preferences(|saved| {
                    saved.language = language.map_or(saved.language, |chosen| chosen.0);
                    saved.hide_practice = hide_practice.unwrap_or(saved.hide_practice);
                })?;
                let json = json!(library.preferences()?);
                Ok(Reply::verbatim(json.clone(), format!("{json:#}\n")))
            }
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "shoebox", &mut script);
                let text = String::from_utf8_lossy(&script).into_owned();
                Ok(Reply::verbatim(json!({ "text": text }), text))
            }
        }
    }
}
