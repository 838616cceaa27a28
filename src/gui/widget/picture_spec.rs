//! A card's picture at exactly the size at which it is drawn. The software renderer is several times
//! slower over a picture that it has to scale.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::exchange::decode_picture;
use crate::exchange::print::{Fonts, frame_ink};
use crate::library::{Library, THUMBNAIL};
use crate::model::{ImageId, Portrait};

pub const ASPECT: f32 = 88.0 / 63.0;
/// A scan that would be stretched more than this keeps its own shape, as a domino does.
const SLIGHT_STRETCH: std::ops::RangeInclusive<f32> = 0.9..=1.1;

/// A picture that a host has sent, which is kept only while its game is open. Two are the same if
/// they are one allocation, which is quick to tell in every frame.
#[derive(Debug, Clone)]
pub struct ReceivedPicture(pub Arc<[u8]>);

impl PartialEq for ReceivedPicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ReceivedPicture {}

impl Hash for ReceivedPicture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Art {
    Scan(ImageId),
    /// A picture that is not of a card's shape, in the middle of a card's place.
    Uncropped(ImageId),
    Received(ReceivedPicture),
    Drawn(Arc<Portrait>),
    /// The back of a card whose game has no picture of it.
    PlainBack,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pose {
    /// As in a binder: a card that is wider than tall lies on its side.
    Upright,
    /// The way up that it is read. What is taller than its place is cut off, as in a stack.
    AsHeld,
    /// A quarter turn from that.
    Turned,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PictureSpec {
    pub art: Art,
    pub pose: Pose,
    /// In pixels.
    pub size: (u32, u32),
    pub is_grey: bool,
}

impl PictureSpec {
    /// With whether the scan is wider than tall.
    pub fn of_scan(&self, id: ImageId, library: &Library) -> Option<(RgbaImage, bool)> {
        let side = (self.size.0 as f32 * ASPECT) as u32;
        Some(self.fitted(library.pictures().thumbnail(id, side.max(THUMBNAIL)).ok()??))
    }

    pub fn of_received(&self, picture: &ReceivedPicture) -> Option<(RgbaImage, bool)> {
        Some(self.fitted(decode_picture(&picture.0, u32::MAX, u32::MAX).ok()?))
    }

    fn fitted(&self, mut scan: RgbaImage) -> (RgbaImage, bool) {
        let is_wide = scan.width() > scan.height();
        if self.pose == Pose::Turned || is_wide && self.pose == Pose::Upright {
            scan = imageops::rotate90(&scan);
        }
        let (width, height) = self.whole(scan.width() > scan.height());
        let stretch = width as f32 * scan.height() as f32 / (height as f32 * scan.width() as f32);
        if !SLIGHT_STRETCH.contains(&stretch) {
            return (self.finished(centred(scan, width, height)), is_wide);
        }
        let mut picture = imageops::resize(&scan, width, height, FilterType::CatmullRom);
        round_corners(&mut picture);
        (self.finished(picture), is_wide)
    }

    pub fn of_uncropped(&self, id: ImageId, library: &Library) -> Option<RgbaImage> {
        let (width, height) = self.size;
        let scan = library.pictures().thumbnail(id, height.max(THUMBNAIL)).ok()??;
        Some(centred(scan, width, height))
    }

    pub fn of_portrait(&self, card: &Portrait, font: &Fonts) -> Option<RgbaImage> {
        Some(self.finished(match self.pose {
            Pose::Turned => {
                imageops::rotate90(&font.draw_face(card, (self.size.1, self.size.0)).ok()?)
            }
            Pose::Upright | Pose::AsHeld => font.draw_face(card, self.whole(false)).ok()?,
        }))
    }

    pub fn of_plain_back(&self) -> RgbaImage {
        let (width, height) = self.size;
        let [red, green, blue] = frame_ink(7).0;
        let margin = width.min(height) / 8;
        let mut picture = RgbaImage::from_fn(width, height, |x, y| {
            let inset = x.min(y).min(width - 1 - x).min(height - 1 - y);
            let lighter = if inset == margin { 80 } else { 0 };
            Rgba([red + lighter, green + lighter, blue + lighter, u8::MAX])
        });
        round_corners(&mut picture);
        picture
    }

    /// The size of the whole card, of which only the top may be shown.
    fn whole(&self, is_wide: bool) -> (u32, u32) {
        let (width, height) = self.size;
        let natural = (width as f32 * if is_wide { ASPECT.recip() } else { ASPECT }).round() as u32;
        (width, if natural.abs_diff(height) <= 2 { height } else { natural })
    }

    fn finished(&self, mut picture: RgbaImage) -> RgbaImage {
        if self.is_grey {
            for Rgba([red, green, blue, _]) in picture.pixels_mut() {
                let grey = *red / 4 + *green / 2 + *blue / 4;
                [*red, *green, *blue] = [grey; 3];
            }
        }
        imageops::crop_imm(&picture, 0, 0, self.size.0, self.size.1).to_image()
    }
}

fn round_corners(picture: &mut RgbaImage) {
    let (width, height) = picture.dimensions();
    let radius = width.min(height) / 21;
    for (x, y) in (0..radius).flat_map(|x| (0..radius).map(move |y| (x, y))) {
        let outside = ((radius - x) as f32 - 0.5).hypot((radius - y) as f32 - 0.5) - radius as f32;
        let alpha = ((0.5 - outside).clamp(0.0, 1.0) * 255.0) as u8;
        for (x, y) in
            [(x, y), (width - 1 - x, y), (x, height - 1 - y), (width - 1 - x, height - 1 - y)]
        {
            picture[(x, y)][3] = picture[(x, y)][3].min(alpha);
        }
    }
}

/// As large as fits, with nothing around it.
fn centred(scan: RgbaImage, width: u32, height: u32) -> RgbaImage {
    let fitted = image::DynamicImage::from(scan).resize(width, height, FilterType::CatmullRom);
    let mut picture = RgbaImage::new(width, height);
    let margin = |room: u32, length: u32| i64::from(room.saturating_sub(length) / 2);
    imageops::overlay(
        &mut picture,
        &fitted,
        margin(width, fitted.width()),
        margin(height, fitted.height()),
    );
    picture
}
