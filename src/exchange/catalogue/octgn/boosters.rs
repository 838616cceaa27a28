//! A set's `<packaging>`.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use crate::exchange::Notes;
use crate::exchange::catalogue::{Imported, recipe};
use crate::exchange::xml::{Lines, attribute, children};
use crate::model::{Booster, Game, Problem, Result, Slot, SlotOutcome, bail, fold, msg};

/// How deep choices may lie within choices.
const DEPTH: usize = 8;

/// A booster as one set's file has it.
pub struct Packaging {
    name: String,
    set: String,
    file: String,
    line: usize,
    booster: Result<Booster>,
}

/// A name that several sets use, or that only says "booster", gains that of its set.
pub fn keep(all: Vec<Packaging>, into: &mut Imported, notes: &mut Notes) {
    let mut sets_by_name = BTreeMap::<_, BTreeSet<_>>::new();
    for Packaging { name, set, .. } in &all {
        sets_by_name.entry(fold(name)).or_default().insert(set.clone());
    }
    for Packaging { mut name, set, file, line, booster } in all {
        let key = fold(&name);
        if sets_by_name[&key].len() > 1
            || ["booster", "pack", "booster pack"].contains(&key.as_str())
        {
            name = format!("{set} {name}");
        }
        let booster = booster.map(|booster| Booster { name: name.clone(), ..booster });
        recipe::keep(into, &name, booster, &file, line, notes);
    }
}

pub fn read(set: Node, file: &str, into: &mut Imported, notes: &mut Notes) -> Vec<Packaging> {
    let lines = Lines::of(set.document());
    let mut all = Vec::new();
    for pack in children(set, "packaging").flat_map(|packaging| children(packaging, "pack")) {
        let name = attribute(pack, "name");
        // A set of reprints has no cards of its own to have brought these fields.
        for test in pack.descendants().filter(|node| node.has_attribute("key")) {
            if recipe::test(&into.game, &attribute(test, "key"), "=", "").is_err() {
                into.field(&attribute(test, "key"));
            }
        }
        let booster = slots(pack, &into.game, 0).map(|slots| Booster {
            edited: false,
            name: name.clone(),
            pool: format!("set={}", recipe::quoted(&attribute(set, "name"))),
            also: children(pack, "include").map(|card| attribute(card, "id")).collect(),
            doubles: false,
            slots,
        });
        all.push(Packaging {
            name: name.clone(),
            set: attribute(set, "name"),
            file: file.into(),
            line: lines.at(pack),
            booster,
        });
        if children(pack, "include").any(|card| children(card, "property").next().is_some()) {
            notes.problems.push(Problem::new(
                file,
                lines.at(pack),
                msg!("import.booster-overrides", name = name),
            ));
        }
    }
    all
}

fn slots(parent: Node, game: &Game, depth: usize) -> Result<Vec<Slot>> {
    if depth > DEPTH {
        bail!("query.too-deep", limit = DEPTH);
    }
    let slot = |node: Node| match node.tag_name().name() {
        "pick" => Some(pick(node, game)),
        "options" => Some(one_of(node, game, depth)),
        _ => None,
    };
    parent.children().filter_map(slot).collect()
}

fn pick(node: Node, game: &Game) -> Result<Slot> {
    let tests = node.descendants().filter(|node| node.has_attribute("key"));
    let test = |node| recipe::test(game, &attribute(node, "key"), "=", &attribute(node, "value"));
    let query = tests.map(test).collect::<Result<Vec<_>>>()?.join(" ");
    Ok(match attribute(node, "qty").to_lowercase().as_str() {
        "unlimited" => Slot::Every { every: query },
        count => Slot::Pick { count: recipe::count(count)?, query },
    })
}

/// OCTGN rolls once between 0 and 1: an option beyond that never comes, and a shortfall gives nothing.
fn one_of(options: Node, game: &Game, depth: usize) -> Result<Slot> {
    /// Less than this is what rounding leaves of probabilities that add up to one.
    const SLACK: f64 = 1e-9;
    let mut one_of = Vec::new();
    let mut left = 1.0_f64;
    for option in children(options, "option") {
        let given = option.attribute("probability").map_or(Ok(1.0), recipe::weight)?;
        let weight = if given > left + SLACK { left.max(0.0) } else { given };
        one_of.push(SlotOutcome { weight, slots: slots(option, game, depth + 1)? });
        left -= weight;
    }
    if left > SLACK {
        one_of.push(SlotOutcome { weight: left, slots: Vec::new() });
    }
    Ok(Slot::OneOf { one_of })
}
