//! Pictures in an import, and a folder of them matched to printings.

use std::path::Path;

use rayon::prelude::*;

use super::{ImportPlan, ImportReport, stale};
use crate::exchange::{File, Folder, Notes};
use crate::library::Imports;
use crate::model::{
    CardRef, Catalogue, Error, Face, GameId, ImageId, Problem, Progress, Result, Row, digest,
    error, fold, msg,
};
use crate::store::Transaction;

/// A picture that was found readable. A game's are too large to hold, so it is read again to be stored.
pub(super) struct CheckedScan {
    file: File,
    pub digest: String,
}

impl CheckedScan {
    pub fn read(file: File) -> Result<Self> {
        Ok(Self { digest: digest(&file.read_picture()?), file })
    }

    /// Reads the files on all cores, and reports those that are no pictures.
    pub fn read_all<T: Send>(
        wanted: Vec<(T, Face, File)>,
        notes: &mut Notes,
        progress: &Progress,
    ) -> Result<Vec<(T, Face, Self)>> {
        progress.begin(wanted.len() as u64);
        let read = |(of, face, file)| {
            progress.advance(1).map(|()| Self::read(file).map(|scan| (of, face, scan)))
        };
        let read: Vec<_> = wanted.into_par_iter().map(read).collect::<Result<_>>()?;
        Ok(read.into_iter().filter_map(|scan| notes.pass_over(scan)).collect())
    }

    pub fn store(&self, tx: &Transaction) -> Result<ImageId> {
        let bytes = self.file.read_picture().ok().filter(|bytes| digest(bytes) == self.digest);
        tx.add_image(&bytes.ok_or_else(stale)?)
    }
}

impl Imports<'_> {
    /// Attaches every picture in a folder or archive whose file name is a card's number, name or id.
    pub fn plan_scans(
        &self,
        game: &GameId,
        path: &Path,
        progress: &Progress,
    ) -> Result<ImportPlan> {
        self.library.require_readable(path)?;
        let cards = self.library.catalogue(game)?;
        let mut matched = Vec::new();
        let mut receipt = ImportReport { name: game.to_string(), ..ImportReport::default() };
        path.metadata().map_err(|cause| Error::io(path, &cause))?;
        let folder = Folder::open(path, &mut receipt.notes)?;
        let folder = folder
            .ok_or_else(|| error!("import.not-a-folder").in_file(&path.display().to_string()))?;
        let top = fold(&path.file_name().unwrap_or_default().to_string_lossy());
        for file in folder.files().filter(|file| file.is_picture() && !file.is_stand_in()) {
            match pictured(&cards, file.stem(), file.folders().next().unwrap_or(&top)) {
                (Some(row), face) => matched.push((row, face, file.clone())),
                (None, _) => receipt.notes.problems.push(Problem::new(
                    &file.name,
                    None,
                    msg!("import.no-card-for-scan"),
                )),
            }
        }
        let scans = CheckedScan::read_all(matched, &mut receipt.notes, progress)?;
        let fronts = scans.iter().filter(|scan| scan.1 == Face::Front).map(|scan| scan.0);
        receipt.count_pictures(
            &self.library.store.pictured(game)?,
            &fronts.map(|row| cards.id(row)).collect(),
            0,
        );

        receipt.count = scans.len() as u64;
        receipt.summary.push(msg!("import.scans", count = receipt.count));
        receipt.tell_of_pictures(cards.len());
        let adds_pictures = !scans.is_empty();
        let write = move |tx: &Transaction, progress: &Progress| {
            progress.begin(scans.len() as u64);
            for (row, face, scan) in &scans {
                tx.set_scan(cards.id(*row), *face, Some(scan.store(tx)?))?;
                progress.advance(1)?;
            }
            Ok(())
        };
        Ok(ImportPlan {
            adds_pictures,
            ..self.long_plan(msg!("card.scans-imported"), receipt, write)?
        })
    }
}

/// Reads `61`, `Ash Wolf`, `first-061` or `061 Ash Wolf`, perhaps ending in `back` or `裏`. A
/// folder named after a set settles which set is meant.
fn pictured(cards: &Catalogue, stem: &str, folder: &str) -> (Option<Row>, Face) {
    let with_id = |id: &str| {
        let card = CardRef { source_id: id.into(), set: folder.into(), ..Default::default() };
        cards.with_source_id(&card, &[])
    };
    let find = |stem: &str| {
        let split = |(at, _): (usize, _)| {
            let left = &stem[..at];
            let right = stem[at + 1..].replace('_', " ");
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
            rows.iter().copied().filter(|&row| cards.is_in_set(row, folder)).collect();
        with_id(stem).or(match (&rows[..], &in_folder[..]) {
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
    match find(stem).or_else(|| without(&["front", "表"])) {
        Some(row) => (Some(row), Face::Front),
        // OCTGN calls another face `ID.FACE.png`.
        None => (
            without(&["back", "裏", "b"]).or_else(|| with_id(stem.rsplit_once('.')?.0)),
            Face::Back,
        ),
    }
}
