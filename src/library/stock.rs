//! How the collection stands to the decks: what they lack, and what none of them needs.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Collection;
use super::Decks;
use crate::model::DeckId;
use crate::model::GameId;
use crate::model::{
    CardId, CardRef, Catalogue, Deck, DeckLine, Holding, HoldingField, Link, Result, Row, Text,
    fold, msg,
};
use crate::rules::Verdict;
use crate::store::Standing;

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

impl Shortage {
    /// "Own 3, missing 1, 2 in Box 2".
    pub fn summary(&self) -> Text {
        let counts = msg!("window.stock", owned = self.owned, missing = self.missing);
        Text::list([counts].into_iter().chain(self.whereabouts.clone()))
    }
}

/// A deck with all that the builder shows beside it.
#[derive(Debug, Clone)]
pub struct DeckReport {
    pub deck: Deck,
    pub verdict: Verdict,
    pub stock: Vec<Shortage>,
}

impl DeckReport {
    /// Whether it has cards, and every copy is free in the collection.
    pub fn can_be_built(&self) -> bool {
        self.needed() > 0 && self.missing() == 0
    }

    pub fn stock_of(&self, line: &DeckLine, cards: &Catalogue) -> Option<&Shortage> {
        let name = line.row(cards).map_or(line.card.name.as_str(), |row| cards.name(row));
        let exact = self.stock.iter().find(|card| card.name == name);
        exact.or_else(|| self.stock.iter().find(|card| fold(&card.name) == fold(name)))
    }

    /// The copies of one line that are missing. A card's earlier lines are supplied first.
    pub fn missing_of(&self, line: &DeckLine, cards: &Catalogue) -> u32 {
        let Some(stock) = self.stock_of(line, cards) else { return 0 };
        let later = self.deck.lines.iter().rev().take_while(|other| *other != line);
        let name = fold(&line.card.name);
        let later: u32 = if stock.needed == line.quantity {
            0
        } else {
            later.filter(|other| fold(&other.card.name) == name).map(|other| other.quantity).sum()
        };
        stock.missing.saturating_sub(later).min(line.quantity)
    }

    pub fn needed(&self) -> u32 {
        self.stock.iter().map(|card| card.needed).sum()
    }

    pub fn missing(&self) -> u32 {
        self.stock.iter().map(|card| card.missing).sum()
    }
}

pub(super) struct Spare {
    pub row: Row,
    pub copies: u32,
    /// The decks that need other copies of the card.
    pub decks: Vec<String>,
}

/// Assembled decks each need copies of their own. The others can share one further set.
#[derive(Default)]
struct CopiesNeeded {
    assembled: u32,
    shared: u32,
}

impl CopiesNeeded {
    fn add(&mut self, deck: &Deck, copies: u32) {
        if deck.assembled {
            self.assembled = self.assembled.saturating_add(copies);
        } else {
            self.shared = self.shared.max(copies);
        }
    }

    fn copies(&self) -> u32 {
        self.assembled.saturating_add(self.shared)
    }
}

/// Copies of a card that an assembled deck needs.
struct Reservation {
    deck: String,
    copies: u32,
}

/// The copies of one card that are owned.
#[derive(Default)]
struct OwnedCopies {
    owned: u32,
    /// Those that are not lent, by location.
    at_hand: BTreeMap<String, u32>,
    lent: BTreeMap<String, u32>,
}

impl OwnedCopies {
    fn of(holdings: &[Holding]) -> Self {
        let mut held = Self::default();
        for holding in holdings {
            held.owned = held.owned.saturating_add(holding.quantity);
            let copies = if holding.is_lent() {
                held.lent.entry(holding.word(HoldingField::Borrower).into()).or_default()
            } else {
                held.at_hand.entry(holding.word(HoldingField::Location).into()).or_default()
            };
            *copies = copies.saturating_add(holding.quantity);
        }
        held
    }

    fn shortage<'a>(
        &self,
        name: String,
        needed: u32,
        reservations: impl Iterator<Item = &'a Reservation>,
    ) -> Shortage {
        /// Further decks that hold copies are counted together.
        const DECKS_NAMED: usize = 5;
        let lent = self.lent.iter().map(|(who, &n)| msg!("deck.lent", n = n, who = who));
        let mut whereabouts: Vec<_> = lent.collect();
        let mut free = self.at_hand.values().copied().fold(0, u32::saturating_add);
        let mut in_other_decks = 0;
        for (rank, Reservation { deck, copies }) in reservations.enumerate() {
            let taken = free.min(*copies);
            if taken == 0 {
                break;
            } else if rank < DECKS_NAMED {
                whereabouts.push(msg!("deck.in-deck", n = taken, deck = deck));
            } else {
                in_other_decks += taken;
            }
            free -= taken;
        }
        if in_other_decks > 0 {
            whereabouts.push(msg!("deck.in-other-decks", n = in_other_decks));
        }
        for (place, &n) in self.at_hand.iter().filter(|(place, _)| !place.is_empty() && free > 0) {
            whereabouts.push(msg!("deck.in-box", n = n.min(free), place = place));
        }
        Shortage {
            name,
            needed,
            owned: self.owned,
            missing: needed.saturating_sub(free),
            whereabouts,
        }
    }
}

/// What the reports on one game's decks have in common. Cards go by their folded names.
struct Supply {
    cards: Arc<Catalogue>,
    reserved: HashMap<String, Vec<Reservation>>,
    /// Filled in as cards come up.
    held: HashMap<String, OwnedCopies>,
}

impl Supply {
    fn new(cards: Arc<Catalogue>, decks: &[Deck]) -> Self {
        let mut reserved = HashMap::<_, Vec<_>>::new();
        for deck in decks.iter().filter(|deck| deck.assembled) {
            for (name, copies) in copies_by_name(deck, &cards) {
                reserved
                    .entry(fold(&name))
                    .or_default()
                    .push(Reservation { deck: deck.name.clone(), copies });
            }
        }
        Self { cards, reserved, held: HashMap::new() }
    }
}

impl Decks<'_> {
    pub fn report(&self, deck: DeckId) -> Result<DeckReport> {
        let deck = self.get(deck)?;
        let assembled = self.library.store.assembled_decks(&deck.game)?;
        let mut supply = Supply::new(self.library.catalogue(&deck.game)?, &assembled);
        self.report_on(deck, &mut supply)
    }

    pub fn reports(&self, game: Option<&GameId>) -> Result<Vec<DeckReport>> {
        self.library.snapshot(|| {
            let mut reports = Vec::new();
            for decks in self.all(game)?.chunk_by(|one, other| one.game == other.game) {
                let mut supply = Supply::new(self.library.catalogue(&decks[0].game)?, decks);
                for deck in decks {
                    reports.push(self.report_on(deck.clone(), &mut supply)?);
                }
            }
            Ok(reports)
        })
    }

    fn report_on(&self, deck: Deck, supply: &mut Supply) -> Result<DeckReport> {
        let mut stock = Vec::new();
        for (name, needed) in copies_by_name(&deck, &supply.cards) {
            let key = fold(&name);
            if !supply.held.contains_key(&key) {
                let holdings = self
                    .library
                    .collection()
                    .holdings_named(&supply.cards, &CardRef::named(&name))?;
                supply.held.insert(key.clone(), OwnedCopies::of(&holdings));
            }
            let reservations = supply.reserved.get(&key).map_or(&[][..], Vec::as_slice);
            stock.push(supply.held[&key].shortage(
                name,
                needed,
                reservations.iter().filter(|other| other.deck != deck.name),
            ));
        }
        Ok(DeckReport { verdict: self.check(&deck, None)?, stock, deck })
    }
}

impl Collection<'_> {
    pub(super) fn spares(&self, cards: &Catalogue, keep: u32) -> Result<Vec<Spare>> {
        let mut of_card = BTreeMap::<CardId, (CopiesNeeded, Vec<String>)>::new();
        let mut of_printing = BTreeMap::<Row, CopiesNeeded>::new();
        for deck in
            self.library.decks().all(Some(&cards.game.id))?.iter().filter(|deck| !deck.sample)
        {
            let mut by_card = BTreeMap::<_, u32>::new();
            let mut by_printing = BTreeMap::<_, u32>::new();
            for (line, row) in deck.lines.iter().filter_map(|line| Some((line, line.row(cards)?))) {
                *by_card.entry(cards.card_id(row)).or_default() += line.quantity;
                if matches!(line.card.link, Some(Link::Printing(_))) {
                    *by_printing.entry(row).or_default() += line.quantity;
                }
            }
            for (card, copies) in by_card {
                let (need, decks) = of_card.entry(card).or_default();
                need.add(deck, copies);
                decks.push(deck.name.clone());
            }
            for (row, copies) in by_printing {
                of_printing.entry(row).or_default().add(deck, copies);
            }
        }
        let at_hand =
            self.library.count_copies(&cards.game.id, |standing| standing == Standing::AtHand)?;
        let uncatalogued = self
            .library
            .count_copies(&cards.game.id, |standing| standing == Standing::OtherPrinting)?;
        let mut used = vec![0; cards.len()];
        for (row, need) in of_printing {
            used[row.index()] = need.copies().min(at_hand[row.index()]);
        }
        for (&card, (need, _)) in &of_card {
            // What the decks still need comes from copies that cannot be offered, then from those kept anyway.
            let unofferable = cards
                .printings(card)
                .iter()
                .flat_map(|row| [used[row.index()], uncatalogued[row.index()]]);
            let mut left = unofferable.fold(need.copies(), u32::saturating_sub);
            for most in [keep, u32::MAX] {
                for &row in cards.printings(card) {
                    let more =
                        at_hand[row.index()].min(most).saturating_sub(used[row.index()]).min(left);
                    used[row.index()] += more;
                    left -= more;
                }
            }
        }
        let spare = |row: Row| {
            let copies = at_hand[row.index()]
                .checked_sub(keep.max(used[row.index()]))
                .filter(|&copies| copies > 0)?;
            let decks = of_card.get(&cards.card_id(row)).map(|(_, decks)| decks.clone());
            Some(Spare { row, copies, decks: decks.unwrap_or_default() })
        };
        Ok(cards.rows().filter_map(spare).collect())
    }
}

/// Each card of a deck once, in order, with its copies over all sections and printings.
fn copies_by_name(deck: &Deck, cards: &Catalogue) -> Vec<(String, u32)> {
    let mut counted = Vec::<(String, u32)>::new();
    let mut positions = BTreeMap::new();
    for line in &deck.lines {
        let name = line.row(cards).map_or(line.card.name.as_str(), |row| cards.name(row));
        let at = *positions.entry(fold(name)).or_insert(counted.len());
        counted.resize(counted.len().max(at + 1), (name.into(), 0));
        counted[at].1 += line.quantity;
    }
    counted
}
