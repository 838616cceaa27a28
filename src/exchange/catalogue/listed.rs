//! What a link leads to: a whole game, or a list of the files that make one.

use std::path::Path;

use serde_json::Value;
use url::Url;

pub use super::file_kinds::require_no_web_page;
use super::json::cgs::{self, items, setting};
use super::lackey::updates::{self, UpdateList};
use super::{gccg, pack};
use crate::exchange::{Hints, Notes, Source, file_name, is_picture, json, xml};
use crate::model::{limits, web_link};

/// A file of a game that is published as several.
#[derive(Debug, Clone, PartialEq)]
pub struct ListedFile {
    /// Within the game's folder. It comes from the list, and so may try to lead outside.
    pub path: String,
    pub link: Url,
    /// Without it, the game would lack cards or sections.
    pub is_needed: bool,
    pub kind: ListedKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListedKind {
    Plain,
    /// It names further files, which [`FileList::further`] gives.
    List,
    /// An archive of the game's files.
    Archive,
}

/// The file that a link led to, if that is only the start of its game.
pub enum FileList {
    Lackey(String),
    Cgs(Value),
    Gccg(Vec<String>),
    Pack,
}

/// A link to a page on GitHub as one to what the page shows, with the folder that it means in a
/// repository's archive. Any other link stays as it is.
pub fn direct_link(link: &Url) -> (Url, Option<String>) {
    let is_github = matches!(link.host_str(), Some("github.com" | "www.github.com"));
    let parts: Vec<_> =
        link.path().split('/').filter(|part| is_github && !part.is_empty()).collect();
    let archive = |owner: &str, repository: &str, branch: &str| {
        format!(
            "https://codeload.github.com/{owner}/{}/zip/{branch}",
            repository.trim_end_matches(".git")
        )
    };
    let (direct, folder) = match &parts[..] {
        [owner, repository] => (archive(owner, repository, "HEAD"), &[][..]),
        [owner, repository, "tree", branch, folder @ ..] => {
            (archive(owner, repository, branch), folder)
        }
        [owner, repository, "blob" | "raw", file @ ..] => (
            format!("https://raw.githubusercontent.com/{owner}/{repository}/{}", file.join("/")),
            &[][..],
        ),
        _ => return (link.clone(), None),
    };
    let folder =
        percent_encoding::percent_decode_str(&folder.join("/")).decode_utf8_lossy().into_owned();
    (
        web_link(&direct).unwrap_or_else(|| link.clone()),
        Some(folder).filter(|folder| !folder.is_empty()),
    )
}

fn text_of(source: &Source) -> String {
    source.text(&Hints::default(), &mut Notes::default()).unwrap_or_default()
}

fn parsed(source: &Source) -> Value {
    json::parse(source, &Hints::default(), &mut Notes::default()).unwrap_or_default()
}

/// A plugin is installed by its list of updates, to which its other files point.
pub fn real_start(source: &Source, link: &Url) -> Option<Url> {
    let name = source.name.to_lowercase();
    if name.ends_with("plugininfo.txt") {
        return link.join("updatelist.txt").ok();
    }
    (source.is_xml() && name.ends_with(".txt"))
        .then(|| updates::update_link(&text_of(source)))
        .flatten()
}

fn listed(path: impl Into<String>, base: &Url, link: &str, is_needed: bool) -> Option<ListedFile> {
    let link = direct_link(&web_link(base.join(link).ok()?.as_str())?).0;
    Some(ListedFile { path: path.into(), link, is_needed, kind: ListedKind::Plain })
}

impl FileList {
    pub fn of(source: &Source) -> Option<Self> {
        /// A larger file is the cards themselves.
        const LARGEST: usize = 16 << 20;
        let name = source.name.to_lowercase();
        if source.bytes.len() > LARGEST {
            None
        } else if name.ends_with("game.toml") {
            Some(Self::Pack)
        } else if gccg::is_definition(source) {
            let files =
                xml::with_root(source, &Hints::default(), &mut Notes::default(), |game, _| {
                    gccg::set_files(game)
                });
            files.ok().map(Self::Gccg)
        } else if source.is_json() {
            Some(parsed(source))
                .filter(|value| name.ends_with("cgs.json") || cgs::is_definition(value))
                .map(Self::Cgs)
        } else {
            Some(text_of(source))
                .filter(|text| !UpdateList::read(text).files.is_empty())
                .map(Self::Lackey)
        }
    }

    /// What the importer expects the list itself to be called.
    pub fn own_name(&self) -> &'static str {
        match self {
            Self::Lackey(_) => "updatelist.txt",
            Self::Cgs(_) => "cgs.json",
            Self::Gccg(_) => "game.xml",
            Self::Pack => "game.toml",
        }
    }

    /// The files that it names, but for cards' pictures. `base` is where it was found.
    pub fn files(&self, base: &Url) -> Vec<ListedFile> {
        match self {
            Self::Lackey(text) => lackey_files(text, base),
            Self::Cgs(settings) => cgs_files(settings, base),
            Self::Gccg(sets) => {
                sets.iter().filter_map(|path| listed(path, base, path, true)).collect()
            }
            Self::Pack => {
                let list = listed(pack::MANIFEST, base, pack::MANIFEST, false);
                let list = list.map(|list| ListedFile { kind: ListedKind::List, ..list });
                listed(pack::CARDS, base, pack::CARDS, true).into_iter().chain(list).collect()
            }
        }
    }

    /// The files that one of its own names in turn.
    pub fn further(&self, file: &ListedFile, source: &Source) -> Vec<ListedFile> {
        let value = parsed(source);
        match self {
            Self::Cgs(settings) if file.is_needed => {
                let number =
                    |value: &Value| value.as_u64().or_else(|| value.as_str()?.parse().ok());
                let path =
                    setting(settings, "allCardsUrlPageCountIdentifier", "").replace('.', "/");
                let total = value.pointer(&format!("/{path}")).and_then(number).unwrap_or(1);
                let per_page = settings["allCardsUrlPageCountDivisor"].as_u64().unwrap_or(1).max(1);
                cgs_pages(settings, &file.link, total.div_ceil(per_page))
            }
            Self::Cgs(settings) => {
                let within = value.get(setting(settings, "allDecksUrlDataIdentifier", ""));
                cgs_decks(within.unwrap_or(&value), &file.link)
            }
            _ => {
                let paths = value.as_object().into_iter().flat_map(|files| files.keys());
                let paths = paths.filter(|path| !path.starts_with("cards/scans/"));
                paths
                    .filter_map(|path| listed(path, &file.link, &path.replace('#', "%23"), true))
                    .collect()
            }
        }
    }
}

/// Lackey's own buttons, sounds and backgrounds are not wanted, and cards' pictures come later.
fn lackey_files(text: &str, base: &Url) -> Vec<ListedFile> {
    const LISTS: [&str; 3] = ["plugininfo.txt", "setlist.txt", "listofcarddatafiles.txt"];
    let file = |row: updates::ListedRow| {
        let path = row.path.to_lowercase();
        let is_data = [".txt", ".xml", ".dek"].iter().any(|ending| path.ends_with(ending))
            || !path.contains('.');
        let is_wanted = is_data || path.starts_with("packs/") && is_picture(Path::new(&path));
        let is_needed = is_data && path.starts_with("sets/") || LISTS.contains(&path.as_str());
        listed(row.path, base, row.link, is_needed).filter(|_| is_wanted)
    };
    UpdateList::read(text).files.into_iter().filter_map(file).collect()
}

fn cgs_files(settings: &Value, base: &Url) -> Vec<ListedFile> {
    let mut files =
        cgs_pages(settings, base, settings["allCardsUrlPageCount"].as_u64().unwrap_or(1));
    if let Some(first) = files.first_mut() {
        if settings["allCardsUrlZipped"] == true {
            first.kind = ListedKind::Archive;
        } else if !setting(settings, "allCardsUrlPageCountIdentifier", "").is_empty() {
            first.kind = ListedKind::List;
        }
    }
    let named = |key: &str, path: &str| {
        listed(path, base, settings[key].as_str().filter(|link| !link.is_empty())?, false)
    };
    files.extend(named("allSetsUrl", "AllSets.json"));
    files.extend(
        named("allDecksUrl", "AllDecks.json")
            .map(|list| ListedFile { kind: ListedKind::List, ..list }),
    );
    files.extend(cgs_decks(&settings["deckUrls"], base));
    files
}

fn cgs_pages(settings: &Value, base: &Url, pages: u64) -> Vec<ListedFile> {
    let link = setting(settings, "allCardsUrl", "AllCards.json");
    let first = settings["allCardsUrlPageCountStartIndex"].as_u64().unwrap_or(1);
    let joint = setting(settings, "allCardsUrlPageIdentifier", "?page=");
    let is_paged = pages > 1 || !setting(settings, "allCardsUrlPageCountIdentifier", "").is_empty();
    let page = |at: u64| {
        let link = if is_paged {
            format!("{link}{joint}{}", first.saturating_add(at))
        } else {
            link.into()
        };
        // With zeros, the pages keep their order among the files.
        let ending = if at == 0 { String::new() } else { format!("{:04}", at + 1) };
        listed(format!("AllCards.json{ending}"), base, &link, true)
    };
    (0..pages.clamp(1, limits::DOWNLOAD_FILES as u64 + 1)).filter_map(page).collect()
}

fn cgs_decks(list: &Value, base: &Url) -> Vec<ListedFile> {
    let deck = |deck: &Value| {
        let link = deck["url"].as_str()?;
        let ending = if link.ends_with(".ydk") { "ydk" } else { "txt" };
        listed(
            format!("decks/{}.{ending}", file_name(setting(deck, "name", "Deck"))),
            base,
            link,
            false,
        )
    };
    items(list).filter_map(deck).collect()
}

#[cfg(test)]
mod tests {
    use super::{direct_link, web_link};

    #[test]
    fn a_page_on_github_stands_for_what_it_shows() {
        let pages = [
            (
                "https://github.com/o/wolves.git",
                "https://codeload.github.com/o/wolves/zip/HEAD",
                None,
            ),
            (
                "https://github.com/o/w/tree/dev/My%20Game",
                "https://codeload.github.com/o/w/zip/dev",
                Some("My Game"),
            ),
            (
                "https://github.com/o/w/blob/main/a/cgs.json",
                "https://raw.githubusercontent.com/o/w/main/a/cgs.json",
                None,
            ),
            ("https://example.invalid/o/wolves", "https://example.invalid/o/wolves", None),
        ];
        for (page, direct, folder) in pages {
            let (link, within) = direct_link(&web_link(page).unwrap());
            assert_eq!((link.as_str(), within.as_deref()), (direct, folder));
        }
    }
}
