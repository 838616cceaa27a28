//! Opening a booster by its recipe.

use crate::model::{
    Booster, Catalogue, Dice, PrintingId, Result, Row, Slot, Text, bail, limits, msg,
};
use crate::query::Query;

enum RecipePart {
    Pick {
        count: usize,
        rows: Vec<Row>,
    },
    Every(Vec<Row>),
    /// With their weights.
    OneOf(Vec<(f64, Vec<RecipePart>)>),
}

/// A booster whose queries have been answered.
pub struct BoosterRecipe {
    name: String,
    parts: Vec<RecipePart>,
    doubles: bool,
    /// The queries that no card satisfies.
    unmet: Vec<String>,
    is_empty: bool,
}

impl BoosterRecipe {
    pub fn new(booster: &Booster, cards: &Catalogue) -> Result<Self> {
        let pool = Query::parse(&booster.pool, cards)?;
        let is_in = |&row: &Row| {
            pool.matches(cards, row) || booster.also.iter().any(|id| id == cards.source_id(row))
        };
        let rows: Vec<_> = cards.rows().filter(is_in).collect();
        let mut recipe = Self {
            name: booster.name.clone(),
            parts: Vec::new(),
            doubles: booster.doubles,
            unmet: Vec::new(),
            is_empty: true,
        };
        recipe.parts = recipe.read(&booster.slots, &booster.pool, &rows, cards)?;
        Ok(recipe)
    }

    fn read(
        &mut self,
        slots: &[Slot],
        pool: &str,
        rows: &[Row],
        cards: &Catalogue,
    ) -> Result<Vec<RecipePart>> {
        let mut parts = Vec::new();
        for slot in slots {
            let mut matching = |text: &str| -> Result<_> {
                let query = Query::parse(text, cards)?;
                let found: Vec<_> =
                    rows.iter().copied().filter(|&row| query.matches(cards, row)).collect();
                let whole = format!("{pool} {text}").trim().to_owned();
                if found.is_empty() && !self.unmet.contains(&whole) {
                    self.unmet.push(whole);
                }
                self.is_empty &= found.is_empty();
                Ok(found)
            };
            parts.push(match slot {
                Slot::Pick { count, query } => {
                    RecipePart::Pick { count: *count as usize, rows: matching(query)? }
                }
                Slot::Every { every } => RecipePart::Every(matching(every)?),
                Slot::OneOf { one_of } => {
                    let outcomes = one_of
                        .iter()
                        .map(|one| Ok((one.weight, self.read(&one.slots, pool, rows, cards)?)));
                    RecipePart::OneOf(outcomes.collect::<Result<_>>()?)
                }
            });
        }
        Ok(parts)
    }

    /// Says which of its slots stay empty, if any do.
    pub fn shortfall(&self) -> Option<Text> {
        self.unmet.first()?;
        Some(msg!("booster.unmet", name = &self.name, queries = self.unmet.join("; ")))
    }

    pub fn open(&self, dice: &mut Dice) -> Result<Vec<Row>> {
        if self.is_empty {
            return Err(self
                .shortfall()
                .unwrap_or_else(|| msg!("booster.no-slots", name = &self.name))
                .into());
        }
        let mut opened = Vec::new();
        self.fill(&self.parts, &mut opened, dice).map(|()| opened)
    }

    fn fill(&self, parts: &[RecipePart], opened: &mut Vec<Row>, dice: &mut Dice) -> Result<()> {
        let most = limits::DECK_CARDS as usize;
        for part in parts {
            match part {
                RecipePart::Every(rows) => opened.extend(rows),
                RecipePart::Pick { rows, .. } if rows.is_empty() => {}
                RecipePart::Pick { count, rows } => {
                    let mut left = rows.clone();
                    let count = if self.doubles { *count } else { left.len().min(*count) };
                    for _ in 0..count.min(most + 1) {
                        let at = dice.below(left.len());
                        opened.push(if self.doubles { left[at] } else { left.swap_remove(at) });
                    }
                }
                RecipePart::OneOf(outcomes) => {
                    let mut roll =
                        dice.fraction() * outcomes.iter().map(|(weight, _)| weight).sum::<f64>();
                    let chosen = outcomes.iter().find(|(weight, _)| {
                        roll -= weight;
                        roll < 0.0
                    });
                    self.fill(chosen.map_or(&[], |(_, parts)| parts), opened, dice)?;
                }
            }
            if opened.len() > most {
                bail!("booster.too-many", limit = limits::DECK_CARDS);
            }
        }
        Ok(())
    }
}

/// Some boosters, opened.
#[derive(Debug, Clone)]
pub struct OpenedBoosters {
    pub packs: Vec<Vec<PrintingId>>,
    /// That some slots stayed empty.
    pub shortfall: Option<Text>,
}

pub fn open_boosters(
    cards: &Catalogue,
    name: &str,
    count: u32,
    seed: u64,
) -> Result<OpenedBoosters> {
    let recipe = BoosterRecipe::new(&cards.game.boosters[cards.game.booster_at(name)?], cards)?;
    let mut dice = Dice::new(seed);
    let mut packs = Vec::new();
    let mut total = 0;
    for _ in 0..count {
        let pack = recipe.open(&mut dice)?;
        total += pack.len();
        if total > limits::COPIES as usize {
            bail!("booster.too-many", limit = limits::COPIES);
        }
        packs.push(pack.into_iter().map(|row| cards.id(row)).collect());
    }
    Ok(OpenedBoosters { packs, shortfall: recipe.shortfall() })
}
