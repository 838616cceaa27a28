//! OCTGN games: a `definition.xml`, and a `set.xml` for each set.

mod boosters;
mod definition;

use std::collections::HashSet;
use std::path::Path;

use roxmltree::Node;

use super::Imported;
use crate::exchange::meanings::{NUMBER, heading_key};
use crate::exchange::{File, Folder, Hints, Notes, xml};
use crate::model::{Card, Label, Problem, Result, Role, SetInfo, msg};

/// An installed game lies in `GameDatabase/ID`, and its pictures in `ImageDatabase/ID` beside that.
pub(super) fn with_installed_pictures(folder: Folder, path: &Path) -> Folder {
    const PICTURES: &str = "ImageDatabase";
    let is_games = |above: &&Path| {
        above.file_name().is_some_and(|name| name.eq_ignore_ascii_case("GameDatabase"))
    };
    let pictures = path.ancestors().take(2).find(is_games).and_then(|games| {
        let beside = games.with_file_name(PICTURES).join(path.strip_prefix(games).ok()?);
        Folder::list(&beside, usize::MAX).ok()
    });
    folder.with(PICTURES, pictures.unwrap_or_default())
}

pub(super) fn read(
    folder: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    if let Some(file) = folder.file("definition.xml") {
        xml::with_root(&file.read()?, hints, notes, |game, notes| {
            definition::read(game, folder, into, notes);
        })?;
    }
    // A repository may hold a built or an older copy of each set as well.
    let is_among_sets = |file: &File| file.folders().any(|name| name == "sets");
    let is_set =
        |file: &&File| file.base() == "set.xml" || is_among_sets(file) && file.ends_with(&[".xml"]);
    let mut sets = Vec::from_iter(folder.files().filter(is_set));
    let mut seen = HashSet::new();
    let mut recipes = Vec::new();
    sets.sort_by_key(|file| (file.is_outside(), !file.key().starts_with("sets/")));
    for file in sets {
        let Some(source) = notes.pass_over(file.read()) else { continue };
        let read = xml::with_root(&source, hints, notes, |set, notes| {
            let id = xml::attribute(set, "id");
            if id.is_empty() || seen.insert((id, xml::attribute(set, "name"))) {
                read_set(set, &file.name, into, notes);
                recipes.extend(boosters::read(set, &file.name, into, notes));
            } else {
                notes.problems.push(Problem::new(&file.name, None, msg!("import.repeated-set")));
            }
        });
        notes.pass_over(read);
        into.require_room()?;
    }
    boosters::keep(recipes, into, notes);
    Ok(())
}

fn read_set(set: Node, file: &str, into: &mut Imported, notes: &mut Notes) {
    let lines = xml::Lines::of(set.document());
    if let Some(theirs) = set.attribute("gameId")
        && !into.game.octgn_id.get_or_insert_with(|| theirs.into()).eq_ignore_ascii_case(theirs)
    {
        notes.problems.push(Problem::new(file, None, msg!("import.set-of-other-game")));
    }
    for node in xml::children(set, "cards").flat_map(|cards| xml::children(cards, "card")) {
        match card(node, into) {
            card if card.name.is_empty() => {
                notes.problems.push(Problem::new(file, lines.at(node), msg!("import.no-name")));
            }
            card => into.add_card(
                file,
                lines.at(node),
                Card { set: xml::attribute(set, "name"), ..card },
            ),
        }
    }
    if xml::is_true(set, "hidden") {
        let name = xml::attribute(set, "name");
        into.game.sets.push(SetInfo { tokens: true, ..SetInfo::new(&name, Label::new(&name)) });
    }
}

/// The id of the field that a property fills.
fn field(property: &str, into: &mut Imported) -> Option<String> {
    let is_number = NUMBER.1.contains(&heading_key(property).as_str());
    if is_number { Some(NUMBER.0.into()) } else { into.field(property) }
}

fn value_of(property: Node) -> String {
    property.attribute("value").map_or_else(|| xml::text(property), str::to_owned)
}

fn card(node: Node, into: &mut Imported) -> Card {
    let mut card = Card {
        name: xml::attribute(node, "name"),
        source_id: xml::attribute(node, "id"),
        ..Card::default()
    };
    for property in xml::children(node, "property") {
        if let Some(field) = field(&xml::attribute(property, "name"), into) {
            card.set_field(&field, &value_of(property));
        }
    }
    for property in
        xml::children(node, "alternate").flat_map(|face| xml::children(face, "property"))
    {
        into.add_back_value(&mut card, &xml::attribute(property, "name"), &value_of(property));
    }
    // A symbol is written with its id, around the mark that stands for it in plain text.
    for symbol in node.descendants().filter(|part| part.has_tag_name("s")) {
        let mark = xml::text(symbol);
        if mark.starts_with(['[', '{']) && !into.game.symbols.contains_key(&mark) {
            into.game.name_symbol(&mark, &xml::attribute(symbol, "value"));
        }
    }
    // A card's other faces can be searched for by name.
    let faces: Vec<_> = xml::children(node, "alternate")
        .map(|face| xml::attribute(face, "name"))
        .filter(|name| *name != card.name)
        .collect();
    if !faces.is_empty()
        && let Some(field) = into.field(Role::Aliases.usual_id())
    {
        card.set_field(&field, &faces.join("|"));
    }
    card
}
