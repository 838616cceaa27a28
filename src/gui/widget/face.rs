//! A card as a picture: the user's scan, or a face drawn from its fields.

use std::rc::Rc;

use iced::advanced::image::{FilterMethod, Image, Renderer as _};
use iced::advanced::text::{self};
use iced::advanced::widget::{Operation, Tree};
use iced::advanced::{Layout, Renderer as _, Widget, layout, mouse, renderer};
use iced::widget::container;
use iced::{Color, Element, Length, Point, Rectangle, Renderer, Size, Theme};

use unicode_width::UnicodeWidthStr;

pub use super::picture_spec::ASPECT;
use super::picture_spec::{Art, PictureSpec, Pose};
use super::pictures::{PictureCache, ScanState};
use super::software_renderer::{fill_clipped_text, place_picture};
use super::style::{self, ColourRoles, SMALL, Tone};

/// How far the ring around a picked card reaches beyond it.
pub const RING: f32 = 3.0;
const PILL: f32 = 19.0;

/// How something that can be pointed at stands just now.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Glow {
    #[default]
    None,
    /// A move can start here.
    Ready,
    /// The picked card or player can go here.
    Target,
    Picked,
}

impl Glow {
    /// The three differ in thickness as well as colour.
    pub fn edge(self, roles: &ColourRoles, otherwise: Color) -> iced::Border {
        match self {
            Self::None => style::outline(otherwise, 1.0),
            Self::Ready => style::outline(roles.tone(Tone::Good), 2.5),
            Self::Target => style::outline(roles.tone(Tone::Warn), 3.0),
            Self::Picked => style::outline(roles.tone(Tone::Accent), 4.0),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    Full,
    /// Other cards are being picked out.
    Dim,
    /// It is not owned.
    Grey,
}

#[derive(Clone)]
pub struct CardFace {
    pictures: Rc<PictureCache>,
    art: Art,
    title: String,
    size: Size,
    pose: Pose,
    glow: Glow,
    shade: Shade,
    badge: Option<(String, Tone)>,
    labels: Vec<String>,
    /// How much of its right side the next card covers.
    covered: f32,
}

impl CardFace {
    pub fn new(pictures: &Rc<PictureCache>, art: Art, title: String, width: f32) -> Self {
        Self {
            pictures: pictures.clone(),
            art,
            title,
            size: Size::new(width, (width * ASPECT).round()),
            pose: Pose::Upright,
            glow: Glow::None,
            shade: Shade::Full,
            badge: None,
            labels: Vec::new(),
            covered: 0.0,
        }
    }

    /// Known once it has been shown.
    pub fn is_wide(&self) -> bool {
        matches!(self.art, Art::Scan(id) if self.pictures.scan(id) == Some(ScanState::Wide))
    }

    /// At its own size, the way up that it is read or else turned from that.
    pub fn lying(self, is_turned: bool) -> Self {
        let Size { width, height } = self.size;
        let size = if self.is_wide() == is_turned { self.size } else { Size::new(height, width) };
        Self { size, pose: if is_turned { Pose::Turned } else { Pose::AsHeld }, ..self }
    }

    /// It takes so much less room across, as in a fan.
    pub fn covered(self, covered: f32) -> Self {
        Self { covered, ..self }
    }

    /// Short lines over its foot.
    pub fn labels(self, labels: Vec<String>) -> Self {
        Self { labels, ..self }
    }

    /// The way up that it is read, and as large as fits in `room`.
    pub fn held_within(self, room: Size) -> Self {
        let shape = if self.is_wide() { ASPECT.recip() } else { ASPECT };
        let width = room.width.min(room.height / shape).floor();
        Self { size: Size::new(width, (width * shape).round()), pose: Pose::AsHeld, ..self }
    }

    /// The way up that it is read, in a pocket of the size that it had, so that a grid stays even.
    pub fn in_a_pocket<'a, M: 'a>(self) -> Element<'a, M> {
        let pocket = self.size;
        container(self.held_within(pocket))
            .center_x(pocket.width)
            .align_bottom(pocket.height)
            .into()
    }

    /// In the same pose, as large as fits.
    pub fn within_height(self, height: f32, widest: f32) -> Self {
        let scale = (height / self.size.height).min(widest / self.size.width);
        Self {
            size: Size::new((self.size.width * scale).floor(), (self.size.height * scale).round()),
            ..self
        }
    }

    /// Only its top, as under another card.
    pub fn cut_to(self, height: f32) -> Self {
        Self { size: Size::new(self.size.width, height), pose: Pose::AsHeld, ..self }
    }

    pub fn glow(self, glow: Glow) -> Self {
        Self { glow, ..self }
    }

    pub fn shade(self, shade: Shade) -> Self {
        Self { shade, ..self }
    }

    pub fn badge(self, text: String, tone: Tone) -> Self {
        Self { badge: Some((text, tone)), ..self }
    }

    pub fn extent(&self) -> Size {
        self.size
    }

    pub fn paint(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        corner: Point,
        viewport: &Rectangle,
    ) {
        Self::paint_all(renderer, roles, [(self, corner)].into_iter(), viewport);
    }

    /// Later cards cover earlier ones.
    pub fn paint_all<'a>(
        renderer: &mut Renderer,
        roles: &ColourRoles,
        faces: impl Iterator<Item = (&'a Self, Point)>,
        viewport: &Rectangle,
    ) {
        let mut marked = Vec::new();
        let mut area = None::<Rectangle>;
        for (face, corner) in faces {
            let bounds = Rectangle::new(corner, face.size);
            let Some(in_sight) = bounds.expand(RING).intersection(viewport) else { continue };
            if !face.paint_picture(renderer, bounds, viewport) {
                let border = style::outline(Color::TRANSPARENT, 0.0);
                renderer.fill_quad(
                    renderer::Quad { bounds, border, ..Default::default() },
                    roles.sunken,
                );
                if bounds.width > 60.0 {
                    write(renderer, &face.title, bounds.shrink(6.0), roles.tone(Tone::Muted));
                }
            }
            if face.glow != Glow::None || face.badge.is_some() || !face.labels.is_empty() {
                marked.push((face, bounds));
                area = Some(area.map_or(in_sight, |area| area.union(&in_sight)));
            }
        }
        // Within one layer, pictures cover everything but text.
        if let Some(area) = area {
            renderer.with_layer(area, |renderer| {
                for (face, bounds) in marked {
                    face.paint_marks(renderer, roles, bounds);
                }
            });
        }
    }

    fn spec(&self) -> PictureSpec {
        let pixels = |length: f32| (length * self.pictures.density.get()).round().max(1.0) as u32;
        PictureSpec {
            art: self.art.clone(),
            pose: self.pose,
            size: (pixels(self.size.width), pixels(self.size.height)),
            is_grey: self.shade == Shade::Grey,
        }
    }

    /// Has its picture made, as [`Self::in_a_pocket`] will show it.
    pub fn prepare_for_a_pocket(self) {
        self.pictures.take_made();
        let pocket = self.size;
        let held = self.held_within(pocket);
        held.pictures.prepare(&held.spec());
    }

    /// Says whether there is one yet.
    fn paint_picture(
        &self,
        renderer: &mut Renderer,
        bounds: Rectangle,
        viewport: &Rectangle,
    ) -> bool {
        let density = self.pictures.density.get();
        let spec = self.spec();
        let size = spec.size;
        let Some(picture) = self.pictures.get(&spec) else { return false };
        let stretch = size.0 as f32 / picture.size.0 as f32 / density;
        let place = place_picture(bounds.position(), picture.size, stretch);
        let filter =
            if picture.size.0 == size.0 { FilterMethod::Nearest } else { FilterMethod::Linear };
        let opacity = if self.shade == Shade::Full { 1.0_f32 } else { 0.35 };
        renderer.draw_image(
            Image::new(picture.handle).filter_method(filter).opacity(opacity),
            place,
            *viewport,
        );
        true
    }

    fn paint_marks(&self, renderer: &mut Renderer, roles: &ColourRoles, bounds: Rectangle) {
        // They lie above every picture, so they keep off the card that covers this one.
        let bounds = Rectangle { width: (bounds.width - self.covered).max(1.0), ..bounds };
        if self.glow != Glow::None {
            let border =
                self.glow.edge(roles, Color::TRANSPARENT).rounded(bounds.width / 21.0 + RING);
            let ring = renderer::Quad {
                bounds: bounds.expand(border.width.min(RING)),
                border,
                ..Default::default()
            };
            renderer.fill_quad(ring, Color::TRANSPARENT);
            // A line between the ring and the card, for a card of the ring's own colour.
            let border = style::outline(roles.canvas, 1.5).rounded(bounds.width / 21.0);
            renderer.fill_quad(
                renderer::Quad { bounds, border, ..Default::default() },
                Color::TRANSPARENT,
            );
        }
        if let Some((text, tone)) = &self.badge {
            let size = Size::new(8.0 + 7.5 * text.chars().count() as f32, PILL);
            // Low in a strip and over its edge, to leave the card's name clear.
            let top =
                (bounds.width * 0.34 - size.height).min(bounds.height - size.height - 3.0).max(2.0);
            let overhang = if self.covered > 0.0 { -RING } else { RING };
            let pill = Rectangle::new(
                Point::new(bounds.x + bounds.width - size.width + overhang, bounds.y + top),
                size,
            );
            write_pill(renderer, roles, text, pill, *tone);
        }
        let fitting = (bounds.height / PILL) as usize;
        for (label, line) in self.labels.iter().take(fitting).zip(1_u8..) {
            let corner = Point::new(bounds.x, bounds.y + bounds.height - PILL * f32::from(line));
            let columns = (bounds.width / 6.8) as usize;
            let shown =
                if label.width() > columns { shortened(label, columns) } else { label.clone() };
            write_pill(
                renderer,
                roles,
                &shown,
                Rectangle::new(corner, Size::new(bounds.width, PILL)),
                Tone::Plain,
            );
        }
    }
}

fn shortened(label: &str, columns: usize) -> String {
    let fits = |&end: &usize| label[..end].width() < columns;
    let end = label.char_indices().map(|(at, _)| at).take_while(fits).last();
    format!("{}…", &label[..end.unwrap_or(0)])
}

fn write_pill(
    renderer: &mut Renderer,
    roles: &ColourRoles,
    words: &str,
    bounds: Rectangle,
    tone: Tone,
) {
    let border = style::outline(roles.surface, 1.0).rounded(PILL / 2.0);
    renderer.fill_quad(renderer::Quad { bounds, border, ..Default::default() }, roles.tone(tone));
    write(renderer, words, bounds, roles.surface);
}

/// In the middle of `bounds`.
fn write(renderer: &mut Renderer, words: &str, bounds: Rectangle, colour: Color) {
    let text = text::Text {
        content: words.to_owned(),
        bounds: bounds.size(),
        size: SMALL.into(),
        line_height: text::LineHeight::default(),
        font: style::bold(),
        align_x: text::Alignment::Center,
        align_y: iced::alignment::Vertical::Center,
        shaping: text::Shaping::Auto,
        wrapping: text::Wrapping::Word,
    };
    fill_clipped_text(renderer, text, bounds, colour);
}

impl<M> Widget<M, Theme, Renderer> for CardFace {
    fn size(&self) -> Size<Length> {
        Size::new((self.size.width - self.covered).into(), self.size.height.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, _: &layout::Limits) -> layout::Node {
        layout::Node::new(self.size - Size::new(self.covered, 0.0))
    }

    fn operate(
        &mut self,
        _: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.text(None, layout.bounds(), &self.title);
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        self.paint(renderer, ColourRoles::of(theme), layout.position(), viewport);
    }
}

impl<'a, M: 'a> From<CardFace> for Element<'a, M> {
    fn from(face: CardFace) -> Self {
        Element::new(face)
    }
}
