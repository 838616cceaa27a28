//! An arrow. It is made of dots, since the renderer draws only upright boxes.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::{Color, Point, Rectangle, Renderer, Vector};

use super::style::BEACON;

/// It stops so far short of each end, to leave in sight what is there.
const CLEARANCE: f32 = 20.0;

/// The points are from the corner of `area`.
pub fn paint(renderer: &mut Renderer, area: Rectangle, from: Point, to: Point) {
    let length = from.distance(to);
    if length <= 2.0 * CLEARANCE {
        return;
    }
    let offset = area.position() - Point::ORIGIN;
    let along = (to - from) * length.recip();
    let tip = to - along * CLEARANCE;
    let barbs = [1.0, -1.0]
        .map(|side| (along * 0.85 + Vector::new(-along.y, along.x) * (0.52 * side), 16.0));
    let strokes = barbs.into_iter().chain([(along, length - 2.0 * CLEARANCE)]);
    let dots = strokes.flat_map(|(way, length)| {
        (0..(length / 2.0) as u16).map(move |at| tip - way * (2.0 * f32::from(at)))
    });
    renderer.with_layer(area, |renderer| {
        for (radius, colour) in [(3.6, Color::BLACK), (2.2, BEACON)] {
            for dot in dots.clone() {
                let bounds = Rectangle::with_radius(radius) + (dot - Point::ORIGIN) + offset;
                let border = iced::Border::default().rounded(radius);
                renderer.fill_quad(Quad { bounds, border, snap: false, ..Quad::default() }, colour);
            }
        }
    });
}
