//! What `game{…}` declares.

use std::collections::BTreeMap;

use mlua::{FromLua, Lua, Table};

use super::declare::{Loading, part, require_only};
use super::explain::fault;
use super::grid::Grid;
use super::manifest::{SceneSettings, ScriptLesson};
use super::usage::{NameUse, Site};
use crate::model::msg;

/// Besides its functions.
const PARTS: [&str; 12] = [
    "turn", "setup", "endings", "options", "plain", "staples", "rows", "phases", "lesson", "grid",
    "values", "scenes",
];

fn optional<T: FromLua + Default>(parts: &Table, name: &str) -> mlua::Result<T> {
    Ok(part::<Option<T>>(parts, name)?.unwrap_or_default())
}

fn nested<T>(
    game: &Table,
    name: &str,
    read: fn(&Table) -> mlua::Result<T>,
) -> mlua::Result<Option<T>> {
    part::<Option<Table>>(game, name)?.as_ref().map(read).transpose()
}

fn lesson(lesson: &Table) -> mlua::Result<ScriptLesson> {
    require_only(lesson, &["decks", "seed", "points"])?;
    Ok(ScriptLesson {
        decks: part(lesson, "decks")?,
        seed: part(lesson, "seed")?,
        points: part(lesson, "points")?,
    })
}

fn grid(grid: &Table) -> mlua::Result<Grid> {
    require_only(grid, &["rows", "columns", "shared"])?;
    let grid = Grid {
        rows: part(grid, "rows")?,
        columns: part(grid, "columns")?,
        is_shared: part(grid, "shared")?,
    };
    if !(1..=Grid::MOST_ROWS).contains(&grid.rows.len())
        || !(1..=Grid::MOST_COLUMNS).contains(&grid.columns)
    {
        return Err(fault(msg!(
            "script.grid-size",
            rows = Grid::MOST_ROWS,
            columns = Grid::MOST_COLUMNS
        )));
    }
    Ok(grid)
}

fn scenes(scenes: &Table) -> mlua::Result<SceneSettings> {
    require_only(scenes, &["cards", "names", "start"])?;
    Ok(SceneSettings {
        cards: optional(scenes, "cards")?,
        names: optional(scenes, "names")?,
        start: part(scenes, "start")?,
    })
}

impl Loading {
    pub(super) fn game(&mut self, lua: &Lua, game: Table) -> mlua::Result<()> {
        let declared = &mut self.declared;
        let manifest = &mut self.manifest;
        let mut known = Vec::from(PARTS);
        for (name, function) in [
            ("read", &mut declared.read),
            ("emptied", &mut declared.emptied),
            ("standing", &mut declared.standing),
            ("score", &mut declared.score),
            ("caption", &mut declared.caption),
            ("refuse", &mut declared.refuse),
            ("row", &mut declared.row),
            ("life", &mut declared.life),
            ("respond", &mut self.respond),
        ] {
            *function = part(&game, name)?;
            known.push(name);
        }
        require_only(&game, &known)?;
        let effect = |name| {
            part::<Option<Table>>(&game, name)?.map(|made| self.handles.effect(&made)).transpose()
        };
        manifest.turn = effect("turn")?;
        manifest.setup = effect("setup")?;
        manifest.plain = part(&game, "plain")?;
        manifest.staples = optional(&game, "staples")?;
        manifest.rows = optional(&game, "rows")?;
        manifest.phases = optional(&game, "phases")?;
        manifest.values = optional(&game, "values")?;
        manifest.lesson = nested(&game, "lesson", lesson)?;
        manifest.grid = nested(&game, "grid", grid)?.unwrap_or_default();
        manifest.scenes = nested(&game, "scenes", scenes)?.unwrap_or_default();
        let endings: BTreeMap<String, String> = optional(&game, "endings")?;
        let site = Site::running(lua);
        for rule in endings.keys().chain(manifest.phases.keys()) {
            manifest.usage.note(NameUse::Rule, rule, || site.clone());
        }
        manifest.named_cards.push((manifest.staples.clone(), site));
        manifest.endings =
            endings.into_iter().map(|(rule, how)| (rule.as_str().into(), how)).collect();
        let options: Vec<Vec<[String; 2]>> = optional(&game, "options")?;
        manifest.options =
            options.into_iter().map(|parts| parts.into_iter().map(Into::into).collect()).collect();
        Ok(())
    }
}
