//! Knowing a game's printings in a photograph, by signatures of their pictures that are made once and kept.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::Pictures;
use crate::exchange::{on_white, upright};
use crate::input::FromSet;
use crate::model::{Catalogue, Face, GameId, ImageId, PrintingId, Progress, Result, Row};
use crate::photo::{Index, Outline, Photo, Sighting, Signature};

/// The cache is a run of records: a picture's digest, and its signature.
const DIGEST_BYTES: usize = 64;
/// Pictures are read so many at a time, and then decoded on all cores.
const BATCH: usize = 32;
/// The different cards that are offered for one that is in doubt.
const GUESSES: usize = 3;

pub struct Recogniser {
    cards: Arc<Catalogue>,
    index: Index,
    /// The printings that show each picture of the index.
    printings: Vec<Vec<Row>>,
}

/// A card in a photograph, and the printings that it may be.
#[derive(Debug, Clone, PartialEq)]
pub struct RecognisedCard {
    pub outline: Outline,
    /// It is one of these, which look alike. Empty if it is in doubt.
    pub certain: Vec<PrintingId>,
    /// Those and the next likeliest, the best first.
    pub candidates: Vec<PrintingId>,
}

impl RecognisedCard {
    /// The printing that it surely is, if there is one.
    pub fn settled(&self, cards: &Catalogue, from: &FromSet) -> Option<Row> {
        let mut rows: Vec<_> = self.certain.iter().filter_map(|&id| cards.row(id)).collect();
        if let FromSet::Only(set) = from
            && let Some(&first) = rows.first()
        {
            let is_in_set = |row: &Row| cards.set(*row) == set;
            let is_one_card = rows.iter().all(|&row| cards.card_id(row) == cards.card_id(first));
            rows.retain(is_in_set);
            if rows.is_empty() && is_one_card {
                // That set's printing may be the same card with no picture to know it by.
                let unseen = |row: &Row| is_in_set(row) && cards.scan(*row, Face::Front).is_none();
                rows = cards.reprints(first).iter().copied().filter(unseen).collect();
            }
        }
        if let [only] = rows[..] { Some(only) } else { None }
    }

    /// The candidates, led by the one that it is settled on.
    pub fn choices(&self, cards: &Catalogue, from: &FromSet) -> Vec<Row> {
        let settled = self.settled(cards, from);
        let others = self.candidates.iter().filter_map(|&id| cards.row(id));
        settled.into_iter().chain(others.filter(|&row| Some(row) != settled)).collect()
    }
}

impl Recogniser {
    fn found(&self, Sighting { outline, pictures, certain }: Sighting) -> RecognisedCard {
        let rows = |pictures: &[usize]| -> Vec<Row> {
            pictures.iter().flat_map(|&picture| &self.printings[picture]).copied().collect()
        };
        let cards = &self.cards;
        let certain = rows(&pictures[..certain]);
        let mut candidates = certain.clone();
        for row in rows(&pictures) {
            let is_new = candidates.iter().all(|&known| cards.card_id(known) != cards.card_id(row));
            if is_new && candidates.len() < GUESSES {
                candidates.push(row);
            }
        }
        let [certain, candidates] =
            [certain, candidates].map(|rows| rows.into_iter().map(|row| cards.id(row)).collect());
        RecognisedCard { outline, certain, candidates }
    }

    pub fn cards_in(&self, photo: &Photo) -> Vec<RecognisedCard> {
        photo.cards(&self.index).into_iter().map(|card| self.found(card)).collect()
    }

    /// What lies within corners that somebody has placed. They stay where they are.
    pub fn card_at(&self, photo: &Photo, outline: Outline) -> RecognisedCard {
        let found = self.found(self.index.identify(photo, outline));
        RecognisedCard { outline: outline.turned_like(&found.outline), ..found }
    }
}

/// Those of some cut-outs that certainly show the same card as this one.
pub fn copies_of<T: Send>(scan: &[u8], others: Vec<(T, Arc<[u8]>)>) -> Vec<T> {
    let pixels = |file: &[u8]| upright(file).ok().map(on_white);
    let index = Index::new(pixels(scan).iter().map(Signature::of).collect());
    let is_copy = |(_, file): &(T, Arc<[u8]>)| {
        pixels(file)
            .map(Photo::new)
            .is_some_and(|card| index.identify(&card, card.whole()).certain > 0)
    };
    others.into_par_iter().filter(is_copy).map(|(key, _)| key).collect()
}

impl Pictures<'_> {
    /// Makes the signatures that are missing. Those made before a cancellation are kept too.
    fn signatures(
        &self,
        game: &GameId,
        fronts: &[(ImageId, String)],
        progress: &Progress,
    ) -> Result<HashMap<String, Signature>> {
        let name = format!("signatures of {} bytes for {game}", Signature::BYTES);
        let cache = self.library.store.cached(&name);
        let record = |bytes: &[u8]| {
            let (digest, signature) = bytes.split_at(DIGEST_BYTES);
            Some((String::from_utf8(digest.into()).ok()?, Signature::from_bytes(signature)?))
        };
        let mut known: HashMap<_, _> =
            cache.chunks_exact(DIGEST_BYTES + Signature::BYTES).filter_map(record).collect();
        let missing: Vec<_> = fronts.iter().filter(|front| !known.contains_key(&front.1)).collect();
        progress.expect(missing.len() as u64);
        let before = known.len();
        let made = missing.chunks(BATCH).try_for_each(|batch| {
            let read = |(id, digest): &&(ImageId, String)| Ok((digest.clone(), self.image(*id)?));
            let files = batch.iter().map(read).collect::<Result<Vec<_>>>()?;
            // A picture that is lost or damaged recognises nothing.
            let sign = |(digest, bytes): (String, Option<Vec<u8>>)| {
                Some((digest, Signature::of(&on_white(upright(&bytes?).ok()?))))
            };
            known.par_extend(files.into_par_iter().filter_map(sign));
            progress.advance(batch.len() as u64)
        });
        if known.len() > before {
            let record = |(_, digest): &(ImageId, String)| {
                Some([digest.as_bytes(), &known.get(digest)?.to_bytes()].concat())
            };
            // With no room for the cache, it is only made again.
            self.library
                .store
                .cache(&name, &fronts.iter().filter_map(record).collect::<Vec<_>>().concat())
                .ok();
        }
        made.map(|()| known)
    }

    pub fn recogniser(&self, game: &GameId, progress: &Progress) -> Result<Recogniser> {
        let (cards, fronts) = self
            .library
            .snapshot(|| Ok((self.library.catalogue(game)?, self.library.store.fronts(game)?)))?;
        let mut signatures = self.signatures(game, &fronts, progress)?;
        let mut showing = BTreeMap::<_, Vec<_>>::new();
        for row in cards.rows() {
            showing.entry(cards.scan(row, Face::Front)).or_default().push(row);
        }
        let entry = |(id, digest): &(ImageId, String)| {
            signatures.remove(digest).zip(showing.remove(&Some(*id)))
        };
        let (signatures, printings) = fronts.iter().filter_map(entry).unzip();
        Ok(Recogniser { cards, index: Index::new(signatures), printings })
    }
}
