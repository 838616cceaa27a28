//! Finding cards in a photograph, straightening them, and recognising them by a game's pictures.
//!
//! Edges make lines, and lines make frames. Where the game has pictures, each frame is sifted
//! against them and the likeliest are fitted over it. What is left is chosen by its looks.

mod align;
mod choose;
mod edges;
mod frames;
mod lines;
mod outline;
mod plane;
mod recognise;
mod resize;
mod signature;
#[cfg(any(test, feature = "probes"))]
pub mod staged;
#[cfg(test)]
mod tests;

use image::{Rgb, RgbImage};
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
pub use outline::{CARD_ASPECT, Outline, Point};
use rayon::prelude::*;
pub use recognise::Index;
use resize::resized;
pub use signature::Signature;

/// The longer side at which edges are looked for.
const WORKING_SIZE: u32 = 1_100;
/// A cut-out's height: that of a card scanned at 300 dots to the inch.
const TALLEST_CUT_OUT: f32 = 1_040.0;

/// A photograph at its own size, then at the working size, and then halved again and again.
pub struct Photo {
    sizes: Vec<RgbImage>,
}

/// A card in a photograph.
#[derive(Debug, Clone, PartialEq)]
pub struct Sighting {
    pub outline: Outline,
    /// Positions in the index, the likeliest first.
    pub pictures: Vec<usize>,
    /// It is certainly one of so many of the first. With 0, it may be none of them.
    pub certain: usize,
}

impl Photo {
    pub fn new(picture: RgbImage) -> Self {
        let shrunk = |picture: &RgbImage, by: f32| {
            let side = |side: u32| ((side as f32 * by).round() as u32).max(1);
            resized(picture, side(picture.width()), side(picture.height()))
        };
        let longer = picture.width().max(picture.height());
        let working = shrunk(&picture, (WORKING_SIZE as f32 / longer as f32).min(1.0));
        let mut sizes = vec![picture, working];
        for larger in 1..5 {
            sizes.push(shrunk(&sizes[larger], 0.5));
        }
        Self { sizes }
    }

    pub fn size(&self) -> Point {
        Point::new(self.sizes[0].width() as f32, self.sizes[0].height() as f32)
    }

    /// Its own border, with a short side for the top.
    pub fn whole(&self) -> Outline {
        Outline::rectangle(Point::ZERO, self.size()).turned((self.size().x > self.size().y).into())
    }

    /// Large enough to look at.
    pub fn preview(&self) -> &RgbImage {
        &self.sizes[1]
    }

    fn scale_of(&self, smaller: &RgbImage) -> Point {
        Point::new(smaller.width() as f32, smaller.height() as f32) / self.size()
    }

    /// What lies within an outline, taken from the smallest size that has the detail for it.
    fn straightened(&self, outline: &Outline, width: u32, height: u32) -> Option<RgbImage> {
        let needed = ((width * height) as f32).sqrt() / outline.size();
        let source = self.sizes.iter().rfind(|size| self.scale_of(size).x >= 0.8 * needed);
        let source = source.unwrap_or(&self.sizes[0]);
        let scale = self.scale_of(source);
        // Skipping pixels would turn fine print into false patterns.
        let finer = ((scale.x / needed / 1.7).ceil() as u32).clamp(1, 6);
        let mut straight = RgbImage::new(width * finer, height * finer);
        let to_photo = Projection::translate(0.5, 0.5)
            .and_then(Projection::scale(
                1.0 / straight.width() as f32,
                1.0 / straight.height() as f32,
            ))
            .and_then(outline.projection()?)
            .and_then(Projection::scale(scale.x, scale.y))
            .and_then(Projection::translate(-0.5, -0.5));
        let beyond = Border::Constant(Rgb([40; 3]));
        warp_into(source, to_photo.invert(), Interpolation::Bilinear, beyond, &mut straight);
        Some(if finer == 1 { straight } else { resized(&straight, width, height) })
    }

    /// The card seen from straight above, at most so tall. `None` if the outline crosses itself.
    pub fn cut_out_within(&self, outline: &Outline, longest: f32) -> Option<RgbImage> {
        let sides = [0, 1].map(|at| outline.side(at).length().max(outline.side(at + 2).length()));
        let aspect = outline.shape(self.size()).map_or(sides[0] / sides[1], |shape| shape.aspect);
        let long = sides[0].max(sides[1]).min(longest).max(2.0);
        let short = (long * CARD_ASPECT) as u32;
        let long = long as u32;
        let (width, height) = if aspect > 1.0 { (long, short) } else { (short, long) };
        self.straightened(outline, width, height)
    }

    pub fn cut_out(&self, outline: &Outline) -> Option<RgbImage> {
        self.cut_out_within(outline, TALLEST_CUT_OUT)
    }

    /// Every card, row by row.
    pub fn cards(&self, index: &Index) -> Vec<Sighting> {
        let edges = edges::Edges::of(self.preview());
        let scale = self.scale_of(self.preview()).x;
        let frames = frames::frames(&edges);
        // A scan may be of one card and nothing else.
        let enlarged = frames.iter().map(|frame| frame.outline.scaled(scale.recip()));
        let found = index.search(self, [self.whole()].into_iter().chain(enlarged).collect());
        let (mut cards, likely): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|card| card.certain > 0);

        let known: Vec<_> = cards.iter().map(|card| card.outline.scaled(scale)).collect();
        let others = choose::choose(&frames, &edges, &known).into_par_iter();
        cards.par_extend(others.map(|outline| index.identify(self, outline.scaled(scale.recip()))));
        // A card that is like some picture may have no clear edge of its own.
        for card in likely {
            if !cards.iter().any(|other| other.outline.overlaps(&card.outline)) {
                cards.push(card);
            }
        }
        in_reading_order(cards)
    }
}

fn in_reading_order(mut cards: Vec<Sighting>) -> Vec<Sighting> {
    let centre = |card: &Sighting| card.outline.centre();
    cards.sort_by(|one, other| centre(one).y.total_cmp(&centre(other).y));
    let are_level =
        |one: &Sighting, next: &Sighting| centre(next).y - centre(one).y < 0.4 * one.outline.size();
    for row in cards.chunk_by_mut(are_level) {
        row.sort_by(|one, other| centre(one).x.total_cmp(&centre(other).x));
    }
    cards
}
