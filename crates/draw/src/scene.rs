//! A picture as plain shapes, with y running down.

pub(crate) type Rgb = [u8; 3];

pub(crate) const PAPER: Rgb = [255, 255, 255];
pub(crate) const INK: Rgb = [26, 30, 38];
pub(crate) const FAINT: Rgb = [110, 117, 128];
pub(crate) const GREY: Rgb = [190, 195, 202];
pub(crate) const SHADE: Rgb = [226, 229, 233];
pub(crate) const BLUE: Rgb = [30, 86, 190];
pub(crate) const AMBER: Rgb = [245, 166, 10];
pub(crate) const GREEN: Rgb = [18, 170, 96];
pub(crate) const RED: Rgb = [226, 38, 38];
/// Half way from [`RED`] to [`PAPER`], which a GIF's palette has.
pub(crate) const PINK: Rgb = [240, 146, 146];
pub(crate) const PURPLE: Rgb = [140, 60, 200];

/// The average width of a character, in units of the text's size.
const CHARACTER_WIDTH: f32 = 0.56;
/// From one baseline to the next, in the same units.
pub(crate) const LEADING: f32 = 1.35;

#[derive(Clone, Copy)]
pub(crate) enum Paint {
    Fill(Rgb),
    /// With its width.
    Stroke(Rgb, f32),
}

#[derive(Clone)]
pub(crate) enum Shape {
    /// Left, top, width and height.
    Rect([f32; 4], Paint),
    /// The centre, and the radius.
    Circle([f32; 3], Paint),
    /// From one point to another, in a colour and a width.
    Line([f32; 4], Rgb, f32),
    Text(Text),
}

#[derive(Clone, Default)]
pub(crate) struct Text {
    pub x: f32,
    pub baseline: f32,
    pub size: f32,
    pub colour: Rgb,
    pub is_centred: bool,
    pub content: String,
    /// Only a book sets these, so only a PDF heeds them. A turned text runs down the page, as on a spine.
    pub weight: Weight,
    pub is_turned: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Weight {
    #[default]
    Regular,
    Bold,
}

#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// One line that starts at `x`, cut short if it would be wider than `room`.
    pub fn text(&mut self, [x, baseline]: [f32; 2], size: f32, colour: Rgb, room: f32, content: &str) {
        let most = (room / (size * CHARACTER_WIDTH)) as usize;
        let is_cut = content.chars().count() > most;
        let kept = printable(content).take(most - usize::from(is_cut && most > 0)).chain(is_cut.then_some('…'));
        self.add(Shape::Text(Text { x, baseline, size, colour, content: kept.collect(), ..Text::default() }));
    }

    /// Text that is wrapped to `room`, with its top left corner at a point. Returns where it ends.
    pub fn paragraph(&mut self, [x, mut top]: [f32; 2], size: f32, colour: Rgb, room: f32, content: &str) -> f32 {
        for line in wrapped(content, size, room) {
            self.text([x, top + size], size, colour, room, &line);
            top += LEADING * size;
        }
        top
    }

    /// A short text, centred on a point.
    pub fn label(&mut self, [x, y]: [f32; 2], size: f32, colour: Rgb, content: &str) {
        let content = printable(content).collect();
        self.add(Shape::Text(Text {
            x,
            baseline: y + 0.36 * size,
            size,
            colour,
            is_centred: true,
            content,
            ..Text::default()
        }));
    }

    pub fn equals(&mut self, [x, y]: [f32; 2], reach: f32, colour: Rgb, width: f32) {
        for rise in [-0.45 * reach, 0.45 * reach] {
            self.add(Shape::Line([x - reach, y + rise, x + reach, y + rise], colour, width));
        }
    }

    pub fn cross(&mut self, [x, y]: [f32; 2], reach: f32, colour: Rgb, width: f32) {
        for rise in [-reach, reach] {
            self.add(Shape::Line([x - reach, y - rise, x + reach, y + rise], colour, width));
        }
    }

    /// Draws `other`, scaled, with its corner at a point.
    pub fn place(&mut self, other: &Self, [left, top]: [f32; 2], scale: f32) {
        let (x, y) = (|x: f32| left + x * scale, |y: f32| top + y * scale);
        let scaled = |paint: Paint| match paint {
            Paint::Stroke(colour, width) => Paint::Stroke(colour, width * scale),
            fill => fill,
        };
        self.shapes.extend(other.shapes.iter().cloned().map(|shape| match shape {
            Shape::Rect([a, b, width, height], paint) => {
                Shape::Rect([x(a), y(b), width * scale, height * scale], scaled(paint))
            }
            Shape::Circle([a, b, radius], paint) => Shape::Circle([x(a), y(b), radius * scale], scaled(paint)),
            Shape::Line([a, b, c, d], colour, width) => Shape::Line([x(a), y(b), x(c), y(d)], colour, width * scale),
            Shape::Text(text) => {
                Shape::Text(Text { x: x(text.x), baseline: y(text.baseline), size: text.size * scale, ..text })
            }
        }));
    }

    #[must_use]
    pub fn scaled(&self, scale: f32) -> Self {
        let mut scaled = Self::new(self.width * scale, self.height * scale);
        scaled.place(self, [0.0; 2], scale);
        scaled
    }

    /// The same in greys, with no line thinner than a printer can hold.
    #[must_use]
    pub fn for_print(mut self) -> Self {
        const THINNEST: f32 = 0.75;
        for shape in &mut self.shapes {
            let (colour, width) = match shape {
                Shape::Rect(_, Paint::Fill(colour))
                | Shape::Circle(_, Paint::Fill(colour))
                | Shape::Text(Text { colour, .. }) => (colour, None),
                Shape::Rect(_, Paint::Stroke(colour, width))
                | Shape::Circle(_, Paint::Stroke(colour, width))
                | Shape::Line(_, colour, width) => (colour, Some(width)),
            };
            *colour = match *colour {
                PAPER => PAPER,
                SHADE | GREY => [222; 3],
                FAINT => [90; 3],
                _ => [0; 3],
            };
            width.into_iter().for_each(|width| *width = width.max(THINNEST));
        }
        self
    }

    /// The scenes in rows of `across`, each in a slot that fits the largest.
    pub fn tiled(scenes: &[Self], across: usize) -> Self {
        let width = scenes.iter().fold(1.0, |most, scene| scene.width.max(most));
        let mut all = Self::new(width * across.min(scenes.len()).max(1) as f32, 0.0);
        for row in scenes.chunks(across) {
            for (index, scene) in row.iter().enumerate() {
                all.place(scene, [index as f32 * width, all.height], 1.0);
            }
            all.height += row.iter().fold(0.0, |most, scene| scene.height.max(most));
        }
        all
    }
}

/// XML has no way to write control characters, and no font draws them.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| {
        if character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}') { ' ' } else { character }
    })
}

/// The room that `text` needs at this size.
pub(crate) fn room_for(text: &str, size: f32) -> f32 {
    (text.chars().count() + 1) as f32 * size * CHARACTER_WIDTH
}

/// The lines of `text`, broken between words so that each fits `room`.
pub(crate) fn wrapped(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if room_for(line, size) + room_for(word, size) <= room => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
