//! Saved tables, good hands, sealed pools and booster recipes.

use super::Change;
use super::Decks;
use super::Games;
use super::Play;
use crate::lab::GoodHand;
use crate::model::GameId;
use crate::model::{
    Booster, Deck, DeckId, DeckLine, PrintingId, Result, Row, Text, bail, error, limits, msg,
};
use crate::table::{Playtest, SavedTable};

/// Each has tables of its own, so that a script never ends a game that is going on in the window.
#[derive(Debug, Clone, Copy)]
pub enum FrontEnd {
    Window,
    Terminal,
}

fn table_key(client: FrontEnd, deck: DeckId) -> String {
    match client {
        FrontEnd::Window => format!("table:{}", deck.0),
        FrontEnd::Terminal => format!("typed-table:{}", deck.0),
    }
}

fn read_table(json: &str) -> Result<Playtest> {
    let unreadable = |cause: Text| error!("playtest.unreadable", cause = cause);
    let saved = serde_json::from_str(json).map_err(|cause| unreadable(cause.to_string().into()))?;
    let mut playtest = Playtest::resume(saved).map_err(|error| unreadable(error.text()))?;
    playtest.end_search()?;
    Ok(playtest)
}

impl Play<'_> {
    /// Each deck has one table, which is outside the undo journal. If the one that this replaces
    /// cannot be read, it goes to a file, and the answer says where.
    pub fn save_table(
        &self,
        client: FrontEnd,
        deck: DeckId,
        table: &SavedTable,
    ) -> Result<Option<Text>> {
        let key = table_key(client, deck);
        self.library.store.write_without_undo(|tx| {
            let mut remark = None;
            if tx.actions_stored(&key, table)? == 0
                && let Some(json) = tx.table_json(&key)?
                && read_table(&json).is_err()
            {
                let file = tx.keep_unreadable("table", &json)?;
                remark = Some(msg!("playtest.unreadable-kept", file = file.as_path()));
            }
            tx.save_table(&key, table)?;
            Ok(remark)
        })
    }

    pub fn saved_table(&self, client: FrontEnd, deck: DeckId) -> Result<Option<Playtest>> {
        let json =
            self.library.snapshot(|| self.library.store.table_json(&table_key(client, deck)))?;
        json.as_deref().map(read_table).transpose()
    }
}

impl Decks<'_> {
    /// Each of `typed` is one want or several, as [`GoodHand::spell`] reads them.
    pub fn set_good_hand(&self, deck: DeckId, typed: &[String]) -> Result<Change> {
        self.change(deck, |deck| {
            let cards = self.library.catalogue(&deck.game)?;
            deck.good_hand = typed
                .iter()
                .map(|want| GoodHand::spell(want, &cards))
                .collect::<Result<Vec<_>>>()?
                .concat();
            Ok(msg!("hands.saved", deck = &deck.name))
        })
    }

    /// Adds to a sealed deck's pool, making the deck if there is none of that name.
    pub fn add_to_pool(&self, game: &GameId, name: &str, opened: &[PrintingId]) -> Result<Change> {
        self.library.change(|tx| {
            let cards = self.library.catalogue(game)?;
            let before = (self.free_name(name)? != name).then(|| self.named(name)).transpose()?;
            let mut deck = before
                .clone()
                .unwrap_or_else(|| Deck { sample: true, ..Deck::new(&cards.game.id, name) });
            if deck.game != cards.game.id || deck.pool.is_empty() && !deck.lines.is_empty() {
                bail!("booster.not-sealed", deck = &deck.name);
            }
            let line =
                |row: Row| DeckLine { section: String::new(), card: cards.pin(row), quantity: 1 };
            let added = opened.iter().filter_map(|&id| cards.row(id)).map(line);
            deck.pool = Deck::merged(std::mem::take(&mut deck.pool).into_iter().chain(added));
            if deck.pool.iter().map(|line| line.quantity).sum::<u32>() > limits::DECK_CARDS {
                bail!("booster.too-many", limit = limits::DECK_CARDS);
            }
            match &before {
                Some(before) => tx.save_deck(&deck, Some(before))?,
                None => self.insert(tx, &deck)?,
            }
            Ok(msg!("booster.pooled", n = opened.len(), deck = &deck.name))
        })
    }
}

impl Games<'_> {
    /// It takes the place of any recipe that has its name.
    pub fn save_booster(&self, game: &GameId, booster: Booster) -> Result<Change> {
        if booster.name.trim().is_empty() {
            bail!("booster.needs-name");
        } else if booster.slots.is_empty() {
            bail!("booster.no-slots", name = &booster.name);
        }
        self.change(game, |game| {
            let what = msg!("booster.saved", name = &booster.name);
            let booster = Booster { edited: true, ..booster };
            match game.booster_at(&booster.name) {
                Ok(at) => game.boosters[at] = booster,
                Err(_) => game.boosters.push(booster),
            }
            Ok(what)
        })
    }

    pub fn delete_booster(&self, game: &GameId, name: &str) -> Result<Change> {
        self.change(game, |game| {
            let gone = game.boosters.remove(game.booster_at(name)?);
            Ok(msg!("booster.deleted", name = gone.name))
        })
    }
}
