//! The commands of `shoebox collection` for checklists, wants and spares.

use super::collection::typed_card;
use super::json::collection::ListedCardJson;
use super::one_of;
use super::reply::{Output, Reply, aligned, note};
use crate::exchange::endings;
use crate::export::{Exports, TableFormat};
use crate::library::{CardList, Library, ListedCard, wants_total};
use crate::model::{GameId, Money, Result, WantedCard, tr};

#[derive(clap::Subcommand)]
pub enum ListCommand {
    #[command(about = tr!("cli.collection-checklist"))]
    Checklist {
        game: GameId,
        set: Option<String>,
        #[command(flatten)]
        output: ListOutput,
    },
    #[command(about = tr!("cli.collection-want"))]
    Want {
        game: GameId,
        card: String,
        #[arg(long, default_value_t = 1, value_name = "N")]
        quantity: u32,
        #[arg(long, value_name = "PRICE", help = tr!("cli.top-price"))]
        top_price: Option<Money>,
    },
    #[command(about = tr!("cli.collection-wants"))]
    Wants {
        game: GameId,
        #[arg(default_value = "", allow_hyphen_values = true, hide_default_value = true)]
        query: String,
        #[arg(long, conflicts_with = "query", help = tr!("cli.clear-met"))]
        clear_met: bool,
        #[command(flatten)]
        output: ListOutput,
    },
    #[command(about = tr!("cli.collection-spares"))]
    Spares {
        game: GameId,
        #[arg(long, default_value_t = 1, value_name = "N")]
        keep: u32,
        #[command(flatten)]
        output: ListOutput,
    },
    #[command(about = tr!("cli.collection-page"))]
    Page {
        game: GameId,
        #[arg(long, default_value_t = 1, value_name = "N")]
        keep: u32,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum ListFormat {
    Table(TableFormat),
    Text,
    Html,
}

impl ListFormat {
    const ALL: [Self; 4] =
        [Self::Table(TableFormat::Csv), Self::Table(TableFormat::Xlsx), Self::Text, Self::Html];

    fn extension(self) -> &'static str {
        match self {
            Self::Table(format) => format.extension(),
            Self::Text => "txt",
            Self::Html => "html",
        }
    }

    fn id(self) -> &'static str {
        if self == Self::Text { "text" } else { self.extension() }
    }
}

#[derive(clap::Args)]
pub struct ListOutput {
    #[arg(long = "as", value_parser = one_of(ListFormat::ALL.map(|format| (format.id(), format))), help = tr!("cli.list-as"))]
    format: Option<ListFormat>,
    #[command(flatten)]
    to: Output,
}

fn listing(
    library: &Library,
    game: &GameId,
    list: &CardList,
    output: &ListOutput,
) -> Result<Reply> {
    let format = match (output.format, output.to.destination()) {
        (Some(format), _) => Some(format),
        (None, Some(to)) => {
            Some(endings::choose(&to.path, &ListFormat::ALL, ListFormat::extension)?)
        }
        (None, None) => output.to.is_given().then_some(ListFormat::Table(TableFormat::Csv)),
    };
    let exports = Exports::new(library);
    let lines = || library.collection().list(game, list);
    match format {
        Some(ListFormat::Html) => output.to.send(
            library,
            "html",
            exports.lists_as_page(game, std::slice::from_ref(list))?,
        ),
        Some(ListFormat::Text) => output.to.send(library, "txt", exports.list_as_text(game, list)?),
        Some(ListFormat::Table(format)) => {
            output.to.send_table(library, Some(format), ListedCard::csv(&lines()?))
        }
        None => Ok(in_columns(list, lines()?)),
    }
}

fn in_columns(list: &CardList, lines: Vec<ListedCard>) -> Reply {
    let row = |line: &ListedCard| {
        let lead = match list {
            CardList::Checklist(_) if line.owned > 0 => "[x]".into(),
            CardList::Checklist(_) => "[ ]".into(),
            CardList::Wants { .. } | CardList::Spares { .. } => line.quantity.to_string(),
        };
        let remark = match &line.top_price {
            Some(price) => tr!("holding.up-to", price = price.to_string()),
            None => line.needed_by().map(|decks| decks.to_string()).unwrap_or_default(),
        };
        [
            lead,
            line.card.number.clone(),
            line.card.name.clone(),
            line.card.set.clone(),
            tr!("card.own-n", n = line.owned),
            remark,
        ]
    };
    if matches!(list, CardList::Wants { .. }) {
        note(wants_total(&lines));
    }
    let text = aligned(&lines.iter().map(row).collect::<Vec<_>>());
    Reply::streamed(lines.into_iter().map(ListedCardJson::from), text.into_iter())
}

impl ListCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::Checklist { game, set, output } => {
                listing(library, &game, &CardList::Checklist(set), &output)
            }
            Self::Want { game, card, quantity, top_price } => {
                let want =
                    WantedCard { card: typed_card(library, &game, &card)?, quantity, top_price };
                library.collection().set_wants(&game, &[want]).map(Reply::changed)
            }
            Self::Wants { game, query, clear_met, output } => {
                if clear_met {
                    note(library.collection().clear_met_wants(&game)?.what);
                }
                listing(library, &game, &CardList::Wants { query }, &output)
            }
            Self::Spares { game, keep, output } => {
                listing(library, &game, &CardList::Spares { keep }, &output)
            }
            Self::Page { game, keep, output } => {
                output.send(library, "html", Exports::new(library).phone_page(&game, keep)?)
            }
        }
    }
}
