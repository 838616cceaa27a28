//! What is printed when the arguments are wrong, or ask for help.

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};

use super::reply::note;
use crate::model::{Lang, Text, tr};

/// Prints help, or what was wrong with the arguments.
pub fn print(error: &clap::Error) -> ExitCode {
    let part = |kinds: &[ContextKind]| {
        Text::list(kinds.iter().filter_map(|&kind| error.get(kind)).map(ToString::to_string))
    };
    let what =
        part(&[ContextKind::InvalidSubcommand, ContextKind::InvalidArg, ContextKind::InvalidValue]);
    let message = match error.kind() {
        _ if Lang::current() == Lang::En => None,
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => None,
        ErrorKind::MissingRequiredArgument => Some(tr!("cli.missing", what = what)),
        _ => Some(tr!("cli.not-understood", what = what)),
    };
    match message {
        Some(message) => {
            note(format_args!("shoebox: {message}"));
            // Our own parsers say why, in the reader's language.
            if let Some(why) =
                std::error::Error::source(error).filter(|why| !why.to_string().is_ascii())
            {
                note(why);
            }
            let instead = part(&[
                ContextKind::SuggestedSubcommand,
                ContextKind::SuggestedArg,
                ContextKind::ValidValue,
            ]);
            note(tr!(
                "cli.see-help",
                instead = if instead == Text::List(Vec::new()) { "--help".into() } else { instead }
            ));
        }
        None => drop(error.print()),
    }
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}
