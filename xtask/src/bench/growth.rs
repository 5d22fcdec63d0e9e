//! How the time to find a full board grows with its size, and what that says of sizes out of reach.

use anyhow::{Result, ensure};

use super::lab::{Lab, row, table, time};
use super::no3::{SEARCH_SHARDS, shard_times};

/// A class of boards, its first size, and the sizes to carry its fit to. Odd boards have only a near quarter turn.
const CLASSES: [(&str, usize, [usize; 2]); 2] = [("even", 36, [60, 76]), ("odd", 35, [55, 75])];
/// A line and its error need three points.
const FEWEST_SIZES: usize = 3;

/// The least-squares line through some points.
struct Fit {
    mean: [f64; 2],
    slope: f64,
    points: f64,
    spread: f64,
    variance: f64,
}

impl Fit {
    fn of(points: &[[f64; 2]]) -> Self {
        let count = points.len() as f64;
        let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / count);
        let offsets = || points.iter().map(|[x, y]| [x - mean[0], y - mean[1]]);
        let spread: f64 = offsets().map(|[x, _]| x * x).sum();
        let slope = offsets().map(|[x, y]| x * y).sum::<f64>() / spread;
        let variance = offsets().map(|[x, y]| (y - slope * x).powi(2)).sum::<f64>() / (count - 2.0);
        Self { mean, slope, points: count, spread, variance }
    }

    /// Its height at `x`, and the standard error of that.
    fn at(&self, x: f64) -> (f64, f64) {
        let offset = x - self.mean[0];
        let error = (self.variance * (1.0 / self.points + offset * offset / self.spread)).sqrt();
        (self.mean[1] + self.slope * offset, error)
    }
}

/// Each class goes up in size until one has taken a sixth of the `minutes`, since the next would take three times that.
pub fn growth(lab: &Lab, minutes: f64) -> Result<()> {
    table("Growth", ["n".into(), format!("boards from {SEARCH_SHARDS} shards"), "time for each".into()]);
    let mut fits = Vec::new();
    for (_, first, _) in CLASSES {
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
        ensure!(points.len() >= FEWEST_SIZES, "a fit needs more --minutes");
        fits.push(Fit::of(&points));
    }
    table("Carried on", ["sizes", "growth for 4 more", "n", "core-hours", "within two standard errors"]);
    for ((name, _, sizes), fit) in CLASSES.into_iter().zip(fits) {
        for size in sizes {
            let (height, error) = fit.at(size as f64);
            let [low, likely, high] = [-2.0, 0.0, 2.0].map(|errors| (height + errors * error).exp() / 3600.0);
            let growth = format!("{:.1}", (4.0 * fit.slope).exp());
            row([name.into(), growth, size.to_string(), format!("{likely:.1}"), format!("{low:.1} to {high:.1}")]);
        }
    }
    Ok(())
}

#[test]
fn a_fit_has_the_slope_and_error_that_the_formulas_give_by_hand() {
    let fit = Fit::of(&[[0.0, 0.0], [1.0, 3.0], [2.0, 0.0], [3.0, 3.0]]);
    let (height, error) = fit.at(1.5);
    assert!((fit.slope - 0.6).abs() < 1e-9 && (height - 1.5).abs() < 1e-9 && (error * error - 0.9).abs() < 1e-9);
}
