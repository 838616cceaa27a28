//! Meeting what is stored with a newer version of it, without losing the user's edits.

use std::collections::HashMap;

use crate::exchange::Notes;
use crate::exchange::catalogue::Imported;
use crate::model::{Card, Catalogue, Field, Game, Opening, Problem, Role, fold, msg};
use crate::store::{PrintingOrigin, StoredPrinting};

/// How cards that are already stored meet their incoming versions.
#[derive(Clone, Copy)]
pub(super) enum Merge<'a> {
    /// A newer edition of the source: the user's own edits win.
    Update,
    /// The user's own table: these columns are edits, and the other fields stay.
    Edit(&'a [(String, String)]),
}

/// The stored game, with each part of a pack that the user has not changed brought up to date.
/// What was only inferred from another program's files adds to a game but never overrides it.
pub(super) fn updated(mut current: Game, base: Option<Game>, imported: &Imported) -> Game {
    fn take<T: PartialEq + Clone>(current: &mut T, base: &T, new: &T) {
        if current == base {
            current.clone_from(new);
        }
    }
    fn take_each<T: PartialEq + Clone>(
        current: &mut Vec<T>,
        base: &[T],
        new: &[T],
        id: fn(&T) -> &str,
    ) {
        for item in new {
            match current.iter_mut().find(|known| id(known) == id(item)) {
                Some(known) if base.contains(known) => known.clone_from(item),
                Some(_) => {}
                None => current.push(item.clone()),
            }
        }
    }
    let new = &imported.game;
    let base =
        base.or_else(|| imported.is_pack.then(|| Game { rules: String::new(), ..current.clone() }));
    if let Some(base) = &base {
        take(&mut current.name, &base.name, &new.name);
        take(&mut current.rules, &base.rules, &new.rules);
        take(&mut current.opening, &base.opening, &new.opening);
        take(&mut current.count_by, &base.count_by, &new.count_by);
        take(&mut current.referee, &base.referee, &new.referee);
        take(&mut current.scripts, &base.scripts, &new.scripts);
        take(&mut current.scenes, &base.scenes, &new.scenes);
        take(&mut current.table, &base.table, &new.table);
        take(&mut current.card_size, &base.card_size, &new.card_size);
    }
    current.lackey_id = new.lackey_id.clone().or(current.lackey_id);
    // Of those that came from a source, the newest is right.
    let formats = current.formats.clone();
    let mut boosters = current.boosters.clone();
    boosters.retain(|booster| !booster.edited);
    take_each(&mut current.formats, &formats, &new.formats, |format| &format.name.en);
    take_each(&mut current.boosters, &boosters, &new.boosters, |booster| &booster.name);
    current.octgn_id = new.octgn_id.clone().or(current.octgn_id);
    for (ours, theirs) in
        [(&mut current.symbols, &new.symbols), (&mut current.searches, &new.searches)]
    {
        *ours = theirs.clone().into_iter().chain(std::mem::take(ours)).collect();
    }
    take_each(
        &mut current.fields,
        base.as_ref().map_or(&[], |base| &base.fields),
        &new.fields,
        |field| &field.id,
    );
    // A role stays with the field that had it first.
    for at in (0..current.fields.len()).rev() {
        let Field { id, role, .. } = current.fields[at].clone();
        if role.and_then(|role| current.field_with(role)).is_some_and(|first| first.id != id)
            && role.is_some_and(Role::is_unique)
        {
            current.set_role(&id, None);
        }
    }
    take_each(&mut current.sets, base.as_ref().map_or(&[], |base| &base.sets), &new.sets, |set| {
        &set.code
    });
    if imported.is_pack || new.sections != Game::blank("", "").sections {
        take_each(
            &mut current.sections,
            base.as_ref().map_or(&[], |base| &base.sections),
            &new.sections,
            |section| &section.id,
        );
    }
    add_layout(&mut current, new);
    current
}

/// Adds the parts of the table that the game lacks. A section goes to its zone only when that zone
/// is new, since otherwise it is the user who has put it elsewhere.
fn add_layout(current: &mut Game, new: &Game) {
    // A table that was never laid out takes its way of starting too.
    if current.table.zones.is_empty() && !new.table.zones.is_empty() {
        for section in &mut current.sections {
            if let Some(incoming) = new.section(&section.id) {
                section.in_play = incoming.in_play;
                section.face_down = incoming.face_down;
            }
        }
        if current.opening == Opening::default() {
            current.opening.clone_from(&new.opening);
        }
    }
    for section in &mut current.sections {
        let Some(incoming) = new.sections.iter().find(|other| other.id == section.id) else {
            continue;
        };
        section.shared = incoming.shared;
        let is_new = incoming.zone.as_ref().is_some_and(|id| current.table.zone(id).is_none());
        if is_new && section.zone.is_none() {
            section.zone.clone_from(&incoming.zone);
        }
    }
    let table = &mut current.table;
    for zone in &new.table.zones {
        if table.zone(&zone.id).is_none() {
            table.zones.push(zone.clone());
        }
    }
    if table.counters.is_empty() {
        table.counters.clone_from(&new.table.counters);
    }
    if table.card_counters.is_empty() {
        table.card_counters.clone_from(&new.table.card_counters);
    }
    if table.phases.is_empty() {
        table.phases.clone_from(&new.table.phases);
    }
}

/// What two versions of a card must have in common. The parts that are not compared are empty.
#[derive(Default, PartialEq, Eq, Hash)]
struct Likeness {
    name: String,
    set: String,
    number: String,
    source_id: String,
}

/// For each incoming card, the stored one that it is a version of. The surest likeness goes first,
/// and equal cards pair up in order.
pub(super) fn pair_up(
    incoming: &[Card],
    stored: &[StoredPrinting],
    merge: Merge,
) -> Vec<Option<usize>> {
    let keys: [fn(&Card) -> Option<Likeness>; 5] = [
        |card| {
            Some(Likeness {
                name: card.name.clone(),
                set: card.set.clone(),
                number: card.number.clone(),
                source_id: card.source_id.clone(),
            })
        },
        |card| {
            (!card.source_id.is_empty()).then(|| Likeness {
                set: card.set.clone(),
                source_id: card.source_id.clone(),
                ..Likeness::default()
            })
        },
        // A card that has been told from others of its name since.
        |card| {
            let values = card.fields.iter().filter(|(id, _)| *id != Role::PrintedName.usual_id());
            Some(Likeness {
                name: card.printed_name().into(),
                set: card.set.clone(),
                number: card.number.clone(),
                source_id: values.map(|(_, value)| value.as_str()).collect(),
            })
        },
        |card| {
            Some(Likeness {
                name: fold(&card.name),
                set: fold(&card.set),
                number: fold(&card.number).trim_start_matches('0').into(),
                ..Likeness::default()
            })
        },
        |card| {
            (!card.source_id.is_empty()).then(|| Likeness {
                name: fold(&card.name),
                source_id: card.source_id.clone(),
                ..Likeness::default()
            })
        },
    ];

    let mut pairs = vec![None; incoming.len()];
    let mut free = vec![true; stored.len()];
    let mut unpaired = incoming.len().min(stored.len());
    for key in keys {
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (at, old) in stored.iter().enumerate().rev().filter(|(at, _)| free[*at] && unpaired > 0)
        {
            let versions = if matches!(merge, Merge::Update) {
                [old.base.as_ref(), Some(&old.card)]
            } else {
                [None, Some(&old.card)]
            };
            for key in versions.into_iter().flatten().filter_map(key) {
                waiting.entry(key).or_default().push(at);
            }
        }
        // Most cards of a large import are new, and a set that nothing stored is in rules them out cheaply.
        let sets: std::collections::HashSet<_> =
            waiting.keys().map(|key| key.set.clone()).collect();
        let mut last_set = (None, false);
        for (card, pair) in incoming
            .iter()
            .zip(&mut pairs)
            .filter(|(_, pair)| pair.is_none() && !waiting.is_empty())
            .collect::<Vec<_>>()
        {
            if last_set.0 != Some(&card.set) {
                last_set =
                    (Some(&card.set), sets.contains(&card.set) || sets.contains(&fold(&card.set)));
            }
            if (last_set.1 || !card.source_id.is_empty())
                && let Some(candidates) = key(card).and_then(|key| waiting.get_mut(&key))
            {
                *pair = std::iter::from_fn(|| candidates.pop())
                    .find(|&at| std::mem::take(&mut free[at]));
                unpaired -= usize::from(pair.is_some());
            }
        }
    }
    if unpaired > 0 && matches!(merge, Merge::Update) {
        pair_renamed(incoming, stored, &free, &mut pairs);
    }
    pairs
}

/// A card that keeps its set and number, and has a stored card's name as an alias, is that card.
fn pair_renamed(
    incoming: &[Card],
    stored: &[StoredPrinting],
    free: &[bool],
    pairs: &mut [Option<usize>],
) {
    let mut waiting = HashMap::new();
    for (at, old) in stored.iter().enumerate().filter(|(at, _)| free[*at]) {
        let imported = old.base.as_ref().unwrap_or(&old.card);
        if old.origin != PrintingOrigin::Own && !imported.number.is_empty() {
            waiting.insert([&*imported.set, &imported.number, &imported.name], at);
        }
    }
    for (card, pair) in incoming.iter().zip(pairs).filter(|(_, pair)| pair.is_none()) {
        let mut aliases = card.get(Role::Aliases.usual_id()).split('|');
        *pair = aliases.find_map(|alias| waiting.remove(&[&*card.set, &card.number, alias]));
    }
}

pub(super) fn merged(
    game: &Game,
    old: &StoredPrinting,
    incoming: &Card,
    merge: Merge,
) -> StoredPrinting {
    match (merge, &old.base) {
        (Merge::Update, _) if old.origin == PrintingOrigin::Own => old.clone(),
        (Merge::Update, None) => StoredPrinting { card: incoming.clone(), ..old.clone() },
        (Merge::Update, Some(base)) => StoredPrinting {
            card: incoming.with_edits(base, &old.card),
            base: Some(incoming.clone()),
            ..old.clone()
        },
        (Merge::Edit(columns), _) => {
            let mut card = old.card.clone();
            if incoming.printed_name() != incoming.name {
                card.set_field(Role::PrintedName.usual_id(), incoming.printed_name());
            }
            for (_, field) in
                columns.iter().filter(|(_, field)| field == "name" || game.field(field).is_some())
            {
                card.set_field(field, incoming.get(field));
            }
            game.tidy(&mut card);
            StoredPrinting { removed: false, ..old.edited(card) }
        }
    }
}

/// A row that gives only a name means the known card of that name, if it has one printing.
pub(super) fn find_printings(incoming: &mut [Card], cards: &Catalogue, notes: &mut Notes) {
    let is_bare = |card: &&mut Card| {
        [&card.set, &card.number, &card.source_id].iter().all(|part| part.is_empty())
    };
    for card in incoming.iter_mut().filter(is_bare) {
        match *cards.named(&card.name) {
            [row] if cards.folded_name(row) == fold(&card.name) => {
                let known = cards.reference(row);
                card.set = known.set;
                card.number = known.number;
                card.source_id = known.source_id;
            }
            ref rows @ [_, _, ..] if rows.iter().all(|&row| !cards.set(row).is_empty()) => {
                let why = msg!("import.which-printing");
                notes.problems.push(Problem::new(&card.name, None, why));
            }
            _ => {}
        }
    }
}
