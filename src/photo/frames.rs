//! Every four lines that close in the shape of a card.
//!
//! Most are not cards: a sleeve, a printed frame, half a card and two cards side by side all have
//! that shape. Recognition tells them apart or, failing that, [`super::choose`].

use rayon::prelude::*;

use super::edges::Edges;
use super::lines::{EdgeLine, lines};
use super::outline::Outline;

/// In pixels of the working size.
const SHORTEST_SIDE: f32 = 40.0;
/// Sines of the sharpest corner, and of the widest angle between opposite sides.
const CORNER: f32 = 0.62;
const OPPOSITE: f32 = 0.5;
/// Glare or a thumb may hide most of one side, but not of all.
const WEAKEST_SIDE: f32 = 0.25;
const WEAKEST: f32 = 0.62;
const WORST_MISFIT: f32 = 0.2;
const MOST: usize = 600;

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    /// With a short side for its top.
    pub outline: Outline,
    /// The log of the odds that it is a card's own edge.
    pub merit: f32,
    pub roundness: f32,
}

/// Another line, with the places on this one and on it at which they cross.
#[derive(Clone, Copy)]
struct Corner {
    with: usize,
    here: f32,
    there: f32,
}

/// A line between two of its corners.
struct FrameSide<'a>(&'a EdgeLine, f32, f32);

impl FrameSide<'_> {
    fn length(&self) -> f32 {
        (self.2 - self.1).abs()
    }

    /// Leaves out the ends, which are rounded.
    fn support(&self) -> f32 {
        let &Self(line, from, to) = self;
        let margin = (to - from) * 0.04;
        line.support(from + margin, to - margin)
    }

    /// How far the edge runs on through the corners, as it does round a part of a card.
    fn overrun(&self) -> f32 {
        let &Self(line, from, to) = self;
        let step = (self.length() * 0.012).max(1.2).copysign(to - from);
        line.support(from - 2.5 * step, from) + line.support(to, to + 2.5 * step)
    }

    /// The worst break near its middle, as there is between two cards.
    fn dip(&self) -> f32 {
        let &Self(line, from, to) = self;
        let at = |step: usize| from + (to - from) * step as f32 / 50.0;
        1.0 - (12..37).map(|step| line.support(at(step), at(step + 2))).fold(1.0, f32::min)
    }

    fn is_plausible(&self) -> bool {
        let &Self(line, from, to) = self;
        let start = from.min(to);
        let end = from.max(to);
        let on_its_run = end.min(line.length / 2.0) - start.max(-line.length / 2.0);
        self.length() >= SHORTEST_SIDE
            && on_its_run > 0.18 * self.length()
            && self.support() >= WEAKEST_SIDE
    }
}

fn corners_of(line: &EdgeLine, lines: &[EdgeLine]) -> Vec<Corner> {
    let corner = |(with, other): (usize, &EdgeLine)| {
        let (here, there) = (line.direction.perp_dot(other.direction).abs() > CORNER)
            .then(|| line.crossing(other))?;
        let is_near = |place: f32, line: &EdgeLine| place.abs() < 2.5 * line.length;
        // One run may stop short, but at least one of the two comes close.
        let gap = (here.abs() - line.length / 2.0).min(there.abs() - other.length / 2.0);
        let is_reached = gap < 0.6 * line.length.max(other.length);
        let passes = |place: f32, line: &EdgeLine| line.support(place - 3.0, place + 3.0) > 0.8;
        let is_a_cross = || passes(here, line) && passes(there, other);
        (is_near(here, line) && is_near(there, other) && is_reached && !is_a_cross())
            .then_some(Corner { with, here, there })
    };
    lines.iter().enumerate().filter_map(corner).collect()
}

/// From 0 to 1. Cards have round corners; sleeves and printed frames do not.
fn roundness(outline: &Outline, edges: &Edges) -> f32 {
    let corner = |at: usize| {
        let inward = (outline.side(at).normalize() - outline.side(at + 3).normalize()).normalize();
        let depths = [0.012, 0.018, 0.024, 0.03].map(|share| (share * outline.size()).max(2.0));
        let supports = depths.map(|depth| edges.support(outline.0[at] + inward * depth, inward, 1));
        supports.into_iter().fold(0.0, f32::max)
    };
    (0..4).map(corner).sum::<f32>() / 4.0
}

fn frame(sides: [FrameSide; 4], edges: &Edges) -> Option<Frame> {
    let supports = sides.each_ref().map(FrameSide::support);
    let weakest = supports.into_iter().fold(1.0, f32::min);
    let overrun = sides.iter().map(FrameSide::overrun).sum::<f32>();
    let mut outline = Outline(sides.each_ref().map(|FrameSide(line, from, _)| line.point(*from)));
    if outline.area() < 0.0 {
        outline.0.reverse();
    }
    let is_whole = supports.iter().sum::<f32>() / 4.0 - 0.06 * overrun > WEAKEST;
    let shape = (is_whole && outline.is_convex()).then(|| outline.shape(edges.size()))?;
    let shape = shape.filter(|shape| shape.misfit() < WORST_MISFIT)?;
    let roundness = roundness(&outline, edges);
    // The weights are those of a logistic regression on generated photographs.
    let merit = 5.7 * roundness + 4.1 * weakest
        - 2.1 * overrun
        - 1.3 * sides.iter().map(FrameSide::dip).sum::<f32>()
        - 15.0 * (shape.misfit() - 0.06).max(0.0)
        - 5.0;
    Some(Frame {
        outline: outline.turned(usize::from(shape.aspect > 1.0)).upright(),
        merit,
        roundness,
    })
}

/// Those of which this line has the longest run, so that each is found once.
fn frames_on(
    first: usize,
    lines: &[EdgeLine],
    corners: &[Vec<Corner>],
    edges: &Edges,
) -> Vec<Frame> {
    let later = |of: usize| corners[of].iter().filter(move |corner| corner.with > first);
    let are_opposite =
        |one: &EdgeLine, other: &EdgeLine| one.direction.perp_dot(other.direction).abs() < OPPOSITE;
    let base = &lines[first];
    let mut frames = Vec::new();
    for start in later(first) {
        for end in later(first).filter(|end| end.here > start.here) {
            let left = &lines[start.with];
            let right = &lines[end.with];
            let width = end.here - start.here;
            let foot = FrameSide(base, start.here, end.here);
            if base.length < 0.35 * width
                || !are_opposite(left, right)
                || !foot.is_plausible()
                || foot.overrun() > 1.5
            {
                continue;
            }
            for far in later(start.with) {
                let top = &lines[far.with];
                let height = (far.here - start.there).abs();
                if !(0.45 * width..2.2 * width).contains(&height) || !are_opposite(base, top) {
                    continue;
                }
                let (on_right, on_top) = right.crossing(top);
                let sides = [
                    FrameSide(base, start.here, end.here),
                    FrameSide(right, end.there, on_right),
                    FrameSide(top, on_top, far.there),
                    FrameSide(left, far.here, start.there),
                ];
                if sides[1..].iter().all(FrameSide::is_plausible) {
                    frames.extend(frame(sides, edges));
                }
            }
        }
    }
    frames
}

/// The best first, and no two alike.
pub fn frames(edges: &Edges) -> Vec<Frame> {
    let lines = lines(edges);
    let corners: Vec<_> = lines.par_iter().map(|line| corners_of(line, &lines)).collect();
    let on_each = (0..lines.len()).into_par_iter().map(|at| frames_on(at, &lines, &corners, edges));
    let mut all: Vec<_> = on_each.flatten().collect();
    all.sort_by(|one, other| other.merit.total_cmp(&one.merit));
    let mut kept = Vec::<Frame>::new();
    for frame in all {
        let centre = frame.outline.centre();
        let size = frame.outline.size();
        let near =
            kept.iter().filter(|known| (known.outline.centre() - centre).length() < 0.1 * size);
        let distances: Vec<_> = near.map(|known| frame.outline.distance(&known.outline)).collect();
        // A card with many printed lines must not crowd out a fainter card.
        let similar = distances.iter().filter(|&&distance| distance < 0.2).count();
        if similar < 5 && distances.iter().all(|&distance| distance > 0.025) {
            kept.push(frame);
        }
        if kept.len() == MOST {
            break;
        }
    }
    kept
}
