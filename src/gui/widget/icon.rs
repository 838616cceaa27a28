//! Icons, drawn as strokes, since many machines lack the glyphs for symbols.

use std::cell::RefCell;
use std::collections::HashMap;

use iced::advanced::image::{Handle, Image, Renderer as _};
use iced::widget::space;
use iced::{Element, Renderer};
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::style::{ColourRoles, Tone};
use super::wrapper::{Behaviour, PointerPlace, wrap};
use crate::exchange::decode_picture;

const SIZE: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    Down,
    Left,
    Right,
    Star,
    Sort,
    Pencil,
    Bin,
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
            Self::Down => &[&[5, 7, 8, 10, 11, 7]],
            Self::Left => &[&[10, 3, 5, 8, 10, 13]],
            Self::Right => &[&[6, 3, 11, 8, 6, 13]],
            Self::Star => &[&[8, 1, 10, 6, 15, 6, 11, 10, 12, 15, 8, 12, 4, 15, 5, 10, 1, 6, 6, 6, 8, 1]],
            Self::Pencil => &[&[2, 14, 3, 10, 11, 2, 14, 5, 6, 13, 2, 14], &[9, 4, 12, 7]],
            Self::Bin => &[&[2, 4, 14, 4], &[6, 4, 6, 2, 10, 2, 10, 4], &[4, 4, 5, 14, 11, 14, 12, 4]],
            Self::Sort => &[&[2, 4, 14, 4], &[2, 8, 10, 8], &[2, 12, 6, 12]],
        }
    }
}

/// At twice the size, which halves cleanly. The software renderer takes far longer over a drawing
/// than over a picture, whatever their size.
fn picture(shape: Icon, [red, green, blue, _]: [u8; 4]) -> Option<Handle> {
    let side = 2 * SIZE as u32;
    let mut path = PathBuilder::new();
    for stroke in shape.strokes() {
        for (at, &[x, y]) in stroke.as_chunks().0.iter().enumerate() {
            if at == 0 {
                path.move_to(x.into(), y.into());
            } else {
                path.line_to(x.into(), y.into());
            }
        }
    }
    let pen = Stroke {
        width: 1.5,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    let mut pixels = Pixmap::new(side, side)?;
    pixels.stroke_path(
        &path.finish()?,
        &Paint::default(),
        &pen,
        Transform::from_scale(2.0, 2.0),
        None,
    );
    let coloured: Vec<_> =
        pixels.pixels().iter().flat_map(|pixel| [red, green, blue, pixel.alpha()]).collect();
    Some(Handle::from_rgba(side, side, coloured))
}

/// An icon, and its colour.
type Inked = (Icon, [u8; 4]);

thread_local! {
    static PICTURES: RefCell<HashMap<Inked, Option<Handle>>> = RefCell::default();
}

struct Drawn(Icon, Tone);

impl<M> Behaviour<'_, M> for Drawn {
    fn draw(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        place: PointerPlace,
        _: impl FnOnce(&mut Renderer),
    ) {
        let colour = roles.tone(self.1).into_rgba8();
        PICTURES.with_borrow_mut(|pictures| {
            if let Some(picture) =
                pictures.entry((self.0, colour)).or_insert_with(|| picture(self.0, colour))
            {
                let corner = iced::Point::new(place.bounds.x.round(), place.bounds.y.round());
                let bounds = iced::Rectangle::new(corner, iced::Size::new(SIZE, SIZE));
                renderer.draw_image(Image::new(&*picture), bounds, place.viewport);
            }
        });
    }
}

pub fn icon<'a, M: 'a>(shape: Icon, tone: Tone) -> Element<'a, M> {
    wrap(space().width(SIZE).height(SIZE), Drawn(shape, tone))
}

/// The window's own icon.
pub fn application() -> Option<iced::window::Icon> {
    let picture = decode_picture(include_bytes!("../../../assets/shoebox.png"), 128, 128).ok()?;
    let (width, height) = picture.dimensions();
    iced::window::icon::from_rgba(picture.into_raw(), width, height).ok()
}
