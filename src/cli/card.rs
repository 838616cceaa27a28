//! `shoebox card`.

use std::path::PathBuf;

use super::collection::note_namesakes;
use super::json::cards::{CardJson, FieldValueJson, FoundCardJson, SavedSearchJson, ScansJson};
use super::json::imports::CountJson;
use super::reply::{Output, Reply, aligned, aligned_later, note, strings};
use super::{assignment, import};
use crate::export::Exports;
use crate::games;
use crate::input;
use crate::library::{Library, Renaming};
use crate::model::{
    Catalogue, Cell, Face, GameId, Portrait, PrintingId, Progress, Result, Role, Row, limits, tr,
};
use crate::query::{Facet, Query, Reach, Search, SortOrder};

#[derive(clap::Subcommand)]
pub enum CardCommand {
    #[command(about = tr!("cli.card-search"))]
    Search {
        game: GameId,
        #[arg(allow_hyphen_values = true)]
        query: String,
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
        #[arg(long, value_name = "FIELD", help = tr!("cli.sort"))]
        sort: Option<String>,
        #[arg(long, requires = "sort", help = tr!("cli.descending"))]
        descending: bool,
        #[arg(long, help = tr!("cli.in-text"))]
        text: bool,
        #[arg(long, value_name = "NAME", help = tr!("cli.save-search"))]
        save: Option<String>,
    },
    #[command(about = tr!("cli.card-searches"))]
    Searches {
        game: GameId,
        #[arg(long, value_name = "NAME", help = tr!("cli.forget-search"))]
        forget: Option<String>,
    },
    #[command(about = tr!("cli.card-values"))]
    Values {
        game: GameId,
        #[arg(help = tr!("cli.of-field"))]
        field: String,
        #[arg(default_value = "", allow_hyphen_values = true, hide_default_value = true)]
        query: String,
    },
    #[command(about = tr!("cli.card-show"))]
    Show { game: GameId, name: String },
    #[command(about = tr!("cli.card-add"))]
    Add {
        #[command(flatten)]
        fields: FieldFlags,
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(limits::COPIES)), help = tr!("cli.own"))]
        own: Option<u32>,
    },
    #[command(about = tr!("cli.card-edit"))]
    Edit {
        #[command(flatten)]
        fields: FieldFlags,
        #[arg(long, help = tr!("cli.this-printing"))]
        this_printing: bool,
    },
    #[command(about = tr!("cli.card-delete"))]
    Delete { game: GameId, name: String },
    #[command(about = tr!("cli.card-merge"))]
    Merge { game: GameId, name: String, into: String },
    #[command(about = tr!("cli.card-import"))]
    Import {
        game: GameId,
        file: PathBuf,
        #[command(flatten)]
        flags: import::ImportFlags,
    },
    #[command(about = tr!("cli.card-export"))]
    Export {
        game: GameId,
        #[arg(long, help = tr!("cli.template"))]
        template: bool,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.card-scan"))]
    Scan {
        game: GameId,
        name: String,
        file: Option<PathBuf>,
        #[arg(long)]
        back: bool,
    },
    #[command(about = tr!("cli.card-scans"))]
    Scans {
        game: GameId,
        dir: PathBuf,
        #[command(flatten)]
        flags: import::ImportFlags,
    },
}

#[derive(clap::Args)]
pub struct FieldFlags {
    game: GameId,
    name: String,
    #[arg(value_name = "FIELD=VALUE", value_parser = assignment)]
    fields: Vec<(String, String)>,
}

pub fn id_of(library: &Library, game: &GameId, typed: &str) -> Result<PrintingId> {
    let cards = library.cards().for_typed(game, typed)?;
    note_namesakes(&cards, typed);
    input::find_card(&cards, typed).map(|row| cards.id(row))
}

/// "unofficial" for an invented card, and nothing otherwise.
pub fn mark(cards: &Catalogue, row: Option<Row>) -> String {
    match row {
        Some(row) if cards.is_unofficial(row) => tr!("card.unofficial"),
        Some(_) => String::new(),
        None => tr!("card.not-catalogued"),
    }
}

fn values(library: &Library, game: &GameId, field: &str, query: &str) -> Result<Reply> {
    let (cards, owned) = library.cards_and_copies(game)?;
    let column = input::find_column(&cards, field)?;
    let facet = Facet::all(&cards).into_iter().find(|facet| facet.column == column);
    let hide_practice = library.settings().preferences()?.hide_practice;
    let search = Search { cards: &cards, owned: &owned, hide_practice, reach: Reach::Names };
    Query::parse(query, &cards)?;
    let tallies = search.tallies(facet.unwrap_or(Facet { column, is_range: false }), query);
    let json = tallies.iter().map(|tally| FieldValueJson {
        value: &tally.label,
        query: &tally.term,
        cards: tally.cards,
    });
    let lines: Vec<_> = tallies
        .iter()
        .map(|tally| [tally.label.clone(), tally.cards.to_string(), tally.term.clone()])
        .collect();
    Ok(Reply::new(json.collect::<Vec<_>>(), aligned(&lines)))
}

impl CardCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::Searches { game, forget: Some(name) } => {
                library.games().forget_search(&game, &name).map(Reply::changed)
            }
            Self::Searches { game, forget: None } => {
                let searches = library.games().get(&game)?.searches;
                let json: Vec<_> =
                    searches.iter().map(|(name, query)| SavedSearchJson { name, query }).collect();
                let rows: Vec<_> =
                    searches.iter().map(|(name, query)| [name.clone(), query.clone()]).collect();
                Ok(Reply::new(json, aligned(&rows)))
            }

            Self::Values { game, field, query } => values(library, &game, &field, &query),
            Self::Search { game, query, limit, sort, descending, text, save } => {
                let (cards, owned) = library.cards_and_copies(&game)?;
                let reach = if text { Reach::NamesAndText } else { Reach::Names };
                let hide_practice = library.settings().preferences()?.hide_practice;
                let mut rows = Search { cards: &cards, owned: &owned, hide_practice, reach }
                    .printings(&query)?;
                if let Some(field) = sort {
                    SortOrder::by(&cards, input::find_column(&cards, &field)?, descending)
                        .sort(&mut rows);
                }
                if rows.is_empty()
                    && let Some(slip) = Query::parse(&query, &cards)?.slip(&cards)
                {
                    note(slip);
                }
                if let Some(name) = save {
                    note(library.games().save_search(&game, &name, &query)?.what);
                }
                rows.truncate(limit.unwrap_or(usize::MAX));
                let listed = cards.clone();
                let line = move |row: Row| {
                    [
                        listed.title(row).to_string(),
                        listed.set(row).into(),
                        listed.number(row).into(),
                        listed.value(row, Role::Type).into(),
                        mark(&listed, Some(row)),
                    ]
                };
                let lines = aligned_later(rows.clone().into_iter().map(line));
                Ok(Reply::streamed(
                    rows.into_iter().map(move |row| FoundCardJson::of(&cards, &owned, row)),
                    lines,
                ))
            }
            Self::Show { game, name } => {
                let (cards, owned) = library.cards_and_copies(&game)?;
                let row = input::find_card(&cards, &name)?;
                note_namesakes(&cards, &name);
                let value = library
                    .collection()
                    .present_values(&game)?
                    .get(&cards.id(row))
                    .map(ToString::to_string);
                let has_scan = |face| cards.scan(row, face).is_some();
                let json = CardJson {
                    card: FoundCardJson::of(&cards, &owned, row),
                    fields: cards.card(row).fields,
                    scans: ScansJson(has_scan(Face::Front), has_scan(Face::Back)),
                    value: value.clone(),
                };

                let language = games::ruleset(&cards.game).and_then(|ruleset| ruleset.effects());
                let effect =
                    language.and_then(|language| language.in_words(&cards.card(row), &cards).ok());
                let effect = strings(&effect.unwrap_or_default());
                let shown = |column| {
                    if Cell::read(cards.stored(row, column)) == Cell::Unknown {
                        tr!("card.unknown-value")
                    } else if cards.field(column).role == Some(Role::Effect) && !effect.is_empty() {
                        format!("{} ({})", effect.join(" "), cards.stored(row, column))
                    } else {
                        cards.show(row, column)
                    }
                };
                let mut lines: Vec<_> = cards
                    .columns()
                    .map(|column| [cards.field(column).name.to_string(), shown(column)])
                    .filter(|line| !line[1].is_empty())
                    .collect();
                lines.extend([
                    [tr!("card.owned"), owned[row.index()].to_string()],
                    [tr!("holding.value"), value.unwrap_or_default()],
                    [Portrait::of(&cards, row).caveat.unwrap_or_default(), String::new()],
                ]);
                Ok(Reply::new(json, aligned(&lines).into_iter().filter(|line| !line.is_empty())))
            }
            Self::Add { fields: FieldFlags { game, name, mut fields }, own } => {
                fields.insert(0, ("name".into(), name));
                let (card, alike) = library.cards().draft(&game, &fields)?;
                let warning = input::duplicate_warning(&alike, &card, None);
                let added = library.cards().add_with(&game, &fields, None, own)?;
                if let Some(warning) = warning {
                    note(warning);
                }
                Ok(Reply::changed(added))
            }
            Self::Edit { fields: FieldFlags { game, name, fields }, this_printing } => {
                let renaming = if this_printing { Renaming::Printing } else { Renaming::Card };
                library
                    .cards()
                    .edit(&game, id_of(library, &game, &name)?, &fields, renaming)
                    .map(Reply::changed)
            }
            Self::Delete { game, name } => {
                library.cards().delete(&game, id_of(library, &game, &name)?).map(Reply::changed)
            }
            Self::Merge { game, name, into } => library
                .cards()
                .merge(&game, id_of(library, &game, &name)?, id_of(library, &game, &into)?)
                .map(Reply::changed),
            Self::Import { game, file, flags } => {
                let source = library.read_source(&file)?;
                let plan = |library: &Library| {
                    library.imports().plan_cards(&game, &source, &flags.hints())
                };
                Ok(flags.report(library.imports().run(flags.commit(), plan)?, CountJson::Printings))
            }
            Self::Export { game, template, output } => output.send_table(
                library,
                None,
                Exports::new(library).catalogue_csv(&game, template)?,
            ),
            Self::Scan { game, name, file, back } => library
                .pictures()
                .set_scan(
                    id_of(library, &game, &name)?,
                    if back { Face::Back } else { Face::Front },
                    file.as_deref(),
                )
                .map(Reply::changed),
            Self::Scans { game, dir, flags } => Ok(flags.report(
                library.imports().run(flags.commit(), |library| {
                    library.imports().plan_scans(&game, &dir, &Progress::default())
                })?,
                CountJson::Scans,
            )),
        }
    }
}
