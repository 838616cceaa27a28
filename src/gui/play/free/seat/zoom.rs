//! Which part of the play area is in sight, and how large.

use iced::{Point, Size, Vector};

const SMALLEST: f32 = 0.6;
const LARGEST: f32 = 3.0;
const STEP: f32 = 1.25;

/// Below a scale of 1 the whole area stays in sight, and only its cards shrink.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AreaZoom {
    pub scale: f32,
    /// The corner of what is in sight, as shares of the whole area.
    corner: Vector,
}

impl Default for AreaZoom {
    fn default() -> Self {
        Self { scale: 1.0, corner: Vector::ZERO }
    }
}

impl AreaZoom {
    fn spread(self) -> f32 {
        self.scale.max(1.0)
    }

    /// What lies at `fixed`, in shares of what is in sight, stays there.
    pub fn stepped(self, steps: i32, fixed: Vector) -> Self {
        let scale = self.scale * STEP.powi(steps);
        let next = Self {
            scale: if (SMALLEST..=LARGEST).contains(&scale) { scale } else { self.scale },
            ..self
        };
        let corner = self.corner + fixed * (self.spread().recip() - next.spread().recip());
        let within = |at: f32| at.clamp(0.0, 1.0 - next.spread().recip());
        Self { corner: Vector::new(within(corner.x), within(corner.y)), ..next }
    }

    /// The whole area, from the corner of what is in sight.
    pub fn whole(self, room: Size) -> iced::Rectangle {
        let size = room * self.spread();
        iced::Rectangle::new(
            Point::new(-self.corner.x * size.width, -self.corner.y * size.height),
            size,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_under_the_pointer_stays_there_and_zooming_back_shows_it_all() {
        let room = Size::new(800.0, 400.0);
        let pointer = Vector::new(0.75, 0.25);
        let close = AreaZoom::default().stepped(2, pointer);
        let whole = close.whole(room);
        assert!((whole.x + 0.75 * whole.width - 600.0).abs() < 0.01 && whole.width > 1200.0);
        assert_eq!(close.stepped(-2, Vector::ZERO).whole(room).position(), Point::ORIGIN);
    }
}
