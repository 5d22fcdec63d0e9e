//! What happens to a screenshot on its way from a player's screen.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use triline_core::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spoiler {
    Scale,
    Crop,
    Banner,
    Brightness,
    Tint,
    Inversion,
    Compression,
    Tilt,
    Pointer,
}

impl Spoiler {
    pub const ALL: [Self; 9] = [
        Self::Scale,
        Self::Crop,
        Self::Banner,
        Self::Brightness,
        Self::Tint,
        Self::Inversion,
        Self::Compression,
        Self::Tilt,
        Self::Pointer,
    ];

    /// Spoils a picture whose grid is `margin` pixels from its edges. Done mildly, it hides nothing of the puzzle.
    pub fn apply(self, picture: &RgbImage, margin: u32, is_mild: bool, rng: &mut Rng) -> RgbImage {
        let mut between = |mild: [f32; 2], harsh: [f32; 2]| {
            let [least, most] = if is_mild { mild } else { harsh };
            least + (most - least) * rng.below(1000) as f32 / 1000.0
        };
        let (mut picture, margin) = (picture.clone(), margin as f32);
        let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
        match self {
            Self::Scale => {
                let scale = between([0.8, 1.2], [0.2, 0.7]);
                return imageops::resize(
                    &picture,
                    (scale * width) as u32,
                    (scale * height) as u32,
                    FilterType::Triangle,
                );
            }
            Self::Crop => {
                let [left, top, right, bottom] = [width, height, width, height]
                    .map(|side| between([0.0, margin], [-0.1 * side, 0.3 * side]).max(0.0));
                let [wide, high] = [width - left - right, height - top - bottom].map(|side| side as u32);
                return imageops::crop_imm(&picture, left as u32, top as u32, wide, high).to_image();
            }
            Self::Banner => {
                let top = between([0.0; 2], [-0.3 * height, height]);
                let bottom = top + between([0.0, 0.6 * margin], [0.1 * height, 0.4 * height]);
                let left = between([0.0; 2], [-width, 0.7 * width]);
                let paint = [255, 240, 40][between([0.0, 3.0], [0.0, 3.0]) as usize];
                let is_under = |x: u32, y: u32| x as f32 >= left && (top..bottom).contains(&(y as f32));
                picture
                    .enumerate_pixels_mut()
                    .filter(|(x, y, _)| is_under(*x, *y))
                    .for_each(|at| *at.2 = Rgb([paint; 3]));
            }
            Self::Brightness => scale_channels(&mut picture, [between([0.8, 1.03], [0.35, 1.5]); 3]),
            Self::Tint => {
                scale_channels(&mut picture, [1.0, between([0.92, 1.0], [0.7, 1.0]), between([0.8, 1.0], [0.4, 1.1])])
            }
            Self::Inversion => imageops::invert(&mut picture),
            Self::Compression => {
                let mut bytes = Vec::new();
                let quality = between([75.0, 95.0], [10.0, 60.0]) as u8;
                JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&picture).unwrap();
                return image::load_from_memory(&bytes).unwrap().into_rgb8();
            }
            Self::Tilt => return turned(&picture, between([-3.0, 3.0], [-12.0, 12.0]).to_radians()),
            Self::Pointer => {
                let tip = [between([0.0, width], [0.0, width]), between([0.0, 0.1 * margin], [0.0, height])];
                let paints = if between([0.0, 2.0], [0.0, 2.0]) < 1.0 { [0, 255] } else { [255, 0] };
                add_pointer(&mut picture, tip, between([12.0, 14.0], [12.0, 30.0]), paints);
            }
        }
        picture
    }
}

fn scale_channels(picture: &mut RgbImage, gains: [f32; 3]) {
    for pixel in picture.pixels_mut() {
        pixel.0 = [0, 1, 2].map(|channel| (f32::from(pixel[channel]) * gains[channel]) as u8);
    }
}

fn turned(picture: &RgbImage, angle: f32) -> RgbImage {
    let middle = [picture.width(), picture.height()].map(|side| side as f32 / 2.0);
    let (sine, cosine) = angle.sin_cos();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let (x, y) = (x as f32 - middle[0], y as f32 - middle[1]);
        let source = [cosine * x + sine * y + middle[0], cosine * y - sine * x + middle[1]];
        imageops::interpolate_bilinear(picture, source[0], source[1]).unwrap_or(Rgb([128; 3]))
    })
}

/// An arrow of this many pixels in height, with its tip at a point. `paints` are the greys of its body and its rim.
pub fn add_pointer(picture: &mut RgbImage, [tip_x, tip_y]: [f32; 2], height: f32, paints: [u8; 2]) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let (x, y) = ((x as f32 - tip_x) / height, (y as f32 - tip_y) / height);
        let is_inside = |rim: f32| {
            let is_head = x > -rim && x < 0.75 * y + rim && y + 0.3 * x < 0.8 + rim;
            is_head || (x - 0.4 * y).abs() < 0.07 + rim && (0.5..1.0 + rim).contains(&y)
        };
        if is_inside(0.07) {
            *pixel = Rgb([paints[usize::from(!is_inside(0.0))]; 3]);
        }
    }
}
