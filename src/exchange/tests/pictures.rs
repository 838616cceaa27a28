//! Pictures as cameras, scanners and editors write them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::exchange::picture::{checked_picture, encode_for_page};
use crate::exchange::{Source, decode_picture, encode_thumbnail, upright, without_metadata};

const ADDRESS: &[u8] = b"12 Elm Street.";

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn stripes() -> RgbImage {
    RgbImage::from_fn(32, 48, |x, _| Rgb([if x < 16 { 200 } else { 20 }, 90, 90]))
}

fn stored(bytes: &[u8]) -> crate::model::Result<Vec<u8>> {
    checked_picture(&Source { name: String::new(), bytes: bytes.into() })
}

fn jpeg_segment(marker: u8, contents: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(contents.len() as u16 + 2).to_be_bytes()[..], contents].concat()
}

#[test]
fn an_address_is_taken_out_wherever_it_lies_and_the_pixels_stay_as_they_are() {
    let jpeg = encoded(stripes(), ImageFormat::Jpeg);
    let (body, end) = jpeg.split_at(jpeg.len() - 2);
    for marker in [0xe1, 0xe2, 0xed, 0xfe] {
        let segment = jpeg_segment(marker, ADDRESS);
        assert_eq!(without_metadata(&[&jpeg[..2], &segment, &jpeg[2..]].concat()).unwrap(), jpeg);
        assert_eq!(without_metadata(&[body, &segment, end].concat()).unwrap(), jpeg);
    }
    let length = ADDRESS.len() as u32;
    let png = encoded(stripes(), ImageFormat::Png);
    let (body, end) = png.split_at(png.len() - 12);
    for kind in [b"eXIf", b"tEXt", b"iTXt", b"prVt"] {
        let tagged = [body, &length.to_be_bytes(), kind, ADDRESS, &[0; 4], end].concat();
        assert_eq!(without_metadata(&tagged).unwrap(), png);
    }
    let webp = encoded(stripes(), ImageFormat::WebP);
    let mut tagged = [&webp[..], b"XMP ", &length.to_le_bytes(), ADDRESS].concat();
    let size = tagged.len() as u32 - 8;
    tagged[4..8].copy_from_slice(&size.to_le_bytes());
    assert_eq!(without_metadata(&tagged).unwrap(), webp);
    for file in [jpeg, png, webp] {
        assert_eq!(without_metadata(&[&file, ADDRESS].concat()).unwrap(), file);
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    for format in [
        ImageFormat::Jpeg,
        ImageFormat::Png,
        ImageFormat::WebP,
        ImageFormat::Gif,
        ImageFormat::Bmp,
        ImageFormat::Tiff,
    ] {
        let file = encoded(stripes(), format);
        assert!(stored(&file[..file.len() - 20]).is_err(), "{format:?}");
    }
}

#[test]
fn other_formats_are_stored_as_one_that_every_reader_of_a_pack_has() {
    let mut files = [ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Tiff]
        .map(|format| encoded(stripes(), format))
        .to_vec();
    #[cfg(feature = "heic")]
    files.push(heifer::encode_rgb8(32, 48, &stripes(), &Default::default()).unwrap());
    for file in files {
        let stored = stored(&file).unwrap();
        assert!(matches!(image::guess_format(&stored), Ok(ImageFormat::Png | ImageFormat::Jpeg)));
        let picture = upright(&stored).unwrap().into_rgb8();
        assert!(picture[(4, 4)][0].abs_diff(200) < 12 && picture[(28, 40)][0].abs_diff(20) < 12);
    }
}

#[test]
fn transparency_is_white_in_a_page_and_kept_in_a_thumbnail() {
    let file = encoded(RgbaImage::from_pixel(16, 16, Rgba([0, 255, 0, 0])), ImageFormat::Png);
    let small = decode_picture(&file, 8, 8).unwrap();
    assert_eq!(
        upright(&encode_for_page(small.clone()).unwrap()).unwrap().into_rgb8()[(0, 0)].0,
        [255; 3]
    );
    assert_eq!(upright(&encode_thumbnail(small).unwrap()).unwrap().into_rgba8()[(0, 0)][3], 0);
}
