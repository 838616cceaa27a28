//! A list that builds only the rows in sight. It scrolls by row number rather than by pixel, so it
//! behaves the same with a million rows as with ten.

use std::cell::Cell;

use iced::widget::canvas::{self, Geometry, Path};
use iced::widget::{column, container, mouse_area, responsive, row};
use iced::{Color, Element, Fill, Point, Rectangle, Renderer, Size, Theme, mouse};

use super::sketch::Sketch;
use super::style::{Roles, Tone};

pub const ROW: f32 = 30.0;
pub const BAR: f32 = 12.0;
const SHORTEST_THUMB: f32 = 32.0;

#[derive(Debug, Clone, Copy)]
pub enum Scroll {
    ByLines(f32),
    /// From 0, the top, to 1.
    To(f32),
}

#[derive(Debug, Default)]
pub struct List {
    /// The first line in sight; fractions gather from a touchpad.
    top: f64,
    /// As last laid out: items across, whole lines in sight, and lines in all.
    shape: Cell<(usize, usize, usize)>,
}

impl List {
    fn last_top(&self) -> f64 {
        let (_, in_sight, lines) = self.shape.get();
        lines.saturating_sub(in_sight) as f64
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        self.top = match scroll {
            Scroll::ByLines(lines) => self.top.min(self.last_top()) + f64::from(lines),
            Scroll::To(share) => (f64::from(share) * self.last_top()).round(),
        }
        .clamp(0.0, self.last_top());
    }

    /// How many items make a page.
    pub fn page(&self) -> usize {
        let (across, in_sight, _) = self.shape.get();
        (across * in_sight).max(1)
    }

    pub fn reveal(&mut self, item: usize) {
        let (across, in_sight, _) = self.shape.get();
        let line = item / across.max(1);
        self.top = self.top.clamp((line + 1).saturating_sub(in_sight.max(1)) as f64, line as f64);
    }

    pub fn rows<'a, M: Clone + 'a>(
        &'a self,
        count: usize,
        on_scroll: fn(Scroll) -> M,
        item: impl Fn(usize) -> Element<'a, M> + 'a,
    ) -> Element<'a, M> {
        self.laid_out(count, |_| Size::new(f32::INFINITY, ROW), on_scroll, move |at, _| item(at))
    }

    /// Tiles of about this size, scaled so that whole rows fill the height. `item` is told the size.
    pub fn grid<'a, M: Clone + 'a>(
        &'a self,
        count: usize,
        tile: Size,
        on_scroll: fn(Scroll) -> M,
        item: impl Fn(usize, Size) -> Element<'a, M> + 'a,
    ) -> Element<'a, M> {
        let fitted = move |room: Size| {
            // Tiles shrink more readily than they grow, since wider ones cost a column.
            let rows = (room.height / tile.height + 0.8).floor().max(1.0);
            let height = (room.height / rows).floor().max(1.0);
            Size::new((tile.width * height / tile.height).floor(), height)
        };
        self.laid_out(count, fitted, on_scroll, item)
    }

    fn laid_out<'a, M: Clone + 'a>(
        &'a self,
        count: usize,
        cell_in: impl Fn(Size) -> Size + 'a,
        on_scroll: fn(Scroll) -> M,
        item: impl Fn(usize, Size) -> Element<'a, M> + 'a,
    ) -> Element<'a, M> {
        responsive(move |room| {
            let cell = cell_in(room);
            let (across, in_sight) = (
                (((room.width - BAR) / cell.width) as usize).max(1),
                ((room.height / cell.height) as usize).max(1),
            );
            let lines = count.div_ceil(across);
            self.shape.set((across, in_sight, lines));
            let top = self.top.min(self.last_top()) as usize;
            let slot = |at: usize| {
                container((at < count).then(|| item(at, cell)))
                    .center_x(Fill)
                    .height(cell.height)
                    .into()
            };
            let shown = column(
                (top..lines.min(top + in_sight))
                    .map(|line| row((line * across..(line + 1) * across).map(slot)).into()),
            );
            let thumb = Thumb {
                at: (top as f64 / self.last_top().max(1.0)) as f32,
                share: in_sight as f32 / lines.max(1) as f32,
                on_scroll,
            };
            let content =
                row![shown.width(Fill), canvas::Canvas::new(thumb).width(BAR).height(Fill)];
            let wheel = move |delta| match delta {
                mouse::ScrollDelta::Lines { y, .. } => {
                    on_scroll(Scroll::ByLines(-y * (3.0 * ROW / cell.height).max(1.0)))
                }
                mouse::ScrollDelta::Pixels { y, .. } => {
                    on_scroll(Scroll::ByLines(-y / cell.height))
                }
            };
            mouse_area(content).on_scroll(wheel).into()
        })
        .into()
    }
}

struct Thumb<M> {
    at: f32,
    share: f32,
    on_scroll: fn(Scroll) -> M,
}

impl<M> Thumb<M> {
    fn length(&self, bounds: Rectangle) -> f32 {
        (bounds.height * self.share).max(SHORTEST_THUMB)
    }
}

#[derive(Default)]
struct ThumbState {
    dragged: bool,
    sketch: Sketch<(f32, f32, Color)>,
}

impl<M> canvas::Program<M> for Thumb<M> {
    type State = ThumbState;

    fn update(
        &self,
        ThumbState { dragged, .. }: &mut ThumbState,
        event: &iced::Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<canvas::Action<M>> {
        match event {
            iced::Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => {
                *dragged = cursor.is_over(bounds);
            }
            iced::Event::Mouse(mouse::Event::ButtonReleased(_)) => *dragged = false,
            iced::Event::Mouse(mouse::Event::CursorMoved { .. }) => {}
            _ => return None,
        }
        let (y, length) =
            (cursor.land().position().filter(|_| *dragged)?.y - bounds.y, self.length(bounds));
        Some(
            canvas::Action::publish((self.on_scroll)(Scroll::To(
                (y - length / 2.0) / (bounds.height - length).max(1.0),
            )))
            .and_capture(),
        )
    }

    fn draw(
        &self,
        state: &ThumbState,
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let (colour, length) =
            (Roles::of(theme).tone(Tone::Muted).scale_alpha(0.55), self.length(bounds));
        state.sketch.of((self.at, self.share, colour), renderer, bounds.size(), |frame| {
            if self.share < 1.0 {
                let top = Point::new(4.0, self.at * (bounds.height - length));
                frame.fill(
                    &Path::rounded_rectangle(top, Size::new(7.0, length), 3.5.into()),
                    colour,
                );
            }
        })
    }
}
