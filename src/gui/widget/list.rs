//! A list or grid that builds only the lines in sight. It scrolls by line number rather than by pixel,
//! so it behaves the same with a million lines as with ten, and by itself, without a message.

use std::cell::Cell;

use iced::advanced::{Renderer as _, Shell, layout, renderer};
use iced::widget::{column, container, responsive, row};
use iced::{Color, Element, Event, Fill, Length, Point, Rectangle, Renderer, Size, mouse};

use super::face::{ASPECT, RING};
use super::software_renderer::layer_to_repaint;
use super::style::{self, ColourRoles, Tone};
use super::wrapper::{Behaviour, PointerPlace, wrap};

pub const ROW: f32 = 30.0;
pub const BAR: f32 = 12.0;
const SHORTEST_THUMB: f32 = 32.0;
/// Around each tile of a grid.
const GUTTER: f32 = RING + 2.0;

/// A list as it was last laid out.
#[derive(Debug, Clone, Copy, Default)]
struct ListGeometry {
    across: usize,
    lines: usize,
    in_sight: f64,
}

#[derive(Debug, Default)]
pub struct VirtualList {
    /// In lines.
    top: Cell<f64>,
    shape: Cell<ListGeometry>,
    is_thumb_held: Cell<bool>,
    moves: Cell<u8>,
}

impl VirtualList {
    fn last_top(&self) -> f64 {
        let ListGeometry { lines, in_sight, .. } = self.shape.get();
        (lines as f64 - in_sight).max(0.0)
    }

    fn top(&self) -> f64 {
        self.top.get().min(self.last_top())
    }

    pub fn across(&self) -> usize {
        self.shape.get().across.max(1)
    }

    /// How many items make a page.
    pub fn page(&self) -> usize {
        self.across() * (self.shape.get().in_sight as usize).max(1)
    }

    pub fn reveal(&self, item: usize) {
        let line = (item / self.across()) as f64;
        self.top.set(
            self.top.get().clamp((line + 1.0 - self.shape.get().in_sight.max(1.0)).max(0.0), line),
        );
    }

    pub fn rows<'a, M: 'a>(
        &'a self,
        count: usize,
        item: impl Fn(usize) -> Element<'a, M> + 'a,
    ) -> Element<'a, M> {
        self.tall_rows(count, ROW, item)
    }

    pub fn tall_rows<'a, M: 'a>(
        &'a self,
        count: usize,
        height: f32,
        item: impl Fn(usize) -> Element<'a, M> + 'a,
    ) -> Element<'a, M> {
        self.laid_out(count, move |_| (1, height), move |at, _| item(at), |_, _| {})
    }

    /// Cards of about this width, stretched to fill the grid's, each above a caption of this height.
    /// `item` is told their width.
    pub fn grid<'a, M: 'a>(
        &'a self,
        count: usize,
        width: f32,
        caption: f32,
        item: impl Fn(usize, f32) -> Element<'a, M> + 'a,
    ) -> Element<'a, M> {
        self.long_grid(count, width, caption, item, |_, _| {})
    }

    /// A grid that tells `prepare` of the items just out of sight, so that scrolling need not wait for them.
    pub fn long_grid<'a, M: 'a>(
        &'a self,
        count: usize,
        width: f32,
        caption: f32,
        item: impl Fn(usize, f32) -> Element<'a, M> + 'a,
        prepare: impl Fn(usize, f32) + 'a,
    ) -> Element<'a, M> {
        let card = |cell: f32| (cell - 2.0 * GUTTER).floor().max(1.0);
        let fitted = move |room: f32| {
            let across = (room / (width + 2.0 * GUTTER)).round().max(1.0);
            (across as usize, (card(room / across) * ASPECT).round() + caption + 2.0 * GUTTER)
        };
        self.laid_out(
            count,
            fitted,
            move |at, cell| container(item(at, card(cell))).padding(GUTTER).into(),
            move |at, cell| prepare(at, card(cell)),
        )
    }

    /// `fitted` gives, for a width, the items across and the height of a line.
    fn laid_out<'a, M: 'a>(
        &'a self,
        count: usize,
        fitted: impl Fn(f32) -> (usize, f32) + 'a,
        item: impl Fn(usize, f32) -> Element<'a, M> + 'a,
        prepare: impl Fn(usize, f32) + 'a,
    ) -> Element<'a, M> {
        responsive(move |room| {
            let (across, height) = fitted(room.width - BAR);
            let lines = count.div_ceil(across);
            let in_sight = f64::from(room.height / height);
            let before = self.shape.replace(ListGeometry { across, lines, in_sight });
            // The same cards stay at the top when more or fewer go across.
            if before.across != across && before.across > 0 {
                self.top.update(|top| (top * before.across as f64 / across as f64).floor());
            }
            let width = (room.width - BAR) / across as f32;
            let slot = |at: usize| {
                container((at < count).then(|| item(at, width))).width(width).height(height).into()
            };
            let shown = self.top() as usize..lines.min((self.top() + in_sight).ceil() as usize);
            let next = [shown.start.saturating_sub(1)..shown.start, shown.end..shown.end + 1];
            for at in next
                .into_iter()
                .flat_map(|lines| lines.start * across..count.min(lines.end * across))
            {
                prepare(at, width);
            }
            let content = column(
                shown.map(|line| row((line * across..(line + 1) * across).map(slot)).into()),
            );
            wrap(content, Scrolling { list: self, height })
        })
        .into()
    }
}

struct Scrolling<'a> {
    list: &'a VirtualList,
    /// Of a line.
    height: f32,
}

impl Scrolling<'_> {
    fn thumb(&self, bounds: Rectangle) -> Rectangle {
        let ListGeometry { lines, in_sight, .. } = self.list.shape.get();
        let length = (bounds.height * (in_sight / lines as f64) as f32).max(SHORTEST_THUMB);
        let down = (self.list.top() / self.list.last_top()) as f32 * (bounds.height - length);
        Rectangle::new(
            Point::new(bounds.x + bounds.width - 8.0, bounds.y + down),
            Size::new(7.0, length),
        )
    }
}

impl<M> Behaviour<'_, M> for Scrolling<'_> {
    fn size(&self, _: Size<Length>) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(
        &self,
        limits: &layout::Limits,
        lay_out: impl FnOnce(&layout::Limits) -> layout::Node,
    ) -> layout::Node {
        let content =
            lay_out(&layout::Limits::new(Size::ZERO, Size::new(limits.max().width, f32::INFINITY)));
        let hidden = (self.list.top().fract() as f32 * self.height).round();
        layout::Node::with_children(limits.max(), vec![content.move_to(Point::new(0.0, -hidden))])
    }

    fn inside(&self, place: PointerPlace) -> PointerPlace {
        let cursor = if place.is_pointed_at() { place.cursor } else { place.cursor.levitate() };
        PointerPlace {
            cursor,
            viewport: place.bounds.intersection(&place.viewport).unwrap_or_default(),
            ..place
        }
    }

    fn update(&mut self, event: &Event, place: PointerPlace, shell: &mut Shell<'_, M>) {
        let list = self.list;
        let PointerPlace { bounds, cursor, .. } = place;
        let Event::Mouse(event) = event else { return };
        let track = Rectangle { x: bounds.x + bounds.width - BAR, width: BAR, ..bounds };
        match event {
            mouse::Event::ButtonPressed(mouse::Button::Left) => {
                list.is_thumb_held.set(cursor.is_over(track));
            }
            mouse::Event::ButtonReleased(_) => list.is_thumb_held.set(false),
            _ => {}
        }
        let top = match (event, cursor.land().position()) {
            (mouse::Event::WheelScrolled { delta }, _) if place.is_pointed_at() => {
                let pixels = match *delta {
                    mouse::ScrollDelta::Lines { y, .. } => y * (3.0 * ROW).max(self.height / 2.0),
                    mouse::ScrollDelta::Pixels { y, .. } => y,
                };
                list.top() - f64::from(pixels / self.height)
            }
            (_, Some(at)) if list.is_thumb_held.get() => {
                let length = self.thumb(bounds).height;
                f64::from((at.y - bounds.y - length / 2.0) / (bounds.height - length).max(1.0))
                    * list.last_top()
            }
            _ => return,
        };
        if list.last_top() > 0.0 {
            list.top.set(top.clamp(0.0, list.last_top()));
            list.moves.update(|moves| moves.wrapping_add(1));
            shell.invalidate_layout();
            shell.request_redraw();
            shell.capture_event();
        }
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        renderer.with_layer(layer_to_repaint(place.bounds, self.list.moves.get()), |renderer| {
            content(renderer);
            if self.list.last_top() > 0.0 {
                let border = style::outline(Color::TRANSPARENT, 0.0).rounded(3.5);
                let thumb = renderer::Quad {
                    bounds: self.thumb(place.bounds),
                    border,
                    ..Default::default()
                };
                renderer.fill_quad(thumb, roles.tone(Tone::Muted).scale_alpha(0.55));
            }
        });
    }
}
