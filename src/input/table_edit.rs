//! What a form or a command can change about a game's table, turns and mulligans.

use super::BasicRules;
use crate::model::{
    Counter, Game, Label, Mulligan, Redraw, Result, SeenBy, ZoneKind, bail, closest, error, fold,
    plain_digits,
};

/// Where a section's cards start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Start {
    OwnPile,
    Hand,
    Play,
    /// By its name or id.
    Zone(String),
}

impl Start {
    pub fn of(section: &crate::model::Section, game: &Game) -> Self {
        match &section.zone {
            _ if section.in_play => Self::Play,
            _ if game.starts_in_hand(&section.id) => Self::Hand,
            Some(zone) => Self::Zone(zone.clone()),
            None => Self::OwnPile,
        }
    }
}

/// Zones, counters and sections go by their names, and numbers are as they were typed.
#[derive(Debug, Clone, PartialEq)]
pub enum TableEdit {
    /// Adds the zone if it is new.
    Zone(String, SeenBy),
    DropZone(String),
    /// Adds the counter if it is new, and says where it starts.
    Counter(String, String),
    DropCounter(String),
    /// With commas between them.
    Phases(String),
    Start(String, Start),
    FaceDown(String, String),
    /// A section, and a query for the cards that it takes.
    Admits(String, String),
    Refill(bool),
    Straighten(bool),
    Redraw(Redraw),
    /// Empty for any number.
    Redraws(String),
    /// `1 type:character`: a hand with at most so many may be sent back.
    Condition(String),
}

fn zone_at(game: &Game, name: &str) -> Result<usize> {
    let zones = &game.table.zones;
    zones.iter().position(|zone| zone.id == name || zone.name.is(&fold(name))).ok_or_else(|| {
        error!(
            "setup.no-part",
            name = name,
            hint = closest(name, zones.iter().map(|zone| zone.name.get()))
        )
    })
}

fn section_at(game: &Game, name: &str) -> Result<usize> {
    Ok(game.section_index(&game.require_section(name)?.id).unwrap_or_default())
}

fn start(game: &mut Game, section: usize, start: Start) -> Result<()> {
    let zone = match &start {
        Start::OwnPile => None,
        Start::Play => game.sections[section].zone.clone(),
        Start::Zone(name) => Some(game.table.zones[zone_at(game, name)?].id.clone()),
        Start::Hand => {
            let known = game
                .table
                .zones
                .iter()
                .find(|zone| zone.kind == ZoneKind::Hand)
                .map(|zone| zone.id.clone());
            let name = Label { en: "Hand".into(), ja: "手札".into() };
            known.or_else(|| Some(game.table.add_zone(name, ZoneKind::Hand, SeenBy::Owner, false)))
        }
    };
    game.sections[section].zone = zone;
    game.sections[section].in_play = start == Start::Play;
    Ok(())
}

impl TableEdit {
    pub fn apply(self, game: &mut Game) -> Result<()> {
        let counter_at = |game: &Game, name: &str| {
            game.table.counters.iter().position(|counter| counter.name.is(&fold(name)))
        };
        match self {
            Self::Zone(name, _) | Self::Counter(name, _) if name.trim().is_empty() => {}
            Self::Zone(name, seen_by) => match zone_at(game, &name) {
                Ok(at) => game.table.zones[at].seen_by = seen_by,
                Err(_) => {
                    _ = game.table.add_zone(
                        Label::new(name.trim()),
                        ZoneKind::Pile,
                        seen_by,
                        false,
                    );
                }
            },
            Self::DropZone(name) => {
                let gone = game.table.zones.remove(zone_at(game, &name)?);
                for section in &mut game.sections {
                    section.zone.take_if(|zone| *zone == gone.id);
                }
            }
            Self::Counter(name, typed) => {
                let start = match plain_digits(&typed).as_str() {
                    "" => 0,
                    digits => {
                        digits.parse().map_err(|_| error!("error.whole-number", value = &typed))?
                    }
                };
                match counter_at(game, &name) {
                    Some(at) => game.table.counters[at].start = start,
                    None => game.table.counters.push(Counter {
                        name: Label::new(name.trim()),
                        start,
                        shared: false,
                    }),
                }
            }
            Self::DropCounter(name) => {
                let Some(at) = counter_at(game, &name) else {
                    bail!(
                        "setup.no-part",
                        name = &name,
                        hint = closest(
                            &name,
                            game.table.counters.iter().map(|counter| counter.name.get())
                        )
                    );
                };
                game.table.counters.remove(at);
            }
            Self::Phases(typed) => {
                let names = typed.split([',', '、']).map(str::trim).filter(|name| !name.is_empty());
                let known = |name: &str| {
                    game.table.phases.iter().find(|phase| phase.get() == name).cloned()
                };
                game.table.phases =
                    names.map(|name| known(name).unwrap_or_else(|| Label::new(name))).collect();
            }
            Self::Start(section, place) => start(game, section_at(game, &section)?, place)?,
            Self::FaceDown(section, typed) => {
                let at = section_at(game, &section)?;
                game.sections[at].face_down = BasicRules::number(&typed)?.unwrap_or(0);
            }
            Self::Admits(section, query) => {
                let at = section_at(game, &section)?;
                game.sections[at].admits = query.trim().into();
            }
            Self::Refill(refill) => game.opening.refill = refill,
            Self::Straighten(straighten) => game.opening.stay_turned = !straighten,
            Self::Redraw(Redraw::Conditional) if game.opening.mulligan.is_none() => {
                bail!("setup.needs-condition")
            }
            Self::Redraw(Redraw::Conditional) => {}
            Self::Redraw(redraw) => {
                game.opening.redraw = Some(redraw);
                game.opening.mulligan = None;
            }
            Self::Redraws(typed) => game.opening.redraws = BasicRules::number(&typed)?,
            Self::Condition(typed) => {
                let parts = typed.trim().split_once(char::is_whitespace);
                let Some((Ok(Some(at_most)), of)) =
                    parts.map(|(count, of)| (BasicRules::number(count), of))
                else {
                    bail!("setup.needs-condition");
                };
                game.opening.mulligan = Some(Mulligan { at_most, of: of.trim().into() });
            }
        }
        Ok(())
    }
}
