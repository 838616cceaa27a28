//! Shrinking without jagged edges, many times as fast as `image` does it.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbImage;

pub fn resized(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let mut resized = RgbImage::new(width, height);
    let from = TypedImageRef::<U8x3>::from_buffer(picture.width(), picture.height(), picture);
    // The buffers are those of whole pictures, so none of this can fail.
    if let Ok(from) = from
        && let Ok(mut to) = TypedImage::from_buffer(width, height, &mut resized)
    {
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Hamming));
        Resizer::new().resize_typed(&from, &mut to, &options).ok();
    }
    resized
}
