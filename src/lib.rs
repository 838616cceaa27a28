//! Shoebox catalogues trading cards, builds legal decks and referees games.
//!
//! The library exists to serve the `shoebox` program, and [`run`] is all that it promises to keep.
//! Scripts should use the command line, whose commands and JSON are a contract.
//! `docs/architecture.md` explains the modules.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let database = folder.path().join("cards.sqlite").display().to_string();
//! let status = shoebox::run(["shoebox", "--db", &database, "deck", "check", "Clock Rows"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! # Ok::<(), std::io::Error>(())
//! ```

mod bot;
mod cli;
mod download;
mod effect;
mod exchange;
mod export;
mod files;
mod games;
mod gui;
mod host;
mod input;
mod lab;
mod library;
mod model;
mod net;
mod online;
mod photo;
#[cfg(feature = "probes")]
#[doc(hidden)]
pub mod probes;
mod query;
mod referee;
mod rules;
mod script;
mod simulation;
mod store;
mod table;
#[cfg(test)]
mod testing;

use std::ffi::OsString;
use std::process::ExitCode;

/// Does what the `shoebox` program does with these arguments, the first being the program's name.
pub fn run(arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
    match cli::run(arguments.into_iter().map(Into::into).collect()) {
        cli::Next::Done(status) => status,
        cli::Next::OpenWindow { database, language, file } => {
            gui::open(database, language, file.as_deref())
                .map_or_else(|error| cli::fail(&error), |()| ExitCode::SUCCESS)
        }
    }
}
