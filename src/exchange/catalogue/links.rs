//! Picture links that a source gives among its cards' values, or by the names of files.

use std::collections::{BTreeSet, HashSet};

use url::Url;

use super::Imported;
use crate::exchange::{Hints, is_picture};
use crate::model::{Face, Game, PictureLink};

/// Words in the id of a field that says where pictures are.
const PICTURE_WORDS: [&str; 6] = ["image", "img", "pic", "scan", "photo", "画像"];

/// Takes the links from the first field of fronts and the first of backs. Such a field is dropped,
/// unless the game has it already.
pub fn take_from_fields(into: &mut Imported, known: Option<&Game>) {
    let names_pictures = |id: &str| PICTURE_WORDS.iter().any(|word| id.contains(word));
    let mut linked_faces: BTreeSet<_> = into.links.iter().map(|link| link.1).collect();
    let mut ids: Vec<_> = into.game.fields.iter().map(|field| field.id.clone()).collect();
    ids.retain(|id| names_pictures(id) || ["url", "link", "art"].contains(&id.as_str()));
    // Where several sizes are offered, one that fills a card's place is best.
    ids.sort_by_key(|id| ["small", "thumb", "crop", "art"].iter().any(|word| id.contains(word)));
    for id in ids {
        let face = if id.contains("back") { Face::Back } else { Face::Front };
        let values = into.cards.iter().enumerate().filter(|(_, card)| !card.get(&id).is_empty());
        let filled = values.clone().count();
        let links: Vec<_> = values
            .filter_map(|(at, card)| Some((at, face, PictureLink::parse(card.get(&id))?)))
            .collect();
        let are_pictures =
            names_pictures(&id) || links.iter().all(|link| is_picture(link.2.url.path().as_ref()));
        if !are_pictures || links.is_empty() || links.len() * 2 < filled {
            continue;
        }
        if linked_faces.insert(face) {
            into.links.extend(links);
        }
        if known.is_none_or(|known| known.field(&id).is_none()) {
            into.game.fields.retain(|field| field.id != id);
            for card in &mut into.cards {
                card.set_field(&id, "");
            }
        }
    }
}

/// Where a file that a download names would lie on the web.
pub fn beside(downloaded_from: &Url, name: &str) -> Option<PictureLink> {
    PictureLink::parse(downloaded_from.join(&name.replace('\\', "/")).ok()?.as_str())
}

/// A lone file that was downloaded brings none of the pictures that it names, so they become links.
pub fn beside_download(into: &mut Imported, hints: &Hints) {
    let Some(base) = &hints.downloaded_from else { return };
    let linked: HashSet<_> = into.links.iter().map(|link| link.0).collect();
    let named = into.named_pictures.iter().filter(|(at, _)| !linked.contains(at));
    into.links.extend(named.filter_map(|(&at, name)| Some((at, Face::Front, beside(base, name)?))));
}
