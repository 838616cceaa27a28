//! What a game is called, going by the name of its download.

use std::path::Path;

use url::Url;

use crate::model::capitalised;

/// Words in a download's name that tell of the program or the site, and not of the game.
const MACHINERY: [&str; 26] = [
    "lackey",
    "lackeyccg",
    "octgn",
    "cockatrice",
    "gccg",
    "cgs",
    "tts",
    "plugin",
    "plugins",
    "json",
    "csv",
    "xml",
    "master",
    "main",
    "for",
    "data",
    "database",
    "db",
    "carddata",
    "cardlist",
    "allcards",
    "updatelist",
    "version",
    "export",
    "download",
    "downloads",
];
/// Names that say nothing of a game, though these words may be part of one that does.
const PLAIN: [&str; 21] = [
    "card",
    "cards",
    "list",
    "game",
    "games",
    "def",
    "include",
    "o8g",
    "src",
    "sets",
    "raw",
    "refs",
    "heads",
    "head",
    "archive",
    "zip",
    "high",
    "low",
    "scans",
    "images",
    "plugininfo",
];

/// A file's or folder's name without the words for machinery at its ends; `None` if it is no title.
pub(super) fn telling(name: &str) -> Option<&str> {
    const GAPS: [char; 4] = ['-', '_', ' ', '.'];
    let is_machinery = |word: &str| MACHINERY.contains(&word.to_lowercase().as_str());
    let mut name = name.trim_matches(GAPS);
    // "For" and "Master" may well start a title.
    while let Some((first, rest)) = name.split_once(GAPS)
        && is_machinery(first)
        && !["for", "master", "main"].contains(&first.to_lowercase().as_str())
    {
        name = rest.trim_start_matches(GAPS);
    }
    while let Some((rest, last)) = name.rsplit_once(GAPS)
        && is_machinery(last)
    {
        name = rest.trim_end_matches(GAPS);
    }
    let is_plain =
        name.is_empty() || is_machinery(name) || PLAIN.contains(&name.to_lowercase().as_str());
    (!is_plain).then_some(name)
}

/// The name of a file or folder or, if that says nothing, of the folder that it is in.
pub fn title_of_path(path: &Path) -> String {
    let own = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let own = own.unwrap_or_default().to_string_lossy();
    let absolute = std::path::absolute(path).unwrap_or_default();
    let home = directories::UserDirs::new();
    // The user's own folders say nothing of a game, and would put their name in its own.
    let is_users = |folder: &&Path| {
        home.as_ref().is_some_and(|user| {
            [Some(user.home_dir()), user.desktop_dir(), user.document_dir(), user.download_dir()]
                .contains(&Some(folder))
        })
    };
    let around = absolute.parent().filter(|folder| !is_users(folder)).and_then(Path::file_name);
    let around = around
        .and_then(|name| name.to_str())
        .filter(|name| !name.starts_with('.') && *name != "tmp");
    telling(&own).or_else(|| telling(around?)).unwrap_or(&own).to_owned()
}

/// The last part of a link that could be a title.
pub fn title_of_link(link: &Url) -> String {
    let path = percent_encoding::percent_decode_str(link.path()).decode_utf8_lossy();
    let (folders, file) = path.rsplit_once('/').unwrap_or_default();
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let title = [stem].into_iter().chain(folders.rsplit('/')).find_map(telling);
    title.or(link.domain()).unwrap_or("game").to_owned()
}

/// `ash-wolves-master` becomes "Ash Wolves". A name with capitals keeps them, and its hyphens.
pub(super) fn presentable(file_name: &str) -> String {
    let name = telling(file_name).unwrap_or(file_name);
    if name.contains(char::is_uppercase) {
        return name.replace('_', " ");
    }
    let word = |(at, word): (usize, &str)| {
        if at > 0 && ["and", "of", "the"].contains(&word) { word.into() } else { capitalised(word) }
    };
    name.split(['-', '_', ' ']).enumerate().map(word).collect::<Vec<_>>().join(" ")
}
