//! The binder's open pages.

use iced::mouse::ScrollDelta;
use iced::widget::{center, column, container, mouse_area, responsive, row, space};
use iced::{Element, Fill, Size};

use super::{ACROSS, Binder, Message, POCKETS};
use crate::gui::collection::{self, summary};
use crate::gui::context::Context;
use crate::gui::widget::face::{ASPECT, Glow, Shade};
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{self, GAP, TINY};
use crate::gui::widget::{
    Tone, body, cell, check, chip, empty, hstack, icon_button, small, strong, vstack,
};
use crate::model::tr;

const CAPTION: f32 = 24.0;

/// The widest card at which so many pages fit.
fn card_width(pages: usize, room: Size) -> f32 {
    let pocket = |length: f32| (length - 2.0 * GAP) / ACROSS as f32;
    let page_width = (room.width + GAP) / pages as f32 - GAP;
    (pocket(page_width) - GAP).min((pocket(room.height) - CAPTION) / ASPECT).floor().max(1.0)
}

impl Binder {
    pub fn sets<'a>(&self) -> Element<'a, collection::Message> {
        let sets = self.pages.as_ref().map_or(&[][..], |pages| &pages.sets);
        column![
            small(tr!("window.sets")),
            summary::completion(sets, self.set(), collection::Message::OpenSet)
        ]
        .spacing(2)
        .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let Some(pages) = &self.pages else { return empty(tr!("window.working"), []) };
        let Some(set) = pages.sets.iter().find(|set| Some(&set.set) == pages.set.as_ref()) else {
            return empty(tr!("window.no-cards"), []);
        };
        let unofficial =
            context.cards.game.is_unofficial(&set.set).then(|| small(tr!("card.unofficial")));
        let header = hstack![
            column![
                cell(strong(summary::set_name(set)), Fill),
                pages.valuation.summary().map(|worth| cell(small(worth), Fill))
            ],
            unofficial,
            small(tr!("window.own-of", n = set.owned, total = set.printings)),
            check(tr!("window.missing-only"), self.missing.is_some(), Message::MissingOnly),
            (set.owned < set.printings).then(|| chip(
                tr!("window.want-the-rest"),
                false,
                Message::WantTheRest
            )),
        ];
        if self.pockets().is_empty() {
            return vstack![header, empty(tr!("window.set-complete"), [])].into();
        }
        vstack![header, responsive(move |room| self.spread(room, context))].into()
    }

    fn spread<'a>(&self, room: Size, context: &Context) -> Element<'a, Message> {
        let room = Size::new(room.width, room.height - 30.0);
        // Two pages, unless that makes the cards much smaller.
        let open = if card_width(2, room) > 0.75 * card_width(1, room) { 2 } else { 1 };
        self.open_pages.set(open);
        let width = card_width(open, room);
        let all = self.pockets().len().div_ceil(POCKETS);
        let first = self.chosen / self.in_sight() * open;
        let page = |page: usize| {
            let line = |line| {
                row((0..ACROSS)
                    .map(|at| self.pocket(page * POCKETS + line * ACROSS + at, width, context)))
                .spacing(GAP)
                .into()
            };
            container(column((0..ACROSS).map(line))).padding(GAP).style(style::well).into()
        };
        let wheel = |(ScrollDelta::Lines { y, .. } | ScrollDelta::Pixels { y, .. })| {
            Message::Turn(if y.abs() < 1.0 { 0 } else { -y.signum() as isize })
        };
        let pages =
            mouse_area(center(row((first..first + open).map(page)).spacing(GAP))).on_scroll(wheel);
        let footer = hstack![
            cell(small(tr!("window.binder-how")), Fill),
            icon_button(Icon::Left, "PgUp", (first > 0).then_some(Message::Turn(-1))),
            small(tr!("window.page-of", n = first + 1, total = all)),
            icon_button(Icon::Right, "PgDn", (first + open < all).then_some(Message::Turn(1))),
        ];
        column![pages, footer].spacing(4).into()
    }

    fn pocket<'a>(&self, at: usize, width: f32, context: &Context) -> Element<'a, Message> {
        let Some(row) = self.pockets().get(at).and_then(|&id| context.cards.row(id)) else {
            return space().width(width).height((width * ASPECT).round() + CAPTION).into();
        };
        let cards = &context.cards;
        let owned = context.owned[row.index()];
        let face = context.face(row, width).glow(if at == self.chosen {
            Glow::Picked
        } else {
            Glow::None
        });
        let face = if owned > 0 {
            face.badge(owned.to_string(), Tone::Good)
        } else {
            face.shade(Shade::Grey)
        };
        let picture = mouse_area(face)
            .on_press(Message::Copies(at, 1))
            .on_right_press(Message::Copies(at, -1))
            .interaction(iced::mouse::Interaction::Pointer);
        let name = format!("{} {}", cards.number(row), cards.title(row));
        let caption = hstack![
            cell(
                if owned > 0 { body(name.trim()) } else { small(name.trim()) }.size(TINY + 0.5),
                Fill
            ),
            (owned > 0).then(|| icon_button(Icon::Minus, "−", Message::Copies(at, -1))),
        ];
        context.pointable(row, column![picture, caption.spacing(0).height(CAPTION)].width(width))
    }
}
