//! What is shown of each player: the name, the score or life, and the piles.

use iced::widget::{column, container, mouse_area, row, space};
use iced::{Center, Element, Fill, Size, Theme, mouse};

use super::BoardView;
use crate::gui::play::refereed::seat::Message;
use crate::gui::play::refereed::seat::arrivals::CardPlace;
use crate::gui::widget::face::ASPECT;
use crate::gui::widget::style::{self, ColourRoles, GAP, SMALL, TIGHT, TINY};
use crate::gui::widget::{Tone, badge, body, cell, flow, hstack, small, strong, toned};
use crate::model::tr;
use crate::referee::board::{BoardPile, PileKind};
use crate::referee::{Seat, Spot};

const PILE: f32 = 26.0;
pub const PANEL: f32 = 168.0;

impl<'a> BoardView<'a> {
    /// Both players, with the score between them.
    pub fn scoreboard(self) -> Element<'a, Message> {
        let me = self.screen.viewer();
        let side = |seat: Seat| {
            let captions =
                self.board.players[seat].captions.iter().map(|caption| small(caption).into());
            column![hstack![self.name(seat)].extend(captions), row(self.piles(seat)).spacing(GAP)]
                .spacing(2)
                .width(Fill)
        };
        let points = |seat: Seat| {
            strong(self.board.players[seat].points)
                .size(32)
                .line_height(1.0)
                .color(self.screen.colour(seat))
        };
        let aim = self.board.players[me]
            .points_to_win
            .map(|points| small(tr!("play.first-to", n = points)).size(TINY));
        let score = column![
            hstack![points(me), small("–").size(20), points(me.other())],
            self.board.clock.as_ref().map(|clock| small(clock).size(TINY)),
            aim
        ];
        hstack![side(me), score.align_x(Center), side(me.other())].spacing(16).into()
    }

    /// One player, beside their own half of the table.
    pub fn player_panel(self, seat: Seat) -> Element<'a, Message> {
        let player = &self.board.players[seat];
        let life = player.life.as_ref().map(|life| {
            let tone = if life.is_low { Tone::Bad } else { Tone::Plain };
            let name = if life.is_low && life.value > 0 {
                tr!("play.life-low", name = life.name.clone())
            } else {
                life.name.to_string()
            };
            hstack![
                toned(life.value, tone).size(38).line_height(1.0).font(style::bold()),
                toned(name, tone).size(SMALL)
            ]
        });
        let captions = player.captions.iter().map(|caption| {
            container(body(caption).size(SMALL))
                .padding([1, 5])
                .style(style::washed(Tone::Accent))
                .into()
        });
        // Their hidden cards are shown one by one only where one of them is to be picked.
        let offered = player
            .hand
            .iter()
            .filter(|card| card.spot.is_some_and(|spot| self.screen.can_start_at(spot)));
        let hand = offered.map(|card| {
            self.screen.pointable(card, self.screen.board_card(card, 20.0, self.context))
        });
        let content = column![
            self.name(seat),
            life,
            flow(row(captions)),
            flow(row(hand)),
            space::vertical(),
            flow(row(self.piles(seat)))
        ];
        container(content.spacing(TIGHT))
            .padding(6)
            .width(PANEL)
            .height(Fill)
            .clip(true)
            .style(style::panel)
            .into()
    }

    fn name(self, seat: Seat) -> Element<'a, Message> {
        let status =
            self.board.players[seat].status.as_ref().map(|status| badge(status, Tone::Good));
        let name = hstack![
            self.screen.heading(seat),
            status,
            cell(small(&self.screen.state.info.names[seat]).size(TINY), Fill)
        ];
        self.screen.reactions(Spot::Player(seat), None).on(name.spacing(6))
    }

    fn piles(self, seat: Seat) -> impl Iterator<Item = Element<'a, Message>> {
        let piles = self.board.players[seat].piles.iter().enumerate();
        let is_held = move |pile: &BoardPile| {
            pile.kind == PileKind::Hand
                && seat == self.screen.viewer()
                && self.screen.online.as_ref().is_none_or(|online| !online.is_watching)
        };
        piles
            .filter(move |(_, pile)| !is_held(pile))
            .map(move |(at, pile)| self.pile(seat, at, pile))
    }

    /// Its top card, its size and its name. A click lays out the cards that are known.
    fn pile(self, seat: Seat, at: usize, pile: &BoardPile) -> Element<'a, Message> {
        let name = match pile.kind {
            PileKind::Hand => tr!("play.hand"),
            PileKind::Deck => tr!("play.deck"),
            _ => pile.name.to_string(),
        };
        let room = Size::new(PILE, (PILE * ASPECT).round());
        let top = match pile.known.last().filter(|_| pile.kind != PileKind::Hand) {
            Some(&card) => Some(self.screen.face(card, PILE, self.context)),
            None => (pile.size > 0).then(|| self.context.card_back(PILE)),
        };
        let top =
            top.map(|face| self.screen.motion.gliding(CardPlace::Pile(seat, at).into(), face));
        let outline = |theme: &Theme| {
            style::filled(
                iced::Color::TRANSPARENT,
                style::outline(ColourRoles::of(theme).line, 1.0).rounded(2),
            )
        };
        let top = container(top).width(room.width).height(room.height).style(outline);
        let size = (pile.kind != PileKind::Won).then(|| strong(pile.size).line_height(1.0));
        let whole = hstack![
            top,
            container(column![size, small(&name).size(TINY).line_height(1.1)]).max_width(46)
        ]
        .spacing(3);
        if pile.known.is_empty() {
            return whole.into();
        }
        let title =
            tr!("play.pile-of", pile = name, side = self.screen.name(seat), n = pile.known.len());
        mouse_area(whole)
            .on_press(Message::Open(Some((title, pile.known.clone()))))
            .interaction(mouse::Interaction::Pointer)
            .into()
    }
}
