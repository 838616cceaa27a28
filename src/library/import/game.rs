//! Bringing in a whole game, or a newer version of one, without losing the user's work.

use std::collections::BTreeSet;

use super::identity::claim_to_be_one_game;
use super::reconcile::{Merge, updated};
use super::scans::CheckedScan;
use super::{GameFiles, Guesses, ImportPlan, ImportReport, decks, few_of};
use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::catalogue::{Imported, Preset};
use crate::exchange::{File, FolderUse, Hints, Notes};
use crate::lab::Coverage;
use crate::library::cards::follow_cards;
use crate::library::games::{add_aliases_field, validate};
use crate::library::{Imports, is_built_in};
use crate::model::{
    Catalogue, Deck, Game, GameId, GameOrigin, GamePart, Label, PartKind, Progress, Result, Text,
    fold, msg,
};
use crate::rules::follow_renames;
use crate::store::Transaction;

/// What to take along with a game's cards.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    /// The ready-made rules that suit it, if it has none.
    pub preset: bool,
    /// The deck files in its folder.
    pub decks: bool,
}

type ReadPack = Box<dyn Fn(&mut Notes) -> Result<Imported> + Send>;

/// A game that ships with the program.
pub(in crate::library) struct Pack {
    pub id: GameId,
    pub version: String,
    pub read: ReadPack,
}

impl Pack {
    pub fn built_in() -> Vec<Self> {
        let pack = |pack: BuiltIn| Self {
            id: pack.id().into(),
            version: pack.version(),
            read: Box::new(move |notes| pack.read(notes)),
        };
        BuiltIn::all().map(pack).collect()
    }

    fn version_key(&self) -> String {
        format!("pack:{}", self.id)
    }

    /// The setting that holds the number of the last change made before its upgrade.
    fn upgraded_key(&self) -> String {
        format!("pack-upgraded:{}", self.id)
    }
}

/// A built-in sample deck is given once. Its cards follow the pack until the user changes or adopts it.
fn given_key(deck: &Deck) -> String {
    format!("sample:{}:{}", deck.game, deck.name)
}

/// Tells what a source has besides its cards and decks.
fn kept(game: &Game, has_back: bool) -> Option<Text> {
    let counted = |n: usize, text: fn(usize) -> Text| (n > 0).then(|| text(n));
    let parts = [
        has_back.then(|| msg!("import.kept-back")),
        counted(game.formats.len(), |n| msg!("import.kept-formats", n = n)),
        counted(game.table.zones.len(), |n| msg!("import.kept-zones", n = n)),
        counted(game.table.counters.len(), |n| msg!("import.kept-counters", n = n)),
        counted(game.table.phases.len(), |n| msg!("import.kept-phases", n = n)),
        counted(game.boosters.len(), |n| msg!("import.kept-boosters", n = n)),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| msg!("import.kept", parts = Text::List(parts)))
}

impl Imports<'_> {
    pub(in crate::library) fn install_packs(&self) -> Result<()> {
        let is_current = |pack: &Pack| {
            self.library
                .settings()
                .get::<String>(&pack.version_key())
                .map(|version| version == pack.version)
        };
        for pack in &self.library.packs {
            if is_current(pack)? {
                continue;
            }
            self.library.store.write_without_undo(|tx| {
                // Another process may have done it while this one waited.
                if !is_current(pack)? {
                    self.install(tx, pack)?;
                    tx.set_setting(&pack.upgraded_key(), &tx.latest_change()?)?;
                }
                tx.set_setting(&pack.version_key(), &pack.version)
            })?;
        }
        Ok(())
    }

    /// Flipping a change from before a pack's upgrade puts back rows of the older pack.
    pub(in crate::library) fn upgrade_again(&self, tx: &Transaction, change: i64) -> Result<()> {
        for pack in &self.library.packs {
            if change <= self.library.settings().get(&pack.upgraded_key())?
                && tx.has_touched_cards()?
            {
                self.install(tx, pack)?;
            }
        }
        Ok(())
    }

    fn install(&self, tx: &Transaction, pack: &Pack) -> Result<()> {
        let imported = (pack.read)(&mut Notes::default())?;
        let progress = &Progress::default();
        self.plan_imported(
            &pack.id,
            imported,
            Extras::default(),
            ImportReport::default(),
            progress,
        )?
        .carry_out(tx, progress)
        .map(drop)
    }

    /// Imports a pack, another program's files, a table or scans as game `id`, or updates that game.
    pub fn plan_game(
        &self,
        files: impl Into<GameFiles>,
        id: &GameId,
        hints: &Hints,
        extras: Extras,
        progress: &Progress,
    ) -> Result<ImportPlan> {
        let files = files.into();
        self.library.require_readable(files.path())?;
        let GameFiles::Downloaded(download) = &files else {
            return self.plan_files(&files, id, hints, extras, progress);
        };
        let plan = self.plan_files(&files, id, &download.hints(hints), extras, progress);
        let mut plan = plan.map_err(|error| download.placed(error))?;
        let receipt = &mut plan.receipt;
        for problem in &mut receipt.notes.problems {
            *problem = download.placed_problem(problem.clone());
        }
        receipt.notes.problems.extend_from_slice(&download.problems);
        receipt.hosts.clone_from(&download.hosts);
        receipt.summary.push(msg!("import.downloaded", hosts = few_of(&download.hosts)));
        Ok(ImportPlan { _download: Some(download.clone()), ..plan })
    }

    fn plan_files(
        &self,
        files: &GameFiles,
        id: &GameId,
        hints: &Hints,
        extras: Extras,
        progress: &Progress,
    ) -> Result<ImportPlan> {
        let known = self.library.store.game(id)?.map(|(game, _)| game);
        let earlier = self.library.store.origin(id)?;
        let pattern = hints.pattern.clone().or_else(|| earlier.as_ref()?.pattern.clone());
        // Pictures are for the cards that a game has, unless it was made from its pictures.
        if known.is_some()
            && pattern.is_none()
            && FolderUse::at(files.path()) == Some(FolderUse::Pictures)
        {
            return self.plan_scans(id, files.path(), progress);
        }

        let hints = Hints { pattern, ..hints.clone() };
        let mut receipt = ImportReport::default();
        let mut imported =
            Imported::read(files.path(), known.as_ref(), &hints, &mut receipt.notes)?;
        if known.is_some() {
            self.require_same_game(id, &imported)?;
        } else {
            receipt.twin = self
                .library
                .games()
                .all()?
                .into_iter()
                .find(|other| claim_to_be_one_game(other, &imported.game));
            if let Some(name) = &hints.name {
                imported.game.name = Label::new(name.trim());
            }
        }

        // Files from disk that are added to a game do not make it forget its link.
        let has_link = earlier.is_some_and(|earlier| earlier.place.link().is_some());
        let place = files.place(imported.update_link.take());
        let place = place.filter(|_| {
            !is_built_in(id) && (!has_link || matches!(files, GameFiles::Downloaded(_)))
        });
        let origin = place.map(|place| GameOrigin {
            place,
            encoding: hints.encoding,
            columns: hints.columns,
            part: hints.part,
            pattern: receipt.notes.scans.as_ref().map(|scans| scans.pattern.clone()),
            with_decks: extras.decks,
        });
        let mut plan = self.plan_imported(id, imported, extras, receipt, progress)?;
        let write_game = plan.write;
        let id = id.clone();
        plan.write = Box::new(move |tx, progress| {
            write_game(tx, progress)?;
            origin.as_ref().map_or(Ok(()), |origin| tx.set_origin(&id, origin))
        });
        Ok(plan)
    }

    fn plan_imported(
        &self,
        id: &GameId,
        mut imported: Imported,
        extras: Extras,
        mut receipt: ImportReport,
        progress: &Progress,
    ) -> Result<ImportPlan> {
        receipt.name = id.to_string();
        imported.game.id = id.clone();
        add_aliases_field(&mut imported.game);
        let renamed = self.library.store.renamed_by_user(id)?;
        if imported.is_pack && !renamed.is_empty() {
            follow_renames(&mut imported.game, &renamed);
        }
        let base = imported.is_pack.then(|| imported.game.clone());
        let deleted = self.library.store.deleted_parts(id)?;
        let mut game = match self.library.store.game(id)? {
            Some((current, base)) => {
                let kept = current.parts();
                let mut game = updated(current, base.filter(|_| imported.is_pack), &imported);
                game.retain_parts(|part| kept.contains(&part) || !deleted.contains(&part));
                game
            }
            None => imported.game.clone(),
        };
        if !imported.is_pack {
            self.tell_namesakes_apart(&mut game, &mut imported, &mut receipt)?;
        }
        validate(&game)?;
        receipt.preset = Preset::offered_for(&game);
        let samples = std::mem::take(&mut imported.decks);
        let mut starters = Vec::new();
        match receipt.preset.as_ref().filter(|_| extras.preset) {
            Some(preset) if preset.has_referee() && !game.has_referee() => {
                preset.apply_referee(&mut game)?;
                starters = preset.decks();
                // A download is often known only by its folder's name.
                if base.is_none() && self.library.store.game(id)?.is_none() {
                    game.name = preset.name.clone();
                }
            }
            Some(preset) => preset.apply(&mut game),
            None => {}
        }

        if self.library.store.game(id)?.is_none() && !imported.is_pack {
            let knows_hand = imported.knows_hand || extras.preset && receipt.preset.is_some();
            receipt.guesses = Some(Guesses { game: game.clone(), knows_hand });
        }
        let mut loose = std::mem::take(&mut imported.loose_decks);
        receipt.loose_decks = loose.len();
        loose.retain(|_| extras.decks);
        let back =
            imported.back.take().and_then(|file| receipt.notes.pass_over(CheckedScan::read(file)));
        // Several boosters may have one picture, whose fault is told once.
        let mut faulty = BTreeSet::new();
        let checked = |(name, file): (String, File)| {
            let path = Some(file.name.clone()).filter(|path| !faulty.contains(path))?;
            let scan = receipt.notes.pass_over(CheckedScan::read(file));
            faulty.extend(scan.is_none().then_some(path));
            Some((name, scan?))
        };
        let booster_pictures: Vec<(String, _)> = std::mem::take(&mut imported.booster_pictures)
            .into_iter()
            .filter_map(checked)
            .collect();
        imported.back_link.take_if(|_| back.is_some());

        let kept = kept(&imported.game, back.is_some());
        let changes = self.card_changes(&game, imported, Merge::Update, &mut receipt, progress)?;
        receipt.tell_of_pictures(changes.printings);
        receipt.summary.extend(kept);

        let mut decks = Vec::new();
        let mut given = Vec::new();
        let mut revised = Vec::new();
        if !samples.is_empty() || !loose.is_empty() || !game.scripts.is_empty() {
            let cards = changes.outcome(self.library, &game)?;
            for source in &samples {
                let deck = decks::read_sample(source, &cards, &mut receipt.notes)?;
                if is_built_in(id) {
                    given.push(given_key(&deck));
                }
                if !self.library.settings().get::<bool>(&given_key(&deck))? {
                    self.plan_sample(deck, &mut decks)?;
                } else {
                    revised.push(deck);
                }
            }
            self.plan_loose_decks(&cards, &loose, &mut decks, &mut receipt)?;
            self.plan_starters(&starters, &cards, &mut decks)?;
            let offered = decks.len();
            decks.retain(|deck| !deleted.contains(&GamePart::new(PartKind::Deck, &deck.name)));
            if decks.len() < offered {
                receipt.summary.push(msg!("import.deleted-decks", n = offered - decks.len()));
            }
            if !loose.is_empty() || !starters.is_empty() {
                receipt.summary.push(msg!("import.decks-added", n = decks.len()));
            }
            if !game.scripts.is_empty() {
                receipt.summary.push(Coverage::of(&cards)?.summary());
            }
        }

        let adds_pictures =
            changes.adds_pictures() || back.is_some() || !booster_pictures.is_empty();
        let plan =
            self.long_plan(msg!("game.imported", id = id), receipt, move |tx, progress| {
                tx.save_definition(&game, base.as_ref())?;
                if let Some(back) = &back {
                    tx.set_card_back(&game.id, back.store(tx)?)?;
                }
                for (booster, picture) in &booster_pictures {
                    tx.set_booster_picture(&game.id, booster, picture.store(tx)?)?;
                }
                let mut renamed = changes.write(tx, &game, progress)?;
                // A pack's own rules have the new names already.
                renamed.retain(|_| base.as_ref().is_none_or(|base| base.rules != game.rules));
                for deck in &decks {
                    decks::store(tx, deck)?;
                }
                for deck in &revised {
                    decks::revise_sample(tx, deck)?;
                }
                for key in &given {
                    tx.set_setting(key, &true)?;
                }
                follow_cards(tx, game.clone(), &renamed)
            })?;
        Ok(ImportPlan { adds_pictures, ..plan })
    }

    /// A file that is no deck is reported, and does not hold up the game.
    fn plan_loose_decks(
        &self,
        cards: &Catalogue,
        files: &[File],
        planned: &mut Vec<Deck>,
        receipt: &mut ImportReport,
    ) -> Result<()> {
        let mut read = Vec::<Deck>::new();
        for file in files {
            let mut notes = Notes::default();
            let deck =
                file.read().and_then(|source| decks::read_sample(&source, cards, &mut notes));
            let Some(mut deck) = receipt.notes.pass_over(deck) else { continue };
            // One deck may come in two formats, and two decks may have one name.
            let namesakes: Vec<_> =
                read.iter().filter(|other| fold(&other.name) == fold(&deck.name)).collect();
            let is_repeat = namesakes.iter().any(|other| decks::have_same_cards(other, &deck));
            let number = namesakes.len() + 1;
            if is_repeat {
                continue;
            }
            read.push(deck.clone());
            if number > 1 {
                deck.name = format!("{} ({number})", deck.name);
            }
            self.plan_sample(deck, planned)?;
            let unknown = notes.unresolved.iter().map(|card| card.problem(&file.name));
            receipt.notes.problems.extend(unknown.chain(notes.problems));
        }
        Ok(())
    }
}
