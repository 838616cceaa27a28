//! Straight runs of edge, each drawn out to a line across the photograph.

use rayon::prelude::*;

use super::edges::{ALONG, Edges};
use super::outline::Point;

const SHORTEST: f32 = 16.0;
/// Only the longest are kept. The rest are the grain of a table or of the art.
const MOST_RUNS: usize = 3_000;
const MOST: usize = 1_200;
/// A card in a scanner's corner has the picture's own border for a side.
const BORDER_SUPPORT: f32 = 0.45;

/// Places on a line are distances from the middle of the run that it was drawn through.
pub struct EdgeLine {
    middle: Point,
    pub direction: Point,
    /// Of that run.
    pub length: f32,
    /// The support up to each whole step from `first`.
    sums: Vec<f32>,
    first: f32,
}

impl EdgeLine {
    /// The best fit, by least squares.
    fn through(points: &[Point]) -> Self {
        let mean = points.iter().sum::<Point>() / points.len() as f32;
        // Squaring a direction as a complex number makes its two senses one.
        let doubled: Point = points.iter().map(|point| (point - mean).rotate(point - mean)).sum();
        let direction = Point::from_angle(doubled.to_angle() / 2.0);
        let places = points.iter().map(|point| (point - mean).dot(direction));
        let (from, to) = places.fold((0.0, 0.0), |(from, to), at| (at.min(from), at.max(to)));
        let middle = mean + direction * (from + to) / 2.0;
        Self { middle, direction, length: to - from, sums: Vec::new(), first: 0.0 }
    }

    fn is_continued_by(&self, other: &Self) -> bool {
        let between = other.middle - self.middle;
        let aside = self.direction.perp_dot(between).abs();
        let along = self.direction.dot(between).abs();
        if aside > 6.0 {
            return false;
        }

        let slant = self.direction.perp_dot(other.direction).abs() * other.length / 2.0;
        let gap = along - (self.length + other.length) / 2.0;
        aside + slant < 1.3 + 0.008 * along && (-4.0..8.0 + 0.1 * self.length).contains(&gap)
    }

    fn measure(&mut self, support: impl Fn(Point, Point) -> f32) {
        // No side is taken on the word of a run that is a small part of it.
        let reach = (self.length * 4.0).min(1_200.0).ceil();
        let across = self.across();
        let mut sum = 0.0;
        let add = |step| {
            sum += support(self.point(step as f32 - reach), across);
            sum
        };
        self.sums = (0..=2 * reach as usize).map(add).collect();
        self.first = -reach;
    }

    fn across(&self) -> Point {
        self.direction.perp()
    }

    pub fn point(&self, place: f32) -> Point {
        self.middle + self.direction * place
    }

    /// The place on this line, and on the other, where they cross.
    pub fn crossing(&self, other: &Self) -> (f32, f32) {
        let between = other.middle - self.middle;
        let sine = self.direction.perp_dot(other.direction);
        (between.perp_dot(other.direction) / sine, between.perp_dot(self.direction) / sine)
    }

    /// From 0 to 1: how much of the line between two places is edge.
    pub fn support(&self, one: f32, other: f32) -> f32 {
        let sum = |place: f32| self.sums[((place - self.first) as usize).min(self.sums.len() - 1)];
        ((sum(one) - sum(other)).abs() / (one - other).abs().max(1.0)).min(1.0)
    }
}

/// Follows an edge from a pixel for as long as it keeps its direction.
fn run_from(seed: usize, edges: &Edges, is_taken: &mut [bool]) -> Vec<Point> {
    let mut run = vec![seed];
    let mut facing = edges.pixels[seed].across;
    let mut next = 0;
    is_taken[seed] = true;
    while let Some(&pixel) = run.get(next) {
        let place = edges.place(pixel);
        let across = facing.normalize();
        let along = across.perp();
        // Noise knocks single pixels out, so a step may pass over one or two.
        for step in [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0] {
            for aside in [-0.8, 0.0, 0.8] {
                let Some(near) = edges.pixel_at(place + along * step + across * aside) else {
                    continue;
                };
                let agreement = edges.pixels[near].across.dot(across);
                if agreement.abs() > ALONG && !std::mem::replace(&mut is_taken[near], true) {
                    facing += edges.pixels[near].across * agreement.signum();
                    run.push(near);
                }
            }
        }
        next += 1;
    }
    run.into_iter().map(|pixel| edges.place(pixel)).collect()
}

/// Joins each run with the shorter ones that continue it.
fn joined(runs: Vec<Vec<Point>>) -> Vec<EdgeLine> {
    let mut runs: Vec<_> = runs.into_iter().map(|run| (EdgeLine::through(&run), run)).collect();
    runs.sort_by(|one, other| one.0.length.total_cmp(&other.0.length));
    runs.drain(..runs.len().saturating_sub(MOST_RUNS));
    let mut lines = Vec::new();
    while let Some((mut line, mut points)) = runs.pop().filter(|(line, _)| line.length > 12.0) {
        while let Some(next) = runs.iter().rposition(|(other, _)| line.is_continued_by(other)) {
            points.extend(runs.remove(next).1);
            line = EdgeLine::through(&points);
        }
        lines.push(line);
    }
    lines
}

/// The longest first.
pub fn lines(edges: &Edges) -> Vec<EdgeLine> {
    let strength = |pixel: usize| edges.pixels[pixel].strength;
    let mut seeds: Vec<_> = (0..edges.pixels.len()).filter(|&at| strength(at) > 4.0).collect();
    seeds.sort_by_cached_key(|&seed| std::cmp::Reverse(strength(seed) as u8));
    let mut is_taken = vec![false; edges.pixels.len()];
    let mut runs = Vec::new();
    for seed in seeds {
        if !is_taken[seed] {
            runs.extend(Some(run_from(seed, edges, &mut is_taken)).filter(|run| run.len() > 9));
        }
    }
    let mut lines = joined(runs);
    lines.retain(|line| line.length >= SHORTEST);
    lines.sort_by(|one, other| other.length.total_cmp(&one.length));
    lines.truncate(MOST);
    lines.par_iter_mut().for_each(|line| {
        // Cards curl and lenses bend, which shows on a long side.
        let leeway = if line.length > 120.0 { 2 } else { 1 };
        line.measure(|at, across| edges.support(at, across, leeway));
    });

    let frame = super::Outline::rectangle(Point::ZERO, edges.size());
    for at in 0..4 {
        let mut border = EdgeLine::through(&[frame.0[at], frame.0[(at + 1) % 4]]);
        border.measure(|_, _| BORDER_SUPPORT);
        lines.push(border);
    }
    lines
}
