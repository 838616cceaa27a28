//! Laying a card's picture exactly over the photograph, and seeing where they agree.
//!
//! The fit (Lucas and Kanade's, from coarse to fine) goes by what is printed. So it ends on the
//! card's own edge even when it began on a sleeve or on the printed frame.

use glam::{Mat3, Vec4};
use image::RgbImage;
use image::imageops::grayscale;
use nalgebra::{SMatrix, SVector};

use super::Photo;
use super::outline::{Outline, Point};
use super::plane::Plane;
use super::resize::resized;
use super::signature::{HEIGHT, SWATCH, Signature, WIDTH, balanced, tints};

/// What is cut out around the outline, on each side, in pixels of a signature.
const MARGIN: (u32, u32) = (12, 16);
/// The picture's own border meets an unknown background, so this share of each side is left out.
const BORDER: f32 = 0.06;
/// Steps of the fit at a quarter of a signature's size, at half, and at all of it.
const STEPS: [usize; 3] = [8, 5, 3];
/// Each step falls short, since the two pictures are never quite alike, and so is lengthened.
const STRIDE: f32 = 1.3;
/// After the step at half size, a fit with less correlation than this is given up.
const HOPELESS: f32 = 0.25;

/// The relief of a picture at three sizes, the smallest first.
fn reliefs(grey: &image::GrayImage) -> [Plane; 3] {
    let whole = Plane::of(grey);
    let half = whole.halved();
    [half.halved().relief(), half.relief(), whole.relief()]
}

/// The part of a photograph in and around an outline.
pub struct Patch {
    pub outline: Outline,
    colours: RgbImage,
    reliefs: [Plane; 3],
}

#[derive(Debug, Clone, Copy)]
pub struct Fit {
    pub outline: Outline,
    /// Up to 1: the correlation of their detail, less any difference in colour.
    pub likeness: f32,
    /// The share of the picture in which the photograph clearly shows something else.
    pub conflict: f32,
}

/// From the card, as a square from -1 to 1, to the same square for the outline.
#[derive(Clone, Copy)]
struct Warp(Mat3);

impl Warp {
    const NONE: Self = Self(Mat3::IDENTITY);

    /// Both in shares of the width and height.
    fn apply(&self, point: Point) -> Point {
        let moved = self.0 * (point * 2.0 - 1.0).extend(1.0);
        (moved.truncate() / moved.z + 1.0) / 2.0
    }

    fn in_patch(&self, point: Point) -> Point {
        let margin = Point::new(MARGIN.0 as f32 / WIDTH as f32, MARGIN.1 as f32 / HEIGHT as f32);
        (self.apply(point) + margin) / (margin * 2.0 + 1.0)
    }

    /// One step of the inverse compositional method, in which glare and covered parts count for little.
    fn improved(&self, picture: &Plane, photo: &Plane) -> Option<Self> {
        let mut hessian = [[Vec4::ZERO; 2]; 8];
        let mut slope = [0.0; 8];
        for (x, y, point) in inner_pixels(picture) {
            let error = photo.sample(self.in_patch(point)) - picture.at(x, y);
            let dx = (picture.at(x + 1, y) - picture.at(x - 1, y)) * picture.width as f32 / 4.0;
            let dy = (picture.at(x, y + 1) - picture.at(x, y - 1)) * picture.height as f32 / 4.0;
            let u = point.x * 2.0 - 1.0;
            let v = point.y * 2.0 - 1.0;
            let outward = dx * u + dy * v;
            let change = [dx * u, dy * u, -outward * u, dx * v, dy * v, -outward * v, dx, dy];
            let weight = 1.0 / (1.0 + 0.5 * error * error);
            let halves = [Vec4::from_slice(&change), Vec4::from_slice(&change[4..])];
            for ((sums, slope), change) in hessian.iter_mut().zip(&mut slope).zip(change) {
                *slope += weight * change * error;
                sums[0] += weight * change * halves[0];
                sums[1] += weight * change * halves[1];
            }
        }
        let damped = SMatrix::<f32, 8, 8>::from_fn(|row, at| {
            hessian[row][at / 4][at % 4] + f32::from(row == at)
        });
        let step = damped.cholesky()?.solve(&SVector::from(slope)) * STRIDE;
        let step = Mat3::IDENTITY + Mat3::from_cols_slice(step.push(0.0).as_slice());
        Some(Self(self.0 * step.inverse())).filter(|warp| warp.0.is_finite())
    }
}

/// Each pixel away from the border, with its place in shares of the width and height.
fn inner_pixels(plane: &Plane) -> impl Iterator<Item = (usize, usize, Point)> {
    let inner = |size: usize| {
        let border = (size as f32 * BORDER).ceil() as usize;
        (border..size - border).map(move |at| (at, (at as f32 + 0.5) / size as f32))
    };
    let columns = inner(plane.width);
    inner(plane.height)
        .flat_map(move |(y, down)| columns.clone().map(move |(x, at)| (x, y, Point::new(at, down))))
}

/// Sums over one square of the picture.
#[derive(Clone, Copy, Default)]
struct Square {
    pixels: f32,
    picture: f32,
    photo: f32,
    product: f32,
}

impl Square {
    fn correlation(&self) -> f32 {
        self.product / (self.picture * self.photo).sqrt().max(1e-3)
    }

    /// From 0 for blank to 1 for full of detail.
    fn busy(&self, power: f32) -> f32 {
        (power / self.pixels.max(1.0) * 3.0).min(1.0)
    }
}

/// The correlation and the conflict, square by square.
fn compare(picture: &Plane, photo: &Plane, warp: &Warp) -> (f32, f32) {
    const ACROSS: usize = 7;
    const DOWN: usize = 10;
    let mut squares = [Square::default(); ACROSS * DOWN];
    for (x, y, point) in inner_pixels(picture) {
        let place =
            |share: f32, count| ((share - BORDER) / (1.0 - 2.0 * BORDER) * count as f32) as usize;
        let square = &mut squares[place(point.y, DOWN) * ACROSS + place(point.x, ACROSS)];
        let own = picture.at(x, y);
        let seen = photo.sample(warp.in_patch(point));
        square.pixels += 1.0;
        square.picture += own * own;
        square.photo += seen * seen;
        square.product += own * seen;
    }
    let weight = |square: &Square| square.busy(square.picture.max(square.photo));
    let mean = |value: &dyn Fn(&Square) -> f32| {
        squares.iter().map(|square| weight(square) * value(square)).sum::<f32>()
            / squares.iter().map(weight).sum::<f32>().max(ACROSS as f32)
    };
    // Glare wipes detail out, and so does not speak against a picture as other detail does.
    let against = |square: &Square| {
        square.busy(square.photo) * ((0.65 - square.correlation()) / 0.3).clamp(0.0, 1.0)
    };
    (mean(&Square::correlation), mean(&against))
}

impl Patch {
    pub fn around(outline: Outline, photo: &Photo) -> Option<Self> {
        let wider =
            outline.grown(MARGIN.0 as f32 / WIDTH as f32, MARGIN.1 as f32 / HEIGHT as f32)?;
        let colours = photo.straightened(&wider, WIDTH + 2 * MARGIN.0, HEIGHT + 2 * MARGIN.1)?;
        Some(Self { outline, reliefs: reliefs(&grayscale(&colours)), colours })
    }

    /// The mean difference in tint, of which the colour of the light is mostly forgiven.
    fn miscolouring(&self, signature: &Signature, warp: &Warp) -> f32 {
        let seen = RgbImage::from_fn(WIDTH / 2, HEIGHT / 2, |x, y| {
            let share = |at: u32, size: u32| (2 * at + 1) as f32 / size as f32;
            let point = warp.in_patch(Point::new(share(x, WIDTH), share(y, HEIGHT)));
            let pixel = |share: f32, size: u32| ((share * size as f32) as u32).min(size - 1);
            let (width, height) = self.colours.dimensions();
            self.colours[(pixel(point.x, width), pixel(point.y, height))]
        });
        let seen = resized(&seen, WIDTH / SWATCH, HEIGHT / SWATCH);
        let difference = |one: &[[f32; 2]], other: &[[f32; 2]]| {
            let pairs = one.as_flattened().iter().zip(other.as_flattened());
            pairs.map(|(one, other)| (one - other).abs()).sum::<f32>() / one.len() as f32
        };
        let own = tints(&signature.colours);
        let seen = tints(&seen);
        difference(&balanced(&own), &balanced(&seen)) + 0.3 * difference(&own, &seen)
    }

    pub fn fit(&self, signature: &Signature) -> Option<Fit> {
        let pictures = reliefs(&signature.grey);
        let mut warp = Warp::NONE;
        let mut correlation = 0.0;
        let mut conflict = 1.0;
        for (size, (picture, photo)) in pictures.iter().zip(&self.reliefs).enumerate() {
            // A fine pattern can lead the coarsest fit astray from an outline that was right.
            if size == 1
                && compare(picture, photo, &Warp::NONE).0 > compare(picture, photo, &warp).0
            {
                warp = Warp::NONE;
            }
            for _ in 0..STEPS[size] {
                warp = warp.improved(picture, photo)?;
            }
            (correlation, conflict) = compare(picture, photo, &warp);
            if size > 0 && correlation < HOPELESS {
                break;
            }
        }
        if correlation > HOPELESS && conflict > 0.0 {
            // A photograph that is out of focus agrees only with a picture that is too.
            let blurred =
                compare(&Plane::of(&signature.grey).blurred(2).relief(), &self.reliefs[2], &warp);
            if blurred.0 > correlation {
                (correlation, conflict) = blurred;
            }
        }
        let whole = Outline::rectangle(Point::ZERO, Point::splat(1.0));
        let corners = Outline(whole.0.map(|corner| warp.apply(corner)));
        let outline = self.outline.part(&corners).filter(|_| corners.distance(&whole) < 0.3)?;
        let likeness = correlation - 0.4 * self.miscolouring(signature, &warp);
        Some(Fit { outline, likeness, conflict })
    }
}
