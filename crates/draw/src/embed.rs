//! The part of a font that a PDF uses, embedded in it.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use rustybuzz::Face;
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use crate::DrawError;
use crate::typeface::Glyph;

const IDENTITY: SystemInfo<'_> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs that have been set in one font.
#[derive(Default)]
pub(crate) struct Subset {
    numbers: GlyphRemapper,
    /// By new number, so that the text can be searched and copied.
    texts: BTreeMap<u16, String>,
}

pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

impl Subset {
    /// The glyph's number in the embedded font.
    pub fn add(&mut self, glyph: &Glyph) -> u16 {
        let number = self.numbers.remap(glyph.id);
        self.texts.entry(number).or_insert_with(|| glyph.text.clone());
        number
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Writes the font as the object `font`.
    pub fn write(
        &self,
        pdf: &mut Pdf,
        font: Ref,
        next: &mut Ref,
        data: &[u8],
        face: &Face<'_>,
    ) -> Result<(), DrawError> {
        let subset = subsetter::subset(data, 0, &self.numbers)
            .map_err(|error| DrawError::CannotHold(format!("the font cannot be embedded: {error}")))?;
        let [descendant, descriptor, to_unicode, file] = [(); 4].map(|()| next.bump());
        let names = face.names().into_iter().filter(|name| name.name_id == ttf_parser::name_id::POST_SCRIPT_NAME);
        let own_name: String = names.filter_map(|name| name.to_string()).take(1).collect();
        // Six capitals and a plus say that it is a subset.
        let name = format!("TRILIN+{}", own_name.replace(|character: char| !character.is_ascii_graphic(), ""));
        let name = Name(name.as_bytes());
        let has_postscript_outlines = face.tables().cff.is_some();
        let thousandths = |units: i32| 1000.0 * units as f32 / face.units_per_em() as f32;

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        let mut glyphs = pdf.cid_font(descendant);
        glyphs.subtype(if has_postscript_outlines { CidFontType::Type0 } else { CidFontType::Type2 });
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if !has_postscript_outlines {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let width = |id: u16| thousandths(face.glyph_hor_advance(GlyphId(id)).unwrap_or(0).into());
        glyphs.widths().consecutive(0, self.numbers.remapped_gids().map(width));
        drop(glyphs);

        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|units| thousandths(units.into()));
        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .stem_v(80.0);
        about
            .ascent(thousandths(face.ascender().into()))
            .descent(thousandths(face.descender().into()))
            .cap_height(thousandths(face.ascender().into()));
        if has_postscript_outlines {
            about.font_file3(file)
        } else {
            about.font_file2(file)
        };
        drop(about);

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.texts.iter().for_each(|(&number, text)| map.pair_with_multiple(number, text.chars()));
        pdf.cmap(to_unicode, &map.finish());
        let packed = deflate(&subset);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        if has_postscript_outlines {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        Ok(())
    }
}
