//! A saved object for Tabletop Simulator, with the sheets of card faces that it refers to.

use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use super::raster::{drawn_face, png};
use super::typeface::{Fonts, Typeface};
use super::{Carried, Printed, PrintedDeck, PrintedFile};
use crate::model::{DeckLine, Face, Pile, Portrait, Result, digest};

/// Ten by seven cells within this size stay within the 4096 pixels that the simulator recommends.
const LARGEST_CELL: (f32, f32) = (408.0, 570.0);
const ACROSS: usize = 10;
const PER_SHEET: usize = 70;

/// The simulator takes a card's shape from its cell.
fn cell(subject: PrintedDeck) -> (u32, u32) {
    let size = subject.cards.game.card_size;
    let scale = (LARGEST_CELL.0 / size.width).min(LARGEST_CELL.1 / size.height);
    ((size.width * scale).round() as u32, (size.height * scale).round() as u32)
}

/// The columns and rows of a sheet of so many cards. The simulator wants at least two of each.
fn grid(cards: usize) -> (usize, usize) {
    (cards.clamp(2, ACROSS), cards.div_ceil(ACROSS).max(2))
}

fn sheet(
    lines: &[DeckLine],
    (width, height): (u32, u32),
    picture: impl Fn(&DeckLine) -> Result<RgbaImage>,
) -> Result<RgbaImage> {
    let (across, down) = grid(lines.len());
    let mut sheet =
        RgbaImage::from_pixel(across as u32 * width, down as u32 * height, image::Rgba([255; 4]));
    for (at, line) in lines.iter().enumerate() {
        let x = (at % across) as u32 * width;
        let y = (at / across) as u32 * height;
        imageops::overlay(&mut sheet, &picture(line)?, x.into(), y.into());
    }
    Ok(sheet)
}

fn fronts(lines: &[DeckLine], subject: PrintedDeck, font: &Typeface) -> Result<RgbaImage> {
    let cell = cell(subject);
    sheet(lines, cell, |line| {
        let scan = subject.fitted(subject.scan(line, Face::Front), cell)?;
        Ok(scan.unwrap_or_else(|| drawn_face(&subject.portrait(line), font, cell)))
    })
}

pub fn first_tabletop_sheet(subject: PrintedDeck) -> Result<RgbaImage> {
    let lines = subject.deck.lines.chunks(PER_SHEET).next().unwrap_or_default();
    fronts(lines, subject, &Fonts::of_system().typeface()?)
}

/// One pile for each that the game makes. `address` gives the place where a file with some suffix will be.
pub fn tabletop(subject: PrintedDeck, address: &dyn Fn(&str) -> String) -> Result<Printed> {
    let file = Fonts::of_system();
    let PrintedDeck { deck, cards, .. } = subject;
    let font = file.typeface()?;
    let cell = cell(subject);
    let mut files = Vec::new();
    // The simulator keeps a picture by its address for good, so a changed one needs another name.
    let mut add_picture = |kind: &str, picture: &RgbaImage| -> Result<String> {
        let bytes = png(picture)?;
        let suffix = format!("-{kind}-{}.png", &digest(&bytes)[..8]);
        let address = address(&suffix);
        files.push(PrintedFile { suffix: Some(suffix), bytes });
        Ok(address)
    };
    let back = subject.fitted(cards.back, cell)?;
    let back =
        back.unwrap_or_else(|| drawn_face(&Portrait::unknown(cards.game.name.get()), &font, cell));
    let shared_back = add_picture("back", &back)?;
    let mut sheets = serde_json::Map::new();
    for (lines, key) in deck.lines.chunks(PER_SHEET).zip(1..) {
        let has_own_backs = lines.iter().any(|line| subject.scan(line, Face::Back).is_some());
        let backs = if has_own_backs {
            let own = |line: &DeckLine| {
                Ok(subject
                    .fitted(subject.scan(line, Face::Back), cell)?
                    .unwrap_or_else(|| back.clone()))
            };
            add_picture(&format!("backs-{key}"), &sheet(lines, cell, own)?)?
        } else {
            shared_back.clone()
        };
        let faces = add_picture(&format!("sheet-{key}"), &fronts(lines, subject, &font)?)?;
        let (across, down) = grid(lines.len());
        let described = json!({
            "FaceURL": faces, "BackURL": backs, "NumWidth": across, "NumHeight": down,
            "BackIsHidden": true, "UniqueBack": has_own_backs,
        });
        sheets.insert(key.to_string(), described);
    }

    let place = |pile: usize| json!({ "posX": 3 * pile, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1 });
    let pile = |(pile, sections): (usize, &Pile)| {
        let copies = |(at, line): (usize, &DeckLine)| {
            let card = subject.portrait(line);
            let key = at / PER_SHEET + 1;
            // A card that leaves its pile has to know its own sheet.
            let own_sheet = json!({ key.to_string(): sheets[&key.to_string()] });
            vec![
                json!({
                    "Name": "Card", "CardID": key * 100 + at % PER_SHEET, "Nickname": card.title,
                    "Description": card.text, "Transform": place(pile), "CustomDeck": own_sheet,
                });
                line.quantity as usize
            ]
        };
        let mut held: Vec<_> = deck
            .lines
            .iter()
            .enumerate()
            .filter(|(_, line)| sections.holds(&line.section))
            .flat_map(copies)
            .collect();
        if held.len() < 2 {
            let mut card = held.pop()?;
            card["Name"] = "CardCustom".into();
            return Some(card);
        }
        let ids: Value = held.iter().map(|card| card["CardID"].clone()).collect();
        Some(json!({
            "Name": "DeckCustom", "Nickname": format!("{} ({})", deck.name, cards.game.pile_name(sections)),
            "Description": deck.notes, "Transform": place(pile),
            "DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": held,
        }))
    };
    let mut piles: Vec<_> =
        deck.section_ids(&cards.game).into_iter().map(|id| cards.game.pile_with(id)).collect();
    let mut seen = std::collections::BTreeSet::new();
    piles.retain(|pile| pile.size(deck) > 0 && seen.insert(pile.spelt()));
    let piles: Value = piles.iter().enumerate().filter_map(pile).collect();
    let object = json!({ "SaveName": deck.name, "ObjectStates": piles });
    files.push(PrintedFile::chosen(format!("{object:#}\n")));
    Ok(Printed {
        files,
        remarks: subject.remarks(Carried { notes: true, ..Carried::CARDS }, &font),
    })
}
