//! Text as outlines, from a font that is built in, so that pictures are the same on a machine with no fonts.

use ttf_parser::{Face, OutlineBuilder};

use crate::scene::Text;

#[derive(Clone, Copy)]
pub(crate) enum Segment {
    Move([f32; 2]),
    Line([f32; 2]),
    Cubic([[f32; 2]; 3]),
    Close,
}

pub(crate) struct Font(Face<'static>);

impl Font {
    pub fn new() -> Self {
        Self(Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"))
    }

    pub fn outline(&self, text: &Text) -> Vec<Segment> {
        let scale = text.size / f32::from(self.0.units_per_em());
        let glyphs = || text.content.chars().map(|character| self.0.glyph_index(character).unwrap_or_default());
        let advance = |glyph| f32::from(self.0.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
        let left = text.x - if text.is_centred { glyphs().map(advance).sum::<f32>() / 2.0 } else { 0.0 };
        let mut pen = Pen { origin: [left, text.baseline], scale, last: [0.0; 2], segments: Vec::new() };
        for glyph in glyphs() {
            self.0.outline_glyph(glyph, &mut pen);
            pen.origin[0] += advance(glyph);
        }
        pen.segments
    }
}

struct Pen {
    origin: [f32; 2],
    scale: f32,
    /// In the font's units.
    last: [f32; 2],
    segments: Vec<Segment>,
}

impl Pen {
    fn point(&mut self, x: f32, y: f32) -> [f32; 2] {
        self.last = [x, y];
        [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale]
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let point = self.point(x, y);
        self.segments.push(Segment::Move(point));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let point = self.point(x, y);
        self.segments.push(Segment::Line(point));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let towards = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        self.curve_to(towards(self.last[0], x1), towards(self.last[1], y1), towards(x, x1), towards(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.point(x1, y1), self.point(x2, y2), self.point(x, y)];
        self.segments.push(Segment::Cubic(points));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
