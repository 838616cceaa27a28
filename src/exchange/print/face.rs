//! The face of a card that has no scan, in millimetres from its top left corner. The window, proxies
//! and tabletop sheets all show this one.

use super::marks::{Ink, PageArea, PageMark};
use super::ornament;
use super::typeface::Typeface;
use crate::model::{Pip, Portrait};

/// A face is drawn this wide, and scaled to its card.
pub(super) const WIDTH: f32 = 63.0;
const BORDER: f32 = 2.2;
const MARGIN: f32 = 1.8;
/// From one line of text to the next, in type sizes.
const LEADING: f32 = 1.22;

const PAPER: Ink = Ink([252, 250, 245]);
const PRINT: Ink = Ink([30, 28, 25]);
const SMALL_PRINT: Ink = Ink([96, 90, 80]);
/// All are dark enough to carry white.
const FRAMES: [[u8; 3]; 8] = [
    [0x9a, 0x55, 0x33],
    [0x35, 0x78, 0x3f],
    [0x2c, 0x62, 0xa5],
    [0x8c, 0x6d, 0x14],
    [0x70, 0x48, 0x9c],
    [0x1f, 0x75, 0x7c],
    [0x96, 0x42, 0x72],
    [0x56, 0x5f, 0x6c],
];

/// The colour of a [`Portrait::family`].
pub fn frame_ink(family: usize) -> Ink {
    Ink(FRAMES[family % FRAMES.len()])
}

/// The largest type of each part.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scale {
    title: f32,
    traits: f32,
    label: f32,
    value: f32,
    text: f32,
    footer: f32,
}

impl Scale {
    pub const LIFE_SIZE: Self =
        Self { title: 4.8, traits: 3.0, label: 2.3, value: 5.0, text: 3.5, footer: 2.4 };
    /// For a face of fewer than some 200 pixels across, on which less is said in larger type.
    pub const THUMBNAIL: Self =
        Self { title: 6.2, traits: 4.5, label: 4.0, value: 7.0, text: 4.5, footer: 3.7 };
}

struct ProxyFace<'a, 'f> {
    marks: Vec<PageMark>,
    font: &'a Typeface<'f>,
    scale: Scale,
    frame: Ink,
}

impl ProxyFace<'_, '_> {
    /// Text in the largest size at which it fits, down to a limit past which it is cut short.
    fn fitted(&self, text: &str, area: PageArea, largest: f32) -> (f32, Vec<String>) {
        let steps = if self.scale == Scale::THUMBNAIL { 3 } else { 10 };
        let most_lines = |size: f32| (area.height / (size * LEADING)) as usize;
        let mut size = largest;
        let mut lines = self.font.wrap(text, largest, area.width);
        for _ in 0..steps {
            if lines.len() > most_lines(size) {
                size *= 0.93;
                lines = self.font.wrap(text, size, area.width);
            }
        }
        if lines.len() > most_lines(size) {
            lines.truncate(most_lines(size));
            if let Some(last) = lines.last_mut() {
                *last = self.font.cut_short(&format!("{}…", last.trim_end()), size, area.width);
            }
        }
        (size, lines)
    }

    /// Gives the height that it used.
    fn write(&mut self, text: &str, area: PageArea, largest: f32, ink: Ink) -> f32 {
        let (size, lines) = self.fitted(text, area, largest);
        let height = lines.len() as f32 * size * LEADING;
        for (text, at) in lines.into_iter().zip(0_u8..) {
            let y = area.y + size * (0.98 + LEADING * f32::from(at));
            self.marks.push(PageMark::Text { x: area.x, y, size, text, ink });
        }
        height
    }

    /// One line in the middle of `area`, as much smaller as it has to be.
    fn centre(&mut self, text: &str, area: PageArea, largest: f32, ink: Ink) {
        let size = largest.min(area.width * largest / self.font.width(text, largest).max(0.1));
        let (x, y) = area.centre();
        let x = x - self.font.width(text, size) / 2.0;
        self.marks.push(PageMark::Text { x, y: y + size * 0.36, size, text: text.to_owned(), ink });
    }

    /// Gives its bottom edge.
    fn title(&mut self, title: &str) -> f32 {
        let height = self.scale.title * 1.75 + 2.4;
        let banner =
            PageArea { x: BORDER + 1.0, y: 0.8, width: WIDTH - 2.0 * BORDER - 2.0, height };
        let (size, lines) = self.fitted(title, banner, self.scale.title);
        let y = banner.y + (height - lines.len() as f32 * size * LEADING) / 2.0;
        self.write(title, PageArea { y, ..banner }, self.scale.title, Ink::WHITE);
        banner.bottom() + 0.4
    }

    fn pips(&mut self, cost: &[Pip], art: PageArea) {
        let height = self.scale.value * 1.35;
        let mut x = art.x + 1.0;
        for pip in cost {
            // A suit goes by its first letters; a cost such as `3Q` is written out.
            let is_word = pip.text.chars().all(char::is_alphabetic);
            let kept = if !is_word {
                10
            } else if pip.text.is_ascii() {
                2
            } else {
                1
            };
            let text: String = pip.text.chars().take(kept).collect();
            let size = self.scale.value * if is_word { 0.66 } else { 0.9 };
            let width = (self.font.width(&text, size) + 2.6).max(height);
            if x + width > art.x + art.width {
                break;
            }
            let area = PageArea { x, y: art.y + 1.0, width, height };
            let ink = pip.family.map_or(PRINT, frame_ink);
            self.marks.extend([
                area.rounded(height / 2.0, Ink::WHITE),
                area.inset(0.45).rounded(height / 2.0 - 0.45, ink),
            ]);
            self.centre(&text, area, size, Ink::WHITE);
            x += width + 0.5;
        }
    }

    fn foot(&mut self, card: &Portrait, area: PageArea) {
        let words = match &card.caveat {
            Some(caveat) if self.scale == Scale::THUMBNAIL => caveat.clone(),
            _ => footer(card),
        };
        self.write(&words, area, self.scale.footer, Ink::WHITE);
    }

    fn value_height(&self) -> f32 {
        self.scale.label + self.scale.value + 2.2
    }

    fn values(&mut self, values: &[(String, String)], across: usize, line: PageArea) {
        const GAP: f32 = 0.7;
        let Scale { label, value: large, .. } = self.scale;
        let step = (line.width + GAP) / across as f32;
        for ((name, value), at) in values.iter().zip(0_u8..) {
            let plate = PageArea { x: line.x + step * f32::from(at), width: step - GAP, ..line };
            let inner = plate.inset(0.4);
            // Three letters read as an abbreviation, and a shrunken word not at all.
            let is_long = self.font.width(name, label * 0.8) > inner.width;
            let name: String = name
                .chars()
                .take(if !is_long {
                    usize::MAX
                } else if name.is_ascii() {
                    3
                } else {
                    2
                })
                .collect();
            self.marks.push(plate.rounded(1.0, self.frame.towards(Ink::WHITE, 0.85)));
            self.centre(&name, PageArea { height: label + 0.8, ..inner }, label, SMALL_PRINT);
            self.centre(
                value,
                PageArea { y: inner.bottom() - large - 0.4, height: large, ..inner },
                large,
                PRINT,
            );
        }
    }
}

/// Black words in a thin outline, which takes little ink.
pub(super) fn draw_plain(card: &Portrait, font: &Typeface, height: f32) -> Vec<PageMark> {
    let scale = Scale::LIFE_SIZE;
    let outline = PageArea { x: 0.0, y: 0.0, width: WIDTH, height }.inset(1.5);
    let marks =
        vec![outline.rounded(2.5, SMALL_PRINT), outline.inset(0.2).rounded(2.3, Ink::WHITE)];
    let mut face = ProxyFace { marks, font, scale, frame: Ink::BLACK };
    let mut words = outline.inset(2.5);
    let foot =
        PageArea { y: words.bottom() - 2.0 * scale.footer, height: 2.5 * scale.footer, ..words };
    for (text, size) in [
        (card.title.clone(), scale.title),
        (card.trait_line(), scale.traits),
        (card.value_line(), scale.text),
    ] {
        words.y += face.write(
            &text,
            PageArea { height: size * LEADING * 3.02, ..words },
            size,
            Ink::BLACK,
        ) + 1.2;
    }
    face.write(&card.text, PageArea { height: foot.y - words.y, ..words }, scale.text, Ink::BLACK);
    face.write(&footer(card), foot, scale.footer, SMALL_PRINT);
    face.marks
}

fn footer(card: &Portrait) -> String {
    match &card.caveat {
        Some(caveat) if !card.footer.contains(caveat) => format!("{caveat} · {}", card.footer),
        _ => card.footer.clone(),
    }
}

/// A card that has one use along its top and another down its left, with its number where they meet.
fn draw_edged(card: &Portrait, font: &Typeface, scale: Scale, height: f32) -> Vec<PageMark> {
    const EDGE: f32 = 14.0;
    let frame = frame_ink(card.family);
    let whole = PageArea { x: 0.0, y: 0.0, width: WIDTH, height };
    let left = PageArea { width: EDGE, ..whole };
    let marks = vec![
        whole.rounded(3.0, frame),
        PageArea { width: EDGE + 6.0, ..whole }.rounded(3.0, PRINT.towards(Ink::WHITE, 0.15)),
        PageArea { x: EDGE, width: 7.0, ..whole }.filled(frame),
    ];
    let mut face = ProxyFace { marks, font, scale, frame };

    let corner = PageArea { height: EDGE, ..left };
    face.marks.push(corner.inset(1.0).rounded(2.2, PAPER));
    face.centre(&card.edges.corner, corner.inset(1.5), 11.0, PRINT);
    let top = PageArea { x: EDGE, width: WIDTH - EDGE, ..corner };
    let size = 8.0_f32.min(30.0 / font.width(&card.edges.top, 1.0));
    // From the left, which stays in sight when the cards of a hand overlap.
    face.write(&card.edges.top, PageArea { width: 36.0, ..top.inset(1.8) }, size, Ink::WHITE);

    let letters: Vec<_> = card.edges.left.to_uppercase().chars().map(String::from).collect();
    let step = ((height - EDGE - 3.0) / letters.len().max(1) as f32).min(9.0);
    for (letter, at) in letters.iter().zip(0_u8..) {
        let cell = PageArea { y: EDGE + 1.0 + step * f32::from(at), height: step, ..left };
        face.centre(letter, cell.inset(0.2), step.min(8.0), Ink::WHITE);
    }

    let foot = PageArea {
        x: EDGE + 1.0,
        y: height - scale.footer * LEADING - 1.6,
        width: top.width - 3.0,
        height: scale.footer * LEADING + 0.2,
    };
    let paper = PageArea { y: EDGE, width: top.width - BORDER, height: foot.y - 0.6 - EDGE, ..top };
    face.marks.push(paper.filled(PAPER));
    let art = PageArea { height: if card.text.is_empty() { 44.0 } else { 26.0 }, ..paper };
    face.marks.extend(ornament::pattern(&card.title, art, frame));
    face.marks
        .extend(card.disc.into_iter().flat_map(|colour| ornament::disc(colour, art.centre(), 9.0)));
    let mut words = PageArea {
        y: art.bottom() + 1.0,
        height: scale.title * LEADING * 2.02,
        ..paper.inset(MARGIN)
    };
    words.y += face.write(&card.title, words, scale.title, PRINT) + 0.8;
    face.write(
        &card.text,
        PageArea { height: paper.bottom() - 0.8 - words.y, ..words },
        scale.text,
        SMALL_PRINT,
    );
    face.foot(card, foot);
    face.marks
}

pub(super) fn draw(card: &Portrait, font: &Typeface, scale: Scale, height: f32) -> Vec<PageMark> {
    if !card.edges.top.is_empty() {
        return draw_edged(card, font, scale, height);
    }
    let frame = frame_ink(card.family);
    let is_small = scale == Scale::THUMBNAIL;
    let whole = PageArea { x: 0.0, y: 0.0, width: WIDTH, height };
    let mut face = ProxyFace { marks: vec![whole.rounded(3.0, frame)], font, scale, frame };
    let top = face.title(&card.title);
    let foot = PageArea {
        y: height - scale.footer * LEADING - 1.6,
        height: scale.footer * LEADING + 0.2,
        ..whole.inset(BORDER + 1.0)
    };
    let paper = PageArea { y: top, height: foot.y - 0.6 - top, ..whole.inset(BORDER) };
    face.marks.push(paper.filled(PAPER));

    // The art has whatever room the words leave.
    let across = card.numbers_across().min(card.numbers.len().max(3));
    let values: Vec<_> = card.numbers.chunks(across).take(2).collect();
    let text = if is_small && values.len() > 1 { "" } else { &card.text };
    let traits = if is_small { card.brief_trait_line() } else { card.trait_line() };
    let mut words = paper.inset(MARGIN);
    let trait_room = scale.traits * LEADING * if is_small { 1.02 } else { 2.02 };
    let height_of =
        |text: &str, size: f32| font.wrap(text, size, words.width).len() as f32 * size * LEADING;
    let needed = height_of(&traits, scale.traits).min(trait_room)
        + values.len() as f32 * (face.value_height() + 0.7)
        + height_of(text, scale.text)
        + 2.0 * MARGIN
        + 1.5;
    let art = PageArea { height: (paper.height - needed).clamp(19.0, 44.0), ..paper };
    face.marks.extend(ornament::pattern(&card.title, art, frame));
    face.marks.extend(ornament::emblem(
        card.emblem,
        art.centre(),
        (art.height * 0.36).min(10.0),
        frame,
    ));
    face.pips(&card.cost, art);
    let corner = (art.x + art.width - 7.0, art.y + 7.0);
    face.marks.extend(card.disc.into_iter().flat_map(|colour| ornament::disc(colour, corner, 5.5)));

    words.y = art.bottom() + 1.0;
    let ink = frame.towards(Ink::BLACK, 0.3);
    words.y +=
        face.write(&traits, PageArea { height: trait_room, ..words }, scale.traits, ink) + 0.9;
    // The values are at the bottom of every card, where a table lays the present ones over them.
    let step = face.value_height() + 0.7;
    let mut y = paper.bottom() - 0.8 - values.len() as f32 * step;
    face.write(text, PageArea { height: y - words.y, ..words }, scale.text, PRINT);
    for line in values {
        face.values(line, across, PageArea { y, height: face.value_height(), ..words });
        y += step;
    }
    face.foot(card, foot);
    face.marks
}
