//! A picture for a book's cover, in colours that a printer takes as they are.
//!
//! KDP removes colour profiles from a PDF, so a picture with one is converted to sRGB here.

use std::io::Read;

use image::{DynamicImage, ImageDecoder, RgbaImage};
use qcms::{DataType, Intent, Profile, Transform};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::bitmap::{self, Bitmap, damaged};
use triline_io::ReadError;

/// Where an ICC profile's header names its colour space.
const COLOUR_SPACE: std::ops::Range<usize> = 16..20;

/// A picture's pixels, the right way up, in colours that need no profile.
#[derive(Clone, PartialEq, Eq)]
pub struct PrintPixels {
    /// The pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Whether a pixel is four bytes of ink: cyan, magenta, yellow and black. Otherwise it is three bytes of sRGB.
    pub is_cmyk: bool,
    /// All `width × height` pixels, in reading order.
    pub pixels: Vec<u8>,
}

/// Reads a PNG, JPEG or WebP, and applies its colour profile. A CMYK picture without one keeps its four inks.
///
/// # Errors
///
/// As [`Bitmap::read`], and if the profile cannot be applied.
pub fn read_for_print(mut source: impl Read) -> Result<PrintPixels, ReadError> {
    decode(&bitmap::read_bytes(&mut source)?)
}

fn decode(bytes: &[u8]) -> Result<PrintPixels, ReadError> {
    let mut decoder = bitmap::open(bytes)?;
    check_jpeg_is_whole(bytes)?;
    let profile = decoder.icc_profile().map_err(damaged)?.unwrap_or_default();
    let mut picture = match inks_of(bytes, &mut *decoder)? {
        Some(inks) => {
            PrintPixels { width: inks.width(), height: inks.height(), is_cmyk: true, pixels: inks.into_raw() }
        }
        None => {
            let Bitmap(rgb) = Bitmap::decode(decoder)?;
            PrintPixels { width: rgb.width(), height: rgb.height(), is_cmyk: false, pixels: rgb.into_raw() }
        }
    };
    picture.pixels = match (profile.get(COLOUR_SPACE), picture.is_cmyk) {
        (Some(b"CMYK"), true) => to_srgb(&picture.pixels, DataType::CMYK, &profile)?,
        (Some(b"RGB "), false) => to_srgb(&picture.pixels, DataType::RGB8, &profile)?,
        (Some(b"GRAY"), false) => {
            to_srgb(&Vec::from_iter(picture.pixels.iter().copied().step_by(3)), DataType::Gray8, &profile)?
        }
        // A profile for other channels than the picture has says nothing about it.
        _ => return Ok(picture),
    };
    Ok(PrintPixels { is_cmyk: false, ..picture })
}

/// By default the decoder fills what a JPEG lacks with grey. Its strict mode also refuses harmless quirks, so it is
/// asked only about a file that does not end in the end-of-image marker.
fn check_jpeg_is_whole(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.starts_with(&[0xFF, 0xD8]) && !bytes.ends_with(&[0xFF, 0xD9]) {
        let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(true)).decode().map_err(damaged)?;
    }
    Ok(())
}

/// The four inks of a CMYK JPEG, the right way up. `image` would give only a rough RGB for it.
fn inks_of(bytes: &[u8], header: &mut dyn ImageDecoder) -> Result<Option<RgbaImage>, ReadError> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut jpeg =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::CMYK));
    if jpeg.decode_headers().is_err() || !matches!(jpeg.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK)) {
        return Ok(None);
    }
    let mut inks = jpeg.decode().map_err(damaged)?;
    // By Adobe's convention, a JPEG holds 255 for no ink.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    let (width, height) = header.dimensions();
    let mut picture =
        DynamicImage::from(RgbaImage::from_raw(width, height, inks).ok_or(damaged("pixels are missing"))?);
    picture.apply_orientation(header.orientation().map_err(damaged)?);
    Ok(Some(picture.into_rgba8()))
}

fn to_srgb(pixels: &[u8], channels: DataType, profile: &[u8]) -> Result<Vec<u8>, ReadError> {
    let mut srgb = Profile::new_sRGB();
    srgb.precache_output_transform();
    let transform = Profile::new_from_slice(profile, false)
        .and_then(|own| Transform::new_to(&own, &srgb, channels, DataType::RGB8, Intent::Perceptual))
        .ok_or(ReadError::Content("the picture's colour profile cannot be applied; save the picture in sRGB".into()))?;
    let mut converted = vec![0; pixels.len() / channels.bytes_per_pixel() * 3];
    transform.convert(pixels, &mut converted);
    Ok(converted)
}
