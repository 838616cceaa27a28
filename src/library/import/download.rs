//! Downloading a game into a folder, which is then imported like any other.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use url::Url;

use crate::download::{Access, Client};
use crate::exchange::catalogue::listed::{self, FileList, ListedFile, ListedKind};
use crate::exchange::catalogue::title_of_link;
use crate::exchange::{Folder, Hints, Notes, Source, file_name, is_picture, path_within};
use crate::model::{Error, OriginPlace, Problem, Progress, Result, bail, error, fold, limits};

/// The steps into which the progress of one large file is divided.
const STEPS: u64 = 1_000;

/// A game's files, which are deleted when this is dropped.
#[derive(Debug)]
pub struct GameDownload {
    pub place: OriginPlace,
    /// The file or folder to import.
    pub path: PathBuf,
    /// All that were asked for something.
    pub hosts: Vec<String>,
    /// The files that the game can do without, and that did not come.
    pub(super) problems: Vec<Problem>,
    /// Where the first file was found, after any redirects.
    found_at: Url,
    within: Option<String>,
    _folder: TempDir,
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(path, bytes))
        .map_err(|cause| Error::io(path, &cause))
}

fn last_part(link: &Url) -> String {
    let name = link.path_segments().and_then(Iterator::last).unwrap_or_default();
    percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned()
}

/// Saves a file that may be too large for memory. Gives its path, and where it was found.
fn save_first_file(
    client: &Client,
    link: &Url,
    folder: &Path,
    progress: &Progress,
) -> Result<(PathBuf, Url)> {
    let name = last_part(link);
    let is_text = [".txt", ".json", ".xml", ".csv", ".tsv", ".toml"]
        .iter()
        .any(|ending| fold(&name).ends_with(ending));
    let limit = if is_text { limits::ARCHIVED_DATA_BYTES } else { limits::DOWNLOAD_BYTES };
    let path = folder.join(path_within(&name).unwrap_or_else(|| "download".into()));
    write(&path, b"")?;
    let mut file = std::fs::File::create(&path).map_err(|cause| Error::io(&path, &cause))?;
    let arrived = |share: f64| {
        progress.begin(STEPS);
        progress.advance((share * STEPS as f64) as u64).ok();
    };
    let found_at = client
        .copy(link, limit, &mut file, arrived)
        .map_err(|error| error.in_file(link.as_str()))?;
    Ok((path, found_at))
}

/// The file's contents, unless it is an archive.
fn read_unless_archive(path: &Path, link: &Url) -> Result<Option<Source>> {
    let in_link = |error: Error| error.placed_in(link.as_str());
    if Folder::open(path, &mut Notes::default()).map_err(in_link)?.is_some() {
        return Ok(None);
    }
    let source = Source::read(path).map_err(in_link)?;
    listed::require_no_web_page(&source).map_err(in_link)?;
    Ok(Some(source))
}

impl GameDownload {
    /// Only a host that the user typed, or that `access` allows, may be on a private network.
    pub fn fetch(place: OriginPlace, access: &Access, progress: &Progress) -> Result<Self> {
        let link =
            place.link().ok_or_else(|| error!("download.not-a-link", text = place.as_str()))?;
        let client = Client::new(&access.clone().allowing(place.typed_host()), progress);
        let temporary =
            tempfile::tempdir().map_err(|cause| Error::io(&std::env::temp_dir(), &cause))?;
        let (mut link, within) = listed::direct_link(link);
        let folder = temporary.path().join(file_name(&title_of_link(&link)));

        let (mut path, mut found_at) = save_first_file(&client, &link, &folder, progress)?;
        let mut source = read_unless_archive(&path, &link)?;
        if let Some(start) =
            source.as_ref().and_then(|source| listed::real_start(source, &found_at))
        {
            link = listed::direct_link(&start).0;
            (path, found_at) = save_first_file(&client, &link, &folder, progress)?;
            source = read_unless_archive(&path, &link)?;
        }
        let mut problems = Vec::new();
        if let Some(source) = source
            && let Some(list) = FileList::of(&source)
        {
            std::fs::rename(&path, folder.join(list.own_name()))
                .map_err(|cause| Error::io(&path, &cause))?;
            let downloader =
                ListDownloader { client: &client, list: &list, folder: &folder, bytes: 0 };
            problems = downloader.run(list.files(&found_at), progress)?;
            path = folder;
        }
        Ok(Self {
            hosts: client.hosts(),
            place,
            path,
            problems,
            found_at,
            within,
            _folder: temporary,
        })
    }

    /// With what the link says about reading its files.
    pub(super) fn hints(&self, told: &Hints) -> Hints {
        let is_archive =
            self.path.is_file() && crate::exchange::FolderUse::at(&self.path).is_some();
        Hints {
            downloaded_from: (!is_archive).then(|| self.found_at.clone()),
            within: self.within.clone(),
            ..told.clone()
        }
    }

    /// Names the link, in place of the temporary file that nobody knows of.
    pub(super) fn placed(&self, error: Error) -> Error {
        let file = self.placed_problem(error.clone().into()).file;
        error.placed_in(&file)
    }

    pub(super) fn placed_problem(&self, problem: Problem) -> Problem {
        let is_whole = Path::new(&problem.file) == self.path;
        if is_whole { Problem { file: self.place.as_str().into(), ..problem } } else { problem }
    }
}

/// Gets the files that a list names.
struct ListDownloader<'a> {
    client: &'a Client<'a>,
    list: &'a FileList,
    folder: &'a Path,
    /// Written so far.
    bytes: u64,
}

impl ListDownloader<'_> {
    /// Gives the problems with files that the game can do without.
    fn run(mut self, files: Vec<ListedFile>, progress: &Progress) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let mut seen = BTreeSet::from([fold(self.list.own_name())]);
        let mut waiting = VecDeque::new();
        let mut new = files;
        progress.begin(0);
        loop {
            new.retain(|file| seen.insert(fold(&file.path)));
            if seen.len() > limits::DOWNLOAD_FILES {
                bail!("import.too-many-entries", limit = limits::DOWNLOAD_FILES);
            }
            progress.expect(new.len() as u64);
            waiting.extend(new.drain(..));
            let Some(file) = waiting.pop_front() else { return Ok(problems) };
            if path_within(&file.path).is_none() {
                problems.push(Problem::new(
                    &file.path,
                    None,
                    crate::model::msg!("import.leads-outside"),
                ));
            } else {
                match self.save(&file) {
                    Ok(further) => new = further,
                    Err(error) if file.is_needed => return Err(error.placed_in(file.link.as_str())),
                    Err(error) => problems.push(error.placed_in(&file.path).into()),
                }
            }
            progress.advance(1)?;
        }
    }

    /// Gives the files that it names in turn.
    fn save(&mut self, file: &ListedFile) -> Result<Vec<ListedFile>> {
        let limit = if is_picture(Path::new(&file.path)) {
            limits::IMAGE_BYTES
        } else {
            limits::JSON_BYTES
        };
        let source = Source { name: file.path.clone(), bytes: self.client.get(&file.link, limit)? };
        listed::require_no_web_page(&source).map_err(|_| error!("download.page-not-file"))?;
        match file.kind {
            ListedKind::Plain => self.write(&file.path, &source.bytes)?,
            ListedKind::Archive => self.unpack(&file.path, &source.bytes)?,
            ListedKind::List => {
                self.write(&file.path, &source.bytes)?;
                return Ok(self.list.further(file, &source));
            }
        }
        Ok(Vec::new())
    }

    fn write(&mut self, listed_path: &str, bytes: &[u8]) -> Result<()> {
        self.bytes += bytes.len() as u64;
        if self.bytes > limits::ARCHIVED_DATA_BYTES {
            bail!("import.too-much-data", limit = limits::ARCHIVED_DATA_BYTES >> 20);
        }
        let path = path_within(listed_path).ok_or_else(|| error!("import.leads-outside"))?;
        write(&self.folder.join(path), bytes)
    }

    /// Takes the largest JSON file in an archive for the file that was listed.
    fn unpack(&mut self, listed_path: &str, archive: &[u8]) -> Result<()> {
        let path = self.folder.with_extension("packed");
        write(&path, archive)?;
        let files = Folder::open(&path, &mut Notes::default())?.unwrap_or_default();
        let json = files.files().filter(|file| fold(&file.name).ends_with(".json"));
        let largest =
            json.max_by_key(|file| file.size()).ok_or_else(|| error!("import.unknown-folder"))?;
        self.write(listed_path, &largest.read()?.bytes)
    }
}
