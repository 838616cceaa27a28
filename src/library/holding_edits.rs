//! Changing some or all of the copies in holdings. Holdings are split and joined as that needs.

use std::collections::{BTreeSet, HashMap};

use super::collection::{printing_of, usual_spelling};
use super::{Change, Collection};
use crate::model::{
    CardRef, GameId, Holding, HoldingField, HoldingId, HoldingKind, Money, PrintingId, Quantity,
    Result, Text, bail, error, fold, limits, msg,
};
use crate::store::Transaction;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct HoldingEdit {
    /// How many copies of each holding to change; all, if not given.
    pub take: Option<Quantity>,
    /// As they were typed.
    pub values: Vec<(HoldingField, String)>,
    /// What was paid for all those copies together.
    pub lot_price: Option<Money>,
}

impl HoldingEdit {
    pub fn setting(field: HoldingField, value: &str) -> Self {
        Self { values: vec![(field, value.into())], ..Self::default() }
    }

    /// Somebody who changes the borrower and lowers the count means that many, and is not losing the rest.
    fn resolved_for(mut self, holdings: &[Holding]) -> Result<Self> {
        let mut wanted = Holding::default();
        for (field, value) in &self.values {
            field.set(&mut wanted, value)?;
        }
        let is_lower = |holding: &Holding| {
            (1..holding.quantity).contains(&wanted.quantity)
                && fold(holding.word(HoldingField::Borrower))
                    != fold(wanted.word(HoldingField::Borrower))
        };
        let sets_borrower = self.values.iter().any(|(field, _)| *field == HoldingField::Borrower);
        if self.take.is_none() && sets_borrower && holdings.iter().any(is_lower) {
            self.take = Quantity::new(wanted.quantity);
            self.values.retain(|(field, _)| *field != HoldingField::Quantity);
        }
        Ok(self)
    }
}

fn load(tx: &Transaction, game: &GameId, ids: &[HoldingId]) -> Result<Vec<Holding>> {
    let ids: BTreeSet<_> = ids.iter().copied().collect();
    ids.into_iter()
        .map(|id| tx.holding(game, id)?.ok_or_else(|| error!("holding.gone", id = id.0)))
        .collect()
}

fn copies(holdings: &[Holding]) -> u64 {
    holdings.iter().map(|holding| u64::from(holding.quantity)).sum()
}

/// Gives each copy its share of one price. At most one holding is split for the odd coins.
pub(super) fn spread_price(holdings: Vec<Holding>, price: &Money) -> Vec<Holding> {
    let mut shares = price.shared_among(copies(&holdings));
    let mut priced = Vec::new();
    for holding in holdings {
        let dearer = u32::try_from(shares.dearer_copies).unwrap_or(u32::MAX).min(holding.quantity);
        shares.dearer_copies -= u64::from(dearer);
        for (quantity, price) in
            [(holding.quantity - dearer, &shares.usual), (dearer, &shares.dearer)]
        {
            if quantity > 0 {
                priced.push(Holding { quantity, price: Some(price.clone()), ..holding.clone() });
            }
        }
    }
    priced
}

/// Each of these holdings takes in those that have become like it. Copies from different files stay
/// apart, so that either file can still be replaced.
fn join_twins(tx: &Transaction, game: &GameId, changed: &[Holding]) -> Result<()> {
    let ids: BTreeSet<_> = changed.iter().map(|holding| holding.id).collect();
    let printings: BTreeSet<_> = changed.iter().map(|holding| holding.printing).collect();
    for printing in printings {
        let mut holdings = tx.holdings_of(game, printing)?;
        holdings.sort_by_key(|holding| !ids.contains(&holding.id));
        let mut joined = HashMap::<_, Holding>::new();
        for holding in &holdings {
            let key = (tx.import_of(holding.id)?, holding.likeness());
            match joined.get_mut(&key) {
                Some(first) if first.quantity + holding.quantity <= limits::COPIES => {
                    first.quantity += holding.quantity;
                    tx.save_holding(first)?;
                    tx.save_holding(&Holding { quantity: 0, ..holding.clone() })?;
                }
                None if ids.contains(&holding.id) => _ = joined.insert(key, holding.clone()),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Changes the copies, and gives them as they have become.
pub(super) fn apply(
    tx: &Transaction,
    game: &GameId,
    ids: &[HoldingId],
    edit: &HoldingEdit,
) -> Result<Vec<Holding>> {
    let mut parts = Vec::new();
    let mut rests = HashMap::new();
    for old in load(tx, game, ids)? {
        let taken = edit.take.map_or(old.quantity, |take| take.get().min(old.quantity));
        let mut part = Holding { quantity: taken, ..old.clone() };
        for (field, value) in &edit.values {
            field.set(&mut part, value)?;
        }
        parts.push(part);
        rests.insert(old.id, (old.quantity - taken, old));
    }
    if let Some(price) = &edit.lot_price {
        parts = spread_price(parts, price);
    }
    for part in &mut parts {
        match rests.remove(&part.id) {
            Some((0, old)) if old == *part => {}
            Some((0, _)) => tx.edit_holding(part)?,
            Some((quantity, old)) => {
                tx.edit_holding(&Holding { quantity, ..old })?;
                part.id = tx.add_part_of_holding(game, part)?;
            }
            None => part.id = tx.add_part_of_holding(game, part)?,
        }
    }
    join_twins(tx, game, &parts)?;
    Ok(parts)
}

impl Collection<'_> {
    /// "Bear (12 · First Set)", or "3 different cards".
    fn name_of(&self, game: &GameId, holdings: &[Holding]) -> Result<Text> {
        let kinds: BTreeSet<_> =
            holdings.iter().map(|holding| holding.printing.ok_or(&holding.card.name)).collect();
        let (Some(first), 1) = (holdings.first(), kinds.len()) else {
            return Ok(msg!("holding.different-cards", n = kinds.len()));
        };
        let link = first.printing.map(crate::model::Link::Printing);
        let cards = self.library.cards().near(game, &[CardRef { link, ..first.card.clone() }])?;
        Ok(printing_of(first, &cards))
    }

    /// "2 copies of Bear".
    fn copies_of(&self, game: &GameId, holdings: &[Holding]) -> Result<Text> {
        Ok(msg!("holding.n-copies-of", n = copies(holdings), card = self.name_of(game, holdings)?))
    }

    fn describe_edit(
        &self,
        game: &GameId,
        edit: &HoldingEdit,
        changed: &[Holding],
    ) -> Result<Text> {
        let copies = self.copies_of(game, changed)?;
        let now = |field: HoldingField| {
            changed.first().map(|holding| field.show(holding)).unwrap_or_default()
        };
        let fields: Vec<_> = edit
            .values
            .iter()
            .map(|(field, _)| *field)
            .filter(|&field| field != HoldingField::Quantity)
            .collect();
        Ok(match (&fields[..], &edit.lot_price) {
            ([], Some(price)) => msg!("holding.spread", price = price.to_string(), copies = copies),
            (&[field @ HoldingField::Borrower], None) if now(field).is_empty() => {
                msg!("holding.returned", copies = copies)
            }
            (&[field @ HoldingField::Borrower], None) => {
                msg!("holding.lent", copies = copies, who = now(field))
            }
            (&[field @ HoldingField::Location], None) if !now(field).is_empty() => {
                msg!("holding.moved", copies = copies, place = now(field))
            }
            (&[field @ HoldingField::Condition], None) if !now(field).is_empty() => {
                msg!("holding.regraded", copies = copies, grade = now(field))
            }
            _ => msg!("holding.changed", copies = copies),
        })
    }

    pub fn edit(&self, game: &GameId, ids: &[HoldingId], edit: &HoldingEdit) -> Result<Change> {
        self.library.change(|tx| {
            let before = load(tx, game, ids)?;
            let mut edit = edit.clone().resolved_for(&before)?;
            if let (Some(take), [only]) = (edit.take, &before[..])
                && take.get() > only.quantity
            {
                bail!("holding.too-few-to-take", take = take.get(), held = only.quantity);
            }
            for (field, value) in &mut edit.values {
                *value = usual_spelling(tx, *field, value.trim())?;
            }
            let changed = apply(tx, game, ids, &edit)?;
            let what = self.describe_edit(game, &edit, &changed)?;
            if edit.take.is_some() || copies(&changed) == copies(&before) {
                return Ok(what);
            }
            let recount = msg!(
                "holding.recounted",
                card = self.name_of(game, &before)?,
                now = copies(&changed),
                before = copies(&before)
            );
            Ok(if edit.values.len() > 1 { Text::list([recount, what]) } else { recount })
        })
    }

    /// Adds `change` copies to each holding; one that is left with none is deleted.
    pub fn adjust(&self, game: &GameId, ids: &[HoldingId], change: i32) -> Result<Change> {
        self.library.change(|tx| {
            let mut holdings = load(tx, game, ids)?;
            let before = copies(&holdings);
            for holding in &mut holdings {
                holding.quantity =
                    holding.quantity.saturating_add_signed(change).min(limits::COPIES);
                tx.edit_holding(holding)?;
            }
            Ok(msg!(
                "holding.recounted",
                card = self.name_of(game, &holdings)?,
                now = copies(&holdings),
                before = before
            ))
        })
    }

    /// Takes so many copies of each holding out of the collection, or all.
    pub fn delete(
        &self,
        game: &GameId,
        ids: &[HoldingId],
        take: Option<Quantity>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let mut taken = load(tx, game, ids)?;
            for holding in &mut taken {
                let left = take.map_or(0, |take| holding.quantity.saturating_sub(take.get()));
                tx.edit_holding(&Holding { quantity: left, ..holding.clone() })?;
                holding.quantity -= left;
            }
            Ok(msg!("holding.removed-several", copies = self.copies_of(game, &taken)?))
        })
    }

    /// Says which printing some copies are, as when a name was misspelt.
    pub fn identify(
        &self,
        game: &GameId,
        ids: &[HoldingId],
        printing: PrintingId,
        take: Option<Quantity>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let name = self.library.cards().stored_printing(printing)?.card.name;
            let mut changed = Vec::new();
            for old in load(tx, game, ids)? {
                let quantity = take.map_or(old.quantity, |take| take.get().min(old.quantity));
                let mut part = Holding {
                    card: CardRef::named(&name),
                    printing: Some(printing),
                    kind: HoldingKind::Card,
                    quantity,
                    ..old.clone()
                };
                if quantity < old.quantity {
                    tx.edit_holding(&Holding { quantity: old.quantity - quantity, ..old })?;
                    part.id = tx.add_part_of_holding(game, &part)?;
                } else if part != old {
                    tx.edit_holding(&part)?;
                }
                changed.push(part);
            }
            join_twins(tx, game, &changed)?;
            Ok(msg!(
                "holding.made-copies-of",
                n = copies(&changed),
                card = self.name_of(game, &changed)?
            ))
        })
    }
}
