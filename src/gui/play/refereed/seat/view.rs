//! What surrounds a board: the hand, the side pane, and a pile that is laid out.

use iced::widget::{column, container, mouse_area, responsive, row};
use iced::{Element, Fill, Size};

use super::boards;
use super::{Event, Message, SeatScreen};
use crate::gui::context::Context;
use crate::gui::game::guide;
use crate::gui::play::{card_width, fan, hand_over_cover};
use crate::gui::widget::face::{ASPECT, CardFace, Glow, RING, Shade};
use crate::gui::widget::pointer::DraggedCard;
use crate::gui::widget::style::{self, GAP, SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, cell, chip, hstack, notice, panel, scroll, secondary, small, spacer, strong, vstack,
};
use crate::host::{FigureLine, Intent, SeatView};
use crate::model::{CardRef, Portrait, tr};
use crate::referee::board::{BoardCard, BoardPile, CardFront};
use crate::referee::{CardIndex, Seat};

/// Laying out a whole match's log on every move would be wasted on lines long scrolled away.
const LOG_LINES: usize = 120;
/// It does not vary, so that the board stays still under the pointer.
const PROMPT_HEIGHT: f32 = 72.0;
const LAID_OUT: f32 = 120.0;

impl SeatScreen {
    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let leave = Message::Tell(Event::Left);
        if let Some(seat) = self.state.handing_over {
            return hand_over_cover(&self.state.info.names[seat], Intent::Reveal.into(), leave);
        }
        let Some(seen) = &self.state.view else {
            let header = hstack![self.prompt(), secondary(tr!("play.leave"), leave)];
            return vstack![header, panel(self.log(usize::MAX)).height(Fill)].into();
        };
        let board = boards::field(seen, self, context);
        let contest = boards::contest(&seen.board.contest, self, context);

        let board = match &self.open_pile {
            Some((name, cards)) => self.laid_out(name, cards, context),
            None => mouse_area(board).on_release(Message::Release(None)).into(),
        };
        let table = column![
            board,
            container(self.prompt()).center_y(PROMPT_HEIGHT),
            self.hand(&seen.board.hand, context)
        ];
        let width = context.settings.pane() - 30.0;
        let side = panel(self.side(seen, contest, width - 2.0 * GAP, context))
            .padding(GAP)
            .width(width)
            .height(Fill);
        row![table.spacing(TIGHT), side].spacing(GAP).into()
    }

    /// With its scan, if this library has the card too.
    pub(super) fn face(&self, card: CardIndex, width: f32, context: &Context) -> CardFace {
        let reference = self.state.row(card).map(|row| self.state.cards.reference(row));
        let local = reference.and_then(|reference| context.row_of(&reference));
        context.scan_or(local, width, || self.portrait(card).unwrap_or_default())
    }

    pub(super) fn front(&self, front: &CardFront, width: f32, context: &Context) -> CardFace {
        match front {
            CardFront::Hidden => context.card_back(width),
            CardFront::Card(card) => self.face(*card, width, context),
            CardFront::Invented { name, text } => context.scan_or(None, width, || Portrait {
                text: text.to_string(),
                ..Portrait::unknown(&name.to_string())
            }),
        }
    }

    /// A card as it lies on the board.
    pub(super) fn board_card(&self, card: &BoardCard, width: f32, context: &Context) -> CardFace {
        let face = self
            .front(&card.front, width, context)
            .lying(card.is_turned)
            .labels(card.labels.iter().map(ToString::to_string).collect())
            .shade(if card.is_dimmed { Shade::Dim } else { Shade::Full })
            .glow(card.spot.map_or(Glow::None, |spot| self.glow(spot)));
        if card.copies > 1 { face.badge(format!("×{}", card.copies), Tone::Accent) } else { face }
    }

    /// A side's name in its colour.
    pub(super) fn heading<'a>(&self, seat: Seat) -> iced::widget::Text<'a> {
        strong(&self.state.info.names[seat]).color(self.colour(seat))
    }

    /// A button that lays out the known cards of a pile.
    pub(super) fn pile<'a>(
        &self,
        name: &str,
        seat: Seat,
        pile: &BoardPile,
    ) -> Element<'a, Message> {
        let count = pile.known.len();
        let title =
            tr!("play.pile-of", pile = name, side = &self.state.info.names[seat], n = count);
        chip(format!("{name} {count}"), false, Message::Open(Some((title, pile.known.clone()))))
            .into()
    }

    fn laid_out<'a>(
        &self,
        name: &str,
        cards: &[CardIndex],
        context: &Context,
    ) -> Element<'a, Message> {
        let card = |&card: &CardIndex| {
            mouse_area(self.face(card, LAID_OUT, context)).on_enter(Message::Look(card)).into()
        };
        let header = hstack![
            strong(name),
            small(tr!("play.top-first")),
            spacer(),
            secondary(tr!("window.close"), Message::Open(None))
        ];
        let cards = row(cards.iter().rev().map(card)).spacing(TIGHT).wrap().vertical_spacing(TIGHT);
        panel(vstack![header, scroll(cards)]).height(Fill).into()
    }

    fn hand<'a>(&'a self, hand: &'a [BoardCard], context: &'a Context) -> Element<'a, Message> {
        let widest = (context.settings.room().height * 0.13).clamp(88.0, 130.0).round();
        let cards = responsive(move |room| {
            let width = card_width(hand.len(), room.width - 2.0 * RING * hand.len() as f32, widest);
            fan(hand.iter().map(|card| {
                let ghost = self.front(&card.front, width, context);
                let held = self.pointable(
                    card,
                    container(self.board_card(card, width, context)).padding(RING),
                );

                context.pointer.source(held, move || {
                    (DraggedCard { card: CardRef::named(""), section: None }, ghost.clone())
                })
            }))
        });
        container(cards).height(widest * ASPECT + 2.0 * RING + 4.0).into()
    }

    fn side<'a>(
        &'a self,
        seen: &SeatView,
        contest: Option<Element<'a, Message>>,
        width: f32,
        context: &Context,
    ) -> Element<'a, Message> {
        let is_live = self.replay.is_none();
        let tools = row![
            is_live.then(|| chip(tr!("play.take-back"), false, Message::from(Intent::TakeBack))),
            // It stays while a bot thinks, so that no other button slides under the pointer.
            is_live.then(|| chip(tr!("play.hint"), false, Message::Tell(Event::Hint))),
            (!is_live).then(|| chip(
                tr!("play.turn-table"),
                false,
                Message::Tell(Event::SwitchSides)
            )),
            chip(tr!("play.save-replay"), false, Message::Tell(Event::SaveReplay)),
            chip(tr!("play.leave"), false, Message::Tell(Event::Left)),
        ];
        let coach = seen.coach.as_ref().map(|note| {
            notice(
                column![strong(&note.heading).size(SMALL), body(&note.words).size(SMALL)],
                Tone::Good,
            )
        });
        // Its room is kept, so that the log does not move while its lines are pointed at.
        let height = (context.settings.room().height
            * if seen.coach.is_some() { 0.28 } else { 0.38 })
        .round();
        let looking = self.looking.filter(|&card| self.portrait(card).is_some());
        let looking = looking
            .map(|card| self.face(card, width, context).held_within(Size::new(width, height)));
        let preview = match self.summary(seen) {
            Some(summary) => summary,
            None => container(looking).center_x(Fill).height(height).into(),
        };
        vstack![
            tools.spacing(3).wrap().vertical_spacing(3),
            container(coach),
            preview,
            container(self.rule().or(contest)),
            self.log(LOG_LINES)
        ]
        .spacing(6)
        .into()
    }

    fn rule(&self) -> Option<Element<'_, Message>> {
        let id = self.open_rule.as_ref()?;
        let mut parts = guide::rule(self.state.info.guide.get(), id);
        if parts.is_empty() {
            parts.push(small(tr!("play.no-such-rule")).into());
        }
        let header =
            hstack![strong(id), spacer(), chip(tr!("window.close"), false, Message::Rule(None))];
        Some(
            container(column![header].extend(parts).spacing(TIGHT))
                .padding(6)
                .style(style::well)
                .into(),
        )
    }

    /// Both sides' figures, once the game is over.
    fn summary<'a>(&self, seen: &SeatView) -> Option<Element<'a, Message>> {
        if !self.is_over() {
            return None;
        }
        let seats = [seen.seat, seen.seat.other()];
        let line = |FigureLine { name, values }: &FigureLine| {
            let values = seats.map(|seat| {
                let value = values[seat].map_or_else(|| "–".into(), |value| value.to_string());
                strong(value).color(self.colour(seat)).width(28).align_x(iced::Right).into()
            });
            row![body(name).size(SMALL).width(Fill)].extend(values).into()
        };
        let names = seats.map(|seat| cell(self.heading(seat).size(SMALL), Fill).into());
        let table =
            column![strong(tr!("play.summary")), row(names)].extend(seen.figures.iter().map(line));
        Some(container(table.spacing(2)).padding(GAP).style(style::well).into())
    }
}
