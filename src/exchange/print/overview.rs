//! A whole deck as one picture, to share.

use image::{RgbaImage, imageops};
use tiny_skia::Transform;

use super::marks::{Ink, PageArea, PageMark};
use super::raster::{drawn_face, paint, png};
use super::typeface::{Fonts, Typeface};
use super::{Printed, PrintedDeck};
use crate::model::{DeckLine, Face, Result, Text, bail};

/// All sizes are in pixels.
const CARD: (u32, u32) = (252, 352);
const MARGIN: u32 = 40;
const GAP: u32 = 14;
const CAPTION: u32 = 38;
const HEADING: u32 = 62;
const TITLE: u32 = 100;
/// With more, the picture would be too tall for a viewer to open.
const MOST_LINES: usize = 400;

/// One line of text, cut short if it is wider than `room`.
fn text(font: &Typeface, text: &str, (x, y): (u32, u32), size: f32, room: u32) -> PageMark {
    let text = font.cut_short(&text.replace(char::is_control, " "), size, room as f32);
    PageMark::black_text(x as f32, y as f32, size, text)
}

/// A line's picture as it is held, so that a card that is wider than tall can be read.
fn face(subject: PrintedDeck, line: &DeckLine, font: &Typeface) -> Result<RgbaImage> {
    let Some(scan) = subject.decoded(subject.scan(line, Face::Front), CARD.1 * 2)? else {
        return Ok(drawn_face(&subject.portrait(line), font, CARD));
    };
    let (width, height) = if scan.width() > scan.height() { (CARD.1, CARD.0) } else { CARD };
    Ok(imageops::resize(&scan, width, height, imageops::FilterType::Triangle))
}

/// Fills each row as far as there is room.
fn in_rows(faces: Vec<(RgbaImage, String)>, room: u32) -> Vec<Vec<(RgbaImage, String)>> {
    let mut rows = Vec::<Vec<_>>::new();
    let mut used = 0;
    for face in faces {
        let width = face.0.width();
        match rows.last_mut().filter(|_| used + width <= room) {
            Some(row) => row.push(face),
            None => {
                rows.push(vec![face]);
                used = 0;
            }
        }
        used += width + GAP;
    }
    rows
}

/// Each section's cards in rows, with their counts and names beneath them.
pub fn overview(subject: PrintedDeck, verdict: &Text) -> Result<Printed> {
    let file = Fonts::of_system();
    let PrintedDeck { deck, cards, .. } = subject;
    if deck.lines.len() > MOST_LINES {
        bail!("export.too-many-to-picture", limit = MOST_LINES);
    }
    let font = file.typeface()?;
    // A little wider than tall suits a screen.
    let across = ((deck.lines.len() as f32 * 2.8).sqrt().ceil() as u32).clamp(4, 12);
    let room = across * (CARD.0 + GAP) - GAP;
    let mut marks = vec![
        text(&font, &deck.name, (MARGIN, MARGIN + 44), 52.0, room),
        text(&font, &subject.summary(verdict), (MARGIN, MARGIN + 88), 26.0, room),
    ];
    let mut placed = Vec::new();
    let mut top = MARGIN + TITLE;
    for id in deck.section_ids(&cards.game).into_iter().filter(|id| deck.size(id) > 0) {
        top += HEADING;
        marks.push(text(&font, &subject.heading(id), (MARGIN, top - 16), 28.0, room));
        let captioned = |line: &DeckLine| {
            Ok((
                face(subject, line, &font)?,
                // The mark keeps the count on the left of a name that is written from the right.
                format!("\u{200e}{}× {}", line.quantity, subject.portrait(line).title),
            ))
        };
        let mut faces = deck.section(id).map(captioned).collect::<Result<Vec<_>>>()?;
        faces.sort_by_key(|(face, _)| face.width());
        for row in in_rows(faces, room) {
            let bottom = top + row.iter().map(|(face, _)| face.height()).max().unwrap_or(0);
            let mut left = MARGIN;
            for (face, caption) in row {
                let (width, height) = face.dimensions();
                marks.push(text(&font, &caption, (left, bottom + 26), 20.0, width));
                placed.push((face, left, bottom - height));
                left += width + GAP;
            }
            top = bottom + CAPTION + GAP;
        }
    }
    let size = (room + 2 * MARGIN, top + MARGIN - GAP);
    marks.insert(
        0,
        PageArea { x: 0.0, y: 0.0, width: size.0 as f32, height: size.1 as f32 }.filled(Ink::WHITE),
    );
    let mut picture = paint(marks, &font, size, Transform::identity()).unwrap_or_default();
    for (face, x, y) in placed {
        imageops::overlay(&mut picture, &face, x.into(), y.into());
    }
    Ok((vec![(String::new(), png(&picture)?)], subject.remarks(false, &font)))
}
