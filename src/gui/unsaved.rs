//! An edit that is saved when the user leaves its box. It is kept with the window's settings meanwhile,
//! and saved at the next start if the program ends before that.

use serde::{Deserialize, Serialize};

use crate::library::{Change, HoldingEdit, Library};
use crate::model::GameId;
use crate::model::SectionRef;
use crate::model::{CardRef, HoldingField, HoldingId, Money, Quantity, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum UnsavedEdit {
    Holdings {
        game: GameId,
        ids: Vec<HoldingId>,
        values: Vec<(HoldingField, String)>,
        #[serde(default)]
        take: Option<u32>,
        #[serde(default)]
        lot_price: Option<Money>,
    },
    Copies {
        deck: String,
        section: String,
        card: CardRef,
        typed: String,
    },
    Tags {
        deck: String,
        card: CardRef,
        typed: String,
    },
}

impl UnsavedEdit {
    pub fn save(&self, library: &Library) -> Result<Change> {
        match self {
            Self::Holdings { game, ids, values, take, lot_price } => {
                let edit = HoldingEdit {
                    take: take.and_then(Quantity::new),
                    values: values.clone(),
                    lot_price: lot_price.clone(),
                };
                library.collection().edit(game, ids, &edit)
            }
            Self::Tags { deck, card, typed } => {
                library.decks().tag_card(library.decks().id_of(deck)?, card, typed)
            }
            Self::Copies { deck, section, card, typed } => {
                let copies = if typed.trim() == "0" { 0 } else { typed.parse::<Quantity>()?.get() };
                library.decks().set_copies(
                    library.decks().id_of(deck)?,
                    SectionRef(section),
                    card,
                    copies,
                )
            }
        }
    }
}
