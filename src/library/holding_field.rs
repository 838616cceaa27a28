//! A holding's details, as people read and type them.

use crate::exchange::{collection, read_date};
use crate::model::{Holding, Quantity, Result, Text, msg};

/// What can be said of a holding besides its card.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum HoldingField {
    Quantity,
    Condition,
    Finish,
    Language,
    Location,
    Borrower,
    Price,
    BoughtOn,
    BoughtAt,
    Notes,
}

impl HoldingField {
    pub const ALL: [Self; 10] = [
        Self::Quantity,
        Self::Condition,
        Self::Finish,
        Self::Language,
        Self::Location,
        Self::Borrower,
        Self::Price,
        Self::BoughtOn,
        Self::BoughtAt,
        Self::Notes,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Quantity => "quantity",
            Self::Condition => "condition",
            Self::Finish => "finish",
            Self::Language => "language",
            Self::Location => "location",
            Self::Borrower => "borrower",
            Self::Price => "price",
            Self::BoughtOn => "bought_on",
            Self::BoughtAt => "bought_at",
            Self::Notes => "notes",
        }
    }

    pub fn get(self, holding: &Holding) -> String {
        match self {
            Self::Quantity => holding.quantity.to_string(),
            Self::Condition => holding.condition.clone(),
            Self::Finish => holding.finish.clone(),
            Self::Language => holding.language.clone(),
            Self::Location => holding.location.clone(),
            Self::Borrower => holding.borrower.clone(),
            Self::Price => holding.price.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::BoughtOn => holding.bought_on.map(|date| date.to_string()).unwrap_or_default(),
            Self::BoughtAt => holding.bought_at.clone(),
            Self::Notes => holding.notes.clone(),
        }
    }

    pub fn set(self, holding: &mut Holding, typed: &str) -> Result<()> {
        let (text, given) =
            (typed.trim().to_owned(), Some(typed.trim()).filter(|text| !text.is_empty()));
        match self {
            Self::Quantity => holding.quantity = text.parse::<Quantity>()?.get(),
            Self::Condition => holding.condition = text,
            Self::Finish => holding.finish = collection::finish(&text),
            Self::Language => holding.language = text,
            Self::Location => holding.location = text,
            Self::Borrower => holding.borrower = text,
            Self::Price => holding.price = given.map(str::parse).transpose()?,
            Self::BoughtOn => {
                holding.bought_on = given.map(|text| read_date(text, None)).transpose()?;
            }
            Self::BoughtAt => holding.bought_at = text,
            Self::Notes => holding.notes = text,
        }
        Ok(())
    }
}

impl From<HoldingField> for Text {
    fn from(field: HoldingField) -> Self {
        match field {
            HoldingField::Quantity => msg!("holding.quantity"),
            HoldingField::Condition => msg!("holding.condition"),
            HoldingField::Finish => msg!("holding.finish"),
            HoldingField::Language => msg!("holding.language"),
            HoldingField::Location => msg!("holding.location"),
            HoldingField::Borrower => msg!("holding.borrower"),
            HoldingField::Price => msg!("holding.price"),
            HoldingField::BoughtOn => msg!("holding.bought-on"),
            HoldingField::BoughtAt => msg!("holding.bought-at"),
            HoldingField::Notes => msg!("deck.notes"),
        }
    }
}
