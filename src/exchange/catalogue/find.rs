//! Finding the game in a download, at whatever depth it lies.

use std::cmp::Reverse;

use super::{cockatrice, json, lackey};
use crate::exchange::{File, Folder, Hints, Notes};
use crate::model::{Result, error};

/// Folders whose names say nothing of the game in them.
const PLAIN_FOLDERS: [&str; 8] = ["def", "include", "o8g", "src", "plugin", "game", "data", "sets"];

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
    Table(File),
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
        Self { kind, root: folders(file.key()), name }
    }

    fn whole(kind: SourceKind) -> Self {
        Self { kind, root: String::new(), name: ".".into() }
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
    for file in lackey::LISTS.into_iter().chain(["carddata.txt"]).flat_map(named) {
        if found.iter().all(|other| !file.key().starts_with(&other.root)) {
            let is_in_sets = file.folders().next() == Some("sets");
            found.push(Candidate::above(file, is_in_sets.into(), SourceKind::Lackey));
        }
    }
    let size = |root: &str| download.files().filter(|file| file.key().starts_with(root)).count();
    found.sort_by_cached_key(|game| (game.root.matches('/').count(), Reverse(size(&game.root))));
    found
}

/// What else could be a game, by its contents.
fn unannounced(download: &Folder) -> Vec<Candidate> {
    let ending_in = |endings| download.files().filter(move |file| file.ends_with(endings));
    if download.files().any(|file| file.base() == "set.xml") {
        return vec![Candidate::whole(SourceKind::Octgn)];
    }
    let is_database =
        |file: &&File| file.read().is_ok_and(|source| cockatrice::is_database(&source));
    let databases: Vec<_> = ending_in(&[".xml"][..]).filter(is_database).cloned().collect();
    if !databases.is_empty() {
        return vec![Candidate::whole(SourceKind::Cockatrice(databases))];
    }
    let mut tables: Vec<_> = ending_in(&[".csv", ".tsv", ".xlsx"]).collect();
    tables.sort_by_key(|file| (!file.stem().contains("card"), file.folders().count()));
    let table = |file: &File| Candidate {
        name: file.name.clone(),
        ..Candidate::whole(SourceKind::Table(file.clone()))
    };
    let mut found: Vec<_> = tables.into_iter().map(table).collect();
    let mut json = download.files().filter(|file| json::may_hold_cards(file)).peekable();
    if json.peek().is_some() {
        // Beside a table, a stray JSON file is more likely some tool's settings.
        let is_likely =
            json.any(|file| ["card", "pack", "set"].iter().any(|word| file.key().contains(word)));
        found.insert(
            if is_likely { 0 } else { found.len() },
            Candidate { name: "JSON".into(), ..Candidate::whole(SourceKind::Json) },
        );
    }
    found
}

/// The game that was asked for, or else the nearest to the top.
pub fn game(download: &Folder, hints: &Hints, notes: &mut Notes) -> Result<FoundSource> {
    let mut games = announced(download);
    if games.is_empty() {
        games = unannounced(download);
    }
    let names: Vec<_> = games.iter().map(|game| game.name.clone()).collect();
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
    };
    let folders = game.name.rsplit('/').take(game.root.matches('/').count());
    let mut telling = folders.filter(|name| !PLAIN_FOLDERS.contains(&name.to_lowercase().as_str()));
    Ok(FoundSource {
        kind: game.kind.clone(),
        folder: download.seen_from(&game.root, is_its_own),
        title: telling.next().map(str::to_owned),
    })
}
