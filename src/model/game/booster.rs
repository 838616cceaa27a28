//! How a game's sealed packs are made up.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::model::{Result, closest, error, fold};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Booster {
    pub name: String,
    /// A card query for what may be in it; empty for any card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pool: String,
    /// Further printings that may be in it, by their sources' ids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also: Vec<String>,
    /// One pick may give the same card twice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubles: bool,
    /// The user wrote or changed it, so no import replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edited: bool,
    pub slots: Vec<Slot>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Slot {
    /// So many cards, at random among those that match the query.
    Pick {
        count: u32,
        query: String,
    },
    /// One of each card that matches.
    Every {
        every: String,
    },
    OneOf {
        one_of: Vec<SlotOutcome>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlotOutcome {
    /// Its chance is its share of the weights.
    pub weight: f64,
    pub slots: Vec<Slot>,
}

impl Booster {
    /// As [`Self::queries`], to be respelt.
    pub fn queries_mut(&mut self) -> Vec<&mut String> {
        let mut queries = vec![&mut self.pool];
        let mut slots = Vec::from_iter(&mut self.slots);
        while let Some(slot) = slots.pop() {
            match slot {
                Slot::Pick { query, .. } | Slot::Every { every: query } => queries.push(query),
                Slot::OneOf { one_of } => {
                    slots.extend(one_of.iter_mut().flat_map(|one| &mut one.slots));
                }
            }
        }
        queries
    }

    /// Every card query in the recipe.
    pub fn queries(&self) -> Vec<&String> {
        let mut queries = vec![&self.pool];
        let mut slots = Vec::from_iter(&self.slots);
        while let Some(slot) = slots.pop() {
            match slot {
                Slot::Pick { query, .. } | Slot::Every { every: query } => queries.push(query),
                Slot::OneOf { one_of } => slots.extend(one_of.iter().flat_map(|one| &one.slots)),
            }
        }
        queries
    }
}

impl super::Game {
    pub fn booster_at(&self, name: &str) -> Result<usize> {
        let names = || self.boosters.iter().map(|booster| booster.name.as_str());
        names()
            .position(|known| fold(known) == fold(name))
            .ok_or_else(|| error!("booster.unknown", name = name, hint = closest(name, names())))
    }
}
