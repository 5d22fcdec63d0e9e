//! Text and pictures that run on from one page to the next.

use super::page::Page;
use crate::scene::{LEADING, Scene};

/// Between two pictures in a row.
const GAP: f32 = 12.0;

pub(super) struct Flow<'a> {
    blank: Page<'a>,
    full: Vec<Page<'a>>,
    pub page: Page<'a>,
}

impl<'a> Flow<'a> {
    pub fn new(blank: &Page<'a>) -> Self {
        Self { blank: blank.clone(), full: Vec::new(), page: blank.clone() }
    }

    /// A text under a heading, or no page at all if there is no text.
    pub fn chapter(blank: &Page<'a>, size: f32, heading: &str, text: &str) -> Vec<Page<'a>> {
        let mut flow = Self::new(blank);
        flow.page.heading(1.6 * size, heading);
        flow.prose(size, text);
        if text.trim().is_empty() { Vec::new() } else { flow.finish() }
    }

    /// Runs `fill` on this page or, if it would not fit here, on a new one.
    pub fn add(&mut self, fill: impl Fn(&mut Page<'a>)) {
        let (shapes, top) = (self.page.body.shapes.len(), self.page.top);
        fill(&mut self.page);
        if self.page.room_left() < 0.0 && top > 0.0 {
            self.page.body.shapes.truncate(shapes);
            self.full.push(std::mem::replace(&mut self.page, self.blank.clone()));
            fill(&mut self.page);
        }
    }

    pub fn prose(&mut self, size: f32, text: &str) {
        for paragraph in paragraphs(text) {
            let item = paragraph.strip_prefix("- ");
            let indent = if item.is_some() { 1.2 * size } else { 0.0 };
            let lines = self.page.wrap(item.unwrap_or(&paragraph), size, self.page.body.width - indent);
            for (index, line) in lines.iter().enumerate() {
                self.add(|page| {
                    if item.is_some() && index == 0 {
                        page.put([0.0, page.top], size, "•");
                    }
                    page.put([indent, page.top], size, line);
                    page.top += LEADING * size;
                });
            }
            self.page.top += 0.6 * size;
        }
    }

    /// Pictures with their captions, `across` to a row, under what `head` writes. All stay on one page if they can.
    pub fn frames(&mut self, size: f32, across: usize, frames: &[(Scene, String)], head: impl Fn(&mut Page<'a>)) {
        let (room, rows) = (self.frame_width(across), frames.len().div_ceil(across));
        let put_row = |page: &mut Page<'a>, row: usize| {
            if row == 0 {
                head(page);
            }
            let top = page.top + 2.0;
            for (column, (picture, caption)) in frames.iter().skip(row * across).take(across).enumerate() {
                let left = column as f32 * (room + GAP);
                page.body.place(picture, [left + 2.0, top], 1.0);
                let end = page.column([left, top + picture.height + 5.0], room, size, false, caption);
                page.top = page.top.max(end + 0.4 * size);
            }
        };
        let put_all = |page: &mut Page<'a>| (0..rows).for_each(|row| put_row(page, row));
        let mut trial = self.blank.clone();
        put_all(&mut trial);
        if trial.room_left() >= 0.0 {
            self.add(put_all);
        } else {
            (0..rows).for_each(|row| self.add(|page| put_row(page, row)));
        }
    }

    pub fn frame_width(&self, across: usize) -> f32 {
        (self.page.body.width + GAP) / across as f32 - GAP
    }

    pub fn finish(mut self) -> Vec<Page<'a>> {
        self.full.push(self.page);
        self.full
    }
}

/// As in Markdown: lines are joined, up to an empty one or an item of a list.
fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs = vec![String::new()];
    for line in text.lines().map(str::trim) {
        match paragraphs.last_mut() {
            Some(last) if !(line.is_empty() || last.is_empty() || line.starts_with("- ")) => {
                *last += &format!(" {line}")
            }
            _ => paragraphs.push(line.into()),
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}
