//! A small grey picture in floating point, for comparing.

use super::outline::Point;

#[derive(Debug, Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn of(picture: &image::GrayImage) -> Self {
        let values = picture.iter().map(|&value| value.into()).collect();
        Self { width: picture.width() as usize, height: picture.height() as usize, values }
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    /// Between pixels, at a point given in shares of the width and height.
    pub fn sample(&self, point: Point) -> f32 {
        let place = |share: f32, size: usize| {
            let place = (share * size as f32 - 0.5).clamp(0.0, size as f32 - 1.001);
            (place as usize, place - (place as usize) as f32)
        };
        let (x, right) = place(point.x, self.width);
        let (y, down) = place(point.y, self.height);
        let row = |y| self.at(x, y) + (self.at(x + 1, y) - self.at(x, y)) * right;
        row(y) + (row(y + 1) - row(y)) * down
    }

    pub fn halved(&self) -> Self {
        let width = self.width / 2;
        let height = self.height / 2;
        let mut values = Vec::with_capacity(width * height);
        for rows in self.values.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let pairs = upper.chunks_exact(2).zip(lower.chunks_exact(2));
            values.extend(pairs.map(|(a, b)| (a[0] + a[1] + b[0] + b[1]) / 4.0));
        }
        Self { width, height, values }
    }

    /// Each pass averages neighbours by 1, 2, 1 in both directions.
    pub fn blurred(&self, passes: usize) -> Self {
        let mut plane = self.clone();
        let width = self.width;
        let mut padded = vec![0.0; width + 2];
        for _ in 0..passes {
            let before = plane.values.clone();
            let row = |y: usize| &before[y.min(self.height - 1) * width..][..width];
            for (y, blurred) in plane.values.chunks_exact_mut(width).enumerate() {
                let columns = row(y.saturating_sub(1)).iter().zip(row(y)).zip(row(y + 1));
                for (sum, ((above, level), below)) in padded[1..].iter_mut().zip(columns) {
                    *sum = above + 2.0 * level + below;
                }
                padded[0] = padded[1];
                padded[width + 1] = padded[width];
                for (value, sums) in blurred.iter_mut().zip(padded.windows(3)) {
                    *value = (sums[0] + 2.0 * sums[1] + sums[2]) / 16.0;
                }
            }
        }
        plane
    }

    fn with(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for (value, &its) in self.values.iter_mut().zip(&other.values) {
            *value = combine(*value, its);
        }
        self
    }

    /// Its detail, at the same contrast everywhere, which light and shade do not change.
    pub fn relief(&self) -> Self {
        /// Differences in brightness, out of 255, that are no more than noise.
        const NOISE: f32 = 2.0;
        let sharp = self.blurred(1);
        let detail = sharp.blurred(4).with(&sharp, |around, here| here - around);
        let power = detail.clone().with(&detail, |one, same| one * same).blurred(4);
        detail.with(&power, |detail, power| detail / (power + NOISE * NOISE).sqrt())
    }
}
