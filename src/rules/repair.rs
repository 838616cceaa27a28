//! The fewest edits that make a deck legal.
//!
//! A quick local search finds some repair. A best-first search then looks for a shorter one; if it
//! runs out of possibilities rather than out of budget, the repair is proven minimal.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::book::{Format, Rule, Severity};
use super::check::Finding;
use super::evaluate::{ResolvedLine, RuleEvaluator, Violation};
use super::expression::Sections;
use super::stock::{Stock, USUAL_COPIES};
use super::taste::CardPreference;
use crate::model::{Catalogue, Column, Deck, DeckChange, DeckLine, Result, Row, Text, bail, msg};
use crate::query::{Query, Truth};

/// How many decks each of the two searches may judge.
const QUICK_BUDGET: usize = 400_000;
const PROOF_BUDGET: usize = 40_000;
/// How many times in a row the local search may fail to better its best before it gives up.
const PATIENCE: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub struct Repair {
    pub edits: Vec<DeckChange>,
    /// No shorter repair exists or, where none was found, none exists at all.
    pub proven: bool,
    /// What the best attempt still breaks; empty when the repair works.
    pub unmet: Vec<Finding>,
    /// Copies that are not owned, and for which the edits put in others.
    pub replaced: u32,
    /// It builds a deck from a sealed pool, and is not meant to be short.
    pub is_built: bool,
    /// That pool has cards with a cost, and none that look as if they paid for them.
    pub lacks_resources: bool,
}

impl Repair {
    /// What was found, and how sure that is.
    pub fn summary(&self) -> Text {
        let n: u64 = self.edits.iter().map(|edit| edit.change.unsigned_abs()).sum();
        match (self.unmet.is_empty(), self.proven) {
            (true, _) if n == 0 => msg!("rules.fix-none"),
            (true, _) if self.lacks_resources => msg!("rules.built-without-resources", n = n),
            (true, _) if self.is_built => msg!("rules.built", n = n),
            (true, _) if self.replaced > 0 => {
                msg!("rules.fix-replacing", n = n, replaced = self.replaced)
            }
            (true, true) => msg!("rules.fix-minimal", n = n),
            (true, false) => msg!("rules.fix-found", n = n),
            (false, true) => msg!("rules.fix-impossible"),
            (false, false) => msg!("rules.fix-not-found"),
        }
    }
}

/// Entries in order, none of them empty.
type RepairDraft = Vec<ResolvedLine>;
/// One copy put in or taken out.
type CopyChange = (Sections, Row, i32);

/// Cards that no rule tells apart, those with the most copies available first.
struct CardClass {
    sections: Vec<Sections>,
    rows: Vec<(Row, u32)>,
    /// Cards that are never held in hand make poor filler.
    is_held_out: bool,
}

struct RepairSearch<'a> {
    format: &'a Format,
    rules: Vec<&'a Rule>,
    cards: &'a Catalogue,
    classes: Vec<CardClass>,
    /// Each offered row's class and available copies.
    offered: BTreeMap<Row, (usize, u32)>,
    start: RepairDraft,
    stock: Stock<'a>,
    /// The rules tell apart printings of one card, of which only the first is ever added.
    reprints_differ: bool,
}

impl Format {
    pub fn repair(&self, deck: &Deck, cards: &Catalogue, stock: Stock) -> Result<Repair> {
        self.repair_within(deck, cards, stock, PROOF_BUDGET)
    }

    /// Without looking for a shorter repair than the first.
    pub fn repair_quickly(&self, deck: &Deck, cards: &Catalogue, stock: Stock) -> Result<Repair> {
        self.repair_within(deck, cards, stock, 0)
    }

    fn repair_within(
        &self,
        deck: &Deck,
        cards: &Catalogue,
        stock: Stock,
        proof_budget: usize,
    ) -> Result<Repair> {
        if !self.has_rules() && deck.pool.is_empty() {
            bail!("rules.nothing-to-fix");
        }
        let mut mended = usable_part(deck, cards, stock);
        let search = RepairSearch::new(self, cards, stock, &mended)?;
        let (mut best, mut legal) = search.descend();
        let (shorter, proven) =
            search.prove(if legal { search.length(&best) } else { u32::MAX }, proof_budget);
        if let Some(draft) = shorter {
            best = draft;
            legal = true;
        }
        // The lower bound holds whichever printings are used; the search does not.
        let meets_bound = legal && search.length(&best) <= self.fewest_edits(&search.start, cards);
        let proven = proven && (meets_bound || !search.reprints_differ);
        let edits = search.changes(&best, &mended);
        mended.apply(&edits)?;
        let verdict = self.check(&mended, cards);
        Ok(Repair {
            edits: if legal { Deck::difference(&deck.lines, &mended.lines) } else { Vec::new() },
            proven,
            unmet: [verdict.faults, verdict.unknown].concat(),
            replaced: 0,
            is_built: false,
            lacks_resources: false,
        })
    }
}

/// The deck without what must go in any case: unknown cards, and copies beyond those owned. Of a
/// card's printings, the owned ones stay.
pub(super) fn usable_part(deck: &Deck, cards: &Catalogue, stock: Stock) -> Deck {
    let entries = ResolvedLine::all(deck, cards);
    let mut kept = vec![0; entries.len()];
    let mut of_card = BTreeMap::new();
    let mut of_printing = BTreeMap::new();
    for by_printing in [true, false] {
        for (entry, kept) in entries.iter().zip(&mut kept) {
            let Some(row) = entry.row.filter(|_| entry.section != 0) else { continue };
            let card =
                of_card.entry(cards.card_id(row)).or_insert_with(|| stock.copies(cards, row));
            let printing = of_printing.entry(row).or_insert_with(|| stock.of_printing(row));
            let more = (entry.quantity - *kept).min(*card).min(if by_printing {
                *printing
            } else {
                u32::MAX
            });
            *kept += more;
            *card -= more;
            *printing = printing.saturating_sub(more);
        }
    }
    let lines = deck.lines.iter().zip(kept).filter(|(_, kept)| *kept > 0);
    Deck {
        lines: lines.map(|(line, quantity)| DeckLine { quantity, ..line.clone() }).collect(),
        ..deck.clone()
    }
}

fn edited(draft: &[ResolvedLine], (section, row, change): CopyChange) -> RepairDraft {
    let mut draft = draft.to_vec();
    match draft.binary_search_by_key(&(section, Some(row)), |entry| (entry.section, entry.row)) {
        Ok(at) => draft[at].quantity = draft[at].quantity.saturating_add_signed(change),
        Err(at) => {
            draft.insert(
                at,
                ResolvedLine { section, row: Some(row), quantity: change.max(0) as u32 },
            );
        }
    }
    draft.retain(|entry| entry.quantity > 0);
    draft
}

fn held(draft: &[ResolvedLine], section: Sections, row: Row) -> i32 {
    draft
        .iter()
        .find(|entry| entry.section == section && entry.row == Some(row))
        .map_or(0, |entry| entry.quantity as i32)
}

impl<'a> RepairSearch<'a> {
    fn new(
        format: &'a Format,
        cards: &'a Catalogue,
        stock: Stock<'a>,
        deck: &Deck,
    ) -> Result<Self> {
        let rules: Vec<_> =
            format.rules.iter().filter(|rule| rule.weight == Severity::Fault).collect();
        let admits = Query::admits(cards)?;
        let held_out = Query::parse(&cards.game.opening.hold_out, cards)?;
        // A card with unknown values can be legal, but is used last because it cannot be played.
        let mut rows: Vec<_> =
            stock.offer(cards).filter(|&row| format.has_a_set_of(row, cards)).collect();
        let taste = CardPreference::of(deck, cards);
        rows.sort_by_cached_key(|&row| (!Stock::is_complete(cards, row), taste.rank(row)));
        let key = cards.key_column();
        let mut sharing = BTreeMap::<_, u32>::new();
        for &row in &rows {
            *sharing.entry(cards.cell(row, key).value()).or_default() += 1;
        }

        let mut classes = Vec::new();
        let mut by_signature = BTreeMap::new();
        let mut offered = BTreeMap::new();
        let signature = |row: Row| {
            let queries = admits.iter().chain(rules.iter().flat_map(|rule| &rule.reads.queries));
            let tests: Vec<_> = queries.map(|query| query.test(cards, row, &[])).collect();
            // A key that no other card shares makes no difference between one fresh card and another.
            let is_shared =
                sharing.get(&cards.cell(row, key).value()).is_some_and(|&cards| cards > 1);
            let telling =
                |column: &&Column| **column != Column::NAME && (**column != key || is_shared);
            let columns = rules.iter().flat_map(|rule| {
                rule.reads.columns.iter().filter(telling).chain(&rule.reads.compared)
            });
            (tests, columns.map(|&column| cards.cell(row, column).value()).collect::<Vec<_>>())
        };
        let mut reprints_differ = false;
        for row in rows {
            let own = signature(row);
            reprints_differ = reprints_differ
                || cards
                    .named(cards.name(row))
                    .iter()
                    .any(|&other| other != row && signature(other) != own);
            let (tests, values) = own;
            let sections =
                (0..admits.len()).filter(|&at| tests[at] == Truth::Yes).map(|at| 1 << at).collect();
            let class = *by_signature
                .entry((tests, values, format.limits.get(&cards.card_id(row))))
                .or_insert_with(|| {
                    let is_held_out = !held_out.is_empty() && held_out.matches(cards, row);
                    classes.push(CardClass { sections, rows: Vec::new(), is_held_out });
                    classes.len() - 1
                });
            classes[class].rows.push((row, stock.copies(cards, row)));
            offered.insert(row, (class, stock.copies(cards, row)));
        }
        for class in &mut classes {
            class.rows.sort_by_cached_key(|&(row, copies)| {
                (!Stock::is_complete(cards, row), taste.rank(row), Reverse(copies))
            });
        }
        let lines = ResolvedLine::all(deck, cards)
            .into_iter()
            .filter_map(|entry| Some((entry.section, entry.row?, entry.quantity as i32)));
        let start = lines.fold(Vec::new(), |draft, edit| edited(&draft, edit));
        Ok(Self { format, rules, cards, classes, offered, start, stock, reprints_differ })
    }

    /// How far the draft is from meeting each rule, and last the ban list.
    fn distances(&self, draft: &[ResolvedLine]) -> Vec<f64> {
        let distance = |rule: &&Rule| {
            let mut misses = Vec::new();
            let unsure = RuleEvaluator::new(self.cards, draft).holds(&rule.condition, &mut misses)
                == Truth::Unknown;
            misses.iter().map(Violation::distance).sum::<f64>() + f64::from(unsure)
        };
        let listed = self.format.copies_over_the_list(draft, self.cards).into();
        self.rules.iter().map(distance).chain([listed]).collect()
    }

    fn is_legal(&self, draft: &[ResolvedLine]) -> bool {
        self.distances(draft).iter().all(|&distance| distance == 0.0)
    }

    /// The single edits worth trying, in order of preference: up to three of a card that is there,
    /// then a new card, then more copies, then a removal, of a printing that is not owned if possible.
    fn edits(&self, draft: &[ResolvedLine]) -> Vec<CopyChange> {
        let mut copies = BTreeMap::<Row, u32>::new();
        for entry in self
            .start
            .iter()
            .map(|entry| ResolvedLine { quantity: 0, ..*entry })
            .chain(draft.iter().copied())
        {
            let first_printing =
                entry.row.and_then(|row| self.cards.named(self.cards.name(row)).first());
            if let Some(&row) = first_printing {
                *copies.entry(row).or_default() += entry.quantity;
            }
        }
        let more = copies.iter().filter_map(|(&row, &held)| {
            let &(class, available) = self.offered.get(&row)?;
            (held < available).then_some((
                if held < USUAL_COPIES { 0 } else { held },
                row,
                &self.classes[class],
            ))
        });
        let fresh = self.classes.iter().filter_map(|class| {
            Some((1, class.rows.iter().find(|entry| !copies.contains_key(&entry.0))?.0, class))
        });
        let mut adds: Vec<_> = more.chain(fresh).collect();
        adds.sort_by_key(|&(preference, _, class)| (class.is_held_out, preference));
        let adds = adds.into_iter().flat_map(|(_, row, class)| {
            class.sections.iter().map(move |&section| (section, row, 1))
        });
        let mut cuts: Vec<_> = draft
            .iter()
            .rev()
            .filter_map(|entry| Some((entry.section, entry.row?, entry.quantity)))
            .collect();
        cuts.sort_by_key(|&(_, row, copies)| copies <= self.stock.of_printing(row));
        adds.chain(cuts.into_iter().map(|(section, row, _)| (section, row, -1))).collect()
    }

    /// What differs from the starting deck.
    fn net(&self, draft: &[ResolvedLine]) -> Vec<CopyChange> {
        let places: BTreeSet<_> = draft
            .iter()
            .chain(&self.start)
            .filter_map(|entry| Some((entry.section, entry.row?)))
            .collect();
        let change = |(section, row)| {
            (section, row, held(draft, section, row) - held(&self.start, section, row))
        };
        places.into_iter().map(change).filter(|edit| edit.2 != 0).collect()
    }

    fn length(&self, draft: &[ResolvedLine]) -> u32 {
        self.net(draft).iter().map(|edit| edit.2.unsigned_abs()).sum()
    }

    /// Takes the best single edit again and again. Where none helps, the rules still broken are
    /// made to weigh more, until breaking another for their sake pays.
    fn descend(&self) -> (RepairDraft, bool) {
        let mut draft = self.start.clone();
        let mut weights = vec![1.0; self.rules.len() + 1];
        let mut best = (f64::MAX, draft.clone());
        let mut judged = 0;
        let mut stale = 0;
        while judged < QUICK_BUDGET && stale < PATIENCE {
            let now = self.distances(&draft);
            stale += 1;
            match now.iter().sum::<f64>() {
                0.0 => return (self.trimmed(draft), true),
                total if total < best.0 => (best, stale) = ((total, draft.clone()), 0),
                _ => {}
            }
            let weigh = |distances: &[f64]| {
                distances
                    .iter()
                    .zip(&weights)
                    .map(|(distance, weight)| distance * weight)
                    .sum::<f64>()
            };
            let edits = self.edits(&draft);
            let mut better = |tries: &mut dyn Iterator<Item = RepairDraft>| {
                tries
                    .inspect(|_| judged += 1)
                    .map(|next| (weigh(&self.distances(&next)), next))
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .filter(|(cost, _)| *cost < weigh(&now))
            };
            // A rule whose demand grows with the deck can need two copies before either helps.
            let step = better(&mut edits.iter().map(|&edit| edited(&draft, edit))).or_else(|| {
                better(&mut edits.iter().filter_map(|&edit| self.added_twice(&draft, edit)))
            });
            match step {
                Some((_, next)) => draft = next,
                None => weights
                    .iter_mut()
                    .zip(&now)
                    .filter(|(_, distance)| **distance > 0.0)
                    .for_each(|(weight, _)| *weight = *weight * 1.25 + 1.0),
            }
        }
        (best.1, false)
    }

    fn added_twice(
        &self,
        draft: &[ResolvedLine],
        (section, row, change): CopyChange,
    ) -> Option<RepairDraft> {
        let name = self.cards.folded_name(row);
        let is_same = |entry: &&ResolvedLine| {
            entry.row.is_some_and(|row| self.cards.folded_name(row) == name)
        };
        let held: u32 = draft.iter().filter(is_same).map(|entry| entry.quantity).sum();
        let spare = self.offered.get(&row)?.1.saturating_sub(held);
        (change > 0 && spare >= 2).then(|| edited(draft, (section, row, 2)))
    }

    /// Takes back edits, singly or in pairs, that the deck turns out not to need.
    fn trimmed(&self, mut draft: RepairDraft) -> RepairDraft {
        loop {
            let back: Vec<_> = self
                .net(&draft)
                .into_iter()
                .map(|(section, row, change)| (section, row, -change.signum()))
                .collect();
            let singles = back.iter().map(|&edit| edited(&draft, edit));
            let pairs = back.iter().flat_map(|one| {
                back.iter()
                    .filter(|other| one.2 < other.2)
                    .map(|&other| edited(&edited(&draft, other), *one))
            });
            match singles.chain(pairs).take(PROOF_BUDGET).find(|shorter| self.is_legal(shorter)) {
                Some(shorter) => draft = shorter,
                None => return draft,
            }
        }
    }

    /// Looks for a repair of fewer than `known` edits, and says whether the search was complete.
    fn prove(&self, known: u32, budget: usize) -> (Option<RepairDraft>, bool) {
        let floor = |draft: &[ResolvedLine]| self.format.fewest_edits(draft, self.cards);
        let mut queue = BinaryHeap::from([(Reverse(floor(&self.start)), 0, self.start.clone())]);
        let mut seen = BTreeSet::new();
        while let Some((Reverse(estimate), length, draft)) = queue.pop() {
            if estimate >= known || seen.len() >= budget {
                return (None, estimate >= known);
            }
            if self.is_legal(&draft) {
                return (Some(draft), true);
            }
            let onward = |&(section, row, change): &CopyChange| {
                (held(&draft, section, row) - held(&self.start, section, row)) * change >= 0
            };
            let steps = if length + 1 < known { self.edits(&draft) } else { Vec::new() };
            for next in steps
                .into_iter()
                .filter(onward)
                .map(|edit| edited(&draft, edit))
                .filter(|next| seen.insert(next.clone()))
            {
                queue.push((Reverse(length + 1 + floor(&next)), length + 1, next));
            }
        }
        (None, true)
    }

    /// The draft's edits in terms of the deck's own lines, which may pin printings.
    fn changes(&self, draft: &[ResolvedLine], deck: &Deck) -> Vec<DeckChange> {
        let mut changes = Vec::new();
        for (bit, row, mut change) in self.net(draft) {
            let section = &self.cards.game.sections[bit.trailing_zeros() as usize].id;
            for line in deck.section(section).filter(|line| line.row(self.cards) == Some(row)) {
                let taken = change.max(-(line.quantity as i32));
                changes.push(DeckChange {
                    section: section.clone(),
                    card: line.card.clone(),
                    change: taken.into(),
                });
                change -= taken;
            }
            changes.push(DeckChange {
                section: section.clone(),
                card: self.cards.any_printing(row),
                change: change.into(),
            });
        }
        changes.retain(|change| change.change != 0);
        changes
    }
}
