//! A user's PNG, JPEG or WebP, as pixels.

use std::io::{Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use triline_io::{BinaryKind, ReadError};

/// The most pixels that a picture may have: more than a screen of 8K.
pub const MAX_PIXELS: u64 = 40_000_000;
const MAX_BYTES: u64 = 128 << 20;

/// A picture's pixels, the right way up, and on white where it was transparent.
#[derive(Clone)]
pub struct Bitmap(pub(crate) RgbImage);

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Bitmap({} × {})", self.0.width(), self.0.height())
    }
}

impl Bitmap {
    /// Refuses a picture of over [`MAX_PIXELS`] before it is unpacked.
    pub fn read(mut source: impl Read) -> Result<Self, ReadError> {
        Self::decode(open(&read_bytes(&mut source)?)?)
    }

    pub(crate) fn decode(mut decoder: Box<dyn ImageDecoder + '_>) -> Result<Self, ReadError> {
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        picture.apply_orientation(orientation);
        Ok(Self(if picture.color().has_alpha() { on_white(picture) } else { picture.into_rgb8() }))
    }
}

pub(crate) fn read_bytes(source: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(ReadError::Content(format!("the picture is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// A decoder that has read the header, and found the picture within [`MAX_PIXELS`].
pub(crate) fn open(bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, ReadError> {
    let decoder = match ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder() {
        Err(ImageError::Unsupported(_)) => {
            let kind = BinaryKind::of(bytes).map_or("of no known format".into(), |kind| kind.extension.to_uppercase());
            let message = format!("this picture ({kind}) is not read; save it as a plain PNG, JPEG or WebP");
            return Err(ReadError::Content(message));
        }
        decoder => decoder.map_err(damaged)?,
    };
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let limit = MAX_PIXELS / 1_000_000;
        return Err(ReadError::Content(format!(
            "the picture has {width} × {height} pixels, and the limit is {limit} million; crop it or scale it down"
        )));
    }
    Ok(Box::new(decoder))
}

fn on_white(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    let mut flat = RgbImage::new(picture.width(), picture.height());
    for (flat, &[red, green, blue, alpha]) in flat.as_chunks_mut::<3>().0.iter_mut().zip(picture.as_chunks::<4>().0) {
        let blend = |channel: u8| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8;
        *flat = [blend(red), blend(green), blend(blue)];
    }
    flat
}

pub(crate) fn damaged(error: impl ToString) -> ReadError {
    ReadError::Content(format!("the picture is damaged or cut short: {}", error.to_string().trim_end()))
}
