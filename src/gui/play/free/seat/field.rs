//! The play area. It draws and finds its own cards, which keeps a hundred of them quick to drag.

use std::cell::Cell;

use iced::advanced::widget::Operation;
use iced::advanced::{Renderer as _, Shell, mouse};
use iced::widget::{container, pin, responsive, space, stack};
use iced::{Element, Event, Fill, Point, Rectangle, Renderer, Size, Vector};

use super::command::TableCommand;
use super::{Message, TableMenu, TableSeatScreen};
use crate::gui::context::Context;
use crate::gui::play::piece;
use crate::gui::widget::arrow;
use crate::gui::widget::face::{ASPECT, CardFace, Glow};
use crate::gui::widget::style::{self, ColourRoles, Tone};
use crate::gui::widget::wrapper::{Behaviour, PointerPlace, wrap};
use crate::model::tr;
use crate::table::{CardDestination, PieceId, Position, ZoneId};

/// What the pointer is in the middle of.
#[derive(Default)]
pub struct PointerAction {
    /// Where a box is being drawn from.
    boxing: Cell<Option<Point>>,
    last_click: Cell<Option<mouse::Click>>,
}

struct PlacedPiece {
    piece: PieceId,
    face: CardFace,
    /// Within the area.
    bounds: Rectangle,
}

struct PlayArea<'a> {
    table: &'a TableSeatScreen,
    context: &'a Context,
    /// Later ones cover earlier ones.
    cards: Vec<PlacedPiece>,
}

impl TableSeatScreen {
    fn point_of(&self, position: Position, room: Size) -> Point {
        let at = position.seen_from(self.seat);
        let span = f32::from(Position::SPAN);
        let whole = self.zoom.whole(room);
        whole.position()
            + Vector::new(
                f32::from(at.x) / span * whole.width,
                f32::from(at.y) / span * whole.height,
            )
    }

    fn position_of(&self, point: Point, room: Size) -> Position {
        let share = |part: f32, whole: f32| {
            ((part / whole).clamp(0.0, 1.0) * f32::from(Position::SPAN)) as i16
        };
        let whole = self.zoom.whole(room);
        Position {
            x: share(point.x - whole.x, whole.width),
            y: share(point.y - whole.y, whole.height),
        }
        .seen_from(self.seat)
    }

    fn lay(&self, room: Size, context: &Context) -> Vec<PlacedPiece> {
        // In steps, so that a slightly other area needs no new pictures.
        let widest =
            ((room.height / f32::from(self.view.rows()) - 6.0) / ASPECT).min(room.width / 10.0);
        let whole = self.zoom.whole(room);
        let width = ((widest * self.zoom.scale / 4.0).floor() * 4.0).max(32.0);
        let lay = |piece: PieceId, depth: f32| {
            let glow = match &self.linking {
                Some((_, waiting)) if waiting.contains(&piece) => Glow::Target,
                _ if self.selected.contains(&piece) => Glow::Picked,
                _ => Glow::None,
            };
            let controller = self.view[piece].state.controller.map(|seat| {
                if seat == self.seat { tr!("playtest.yours") } else { tr!("playtest.theirs") }
            });
            let face = piece::in_play(&self.view[piece], controller, width, context).glow(glow);
            let middle = self.point_of(self.view[piece].state.at, room);
            let size = face.extent();
            let corner =
                middle - Vector::from(size) * 0.5 + Vector::new(0.14, -0.2) * (width * depth);
            let within = |at: f32, free: f32| at.min(free - 3.0).max(3.0).round();
            let corner = Point::new(
                whole.x.round() + within(corner.x - whole.x, whole.width - size.width),
                whole.y.round() + within(corner.y - whole.y, whole.height - size.height),
            );
            PlacedPiece { piece, face, bounds: Rectangle::new(corner, size) }
        };
        let mut cards = Vec::new();
        for &host in self.view[ZoneId::PLAY]
            .pieces
            .iter()
            .filter(|&&piece| self.view[piece].state.host.is_none())
        {
            let attached: Vec<_> = self.view.attached_to(host).collect();
            cards.extend(
                attached
                    .into_iter()
                    .enumerate()
                    .rev()
                    .map(|(at, piece)| lay(piece, at as f32 + 1.0)),
            );
            cards.push(lay(host, 0.0));
        }
        cards
    }

    pub(super) fn field<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let area = responsive(move |room| {
            let cards = self.lay(room, context);
            let anchor = match self.menu {
                Some(TableMenu::Cards(piece)) => {
                    cards.iter().find(|laid| laid.piece == piece).map(|laid| laid.bounds)
                }
                Some(TableMenu::Table(Some(at))) => {
                    Some(Rectangle::new(self.point_of(at, room), Size::UNIT))
                }
                _ => None,
            };
            let menu = anchor.zip(self.menu).map(|(anchor, menu)| {
                pin(self.with_menu(
                    menu,
                    space().width(anchor.width).height(anchor.height),
                    context,
                ))
                .position(anchor.position())
            });
            let field =
                wrap(space().width(Fill).height(Fill), PlayArea { table: self, context, cards });
            let field = context.pointer.target_of_pieces(field, move |pieces, middle| {
                Self::moving(pieces, CardDestination::Play(Some(self.position_of(middle, room))))
            });
            stack![field, menu].into()
        });
        container(area).width(Fill).height(Fill).style(style::well).into()
    }
}

impl PlayArea<'_> {
    fn card_at(&self, point: Point) -> Option<&PlacedPiece> {
        self.cards.iter().rfind(|laid| laid.bounds.contains(point))
    }

    /// The box that is being drawn, within the area.
    fn boxed(&self, place: PointerPlace) -> Option<Rectangle> {
        let from = self.table.gesture.boxing.get()?;
        let to = place.cursor.land().position_from(place.bounds.position())?;
        Some(Rectangle::new(from, Size::UNIT).union(&Rectangle::new(to, Size::UNIT)))
    }

    fn press(&self, at: Point) -> Option<Message> {
        let gesture = &self.table.gesture;
        let click = mouse::Click::new(at, mouse::Button::Left, gesture.last_click.get());
        gesture.last_click.set(Some(click));
        let Some(pressed) = self.card_at(at) else {
            gesture.boxing.set(Some(at));
            return None;
        };
        if click.kind() == mouse::click::Kind::Double {
            return Some(Message::Do(TableCommand::Turn));
        }
        let pieces = self.table.carried_with(pressed.piece);
        let carried =
            pieces.iter().filter_map(|&piece| self.cards.iter().find(|laid| laid.piece == piece));
        let faces = carried
            .map(|laid| (laid.face.clone().glow(Glow::None), laid.bounds.position() - at))
            .collect();
        self.context.pointer.pick_up(pieces, faces);
        Some(Message::Press(pressed.piece))
    }
}

impl Behaviour<'_, Message> for PlayArea<'_> {
    fn update(&mut self, event: &Event, place: PointerPlace, shell: &mut Shell<'_, Message>) {
        let Event::Mouse(event) = event else {
            return;
        };
        let at = place.cursor.position_in(place.bounds);
        let message = match (event, at, self.boxed(place)) {
            (mouse::Event::CursorMoved { .. }, _, Some(_)) => return shell.request_redraw(),
            (mouse::Event::CursorMoved { .. }, Some(at), None) => {
                let card =
                    self.card_at(at).and_then(|laid| self.table.view[laid.piece].card.as_ref());
                return self.context.pointer.is_over(card.and_then(|card| card.printing));
            }
            (mouse::Event::WheelScrolled { delta }, Some(at), _) => {
                let (mouse::ScrollDelta::Lines { y, .. } | mouse::ScrollDelta::Pixels { y, .. }) =
                    *delta;
                let fixed = Vector::new(at.x / place.bounds.width, at.y / place.bounds.height);
                (y != 0.0).then(|| Message::Zoom(self.table.zoom.stepped(y.signum() as i32, fixed)))
            }
            (mouse::Event::ButtonPressed(mouse::Button::Left), Some(at), _) => self.press(at),
            (mouse::Event::ButtonPressed(mouse::Button::Right), Some(at), _) => {
                let here = TableMenu::Table(Some(self.table.position_of(at, place.bounds.size())));
                Some(Message::Menu(Some(
                    self.card_at(at).map_or(here, |laid| TableMenu::Cards(laid.piece)),
                )))
            }
            (mouse::Event::ButtonReleased(_), _, boxed)
                if self.table.gesture.boxing.take().is_some() =>
            {
                let caught = self
                    .cards
                    .iter()
                    .filter(|laid| boxed.is_some_and(|boxed| boxed.intersects(&laid.bounds)));
                Some(Message::Select(caught.map(|laid| laid.piece).collect()))
            }
            _ => None,
        };
        if let Some(message) = message {
            shell.publish(message);
        }
    }

    fn operate(&self, bounds: Rectangle, operation: &mut dyn Operation) {
        for laid in &self.cards {
            let name = self.table.view[laid.piece].card.as_ref().map_or("", |card| card.name.get());
            operation.text(None, laid.bounds + (bounds.position() - Point::ORIGIN), name);
        }
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        place: PointerPlace,
        _: impl FnOnce(&mut Renderer),
    ) {
        let offset = place.bounds.position() - Point::ORIGIN;
        let middle = self.table.zoom.whole(place.bounds.size()).center_y().round();
        if self.table.has_two_sides() && (0.0..place.bounds.height).contains(&middle) {
            style::paint(
                renderer,
                Rectangle { y: place.bounds.y + middle, height: 1.0, ..place.bounds },
                roles.line,
                0,
            );
        }
        let faces = self.cards.iter().map(|laid| (&laid.face, laid.bounds.position() + offset));
        // A layer cuts off the cards that zooming has pushed over the edge.
        renderer.with_layer(place.bounds, |renderer| {
            CardFace::paint_all(renderer, roles, faces, &place.bounds);
        });
        for laid in &self.cards {
            let target = self.table.view[laid.piece].state.points_at;
            if let Some(target) =
                target.and_then(|target| self.cards.iter().find(|other| other.piece == target))
            {
                arrow::paint(renderer, place.bounds, laid.bounds.center(), target.bounds.center());
            }
        }

        if let Some(boxed) =
            self.boxed(place).filter(|boxed| boxed.width > 4.0 && boxed.height > 4.0)
        {
            renderer.with_layer(place.bounds, |renderer| {
                style::frame_lightly(renderer, boxed + offset, roles.tone(Tone::Accent));
            });
        }
    }
}
