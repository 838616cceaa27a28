//! `shoebox collection`.

use std::path::PathBuf;
use std::rc::Rc;

use super::json::cards::HoldingJson;
use super::reply::{Output, Reply, aligned, aligned_later, bar, note};
use super::{CopiesFlag, card, import, one_of};
use crate::cli::json::imports::CountJson;
use crate::exchange::Hints;
use crate::exchange::deck::read_line;
use crate::export::Exports;
use crate::input;
use crate::library::{CollectionTotals, HoldingEdit, Library, Repeat, SetProgress};
use crate::model::{
    CardRef, Catalogue, DateOrder, GameId, Holding, HoldingField, HoldingId, HoldingKind, Money,
    Quantity, Result, Text, closest, tr,
};

#[derive(clap::Subcommand)]
pub enum CollectionCommand {
    #[command(about = tr!("cli.collection-list"))]
    List {
        game: GameId,
        #[arg(default_value = "", allow_hyphen_values = true, hide_default_value = true)]
        query: String,
    },
    #[command(about = tr!("cli.collection-add"))]
    Add {
        #[command(flatten)]
        entry: HoldingArguments,
        #[arg(long, help = tr!("cli.sealed"))]
        sealed: bool,
    },
    #[command(about = tr!("cli.collection-remove"))]
    Remove(HoldingArguments),
    #[command(about = tr!("cli.collection-edit"))]
    Edit {
        game: GameId,
        #[arg(required = true)]
        ids: Vec<i64>,
        #[arg(long, value_name = "N")]
        quantity: Option<Quantity>,
        #[arg(long, value_name = "N", conflicts_with = "quantity", help = tr!("cli.take"))]
        take: Option<Quantity>,
        #[arg(long, value_name = "PRICE", conflicts_with = "price", help = tr!("cli.lot-price"))]
        lot_price: Option<Money>,
        #[arg(long, conflicts_with_all = ["quantity", "lot_price", "Details"], help = tr!("cli.identify"))]
        card: Option<String>,
        #[command(flatten)]
        details: HoldingFlags,
    },
    #[command(about = tr!("cli.collection-import"))]
    Import {
        game: GameId,
        file: PathBuf,
        #[arg(long, help = tr!("cli.add-again"))]
        add: bool,
        #[arg(long, conflicts_with = "add", help = tr!("cli.replace"))]
        replace: bool,
        #[arg(long, conflicts_with_all = ["add", "replace"], help = tr!("cli.sync"))]
        sync: bool,
        #[arg(long, value_parser = one_of([("day-first", DateOrder::Dmy), ("month-first", DateOrder::Mdy), ("year-first", DateOrder::Ymd)]))]
        dates: Option<DateOrder>,
        #[command(flatten)]
        flags: import::ImportFlags,
    },
    #[command(about = tr!("cli.collection-export"))]
    Export {
        game: GameId,
        #[command(flatten)]
        output: Output,
    },
    #[command(about = tr!("cli.collection-summary"))]
    Summary { game: GameId },
    #[command(about = tr!("cli.collection-sets"))]
    Sets { game: GameId },
    #[command(about = tr!("cli.collection-locations"))]
    Locations { game: Option<GameId> },
    #[command(about = tr!("cli.collection-rename-location"))]
    RenameLocation { location: String, name: String },
    #[command(about = tr!("cli.collection-value"))]
    Value {
        game: GameId,
        card: String,
        #[arg(help = tr!("cli.of-value"))]
        value: Option<Money>,
    },
    #[command(about = tr!("cli.collection-import-values"))]
    ImportValues {
        game: GameId,
        file: PathBuf,
        #[command(flatten)]
        flags: import::ImportFlags,
    },
    #[command(flatten)]
    Lists(super::lists::ListCommand),
}

#[derive(clap::Args)]
pub struct HoldingArguments {
    game: GameId,
    card: String,
    #[command(flatten)]
    copies: CopiesFlag,
    #[command(flatten)]
    details: HoldingFlags,
}

/// A flag for each of a holding's details.
pub struct HoldingFlags(Vec<(HoldingField, String)>);

impl clap::Args for HoldingFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |field: HoldingField| {
            let flag = clap::Arg::new(field.id())
                .long(field.id().replace('_', "-"))
                .value_name(field.id().to_uppercase())
                .group("Details");
            match field {
                HoldingField::Language => flag.help(tr!("cli.of-card-language")),
                HoldingField::BoughtOn => flag.value_name("DATE"),
                HoldingField::BoughtAt => flag.value_name("PLACE"),
                HoldingField::Notes => flag.allow_hyphen_values(true),
                _ => flag,
            }
        };
        command
            .group(clap::ArgGroup::new("Details").multiple(true))
            .args(HoldingField::details().map(flag))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for HoldingFlags {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let given =
            |field: HoldingField| Some((field, matches.get_one::<String>(field.id())?.clone()));
        Ok(Self(HoldingField::details().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|details| *self = details)
    }
}

impl HoldingFlags {
    pub fn one_copy_of(&self, card: CardRef) -> Result<Holding> {
        let mut holding = Holding::of(card, 1);
        for (field, value) in &self.0 {
            field.set(&mut holding, value)?;
        }
        Ok(holding)
    }

    fn with_quantity(mut self, quantity: Option<Quantity>) -> Vec<(HoldingField, String)> {
        self.0.extend(quantity.map(|count| (HoldingField::Quantity, count.get().to_string())));
        self.0
    }
}

fn holding_line(holding: &Holding, cards: &Catalogue) -> [String; 4] {
    let mark = match holding.printing.and_then(|id| cards.row(id)) {
        _ if holding.kind == HoldingKind::Sealed => tr!("holding.sealed"),
        Some(_) if holding.card.names_a_printing() => tr!("window.other-printing"),
        row => card::mark(cards, row),
    };
    let details = Text::list(holding.details().chain([mark]).filter(|value| !value.is_empty()));
    [
        format!("#{}", holding.id.0),
        holding.quantity.to_string(),
        holding.reference(cards).label(),
        details.to_string(),
    ]
}

fn holdings(library: &Library, game: &GameId, query: &str) -> Result<Reply> {
    let found = library.snapshot(|| {
        Ok(Rc::new((library.collection().holdings(game, query)?, library.catalogue(game)?)))
    })?;
    note(CollectionTotals::of(&found.0).summary());
    let positions = 0..found.0.len();
    let listed = found.clone();
    let lines = positions.clone().map(move |at| holding_line(&listed.0[at], &listed.1));
    Ok(Reply::streamed(
        positions.map(move |at| HoldingJson::of(&found.0[at], &found.1)),
        aligned_later(lines),
    ))
}

fn completion(sets: &[SetProgress]) -> Vec<String> {
    let line = |set: &SetProgress| {
        [
            set.name.clone(),
            format!("{}/{}", set.owned, set.printings),
            bar(set.share()),
            set.valuation.summary().map(|worth| worth.to_string()).unwrap_or_default(),
        ]
    };
    aligned(&sets.iter().map(line).collect::<Vec<_>>())
}

fn summary(library: &Library, game: &GameId) -> Result<Reply> {
    let summary = library.collection().summary(game)?;
    let mut lines = aligned(&summary.figures().map(|(what, figure)| [what.to_string(), figure]));
    lines.extend(completion(&summary.sets));
    for (borrower, loans) in &summary.lent {
        lines.push(tr!("holding.lent-to", who = borrower));
        lines.extend(loans.iter().map(|loan| format!("{:4} {}", loan.quantity, loan.name)));
    }
    Ok(Reply::new(&summary, lines))
}

/// Says so, if what was typed could mean different cards.
pub fn note_namesakes(cards: &Catalogue, typed: &str) {
    let asked = read_line(typed.trim(), cards).card;
    let namesakes = cards.namesakes(&asked);
    if !namesakes.is_empty() {
        note(cards.explain_namesakes(&asked, &namesakes));
    }
}

/// The card that was typed, with a warning if it is not in the catalogue.
pub fn typed_card(library: &Library, game: &GameId, typed: &str) -> Result<CardRef> {
    let cards = library.cards().for_typed(game, typed)?;
    let card = input::identify_card(&cards, typed);
    match cards.resolve(&card) {
        Some(found) => {
            if let Some(doubt) = found.doubt {
                note(doubt.explain(&card, &cards));
            }
            note_namesakes(&cards, typed);
        }
        None => note(tr!(
            "card.kept-as-typed",
            card = typed,
            hint = closest(typed, cards.suggestions(typed).iter().map(String::as_str))
        )),
    }
    Ok(card)
}

impl CollectionCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::List { game, query } => holdings(library, &game, &query),
            Self::Add { entry: HoldingArguments { game, card, copies, details }, sealed } => {
                let (kind, card) = if sealed {
                    (HoldingKind::Sealed, CardRef::named(&card))
                } else {
                    (HoldingKind::Card, typed_card(library, &game, &card)?)
                };
                let mut holding = Holding { kind, card, ..Holding::default() };
                for (field, value) in &details.with_quantity(Some(copies.quantity)) {
                    field.set(&mut holding, value)?;
                }
                library.collection().add(&game, holding).map(Reply::changed)
            }
            Self::Remove(HoldingArguments { game, card, copies, details }) => library
                .collection()
                .remove_copies(
                    &game,
                    &input::identify_card(&*library.cards().for_typed(&game, &card)?, &card),
                    copies.quantity.get(),
                    &details.with_quantity(None),
                )
                .map(Reply::changed),
            Self::Edit { game, ids, quantity, take, lot_price, card, details } => {
                let ids: Vec<_> = ids.into_iter().map(HoldingId).collect();
                match card {
                    Some(typed) => library.collection().identify(
                        &game,
                        &ids,
                        card::id_of(library, &game, &typed)?,
                        take,
                    ),
                    None => {
                        let edit = HoldingEdit {
                            take,
                            values: details.with_quantity(quantity),
                            lot_price,
                        };
                        library.collection().edit(&game, &ids, &edit)
                    }
                }
                .map(Reply::changed)
            }
            Self::Import { game, file, add, replace, sync, dates, flags } => {
                let repeat = if add {
                    Repeat::Add
                } else if replace {
                    Repeat::Replace
                } else if sync {
                    Repeat::Sync
                } else {
                    Repeat::Refuse
                };
                let source = library.read_source(&file)?;
                let hints = Hints { dates, ..flags.hints() };
                let plan = |library: &Library| {
                    library.imports().plan_collection(&game, &source, &hints, repeat)
                };
                Ok(flags.report(library.imports().run(flags.commit(), plan)?, CountJson::Copies))
            }
            Self::Export { game, output } => {
                output.send_table(library, None, Exports::new(library).collection_csv(&game)?)
            }
            Self::Sets { game } => {
                let sets = library.collection().summary(&game)?.sets;
                Ok(Reply::new(&sets, completion(&sets)))
            }
            Self::Summary { game } => summary(library, &game),
            Self::Locations { game } => {
                let locations = library.collection().locations(game.as_ref())?;
                let rows: Vec<_> = locations
                    .iter()
                    .map(|place| [place.name.clone(), place.copies.to_string()])
                    .collect();
                Ok(Reply::new(&locations, aligned(&rows)))
            }
            Self::RenameLocation { location, name } => {
                library.collection().rename_location(&location, &name).map(Reply::changed)
            }
            Self::Value { game, card, value } => {
                let mut printings = vec![card::id_of(library, &game, &card)?];
                let cards = library.cards().for_typed(&game, &card)?;
                let asked = input::identify_card(&cards, &card);
                if let Some(found) = cards.resolve(&asked).filter(|_| !asked.asks_for_a_printing())
                {
                    printings =
                        cards.reprints(found.row).iter().map(|&row| cards.id(row)).collect();
                }
                library
                    .collection()
                    .set_present_value(&game, &printings, value.as_ref())
                    .map(Reply::changed)
            }
            Self::ImportValues { game, file, flags } => {
                let source = library.read_source(&file)?;
                let plan = |library: &Library| {
                    library.imports().plan_values(&game, &source, &flags.hints())
                };
                Ok(flags.report(library.imports().run(flags.commit(), plan)?, CountJson::Values))
            }
            Self::Lists(command) => command.run(library),
        }
    }
}
