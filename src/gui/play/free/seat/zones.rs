//! The hand, the piles, and a pile that is laid out.

use iced::widget::{column, container, mouse_area, responsive, row, space};
use iced::{Center, Element, Fill};

use super::command::TableCommand;
use super::{FILTER, Message, OpenPile, TableMenu, TableSeatScreen};
use crate::gui::context::Context;
use crate::gui::play::{fan, piece};
use crate::gui::widget::face::{ASPECT, CardFace, Glow, RING};
use crate::gui::widget::style::{self, Emphasis, GAP, SMALL, TIGHT};
use crate::gui::widget::{
    body, cell, chip, choosable, hstack, input, panel, scroll, small, spacer, strong,
};
use crate::model::tr;
use crate::table::{CardDestination, PieceId, TableAction, ZoneId};

/// More cards than this are reached by their names, or by moving some away.
const MOST_SHOWN: usize = 200;

/// It goes by the window alone, so the hand's cards keep their size however many there are.
fn card_width(context: &Context) -> f32 {
    (context.settings.room().height * 0.105).clamp(72.0, 120.0).round()
}

impl TableSeatScreen {
    fn dragged<'a>(
        &'a self,
        piece: PieceId,
        content: impl Into<Element<'a, Message>>,
        context: &'a Context,
    ) -> Element<'a, Message> {
        context.pointer.source_of_pieces(content, move || {
            let carry =
                |piece| (piece, piece::front(&self.view[piece], card_width(context), context));
            self.carried_with(piece).into_iter().map(carry).collect()
        })
    }

    /// A card in a row, which others can be dropped on to take its place.
    fn card<'a>(
        &'a self,
        piece: PieceId,
        covered: f32,
        double_click: TableCommand,
        context: &'a Context,
    ) -> Element<'a, Message> {
        let glow = if self.selected.contains(&piece) { Glow::Picked } else { Glow::None };
        let face = mouse_area(
            piece::front(&self.view[piece], card_width(context), context)
                .glow(glow)
                .covered(covered),
        )
        .on_press(Message::Press(piece))
        .on_double_click(Message::Do(double_click))
        .on_right_press(Message::Menu(Some(TableMenu::Cards(piece))));
        let face = self.dragged(
            piece,
            context.pointable(piece::row_of(&self.view[piece], context), face),
            context,
        );
        let target = context.pointer.target_of_pieces(
            container(face).padding([RING, 1.0]),
            move |pieces, _| {
                Self::moving(pieces, CardDestination::PlaceOf(piece))
                    .filter(|_| !pieces.contains(&piece))
            },
        );
        self.with_menu(TableMenu::Cards(piece), target, context)
    }

    pub(super) fn counted(&self, zone: ZoneId) -> String {
        format!("{} ({})", self.view[zone].name, self.view[zone].pieces.len())
    }

    /// A pile to click, to drag from and to drop on. With Shift, cards go under it.
    fn as_pile<'a>(
        &'a self,
        zone: ZoneId,
        button: iced::widget::Button<'a, Message>,
        context: &'a Context,
    ) -> Element<'a, Message> {
        let content = mouse_area(button).on_right_press(Message::Menu(Some(TableMenu::Pile(zone))));
        let content = match self.view.top(zone, 1)[..] {
            [top] => self.dragged(top, content, context),
            _ => content.into(),
        };
        let target =
            context.pointer.target_of_pieces(container(content).padding(2), move |pieces, _| {
                let is_owed = zone == self.view[self.seat].deck && self.view.owed(self.seat) > 0;
                if context.modifiers.shift() || is_owed {
                    Self::moving(pieces, CardDestination::Bottom(zone))
                } else {
                    Self::moving(pieces, CardDestination::Top(zone))
                        .filter(|_| pieces != self.view.top(zone, 1))
                }
            });
        self.with_menu(TableMenu::Pile(zone), target, context)
    }

    fn clicking(&self, zone: ZoneId) -> Message {
        match self.open.as_ref().map(|open| open.zone) {
            Some(open) if open == zone => Message::Open(None),
            _ if self.view.is_open(zone, self.seat) => Message::Open(Some(zone)),
            _ if zone == self.view[self.seat].deck => Message::Act(TableAction::Draw(zone, 1)),
            _ => Message::Menu(Some(TableMenu::Pile(zone))),
        }
    }

    fn top_face(&self, zone: ZoneId, width: f32, context: &Context) -> Option<CardFace> {
        let top = &self.view[*self.view[zone].pieces.last()?];
        Some(if self.view.is_open(zone, self.seat) {
            piece::front(top, width, context)
        } else {
            context.card_back(width)
        })
    }

    fn large_pile<'a>(&'a self, zone: ZoneId, context: &'a Context) -> Element<'a, Message> {
        let width = card_width(context);
        let top = self.view[zone].pieces.last().filter(|_| self.view.is_open(zone, self.seat));
        let picture = container(self.top_face(zone, width, context))
            .width(width)
            .height((width * ASPECT).round())
            .style(style::well);
        let picture = context
            .pointable(top.and_then(|&top| piece::row_of(&self.view[top], context)), picture);
        // Beside "Treasure Horde" there is no room for "Treasure Horde Discard".
        let name = self.view[zone].name.get();
        let deck = self.view[self.view[self.seat].deck].name.get();
        let name =
            name.strip_prefix(deck).map(str::trim).filter(|rest| !rest.is_empty()).unwrap_or(name);
        let name =
            hstack![cell(small(name), Fill), strong(self.view[zone].pieces.len()).size(SMALL)]
                .spacing(2);
        let button = choosable(
            column![name, picture].width(width),
            self.pile == Some(zone),
            self.clicking(zone),
        );
        self.as_pile(zone, button.padding(2), context)
    }

    /// Every zone but the hand, the deck and its discards.
    pub(super) fn small_piles<'a>(
        &'a self,
        context: &'a Context,
    ) -> impl Iterator<Item = Element<'a, Message>> {
        self.further_zones().map(move |zone| {
            let content = hstack![
                self.top_face(zone, 14.0, context),
                body(self.counted(zone)).size(SMALL),
                space().height(20)
            ];
            let weight =
                if self.pile == Some(zone) { Emphasis::Chosen } else { Emphasis::Secondary };
            let button = choosable(content.spacing(TIGHT), false, self.clicking(zone))
                .style(style::pressable(weight));
            self.as_pile(zone, button.padding(iced::padding::all(1).left(6)), context)
        })
    }

    pub(super) fn hand<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let own = &self.view[self.seat];
        let cards = responsive(move |room| {
            let held = &self.view[own.hand].pieces;
            let width = card_width(context);
            let count = held.len().min(MOST_SHOWN);
            let gaps = 6.0;
            // They overlap to fit, and scroll only once too little of each would show.
            let excess = count as f32 * (width + gaps) - room.width;
            let covered = (excess / (count.max(2) - 1) as f32).ceil().clamp(0.0, width * 0.7);
            let card = |(&piece, number)| {
                self.card(
                    piece,
                    if number < count { covered } else { 0.0 },
                    TableCommand::Play,
                    context,
                )
            };
            fan(held.iter().zip(1..=count).map(card))
        });
        let hand = container(column![strong(self.counted(own.hand)).size(SMALL), cards])
            .padding([1, 4])
            .width(Fill)
            .height(Fill);
        let hand = context.pointer.target_of_pieces(hand, move |pieces, _| {
            Self::moving(pieces, CardDestination::Top(own.hand))
                .filter(|_| pieces.iter().any(|piece| !self.view[own.hand].pieces.contains(piece)))
        });
        let strip =
            row![self.large_pile(own.deck, context), hand, self.large_pile(own.discards, context)];
        panel(strip.spacing(TIGHT))
            .padding(2)
            .height((card_width(context) * ASPECT).round() + 38.0)
            .into()
    }

    pub(super) fn open_pile<'a>(&'a self, context: &'a Context) -> Option<Element<'a, Message>> {
        let OpenPile { zone, looked_at, filter } = self.open.as_ref()?;
        let shuffles = looked_at.is_none() && !self.view.is_open(*zone, self.seat);
        let header = hstack![
            strong(self.counted(*zone)).size(SMALL),
            small(tr!("playtest.top-first")),
            spacer(),
            looked_at.is_none().then(|| input(tr!("window.narrow"), filter, Message::Filter)
                .id(FILTER)
                .on_submit(Message::Answer)
                .compact()
                .width(170)),
            chip(
                if shuffles { tr!("playtest.shuffle-and-close") } else { tr!("window.close") },
                true,
                Message::Open(None)
            ),
        ];
        let cards = row(self
            .laid_out()
            .into_iter()
            .take(MOST_SHOWN)
            .map(|piece| self.card(piece, 0.0, TableCommand::ToHand, context)));
        let lines = if looked_at.is_some() { 1.0 } else { 1.6 };
        let cards = scroll(cards.spacing(2).align_y(Center).wrap())
            .height((card_width(context) * ASPECT * lines).round() + GAP);
        Some(panel(column![header, cards].spacing(2)).padding([4, 8]).into())
    }
}
