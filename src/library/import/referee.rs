//! Giving a game a scripted referee, or taking it away.

use std::path::Path;

use super::decks;
use crate::exchange::catalogue::{Preset, pack};
use crate::library::Change;
use crate::library::Games;
use crate::library::games::validate;
use crate::library::is_built_in;
use crate::model::GameId;
use crate::model::{Game, Result, Scripts, bail, msg};

impl Games<'_> {
    fn game_to_script(&self, id: &GameId) -> Result<Game> {
        if is_built_in(id) {
            bail!("script.built-in");
        }
        self.get(id)
    }

    /// From a folder of scripts, or from a pack.
    pub fn load_referee(&self, id: &GameId, path: &Path) -> Result<Change> {
        self.library.require_readable(path)?;
        self.set_scripts(id, pack::read_scripts(path)?)
    }

    pub fn remove_referee(&self, id: &GameId) -> Result<Change> {
        self.set_scripts(id, Scripts::new())
    }

    fn set_scripts(&self, id: &GameId, scripts: Scripts) -> Result<Change> {
        self.game_to_script(id)?;
        self.change(id, |game| {
            game.scripts = scripts.into();
            Ok(if game.scripts.is_empty() {
                msg!("script.removed", name = &game.name)
            } else {
                msg!("script.installed", name = &game.name)
            })
        })
    }

    /// With its decks, and with its deck rules if the game has none.
    pub fn use_preset_referee(&self, id: &GameId, preset: &Preset) -> Result<Change> {
        self.library.change(|tx| {
            let mut game = self.game_to_script(id)?;
            let mut starters = Vec::new();
            if Preset::of(&game).as_ref() != Some(preset) {
                bail!("script.other-game", preset = &preset.name, name = &game.name);
            }
            preset.apply_referee(&mut game)?;
            validate(&game)?;
            self.library.imports().plan_starters(
                &preset.decks(),
                &*self.library.catalogue(id)?,
                &mut starters,
            )?;
            tx.save_definition(&game, None)?;
            for deck in &starters {
                decks::store(tx, deck)?;
            }
            Ok(msg!("script.installed", name = &game.name))
        })
    }
}
