//! The wording of `--help` that commands share.

use clap::{Arg, Command};

use crate::model::{Lang, Text, tr};

pub fn worded(command: Command) -> Command {
    localised(described(command))
}

fn described(command: Command) -> Command {
    let describe = |argument: Arg| match usual_meaning(argument.get_id().as_str()) {
        Some(help) if argument.get_help().is_none() => argument.help(help),
        // A command's own options come before those that every command has.
        _ if argument.is_global_set() => argument.display_order(900),
        _ => argument,
    };
    command.mut_args(describe).mut_subcommands(described)
}

/// Arguments that mean the same in every command are described once.
fn usual_meaning(id: &str) -> Option<String> {
    Some(match id {
        "game" => tr!("cli.of-game"),
        "deck" | "decks" => tr!("cli.of-deck"),
        "card" => tr!("cli.of-card"),
        "query" => tr!("cli.of-query"),
        "section" => tr!("cli.of-section"),
        "seat" => tr!("cli.of-seat"),
        "games" => tr!("cli.of-games"),
        "bot" => tr!("cli.of-bot"),
        "limit" => tr!("cli.of-limit"),
        "count" => tr!("cli.of-count"),
        "keep" => tr!("cli.of-keep"),
        "condition" => tr!("cli.of-condition"),
        "finish" => tr!("cli.of-finish"),
        "location" => tr!("cli.of-location"),
        "borrower" => tr!("cli.of-borrower"),
        "price" => tr!("cli.of-price"),
        "bought_on" | "date" => tr!("cli.of-date"),
        "bought_at" => tr!("cli.of-shop"),
        "notes" | "note" => tr!("cli.of-notes"),
        "tags" => tr!("cli.of-tags"),
        "dates" => tr!("cli.of-dates"),
        "back" => tr!("cli.of-back"),
        "suggest" => tr!("cli.of-suggest"),
        "ids" => tr!("cli.of-ids"),
        "into" => tr!("cli.of-into"),
        "version" => tr!("cli.of-deck-version"),
        "name" => tr!("cli.of-name"),
        "file" => tr!("cli.of-file"),
        "dir" => tr!("cli.of-dir"),
        "fields" => tr!("cli.of-fields"),
        "quantity" => tr!("cli.of-total"),
        "set" => tr!("cli.of-set"),
        "format" => tr!("cli.of-format"),
        "place" => tr!("cli.of-place"),
        "outcome" => tr!("cli.of-outcome"),
        "against" | "other" => tr!("cli.of-other-deck"),
        "add_section" => tr!("cli.of-new-section"),
        "deal_from" => tr!("cli.of-deal-from"),
        "changes" => tr!("cli.of-changes"),
        "language" => tr!("cli.of-language"),
        "shell" => tr!("cli.of-shell"),
        _ => return None,
    })
}

/// Words an argument's choices and default, which the parser would list in English.
fn with_choices(argument: Arg) -> Arg {
    if !argument.get_action().takes_values() {
        return argument;
    }
    let choices = argument.get_possible_values();
    let default =
        argument.get_default_values().first().filter(|_| !argument.is_hide_default_value_set());
    let parts = [
        argument.get_help().map(ToString::to_string),
        (!choices.is_empty()).then(|| {
            tr!("cli.choices", values = Text::list(choices.iter().map(|choice| choice.get_name())))
        }),
        default.map(|value| tr!("cli.default", value = value.to_string_lossy().into_owned())),
    ];
    let help: Vec<_> = parts.into_iter().flatten().collect();
    argument.help(help.join(" ")).hide_possible_values(true).hide_default_value(true)
}

/// Puts the parser's own headings into the reader's language.
fn localised(command: clap::Command) -> clap::Command {
    if Lang::current() == Lang::En {
        return command;
    }
    let heading = |argument: clap::Arg| {
        let heading =
            if argument.is_positional() { tr!("cli.arguments") } else { tr!("cli.options") };
        with_choices(argument).help_heading(heading)
    };
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let command = command.mut_args(|argument| match argument.get_id().as_str() {
        "help" => argument.help(tr!("cli.help")),
        "version" if !argument.is_positional() => argument.help(tr!("cli.version")),
        _ => argument,
    });
    let template =
        format!("{{about-with-newline}}\n{} {{usage}}\n\n{{all-args}}", tr!("cli.usage"));
    command
        .mut_args(heading)
        .subcommand_help_heading(tr!("cli.commands"))
        .help_template(template)
        .mut_subcommands(localised)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn undescribed(command: &Command) -> Vec<String> {
        let own = command.get_arguments().filter(|argument| argument.get_help().is_none());
        own.map(|argument| format!("{} {}", command.get_name(), argument.get_id()))
            .chain(command.get_subcommands().flat_map(undescribed))
            .collect()
    }

    #[test]
    fn every_argument_is_described() {
        assert_eq!(undescribed(&worded(crate::cli::Cli::command())), [""; 0]);
    }
}
