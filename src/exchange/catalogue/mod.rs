//! A game's cards, from a pack, another program's folder, or any table.

mod card_table;
mod cockatrice;
mod infer;
mod lackey;
mod octgn;
pub mod pack;
mod preset;

use std::path::{Path, PathBuf};

pub use card_table::{read_cards, write_cards};
#[cfg(feature = "probes")]
pub use lackey::mend as lackey_lines;
pub use preset::Preset;

use super::files::Folder;
use super::{Hints, Notes, Source};
use crate::model::{Card, Error, Face, Game, Result, error};

/// How far below a game's folder its files may lie.
const DEPTH: usize = 4;

#[derive(Debug)]
pub struct Imported {
    pub game: Game,
    pub cards: Vec<Card>,
    /// The position of a card, and a picture of it.
    pub scans: Vec<(usize, Face, PathBuf)>,
    pub decks: Vec<Source>,
    /// Deck files that lie beside another program's cards, and are imported only on request.
    pub loose_decks: Vec<PathBuf>,
    /// The game was declared in a `game.toml`, rather than inferred from its cards.
    pub is_pack: bool,
}

impl Imported {
    fn new(game: Game) -> Self {
        Self {
            game,
            cards: Vec::new(),
            scans: Vec::new(),
            decks: Vec::new(),
            loose_decks: Vec::new(),
            is_pack: false,
        }
    }

    /// Recognises a file or folder by what is in it. `known` is the game as it stands, for an update.
    pub fn read(
        path: &Path,
        known: Option<&Game>,
        hints: &Hints,
        notes: &mut Notes,
    ) -> Result<Self> {
        let is_index = path.file_name().is_some_and(|name| {
            ["game.toml", "plugininfo.txt", "definition.xml"]
                .iter()
                .any(|index| name.eq_ignore_ascii_case(index))
        });
        let absolute = std::path::absolute(path).map_err(|cause| Error::io(path, &cause))?;
        let root =
            if is_index && path.is_file() { absolute.parent().unwrap_or(path) } else { path };
        let name = std::path::absolute(root)
            .ok()
            .and_then(|root| Some(root.file_stem()?.to_string_lossy().into_owned()))
            .unwrap_or_default();
        let mut imported = Self::new(Game::blank("", &presentable(&name)));
        if let Some(known) = known {
            imported.game.fields.clone_from(&known.fields);
        }
        if root.is_dir() {
            imported
                .read_folder(&Folder::list(root, DEPTH), hints, notes)
                .map_err(|error| error.in_file(&path.display().to_string()))?;
        } else {
            let source = Source::read(path)?;
            if is_xml(&source) {
                cockatrice::read(&source, &mut imported, hints, notes)?;
            } else {
                card_table::read(&source, &mut imported, hints, notes)?;
            }
        }
        if !imported.is_pack {
            if imported.cards.is_empty() {
                return Err(error!("import.no-cards").in_file(&path.display().to_string()));
            }
            infer::complete(&mut imported, known);
        }
        Ok(imported)
    }

    fn read_folder(&mut self, folder: &Folder, hints: &Hints, notes: &mut Notes) -> Result<()> {
        if folder.file("game.toml").is_some() {
            return pack::read_folder(folder, hints, notes).map(|pack| *self = pack);
        }
        let is_deck = |path: &str| {
            let is_list = path.starts_with("decks/") && path.ends_with(".txt");
            is_list || [".dek", ".o8d", ".cod"].iter().any(|ending| path.ends_with(ending))
        };
        self.loose_decks = folder.matching(is_deck).into_iter().map(Path::to_owned).collect();
        if folder.file("definition.xml").is_some()
            || !folder.matching(|path| path.ends_with("/set.xml")).is_empty()
        {
            return octgn::read(folder, self, hints, notes);
        } else if lackey::is_plugin(folder) {
            return lackey::read(folder, self, hints, notes);
        }
        let mut found = false;
        for path in folder.matching(|path| path.ends_with(".xml")) {
            let source = Source::read(path)?;
            if cockatrice::is_database(&source) {
                found = true;
                cockatrice::read(&source, self, hints, notes)?;
            }
        }
        if found { Ok(()) } else { Err(error!("import.unknown-folder")) }
    }

    /// The id of the field that a heading names, which is added to the game if it is new.
    fn field(&mut self, heading: &str) -> Option<String> {
        self.game.field_for(heading).map(|field| field.id.clone())
    }
}

/// `ash-wolves` becomes "Ash Wolves". A name with capitals is taken to be spelt as meant.
fn presentable(file_name: &str) -> String {
    if file_name.contains(char::is_uppercase) {
        return file_name.into();
    }
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    file_name.split(['-', '_', ' ']).map(capitalised).collect::<Vec<_>>().join(" ")
}

fn is_xml(source: &Source) -> bool {
    source.bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}
