//! The frame around the screens: the side bar, the status line, and any dialog over them.

use iced::widget::text::Wrapping;
use iced::widget::{column, container, opaque, row, space, stack};
use iced::{Center, Element, Fill};

use super::request::ImportKind;
use super::widget::icon::{Icon, icon};
use super::widget::style::{self, GAP, WIDE};
use super::widget::{
    Tone, body, choosable, elided, hstack, icon_button, item, notice, panel, popup, primary,
    secondary, small, strong, tab_group, tip, tip_at, vstack,
};
use super::{Message, Screen, Window, WindowRequest, preview};
use crate::library::Direction;
use crate::model::{Text, tr};

const TALLEST_DIALOG: f32 = 640.0;
const RAIL: f32 = 96.0;

impl Window {
    pub(super) fn view(&self) -> Element<'_, Message> {
        let context = &self.context;
        let screens = &self.screens;

        let screen = match context.settings.screen {
            Screen::Cards => screens.cards.view(context).map(Message::Cards),
            Screen::Collection => screens.collection.view(context).map(Message::Collection),
            Screen::Decks => screens.decks.view(context).map(Message::Decks),
            Screen::Play if let Some(online) = &self.online => online.view().map(Message::Online),
            Screen::Play => screens.play.view(context).map(Message::Play),
            Screen::Lab => screens.lab.view(context).map(Message::Lab),
            Screen::Game => screens.game.view(context).map(Message::Game),
            Screen::Settings => screens.settings.view(context).map(Message::Settings),
        };
        // Keyed, so that one screen's boxes never inherit the focus or scroll of another's.
        let screen = super::widget::page(context.settings.screen as usize, screen);
        let status = (self.status.is_some() || !self.is_at_a_table()).then(|| self.status_line());
        let main = column![container(self.welcome()), screen, status]
            .padding(iced::padding::all(GAP).bottom(4))
            .spacing(6);
        let dialog = self.dialog.as_ref().map(|dialog| {
            let sheet = panel(tab_group(dialog.view(context).map(Message::Dialog)));
            // It hangs from the top, so that nothing moves under the pointer when it grows.
            let above = (context.settings.room().height - TALLEST_DIALOG).max(0.0) / 2.0 + WIDE;
            opaque(
                container(sheet.padding(20).max_width(680))
                    .center_x(Fill)
                    .height(Fill)
                    .padding(iced::Padding::new(WIDE).top(above.round()))
                    .style(style::shade),
            )
        });
        // Unlike the window's own event, a size measured here is sure to be at this zoom.
        let scale = context.settings.scale();
        let resized = move |size| Message::Resized(size * scale);
        // The tables have a place of their own for a large card.
        let has_own_preview =
            context.settings.screen == Screen::Play && screens.play.has_own_preview();
        let is_building = context.settings.screen == Screen::Decks
            && !screens.decks.is_in_library()
            && self.dialog.is_none();
        let deck = context.open_deck.as_ref().filter(|_| is_building).map(|open| &open.report);
        let floating = context
            .pointed_row()
            .or_else(|| screens.decks.stepped_to(context).filter(|_| is_building))
            .filter(|_| self.dialog.is_some() || !has_own_preview)
            .map(|row| preview::floating(row, deck, context));
        let zoom = self.zoom.and_then(|zoom| zoom.view(self.context_in_sight(), Message::Zoom));
        let everything = stack![tab_group(row![
            container((!self.is_filled_by_a_game()).then(|| self.rail())),
            main
        ])]
        .extend(dialog)
        .extend(floating)
        .extend(zoom);
        let staged =
            context.pointer.stage(everything, &context.pictures, context.pointed, Message::Pointed);
        iced::widget::sensor(staged).on_show(resized).on_resize(resized).into()
    }

    fn game_menu(&self) -> Element<'_, Message> {
        let games = self.context.games.iter().map(|game| {
            let open = Message::Request(WindowRequest::OpenGame(game.id.clone()));
            item(body(&game.name), game.id == *self.context.game(), open).into()
        });
        let add = hstack![icon(Icon::Plus, Tone::Accent), body(tr!("window.add-game"))];
        column(games)
            .push(item(add, false, Message::Request(WindowRequest::Import(ImportKind::Game))))
            .into()
    }

    fn rail(&self) -> Element<'_, Message> {
        let entry = |shape, label: String, key: &str, chosen, message| {
            let label = if chosen { strong(label) } else { body(label) }
                .size(11.5)
                .wrapping(Wrapping::None);
            let content =
                column![icon(shape, if chosen { Tone::Accent } else { Tone::Muted }), label];
            let button = choosable(content.spacing(3).align_x(Center).width(Fill), chosen, message);
            tip_at(button.padding([9, 0]).width(Fill), key, iced::widget::tooltip::Position::Right)
        };
        let screen = |(screen, shape, label, key)| {
            entry(shape, label, key, screen == self.context.settings.screen, Message::Show(screen))
        };
        let screens = [
            (Screen::Cards, Icon::Cards, tr!("window.cards"), "F2"),
            (Screen::Collection, Icon::Box, tr!("window.collection"), "F3"),
            (Screen::Decks, Icon::Decks, tr!("window.decks"), "F4"),
            (Screen::Play, Icon::Play, tr!("window.play"), "F5"),
            (Screen::Lab, Icon::Chart, tr!("window.lab"), "F6"),
            (Screen::Game, Icon::Book, tr!("window.game"), "F7"),
        ];
        let name = strong(&self.context.cards.game.name)
            .size(11.5)
            .line_height(1.2)
            .wrapping(Wrapping::WordOrGlyph);
        let current =
            row![container(elided(name)).width(Fill).max_height(42), icon(Icon::Down, Tone::Muted)];
        let button = item(
            container(current.align_y(Center)).center_y(42),
            false,
            Message::ChoosingGame(true),
        )
        .map(|button| {
            button
                .padding(iced::padding::all(4).right(0))
                .style(style::pressable(style::Emphasis::Secondary))
        });
        let content = vstack![
            popup(
                button,
                self.is_choosing_game.then(|| self.game_menu()),
                Message::ChoosingGame(false)
            ),
            column(screens.map(screen)).spacing(2),
            space::vertical(),
            screen((Screen::Settings, Icon::Sliders, tr!("window.settings"), "F8")),
            entry(Icon::Info, tr!("window.help"), "F1", false, Message::Help),
        ];
        container(content)
            .padding([GAP, 5.0])
            .width(RAIL)
            .height(Fill)
            .style(|theme| container::background(style::ColourRoles::of(theme).sunken))
            .into()
    }

    fn welcome(&self) -> Option<Element<'_, Message>> {
        let settings = &self.context.settings;
        let choose = |message| Message::Welcomed(Some(Box::new(message)));
        let content = hstack![
            body(tr!("window.welcome")).width(Fill),
            primary(
                tr!("window.deal-a-hand"),
                choose(Message::Request(WindowRequest::Deal(settings.deck.clone())))
            ),
            secondary(
                tr!("window.add-game"),
                choose(Message::Request(WindowRequest::Import(ImportKind::Game)))
            ),
            secondary(tr!("window.catalogue-mine"), choose(Message::Show(Screen::Collection))),
            icon_button(Icon::Cross, tr!("window.close"), Message::Welcomed(None)),
        ];
        (!settings.welcomed && settings.screen == Screen::Decks && !settings.deck.is_empty())
            .then(|| container(content).padding([6, 10]).style(style::washed(Tone::Accent)).into())
    }

    fn status_line(&self) -> Element<'_, Message> {
        let [undo, redo] =
            if self.undo_acts_on_library() { &self.context.undo_and_redo } else { &[None, None] };
        let hint = |verb: String, what: &Option<Text>| {
            what.as_ref().map_or(verb.clone(), |what| format!("{verb}: {what}"))
        };
        let said: Element<_> = match &self.status {
            Some(Err(error)) => {
                notice(body(error.text()).size(style::SMALL), Tone::Bad).padding([3, 8]).into()
            }
            Some(Ok(done)) => small(done).width(Fill).into(),
            None => tip(small(tr!("window.saved")).width(Fill), self.context.database.display()),
        };
        // A table has its own button for taking a move back.
        if self.is_at_a_table() {
            return said;
        }
        hstack![
            said,
            self.fetcher.view().map(|progress| progress.map(Message::Fetching)),
            icon_button(
                Icon::Undo,
                hint(tr!("window.undo"), undo),
                undo.as_ref().map(|_| Message::UndoOrRedo(Direction::Undo))
            ),
            icon_button(
                Icon::Redo,
                hint(tr!("window.redo"), redo),
                redo.as_ref().map(|_| Message::UndoOrRedo(Direction::Redo))
            ),
        ]
        .into()
    }
}
