//! Scenes as the pages of a PDF, measured in points.

use std::io::Write;

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::CoverPicture;
use crate::DrawError;
use crate::Paper;
use crate::embed::{Subset, deflate};
use crate::scene::{Paint, Scene, Shape, Text};
use crate::trim::Trim;
use crate::typeface::Typefaces;

const PAGE_MARGIN: f32 = 42.0;
/// By typeface.
const FONTS: [Name<'_>; 3] = [Name(b"F"), Name(b"G"), Name(b"H")];
const BACKDROP: Name<'_> = Name(b"P");
/// How far along the tangent the control points of a quarter circle lie.
const KAPPA: f32 = 0.552_284_8;

/// The scenes down the pages, each shrunk to fit if it must be.
pub(crate) fn flow(scenes: &[Scene], paper: Paper) -> Vec<Scene> {
    let Trim { width, height } = paper.into();
    let blank = Scene::new(width, height);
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

/// What a PDF has besides its pages.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub backdrop: Option<Backdrop>,
}

/// A picture that lies under the shapes of each page.
pub(crate) struct Backdrop {
    /// Left, top, width and height.
    pub place: [f32; 4],
    pub picture: CoverPicture,
}

pub(crate) fn write(
    out: &mut dyn Write,
    pages: impl Iterator<Item = Scene>,
    faces: &Typefaces<'_>,
    extras: &Extras<'_>,
) -> Result<(), DrawError> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree] = [(); 2].map(|()| next.bump());
    pdf.catalog(catalog).pages(tree);
    if !extras.title.is_empty() {
        let mut info = pdf.document_info(next.bump());
        info.title(TextStr(&extras.title.replace('\n', " ")));
        if !extras.author.is_empty() {
            info.author(TextStr(extras.author));
        }
    }
    let picture = extras.backdrop.as_ref().map(|backdrop| embed_picture(&mut pdf, next.bump(), &backdrop.picture));
    let mut subsets: [Subset; 3] = Default::default();
    let mut kids = Vec::new();
    for scene in pages {
        out.flush()?;
        let [page, stream] = [(); 2].map(|()| next.bump());
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        if let Some(Backdrop { place: [left, top, width, height], .. }) = extras.backdrop {
            content.save_state().transform([width, 0.0, 0.0, -height, left, top + height]);
            content.x_object(BACKDROP).restore_state();
        }
        scene.shapes.iter().for_each(|shape| draw(&mut content, shape, faces, &mut subsets));
        pdf.stream(stream, &deflate(&content.finish())).filter(Filter::FlateDecode);
        pdf.page(page).parent(tree).media_box(Rect::new(0.0, 0.0, scene.width, scene.height)).contents(stream);
        kids.push(page);
    }
    let mut fonts = Vec::new();
    for ((subset, (data, face)), name) in
        subsets.iter().zip(&faces.faces).zip(FONTS).filter(|((subset, _), _)| !subset.is_empty())
    {
        let font = next.bump();
        subset.write(&mut pdf, font, &mut next, data, face)?;
        fonts.push((name, font));
    }
    let mut pages = pdf.pages(tree);
    let mut resources = pages.count(kids.len() as i32).kids(kids).resources();
    resources.fonts().pairs(fonts);
    if let Some(picture) = picture {
        resources.x_objects().pair(BACKDROP, picture);
    }
    resources.finish();
    pages.finish();
    Ok(out.write_all(&pdf.finish())?)
}

fn embed_picture(pdf: &mut Pdf, id: Ref, CoverPicture { width, height, is_cmyk, pixels }: &CoverPicture) -> Ref {
    let packed = deflate(pixels);
    let mut picture = pdf.image_xobject(id, &packed);
    picture.filter(Filter::FlateDecode);
    let colours = picture.width(*width as i32).height(*height as i32).bits_per_component(8).color_space();
    if *is_cmyk {
        colours.device_cmyk()
    } else {
        colours.device_rgb()
    }
    id
}

fn draw(content: &mut Content, shape: &Shape, faces: &Typefaces<'_>, subsets: &mut [Subset; 3]) {
    let paint = match shape {
        Shape::Rect(_, paint) | Shape::Circle(_, paint) => *paint,
        Shape::Line(_, colour, width) => Paint::Stroke(*colour, *width),
        Shape::Text(text) => Paint::Fill(text.colour),
    };
    let (Paint::Fill(colour) | Paint::Stroke(colour, _)) = paint;
    let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
    // A printer takes a grey that is given as three colours for a colour.
    let is_grey = colour == [colour[0]; 3];
    match paint {
        Paint::Fill(_) if is_grey => content.set_fill_gray(red),
        Paint::Fill(_) => content.set_fill_rgb(red, green, blue),
        Paint::Stroke(_, width) if is_grey => content.set_stroke_gray(red).set_line_width(width),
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
        Shape::Text(text) => return set_text(content, text, faces, subsets),
    }
    match paint {
        Paint::Fill(_) => content.fill_nonzero(),
        Paint::Stroke(..) => content.stroke(),
    };
}

fn set_text(content: &mut Content, text: &Text, faces: &Typefaces<'_>, subsets: &mut [Subset; 3]) {
    let glyphs = faces.shape(&text.content, text.weight);
    let width: f32 = glyphs.iter().map(|glyph| glyph.advance * text.size).sum();
    let mut along = if text.is_centred { -width / 2.0 } else { 0.0 };
    content.begin_text();
    for glyph in glyphs {
        let [right, up] = glyph.offset.map(|offset| offset * text.size);
        content.set_font(FONTS[glyph.face], text.size).set_text_matrix(if text.is_turned {
            [0.0, 1.0, 1.0, 0.0, text.x + up, text.baseline + along + right]
        } else {
            [1.0, 0.0, 0.0, -1.0, text.x + along + right, text.baseline - up]
        });
        content.show(Str(&subsets[glyph.face].add(&glyph).to_be_bytes()));
        along += glyph.advance * text.size;
    }
    content.end_text();
}
