//! Giving a game a scripted referee, or taking it away.

use std::path::Path;

use super::decks;
use crate::exchange::catalogue::{Preset, scripts};
use crate::library::games::validate;
use crate::library::{Change, Games, is_built_in};
use crate::model::{Game, GameId, Result, Scripts, bail, fold, msg};
use crate::script::scene::Scene;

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
        self.set_scripts(id, scripts::read_scripts(path)?, scripts::scenes_of_referee(path)?)
    }

    /// Those at a path or else the game's own, whose titles have these words.
    pub fn scenes(&self, id: &GameId, path: Option<&Path>, title: &str) -> Result<Vec<Scene>> {
        let mut scenes = match path {
            Some(path) => {
                self.library.require_readable(path)?;
                Scene::all_in(&scripts::read_scenes(path)?)
            }
            None => Scene::all_in(&self.get(id)?.scenes),
        };
        if scenes.is_empty() {
            bail!("scene.none");
        }
        scenes.retain(|scene| fold(&scene.title).contains(&fold(title)));
        if scenes.is_empty() { bail!("scene.no-such", title = title) } else { Ok(scenes) }
    }

    pub fn remove_referee(&self, id: &GameId) -> Result<Change> {
        self.set_scripts(id, Scripts::new(), Some(Scripts::new()))
    }

    fn set_scripts(
        &self,
        id: &GameId,
        scripts: Scripts,
        scenes: Option<Scripts>,
    ) -> Result<Change> {
        self.game_to_script(id)?;
        self.change(id, |game| {
            game.scripts = scripts.into();
            if let Some(scenes) = scenes {
                game.scenes = scenes.into();
            }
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
