//! One page of a book, filled from the top down, with text that is measured in its own font.

use crate::picture::scene::{FAINT, INK, LEADING, Scene, Shape, Text, printable};
use crate::picture::trim::Trim;
use crate::picture::typeface::Typefaces;

/// In points. The inner margin is the gutter and [`BESIDE_GUTTER`].
const OUTER: f32 = 34.0;
const BESIDE_GUTTER: f32 = 16.0;
const TOP: f32 = 38.0;
const BOTTOM: f32 = 52.0;
const FOLIO_SIZE: f32 = 9.0;

#[derive(Clone)]
pub(super) struct Page<'a> {
    faces: &'a Typefaces<'a>,
    /// What lies within the margins.
    pub body: Scene,
    /// Where the next thing goes.
    pub top: f32,
}

impl<'a> Page<'a> {
    pub fn new(trim: Trim, gutter: f32, faces: &'a Typefaces<'a>) -> Self {
        Self {
            faces,
            body: Scene::new(trim.width - OUTER - gutter - BESIDE_GUTTER, trim.height - TOP - BOTTOM),
            top: 0.0,
        }
    }

    pub fn room_left(&self) -> f32 {
        self.body.height - self.top
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        self.faces.width(text) * size
    }

    /// The lines of a text that is broken between words, or within one that is too long.
    pub fn wrap(&self, text: &str, size: f32, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let fits = |line: &str| self.width_of(line, size) <= room;
        for word in printable(text).collect::<String>().split_whitespace() {
            match lines.last_mut() {
                Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
                _ if fits(word) => lines.push(word.into()),
                _ => {
                    lines.push(String::new());
                    for character in word.chars() {
                        match lines.last_mut() {
                            Some(line) if fits(&format!("{line}{character}")) => line.push(character),
                            _ => lines.push(character.into()),
                        }
                    }
                }
            }
        }
        lines
    }

    /// One line, from its top left corner.
    pub fn put(&mut self, [x, top]: [f32; 2], size: f32, text: &str) {
        self.body.add(Shape::Text(Text {
            x,
            baseline: top + size,
            size,
            colour: INK,
            is_centred: false,
            content: text.into(),
        }));
    }

    /// A text in a column, each line centred or not. It returns where it ends.
    pub fn column(&mut self, [left, mut top]: [f32; 2], room: f32, size: f32, is_centred: bool, text: &str) -> f32 {
        for line in self.wrap(text, size, room) {
            let indent = if is_centred { (room - self.width_of(&line, size)) / 2.0 } else { 0.0 };
            self.put([left + indent, top], size, &line);
            top += LEADING * size;
        }
        top
    }

    pub fn paragraph(&mut self, size: f32, text: &str) {
        self.top = self.column([0.0, self.top], self.body.width, size, false, text) + 0.4 * size;
    }

    pub fn centred(&mut self, size: f32, text: &str) {
        self.top = self.column([0.0, self.top], self.body.width, size, true, text) + 0.4 * size;
    }

    /// A heading with a rule under it.
    pub fn heading(&mut self, size: f32, text: &str) {
        self.top = self.column([0.0, self.top], self.body.width, size, false, text) + 2.0;
        self.body.add(Shape::Line([0.0, self.top, self.body.width, self.top], FAINT, 1.0));
        self.top += 0.6 * size;
    }

    /// The whole sheet. Odd pages lie on the right, with the gutter on their left.
    pub fn sheet(&self, trim: Trim, number: usize, has_folio: bool) -> Scene {
        let mut sheet = Scene::new(trim.width, trim.height);
        let left = if number % 2 == 1 { trim.width - OUTER - self.body.width } else { OUTER };
        sheet.place(&self.body, [left, TOP], 1.0);
        if has_folio {
            sheet.label(
                [left + self.body.width / 2.0, trim.height - 0.62 * BOTTOM],
                FOLIO_SIZE,
                INK,
                &number.to_string(),
            );
        }
        sheet.for_print()
    }
}
