//! A picture as the reader looks at it: its brightness, and its colour over small areas.

use std::ops::Range;

use crate::Bitmap;

/// Red, green and blue, or a difference of two colours.
pub(crate) type Tone = [f32; 3];

pub(crate) fn brightness([red, green, blue]: Tone) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

pub(crate) fn plus(a: Tone, b: Tone) -> Tone {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn minus(a: Tone, b: Tone) -> Tone {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// Of a difference: that of its largest channel.
pub(crate) fn strength(tone: Tone) -> f32 {
    tone[0].abs().max(tone[1].abs()).max(tone[2].abs())
}

pub(crate) fn distance(a: Tone, b: Tone) -> f32 {
    strength(minus(a, b))
}

/// How far it is from a grey.
pub(crate) fn chroma([red, green, blue]: Tone) -> f32 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// Above 0 for reds and yellows, and below for blues.
pub(crate) fn warmth([red, _, blue]: Tone) -> f32 {
    red - blue
}

pub(crate) fn colour_name(tone @ [red, green, blue]: Tone) -> &'static str {
    match (chroma(tone) >= 50.0, brightness(tone)) {
        (false, ..90.0) => "black",
        (false, ..190.0) => "grey",
        (false, _) => "white",
        _ if blue >= red && blue >= 0.9 * green => "blue",
        _ if green > 1.1 * red => "green",
        _ if blue > green + 40.0 => "purple",
        _ if green > 0.6 * red => "yellow",
        _ => "red",
    }
}

/// Of no values, it is 0.
pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

pub(crate) fn median_tone(tones: impl Iterator<Item = Tone> + Clone) -> Tone {
    [0, 1, 2].map(|channel| median(tones.clone().map(|tone| tone[channel])))
}

/// Points are `[x, y]`, and an axis is an index into one.
pub(crate) struct Raster<'a> {
    pub size: [usize; 2],
    /// Brightness, in reading order.
    pub grey: Vec<u8>,
    colours: &'a [[u8; 3]],
}

impl<'a> Raster<'a> {
    pub fn new(Bitmap(picture): &'a Bitmap) -> Self {
        let colours = picture.as_chunks::<3>().0;
        let grey = |&[red, green, blue]: &[u8; 3]| {
            ((77 * u16::from(red) + 151 * u16::from(green) + 28 * u16::from(blue)) >> 8) as u8
        };
        Self {
            size: [picture.width() as usize, picture.height() as usize],
            grey: colours.iter().map(grey).collect(),
            colours,
        }
    }

    /// The brightness of the pixel that is so far `across` lines that cut `axis`, and so far `along` them.
    #[inline]
    pub fn grey_at(&self, axis: usize, across: usize, along: usize) -> i32 {
        let (x, y) = if axis == 0 { (across, along) } else { (along, across) };
        self.grey[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)].into()
    }

    /// The mean step in brightness over a line that cuts `axis`, at four places along it.
    #[inline]
    pub fn step_at(&self, axis: usize, across: usize, alongs: [usize; 4]) -> i32 {
        alongs
            .iter()
            .map(|&along| self.grey_at(axis, across + 1, along) - self.grey_at(axis, across - 1, along))
            .sum::<i32>()
            / 4
    }

    /// The mean colour of the square of this side round a point. A square under a pixel wide is given that much.
    pub fn tone(&self, centre: [f32; 2], side: f32) -> Tone {
        let reach = side.max(1.0) / 2.0;
        let [across, down] = [0, 1].map(|axis| Extent::new(centre[axis], reach, self.size[axis]));
        let mut sum = [0.0; 3];
        for y in down.pixels.clone() {
            let row = &self.colours[y * self.size[0]..][across.pixels.clone()];
            let whole = row
                .iter()
                .fold([0; 3], |sum, colour| [0, 1, 2].map(|channel| sum[channel] + i32::from(colour[channel])));
            let ends = [row[0], row[row.len() - 1]];
            let share = 1.0
                - if y == down.pixels.start { down.outside[0] } else { 0.0 }
                - if y + 1 == down.pixels.end { down.outside[1] } else { 0.0 };
            for channel in 0..3 {
                let outside =
                    across.outside[0] * f32::from(ends[0][channel]) + across.outside[1] * f32::from(ends[1][channel]);
                sum[channel] += share * (whole[channel] as f32 - outside);
            }
        }
        sum.map(|channel| channel / (4.0 * reach * reach))
    }
}

/// The pixels under a stretch of one axis, and the shares of the first and the last that lie outside it.
struct Extent {
    pixels: Range<usize>,
    outside: [f32; 2],
}

impl Extent {
    #[inline]
    fn new(centre: f32, reach: f32, size: usize) -> Self {
        let centre = centre.min(size as f32 - reach).max(reach);
        let (from, to) = (centre - reach, centre + reach);
        let (first, end) = (from as i32, (to as i32 + 1).min(size as i32));
        Self { pixels: first as usize..end as usize, outside: [from - first as f32, end as f32 - to] }
    }
}
