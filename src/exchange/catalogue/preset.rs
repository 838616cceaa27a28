//! Deck rules, and perhaps a referee with decks to play, for games that people import. They have no cards.

use serde::Deserialize;

use super::DATA;
use super::pack::embedded;
use super::scripts::scripts_of;
use crate::exchange::Source;
use crate::model::{Game, Label, Result, Text, msg};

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

    /// The preset that is meant for a game.
    pub fn of(game: &Game) -> Option<Self> {
        Self::all().into_iter().find(|preset| {
            preset.fields.iter().all(|id| game.field(id).is_some())
                && preset.sections.iter().all(|id| game.section(id).is_some())
        })
    }

    /// That preset, if it has something which the game lacks.
    pub fn offered_for(game: &Game) -> Option<Self> {
        let lacks = |preset: &Self| {
            game.rules.trim().is_empty() || preset.has_referee() && !game.has_referee()
        };
        Self::of(game).filter(lacks)
    }

    fn folder(&self, name: &str) -> Option<&'static include_dir::Dir<'static>> {
        DATA.get_dir(format!("presets/{}/{name}", self.id))
    }

    pub fn has_referee(&self) -> bool {
        self.folder("scripts").is_some()
    }

    /// The words with which it is offered.
    pub fn offer(&self) -> Text {
        if self.has_referee() {
            msg!("dialog.preset-referee", name = &self.name)
        } else {
            msg!("dialog.preset", name = &self.name)
        }
    }

    /// Those that come with its referee.
    pub fn decks(&self) -> Vec<Source> {
        embedded(self.folder("decks"))
    }

    /// Gives a game the referee, and the opening that its scripts count on.
    pub fn apply_referee(&self, game: &mut Game) -> Result<()> {
        game.scripts = scripts_of(embedded(self.folder("scripts")).into_iter().map(Ok))?.into();
        if game.rules.trim().is_empty() {
            self.apply(game);
        }
        super::set_up::complete(game);
        Ok(())
    }

    pub fn apply(&self, game: &mut Game) {
        game.rules.clone_from(&self.rules);
        game.opening.hand = self.hand;
        game.opening.section = self.sections.first().cloned();
    }
}
