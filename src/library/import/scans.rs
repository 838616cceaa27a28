//! Pictures in an import, and a folder of them matched to printings.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Plan, Receipt, stale};
use crate::exchange::{files_in, is_picture, read_picture};
use crate::library::Library;
use crate::model::{
    CardRef, Catalogue, Error, Face, PrintingId, Problem, Result, Row, digest, error, fold, msg,
};
use crate::store::Transaction;

/// A picture that was found readable. A game's are too large to hold, so it is read again to be stored.
pub(super) struct Scan {
    face: Face,
    path: PathBuf,
    digest: String,
}

impl Scan {
    /// Reads the files on all cores, and reports those that are no pictures.
    pub fn read_all<T: Send>(
        wanted: Vec<(T, Face, PathBuf)>,
        problems: &mut Vec<Problem>,
    ) -> Vec<(T, Self)> {
        let read = |(of, face, path): (T, Face, PathBuf)| {
            Ok((of, Self { face, digest: digest(&read_picture(&path)?), path }))
        };
        let read: Vec<Result<_>> = wanted.into_par_iter().map(read).collect();
        let mut report = |error: Error| problems.push(Problem::new("", None, error.text()));
        read.into_iter().filter_map(|scan| scan.map_err(&mut report).ok()).collect()
    }

    pub fn attach(&self, tx: &Transaction, printing: PrintingId) -> Result<()> {
        let bytes = read_picture(&self.path)
            .ok()
            .filter(|bytes| digest(bytes) == self.digest)
            .ok_or_else(stale)?;
        tx.set_scan(printing, self.face, Some(tx.add_image(&bytes)?))
    }
}

impl Library {
    /// Attaches every picture in a folder whose file name is a card's number, name or id.
    pub fn plan_scans(&self, game: &str, folder: &Path) -> Result<Plan> {
        folder.read_dir().map_err(|cause| Error::io(folder, &cause))?;
        let (cards, mut matched) = (self.catalogue(game)?, Vec::new());
        let mut receipt = Receipt { name: game.into(), ..Receipt::default() };
        for path in files_in(folder, 2).into_iter().filter(|path| is_picture(path)) {
            match pictured(&cards, &path) {
                (Some(row), face) => matched.push((cards.id(row), face, path)),
                (None, _) => {
                    let unmatched =
                        error!("import.no-card-for-scan").in_file(&path.display().to_string());
                    receipt.notes.problems.push(Problem::new("", None, unmatched.text()));
                }
            }
        }
        let scans = Scan::read_all(matched, &mut receipt.notes.problems);
        receipt.count = scans.len() as u64;
        receipt.summary.push(msg!("import.scans", count = receipt.count));
        let adds_pictures = !scans.is_empty();
        let write =
            move |tx: &Transaction| scans.iter().try_for_each(|(id, scan)| scan.attach(tx, *id));
        Ok(Plan { adds_pictures, ..self.plan(msg!("card.scans-imported"), receipt, write)? })
    }
}

/// Reads `61`, `Ash Wolf`, `first-061` or `061 Ash Wolf`, perhaps ending in `back` or `裏`. A
/// folder named after a set settles which set is meant.
fn pictured(cards: &Catalogue, path: &Path) -> (Option<Row>, Face) {
    let name_of = |path: Option<&Path>| {
        fold(&path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy())
    };
    let (stem, folder) = (name_of(Some(path)), name_of(path.parent()));
    let find = |stem: &str| {
        let by_id = cards
            .resolve(&CardRef { source_id: stem.into(), ..Default::default() })
            .map(|found| found.row);
        let split = |(at, _): (usize, _)| {
            let (left, right) = (&stem[..at], stem[at + 1..].replace('_', " "));
            let with_set = cards
                .numbered(&right)
                .iter()
                .chain(cards.named(&right))
                .copied()
                .filter(|&row| cards.is_in_set(row, left));
            with_set
                .chain(
                    cards
                        .numbered(left)
                        .iter()
                        .copied()
                        .filter(|row| cards.named(&right).contains(row)),
                )
                .collect::<Vec<_>>()
        };
        let whole = [cards.named(stem), cards.named(&stem.replace('_', " ")), cards.numbered(stem)]
            .map(<[Row]>::to_vec);
        let rows = whole
            .into_iter()
            .chain(stem.match_indices(['-', '_', ' ']).map(split))
            .find(|rows| !rows.is_empty())
            .unwrap_or_default();
        let in_folder: Vec<_> =
            rows.iter().copied().filter(|&row| cards.is_in_set(row, &folder)).collect();
        by_id.or(match (&rows[..], &in_folder[..]) {
            ([row], _) | (_, [row]) => Some(*row),
            _ => None,
        })
    };
    let without = |endings: &[&str]| {
        endings
            .iter()
            .find_map(|ending| stem.strip_suffix(ending))
            .and_then(|rest| find(rest.trim_end_matches(['-', '_', ' ', '.'])))
    };
    match find(&stem).or_else(|| without(&["front", "表"])) {
        Some(row) => (Some(row), Face::Front),
        None => (without(&["back", "裏", "b"]), Face::Back),
    }
}
