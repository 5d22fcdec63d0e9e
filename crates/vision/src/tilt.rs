//! A picture that is turned by a few degrees: by how many, and the same picture turned back.

use image::{Rgb, RgbImage};

use crate::Bitmap;
use crate::raster::Raster;

/// The greatest tilt that is looked for, in degrees.
pub(crate) const MAX_DEGREES: f32 = 10.0;
/// The rows, and the columns, in which edges are collected.
const SCAN_LINES: usize = 32;
const MIN_STEP: i32 = 8;
/// How much better than level a tilt must align the edges.
const MIN_GAIN: f32 = 1.12;

/// The edges that some evenly spread rows or columns cross: the place along the scan line, and the line's distance
/// from the middle of the picture.
fn edge_points(raster: &Raster<'_>, axis: usize) -> Vec<[f32; 2]> {
    let (length, breadth) = (raster.size[axis], raster.size[1 - axis]);
    let (mut points, mut steps) = (Vec::new(), Vec::new());
    for along in (0..SCAN_LINES).map(|line| (2 * line + 1) * breadth / (2 * SCAN_LINES)) {
        let grey = |across: usize| raster.grey_at(axis, across, along);
        steps.clear();
        steps.extend((2..length).map(|across| (grey(across) - grey(across - 2)).abs()));
        let peaks = steps.windows(3).enumerate().filter(|(_, s)| s[1] >= MIN_STEP && s[1] > s[0] && s[1] >= s[2]);
        points.extend(peaks.map(|(across, _)| [across as f32, along as f32 - breadth as f32 / 2.0]));
    }
    points
}

/// The angle, in radians clockwise, at which the picture's edges fall on the fewest lines, unless that is level.
///
/// This is a Hough transform, over the angles near the axes only.
pub(crate) fn estimate(raster: &Raster<'_>) -> Option<f32> {
    let points = [0, 1].map(|axis| edge_points(raster, axis));
    let longest = raster.size[0].max(raster.size[1]);
    let mut bins = vec![0_u16; 2 * longest + 8];
    // The pairs of points that share a bin of `width` pixels, once they are sheared by `degrees`.
    let mut alignment = |degrees: f32, width: f32| {
        let (slope, mut pairs) = (degrees.to_radians().tan(), 0_u32);
        for (points, slope) in points.iter().zip([slope, -slope]) {
            bins.fill(0);
            for [across, along] in points {
                let bin = ((across + slope * along + longest as f32 / 2.0) / width) as usize;
                pairs += u32::from(2 * bins[bin + 1] + bins[bin] + bins[bin + 2]);
                bins[bin + 1] += 1;
            }
        }
        pairs
    };
    let mut best = |middle: f32, step: f32, steps: i32, width: f32| {
        let angles = (-steps..=steps).map(|count| middle + count as f32 * step);
        angles.map(|degrees| (alignment(degrees, width), degrees)).max_by_key(|&(pairs, _)| pairs)
    };
    let (_, coarse) = best(0.0, 0.5, (2.0 * MAX_DEGREES) as i32, (longest as f32 / 400.0).max(1.0))?;
    let (_, finer) = best(coarse, 0.1, 4, 1.0)?;
    let (pairs, degrees) = best(finer, 0.025, 3, 1.0)?;
    let (level_pairs, _) = best(0.0, 0.0, 0, 1.0)?;
    (pairs as f32 > MIN_GAIN * level_pairs as f32).then(|| degrees.to_radians())
}

/// The picture turned back by `angle` about its middle, with bilinear interpolation.
pub(crate) fn undo(Bitmap(picture): &Bitmap, angle: f32) -> Bitmap {
    let (sine, cosine) = angle.sin_cos();
    let last = [picture.width(), picture.height()].map(|side| side - 1);
    let middle = last.map(|last| last as f32 / 2.0);
    Bitmap(RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let (x, y) = (x as f32 - middle[0], y as f32 - middle[1]);
        let source = [cosine * x - sine * y, sine * x + cosine * y];
        let [x, y] = [0, 1].map(|axis| (source[axis] + middle[axis]).clamp(0.0, last[axis] as f32));
        let (left, top) = (x as u32, y as u32);
        let (right, bottom) = ((left + 1).min(last[0]), (top + 1).min(last[1]));
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|at| picture[at].0);
        let mix = |one: f32, other: f32, share: f32| one + share * (other - one);
        Rgb([0, 1, 2].map(|channel| {
            let [a, b, c, d] = corners.map(|corner| f32::from(corner[channel]));
            (mix(mix(a, b, x - left as f32), mix(c, d, x - left as f32), y - top as f32) + 0.5) as u8
        }))
    }))
}
