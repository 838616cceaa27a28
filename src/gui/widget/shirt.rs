//! A footballer's card as a shirt with his surname, and the ball.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::widget::text::Wrapping;
use iced::widget::{column, container, space};
use iced::{Center, Color, Element, Point, Rectangle, Renderer, Size, Vector};

use super::face::Glow;
use super::pitch::Reactions;
use super::style::{self, BEACON, ColourRoles, ON_FRAME, TINY, paint};
use super::wrapper::{Behaviour, PointerPlace, wrap};
use super::{body, cell, strong, tip};
use unicode_width::UnicodeWidthStr;

/// With the name under it, at a scale of 1.
pub const SHIRT: Size = Size::new(53.0, 49.0);
pub const BALL: f32 = 17.0;
const CLOTH: f32 = 33.0;

#[derive(Clone)]
pub struct Shirt<M> {
    /// By which arrows find it.
    pub number: usize,
    pub name: String,
    /// One rating's name and value.
    pub rating: Option<(String, String)>,
    /// The other side's shirts are pale, so that more than colour tells them apart.
    pub is_ours: bool,
    pub glow: Glow,
    pub has_ball: bool,
    pub is_faded: bool,
    pub is_booked: bool,
    pub hint: String,
    pub reactions: Reactions<M>,
}

/// The last word of a name, before any remark in brackets.
pub fn surname(name: &str) -> String {
    let name = name.split(['(', '（']).next().unwrap_or(name).trim();
    name.rsplit([' ', '・']).next().unwrap_or(name).into()
}

impl<M: Clone> Shirt<M> {
    pub fn view<'a>(&self, scale: f32) -> Element<'a, M>
    where
        M: 'a,
    {
        let ink = if self.is_ours { ON_FRAME } else { Color::BLACK };
        let (what, value) = self.rating.clone().unwrap_or_default();
        let rating = column![
            body(&what)
                .size(8.5_f32.min(58.0 / what.width() as f32) * scale)
                .line_height(1.0)
                .wrapping(Wrapping::None)
                .color(ink),
            strong(value).size(17.0 * scale).line_height(1.0).color(ink)
        ];
        // A column of text is half as wide as it is high.
        let name_size = TINY.min(2.0 * (SHIRT.width - 4.0) / self.name.width() as f32).max(7.0);
        let name = cell(
            strong(&self.name).size(name_size * scale).line_height(1.15).color(ON_FRAME),
            iced::Shrink,
        );
        let words = column![
            container(rating.align_x(Center))
                .padding(iced::padding::top(6.0 * scale))
                .height((CLOTH + 2.0) * scale),
            name
        ];
        let whole = container(words.align_x(Center))
            .center_x(SHIRT.width * scale)
            .height(SHIRT.height * scale);
        let Self { is_ours, glow, is_faded, is_booked, .. } = *self;
        tip(
            self.reactions.on(wrap(whole, Cloth { is_ours, glow, is_faded, is_booked })),
            &self.hint,
        )
    }
}

struct Cloth {
    is_ours: bool,
    glow: Glow,
    is_faded: bool,
    is_booked: bool,
}

impl<M> Behaviour<'_, M> for Cloth {
    fn draw(
        &self,
        renderer: &mut Renderer,
        _: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        let bounds = place.bounds;
        let scale = bounds.width / SHIRT.width;
        let part = |left: f32, top: f32, width: f32, height: f32| {
            Rectangle::new(
                Point::new(bounds.center_x() + left * scale, bounds.y + top * scale),
                Size::new(width, height) * scale,
            )
        };
        let (edge, width) = match self.glow {
            Glow::None => (Color::TRANSPARENT, 0.0),
            Glow::Ready => (BEACON.scale_alpha(0.8), 1.0),
            Glow::Target => (BEACON, 3.0),
            Glow::Picked => (ON_FRAME, 3.0),
        };
        if self.glow != Glow::None {
            let border = style::outline(edge, width);
            renderer.fill_quad(
                Quad { bounds, border, ..Quad::default() },
                Color::BLACK.scale_alpha(0.2),
            );
        }
        let (trunk, sleeves) =
            if self.is_ours { (style::OURS, ON_FRAME) } else { (ON_FRAME, style::THEIRS) };
        let grey = |colour: Color| {
            let dull = |part: f32| if self.is_faded { 0.5 * part + 0.17 } else { part };
            Color::from_rgb(dull(colour.r), dull(colour.g), dull(colour.b))
        };
        paint(
            renderer,
            part(-22.0, 3.0, 44.0, 14.0),
            grey(sleeves),
            iced::border::top(9.0 * scale).bottom(2),
        );
        paint(
            renderer,
            part(-14.5, 2.0, 29.0, CLOTH),
            grey(trunk),
            iced::border::top(4.0 * scale).bottom(2),
        );
        paint(
            renderer,
            part(-5.0, 2.0, 10.0, 3.5),
            grey(sleeves),
            iced::border::bottom(4.0 * scale),
        );
        if self.is_booked {
            paint(renderer, part(-23.0, 21.0, 7.0, 11.0), BEACON, 1);
        }
        content(renderer);
    }
}

pub fn ball<'a, M: 'a>(scale: f32) -> Element<'a, M> {
    wrap(space().width(BALL * scale).height(BALL * scale), Ball)
}

struct Ball;

impl<M> Behaviour<'_, M> for Ball {
    fn draw(
        &self,
        renderer: &mut Renderer,
        _: &ColourRoles,
        place: PointerPlace,
        _: impl FnOnce(&mut Renderer),
    ) {
        let radius = place.bounds.width / 2.0;
        let middle = place.bounds.center() - Point::ORIGIN;
        let mut disc = |from_middle: Vector, radius: f32, colour| {
            paint(renderer, Rectangle::with_radius(radius) + middle + from_middle, colour, radius);
        };
        disc(Vector::ZERO, radius, Color::BLACK);
        disc(Vector::ZERO, radius - 1.0, ON_FRAME);
        disc(Vector::ZERO, radius * 0.3, Color::BLACK);
        for patch in 0..5_u8 {
            let (sin, cos) = (f32::from(patch) * std::f32::consts::TAU / 5.0).sin_cos();
            disc(Vector::new(sin, -cos) * (radius * 0.74), radius * 0.2, Color::BLACK);
        }
    }
}
