//! A user's PNG, JPEG or WebP, as pixels.

use std::io::{Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use crate::ReadError;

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
    /// Whether a file that starts so is a picture, unless it is too soon to tell. A GIF or a BMP is one, and is not read.
    pub fn starts(head: &[u8]) -> Option<bool> {
        // A `?` stands for any byte.
        let signatures: [&[u8]; 5] = [b"\x89PNG", b"\xFF\xD8\xFF", b"RIFF????WEBP", b"GIF8?a", b"BM????\0\0"];
        let matching =
            signatures.into_iter().find(|wanted| wanted.iter().zip(head).all(|(&a, &b)| a == b || a == b'?'));
        matching.map_or(Some(false), |signature| (head.len() >= signature.len()).then_some(true))
    }

    /// Refuses a picture of over [`MAX_PIXELS`] before it is unpacked.
    pub fn read(mut source: impl Read) -> Result<Self, ReadError> {
        Self::decode(&mut source)
    }

    /// It is not generic, so that the decoders are compiled only once.
    fn decode(source: &mut dyn Read) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(ReadError::Content(format!("the picture is larger than the limit of {} MiB", MAX_BYTES >> 20)));
        }
        let mut decoder =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let limit = MAX_PIXELS / 1_000_000;
            return Err(ReadError::Content(format!(
                "the picture has {width} × {height} pixels, and the limit is {limit} million; crop it or scale it down"
            )));
        }
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        picture.apply_orientation(orientation);
        Ok(Self(if picture.color().has_alpha() { on_white(picture) } else { picture.into_rgb8() }))
    }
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

fn unreadable(error: ImageError) -> ReadError {
    ReadError::Content(match error {
        ImageError::Unsupported(_) => "this kind of picture is not read; save it as a plain PNG, JPEG or WebP".into(),
        error => format!("the picture is damaged or cut short: {}", error.to_string().trim_end()),
    })
}
