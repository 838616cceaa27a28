//! `shoebox trade`.

use std::path::PathBuf;

use super::collection::typed_card;
use super::json::collection::{CopiesJson, TradeJson, TradeMatchJson};
use super::reply::{Reply, note};
use crate::exchange::collection::TradeList;
use crate::exchange::deck::read_line;
use crate::exchange::{Hints, Notes};
use crate::library::{AgreedTrade, GivenCopies, Library, TradeMatches};
use crate::model::{CardCopies, GameId, Money, Quantity, Result, read_date, tr};

#[derive(clap::Subcommand)]
pub enum TradeCommand {
    #[command(about = tr!("cli.trade-match"), group = clap::ArgGroup::new("theirs").required(true).multiple(true))]
    Match {
        game: GameId,
        #[arg(long, value_name = "FILE", group = "theirs", help = tr!("cli.their-spares"))]
        spares: Option<PathBuf>,
        #[arg(long, value_name = "FILE", group = "theirs", help = tr!("cli.their-wants"))]
        wants: Option<PathBuf>,
        #[arg(long, default_value_t = 1, value_name = "N")]
        keep: u32,
        #[arg(long, help = tr!("cli.encoding"))]
        encoding: Option<String>,
    },
    #[command(about = tr!("cli.trade-record"))]
    Record {
        game: GameId,
        #[command(flatten)]
        terms: Box<TradeFlags>,
    },
    #[command(about = tr!("cli.trade-list"))]
    List { game: GameId },
}

#[derive(clap::Args)]
pub struct TradeFlags {
    #[arg(long, value_name = "NAME", help = tr!("cli.trade-with"))]
    with: String,
    #[arg(long, value_name = "N CARD", help = tr!("cli.give"))]
    give: Vec<String>,
    #[arg(long, value_name = "N CARD", help = tr!("cli.get"))]
    get: Vec<String>,
    #[arg(long, value_name = "PRICE", help = tr!("cli.paid"))]
    paid: Option<Money>,
    #[arg(long, value_name = "PRICE", help = tr!("cli.received"))]
    received: Option<Money>,
    #[arg(long, help = tr!("cli.trade-location"))]
    location: Option<String>,
    #[arg(long)]
    date: Option<String>,
}

/// `2 Bear (A) 1`, or `2 61` by a card's number. With no count, it is one copy.
fn typed_copies(library: &Library, game: &GameId, typed: &str) -> Result<CardCopies> {
    let line = read_line(typed.trim(), &*library.catalogue(game)?);
    let quantity = match line.quantity {
        Some(count) if line.known || typed.trim().contains(char::is_whitespace) => {
            count.parse::<Quantity>()?.get()
        }
        _ => return Ok(CardCopies { card: typed_card(library, game, typed)?, quantity: 1 }),
    };
    let card = if line.known { line.card } else { typed_card(library, game, &line.card.label())? };
    Ok(CardCopies { card, quantity })
}

impl TradeFlags {
    fn agreed(self, library: &Library, game: &GameId) -> Result<AgreedTrade> {
        let read = |lines: &[String]| -> Result<Vec<_>> {
            lines.iter().map(|typed| typed_copies(library, game, typed)).collect()
        };
        Ok(AgreedTrade {
            made_on: match &self.date {
                Some(date) => read_date(date, None)?,
                None => jiff::ZonedDateTime::now().date(),
            },
            give: read(&self.give)?
                .into_iter()
                .map(|copies| GivenCopies { copies, holding: None })
                .collect(),
            get: read(&self.get)?,
            partner: self.with,
            paid: self.paid,
            received: self.received,
            location: self.location.unwrap_or_default(),
        })
    }
}

impl TradeCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        let collection = library.collection();
        match self {
            Self::Match { game, spares, wants, keep, encoding } => {
                let hints = Hints { encoding, ..Hints::default() };
                let matching = |file: Option<PathBuf>, list| -> Result<TradeMatches> {
                    let Some(file) = file else { return Ok(TradeMatches::default()) };
                    let mut notes = Notes::default();
                    let theirs = collection.read_trade_list(
                        &game,
                        &library.read_source(&file)?,
                        list,
                        &hints,
                        &mut notes,
                    )?;
                    super::import::tell_of_problems(&notes);
                    collection.match_trade_list(&game, list, &theirs, keep)
                };
                let get = matching(spares, TradeList::Spares)?;
                let give = matching(wants, TradeList::Wants)?.sure;
                let mut lines = Vec::new();
                for (heading, cards) in [
                    (tr!("trade.you-get"), &get.sure),
                    (tr!("trade.printing-not-stated"), &get.unsure),
                    (tr!("trade.you-give"), &give),
                ] {
                    if !cards.is_empty() {
                        lines.push(heading);
                    }
                    lines.extend(
                        cards
                            .iter()
                            .map(|line| format!("{:4} {}", line.quantity, line.card.label())),
                    );
                }
                if lines.is_empty() {
                    note(tr!("trade.no-matches"));
                }
                let json = TradeMatchJson {
                    get: CopiesJson::list(&get.sure),
                    give: CopiesJson::list(&give),
                    unsure: CopiesJson::list(&get.unsure),
                };
                Ok(Reply::new(json, lines))
            }
            Self::Record { game, terms } => {
                collection.record_trade(&game, &terms.agreed(library, &game)?).map(Reply::changed)
            }
            Self::List { game } => {
                let trades = collection.trades(&game)?;
                let mut lines = Vec::new();
                for trade in &trades {
                    lines.push(format!("{}  {}", trade.made_on, trade.partner));
                    lines.extend(trade.sides().iter().map(|side| format!("  {side}")));
                }
                Ok(Reply::new(trades.iter().map(TradeJson::of).collect::<Vec<_>>(), lines))
            }
        }
    }
}
