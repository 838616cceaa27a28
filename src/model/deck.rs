//! A deck: lines of cards, in the game's sections.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::GameId;
use super::Pile;
use super::{CardRef, Catalogue, Game, Link, Result, Row, Text, bail, fold, limits, msg};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeckId(pub i64);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Deck {
    /// Zero until it is stored.
    pub id: DeckId,
    pub name: String,
    pub game: GameId,
    /// The format it is built for; the game's first, if not given.
    pub format: Option<String>,
    pub notes: String,
    pub tags: Vec<String>,
    /// The deck exists on paper, so its cards are not free for others.
    pub assembled: bool,
    /// It came with its game and has not been adopted, so it needs none of the collection.
    pub sample: bool,
    pub lines: Vec<DeckLine>,
    /// Where cards start, in games that begin with some on the table.
    pub lineup: Vec<Placement>,
    pub card_tags: Vec<CardTags>,
    /// What a good opening hand has: all of these, each such as `2 type:lesson`.
    pub good_hand: Vec<String>,
    /// For a sealed deck, the cards that it must be built from. These lines have no section.
    pub pool: Vec<DeckLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DeckLine {
    pub section: String,

    pub card: CardRef,
    pub quantity: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub card: String,
    pub place: String,
}

/// The owner's own words for one of a deck's cards. It is grouped under the first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardTags {
    pub card: String,
    pub tags: Vec<String>,
}

/// Copies of one card added to a section or, if negative, taken from it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DeckChange {
    pub section: String,
    pub card: CardRef,
    pub change: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DeckSize {
    pub main: u32,
    /// See [`Game::is_side`].
    pub side: u32,
}

impl From<DeckSize> for Text {
    fn from(DeckSize { main, side }: DeckSize) -> Self {
        let cards = msg!("export.copies", n = main);
        if side == 0 { cards } else { msg!("deck.with-side", cards = cards, side = side) }
    }
}

fn read_tags(typed: &str) -> Vec<String> {
    let mut tags = Vec::new();
    for tag in typed.split([',', '、', '\n']).map(|tag| tag.trim().to_owned()) {
        if !tag.is_empty() && !tags.contains(&tag) {
            tags.push(tag);
        }
    }
    tags
}

impl DeckLine {
    /// A card and its usual printing are spelt alike, and so share a line. It asks for that printing
    /// only if all its copies did.
    fn absorb(&mut self, card: &CardRef, quantity: u32) {
        self.quantity = self.quantity.saturating_add(quantity);
        if self.card.link.is_none() || matches!(card.link, Some(Link::Card(_))) {
            self.card.link = card.link;
        }
    }

    pub fn row(&self, cards: &Catalogue) -> Option<Row> {
        cards.resolve(&self.card).map(|found| found.row)
    }
}

impl Deck {
    pub fn new(game: &str, name: &str) -> Self {
        Self { name: name.trim().to_owned(), game: game.into(), ..Self::default() }
    }

    /// Reads tags with commas between them.
    pub fn set_tags(&mut self, typed: &str) {
        self.tags = read_tags(typed);
    }

    pub fn tags_of(&self, card: &str) -> &[String] {
        self.card_tags.iter().find(|tagged| tagged.card == card).map_or(&[], |tagged| &tagged.tags)
    }

    /// Replaces a card's tags with those that were typed.
    pub fn tag_card(&mut self, card: &str, typed: &str) {
        let tagged = CardTags { card: card.to_owned(), tags: read_tags(typed) };
        self.card_tags.retain(|other| other.card != card);
        self.card_tags.extend(Some(tagged).filter(|tagged| !tagged.tags.is_empty()));
    }

    pub fn has_unofficial_cards(&self, cards: &Catalogue) -> bool {
        self.lines.iter().filter_map(|line| line.row(cards)).any(|row| cards.is_unofficial(row))
    }

    /// The copies of each of the catalogue's rows that the pool has, if there is a pool.
    pub fn pool_by_row(&self, cards: &Catalogue) -> Option<Vec<u32>> {
        self.pool.first()?;
        let mut copies = vec![0_u32; cards.len()];
        for (row, line) in self.pool.iter().filter_map(|line| Some((line.row(cards)?, line))) {
            copies[row.index()] = copies[row.index()].saturating_add(line.quantity);
        }
        Some(copies)
    }

    pub fn copies(&self) -> u32 {
        self.lines.iter().map(|line| line.quantity).sum()
    }

    pub fn main_and_side(&self, game: &Game) -> DeckSize {
        let side = self
            .section_ids(game)
            .into_iter()
            .filter(|id| game.is_side(id))
            .map(|id| self.size(id))
            .sum();
        DeckSize { main: self.copies() - side, side }
    }

    pub fn section<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a DeckLine> {
        self.lines.iter().filter(move |line| line.section == id)
    }

    pub fn size(&self, section: &str) -> u32 {
        self.section(section).map(|line| line.quantity).sum()
    }

    /// The game's sections in order, then any others that lines name.
    pub fn section_ids<'a>(&'a self, game: &'a Game) -> Vec<&'a str> {
        let mut ids: Vec<_> = game.sections.iter().map(|section| section.id.as_str()).collect();
        for line in &self.lines {
            if !ids.contains(&line.section.as_str()) {
                ids.push(&line.section);
            }
        }
        ids
    }

    pub fn add(&mut self, section: &str, card: CardRef, quantity: u32) -> Result<()> {
        if self.copies().saturating_add(quantity) > limits::DECK_CARDS {
            bail!("deck.too-large", limit = limits::DECK_CARDS);
        }
        match self.lines.iter_mut().find(|line| line.section == section && line.card == card) {
            Some(line) => line.absorb(&card, quantity),
            None => self.lines.push(DeckLine { section: section.to_owned(), card, quantity }),
        }
        Ok(())
    }

    /// Takes copies from the line for `card` or, where it names no printing, from any line of
    /// that name, and gives what was taken. With no section given, any will do.
    pub fn take(
        &mut self,
        section: Option<&str>,
        card: &CardRef,
        quantity: u32,
    ) -> Result<Vec<DeckLine>> {
        let name = fold(&card.name);
        let same = |other: &CardRef| {
            other == card || !card.names_a_printing() && fold(&other.name) == name
        };
        let mut lines: Vec<_> = self
            .lines
            .iter_mut()
            .filter(|line| section.is_none_or(|id| id == line.section) && same(&line.card))
            .collect();
        let held: u32 = lines.iter().map(|line| line.quantity).sum();
        if held < quantity {
            bail!("deck.too-few", quantity = quantity, card = card.label(), held = held);
        }
        lines.sort_by_key(|line| line.card != *card);
        let mut left = quantity;
        let mut taken = Vec::new();
        for line in lines {
            let quantity = left.min(line.quantity);
            line.quantity -= quantity;
            left -= quantity;
            if quantity > 0 {
                taken.push(DeckLine { quantity, ..line.clone() });
            }
        }
        self.lines.retain(|line| line.quantity > 0);
        Ok(taken)
    }

    pub fn apply(&mut self, changes: &[DeckChange]) -> Result<()> {
        for DeckChange { section, card, change } in changes {
            let quantity = u32::try_from(change.unsigned_abs()).unwrap_or(u32::MAX);
            if *change < 0 {
                self.take(Some(section), card, quantity).map(drop)
            } else {
                self.add(section, card.clone(), quantity)
            }?;
        }
        Ok(())
    }

    /// Adds up the lines that have come to mean the same.
    pub fn merged(lines: impl IntoIterator<Item = DeckLine>) -> Vec<DeckLine> {
        let mut merged = Vec::<DeckLine>::new();
        let mut positions = BTreeMap::new();
        for line in lines {
            let at =
                *positions.entry((line.section.clone(), line.card.clone())).or_insert(merged.len());
            match merged.get_mut(at) {
                Some(first) => first.absorb(&line.card, line.quantity),
                None => merged.push(line),
            }
        }
        merged
    }

    /// The changes that turn `before` into `after`, removals first.
    pub fn difference(before: &[DeckLine], after: &[DeckLine]) -> Vec<DeckChange> {
        let mut net = BTreeMap::<_, i64>::new();
        for (lines, sign) in [(before, -1), (after, 1)] {
            for line in lines {
                *net.entry((&line.section, &line.card)).or_default() +=
                    sign * i64::from(line.quantity);
            }
        }
        let changed = net.into_iter().filter(|entry| entry.1 != 0);
        let mut changes: Vec<_> = changed
            .map(|((section, card), change)| DeckChange {
                section: section.clone(),
                card: card.clone(),
                change,
            })
            .collect();
        changes.sort_by_key(|change| change.change > 0);
        changes
    }
}

impl Pile {
    pub fn size(&self, deck: &Deck) -> u32 {
        self.0.iter().map(|id| deck.size(id)).sum()
    }
}

impl Game {
    /// The pile that the game deals from or, if it names none, the largest of the player's own.
    pub fn draw_pile(&self, deck: &Deck) -> Pile {
        if let Some(section) = self.opening.section.as_deref().and_then(|id| self.section(id)) {
            return self.pile_with(&section.id);
        }
        let foreign = deck.section_ids(self).into_iter().skip(self.sections.len());
        let piles = self.piles().into_iter().chain(foreign.map(|id| Pile(vec![id.into()])));
        let is_own = |pile: &Pile| {
            pile.size(deck) > 0
                && self.section(&pile.0[0]).is_none_or(|first| self.is_drawn_from(first))
        };
        piles.rev().max_by_key(|pile| (is_own(pile), pile.size(deck))).unwrap_or_default()
    }
}
