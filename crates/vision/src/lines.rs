//! Straight, level edges anywhere in a picture, and the evenly spaced sets among them.

use crate::raster::Raster;
use crate::tone::{mean, median};

/// Edges are looked for in stretches of this many pixels, and count from this many stretches in a row.
const STRETCH: usize = 4;
const MIN_RUN: u16 = 3;
/// The least step in brightness that is an edge. Tango's lines are only about 20 darker than its cells.
pub(crate) const MIN_STEP: i32 = 4;
/// The strongest edges on one axis that are considered, and the sets of them.
const MAX_EDGES: usize = 240;
const MAX_COMBS: usize = 12;
/// In pixels: smaller cells cannot be read.
pub(crate) const MIN_PITCH: f32 = 11.0;

/// Evenly spaced lines: the first, the distance between two, and how many there are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comb {
    pub first: f32,
    pub pitch: f32,
    pub teeth: usize,
    /// The length of edge that lies on them.
    pub weight: f32,
}

/// For each x, how much upright edge is there; and the same for each y.
pub(crate) fn profiles(raster: &Raster<'_>) -> [Vec<u32>; 2] {
    let [width, height] = raster.size;
    let (mut upright, mut level) = (vec![0; width], vec![0; height]);
    let rows = Vec::from_iter(raster.grey.chunks(width));

    // Each band of rows is summed down its columns, which evens out noise and leaves upright edges.
    let (mut sums, mut runs) = (vec![0_i16; width], vec![Run::default(); width]);
    for band in rows.chunks_exact(STRETCH) {
        sums.fill(0);
        for row in band {
            sums.iter_mut().zip(*row).for_each(|(sum, &grey)| *sum += i16::from(grey));
        }
        for (x, three) in sums.windows(3).enumerate() {
            upright[x + 1] += runs[x].go_on(three[2] - three[0]);
        }
    }

    let sum_stretches = |row: &[u8]| {
        Vec::from_iter(
            row.as_chunks::<STRETCH>().0.iter().map(|stretch| stretch.iter().map(|&grey| i16::from(grey)).sum::<i16>()),
        )
    };
    let summed = Vec::from_iter(rows.iter().map(|row| sum_stretches(row)));
    for (y, three) in summed.windows(3).enumerate() {
        let mut run = Run::default();
        level[y + 1] = three[2].iter().zip(&three[0]).map(|(below, above)| run.go_on(below - above)).sum();
    }
    [upright, level]
}

/// Stretches in a row that step the same way. Letters and curves make only short ones.
#[derive(Clone, Copy, Default)]
struct Run {
    direction: i16,
    length: u16,
}

impl Run {
    /// It returns 1 if this stretch is part of an edge.
    #[inline]
    fn go_on(&mut self, step: i16) -> u32 {
        let direction = if step.abs() >= STRETCH as i16 * MIN_STEP as i16 { step.signum() } else { 0 };
        self.length = if direction == self.direction { self.length.saturating_add(1) } else { 1 };
        self.direction = direction;
        u32::from(direction != 0 && self.length >= MIN_RUN)
    }
}

/// The place and weight of each peak, in order. The two sides of a thin line make one.
fn edges(profile: &[u32]) -> Vec<(f32, f32)> {
    let smooth = Vec::from_iter(
        profile.windows(5).map(|five| five.iter().zip([1, 2, 3, 2, 1]).map(|(a, b)| a * b).sum::<u32>()),
    );
    let is_peak = |&at: &usize| {
        let near = &smooth[at.saturating_sub(2)..smooth.len().min(at + 3)];
        smooth[at] > 0 && near.iter().all(|&other| other <= smooth[at]) && (at == 0 || smooth[at - 1] < smooth[at])
    };
    let centred = |at: usize| {
        let five = || profile[at..at + 5].iter().map(|&count| count as f32);
        let offset =
            five().zip(0_u8..).map(|(count, index)| count * f32::from(index)).sum::<f32>() / five().sum::<f32>();
        (at as f32 + offset + 0.5, smooth[at] as f32)
    };
    let mut peaks = Vec::from_iter((0..smooth.len()).filter(is_peak).map(centred));
    peaks.sort_by(|a, b| b.1.total_cmp(&a.1));
    let least = peaks.first().map_or(0.0, |strongest| strongest.1 / 40.0);
    peaks.truncate(MAX_EDGES);
    peaks.retain(|peak| peak.1 >= least);
    peaks.sort_by(|a, b| a.0.total_cmp(&b.0));
    peaks
}

/// The edges that follow on from two at their distance, by their numbers. A line may be missing now and then.
fn follow(edges: &[(f32, f32)], first: usize, second: usize) -> Vec<(usize, usize)> {
    let (mut teeth, start) = (vec![(0, first), (1, second)], edges[first].0);
    loop {
        let (number, last) = teeth[teeth.len() - 1];
        let pitch = (edges[last].0 - start) / number as f32;
        let near = |skip: usize| {
            // The two sides of a narrow gap make one edge, which may lie at either of them.
            let slack = 1.5 + 0.04 * pitch + (0.05 * pitch).min(2.0);
            let wanted = edges[last].0 + skip as f32 * pitch;
            let from = edges.partition_point(|edge| edge.0 < wanted - slack);
            let within = (from..edges.len()).take_while(|&index| edges[index].0 <= wanted + slack);
            let nearest = within.min_by(|&a, &b| (edges[a].0 - wanted).abs().total_cmp(&(edges[b].0 - wanted).abs()));
            Some((number + skip, nearest?))
        };
        match near(1).or_else(|| near(2).filter(|_| number > 1)) {
            Some(tooth) => teeth.push(tooth),
            None => return teeth,
        }
    }
}

/// The best line through some `(number, place)`: where number 0 is, and the pitch.
pub(crate) fn fit(points: &[(f32, f32)]) -> (f32, f32) {
    let mean = |of: &dyn Fn(&(f32, f32)) -> f32| mean(points.iter().map(of));
    let (number, place) = (mean(&|point| point.0), mean(&|point| point.1));
    let pitch = mean(&|point| (point.0 - number) * (point.1 - place)) / mean(&|point| (point.0 - number).powi(2));
    (place - pitch * number, pitch)
}

fn combs_among(edges: &[(f32, f32)]) -> Vec<Comb> {
    let mut combs = Vec::new();
    for first in 0..edges.len() {
        for second in (first + 1..edges.len()).filter(|&second| edges[second].0 - edges[first].0 >= MIN_PITCH) {
            let teeth = follow(edges, first, second);
            if teeth.len() >= 3 {
                let (first, pitch) =
                    fit(&Vec::from_iter(teeth.iter().map(|&(number, edge)| (number as f32, edges[edge].0))));
                let count = teeth[teeth.len() - 1].0 + 1;
                // A grid's lines are all of a length, which a few strong edges among weak ones are not.
                let usual = median(teeth.iter().map(|&(_, edge)| edges[edge].1));
                let found = teeth.iter().map(|&(_, edge)| edges[edge].1.min(usual)).sum::<f32>();
                // Both sides of a gap between tiles are edges. A comb that changes sides has the wrong pitch, and fits worse.
                let error =
                    mean(teeth.iter().map(|&(number, edge)| (first + number as f32 * pitch - edges[edge].0).powi(2)));
                let weight = (found - usual * (count - teeth.len()) as f32) / (1.0 + 0.3 * error.min(2.0));
                combs.push(Comb { first, pitch, teeth: count, weight });
            }
        }
    }
    combs.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut kept = Vec::<Comb>::new();
    for comb in combs {
        if kept.len() < MAX_COMBS && !kept.iter().any(|better| better.covers(comb)) {
            kept.push(comb);
        }
    }
    kept
}

impl Comb {
    /// Whether every line of `other` is near one of its own, at the same pitch.
    fn covers(self, other: Self) -> bool {
        let is_own = |place: f32| {
            let number = (place - self.first) / self.pitch;
            (number - number.round()).abs() < 0.06 && (-0.5..self.teeth as f32 - 0.5).contains(&number)
        };
        (other.pitch / self.pitch - 1.0).abs() < 0.1
            && is_own(other.first)
            && is_own(other.first + other.pitch * (other.teeth - 1) as f32)
    }
}

/// The likeliest sets of evenly spaced lines in one of the [`profiles`].
pub(crate) fn combs(profile: &[u32]) -> Vec<Comb> {
    combs_among(&edges(profile))
}
