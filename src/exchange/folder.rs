//! What the user downloaded: a folder or an archive. Its files are all that a game's lists may name.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use walkdir::WalkDir;

use super::archive::{Archive, is_zip};
use super::picture::{checked_picture, is_picture};
use super::{Notes, Source, cut_sheet};
use crate::model::{Error, Problem, Result, SheetCell, bail, fold, limits, msg};

/// What the names of files outside a game's own folder start with.
const OUTSIDE: &str = "../";

#[derive(Debug, Clone)]
pub struct File {
    /// Its path within the folder, with `/` between the parts.
    pub name: String,
    /// The same, folded.
    key: String,
    place: FolderSource,
}

#[derive(Debug, Clone)]
enum FolderSource {
    Disk(PathBuf),
    Archived {
        archive: Arc<Archive>,
        index: usize,
        size: u64,
    },
    /// The face at this position among those that are cut from a sheet.
    Cut(Arc<FaceSheet>, usize),
}

/// A picture of many cards. It takes long to decode, so all its faces are cut at once.
#[derive(Debug)]
struct FaceSheet {
    file: File,
    cells: Vec<SheetCell>,
    faces: OnceLock<Result<Vec<Result<Vec<u8>>>>>,
}

impl FaceSheet {
    fn face(&self, at: usize) -> Result<Vec<u8>> {
        let cut = || cut_sheet(&self.file.read_picture()?, self.cells.iter().copied());
        self.faces.get_or_init(cut).as_ref().map_err(Error::clone)?[at].clone()
    }
}

impl File {
    fn new(name: String, place: FolderSource) -> Self {
        Self { key: fold(&name), name, place }
    }

    pub(super) fn key(&self) -> &str {
        &self.key
    }

    /// The folded name, without its folders.
    pub(super) fn base(&self) -> &str {
        self.key.rsplit('/').next().unwrap_or_default()
    }

    /// The folded name, without its folders or its ending.
    pub fn stem(&self) -> &str {
        self.base().rsplit_once('.').map_or(self.base(), |(stem, _)| stem)
    }

    /// The folded names of the folders that it lies in, the nearest first.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.key.rsplit('/').skip(1)
    }

    pub(super) fn is_outside(&self) -> bool {
        self.key.starts_with(OUTSIDE)
    }

    pub(super) fn ends_with(&self, endings: &[&str]) -> bool {
        endings.iter().any(|ending| self.key.ends_with(ending))
    }

    /// Whether it could describe cards or decks.
    fn is_data(&self) -> bool {
        let endings = [
            ".xml", ".txt", ".json", ".toml", ".csv", ".tsv", ".xlsx", ".dek", ".o8d", ".cod",
            ".dec", ".ydk", ".deck", ".yaml", ".yml", ".sqlite", ".cdb",
        ];
        let key = self.key.trim_end_matches(char::is_numeric);
        endings.iter().any(|ending| key.ends_with(ending)) && !self.is_read_me()
    }

    pub(super) fn is_read_me(&self) -> bool {
        ["readme", "read me", "license", "licence", "credits"]
            .iter()
            .any(|name| self.stem().starts_with(name))
    }

    pub(super) fn is_archive(&self) -> bool {
        self.ends_with(&[".zip", ".o8g", ".o8c", ".nupkg", ".rar", ".7z"])
    }

    pub fn is_picture(&self) -> bool {
        is_picture(Path::new(&self.key))
    }

    /// OCTGN draws stand-ins for the pictures that it lacks, and keeps them and their art beside the real ones.
    pub fn is_stand_in(&self) -> bool {
        ["proxies", "crops"].into_iter().any(|kind| self.folders().take(2).eq([kind, "cards"]))
    }

    /// In bytes; 0 if that is not known.
    pub fn size(&self) -> u64 {
        match &self.place {
            FolderSource::Disk(path) => path.metadata().map_or(0, |file| file.len()),
            FolderSource::Archived { size, .. } => *size,
            FolderSource::Cut(..) => 0,
        }
    }

    /// These cells of this picture, each as a picture of its own.
    pub(super) fn cut_into(&self, cells: Vec<SheetCell>) -> Vec<Self> {
        let count = cells.len();
        let sheet = Arc::new(FaceSheet { file: self.clone(), cells, faces: OnceLock::new() });
        (0..count)
            .map(|at| Self::new(self.name.clone(), FolderSource::Cut(sheet.clone(), at)))
            .collect()
    }

    pub fn read(&self) -> Result<Source> {
        self.read_at_most(limits::FILE_BYTES)
    }

    pub(super) fn read_at_most(&self, limit: u64) -> Result<Source> {
        let bytes = match &self.place {
            FolderSource::Disk(path) => {
                Source::read_at_most(path, limit).map(|source| source.bytes)
            }
            FolderSource::Archived { archive, index, .. } => archive.read(*index, limit),
            FolderSource::Cut(sheet, at) => sheet.face(*at),
        };
        let bytes = bytes.map_err(|error| error.placed_in(&self.name))?;
        Ok(Source { name: self.name.clone(), bytes })
    }

    pub fn read_picture(&self) -> Result<Vec<u8>> {
        checked_picture(&self.read_at_most(limits::IMAGE_BYTES)?)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Folder {
    /// In the order of their keys.
    files: Vec<File>,
}

fn is_clutter(name: &str) -> bool {
    // An office program keeps a `~$` file beside each that it has open.
    name.starts_with('.')
        || name.starts_with("~$")
        || ["__MACOSX", "node_modules", "Thumbs.db"].contains(&name)
}

/// The files down to `depth` levels. Links are not followed, so none lies outside the folder.
fn walk(root: &Path, depth: usize) -> impl Iterator<Item = File> {
    let entries = WalkDir::new(root).min_depth(1).max_depth(depth).into_iter();
    let entries = entries.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(move |entry| {
        let name = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy();
        File::new(name.replace('\\', "/"), FolderSource::Disk(entry.path().into()))
    })
}

/// What a folder or an archive is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FolderUse {
    /// Pictures, and nothing that could describe cards.
    Pictures,
    Game,
}

impl FolderUse {
    fn of(files: impl Iterator<Item: Borrow<File>>) -> Self {
        let mut holds = Self::Game;
        for file in files {
            if file.borrow().is_data() {
                return Self::Game;
            } else if file.borrow().is_picture() {
                holds = Self::Pictures;
            }
        }
        holds
    }

    /// Looks no further than it must. `None` for a file that is no archive.
    pub fn at(path: &Path) -> Option<Self> {
        if path.is_dir() {
            return Some(Self::of(walk(path, usize::MAX).take(limits::FOLDER_FILES)));
        }
        let archive = Folder::open(path, &mut Notes::default()).transpose()?;
        Some(archive.map_or(Self::Game, |folder| folder.holds()))
    }
}

impl Folder {
    fn of(mut files: Vec<File>) -> Self {
        files.sort_by(|a, b| a.key.cmp(&b.key));
        Self { files }
    }

    /// The files of a folder or an archive; `None` for any other file, such as a workbook.
    pub fn open(path: &Path, notes: &mut Notes) -> Result<Option<Self>> {
        let opened = if path.is_dir() {
            Self::list(path, usize::MAX).map(Some)
        } else if is_zip(path) {
            let is_workbook = |folder: &Self| folder.file("xl/workbook.xml").is_some();
            Self::unzip(path, notes)
                .map(|folder| Some(folder).filter(|folder| !is_workbook(folder)))
        } else {
            Ok(None)
        };
        opened.map_err(|error| error.in_file(&path.display().to_string()))
    }

    pub(super) fn list(root: &Path, depth: usize) -> Result<Self> {
        root.read_dir().map_err(|cause| Error::io(root, &cause))?;
        let files: Vec<_> = walk(root, depth).take(limits::FOLDER_FILES + 1).collect();
        if files.len() > limits::FOLDER_FILES {
            bail!("import.too-many-entries", limit = limits::FOLDER_FILES);
        }
        Ok(Self::of(files))
    }

    /// The files near a lone file, among which its pictures may be.
    pub(super) fn around(file: &Path) -> Self {
        Self::list(&Path::new(".").join(file).with_file_name(""), 3).unwrap_or_default()
    }

    fn unzip(path: &Path, notes: &mut Notes) -> Result<Self> {
        let (archive, entries) = Archive::open(path)?;
        let archive = Arc::new(archive);
        let mut files = Vec::new();
        let mut data = 0;
        for entry in entries {
            if entry.leads_outside {
                notes.problems.push(Problem::new(&entry.name, None, msg!("import.leads-outside")));
            } else if !entry.name.split('/').any(is_clutter) {
                let file = File::new(
                    entry.name,
                    FolderSource::Archived {
                        archive: archive.clone(),
                        index: entry.index,
                        size: entry.size,
                    },
                );
                data += if file.is_data() { entry.size } else { 0 };
                files.push(file);
            }
        }
        if data > limits::ARCHIVED_DATA_BYTES {
            bail!("import.too-much-data", limit = limits::ARCHIVED_DATA_BYTES >> 20);
        }
        Ok(Self::of(files))
    }

    /// The files as seen from a subfolder, given as a folded path that ends in `/`. Those outside it
    /// stay, since a repository may keep decks or pictures beside the game.
    pub(super) fn seen_from(&self, root: &str, keep: impl Fn(&File) -> bool) -> Self {
        let depth = root.matches('/').count();
        let moved = |file: &File| {
            let inside =
                file.name.splitn(depth + 1, '/').last().filter(|_| file.key.starts_with(root));
            let name = inside.map_or_else(|| format!("{OUTSIDE}{}", file.name), str::to_owned);
            File::new(name, file.place.clone())
        };
        Self::of(self.files.iter().filter(|file| keep(file)).map(moved).collect())
    }

    /// Takes in the files of another folder, as lying outside this one under `name`.
    pub(super) fn with(mut self, name: &str, other: Self) -> Self {
        let moved = |file: File| File::new(format!("{OUTSIDE}{name}/{}", file.name), file.place);
        self.files.extend(other.files.into_iter().map(moved));
        Self::of(self.files)
    }

    /// Just the files that pass a test.
    pub(super) fn filtered(&self, keep: impl Fn(&File) -> bool) -> Self {
        Self { files: self.files().filter(|file| keep(file)).cloned().collect() }
    }

    /// With these files under other names.
    pub(super) fn renamed(&self, names: &BTreeMap<&str, &str>) -> Self {
        let renamed = |file: &File| match names.get(file.name.as_str()) {
            Some(&name) => File::new(name.into(), file.place.clone()),
            None => file.clone(),
        };
        Self::of(self.files().map(renamed).collect())
    }

    pub fn files(&self) -> impl Iterator<Item = &File> + Clone {
        self.files.iter()
    }

    /// The file at this relative path, in any letter case.
    pub(super) fn file(&self, relative: &str) -> Option<&File> {
        let key = fold(&relative.replace('\\', "/"));
        let at = self.files.binary_search_by(|file| file.key.cmp(&key)).ok()?;
        Some(&self.files[at])
    }

    /// The file at this path or, failing that, the nearest that has its name.
    pub(super) fn find(&self, relative: &str) -> Option<&File> {
        self.file(relative).or_else(|| {
            let base = fold(relative.rsplit(['/', '\\']).next()?);
            let named = self.files().filter(|file| file.base() == base);
            named.min_by_key(|file| (file.is_outside(), file.folders().count()))
        })
    }

    pub(super) fn holds(&self) -> FolderUse {
        FolderUse::of(self.files())
    }
}
