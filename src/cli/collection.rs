//! `shoebox collection`.

use std::path::PathBuf;

use serde_json::json;

use super::reply::{Output, Reply, aligned, bar, note};
use super::{Copies, card, import, one_of};
use crate::exchange::{DateOrder, Hints, Source};
use crate::library::{CollectionTotals, HoldingField, Library, List, Listed, Repeat};
use crate::model::{CardRef, Holding, HoldingId, HoldingKind, Quantity, Result, Text, closest, tr};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = tr!("cli.collection-list"))]
    List {
        game: String,
        #[arg(default_value = "", allow_hyphen_values = true, hide_default_value = true)]
        query: String,
    },
    #[command(about = tr!("cli.collection-add"))]
    Add {
        #[command(flatten)]
        entry: Entry,
        #[arg(long, help = tr!("cli.sealed"))]
        sealed: bool,
    },
    #[command(about = tr!("cli.collection-remove"))]
    Remove(Entry),
    #[command(about = tr!("cli.collection-edit"))]
    Edit {
        game: String,
        #[arg(required = true)]
        ids: Vec<i64>,
        #[arg(long, value_name = "N")]
        quantity: Option<Quantity>,
        #[arg(long, conflicts_with_all = ["quantity", "Details"], help = tr!("cli.identify"))]
        card: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    #[command(about = tr!("cli.collection-import"))]
    Import {
        game: String,
        file: PathBuf,
        #[arg(long, help = tr!("cli.add-again"))]
        add: bool,
        #[arg(long, conflicts_with = "add", help = tr!("cli.replace"))]
        replace: bool,
        #[arg(long, value_parser = one_of([("day-first", DateOrder::Dmy), ("month-first", DateOrder::Mdy), ("year-first", DateOrder::Ymd)]))]
        dates: Option<DateOrder>,
        #[command(flatten)]
        flags: import::Flags,
    },
    #[command(about = tr!("cli.collection-export"))]
    Export {
        game: String,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.collection-sets"))]
    Sets { game: String },
    #[command(about = tr!("cli.collection-checklist"))]
    Checklist {
        game: String,
        set: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.collection-want"))]
    Want {
        game: String,
        card: String,
        #[arg(long, default_value_t = 1, value_name = "N")]
        quantity: u32,
    },
    #[command(about = tr!("cli.collection-wants"))]
    Wants {
        game: String,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.collection-spares"))]
    Spares {
        game: String,
        #[arg(long, default_value_t = 1, value_name = "N")]
        keep: u32,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(clap::Args)]
pub struct Entry {
    game: String,
    card: String,
    #[command(flatten)]
    copies: Copies,
    #[command(flatten)]
    details: Details,
}

#[derive(clap::Args)]
pub struct Details {
    #[arg(long)]
    condition: Option<String>,
    #[arg(long)]
    finish: Option<String>,
    #[arg(long, help = tr!("cli.of-card-language"))]
    language: Option<String>,
    #[arg(long)]
    location: Option<String>,
    #[arg(long)]
    borrower: Option<String>,
    #[arg(long)]
    price: Option<String>,
    #[arg(long, value_name = "DATE")]
    bought_on: Option<String>,
    #[arg(long, value_name = "PLACE")]
    bought_at: Option<String>,
    #[arg(long, allow_hyphen_values = true)]
    notes: Option<String>,
}

impl Details {
    fn with_quantity(self, quantity: Option<Quantity>) -> Vec<(HoldingField, String)> {
        let values = [
            (HoldingField::Quantity, quantity.map(|count| count.get().to_string())),
            (HoldingField::Condition, self.condition),
            (HoldingField::Finish, self.finish),
            (HoldingField::Language, self.language),
            (HoldingField::Location, self.location),
            (HoldingField::Borrower, self.borrower),
            (HoldingField::Price, self.price),
            (HoldingField::BoughtOn, self.bought_on),
            (HoldingField::BoughtAt, self.bought_at),
            (HoldingField::Notes, self.notes),
        ];
        values.into_iter().filter_map(|(field, value)| Some((field, value?))).collect()
    }
}

fn holdings(library: &Library, game: &str, query: &str) -> Result<Reply> {
    let (cards, holdings) = (library.catalogue(game)?, library.holdings(game, query)?);
    let (mut json, mut lines) = (Vec::new(), Vec::new());
    for holding in &holdings {
        let (card, sealed, row) = (
            holding.reference(&cards),
            holding.kind == HoldingKind::Sealed,
            holding.printing.and_then(|id| cards.row(id)),
        );
        let mut entry = json!({ "id": holding.id.0, "name": card.name, "set": card.set, "number": card.number, "quantity": holding.quantity, "known": row.is_some(), "sealed": sealed });
        let details = HoldingField::ALL[1..].iter().map(|field| (field.id(), field.get(holding)));
        for (id, value) in details.clone() {
            entry[id] = value.into();
        }
        let mark = if sealed { tr!("holding.sealed") } else { card::mark(&cards, row) };
        let details = Text::list(
            details.map(|(_, value)| value).chain([mark]).filter(|value| !value.is_empty()),
        );
        lines.push([
            format!("#{}", holding.id.0),
            holding.quantity.to_string(),
            card.label(),
            details.to_string(),
        ]);
        json.push(entry);
    }
    note(CollectionTotals::of(&holdings).summary());
    Ok(Reply::new(json.into(), aligned(&lines)))
}

fn listing(library: &Library, game: &str, list: &List, output: &Output) -> Result<Reply> {
    let lines = library.list(game, list)?;
    if output.is_given() {
        return output.send(library, Listed::csv(&lines));
    }
    let row = |line: &Listed| {
        let lead = if matches!(list, List::Checklist(_)) {
            ["[ ]", "[x]"][usize::from(line.owned > 0)].into()
        } else {
            line.quantity.to_string()
        };
        [
            lead,
            line.number.clone(),
            line.name.clone(),
            line.set.clone(),
            tr!("card.own-n", n = line.owned),
        ]
    };
    Ok(Reply::new(json!(lines), aligned(&lines.iter().map(row).collect::<Vec<_>>())))
}

/// The card that was typed, with a warning if it is not in the catalogue.
pub fn typed_card(library: &Library, game: &str, typed: &str) -> Result<CardRef> {
    let cards = library.catalogue(game)?;
    let card = Library::identify(&cards, typed);
    match cards.resolve(&card) {
        Some(found) => {
            if let Some(doubt) = found.doubt {
                note(doubt.explain(&card, &cards));
            }
        }
        None => note(tr!(
            "card.kept-as-typed",
            card = typed,
            hint = closest(typed, cards.suggestions(typed).iter().map(String::as_str))
        )),
    }
    Ok(card)
}

impl Command {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::List { game, query } => holdings(library, &game, &query),
            Self::Add { entry: Entry { game, card, copies, details }, sealed } => {
                let (kind, card) = if sealed {
                    (HoldingKind::Sealed, CardRef::named(&card))
                } else {
                    (HoldingKind::Card, typed_card(library, &game, &card)?)
                };
                let mut holding = Holding { kind, card, ..Holding::default() };
                details
                    .with_quantity(Some(copies.quantity))
                    .iter()
                    .try_for_each(|(field, value)| field.set(&mut holding, value))?;
                library.add_holding(&game, holding).map(Reply::done)
            }
            Self::Remove(Entry { game, card, copies, details }) => library
                .remove_copies(
                    &game,
                    &Library::identify(&*library.catalogue(&game)?, &card),
                    copies.quantity.get(),
                    &details.with_quantity(None),
                )
                .map(Reply::done),
            Self::Edit { game, ids, quantity, card, details } => {
                let (cards, ids) =
                    (library.catalogue(&game)?, ids.into_iter().map(HoldingId).collect::<Vec<_>>());
                match card {
                    Some(typed) => {
                        library.identify_holdings(&ids, &cards, Library::find_card(&cards, &typed)?)
                    }
                    None => library.edit_holdings(&game, &ids, &details.with_quantity(quantity)),
                }
                .map(Reply::done)
            }
            Self::Import { game, file, add, replace, dates, flags } => {
                let repeat = if add {
                    Repeat::Add
                } else if replace {
                    Repeat::Replace
                } else {
                    Repeat::Refuse
                };
                Ok(flags.report(
                    library.import_collection(
                        &game,
                        &Source::read(&file)?,
                        &Hints { dates, ..flags.hints() },
                        repeat,
                        flags.commit(),
                    )?,
                    "copies",
                ))
            }
            Self::Export { game, output } => output.send(library, library.collection_csv(&game)?),
            Self::Sets { game } => {
                let sets = library.set_progress(&game)?;
                let rows: Vec<_> = sets
                    .iter()
                    .map(|set| {
                        [
                            set.name.clone(),
                            format!("{}/{}", set.owned, set.printings),
                            bar(set.owned as f64 / set.printings as f64),
                        ]
                    })
                    .collect();
                Ok(Reply::new(json!(sets), aligned(&rows)))
            }
            Self::Checklist { game, set, output } => {
                listing(library, &game, &List::Checklist(set), &output)
            }
            Self::Want { game, card, quantity } => library
                .set_wants(&game, &[(typed_card(library, &game, &card)?.name, quantity)])
                .map(Reply::done),
            Self::Wants { game, output } => listing(library, &game, &List::Wants, &output),
            Self::Spares { game, keep, output } => {
                listing(library, &game, &List::Spares { keep }, &output)
            }
        }
    }
}
