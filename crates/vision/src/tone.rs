//! Colours: their arithmetic, their medians and their names.

/// Red, green and blue, or a difference of two colours.
pub(crate) type Tone = [f32; 3];

/// A colour that is further than this from a grey has a hue.
pub(crate) const MIN_CHROMA: f32 = 40.0;

pub(crate) fn brightness([red, green, blue]: Tone) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

pub(crate) fn plus(a: Tone, b: Tone) -> Tone {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn minus(a: Tone, b: Tone) -> Tone {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// The size of a difference: that of its largest channel.
pub(crate) fn strength(tone: Tone) -> f32 {
    tone[0].abs().max(tone[1].abs()).max(tone[2].abs())
}

pub(crate) fn distance(a: Tone, b: Tone) -> f32 {
    strength(minus(a, b))
}

/// How far a colour is from a grey.
pub(crate) fn chroma([red, green, blue]: Tone) -> f32 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// Above 0 for reds and yellows, and below for blues.
pub(crate) fn warmth([red, _, blue]: Tone) -> f32 {
    red - blue
}

/// Whether `one` of two colours stands for white: it is the warmer, or else the lighter.
pub(crate) fn is_whiter(one: Tone, other: Tone) -> bool {
    let hue_gap = warmth(one) - warmth(other);
    if hue_gap.abs() > 50.0 { hue_gap > 0.0 } else { brightness(one) > brightness(other) }
}

/// The hue in degrees, as in HSV: red is 0, green 120 and blue 240.
fn hue([red, green, blue]: Tone) -> f32 {
    (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
}

/// What a player would call a colour.
pub(crate) fn name(tone: Tone) -> &'static str {
    match (chroma(tone) >= MIN_CHROMA, hue(tone), brightness(tone)) {
        (false, _, ..80.0) => "black",
        (false, _, ..195.0) => "grey",
        (false, ..) => "white",
        (_, 18.0..43.0, ..95.0) => "brown",
        (_, 18.0..43.0, _) => "orange",
        (_, 43.0..70.0, _) => "yellow",
        (_, 70.0..175.0, _) => "green",
        (_, 175.0..255.0, _) => "blue",
        (_, 255.0..310.0, _) => "purple",
        (_, _, 170.0..) => "pink",
        _ => "red",
    }
}

/// Names that tell two colours apart.
pub(crate) fn names([one, other]: [Tone; 2]) -> [&'static str; 2] {
    match [name(one), name(other)] {
        [first, second] if first != second => [first, second],
        _ if brightness(one) > brightness(other) => ["the lighter", "the darker"],
        _ => ["the darker", "the lighter"],
    }
}

/// The value that this share of the values lie below. Of no values, it is 0.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = ((share * values.len() as f32) as usize).min(last);
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

pub(crate) fn median_tone(tones: impl Iterator<Item = Tone> + Clone) -> Tone {
    [0, 1, 2].map(|channel| median(tones.clone().map(|tone| tone[channel])))
}

/// The mean of some values. Of no values, it is 0.
pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}
