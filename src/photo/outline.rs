//! The four corners of a card in a photograph.

use glam::{Vec2, Vec3};
use imageproc::geometric_transformations::Projection;

pub type Point = Vec2;

/// Width over height. The usual sizes of card lie between 0.68 and 0.72.
pub const CARD_ASPECT: f32 = 0.712;

const UNIT_SQUARE: [(f32, f32); 4] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
/// Focal lengths, in longer sides of the photograph: a phone's, and a zoom's or a crop's.
const LENSES: [f32; 2] = [0.8, 1.6];
/// The cosine of the steepest tilt at which a card can be read.
const STEEPEST: f32 = 0.4;

/// Clockwise from the card's top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outline(pub [Point; 4]);

/// What an outline would be if it were seen from straight above.
#[derive(Debug, Clone, Copy)]
pub struct FlatShape {
    /// Its first side over its second.
    pub aspect: f32,
    /// The cosine of its corners, which is 0 for a rectangle.
    skew: f32,
}

impl FlatShape {
    /// How far it is from a card, lying or standing.
    pub fn misfit(self) -> f32 {
        (self.aspect.min(self.aspect.recip()) / CARD_ASPECT).ln().abs() + self.skew
    }
}

impl Outline {
    pub fn rectangle(top_left: Point, size: Point) -> Self {
        Self(UNIT_SQUARE.map(|(x, y)| top_left + Point::new(x * size.x, y * size.y)))
    }

    pub fn side(&self, at: usize) -> Point {
        self.0[(at + 1) % 4] - self.0[at % 4]
    }

    pub fn centre(&self) -> Point {
        self.0.iter().sum::<Point>() / 4.0
    }

    /// Negative if the corners go the wrong way round.
    pub fn area(&self) -> f32 {
        (self.0[2] - self.0[0]).perp_dot(self.0[3] - self.0[1]) / 2.0
    }

    /// The side of a square as large.
    pub fn size(&self) -> f32 {
        self.area().abs().sqrt()
    }

    pub fn is_convex(&self) -> bool {
        (0..4).all(|at| (1.0..f32::MAX).contains(&self.side(at).perp_dot(self.side(at + 1))))
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..4).all(|at| self.side(at).perp_dot(point - self.0[at]) >= 0.0)
    }

    /// Roughly the point so far across and down, leaving perspective aside.
    pub fn at(&self, across: f32, down: f32) -> Point {
        self.0[0].lerp(self.0[1], across).lerp(self.0[3].lerp(self.0[2], across), down)
    }

    /// The share of this that lies within the other.
    pub fn share_in(&self, other: &Self) -> f32 {
        const STEPS: [f32; 6] = [0.04, 0.22, 0.41, 0.59, 0.78, 0.96];
        if (self.centre() - other.centre()).length() > self.size() + other.size() {
            return 0.0;
        }
        let points = STEPS.iter().flat_map(|&across| STEPS.map(|down| self.at(across, down)));
        points.filter(|&point| other.contains(point)).count() as f32 / STEPS.len().pow(2) as f32
    }

    /// Whether they have too much in common to be two cards.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.share_in(other).max(other.share_in(self)) > 0.35
    }

    /// The furthest that any corner is from the other's nearest, as a share of the size.
    pub fn distance(&self, other: &Self) -> f32 {
        let nearest = |corner: &Point| {
            other.0.iter().map(|its| (its - corner).length_squared()).fold(f32::MAX, f32::min)
        };
        self.0.iter().map(nearest).fold(0.0, f32::max).sqrt() / self.size()
    }

    /// With its top where its right side was, so many times.
    pub fn turned(mut self, quarters: usize) -> Self {
        self.0.rotate_left(quarters % 4);
        self
    }

    /// The same way up as another outline of the same card.
    pub fn turned_like(self, other: &Self) -> Self {
        let gap = |outline: &Self| (outline.0[0] - other.0[0]).length();
        (0..4)
            .map(|quarters| self.turned(quarters))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(self)
    }

    /// Whichever way up is nearer to the photograph's.
    pub fn upright(self) -> Self {
        let down = self.side(1) - self.side(3);
        if down.y - 0.2 * down.x < 0.0 { self.turned(2) } else { self }
    }

    pub fn scaled(self, by: f32) -> Self {
        Self(self.0.map(|corner| corner * by))
    }

    /// From the unit square to the photograph.
    pub fn projection(&self) -> Option<Projection> {
        let corners = self.is_convex().then(|| self.0.map(|corner| (corner.x, corner.y)))?;
        Projection::from_control_points(UNIT_SQUARE, corners)
    }

    /// The outline that has these corners in the card's own plane, where the card is the unit square.
    pub fn part(&self, corners: &Self) -> Option<Self> {
        let projection = self.projection()?;
        let part = Self(corners.0.map(|corner| {
            let (x, y) = projection * (corner.x, corner.y);
            Point::new(x, y)
        }));
        part.is_convex().then_some(part)
    }

    /// With this share of its width and height added on each side.
    pub fn grown(&self, across: f32, down: f32) -> Option<Self> {
        let margin = Point::new(across, down);
        self.part(&Self::rectangle(-margin, Point::splat(1.0) + 2.0 * margin))
    }

    /// The most card-like shape that could look like this in a photograph of this size.
    pub fn shape(&self, photo: Point) -> Option<FlatShape> {
        let of = |across: Vec3, down: Vec3| FlatShape {
            aspect: across.length() / down.length(),
            skew: across.normalize().dot(down.normalize()).abs(),
        };
        let through = |lens: f32| {
            let rays =
                self.0.map(|corner| ((corner - photo / 2.0) / photo.max_element()).extend(lens));
            let line = |from: usize, to: usize| rays[from].cross(rays[to]).normalize();
            // Opposite sides meet at infinity, in the two directions that span the card's plane.
            let normal = line(0, 1).cross(line(3, 2)).cross(line(0, 3).cross(line(1, 2)));
            let on_plane = rays.map(|ray| ray / ray.dot(normal));
            let is_readable = normal.normalize().dot(rays[0].normalize()).abs() > STEEPEST;
            is_readable.then(|| of(on_plane[1] - on_plane[0], on_plane[3] - on_plane[0]))
        };
        let is_parallelogram = (self.side(0) + self.side(2)).length() < 0.04 * self.size();
        let scanned =
            is_parallelogram.then(|| of(self.side(0).extend(0.0), self.side(1).extend(0.0)));
        let shapes = LENSES.map(through).into_iter().chain([scanned]).flatten();
        shapes.min_by(|one, other| one.misfit().total_cmp(&other.misfit()))
    }
}
