//! An arrow. It is made of dots, since the renderer draws only upright boxes.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::{Color, Point, Rectangle, Renderer, Vector};

use super::style::BEACON;

/// It stops so far short of each end, to leave in sight what is there.
const CLEARANCE: f32 = 20.0;
const DEEPEST_BOW: f32 = 70.0;

/// The points are from the corner of `area`.
pub fn paint(renderer: &mut Renderer, area: Rectangle, from: Point, to: Point) {
    let length = from.distance(to);
    if length <= 2.0 * CLEARANCE {
        return;
    }
    let offset = area.position() - Point::ORIGIN;
    // It bows upwards, so that it passes over what stands in a row between its ends.
    let along = (to - from) * length.recip();
    let upwards = Vector::new(along.y, -along.x) * along.x.signum();
    let bow = upwards * (length * 0.16).min(DEEPEST_BOW);
    let at = |share: f32| from + (to - from) * share + bow * (4.0 * share * (1.0 - share));

    let clear = CLEARANCE / length;
    let steps = (length / 2.0) as u16;
    let shaft = (0..=steps)
        .map(|step| at(clear + (1.0 - 2.0 * clear) * f32::from(step) / f32::from(steps)));
    let tip = at(1.0 - clear);
    let behind = at(1.0 - clear - 8.0 / length);
    let heading = (tip - behind) * tip.distance(behind).recip();
    let barbs = [1.0, -1.0].into_iter().flat_map(|side| {
        let way = heading * 0.85 + Vector::new(-heading.y, heading.x) * (0.52 * side);
        (0..8_u8).map(move |step| tip - way * (2.0 * f32::from(step)))
    });
    let dots = shaft.chain(barbs);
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
