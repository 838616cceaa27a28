//! The photograph with its cards outlined, on which corners are dragged.

use iced::advanced::Shell;
use iced::widget::image::Handle;
use iced::widget::{Stack, container, image, pin, responsive};
use iced::{Element, Event, mouse};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::sheet::ReviewedPhoto;
use crate::exchange::upright;
use crate::gui::widget::strong;
use crate::gui::widget::style::{self, BEACON, ON_FRAME, OURS, SMALL};
use crate::gui::widget::wrapper::{Behaviour, PointerPlace, wrap};
use crate::photo::{Outline, Point};

/// A corner's handle, and how near a press must come to it, in longer sides of the photograph.
const HANDLE: f32 = 0.011;
const REACH: f32 = 0.03;

const KNOWN: iced::Color = iced::color!(0x5fe08a);

/// Places are in the photograph's own pixels.
#[derive(Debug, Clone, Copy)]
pub enum Pointing {
    Pressed(Point),
    Moved(Point),
    Released,
}

/// What is being dragged.
#[derive(Debug, Clone, Copy)]
pub enum OutlineDrag {
    Corner(usize),
    /// The whole outline, last held at this point.
    Whole(Point),
}

impl OutlineDrag {
    pub fn on(outline: &Outline, at: Point, sheet: &ReviewedPhoto) -> Option<Self> {
        let reach = (REACH * sheet.size.max_element()).min(outline.size() / 3.0);
        let corner = outline.0.iter().position(|corner| (corner - at).length() < reach);
        corner.map(Self::Corner).or(outline.contains(at).then_some(Self::Whole(at)))
    }

    /// The outline stays as it was if it would cross itself.
    pub fn drag(&mut self, outline: &mut Outline, to: Point) {
        let mut moved = *outline;
        match self {
            Self::Corner(at) => moved.0[*at] = to,
            Self::Whole(from) => moved.0 = moved.0.map(|corner| corner + to - *from),
        }
        if let Self::Whole(from) = self {
            *from = to;
        }
        if moved.is_convex() {
            *outline = moved;
        }
    }
}

pub struct Canvas {
    photo: Option<Pixmap>,
    shown: Handle,
}

fn paint(colour: iced::Color) -> Paint<'static> {
    let mut paint = Paint::default();
    let [red, green, blue, alpha] = colour.into_rgba8();
    paint.set_color(Color::from_rgba8(red, green, blue, alpha));
    paint
}

fn trace(outline: &Outline) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    path.move_to(outline.0[3].x, outline.0[3].y);
    for corner in outline.0 {
        path.line_to(corner.x, corner.y);
    }
    path.close();
    path.finish()
}

impl Canvas {
    pub fn of(sheet: &ReviewedPhoto) -> Self {
        let pixels = upright(&sheet.preview).unwrap_or_default().into_rgba8();
        let size = tiny_skia::IntSize::from_wh(pixels.width(), pixels.height());
        let photo = size.and_then(|size| Pixmap::from_vec(pixels.into_raw(), size));
        Self { photo, shown: Handle::from_rgba(1, 1, vec![0; 4]) }
    }

    /// The renderer draws only upright boxes, so the outlines are drawn into the picture.
    /// Each comes with whether it is known; one that is not is dashed.
    pub fn draw(&mut self, sheet: &ReviewedPhoto, outlines: &[(Outline, bool)], selected: usize) {
        let Some(mut picture) = self.photo.clone() else { return };
        let scale = picture.width() as f32 / sheet.size.x;
        let unit = sheet.size.max_element();
        let shrink = Transform::from_scale(scale, scale);
        for (at, (outline, is_known)) in outlines.iter().enumerate() {
            let Some(path) = trace(outline) else {
                continue;
            };
            let width = unit * if at == selected { 0.007 } else { 0.004 };
            let dash = StrokeDash::new(vec![unit * 0.015, unit * 0.01], 0.0).filter(|_| !is_known);
            let under = Stroke { width: width + unit * 0.003, ..Stroke::default() };
            picture.stroke_path(&path, &paint(iced::Color::BLACK), &under, shrink, None);
            let colour = if at == selected {
                OURS
            } else if *is_known {
                KNOWN
            } else {
                BEACON
            };
            picture.stroke_path(
                &path,
                &paint(colour),
                &Stroke { width, dash, ..Stroke::default() },
                shrink,
                None,
            );
        }
        for corner in outlines.get(selected).into_iter().flat_map(|(outline, _)| outline.0) {
            for (radius, colour) in [(HANDLE, ON_FRAME), (HANDLE * 0.7, OURS)] {
                if let Some(dot) = PathBuilder::from_circle(corner.x, corner.y, radius * unit) {
                    picture.fill_path(&dot, &paint(colour), FillRule::Winding, shrink, None);
                }
            }
        }
        self.shown = Handle::from_rgba(picture.width(), picture.height(), picture.take());
    }

    pub fn view<'a>(
        &'a self,
        sheet: &'a ReviewedPhoto,
        is_dragging: bool,
    ) -> Element<'a, Pointing> {
        let fitted = responsive(move |room| {
            let scale = (room.width / sheet.size.x).min(room.height / sheet.size.y);
            let size = sheet.size * scale;
            let number = |(cut, number): (&super::sheet::CutOut, usize)| {
                let place = cut.found.outline.centre() * scale;
                let label = container(strong(number).size(SMALL).color(ON_FRAME)).center_x(22);
                let shade = iced::Color::BLACK.scale_alpha(0.7);
                let label = label.style(move |_| style::filled(shade, style::outline(shade, 0.0)));
                pin(label).x(place.x - 11.0).y(place.y - 8.0).into()
            };
            let photo = image(self.shown.clone()).width(size.x).height(size.y);
            let layers = Stack::new().push(photo).extend(sheet.cuts.iter().zip(1..).map(number));
            container(wrap(layers, Surface { size: sheet.size, is_dragging }))
                .center_x(room.width)
                .into()
        });
        fitted.into()
    }
}

struct Surface {
    size: Point,
    is_dragging: bool,
}

impl Behaviour<'_, Pointing> for Surface {
    fn update(&mut self, event: &Event, place: PointerPlace, shell: &mut Shell<'_, Pointing>) {
        let in_photo = |at: iced::Point| {
            let at = Point::new(at.x - place.bounds.x, at.y - place.bounds.y);
            (at * self.size.x / place.bounds.width).max(Point::ZERO).min(self.size)
        };
        let pointing = match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => {
                place.cursor.position_over(place.bounds).map(in_photo).map(Pointing::Pressed)
            }
            Event::Mouse(mouse::Event::CursorMoved { .. }) if self.is_dragging => {
                place.cursor.position().map(in_photo).map(Pointing::Moved)
            }
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left)) if self.is_dragging => {
                Some(Pointing::Released)
            }
            _ => None,
        };
        if let Some(pointing) = pointing {
            // A quick click is released before the next view is made.
            self.is_dragging = !matches!(pointing, Pointing::Released);
            shell.publish(pointing);
        }
    }
}
