//! A game that is nothing but pictures. Its cards come from their names and folders.

mod pattern;

use std::collections::{BTreeSet, HashMap};

use super::Imported;
use crate::exchange::{File, Folder, Hints, Notes, ScanReading};
use crate::model::{Card, Face, Problem, Result, bail, capitalised, fold, msg, singular, spaced};
use pattern::Pattern;

/// Folders that say nothing of the cards in them.
const PLAIN_FOLDERS: [&str; 9] =
    ["front", "face", "card", "image", "img", "scan", "picture", "pic", "表"];
const BACK_WORDS: [&str; 4] = ["back", "cardback", "reverse", "裏"];
const TYPES: [&str; 24] = [
    "action",
    "ally",
    "artifact",
    "attack",
    "character",
    "creature",
    "enchantment",
    "energy",
    "equipment",
    "event",
    "hero",
    "item",
    "land",
    "leader",
    "location",
    "mission",
    "monster",
    "resource",
    "site",
    "spell",
    "trap",
    "unit",
    "villain",
    "weapon",
];
const EXAMPLES: usize = 4;

struct Scan<'a> {
    file: &'a File,
    /// Those that could be a set or a type, the nearest last.
    folders: Vec<&'a str>,
    /// Without its ending.
    stem: &'a str,
    is_among_backs: bool,
}

fn is_back_word(name: &str) -> bool {
    let letters: String = fold(name).chars().filter(|c| c.is_alphabetic()).collect();
    BACK_WORDS.contains(&singular(&letters).as_str())
}

/// The type that a folder such as `Heroes` is named after.
fn type_of(folder: &str) -> Option<&'static str> {
    let plural = fold(folder);
    TYPES
        .into_iter()
        .find(|kind| *kind == singular(&plural) || plural.strip_suffix("es") == Some(kind))
}

/// `stem` without one of these words at its end.
fn without_last_word<'a>(stem: &'a str, words: &[&str]) -> Option<&'a str> {
    let japanese =
        words.iter().filter(|word| !word.is_ascii()).find_map(|word| stem.strip_suffix(word));
    let spaced = || {
        let (rest, last) = stem.trim_end_matches(')').rsplit_once([' ', '_', '-', '.', '('])?;
        words.contains(&fold(last).as_str()).then_some(rest)
    };
    japanese
        .or_else(spaced)
        .map(|rest| rest.trim_end_matches([' ', '_', '-', '.']))
        .filter(|rest| !rest.is_empty())
}

impl<'a> Scan<'a> {
    /// `shared` is the number of folders that every scan lies in.
    fn of(file: &'a File, shared: usize) -> Self {
        let mut folders: Vec<_> = file.name.split('/').skip(shared).collect();
        let name = folders.pop().unwrap_or_default();
        let is_among_backs = folders.iter().any(|folder| is_back_word(folder));
        folders.retain(|folder| {
            !is_back_word(folder) && !PLAIN_FOLDERS.contains(&singular(&fold(folder)).as_str())
        });
        Self {
            file,
            folders,
            stem: name.rsplit_once('.').map_or(name, |(stem, _)| stem),
            is_among_backs,
        }
    }

    fn key(&self, stem: &str) -> String {
        fold(&[&self.folders[..], &[stem]].concat().join("/"))
    }

    /// `Bear_front` is a front, but "Cold Front" and `Cold_Front` are names.
    fn front_stem(&self) -> &'a str {
        let is_marked = |_: &&str| !self.stem.ends_with("Front") && !self.stem.ends_with(" front");
        without_last_word(self.stem, &["front", "表"]).filter(is_marked).unwrap_or(self.stem)
    }

    /// That of the front whose back this would be.
    fn stem_as_back(&self) -> Option<&'a str> {
        without_last_word(self.stem, &["back", "b", "裏"])
            .or(self.is_among_backs.then_some(self.stem))
    }
}

/// How many folders all these files lie in.
fn shared_folders(files: &[&File]) -> usize {
    let folders = |file: &File| file.name.split('/').count() - 1;
    let depth = files.iter().map(|file| folders(file)).min().unwrap_or(0);
    let is_shared = |&at: &usize| {
        files.iter().all(|file| file.name.split('/').nth(at) == files[0].name.split('/').nth(at))
    };
    (0..depth).take_while(is_shared).count()
}

pub fn read(folder: &Folder, into: &mut Imported, hints: &Hints, notes: &mut Notes) -> Result<()> {
    let files: Vec<_> =
        folder.files().filter(|file| file.is_picture() && !file.is_stand_in()).collect();
    if files
        .iter()
        .any(|file| file.folders().next() == Some("cards") && file.folders().nth(2) == Some("sets"))
    {
        bail!("import.octgn-pictures");
    }
    let shared = shared_folders(&files);
    let scans: Vec<_> = files.iter().map(|file| Scan::of(file, shared)).collect();
    let (fronts, mut backs) = part_backs(&scans, into, notes);

    let text = hints.pattern.clone().unwrap_or_else(|| guess_pattern(&fronts));
    let pattern = Pattern::parse(&text)?;
    let mut examples = Vec::new();
    for (at, scan) in fronts.iter().enumerate() {
        let stem = scan.front_stem();
        let in_name = pattern.read_name(stem).unwrap_or_else(|| {
            notes.problems.push(Problem::new(&scan.file.name, None, msg!("import.pattern-misfit")));
            Vec::new()
        });
        let mut card = Card { name: readable(stem), source_id: scan.key(stem), ..Card::default() };
        for (heading, value) in pattern.read_folders(&scan.folders).into_iter().chain(in_name) {
            fill(&mut card, heading, value, into);
        }
        if at % fronts.len().div_ceil(EXAMPLES) == 0 {
            examples.push((
                scan.file.name.splitn(shared + 1, '/').last().unwrap_or_default().into(),
                card.clone(),
            ));
        }
        into.scans.push((at, Face::Front, scan.file.clone()));
        into.scans.extend(backs.remove(&card.source_id).map(|file| (at, Face::Back, file.clone())));
        into.add_card(&scan.file.name, 1, card);
        into.require_room()?;
    }
    // Whatever else is on the cards is yet to be typed in.
    for heading in ["Type", "Cost", "Text"] {
        into.field(heading);
    }
    notes.scans = Some(ScanReading { pattern: text, examples });
    Ok(())
}

/// The fronts, and the backs by the keys of their fronts. A back that is of no one card is the game's.
fn part_backs<'s, 'a>(
    scans: &'s [Scan<'a>],
    into: &mut Imported,
    notes: &mut Notes,
) -> (Vec<&'s Scan<'a>>, HashMap<String, &'a File>) {
    let keys: BTreeSet<_> = scans
        .iter()
        .filter(|scan| !scan.is_among_backs)
        .map(|scan| scan.key(scan.front_stem()))
        .collect();
    let mut fronts = Vec::new();
    let mut backs = HashMap::new();
    for scan in scans {
        // With no front to go with it, "Strike Back" is a card.
        if let Some(front) =
            scan.stem_as_back().map(|stem| scan.key(stem)).filter(|key| keys.contains(key))
        {
            backs.insert(front, scan.file);
        } else if !scan.is_among_backs && !is_back_word(scan.stem) {
            fronts.push(scan);
        } else if into.back.is_none() {
            into.back = Some(scan.file.clone());
        } else {
            notes.problems.push(Problem::new(&scan.file.name, None, msg!("import.spare-back")));
        }
    }
    (fronts, backs)
}

fn fill(card: &mut Card, heading: &str, value: &str, into: &mut Imported) {
    match heading.to_lowercase().as_str() {
        "name" => card.name = readable(value),
        "number" => card.set_field("number", value),
        "set" => card.set_field("set", &value.replace('_', " ")),
        other => {
            let value = type_of(value)
                .filter(|_| other == "type")
                .map_or_else(|| readable(value), capitalised);
            if let Some(field) = into.field(&capitalised(heading)) {
                card.set_field(&field, &value);
            }
        }
    }
}

/// `AshWolf`, `Ash_Wolf` and `ash-wolf` become "Ash Wolf".
fn readable(name: &str) -> String {
    let words = if name.contains(' ') {
        name.to_owned()
    } else if name.contains(char::is_uppercase) {
        spaced(&name.replace('_', " "))
    } else {
        name.split(['_', '-']).map(capitalised).collect::<Vec<_>>().join(" ")
    };
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    if words.is_empty() { "?".into() } else { words }
}

fn guess_pattern(fronts: &[&Scan]) -> String {
    let suits = |text: &&str| {
        let Ok(pattern) = Pattern::parse(text) else { return false };
        let read: Vec<_> =
            fronts.iter().filter_map(|scan| pattern.read_name(scan.front_stem())).collect();
        let different = |wanted: &str| {
            let values = read.iter().flatten().filter(|(heading, _)| *heading == wanted);
            values.map(|(_, value)| value).collect::<BTreeSet<_>>().len()
        };
        // `IMG_0001` and `IMG_0002` are not two printings of one card.
        read.len() * 10 >= fronts.len() * 6
            && different("name") * 2 > read.len()
            && different("set") * 2 <= read.len()
    };
    let names = ["{set}_{number}_{name}", "{number}_{name}", "{name}_{number}"];
    let mut parts = vec![names.into_iter().find(suits).unwrap_or("{name}")];
    for up in 0..2 {
        let folders: BTreeSet<_> =
            fronts.iter().filter_map(|scan| scan.folders.iter().nth_back(up)).collect();
        let types = folders.iter().filter_map(|folder| type_of(folder)).count();
        let order =
            if types * 2 >= folders.len() { ["{type}", "{set}"] } else { ["{set}", "{type}"] };
        let is_free = |part: &&str| parts.iter().all(|used| !used.contains(part));
        if !folders.is_empty() {
            parts.insert(0, order.into_iter().find(is_free).unwrap_or("{skip}"));
        }
    }
    parts.join("/")
}
