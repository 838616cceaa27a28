//! How an imported game starts. Other programs leave that to scripts, which are never run, so it
//! comes from what Shoebox knows of the game or else from the names of its sections.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::DATA;
use crate::model::{Game, Opening, Section, fold};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    /// A game is recognised by having all of these.
    fields: Vec<String>,
    sections: Vec<String>,
    #[serde(default)]
    in_play: Vec<String>,
    #[serde(default)]
    face_down: BTreeMap<String, u32>,
    opening: Opening,
}

fn known_as(game: &Game) -> Option<Known> {
    let all =
        DATA.get_dir("tables")?.files().filter_map(|file| toml::from_slice(file.contents()).ok());
    all.into_iter().find(|known: &Known| {
        known.fields.iter().all(|id| game.field(id).is_some())
            && known.sections.iter().all(|id| game.section(id).is_some())
    })
}

fn sounds_in_play(section: &Section, game: &Game) -> bool {
    let zone = game.zone_of(section).map(|zone| fold(&zone.name.en)).unwrap_or_default();
    let is_starting = section.id.starts_with("starting")
        && !["hand", "deck"].iter().any(|word| section.id.contains(word));
    is_starting
        || ["table", "play", "in play"].contains(&zone.as_str())
        || ["identity", "in-play"].contains(&section.id.as_str())
}

/// Says whether Shoebox knows the game.
pub(super) fn complete(game: &mut Game) -> bool {
    let known = known_as(game);
    for at in 0..game.sections.len() {
        let section = &game.sections[at];
        let in_play = known.as_ref().map_or_else(
            || sounds_in_play(section, game),
            |known| known.in_play.contains(&section.id),
        );
        let face_down =
            known.as_ref().and_then(|known| known.face_down.get(&section.id)).copied().unwrap_or(0);
        game.sections[at] = Section { in_play, face_down, ..section.clone() };
    }
    let Some(known) = known else { return false };
    game.opening = known.opening;
    true
}
