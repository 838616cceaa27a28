//! Creating and editing games.

use std::sync::Arc;

use super::Change;
use super::Games;
use crate::exchange::catalogue::Preset;
use crate::exchange::catalogue::pack::BuiltIn;
use crate::model::GameId;
use crate::model::{
    Booster, Catalogue, Field, FieldKind, Game, Label, Result, Role, Text, bail, msg,
};
use crate::model::{closest, error};
use crate::query::Query;
use crate::rules::Rulebook;

/// Checks a definition whole: its ids, its rules and its queries.
pub(super) fn validate(game: &Game) -> Result<()> {
    game.validate()?;
    let cards = Catalogue::new(Arc::new(game.clone()));
    Rulebook::of(&cards)?;
    if !game.scripts.is_empty() {
        crate::script::validate(&cards)?;
    }
    let opening = [&game.opening.hold_out]
        .into_iter()
        .chain(game.opening.mulligan.as_ref().map(|mulligan| &mulligan.of));
    for query in game
        .sections
        .iter()
        .map(|section| &section.admits)
        .chain(opening)
        .chain(game.boosters.iter().flat_map(Booster::queries))
    {
        Query::parse(query, &cards)?;
    }
    Ok(())
}

/// Every game's cards can have other spellings to search by.
pub(super) fn add_aliases_field(game: &mut Game) {
    if game.field_with(Role::Aliases).is_none() && game.field(Role::Aliases.usual_id()).is_none() {
        let name = Label { en: "Other spellings".into(), ja: "別表記・読み".into() };
        game.fields.push(Field::with_role(Role::Aliases, name, FieldKind::Text));
    }
}

impl Games<'_> {
    pub fn all(&self) -> Result<Vec<Game>> {
        self.library.store.games()
    }

    pub fn get(&self, id: &GameId) -> Result<Game> {
        if let Some((game, _)) = self.library.store.game(id)? {
            return Ok(game);
        }
        let games = self.all()?;
        let ids = games.iter().map(|game| game.id.as_str());
        Err(error!(
            "game.unknown",
            id = id,
            hint = closest(id, ids.clone()),
            games = Text::list(ids)
        ))
    }

    pub fn create(&self, id: &GameId, name: &str) -> Result<Change> {
        let mut game = Game::blank(id, name.trim());
        let fields = [
            (Role::Type, "Type", "種別", FieldKind::Choice),
            (Role::Text, "Text", "テキスト", FieldKind::LongText),
        ];
        game.fields = fields
            .map(|(role, en, ja, kind)| {
                Field::with_role(role, Label { en: en.into(), ja: ja.into() }, kind)
            })
            .into();
        add_aliases_field(&mut game);
        self.library.change(|tx| {
            if self.library.store.game(id)?.is_some() {
                bail!("game.exists", id = id);
            }
            validate(&game)?;
            tx.save_definition(&game, None)?;
            Ok(msg!("game.created", name = name))
        })
    }

    pub fn edit(&self, id: &GameId, edit: impl FnOnce(&mut Game) -> Result<()>) -> Result<Change> {
        self.change(id, |game| {
            let what = msg!("game.edited", name = &game.name);
            edit(game).map(|()| what)
        })
    }

    /// `edit` says what to call the change.
    pub(super) fn change(
        &self,
        id: &GameId,
        edit: impl FnOnce(&mut Game) -> Result<Text>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let mut game = self.get(id)?;
            let parts = game.parts();
            let what = edit(&mut game)?;
            validate(&game)?;
            for part in parts.difference(&game.parts()) {
                tx.note_deleted(id, part)?;
            }
            tx.save_definition(&game, None).map(|()| what)
        })
    }

    pub fn set_rules(&self, id: &GameId, rules: &str) -> Result<Change> {
        self.edit(id, |game| {
            game.rules = rules.into();
            Ok(())
        })
    }

    pub fn use_preset(&self, id: &GameId, preset: &str) -> Result<Change> {
        self.edit(id, |game| {
            if let Some(preset) = Preset::all().iter().find(|known| known.id == preset) {
                preset.apply(game);
            }
            Ok(())
        })
    }

    /// Deletes a game with its cards, holdings and decks.
    pub fn delete(&self, id: &GameId) -> Result<Change> {
        if is_built_in(id) {
            bail!("game.built-in");
        }
        self.library.change(|tx| {
            let what = msg!("game.deleted", name = &self.get(id)?.name);
            tx.delete_game(id).map(|()| what)
        })
    }
}

pub fn is_built_in(id: &GameId) -> bool {
    BuiltIn::all().any(|pack| pack.id() == id.as_str())
}
