//! The named parts of a game, which the user can delete and an import could bring back.

use super::Game;
use crate::model::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PartKind {
    Deck,
    Booster,
    Counter,
    Zone,
    Phase,
    Symbol,
    Search,
}

impl PartKind {
    pub const ALL: [Self; 7] = [
        Self::Deck,
        Self::Booster,
        Self::Counter,
        Self::Zone,
        Self::Phase,
        Self::Symbol,
        Self::Search,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Deck => "deck",
            Self::Booster => "booster",
            Self::Counter => "counter",
            Self::Zone => "zone",
            Self::Phase => "phase",
            Self::Symbol => "symbol",
            Self::Search => "search",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct GamePart {
    pub kind: PartKind,
    /// Folded.
    pub name: String,
}

impl GamePart {
    pub fn new(kind: PartKind, name: &str) -> Self {
        Self { kind, name: fold(name) }
    }
}

impl Game {
    /// All but its decks, which are not in its definition.
    pub fn parts(&self) -> std::collections::BTreeSet<GamePart> {
        let mut parts = std::collections::BTreeSet::new();
        self.clone().retain_parts(|part| {
            parts.insert(part);
            true
        });
        parts
    }

    pub fn retain_parts(&mut self, mut keep: impl FnMut(GamePart) -> bool) {
        let mut keep = |kind, name: &str| keep(GamePart::new(kind, name));
        self.boosters.retain(|booster| keep(PartKind::Booster, &booster.name));
        self.table.counters.retain(|counter| keep(PartKind::Counter, &counter.name.en));
        self.table.zones.retain(|zone| keep(PartKind::Zone, &zone.id));
        self.table.phases.retain(|phase| keep(PartKind::Phase, &phase.en));
        self.symbols.retain(|mark, _| keep(PartKind::Symbol, mark));
        self.searches.retain(|name, _| keep(PartKind::Search, name));
        for section in &mut self.sections {
            section.zone.take_if(|zone| self.table.zone(zone).is_none());
        }
    }
}
