//! The cards of a deck that serve a want.

use super::{GoodHand, Want};
use crate::model::{Catalogue, Result, Row, Text, msg};
use crate::referee::Dealer;
use std::collections::BTreeMap;

/// The cards of a deck that serve one want.
#[derive(Debug, Clone, PartialEq)]
pub struct Matches {
    pub want: String,
    pub cards: Vec<(Row, u32)>,
    /// A want that was perhaps meant, where this one matches nothing.
    pub instead: Option<String>,
}

impl Matches {
    pub fn of(typed: &str, dealer: &Dealer, cards: &Catalogue) -> Result<Self> {
        let serving = |typed: &str| -> Result<Vec<_>> {
            let want = Want::parse(typed, cards)?;
            let mut found = BTreeMap::new();
            for card in dealer.cards.iter().chain(&dealer.starting) {
                if let Some(row) = card.row.filter(|&row| want.query.matches(cards, row)) {
                    found.entry(cards.card_id(row)).or_insert((row, 0)).1 += card.copies;
                }
            }
            Ok(found.into_values().collect())
        };
        let found = serving(typed)?;
        // Words that spell several wants get no offer, since one of them would ask for less.
        let respelt = match GoodHand::spell(typed, cards).as_deref() {
            Ok([only]) if found.is_empty() => Some(only.clone()),
            _ => None,
        };
        let instead = respelt.filter(|other| serving(other).is_ok_and(|found| !found.is_empty()));
        Ok(Self { want: typed.trim().into(), cards: found, instead })
    }

    pub fn copies(&self) -> u32 {
        self.cards.iter().map(|(_, copies)| copies).sum()
    }

    pub fn summary(&self, cards: &Catalogue) -> Text {
        let named = self
            .cards
            .iter()
            .map(|&(row, copies)| msg!("script.copies", card = &cards.title(row), n = copies));
        match &self.instead {
            Some(instead) => msg!("lab.matches-instead", want = &self.want, instead = instead),
            None if self.cards.is_empty() => msg!("lab.matches-none", want = &self.want),
            None => {
                msg!("lab.matches", want = &self.want, n = self.copies(), cards = Text::list(named))
            }
        }
    }
}
