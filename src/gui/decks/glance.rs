//! Charts of how a deck's cards spread over each field.

use iced::Element;
use iced::widget::column;

use super::Message;
use crate::gui::look::chart::{self, Bar};
use crate::gui::look::style::SMALL;
use crate::gui::look::{body, pile, small, strong};
use crate::lab::Glance;
use crate::model::tr;

pub fn view<'a>(glance: &Glance) -> Element<'a, Message> {
    const MOST_BARS: usize = 12;
    let chances = glance.chances().into_iter().map(|chance| body(chance).size(SMALL).into());
    let spreads = glance.spreads.iter().map(|spread| {
        let bars = spread
            .bars
            .iter()
            .take(MOST_BARS)
            .map(|(value, copies)| Bar::new(value, f64::from(*copies), copies))
            .collect();
        let more = spread
            .bars
            .len()
            .checked_sub(MOST_BARS)
            .filter(|&more| more > 0)
            .map(|more| small(tr!("window.more-values", n = more)));
        column![strong(&spread.name).size(SMALL), chart::rows(bars, None, (120.0, 24.0)), more]
            .spacing(2)
            .into()
    });
    let nothing = glance.spreads.is_empty().then(|| small(tr!("window.no-glance")));
    pile![nothing].extend(chances).extend(spreads).into()
}
