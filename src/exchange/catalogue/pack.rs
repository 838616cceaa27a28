//! Our own game packs: `game.toml`, `cards/*.csv`, `decks/*.txt`, `scripts/*.lua`, `scenes/*.txt`,
//! `back.png`, and scans beside the cards.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use include_dir::Dir;

use super::scripts::{SCENES, SCRIPTS, is_scenes, is_script, scenes_in, scripts_in};
use super::{DATA, Imported, card_table, write_cards};
use crate::exchange::{
    File, Folder, Hints, Notes, Source, deck, file_name, is_picture, without_metadata,
};
use crate::model::{
    Catalogue, Deck, Face, Game, ImageId, PictureLink, PrintingId, Result, Row, Text, bail, digest,
    error,
};

/// Lists what an export wrote, so that the next can tell those files from the user's own, and so
/// that a link to `game.toml` brings them all.
pub const MANIFEST: &str = ".exported.json";
/// Where an export puts the cards.
pub(super) const CARDS: &str = "cards/cards.csv";
const BACK: &str = "back";

/// The file's name without its ending, for the booster at this place in `game.toml`.
fn booster_picture(number: usize) -> String {
    format!("booster-{number}")
}
const TABLES: [&str; 3] = [".csv", ".tsv", ".xlsx"];

pub(super) fn embedded(folder: Option<&Dir>) -> Vec<Source> {
    let source = |file: &include_dir::File| Source {
        name: file.path().display().to_string(),
        bytes: file.contents().into(),
    };
    folder.into_iter().flat_map(Dir::files).map(source).collect()
}

/// A pack that ships inside the program.
pub struct BuiltIn(&'static Dir<'static>);

impl BuiltIn {
    pub fn all() -> impl Iterator<Item = Self> {
        DATA.dirs().filter(|pack| pack.contains(pack.path().join("game.toml"))).map(Self)
    }

    pub fn id(&self) -> String {
        self.0.path().to_string_lossy().into_owned()
    }

    fn sources(&self, folder: &str) -> Vec<Source> {
        let folder = if folder.is_empty() {
            Some(self.0)
        } else {
            self.0.get_dir(self.0.path().join(folder))
        };
        embedded(folder)
    }

    /// Changes whenever any of the pack's files does.
    pub fn version(&self) -> String {
        digest(
            &["", "cards", "decks"]
                .iter()
                .flat_map(|folder| self.sources(folder))
                .flat_map(|source| source.bytes)
                .collect::<Vec<_>>(),
        )
    }

    pub fn read(&self, notes: &mut Notes) -> Result<Imported> {
        let definition = self.sources("").pop().unwrap_or_else(|| Source::pasted(""));
        assemble(
            &definition,
            &self.sources("cards"),
            self.sources("decks"),
            None,
            &Hints::default(),
            notes,
        )
    }
}

pub(super) fn read_folder(folder: &Folder, hints: &Hints, notes: &mut Notes) -> Result<Imported> {
    let read = |test: fn(&str) -> bool| {
        let files = folder.files().filter(|file| !file.is_outside() && test(file.key()));
        files.map(File::read).collect::<Result<Vec<_>>>()
    };
    let tables =
        read(|path| !path.starts_with("decks/") && TABLES.iter().any(|end| path.ends_with(end)))?;
    let definition = read(|path| path == "game.toml")?.pop().unwrap_or_else(|| Source::pasted(""));
    let decks = read(|path| path.starts_with("decks/"))?;
    let back = folder
        .files()
        .find(|file| file.is_picture() && file.key() == file.base() && file.stem() == BACK);
    let mut pack = assemble(&definition, &tables, decks, Some(folder), hints, notes)?;
    pack.back = back.cloned();
    for (booster, number) in pack.game.boosters.iter().zip(1..) {
        let stem = booster_picture(number);
        let picture = folder
            .files()
            .find(|file| file.is_picture() && file.key() == file.base() && file.stem() == stem);
        pack.booster_pictures.extend(picture.map(|file| (booster.name.clone(), file.clone())));
    }
    pack.game.scripts = scripts_in(folder, SCRIPTS)?.into();
    pack.game.scenes = scenes_in(folder, SCENES)?.into();
    Ok(pack)
}

fn assemble(
    definition: &Source,
    tables: &[Source],
    decks: Vec<Source>,
    folder: Option<&Folder>,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Imported> {
    let game =
        read_definition(&definition.text(hints, notes)?).map_err(|error| definition.fail(error))?;
    let mut pack = Imported { decks, is_pack: true, ..Imported::new(game.clone()) };
    for table in tables {
        card_table::read(table, folder, &mut pack, hints, notes)?;
    }
    super::infer::complete_cards(&mut pack, Some(&game), notes);
    Ok(pack)
}

pub fn read_definition(text: &str) -> Result<Game> {
    let format =
        text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
    if format > Some(Game::FORMAT.into()) {
        bail!("error.newer");
    }
    let game: Game = toml::from_str(text).map_err(|cause| {
        let line = text
            .bytes()
            .take(cause.span().map_or(0, |span| span.start))
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        error!("import.bad-definition", cause = cause.message()).on_line(line)
    })?;
    game.validate().map(|()| game.upgraded())
}

/// Whether [`read_folder`] would take this file, given by its path within a pack's own folders.
pub fn is_pack_file(path: &str) -> bool {
    let path = path.to_lowercase();
    let has_picture_ending = is_picture(Path::new(&path));
    match path.split_once('/') {
        Some(("cards", name)) => {
            TABLES.iter().any(|end| name.ends_with(end)) || name.starts_with("scans/")
        }
        Some(("decks", _)) => true,
        Some(("scripts", name)) => is_script(name),
        Some(("scenes", name)) => is_scenes(name),
        Some(_) => false,
        None => has_picture_ending && path.rsplit_once('.').is_some_and(|(stem, _)| stem == BACK),
    }
}

/// One file of a pack that is being written.
pub struct PackFile {
    /// Within the pack.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl PackFile {
    fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// Gives nothing for a picture that cannot be read.
    fn picture(stem: &str, stored: &[u8]) -> Option<Self> {
        let bytes = without_metadata(stored).ok()?;
        let ending = image::guess_format(&bytes).ok()?.extensions_str().first()?;
        Some(Self::new(format!("{stem}.{ending}"), bytes))
    }
}

/// Hands a pack's files to `write` one at a time, since its pictures may not fit in memory.
/// `links` stand in for the pictures that have not been fetched. Gives the names of the cards whose
/// pictures have been lost.
pub fn write<'a>(
    cards: &'a Catalogue,
    decks: &[Deck],
    links: &BTreeMap<(PrintingId, Face), PictureLink>,
    image: impl Fn(ImageId) -> Result<Option<Vec<u8>>>,
    mut write: impl FnMut(PackFile) -> Result<()>,
) -> Result<Vec<&'a str>> {
    let mut write_picture = |stem: &str, id| -> Result<Option<String>> {
        let Some(file) = image(id)?.and_then(|stored| PackFile::picture(stem, &stored)) else {
            return Ok(None);
        };
        let path = file.path.clone();
        write(file).map(|()| Some(path))
    };
    let scans = |row: Row| [Face::Front, Face::Back].map(|face| cards.scan(row, face));
    let mut paths = BTreeMap::new();
    let mut lost = Vec::new();
    for row in cards.rows() {
        for id in scans(row).into_iter().flatten() {
            if let Entry::Vacant(entry) = paths.entry(id)
                && entry.insert(write_picture(&format!("cards/scans/{}", id.0), id)?).is_none()
            {
                lost.push(cards.name(row));
            }
        }
    }
    if let Some(back) = cards.back
        && write_picture(BACK, back)?.is_none()
    {
        lost.push(BACK);
    }

    for (booster, number) in cards.game.boosters.iter().zip(1..) {
        if let Some(&id) = cards.booster_pictures.get(&booster.name)
            && write_picture(&booster_picture(number), id)?.is_none()
        {
            lost.push(&booster.name);
        }
    }

    let path_of = |id: ImageId| paths.get(&id)?.as_deref()?.strip_prefix("cards/");
    let image = |row, face| {
        let link = || links.get(&(cards.id(row), face)).map(PictureLink::to_string);
        cards.scan(row, face).and_then(path_of).map(str::to_owned).or_else(link).unwrap_or_default()
    };
    let images = |row| [image(row, Face::Front), image(row, Face::Back)];
    let rows: Vec<_> = cards.rows().collect();
    let table =
        write_cards(cards, &rows, (!paths.is_empty() || !links.is_empty()).then_some(&images));
    write(PackFile::new(CARDS, table))?;
    for (one, number) in decks.iter().zip(1..) {
        let path = format!("decks/{number:02} {}.txt", file_name(&one.name));
        write(PackFile::new(path, deck::write_text(one, cards)))?;
    }
    let mut game = Game::clone(&cards.game);
    for (folder, files) in [(SCRIPTS, &mut game.scripts), (SCENES, &mut game.scenes)] {
        for (name, text) in std::mem::take(files).iter() {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "lua"));
            write(PackFile::new(
                format!("{folder}{}.{}", file_name(stem), file_name(ending)),
                text.clone(),
            ))?;
        }
    }
    let definition =
        toml::to_string_pretty(&game).map_err(|cause| Text::from(cause.to_string()))?;
    write(PackFile::new("game.toml", definition))?;
    Ok(lost)
}
