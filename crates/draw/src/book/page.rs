//! One page of a book, filled from the top down, with text that is measured in its own font.

use crate::scene::{FAINT, INK, LEADING, Rgb, Scene, Shape, Text, Weight, printable};
use crate::trim::Trim;
use crate::typeface::Typefaces;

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
    /// Of the next text.
    pub ink: Rgb,
    weight: Weight,
}

impl<'a> Page<'a> {
    pub fn new(trim: Trim, gutter: f32, faces: &'a Typefaces<'a>) -> Self {
        Self::of_size(trim.width - OUTER - gutter - BESIDE_GUTTER, trim.height - TOP - BOTTOM, faces)
    }

    pub fn of_size(width: f32, height: f32, faces: &'a Typefaces<'a>) -> Self {
        Self { faces, body: Scene::new(width, height), top: 0.0, ink: INK, weight: Weight::Regular }
    }

    /// Runs `write`, whose text is set and measured in bold.
    pub fn in_bold<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.weight, Weight::Bold);
        let written = write(self);
        self.weight = usual;
        written
    }

    pub fn room_left(&self) -> f32 {
        self.body.height - self.top
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        self.faces.width(text, self.weight) * size
    }

    /// The lines of a text that is broken between words, or within one that is too long.
    pub fn wrap(&self, text: &str, size: f32, room: f32) -> Vec<String> {
        text.lines().flat_map(|line| self.wrap_line(line, size, room)).collect()
    }

    fn wrap_line(&self, text: &str, size: f32, room: f32) -> Vec<String> {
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
            colour: self.ink,
            content: text.into(),
            weight: self.weight,
            ..Text::default()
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
        let room = self.even_room(text, size);
        self.top = self.column([(self.body.width - room) / 2.0, self.top], room, size, true, text) + 0.4 * size;
    }

    /// The least room in which a text takes no more lines than across the page, so that they are of like lengths.
    pub fn even_room(&self, text: &str, size: f32) -> f32 {
        let lines = |room: f32| self.wrap(text, size, room).len();
        let longest_word = text.split_whitespace().fold(size, |longest, word| self.width_of(word, size).max(longest));
        let narrower = std::iter::successors(Some(self.body.width), |room| Some(0.95 * room));
        let even = narrower.take_while(|&room| room >= longest_word && lines(room) == lines(self.body.width));
        even.last().unwrap_or(self.body.width)
    }

    /// A heading with a rule under it.
    pub fn heading(&mut self, size: f32, text: &str) {
        self.top = self.in_bold(|page| page.column([0.0, page.top], page.body.width, size, false, text)) + 2.0;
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
