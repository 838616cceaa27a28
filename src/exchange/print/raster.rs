//! Card faces and text as pixels.

use image::{RgbaImage, imageops};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

use ttf_parser::GlyphId;

use super::PrintedDeck;
use super::face::{self, Scale, WIDTH};
use super::marks::{Ink, PageArea, PageMark};
use super::typeface::{Fonts, TextRun, Typeface};
use crate::model::{ImageId, Portrait, Result, Text};

struct GlyphOutline(PathBuilder);

impl ttf_parser::OutlineBuilder for GlyphOutline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// In the units of its font.
struct Glyph {
    id: GlyphId,
    offset: (f32, f32),
    advance: f32,
}

fn glyphs_of(run: &TextRun, font: &Typeface) -> Vec<Glyph> {
    // Shaping is slow, and only marks and the scripts from Hebrew to Khmer need it.
    if run.is_right_to_left
        || run.text.contains(|c| matches!(c, '\u{300}'..='\u{36f}' | '\u{590}'..='\u{1dff}'))
    {
        let shaped = font.shape(run);
        let glyphs =
            shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(glyph, place)| Glyph {
                id: GlyphId(glyph.glyph_id as u16),
                offset: (place.x_offset as f32, place.y_offset as f32),
                advance: place.x_advance as f32,
            });
        return glyphs.collect();
    }
    font.with_face(run.font, |face| {
        let ids = run.text.chars().map(|c| face.glyph_index(c).unwrap_or_default());
        ids.map(|id| Glyph {
            id,
            offset: (0.0, 0.0),
            advance: face.glyph_hor_advance(id).unwrap_or(0).into(),
        })
        .collect()
    })
}

/// Paints marks, each unit of which is `scale` pixels.
pub(super) fn paint(
    marks: Vec<PageMark>,
    font: &Typeface,
    (width, height): (u32, u32),
    scale: Transform,
) -> Option<RgbaImage> {
    let mut pixels = Pixmap::new(width, height)?;
    let paint = |Ink([red, green, blue])| Paint {
        shader: tiny_skia::Shader::SolidColor(tiny_skia::Color::from_rgba8(red, green, blue, 255)),
        ..Paint::default()
    };
    for mark in marks {
        match mark {
            PageMark::Shape { corners, ink } => {
                let mut path = PathBuilder::new();
                for (x, y) in corners {
                    if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
                }
                if let Some(path) = path.finish() {
                    pixels.fill_path(&path, &paint(ink), FillRule::Winding, scale, None);
                }
            }
            PageMark::Text { mut x, y, size, text, ink } => {
                for run in font.runs(&text) {
                    let glyphs = glyphs_of(&run, font);
                    font.with_face(run.font, |face| {
                        let unit = size / f32::from(face.units_per_em());
                        for Glyph { id, offset: (right, up), advance } in glyphs {
                            let mut outline = GlyphOutline(PathBuilder::new());
                            face.outline_glyph(id, &mut outline);
                            if let Some(path) = outline.0.finish() {
                                let place = scale
                                    .pre_translate(x, y)
                                    .pre_scale(unit, -unit)
                                    .pre_translate(right, up);
                                pixels.fill_path(
                                    &path,
                                    &paint(ink),
                                    FillRule::Winding,
                                    place,
                                    None,
                                );
                            }
                            x += advance * unit;
                        }
                    });
                }
            }
        }
    }

    RgbaImage::from_raw(width, height, pixels.take())
}

pub fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(|cause| Text::from(cause.to_string()))?;
    Ok(bytes.into_inner())
}

pub(super) fn drawn_face(card: &Portrait, font: &Typeface, size: (u32, u32)) -> RgbaImage {
    let scale = size.0 as f32 / WIDTH;
    let sizes = if size.0 < 200 { Scale::THUMBNAIL } else { Scale::LIFE_SIZE };
    paint(
        face::draw(card, font, sizes, size.1 as f32 / scale),
        font,
        size,
        Transform::from_scale(scale, scale),
    )
    .unwrap_or_default()
}

impl Fonts {
    /// The face of a card that has no scan, so many pixels wide and tall.
    pub fn draw_face(&self, card: &Portrait, size: (u32, u32)) -> Result<RgbaImage> {
        Ok(drawn_face(card, &self.typeface()?, size))
    }
}

impl PrintedDeck<'_> {
    /// A scan as large as fits, in the middle of a clear picture of this size.
    pub(super) fn fitted(
        &self,
        id: Option<ImageId>,
        (width, height): (u32, u32),
    ) -> Result<Option<RgbaImage>> {
        let Some(scan) = self.upright(id, width, height)? else { return Ok(None) };
        let mut cell = RgbaImage::new(width, height);
        lay_within(
            &mut cell,
            &scan,
            PageArea { x: 0.0, y: 0.0, width: width as f32, height: height as f32 },
        );
        Ok(Some(cell))
    }
}

/// Lays a picture in the middle of an area of the canvas, as large as it fits without being stretched.
pub(super) fn lay_within(canvas: &mut RgbaImage, picture: &RgbaImage, area: PageArea) {
    let PageArea { x, y, width, height } =
        area.fitting(picture.width() as f32, picture.height() as f32);
    let [width, height] = [width, height].map(|length| length.round().max(1.0) as u32);
    let resized = imageops::resize(picture, width, height, imageops::FilterType::Triangle);
    imageops::overlay(canvas, &resized, x.round() as i64, y.round() as i64);
}
