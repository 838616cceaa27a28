//! The layout of a drawn card, in millimetres from its top left corner.

use super::typeface::Typeface;
use crate::model::{Portrait, tr};

pub(super) const WIDTH: f32 = 63.0;
pub(super) const HEIGHT: f32 = 88.0;
const MARGIN: f32 = 4.5;
/// From one line of text to the next, in type sizes.
const LEADING: f32 = 1.3;

/// What a page or a sheet is made of. Shades run from 0, black, to 255, white.
#[derive(Debug, Clone)]
pub(super) enum Mark {
    Box {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        shade: u8,
    },
    /// `y` is the baseline.
    Text {
        x: f32,
        y: f32,
        size: f32,
        text: String,
    },
}

pub(super) fn draw(card: &Portrait, font: &Typeface) -> Vec<Mark> {
    let inset = |by: f32, shade| Mark::Box {
        x: by,
        y: by,
        width: WIDTH - 2.0 * by,
        height: HEIGHT - 2.0 * by,
        shade,
    };
    let rule = |y| Mark::Box { x: MARGIN, y, width: WIDTH - 2.0 * MARGIN, height: 0.2, shade: 120 };
    let mut marks = vec![inset(2.0, 0), inset(2.4, 255)];
    // Sets text in the largest size, up to `largest`, at which it fits in `room`; gives the height used.
    let block = |marks: &mut Vec<Mark>, text: &str, top: f32, largest: f32, room: f32| {
        let sizes = (0..12).map(|step| largest * 0.92_f32.powi(step));
        let set = sizes.map(|size| (size, font.wrap(text, size, WIDTH - 2.0 * MARGIN))).enumerate();
        let fitting = set.into_iter().find(|(step, (size, lines))| {
            lines.len() as f32 * size * LEADING <= room || *step == 11
        });
        let (size, mut lines) = fitting.map(|(_, set)| set).unwrap_or_default();
        lines.truncate((room / (size * LEADING)) as usize);
        let height = lines.len() as f32 * size * LEADING;
        marks.extend(lines.into_iter().zip(0_u8..).map(|(text, at)| Mark::Text {
            x: MARGIN,
            y: top + size * (1.0 + LEADING * f32::from(at)),
            size,
            text,
        }));
        height
    };
    let mut y = MARGIN + block(&mut marks, &card.title, MARGIN, 4.4, 12.0) + 1.0;
    marks.push(rule(y));
    y += block(&mut marks, &card.trait_line(), y + 1.0, 2.8, 12.0) + 2.5;
    let across = card.numbers_across();
    let gap = 0.8;
    let step = (WIDTH - 2.0 * MARGIN + gap) / across as f32;
    let width = step - gap;
    for row in card.numbers.chunks(across).take(3) {
        for ((name, value), at) in row.iter().zip(0_u8..) {
            let x = MARGIN + step * f32::from(at);
            let centred = |text: &str, y, largest: f32| {
                let size =
                    largest.min((width - gap) * largest / font.width(text, largest).max(0.1));
                Mark::Text {
                    x: x + (width - font.width(text, size)) / 2.0,
                    y,
                    size,
                    text: text.to_owned(),
                }
            };
            marks.extend([
                Mark::Box { x, y, width, height: 9.5, shade: 235 },
                centred(name, y + 2.9, 2.1),
                centred(value, y + 8.0, 4.6),
            ]);
        }
        y += 10.3;
    }
    block(&mut marks, &card.text, y + 1.0, 3.2, HEIGHT - 11.0 - y);
    marks.push(rule(HEIGHT - 9.0));
    let footer =
        if card.unofficial { tr!("card.unofficial").to_uppercase() } else { card.footer.clone() };
    block(&mut marks, &footer, HEIGHT - 8.3, 2.3, 3.2);
    marks
}
