//! A saved object for Tabletop Simulator, with the sheets of card faces that it refers to.

use image::{RgbaImage, imageops};
use serde_json::{Value, json};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

use super::face::{self, HEIGHT, Mark, WIDTH};
use super::typeface::{FontFile, Typeface};
use super::{Printed, Subject};
use crate::model::{DeckLine, Portrait, Result, Text};

/// Ten by seven cells of this size stay within the 4096 pixels that the simulator recommends.
const CELL: (u32, u32) = (408, 570);
const ACROSS: usize = 10;
const PER_SHEET: usize = 70;

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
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

fn rasterise(card: &Portrait, font: &Typeface) -> Option<RgbaImage> {
    let mut pixels = Pixmap::new(CELL.0, CELL.1)?;
    pixels.fill(tiny_skia::Color::WHITE);
    let scale = Transform::from_scale(CELL.0 as f32 / WIDTH, CELL.1 as f32 / HEIGHT);
    let ink = |shade| Paint {
        shader: tiny_skia::Shader::SolidColor(tiny_skia::Color::from_rgba8(
            shade, shade, shade, 255,
        )),
        ..Paint::default()
    };
    for mark in face::draw(card, font) {
        match mark {
            Mark::Box { x, y, width, height, shade } => pixels.fill_path(
                &PathBuilder::from_rect(Rect::from_xywh(x, y, width, height)?),
                &ink(shade),
                FillRule::Winding,
                scale,
                None,
            ),
            Mark::Text { mut x, y, size, text } => {
                let unit = size / f32::from(font.face.units_per_em());
                for c in text.chars() {
                    let mut outline = Outline(PathBuilder::new());
                    font.face
                        .outline_glyph(font.face.glyph_index(c).unwrap_or_default(), &mut outline);
                    if let Some(path) = outline.0.finish() {
                        pixels.fill_path(
                            &path,
                            &ink(0),
                            FillRule::Winding,
                            scale.pre_translate(x, y).pre_scale(unit, -unit),
                            None,
                        );
                    }
                    x += font.advance(c, size);
                }
            }
        }
    }
    RgbaImage::from_raw(CELL.0, CELL.1, pixels.take())
}

fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(|cause| Text::from(cause.to_string()))?;
    Ok(bytes.into_inner())
}

/// One pile for each section. `address` gives the place where a file with some ending will be.
pub fn tabletop(subject: Subject, address: &dyn Fn(&str) -> String) -> Result<Printed> {
    let (file, Subject { deck, cards, .. }) = (FontFile::find()?, subject);
    let (font, back) = (file.typeface()?, "-back.png");
    let mut files = vec![(
        back.to_owned(),
        png(&rasterise(&Portrait::unknown(cards.game.name.get()), &font).unwrap_or_default())?,
    )];
    let mut sheets = serde_json::Map::new();
    for (lines, key) in deck.lines.chunks(PER_SHEET).zip(1..) {
        // The simulator wants at least two cells each way.
        let (across, down) = (lines.len().clamp(2, ACROSS), lines.len().div_ceil(ACROSS).max(2));
        let mut sheet = RgbaImage::from_pixel(
            across as u32 * CELL.0,
            down as u32 * CELL.1,
            image::Rgba([255; 4]),
        );
        for (cell, line) in lines.iter().enumerate() {
            let scan = subject.scan(line, CELL.0, CELL.1)?.map(|scan| {
                imageops::resize(&scan, CELL.0, CELL.1, imageops::FilterType::Triangle)
            });
            let picture =
                scan.or_else(|| rasterise(&subject.portrait(line), &font)).unwrap_or_default();
            imageops::replace(
                &mut sheet,
                &picture,
                (cell % across) as i64 * i64::from(CELL.0),
                (cell / across) as i64 * i64::from(CELL.1),
            );
        }
        let ending = format!("-sheet-{key}.png");
        sheets.insert(key.to_string(), json!({ "FaceURL": address(&ending), "BackURL": address(back), "NumWidth": across, "NumHeight": down, "BackIsHidden": true, "UniqueBack": false }));
        files.push((ending, png(&sheet)?));
    }

    let place = |pile: usize| json!({ "posX": 3 * pile, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1 });
    let pile = |(pile, section): (usize, &str)| {
        let copies = |(at, line): (usize, &DeckLine)| {
            let (card, id) = (subject.portrait(line), (at / PER_SHEET + 1) * 100 + at % PER_SHEET);
            vec![
                json!({ "Name": "Card", "CardID": id, "Nickname": card.title, "Description": card.text, "Transform": place(pile) });
                line.quantity as usize
            ]
        };
        let mut held: Vec<_> = deck
            .lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.section == section)
            .flat_map(copies)
            .collect();
        let mut object = match held.len() {
            0 => return None,
            1 => held.pop().map(|mut card| {
                card["Name"] = "CardCustom".into();
                card
            })?,
            _ => json!({
                "Name": "DeckCustom", "Nickname": format!("{} ({})", deck.name, cards.game.section_name(section)), "Description": deck.notes, "Transform": place(pile),
                "DeckIDs": held.iter().map(|card| card["CardID"].clone()).collect::<Value>(), "ContainedObjects": held,
            }),
        };
        object["CustomDeck"] = sheets.clone().into();
        Some(object)
    };
    let piles: Value =
        deck.section_ids(&cards.game).into_iter().enumerate().filter_map(pile).collect();
    files.push((
        String::new(),
        format!("{:#}\n", json!({ "SaveName": deck.name, "ObjectStates": piles })).into(),
    ));
    Ok((files, subject.left_out(true).into_iter().chain(font.warning()).collect()))
}
