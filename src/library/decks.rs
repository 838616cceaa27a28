//! Building, checking and mending decks.

use super::Decks;
use super::arranging::with_printing;
use super::{Change, DeckVersion, PaperResult};
use crate::exchange::deck;
use crate::games;
use crate::input;
use crate::lab::Coverage;
use crate::model::GameId;
use crate::model::SectionRef;
use crate::model::{
    CardRef, Catalogue, Deck, DeckChange, DeckId, GamePart, PartKind, Placement, Result, Text,
    bail, closest, error, fold, msg,
};
use crate::query::Query;
use crate::rules::{LegalDeck, Repair, Stock, Verdict};
use crate::store::Transaction;

impl Decks<'_> {
    /// The id of the deck that somebody means by this name.
    pub fn id_of(&self, name: &str) -> Result<DeckId> {
        Ok(self.named(name)?.id)
    }

    pub fn get(&self, id: DeckId) -> Result<Deck> {
        self.find(id)?.ok_or_else(|| error!("deck.gone"))
    }

    /// A deck that came with its game, without the notes that the user has added.
    pub fn sample_as_given(&self, deck: Deck) -> Result<Deck> {
        self.library.store.sample_as_given(deck)
    }

    pub fn all(&self, game: Option<&GameId>) -> Result<Vec<Deck>> {
        self.library.store.decks(game)
    }

    pub fn named(&self, name: &str) -> Result<Deck> {
        if let Some(deck) = self.library.store.deck(name)? {
            return Ok(deck);
        }
        let names = self.library.store.deck_names()?;
        let alike = names.iter().find(|known| fold(known) == fold(name));
        let found = alike.map(|name| self.library.store.deck(name)).transpose()?.flatten();
        found.ok_or_else(|| {
            error!(
                "deck.unknown",
                name = name,
                hint = closest(name, names.iter().map(String::as_str))
            )
        })
    }

    pub fn find(&self, id: DeckId) -> Result<Option<Deck>> {
        self.library.store.deck_by_id(id)
    }

    /// `name`, or the first of "name 2", "name 3"… that no deck has.
    pub fn free_name(&self, name: &str) -> Result<String> {
        let taken: Vec<_> =
            self.library.store.deck_names()?.iter().map(|name| fold(name)).collect();
        let names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        Ok(names.into_iter().find(|name| !taken.contains(&fold(name))).unwrap_or_default())
    }

    pub fn require_free_name(&self, name: &str) -> Result<()> {
        if name.trim().is_empty() || name.contains(char::is_control) {
            bail!("deck.needs-name");
        } else if self.free_name(name)? != name {
            bail!("deck.exists", name = name);
        }
        Ok(())
    }

    pub(super) fn insert(&self, tx: &Transaction, deck: &Deck) -> Result<()> {
        self.require_free_name(&deck.name)?;
        tx.save_deck(deck, None)
    }

    pub fn create(&self, game: &GameId, name: &str) -> Result<Change> {
        self.library.change(|tx| {
            self.insert(tx, &Deck::new(&self.library.games().get(game)?.id, name))?;
            Ok(msg!("deck.created", name = name))
        })
    }

    pub fn copy(&self, deck: DeckId, new_name: &str) -> Result<Change> {
        self.copy_with(deck, new_name, &[])
    }

    /// The changes are made to the copy.
    pub fn copy_with(
        &self,
        deck: DeckId,
        new_name: &str,
        changes: &[DeckChange],
    ) -> Result<Change> {
        self.library.change(|tx| {
            let original = self.get(deck)?;
            let name = original.name.clone();
            let mut copy =
                Deck { name: new_name.trim().into(), assembled: false, sample: false, ..original };
            copy.apply(changes)?;
            self.insert(tx, &copy)?;
            Ok(msg!("deck.copied", name = name, new = new_name))
        })
    }

    pub fn delete(&self, deck: DeckId) -> Result<Change> {
        self.library.change(|tx| {
            let deck = self.get(deck)?;
            tx.delete_deck(deck.id)?;
            tx.note_deleted(&deck.game, &GamePart::new(PartKind::Deck, &deck.name))?;
            Ok(msg!("deck.deleted", name = &deck.name))
        })
    }

    /// `edit` says what to call the change. Changing a sample's cards, or assembling it, adopts it.
    pub(super) fn change(
        &self,
        deck: DeckId,
        edit: impl FnOnce(&mut Deck) -> Result<Text>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let before = self.get(deck)?;
            let mut deck = before.clone();
            let what = edit(&mut deck)?;
            if deck.format != before.format && deck.format.is_some() {
                deck.format = Some(
                    self.library.rulebook(&deck.game)?.format(deck.format.as_deref())?.id.clone(),
                );
            }
            if fold(&deck.name) != fold(&before.name) || deck.name.contains(char::is_control) {
                self.require_free_name(&deck.name)?;
                tx.note_deleted(&deck.game, &GamePart::new(PartKind::Deck, &before.name))?;
            }
            // Cards that were opened here are not paper ones, so a sealed deck needs none of those.
            deck.sample &= !deck.assembled && (deck.lines == before.lines || !deck.pool.is_empty());
            tx.save_deck(&deck, Some(&before)).map(|()| what)
        })
    }

    /// Whatever `edit` does stands or falls with the new name, and is undone with it.
    pub fn rename(
        &self,
        deck: DeckId,
        new_name: &str,
        edit: impl FnOnce(&mut Deck),
    ) -> Result<Change> {
        self.change(deck, |deck| {
            edit(deck);
            deck.name = new_name.trim().into();
            Ok(msg!("deck.renamed", name = &deck.name, new = &deck.name))
        })
    }

    /// Edits a deck's format, notes or tags, or whether it is assembled or adopted.
    pub fn edit(&self, deck: DeckId, edit: impl FnOnce(&mut Deck)) -> Result<Change> {
        self.change(deck, |deck| {
            edit(deck);
            Ok(msg!("deck.edited", name = &deck.name))
        })
    }

    /// With no section given, the card goes to the first that admits it.
    pub fn add_card(
        &self,
        deck: DeckId,
        card: &CardRef,
        quantity: u32,
        section: Option<SectionRef<'_>>,
    ) -> Result<Change> {
        if card.name.is_empty() || card.name.contains(char::is_control) {
            bail!("card.needs-name");
        }
        self.change(deck, |deck| {
            let cards = self.library.cards().near(&deck.game, std::slice::from_ref(card))?;
            let section = match section {
                Some(SectionRef(typed)) => cards.game.require_section(typed)?,
                None if Query::admits(&cards)?.iter().any(Query::needs_whole_catalogue) => {
                    let all = self.library.catalogue(&deck.game)?;
                    cards.game.require_section(&deck::section_for(card, &all)?.id)?
                }
                None => deck::section_for(card, &cards)?,
            };
            let card = &self.in_an_owned_printing(cards.linked(card), deck, &cards)?;
            deck.add(&section.id, card.clone(), quantity)?;
            Ok(msg!(
                "deck.added",
                n = quantity,
                card = with_printing(card, &cards),
                deck = &deck.name
            ))
        })
    }

    /// For a new line that would take any printing: the one of which most copies are owned.
    fn in_an_owned_printing(
        &self,
        card: CardRef,
        deck: &Deck,
        cards: &Catalogue,
    ) -> Result<CardRef> {
        let is_open = !card.asks_for_a_printing()
            && deck.pool.is_empty()
            && deck.lines.iter().all(|line| line.card != card);
        let Some(found) = cards.resolve(&card).filter(|_| is_open) else { return Ok(card) };
        let mut best = found.row;
        let mut most = self.library.store.copies_owned(cards.id(best))?;
        for &row in cards.reprints(found.row) {
            let owned = self.library.store.copies_owned(cards.id(row))?;
            if owned > most {
                best = row;
                most = owned;
            }
        }
        Ok(if best == found.row { card } else { cards.pin(best) })
    }

    pub fn remove_card(
        &self,
        deck: DeckId,
        card: &CardRef,
        quantity: u32,
        section: Option<SectionRef<'_>>,
    ) -> Result<Change> {
        self.change(deck, |deck| {
            let cards = self.library.cards().near(&deck.game, std::slice::from_ref(card))?;
            let section = match section.map(|SectionRef(typed)| typed) {
                Some(id) if deck.size(id) == 0 => Some(cards.game.require_section(id)?.id.as_str()),
                as_typed => as_typed,
            };
            deck.take(section, &cards.linked(card), quantity)?;
            Ok(msg!("deck.removed", n = quantity, card = &cards.title_of(card), deck = &deck.name))
        })
    }

    pub fn apply(&self, deck: DeckId, changes: &[DeckChange]) -> Result<Change> {
        self.change(deck, |deck| {
            let mut changes = changes.to_vec();
            let mut added: Vec<_> = changes
                .iter_mut()
                .filter(|edit| edit.change > 0)
                .map(|edit| &mut edit.card)
                .collect();
            let wanted: Vec<_> = added.iter().map(|card| CardRef::clone(card)).collect();
            let cards = self.library.cards().near(&deck.game, &wanted)?;
            for card in &mut added {
                **card = cards.linked(card);
            }
            deck.apply(&changes).map(|()| msg!("deck.changed", deck = &deck.name))
        })
    }

    /// Puts a card in a place of the line-up, or takes it out; with no card, suggests a whole line-up.
    pub fn set_lineup(
        &self,
        deck: DeckId,
        placing: Option<(&str, Option<&str>)>,
    ) -> Result<Change> {
        self.change(deck, |deck| {
            let cards = self.library.catalogue(&deck.game)?;
            let what = msg!("deck.lined-up", deck = &deck.name);
            let ruleset = games::ruleset(&cards.game).ok_or_else(|| error!("deck.no-lineups"))?;
            let lineup =
                ruleset.description().lineup.as_ref().ok_or_else(|| error!("deck.no-lineups"))?;
            let Some((card, place)) = placing else {
                deck.lineup = ruleset.suggest_lineup(deck, &cards);
                return Ok(what);
            };
            let row = input::find_card(&cards, card)?;
            let is_in_deck = deck
                .lines
                .iter()
                .filter_map(|line| line.row(&cards))
                .any(|held| cards.reprints(row).contains(&held));
            if !is_in_deck
                || place.is_some_and(|place| lineup.place_ids().all(|known| known != place))
            {
                bail!("deck.bad-place", places = Text::list(lineup.place_ids()));
            }
            let card = cards.any_printing(row).name;
            deck.lineup.retain(|placed| placed.card != card);
            deck.lineup.extend(place.map(|place| Placement { card, place: place.into() }));
            Ok(what)
        })
    }

    pub fn history(&self, deck: DeckId) -> Result<Vec<DeckVersion>> {
        self.library.store.deck_versions(deck)
    }

    /// Versions are numbered from 1. Restoring one adds to the history rather than cutting it.
    pub fn restore(&self, deck: DeckId, version: usize) -> Result<Change> {
        self.change(deck, |deck| {
            let mut lines = self.lines_of_version(deck.id, version)?;
            // It may name cards that have been catalogued since.
            let wanted: Vec<_> = lines.iter().map(|line| line.card.clone()).collect();
            let cards = self.library.cards().near(&deck.game, &wanted)?;
            for line in lines.iter_mut().filter(|line| line.card.link.is_none()) {
                line.card = cards.linked(&line.card);
            }
            deck.lines = Deck::merged(lines);
            Ok(msg!("deck.restored", version = version, deck = &deck.name))
        })
    }

    pub fn paper_results(&self, deck: DeckId) -> Result<Vec<PaperResult>> {
        self.library.store.paper_results(deck)
    }

    pub fn record_result(&self, deck: DeckId, result: &PaperResult) -> Result<Change> {
        self.library.change(|tx| {
            let name = self.get(deck)?.name;
            tx.add_paper_result(deck, result)?;
            Ok(msg!("deck.recorded", deck = name))
        })
    }

    /// Checks against `format`, or else the deck's own. If that has been deleted, the game's first stands in.
    pub fn check(&self, deck: &Deck, format: Option<&str>) -> Result<Verdict> {
        let book = self.library.rulebook(&deck.game)?;
        let format = format.map_or_else(|| book.format_of(deck), |id| book.format(Some(id)))?;
        Ok(format.check(deck, &*self.library.catalogue(&deck.game)?))
    }

    pub fn legal(&self, deck: DeckId) -> Result<LegalDeck> {
        let deck = self.get(deck)?;
        let cards = self.library.catalogue(&deck.game)?;
        games::require_ruleset(&cards.game)?;
        self.library.rulebook(&deck.game)?.format_of(&deck)?.admit(&deck, &cards)
    }

    pub fn repair(&self, deck: DeckId, owned_only: bool) -> Result<Repair> {
        let deck = self.get(deck)?;
        let (cards, owned) = self.library.store.snapshot(|| {
            Ok((self.library.catalogue(&deck.game)?, self.library.at_hand(&deck.game)?))
        })?;
        let pool = deck.pool_by_row(&cards);
        let stock = Stock {
            owned: pool.as_deref().or(owned_only.then_some(&owned)),
            hide_unofficial: self.library.settings().preferences()?.hide_practice,
        };
        let book = self.library.rulebook(&deck.game)?;
        let format = book.format_of(&deck)?;
        let repair = |stock| {
            if owned_only && pool.is_none() {
                format.repair_from_stock(&deck, &cards, stock)
            } else {
                format.repair(&deck, &cards, stock)
            }
        };
        let ruleset = games::ruleset(&cards.game);
        if !ruleset.is_some_and(|ruleset| ruleset.description().refuses_unscripted()) {
            return repair(stock);
        }
        // A card that the referee would refuse is added only if no other will do.
        let mut playable = stock.owned.map_or_else(|| vec![u32::MAX; cards.len()], <[u32]>::to_vec);
        let held: Vec<_> =
            deck.lines.iter().filter_map(|line| Some(cards.card_id(line.row(&cards)?))).collect();
        for row in Coverage::of(&cards)?
            .unscripted
            .into_iter()
            .filter(|&row| !held.contains(&cards.card_id(row)))
        {
            for printing in cards.reprints(row) {
                playable[printing.index()] = 0;
            }
        }
        match repair(Stock { owned: Some(&playable), ..stock })? {
            found if found.unmet.is_empty() => Ok(found),
            _ => repair(stock),
        }
    }
}
