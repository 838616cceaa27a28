//! Printings' pictures, and their thumbnails.

use std::path::Path;

use super::Change;
use super::Pictures;
use crate::exchange::{decode_picture, encode_thumbnail, read_picture};
use crate::model::{Face, ImageId, PrintingId, Result, msg};

/// The longer side of a thumbnail, in pixels.
pub const THUMBNAIL: u32 = 420;
/// A smaller file decodes about as quickly as its thumbnail would.
const WORTH_A_THUMBNAIL: usize = 150_000;

impl Pictures<'_> {
    pub fn image(&self, id: ImageId) -> Result<Option<Vec<u8>>> {
        self.library.store.image(id)
    }

    /// A picture whose longer side is at most `side`.
    pub fn thumbnail(&self, id: ImageId, side: u32) -> Result<Option<image::RgbaImage>> {
        if side > THUMBNAIL {
            return self
                .image(id)?
                .map(|original| decode_picture(&original, side, side))
                .transpose();
        }
        if let Some(Ok(cached)) =
            self.library.store.thumbnail(id)?.map(|bytes| decode_picture(&bytes, side, side))
        {
            return Ok(Some(cached));
        }
        let Some(original) = self.image(id)? else { return Ok(None) };
        if original.len() < WORTH_A_THUMBNAIL {
            return decode_picture(&original, side, side).map(Some);
        }
        let thumbnail = encode_thumbnail(decode_picture(&original, THUMBNAIL, THUMBNAIL)?)?;
        // With no room for the cache, it is only made again.
        self.library.store.cache_thumbnail(id, &thumbnail).ok();
        decode_picture(&thumbnail, side, side).map(Some)
    }

    /// Attaches a scan or, given no file, takes one off.
    pub fn set_scan(&self, id: PrintingId, face: Face, file: Option<&Path>) -> Result<Change> {
        let bytes = file
            .map(|file| self.library.require_readable(file).and_then(|()| read_picture(file)))
            .transpose()?;
        self.library.change(|tx| {
            self.library.cards().stored_printing(id)?;
            tx.set_scan(id, face, bytes.map(|bytes| tx.add_image(&bytes)).transpose()?)?;
            Ok(msg!("card.scanned"))
        })
    }
}
