//! Deck rules, with no cards, for games that people import.

use serde::Deserialize;

use super::pack::DATA;
use crate::model::{Game, Label};

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Preset {
    pub id: String,
    pub name: Label,
    /// A game is recognised by having all of these.
    fields: Vec<String>,
    sections: Vec<String>,
    hand: u32,
    rules: String,
}

impl Preset {
    pub fn all() -> Vec<Self> {
        DATA.get_dir("presets")
            .into_iter()
            .flat_map(|folder| folder.files())
            .filter_map(|file| toml::from_slice(file.contents()).ok())
            .collect()
    }

    /// The preset that suits a game which has no rules yet.
    pub fn offered_for(game: &Game) -> Option<Self> {
        let suits = |preset: &Self| {
            preset.fields.iter().all(|id| game.field(id).is_some())
                && preset.sections.iter().all(|id| game.section(id).is_some())
        };
        Self::all().into_iter().find(suits).filter(|_| game.rules.trim().is_empty())
    }

    pub fn apply(&self, game: &mut Game) {
        game.rules.clone_from(&self.rules);
        game.opening.hand = self.hand;
        game.opening.section = self.sections.first().cloned();
    }
}
