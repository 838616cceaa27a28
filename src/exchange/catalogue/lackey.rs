//! LackeyCCG plugins.

use std::path::Path;

use super::{Imported, card_table};
use crate::exchange::files::Folder;
use crate::exchange::source::unmangle;
use crate::exchange::table::{self, Line, Sheet};
use crate::exchange::{Hints, Notes, Source};
use crate::model::{Face, Label, Problem, Result, Section, msg};

const LISTS: [&str; 2] = ["listofcarddatafiles.txt", "setlist.txt"];

pub(super) fn is_plugin(folder: &Folder) -> bool {
    ["plugininfo.txt", "carddata.txt", "sets/carddata.txt"]
        .iter()
        .chain(&LISTS)
        .any(|name| folder.file(name).is_some())
}

/// The contents of each `<tag>`. Lackey's files only look like XML, so no parser would take them.
fn tagged<'a>(text: &'a str, tag: &str) -> Vec<&'a str> {
    text.split(&format!("<{tag}>"))
        .skip(1)
        .filter_map(|rest| Some(rest.split_once(&format!("</{tag}>"))?.0.trim()))
        .collect()
}

pub(super) fn read(
    folder: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let text_of = |name: &str| {
        let path = folder.file(name).or_else(|| folder.file(&format!("sets/{name}")));
        path.map_or(Ok(String::new()), |path| {
            Source::read(path)?.text(hints, None, &mut Notes::default())
        })
    };
    let info = text_of("plugininfo.txt")?;
    // Many plugins give only a lower-case id here, for which the folder's name is no worse.
    if let Some(name) =
        tagged(&info, "pluginname").first().filter(|name| name.contains(char::is_uppercase))
    {
        into.game.name = Label::new(*name);
    }
    let mut sections = Vec::<Section>::new();
    for label in tagged(&info, "deckzone").into_iter().flat_map(|zone| tagged(zone, "label")) {
        sections.extend(
            Some(Section::named(label))
                .filter(|new| sections.iter().all(|known| known.id != new.id)),
        );
    }
    if !sections.is_empty() {
        into.game.sections = sections;
    }

    let (new_list, old_list) = (text_of(LISTS[0])?, text_of(LISTS[1])?);
    let mut listed =
        [tagged(&new_list, "filetoinclude"), tagged(&old_list, "filetoinclude")].concat();
    let mut counted = old_list.lines().map(str::trim).filter(|line| !line.is_empty());
    if let (true, Some(Ok(count))) = (listed.is_empty(), counted.next().map(str::parse)) {
        listed.extend(counted.take(count));
    }
    let mut files = Vec::<&Path>::new();
    for name in &listed {
        match folder.file(&format!("sets/{name}")).or_else(|| folder.file(name)) {
            Some(path) => files.extend((!files.contains(&path)).then_some(path)),
            None => notes.problems.push(Problem::new(name, None, msg!("import.listed-missing"))),
        }
    }
    if listed.is_empty() {
        let is_data = |path: &str| {
            path.strip_prefix("sets/").is_some_and(|name| {
                name.ends_with(".txt") && !name.contains('/') && !LISTS.contains(&name)
            })
        };
        files = folder.matching(|path| is_data(path) || path == "carddata.txt");
    }
    for path in files {
        let source = Source::read(path)?;
        let lines = mend(&source, &source.text(hints, None, notes)?, notes);
        let table = Sheet::of_lines(lines, &card_table::MEANINGS[..4], hints)
            .map_err(|error| source.fail(error))?;
        card_table::add_cards(&source, table, into, hints, notes)?;
    }
    for (at, card) in into.cards.iter().enumerate() {
        for (stem, face) in card.source_id.split(',').zip([Face::Front, Face::Back]) {
            let places = [card.set.as_str(), "general"].into_iter().flat_map(|set| {
                ["", ".jpg", ".png"].map(|end| format!("sets/setimages/{set}/{}{end}", stem.trim()))
            });
            into.scans.extend(
                places
                    .into_iter()
                    .find_map(|place| folder.file(&place))
                    .map(|path| (at, face, path.to_owned())),
            );
        }
    }
    Ok(())
}

/// Splits at tabs, with no quoting, and joins records that a stray line break cut in two.
pub fn mend(source: &Source, text: &str, notes: &mut Notes) -> Vec<Line> {
    let mut records = table::records(text, b'\t', false).peekable();
    let width = records.peek().map_or(0, |headings| {
        headings
            .cells
            .iter()
            .collect::<Vec<_>>()
            .iter()
            .rposition(|cell| !cell.trim().is_empty())
            .map_or(0, |at| at + 1)
    });
    let mut lines = Vec::new();
    while let Some(Line { number, cells }) = records.next() {
        let mut cells: Vec<_> = cells.iter().map(str::to_owned).collect();
        if let Some(rest) = records.next_if(|next| {
            cells.len() < width
                && cells.len() > 1
                && next.cells.len() > 1
                && cells.len() + next.cells.len() == width + 1
        }) {
            let cut = cells.pop().unwrap_or_default();
            cells.push(format!("{cut} {}", &rest.cells[0]));
            cells.extend(rest.cells.iter().skip(1).map(str::to_owned));
            notes.problem(source, number, msg!("import.joined"));
        }
        let filled = cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1);
        if cells.len() == 1 && width > 1 && filled > 0 {
            notes.problem(
                source,
                number,
                msg!("import.no-tabs", text = cells[0].chars().take(60).collect::<String>()),
            );
            continue;
        } else if filled > width || filled > 0 && cells.len() < width {
            notes.problem(
                source,
                number,
                msg!("import.odd-width", card = &cells[0], cells = cells.len(), width = width),
            );
        }
        let tidy = |(at, cell): (usize, &String)| {
            let quoted = cell
                .strip_prefix('"')
                .and_then(|cell| cell.strip_suffix('"'))
                .filter(|inner| at > 0 && inner.contains("\"\""));
            unmangle(&quoted.map_or_else(|| cell.clone(), |inner| inner.replace("\"\"", "\"")))
        };
        lines.push(Line { number, cells: cells.iter().enumerate().map(tidy).collect() });
    }
    lines
}
