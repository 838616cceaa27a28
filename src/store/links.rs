//! References by id: spelling them as their cards are spelt today, and linking those that are only names.

use super::{Store, Transaction};
use crate::model::GameId;
use crate::model::{CardId, CardRef, Catalogue, Deck, Game, HoldingKind, Link, PrintingId, Result};

/// A line whose card, or the printing that it asks for, was not known when it was stored.
pub(super) fn is_loose(card: &CardRef) -> bool {
    match card.link {
        None => true,
        Some(Link::Card(_)) => card.names_a_printing(),
        Some(Link::Printing(_)) => false,
    }
}

impl Store {
    /// A card as it is now, after any merge, with its usual printing and that one's name. The order
    /// is that of [`Catalogue::printings`]. Of deleted ones, that which had the latest name comes first.
    fn usual_printing(&self, card: i64) -> Result<Option<(CardId, PrintingId, String)>> {
        let sql = "SELECT card_id, id, name FROM printing WHERE card_id = (SELECT coalesce(merged_into, id) FROM card WHERE id = ?1)
    ORDER BY removed, removed AND lower(name) != (SELECT key FROM card WHERE id = card_id), merged_into IS NOT NULL, source_id != '', id LIMIT 1";
        Ok(self
            .list(sql, [card], |row| {
                Ok((CardId(row.get(0)?), PrintingId(row.get(1)?), row.get(2)?))
            })?
            .pop())
    }

    /// A stored reference in today's words. One whose link leads nowhere keeps those that it had.
    pub(super) fn spelt_today(&self, stored: CardRef) -> Result<CardRef> {
        let today =
            match stored.link {
                None => None,
                Some(Link::Card(card)) => self.usual_printing(card.0)?.map(|(card, _, name)| {
                    CardRef { link: Some(Link::Card(card)), name, ..stored.clone() }
                }),
                Some(Link::Printing(printing)) => self.printing_today(printing)?,
            };
        Ok(today.unwrap_or(CardRef { link: None, ..stored }))
    }

    fn printing_today(&self, id: PrintingId) -> Result<Option<CardRef>> {
        let sql = "SELECT id, card_id, removed, name, set_code, number, source_id FROM printing
    WHERE id = (SELECT coalesce(merged_into, id) FROM printing WHERE id = ?1)";
        let found = self.list(sql, [id.0], |row| {
            let id = PrintingId(row.get(0)?);
            let link = Some(Link::Printing(id));
            let Some((_, usual, name)) = self.usual_printing(row.get(1)?)? else { return Ok(None) };
            if usual == id {
                return Ok(Some(CardRef { link, name, ..CardRef::default() }));
            }
            // A removed printing may have missed a change of name.
            let name = if row.get(2)? { name } else { row.get(3)? };
            Ok(Some(CardRef {
                link,
                name,
                set: row.get(4)?,
                number: row.get(5)?,
                source_id: row.get(6)?,
            }))
        })?;
        Ok(found.into_iter().flatten().next())
    }
}

impl Transaction<'_> {
    /// After cards were added or renamed: unknown deck lines, wants and holdings find them.
    pub fn link_loose(&self, game: &Game) -> Result<()> {
        self.link_lists(game)?;
        let mut waiting = self.unsettled_holdings(&game.id)?;
        waiting.retain(|holding| holding.kind == HoldingKind::Card);
        for holding in &mut waiting {
            // One of an unknown printing stays with its card, whatever that is called by now.
            let printing = holding.printing.map(|id| self.printing(id)).transpose()?.flatten();
            holding.card.link = printing.map(|printing| Link::Card(printing.card_id));
        }
        // Copies may have been entered by a number before its card was typed in.
        for holding in &mut waiting {
            if holding.printing.is_none() && holding.card.name.chars().all(|c| c.is_ascii_digit()) {
                let by_number = CardRef { number: holding.card.name.clone(), ..CardRef::default() };
                let cards =
                    self.catalogue_near(game.clone(), &[holding.card.clone(), by_number])?;
                if let &[row] = cards.numbered(&holding.card.name)
                    && cards.resolve(&holding.card).is_none()
                {
                    holding.card = cards.reference(row);
                }
            }
        }
        let wanted: Vec<_> = waiting.iter().map(|holding| holding.card.clone()).collect();
        let cards = self.catalogue_near(game.clone(), &wanted)?;
        for mut holding in waiting {
            let was_unknown = holding.printing.is_none();
            if holding.resolve(&cards).is_some_and(|found| was_unknown || found.doubt.is_none()) {
                self.save_holding(&holding)?;
            }
        }
        Ok(())
    }

    fn link_lists(&self, game: &Game) -> Result<()> {
        let decks = self.decks(Some(&game.id))?;
        let wants = self.wants(&game.id)?.into_iter().map(|want| want.card);
        let lines = decks.iter().flat_map(|deck| &deck.lines).map(|line| line.card.clone());
        let loose: Vec<_> = lines.chain(wants).filter(is_loose).collect();
        if loose.is_empty() {
            return Ok(());
        }
        let cards = self.catalogue_near(game.clone(), &loose)?;
        let finds = |card: &CardRef| is_loose(card) && cards.linked(card).link != card.link;
        for deck in decks.iter().filter(|deck| deck.lines.iter().any(|line| finds(&line.card))) {
            self.link_deck(deck, &cards)?;
        }
        self.link_wants(&cards)
    }

    /// Links the loose lines of a deck and of its history.
    pub(super) fn link_deck(&self, deck: &Deck, cards: &Catalogue) -> Result<()> {
        // The words stay, for if an undo takes the card away again.
        self.rewrite_cards(deck, |card| CardRef {
            link: if is_loose(card) { cards.linked(card).link } else { card.link },
            ..card.clone()
        })
    }

    /// Rows that were journalled in format 1 come back without ids, and leave behind cards that the
    /// migration made for them. A pack's upgrade may also have come to share a card that is now gone.
    pub(super) fn relink_after_flip(&self) -> Result<()> {
        const GONE: &str = "SELECT row_id FROM change_row WHERE change_id = 0 AND name = 'card' AND row_id NOT IN (SELECT id FROM card)";
        const LEFT: &str =
            "SELECT image ->> 'card_id' FROM change_row WHERE change_id = 0 AND name = 'printing'";
        self.run(&format!("UPDATE printing SET card_id = NULL WHERE card_id IN ({GONE})"), [])?;
        let games = self.games()?;
        for game in &games {
            self.place_strays(game)?;
        }
        let is_empty =
            "merged_into IS NULL AND NOT EXISTS (SELECT 1 FROM printing WHERE card_id = card.id)";
        self.run(&format!("DELETE FROM card WHERE id IN ({LEFT}) AND {is_empty}"), [])?;
        for table in ["printing", "deck", "want"] {
            if let Some(&id) = self.touched_ids(table, 1)?.first() {
                let key = self.now_and_before(table, id, "game_id")?.first().copied();
                let code: Option<GameId> =
                    self.value("SELECT code FROM game WHERE id = ?1", [key])?;
                let game = games.iter().find(|game| Some(&game.id) == code.as_ref());
                return game.map_or(Ok(()), |game| self.link_lists(game));
            }
        }
        Ok(())
    }
}
