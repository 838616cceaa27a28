//! A repair from the user's own cards, which must put others in place of those that are lacking.

use super::book::{Format, Rule, Severity};
use super::parse::Parser;
use super::repair::{Repair, usable_part};
use super::stock::Stock;
use crate::model::{Catalogue, Deck, Label, Result, RuleSource, msg};
use crate::query::Cursor;

/// No rule that somebody writes can have this id.
const SIZE_RULE: &str = "own cards";

impl Format {
    /// As [`Self::repair`], but the deck stays as large as it would with every card to choose from. A
    /// deck that has merely lost the cards that are lacking may be legal, and is still no fix.
    pub fn repair_from_stock(
        &self,
        deck: &Deck,
        cards: &Catalogue,
        stock: Stock,
    ) -> Result<Repair> {
        let unlimited = Stock { owned: None, ..stock };
        let lacking =
            usable_part(deck, cards, unlimited).copies() - usable_part(deck, cards, stock).copies();
        if lacking == 0 {
            return self.repair(deck, cards, stock);
        }
        let mut intended = deck.clone();
        intended.apply(&self.repair(deck, cards, unlimited)?.edits)?;
        let mut format = self.clone();
        for section in cards.game.sections.iter().filter(|section| !cards.game.is_side(&section.id))
        {
            let size = intended.size(&section.id).min(deck.size(&section.id));
            let source = format!("count({}) >= {size}", section.id);
            let (condition, reads) =
                Parser::parse(&mut Cursor::new(&source)?, cards, &Default::default())?;
            format.rules.push(Rule {
                id: SIZE_RULE.into(),
                mark: RuleSource::House,
                weight: Severity::Fault,
                source,
                message: Label::default(),
                condition,
                reads,
            });
        }
        let mut repair = format.repair(deck, cards, stock)?;
        repair.replaced = lacking;
        if let Some(mut too_small) =
            repair.unmet.extract_if(.., |finding| finding.rule == SIZE_RULE).last()
        {
            too_small.mark = None;
            too_small.message = msg!("rules.too-few-to-replace", n = lacking);
            repair.unmet.insert(0, too_small);
        }
        Ok(repair)
    }
}
