//! Places in rows and columns, with each side's other cards beside them.

use iced::widget::{column, container, mouse_area, row, stack};
use iced::{Color, Element, Fill, FillPortion, Theme};

use super::BoardView;
use crate::gui::play::refereed::seat::Message;
use crate::gui::play::refereed::seat::arrivals::CardPlace;
use crate::gui::widget::body;
use crate::gui::widget::face::Glow;
use crate::gui::widget::style::{self, ColourRoles, ON_FRAME, TIGHT, TINY};
use crate::referee::Seat;
use crate::referee::board::{BoardCard, CardRows, GridCell, GridRow};

impl<'a> BoardView<'a> {
    pub(super) fn with_grid(self, rows: &'a CardRows) -> Element<'a, Message> {
        let me = self.screen.viewer();
        let line = |line: &'a GridRow| {
            row(line.places.iter().map(|place| self.cell(place, line.owner)))
                .spacing(TIGHT)
                .height(Fill)
                .into()
        };
        let mat = |content| container(content).padding(TIGHT).height(Fill).style(style::mat);
        let sides = rows.grid.chunk_by(|one, other| one.owner == other.owner);
        let grid =
            column(sides.map(|side| mat(column(side.iter().map(line)).spacing(TIGHT)).into()));
        let others = |seat: Seat| {
            let used = rows.in_play[seat].iter().filter(|row| !row.cards.is_empty());
            mat(column(used.map(|used| row![self.row(used, seat)].height(Fill).into()))
                .spacing(TIGHT))
            .width(Fill)
        };
        // They have their room even when there are none, so that the grid stays still.
        let others = column![others(me.other()), others(me)].spacing(TIGHT).width(FillPortion(1));
        row![grid.spacing(TIGHT).width(FillPortion(5)), others].spacing(TIGHT).into()
    }

    fn cell(
        self,
        GridCell { spot, name, cards }: &'a GridCell,
        owner: Option<Seat>,
    ) -> Element<'a, Message> {
        let screen = self.screen;
        let glow = screen.glow(*spot);
        // Where a move ends at the place itself, the cards in it must let the click through.
        let wrap = move |card: &'a BoardCard, face: Element<'a, Message>| match (glow, card.preview)
        {
            (Glow::None, _) => screen.pointable(card, face),
            (_, Some(preview)) => mouse_area(face).on_enter(Message::Look(preview)).into(),
            (_, None) => face,
        };
        let spread = self
            .spread(cards.iter().map(|(_, card)| (CardPlace::Line(*spot), card)).collect(), wrap);
        let side = cards.last().map(|(controller, _)| *controller).or(owner);
        let tint = side.map_or(ON_FRAME, |seat| screen.colour(seat)).scale_alpha(0.35);
        let mut label = name.to_string();
        if let Some(seat) = side.filter(|_| owner.is_none()) {
            label = format!("{label} · {}", screen.name(seat));
        }
        let label =
            container(body(label).size(TINY).line_height(1.0).color(ON_FRAME.scale_alpha(0.5)))
                .padding([2, 4]);
        let frame = move |theme: &Theme| {
            let fill = Color::BLACK.scale_alpha(if glow == Glow::None { 0.14 } else { 0.3 });
            style::filled(fill, glow.edge(ColourRoles::of(theme), tint))
        };
        let cell = container(stack![container(label).width(Fill).height(Fill), spread])
            .width(Fill)
            .height(Fill)
            .style(frame);
        if glow == Glow::None { cell.into() } else { screen.reactions(*spot, None).on(cell) }
    }
}
