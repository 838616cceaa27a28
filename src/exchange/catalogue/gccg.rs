//! GCCG games: a definition that lists a file for each set, and decks as text.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use roxmltree::Node;

use super::{Imported, pictures};
use crate::exchange::xml::{self, attribute, children};
use crate::exchange::{File, Folder, Hints, Notes, Source};
use crate::model::{Card, Label, Problem, Result, Section, capitalised, fold, limits, msg};

pub const ROOT: &str = "ccg";

pub fn is_definition(source: &Source) -> bool {
    source.is_xml() && xml::root_name(&source.bytes) == ROOT
}

/// A definition lies in `xml/`, beside `decks/` and `graphics/`.
pub fn folder_around(definition: &Path) -> Result<Folder> {
    let folder = std::path::absolute(definition).unwrap_or_default().with_file_name("");
    let top = folder.parent().filter(|_| folder.ends_with("xml"));
    Folder::list(top.unwrap_or(&folder), 5)
}

/// The files of a definition's sets, by their paths from it.
pub fn set_files(game: Node) -> Vec<String> {
    let path = |set| format!("{}/{}", attribute(game, "dir"), attribute(set, "source"));
    let mut paths = Vec::new();
    for path in children(game, "cardset").take(limits::DOWNLOAD_FILES).map(path) {
        let path = path.trim_start_matches('/').to_owned();
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

pub fn read(
    definition: &Source,
    download: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    into.most_cards = limits::DOWNLOAD_CARDS;
    let (dir, sets) = xml::with_root(definition, hints, notes, |game, _| {
        if let Some(name) = game.attribute("name") {
            into.game.name = Label::new(name);
        }
        for image in children(game, "image").take(limits::GAME_PARTS) {
            let file = attribute(image, "file");
            let stem = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
            into.game.name_symbol(&attribute(image, "tag"), &stem.replace(['-', '_'], " "));
        }
        (fold(&attribute(game, "dir")), set_files(game))
    })?;
    // Each of the games that one GCCG holds has a folder of its name, under each kind of file.
    let own = download.filtered(|file| file.folders().any(|folder| folder == dir));
    let folder = if own.files().next().is_some() { &own } else { download };

    for path in sets {
        let Some(file) = folder.find(&path) else {
            notes.problems.push(Problem::new(&path, None, msg!("import.listed-missing")));
            continue;
        };
        let read = file.read().and_then(|source| {
            xml::with_root(&source, hints, notes, |set, notes| {
                read_set(set, &file.name, into, notes);
            })
        });
        notes.pass_over(read);
        into.require_room()?;
    }
    into.loose_decks = super::loose_decks(folder);
    into.set_sections(sections_of(&into.loose_decks));
    pictures::find(folder, into, notes);
    Ok(())
}

fn read_set(set: Node, file: &str, into: &mut Imported, notes: &mut Notes) {
    let code = attribute(set, "abbrev");

    let lines = xml::Lines::of(set.document());
    let nodes = || children(set, "cards").flat_map(|cards| children(cards, "card"));
    if code.is_empty() {
        notes.problems.push(Problem::new(
            file,
            None,
            msg!("import.placeholders", n = nodes().count()),
        ));
        return;
    }
    into.name_set(&code, &attribute(set, "name"));
    let mut totals = HashMap::<_, usize>::new();
    for node in nodes() {
        *totals.entry(attribute(node, "name")).or_default() += 1;
    }
    let mut so_far = HashMap::<_, usize>::new();
    for node in nodes() {
        let mut card = Card { name: attribute(node, "name"), set: code.clone(), ..Card::default() };
        if card.name.is_empty() {
            notes.problems.push(Problem::new(file, lines.at(node), msg!("import.no-name")));
            continue;
        }
        // Decks ask for the second card of one name in a set as `Name (SET) #2`.
        let place = so_far.entry(card.name.clone()).or_default();
        *place += 1;
        if totals[&card.name] > 1 {
            card.number = place.to_string();
        }
        let values = children(node, "attr")
            .map(|value| (attribute(value, "key"), attribute(value, "value")));
        for (key, value) in values.chain([("text".into(), attribute(node, "text"))]) {
            let heading =
                if key == "set" { "Set mark".into() } else { capitalised(&key.replace('_', " ")) };
            if !value.is_empty()
                && let Some(field) = into.field(&heading)
            {
                let all = [card.get(&field), &value].join(", ");
                card.set_field(&field, all.trim_start_matches(", "));
            }
        }
        let picture = Some(attribute(node, "graphics")).filter(|name| !name.is_empty());
        into.named_pictures.extend(picture.map(|name| (into.cards.len(), name)));
        into.add_card(file, lines.at(node), card);
    }
}

/// GCCG keeps a game's sections in its scripts, but its decks head each with a bare word.
fn sections_of(decks: &[File]) -> Vec<Section> {
    const ENOUGH_DECKS: usize = 100;
    let mut headings = Vec::<String>::new();
    let mut uses = BTreeMap::<String, usize>::new();
    let decks: Vec<_> =
        decks.iter().take(ENOUGH_DECKS).filter_map(|file| file.read().ok()).collect();
    for text in
        decks.iter().filter_map(|deck| deck.text(&Hints::default(), &mut Notes::default()).ok())
    {
        let lines =
            text.lines().map(str::trim).filter(|line| line.starts_with(char::is_alphabetic));
        for heading in lines.take(limits::SECTIONS) {
            let count = uses.entry(fold(heading)).or_default();
            *count += 1;
            if *count == 1 {
                headings.push(heading.into());
            }
        }
    }
    // A card with no count before it would look the same, but only in one deck.
    headings.retain(|heading| uses[&fold(heading)] * 4 > decks.len());
    headings.iter().take(limits::SECTIONS).map(|heading| Section::named(heading)).collect()
}
