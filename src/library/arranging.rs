//! Arranging a deck: sections, printings, counts and tags. And how two decks differ.

use super::Change;
use super::Decks;
use crate::model::DeckId;
use crate::model::SectionRef;
use crate::model::{
    CardRef, Catalogue, Deck, DeckChange, DeckLine, Link, Result, Text, bail, error, fold, msg,
};

/// A deck as it is or, given a version's number, as it was.
#[derive(Debug, Clone, PartialEq)]
pub struct DeckAtVersion {
    pub deck: String,
    pub version: Option<usize>,
}

impl Decks<'_> {
    /// The copies keep their printings.
    pub fn move_card(
        &self,
        deck: DeckId,
        card: &CardRef,
        quantity: u32,
        SectionRef(from): SectionRef<'_>,
        SectionRef(to): SectionRef<'_>,
    ) -> Result<Change> {
        self.change(deck, |deck| {
            let cards = self.library.cards().near(&deck.game, std::slice::from_ref(card))?;
            // A deck may have a section that its game has lost.
            let from =
                if deck.size(from) > 0 { from } else { &cards.game.require_section(from)?.id };
            let to = cards.game.require_section(to)?;
            for line in deck.take(Some(from), &cards.linked(card), quantity)? {
                deck.add(&to.id, line.card, line.quantity)?;
            }
            Ok(msg!("deck.moved", n = quantity, card = &cards.title_of(card), section = &to.name))
        })
    }

    /// Makes a line have so many copies; none takes it out.
    pub fn set_copies(
        &self,
        deck: DeckId,
        SectionRef(section): SectionRef<'_>,
        card: &CardRef,
        copies: u32,
    ) -> Result<Change> {
        self.change(deck, |deck| {
            let cards = self.library.cards().near(&deck.game, std::slice::from_ref(card))?;
            let held = deck
                .section(section)
                .find(|line| line.card == *card)
                .map_or(0, |line| line.quantity);
            let change = i64::from(copies) - i64::from(held);
            if change != 0 {
                deck.apply(&[DeckChange {
                    section: section.into(),
                    card: cards.linked(card),
                    change,
                }])?;
            }
            Ok(msg!("deck.counted", n = copies, card = &cards.title_of(card), deck = &deck.name))
        })
    }

    /// Makes the copies of a line, in one section or in all, another printing of their card.
    pub fn change_printing(
        &self,
        deck: DeckId,
        section: Option<SectionRef<'_>>,
        card: &CardRef,
        printing: &CardRef,
    ) -> Result<Change> {
        self.change(deck, |deck| {
            let cards = self.library.cards().near(&deck.game, &[card.clone(), printing.clone()])?;
            let row = cards
                .resolve(printing)
                .filter(|found| found.doubt.is_none())
                .map(|found| found.row);
            let row =
                row.ok_or_else(|| error!("card.no-such-printing", card = printing.label()))?;
            if cards
                .resolve(card)
                .is_none_or(|found| cards.card_id(found.row) != cards.card_id(row))
            {
                bail!("deck.other-card", printing = printing.label(), card = &card.name);
            }
            let old = cards.linked(card);
            let new = cards.linked(printing);
            let section = section.map(|SectionRef(typed)| {
                cards.game.section(typed).map_or(typed, |section| &section.id)
            });
            let is_here = |line: &DeckLine| section.is_none_or(|id| id == line.section);
            let has_own_line = deck.lines.iter().any(|line| is_here(line) && line.card == old);
            let is_meant = |line: &DeckLine| {
                let is_namesake =
                    !card.names_a_printing() && fold(&line.card.name) == fold(&old.name);
                is_here(line) && if has_own_line { line.card == old } else { is_namesake }
            };
            if !deck.lines.iter().any(is_meant) {
                bail!("deck.too-few", quantity = 1_u32, card = card.label(), held = 0_u32);
            }
            for line in deck.lines.iter_mut().filter(|line| is_meant(line)) {
                line.card = new.clone();
            }
            deck.lines = Deck::merged(std::mem::take(&mut deck.lines));
            Ok(msg!("deck.reprinted", card = with_printing(printing, &cards), deck = &deck.name))
        })
    }

    /// Replaces the tags of one of a deck's cards with those typed, which have commas between them.
    pub fn tag_card(&self, deck: DeckId, card: &CardRef, tags: &str) -> Result<Change> {
        self.change(deck, |deck| {
            let line = deck.lines.iter().find(|line| fold(&line.card.name) == fold(&card.name));
            let card = line.map(|line| line.card.name.clone()).ok_or_else(|| {
                error!("deck.too-few", quantity = 1_u32, card = card.label(), held = 0_u32)
            })?;
            deck.tag_card(&card, tags);
            Ok(msg!("deck.tagged", card = card, deck = &deck.name))
        })
    }

    /// A deck's lines as they were in a version. Versions are numbered from 1.
    pub(super) fn lines_of_version(&self, deck: DeckId, version: usize) -> Result<Vec<DeckLine>> {
        let history = self.history(deck)?;
        let found = version.checked_sub(1).and_then(|at| history.get(at));
        Ok(found.ok_or_else(|| error!("deck.no-version", last = history.len()))?.lines.clone())
    }

    /// What turns the first into the second.
    pub fn difference(
        &self,
        first: &DeckAtVersion,
        second: &DeckAtVersion,
    ) -> Result<Vec<DeckChange>> {
        let load = |DeckAtVersion { deck, version }: &DeckAtVersion| -> Result<Deck> {
            let mut deck = self.named(deck)?;
            if let Some(version) = *version {
                deck.lines = self.lines_of_version(deck.id, version)?;
            }
            Ok(deck)
        };
        let (first, second) = self.library.snapshot(|| Ok((load(first)?, load(second)?)))?;
        if first.game != second.game {
            bail!("deck.other-games", first = first.name, second = second.name);
        }
        Ok(Deck::difference(&first.lines, &second.lines))
    }
}

/// A card's name and, where one of several printings is meant, which.
pub(super) fn with_printing(card: &CardRef, cards: &Catalogue) -> Text {
    let is_pinned = matches!(cards.linked(card).link, Some(Link::Printing(_)));
    match cards.resolve(card).map(|found| found.row) {
        Some(row) if is_pinned && cards.reprints(row).len() > 1 => {
            msg!("card.in-printing", card = &cards.title(row), printing = cards.printing_label(row))
        }
        _ => (&cards.title_of(card)).into(),
    }
}
