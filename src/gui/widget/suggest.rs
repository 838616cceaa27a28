//! A text box with a list of what has been typed in such boxes before.

use iced::widget::{column, row};
use iced::{Center, Element, Fill};

use super::icon::Icon;
use super::{Input, body, cell, icon_button, item, popup};
use crate::model::tr;

/// Further ones are reached by typing part of them.
const MOST_SUGGESTIONS: usize = 200;

pub struct Suggestion<M> {
    pub label: String,
    pub message: M,
}

/// `suggestions` are given while the list is open, and `on_open` opens or closes it.
pub fn suggesting<'a, M: Clone + 'a>(
    entry: Input<'a, M>,
    suggestions: Option<Vec<Suggestion<M>>>,
    on_open: impl Fn(bool) -> M,
) -> Element<'a, M> {
    let list = suggestions.map(|suggestions| {
        let line =
            |Suggestion { label, message }| item(cell(body(label), Fill), false, message).into();
        let hint = suggestions.is_empty().then(|| super::small(tr!("window.no-suggestions")));
        column![hint].extend(suggestions.into_iter().take(MOST_SUGGESTIONS).map(line)).into()
    });
    let arrow = icon_button(Icon::Down, tr!("window.choose-from-list"), on_open(true));
    popup(row![entry, arrow].align_y(Center), list, on_open(false))
}

/// Puts those that contain what has been typed first.
pub fn likeliest_first<M>(mut suggestions: Vec<Suggestion<M>>, typed: &str) -> Vec<Suggestion<M>> {
    let typed = crate::model::fold(typed);
    if suggestions.len() > 12 {
        suggestions.sort_by_cached_key(|suggestion| {
            !crate::model::fold(&suggestion.label).contains(&typed)
        });
    }
    suggestions
}
