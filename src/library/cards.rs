//! Finding, adding, editing, merging and deleting cards.

use std::sync::Arc;

use super::Change;
use super::collection::{join_holding, take_plainest};
use crate::exchange::deck::readings;
use crate::model::{
    Card, CardRef, Catalogue, Face, Game, Holding, PrintingId, Renamed, Result, Role, Row, Text,
    bail, error, fold, msg,
};

use super::Cards;
use crate::input;
use crate::input::FieldEdits;
use crate::model::GameId;
use crate::rules::{Speller, follow_renames};
use crate::store::{PrintingOrigin, StoredPrinting, Transaction};

/// What a new name is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Renaming {
    /// The card, with all its printings.
    #[default]
    Card,
    /// One printing, which so becomes another card.
    Printing,
}

impl Cards<'_> {
    /// Enough of a game's catalogue to resolve these references.
    pub fn near(&self, game: &GameId, wanted: &[CardRef]) -> Result<Catalogue> {
        self.library
            .store
            .snapshot(|| self.library.store.catalogue_near(self.library.games().get(game)?, wanted))
    }

    /// Enough of a game's catalogue to [`input::identify_card`] what was typed or, if that is no card,
    /// all of it to suggest one from.
    pub fn for_typed(&self, game: &GameId, typed: &str) -> Result<Arc<Catalogue>> {
        let mut wanted = readings(typed.trim());
        wanted.push(CardRef { number: typed.into(), ..CardRef::default() });
        let near = self.near(game, &wanted)?;
        if near.resolve(&input::identify_card(&near, typed)).is_some() {
            Ok(near.into())
        } else {
            self.library.catalogue(game)
        }
    }

    /// The card that these edits describe, with the catalogue's cards that share its name or number.
    pub fn draft(&self, game: &GameId, edits: &FieldEdits) -> Result<(Card, Catalogue)> {
        let card = input::edited_card(
            &Catalogue::new(self.library.games().get(game)?.into()),
            Card::default(),
            edits,
        )?;
        let like = CardRef { number: card.number.clone(), ..CardRef::named(&card.name) };
        Ok((card, self.near(game, &[like])?))
    }

    pub fn add(&self, game: &GameId, edits: &FieldEdits) -> Result<Change> {
        self.add_with(game, edits, None, None)
    }

    /// With its scan, and the number of copies that the user owns.
    pub fn add_with(
        &self,
        game: &GameId,
        edits: &FieldEdits,
        scan: Option<&[u8]>,
        owned: Option<u32>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let (card, cards) = self.draft(game, edits)?;
            let is_same = |&row: &Row| {
                [cards.name(row), cards.set(row), cards.number(row)]
                    == [&card.name, &card.set, &card.number]
            };
            if cards.named(&card.name).iter().any(is_same) {
                bail!("card.exists", card = &card.name);
            }
            let what = msg!("card.added", card = &card.name);
            let added = tx.add_printings(&cards.game, &[card], PrintingOrigin::Own)?;
            if let Some((&id, scan)) = added.first().zip(scan) {
                tx.set_scan(id, Face::Front, Some(tx.add_image(scan)?))?;
            }
            follow_cards(tx, Game::clone(&cards.game), &[])?;
            let Some((&id, owned)) = added.first().zip(owned) else { return Ok(what) };
            // Copies that were entered before their card have just been linked, and are among these.
            let owned = owned.max(tx.copies_owned(id)?);
            self.with_copies_owned(tx, game, id, owned, what)
        })
    }

    pub(super) fn stored_printing(&self, id: PrintingId) -> Result<StoredPrinting> {
        self.library.store.printing(id)?.ok_or_else(|| error!("card.gone"))
    }

    pub fn edit(
        &self,
        game: &GameId,
        id: PrintingId,
        edits: &FieldEdits,
        renaming: Renaming,
    ) -> Result<Change> {
        self.edit_with(game, id, edits, renaming, None)
    }

    /// With a new number of copies that the user owns, if one is given.
    pub fn edit_with(
        &self,
        game_id: &GameId,
        id: PrintingId,
        edits: &FieldEdits,
        renaming: Renaming,
        owned: Option<u32>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let game = self.library.games().get(game_id)?;
            let old = self.stored_printing(id)?;
            let card =
                input::edited_card(&Catalogue::new(game.clone().into()), old.card.clone(), edits)?;
            let mut printings = vec![old.edited(card.clone())];
            if card.name != old.card.name && renaming == Renaming::Card {
                let others =
                    tx.printings_of(old.card_id)?.into_iter().filter(|other| other.id != id);
                printings.extend(others.map(|other| {
                    other.edited(Card { name: card.name.clone(), ..other.card.clone() })
                }));
            }
            let other_names = |card: &Card| {
                Role::OTHER_NAMES
                    .iter()
                    .flat_map(|&role| game.value(card, role).split(['|', '｜']))
                    .filter(|name| !name.is_empty())
                    .map(CardRef::named)
                    .collect::<Vec<_>>()
            };
            let mut dropped = other_names(&old.card);
            dropped.retain(|name| !other_names(&card).contains(name));
            let before =
                self.near(&game.id, &[&dropped[..], &[CardRef::named(&card.name)]].concat())?;
            let joined = input::card_joined(&before, old.card_id, &card);
            let what = match (joined, printings.len()) {
                (Some(row), _) => {
                    msg!("card.merged", gone = &old.card.name, kept = before.name(row))
                }
                (None, 1) => msg!("card.edited", card = &old.card.name),
                (None, n) => msg!("card.renamed", card = &old.card.name, new = &card.name, n = n),
            };
            printings.retain(|printing| *printing != old);
            let mut renamed = tx.save_printings(&game, &printings)?;
            // A ban list may call the card by a spelling that it no longer has.
            dropped.retain(|alias| {
                before.resolve(alias).is_some_and(|found| before.card_id(found.row) == old.card_id)
                    && fold(&alias.name) != fold(&old.card.name)
            });
            renamed.extend(
                dropped
                    .into_iter()
                    .map(|alias| Renamed { from: alias.name, to: card.name.clone() }),
            );
            follow_cards(tx, game, &renamed)?;
            match owned {
                Some(owned) => self.with_copies_owned(tx, game_id, id, owned, what),
                None => Ok(what),
            }
        })
    }

    /// Adds plain copies of a printing, or takes the plainest away, and adds their number to `what`.
    fn with_copies_owned(
        &self,
        tx: &Transaction,
        game: &GameId,
        id: PrintingId,
        owned: u32,
        what: Text,
    ) -> Result<Text> {
        let before = tx.copies_owned(id)?;
        let card = CardRef::named(&self.stored_printing(id)?.card.name);
        if owned > before {
            join_holding(
                tx,
                game,
                Holding { printing: Some(id), ..Holding::of(card, owned - before) },
            )?;
        } else {
            take_plainest(tx, tx.holdings_of(game, Some(id))?, &card, before - owned)?;
        }
        Ok(if owned == 0 && before == 0 {
            what
        } else {
            msg!("card.with-copies", what = what, n = owned)
        })
    }

    /// Whatever refers to the printing stays, flagged. Its holdings still count as copies of the
    /// card, if that has another printing.
    pub fn delete(&self, game: &GameId, id: PrintingId) -> Result<Change> {
        self.library.change(|tx| {
            let gone = StoredPrinting { removed: true, ..self.stored_printing(id)? };
            let cards = self.near(game, &[CardRef::named(&gone.card.name)])?;
            tx.save_printings(&cards.game, std::slice::from_ref(&gone))?;
            let printing = tx.printings_of(gone.card_id)?.first().map(|other| other.id);
            for holding in tx.holdings_of(game, Some(id))? {
                let mut card = holding.reference(&cards);
                // Other cards may have the same id at the source, and the set says enough.
                if !card.set.is_empty() {
                    card.source_id.clear();
                }
                tx.save_holding(&Holding { printing, card, ..holding })?;
            }
            Ok(msg!("card.deleted", card = gone.card.name))
        })
    }

    /// Makes two printings one. `kept` gains the other's holdings and deck lines, and any values and
    /// scans that it lacks. If that was its card's last printing, the two cards become one as well.
    pub fn merge(&self, game: &GameId, gone: PrintingId, kept: PrintingId) -> Result<Change> {
        if gone == kept {
            bail!("card.same");
        }
        self.library.change(|tx| {
            let game = self.library.games().get(game)?;
            let gone = self.stored_printing(gone)?;
            let kept = self.stored_printing(kept)?;
            if game.is_unofficial(&gone.card.set) != game.is_unofficial(&kept.card.set) {
                bail!("card.practice-never-merges");
            }
            let ends_card = tx.printings_of(gone.card_id)?.len() == 1;
            let mut card = kept.card.clone();
            for (field, value) in gone.card.fields.iter() {
                if matches!(card.get(field), "" | "?") {
                    card.set_field(field, value);
                }
            }
            if let Some(aliases) = game
                .field_with(Role::Aliases)
                .filter(|_| ends_card && fold(&gone.card.name) != fold(&card.name))
            {
                let all = format!("{}|{}", card.get(&aliases.id), gone.card.name);
                card.set_field(&aliases.id, all.trim_start_matches('|'));
            }
            for face in [Face::Front, Face::Back] {
                tx.set_scan(kept.id, face, tx.scan(kept.id, face)?.or(tx.scan(gone.id, face)?))?;
            }
            tx.save_printings(
                &game,
                &[kept.edited(card), StoredPrinting { removed: true, ..gone.clone() }],
            )?;
            tx.merge_printing(gone.id, kept.id)?;
            tx.pass_on_present_value(gone.id, kept.id)?;
            tx.leave_stand_ins(gone.id, gone.card_id)?;
            for holding in tx.holdings_of(&game.id, Some(gone.id))? {
                tx.save_holding(&Holding { printing: Some(kept.id), ..holding })?;
            }
            let what = msg!("card.merged", gone = &gone.card.name, kept = &kept.card.name);
            let mut renamed = Vec::new();
            if ends_card {
                tx.merge_card(gone.card_id, kept.card_id)?;
                renamed.push(Renamed { from: gone.card.name, to: kept.card.name });
            }
            follow_cards(tx, game, &renamed).map(|()| what)
        })
    }
}

impl Cards<'_> {
    /// Earlier versions made a real card a printing of the practice card that had its name.
    pub(super) fn part_merged_practice_cards(&self) -> Result<()> {
        const DONE: &str = "practice-cards-parted";
        if self.library.settings().get(DONE)? {
            return Ok(());
        }
        self.library.store.write_without_undo(|tx| {
            self.keep_practice_cards_apart(tx)?;
            tx.set_setting(DONE, &true)
        })
    }

    pub(super) fn keep_practice_cards_apart(&self, tx: &Transaction) -> Result<()> {
        for game in self.library.games().all()? {
            if !tx.practice_namesakes(&game)?.is_empty() {
                follow_cards(tx, game, &[])?;
            }
        }
        Ok(())
    }
}

/// After cards have changed: practice cards give up real cards' names, the rules follow new names,
/// and what was unknown finds its card.
pub(super) fn follow_cards(tx: &Transaction, mut game: Game, renamed: &[Renamed]) -> Result<()> {
    // The practice card's name goes first, or a real card that has just taken it would follow it.
    let renamed = &[&tx.rename_practice_namesakes(&game)?, renamed].concat();
    if !renamed.is_empty() {
        follow_renames(&mut game, renamed);
        // So that the rules still count as the pack's own, and are updated with it.
        let mut base = tx.game(&game.id)?.and_then(|(_, base)| base);
        if let Some(base) = &mut base {
            follow_renames(base, renamed);
        }
        tx.save_definition(&game, base.as_ref())?;
        follow_in_effects(tx, &game, renamed)?;
        follow_in_good_hands(tx, &game, renamed)?;
    }
    tx.link_loose(&game)
}

fn follow_in_good_hands(tx: &Transaction, game: &Game, renamed: &[Renamed]) -> Result<()> {
    let speller = Speller::new(game, renamed);
    for before in tx.decks(Some(&game.id))? {
        let good_hand = before.good_hand.iter().map(|want| speller.query(want)).collect();
        tx.save_deck(&crate::model::Deck { good_hand, ..before.clone() }, Some(&before))?;
    }
    Ok(())
}

fn follow_in_effects(tx: &Transaction, game: &Game, renamed: &[Renamed]) -> Result<()> {
    let Some(field) = game.field_with(Role::Effect).filter(|_| game.referee.is_some()) else {
        return Ok(());
    };
    let speller = Speller::new(game, renamed);
    let respelt = |old: StoredPrinting| {
        let mut card = old.card.clone();
        card.set_field(&field.id, &speller.query(old.card.get(&field.id)));
        (card != old.card).then(|| old.edited(card))
    };
    let changed: Vec<_> = tx.printings(&game.id)?.into_iter().filter_map(respelt).collect();
    tx.save_printings(game, &changed).map(drop)
}
