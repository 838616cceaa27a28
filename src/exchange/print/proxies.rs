//! Proxies at their real size, with marks to cut them by.

use image::RgbaImage;

use super::face::{self, Scale};
use super::marks::{Ink, PageArea, PageMark, PagePoint};
use super::pdf::{Document, Page, Paper};
use super::typeface::{Fonts, Typeface};
use super::{Carried, Printed, PrintedDeck, PrintedFile};
use crate::model::{CardSize, DeckLine, Face, Result, tr};

const SCAN_PIXELS_PER_MM: f32 = 300.0 / 25.4;
/// What most printers cannot reach, with room for the caption at the side.
const SIDE_MARGIN: f32 = 7.0;
const TOP_MARGIN: f32 = 7.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ProxyOptions {
    /// Between the cards, in millimetres.
    pub gap: u8,
    /// Black words in place of pictures and colours.
    pub saves_ink: bool,
}

impl ProxyOptions {
    pub const WIDEST_GAP: u8 = 10;
}

/// As many cards as fit, in the middle of the page.
struct Grid {
    size: CardSize,
    gap: f32,
    across: usize,
    down: usize,
    area: PageArea,
}

impl Grid {
    fn new(paper: Paper, size: CardSize, gap: f32) -> Self {
        let (page_width, page_height) = paper.size();
        let fitting = |room: f32, card: f32| ((room + gap) / (card + gap)).floor().max(1.0);
        let across = fitting(page_width - 2.0 * SIDE_MARGIN, size.width);
        let down = fitting(page_height - 2.0 * TOP_MARGIN, size.height);
        let width = across * (size.width + gap) - gap;
        let height = down * (size.height + gap) - gap;
        let area = PageArea {
            x: (page_width - width) / 2.0,
            y: (page_height - height) / 2.0,
            width,
            height,
        };
        Self { size, gap, across: across as usize, down: down as usize, area }
    }

    fn cell(&self, column: usize, row: usize) -> PageArea {
        let CardSize { width, height } = self.size;
        PageArea {
            x: self.area.x + column as f32 * (width + self.gap),
            y: self.area.y + row as f32 * (height + self.gap),
            width,
            height,
        }
    }

    /// In the margins, in line with each edge of each card.
    fn cut_marks(&self) -> Vec<PageMark> {
        let area = self.area;
        let mut marks = Vec::new();
        for cell in (0..self.across).map(|column| self.cell(column, 0)) {
            for x in [cell.x, cell.x + cell.width] {
                for y in [area.y - 3.0, area.bottom() + 0.5] {
                    marks.push(
                        PageArea { x: x - 0.1, y, width: 0.2, height: 2.5 }.filled(Ink::BLACK),
                    );
                }
            }
        }
        for cell in (0..self.down).map(|row| self.cell(0, row)) {
            for y in [cell.y, cell.bottom()] {
                for x in [area.x - 5.0, area.x + area.width + 1.0] {
                    marks.push(
                        PageArea { x, y: y - 0.1, width: 4.0, height: 0.2 }.filled(Ink::BLACK),
                    );
                }
            }
        }
        marks
    }

    /// On US Letter, what is left below the cards is beyond a printer's reach. So the caption runs up
    /// their left side, between the cut marks.
    fn captions(&self, text: &str, font: &Typeface) -> Vec<(PagePoint, PageMark)> {
        const SIZE: f32 = 2.2;
        let place = |(text, row)| {
            let cell = self.cell(0, row);
            ((cell.x - 1.2, cell.bottom() - 2.0), PageMark::black_text(0.0, 0.0, SIZE, text))
        };
        font.wrap(text, SIZE, self.size.height - 4.0)
            .into_iter()
            .zip((0..self.down).rev())
            .map(place)
            .collect()
    }
}

enum ProxySide {
    /// Its place among the document's.
    Scan(usize),
    Drawn(Vec<PageMark>),
}

/// A card's front, and its second face if it has a picture of one.
fn sides(
    line: &DeckLine,
    subject: PrintedDeck,
    options: ProxyOptions,
    font: &Typeface,
    scans: &mut Vec<RgbaImage>,
) -> Result<Vec<ProxySide>> {
    let size = subject.cards.game.card_size;
    let [width, height] =
        [size.width, size.height].map(|length| (length * SCAN_PIXELS_PER_MM) as u32);
    let mut scanned = |id| -> Result<_> {
        let Some(scan) = subject.upright(id, width, height)? else { return Ok(None) };
        scans.push(scan);
        Ok(Some(ProxySide::Scan(scans.len() - 1)))
    };
    let card = subject.portrait(line);
    let face_height = size.height_at(face::WIDTH);
    let front = if options.saves_ink {
        ProxySide::Drawn(face::draw_plain(&card, font, face_height))
    } else {
        let drawn = || ProxySide::Drawn(face::draw(&card, font, Scale::LIFE_SIZE, face_height));
        scanned(subject.scan(line, Face::Front))?.unwrap_or_else(drawn)
    };
    let second_face = subject.scan(line, Face::Back).filter(|&id| Some(id) != subject.cards.back);
    Ok([front].into_iter().chain(scanned(second_face)?).collect())
}

fn lay_out(
    subject: PrintedDeck,
    paper: Paper,
    options: ProxyOptions,
    most_pages: usize,
    font: &Typeface,
) -> Result<Document> {
    let size = subject.cards.game.card_size;
    let grid = Grid::new(paper, size, options.gap.min(ProxyOptions::WIDEST_GAP).into());
    let caption = tr!("export.actual-size", deck = &subject.deck.name, size = size.to_string());
    let blank = Page {
        marks: grid.cut_marks(),
        scans: Vec::new(),
        captions: grid.captions(&caption, font),
    };
    let on_a_page = grid.across * grid.down;
    let mut document = Document { paper, pages: Vec::new(), scans: Vec::new() };
    let mut placed = 0;
    for line in &subject.deck.lines {
        if placed / on_a_page >= most_pages {
            break;
        }
        let sides = sides(line, subject, options, font, &mut document.scans)?;
        for side in (0..line.quantity).flat_map(|_| &sides) {
            document.pages.resize_with(placed / on_a_page + 1, || blank.clone());
            let page = &mut document.pages[placed / on_a_page];
            let cell = grid.cell(placed % grid.across, placed % on_a_page / grid.across);
            match side {
                &ProxySide::Scan(at) => {
                    let (width, height) = document.scans[at].dimensions();
                    page.scans.push((cell.fitting(width as f32, height as f32), at));
                }
                ProxySide::Drawn(marks) => {
                    let scale = size.width / face::WIDTH;
                    page.marks
                        .extend(marks.iter().map(|mark| mark.placed((cell.x, cell.y), scale)));
                }
            }
            placed += 1;
        }
    }
    Ok(document)
}

pub fn proxies(subject: PrintedDeck, paper: Paper, options: ProxyOptions) -> Result<Printed> {
    let file = Fonts::of_system();
    let font = file.typeface()?;
    let pdf = lay_out(subject, paper, options, usize::MAX, &font)?.into_pdf(&font)?;
    Ok(Printed {
        files: vec![PrintedFile::chosen(pdf)],
        remarks: subject.remarks(Carried::CARDS, &font),
    })
}

pub fn first_page_of_proxies(
    subject: PrintedDeck,
    paper: Paper,
    options: ProxyOptions,
) -> Result<RgbaImage> {
    let file = Fonts::of_system();
    let font = file.typeface()?;
    Ok(lay_out(subject, paper, options, 1, &font)?.first_page(&font))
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
            let grid = Grid::new(paper, CardSize::default(), 0.0);
            let pieces = grid.captions(&"A long name ".repeat(40), &font);
            assert_eq!(pieces.len(), 3);
            for ((x, y), mark) in pieces {
                let PageMark::Text { size, text, .. } = mark else { panic!("{mark:?}") };
                assert!(x - size > QUARTER_INCH && x + size / 3.0 < grid.area.x);
                assert!(
                    y < paper.size().1 - QUARTER_INCH && y - font.width(&text, size) > QUARTER_INCH
                );
            }
        }
    }

    #[test]
    fn cells_have_the_games_size_and_the_gap_between_them() {
        let grid = Grid::new(Paper::A4, "59x86".parse().unwrap(), 3.0);
        let [first, second] = [grid.cell(0, 0), grid.cell(1, 1)];
        assert_eq!((grid.across, grid.down), (3, 3));
        assert_eq!((first.width, first.height), (59.0, 86.0));
        assert_eq!((second.x - first.x, second.y - first.y), (62.0, 89.0));
    }

    #[test]
    fn a_scan_of_another_shape_is_not_stretched() {
        let area = Grid::new(Paper::A4, CardSize::default(), 0.0).cell(0, 0).fitting(500.0, 500.0);
        assert!((area.width - 63.0).abs() < 0.001 && area.width == area.height);
    }
}
