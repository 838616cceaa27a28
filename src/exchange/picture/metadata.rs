//! Copying a JPEG, PNG or WebP file with only the parts that draw it.
//!
//! Parts are kept by a list of those that are needed, since a place or a name can be in any other:
//! EXIF, XMP, IPTC, a comment, or a second picture after the end of the first.

pub const JPEG: &[u8] = b"\xff\xd8";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

pub struct Stripped {
    pub bytes: Vec<u8>,
    /// The file goes on to its proper end.
    pub is_whole: bool,
}

/// Gives nothing for a file of another format.
pub fn strip(file: &[u8]) -> Option<Stripped> {
    let mut bytes = Vec::with_capacity(file.len());
    let end = if let Some(segments) = file.strip_prefix(JPEG) {
        copy_jpeg(segments, &mut bytes)
    } else if let Some(chunks) = file.strip_prefix(PNG) {
        copy_png(chunks, &mut bytes)
    } else if file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WEBP") {
        copy_webp(file, &mut bytes)
    } else {
        return None;
    };
    Some(Stripped { bytes, is_whole: end.is_some() })
}

/// Each of these gives nothing if the file stops before its end.
fn copy_jpeg(mut rest: &[u8], out: &mut Vec<u8>) -> Option<()> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    out.extend(JPEG);
    loop {
        rest = &rest[next_jpeg_marker(rest)?..];
        let marker = rest[1];
        if marker == END_OF_IMAGE {
            out.extend(&rest[..2]);
            return Some(());
        }
        let length = u16::from_be_bytes(rest.get(2..4)?.try_into().ok()?);
        let (segment, after) = rest.split_at_checked(2 + usize::from(length))?;
        if draws_jpeg(marker, segment.get(4..)?) {
            out.extend(segment);
        }
        rest = after;
        if marker == START_OF_SCAN {
            let (scan, after) = rest.split_at(next_jpeg_marker(rest).unwrap_or(rest.len()));
            out.extend(scan);
            rest = after;
        }
    }
}

/// Passes over padding, escaped bytes and restart marks, which all start as a marker does.
fn next_jpeg_marker(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(0xff, bytes)
        .find(|&at| !matches!(bytes.get(at + 1), None | Some(0x00 | 0x01 | 0xd0..=0xd8 | 0xff)))
}

fn draws_jpeg(marker: u8, contents: &[u8]) -> bool {
    /// With no thumbnail.
    const JFIF_LENGTH: usize = 14;
    match marker {
        0xe0 => contents.starts_with(b"JFIF\0") && contents.len() == JFIF_LENGTH,
        0xe2 => contents.starts_with(b"ICC_PROFILE\0"),
        0xee => contents.starts_with(b"Adobe"),
        // Other applications' segments, and comments.
        0xe1..=0xfe => false,
        _ => true,
    }
}

fn copy_png(mut rest: &[u8], out: &mut Vec<u8>) -> Option<()> {
    const DRAWING: [&[u8]; 12] = [
        b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
        b"sBIT", b"pHYs",
    ];
    /// A chunk's length, kind and checksum.
    const FRAME: usize = 12;
    out.extend(PNG);
    loop {
        let length = u32::from_be_bytes(rest.get(..4)?.try_into().ok()?) as usize;
        let (chunk, after) = rest.split_at_checked(length.checked_add(FRAME)?)?;
        let kind = &chunk[4..8];
        if DRAWING.contains(&kind) {
            out.extend(chunk);
        }
        if kind == b"IEND" {
            return Some(());
        }
        rest = after;
    }
}

fn copy_webp(file: &[u8], out: &mut Vec<u8>) -> Option<()> {
    const DRAWING: [&[u8]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP", b"ANIM", b"ANMF"];
    const HAS_EXIF_OR_XMP: u8 = 0b1100;
    /// A chunk's kind and length.
    const FRAME: usize = 8;
    let length_of = |chunk: &[u8]| {
        (u32::from_le_bytes(chunk.get(4..FRAME)?.try_into().ok()?) as usize).checked_add(FRAME)
    };
    out.extend(&file[..12]);
    let mut rest = file.get(12..length_of(file)?)?;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at_checked(length_of(rest)?)?;
        let padding = chunk.len() % 2;
        if DRAWING.contains(&&chunk[..4]) {
            let start = out.len();
            out.extend(chunk);
            if chunk.starts_with(b"VP8X") {
                *out.get_mut(start + FRAME)? &= !HAS_EXIF_OR_XMP;
            }
            out.resize(out.len() + padding, 0);
        }
        rest = after.get(padding..).unwrap_or_default();
    }
    let length = (out.len() - FRAME) as u32;
    out[4..FRAME].copy_from_slice(&length.to_le_bytes());
    Some(())
}
