//! A folder of tables: which hold cards, and what the others call the sets and symbols.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::{Imported, card_table, file_kinds, sets};
use crate::exchange::meanings::heading_key;
use crate::exchange::table::Sheet;
use crate::exchange::{File, Folder, Hints, Notes};
use crate::model::{Result, fold};

pub const ENDINGS: [&str; 3] = [".csv", ".tsv", ".xlsx"];

/// A table as its own headings describe it.
fn sheet_of(file: &File, hints: &Hints) -> Option<Sheet> {
    let hints = Hints { encoding: hints.encoding.clone(), ..Hints::default() };
    Sheet::read(&file.read().ok()?, &card_table::MEANINGS, &hints, None, &mut Notes::default()).ok()
}

fn is_called_cards(file: &File) -> bool {
    file.stem().contains("card") && !file_kinds::names_side_list(file.stem())
}

/// A table that seems to hold cards.
struct CardTable<'a> {
    file: &'a File,
    /// How many of its headings are such as cards have.
    likeness: usize,
    /// Folded.
    names: HashSet<String>,
}

impl<'a> CardTable<'a> {
    fn of(file: &'a File, hints: &Hints) -> Option<Self> {
        let Some(sheet) = sheet_of(file, hints) else {
            // Reading it again then says what is wrong with it.
            return is_called_cards(file).then(|| Self {
                file,
                likeness: 0,
                names: HashSet::new(),
            });
        };
        let headings = || sheet.headings.iter().map(String::as_str);
        let likeness = file_kinds::card_headings(headings());
        let name = sheet.column("name");
        let has_cards = is_called_cards(file)
            || name.is_some() && likeness > 0 && !file_kinds::is_side_list(file.stem(), headings());
        let names = sheet.lines.iter().map(|line| fold(line.cell(name))).collect();
        has_cards.then_some(Self { file, likeness, names })
    }
}

/// The tables that together hold the game's cards. Another version of one of them is left out, and
/// so is a list about their cards.
pub fn of_cards(tables: &[&File], hints: &Hints) -> Vec<File> {
    if let [only] = tables
        && !file_kinds::names_side_list(only.stem())
    {
        return vec![(*only).clone()];
    }
    let mut likely: Vec<_> = tables.iter().filter_map(|file| CardTable::of(file, hints)).collect();
    likely.sort_by_key(|CardTable { file, likeness, .. }| {
        (
            file_kinds::is_translation(file),
            !is_called_cards(file),
            file.folders().count(),
            Reverse(*likeness),
        )
    });
    let mut taken = Vec::<&File>::new();
    let mut names = HashSet::new();
    for table in likely {
        let repeated = table.names.intersection(&names).count();
        let belongs = taken.first().is_none_or(|first| {
            first.folders().eq(table.file.folders())
                && file_kinds::is_translation(first) == file_kinds::is_translation(table.file)
                && table.likeness > 0
                && repeated * 10 < table.names.len() * 9
        });
        if belongs {
            taken.push(table.file);
            names.extend(table.names);
        }
    }
    taken.sort_by_key(|file| file.key());
    taken.into_iter().cloned().collect()
}

pub fn read(
    files: &[File],
    folder: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let mut columns = Vec::<(String, String)>::new();
    for file in files {
        let mut hints = hints.clone();
        // What the user said of a heading is about the tables that have it.
        if files.len() > 1
            && !hints.columns.is_empty()
            && let Some(sheet) = sheet_of(file, &hints)
        {
            hints.columns.retain(|(told, _)| {
                sheet.headings.iter().any(|heading| fold(heading) == fold(told))
            });
        }
        card_table::read(&file.read()?, Some(folder), into, &hints, notes)?;
        notes.columns.retain(|column| columns.iter().all(|known| known.0 != column.0));
        columns.append(&mut notes.columns);
    }
    notes.columns = columns;
    sets::split_lists(into, notes);

    let is_beside =
        |file: &&File| file.ends_with(&ENDINGS) && files.iter().all(|read| read.name != file.name);
    for file in folder.files().filter(is_beside).filter(|file| !file_kinds::is_translation(file)) {
        let sheet_about = |words: &[&str]| {
            words
                .iter()
                .any(|word| file.stem().contains(word))
                .then(|| sheet_of(file, hints))
                .flatten()
        };
        if let Some(sheet) = sheet_about(&["set", "expansion", "pack"]) {
            let used: BTreeSet<_> = into.cards.iter().map(|card| card.set.clone()).collect();
            for (code, name) in names_of(&sheet, |code| !code.is_empty() && used.contains(code)) {
                into.name_set(code, name);
            }
        } else if let Some(sheet) = sheet_about(&["icon", "symbol"]) {
            for (mark, name) in
                names_of(&sheet, |mark| mark.starts_with(['{', '[']) && mark.ends_with(['}', ']']))
            {
                into.game.name_symbol(mark, name);
            }
        }
    }
    Ok(())
}

/// What the values of the column that has most of those `wanted` are called in the column of names.
fn names_of(sheet: &Sheet, wanted: impl Fn(&str) -> bool) -> Vec<(&str, &str)> {
    let names = sheet.headings.iter().position(|heading| heading_key(heading).ends_with("name"));
    let found =
        |column: usize| sheet.lines.iter().filter(|line| wanted(line.cell(Some(column)))).count();
    let codes = (0..sheet.headings.len())
        .filter(|&column| Some(column) != names)
        .max_by_key(|&column| found(column));
    let pairs = sheet.lines.iter().map(|line| (line.cell(codes), line.cell(names)));
    pairs.filter(|(code, name)| wanted(code) && !name.is_empty()).collect()
}
