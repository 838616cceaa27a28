//! A whole deck as one picture, to share. All sizes are in pixels.

use image::RgbaImage;
use tiny_skia::Transform;

use super::marks::{Ink, PageArea, PageMark};
use super::raster::{drawn_face, lay_within, paint, png};
use super::typeface::{Fonts, Typeface};
use super::{Carried, Curve, Printed, PrintedDeck, PrintedFile, PrintedLineup};
use crate::model::{DeckLine, Face, Result, bail};

const CARD_WIDTH: f32 = 252.0;
const MARGIN: f32 = 40.0;
const GAP: f32 = 14.0;
const BETWEEN_GROUPS: f32 = 44.0;
const CAPTION: f32 = 38.0;
const GROUP_HEADING: f32 = 44.0;
const BANNER: f32 = 190.0;
/// With more, the picture would be too tall for a viewer to open.
const MOST_LINES: usize = 400;

const DARK: Ink = Ink([33, 37, 45]);
const PALE: Ink = Ink([198, 204, 214]);
const BAR: Ink = Ink([127, 180, 245]);
const PAPER: Ink = Ink([247, 245, 240]);
const GRASS: Ink = Ink([62, 128, 82]);

struct Overview<'a, 'f> {
    subject: PrintedDeck<'a>,
    font: &'a Typeface<'f>,
    /// Between the margins.
    room: f32,
    /// The bottom of what has been laid out.
    top: f32,
    marks: Vec<PageMark>,
    faces: Vec<(RgbaImage, PageArea)>,
}

/// A card's picture as it is held, so that one that is wider than tall can be read.
struct CardPicture {
    picture: RgbaImage,
    width: f32,
    height: f32,
    caption: String,
}

impl Overview<'_, '_> {
    /// One line, cut short if it is wider than `room`.
    fn write(&mut self, text: &str, (x, y): (f32, f32), size: f32, room: f32, ink: Ink) {
        let text = self.font.cut_short(&text.replace(char::is_control, " "), size, room);
        self.marks.push(PageMark::Text { x, y, size, text, ink });
    }

    fn write_centred(&mut self, text: &str, (x, y): (f32, f32), size: f32, room: f32, ink: Ink) {
        let width = self.font.width(text, size).min(room);
        self.write(text, (x - width / 2.0, y), size, room, ink);
    }

    fn banner(&mut self) {
        let band = PageArea { x: 0.0, y: 0.0, width: self.room + 2.0 * MARGIN, height: BANNER };
        self.marks.push(band.filled(DARK));
        let room = self.room - self.subject.curve.map_or(0.0, |curve| self.curve(curve) + MARGIN);
        self.write(&self.subject.deck.name, (MARGIN, 96.0), 58.0, room, Ink::WHITE);
        self.write(&self.subject.summary(), (MARGIN, 146.0), 26.0, room, PALE);
        self.top = BANNER;
    }

    /// At the right of the banner. Gives its width.
    fn curve(&mut self, curve: &Curve) -> f32 {
        const TALLEST: f32 = 78.0;
        const FOOT: f32 = BANNER - 58.0;
        let step = (self.room * 0.4 / curve.bars.len() as f32).min(46.0);
        let width = step * curve.bars.len() as f32;
        let left = MARGIN + self.room - width;
        for (at, (label, copies)) in curve.bars.iter().enumerate() {
            let height = (TALLEST * curve.share(*copies)).max(2.0);
            let bar = PageArea {
                x: left + step * (at as f32 + 0.1),
                y: FOOT - height,
                width: step * 0.8,
                height,
            };
            self.marks.push(bar.filled(BAR));
            self.write_centred(
                &copies.to_string(),
                (bar.centre().0, bar.y - 6.0),
                18.0,
                step,
                Ink::WHITE,
            );
            self.write_centred(label, (bar.centre().0, FOOT + 21.0), 18.0, step, PALE);
        }
        self.write_centred(
            &curve.name,
            (left + width / 2.0, FOOT + 45.0),
            18.0,
            width.max(160.0),
            PALE,
        );
        width
    }

    fn heading(&mut self, text: &str) {
        self.top += 62.0;
        self.write(text, (MARGIN, self.top - 10.0), 34.0, self.room, DARK);
        let rule = PageArea { x: MARGIN, y: self.top + 4.0, width: self.room, height: 2.0 };
        self.marks.push(rule.filled(DARK));
        self.top += 18.0;
    }

    fn card(&self, line: &DeckLine) -> Result<CardPicture> {
        let long_side = self.subject.cards.game.card_size.height_at(CARD_WIDTH).round();
        let portrait = self.subject.portrait(line);
        let scan =
            self.subject.decoded(self.subject.scan(line, Face::Front), long_side as u32 * 2)?;
        let picture = scan.unwrap_or_else(|| {
            drawn_face(&portrait, self.font, (CARD_WIDTH as u32, long_side as u32))
        });
        let (width, height) = if picture.width() > picture.height() {
            (long_side, CARD_WIDTH)
        } else {
            (CARD_WIDTH, long_side)
        };
        // The mark keeps the count on the left of a name that is written from the right.
        let caption = format!("\u{200e}{}× {}", line.quantity, portrait.title);
        Ok(CardPicture { picture, width, height, caption })
    }

    /// A group follows the last on its row if all of it fits there.
    fn groups(&mut self, groups: Vec<(Option<String>, Vec<CardPicture>)>) {
        let mut left = 0.0;
        let mut bottom = self.top;
        let mut row_top = self.top;
        for (heading, cards) in groups {
            let width = cards.iter().map(|card| card.width + GAP).sum::<f32>() - GAP;
            if left > 0.0 && left + width > self.room {
                left = 0.0;
                row_top = bottom;
            }
            let mut top = row_top;
            if let Some(heading) = heading {
                self.write(&heading, (MARGIN + left, top + 30.0), 25.0, width.min(self.room), DARK);
                top += GROUP_HEADING;
            }
            for CardPicture { picture, width, height, caption } in cards {
                if left + width > self.room {
                    left = 0.0;
                    top = bottom;
                }
                let area = PageArea { x: MARGIN + left, y: top, width, height };
                self.write(&caption, (area.x, area.bottom() + 26.0), 20.0, width, DARK);
                self.faces.push((picture, area));
                bottom = bottom.max(area.bottom() + CAPTION + GAP);
                left += width + GAP;
            }
            // Nothing follows a group that took several rows.
            left += if width > self.room { self.room } else { BETWEEN_GROUPS - GAP };
        }
        self.top = bottom;
    }

    fn lineup(&mut self, lineup: &PrintedLineup) {
        const NAME: f32 = 32.0;
        self.heading(&lineup.heading);
        let pitch =
            PageArea { x: MARGIN, y: self.top, width: self.room.min(1400.0), height: 560.0 };
        self.marks.push(pitch.rounded(12.0, GRASS));
        let field = pitch.inset(10.0);
        for place in &lineup.places {
            let [left, top, width, height] = place.area;
            let area = PageArea {
                x: field.x + left * field.width,
                y: field.y + top * field.height,
                width: width * field.width,
                height: height * field.height,
            }
            .inset(4.0);
            self.marks.push(area.rounded(8.0, GRASS.towards(Ink::WHITE, 0.14)));
            let (x, y) = area.centre();
            self.write_centred(
                &place.name,
                (x, area.y + 24.0),
                17.0,
                area.width,
                GRASS.towards(Ink::WHITE, 0.8),
            );
            let step = NAME.min((area.height - 40.0) / place.cards.len().max(1) as f32);
            let first = y + 22.0 - step * (place.cards.len() as f32 - 1.0) / 2.0;
            for (at, name) in place.cards.iter().enumerate() {
                self.write_centred(
                    name,
                    (x, first + step * at as f32),
                    step * 0.72,
                    area.width - 8.0,
                    Ink::WHITE,
                );
            }
        }
        self.top = pitch.bottom() + GAP;
    }
}

fn draw(subject: PrintedDeck, font: &Typeface) -> Result<RgbaImage> {
    let lines = subject.deck.lines.len();
    if lines > MOST_LINES {
        bail!("export.too-many-to-picture", limit = MOST_LINES);
    }
    // A little wider than tall suits a screen.
    let across = (lines as f32 * 2.8).sqrt().ceil().clamp(4.0, 12.0);
    let room = across * (CARD_WIDTH + GAP) - GAP + 2.0 * BETWEEN_GROUPS;
    let mut overview =
        Overview { subject, font, room, top: 0.0, marks: Vec::new(), faces: Vec::new() };
    overview.banner();
    for section in subject.sections() {
        overview.heading(&section.heading);
        let mut groups = Vec::new();
        for (heading, stack) in section.groups {
            let cards = stack.lines.iter().map(|line| overview.card(line));
            groups.push((heading, cards.collect::<Result<_>>()?));
        }
        overview.groups(groups);
    }
    if let Some(lineup) = subject.lineup {
        overview.lineup(lineup);
    }
    let whole = PageArea {
        x: 0.0,
        y: 0.0,
        width: room + 2.0 * MARGIN,
        height: (overview.top + MARGIN - GAP).round(),
    };
    overview.marks.insert(0, whole.filled(PAPER));
    let size = (whole.width as u32, whole.height as u32);
    let mut picture = paint(overview.marks, font, size, Transform::identity()).unwrap_or_default();
    for (face, area) in overview.faces {
        lay_within(&mut picture, &face, area);
    }
    Ok(picture)
}

pub fn overview_picture(subject: PrintedDeck) -> Result<RgbaImage> {
    draw(subject, &Fonts::of_system().typeface()?)
}

/// Each section's cards in their groups, under a banner with the curve.
pub fn overview(subject: PrintedDeck) -> Result<Printed> {
    let file = Fonts::of_system();
    let font = file.typeface()?;
    let files = vec![PrintedFile::chosen(png(&draw(subject, &font)?)?)];
    let carried = Carried { groups: true, lineup: true, ..Carried::CARDS };
    Ok(Printed { files, remarks: subject.remarks(carried, &font) })
}
