//! What a page, a sheet or a card's face is made of.

use std::f32::consts::TAU;

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ink(pub [u8; 3]);

impl Ink {
    pub(super) const BLACK: Self = Self([0; 3]);
    pub(super) const WHITE: Self = Self([255; 3]);

    /// From 0, this ink, to 1, the other.
    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| {
            let to = f32::from(other.0[at]);
            let from = f32::from(self.0[at]);
            (from + (to - from) * share) as u8
        }))
    }
}

pub(super) type PagePoint = (f32, f32);

#[derive(Debug, Clone)]
pub(super) enum PageMark {
    /// A filled polygon.
    Shape { corners: Vec<PagePoint>, ink: Ink },
    /// `y` is the baseline.
    Text { x: f32, y: f32, size: f32, text: String, ink: Ink },
}

#[derive(Debug, Clone, Copy)]
pub(super) struct PageArea {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// Points along a circle, between two angles in whole turns clockwise from the right.
pub(super) fn arc(
    (x, y): PagePoint,
    radius: f32,
    from: f32,
    to: f32,
) -> impl Iterator<Item = PagePoint> {
    let steps = ((to - from).abs() * 48.0).ceil() as u16;
    (0..=steps).map(move |step| {
        let (sin, cos) =
            (TAU * (from + (to - from) * f32::from(step) / f32::from(steps))).sin_cos();
        (x + radius * cos, y + radius * sin)
    })
}

impl PageArea {
    pub fn inset(self, by: f32) -> Self {
        Self {
            x: self.x + by,
            y: self.y + by,
            width: self.width - 2.0 * by,
            height: self.height - 2.0 * by,
        }
    }

    /// The largest area of this shape in the middle of this one.
    pub fn fitting(self, width: f32, height: f32) -> Self {
        let scale = (self.width / width).min(self.height / height);
        let (x, y) = self.centre();
        Self {
            x: x - width * scale / 2.0,
            y: y - height * scale / 2.0,
            width: width * scale,
            height: height * scale,
        }
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> PagePoint {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [PagePoint; 4] {
        let right = self.x + self.width;
        [(self.x, self.y), (right, self.y), (right, self.bottom()), (self.x, self.bottom())]
    }

    pub fn filled(self, ink: Ink) -> PageMark {
        PageMark::Shape { corners: self.corners().into(), ink }
    }

    pub fn rounded(self, radius: f32, ink: Ink) -> PageMark {
        let centres = self.inset(radius).corners().into_iter().zip([0.5, 0.75, 0.0, 0.25]);
        let corners = centres.flat_map(|(centre, from)| arc(centre, radius, from, from + 0.25));
        PageMark::Shape { corners: corners.collect(), ink }
    }
}

impl PageMark {
    pub fn disc(centre: PagePoint, radius: f32, ink: Ink) -> Self {
        Self::Shape { corners: arc(centre, radius, 0.0, 1.0).collect(), ink }
    }

    /// Scaled about the origin, and then moved so that the origin is at `corner`.
    pub fn placed(&self, corner: PagePoint, scale: f32) -> Self {
        let place = |&(x, y): &PagePoint| (corner.0 + x * scale, corner.1 + y * scale);
        match self {
            Self::Shape { corners, ink } => {
                Self::Shape { corners: corners.iter().map(place).collect(), ink: *ink }
            }
            Self::Text { x, y, size, text, ink } => {
                let (x, y) = place(&(*x, *y));
                Self::Text { x, y, size: size * scale, text: text.clone(), ink: *ink }
            }
        }
    }

    pub fn black_text(x: f32, y: f32, size: f32, text: String) -> Self {
        Self::Text { x, y, size, text, ink: Ink::BLACK }
    }
}
