//! Attaching pictures to printings.

use std::path::Path;

use super::{Commit, Library, Receipt};
use crate::exchange::{files_in, is_picture, read_picture};
use crate::model::{
    CardRef, Catalogue, Error, Face, ImageId, PrintingId, Problem, Result, Row, Text, fold, msg,
};

impl Library {
    pub fn image(&self, id: ImageId) -> Result<Option<Vec<u8>>> {
        self.store.image(id)
    }

    /// Attaches a scan or, given no file, takes one off.
    pub fn set_scan(&self, id: PrintingId, face: Face, file: Option<&Path>) -> Result<Text> {
        let bytes = file.map(read_picture).transpose()?;
        self.change(msg!("card.scanned"), || {
            self.store.set_scan(
                id,
                face,
                bytes.map(|bytes| self.store.add_image(&bytes)).transpose()?,
            )
        })
    }

    /// Attaches every picture in a folder whose file name is a card's number, name or id.
    pub fn import_scans(&self, game: &str, folder: &Path, commit: Commit) -> Result<Receipt> {
        folder.read_dir().map_err(|cause| Error::io(folder, &cause))?;
        let mut receipt = Receipt { name: game.into(), ..Receipt::default() };
        self.store.change(commit, msg!("card.scans-imported"), || {
            let cards = self.catalogue(game)?;
            for path in files_in(folder, 2).iter().filter(|path| is_picture(path)) {
                let (row, face) = pictured(&cards, path);
                let matched = row.ok_or_else(|| msg!("import.no-card-for-scan").into());
                match matched.and_then(|row| Ok((row, read_picture(path)?))) {
                    Ok((row, bytes)) => {
                        self.store.set_scan(
                            cards.id(row),
                            face,
                            Some(self.store.add_image(&bytes)?),
                        )?;
                        receipt.count += 1;
                    }
                    Err(error) => receipt.notes.problems.push(Problem::new(
                        "",
                        None,
                        Error::in_file(error, &path.display().to_string()).text(),
                    )),
                }
            }
            Ok(())
        })?;
        receipt.summary.push(msg!("import.scans", count = receipt.count));
        Ok(receipt)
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
