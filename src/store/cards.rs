//! Writing printings, and keeping each under the one card that has its name.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use rusqlite::types::ToSqlOutput;

use super::printings::{PrintingOrigin, StoredPrinting};
use super::{BATCH, GAME, Transaction, to_json};
use crate::model::{
    Card, CardId, Game, PrintingId, Progress, Renamed, Result, Role, fold, number_key,
    other_spellings,
};

/// What a printing can be looked up by, besides its name.
fn other_names(game: &Game, card: &Card) -> Option<String> {
    let values = Role::OTHER_NAMES.map(|role| game.value(card, role));
    let names = other_spellings(&fold(&card.name), values.into_iter());
    (!names.is_empty()).then(|| to_json(&names))
}

fn key_of_number(card: &Card) -> Option<String> {
    (!card.number.is_empty()).then(|| number_key(&card.number))
}

/// What the printings of one card have in common.
#[derive(PartialEq, Eq, Hash)]
struct CardKey {
    /// Folded.
    name: String,
    is_practice: bool,
}

impl CardKey {
    fn of(game: &Game, card: &Card) -> Self {
        Self { name: fold(&card.name), is_practice: game.is_unofficial(&card.set) }
    }
}

impl Transaction<'_> {
    /// A real card and a practice card are never taken for each other, whatever their names.
    fn card_with_key(
        &self,
        game: &Game,
        key: &CardKey,
        besides: Option<CardId>,
    ) -> Result<Option<CardId>> {
        let sql = format!(
            "SELECT id FROM card WHERE game_id = {GAME} AND key = ?2 AND merged_into IS NULL AND id IS NOT ?3"
        );
        let ids = (&game.id, &key.name, besides.map(|card| card.0));
        for card in self.list(&sql, ids, |row| Ok(CardId(row.get(0)?)))? {
            let is_of_other_kind = |printing: &StoredPrinting| {
                game.is_unofficial(&printing.card.set) != key.is_practice
            };
            if !game.has_practice_cards() || !self.printings_of(card)?.iter().any(is_of_other_kind)
            {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    /// The card of each printing, by its name. One that is new is created.
    fn cards_of<'a>(
        &self,
        game: &Game,
        printings: impl Iterator<Item = &'a Card>,
    ) -> Result<Vec<CardId>> {
        let game_key = self.game_key(&game.id)?;
        let keys: Vec<_> = printings.map(|card| CardKey::of(game, card)).collect();
        let has_cards =
            self.value::<i64>("SELECT 1 FROM card WHERE game_id = ?1", [game_key])?.is_some();
        let mut cards = HashMap::with_capacity(keys.len());
        let mut new = Vec::new();
        for key in &keys {
            if let Entry::Vacant(entry) = cards.entry(key) {
                let known = if has_cards { self.card_with_key(game, key, None)? } else { None };
                if entry.insert(known).is_none() {
                    new.push(key);
                }
            }
        }
        for batch in new.chunks(BATCH) {
            let values = batch.iter().map(|key| key.name.as_str().into());
            let row = format!("({game_key}, ?)");
            let ids = self.insert("card (game_id, key)", &row, batch.len(), values)?;
            cards.extend(batch.iter().copied().zip(ids.map(|id| Some(CardId(id)))));
        }
        Ok(keys.iter().filter_map(|key| cards[key]).collect())
    }

    pub fn add_printings(
        &self,
        game: &Game,
        printings: &[Card],
        origin: PrintingOrigin,
    ) -> Result<Vec<PrintingId>> {
        self.add_printings_showing(game, printings, origin, &Progress::default())
    }

    /// Advances `progress` by one for each printing.
    pub fn add_printings_showing(
        &self,
        game: &Game,
        printings: &[Card],
        origin: PrintingOrigin,
        progress: &Progress,
    ) -> Result<Vec<PrintingId>> {
        const TABLE: &str = "printing (game_id, own, card_id, name, set_code, number, source_id, fields, other_names, number_key)";
        let key = self.game_key(&game.id)?;
        let cards = self.cards_of(game, printings.iter())?;
        let row =
            format!("({key}, {}, ?, ?, ?, ?, ?, ?, ?, ?)", u8::from(origin == PrintingOrigin::Own));
        let mut ids = Vec::with_capacity(printings.len());
        let (sender, computed) = std::sync::mpsc::sync_channel(4);
        std::thread::scope(|scope| {
            // These columns are worked out while SQLite writes the batch before.
            scope.spawn(move || {
                let columns = |card: &Card| {
                    [Some(to_json(&card.fields)), other_names(game, card), key_of_number(card)]
                };
                printings
                    .chunks(BATCH)
                    .try_for_each(|batch| sender.send(Vec::from_iter(batch.iter().map(columns))))
            });
            for ((batch, cards), computed) in
                printings.chunks(BATCH).zip(cards.chunks(BATCH)).zip(computed)
            {
                let values =
                    batch.iter().zip(cards).zip(computed).flat_map(|((card, id), computed)| {
                        let printed = [&card.name, &card.set, &card.number, &card.source_id]
                            .map(|text| text.as_str().into());
                        [id.0.into()]
                            .into_iter()
                            .chain(printed)
                            .chain(computed.map(|text| ToSqlOutput::Owned(text.into())))
                    });
                ids.extend(self.insert(TABLE, &row, batch.len(), values)?.map(PrintingId));
                progress.advance(batch.len() as u64)?;
            }
            Ok(ids)
        })
    }

    /// Writes printings. A card follows its printings to a new name if none stays behind, and
    /// becomes one with any card that has that name already.
    pub fn save_printings(
        &self,
        game: &Game,
        printings: &[StoredPrinting],
    ) -> Result<Vec<Renamed>> {
        let mut leaving = BTreeMap::<CardId, Vec<&StoredPrinting>>::new();
        let mut old_names = BTreeMap::new();
        for printing in printings {
            let sql = "SELECT name FROM printing WHERE id = ?1 AND NOT removed";
            let old_name: Option<String> = self.value(sql, [printing.id.0])?;
            self.write_printing(game, printing)?;
            let sql = "SELECT 1 FROM card WHERE id = ?1 AND key = ?2 AND merged_into IS NULL";
            if !printing.removed
                && self
                    .value::<i64>(sql, (printing.card_id.0, fold(&printing.card.name)))?
                    .is_none()
            {
                leaving.entry(printing.card_id).or_default().push(printing);
                // One that comes back from being merged away does not take its card along.
                old_names.extend(old_name.map(|name| (printing.card_id, name)));
            }
        }
        // All cards are renamed before any is looked up, so that two can swap names.
        let mut renamed = Vec::new();
        for (&card, printings) in &leaving {
            let to = &printings[0].card.name;
            let sql = "UPDATE card SET key = ?2 WHERE id = ?1 AND merged_into IS NULL";
            if let Some(from) = old_names.remove(&card)
                && self.printings_of(card)?.len() == printings.len()
                && self.run(sql, (card.0, fold(to)))? > 0
            {
                renamed.push((card, Renamed { from, to: to.clone() }));
            }
        }
        for (card, _) in &renamed {
            let key = CardKey::of(game, &leaving[card][0].card);
            if let Some(other) = self.card_with_key(game, &key, Some(*card))? {
                self.merge_card(*card, other)?;
            }
        }
        let leaving: Vec<_> = leaving.into_values().flatten().collect();
        self.place(game, &leaving)?;
        for printing in &leaving {
            self.leave_stand_ins(printing.id, printing.card_id)?;
        }
        Ok(renamed.into_iter().map(|(_, names)| names).collect())
    }

    fn write_printing(&self, game: &Game, printing: &StoredPrinting) -> Result<()> {
        let StoredPrinting { id, card, base, removed, .. } = printing;
        let sql = "UPDATE printing SET name = ?2, set_code = ?3, number = ?4, source_id = ?5, fields = ?6, base = ?7, removed = ?8, other_names = ?9, number_key = ?10,
    merged_into = iif(?8, merged_into, NULL), front = iif(?8, NULL, front), back = iif(?8, NULL, back) WHERE id = ?1";
        let values = (
            id.0,
            &card.name,
            &card.set,
            &card.number,
            &card.source_id,
            to_json(&card.fields),
            base.as_ref().map(to_json),
            removed,
            other_names(game, card),
            key_of_number(card),
        );
        self.run(sql, values).map(drop)
    }

    /// Puts each printing under the card of its name.
    pub(super) fn place(&self, game: &Game, printings: &[&StoredPrinting]) -> Result<()> {
        let cards = self.cards_of(game, printings.iter().map(|printing| &printing.card))?;
        for (printing, card) in printings.iter().zip(cards) {
            self.run("UPDATE printing SET card_id = ?2 WHERE id = ?1", (printing.id.0, card.0))?;
        }
        Ok(())
    }

    /// Copies of a printing that is not catalogued are filed under one that is. If that one has left
    /// `card`, they stay with the card.
    pub fn leave_stand_ins(&self, printing: PrintingId, card: CardId) -> Result<()> {
        let stayed = self.printings_of(card)?;
        if let Some(other) =
            stayed.first().filter(|_| stayed.iter().all(|other| other.id != printing))
        {
            let sql = "UPDATE holding SET printing_id = ?2 WHERE printing_id = ?1 AND set_code || number || source_id != ''";
            self.run(sql, (printing.0, other.id.0))?;
        }
        Ok(())
    }

    /// Whatever refers to `gone` means `kept` from now on.
    pub fn merge_card(&self, gone: CardId, kept: CardId) -> Result<()> {
        self.run("UPDATE printing SET card_id = ?2 WHERE card_id = ?1", (gone.0, kept.0))?;
        self.run(
            "UPDATE card SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1",
            (gone.0, kept.0),
        )
        .map(drop)
    }

    /// Deck lines that ask for `gone` mean `kept` from now on.
    pub fn merge_printing(&self, gone: PrintingId, kept: PrintingId) -> Result<()> {
        self.run(
            "UPDATE printing SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1",
            (gone.0, kept.0),
        )
        .map(drop)
    }

    /// Writes again what each printing can be looked up by, after the fields that hold it have changed.
    pub(super) fn write_lookup_keys(
        &self,
        game: &Game,
        printings: &[StoredPrinting],
    ) -> Result<()> {
        for StoredPrinting { id, card, .. } in printings {
            let sql = "UPDATE printing SET other_names = ?2, number_key = ?3 WHERE id = ?1 AND (other_names, number_key) IS NOT (?2, ?3)";
            self.run(sql, (id.0, other_names(game, card), key_of_number(card)))?;
        }
        Ok(())
    }

    /// Gives cards to the printings that have none, as in format 1.
    pub(super) fn place_strays(&self, game: &Game) -> Result<()> {
        let strays =
            self.printings_where(&format!("card_id IS NULL AND +game_id = {GAME}"), &game.id)?;
        self.place(game, &strays.iter().collect::<Vec<_>>())?;
        self.write_lookup_keys(game, &strays)
    }
}
