//! Pages measured in millimetres, as a PDF or as a picture of the first.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use krilla::geom::{PathBuilder, Point, Size, Transform};
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};

use image::RgbaImage;

use super::marks::{Ink, PageArea, PageMark, PagePoint};
use super::raster;
use super::typeface::{FontId, Typeface};
use crate::model::{Result, error};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Width and height in millimetres.
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        }
    }
}

const POINTS_PER_MM: f32 = 72.0 / 25.4;
#[derive(Default, Clone)]
pub(super) struct Page {
    pub marks: Vec<PageMark>,
    /// Where each goes, and its place among the document's.
    pub scans: Vec<(PageArea, usize)>,
    /// Text that runs up the page, with the point at which each piece starts.
    pub captions: Vec<(PagePoint, PageMark)>,
}

pub(super) struct Document {
    pub paper: Paper,
    pub pages: Vec<Page>,
    pub scans: Vec<RgbaImage>,
}

/// The fonts of a document, each of which is embedded once.
struct PdfFonts<'a, 'f> {
    typeface: &'a Typeface<'f>,
    embedded: HashMap<FontId, Font>,
}

impl PdfFonts<'_, '_> {
    fn get(&mut self, id: FontId) -> Result<Font> {
        Ok(match self.embedded.entry(id) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry.insert(self.typeface.for_pdf(id)?).clone(),
        })
    }
}

fn paint(surface: &mut Surface, mark: &PageMark, fonts: &mut PdfFonts) -> Result<()> {
    let fill = |Ink([red, green, blue])| {
        Some(Fill {
            paint: krilla::color::rgb::Color::new(red, green, blue).into(),
            ..Fill::default()
        })
    };
    match *mark {
        PageMark::Shape { ref corners, ink } => {
            let mut path = PathBuilder::new();
            for (at, &(x, y)) in corners.iter().enumerate() {
                if at == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
            path.close();
            surface.set_fill(fill(ink));
            if let Some(path) = path.finish() {
                surface.draw_path(&path);
            }
        }
        PageMark::Text { ref text, .. } if text.trim().is_empty() => {}
        PageMark::Text { mut x, y, size, ref text, ink } => {
            surface.set_fill(fill(ink));
            let mut runs = fonts.typeface.runs(text).into_iter().peekable();
            while let Some(run) = runs.next() {
                let direction = if run.is_right_to_left {
                    TextDirection::RightToLeft
                } else {
                    TextDirection::LeftToRight
                };
                surface.draw_text(
                    Point::from_xy(x, y),
                    fonts.get(run.font)?,
                    size,
                    run.text,
                    false,
                    direction,
                );
                if runs.peek().is_some() {
                    x += fonts.typeface.run_width(&run, size);
                }
            }
        }
    }
    Ok(())
}

impl Document {
    pub fn into_pdf(self, typeface: &Typeface) -> Result<Vec<u8>> {
        let (width, height) = self.paper.size();
        let mut document = krilla::Document::new();
        let mut fonts = PdfFonts { typeface, embedded: HashMap::new() };
        let embed = |scan: RgbaImage| {
            let (width, height) = scan.dimensions();
            krilla::image::Image::from_rgba8(scan.into_raw(), width, height)
        };
        let embedded: Vec<_> = self.scans.into_iter().map(embed).collect();
        for Page { marks, scans, captions } in self.pages {
            let mut page = document.start_page_with(
                PageSettings::from_wh(width * POINTS_PER_MM, height * POINTS_PER_MM)
                    .unwrap_or_default(),
            );
            let mut surface = page.surface();
            surface.push_transform(&Transform::from_scale(POINTS_PER_MM, POINTS_PER_MM));
            for mark in &marks {
                paint(&mut surface, mark, &mut fonts)?;
            }
            for ((x, y), caption) in captions {
                surface.push_transform(&Transform::from_row(0.0, -1.0, 1.0, 0.0, x, y));
                paint(&mut surface, &caption, &mut fonts)?;
                surface.pop();
            }
            for (area, scan) in scans {
                let Some(size) = Size::from_wh(area.width, area.height) else { continue };
                surface.push_transform(&Transform::from_translate(area.x, area.y));
                surface.draw_image(embedded[scan].clone(), size);
                surface.pop();
            }
            surface.pop();
        }
        document.finish().map_err(|cause| error!("export.pdf-failed", cause = format!("{cause:?}")))
    }

    /// Without its captions, which would be too small to read.
    pub fn first_page(self, typeface: &Typeface) -> RgbaImage {
        const PIXELS_PER_MM: f32 = 4.0;
        let (width, height) = self.paper.size();
        let page = self.pages.into_iter().next().unwrap_or_default();
        let mut marks = vec![PageArea { x: 0.0, y: 0.0, width, height }.filled(Ink::WHITE)];
        marks.extend(page.marks);
        let size = ((width * PIXELS_PER_MM) as u32, (height * PIXELS_PER_MM) as u32);
        let scale = tiny_skia::Transform::from_scale(PIXELS_PER_MM, PIXELS_PER_MM);
        let mut picture = raster::paint(marks, typeface, size, scale).unwrap_or_default();
        for (area, scan) in page.scans {
            let [x, y, width, height] =
                [area.x, area.y, area.width, area.height].map(|length| length * PIXELS_PER_MM);
            raster::lay_within(&mut picture, &self.scans[scan], PageArea { x, y, width, height });
        }
        picture
    }
}
