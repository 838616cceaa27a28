//! Telling a download's cards from what lies beside them.

use crate::exchange::meanings::heading_key;
use crate::exchange::{File, Folder, Source, xml};
use crate::model::{Result, bail, error, fold, singular};

/// What databases list beside their cards.
const SIDE_LISTS: [&str; 25] = [
    "ability",
    "artist",
    "illustrator",
    "banned",
    "banlist",
    "cycle",
    "deck",
    "edition",
    "errata",
    "expansion",
    "faction",
    "foiling",
    "format",
    "icon",
    "keyword",
    "legality",
    "pack",
    "printing",
    "rarity",
    "ruling",
    "set",
    "subtype",
    "symbol",
    "trait",
    "type",
];
/// Words in headings that cards have, and such lists seldom do.
const CARD_WORDS: [&str; 20] = [
    "type",
    "cost",
    "text",
    "rarity",
    "power",
    "attack",
    "strength",
    "defen",
    "health",
    "ability",
    "effect",
    "color",
    "colour",
    "faction",
    "image",
    "種別",
    "種類",
    "こすと",
    "てきすと",
    "効果",
];
const TRANSLATION_FOLDERS: [&str; 7] =
    ["translation", "translations", "i18n", "l10n", "locale", "locales", "lang"];
const LANGUAGES: [&str; 21] = [
    "de",
    "es",
    "fr",
    "it",
    "ja",
    "jp",
    "ko",
    "nl",
    "pl",
    "pt",
    "ru",
    "zh",
    "chinese",
    "french",
    "german",
    "italian",
    "japanese",
    "korean",
    "polish",
    "portuguese",
    "spanish",
];
/// The endings of formats that hold cards, but that are not read.
const UNREAD: [(&str, &[&str]); 2] =
    [("YAML", &[".yaml", ".yml"]), ("SQLite", &[".db", ".sqlite", ".sqlite3", ".cdb"])];

/// Whether a file's name, without its ending, is that of a list of artists, keywords or the like.
pub fn names_side_list(stem: &str) -> bool {
    let key = heading_key(stem);
    let subjects = ["", "all", "card", "cards"].map(|start| key.strip_prefix(start));
    subjects.into_iter().flatten().any(|subject| SIDE_LISTS.contains(&singular(subject).as_str()))
}

/// How many of these headings are such as cards have.
pub fn card_headings<'a>(headings: impl Iterator<Item = &'a str>) -> usize {
    let keys = headings.map(heading_key);
    keys.filter(|key| CARD_WORDS.iter().any(|word| key.contains(word))).count()
}

pub fn is_side_list<'a>(stem: &str, headings: impl Iterator<Item = &'a str>) -> bool {
    names_side_list(stem) && card_headings(headings) < 2
}

pub fn require_no_side_list(source: &Source, columns: &[(String, String)]) -> Result<()> {
    let stem = source.stem();
    // By itself, a file called `set` or `deck` is likely to be the cards of one.
    let may_be_cards =
        ["set", "deck", "pack", "expansion", "printings"].contains(&fold(&stem).as_str());
    if !may_be_cards && is_side_list(&stem, columns.iter().map(|column| column.0.as_str())) {
        bail!("import.side-list", name = stem);
    }
    Ok(())
}

pub fn is_translation(file: &File) -> bool {
    let is_language = |name: &str| {
        let with_region = name.split_once(['-', '_']).filter(|(_, region)| region.len() == 2);
        LANGUAGES.contains(&with_region.map_or(name, |(language, _)| language))
    };
    let suffix = file.stem().split_once(['.', '-', '_']).filter(|(name, _)| name.contains("card"));
    file.folders().any(|folder| TRANSLATION_FOLDERS.contains(&folder) || is_language(folder))
        || suffix.is_some_and(|(_, suffix)| is_language(suffix))
}

fn unread_format(name: &str) -> Option<&'static str> {
    let format =
        UNREAD.iter().find(|(_, endings)| endings.iter().any(|ending| name.ends_with(ending)));
    format.map(|(format, _)| *format)
}

/// Refuses a file that is in a format which is not read, or is a web page.
pub fn require_cards_in(source: &Source) -> Result<()> {
    let format = unread_format(&source.name.to_lowercase());
    if let Some(format) =
        format.or(source.bytes.starts_with(b"SQLite format 3\0").then_some("SQLite"))
    {
        bail!("import.unread-format", format = format);
    }
    require_no_web_page(source)
}

/// A dead host answers every link with a web page.
pub fn require_no_web_page(source: &Source) -> Result<()> {
    const TAGS: [&str; 6] = ["html", "head", "body", "meta", "script", "title"];
    if source.is_xml() && TAGS.contains(&xml::root_name(&source.bytes).to_lowercase().as_str()) {
        bail!("import.web-page");
    }
    Ok(())
}

/// Refuses a download whose likeliest files are in a format that is not read. `readable` are the
/// files that could be taken in their place.
pub fn require_readable_format<'a>(
    download: &Folder,
    readable: impl Iterator<Item = &'a File>,
) -> Result<()> {
    /// So much larger, they are the data, and the others are notes on it.
    const TIMES: u64 = 4;
    let mut unread: Vec<_> =
        download.files().filter(|file| unread_format(file.key()).is_some()).collect();
    unread
        .sort_by_cached_key(|file| (!file.key().contains("card"), std::cmp::Reverse(file.size())));
    let Some(likeliest) = unread.first() else { return Ok(()) };
    let originals: Vec<_> = readable.filter(|file| !is_translation(file)).collect();
    let size = |files: &[&File]| files.iter().map(|file| file.size()).sum::<u64>();
    let names_cards = originals.iter().any(|file| file.key().contains("card"));
    let is_likelier = likeliest.key().contains("card") && size(&unread) > TIMES * size(&originals);
    if originals.is_empty() || is_likelier && !names_cards {
        let format = unread_format(likeliest.key()).unwrap_or_default();
        return Err(error!("import.unread-format", format = format).in_file(&likeliest.name));
    }
    Ok(())
}
