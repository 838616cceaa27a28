//! What surrounds a board: the hand, the side pane, and a pile that is laid out.

use iced::widget::{column, container, mouse_area, responsive, row, stack};
use iced::{Center, Element, Fill, Size};

use super::arrivals::{CardPlace, shown};
use super::boards::{self, contest};
use super::{Event, Message, SeatScreen};
use crate::gui::context::Context;
use crate::gui::game::guide;
use crate::gui::play::hand_over_cover;
use crate::gui::widget::face::{ASPECT, CardFace, Glow, RING, Shade};
use crate::gui::widget::pointer::DraggedCard;
use crate::gui::widget::style::{self, GAP, SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, chip, hstack, notice, panel, scroll, secondary, small, spacer, strong, vstack,
};
use crate::host::{Intent, SeatView};
use crate::model::{CardRef, Portrait, tr};
use crate::referee::board::{BoardCard, BoardField, CardFront};
use crate::referee::{CardIndex, Seat, Status};

/// Laying out a whole match's log on every move would be wasted on lines long scrolled away.
const LOG_LINES: usize = 120;
/// It does not vary, so that the board stays still under the pointer.
const PROMPT_HEIGHT: f32 = 68.0;
const LAID_OUT: f32 = 120.0;

impl SeatScreen {
    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let leave = Message::Tell(Event::Left);
        if let Some(seat) = self.state.handing_over {
            return hand_over_cover(&self.name(seat), Intent::Reveal.into(), leave);
        }
        let Some(seen) = &self.state.view else {
            let header = hstack![self.prompt(), secondary(tr!("play.leave"), leave)];
            return vstack![header, panel(self.log(usize::MAX)).height(Fill)].into();
        };
        let board = boards::field(seen, self, context);

        let board = match &self.open_pile {
            Some((name, cards)) => self.laid_out(name, cards, context),
            None => stack![mouse_area(board).on_release(Message::Release(None)), self.ending(seen)]
                .into(),
        };
        let table = column![
            board,
            container(self.prompt()).center_y(PROMPT_HEIGHT),
            self.hand(&seen.board.hand, context)
        ];
        let width = context.settings.pane() - 40.0;
        let side = panel(self.side(seen, width - 2.0 * GAP, context))
            .padding(GAP)
            .width(width)
            .height(Fill);
        self.motion.timed(row![table.spacing(TIGHT), side].spacing(GAP))
    }

    /// With its scan, if this library has the card too.
    pub(super) fn face(&self, card: CardIndex, width: f32, context: &Context) -> CardFace {
        context.scan_or(self.local_row(card, context), width, || {
            self.portrait(card).unwrap_or_default()
        })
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
            .labels(
                card.labels
                    .iter()
                    .filter(|_| card.values.is_empty())
                    .map(ToString::to_string)
                    .collect(),
            )
            .shade(if card.is_dimmed { Shade::Dim } else { Shade::Full })
            .glow(card.spot.map_or(Glow::None, |spot| self.glow(spot)));
        if card.copies > 1 { face.badge(format!("×{}", card.copies), Tone::Accent) } else { face }
    }

    /// A side's name in its colour.
    pub(super) fn heading<'a>(&self, seat: Seat) -> iced::widget::Text<'a> {
        strong(self.name(seat)).color(self.colour(seat))
    }

    /// Makes a card on the board answer the pointer, and follow it if a move can start there.
    pub(super) fn draggable<'a>(
        &'a self,
        card: &'a BoardCard,
        content: impl Into<Element<'a, Message>>,
        width: f32,
        context: &'a Context,
    ) -> Element<'a, Message> {
        let held = self.pointable(card, content);
        context.pointer.source_if(
            card.spot.is_some_and(|spot| self.can_start_at(spot)),
            held,
            move || {
                (
                    DraggedCard { card: CardRef::named(""), section: None },
                    self.front(&card.front, width, context).lying(false),
                )
            },
        )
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

    /// Cards overlap when there are many, so that all are in sight.
    fn hand<'a>(&'a self, hand: &'a [BoardCard], context: &'a Context) -> Element<'a, Message> {
        let width = (context.settings.room().height * 0.14).clamp(92.0, 130.0).round();
        let cards = responsive(move |room| {
            let faces: Vec<_> =
                hand.iter().map(|card| self.board_card(card, width, context)).collect();
            let needed: f32 = faces.iter().map(|face| face.extent().width + 2.0 * RING).sum();
            let covered =
                ((needed - room.width) / (hand.len().max(2) - 1) as f32).clamp(0.0, width).ceil();
            let held = faces.into_iter().zip(hand).enumerate().map(|(at, (face, card))| {
                let face = face.covered(if at + 1 == hand.len() { 0.0 } else { covered });
                let face = self.motion.gliding(CardPlace::Hand(shown(card)).into(), face);
                self.draggable(card, container(face).padding(RING), width, context)
            });
            container(row(held).align_y(Center)).center(Fill).into()
        });
        container(cards).height(width * ASPECT + 2.0 * RING).into()
    }

    fn tools(&self) -> Element<'_, Message> {
        let tell = |label: String, event| chip(label, false, Message::Tell(event));
        let is_over = self.view_is(|view| matches!(view.status, Status::Over(_)));
        let is_watching = self.online.as_ref().is_some_and(|online| online.is_watching);
        let tools = match self.replay {
            None if is_watching || is_over && self.online.is_some() => row![],
            // Hint stays while a bot thinks, so that no other button slides under the pointer.
            None => row![
                chip(tr!("play.take-back"), false, Message::from(Intent::TakeBack)),
                tell(tr!("play.hint"), Event::Hint)
            ],
            Some(_) => row![
                tell(tr!("play.review"), Event::Review),
                tell(tr!("play.hint"), Event::Hint),
                tell(tr!("play.play-on"), Event::PlayOn),
                tell(tr!("play.turn-table"), Event::SwitchSides)
            ],
        };
        // A replay shows every hidden card.
        let has_replay = self.online.is_none() || is_over && !is_watching;
        let tools = tools
            .push(has_replay.then(|| tell(tr!("play.save-replay"), Event::SaveReplay)))
            .push(tell(tr!("play.leave"), Event::Left));
        tools.spacing(3).wrap().vertical_spacing(3).into()
    }

    fn side<'a>(&'a self, seen: &SeatView, width: f32, context: &Context) -> Element<'a, Message> {
        let board = &seen.board;
        let coach = seen.coach.as_ref().map(|note| {
            notice(
                column![strong(&note.heading).size(SMALL), body(&note.words).size(SMALL)],
                Tone::Good,
            )
        });
        let advice = self.advice();
        // Its room is kept, so that the log does not move while its lines are pointed at.
        let share = if seen.coach.is_some() || self.review.is_some() { 0.3 } else { 0.42 };
        let height = (context.settings.room().height * share).round();
        let looking = self.looking.filter(|&card| self.portrait(card).is_some());
        let looking = looking
            .map(|card| self.face(card, width, context).held_within(Size::new(width, height)));
        // The other boards have room for these themselves.
        let duel = board.contest.as_ref().filter(|_| matches!(board.field, BoardField::Pitch(_)));
        let duel = duel
            .map(|duel| container(contest::cards(duel, 68.0, self, context)).center_x(Fill).into());
        let clock = board.clock.as_ref().filter(|_| matches!(board.field, BoardField::Rows(_)));
        vstack![
            self.tools(),
            container(clock.map(strong)),
            container(coach),
            container(looking).center_x(Fill).height(height),
            container(
                self.rule().or(advice).or(duel).or_else(|| contest::waiting(&board.waiting, self))
            ),
            self.log(LOG_LINES)
        ]
        .spacing(5)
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
}
