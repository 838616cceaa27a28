//! Generated photographs of cards, with their answers, for the tests and the benchmark.

use image::imageops::fast_blur;
use image::{Rgb, RgbImage};
use imageproc::geometric_transformations::Projection;

use super::{Outline, Point, resized};
use crate::model::Dice;

/// A card's size, and its corners' radius, in millimetres.
const CARD: Point = Point::new(63.0, 88.0);
const RADIUS: f32 = 3.0;

type StagedColour = glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surroundings {
    /// Nine pockets, with sleeves in half of the photographs.
    Binder,
    /// Loose at any angle, on wood or a printed cloth.
    Table,
    /// Close together on white, from straight above and in even light.
    Scanner,
}

pub struct Staged {
    pub picture: RgbImage,
    /// One for each card that was laid out.
    pub outlines: Vec<Outline>,
}

struct StagingDice(Dice);

impl StagingDice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.fraction() as f32
    }

    fn about(&mut self, spread: f32) -> Point {
        Point::new(self.between(-spread, spread), self.between(-spread, spread))
    }

    fn colour(&mut self, low: f32, high: f32) -> StagedColour {
        [(); 3].map(|()| self.between(low, high)).into()
    }
}

/// A card that no game has. All share a border, a layout and one of four frames, as a real game's do.
pub fn invented(number: u64) -> RgbImage {
    let mut chance = StagingDice(Dice::new(!number));
    let frame = StagingDice(Dice::new(number % 4)).colour(60.0, 200.0);
    let waves = [(); 7]
        .map(|()| (chance.about(0.55), chance.between(0.0, 7.0), chance.colour(-60.0, 60.0)));
    let words = [(); 6].map(|()| chance.0.seed());
    RgbImage::from_fn(252, 352, |x, y| {
        let at = Point::new(x as f32, y as f32) / 4.0;
        let is_within = |left: f32, top: f32, right: f32, bottom: f32| {
            (left..right).contains(&at.x) && (top..bottom).contains(&at.y)
        };
        let is_ink = |line: usize| y % 20 > 11 && x % 4 > 0 && (words[line] >> (x / 8)) & 3 > 0;
        let colour = if is_within(7.0, 11.0, 56.0, 49.0) {
            let wave = |(way, phase, colour): &(Point, f32, StagedColour)| {
                colour * (3.0 * (at.dot(*way) + phase).sin()).tanh() * 0.6
            };
            waves.iter().map(wave).sum::<StagedColour>() + 125.0
        } else if is_within(9.0, 55.0, 54.0, 80.0) && is_ink(y as usize / 20 - 10)
            || is_within(7.0, 5.0, 40.0, 10.0) && is_ink(0)
        {
            StagedColour::splat(35.0)
        } else if is_within(7.0, 54.0, 56.0, 81.0) {
            frame * 0.3 + 170.0
        } else if is_within(3.0, 3.0, 60.0, 85.0) {
            frame
        } else {
            StagedColour::splat(18.0)
        };
        Rgb(colour.to_array().map(|value| value as u8))
    })
}

/// A card on the table, whose coordinates are millimetres from the middle.
struct StagedCard {
    picture: RgbImage,
    /// From the table to the card's own millimetres.
    from_table: Projection,
    sleeve: Option<StagedColour>,
}

impl StagedCard {
    fn colour_at(&self, on_table: Point) -> Option<StagedColour> {
        let (x, y) = self.from_table * (on_table.x, on_table.y);
        let beyond = Point::new(x.abs(), y.abs()) - CARD / 2.0;
        if (beyond + RADIUS).max(Point::ZERO).length() > RADIUS {
            return self.sleeve.filter(|_| beyond.x < 1.8 && (-46.0..48.0).contains(&-y));
        }
        let pixel =
            image::imageops::sample_bilinear(&self.picture, x / CARD.x + 0.5, y / CARD.y + 0.5)?;
        Some(StagedColour::from(pixel.0.map(f32::from)))
    }
}

fn background(
    setting: Surroundings,
    chance: &mut StagingDice,
) -> Box<dyn Fn(Point) -> StagedColour> {
    let one = chance.colour(40.0, 220.0);
    let other = chance.colour(40.0, 220.0);
    let grain = chance.about(0.5);
    match (setting, chance.0.below(3)) {
        (Surroundings::Scanner, _) => Box::new(|_| StagedColour::splat(240.0)),
        (Surroundings::Binder, shade) => Box::new(move |at| {
            let page = StagedColour::splat([28.0, 70.0, 205.0][shade]);
            let to_seam = |at: f32, pitch: f32| (at.rem_euclid(pitch) - pitch / 2.0).abs();
            let is_seam = to_seam(at.x, 71.0).min(to_seam(at.y, 97.0)) < 0.5;
            match at.x.abs() < 114.0 && at.y.abs() < 150.0 {
                true if is_seam && (at.x + at.y).rem_euclid(2.5) < 1.6 => {
                    page * 0.6 + StagedColour::splat(60.0)
                }
                true => page,
                false => one,
            }
        }),
        (Surroundings::Table, 0) => Box::new(move |_| one),
        (Surroundings::Table, 1) => Box::new(move |at| {
            let ring =
                (at.dot(grain) * 2.0 + (at.x * 0.03).sin() * 3.0 + (at.y * 0.05).sin()).sin();
            StagedColour::new(150.0, 105.0, 62.0) * (1.0 + 0.14 * ring)
        }),
        (Surroundings::Table, _) => Box::new(move |at| {
            if (at.x * 0.21).sin() + (at.y * 0.17 + at.x * 0.08).sin() > 0.7 { one } else { other }
        }),
    }
}

/// A photograph of up to nine cards, `height` pixels tall, in perspective and in poor light.
pub fn stage(cards: &[RgbImage], setting: Surroundings, height: u32, seed: u64) -> Staged {
    let mut chance = StagingDice(Dice::new(seed));
    let width = height * 3 / 4;
    let (pitch, shift, twist, tilt) = match setting {
        Surroundings::Binder => (Point::new(71.0, 97.0), 1.0, 0.015, 0.07),
        Surroundings::Table => (Point::new(98.0, 112.0), 7.0, 3.2, 0.09),
        Surroundings::Scanner => (Point::new(68.0, 93.0), 1.0, 0.02, 0.0),
    };
    let size = Point::new(width as f32, height as f32);
    let reach = (pitch.x * 1.85).max(pitch.y * 1.32) * Point::new(1.0, 4.0 / 3.0);
    let in_view = Outline::rectangle(-reach, reach * 2.0);
    let in_view = Outline(in_view.0.map(|corner| corner + chance.about(tilt * 2.0 * reach.x)));
    let to_table = in_view.projection().unwrap_or(Projection::scale(1.0, 1.0));
    let to_table = Projection::scale(1.0 / size.x, 1.0 / size.y).and_then(to_table);

    let has_sleeves = setting != Surroundings::Scanner && chance.0.below(2) == 0;
    let sleeve = has_sleeves.then(|| chance.colour(10.0, 240.0));
    let mut lay = |(at, picture): (usize, &RgbImage)| {
        let place = Point::new((at % 3) as f32 - 1.0, (at / 3) as f32 - 1.0) * pitch;
        let place = place + chance.about(shift);
        let angle = chance.between(-twist, twist);
        let is_lying = picture.width() > picture.height();
        let standing = if is_lying { image::imageops::rotate90(picture) } else { picture.clone() };
        let tall = (height * 3 / 8).min(standing.height());
        StagedCard {
            picture: resized(&standing, tall * 63 / 88, tall),
            from_table: Projection::translate(-place.x, -place.y)
                .and_then(Projection::rotate(angle)),
            sleeve,
        }
    };
    let laid: Vec<_> = cards.iter().enumerate().map(&mut lay).collect();
    let background = background(setting, &mut chance);

    let harm = if setting == Surroundings::Scanner { 0.0 } else { 1.0 };
    let cast = StagedColour::splat(1.0) + chance.colour(-0.25, 0.08) * harm;
    let shade = chance.about(0.0018) * harm;
    let haze = chance.between(0.0, 22.0) * harm;
    let glares = [(); 2].map(|()| (chance.about(120.0), chance.between(8.0, 24.0)));
    let thumb = (setting == Surroundings::Table).then(|| chance.about(110.0));
    let picture = RgbImage::from_fn(width, height, |x, y| {
        let (x, y) = to_table * (x as f32 + 0.5, y as f32 + 0.5);
        let at = Point::new(x, y);
        let covered = thumb
            .filter(|thumb| (at - thumb).length() < 13.0)
            .map(|_| StagedColour::new(215.0, 160.0, 135.0));
        let colour = covered.or_else(|| laid.iter().rev().find_map(|card| card.colour_at(at)));
        let lit = colour.unwrap_or_else(|| background(at)) * cast * (0.92 + at.dot(shade));
        let glare = |(centre, radius): &(Point, f32)| {
            (-(at - centre).length_squared() / radius.powi(2)).exp()
        };
        let added =
            haze + 210.0 * harm * glares.iter().map(glare).sum::<f32>() + chance.between(-7.0, 7.0);
        Rgb(lit.to_array().map(|value| (value + added) as u8))
    });
    let blur = (0.3 + chance.between(0.0, 0.9) * harm) * height as f32 / 1_100.0;
    let outline = |card: &StagedCard| {
        let to_photo = to_table.and_then(card.from_table).invert();
        Outline(Outline::rectangle(-CARD / 2.0, CARD).0.map(|corner| {
            let (x, y) = to_photo * (corner.x, corner.y);
            Point::new(x, y)
        }))
    };
    Staged { picture: fast_blur(&picture, blur), outlines: laid.iter().map(outline).collect() }
}
