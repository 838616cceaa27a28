//! The frame around the screens: the side bar, the status line, and any dialog over them.

use iced::widget::{column, container, opaque, row, space, stack};
use iced::{Element, Fill};
use unicode_width::UnicodeWidthStr;

use super::look::icon::{Icon, icon};
use super::look::style::{self, GAP, WIDE};
use super::look::{
    Tone, bar, body, choosable, icon_button, notice, panel, picker, pile, primary, secondary,
    small, strong, tab_group, tip, title,
};
use super::{ImportKind, Message, Request, Screen, Window};
use crate::library::Direction;
use crate::model::{Text, tr};

const TALLEST_DIALOG: f32 = 640.0;
/// What the game menu has room for, in half-width letters.
const GAME_NAME_WIDTH: usize = 19;

/// A menu cannot shorten its own text.
fn shortened(name: &str) -> String {
    let mut short = name.to_owned();
    if short.width() > GAME_NAME_WIDTH {
        while short.width() > GAME_NAME_WIDTH - 2 {
            short.pop();
        }
        short.push('…');
    }
    short
}

impl Window {
    pub(super) fn view(&self) -> Element<'_, Message> {
        let (shelf, screens) = (&self.shelf, &self.screens);
        shelf.thumbnails.next_frame();
        let screen = match shelf.memory.screen {
            Screen::Cards => screens.cards.view(shelf).map(Message::Cards),
            Screen::Collection => screens.collection.view(shelf).map(Message::Collection),
            Screen::Decks => screens.decks.view(shelf).map(Message::Decks),
            Screen::Play => screens.play.view(shelf).map(Message::Play),
            Screen::Lab => screens.lab.view(shelf).map(Message::Lab),
            Screen::Game => screens.game.view(shelf).map(Message::Game),
            Screen::Settings => screens.settings.view(shelf).map(Message::Settings),
        };
        // Keyed, so that one screen's boxes never inherit the focus or scroll of another's.
        let screen =
            iced::widget::keyed_column([(shelf.memory.screen, screen)]).height(Fill).width(Fill);
        let main = column![container(self.welcome()), screen, self.status_line()]
            .padding([GAP + 2.0, WIDE - 2.0])
            .spacing(6);
        let dialog = self.dialog.as_ref().map(|dialog| {
            let sheet = panel(tab_group(dialog.view(shelf).map(Message::Dialog)));
            // It hangs from the top, so that nothing moves under the pointer when it grows.
            let above = (shelf.memory.room().height - TALLEST_DIALOG).max(0.0) / 2.0 + WIDE;
            opaque(
                container(sheet.padding(20).max_width(680))
                    .center_x(Fill)
                    .height(Fill)
                    .padding(iced::Padding::new(WIDE).top(above.round()))
                    .style(style::shade),
            )
        });
        // Unlike the window's own event, a size measured here is sure to be at this zoom.
        let scale = shelf.memory.scale();
        let resized = move |size| Message::Resized(size * scale);
        let everything = stack![tab_group(row![self.side_bar(), main])].extend(dialog);
        iced::widget::sensor(everything).on_show(resized).on_resize(resized).into()
    }

    fn side_bar(&self) -> Element<'_, Message> {
        let entry = |(screen, shape, label, key): (Screen, Icon, String, &str)| {
            let chosen = screen == self.shelf.memory.screen;
            let content = bar![
                icon(shape, if chosen { Tone::Accent } else { Tone::Muted }),
                if chosen { strong(label) } else { body(label) }.width(Fill),
                small(key).size(style::TINY)
            ];
            Element::from(
                choosable(content, chosen, Message::Show(screen)).padding([7, 8]).width(Fill),
            )
        };
        let screens = [
            (Screen::Cards, Icon::Cards, tr!("window.cards"), "F2"),
            (Screen::Collection, Icon::Box, tr!("window.collection"), "F3"),
            (Screen::Decks, Icon::Decks, tr!("window.decks"), "F4"),
            (Screen::Play, Icon::Play, tr!("window.play"), "F5"),
            (Screen::Lab, Icon::Chart, tr!("window.lab"), "F6"),
            (Screen::Game, Icon::Book, tr!("window.game"), "F7"),
        ];

        let games = self
            .shelf
            .games
            .iter()
            .map(|game| (Some(game.id.clone()), shortened(game.name.get())))
            .chain([(None, tr!("window.add-game"))]);
        let choose = |id: Option<String>| {
            Message::Request(id.map_or(Request::Import(ImportKind::Game), Request::OpenGame))
        };
        let content = pile![
            container(title("Shoebox")).padding([2, 6]),
            picker(games, &Some(self.shelf.game().to_owned()), choose).compact().width(Fill),
            column(screens.map(entry)).spacing(2),
            space::vertical(),
            entry((Screen::Settings, Icon::Sliders, tr!("window.settings"), "F8")),
            choosable(
                bar![
                    icon(Icon::Info, Tone::Muted),
                    body(tr!("window.help")).width(Fill),
                    small("F1").size(style::TINY)
                ],
                false,
                Message::Help
            )
            .padding([7, 8]),
        ];
        container(content)
            .padding(GAP)
            .width(172)
            .height(Fill)
            .style(|theme| container::background(style::Roles::of(theme).sunken))
            .into()
    }

    fn welcome(&self) -> Option<Element<'_, Message>> {
        let memory = &self.shelf.memory;
        let content = bar![
            body(tr!("window.welcome")).width(Fill),
            primary(
                tr!("window.deal-a-hand"),
                Message::Request(Request::Deal(memory.deck.clone()))
            ),
            secondary(tr!("window.add-game"), Message::Request(Request::Import(ImportKind::Game))),
            icon_button(Icon::Cross, tr!("window.close"), Message::Welcomed),
        ];
        (!memory.welcomed && memory.screen == Screen::Decks && !memory.deck.is_empty())
            .then(|| container(content).padding([6, 10]).style(style::washed(Tone::Accent)).into())
    }

    fn status_line(&self) -> Element<'_, Message> {
        let [undo, redo] =
            if self.flips_changes() { &self.shelf.undo_and_redo } else { &[None, None] };
        let hint = |verb: String, what: &Option<Text>| {
            what.as_ref().map_or(verb.clone(), |what| format!("{verb}: {what}"))
        };
        let said: Element<_> = match &self.status {
            Some(Err(error)) => {
                notice(body(error.text()).size(style::SMALL), Tone::Bad).padding([3, 8]).into()
            }
            Some(Ok(done)) => small(done).width(Fill).into(),
            None => tip(small(tr!("window.saved")).width(Fill), self.shelf.database.display()),
        };
        // A table has its own button for taking a move back.
        if self.is_at_a_table() {
            return said;
        }
        bar![
            said,
            icon_button(
                Icon::Undo,
                hint(tr!("window.undo"), undo),
                undo.as_ref().map(|_| Message::Flip(Direction::Undo))
            ),
            icon_button(
                Icon::Redo,
                hint(tr!("window.redo"), redo),
                redo.as_ref().map(|_| Message::Flip(Direction::Redo))
            ),
        ]
        .into()
    }
}
