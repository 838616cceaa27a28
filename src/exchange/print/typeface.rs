//! The system's fonts, with one that ships for a computer that has none. Each character is drawn in
//! the first font that has it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use fontdb::{Database, Family, ID, Source};
use ttf_parser::Face;
use unicode_bidi::ParagraphBidiInfo;

use crate::model::{Error, Result, Text, error, msg};

/// Families that have Japanese, the preferred first.
pub const JAPANESE_FAMILIES: [&str; 10] = [
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Source Han Sans JP",
    "Hiragino Sans",
    "Hiragino Kaku Gothic ProN",
    "Yu Gothic",
    "Meiryo",
    "BIZ UDPGothic",
    "IPAexGothic",
    "IPAPGothic",
];
/// It has Latin, Greek, Cyrillic, Hebrew and Arabic.
pub const BUNDLED_FAMILY: &str = "DejaVu Sans";
const OTHER_FAMILIES: [&str; 5] =
    ["Noto Sans", "Liberation Sans", "Arial", "Helvetica", BUNDLED_FAMILY];

/// A variable font may be at its thinnest unless it is asked for a weight.
const WEIGHT: &[u8; 4] = b"wght";
const REGULAR: f32 = 400.0;

/// A font's position in [`Fonts`]. The first is the usual one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct FontId(usize);

struct FontFile {
    bytes: Vec<u8>,
    index: u32,
}

pub struct Fonts {
    database: Database,
    /// The preferred first. A file is read once it is needed.
    files: Vec<(ID, OnceLock<Option<FontFile>>)>,
    /// For each character that the usual font lacks, the first that has it.
    fallbacks: Mutex<HashMap<char, Option<FontId>>>,
}

/// The fonts, ready to measure and draw with.
pub(super) struct Typeface<'a> {
    fonts: &'a Fonts,
    usual: Face<'a>,
    others: RefCell<HashMap<FontId, Face<'a>>>,
    lacking: RefCell<BTreeSet<char>>,
}

/// Text in one font and one direction.
pub(super) struct TextRun<'t> {
    pub text: &'t str,
    pub font: FontId,
    pub is_right_to_left: bool,
}

fn no_font() -> Error {
    error!("export.no-font")
}

fn can_draw(face: &Face, c: char) -> bool {
    let tables = face.tables();
    let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
    has_outlines && face.glyph_index(c).is_some()
}

impl Fonts {
    pub fn of_system() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        Self::among(database)
    }

    pub fn among(mut database: Database) -> Self {
        database.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
        let regular = |name| {
            database.query(&fontdb::Query { families: &[Family::Name(name)], ..Default::default() })
        };
        let preferred = JAPANESE_FAMILIES.into_iter().chain(OTHER_FAMILIES).filter_map(regular);
        let mut others: Vec<_> = database.faces().collect();
        others.sort_by_key(|face| {
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(REGULAR as u16))
        });
        let files = preferred
            .chain(others.iter().map(|face| face.id))
            .map(|id| (id, OnceLock::new()))
            .collect();
        Self { database, files, fallbacks: Mutex::default() }
    }

    fn file(&self, font: FontId) -> Option<&FontFile> {
        let (id, file) = self.files.get(font.0)?;
        file.get_or_init(|| {
            self.database
                .with_face_data(*id, |bytes, index| FontFile { bytes: bytes.into(), index })
        })
        .as_ref()
    }

    fn face(&self, font: FontId) -> Option<Face<'_>> {
        let file = self.file(font)?;
        let mut face = Face::parse(&file.bytes, file.index).ok()?;
        face.set_variation(ttf_parser::Tag::from_bytes(WEIGHT), REGULAR);
        Some(face)
    }

    fn fallback(&self, c: char) -> Option<FontId> {
        let has_it =
            |bytes: &[u8], index| Face::parse(bytes, index).is_ok_and(|face| can_draw(&face, c));
        let find = || {
            self.files
                .iter()
                .position(|(id, _)| self.database.with_face_data(*id, has_it) == Some(true))
        };
        *self.fallbacks.lock().ok()?.entry(c).or_insert_with(|| find().map(FontId))
    }

    pub(super) fn typeface(&self) -> Result<Typeface<'_>> {
        let usual = self.face(FontId::default()).ok_or_else(no_font)?;
        Ok(Typeface { fonts: self, usual, others: RefCell::default(), lacking: RefCell::default() })
    }
}

impl<'a> Typeface<'a> {
    fn font_for(&self, c: char) -> FontId {
        if c.is_control() || self.usual.glyph_index(c).is_some() {
            return FontId::default();
        }
        self.fonts.fallback(c).unwrap_or_else(|| {
            self.lacking.borrow_mut().insert(c);
            FontId::default()
        })
    }

    pub fn with_face<T>(&self, font: FontId, read: impl FnOnce(&Face<'a>) -> T) -> T {
        if font == FontId::default() {
            return read(&self.usual);
        }
        let mut others = self.others.borrow_mut();
        read(
            others
                .entry(font)
                .or_insert_with(|| self.fonts.face(font).unwrap_or_else(|| self.usual.clone())),
        )
    }

    pub fn for_pdf(&self, font: FontId) -> Result<krilla::text::Font> {
        let file = self.fonts.file(font).ok_or_else(no_font)?;
        let weight = [(krilla::text::Tag::new(WEIGHT), REGULAR)];
        krilla::text::Font::new_variable(file.bytes.clone().into(), file.index, &weight)
            .ok_or_else(no_font)
    }

    /// The runs of a line, from left to right.
    pub fn runs<'t>(&self, line: &'t str) -> Vec<TextRun<'t>> {
        let mut runs = Vec::new();
        if line.is_empty() {
            return runs;
        }
        let (levels, ranges) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        for range in ranges {
            let is_right_to_left = levels[range.start].is_rtl();
            let first = runs.len();
            let mut rest = &line[range];
            while let Some(c) = rest.chars().next() {
                let font = self.font_for(c);
                let (text, after) =
                    rest.split_at(rest.find(|c| self.font_for(c) != font).unwrap_or(rest.len()));
                runs.push(TextRun { text, font, is_right_to_left });
                rest = after;
            }
            if is_right_to_left {
                runs[first..].reverse();
            }
        }
        runs
    }

    /// A run's glyphs from left to right, with its letters joined and its marks placed.
    pub fn shape(&self, run: &TextRun) -> rustybuzz::GlyphBuffer {
        let mut text = rustybuzz::UnicodeBuffer::new();
        text.push_str(run.text);
        text.set_direction(if run.is_right_to_left {
            rustybuzz::Direction::RightToLeft
        } else {
            rustybuzz::Direction::LeftToRight
        });
        self.with_face(run.font, |face| {
            rustybuzz::shape(&rustybuzz::Face::from_face(face.clone()), &[], text)
        })
    }

    /// How far a run moves the pen.
    pub fn run_width(&self, run: &TextRun, size: f32) -> f32 {
        let units: i32 =
            self.shape(run).glyph_positions().iter().map(|glyph| glyph.x_advance).sum();
        units as f32 * size / self.with_face(run.font, |face| f32::from(face.units_per_em()))
    }

    pub fn advance(&self, c: char, size: f32) -> f32 {
        self.with_face(self.font_for(c), |face| {
            let units = face.glyph_hor_advance(face.glyph_index(c).unwrap_or_default());
            f32::from(units.unwrap_or(0)) * size / f32::from(face.units_per_em())
        })
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        text.chars().map(|c| self.advance(c, size)).sum()
    }

    /// With an ellipsis in place of what is wider than `room`.
    pub fn cut_short(&self, text: &str, size: f32, room: f32) -> String {
        if self.width(text, size) <= room {
            return text.to_owned();
        }
        let mut used = self.advance('…', size);
        let fits = |c: &char| {
            used += self.advance(*c, size);
            used <= room
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    /// Breaks at spaces, and anywhere in text that has none.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            let mut used = 0.0;
            for c in paragraph.chars().map(|c| if c.is_control() { ' ' } else { c }) {
                if used + self.advance(c, size) > width && !line.is_empty() && !" 、。".contains(c)
                {
                    let carried = line
                        .rfind(' ')
                        .filter(|_| c.is_ascii())
                        .map_or_else(String::new, |at| line.split_off(at + 1));
                    used = self.width(&carried, size);
                    lines.push(std::mem::replace(&mut line, carried));
                }
                used += self.advance(c, size);
                line.push(c);
            }
            lines.push(line);
        }
        lines
    }

    pub fn warning(&self) -> Option<Text> {
        let lacking = self.lacking.borrow();
        let characters: String = lacking.iter().take(20).collect();
        (!lacking.is_empty()).then(|| msg!("export.lacks-glyphs", characters = characters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_system_font_latin_and_hebrew_are_drawn_and_the_rest_is_named() {
        let fonts = Fonts::among(Database::new());
        let font = fonts.typeface().unwrap();
        let runs = font.runs("ŁŞŐ זאב");
        assert_eq!(
            Vec::from_iter(runs.iter().map(|run| (run.text, run.is_right_to_left))),
            [("ŁŞŐ ", false), ("זאב", true)]
        );
        assert_eq!(font.warning(), None);
        font.runs("狼");
        assert!(font.warning().unwrap().to_string().contains('狼'));
    }

    #[test]
    fn a_character_that_the_usual_font_lacks_comes_from_another() {
        let fonts = Fonts::of_system();
        let font = fonts.typeface().unwrap();
        for run in font.runs("Łódź Ş Ő זאב") {
            assert!(
                font.shape(&run).glyph_infos().iter().all(|glyph| glyph.glyph_id != 0),
                "{}",
                run.text
            );
        }
    }
}
