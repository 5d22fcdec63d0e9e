//! How the time to find a full board grows with its size, and what that says of sizes out of reach.

use anyhow::{Result, ensure};

use super::lab::{Lab, row, table, time};
use super::no3::{SEARCH_SHARDS, shard_times};

/// For even boards and for odd ones, which have only a near quarter turn: the first size, and those to carry the fit to.
const CLASSES: [(usize, [usize; 2]); 2] = [(36, [60, 76]), (35, [55, 75])];
/// A line and its error need three points.
const MIN_SIZES: usize = 3;

/// The least-squares lines through some sets of points, with one slope for all. Odd sizes have few boards, and their
/// times scatter too much to give a slope of their own.
struct Fit {
    /// By set: its mean point, and how many it has.
    centres: Vec<([f64; 2], f64)>,
    slope: f64,
    spread: f64,
    variance: f64,
}

impl Fit {
    fn of(sets: &[Vec<[f64; 2]>]) -> Self {
        let (mut centres, mut offsets) = (Vec::new(), Vec::new());
        for points in sets {
            let count = points.len() as f64;
            let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / count);
            offsets.extend(points.iter().map(|[x, y]| [x - mean[0], y - mean[1]]));
            centres.push((mean, count));
        }
        let spread: f64 = offsets.iter().map(|[x, _]| x * x).sum();
        let slope = offsets.iter().map(|[x, y]| x * y).sum::<f64>() / spread;
        let freedom = (offsets.len() - sets.len() - 1) as f64;
        let variance = offsets.iter().map(|[x, y]| (y - slope * x).powi(2)).sum::<f64>() / freedom;
        Self { centres, slope, spread, variance }
    }

    /// The height of a set's line at `x`, and the standard error of that.
    fn at(&self, set: usize, x: f64) -> (f64, f64) {
        let (mean, count) = self.centres[set];
        let offset = x - mean[0];
        let error = (self.variance * (1.0 / count + offset * offset / self.spread)).sqrt();
        (mean[1] + self.slope * offset, error)
    }
}

/// Each class goes up in size until one has taken a sixth of the `minutes`, since the next would take three times that.
pub fn growth(lab: &Lab, minutes: f64) -> Result<()> {
    table("Growth", ["n".into(), format!("boards from {SEARCH_SHARDS} shards"), "time for each".into()]);
    let mut sets = Vec::new();
    for (first, _) in CLASSES {
        let mut points = Vec::new();
        for size in (first..).step_by(2) {
            let (times, boards) = shard_times(|words| lab.run(words), size)?;
            let total: f64 = times.iter().sum();
            let mean = total / boards as f64;
            row([size.to_string(), boards.to_string(), time(mean)]);
            points.push([size as f64, mean.ln()]);
            if total > 60.0 * minutes / 6.0 {
                break;
            }
        }
        ensure!(points.len() >= MIN_SIZES, "a fit needs more --minutes");
        sets.push(points);
    }
    let fit = Fit::of(&sets);
    println!("\nThe time grows {:.1} times for each 4 added to n.", (4.0 * fit.slope).exp());
    table("Carried on", ["n", "core-hours", "within two standard errors"]);
    for (set, (_, sizes)) in CLASSES.into_iter().enumerate() {
        for size in sizes {
            let (height, error) = fit.at(set, size as f64);
            let [low, likely, high] = [-2.0, 0.0, 2.0].map(|errors| (height + errors * error).exp() / 3600.0);
            row([size.to_string(), format!("{likely:.1}"), format!("{low:.1} to {high:.1}")]);
        }
    }
    Ok(())
}

#[test]
fn a_fit_has_the_slope_and_error_that_the_formulas_give_by_hand() {
    let fit = Fit::of(&[vec![[0.0, 0.0], [1.0, 3.0], [2.0, 0.0], [3.0, 3.0]], vec![[0.0, 10.0], [5.0, 13.0]]]);
    let ((height, error), (other_height, _)) = (fit.at(0, 1.5), fit.at(1, 10.0));
    for (found, expected) in [(fit.slope, 0.6), (height, 1.5), (error * error, 0.6), (other_height, 16.0)] {
        assert!((found - expected).abs() < 1e-9, "{found} for {expected}");
    }
}
