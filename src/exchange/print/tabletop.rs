//! A saved object for Tabletop Simulator, with the sheets of card faces that it refers to.

use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use super::raster::{drawn_face, png};
use super::typeface::Fonts;
use super::{Printed, PrintedDeck};
use crate::model::{DeckLine, Face, Pile, Portrait, Result};

/// Ten by seven cells of this size stay within the 4096 pixels that the simulator recommends.
const CELL: (u32, u32) = (408, 570);
const ACROSS: usize = 10;
const PER_SHEET: usize = 70;

/// Cells in rows, and how many there are each way. The simulator wants at least two.
fn sheet(cells: &[RgbaImage]) -> (RgbaImage, usize, usize) {
    let across = cells.len().clamp(2, ACROSS);
    let down = cells.len().div_ceil(ACROSS).max(2);
    let mut sheet =
        RgbaImage::from_pixel(across as u32 * CELL.0, down as u32 * CELL.1, image::Rgba([255; 4]));
    for (at, cell) in cells.iter().enumerate() {
        let x = (at % across) as u32 * CELL.0;
        let y = (at / across) as u32 * CELL.1;
        imageops::overlay(&mut sheet, cell, x.into(), y.into());
    }
    (sheet, across, down)
}

/// One pile for each that the game makes. `address` gives the place where a file with some ending will be.
pub fn tabletop(subject: PrintedDeck, address: &dyn Fn(&str) -> String) -> Result<Printed> {
    const BACK: &str = "-back.png";
    let file = Fonts::of_system();
    let PrintedDeck { deck, cards, .. } = subject;
    let font = file.typeface()?;
    let back = subject.fitted(cards.back, CELL)?;
    let back =
        back.unwrap_or_else(|| drawn_face(&Portrait::unknown(cards.game.name.get()), &font, CELL));
    let mut files = vec![(BACK.to_owned(), png(&back)?)];
    let mut sheets = serde_json::Map::new();
    for (lines, key) in deck.lines.chunks(PER_SHEET).zip(1..) {
        let front = |line| {
            let scan = subject.fitted(subject.scan(line, Face::Front), CELL)?;
            Ok(scan.unwrap_or_else(|| drawn_face(&subject.portrait(line), &font, CELL)))
        };
        let fronts = lines.iter().map(front);
        let (fronts, across, down) = sheet(&fronts.collect::<Result<Vec<_>>>()?);
        let faces = format!("-sheet-{key}.png");
        let mut backs = BACK.to_owned();
        let has_own_backs = lines.iter().any(|line| subject.scan(line, Face::Back).is_some());
        if has_own_backs {
            let own = |line| {
                Ok(subject
                    .fitted(subject.scan(line, Face::Back), CELL)?
                    .unwrap_or_else(|| back.clone()))
            };
            backs = format!("-backs-{key}.png");
            files.push((
                backs.clone(),
                png(&sheet(&lines.iter().map(own).collect::<Result<Vec<_>>>()?).0)?,
            ));
        }
        sheets.insert(key.to_string(), json!({
            "FaceURL": address(&faces), "BackURL": address(&backs), "NumWidth": across, "NumHeight": down,
            "BackIsHidden": true, "UniqueBack": has_own_backs,
        }));
        files.push((faces, png(&fronts)?));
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
    files.push((
        String::new(),
        format!("{:#}\n", json!({ "SaveName": deck.name, "ObjectStates": piles })).into(),
    ));
    Ok((files, subject.remarks(true, &font)))
}
