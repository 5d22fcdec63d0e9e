//! Text as glyphs, for a PDF: shaped, so that any script joins and runs as it should.

use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;

use crate::DrawError;
use crate::scene::Weight;

/// The user's font, if there is one, and for what that lacks the built-in one: bold, and then regular.
pub(crate) struct Typefaces<'a> {
    pub faces: Vec<(&'a [u8], Face<'a>)>,
}

/// Lengths are in units of the text's size.
pub(crate) struct Glyph {
    pub face: usize,
    pub id: u16,
    pub advance: f32,
    pub offset: [f32; 2],
    /// The characters that it stands for.
    pub text: String,
}

impl<'a> Typefaces<'a> {
    pub fn new(own: Option<&'a [u8]>) -> Result<Self, DrawError> {
        let parse = |data: &'a [u8]| Some((data, Face::from_slice(data, 0)?));
        let faces: Option<Vec<_>> =
            own.into_iter().chain([dejavu::sans::bold(), dejavu::sans::regular()]).map(parse).collect();
        faces
            .map(|faces| Self { faces })
            .ok_or(DrawError::CannotHold("the font is not a TrueType or OpenType font".into()))
    }

    fn face_for(&self, character: char, weight: Weight) -> Option<usize> {
        let is_allowed = |index: &usize| matches!(weight, Weight::Bold) || index + 2 != self.faces.len();
        (0..self.faces.len()).filter(is_allowed).find(|&index| self.faces[index].1.glyph_index(character).is_some())
    }

    pub fn has(&self, character: char) -> bool {
        character.is_whitespace() || character.is_control() || self.face_for(character, Weight::Regular).is_some()
    }

    /// In units of the text's size.
    pub fn width(&self, text: &str, weight: Weight) -> f32 {
        self.shape(text, weight).iter().map(|glyph| glyph.advance).sum()
    }

    /// The lowest and the highest point of the text's glyphs, over the baseline and in units of its size.
    pub fn ink_extent(&self, text: &str, weight: Weight) -> [f32; 2] {
        let extent = |glyph: &Glyph| {
            let face = &self.faces[glyph.face].1;
            let bounds = face.glyph_bounding_box(ttf_parser::GlyphId(glyph.id))?;
            Some([bounds.y_min, bounds.y_max].map(|y| f32::from(y) / face.units_per_em() as f32 + glyph.offset[1]))
        };
        let widest = |[lowest, highest]: [f32; 2], [low, high]: [f32; 2]| [lowest.min(low), highest.max(high)];
        self.shape(text, weight).iter().filter_map(extent).fold([0.0; 2], widest)
    }

    /// One line, from left to right.
    pub fn shape(&self, text: &str, weight: Weight) -> Vec<Glyph> {
        if text.is_empty() {
            return Vec::new();
        }
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        let mut glyphs = Vec::new();
        for run in runs {
            let is_backward = levels[run.start].is_rtl();
            let characters: Vec<(usize, char)> = text[run]
                .chars()
                .map(|character| (self.face_for(character, weight).unwrap_or(self.faces.len() - 1), character))
                .collect();
            let mut stretches: Vec<_> = characters.chunk_by(|a, b| a.0 == b.0).collect();
            if is_backward {
                stretches.reverse();
            }
            for stretch in stretches {
                glyphs.extend(self.shape_in(
                    stretch[0].0,
                    &String::from_iter(stretch.iter().map(|pair| pair.1)),
                    is_backward,
                ));
            }
        }
        glyphs
    }

    fn shape_in(&self, index: usize, text: &str, is_backward: bool) -> Vec<Glyph> {
        let face = &self.faces[index].1;
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_backward { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(face, &[], buffer);
        let starts = || shaped.glyph_infos().iter().map(|info| info.cluster as usize);
        let em = |units: i32| units as f32 / face.units_per_em() as f32;
        let glyph = |(info, position): (&rustybuzz::GlyphInfo, &rustybuzz::GlyphPosition)| {
            let start = info.cluster as usize;
            let end = starts().filter(|&other| other > start).min().unwrap_or(text.len());
            let offset = [em(position.x_offset), em(position.y_offset)];
            Glyph {
                face: index,
                id: info.glyph_id as u16,
                advance: em(position.x_advance),
                offset,
                text: text[start..end].into(),
            }
        };
        shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(glyph).collect()
    }
}
