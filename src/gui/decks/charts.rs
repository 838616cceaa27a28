//! Charts of how a deck's cards spread over each field. Pressing a bar picks out its cards.

use iced::Element;
use iced::widget::column;

use super::Message;
use crate::gui::widget::chart::{self, Bar};
use crate::gui::widget::style::{SMALL, WIDE};
use crate::gui::widget::{body, small, strong, vstack};
use crate::lab::{DeckStatistics, Spread};
use crate::model::{DeckLine, Role, Stack, tr};

/// Some of a deck's cards.
#[derive(Debug, Clone, PartialEq)]
pub enum ChartSelection {
    /// Those that a fault is about, by name.
    Cards(Vec<String>),
    Bar {
        field: String,
        value: String,
    },
}

impl ChartSelection {
    pub fn covers(&self, line: &DeckLine, glance: &DeckStatistics) -> bool {
        match self {
            Self::Cards(names) => names.is_empty() || is_among(names, line),
            Self::Bar { field, value } => {
                let spreads = glance.spreads.iter().filter(|spread| spread.field == *field);
                spreads
                    .flat_map(|spread| &spread.stacks)
                    .any(|stack| stack.label == *value && stack.lines.contains(line))
            }
        }
    }
}

pub fn is_among(names: &[String], line: &DeckLine) -> bool {
    names.contains(&line.card.name) || names.contains(&line.card.label())
}

/// `height` is that of the tallest upright bar, and `most` the number of named ones.
fn chart<'a>(
    spread: &Spread,
    mark: Option<&ChartSelection>,
    height: f32,
    most: usize,
) -> Element<'a, Message> {
    let is_marked_here =
        matches!(mark, Some(ChartSelection::Bar { field, .. }) if *field == spread.field);
    let bar = |stack: &Stack| {
        let own = ChartSelection::Bar { field: spread.field.clone(), value: stack.label.clone() };
        let copies = stack.copies();
        Bar {
            stands_out: !is_marked_here || mark == Some(&own),
            on_press: (copies > 0).then_some(Message::Mark(own)),
            ..Bar::new(&stack.label, copies.into(), copies)
        }
    };
    let bars = spread.stacks.iter().map(bar);
    if spread.is_numeric {
        return chart::columns_of_height(bars.collect(), None, height);
    }
    // One more line of words would take the room of the last bar.
    let most = if spread.stacks.len() == most + 1 { most + 1 } else { most };
    let left_out = spread.stacks.len().saturating_sub(most);
    let more = (left_out > 0).then(|| small(tr!("window.more-values", n = left_out)));
    column![chart::rows(bars.take(most).collect(), None, (96.0, 22.0)), more].into()
}

/// The curve and the types, small enough to stay in sight.
pub fn brief<'a>(
    glance: &DeckStatistics,
    mark: Option<&ChartSelection>,
    types: usize,
) -> Element<'a, Message> {
    let spreads = [Role::Cost, Role::Type].into_iter().filter_map(|role| glance.with_role(role));
    column(
        spreads.map(|spread| column![small(&spread.name), chart(spread, mark, 48.0, types)].into()),
    )
    .spacing(WIDE)
    .into()
}

pub fn all<'a>(glance: &DeckStatistics, mark: Option<&ChartSelection>) -> Element<'a, Message> {
    let chances = glance.chances().into_iter().map(|chance| body(chance).size(SMALL).into());
    let spreads = glance.spreads.iter().map(|spread| {
        column![strong(&spread.name).size(SMALL), chart(spread, mark, 70.0, 12)].spacing(2).into()
    });
    let nothing = glance.spreads.is_empty().then(|| small(tr!("window.no-glance")));
    vstack![nothing].extend(spreads).extend(chances).spacing(WIDE).into()
}
