//! Bringing in games and card tables, and updating them without losing the user's work.

use std::path::{Path, PathBuf};

use super::games::{add_aliases_field, validate};
use super::reconcile::{Merge, find_printings, merged, pair_up, updated};
use super::{Commit, Library};
use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::catalogue::{Imported, Preset, read_cards};
use crate::exchange::{Hints, Notes, Source, deck, read_picture};
use crate::games;
use crate::model::{Catalogue, Deck, Error, Game, PrintingId, Problem, Result, Text, msg};
use crate::store::Origin;

/// What an import did or, in a preview, would do.
#[derive(Debug, Clone, Default)]
pub struct Receipt {
    /// The game or deck that it went into.
    pub name: String,
    /// Printings for a catalogue; copies for a deck or a collection.
    pub count: u64,
    pub summary: Vec<Text>,
    pub notes: Notes,
    /// Rules that suit the game, which has none.
    pub preset: Option<Preset>,
    /// How many deck files lie beside the game's cards.
    pub loose_decks: usize,
}

/// What to take along with a game's cards.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    /// The ready-made rules that suit it, if it has none.
    pub preset: bool,
    /// The deck files in its folder.
    pub decks: bool,
}

impl Library {
    pub(super) fn install_built_in_packs(&self) -> Result<()> {
        BuiltIn::all().try_for_each(|pack| {
            self.install(&pack.id(), &pack.version(), |notes| pack.read(notes))
        })
    }

    pub(super) fn install(
        &self,
        id: &str,
        version: &str,
        read: impl FnOnce(&mut Notes) -> Result<Imported>,
    ) -> Result<()> {
        let key = format!("pack:{id}");
        let is_current = || Ok::<_, Error>(self.setting::<String>(&key)? == version);
        if is_current()? {
            return Ok(());
        }
        self.store.change(Commit::Housekeeping, "".into(), || {
            let mut receipt = Receipt::default();
            if !is_current()? {
                self.store_game(id, read(&mut receipt.notes)?, &mut receipt)?;
            }
            self.set_setting(&key, &version)
        })
    }

    /// Imports a pack, another program's folder or a table as game `id`, or updates that game.
    pub fn import_game(
        &self,
        path: &Path,
        id: &str,
        hints: &Hints,
        extras: Extras,
        commit: Commit,
    ) -> Result<Receipt> {
        let mut receipt = Receipt { name: id.into(), ..Receipt::default() };
        let known = self.store.game(id)?.map(|(game, _)| game);
        let mut imported = Imported::read(path, known.as_ref(), hints, &mut receipt.notes)?;
        let loose_decks = std::mem::take(&mut imported.loose_decks);
        receipt.loose_decks = loose_decks.len();
        self.store.change(commit, msg!("game.imported", id = id), || {
            let mut game = self.store_game(id, imported, &mut receipt)?;
            receipt.preset = Preset::offered_for(&game);
            if let Some(preset) = receipt.preset.as_ref().filter(|_| extras.preset) {
                preset.apply(&mut game);
                self.store.save_game(&game, None)?;
            }
            if extras.decks && !loose_decks.is_empty() {
                self.store_loose_decks(&self.store.catalogue(game)?, &loose_decks, &mut receipt)?;
            }
            Ok(())
        })?;
        Ok(receipt)
    }

    /// A file that is no deck is reported, and does not hold up the game.
    fn store_loose_decks(
        &self,
        cards: &Catalogue,
        files: &[PathBuf],
        receipt: &mut Receipt,
    ) -> Result<()> {
        let mut added = 0_usize;
        for file in files {
            let mut notes = Notes::default();
            let read =
                Source::read(file).and_then(|source| read_named_deck(&source, cards, &mut notes));
            match read {
                Ok(deck) => added += usize::from(self.store_new_deck(deck)?),
                Err(error) => notes.problems = vec![Problem::new("", None, error.text())],
            }
            let unknown = notes
                .unresolved
                .iter()
                .map(|card| Problem::new(&file.display().to_string(), None, card.explain()));
            receipt.notes.problems.extend(unknown.chain(notes.problems));
        }
        receipt.summary.push(msg!("import.decks-added", n = added));
        Ok(())
    }

    /// Says whether the deck was stored, which it is not if its game has one of that name.
    fn store_new_deck(&self, mut deck: Deck) -> Result<bool> {
        if self.store.deck(&deck.name)?.is_some_and(|other| other.game != deck.game) {
            deck.name = format!("{} ({})", deck.name, deck.game);
        }
        let is_new = self.store.deck(&deck.name)?.is_none();
        if is_new {
            self.store.save_deck(&deck, None)?;
        }
        Ok(is_new)
    }

    pub fn import_cards(
        &self,
        id: &str,
        source: &Source,
        hints: &Hints,
        commit: Commit,
    ) -> Result<Receipt> {
        let mut receipt = Receipt { name: id.into(), ..Receipt::default() };
        self.store.change(commit, msg!("card.imported", file = source.stem()), || {
            let mut imported = read_cards(source, &self.game(id)?, hints, &mut receipt.notes)?;
            find_printings(&mut imported.cards, &*self.catalogue(id)?, &mut receipt.notes);
            validate(&imported.game).and_then(|()| self.store.save_game(&imported.game, None))?;
            let columns = receipt.notes.columns.clone();
            self.store_cards(&imported.game, &imported, Merge::Edit(&columns), &mut receipt)
        })?;
        Ok(receipt)
    }

    fn store_game(&self, id: &str, mut imported: Imported, receipt: &mut Receipt) -> Result<Game> {
        imported.game.id = id.into();
        add_aliases_field(&mut imported.game);
        let game = match self.store.game(id)? {
            Some((current, base)) => updated(current, base.filter(|_| imported.is_pack), &imported),
            None => imported.game.clone(),
        };
        validate(&game)?;
        self.store.save_game(&game, imported.is_pack.then_some(&imported.game))?;
        self.store_cards(&game, &imported, Merge::Update, receipt)?;
        if !imported.decks.is_empty() {
            self.store_sample_decks(
                &self.store.catalogue(game.clone())?,
                &imported.decks,
                receipt,
            )?;
        }
        Ok(game)
    }

    /// A built-in sample deck is given once: after that it is the user's, to change or delete.
    fn store_sample_decks(
        &self,
        cards: &Catalogue,
        decks: &[Source],
        receipt: &mut Receipt,
    ) -> Result<()> {
        for source in decks {
            let deck = read_named_deck(source, cards, &mut receipt.notes)?;
            let given = format!("sample:{}:{}", deck.game, deck.name);
            if !self.setting::<bool>(&given)? {
                self.store_new_deck(deck)?;
            }
            if Self::is_built_in(&cards.game.id) {
                self.set_setting(&given, &true)?;
            }
        }
        Ok(())
    }

    fn store_cards(
        &self,
        game: &Game,
        imported: &Imported,
        merge: Merge,
        receipt: &mut Receipt,
    ) -> Result<()> {
        let stored = self.store.cards(&game.id)?;
        let pairs = pair_up(&imported.cards, &stored, merge);
        let (mut changed, mut renamed) = (0_usize, Vec::new());
        // A table that lacks a column says nothing about it, so the stored values stay.
        let is_absent = |field: &&str| {
            !imported.is_pack && imported.cards.iter().all(|card| card.get(field).is_empty())
        };
        let absent: Vec<_> = match merge {
            Merge::Update => {
                game.fields.iter().map(|field| field.id.as_str()).filter(is_absent).collect()
            }
            Merge::Edit(_) => Vec::new(),
        };
        for (card, old) in imported
            .cards
            .iter()
            .zip(&pairs)
            .filter_map(|(card, pair)| Some((card, &stored[(*pair)?])))
        {
            let (mut card, before) = (card.clone(), old.base.as_ref().unwrap_or(&old.card));
            for field in &absent {
                card.set_field(field, before.get(field));
            }
            let new = merged(game, old, &card, merge);
            if new != *old {
                self.store.save_card(&new)?;
                changed += usize::from(new.card != old.card || new.removed != old.removed);
                renamed.push((old.card.clone(), new.card));
            }
        }
        let fresh: Vec<_> = imported
            .cards
            .iter()
            .zip(&pairs)
            .filter(|(_, pair)| pair.is_none())
            .map(|(card, _)| card)
            .collect();
        let mut added = self
            .store
            .add_cards(
                &game.id,
                &fresh,
                if matches!(merge, Merge::Update) { Origin::Imported } else { Origin::Own },
            )?
            .into_iter();
        let ids: Vec<Option<PrintingId>> = pairs
            .iter()
            .map(|pair| pair.map_or_else(|| added.next(), |at| Some(stored[at].id)))
            .collect();
        self.follow_cards(game, &renamed)?;

        for (id, face, path) in
            imported.scans.iter().filter_map(|(at, face, path)| Some((ids[*at]?, *face, path)))
        {
            // A scan that the user attached is never replaced.
            match self.store.scan(id, face)?.is_none().then(|| read_picture(path)) {
                Some(Ok(bytes)) => {
                    self.store.set_scan(id, face, Some(self.store.add_image(&bytes)?))?;
                }
                Some(Err(error)) => {
                    receipt.notes.problems.push(Problem::new("", None, error.text()));
                }
                None => {}
            }
        }
        if let Some(ruleset) = games::ruleset(game) {
            let fields = Catalogue::new(game.clone().into());
            let faults = imported
                .cards
                .iter()
                .filter(|card| !card.get("effect").is_empty())
                .filter_map(|card| Some((card, ruleset.check_effect(card, &fields).err()?)));
            receipt
                .notes
                .problems
                .extend(faults.map(|(card, error)| Problem::new(&card.name, None, error.text())));
        }
        receipt.count = imported.cards.len() as u64;
        receipt.summary.push(msg!(
            "import.printings",
            count = receipt.count,
            added = fresh.len(),
            changed = changed
        ));
        Ok(())
    }
}

/// A deck with no title takes its file's name.
fn read_named_deck(source: &Source, cards: &Catalogue, notes: &mut Notes) -> Result<Deck> {
    let deck = deck::read(source, cards, &Hints::default(), notes)?;
    let name = if deck.name.is_empty() { source.stem() } else { deck.name };
    Ok(Deck { name: name.replace(char::is_control, " ").trim().into(), ..deck })
}
