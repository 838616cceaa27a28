//! Pictures or a list, and how large the pictures are: the same controls under every search.

use iced::widget::{column, container};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::shortcuts::COMMAND;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{body, cell, hstack, icon_button, slider, tip};
use crate::gui::window_settings::{SettingsEdit, WindowSettings};
use crate::model::tr;

/// The room under a picture: a line for its name, and one for whatever the screen adds.
pub const CAPTION: f32 = 42.0;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Toggle,
    Width(u16),
}

pub fn update<M: Send + 'static, E>(message: Message, settings: &WindowSettings) -> Action<M, E> {
    let mut layout = settings.layout();
    match message {
        Message::Toggle => layout.as_pictures = !layout.as_pictures,
        Message::Width(width) => layout.width = width,
    }
    Action::remember(SettingsEdit::Layout(layout))
}

pub fn toggle<'a, M: Clone + 'a>(as_pictures: bool, message: M) -> Element<'a, M> {
    icon_button(
        if as_pictures { Icon::Rows } else { Icon::Grid },
        tr!("window.layout", key = COMMAND),
        message,
    )
}

pub fn controls<'a>(settings: &WindowSettings) -> Element<'a, Message> {
    let layout = settings.layout();
    let size = layout.as_pictures.then(|| {
        tip(slider(80..=320, 20, layout.width, Message::Width), tr!("window.picture-size"))
    });
    hstack![container(size), toggle(layout.as_pictures, Message::Toggle)].into()
}

/// A picture above its name and a line of `details`.
pub fn tile<'a, M: 'a>(
    picture: impl Into<Element<'a, M>>,
    name: String,
    details: iced::widget::Row<'a, M>,
    width: f32,
) -> Element<'a, M> {
    let name = cell(body(name).size(SMALL), Fill).padding(iced::padding::top(4));
    column![picture.into(), name, details.align_y(iced::Center).height(21)].width(width).into()
}
