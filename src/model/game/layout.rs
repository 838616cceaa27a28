//! A game's table, and the piles that a deck's sections make on it.

use serde::{Deserialize, Serialize};

use super::{Game, Section, is_default};
use crate::model::{Label, Result, Text, bail, slug};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    #[serde(skip_serializing_if = "is_default")]
    pub phases: Vec<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub zones: Vec<Zone>,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: Vec<Counter>,
    /// The names of the counters that go on cards, each of which gets buttons.
    #[serde(skip_serializing_if = "is_default")]
    pub card_counters: Vec<String>,
}

/// A place for cards besides the play area, which every table has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub id: String,
    pub name: Label,
    #[serde(default)]
    pub kind: ZoneKind,
    #[serde(default)]
    pub seen_by: SeenBy,
    /// There is one for the whole table, not one for each player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ZoneKind {
    #[default]
    Pile,
    Hand,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SeenBy {
    #[default]
    Nobody,
    Owner,
    Everyone,
}

/// A number that a player keeps, such as life or gold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub name: Label,
    #[serde(default)]
    pub start: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: bool,
}

impl Layout {
    pub fn zone(&self, id: &str) -> Option<&Zone> {
        self.zones.iter().find(|zone| zone.id == id)
    }

    /// Adds a zone under an id that no other has, and gives that id.
    pub fn add_zone(
        &mut self,
        name: Label,
        kind: ZoneKind,
        seen_by: SeenBy,
        shared: bool,
    ) -> String {
        let stem = Some(slug(&name.en, "-")).filter(|id| !id.is_empty());
        let stem = stem.unwrap_or_else(|| "zone".into());
        let mut id = stem.clone();
        for number in 2.. {
            if self.zone(&id).is_none() {
                break;
            }
            id = format!("{stem}-{number}");
        }
        self.zones.push(Zone { id: id.clone(), name, kind, seen_by, shared });
        id
    }
}

/// The sections that are shuffled together, by their ids.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pile(pub Vec<String>);

impl Pile {
    pub fn holds(&self, section: &str) -> bool {
        self.0.iter().any(|id| id == section)
    }

    /// As [`Game::named_pile`] reads it.
    pub fn spelt(&self) -> String {
        self.0.join("+")
    }
}

impl Game {
    /// Where a section's cards start.
    pub fn zone_of(&self, section: &Section) -> Option<&Zone> {
        self.table.zone(section.zone.as_deref()?)
    }

    pub fn starts_in_hand(&self, section: &str) -> bool {
        let zone = self.section(section).and_then(|section| self.zone_of(section));
        zone.is_some_and(|zone| zone.kind == ZoneKind::Hand)
    }

    /// This section, and the others that start in its zone.
    pub fn pile_with(&self, section: &str) -> Pile {
        match self.section(section).and_then(|section| section.zone.as_ref()) {
            Some(zone) => {
                let together =
                    self.sections.iter().filter(|other| other.zone.as_ref() == Some(zone));
                Pile(together.map(|other| other.id.clone()).collect())
            }
            None => Pile(vec![section.into()]),
        }
    }

    /// Every pile that could be dealt from.
    pub fn piles(&self) -> Vec<Pile> {
        let mut piles = Vec::<Pile>::new();
        for Section { id, .. } in &self.sections {
            if !self.starts_in_hand(id) && !piles.iter().any(|pile| pile.holds(id)) {
                piles.push(self.pile_with(id));
            }
        }
        piles
    }

    /// Whether a player could draw from this section: it is not a sideboard, the table's, or in hand.
    pub fn is_drawn_from(&self, section: &Section) -> bool {
        !self.is_side(&section.id)
            && !section.shared
            && !section.in_play
            && !self.starts_in_hand(&section.id)
    }

    /// Reads one section, or several joined by `+`.
    pub fn named_pile(&self, typed: &str) -> Result<Pile> {
        let mut ids = match self.section(typed) {
            Some(section) => vec![section.id.clone()],
            None => typed
                .split('+')
                .map(|name| self.require_section(name.trim()).map(|section| section.id.clone()))
                .collect::<Result<_>>()?,
        };
        ids.sort_by_key(|id| self.section_index(id));
        ids.dedup();
        Ok(Pile(ids))
    }

    /// The name of a pile's zone, where it is all of that zone; otherwise those of its sections.
    pub fn pile_name(&self, pile: &Pile) -> Text {
        let first = pile.0.first().and_then(|id| self.section(id));
        let whole = first.filter(|first| pile.0.len() > 1 && self.pile_with(&first.id) == *pile);
        match whole.and_then(|section| self.zone_of(section)) {
            Some(zone) => (&zone.name).into(),
            None => Text::list(pile.0.iter().map(|id| self.section_name(id))),
        }
    }

    /// Makes just these sections the pile that is dealt from. With none, that is a deck's largest.
    pub fn deal_from(&mut self, pile: &Pile) {
        self.opening.section = pile.0.first().cloned();
        let Some(first) = pile.0.first().and_then(|id| self.section(id)).cloned() else { return };
        let zone = match self.zone_of(&first) {
            Some(zone) if zone.kind == ZoneKind::Pile => Some(zone.id.clone()),
            _ if pile.0.len() == 1 => None,
            _ => {
                let name = Label { en: "Draw pile".into(), ja: "山札".into() };
                let known = self.table.zones.iter().find(|zone| zone.name == name);
                let known = known.map(|zone| zone.id.clone());
                known.or_else(|| {
                    Some(self.table.add_zone(name, ZoneKind::Pile, SeenBy::Nobody, false))
                })
            }
        };
        for section in &mut self.sections {
            if pile.holds(&section.id) {
                section.zone.clone_from(&zone);
            } else if section.zone == zone {
                section.zone = None;
            }
        }
    }

    pub(super) fn validate_layout(&self) -> Result<()> {
        for section in &self.sections {
            if let Some(zone) = section.zone.as_ref().filter(|id| self.table.zone(id).is_none()) {
                bail!("game.no-zone", section = &section.id, zone = zone);
            }
        }
        Ok(())
    }
}
