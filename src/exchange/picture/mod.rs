//! Card scans and photographs. They are stored as PNG, JPEG or WebP, with nothing but their pixels.

mod metadata;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage, RgbaImage};

use super::Source;
use crate::model::{Error, Result, SheetCell, bail, digest, error, limits};
use metadata::Stripped;

const ENDINGS: [&str; 12] =
    ["png", "jpg", "jpeg", "jpe", "jfif", "webp", "gif", "bmp", "tif", "tiff", "heic", "heif"];

pub fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|found| ENDINGS.iter().any(|end| found.eq_ignore_ascii_case(end)))
}

/// The photographs in a folder and those within it, by name. Any other path stands for itself.
pub fn photos_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let files =
        entries.filter_entry(|entry| !is_hidden(entry)).flatten().map(|entry| entry.into_path());
    let photos: Vec<_> =
        files.filter(|file| is_picture(file) && file.is_file()).take(limits::PHOTOS + 1).collect();
    let refusal = match photos.len() {
        0 => error!("photo.empty-folder"),
        1..=limits::PHOTOS => return Ok(photos),
        _ => error!("photo.too-many", limit = limits::PHOTOS),
    };
    Err(refusal.in_file(&path.display().to_string()))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    error!("import.bad-image", cause = cause.to_string())
}

fn is_heic(bytes: &[u8]) -> bool {
    matches!(bytes.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1"))
}

#[cfg(feature = "heic")]
fn decode_heic(bytes: &[u8]) -> Result<DynamicImage> {
    let options = heifer::Options { max_pixels: limits::IMAGE_PIXELS, ..Default::default() };
    let picture = heifer::decode_srgb_rgba8(bytes, &options).map_err(unreadable)?;
    let pixels = RgbaImage::from_raw(picture.width, picture.height, picture.data);
    Ok(pixels.ok_or_else(|| unreadable("HEIC"))?.into())
}

#[cfg(not(feature = "heic"))]
fn decode_heic(_: &[u8]) -> Result<DynamicImage> {
    bail!("photo.heic")
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
    let decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(unreadable)?
        .into_decoder()
        .map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        bail!("import.image-too-large", limit = limits::IMAGE_PIXELS / 1_000_000);
    }
    Ok(decoder)
}

/// The image as a camera meant it.
pub fn upright(bytes: &[u8]) -> Result<DynamicImage> {
    if is_heic(bytes) {
        return decode_heic(bytes);
    }
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// The image upright, and no larger than `width` by `height`.
pub fn decode_picture(bytes: &[u8], width: u32, height: u32) -> Result<RgbaImage> {
    let mut picture = upright(bytes)?;
    if picture.color().has_alpha() {
        // Shrinking would blend whatever colour the invisible pixels have into their neighbours.
        let mut pixels = picture.into_rgba8();
        for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] == 0) {
            pixel.0 = [255, 255, 255, 0];
        }
        picture = pixels.into();
    }
    if picture.width() > width || picture.height() > height {
        picture = picture.thumbnail(width, height);
    }
    Ok(picture.into_rgba8())
}

/// The picture as it looks on white paper.
pub fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|ink| (255 - (255 - ink) * alpha / 255) as u8))
    })
}

pub fn encode_png(picture: &DynamicImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map_err(unreadable)?;
    Ok(bytes.into_inner())
}

fn encode_jpeg(picture: &RgbImage, quality: u8) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(picture).map_err(unreadable)?;
    Ok(bytes)
}

/// A JPEG of the pixels and nothing else.
pub fn encode_scan(picture: &RgbImage) -> Result<Vec<u8>> {
    encode_jpeg(picture, 92)
}

/// A small file of a small picture: a JPEG, unless some of it is transparent.
pub fn encode_thumbnail(picture: RgbaImage) -> Result<Vec<u8>> {
    if is_opaque(&picture) { encode_for_page(picture) } else { encode_png(&picture.into()) }
}

/// A small JPEG, with white in place of what is transparent.
pub(super) fn encode_for_page(picture: RgbaImage) -> Result<Vec<u8>> {
    encode_jpeg(&on_white(picture.into()), 88)
}

fn is_opaque(picture: &RgbaImage) -> bool {
    picture.pixels().all(|pixel| pixel[3] == 255)
}

/// A picture without anything that could tell where, when, by whom or with what it was made.
/// Its pixels are copied as they are, unless they must be turned or their format is not one we store.
pub fn without_metadata(bytes: &[u8]) -> Result<Vec<u8>> {
    if let Some(stripped) = metadata::strip(bytes)
        && decoder(bytes)?.orientation().map_err(unreadable)? == Orientation::NoTransforms
    {
        return Ok(stripped.bytes);
    }
    let picture = upright(bytes)?.into_rgba8();
    let is_photograph = is_heic(bytes) || bytes.starts_with(metadata::JPEG);
    let is_opaque = is_opaque(&picture);
    let picture = DynamicImage::from(picture);
    if !is_photograph || !is_opaque {
        let png =
            if is_opaque { encode_png(&picture.to_rgb8().into()) } else { encode_png(&picture) }?;
        if png.len() as u64 <= limits::IMAGE_BYTES {
            return Ok(png);
        }
    }
    encode_scan(&on_white(picture))
}

/// Decoders fill in what a download or a copy has cut off, and say nothing.
fn require_whole(stripped: Option<&Stripped>) -> Result<()> {
    if stripped.is_some_and(|file| !file.is_whole) {
        bail!("import.image-cut-short");
    }
    Ok(())
}

/// A file as it is to be stored, if it is a whole picture within the limits.
pub fn read_picture(path: &Path) -> Result<Vec<u8>> {
    checked_picture(&Source::read_at_most(path, limits::IMAGE_BYTES)?)
}

pub(super) fn checked_picture(source: &Source) -> Result<Vec<u8>> {
    require_whole(metadata::strip(&source.bytes).as_ref())
        .and_then(|()| without_metadata(&source.bytes))
        .map_err(|error| source.fail(error))
}

/// What a host sent for a picture, as it is to be stored. A dead host sends a web page instead.
pub fn downloaded_picture(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let source = Source { name: String::new(), bytes };
    if source.bytes.trim_ascii_start().starts_with(b"<") {
        bail!("download.page-not-picture");
    }
    checked_picture(&source)
}

/// These cells of a sheet of faces, each as it is to be stored.
pub fn cut_sheet(
    sheet: &[u8],
    cells: impl IntoIterator<Item = SheetCell>,
) -> Result<Vec<Result<Vec<u8>>>> {
    let sheet = on_white(upright(sheet)?);
    let cut = |cell: SheetCell| {
        let [left, top, width, height] = cell.bounds(sheet.width(), sheet.height());
        encode_scan(&image::imageops::crop_imm(&sheet, left, top, width, height).to_image())
    };
    Ok(cells.into_iter().map(cut).collect())
}

pub struct Photograph {
    pub upright: RgbImage,
    /// It stays the same when the photograph is rated, tagged or captioned.
    pub digest: String,
    pub file_digest: String,
}

pub fn read_photo(path: &Path) -> Result<Photograph> {
    let source = Source::read_at_most(path, limits::IMAGE_BYTES)?;
    let stripped = metadata::strip(&source.bytes);
    require_whole(stripped.as_ref()).map_err(|error| source.fail(error))?;
    let (picture, file_digest) = rayon::join(|| upright(&source.bytes), || digest(&source.bytes));
    let upright = on_white(picture.map_err(|error| source.fail(error))?);
    // Two versions of a JPEG decoder need not give the very same pixels.
    let digest = match stripped {
        Some(file) if source.bytes.starts_with(metadata::JPEG) => digest(&file.bytes),
        _ => digest(upright.as_raw()),
    };
    Ok(Photograph { upright, digest, file_digest })
}
