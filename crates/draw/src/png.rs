use std::io::Write;

use tiny_skia::{Color, FillRule, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::DrawError;
use crate::font::{Font, Segment};
use crate::scene::{Paint, Scene, Shape};

const MAX_PIXELS: f32 = 100e6;
/// Shapes between two flushes.
const STRETCH: usize = 1 << 12;

pub(crate) fn write(out: &mut dyn Write, scene: &Scene) -> Result<(), DrawError> {
    // Twice the size, for sharp screens, while that stays modest.
    let pixels = render(scene, if scene.width * scene.height < 2e6 { 2.0 } else { 1.0 }, out)?;
    Ok(out.write_all(&pixels.encode_png().map_err(std::io::Error::other)?)?)
}

/// It writes nothing to `out`, and only flushes it now and then.
pub(crate) fn render(scene: &Scene, zoom: f32, out: &mut dyn Write) -> Result<Pixmap, DrawError> {
    let (width, height) = ((scene.width * zoom).ceil(), (scene.height * zoom).ceil());
    let pixels = (width * height <= MAX_PIXELS && width.max(height) <= f32::from(u16::MAX))
        .then(|| Pixmap::new(width as u32, height as u32));
    let mut pixels = pixels.flatten().ok_or_else(|| {
        DrawError::CannotHold(format!("a bitmap of {width} × {height} pixels is too large; use .html or .pdf"))
    })?;
    pixels.fill(Color::WHITE);
    let (font, zoom) = (Font::new(), Transform::from_scale(zoom, zoom));
    for (index, shape) in scene.shapes.iter().enumerate() {
        if index.is_multiple_of(STRETCH) {
            out.flush()?;
        }
        let mut path = PathBuilder::new();
        let paint = match shape {
            &Shape::Rect([x, y, width, height], paint) => {
                Rect::from_xywh(x, y, width, height).into_iter().for_each(|rect| path.push_rect(rect));
                paint
            }
            &Shape::Circle([x, y, radius], paint) => {
                path.push_circle(x, y, radius);
                paint
            }
            &Shape::Line([x1, y1, x2, y2], colour, width) => {
                path.move_to(x1, y1);
                path.line_to(x2, y2);
                Paint::Stroke(colour, width)
            }
            Shape::Text(text) => {
                font.outline(text).into_iter().for_each(|segment| match segment {
                    Segment::Move([x, y]) => path.move_to(x, y),
                    Segment::Line([x, y]) => path.line_to(x, y),
                    Segment::Cubic([[x1, y1], [x2, y2], [x, y]]) => path.cubic_to(x1, y1, x2, y2, x, y),
                    Segment::Close => path.close(),
                });
                Paint::Fill(text.colour)
            }
        };
        let Some(path) = path.finish() else { continue };
        let (Paint::Fill([red, green, blue]) | Paint::Stroke([red, green, blue], _)) = paint;
        let mut ink =
            tiny_skia::Paint { anti_alias: !matches!(shape, Shape::Rect(_, Paint::Fill(_))), ..Default::default() };
        ink.set_color_rgba8(red, green, blue, 255);
        match paint {
            Paint::Fill(_) => pixels.fill_path(&path, &ink, FillRule::Winding, zoom, None),
            Paint::Stroke(_, width) => {
                pixels.stroke_path(&path, &ink, &Stroke { width, ..Stroke::default() }, zoom, None)
            }
        }
    }
    Ok(pixels)
}
