//! A number of edits that no repair can beat, worked out from the rules that simply count cards.

use super::amount::Amount;
use super::book::{Format, Severity};
use super::evaluate::{ResolvedLine, RuleEvaluator};
use super::expression::{
    CardSelection, Condition, GroupBy, NumberExpression, Relation, Scope, Sections,
};
use crate::model::Catalogue;

/// So many cards must be added to (or taken from) these sections.
type SectionNeed = (Sections, u32);

#[derive(Default)]
struct SectionNeeds {
    adds: Vec<SectionNeed>,
    removes: Vec<SectionNeed>,
    /// Room left before a size rule breaks: cards that may yet be taken out, and put in.
    spare: Vec<(Sections, i64)>,
    room: Vec<(Sections, i64)>,
}

impl Format {
    pub(super) fn fewest_edits(&self, entries: &[ResolvedLine], cards: &Catalogue) -> u32 {
        let mut needs = SectionNeeds::default();
        for rule in self.rules.iter().filter(|rule| rule.weight == Severity::Fault) {
            needs.gather(&rule.condition, RuleEvaluator::new(cards, entries));
        }
        needs.removes.push((Sections::MAX, self.copies_over_the_list(entries, cards)));
        // What must leave a section that is at its minimum must be replaced, and the reverse.
        let forced = |slack: &[(Sections, i64)], opposite: &[SectionNeed]| -> Vec<SectionNeed> {
            let beyond = |&(sections, slack): &(Sections, i64)| {
                (sections, (i64::from(total(opposite, sections)) - slack).max(0) as u32)
            };
            slack.iter().map(beyond).collect()
        };
        let replaced = forced(&needs.spare, &needs.removes);
        let displaced = forced(&needs.room, &needs.adds);
        total(&[needs.adds, replaced].concat(), Sections::MAX)
            + total(&[needs.removes, displaced].concat(), Sections::MAX)
    }
}

/// Adds up needs within `within` that share no section, since no edit serves two of those.
fn total(needs: &[SectionNeed], within: Sections) -> u32 {
    let mut needs: Vec<_> = needs.iter().filter(|need| need.0 & !within == 0).collect();
    needs.sort_by_key(|need| std::cmp::Reverse(need.1));
    let take = |(used, sum), need: &SectionNeed| {
        if used & need.0 == 0 { (used | need.0, need.1.saturating_add(sum)) } else { (used, sum) }
    };
    needs.into_iter().fold((0, 0), take).1
}

impl SectionNeeds {
    fn gather(&mut self, condition: &Condition, judge: RuleEvaluator) {
        match condition {
            Condition::And(parts) => parts.iter().for_each(|part| self.gather(part, judge)),
            Condition::Compare(
                count @ NumberExpression::Count(CardSelection {
                    scope: Scope::Sections(sections),
                    filter,
                }),
                relation,
                NumberExpression::Constant(bound),
            ) => {
                let over = (judge.amount(count).least() - Amount::exactly(*bound).least())
                    .clamp(-1e6, 1e6) as i64;
                if matches!(relation, Relation::AtLeast | Relation::Exactly) {
                    self.adds.push((*sections, (-over).max(0) as u32));
                    if filter.is_empty() {
                        self.spare.push((*sections, over));
                    }
                }
                if matches!(relation, Relation::AtMost | Relation::Exactly) {
                    self.removes.push((*sections, over.max(0) as u32));
                    if filter.is_empty() {
                        self.room.push((*sections, -over));
                    }
                }
            }
            Condition::Each(
                CardSelection { scope: Scope::Sections(sections), .. },
                GroupBy::By(_),
                body,
            ) if is_copy_limit(body) => {
                let mut misses = Vec::new();
                judge.holds(condition, &mut misses);
                self.removes.push((
                    *sections,
                    misses.iter().map(|miss| miss.distance().min(1e4) as u32).sum(),
                ));
            }
            _ => {}
        }
    }
}

fn is_copy_limit(body: &Condition) -> bool {
    let Condition::Compare(
        NumberExpression::Count(CardSelection { scope: Scope::These, .. }),
        Relation::AtMost,
        limit,
    ) = body
    else {
        return false;
    };
    match limit {
        NumberExpression::Limit(default) => matches!(**default, NumberExpression::Constant(_)),
        limit => matches!(limit, NumberExpression::Constant(_)),
    }
}
