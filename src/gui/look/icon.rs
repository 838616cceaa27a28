//! Icons, drawn as strokes, since many machines lack the glyphs for symbols.

use iced::widget::canvas::{self, Geometry, LineCap, LineJoin, Path, Stroke};
use iced::{Color, Element, Point, Rectangle, Renderer, Theme, mouse};

use super::sketch::Sketch;
use super::style::{Roles, Tone};
use crate::exchange::decode_picture;

const SIZE: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Cards,
    Box,
    Decks,
    Play,
    Chart,
    Book,
    Sliders,
    Plus,
    Minus,
    Tick,
    Cross,
    Alert,
    Info,
    Undo,
    Redo,
    Grid,
    Rows,
}

impl Icon {
    pub fn for_tone(tone: Tone) -> Self {
        match tone {
            Tone::Good => Self::Tick,
            Tone::Bad => Self::Cross,
            Tone::Warn => Self::Alert,
            Tone::Plain | Tone::Muted | Tone::Accent => Self::Info,
        }
    }

    /// Polylines on a 16 by 16 grid, as x and y in turn.
    #[rustfmt::skip]
    fn strokes(self) -> &'static [&'static [u8]] {
        match self {
            Self::Cards => &[&[3, 1, 13, 1, 13, 15, 3, 15, 3, 1], &[6, 5, 10, 5], &[6, 8, 10, 8]],
            Self::Box => &[&[1, 3, 15, 3, 15, 6, 1, 6, 1, 3], &[2, 6, 2, 14, 14, 14, 14, 6], &[6, 9, 10, 9]],
            Self::Decks => &[&[2, 5, 10, 5, 10, 15, 2, 15, 2, 5], &[5, 5, 5, 1, 14, 1, 14, 12, 10, 12]],
            Self::Play => &[&[4, 2, 14, 8, 4, 14, 4, 2]],
            Self::Chart => &[&[1, 14, 15, 14], &[4, 14, 4, 9], &[8, 14, 8, 2], &[12, 14, 12, 6]],
            Self::Book => &[&[8, 4, 1, 2, 1, 12, 8, 14, 15, 12, 15, 2, 8, 4, 8, 14]],
            Self::Sliders => &[&[1, 5, 15, 5], &[1, 11, 15, 11], &[5, 2, 5, 8], &[11, 8, 11, 14]],
            Self::Plus => &[&[8, 4, 8, 12], &[4, 8, 12, 8]],
            Self::Minus => &[&[4, 8, 12, 8]],
            Self::Tick => &[&[3, 9, 6, 12, 13, 4]],
            Self::Cross => &[&[4, 4, 12, 12], &[12, 4, 4, 12]],
            Self::Alert => &[&[8, 1, 15, 14, 1, 14, 8, 1], &[8, 6, 8, 10]],
            Self::Info => &[&[2, 2, 14, 2, 14, 14, 2, 14, 2, 2], &[8, 7, 8, 11], &[8, 4, 8, 5]],
            Self::Undo => &[&[5, 2, 2, 6, 5, 9], &[2, 6, 11, 6, 14, 8, 14, 11, 11, 14, 7, 14]],
            Self::Redo => &[&[11, 2, 14, 6, 11, 9], &[14, 6, 5, 6, 2, 8, 2, 11, 5, 14, 9, 14]],
            Self::Grid => &[&[2, 2, 14, 2, 14, 14, 2, 14, 2, 2], &[8, 2, 8, 14], &[2, 8, 14, 8]],
            Self::Rows => &[&[2, 4, 14, 4], &[2, 8, 14, 8], &[2, 12, 14, 12]],
        }
    }
}

struct Drawn(Icon, Tone);

impl<M> canvas::Program<M> for Drawn {
    type State = Sketch<(Icon, Color)>;

    fn draw(
        &self,
        sketch: &Self::State,
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let path = Path::new(|path| {
            for stroke in self.0.strokes() {
                let mut points =
                    stroke.as_chunks().0.iter().map(|&[x, y]| Point::new(x.into(), y.into()));
                if let Some(start) = points.next() {
                    path.move_to(start);
                }
                for point in points {
                    path.line_to(point);
                }
            }
        });
        let colour = Roles::of(theme).tone(self.1);
        let pen = Stroke::default()
            .with_width(1.5)
            .with_color(colour)
            .with_line_cap(LineCap::Round)
            .with_line_join(LineJoin::Round);
        sketch.of((self.0, colour), renderer, bounds.size(), |frame| frame.stroke(&path, pen))
    }
}

pub fn icon<'a, M: 'a>(shape: Icon, tone: Tone) -> Element<'a, M> {
    canvas::Canvas::new(Drawn(shape, tone)).width(SIZE).height(SIZE).into()
}

/// The window's own icon.
pub fn application() -> Option<iced::window::Icon> {
    let picture = decode_picture(include_bytes!("../../../assets/shoebox.png"), 128, 128).ok()?;
    let (width, height) = picture.dimensions();
    iced::window::icon::from_rgba(picture.into_raw(), width, height).ok()
}
