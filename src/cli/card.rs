//! `shoebox card`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::reply::{Output, Reply, aligned, aligned_later, note};
use super::{assignment, import};

use crate::library::{Library, Renaming};
use crate::model::{Catalogue, Cell, Face, PrintingId, Result, Role, Row, tr};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = tr!("cli.card-search"))]
    Search {
        game: String,
        #[arg(allow_hyphen_values = true)]
        query: String,
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    #[command(about = tr!("cli.card-show"))]
    Show { game: String, name: String },
    #[command(about = tr!("cli.card-add"))]
    Add(Fields),
    #[command(about = tr!("cli.card-edit"))]
    Edit {
        #[command(flatten)]
        fields: Fields,
        #[arg(long, help = tr!("cli.this-printing"))]
        this_printing: bool,
    },
    #[command(about = tr!("cli.card-delete"))]
    Delete { game: String, name: String },
    #[command(about = tr!("cli.card-merge"))]
    Merge { game: String, name: String, into: String },
    #[command(about = tr!("cli.card-import"))]
    Import {
        game: String,
        file: PathBuf,
        #[command(flatten)]
        flags: import::Flags,
    },
    #[command(about = tr!("cli.card-export"))]
    Export {
        game: String,
        #[arg(long, help = tr!("cli.template"))]
        template: bool,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.card-scan"))]
    Scan {
        game: String,
        name: String,
        file: Option<PathBuf>,
        #[arg(long)]
        back: bool,
    },
    #[command(about = tr!("cli.card-scans"))]
    Scans {
        game: String,
        dir: PathBuf,
        #[command(flatten)]
        flags: import::Flags,
    },
}

#[derive(clap::Args)]
pub struct Fields {
    game: String,
    name: String,
    #[arg(value_name = "FIELD=VALUE", value_parser = assignment)]
    fields: Vec<(String, String)>,
}

pub fn id_of(library: &Library, game: &str, typed: &str) -> Result<PrintingId> {
    let cards = library.cards_for(game, typed)?;
    Library::find_card(&cards, typed).map(|row| cards.id(row))
}

fn brief(cards: &Catalogue, owned: &[u32], row: Row) -> Value {
    json!({ "name": cards.name(row), "set": cards.set(row), "number": cards.number(row), "type": cards.value(row, Role::Type), "owned": owned[row.index()], "unofficial": cards.is_unofficial(row) })
}

/// "unofficial" for an invented card, and nothing otherwise.
pub fn mark(cards: &Catalogue, row: Option<Row>) -> String {
    match row {
        Some(row) if cards.is_unofficial(row) => tr!("card.unofficial"),
        Some(_) => String::new(),
        None => tr!("card.not-catalogued"),
    }
}

impl Command {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::Search { game, query, limit } => {
                let (cards, owned) = library.shelf(&game)?;
                let mut rows =
                    Library::search(&cards, &owned, &query, library.preferences()?.hide_practice)?;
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
                    rows.into_iter().map(move |row| brief(&cards, &owned, row)),
                    lines,
                ))
            }
            Self::Show { game, name } => {
                let (cards, owned) = library.shelf(&game)?;
                let row = Library::find_card(&cards, &name)?;
                let mut json = brief(&cards, &owned, row);
                json["fields"] = json!(cards.card(row).fields);
                json["scans"] =
                    json!([Face::Front, Face::Back].map(|face| cards.scan(row, face).is_some()));
                let shown = |column| {
                    if Cell::read(cards.stored(row, column)) == Cell::Unknown {
                        tr!("card.unknown-value")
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
                    [mark(&cards, Some(row)), String::new()],
                ]);
                Ok(Reply::new(json, aligned(&lines).into_iter().filter(|line| !line.is_empty())))
            }
            Self::Add(Fields { game, name, mut fields }) => {
                fields.insert(0, ("name".into(), name));
                let (card, alike) = library.new_card(&game, &fields)?;
                let warning = Library::duplicate_warning(&alike, &card, None);
                let added = library.add_card(&game, &fields)?;
                if let Some(warning) = warning {
                    note(warning);
                }
                Ok(Reply::changed(added))
            }
            Self::Edit { fields: Fields { game, name, fields }, this_printing } => {
                let renaming = if this_printing { Renaming::Printing } else { Renaming::Card };
                library
                    .edit_card(&game, id_of(library, &game, &name)?, &fields, renaming)
                    .map(Reply::changed)
            }
            Self::Delete { game, name } => {
                library.delete_card(&game, id_of(library, &game, &name)?).map(Reply::changed)
            }
            Self::Merge { game, name, into } => library
                .merge_cards(&game, id_of(library, &game, &name)?, id_of(library, &game, &into)?)
                .map(Reply::changed),
            Self::Import { game, file, flags } => {
                let source = library.read_source(&file)?;
                let plan = |library: &Library| library.plan_cards(&game, &source, &flags.hints());
                Ok(flags.report(library.import(flags.commit(), plan)?, "printings"))
            }
            Self::Export { game, template, output } => {
                output.send(library, library.catalogue_csv(&game, template)?)
            }
            Self::Scan { game, name, file, back } => library
                .set_scan(
                    id_of(library, &game, &name)?,
                    if back { Face::Back } else { Face::Front },
                    file.as_deref(),
                )
                .map(Reply::changed),
            Self::Scans { game, dir, flags } => Ok(flags.report(
                library.import(flags.commit(), |library| library.plan_scans(&game, &dir))?,
                "scans",
            )),
        }
    }
}
