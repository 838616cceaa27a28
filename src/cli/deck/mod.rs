//! `shoebox deck`.

mod arrange;
mod report;

use std::path::PathBuf;

use super::collection::typed_card;
use super::json::decks::PaperResultJson;
use super::reply::{Output, Reply, note};
use super::{CopiesFlag, import, one_of};
use crate::cli::json::imports::CountJson;
use crate::exchange::Hints;
use crate::exchange::deck::{DeckFormat, Dialect};
use crate::exchange::print::{Paper, ProxyOptions};
use crate::export::DeckExport;
use crate::export::Exports;
use crate::input;
use crate::library::{Library, MatchResult, PaperResult};
use crate::model::GameId;
use crate::model::SectionRef;
use crate::model::{Result, Text, read_date, tr};
use crate::simulation::Simulations;

const DIALECTS: [(&str, Dialect); 9] = [
    ("auto", Dialect::Guess),
    ("mtgo", Dialect::Blocks),
    ("arena", Dialect::Blocks),
    ("cockatrice", Dialect::Blocks),
    ("moxfield", Dialect::Headings),
    ("lackey", Dialect::Headings),
    ("octgn", Dialect::Headings),
    ("japanese", Dialect::Headings),
    ("plain", Dialect::Headings),
];

#[derive(clap::Subcommand)]
pub enum DeckCommand {
    #[command(about = tr!("cli.deck-list"))]
    List {
        game: Option<GameId>,
        #[arg(long, help = tr!("cli.buildable"))]
        buildable: bool,
    },
    #[command(about = tr!("cli.deck-new"))]
    New { game: GameId, deck: String },
    #[command(about = tr!("cli.deck-import"))]
    Import {
        game: GameId,
        file: PathBuf,
        #[arg(long, value_name = "DECK")]
        name: Option<String>,
        #[arg(long, default_value = "auto", value_parser = one_of(DIALECTS), help = tr!("cli.dialect"))]
        dialect: Dialect,
        #[command(flatten)]
        flags: import::ImportFlags,
    },
    #[command(about = tr!("cli.deck-add"))]
    Add(LineArguments),
    #[command(about = tr!("cli.deck-remove"))]
    Remove(LineArguments),
    #[command(flatten)]
    Arrange(arrange::ArrangeCommand),
    #[command(about = tr!("cli.deck-show"))]
    Show { deck: String },
    #[command(about = tr!("cli.deck-check"))]
    Check {
        deck: String,
        #[arg(long, value_name = "F")]
        format: Option<String>,
    },
    #[command(about = tr!("cli.deck-missing"))]
    Missing { deck: String },
    #[command(about = tr!("cli.deck-pull"))]
    Pull {
        deck: String,
        #[arg(long, help = tr!("cli.assemble"))]
        assemble: bool,
    },
    #[command(about = tr!("cli.deck-stats"))]
    Stats { deck: String },
    #[command(about = tr!("cli.deck-fix"))]
    Fix {
        deck: String,
        #[arg(long, help = tr!("cli.owned"))]
        owned: bool,
        #[arg(long, conflicts_with = "owned", help = tr!("cli.build"))]
        build: bool,
        #[arg(long, help = tr!("cli.apply"))]
        apply: bool,
    },
    #[command(about = tr!("cli.deck-export"))]
    Export {
        deck: String,
        #[arg(long = "as", value_parser = one_of(DeckFormat::ALL.map(|format| (format.id(), format))), help = tr!("cli.of-file-format"))]
        format: Option<DeckFormat>,
        #[arg(long, default_value = "a4", value_parser = one_of([("a4", Paper::A4), ("letter", Paper::Letter)]), help = tr!("cli.paper"))]
        paper: Paper,
        #[arg(long, value_name = "FIELD", help = tr!("cli.group-by"))]
        by: Option<String>,
        #[arg(long, value_name = "MM", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=i64::from(ProxyOptions::WIDEST_GAP)), help = tr!("cli.gap"))]
        gap: u8,
        #[arg(long, help = tr!("cli.save-ink"))]
        save_ink: bool,
        #[arg(long, help = tr!("export.only-missing"))]
        missing: bool,
        #[arg(long, value_name = "URL", help = tr!("export.base-url"))]
        base_url: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.deck-rename"))]
    Rename { deck: String, name: String },
    #[command(about = tr!("cli.deck-copy"))]
    Copy { deck: String, name: String },
    #[command(about = tr!("cli.deck-delete"))]
    Delete { deck: String },
    #[command(about = tr!("cli.deck-set"))]
    Set {
        deck: String,
        #[arg(long, value_name = "F")]
        format: Option<String>,
        #[arg(long, allow_hyphen_values = true)]
        notes: Option<String>,
        #[arg(long, value_name = "A,B")]
        tags: Option<String>,
        #[arg(long, help = tr!("cli.assembled"))]
        assembled: Option<bool>,
        #[arg(long, help = tr!("cli.adopted"))]
        adopted: Option<bool>,
    },
    #[command(about = tr!("cli.deck-keep"))]
    Keep {
        deck: String,
        #[arg(value_name = "N QUERY", help = tr!("cli.keep-hand"))]
        wants: Vec<String>,
    },
    #[command(about = tr!("cli.deck-lineup"))]
    Lineup {
        deck: String,
        card: Option<String>,
        place: Option<String>,
        #[arg(long, conflicts_with = "card")]
        suggest: bool,
    },
    #[command(about = tr!("cli.deck-history"))]
    History { deck: String },
    #[command(about = tr!("cli.deck-restore"))]
    Restore { deck: String, version: usize },
    #[command(about = tr!("cli.deck-result"))]
    Result {
        deck: String,
        #[arg(value_parser = one_of(MatchResult::ALL.map(|outcome| (outcome.id(), outcome))))]
        outcome: Option<MatchResult>,
        #[arg(long, default_value = "", hide_default_value = true, requires = "outcome")]
        note: String,
        #[arg(long, requires = "outcome")]
        date: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct LineArguments {
    deck: String,
    card: String,
    #[command(flatten)]
    copies: CopiesFlag,
    #[arg(long, value_name = "S")]
    section: Option<String>,
}

impl DeckCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::List { game, buildable } => report::list(library, game.as_ref(), buildable),
            Self::Arrange(command) => command.run(library),
            Self::New { game, deck } => library.decks().create(&game, &deck).map(Reply::changed),
            Self::Import { game, file, name, dialect, flags } => {
                let source = library.read_source(&file)?;
                let hints = Hints { dialect, ..flags.hints() };
                let plan = |library: &Library| {
                    library.imports().plan_deck(&game, &source, name.as_deref(), &hints)
                };
                Ok(flags.report(library.imports().run(flags.commit(), plan)?, CountJson::Copies))
            }
            Self::Add(LineArguments { deck, card, copies, section }) => library
                .decks()
                .add_card(
                    library.decks().id_of(&deck)?,
                    &typed_card(library, &library.decks().named(&deck)?.game, &card)?,
                    copies.quantity.get(),
                    section.as_deref().map(SectionRef),
                )
                .map(Reply::changed),
            Self::Remove(LineArguments { deck, card, copies, section }) => {
                let card = arrange::card_of(library, &deck, &card)?;
                library
                    .decks()
                    .remove_card(
                        library.decks().id_of(&deck)?,
                        &card,
                        copies.quantity.get(),
                        section.as_deref().map(SectionRef),
                    )
                    .map(Reply::changed)
            }
            Self::Keep { deck, wants } => library
                .decks()
                .set_good_hand(library.decks().id_of(&deck)?, &wants)
                .map(Reply::changed),
            Self::Show { deck } => report::show(library, &deck),
            Self::Check { deck, format } => report::check(library, &deck, format.as_deref()),
            Self::Missing { deck } => report::missing(library, &deck),
            Self::Stats { deck } => report::stats(library, &deck),
            Self::Fix { deck, owned, build, apply } => {
                let deck = library.decks().id_of(&deck)?;
                let repair = if build {
                    Simulations::new(library).build_from_pool(deck)
                } else {
                    library.decks().repair(deck, owned)
                };
                report::fix(library, deck, &repair?, apply)
            }
            Self::Pull { deck, assemble } => report::pull(library, &deck, assemble),
            Self::Export { deck, format, paper, by, gap, save_ink, missing, base_url, output } => {
                let deck = library.decks().named(&deck)?;
                let cards = library.catalogue(&deck.game)?;
                let to = output.destination();
                let format = match (format, &to) {
                    (Some(format), _) => format,
                    (None, Some(to)) if !to.path.is_dir() => DeckFormat::by_ending(&to.path)?,
                    (None, _) => DeckFormat::Text,
                };
                let form = DeckExport {
                    format,
                    grouping: by.map(|typed| input::read_grouping(&cards, &typed)).transpose()?,
                    paper,
                    proxies: ProxyOptions { gap, saves_ink: save_ink },
                    only_missing: missing,
                    base_url: base_url.unwrap_or_default(),
                };
                let Some(to) = to else {
                    let (text, remarks) = Exports::new(library).deck_as_text(deck.id, &form)?;
                    for line in &remarks {
                        note(line);
                    }
                    return Ok(match serde_json::from_str::<serde_json::Value>(&text) {
                        Ok(whole) if format == DeckFormat::Json => Reply::verbatim(whole, text),
                        _ => Reply::text(text),
                    });
                };
                let (files, remarks) = Exports::new(library).write_deck(deck.id, &form, &to)?;
                let reply = Reply::wrote(&files);
                for line in &remarks {
                    note(line);
                }
                Ok(reply)
            }
            Self::Rename { deck, name } => library
                .decks()
                .rename(library.decks().id_of(&deck)?, &name, |_| ())
                .map(Reply::changed),
            Self::Copy { deck, name } => {
                library.decks().copy(library.decks().id_of(&deck)?, &name).map(Reply::changed)
            }
            Self::Delete { deck } => {
                library.decks().delete(library.decks().id_of(&deck)?).map(Reply::changed)
            }
            Self::Set { deck, format, notes, tags, assembled, adopted } => library
                .decks()
                .edit(library.decks().id_of(&deck)?, |deck| {
                    deck.format = format.or(deck.format.take());
                    deck.assembled = assembled.unwrap_or(deck.assembled);
                    deck.sample = adopted.map_or(deck.sample, |adopted| !adopted);
                    if let Some(notes) = notes {
                        deck.notes = notes;
                    }
                    if let Some(tags) = tags {
                        deck.set_tags(&tags);
                    }
                })
                .map(Reply::changed),
            Self::Lineup { deck, card, place, suggest } => {
                if suggest || card.is_some() {
                    note(
                        library
                            .decks()
                            .set_lineup(
                                library.decks().id_of(&deck)?,
                                card.as_deref().map(|card| (card, place.as_deref())),
                            )?
                            .what,
                    );
                }
                let lineup = library.decks().named(&deck)?.lineup;
                Ok(Reply::new(
                    &lineup,
                    lineup.iter().map(|placed| format!("{:9} {}", placed.place, placed.card)),
                ))
            }
            Self::History { deck } => report::history(library, &deck),
            Self::Restore { deck, version } => {
                library.decks().restore(library.decks().id_of(&deck)?, version).map(Reply::changed)
            }
            Self::Result { deck, outcome: Some(outcome), note, date } => {
                let played_on = date.map_or_else(
                    || Ok(jiff::ZonedDateTime::now().date()),
                    |date| read_date(&date, None),
                )?;
                library
                    .decks()
                    .record_result(
                        library.decks().id_of(&deck)?,
                        &PaperResult { played_on, outcome, note },
                    )
                    .map(Reply::changed)
            }
            Self::Result { deck, .. } => {
                let results = library.decks().paper_results(library.decks().id_of(&deck)?)?;
                let json: Vec<_> = results
                    .iter()
                    .map(|result| PaperResultJson {
                        date: result.played_on.to_string(),
                        result: result.outcome.id(),
                        note: &result.note,
                    })
                    .collect();

                Ok(Reply::new(
                    json,
                    results.iter().map(|result| {
                        format!(
                            "{}  {}  {}",
                            result.played_on,
                            Text::from(result.outcome),
                            result.note
                        )
                    }),
                ))
            }
        }
    }
}
