//! Undo, backups, preferences and shell completions.

use std::path::PathBuf;

use clap::CommandFactory;

use super::json::{BackupJson, DoctorJson, DoneJson, TidyJson};
use super::reply::{Force, Reply, note};
use super::{Cli, Invocation, one_of};
use crate::export::Exports;
use crate::library::{Direction, Health, Library};
use crate::model::{ErrorKind, Lang, Result, tr};

#[derive(clap::Subcommand)]
pub enum UpkeepCommand {
    #[command(about = tr!("cli.undo"))]
    Undo,
    #[command(about = tr!("cli.redo"))]
    Redo,
    #[command(about = tr!("cli.backup"))]
    Backup {
        file: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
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

/// The answer is "no" if there was nothing to undo or redo.
fn undo_or_redo(invocation: &Invocation, direction: Direction) -> Result<Reply> {
    let answer = |done: Option<String>| {
        let is_done = done.is_some();
        Reply::verbatim(DoneJson { done }, String::new()).answering(is_done)
    };
    let library = match Library::open_existing(&invocation.database) {
        Err(error) if error.kind() == ErrorKind::NoDatabase => {
            note(error);
            return Ok(answer(None));
        }
        opened => opened?,
    };
    invocation.run_on(&library, |library| {
        let change = library.undo_or_redo(direction)?;
        note(direction.report(change.as_ref()));
        Ok(answer(change.map(|change| change.what.to_string())))
    })
}

impl UpkeepCommand {
    pub(super) fn run(self, invocation: &Invocation) -> Result<Reply> {
        match self {
            Self::Undo => undo_or_redo(invocation, Direction::Undo),
            Self::Redo => undo_or_redo(invocation, Direction::Redo),
            Self::Backup { file, force } => {
                let library = invocation.open_existing()?;
                let path = match file {
                    Some(file) => {
                        if let Some(warning) = Exports::new(&library).save_copy(&force.at(&file))? {
                            note(warning);
                        }
                        file
                    }
                    None => library.upkeep().back_up()?,
                };

                Ok(Reply::new(BackupJson { file: path.to_string_lossy() }, [path.display()]))
            }
            Self::Restore { file } => {
                crate::library::restore(&invocation.database, &file).map(Reply::done)
            }
            Self::Tidy { forget } => {
                let freed = invocation.open_existing()?.upkeep().tidy(forget)?;
                Ok(Reply::new(TidyJson { freed }, [crate::library::tidied(freed)]))
            }
            Self::Doctor => {
                let health = Health::of(&invocation.database);
                let backup =
                    health.newest_good.as_ref().map(|backup| backup.path.to_string_lossy());
                let json = DoctorJson {
                    ok: health.trouble.is_none(),
                    problem: health.trouble.as_ref().map(ToString::to_string),
                    backup,
                };
                Ok(Reply::new(json, health.report()).answering(health.trouble.is_none()))
            }
            Self::Config { language, hide_practice } => invocation.run(|library| {
                library.settings().set_preferences(|saved| {
                    saved.language = language.map_or(saved.language, |chosen| chosen.0);
                    saved.hide_practice = hide_practice.unwrap_or(saved.hide_practice);
                })?;
                let preferences = library.settings().preferences()?;
                Ok(Reply::new(&preferences, serde_json::to_string_pretty(&preferences)))
            }),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "shoebox", &mut script);
                let text = String::from_utf8_lossy(&script).into_owned();
                Ok(Reply::text(text))
            }
        }
    }
}
