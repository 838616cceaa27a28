//! Everything that leans on how iced's software renderer works inside. Each trick has a test that
//! fails when iced no longer behaves so, and it can then be deleted or mended.

use iced::advanced::text::{self, Renderer as _};
use iced::{Color, Point, Rectangle, Renderer, Size};

/// The renderer repaints what it thinks has changed, which misses some text and leaves stray lines.
/// A new background makes it repaint everything, so each count shifts that by less than a shade.
pub fn background_to_repaint(colour: Color, count: u8) -> Color {
    Color { r: f32::from_bits(colour.r.to_bits() + u32::from(count)), ..colour }
}

/// A layer of another size is repainted whole, which is quicker and surer than piece by piece. So each
/// count widens it by a part of a pixel.
pub fn layer_to_repaint(bounds: Rectangle, count: u8) -> Rectangle {
    Rectangle { width: bounds.width + f32::from(count) / 1024.0, ..bounds }
}

/// The renderer moves a picture back to a whole number of the picture's own pixels, but repaints only
/// where it was asked to draw. So the corner goes on such a pixel, and a hair past it.
pub fn place_picture(corner: Point, (width, height): (u32, u32), stretch: f32) -> Rectangle {
    let snap = |along: f32| ((along / stretch).round() + 0.01) * stretch;
    Rectangle::new(
        Point::new(snap(corner.x), snap(corner.y)),
        Size::new(width as f32, height as f32) * stretch,
    )
}

/// Centred in `bounds`. The renderer cuts text off at its layer only if the clipping bounds reach
/// beyond that layer, so they are the text's own and not the viewport.
pub fn fill_clipped_text(
    renderer: &mut Renderer,
    text: text::Text,
    bounds: Rectangle,
    colour: Color,
) {
    renderer.fill_text(text, bounds.center(), colour, bounds);
}

#[cfg(test)]
mod tests {
    use iced::advanced::Renderer as _;
    use iced::advanced::image::{Image, Renderer as _};
    use iced::advanced::renderer::Headless;
    use iced::widget::image::Handle;

    use super::*;

    const SIDE: u32 = 100;
    const WINDOW: Rectangle = Rectangle { x: 0.0, y: 0.0, width: SIDE as f32, height: SIDE as f32 };

    /// The middle of each pixel that `draw` paints.
    fn painted(draw: impl FnOnce(&mut Renderer)) -> Vec<Point> {
        let made = <Renderer as Headless>::new(Default::default(), 16.into(), Some("tiny-skia"));
        let mut renderer = iced::futures::executor::block_on(made).unwrap();
        renderer.reset(WINDOW);
        draw(&mut renderer);
        let pixels = renderer.screenshot(Size::new(SIDE, SIDE), 1.0, Color::BLACK);
        (0..)
            .zip(pixels.chunks(4))
            .filter(|(_, pixel)| pixel[0] > 0)
            .map(|(at, _)| Point::new((at % SIDE) as f32 + 0.5, (at / SIDE) as f32 + 0.5))
            .collect()
    }

    #[test]
    fn a_stretched_picture_strays_from_its_place_unless_it_is_placed_on_its_own_pixels() {
        let stays_within = |place: Rectangle| {
            let picture = Image::new(Handle::from_rgba(4, 4, vec![255; 64]));
            let pixels = painted(|renderer| renderer.draw_image(picture, place, WINDOW));
            assert_eq!(pixels.len(), 24 * 24);
            pixels.iter().all(|pixel| place.contains(*pixel))
        };
        let corner = Point::new(23.0, 35.0);
        assert!(stays_within(place_picture(corner, (4, 4), 6.0)));
        assert!(!stays_within(Rectangle::new(corner, Size::new(24.0, 24.0))));
    }

    #[test]
    fn text_strays_from_its_layer_unless_it_is_clipped_to_its_own_bounds() {
        let layer = Rectangle { width: 50.0, ..WINDOW };
        let text = || text::Text {
            content: "MMMMMM".to_owned(),
            bounds: WINDOW.size(),
            size: 16.into(),
            line_height: Default::default(),
            font: crate::gui::widget::style::regular(),
            align_x: text::Alignment::Center,
            align_y: iced::alignment::Vertical::Center,
            shaping: text::Shaping::Auto,
            wrapping: text::Wrapping::None,
        };
        let stays_within = |draw: &dyn Fn(&mut Renderer)| {
            let pixels = painted(|renderer| renderer.with_layer(layer, draw));
            assert!(!pixels.is_empty());
            pixels.iter().all(|pixel| layer.contains(*pixel))
        };
        assert!(stays_within(&|renderer| fill_clipped_text(
            renderer,
            text(),
            WINDOW,
            Color::WHITE
        )));
        assert!(!stays_within(&|renderer| renderer.fill_text(
            text(),
            WINDOW.center(),
            Color::WHITE,
            layer
        )));
    }

    #[test]
    fn a_layer_is_repainted_whole_when_its_count_changes() {
        let layer = |count| iced_tiny_skia::Layer {
            bounds: layer_to_repaint(WINDOW, count),
            ..Default::default()
        };
        assert_eq!(iced_tiny_skia::Layer::damage(&layer(1), &layer(1)), []);
        assert!(
            iced_tiny_skia::Layer::damage(&layer(1), &layer(2))
                .iter()
                .any(|area| WINDOW.is_within(area))
        );
    }

    /// Backgrounds are compared only when a real window is presented, which no test can do. So this
    /// fails at each new version, until somebody has checked that in its `window/compositor.rs`.
    #[test]
    fn backgrounds_differ_unseen_in_the_version_that_is_known_to_compare_them() {
        let colour = Color::from_rgb8(240, 240, 240);
        assert_ne!(background_to_repaint(colour, 1), colour);
        assert_eq!(background_to_repaint(colour, u8::MAX).into_rgba8(), colour.into_rgba8());
        let mut lock = include_str!("../../../Cargo.lock").lines();
        lock.find(|line| *line == r#"name = "iced_tiny_skia""#);
        assert_eq!(lock.next(), Some(r#"version = "0.14.1""#));
    }
}
