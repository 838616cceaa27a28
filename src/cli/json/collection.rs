//! Lists of cards, and trades.

use serde::Serialize;

use crate::library::ListedCard;
use crate::model::{CardCopies, Money, Trade};

fn price(money: Option<&Money>) -> Option<String> {
    money.map(Money::to_string)
}

#[derive(Serialize)]
pub struct CopiesJson {
    pub name: String,
    pub set: String,
    pub number: String,
    pub quantity: u32,
}

impl CopiesJson {
    pub fn of(CardCopies { card, quantity }: &CardCopies) -> Self {
        Self {
            name: card.name.clone(),
            set: card.set.clone(),
            number: card.number.clone(),
            quantity: *quantity,
        }
    }

    pub fn list(lines: &[CardCopies]) -> Vec<Self> {
        lines.iter().map(Self::of).collect()
    }
}

#[derive(Serialize)]
pub struct ListedCardJson {
    #[serde(flatten)]
    pub copies: CopiesJson,
    pub owned: u32,
    pub decks: Vec<String>,
    pub top_price: Option<String>,
    pub value: Option<String>,
}

impl From<ListedCard> for ListedCardJson {
    fn from(line: ListedCard) -> Self {
        Self {
            copies: CopiesJson::of(&CardCopies { card: line.card, quantity: line.quantity }),
            owned: line.owned,
            decks: line.decks,
            top_price: price(line.top_price.as_ref()),
            value: price(line.value.as_ref()),
        }
    }
}

#[derive(Serialize)]
pub struct PulledJson<'a> {
    #[serde(flatten)]
    pub copies: CopiesJson,
    pub location: &'a str,
}

#[derive(Serialize)]
pub struct TradeMatchJson {
    pub get: Vec<CopiesJson>,
    pub give: Vec<CopiesJson>,
    /// Their spares that may or may not be the printing that is wanted.
    pub unsure: Vec<CopiesJson>,
}

#[derive(Serialize)]
pub struct TradeJson<'a> {
    pub date: String,
    pub with: &'a str,
    pub give: Vec<CopiesJson>,
    pub get: Vec<CopiesJson>,
    pub paid: Option<String>,
    pub received: Option<String>,
}

impl<'a> TradeJson<'a> {
    pub fn of(trade: &'a Trade) -> Self {
        Self {
            date: trade.made_on.to_string(),
            with: &trade.partner,
            give: CopiesJson::list(&trade.gave),
            get: CopiesJson::list(&trade.got),
            paid: price(trade.paid.as_ref()),
            received: price(trade.received.as_ref()),
        }
    }
}
