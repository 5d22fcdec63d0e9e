//! A grid in a frame, with no lines between its cells. Scaling a large grid down can drop its thin lines.

use std::f32::consts::TAU;

use triline_core::puzzle::MAX_SIDE;

use crate::lattice::Lattice;
use crate::lines::MIN_PITCH;
use crate::raster::Raster;
use crate::tone::median;

/// The least share of the ink that must follow the cells' period, and the fewest cells on a side in which that shows.
const MIN_PERIODICITY: f32 = 0.3;
const MIN_CELLS: usize = 10;

/// The grid in the innermost rectangle of long edges round the middle of the picture. `profiles` are those of `lines`.
pub(crate) fn find(raster: &Raster<'_>, profiles: &[Vec<u32>; 2]) -> Option<Lattice> {
    let inside = |profile: &[u32]| {
        let longest = *profile.iter().max()?;
        let is_long = |&at: &usize| 4 * profile[at] > 3 * longest;
        let middle = profile.len() / 2;
        Some([(0..middle).rfind(is_long)? + 1, (middle..profile.len()).find(is_long)?])
    };
    let inside = [inside(&profiles[0])?, inside(&profiles[1])?];
    let periods = [period(raster, inside, 0)?, period(raster, inside, 1)?];
    let pitch = periods.map(|(pitch, _)| pitch);
    // A border may stand on the outermost line, so a cell may reach a little way past the inside.
    let first = [0, 1].map(|axis| ((inside[axis][0] as f32 - periods[axis].1) / pitch[axis] - 0.2).ceil());
    let origin = [0, 1].map(|axis| periods[axis].1 + first[axis] * pitch[axis]);
    let cells = [0, 1].map(|axis| ((inside[axis][1] as f32 - origin[axis]) / pitch[axis] + 0.2) as usize);
    ((pitch[0] / pitch[1] - 1.0).abs() < 0.02).then_some(Lattice {
        origin,
        pitch,
        cells,
        half_gap: 0.0,
        fills_frame: true,
    })
}

/// The pitch on an axis, and the place of one line: from the ink's greatest Fourier coefficient, and its phase.
fn period(raster: &Raster<'_>, inside: [[usize; 2]; 2], axis: usize) -> Option<(f32, f32)> {
    let [acrosses, alongs] = [axis, 1 - axis].map(|axis| inside[axis][0]..inside[axis][1]);
    let grey = |across: usize, along: usize| raster.grey_at(axis, across, along);
    let ground = median(acrosses.clone().zip(alongs.clone()).map(|(across, along)| grey(across, along) as f32)) as i32;
    let ink = |across: usize| alongs.clone().step_by(3).map(|along| (grey(across, along) - ground).abs()).sum::<i32>();
    let inks = Vec::from_iter(acrosses.clone().map(|across| ink(across) as f32));
    let length = inks.len() as f32;
    let coefficient = |cells: f32| {
        let terms =
            inks.iter().enumerate().map(|(at, ink)| (ink, (TAU * cells * (at as f32 + 0.5) / length).sin_cos()));
        let [y, x] = terms.fold([0.0_f32; 2], |[y, x], (ink, (sine, cosine))| [y + ink * sine, x + ink * cosine]);
        (cells, x.hypot(y), y.atan2(x))
    };
    let greatest = |from: f32, step: f32, steps: usize| {
        (0..steps).map(|count| coefficient(from + count as f32 * step)).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let most = (MAX_SIDE + 2).min((length / MIN_PITCH) as usize);
    let (roughly, ..) = greatest(MIN_CELLS as f32, 0.5, 2 * most.checked_sub(MIN_CELLS)?)?;
    let (cells, magnitude, phase) = greatest(roughly - 0.3, 0.02, 31)?;
    // The phase is that of the cells' middles.
    let line = acrosses.start as f32 + (phase / TAU + 0.5) * length / cells;
    (magnitude > MIN_PERIODICITY * inks.iter().sum::<f32>()).then_some((length / cells, line))
}
