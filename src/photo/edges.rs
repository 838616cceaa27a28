//! Where colour changes sharply, and which way.
//!
//! Canny's detector as libraries offer it sees only grey and keeps no directions. A card often
//! differs from its table only in hue, and its sides are found by their direction.

use image::RgbImage;
use rayon::prelude::*;

use super::outline::Point;
use super::plane::Plane;

/// Steps in brightness, out of 255, at which an edge begins to count and counts in full.
const FAINT: f32 = 2.5;
const CLEAR: f32 = 7.0;
/// The cosine of the angle within which an edge runs along a line.
pub const ALONG: f32 = 0.94;

#[derive(Debug, Clone, Copy, Default)]
pub struct Edge {
    /// 0 where there is none.
    pub strength: f32,
    /// Of length 1, to either side.
    pub across: Point,
    /// How far that way from its pixel's centre it lies.
    offset: f32,
}

pub struct Edges {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Edge>,
}

/// Sobel's gradient in whichever of red, green and blue has the steepest.
fn gradients(photo: &RgbImage) -> Vec<Point> {
    // The root spreads out dark tones, where a black border meets a dark mat.
    let tones: [f32; 256] = std::array::from_fn(|tone| ((tone as f32 + 8.0) * 255.0).sqrt());
    let width = photo.width() as usize;
    let height = photo.height() as usize;
    let channel = |at: usize| {
        let values = photo.pixels().map(|pixel| tones[usize::from(pixel[at])]).collect();
        Plane { width, height, values }.blurred(1)
    };
    let channels: Vec<_> = (0..3).into_par_iter().map(channel).collect();
    let mut gradients = vec![Point::ZERO; width * height];
    let rows = gradients.par_chunks_mut(width).enumerate().take(height.saturating_sub(1)).skip(1);
    rows.for_each(|(y, row)| {
        for channel in &channels {
            let [above, level, below] = [y - 1, y, y + 1].map(|y| &channel.values[y * width..]);
            for (x, steepest) in row.iter_mut().enumerate().take(width - 1).skip(1) {
                let column = |x: usize| above[x] + 2.0 * level[x] + below[x];
                let rise = |x: usize| below[x] - above[x];
                let down = rise(x - 1) + 2.0 * rise(x) + rise(x + 1);
                let gradient = Point::new(column(x + 1) - column(x - 1), down) / 4.0;
                if gradient.length_squared() > steepest.length_squared() {
                    *steepest = gradient;
                }
            }
        }
    });
    gradients
}

impl Edges {
    /// Keeps the crest of each slope, one pixel wide.
    pub fn of(photo: &RgbImage) -> Self {
        let width = photo.width() as usize;
        let height = photo.height() as usize;
        let gradients = gradients(photo);
        let crest = |(at, gradient): (usize, &Point)| {
            let strength = gradient.length();
            if strength < FAINT {
                return Edge::default();
            }
            let is_upright = gradient.x.abs() > gradient.y.abs();
            let step = if is_upright { 1 } else { width };
            let [before, after] = [at - step, at + step].map(|at| gradients[at].length());
            if strength <= before || strength < after {
                return Edge::default();
            }
            let across = gradient / strength;
            let peak = (after - before) / (2.0 * strength - before - after) / 2.0;
            Edge { strength, across, offset: peak * if is_upright { across.x } else { across.y } }
        };
        Self { width, height, pixels: gradients.par_iter().enumerate().map(crest).collect() }
    }

    pub fn size(&self) -> Point {
        Point::new(self.width as f32, self.height as f32)
    }

    pub fn pixel_at(&self, point: Point) -> Option<usize> {
        let x = point.x as usize;
        let y = point.y as usize;
        (point.x >= 0.0 && point.y >= 0.0 && x < self.width && y < self.height)
            .then(|| y * self.width + x)
    }

    /// Exactly where a pixel's edge lies.
    pub fn place(&self, pixel: usize) -> Point {
        let Edge { across, offset, .. } = self.pixels[pixel];
        Point::new((pixel % self.width) as f32 + 0.5, (pixel / self.width) as f32 + 0.5)
            + across * offset
    }

    /// From 0 to 1: how clearly an edge that faces this way passes within so many pixels of the point.
    pub fn support(&self, point: Point, across: Point, leeway: i8) -> f32 {
        let near = (-leeway..=leeway).map(|step| point + across * f32::from(step));
        let edges = near.filter_map(|point| self.pixel_at(point)).map(|pixel| self.pixels[pixel]);
        let facing = edges.filter(|edge| edge.across.dot(across).abs() > ALONG);
        facing.map(|edge| (edge.strength / CLEAR).min(1.0)).fold(0.0, f32::max)
    }

    pub fn is_clear_at(&self, point: Point) -> bool {
        self.pixel_at(point).is_some_and(|pixel| self.pixels[pixel].strength > CLEAR)
    }
}
