//! Wants, and trades with other people.

use serde::{Deserialize, Serialize};

use super::{CardRef, Money, Text, msg};

/// A line of the want list.
#[derive(Debug, Clone, PartialEq)]
pub struct WantedCard {
    /// Any printing will do, unless this asks for one.
    pub card: CardRef,
    /// In all, counting the copies that are owned.
    pub quantity: u32,
    /// The most that the user would pay for one copy.
    pub top_price: Option<Money>,
}

impl WantedCard {
    pub fn new(card: CardRef, quantity: u32) -> Self {
        Self { card, quantity, top_price: None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CardCopies {
    #[serde(flatten)]
    pub card: CardRef,
    pub quantity: u32,
}

/// A trade, a sale or a purchase that has been made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trade {
    pub made_on: jiff::civil::Date,
    pub partner: String,
    pub gave: Vec<CardCopies>,
    pub got: Vec<CardCopies>,
    pub paid: Option<Money>,
    pub received: Option<Money>,
}

impl Trade {
    /// "Gave 2 × Bear, 1.00 EUR" and "Got 1 × Fox", for each side that has anything.
    pub fn sides(&self) -> Vec<Text> {
        let side = |cards: &[CardCopies], money: &Option<Money>| {
            let copies = |line: &CardCopies| {
                msg!("holding.copies-of", n = line.quantity, card = line.card.label())
            };
            let mut items: Vec<_> = cards.iter().map(copies).collect();
            if let Some(money) = money {
                items.push(money.to_string().into());
            }
            (!items.is_empty()).then_some(Text::List(items))
        };
        let gave = side(&self.gave, &self.paid).map(|items| msg!("trade.gave", items = items));
        let got = side(&self.got, &self.received).map(|items| msg!("trade.got", items = items));
        gave.into_iter().chain(got).collect()
    }
}
