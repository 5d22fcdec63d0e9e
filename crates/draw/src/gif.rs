//! Scenes as the frames of a GIF. Each frame holds only the pixels that changed.

use std::collections::HashMap;
use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::DrawError;
use crate::png::render;
use crate::scene::{AMBER, BLUE, FAINT, GREEN, GREY, INK, PAPER, PURPLE, RED, Rgb, SHADE, Scene};

const UNCHANGED: u8 = 255;

/// The colours in use, and the blends of each two that smooth edges give.
fn palette() -> Vec<Rgb> {
    let base = [PAPER, INK, FAINT, GREY, SHADE, BLUE, AMBER, GREEN, RED, PURPLE];
    let pairs = (0..base.len()).flat_map(|a| (0..a).map(move |b| (base[a], base[b])));
    let blend = |a: Rgb, b: Rgb, step: u16| {
        [0, 1, 2].map(|channel| ((u16::from(a[channel]) * step + u16::from(b[channel]) * (6 - step)) / 6) as u8)
    };
    base.into_iter().chain(pairs.flat_map(|(a, b)| (1..6).map(move |step| blend(a, b, step)))).collect()
}

/// Each scene comes with the hundredths of a second that it stays. All are of one size.
pub(crate) fn write(out: &mut dyn Write, scenes: impl Iterator<Item = (Scene, u16)>) -> Result<(), DrawError> {
    let failed = |error: EncodingError| match error {
        EncodingError::Io(error) => error,
        error => std::io::Error::other(error),
    };
    let (palette, mut known) = (palette(), HashMap::new());
    let mut nearest = |pixel: &[u8]| {
        let distance =
            |colour: &Rgb| colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
        *known
            .entry([pixel[0], pixel[1], pixel[2]])
            .or_insert_with(|| (0..palette.len()).min_by_key(|&index| distance(&palette[index])).unwrap_or(0) as u8)
    };
    let mut frames =
        scenes.map(|(scene, delay)| render(&scene, 1.0, &mut std::io::sink()).map(|pixels| (pixels, delay))).peekable();
    let Some(Ok((first, _))) = frames.peek() else { return frames.try_for_each(|frame| frame.map(drop)) };
    let (width, height, mut before) = (first.width() as u16, first.height() as u16, vec![0; first.data().len()]);
    let mut colours = palette.concat();
    colours.resize(3 * 256, 0);
    let mut encoder = Encoder::new(out, width, height, &colours).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    for frame in frames {
        let (pixels, delay) = frame?;
        // A frame holds only the band of rows that changed, or the first row if none did.
        let row_bytes = 4 * usize::from(width);
        let rows = || pixels.data().chunks(row_bytes).zip(before.chunks(row_bytes));
        let top = rows().position(|(now, then)| now != then).unwrap_or(0);
        let end = 1 + rows().rposition(|(now, then)| now != then).unwrap_or(0);
        let [now, then] =
            [pixels.data(), &before].map(|data| data[top * row_bytes..end * row_bytes].as_chunks::<4>().0);
        let is_same = |now: [u8; 4], then: [u8; 4]| u32::from_ne_bytes(now) == u32::from_ne_bytes(then);
        let indices =
            now.iter().zip(then).map(|(now, then)| if is_same(*now, *then) { UNCHANGED } else { nearest(now) });
        let buffer = indices.collect::<Vec<u8>>().into();
        let frame = Frame {
            width,
            top: top as u16,
            height: (end - top) as u16,
            delay,
            buffer,
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(failed)?;
        before = pixels.take();
    }
    encoder.into_inner().map_err(failed)?;
    Ok(())
}
