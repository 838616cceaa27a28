//! The kinds of card, suits and costs, in which both cards and effects speak.

use arrayvec::ArrayVec;

use crate::model::{Catalogue, Label, Role, Text, fold, msg};

/// Suits are data (K3), so they are numbered as they are met. `ANY` sorts last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Suit(u16);

/// Sorted, so that named suits are paid before `any` can use their cards up.
pub type Cost = ArrayVec<Suit, 10>;

impl Suit {
    pub const ANY: Self = Self(u16::MAX);

    pub fn accepts(self, suit: Option<Self>) -> bool {
        self == Self::ANY || Some(self) == suit
    }
}

#[derive(Debug, Default)]
pub struct Suits(Vec<Label>);

impl Suits {
    pub fn number(&mut self, typed: &str, cards: &Catalogue) -> Suit {
        let declared = cards.game.field_with(Role::Cost).and_then(|field| field.choice(typed));
        if declared.is_some_and(|choice| choice.id == "any") {
            return Suit::ANY;
        }
        let name = declared.map_or_else(|| Label::new(fold(typed)), |choice| choice.name.clone());
        let at = self.0.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.0.push(name);
            self.0.len() - 1
        });
        Suit(at as u16)
    }

    /// Reads `wing+wing`; `None` if it is longer than any cost can be.
    pub fn cost<'a>(
        &mut self,
        suits: impl IntoIterator<Item = &'a str>,
        cards: &Catalogue,
    ) -> Option<Cost> {
        let mut cost = Cost::new();
        suits.into_iter().try_for_each(|suit| cost.try_push(self.number(suit, cards)).ok())?;
        cost.sort();
        Some(cost)
    }

    pub fn name(&self, suit: Suit) -> Text {
        self.0.get(usize::from(suit.0)).map_or_else(|| msg!("kanon.any-suit"), Text::from)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Character,
    Item,
    Event,
}
