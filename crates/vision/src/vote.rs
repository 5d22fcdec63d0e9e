//! Which of some drawings a place shows, when a pointer may cover a part of it.
//!
//! Only the samples in which two drawings differ have a vote between them, and one that is like neither abstains.

use crate::tone::Tone;

/// The share of the votes that is sure, and the least share of them that must be cast.
const SURE: f32 = 0.7;
const QUORUM: f32 = 0.3;

fn squared(a: Tone, b: Tone) -> f32 {
    (0..3).map(|channel| (a[channel] - b[channel]).powi(2)).sum()
}

/// The share of the votes that go to `one`.
fn share(seen: &[Tone], one: &[Tone], other: &[Tone]) -> f32 {
    let (mut won, mut cast, mut all) = (0.0, 0.0, 0.0);
    for ((&seen, &one), &other) in seen.iter().zip(one).zip(other) {
        let apart = squared(one, other);
        all += apart;
        // How far it lies along the way from `other` to `one`, and how far off that way.
        let along = ((apart + squared(seen, other) - squared(seen, one)) / (2.0 * apart + 1.0)).clamp(0.0, 1.0);
        if squared(seen, [0, 1, 2].map(|channel| other[channel] + along * (one[channel] - other[channel])))
            < 0.3 * apart
        {
            (won, cast) = (won + along * apart, cast + apart);
        }
    }
    if cast > QUORUM * all { won / cast } else { 0.5 }
}

/// The kind of the drawing that best beats all those of other kinds, and whether that is in doubt.
pub(crate) fn elect<K: Copy + PartialEq>(seen: &[Tone], drawings: &[(K, Vec<Tone>)]) -> (K, bool) {
    let worst = |(kind, drawing): &(K, Vec<Tone>)| {
        let rivals = drawings.iter().filter(|rival| rival.0 != *kind);
        (*kind, rivals.map(|rival| share(seen, drawing, &rival.1)).fold(1.0, f32::min))
    };
    let (kind, share) = drawings.iter().map(worst).max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are drawings");
    (kind, share < SURE)
}
