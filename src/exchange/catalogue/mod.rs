//! A game's cards, from a pack, another program's files, or any table.

mod card_table;
mod cockatrice;
mod find;
mod infer;
mod json;
mod lackey;
mod octgn;
pub mod pack;
mod pictures;
mod preset;
mod recipe;
mod set_up;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use card_table::{read_cards, write_cards};
use find::SourceKind;
pub use preset::Preset;

use super::{File, Folder, FolderUse, Hints, Notes, Source};
use crate::model::{
    Card, Error, ErrorKind, Face, Game, Problem, Result, Section, Text, capitalised, error, limits,
    msg,
};

#[derive(Debug)]
pub struct Imported {
    pub game: Game,
    pub cards: Vec<Card>,
    /// The position of a card, and a picture of it.
    pub scans: Vec<(usize, Face, File)>,
    /// The back that all its cards share.
    pub back: Option<File>,
    /// Each with its booster's name.
    pub booster_pictures: Vec<(String, File)>,
    pub decks: Vec<Source>,
    /// Deck files that lie beside another program's cards, and are imported only on request.
    pub loose_decks: Vec<File>,
    /// The game was declared in a `game.toml`, rather than inferred from its cards.
    pub is_pack: bool,
    /// Its source tells numbers from text.
    has_typed_numbers: bool,
    /// The pictures that cards name other than by their ids, by the cards' positions.
    named_pictures: BTreeMap<usize, String>,
    /// It takes no more cards than this, and is then refused.
    most_cards: usize,
    /// The line of each card.
    lines: Vec<usize>,
    /// Each file, with the position of its first card.
    files: Vec<(usize, String)>,
}

impl Imported {
    fn new(game: Game) -> Self {
        Self {
            game,
            cards: Vec::new(),
            scans: Vec::new(),
            booster_pictures: Vec::new(),
            back: None,
            decks: Vec::new(),
            loose_decks: Vec::new(),
            is_pack: false,
            has_typed_numbers: false,
            named_pictures: BTreeMap::new(),
            most_cards: limits::ROWS,
            lines: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Recognises a file, folder or archive by what is in it. `known` is the game as it stands, for
    /// an update.
    pub fn read(
        path: &Path,
        known: Option<&Game>,
        hints: &Hints,
        notes: &mut Notes,
    ) -> Result<Self> {
        let root = root_of(path)?;
        let stem = if root.is_dir() { root.file_name() } else { root.file_stem() };
        let stem = stem.unwrap_or_default().to_string_lossy();
        let mut imported = Self::new(Game::blank("", &presentable(&stem)));
        if let Some(known) = known {
            imported.game.fields.clone_from(&known.fields);
        }
        let read = match Folder::open(&root, notes)? {
            Some(folder) => imported.read_folder(
                &octgn::with_installed_pictures(folder, &root),
                &stem,
                hints,
                notes,
            ),
            None => imported.read_file(path, hints, notes),
        };
        let in_download = |error: Error| error.in_file(&path.display().to_string());
        read.and_then(|()| imported.require_room()).map_err(in_download)?;
        if !imported.is_pack {
            if imported.cards.is_empty() {
                // What is wrong with a file says more than that it gave nothing.
                let why = notes.problems.last().map(|problem| Text::from(problem.to_string()));
                return Err(in_download(error!(
                    "import.no-cards-because",
                    why = why.unwrap_or_else(|| "".into())
                )));
            }
            infer::complete(&mut imported, known, notes);
        }
        Ok(imported)
    }

    fn read_file(&mut self, path: &Path, hints: &Hints, notes: &mut Notes) -> Result<()> {
        let source = Source::read(path)?;
        if source.is_xml() {
            self.most_cards = limits::DOWNLOAD_CARDS;
            cockatrice::read(&source, self, hints, notes)
        } else if source.is_json() {
            json::read_file(&source, self, hints, notes)?;
            // A lone file may lie among anything, so pictures are looked for only if it names some.
            if !self.named_pictures.is_empty() {
                pictures::find(&Folder::around(path), self, notes);
            }
            Ok(())
        } else {
            card_table::read(&source, None, self, hints, notes)
        }
    }

    /// `title` is the name of the folder or archive itself.
    fn read_folder(
        &mut self,
        download: &Folder,
        title: &str,
        hints: &Hints,
        notes: &mut Notes,
    ) -> Result<()> {
        if download.holds() == FolderUse::Pictures {
            return Err(error!("import.only-pictures").of_kind(ErrorKind::OnlyPictures));
        }
        let found = find::game(download, hints, notes)?;
        let folder = &found.folder;
        let title = found.title.as_deref().unwrap_or(title);
        self.game.name.en = presentable(title);
        self.loose_decks = loose_decks(folder);
        // The part that the user chose has been found, and is not also a worksheet.
        let hints =
            &Hints { part: hints.part.clone().filter(|_| notes.parts.is_empty()), ..hints.clone() };
        if !matches!(found.kind, SourceKind::Table(_)) {
            self.most_cards = limits::DOWNLOAD_CARDS;
        }
        match found.kind {
            SourceKind::Pack => {
                return pack::read_folder(folder, hints, notes).map(|pack| *self = pack);
            }
            SourceKind::Octgn => octgn::read(folder, self, hints, notes)?,
            SourceKind::Lackey => lackey::read(folder, title, self, hints, notes)?,
            SourceKind::Json => json::read_folder(folder, self, hints, notes)?,
            SourceKind::Cockatrice(files) => {
                for file in files {
                    cockatrice::read(&file.read()?, self, hints, notes)?;
                    self.require_room()?;
                }
            }
            SourceKind::Table(file) => {
                card_table::read(&file.read()?, Some(folder), self, hints, notes)?;
            }
        }
        self.require_room()?;
        pictures::find(folder, self, notes);
        for nested in folder.files().filter(|file| file.is_archive()) {
            notes.problems.push(Problem::new(&nested.name, None, msg!("import.nested-archive")));
        }
        Ok(())
    }

    fn require_room(&self) -> Result<()> {
        if self.cards.len() > self.most_cards {
            return Err(error!("import.too-many-cards", limit = self.most_cards));
        }
        Ok(())
    }

    fn add_card(&mut self, file: &str, line: usize, card: Card) {
        if self.cards.len() > self.most_cards {
            return;
        }
        if self.files.last().is_none_or(|(_, last)| last != file) {
            self.files.push((self.cards.len(), file.into()));
        }
        self.lines.push(line);
        self.cards.push(card);
    }

    /// A problem with the card at this position, placed where that card was read.
    fn problem(&self, at: usize, message: Text) -> Problem {
        let file = &self.files[self.files.partition_point(|&(first, _)| first <= at) - 1];
        Problem::new(&file.1, self.lines[at], message)
    }

    /// The id of the field that a heading names, which is added to the game if it is new.
    fn field(&mut self, heading: &str) -> Option<String> {
        self.game.field_for(heading).map(|field| field.id.clone())
    }

    /// Gives the game these sections, if there are any. Of two with one id, the first stays.
    fn set_sections(&mut self, named: impl IntoIterator<Item = Section>) {
        let mut sections = Vec::<Section>::new();
        for section in named {
            if sections.iter().all(|known| known.id != section.id) {
                sections.push(section);
            }
        }
        if !sections.is_empty() {
            self.game.sections = sections;
        }
    }
}

/// Whether choosing this file means the folder that it is in.
pub fn is_index(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let mut indexes = find::INDEXES.iter().map(|(index, _)| index).chain(&lackey::LISTS);
    path.is_file() && indexes.any(|index| name.eq_ignore_ascii_case(index))
}

fn root_of(path: &Path) -> Result<PathBuf> {
    // Standard input has no folder, and a path that ends in `..` has no name until it is resolved.
    let resolved = if path.is_dir() { path.canonicalize() } else { Ok(path.to_owned()) };
    let resolved = resolved.map_err(|cause| Error::io(path, &cause))?;
    if is_index(path) {
        return root_of(&Path::new(".").join(path).with_file_name(""));
    }
    Ok(resolved)
}

/// Files in a deck's own formats wherever they lie, and lists in a folder of decks.
fn loose_decks(folder: &Folder) -> Vec<File> {
    let is_deck = |file: &&File| {
        let is_among_decks = file.folders().any(|name| name.ends_with("decks"));
        file.ends_with(&[".dek", ".o8d", ".cod"])
            || is_among_decks && file.ends_with(&[".txt", ".dec", ".ydk"]) && !file.is_read_me()
    };
    folder.files().filter(is_deck).cloned().collect()
}

/// `ash-wolves-master` becomes "Ash Wolves". A name with capitals is taken to be spelt as meant.
fn presentable(file_name: &str) -> String {
    let name = download_name(file_name);
    if name.contains(char::is_uppercase) {
        return name.into();
    }
    name.split(['-', '_', ' ']).map(capitalised).collect::<Vec<_>>().join(" ")
}

/// A download's name without what the site that it came from added.
pub fn download_name(stem: &str) -> &str {
    ["-master", "-main", ".cgs"].iter().find_map(|ending| stem.strip_suffix(ending)).unwrap_or(stem)
}

/// The packs, presets and tables that ship inside the program.
static DATA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/data");
