//! The command line. `docs/command-line.md` is the reference, and a contract for scripts.

mod booster;
mod card;
mod collection;
mod deck;
mod download;
mod finished;
mod game;
mod hand;
mod help;
mod import;
mod json;
mod lab;
mod lists;
mod online;
mod photo;
mod play;
mod referee;
mod reply;
mod solo;
mod table_flags;
mod terminal;
mod trade;
mod upkeep;
mod usage;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::library::{Backup, Backups, Library, default_path, fresh_seed, system_language};
use crate::model::{Error, ErrorKind, Lang, Quantity, Result, tr};
use reply::Reply;

#[derive(Parser)]
#[command(name = "shoebox", version, about = tr!("cli.about"))]
struct Cli {
    #[arg(long, global = true, env = "SHOEBOX_DB", value_name = "FILE", help = tr!("cli.db"))]
    db: Option<OsString>,
    #[arg(long, global = true, help = tr!("cli.json"))]
    json: bool,
    #[arg(long, global = true, value_parser = one_of(LANGUAGES), help = tr!("cli.lang"))]
    lang: Option<Lang>,
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help = tr!("cli.threads"))]
    threads: Option<u16>,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    #[command(flatten)]
    Command(Box<Command>),
    #[command(about = tr!("cli.open"))]
    Open { file: PathBuf },
}

#[derive(Subcommand)]
enum Command {
    #[command(subcommand, about = tr!("cli.game"))]
    Game(game::GameCommand),
    #[command(subcommand, about = tr!("cli.card"))]
    Card(card::CardCommand),
    #[command(subcommand, about = tr!("cli.collection"))]
    Collection(collection::CollectionCommand),
    #[command(subcommand, about = tr!("cli.trade"))]
    Trade(trade::TradeCommand),
    #[command(subcommand, about = tr!("cli.photo"))]
    Photo(photo::PhotoCommand),
    #[command(subcommand, about = tr!("cli.deck"))]
    Deck(deck::DeckCommand),
    #[command(about = tr!("cli.hand"))]
    Hand(hand::HandCommand),
    #[command(about = tr!("cli.solo"))]
    Solo(solo::SoloCommand),
    #[command(subcommand, about = tr!("cli.booster"))]
    Booster(booster::BoosterCommand),
    #[command(flatten)]
    Play(play::PlayCommand),
    #[command(flatten)]
    Online(online::OnlineCommand),
    #[command(flatten)]
    Lab(lab::LabCommand),
    #[command(flatten)]
    Upkeep(upkeep::UpkeepCommand),
}

const LANGUAGES: [(&str, Lang); 2] = [("en", Lang::En), ("ja", Lang::Ja)];

/// A parser for one of a few words, which `--help` and the shell completions then list.
fn one_of<T: Clone + Send + Sync + 'static>(
    table: impl Into<Vec<(&'static str, T)>>,
) -> impl TypedValueParser<Value = T> {
    let table = table.into();
    PossibleValuesParser::new(table.iter().map(|entry| entry.0)).try_map(move |word| {
        table.iter().find(|entry| entry.0 == word).map(|entry| entry.1.clone()).ok_or(word)
    })
}

/// The variant of an enum that a pack's file spells so.
fn variant_named<T: serde::de::DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(word.into()).ok()
}

fn assignment(typed: &str) -> Result<(String, String), String> {
    let pair =
        typed.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned()));
    pair.ok_or_else(|| tr!("cli.not-assignment"))
}

#[derive(clap::Args)]
struct CopiesFlag {
    #[arg(long, short = 'n', default_value = "1", value_name = "N", allow_negative_numbers = true, help = tr!("cli.quantity"))]
    quantity: Quantity,
}

#[derive(clap::Args)]
struct Seed {
    #[arg(long, value_name = "N", help = tr!("cli.seed"))]
    seed: Option<u64>,
}

impl Seed {
    fn get(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

/// What is left for the caller to do once the arguments have been dealt with.
pub enum Next {
    Done(ExitCode),
    OpenWindow { database: PathBuf, language: Option<Lang>, file: Option<PathBuf> },
}

pub fn run(mut arguments: Vec<OsString>) -> Next {
    // A file manager's "Open with" gives only the file's whole path.
    if let [_, file] = &arguments[..]
        && Path::new(file).is_absolute()
        && Path::new(file).exists()
    {
        arguments.insert(1, "open".into());
    }

    // Help is worded while the arguments are parsed, so the language must be found first.
    let words: Vec<_> = arguments
        .iter()
        .filter_map(|argument| argument.to_str())
        .flat_map(|argument| argument.splitn(2, '='))
        .collect();
    let asked =
        words.windows(2).find(|pair| pair[0] == "--lang").and_then(|pair| Lang::from_tag(pair[1]));
    asked.unwrap_or_else(system_language).activate();
    let cli = match help::worded(Cli::command())
        .try_get_matches_from(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        Err(usage) => return Next::Done(usage::print(&usage)),
    };
    if let Some(threads) = cli.threads {
        // This fails only if a pool exists already, which then serves as well.
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global().ok();
    }
    let database = match cli
        .db
        .filter(|path| !path.is_empty())
        .map_or_else(default_path, |path| Ok(path.into()))
    {
        Ok(database) => database,
        Err(error) => return Next::Done(fail(&error)),
    };
    let window = |database, file| Next::OpenWindow { database, language: cli.lang, file };
    let command = match cli.job {
        None => return window(database, None),
        Some(Job::Open { file }) => return window(database, Some(file)),
        Some(Job::Command(command)) => command,
    };
    let invocation = Invocation { database, language: cli.lang, json: cli.json };
    Next::Done(command.run(&invocation).and_then(|reply| reply.print(cli.json)).unwrap_or_else(
        |error| {
            let status = fail(&error);
            advise(&error, &invocation);

            status
        },
    ))
}

/// Tells of an error, and gives the exit status for it.
pub fn fail(error: &Error) -> ExitCode {
    if error.kind() == ErrorKind::ClosedPipe {
        return ExitCode::SUCCESS;
    }
    reply::note(format_args!("shoebox: {error}"));
    ExitCode::from(2)
}

struct Invocation {
    database: PathBuf,
    language: Option<Lang>,
    json: bool,
}

/// Says how a command could go on after this error.
fn advise(error: &Error, invocation: &Invocation) {
    match error.kind() {
        ErrorKind::Protected => reply::note(tr!("cli.how-to-force")),
        ErrorKind::ImportedBefore => reply::note(tr!("cli.how-to-repeat")),
        kind if kind.calls_for_restore() => {
            let backup = Backups::of(&invocation.database).newest_good();
            reply::note(Backup::offer(backup.as_ref()));
            if backup.is_some() {
                reply::note(tr!("cli.how-to-restore"));
            }
        }
        _ => {}
    }
}

impl Invocation {
    fn speak_language_of(&self, library: &Library) -> Result<()> {
        if let Some(language) = self.language.or(library.settings().preferences()?.language) {
            language.activate();
        }
        Ok(())
    }

    /// For a command that looks after the database, and so must not create one.
    fn open_existing(&self) -> Result<Library> {
        let library = Library::open_existing(&self.database)?;
        self.speak_language_of(&library)?;
        Ok(library)
    }

    fn run(&self, command: impl FnOnce(&Library) -> Result<Reply>) -> Result<Reply> {
        self.run_on(&Library::open(&self.database)?, command)
    }

    /// Runs a command, and then takes any backup that is due, so that this holds its change.
    fn run_on(
        &self,
        library: &Library,
        command: impl FnOnce(&Library) -> Result<Reply>,
    ) -> Result<Reply> {
        self.speak_language_of(library)?;
        let before = library.revision()?;
        let reply = command(library)?;
        match library.upkeep().back_up_changes(before) {
            // Nothing can have been written to such a database, and what was read may be wrong.
            Err(error) if error.kind() == ErrorKind::Unusable => return Err(error),
            Err(error) => reply::note(tr!("store.backup-failed", why = error.text())),
            Ok(()) => {}
        }
        Ok(reply)
    }
}

impl Command {
    fn run(self, invocation: &Invocation) -> Result<Reply> {
        let terminal = terminal::Terminal { json: invocation.json };
        match self {
            Self::Game(command) => invocation.run(|library| command.run(library)),
            Self::Card(command) => invocation.run(|library| command.run(library)),
            Self::Collection(command) => invocation.run(|library| command.run(library)),
            Self::Trade(command) => invocation.run(|library| command.run(library)),
            Self::Photo(command) => invocation.run(|library| command.run(library)),
            Self::Deck(command) => invocation.run(|library| command.run(library)),
            Self::Hand(command) => invocation.run(|library| command.run(library)),
            Self::Booster(command) => invocation.run(|library| command.run(library)),
            Self::Lab(command) => invocation.run(|library| command.run(library)),
            Self::Solo(command) => invocation.run(|library| command.run(library, terminal)),
            Self::Play(command) => invocation.run(|library| command.run(library, invocation.json)),
            Self::Online(command) => invocation.run(|library| command.run(library, terminal)),
            Self::Upkeep(command) => command.run(invocation),
        }
    }
}
