//! Finding each card's picture, wherever in a download it lies.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::Imported;
use crate::exchange::{File, Folder, Notes, is_picture};
use crate::model::{Card, Face, Problem, fold, msg};

const GUID_LENGTH: usize = 36;

/// A download's pictures, by their folded names without endings.
struct PictureFiles<'a> {
    by_stem: HashMap<&'a str, Vec<&'a File>>,
    /// OCTGN calls another face `ID.FACE.png`.
    other_faces: HashMap<&'a str, &'a File>,
}

/// The stem of the file that an id or a path names.
fn stem(id: &str) -> String {
    let name = id.rsplit(['/', '\\']).next().unwrap_or_default();
    let bare = name.rsplit_once('.').filter(|_| is_picture(Path::new(name)));
    fold(bare.map_or(name, |(stem, _)| stem))
}

impl<'a> PictureFiles<'a> {
    fn of(folder: &'a Folder) -> Self {
        let mut pictures = Self { by_stem: HashMap::new(), other_faces: HashMap::new() };
        for file in folder.files().filter(|file| file.is_picture() && !file.is_stand_in()) {
            // Cockatrice's may end in `.full`.
            let stem = file.stem().strip_suffix(".full").unwrap_or(file.stem());
            pictures.by_stem.entry(stem).or_default().push(file);
            if let Some((id, _)) = stem.split_once('.').filter(|(id, _)| id.len() == GUID_LENGTH) {
                pictures.other_faces.entry(id).or_insert(file);
            }
        }
        pictures
    }

    /// The picture in the folder of the card's set. Failing that, any that cannot be for another of
    /// `claimants`, the cards that ask for this name.
    fn named(&self, stem: &str, card: &Card, claimants: &[&Card]) -> Option<&'a File> {
        let files = self.by_stem.get(stem)?;
        let is_in_set =
            |file: &File, card: &Card| file.folders().any(|folder| folder == fold(&card.set));
        let is_free = |file: &&&File| {
            claimants.iter().all(|other| other.name == card.name && !is_in_set(file, other))
        };
        files
            .iter()
            .find(|file| is_in_set(file, card))
            .or_else(|| files.iter().find(is_free))
            .copied()
    }
}

/// What a picture of this card may be called, the most exact first. Those with a set, a number or
/// an id are Cockatrice's.
fn file_names(Card { name, set, number, source_id, .. }: &Card) -> [String; 9] {
    let saved = name
        .replace(" // ", "")
        .replace([':', '"', '?', '*', '<', '>'], "")
        .replace(['/', '\\'], " ");
    [
        format!("{saved}_{source_id}"),
        format!("{saved}_{set}_{number}"),
        format!("{set}_{number}_{saved}"),
        format!("{saved}_{set}"),
        format!("{set}_{saved}"),
        name.clone(),
        name.replace(' ', "_"),
        name.replace(|c: char| !c.is_alphanumeric(), ""),
        saved,
    ]
}

/// Gives pictures to the cards that have none yet, by their ids or names, and finds the card back.
pub fn find(folder: &Folder, into: &mut Imported, notes: &mut Notes) {
    let pictures = PictureFiles::of(folder);
    if !folder.files().any(|file| file.is_picture() || file.ends_with(&[".avif"])) {
        return;
    }
    let backs = ["cardback", "card_back", "card-back", "card back"];
    let back = backs.iter().find_map(|stem| pictures.by_stem.get(stem)?.first().copied());
    into.back = into.back.take().or(back.cloned());

    let asked_for = |at: usize| into.named_pictures.get(&at).unwrap_or(&into.cards[at].source_id);
    // Some games number each set's pictures from one.
    let mut claims = HashMap::<_, Vec<_>>::new();
    for (at, card) in into.cards.iter().enumerate().filter(|(at, _)| !asked_for(*at).is_empty()) {
        claims.entry(stem(asked_for(at))).or_default().push(card);
    }
    let done: HashSet<_> = into.scans.iter().map(|scan| scan.0).collect();
    for (at, card) in into.cards.iter().enumerate().filter(|(at, _)| !done.contains(at)) {
        let id = asked_for(at);
        let by_id = |id: &str| {
            pictures.named(&stem(id), card, claims.get(&stem(id)).map_or(&[], Vec::as_slice))
        };
        // Card Game Simulator saves the picture of `1/102` as `1_102`.
        let whole = id.contains('/').then(|| by_id(&id.replace('/', "_"))).flatten();
        // Lackey puts a comma between a card's two faces, but an id may also have one.
        let (front, back) = match (whole.or_else(|| by_id(id)), id.split_once(',')) {
            (None, Some((front, back))) => (by_id(front), by_id(back)),
            (front, _) => (front, pictures.other_faces.get(&*stem(id)).copied()),
        };
        let front = front.or_else(|| by_id(&card.source_id)).or_else(|| {
            let spellings = file_names(card);
            // A file that has another card's id for its name is that card's.
            let mut free =
                spellings.iter().map(|name| fold(name)).filter(|name| !claims.contains_key(name));
            free.find_map(|name| pictures.named(&name, card, &[]))
        });
        for (face, file) in [(Face::Front, front), (Face::Back, back)] {
            into.scans.extend(file.map(|file| (at, face, file.clone())));
        }
    }
    let is_unreadable =
        |file: &&File| file.ends_with(&[".avif"]) && claims.contains_key(file.stem());
    for file in folder.files().filter(is_unreadable) {
        notes.problems.push(Problem::new(&file.name, None, msg!("import.picture-format")));
    }
}
