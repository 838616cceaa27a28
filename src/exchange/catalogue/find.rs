//! Finding the game in a download, at whatever depth it lies.

use std::cmp::Reverse;

use super::{cockatrice, file_kinds, gccg, json, lackey, tables, tabletop};
use crate::exchange::{File, Folder, Hints, Notes, Source, xml};
use crate::model::{ErrorKind, Result, Text, error, fold, limits};

/// The files by which games announce themselves.
pub const INDEXES: [(&str, SourceKind); 4] = [
    ("game.toml", SourceKind::Pack),
    ("definition.xml", SourceKind::Octgn),
    ("plugininfo.txt", SourceKind::Lackey),
    ("cgs.json", SourceKind::Json),
];

#[derive(Debug, Clone)]
pub enum SourceKind {
    Pack,
    Octgn,
    Lackey,
    Json,
    Cockatrice(Vec<File>),
    Tables(Vec<File>),
    /// With its definition.
    Gccg(Source),
    Tabletop(File),
    Scans,
}

pub struct FoundSource {
    pub kind: SourceKind,
    /// The download as seen from the game's own folder, without any other game's files.
    pub folder: Folder,
    /// The name of that folder, if it is not the download itself.
    pub title: Option<String>,
}

struct Candidate {
    kind: SourceKind,
    /// Its folder's folded path, which is empty or ends in `/`.
    root: String,
    /// What the user chooses it by.
    name: String,
    /// Nothing shows that it holds cards.
    is_doubtful: bool,
}

impl Candidate {
    /// The game that lies `up` folders above this file.
    fn above(file: &File, up: usize, kind: SourceKind) -> Self {
        let folders = |path: &str| {
            let kept = file.folders().count() - up;
            path.split_inclusive('/').take(kept).collect::<String>()
        };
        let name = Some(folders(&file.name)).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| file.name.clone(), |name| name.trim_end_matches('/').into());
        Self { kind, root: folders(file.key()), name, is_doubtful: false }
    }

    fn whole(kind: SourceKind) -> Self {
        Self::named(".", kind)
    }

    fn named(name: &str, kind: SourceKind) -> Self {
        Self { kind, root: String::new(), name: name.into(), is_doubtful: false }
    }
}

/// The games that announce themselves by a file's name.
fn announced(download: &Folder) -> Vec<Candidate> {
    let mut found = Vec::<Candidate>::new();
    let named =
        |name| download.files().filter(move |file| file.base() == name && !file.is_outside());
    for (name, kind) in INDEXES {
        for candidate in named(name).map(|file| Candidate::above(file, 0, kind.clone())) {
            if found.iter().all(|other| other.root != candidate.root) {
                found.push(candidate);
            }
        }
    }
    // A plugin can do without its description, but these files may also be part of one found above.
    for file in lackey::LISTS.into_iter().chain(["updatelist.txt", "carddata.txt"]).flat_map(named)
    {
        if found.iter().all(|other| !file.key().starts_with(&other.root)) {
            let is_in_sets = file.folders().next() == Some("sets");
            found.push(Candidate::above(file, is_in_sets.into(), SourceKind::Lackey));
        }
    }
    let size = |root: &str| download.files().filter(|file| file.key().starts_with(root)).count();
    found.sort_by_cached_key(|game| (game.root.matches('/').count(), Reverse(size(&game.root))));
    found
}

/// The XML files whose root element has this name.
fn xml_of<'a>(download: &'a Folder, root: &str) -> impl Iterator<Item = (&'a File, Source)> {
    let read = move |file: &'a File| {
        Some((file, file.read().ok().filter(|source| xml::root_name(&source.bytes) == root)?))
    };
    download.files().filter(|file| file.ends_with(&[".xml"])).filter_map(read)
}

/// The games of other programs that have no file of a fixed name.
fn of_other_programs(download: &Folder) -> Vec<Candidate> {
    if download.files().any(|file| file.base() == "set.xml") {
        return vec![Candidate::whole(SourceKind::Octgn)];
    }
    let databases: Vec<_> =
        xml_of(download, cockatrice::ROOT).map(|(file, _)| file.clone()).collect();
    if !databases.is_empty() {
        return vec![Candidate::whole(SourceKind::Cockatrice(databases))];
    }
    xml_of(download, gccg::ROOT)
        .map(|(file, source)| Candidate::named(&file.name, SourceKind::Gccg(source)))
        .collect()
}

/// Tables, JSON and Tabletop Simulator saves that could hold cards, the likeliest first.
fn of_loose_files(download: &Folder, hints: &Hints) -> Result<Vec<Candidate>> {
    let tables: Vec<_> = download.files().filter(|file| file.ends_with(&tables::ENDINGS)).collect();
    let is_save = |file: &&File| {
        file.read_at_most(limits::JSON_BYTES).is_ok_and(|source| tabletop::is_save(&source))
    };
    let (saves, json): (Vec<_>, Vec<_>) =
        download.files().filter(|file| json::may_hold_cards(file)).partition(is_save);
    let card_tables = tables::of_cards(&tables, hints);
    if hints.part.is_none() {
        let readable = card_tables.iter().chain(saves.iter().chain(&json).copied());
        file_kinds::require_readable_format(
            download,
            readable.filter(|file| !file_kinds::names_side_list(file.stem())),
        )?;
    }

    let mut found = Vec::new();
    let names: Vec<_> = card_tables.iter().map(|file| file.name.as_str()).collect();
    if !names.is_empty() {
        found.push(Candidate::named(&names.join(" + "), SourceKind::Tables(card_tables.clone())));
    }
    found.extend(
        saves.iter().map(|&file| Candidate::named(&file.name, SourceKind::Tabletop(file.clone()))),
    );
    if !json.is_empty() {
        // Beside a table, a stray JSON file is more likely some tool's settings.
        let is_likely = json.iter().any(|file| {
            ["card", "pack", "set"].iter().any(|word| file.key().contains(word))
                && !file_kinds::is_translation(file)
        });
        found.insert(
            if is_likely { 0 } else { found.len() },
            Candidate::named("JSON", SourceKind::Json),
        );
    }
    for file in tables.into_iter().filter(|file| names != [file.name.as_str()]) {
        found.push(Candidate {
            is_doubtful: true,
            ..Candidate::named(&file.name, SourceKind::Tables(vec![file.clone()]))
        });
    }
    Ok(found)
}

fn candidates(download: &Folder, hints: &Hints) -> Result<Vec<Candidate>> {
    let mut games = announced(download);
    if games.is_empty() {
        games = of_other_programs(download);
    }
    if games.is_empty() {
        games = of_loose_files(download, hints)?;
    }
    // A program's repository may have a few pictures too.
    let pictures = download.files().filter(|file| file.is_picture()).count();
    if games.is_empty() && pictures > 0 && pictures * 2 >= download.files().count() {
        games.push(Candidate::whole(SourceKind::Scans));
    }
    Ok(games)
}

/// The game that was asked for, or else the nearest to the top.
pub fn game(download: &Folder, hints: &Hints, notes: &mut Notes) -> Result<FoundSource> {
    let within = hints.within.as_ref().map(|folder| format!("{}/", fold(folder.trim_matches('/'))));
    // A repository's archive has one folder at its top.
    let is_within = |file: &File| {
        within.as_ref().is_none_or(|folder| {
            file.key().split_once('/').is_some_and(|(_, path)| path.starts_with(folder))
        })
    };
    let games = candidates(&download.filtered(is_within), hints)?;
    let names: Vec<_> = games.iter().map(|game| game.name.clone()).collect();
    if hints.part.is_none() && games.first().is_some_and(|game| game.is_doubtful) {
        let question = error!("import.which-part", parts = Text::list(names.iter().take(20)));
        return Err(question.of_kind(ErrorKind::NeedsPart).offering(names));
    }
    let at = if games.len() > 1 { hints.wanted_part(&names)?.unwrap_or(0) } else { 0 };
    let game =
        games.get(at).ok_or_else(|| match download.files().find(|file| file.is_archive()) {
            Some(inner) => error!("import.only-archive", name = &inner.name),
            None => error!("import.unknown-folder"),
        })?;
    notes.took_part("", names, at, hints);

    let is_its_own = |file: &File| {
        let around =
            games.iter().map(|game| &game.root).filter(|root| file.key().starts_with(*root));
        around.max_by_key(|root| root.len()).is_none_or(|nearest| *nearest == game.root)
            && (is_within(file) || !game.root.is_empty())
    };
    let folders = game.name.rsplit('/').take(game.root.matches('/').count());
    let title = folders.filter_map(super::title::telling).next().map(str::to_owned);
    Ok(FoundSource {
        kind: game.kind.clone(),
        folder: download.seen_from(&game.root, is_its_own),
        title,
    })
}
