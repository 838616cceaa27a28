//! A deck sheet, and proxies at their real size.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use krilla::geom::{PathBuilder, Point, Size, Transform};
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};

use super::face::{self, HEIGHT, Scale, WIDTH};
use super::marks::{Ink, PageArea, PageMark};
use super::typeface::{FontId, Fonts, Typeface};
use super::{Printed, PrintedDeck};
use crate::model::{Face, Result, Text, error, tr};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Width and height in millimetres.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        }
    }

    /// The top left corner of nine cards in the middle of the page.
    fn first_card(self) -> (f32, f32) {
        let (width, height) = self.size();
        ((width - 3.0 * WIDTH) / 2.0, (height - 3.0 * HEIGHT) / 2.0)
    }
}

const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// A scan is kept to 300 dots an inch.
const SCAN_PIXELS: (u32, u32) = (744, 1039);

#[derive(Default)]
struct Page {
    /// Marks, with the corner from which they are measured.
    marks: Vec<((f32, f32), Vec<PageMark>)>,
    scans: Vec<((f32, f32), krilla::image::Image)>,
    /// Text that runs up the page, with the point at which each piece starts.
    captions: Vec<((f32, f32), PageMark)>,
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

fn finish(pages: Vec<Page>, paper: Paper, typeface: &Typeface) -> Result<Vec<(String, Vec<u8>)>> {
    let (width, height) = paper.size();
    let mut document = krilla::Document::new();
    let mut fonts = PdfFonts { typeface, embedded: HashMap::new() };

    let from = |(x, y): (f32, f32)| {
        Transform::from_row(
            POINTS_PER_MM,
            0.0,
            0.0,
            POINTS_PER_MM,
            x * POINTS_PER_MM,
            y * POINTS_PER_MM,
        )
    };
    for Page { marks, scans, captions } in pages {
        let mut page = document.start_page_with(
            PageSettings::from_wh(width * POINTS_PER_MM, height * POINTS_PER_MM)
                .unwrap_or_default(),
        );
        let mut surface = page.surface();
        for (corner, marks) in marks {
            surface.push_transform(&from(corner));
            for mark in &marks {
                paint(&mut surface, mark, &mut fonts)?;
            }
            surface.pop();
        }
        for (start, caption) in captions {
            surface.push_transform(&from(start));
            surface.push_transform(&Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, 0.0));
            paint(&mut surface, &caption, &mut fonts)?;
            surface.pop();
            surface.pop();
        }
        for (corner, scan) in scans {
            let Some(size) = Size::from_wh(WIDTH, HEIGHT) else { continue };
            surface.push_transform(&from(corner));
            surface.draw_image(scan, size);
            surface.pop();
        }
    }
    let bytes = document
        .finish()
        .map_err(|cause| error!("export.pdf-failed", cause = format!("{cause:?}")))?;
    Ok(vec![(String::new(), bytes)])
}

/// On US Letter, what is left below the cards is beyond a printer's reach. So the caption runs up
/// their left side, between the cut marks.
fn captions(text: &str, font: &Typeface, paper: Paper) -> Vec<((f32, f32), PageMark)> {
    const SIZE: f32 = 2.2;
    let (left, top) = paper.first_card();
    let place = |(text, row): (String, f32)| {
        ((left - 1.2, top + row * HEIGHT - 2.0), PageMark::black_text(0.0, 0.0, SIZE, text))
    };
    font.wrap(text, SIZE, HEIGHT - 4.0).into_iter().zip([3.0, 2.0, 1.0]).map(place).collect()
}

/// Nine cards a page, edge to edge, with cut marks in the margins.
pub fn proxies(subject: PrintedDeck, paper: Paper) -> Result<Printed> {
    let file = Fonts::of_system();
    let font = file.typeface()?;
    let mut pages = Vec::<Page>::new();
    let mut cell = 0_u8;
    let (left, top) = paper.first_card();
    let cut_marks = (0..4_u8).map(f32::from).flat_map(|at| {
        let x = left + at * WIDTH - 0.1;
        let y = top + at * HEIGHT - 0.1;
        let upright = [top - 3.0, top + 3.0 * HEIGHT + 0.5]
            .map(|y| PageArea { x, y, width: 0.2, height: 2.5 }.filled(Ink::BLACK));
        upright.into_iter().chain(
            [left - 5.0, left + 3.0 * WIDTH + 1.0]
                .map(|x| PageArea { x, y, width: 4.0, height: 0.2 }.filled(Ink::BLACK)),
        )
    });
    let cut_marks: Vec<_> = cut_marks.collect();
    let captions = captions(&tr!("export.actual-size", deck = &subject.deck.name), &font, paper);
    for line in &subject.deck.lines {
        let scan = subject
            .upright(subject.scan(line, Face::Front), SCAN_PIXELS.0, SCAN_PIXELS.1)?
            .map(|scan| (scan.dimensions(), scan.into_raw()));
        let scan = scan.map(|((width, height), pixels)| {
            krilla::image::Image::from_rgba8(pixels, width, height)
        });
        let drawn = face::draw(&subject.portrait(line), &font, Scale::LIFE_SIZE);
        for _ in 0..line.quantity {
            if cell == 0 {
                pages.push(Page {
                    marks: vec![((0.0, 0.0), cut_marks.clone())],
                    scans: Vec::new(),
                    captions: captions.clone(),
                });
            }
            let corner = (left + f32::from(cell % 3) * WIDTH, top + f32::from(cell / 3) * HEIGHT);
            match (pages.last_mut(), &scan) {
                (Some(page), Some(scan)) => page.scans.push((corner, scan.clone())),
                (Some(page), None) => page.marks.push((corner, drawn.clone())),
                (None, _) => {}
            }
            cell = (cell + 1) % 9;
        }
    }
    Ok((finish(pages, paper, &font)?, subject.remarks(false, &font)))
}

/// The list in two columns under its title, with `verdict` and the notes.
pub fn deck_sheet(subject: PrintedDeck, paper: Paper, verdict: &Text) -> Result<Printed> {
    const MARGIN: f32 = 16.0;
    const COLUMN: f32 = 86.0;
    let (width, height) = paper.size();
    let file = Fonts::of_system();
    let PrintedDeck { deck, cards, .. } = subject;
    let font = file.typeface()?;
    let mut pages = vec![Vec::new()];
    let mut top = MARGIN;
    for (text, size) in [(deck.name.clone(), 7.0), (subject.summary(verdict), 3.6)] {
        for text in font.wrap(&text, size, width - 2.0 * MARGIN) {
            top += size * 1.4;
            pages[0].push(PageMark::black_text(MARGIN, top, size, text));
        }
    }
    pages[0].push(
        PageArea { x: MARGIN, y: top + 3.0, width: width - 2.0 * MARGIN, height: 0.3 }
            .filled(Ink::BLACK),
    );

    let mut rows = Vec::new();
    for id in deck.section_ids(&cards.game).into_iter().filter(|id| deck.size(id) > 0) {
        rows.push((4.4, String::new(), subject.heading(id)));
        for line in deck.section(id) {
            let card = subject.portrait(line);
            let set = if line.card.names_a_printing() {
                format!(" ({})", card.footer)
            } else {
                String::new()
            };
            rows.push((3.4, line.quantity.to_string(), format!("{}{set}", card.title)));
        }
    }
    if !deck.notes.is_empty() {
        rows.extend([
            (4.4, String::new(), tr!("deck.notes")),
            (3.4, String::new(), deck.notes.clone()),
        ]);
    }
    let mut column = 0_usize;
    let mut y = top + 5.0;
    for (size, count, text) in rows {
        let indent = if count.is_empty() { 0.0 } else { 8.0 };
        y += (size - 3.4) * 3.0;
        for (at, text) in font.wrap(&text, size, COLUMN - indent).into_iter().enumerate() {
            if y > height - MARGIN - 6.0 {
                column += 1;
                y = if column == 1 { top + 8.0 } else { MARGIN };
                pages.resize(column / 2 + 1, Vec::new());
            }
            let x = MARGIN + (column % 2) as f32 * (COLUMN + 6.0);
            y += size * 1.55;
            pages[column / 2].extend((at == 0).then(|| {
                PageMark::black_text(x + 5.5 - font.width(&count, size), y, size, count.clone())
            }));
            pages[column / 2].push(PageMark::black_text(x + indent, y, size, text));
        }
    }
    let pages = pages
        .into_iter()
        .map(|marks| Page { marks: vec![((0.0, 0.0), marks)], ..Page::default() })
        .collect();
    Ok((finish(pages, paper, &font)?, subject.remarks(true, &font)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caption_of_proxies_is_within_a_printers_reach_and_off_the_cards() {
        const QUARTER_INCH: f32 = 6.35;
        let file = Fonts::of_system();
        let font = file.typeface().unwrap();
        for paper in [Paper::A4, Paper::Letter] {
            let pieces = captions(&"A long name ".repeat(40), &font, paper);
            assert_eq!(pieces.len(), 3);
            for ((x, y), mark) in pieces {
                let PageMark::Text { size, text, .. } = mark else { panic!("{mark:?}") };
                assert!(x - size > QUARTER_INCH && x + size / 3.0 < paper.first_card().0);
                assert!(
                    y < paper.size().1 - QUARTER_INCH && y - font.width(&text, size) > QUARTER_INCH
                );
            }
        }
    }
}
