//! The first lines of a scene, which say where the cards lie.

use std::collections::{BTreeMap, BTreeSet};

use super::{CardNames, Scene, number, seat, split};
use crate::model::{
    Card, Catalogue, Game, Result, Row, Scripts, Section, Text, bail, closest, error, limits,
};
use crate::query::Query;
use crate::referee::{
    ArrangedCard, Arrangement, CardIndex, Description, Options, Seat, SeatedDeck, Setup,
};
use crate::script::bindings::USUAL_ZONES;
use crate::script::manifest::{SceneSettings, ScriptManifest};
use crate::script::{description, interpreter};

pub const FILLER: &str = "Filler";
const FILLERS: usize = 30;

pub fn sets_position(line: &str) -> bool {
    let (first, rest) = split(line);
    first == "option" || seat(first).is_some() && rest.contains(':')
}

fn admits(section: &Section, cards: &Catalogue, row: Row) -> bool {
    Query::parse(&section.admits, cards).is_ok_and(|query| query.matches(cards, row))
}

/// The sections that are piles at the table, the one that is drawn from first.
fn piles(game: &Game) -> Vec<&Section> {
    let mut piles: Vec<_> =
        game.sections.iter().filter(|section| !section.in_play && !section.side).collect();
    piles.sort_by_key(|section| Some(&section.id) != game.opening.section.as_ref());
    piles
}

/// The first card that a section admits and the referee can play.
fn first_playable(
    section: &Section,
    cards: &Catalogue,
    description: &Description,
) -> Option<String> {
    let is_whole = |&row: &Row| interpreter::gaps(cards, &[row]).is_ok_and(|gaps| gaps.is_empty());
    let scripted = cards
        .rows()
        .filter(|&row| admits(section, cards, row) && !description.is_unscripted(cards, row));
    scripted.into_iter().find(is_whole).map(|row| cards.name(row).into())
}

/// The card that fills the pile that is drawn from.
pub fn usual_filler(cards: &Catalogue, settings: &SceneSettings) -> Result<String> {
    if settings.cards.contains_key(FILLER) {
        return Ok(FILLER.into());
    }
    let manifest = interpreter::manifest(&cards.game.scripts)?;
    let description = description::of(&cards.game.scripts, &manifest);
    let filler =
        piles(&cards.game).first().and_then(|pile| first_playable(pile, cards, &description));
    filler.ok_or_else(|| error!("script.no-deck", why = ""))
}

struct PositionReader<'a> {
    catalogue: &'a Catalogue,
    manifest: &'a ScriptManifest,
    description: Description,
    names: CardNames<'a>,
    cards: Vec<Card>,
    sections: [BTreeMap<String, Vec<CardIndex>>; 2],
    fillers: [usize; 2],
    has_start: [bool; 2],
    arrangement: Arrangement,
    options: Options,
}

pub fn setup(scene: &Scene, catalogue: &Catalogue) -> Result<Setup> {
    let manifest = interpreter::manifest(&catalogue.game.scripts)?;
    let filler = usual_filler(catalogue, &manifest.scenes)?;
    let mut reader = PositionReader {
        catalogue,
        manifest: &manifest,
        description: description::of(&catalogue.game.scripts, &manifest),
        names: CardNames { settings: &manifest.scenes, filler: &filler },
        cards: Vec::new(),
        sections: Default::default(),
        fillers: [FILLERS; 2],
        has_start: [false; 2],
        arrangement: Arrangement::default(),
        options: Options::default(),
    };
    for (number, line) in scene.instructions().take_while(|(_, line)| sets_position(line)) {
        reader.read(line).map_err(|error| scene.placed(error, number))?;
    }
    for seat in Seat::BOTH {
        reader.fill(seat).map_err(|error| scene.placed(error, scene.line))?;
    }
    Ok(reader.finish())
}

impl PositionReader<'_> {
    fn index_of(&mut self, name: &str) -> Result<CardIndex> {
        let catalogue = self.catalogue;
        let given = self.manifest.scenes.cards.get(name);
        let mut card = match catalogue.named(name).first() {
            Some(&row) if self.description.is_unscripted(catalogue, row) => {
                bail!("script.unscripted", cards = name)
            }
            Some(&row) => catalogue.card(row),
            None if given.is_some() => Card { name: name.into(), ..Card::default() },
            None => bail!(
                "lint.no-card",
                name = name,
                hint = closest(name, catalogue.rows().map(|row| catalogue.name(row)))
            ),
        };
        for (field, value) in given.into_iter().flatten() {
            card.set_field(field, value);
        }
        let at = self.cards.iter().position(|known| known.name == card.name).unwrap_or_else(|| {
            self.cards.push(card);
            self.cards.len() - 1
        });
        Ok(CardIndex(at as u16))
    }

    fn add(&mut self, seat: Seat, section: &str, name: &str) -> Result<CardIndex> {
        if self.sections[seat].values().map(Vec::len).sum::<usize>() >= limits::DECK_CARDS as usize
        {
            bail!("scene.too-many", most = limits::DECK_CARDS);
        }
        let card = self.index_of(name)?;
        self.sections[seat].entry(section.into()).or_default().push(card);
        Ok(card)
    }

    fn starting_section(&self) -> Option<&'_ Section> {
        self.catalogue.game.sections.iter().find(|section| section.in_play)
    }

    fn read(&mut self, line: &str) -> Result<()> {
        let (first, rest) = split(line);
        let (Some(seat), Some((what, listed))) = (seat(first), rest.split_once(':')) else {
            let (id, value) = rest.split_once('=').unwrap_or((rest, ""));
            return self.options.set(&self.description.options, id.trim(), value.trim());
        };
        let game = &self.catalogue.game;
        let what = what.trim();
        let zones = game.table.zones.iter().map(|zone| zone.id.as_str());
        let zones: BTreeSet<_> = USUAL_ZONES
            .into_iter()
            .chain(zones)
            .chain(piles(game).into_iter().map(|pile| pile.id.as_str()))
            .collect();
        match what {
            "fillers" => self.fillers[seat] = number(listed)?,
            "start" => {
                let section =
                    self.starting_section().ok_or_else(|| error!("scene.no-start"))?.id.clone();
                self.has_start[seat] = true;
                for name in self.names.list(listed)? {
                    self.add(seat, &section, &name)?;
                }
            }
            zone if zones.contains(&zone) || self.manifest.grid.named(seat, zone).is_some() => {
                for item in listed.split(';') {
                    self.arrange(seat, zone, item)?;
                }
            }
            counter
                if is_mentioned(game, counter)
                    && let Ok(value) = number(listed) =>
            {
                self.arrangement.counters[seat].insert(counter.into(), value);
            }
            _ => bail!("scene.no-zone", name = what, known = Text::list(zones)),
        }
        Ok(())
    }

    /// `Wolf*2 [face-down, turned, damage 2]`.
    fn arrange(&mut self, owner: Seat, zone: &str, item: &str) -> Result<()> {
        let item = item.trim();
        let marked = item.strip_suffix(']').and_then(|item| item.rsplit_once('['));
        let (listed, marks) =
            marked.filter(|_| !self.catalogue.has_name(item)).unwrap_or((item, ""));
        let mut arranged = ArrangedCard {
            owner,
            card: CardIndex(0),
            zone: zone.into(),
            is_face_down: false,
            is_turned: false,
            counters: BTreeMap::new(),
        };
        for mark in marks.split(',').map(str::trim).filter(|mark| !mark.is_empty()) {
            match (mark, mark.rsplit_once(' ')) {
                ("face-down", _) => arranged.is_face_down = true,
                ("turned", _) => arranged.is_turned = true,
                (_, Some((name, count))) if is_mentioned(&self.catalogue.game, name) => {
                    arranged.counters.insert(name.into(), number(count)?);
                }
                _ => bail!("scene.no-mark", mark = mark),
            }
        }
        let catalogue = self.catalogue;
        let piles = piles(&catalogue.game);
        for name in self.names.list(listed)? {
            let row = catalogue.named(&name).first();
            let named = piles.iter().find(|pile| pile.id == zone);
            let admitting =
                piles.iter().find(|pile| row.is_some_and(|&row| admits(pile, catalogue, row)));
            let section = named.or(admitting).or(piles.first()).map_or("", |pile| &pile.id);
            let card = self.add(owner, section, &name)?;
            self.arrangement.cards.push(ArrangedCard { card, ..arranged.clone() });
        }
        Ok(())
    }

    /// Adds what the scene does not list.
    fn fill(&mut self, seat: Seat) -> Result<()> {
        let catalogue = self.catalogue;
        for (at, pile) in piles(&catalogue.game).into_iter().enumerate() {
            let filler = if at == 0 {
                Some(self.names.filler.into())
            } else {
                first_playable(pile, catalogue, &self.description)
            };
            for name in
                std::iter::repeat_n(filler, if at == 0 { self.fillers[seat] } else { FILLERS })
                    .map_while(|name| name)
            {
                self.add(seat, &pile.id, &name)?;
            }
        }
        if let Some(section) = self.starting_section().filter(|_| !self.has_start[seat]).cloned()
            && let Some(name) = self
                .manifest
                .scenes
                .start
                .clone()
                .or_else(|| first_playable(&section, catalogue, &self.description))
        {
            self.add(seat, &section.id, &name)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Setup {
        let mut game = Game {
            scenes: Default::default(),
            searches: BTreeMap::new(),
            ..Game::clone(&self.catalogue.game)
        };
        // A short deck must last until the first menu.
        game.opening.hand = 0;
        for seat in &mut game.opening.seats {
            seat.hand = None;
        }
        let decks = Seat::BOTH.map(|seat| {
            let mut sections = std::mem::take(&mut self.sections[seat]);
            for cards in sections.values_mut() {
                cards.sort();
            }
            SeatedDeck { name: format!("{seat:?}"), sections, lineup: Vec::new() }
        });
        Setup {
            game: game.into(),
            cards: self.cards,
            decks,
            goldfish: false,
            by_hand: [false; 2],
            deals_by_seat: true,
            options: self.options,
            arrangement: Some(self.arrangement),
        }
    }
}

pub fn is_quoted(scripts: &Scripts, name: &str) -> bool {
    let quoted = [format!("\"{name}\""), format!("'{name}'")];
    scripts.values().any(|source| quoted.iter().any(|quoted| source.contains(quoted)))
}

/// Whether a counter could have just this name.
fn is_mentioned(game: &Game, name: &str) -> bool {
    game.table.counters.iter().any(|counter| counter.name.en == name)
        || is_quoted(&game.scripts, name)
}
