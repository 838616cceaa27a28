//! The hand, or the sheet of twelve, and what can be done with it.

use iced::widget::{center, column, container, mouse_area, responsive, row};
use iced::{Center, Element, Fill, Size};

use super::{DRAWS_SHOWN, HandsScreen, Message, SEAT, SHEET, held};
use crate::gui::context::Context;
use crate::gui::play::piece;
use crate::gui::widget::face::{ASPECT, Glow};
use crate::gui::widget::style::{GAP, SMALL, TIGHT};
use crate::gui::widget::{
    Tone, badge, body, cell, chip, hstack, item, panel, picker, primary, scroll, secondary, small,
    spacer, strong, title, vstack,
};
use crate::model::{Redraw, Text, tr};
use crate::table::{PieceId, Table};

const WIDEST: f32 = 250.0;
const NARROWEST: f32 = 60.0;
const MOST_SHOWN: usize = 100;

/// The width at which cards fit in `room` on as many lines as they need. Some are wider than tall.
fn fitting(are_wide: &[bool], room: Size) -> f32 {
    let fits = |&width: &f32| {
        let mut lines = 1.0;
        let mut used = 0.0;
        for card in
            are_wide.iter().map(|&is_wide| GAP + if is_wide { width * ASPECT } else { width })
        {
            (lines, used) =
                if used + card > room.width { (lines + 1.0, card) } else { (lines, used + card) };
        }
        lines * (width * ASPECT + GAP) <= room.height
    };
    std::iter::successors(Some(WIDEST), |width| Some(width - 10.0))
        .take_while(|&width| width > NARROWEST)
        .find(fits)
        .unwrap_or(NARROWEST)
}

fn small_cards<'a>(
    table: &Table,
    pieces: &[PieceId],
    width: f32,
    context: &Context,
) -> iced::widget::Row<'a, Message> {
    let card = |&piece: &PieceId| {
        context.pointable(
            piece::row_of(&table[piece], context),
            piece::front(&table[piece], width, context),
        )
    };
    row(pieces.iter().take(MOST_SHOWN).map(card)).spacing(2)
}

impl HandsScreen {
    fn verdict<'a>(
        &self,
        table: &Table,
        context: &Context,
    ) -> Option<iced::widget::Container<'a, Message>> {
        Some(if self.is_good(table, context)? {
            badge(tr!("hands.is-good"), Tone::Good)
        } else {
            badge(tr!("hands.is-not-good"), Tone::Muted)
        })
    }

    fn large<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let table = self.hand.table();
        let cards = responsive(move |room| {
            let pieces = || held(table).iter().take(MOST_SHOWN);
            let are_wide: Vec<_> = pieces()
                .map(|&piece| piece::front(&table[piece], WIDEST, context).is_wide())
                .collect();
            let width = fitting(&are_wide, room - Size::new(GAP, GAP));
            let is_choosing = table.owed(SEAT) > 0
                || table.redraw(SEAT) == Redraw::Replace && table.may_mulligan(SEAT).is_ok();
            let card = |(at, &piece): (usize, &PieceId)| {
                let glow = if self.chosen.contains(&piece) { Glow::Picked } else { Glow::None };
                let face = piece::front(&table[piece], width, context).lying(false).glow(glow);
                let face = if is_choosing && at < 10 {
                    face.badge(((at + 1) % 10).to_string(), Tone::Accent)
                } else {
                    face
                };
                context.pointable(
                    piece::row_of(&table[piece], context),
                    mouse_area(face).on_press(Message::Choose(at)),
                )
            };
            center(
                row(pieces().enumerate().map(card))
                    .spacing(GAP)
                    .align_y(Center)
                    .wrap()
                    .align_x(Center),
            )
            .into()
        });
        let draws = self.shows_draws.then(|| {
            let next = table.top(table[SEAT].deck, DRAWS_SHOWN);
            hstack![
                small(tr!("hands.then")),
                small_cards(table, &next, (context.settings.room().height * 0.12).round(), context)
                    .spacing(TIGHT)
            ]
        });
        let mulligans = table[SEAT].mulligans;
        let heading = hstack![
            strong(format!("{} ({})", tr!("play.hand"), held(table).len())),
            self.verdict(table, context),
            (mulligans > 0).then(|| small(tr!("playtest.mulliganed", n = mulligans))),
            spacer(),
            chip(tr!("hands.next-draws"), self.shows_draws, Message::ToggleDraws),
        ];
        vstack![heading, cards, draws, self.decisions(table)].into()
    }

    fn decisions<'a>(&self, table: &Table) -> Element<'a, Message> {
        let allowed = table.may_mulligan(SEAT);
        let advice = match (table.owed(SEAT), &allowed) {
            (owed @ 1.., _) => tr!("hands.owes", n = owed),
            (_, Err(why)) => why.text().to_string(),
            (_, Ok(())) if table.redraw(SEAT) == Redraw::Replace => tr!("hands.choose-to-replace"),
            (_, Ok(())) => Text::from(table.redraw(SEAT)).to_string(),
        };
        hstack![
            secondary(tr!("hands.keep"), Message::Keep),
            secondary(tr!("hands.mulligan"), allowed.ok().map(|()| Message::Mulligan)),
            body(advice).size(SMALL).width(Fill),
            primary(tr!("hands.play-out"), Message::PlayOut),
        ]
        .into()
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        const VERDICT: f32 = 18.0;
        responsive(move |room| {
            let size = self.sheet.first().map_or(1, |hand| held(hand.table()).len()).max(1) as f32;
            let width_for = |across: usize| {
                let height = room.height / (SHEET / across) as f32 - VERDICT - 10.0;
                ((room.width / across as f32 - 20.0) / size - 2.0)
                    .min(height / ASPECT)
                    .floor()
                    .max(12.0)
            };
            let across = if width_for(3) > width_for(2) { 3 } else { 2 };
            let hand = |at: usize| {
                let table = self.sheet[at].table();
                let content = column![
                    container(self.verdict(table, context)).height(VERDICT),
                    small_cards(table, held(table), width_for(across), context)
                ];
                item(content, false, Message::Enlarge(at)).into()
            };
            column(
                (0..SHEET / across)
                    .map(|line| row((line * across..(line + 1) * across).map(hand)).into()),
            )
            .into()
        })
        .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let game = &context.cards.game;
        let piles = context.cards.game.piles();
        let seats = game.opening.seats.iter().map(|seat| (Some(seat.id.clone()), &seat.name));
        let seat = game.opening.seats.get(self.dealer.seat).map(|seat| seat.id.clone());
        let has_choice = game.opening.section.is_none() && piles.len() > 1;
        let piles = piles.iter().map(|pile| (Some(pile.spelt()), game.pile_name(pile)));
        let header = hstack![
            cell(title(&self.deck.name), Fill),
            seat.is_some().then(|| picker(seats, &seat, Message::Seat)),
            has_choice.then(|| picker(piles, &Some(self.dealer.pile.spelt()), Message::Pile)
                .placeholder(tr!("play.deal-from"))),
            secondary(
                if self.sheet.is_empty() { tr!("hands.twelve") } else { tr!("hands.one") },
                Message::ToggleSheet
            ),
            secondary(tr!("hands.next"), Message::Next),
            secondary(tr!("play.leave"), Message::Leave),
        ];
        let main = if self.sheet.is_empty() { self.large(context) } else { self.sheet(context) };
        let side = panel(scroll(self.side(context))).width(context.settings.pane()).height(Fill);
        vstack![header, row![panel(main).width(Fill).height(Fill), side].spacing(GAP)].into()
    }
}
