//! LackeyCCG plugins.

mod boosters;
mod info;
mod rows;
pub mod updates;

use std::collections::BTreeSet;

use super::{Imported, card_table, presentable, recipe};
use crate::exchange::meanings::{Meaning, NUMBER};
use crate::exchange::table::{self, Sheet};
use crate::exchange::tags::{Markup, Tag, uncommented};
use crate::exchange::{File, Folder, Hints, Notes};
use crate::model::{Label, Problem, Result, SetFormat, Text, fold, limits, msg};
use info::PluginInfo;
use updates::UpdateList;

/// The files that list a plugin's card files: the newer, and the older.
pub(super) const LISTS: [&str; 2] = ["listofcarddatafiles.txt", "setlist.txt"];

const USUAL_HEADINGS: [Meaning; 4] =
    [("name", &["name"]), ("set", &["set"]), ("source_id", &["imagefile"]), NUMBER];

/// The text of one of the plugin's own files; empty if it has no such file.
fn text_of(file: Option<&File>, hints: &Hints) -> Result<String> {
    let text = file.map(|file| file.read()?.text(hints, &mut Notes::default())).transpose()?;
    Ok(uncommented(&text.unwrap_or_default()))
}

/// The older files are lists, each after a line that gives its length.
fn counted<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let length = lines.next().and_then(|line| line.parse().ok());
    lines.take(length.unwrap_or(0)).collect()
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// `title` is the name of the plugin's folder.
pub(super) fn read(
    folder: &Folder,
    title: &str,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let list = text_of(folder.file("updatelist.txt"), hints)?;
    let list = UpdateList::read(&list);
    let folder = &list.as_installed(folder);
    let info = PluginInfo::read(&text_of(folder.file("plugininfo.txt"), hints)?);
    name_game(&info, &list, title, into, hints);
    into.back = info.back.as_ref().and_then(|name| {
        folder.files().find(|file| file.is_picture() && file.stem() == fold(name)).cloned()
    });
    let back = info.back.clone();
    info.lay_out(into, notes);

    let new_list = text_of(folder.find(LISTS[0]), hints)?;
    let old_list = text_of(folder.find(LISTS[1]), hints)?;
    let mut old_lines = filled_lines(&old_list);
    let mut listed: Vec<_> = [&new_list, &old_list]
        .iter()
        .flat_map(|list| {
            Markup::read(list).root().all("filetoinclude").map(Tag::text).collect::<Vec<_>>()
        })
        .collect();
    let old_files = counted(&mut old_lines);
    if listed.is_empty() {
        listed.extend(old_files.into_iter().map(str::to_owned));
    }
    for file in card_files(folder, &listed, hints, notes) {
        read_cards(file, into, hints, notes)?;
    }

    if into.cards.is_empty() {
        return Ok(());
    }

    list.link_pictures(folder, back.as_deref(), into, hints, notes);
    let version = text_of(folder.file("version.txt"), hints)?;
    into.update_link = updates::update_link(&version).or_else(|| list.own_link());
    match folder.find("formats.txt") {
        Some(file) => {
            let text = text_of(Some(file), hints)?;
            let format = |tag: Tag| (tag.value("label"), tag.all("set").map(Tag::text).collect());
            keep_formats(
                Markup::read(&text).root().all("format").map(format).collect(),
                &file.name,
                into,
                notes,
            );
        }
        None => keep_old_formats(old_lines, into, notes),
    }
    for file in folder.files().filter(|file| file.base().starts_with("packdefinitions")) {
        if let Some(text) = notes.pass_over(text_of(Some(file), hints)) {
            boosters::read(&text, &file.name, folder, into, notes);
        }
    }
    Ok(())
}

/// A plugin need not state its name. Its decks do, and the first line of its list of updates.
fn name_game(
    info: &PluginInfo,
    list: &UpdateList,
    title: &str,
    into: &mut Imported,
    hints: &Hints,
) {
    let named_by_deck = |deck: &File| {
        Some(Markup::read(&text_of(Some(deck), hints).ok()?).root().first("game")?.text())
    };
    let mut name = info.name.clone().or_else(|| list.name.map(Into::into));
    if name.is_none() {
        let named: Vec<_> = into.loose_decks.iter().take(50).filter_map(named_by_deck).collect();
        name = named
            .iter()
            .max_by_key(|one| named.iter().filter(|other| other == one).count())
            .cloned();
    }
    let name = name.filter(|name| !name.is_empty());
    // Many give only a lower-case id, for which the folder's name is no worse.
    if let Some(name) = name.as_ref().filter(|name| name.contains(char::is_uppercase)) {
        into.game.name = Label::new(presentable(name));
    }
    into.game.lackey_id = name.or_else(|| Some(title.into()));
}

/// The files that the plugin lists or, if it lists none that is there, those that look like cards.
fn card_files<'a>(
    folder: &'a Folder,
    listed: &[String],
    hints: &Hints,
    notes: &mut Notes,
) -> Vec<&'a File> {
    let mut files = Vec::<&File>::new();
    for name in listed {
        let is_within = !name.contains("..");
        match folder.find(&format!("sets/{name}")).filter(|_| is_within) {
            Some(file) if files.iter().any(|known| known.name == file.name) => {}
            Some(file) => files.push(file),
            None => notes.problems.push(Problem::new(name, None, msg!("import.listed-missing"))),
        }
    }
    let has_cards = |file: &&File| {
        let is_near = file.folders().eq(["sets"]) || file.folders().next().is_none();
        let has_headings = |text: String| {
            filled_lines(&text).next().is_some_and(|first| first.matches('\t').count() >= 2)
        };
        let is_unlisted = is_near
            && file.ends_with(&[".txt"])
            && files.iter().all(|listed| listed.name != file.name);
        is_unlisted
            && !["updatelist", "version"].contains(&file.stem())
            && text_of(Some(file), hints).is_ok_and(has_headings)
    };
    let unlisted: Vec<_> = folder.files().filter(has_cards).collect();
    match (&files[..], &unlisted[..]) {
        ([], []) => folder.find("sets/carddata.txt").into_iter().collect(),
        ([], _) => unlisted,
        _ => {
            notes.problems.extend(
                unlisted.iter().map(|file| Problem::new(&file.name, None, msg!("import.unlisted"))),
            );
            files
        }
    }
}

fn read_cards(file: &File, into: &mut Imported, hints: &Hints, notes: &mut Notes) -> Result<()> {
    let source = file.read()?;
    let text = source.text(hints, notes)?;
    let is_lackeys_own = |first: &str| !first.starts_with('"') && first.matches('\t').count() >= 2;
    let mut table = if filled_lines(&text).next().is_some_and(is_lackeys_own) {
        let mut table = table::require_row_limit(into.cards.len() + text.lines().count() - 1)
            .and_then(|()| {
                Sheet::under_first_line(rows::mend(&source, &text, notes), &USUAL_HEADINGS, hints)
            })
            .map_err(|error| source.fail(error))?;
        table.drop_total(&source, None, notes);
        table
    } else {
        // A spreadsheet has saved it in its own way.
        Sheet::read(&source, &USUAL_HEADINGS, hints, None, notes)?
    };
    go_by_places(&mut table, hints);
    card_table::add_cards(&source, table, into, hints, notes).map(drop)
}

/// Lackey goes by the places of the first three columns, whatever their headings. Only its own
/// usual heading, or the user, puts one elsewhere.
fn go_by_places(table: &mut Sheet, hints: &Hints) {
    for (at, (meaning, _)) in USUAL_HEADINGS[..3].iter().enumerate().take(table.headings.len()) {
        let is_told =
            hints.columns.iter().any(|(heading, _)| fold(heading) == fold(&table.headings[at]));
        if table.column(meaning).is_none()
            && !is_told
            && ["", NUMBER.0].contains(&table.meanings[at].as_str())
        {
            table.meanings[at] = (*meaning).into();
        }
    }
}

/// The formats at the end of an old `setlist.txt`. Every plugin had to have one there, if only of
/// all its sets.
fn keep_old_formats<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    into: &mut Imported,
    notes: &mut Notes,
) {
    let sets: BTreeSet<_> = into.cards.iter().map(|card| fold(&card.set)).collect();
    let mut formats = Vec::new();
    lines.next();
    while let Some(label) = lines.next() {
        let listed: Vec<_> = counted(&mut lines).into_iter().map(str::to_owned).collect();
        if !sets.is_subset(&listed.iter().map(|set| fold(set)).collect()) {
            formats.push((label.replace('_', " "), listed));
        }
    }
    keep_formats(formats, "setlist.txt", into, notes);
}

/// Keeps each format with those of its sets that the cards have.
fn keep_formats(
    formats: Vec<(String, Vec<String>)>,
    file: &str,
    into: &mut Imported,
    notes: &mut Notes,
) {
    let real: BTreeSet<_> = into.cards.iter().map(|card| &card.set).collect();
    let mut unreal = Vec::new();
    if formats.len() > limits::GAME_PARTS {
        notes.problems.push(recipe::too_many(file));
    }
    for (label, listed) in formats.into_iter().take(limits::GAME_PARTS) {
        let listed: BTreeSet<_> = listed.iter().map(|set| fold(set)).collect();
        let sets: Vec<_> = real
            .iter()
            .filter(|set| listed.contains(&fold(set)))
            .map(|set| set.to_string())
            .collect();
        if sets.is_empty() || !label.contains(char::is_alphanumeric) {
            unreal.push(label);
        } else if into.game.formats.iter().all(|known| !known.name.is(&fold(&label))) {
            into.game.formats.push(SetFormat { name: Label::new(label), sets });
        }
    }
    if !unreal.is_empty() {
        notes.problems.push(Problem::new(
            file,
            None,
            msg!("import.unreal-formats", formats = Text::list(unreal)),
        ));
    }
}
