//! What stands where a card's art would be: a pattern made from its name, and its type's emblem.

use std::f32::consts::TAU;

use sha2::{Digest, Sha256};

use super::marks::{Ink, PageArea, PageMark, PagePoint, arc};

/// Tiles across half the width. The other half mirrors them.
const HALF: u8 = 3;

const ACCENTS: [[u8; 3]; 10] = [
    [222, 92, 74],
    [236, 150, 52],
    [226, 196, 62],
    [124, 178, 74],
    [52, 168, 150],
    [72, 160, 220],
    [92, 104, 204],
    [164, 102, 200],
    [224, 110, 164],
    [70, 76, 92],
];

/// Quarter discs and triangles, in tints of `frame` and of a second colour. A name always gives the
/// same pattern and colour, so that cards of one suit can be told apart.
pub(super) fn pattern(name: &str, area: PageArea, frame: Ink) -> Vec<PageMark> {
    let seed = Sha256::digest(name);
    let side = area.width / f32::from(2 * HALF);
    let rows = (area.height / side).round().clamp(1.0, 6.0) as u8;
    let height = area.height / f32::from(rows);
    let tint = |share| frame.towards(Ink::WHITE, share);
    let accent = Ink(ACCENTS[usize::from(seed[30]) % ACCENTS.len()]);
    let mut marks = vec![area.filled(accent.towards(Ink::WHITE, 0.78))];
    let tiles = (0..rows).flat_map(|row| (0..HALF).map(move |column| (row, column)));
    for ((row, column), byte) in tiles.zip(seed) {
        let corner = usize::from(byte % 4);
        let unit = PageArea { x: 0.0, y: 0.0, width: 1.0, height: 1.0 }.corners();
        let shape: Vec<_> = if byte / 4 % 4 <= seed[31] % 4 {
            let from = corner as f32 / 4.0;
            arc(unit[corner], 1.0, from, from + 0.25).chain([unit[corner]]).collect()
        } else {
            (0..3).map(|step| unit[(corner + step) % 4]).collect()
        };
        let ink = [accent, accent.towards(Ink::WHITE, 0.45), tint(0.3), tint(0.94)]
            [usize::from(byte / 16 % 4)];
        for direction in [-1.0, 1.0] {
            let place = |&(x, y): &PagePoint| {
                (
                    area.centre().0 + direction * (f32::from(column) + x) * side,
                    area.y + (f32::from(row) + y) * height,
                )
            };
            marks.push(PageMark::Shape { corners: shape.iter().map(place).collect(), ink });
        }
    }
    marks
}

/// A medallion. None of its shapes is a suit of ordinary playing cards, which some games have.
pub(super) fn emblem(kind: usize, centre: PagePoint, radius: f32, frame: Ink) -> [PageMark; 3] {
    // Points, and how far the corners between them are from the middle.
    const STARS: [(u8, f32); 7] =
        [(5, 0.45), (6, 0.866), (4, 0.36), (3, 0.5), (8, 0.62), (3, 0.24), (12, 0.8)];
    let (points, waist) = STARS[kind % STARS.len()];
    let corner = |at: u8| {
        let reach = radius * 0.7 * if at.is_multiple_of(2) { 1.0 } else { waist };
        let (sin, cos) = (TAU * f32::from(at) / f32::from(2 * points)).sin_cos();
        (centre.0 + reach * sin, centre.1 - reach * cos)
    };
    [
        PageMark::disc(centre, radius, Ink::WHITE),
        PageMark::disc(centre, radius * 0.9, frame.towards(Ink::BLACK, 0.25)),
        PageMark::Shape { corners: (0..2 * points).map(corner).collect(), ink: Ink::WHITE },
    ]
}

/// Red for the first value, and green for the second. That has a spot, for eyes that confuse them.
pub(super) fn disc(value: usize, centre: PagePoint, radius: f32) -> Vec<PageMark> {
    let ink = [Ink([214, 40, 40]), Ink([22, 150, 62]), Ink([40, 100, 210])][value % 3];
    let mut marks = vec![
        PageMark::disc(centre, radius, Ink::WHITE),
        PageMark::disc(centre, radius * 0.86, ink),
    ];
    marks.extend((value % 3 == 1).then(|| PageMark::disc(centre, radius * 0.16, Ink::WHITE)));
    marks
}
