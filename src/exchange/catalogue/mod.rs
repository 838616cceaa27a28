//! A game's cards, from a pack, another program's files, or any table.

mod card_table;
mod cockatrice;
mod file_kinds;
mod find;
mod gccg;
mod infer;
mod json;
mod lackey;
mod links;
pub mod listed;
mod octgn;
pub mod pack;
mod pictures;
mod preset;
mod recipe;
mod scans;
pub mod scripts;
mod set_up;
mod sets;
mod tables;
mod tabletop;
mod title;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use card_table::{read_cards, write_cards};
use find::SourceKind;
pub use preset::Preset;
pub use title::{title_of_link, title_of_path};

use super::{File, Folder, Hints, Notes, Source};
use crate::model::{
    Card, Error, Face, Game, PictureLink, Problem, Result, Role, Section, Text, error, limits, msg,
};
use title::presentable;
use url::Url;

#[derive(Debug)]
pub struct Imported {
    pub game: Game,
    pub cards: Vec<Card>,
    /// The position of a card, and a picture of it.
    pub scans: Vec<(usize, Face, File)>,
    /// The back that all its cards share.
    pub back: Option<File>,
    /// The position of a card, and where a picture of it is on the web.
    pub links: Vec<(usize, Face, PictureLink)>,
    pub back_link: Option<PictureLink>,
    /// Where the source says that its updates are.
    pub update_link: Option<Url>,
    /// The size of the opening hand is from the source, or from what Shoebox knows of the game.
    pub knows_hand: bool,
    /// Each of its rows was a card, with all the sets that it is in.
    pub lists_each_card_once: bool,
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
            links: Vec::new(),
            back_link: None,
            update_link: None,
            knows_hand: false,
            lists_each_card_once: false,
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
        let title = title_of_path(&root);
        let mut imported = Self::new(Game::blank("", &presentable(&title)));
        if let Some(known) = known {
            imported.game.fields.clone_from(&known.fields);
        }
        let read = match Folder::open(&root, notes)? {
            Some(folder) => imported.read_folder(
                &octgn::with_installed_pictures(folder, &root),
                &title,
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
        file_kinds::require_cards_in(&source)?;
        if gccg::is_definition(&source) {
            return gccg::read(&source, &gccg::folder_around(path)?, self, hints, notes);
        } else if tabletop::is_save(&source) {
            return tabletop::read(&source, &Folder::around(path), self, hints, notes);
        } else if source.is_xml() {
            self.most_cards = limits::DOWNLOAD_CARDS;
            return cockatrice::read(&source, self, hints, notes);
        } else if source.is_json() {
            json::read_file(&source, self, hints, notes)?;
            // A lone file may lie among anything, so pictures are looked for only if it names some.
            if !self.named_pictures.is_empty() {
                pictures::find(&Folder::around(path), self, notes);
            }
            links::beside_download(self, hints);
        } else {
            card_table::read(&source, None, self, hints, notes)?;
            sets::split_lists(self, notes);
        }
        if hints.columns.is_empty() {
            file_kinds::require_no_side_list(&source, &notes.columns)?;
        }
        Ok(())
    }

    /// `title` is the name of the folder or archive itself.
    fn read_folder(
        &mut self,
        download: &Folder,
        title: &str,
        hints: &Hints,
        notes: &mut Notes,
    ) -> Result<()> {
        let found = find::game(download, hints, notes)?;
        let folder = &found.folder;
        let title = found.title.as_deref().unwrap_or(title);
        self.game.name.en = presentable(title);
        self.loose_decks = loose_decks(folder);
        // The part that the user chose has been found, and is not also a worksheet.
        let hints =
            &Hints { part: hints.part.clone().filter(|_| notes.parts.is_empty()), ..hints.clone() };
        if !matches!(found.kind, SourceKind::Tables(_)) {
            self.most_cards = limits::DOWNLOAD_CARDS;
        }
        match found.kind {
            SourceKind::Pack => {
                return pack::read_folder(folder, hints, notes).map(|pack| *self = pack);
            }
            SourceKind::Scans => return scans::read(folder, self, hints, notes),
            SourceKind::Tabletop(file) => {
                return tabletop::read(
                    &file.read_at_most(limits::JSON_BYTES)?,
                    folder,
                    self,
                    hints,
                    notes,
                );
            }
            SourceKind::Gccg(definition) => {
                return gccg::read(&definition, folder, self, hints, notes);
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
            SourceKind::Tables(files) => tables::read(&files, folder, self, hints, notes)?,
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

    /// The file and line from which the card at this position was read.
    fn place_of(&self, at: usize) -> (&str, usize) {
        let file = &self.files[self.files.partition_point(|&(first, _)| first <= at) - 1];
        (&file.1, self.lines[at])
    }

    /// A problem with the card at this position, placed where that card was read.
    fn problem(&self, at: usize, message: Text) -> Problem {
        let (file, line) = self.place_of(at);
        Problem::new(file, line, message)
    }

    /// Notes where a picture of the next card to be added is, if that is on the web.
    fn link_next_card(&mut self, face: Face, link: &str) {
        self.links.extend(PictureLink::parse(link).map(|link| (self.cards.len(), face, link)));
    }

    /// Gives a set its name, unless it has one. An empty name leaves it to go by its code.
    fn name_set(&mut self, code: &str, name: &str) {
        if self.game.sets.iter().rev().all(|set| set.code != code) {
            self.game.name_set(code, name);
        }
    }

    /// Takes a size in millimetres, unless no card could have it.
    fn set_card_size(&mut self, width: f64, height: f64) {
        if let Ok(size) = format!("{width:.1}x{height:.1}").parse() {
            self.game.card_size = size;
        }
    }

    /// Keeps a value of a card's other face. Its text joins the front's, where a search looks.
    fn add_back_value(&mut self, card: &mut Card, heading: &str, value: &str) {
        let front = self.game.field_named(heading).map(|field| field.id.clone());
        let front_value = front.as_ref().map_or("", |id| card.get(id)).to_owned();
        if value.trim().is_empty() || value.trim() == front_value {
            return;
        }
        match front.filter(|id| Role::Text.field_ids().contains(&id.as_str())) {
            Some(id) => card.set_field(&id, &format!("{front_value}\n//\n{value}")),
            None => {
                if let Some(id) = self.field(&format!("Back {}", heading.to_lowercase())) {
                    card.set_field(&id, value);
                }
            }
        }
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
        file.ends_with(&[".dek", ".o8d", ".cod", ".deck"])
            || is_among_decks && file.ends_with(&[".txt", ".dec", ".ydk"]) && !file.is_read_me()
    };
    folder.files().filter(is_deck).cloned().collect()
}

/// The packs, presets and tables that ship inside the program.
static DATA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/data");
