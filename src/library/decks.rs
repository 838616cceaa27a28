//! Building, checking and mending decks.

use std::collections::BTreeMap;

use super::{Commit, DeckVersion, Library, PaperResult, Receipt};
use crate::exchange::{Hints, Source, deck};
use crate::games;
use crate::model::{
    CardRef, Catalogue, Deck, DeckChange, Placement, Result, Text, bail, closest, error, fold, msg,
    tr,
};
use crate::rules::{LegalDeck, Repair, Rulebook, Stock, Verdict};

/// How the collection stands to one card of a deck.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shortage {
    pub name: String,
    pub needed: u32,
    pub owned: u32,
    /// Copies that must be found, since the others are not owned, lent, or in assembled decks.
    pub missing: u32,
    /// Where the owned copies are.
    pub whereabouts: Vec<Text>,
}

/// A deck with all that the builder shows beside it.
#[derive(Debug, Clone)]
pub struct DeckReport {
    pub deck: Deck,
    pub verdict: Verdict,
    pub stock: Vec<Shortage>,
}

impl DeckReport {
    pub fn missing(&self) -> u32 {
        self.stock.iter().map(|card| card.missing).sum()
    }
}

impl Library {
    pub fn decks(&self, game: Option<&str>) -> Result<Vec<Deck>> {
        self.store.decks(game)
    }

    pub fn deck(&self, name: &str) -> Result<Deck> {
        if let Some(deck) = self.store.deck(name)? {
            return Ok(deck);
        }
        let decks = self.decks(None)?;
        let hint = closest(name, decks.iter().map(|deck| deck.name.as_str()));
        decks
            .into_iter()
            .find(|deck| fold(&deck.name) == fold(name))
            .ok_or_else(|| error!("deck.unknown", name = name, hint = hint))
    }

    /// `name`, or the first of "name 2", "name 3"… that no deck has.
    pub fn free_deck_name(&self, name: &str) -> Result<String> {
        let taken: Vec<_> = self.decks(None)?.iter().map(|deck| fold(&deck.name)).collect();
        let names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        Ok(names.into_iter().find(|name| !taken.contains(&fold(name))).unwrap_or_default())
    }

    fn save_deck(&self, deck: &Deck, before: Option<&Deck>) -> Result<()> {
        if deck.name.trim().is_empty() || deck.name.contains(char::is_control) {
            bail!("deck.needs-name");
        } else if before.is_none_or(|before| fold(&before.name) != fold(&deck.name))
            && self.free_deck_name(&deck.name)? != deck.name
        {
            bail!("deck.exists", name = &deck.name);
        }
        self.store.save_deck(deck, before)
    }

    pub fn create_deck(&self, game: &str, name: &str) -> Result<Text> {
        self.change(msg!("deck.created", name = name), || {
            self.save_deck(&Deck::new(&self.game(game)?.id, name), None)
        })
    }

    pub fn copy_deck(&self, name: &str, new_name: &str) -> Result<Text> {
        self.change(msg!("deck.copied", name = name, new = new_name), || {
            self.save_deck(
                &Deck { name: new_name.trim().into(), assembled: false, ..self.deck(name)? },
                None,
            )
        })
    }

    pub fn delete_deck(&self, name: &str) -> Result<Text> {
        self.change(msg!("deck.deleted", name = name), || {
            self.store.delete_deck(&self.deck(name)?.name)
        })
    }

    fn change_deck(
        &self,
        name: &str,
        what: Text,
        edit: impl FnOnce(&mut Deck, &Catalogue) -> Result<()>,
    ) -> Result<Text> {
        self.change(what, || {
            let before = self.deck(name)?;
            let (mut deck, cards) = (before.clone(), self.catalogue(&before.game)?);
            edit(&mut deck, &cards)?;
            if deck.format != before.format && deck.format.is_some() {
                deck.format =
                    Some(Rulebook::of(&cards)?.format(deck.format.as_deref())?.id.clone());
            }
            self.save_deck(&deck, Some(&before))
        })
    }

    /// Whatever `edit` does stands or falls with the new name, and is undone with it.
    pub fn rename_deck(
        &self,
        name: &str,
        new_name: &str,
        edit: impl FnOnce(&mut Deck),
    ) -> Result<Text> {
        let new_name = new_name.trim();
        self.change_deck(name, msg!("deck.renamed", name = name, new = new_name), |deck, _| {
            edit(deck);
            deck.name = new_name.into();
            Ok(())
        })
    }

    /// Edits a deck's format, notes, tags or whether it is assembled.
    pub fn edit_deck(&self, name: &str, edit: impl FnOnce(&mut Deck)) -> Result<Text> {
        self.change_deck(name, msg!("deck.edited", name = name), |deck, _| {
            edit(deck);
            Ok(())
        })
    }

    /// With no section given, the card goes to the first that admits it.
    pub fn add_to_deck(
        &self,
        name: &str,
        card: &CardRef,
        quantity: u32,
        section: Option<&str>,
    ) -> Result<Text> {
        if card.name.is_empty() || card.name.contains(char::is_control) {
            bail!("card.needs-name");
        }
        let title = self.catalogue(&self.deck(name)?.game)?.title_of(card);
        self.change_deck(
            name,
            msg!("deck.added", n = quantity, card = &title, deck = name),
            |deck, cards| {
                let section = section.map_or_else(
                    || deck::section_for(card, cards),
                    |id| cards.game.require_section(id),
                )?;
                deck.add(&section.id, as_in_decks(card, cards), quantity)
            },
        )
    }

    pub fn remove_from_deck(
        &self,
        name: &str,
        card: &CardRef,
        quantity: u32,
        section: Option<&str>,
    ) -> Result<Text> {
        let title = self.catalogue(&self.deck(name)?.game)?.title_of(card);
        self.change_deck(
            name,
            msg!("deck.removed", n = quantity, card = &title, deck = name),
            |deck, cards| {
                let section = section
                    .map(|id| {
                        if deck.size(id) > 0 {
                            Ok(id)
                        } else {
                            cards.game.require_section(id).map(|section| section.id.as_str())
                        }
                    })
                    .transpose()?;
                // The line may spell the card as it was typed before it was catalogued.
                let row = cards.resolve(card).map(|found| found.row);
                let lines =
                    || deck.lines.iter().filter(|line| section.is_none_or(|id| id == line.section));
                let line = lines()
                    .find(|line| line.card == *card)
                    .or_else(|| lines().find(|line| row.is_some() && line.row(cards) == row));
                deck.remove(
                    section,
                    &line.map_or_else(|| card.clone(), |line| line.card.clone()),
                    quantity,
                )
            },
        )
    }

    pub fn apply_to_deck(&self, name: &str, changes: &[DeckChange]) -> Result<Text> {
        self.change_deck(name, msg!("deck.changed", deck = name), |deck, _| deck.apply(changes))
    }

    /// Puts a card in a place of the line-up, or takes it out; with no card, suggests a whole line-up.
    pub fn set_lineup(&self, name: &str, placing: Option<(&str, Option<&str>)>) -> Result<Text> {
        self.change_deck(name, msg!("deck.lined-up", deck = name), |deck, cards| {
            let ruleset = games::ruleset(&cards.game).ok_or_else(|| error!("deck.no-lineups"))?;
            let lineup =
                ruleset.description().lineup.as_ref().ok_or_else(|| error!("deck.no-lineups"))?;
            let Some((card, place)) = placing else {
                deck.lineup = ruleset.suggest_lineup(deck, cards);
                return Ok(());
            };
            let card = cards.name(Self::find_card(cards, card)?);
            deck.lineup.retain(|placed| placed.card != card);
            if place.is_some_and(|place| lineup.place_ids().all(|known| known != place))
                || Self::copies_by_name(deck, cards).iter().all(|(name, _)| name != card)
            {
                bail!("deck.bad-place", places = Text::list(lineup.place_ids()));
            }
            deck.lineup
                .extend(place.map(|place| Placement { card: card.into(), place: place.into() }));
            Ok(())
        })
    }

    pub fn deck_history(&self, name: &str) -> Result<Vec<DeckVersion>> {
        self.store.deck_versions(&self.deck(name)?.name)
    }

    /// Versions are numbered from 1. Restoring one adds to the history rather than cutting it.
    pub fn restore_deck(&self, name: &str, version: usize) -> Result<Text> {
        self.change_deck(name, msg!("deck.restored", version = version, deck = name), |deck, _| {
            let history = self.deck_history(name)?;
            let found = version.checked_sub(1).and_then(|at| history.get(at));
            deck.lines =
                found.ok_or_else(|| error!("deck.no-version", last = history.len()))?.lines.clone();
            Ok(())
        })
    }

    pub fn paper_results(&self, name: &str) -> Result<Vec<PaperResult>> {
        self.store.paper_results(&self.deck(name)?.name)
    }

    pub fn record_result(&self, name: &str, result: &PaperResult) -> Result<Text> {
        self.change(msg!("deck.recorded", deck = name), || {
            self.store.add_paper_result(&self.deck(name)?.name, result)
        })
    }

    /// With no name given, the deck takes its file's title or name, numbered if that is taken.
    pub fn import_deck(
        &self,
        game: &str,
        source: &Source,
        name: Option<&str>,
        hints: &Hints,
        commit: Commit,
    ) -> Result<Receipt> {
        let (mut receipt, cards) = (Receipt::default(), self.catalogue(game)?);
        let mut deck = deck::read(source, &cards, hints, &mut receipt.notes)?;
        let fallback = [std::mem::take(&mut deck.name), source.stem(), tr!("deck.imported-name")]
            .into_iter()
            .find(|name| !name.trim().is_empty());
        deck.name = name.map_or_else(
            || {
                self.free_deck_name(
                    fallback.unwrap_or_default().replace(char::is_control, " ").trim(),
                )
            },
            |name| Ok(name.trim().into()),
        )?;
        deck.format.take_if(|format| {
            Rulebook::of(&cards).is_ok_and(|book| book.format(Some(format)).is_err())
        });
        self.store.change(commit, msg!("deck.imported", name = &deck.name), || {
            self.save_deck(&deck, None)
        })?;
        let sizes =
            deck.section_ids(&cards.game).into_iter().filter(|id| deck.size(id) > 0).map(|id| {
                msg!("deck.section-size", section = cards.game.section_name(id), n = deck.size(id))
            });
        receipt.summary.push(msg!(
            "import.deck",
            name = &deck.name,
            copies = deck.copies(),
            sections = Text::list(sizes)
        ));
        Ok(Receipt { count: deck.copies().into(), name: deck.name, ..receipt })
    }

    /// Checks against `format`, or else the deck's own. If that has been deleted, the game's first stands in.
    pub fn check(&self, deck: &Deck, format: Option<&str>) -> Result<Verdict> {
        let cards = self.catalogue(&deck.game)?;
        let book = Rulebook::of(&cards)?;
        Ok(format
            .map_or_else(|| book.format_of(deck), |id| book.format(Some(id)))?
            .check(deck, &cards))
    }

    pub fn legal_deck(&self, name: &str) -> Result<LegalDeck> {
        let deck = self.deck(name)?;
        let cards = self.catalogue(&deck.game)?;
        games::require_ruleset(&cards.game)?;
        Rulebook::of(&cards)?.format_of(&deck)?.admit(&deck, &cards)
    }

    pub fn repair(&self, name: &str, owned_only: bool) -> Result<Repair> {
        let deck = self.deck(name)?;
        let (cards, owned) = self.shelf(&deck.game)?;
        let stock = Stock {
            owned: owned_only.then_some(&owned),
            hide_unofficial: self.preferences()?.hide_practice,
        };
        Rulebook::of(&cards)?.format_of(&deck)?.repair(&deck, &cards, stock)
    }

    /// Each card of a deck once, in order, with its copies over all sections and printings.
    pub(super) fn copies_by_name(deck: &Deck, cards: &Catalogue) -> Vec<(String, u32)> {
        let (mut counted, mut positions) = (Vec::<(String, u32)>::new(), BTreeMap::new());
        for line in &deck.lines {
            let name = line.row(cards).map_or(line.card.name.as_str(), |row| cards.name(row));
            let at = *positions.entry(fold(name)).or_insert(counted.len());
            counted.resize(counted.len().max(at + 1), (name.into(), 0));
            counted[at].1 += line.quantity;
        }
        counted
    }

    pub fn deck_report(&self, name: &str) -> Result<DeckReport> {
        let deck = self.deck(name)?;
        let cards = self.catalogue(&deck.game)?;
        let others = self
            .decks(Some(&deck.game))?
            .into_iter()
            .filter(|other| other.assembled && other.name != deck.name);
        let reserved: Vec<_> =
            others.map(|other| (Self::copies_by_name(&other, &cards), other.name)).collect();
        let shortage = |(name, needed): (String, u32)| {
            let (mut card, mut places) =
                (Shortage { name, needed, ..Shortage::default() }, BTreeMap::<_, u32>::new());
            let mut free = 0_u32;
            for holding in self.holdings_named(&cards, &CardRef::named(&card.name))? {
                card.owned = card.owned.saturating_add(holding.quantity);
                if holding.borrower.is_empty() {
                    free = free.saturating_add(holding.quantity);
                    places
                        .entry(holding.location)
                        .and_modify(|n| *n = n.saturating_add(holding.quantity))
                        .or_insert(holding.quantity);
                } else {
                    card.whereabouts.push(msg!(
                        "deck.lent",
                        n = holding.quantity,
                        who = holding.borrower
                    ));
                }
            }
            for (copies, other) in &reserved {
                let held = copies
                    .iter()
                    .find(|(name, _)| *name == card.name)
                    .map_or(0, |(_, copies)| free.min(*copies));
                free -= held;
                card.whereabouts
                    .extend((held > 0).then(|| msg!("deck.in-deck", n = held, deck = other)));
            }
            let stored = places.into_iter().filter(|(place, _)| !place.is_empty() && free > 0);
            card.whereabouts.extend(
                stored.map(|(place, n)| msg!("deck.in-box", n = n.min(free), place = place)),
            );
            Ok(Shortage { missing: needed.saturating_sub(free), ..card })
        };
        let stock =
            Self::copies_by_name(&deck, &cards).into_iter().map(shortage).collect::<Result<_>>()?;
        Ok(DeckReport { verdict: self.check(&deck, None)?, stock, deck })
    }
}

fn as_in_decks(card: &CardRef, cards: &Catalogue) -> CardRef {
    cards
        .resolve(card)
        .filter(|found| found.doubt.is_none())
        .map_or_else(|| card.clone(), |found| cards.pin(found.row))
}
