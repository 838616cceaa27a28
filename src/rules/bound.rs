//! A number of edits that no repair can beat, worked out from the rules that simply count cards.

use super::amount::Amount;
use super::book::{Format, Weight};
use super::evaluate::{Entry, Judge};
use super::expression::{Cards, Condition, Grouping, Number, Relation, Scope, Sections};
use crate::model::Catalogue;

/// So many cards must be added to (or taken from) these sections.
type Need = (Sections, u32);

#[derive(Default)]
struct Needs {
    adds: Vec<Need>,
    removes: Vec<Need>,
    /// Room left before a size rule breaks: cards that may yet be taken out, and put in.
    spare: Vec<(Sections, i64)>,
    room: Vec<(Sections, i64)>,
}

impl Format {
    pub(super) fn fewest_edits(&self, entries: &[Entry], cards: &Catalogue) -> u32 {
        let mut needs = Needs::default();
        for rule in self.rules.iter().filter(|rule| rule.weight == Weight::Fault) {
            needs.gather(&rule.condition, Judge::new(cards, entries));
        }
        needs.removes.push((Sections::MAX, self.copies_over_the_list(entries, cards)));
        // What must leave a section that is at its minimum must be replaced, and the reverse.
        let forced = |slack: &[(Sections, i64)], opposite: &[Need]| -> Vec<Need> {
            let beyond = |&(sections, slack): &(Sections, i64)| {
                (sections, (i64::from(total(opposite, sections)) - slack).max(0) as u32)
            };
            slack.iter().map(beyond).collect()
        };
        let (replaced, displaced) =
            (forced(&needs.spare, &needs.removes), forced(&needs.room, &needs.adds));
        total(&[needs.adds, replaced].concat(), Sections::MAX)
            + total(&[needs.removes, displaced].concat(), Sections::MAX)
    }
}

/// Adds up needs within `within` that share no section, since no edit serves two of those.
fn total(needs: &[Need], within: Sections) -> u32 {
    let mut needs: Vec<_> = needs.iter().filter(|need| need.0 & !within == 0).collect();
    needs.sort_by_key(|need| std::cmp::Reverse(need.1));
    let take = |(used, sum), need: &Need| {
        if used & need.0 == 0 { (used | need.0, need.1.saturating_add(sum)) } else { (used, sum) }
    };
    needs.into_iter().fold((0, 0), take).1
}

impl Needs {
    fn gather(&mut self, condition: &Condition, judge: Judge) {
        match condition {
            Condition::And(parts) => parts.iter().for_each(|part| self.gather(part, judge)),
            Condition::Compare(
                count @ Number::Count(Cards { scope: Scope::Sections(sections), filter }),
                relation,
                Number::Constant(bound),
            ) => {
                let over = (judge.amount(count).least() - Amount::exactly(*bound).least())
                    .clamp(-1e6, 1e6) as i64;
                if matches!(relation, Relation::AtLeast | Relation::Exactly) {
                    self.adds.push((*sections, (-over).max(0) as u32));
                    self.spare.extend(filter.is_empty().then_some((*sections, over)));
                }
                if matches!(relation, Relation::AtMost | Relation::Exactly) {
                    self.removes.push((*sections, over.max(0) as u32));
                    self.room.extend(filter.is_empty().then_some((*sections, -over)));
                }
            }
            Condition::Each(
                Cards { scope: Scope::Sections(sections), .. },
                Grouping::By(_),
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
        Number::Count(Cards { scope: Scope::These, .. }),
        Relation::AtMost,
        limit,
    ) = body
    else {
        return false;
    };
    match limit {
        Number::Limit(default) => matches!(**default, Number::Constant(_)),
        limit => matches!(limit, Number::Constant(_)),
    }
}
