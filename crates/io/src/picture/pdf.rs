//! Scenes as the pages of a PDF, measured in points.
//!
//! Text is set in Helvetica, which every viewer has. What its encoding lacks is drawn as outlines.

use std::io::Write;

use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};

use super::Paper;
use super::font::{Font, Segment};
use super::scene::{Paint, Scene, Shape, Text};
use crate::WriteError;

pub(super) const PAGE_MARGIN: f32 = 42.0;
const FONT: Name<'_> = Name(b"F");
/// How far along the tangent the control points of a quarter circle lie.
const KAPPA: f32 = 0.552_284_8;

pub(super) fn blank_page(paper: Paper) -> Scene {
    if paper == Paper::A4 { Scene::new(595.28, 841.89) } else { Scene::new(612.0, 792.0) }
}

/// The scenes down the pages, each shrunk to fit if it must be.
pub(super) fn flow(scenes: &[Scene], paper: Paper) -> Vec<Scene> {
    let blank = blank_page(paper);
    let (width, bottom) = (blank.width - 2.0 * PAGE_MARGIN, blank.height - PAGE_MARGIN);
    let (mut pages, mut page, mut top) = (Vec::new(), blank.clone(), PAGE_MARGIN);
    for scene in scenes {
        let scale = (width / scene.width).min((bottom - PAGE_MARGIN) / scene.height).min(1.0);
        if top + scene.height * scale > bottom && top > PAGE_MARGIN {
            pages.push(std::mem::replace(&mut page, blank.clone()));
            top = PAGE_MARGIN;
        }
        page.place(scene, [PAGE_MARGIN, top], scale);
        top += scene.height * scale;
    }
    pages.push(page);
    pages
}

pub(super) fn write(out: &mut dyn Write, pages: impl Iterator<Item = Scene>) -> Result<(), WriteError> {
    let (mut pdf, mut next, outlines) = (Pdf::new(), Ref::new(1), Font::new());
    let (catalog, tree, font, mut kids) = (next.bump(), next.bump(), next.bump(), Vec::new());
    pdf.catalog(catalog).pages(tree);
    pdf.type1_font(font).base_font(Name(b"Helvetica")).encoding_predefined(Name(b"WinAnsiEncoding"));
    for scene in pages {
        let (page, stream, mut content) = (next.bump(), next.bump(), Content::new());
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        scene.shapes.iter().for_each(|shape| draw(&mut content, shape, &outlines));
        pdf.stream(stream, &miniz_oxide::deflate::compress_to_vec_zlib(&content.finish(), 6))
            .filter(Filter::FlateDecode);
        let media = Rect::new(0.0, 0.0, scene.width, scene.height);
        pdf.page(page).parent(tree).media_box(media).contents(stream).resources().fonts().pair(FONT, font);
        kids.push(page);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    Ok(out.write_all(&pdf.finish())?)
}

fn draw(content: &mut Content, shape: &Shape, outlines: &Font) {
    let paint = match shape {
        Shape::Rect(_, paint) | Shape::Circle(_, paint) => *paint,
        Shape::Line(_, colour, width) => Paint::Stroke(*colour, *width),
        Shape::Text(text) => Paint::Fill(text.colour),
    };
    let (Paint::Fill(colour) | Paint::Stroke(colour, _)) = paint;
    let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
    match paint {
        Paint::Fill(_) => content.set_fill_rgb(red, green, blue),
        Paint::Stroke(_, width) => content.set_stroke_rgb(red, green, blue).set_line_width(width),
    };
    match shape {
        &Shape::Rect([x, y, width, height], _) => drop(content.rect(x, y, width, height)),
        &Shape::Line([x1, y1, x2, y2], ..) => drop(content.move_to(x1, y1).line_to(x2, y2)),
        &Shape::Circle([x, y, radius], _) => {
            content.move_to(x + radius, y);
            for (dx, dy) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
                content.cubic_to(
                    x + dx - KAPPA * dy,
                    y + dy + KAPPA * dx,
                    x - dy + KAPPA * dx,
                    y + dx + KAPPA * dy,
                    x - dy,
                    y + dx,
                );
            }
            content.close_path();
        }
        Shape::Text(text) if set_text(content, text) => return,
        Shape::Text(text) => {
            for segment in outlines.outline(text) {
                match segment {
                    Segment::Move([x, y]) => content.move_to(x, y),
                    Segment::Line([x, y]) => content.line_to(x, y),
                    Segment::Cubic([[x1, y1], [x2, y2], [x, y]]) => content.cubic_to(x1, y1, x2, y2, x, y),
                    Segment::Close => content.close_path(),
                };
            }
        }
    }
    match paint {
        Paint::Fill(_) => content.fill_nonzero(),
        Paint::Stroke(..) => content.stroke(),
    };
}

/// False if Helvetica's encoding lacks a character.
fn set_text(content: &mut Content, text: &Text) -> bool {
    let (bytes, _, has_gaps) = encoding_rs::WINDOWS_1252.encode(&text.content);
    if !has_gaps {
        // Only labels are centred, and Helvetica's digits are all this wide.
        let x = text.x - if text.is_centred { 0.556 * text.size * bytes.len() as f32 / 2.0 } else { 0.0 };
        content.begin_text().set_font(FONT, text.size).set_text_matrix([1.0, 0.0, 0.0, -1.0, x, text.baseline]);
        content.show(Str(&bytes)).end_text();
    }
    !has_gaps
}
