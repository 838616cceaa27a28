//! How often generated photographs are read rightly, and a large one to time.

use std::path::{Path, PathBuf};

use image::RgbImage;
use rayon::prelude::*;

use crate::exchange::{photos_at, read_photo};
use crate::model::Dice;
use crate::photo::staged::{Staged, Surroundings, invented, stage};
use crate::photo::{Index, Outline, Photo, Sighting, Signature};

/// Counts of cards, over all the photographs.
#[derive(Debug, Default)]
pub struct RecognitionCounts {
    pub laid: usize,
    pub right_first: usize,
    pub sure: usize,
    pub sure_but_wrong: usize,
    /// With its own picture taken out of the index.
    pub sure_though_absent: usize,
    /// With no pictures at all.
    pub cut_out: usize,
    pub cut_out_falsely: usize,
}

fn sighting_of<'a>(laid: &Outline, found: &'a [Sighting]) -> Option<&'a Sighting> {
    found.iter().find(|card| laid.distance(&card.outline) < 0.13)
}

/// The pictures in a folder or, with none, invented ones.
fn pictures(folder: Option<&Path>) -> Vec<RgbImage> {
    let read = |path: PathBuf| read_photo(&path).expect("a picture").upright;
    match folder {
        Some(folder) => photos_at(folder).expect("pictures").into_par_iter().map(read).collect(),
        None => (0..300).into_par_iter().map(invented).collect(),
    }
}

/// Two photographs in five are of binder pages, two of tables, and one a scan. A third have gaps.
pub fn accuracy(folder: Option<&Path>, seeds: std::ops::Range<u64>) -> RecognitionCounts {
    use Surroundings::{Binder, Scanner, Table};
    let pictures = pictures(folder);
    let signatures: Vec<_> = pictures.par_iter().map(Signature::of).collect();
    let whole = Index::new(signatures.clone());
    let mut tally = RecognitionCounts::default();
    for seed in seeds {
        let mut dice = Dice::new(seed);
        let count = if seed % 3 == 0 { 1 + dice.below(8) } else { 9 };
        let chosen: Vec<_> = (0..count).map(|_| dice.below(pictures.len())).collect();
        let cards: Vec<_> = chosen.iter().map(|&at| pictures[at].clone()).collect();
        let setting = [Binder, Table, Binder, Table, Scanner][seed as usize % 5];
        let Staged { picture, outlines } = stage(&cards, setting, 1_600, dice.seed());
        let others = signatures.iter().enumerate().filter(|(at, _)| !chosen.contains(at));
        let photo = Photo::new(picture);
        let lacking = Index::new(others.map(|(_, known)| known.clone()).collect());
        let [found, absent, cut] =
            [&whole, &lacking, &Index::default()].map(|index| photo.cards(index));
        let is_right = |(laid, picture): (&Outline, &usize)| {
            sighting_of(laid, &found)
                .filter(|card| card.pictures.first() == Some(picture))
                .map(|card| card.certain)
        };
        let right: Vec<_> = outlines.iter().zip(&chosen).filter_map(is_right).collect();
        let sure = |cards: &[Sighting]| cards.iter().filter(|card| card.certain == 1).count();
        let rightly_sure = right.iter().filter(|&&certain| certain == 1).count();
        let cut_out = outlines.iter().filter(|laid| sighting_of(laid, &cut).is_some()).count();
        tally.laid += count;
        tally.right_first += right.len();
        tally.sure += rightly_sure;
        tally.sure_but_wrong += sure(&found) - rightly_sure;
        tally.sure_though_absent += sure(&absent);
        tally.cut_out += cut_out;
        tally.cut_out_falsely += cut.len() - cut_out;
    }
    tally
}

/// Writes `cards.csv` with 3,000 pictures, and `page.jpg`: nine of them in 12 megapixels.
pub fn write_large_game(folder: &Path) -> std::io::Result<()> {
    let write = |number| invented(number).save(folder.join(format!("{number}.jpg"))).expect("room");
    (0..3_000).into_par_iter().for_each(write);
    let cards: Vec<_> = (1..10).map(|number| invented(number * 300)).collect();
    stage(&cards, Surroundings::Binder, 4_000, 1)
        .picture
        .save(folder.join("page.jpg"))
        .expect("room");
    let rows: String = (0..3_000).map(|number| format!("Card {number},{number}.jpg\n")).collect();
    std::fs::write(folder.join("cards.csv"), format!("name,image\n{rows}"))
}
